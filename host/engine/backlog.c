#include "host/engine/backlog.h"

#include "host/engine/compile.h"
#include "host/engine/measure.h"
#include "host/engine/user_results.h"
#include "kernels/state/fingerprints.h"
#include "kernels/topology/atlas.h"
#include "workloads/trace/trace.h"

#include <search.h>
#include <stdlib.h>

static Point point_at(const Backlog *backlog, size_t index) {
    Point point;
    backlog->work->point_at(backlog->work->context, index, &point);
    return point;
}

Instance backlog_instance(const Backlog *backlog, size_t index) {
    Point point = point_at(backlog, index);
    const Pilot *pilot = &backlog->pilots[index];
    point.warmup = pilot->verdict == WARMUP_GIVEN ? point.warmup : (int64_t)pilot->warmup;
    Instance instance = instance_of(&point, backlog->work->fingerprinted != NULL);
    instance.warmup_origin = pilot->verdict;
    follow_culprit(&instance.network, pilot->culprit);
    instance.index = index;
    instance.stop = backlog->work->stop;
    return instance;
}

static uint64_t cost_at(const Backlog *backlog, size_t index) {
    const Point point = point_at(backlog, index);
    return point_cost(&point);
}

static double cost_between(const Backlog *backlog, const Instance *instance, uint64_t from,
                           uint64_t to) {
    const Point point = point_at(backlog, instance->index);
    const uint64_t all = expected_cycles(&point);
    if (instance->network.is_pilot) {
        return 0;
    }
    return (double)point_cost(&point) * (double)(min_u64(to, all) - min_u64(from, all)) /
           (double)all;
}

static int compare_next_last(const void *left_item, const void *right_item) {
    const Waiting *left = left_item;
    const Waiting *right = right_item;
    if (left->cost != right->cost) {
        return left->cost < right->cost ? -1 : 1;
    }
    return (left->index < right->index) - (left->index > right->index);
}

