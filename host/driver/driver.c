#include "host/driver/driver.h"

#include "core/arguments.h"
#include "core/error.h"
#include "host/config/sweep.h"
#include "host/config/user_modules.h"
#include "host/engine/compile.h"
#include "host/formats/growth.h"
#include "host/formats/traces/waits.h"
#include "kernels/router/layout.h"
#include "workloads/list/application.h"
#include "workloads/list/source.h"
#include "workloads/list/tables.h"

#include <inttypes.h>
#include <math.h>

// Parcels and agents are named by one more than their number.
typedef struct {
    Message message;
    uint32_t next, receiver;
    uint32_t generation; // Odd while it is under way, so that an id serves once.
} Parcel;

// One for each rank of each job.
typedef struct {
    RankState state;
    RankCounters counters;
    Source source;
    uint64_t timer_at;
    uint32_t job, rank;
    uint32_t inbox_first, inbox_last, next_due;
    bool is_due, is_unfinished, has_timer;
} Agent;

struct AnaxWorkload {
    Network network;
    uint8_t *tables;
    Agent *agents;
    uint32_t first_agent[MAX_JOBS + 1];
    Parcel *parcels;
    Timer *timers; // One that is not its agent's timer_at is out of date.
    uint32_t parcel_count, free_parcel, timer_count, timer_room, due_first, due_last;
    uint64_t now, under_way;
    uint64_t unfinished[MAX_JOBS],
        expected[MAX_JOBS]; // Ranks; their timers and messages under way.
    bool is_out_of_memory;
    Lease *lease; // On the traces that the network points to.
};

static Rank rank_for(AnaxWorkload *workload, Agent *agent) {
    return (Rank){&workload->network.jobs[agent->job],
                  workload->tables,
                  &agent->state,
                  &agent->counters,
                  workload->now,
                  agent->rank,
                  NULL};
}

static void make_due(AnaxWorkload *workload, Agent *agent) {
    if (!agent->is_due) {
        const uint32_t name = (uint32_t)(agent - workload->agents) + 1;
        *(workload->due_first ? &workload->agents[workload->due_last - 1].next_due
                              : &workload->due_first) = name;
        workload->due_last = name;
        agent->next_due = 0;
        agent->is_due = true;
    }
}

static void set_agent_timer(AnaxWorkload *workload, Agent *agent, uint64_t at) {
    if (at <= workload->now || at >= NEVER_CYCLE >> FLOW_TICK_BITS || at == agent->timer_at) {
        return;
    }
    if (workload->timer_count == workload->timer_room) {
        Timer *timers =
            with_room_for_one_more(workload->timers, workload->timer_room, sizeof *timers);
        workload->is_out_of_memory |= !timers;
        if (!timers) {
            return;
        }
        workload->timers = timers;
        workload->timer_room++;
    }
    agent->timer_at = at;
    timers_push(workload->timers, &workload->timer_count,
                (Timer){at, (uint64_t)(agent - workload->agents)});
}

static void release_parcel(AnaxWorkload *workload, uint32_t name) {
    workload->parcels[name - 1].next = workload->free_parcel;
    workload->free_parcel = name;
}

static bool take_from_inbox(AnaxWorkload *workload, Agent *agent, const Rank *rank) {
    uint32_t previous = 0;
    for (uint32_t *link = &agent->inbox_first; *link != 0;
         link = &workload->parcels[previous - 1].next) {
        const uint32_t name = *link;
        const Reception reception =
            rank_receive(rank, &workload->parcels[name - 1].message, workload->now);
        if (reception == MESSAGE_TAKEN) {
            *link = workload->parcels[name - 1].next;
            agent->inbox_last = agent->inbox_last == name ? previous : agent->inbox_last;
            release_parcel(workload, name);
        }
        if (reception != MESSAGE_LEFT) {
            return reception == MESSAGE_TAKEN;
        }
        previous = name;
    }
    return false;
}