static int compare_addresses(const void *left, const void *right) {
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

static void keep_trace(void *ops) {
    (void)ops;
}

static void add_traces(Demand *demand, const Network *network, void **seen) {
    for (uint32_t table = 0; table < network->table_count; table++) {
        const void *name = &network->rows.atlas->tables[table];
        if (!tfind(name, seen, compare_addresses)) {
            tsearch(name, seen, compare_addresses);
            demand->trace_bytes += route_table_bytes(&network->design.graph, table);
        }
    }
    for (const Job *job = network->jobs; job < network->jobs + network->job_count; job++) {
        const Trace *trace = job_trace(job);
        if (trace && trace->ops && !tfind(trace->ops, seen, compare_addresses)) {
            tsearch(trace->ops, seen, compare_addresses);
            demand->trace_bytes += trace_bytes(trace);
        }
    }
}

bool backlog_open(Backlog *backlog, const EngineWork *work) {
    *backlog =
        (Backlog){.work = work, .lock = PTHREAD_MUTEX_INITIALIZER, .count = work->point_count};
    backlog->waiting = calloc(work->point_count + 1, sizeof(Waiting));
    backlog->pilots = calloc(work->point_count + 1, sizeof(Pilot));
    if (backlog->waiting == NULL || backlog->pilots == NULL) {
        free(backlog->waiting);
        free(backlog->pilots);
        return false;
    }
    void *traces = NULL;
    for (size_t index = 0; index < work->point_count; index++) {
        const Point point = point_at(backlog, index);
        const Network network = instance_of(&point, work->fingerprinted != NULL).network;
        backlog->waiting[index] = (Waiting){point_cost(&point), index};
        backlog->total_cost += (double)backlog->waiting[index].cost;
        backlog->has_user_code |= has_user_code(&network.design);
        demand_add(&backlog->demand, &network);
        add_traces(&backlog->demand, &network, &traces);
        forecast_add(&backlog->forecast, &point, 1, 1);
    }
    tdestroy(traces, keep_trace);
    qsort(backlog->waiting, backlog->count, sizeof(Waiting), compare_next_last);
    return true;
}

void backlog_close(Backlog *backlog) {
    for (size_t index = 0; index < backlog->work->point_count; index++) {
        pilot_rewind(&backlog->pilots[index]);
    }
    free(backlog->pilots);
    free(backlog->waiting);
    pthread_mutex_destroy(&backlog->lock);
}

bool backlog_is_stopped(const Backlog *backlog) {
    return backlog->stopped || is_stopping(backlog->work->stop);
}

static const char *lack_of(const Backlog *backlog, const Instance *instance) {
    const Design *design = &instance->network.design;
    return has_user_code(design)
               ? repertoire_lack(backlog->repertoire, design, backlog->serves_gpus)
               : NULL;
}

static uint64_t room_for(const Backlog *backlog, const Instance *instance) {
    return backlog->serves_gpus && lack_of(backlog, instance)
               ? UINT64_MAX
               : instance->network.layout.arena_bytes;
}

static uint64_t room_at(const Backlog *backlog, size_t index) {
    const Instance instance = backlog_instance(backlog, index);
    return room_for(backlog, &instance);
}

void backlog_postpone(Backlog *backlog, uint64_t room) {
    if (backlog->forecast.largest_bytes <= room && !backlog->has_user_code) {
        return;
    }
    for (Waiting *each = backlog->waiting; each < backlog->waiting + backlog->count; each++) {
        if (room_at(backlog, each->index) > room) {
            each->cost = 0;
        }
    }
    qsort(backlog->waiting, backlog->count, sizeof(Waiting), compare_next_last);
}

uint64_t backlog_next_bytes(const Backlog *backlog) {
    if (backlog_is_stopped(backlog) || backlog->count == 0) {
        return 0;
    }
    return room_at(backlog, backlog->waiting[backlog->count - 1].index);
}

const char *backlog_next_lack(const Backlog *backlog) {
    if (backlog->count == 0) {
        return NULL;
    }
    const Instance next = backlog_instance(backlog, backlog->waiting[backlog->count - 1].index);
    return lack_of(backlog, &next);
}

static bool take_any(Backlog *backlog, uint64_t room, Instance *instance) {
    pthread_mutex_lock(&backlog->lock);
    bool taken = !backlog_is_stopped(backlog) && backlog->count > 0;
    if (taken) {
        *instance = backlog_instance(backlog, backlog->waiting[backlog->count - 1].index);
        taken = room_for(backlog, instance) <= room;
        backlog->count -= taken;
    }
    pthread_mutex_unlock(&backlog->lock);
    if (taken && backlog->repertoire != NULL) {
        repertoire_equip(backlog->repertoire, instance);
    }
    return taken;
}

static void put_back(Backlog *backlog, size_t index) {
    backlog->waiting[backlog->count++] = (Waiting){cost_at(backlog, index), index};
}

// Once a pilot run has its verdict, the point is in the queue again, whatever becomes of the pilot.
static bool is_spent_pilot(const Backlog *backlog, const Instance *instance) {
    return instance->network.is_pilot && backlog->pilots[instance->index].verdict != WARMUP_GIVEN;
}

static void follow_pilot(Backlog *backlog, const Instance *instance) {
    const Point point = point_at(backlog, instance->index);
    if (pilot_follow(&backlog->pilots[instance->index], &point, instance)) {
        put_back(backlog, instance->index);
    }
}

static bool advanced(void *context, const Instance *instance, uint32_t cycles) {
    Backlog *backlog = context;
    const EngineWork *work = backlog->work;
    pthread_mutex_lock(&backlog->lock);
    backlog->done_cost += cost_between(backlog, instance, instance->progress.clock - cycles,
                                       instance->progress.clock);
    if (!backlog->stopped && work->progressed != NULL) {
        const double share = backlog->done_cost / backlog->total_cost;
        backlog->stopped = !work->progressed(work->context, share < 1 ? share : 1);
    }
    if (instance->network.is_pilot) {
        follow_pilot(backlog, instance);
    }
    const bool wanted = !backlog_is_stopped(backlog) && !is_spent_pilot(backlog, instance);
    pthread_mutex_unlock(&backlog->lock);
    return wanted;
}

static void report(Backlog *backlog, const Instance *instance, const Outcome *outcome,
                   const uint8_t *results) {
    const EngineWork *work = backlog->work;
    const Network *network = &instance->network;
    pthread_mutex_lock(&backlog->lock);
    backlog->done_cost += cost_between(backlog, instance, instance->progress.clock, network->end);
    if (!backlog->stopped && !is_spent_pilot(backlog, instance)) {
        if (results != NULL && backlog->on_result != NULL) {
            backlog->on_result(backlog->result_context);
        }
        if (results != NULL && work->fingerprinted != NULL) {
            const uint8_t *hashes = results + network->layout.fingerprints_offset;
            work->fingerprinted(work->context, instance->index, (const uint64_t *)hashes,
                                fingerprints_until(network, instance->progress.clock));
        }
        if (results != NULL && work->observed != NULL) {
            work->observed(work->context, instance, results);
        }
        backlog->stopped = !work->finished(work->context, instance->index, outcome);
    }
    pthread_mutex_unlock(&backlog->lock);
}

static void failed(void *context, const Instance *instance, const char *cause) {
    const Outcome outcome = failed_outcome(cause);
    report(context, instance, &outcome, NULL);
}

static void returned(void *context, const Instance *instance) {
    Backlog *backlog = context;
    pthread_mutex_lock(&backlog->lock);
    backlog->done_cost -= cost_between(backlog, instance, 0, instance->progress.clock);
    if (!is_spent_pilot(backlog, instance)) {
        pilot_rewind(&backlog->pilots[instance->index]);
        put_back(backlog, instance->index);
    }
    pthread_mutex_unlock(&backlog->lock);
}

// Packets keep no paths. A run repeats exactly, so a second one follows the packet at fault.
static void explain_fault(Backlog *backlog, const Instance *instance, const uint8_t *results) {
    const Observed run = {&instance->network, results, instance->progress.clock};
    Pilot *pilot = &backlog->pilots[instance->index];
    if (pilot->culprit == 0 && !instance->network.is_pilot) {
        pilot->culprit = first_culprit(&run);
        returned(backlog, instance);
        return;
    }
    AnaxError cause;
    Text text = text_in(cause.message, sizeof cause.message);
    describe_fault(&run, &text);
    failed(backlog, instance, text.data);
}

static void finished(void *context, const Instance *instance, const uint8_t *results) {
    if (instance->progress.has_fault) {
        explain_fault(context, instance, results);
        return;
    }
    const Outcome outcome = outcome_of(instance, results);
    report(context, instance, &outcome, results);
}

static const char *obstacle_to(const Backlog *backlog, const Instance *instance) {
    return instance->network.fault ? instance->network.fault : lack_of(backlog, instance);
}

// A network that cannot run never reaches an executor.
static bool take(void *context, uint64_t room, Instance *instance) {
    bool taken = false;
    while ((taken = take_any(context, room, instance)) && obstacle_to(context, instance)) {
        failed(context, instance, obstacle_to(context, instance));
    }
    return taken;
}

InstanceQueue backlog_queue(Backlog *backlog) {
    return (InstanceQueue){backlog, take, advanced, finished, returned, failed};
}