// Lets a rank do all that it can without sending.
static void settle(AnaxWorkload *workload, Agent *agent) {
    const Rank rank = rank_for(workload, agent);
    const bool has_messages = sends_messages(rank.job->traffic);
    for (bool took = has_messages; took; took = take_from_inbox(workload, agent, &rank)) {
        rank_advance(&rank);
    }
    const bool is_unfinished =
        has_messages ? rank_is_unfinished(&rank)
                     : workload->network.burst && agent->source.next_cycle != NEVER_CYCLE;
    const bool has_timer = agent->state.wake_at != NEVER_CYCLE;
    workload->unfinished[agent->job] += (uint64_t)is_unfinished - agent->is_unfinished;
    workload->expected[agent->job] += (uint64_t)has_timer - agent->has_timer;
    agent->has_timer = has_timer;
    agent->is_unfinished = is_unfinished;
    set_agent_timer(workload, agent,
                    has_messages ? agent->state.wake_at : agent->source.next_cycle);
}

// Only this copy can reach a pattern's table.
static const Pattern *pattern_in_tables(const AnaxWorkload *workload, const Agent *agent) {
    return &((const Job *)workload->tables)[agent->job].pattern;
}

static bool next_packet(AnaxWorkload *workload, Agent *agent, Message *message) {
    const Network *network = &workload->network;
    const Job *job = &network->jobs[agent->job];
    Source *source = &agent->source;
    if (source->next_cycle > workload->now) {
        return false;
    }
    const Pattern *pattern = network->phase_count > 1 ? &network->phases[source->phase]
                                                      : pattern_in_tables(workload, agent);
    const PacketDraw draw = source_draw(network->seed, nodes_of(job, workload->tables)[agent->rank],
                                        source->next_cycle);
    *message = (Message){.bytes = job->packet_bytes,
                         .started = source->next_cycle,
                         .to = source_destination(pattern, source, draw.destination)};
    if (++agent->counters.messages_sent == network->burst) {
        source->next_cycle = NEVER_CYCLE;
        return true;
    }
    source_schedule(pattern, source, source->next_cycle + 1, draw.gap);
    source_follow_phases(network->phases, network->phase_count, agent->rank, source, true);
    return true;
}

// The other network queues what it is given, so a message counts as sent at once.
static bool next_message(AnaxWorkload *workload, Agent *agent, Message *message) {
    const Rank rank = rank_for(workload, agent);
    bool found = !sends_messages(rank.job->traffic) && next_packet(workload, agent, message);
    for (uint32_t stream = 0;
         sends_messages(rank.job->traffic) && !found && stream < job_streams(rank.job); stream++) {
        found = rank_next(&rank, stream, message);
    }
    if (found) {
        rank_sent(&rank, message);
        settle(workload, agent);
    }
    return found && (workload->network.has_last_packet || message->started < workload->network.end);
}

static bool has_free_parcel(AnaxWorkload *workload) {
    if (workload->free_parcel == 0) {
        Parcel *parcels =
            workload->parcel_count < UINT32_MAX
                ? with_room_for_one_more(workload->parcels, workload->parcel_count, sizeof *parcels)
                : NULL;
        workload->is_out_of_memory |= !parcels;
        if (!parcels) {
            return false;
        }
        workload->parcels = parcels;
        parcels[workload->parcel_count++] = (Parcel){0};
        workload->free_parcel = workload->parcel_count;
    }
    return true;
}

bool anax_workload_poll(AnaxWorkload *workload, AnaxMessage *message) {
    if (!workload || !message) {
        return false;
    }
    while (workload->due_first != 0 && has_free_parcel(workload)) {
        Agent *agent = &workload->agents[workload->due_first - 1];
        Message next;
        if (!next_message(workload, agent, &next)) {
            workload->due_first = agent->next_due;
            agent->is_due = false;
            continue;
        }
        const uint32_t name = workload->free_parcel;
        Parcel *parcel = &workload->parcels[name - 1];
        const Job *job = &workload->network.jobs[agent->job];
        const uint32_t *nodes = nodes_of(job, workload->tables);
        workload->free_parcel = parcel->next;
        *parcel =
            (Parcel){next, 0, workload->first_agent[agent->job] + next.to, parcel->generation + 1};
        workload->under_way++;
        workload->expected[agent->job]++;
        *message = (AnaxMessage){(uint64_t)parcel->generation << 32 | name,
                                 next.bytes,
                                 nodes[agent->rank],
                                 nodes[next.to],
                                 agent->job + 1,
                                 job->traffic == TRAFFIC_TRACE && !trace_on_is_data(&next)};
        return true;
    }
    return false;
}

AnaxStatus anax_workload_deliver(AnaxWorkload *workload, uint64_t id, AnaxError *error) {
    REFUSE_NULL(workload);
    const uint32_t name = (uint32_t)id;
    if (name - 1 >= workload->parcel_count || workload->parcels[name - 1].generation != id >> 32 ||
        (id >> 32) % 2 == 0) {
        return FAIL(error, ANAX_BAD_INPUT, "no message with the id %" PRIu64 " is under way", id);
    }
    Parcel *parcel = &workload->parcels[name - 1];
    Agent *agent = &workload->agents[parcel->receiver];
    parcel->generation++;
    workload->under_way--;
    workload->expected[agent->job]--;
    if (!sends_messages(workload->network.jobs[agent->job].traffic)) {
        release_parcel(workload, name);
        return ANAX_OK;
    }
    *(agent->inbox_first ? &workload->parcels[agent->inbox_last - 1].next : &agent->inbox_first) =
        name;
    agent->inbox_last = name;
    settle(workload, agent);
    make_due(workload, agent);
    return ANAX_OK;
}

static bool is_stalled(const AnaxWorkload *workload, AnaxError *error) {
    for (uint32_t number = 0; number < workload->network.job_count && !workload->due_first;
         number++) {
        const Job *job = &workload->network.jobs[number];
        const uint64_t op = workload->unfinished[number] && !workload->expected[number]
                                ? job_waiting_op(job, workload->tables)
                                : NO_OP;
        if (op != NO_OP) {
            char wait[400];
            Text text = text_in(wait, sizeof wait);
            describe_wait(&text, job_trace(job), op);
            describe_error(error, "job %u can go no further: %s", number + 1, wait);
            return true;
        }
    }
    return false;
}

AnaxStatus anax_workload_tick(AnaxWorkload *workload, uint64_t cycles, AnaxError *error) {
    REFUSE_NULL(workload);
    if (is_stalled(workload, error)) {
        return ANAX_BAD_INPUT;
    }
    if (cycles > (UINT64_C(1) << 55) - workload->now) {
        return FAIL(error, ANAX_BAD_INPUT, "the clock cannot pass 2^55 cycles");
    }
    workload->now += cycles;
    while (workload->timer_count > 0 && workload->timers->at <= workload->now) {
        Agent *agent = &workload->agents[timers_pop(workload->timers, &workload->timer_count).what];
        settle(workload, agent);
        make_due(workload, agent);
    }
    return workload->is_out_of_memory ? FAIL(error, ANAX_NO_MEMORY, "out of memory") : ANAX_OK;
}

uint64_t anax_workload_next_event(AnaxWorkload *workload) {
    if (!workload) {
        return NEVER_CYCLE;
    }
    while (workload->timer_count > 0 &&
           workload->timers->at != workload->agents[workload->timers->what].timer_at) {
        timers_pop(workload->timers, &workload->timer_count);
    }
    const uint64_t next = workload->due_first     ? workload->now
                          : workload->timer_count ? workload->timers->at
                                                  : NEVER_CYCLE;
    const uint64_t end = workload->network.end;
    return workload->network.has_last_packet || workload->due_first ? next
           : workload->now < end                                    ? min_u64(next, end)
                                                                    : NEVER_CYCLE;
}

bool anax_workload_finished(const AnaxWorkload *workload) {
    if (!workload) {
        return true;
    }
    uint64_t unfinished = 0;
    for (uint32_t job = 0; job < MAX_JOBS; job++) {
        unfinished += workload->unfinished[job];
    }
    if (workload->network.has_last_packet) {
        return unfinished == 0 && !(workload->network.burst && workload->under_way);
    }
    return workload->now >= workload->network.end && workload->under_way == 0 &&
           workload->due_first == 0;
}

static void start_agent(AnaxWorkload *workload, Agent *agent) {
    const Rank rank = rank_for(workload, agent);
    if (sends_messages(rank.job->traffic)) {
        rank_start(&rank);
    } else {
        source_start(pattern_in_tables(workload, agent), agent->rank, &agent->source, 0);
        source_follow_phases(workload->network.phases, workload->network.phase_count, agent->rank,
                             &agent->source, true);
    }
    settle(workload, agent);
    make_due(workload, agent);
}

AnaxStatus driver_open(const Network *given, AnaxWorkload **opened, AnaxError *error) {
    AnaxWorkload *workload = *opened = calloc(1, sizeof *workload);
    if (!workload) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    Network *network = &workload->network;
    *network = *given;
    network->design.features |= HAS_JOBS;
    for (uint32_t job = 0; job < network->job_count; job++) {
        workload->first_agent[job + 1] = workload->first_agent[job] + network->jobs[job].ranks;
    }
    workload->tables = calloc(
        1, tables_lay_out(network->jobs, network->job_count, network->design.graph.terminals).all);
    workload->agents = calloc(workload->first_agent[network->job_count] + 1, sizeof(Agent));
    if (!workload->tables || !workload->agents) {
        anax_workload_free(workload);
        *opened = NULL;
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    network_fill_job_tables(network, workload->tables);
    for (uint32_t job = 0; job < network->job_count; job++) {
        for (uint32_t rank = 0; rank < network->jobs[job].ranks; rank++) {
            Agent *agent = &workload->agents[workload->first_agent[job] + rank];
            agent->job = job;
            agent->rank = rank;
            start_agent(workload, agent);
        }
    }
    return ANAX_OK;
}

AnaxStatus driven_point(const AnaxSweep *sweep, size_t index, Point *point, AnaxError *error) {
    if (index >= sweep->point_count) {
        return FAIL(error, ANAX_BAD_INPUT, "index %zu is past the sweep's %zu points", index,
                    sweep->point_count);
    }
    sweep_point(sweep, index, point);
    if (user_file_of(point, USER_PATTERN) != 0) {
        return FAIL(error, ANAX_BAD_INPUT, "a pattern from a file runs only in Anax's own network");
    }
    if (finds_own_warmup(point)) {
        return FAIL(error, ANAX_BAD_INPUT, "warmup=auto needs a network; give a number of cycles");
    }
    return point->load == VALUE_OF_WORD
               ? FAIL(error, ANAX_BAD_INPUT,
                      "load=saturation is a search, and no one workload; give a number")
               : ANAX_OK;
}

AnaxStatus anax_workload_open(const AnaxSweep *sweep, size_t index, AnaxWorkload **workload,
                              AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(workload);
    REFUSE_NULL(sweep);
    Point point;
    const AnaxStatus status = driven_point(sweep, index, &point, error);
    if (status != ANAX_OK) {
        return status;
    }
    // A message counts as sent at once here, so a rank that only sends would never stop.
    if (first_job_where(&point, job_repeats) < MAX_JOBS) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "iterations=0 needs Anax's own network; give a number of iterations");
    }
    const Instance instance = instance_of(&point, false);
    const AnaxStatus opened = driver_open(&instance.network, workload, error);
    if (*workload) {
        (*workload)->lease = lease_share(sweep->lease);
    }
    return opened;
}

void anax_workload_free(AnaxWorkload *workload) {
    if (workload) {
        free(workload->tables);
        free(workload->agents);
        free(workload->parcels);
        free(workload->timers);
        lease_end(workload->lease);
        free(workload);
    }
}

uint32_t driver_rank_of(const AnaxWorkload *workload, uint32_t node) {
    return ((const Member *)(workload->tables + MAX_JOBS * sizeof(Job)))[node].rank;
}

uint32_t anax_workload_nodes(const AnaxWorkload *workload) {
    if (!workload) {
        return 0;
    }
    return workload->network.design.graph.terminals;
}

double anax_workload_cycle_seconds(const AnaxWorkload *workload) {
    if (!workload) {
        return NAN;
    }
    return workload->network.cycle_seconds;
}

uint64_t anax_workload_cycle(const AnaxWorkload *workload) {
    if (!workload) {
        return 0;
    }
    return workload->now;
}
