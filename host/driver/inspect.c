// Characterises a job by running it on ideal networks, in which no message waits for another.
#include "core/arguments.h"
#include "core/error.h"
#include "host/config/rereading.h"
#include "host/driver/driver.h"
#include "host/driver/matrix.h"
#include "host/engine/compile.h"
#include "host/formats/growth.h"
#include "host/formats/number.h"
#include "workloads/base/timers.h"
#include "workloads/list/application.h"
#include "workloads/presets/transformers.h"

#include <inttypes.h>

#define FIGURE(value, places) number_format_figure(value, places, (char[NUMBER_BYTES]){0})

enum {
    SIZE_BINS = 12 // Up to 1 byte, 16 bytes, 256 bytes and so on.
};

typedef struct {
    uint64_t messages, bytes, largest;
    uint64_t messages_by_size[SIZE_BINS], bytes_by_size[SIZE_BINS];
    TrafficMatrix matrix;
} Census;

// A message takes `fixed` cycles, and if there is a `job`, the time of its bytes and headers on a
// node's link.
typedef struct {
    uint64_t fixed;
    const Job *job;
    Census *census; // Optional.
    Timer *flights;
    uint32_t count, room;
} IdealNetwork;

static void count_message(Census *census, const AnaxWorkload *workload,
                          const AnaxMessage *message) {
    const size_t bin = message->bytes <= 1 ? 0 : highest_bit64(message->bytes - 1) / 4 + 1;
    census->messages++;
    census->bytes += message->bytes;
    census->largest = max_u64(census->largest, message->bytes);
    census->messages_by_size[bin]++;
    census->bytes_by_size[bin] += message->bytes;
    matrix_add(&census->matrix, driver_rank_of(workload, message->source),
               driver_rank_of(workload, message->destination), message->bytes);
}

static uint64_t cycles_on_link(const Job *job, uint64_t bytes) {
    const uint64_t framed = bytes + packets_for(job, bytes) * header_bytes_of(job);
    return (uint64_t)(((__uint128_t)divide_up(framed, job->phit_bytes) * job->phit_ticks +
                       LINK_TICKS_IN_CYCLE - 1) >>
                      LINK_TICK_BITS);
}

static AnaxStatus launch(IdealNetwork *ideal, AnaxWorkload *workload, const AnaxMessage *message,
                         AnaxError *error) {
    if (ideal->census && !message->is_signal) {
        count_message(ideal->census, workload, message);
    }
    const uint64_t cycles =
        message->is_signal
            ? 0
            : ideal->fixed + (ideal->job ? cycles_on_link(ideal->job, message->bytes) : 0);
    if (cycles == 0) {
        return anax_workload_deliver(workload, message->id, error);
    }
    Timer *flights = ideal->count < ideal->room
                         ? ideal->flights
                         : with_room_for_one_more(ideal->flights, ideal->room++, sizeof *flights);
    if (!flights) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    ideal->flights = flights;
    timers_push(flights, &ideal->count,
                (Timer){anax_workload_cycle(workload) + cycles, message->id});
    return ANAX_OK;
}

static AnaxStatus run_on(IdealNetwork ideal, const Network *network, uint64_t *cycles,
                         AnaxError *error) {
    AnaxWorkload *workload = NULL;
    AnaxStatus status = driver_open(network, &workload, error);
    while (status == ANAX_OK && !anax_workload_finished(workload)) {
        AnaxMessage message;
        const uint64_t now = anax_workload_cycle(workload),
                       landing = ideal.count ? ideal.flights->at : NEVER_CYCLE;
        if (anax_workload_poll(workload, &message)) {
            status = launch(&ideal, workload, &message, error);
        } else if (ideal.count > 0 && landing == now) {
            status = anax_workload_deliver(workload, timers_pop(ideal.flights, &ideal.count).what,
                                           error);
        } else {
            const uint64_t next = min_u64(landing, anax_workload_next_event(workload));
            status = anax_workload_tick(workload, next - now, error);
        }
    }
    *cycles = workload ? anax_workload_cycle(workload) - network->jobs->start : 0;
    anax_workload_free(workload);
    free(ideal.flights);
    return status;
}

static void write_model(FILE *stream, const NeuralNet *net, const collectives_Settings *settings) {
    const Layer total = net_total(net);
    const Transformer *model = net->transformer;
    if (model) {
        fprintf(
            stream,
            "family               %s\nlayers               %u\nsequence             %u tokens\n",
            model->shape.family, model->layers, model->sequence);
    }
    fprintf(stream, "layers with weights  %u\nparameters           %" PRIu64 "\n", net->count,
            total.parameters);
    if (model) {
        fprintf(stream,
                "active parameters    %" PRIu64 "\nmatrix weights       %" PRIu64 " per token\n",
                transformer_active_parameters(model), transformer_weights_per_token(model));
    }
    fprintf(stream, "forward MACs         %" PRIu64 "\nbytes reduced        %" PRIu64 "\n",
            total.forward_macs, settings->collective.bytes);
}

static void write_sizes(FILE *stream, const Census *census) {
    static const char *const BOUNDS[SIZE_BINS] = {"1 B",    "16 B",   "256 B",  "4 KiB",
                                                  "64 KiB", "1 MiB",  "16 MiB", "256 MiB",
                                                  "4 GiB",  "64 GiB", "1 TiB",  ""};
    fprintf(stream, "\n%-10s %12s %9s\n", "size up to", "messages", "of bytes");
    for (size_t bin = 0; bin < SIZE_BINS; bin++) {
        if (census->messages_by_size[bin]) {
            fprintf(
                stream, "%10s %12" PRIu64 " %8s%%\n", BOUNDS[bin], census->messages_by_size[bin],
                FIGURE(100 * (double)census->bytes_by_size[bin] / (double)max_u64(census->bytes, 1),
                       1));
        }
    }
}

static void take_no_time(Job *job) {
    if (job->traffic == TRAFFIC_TRACE) {
        JOB_SETTINGS(job, trace)->cycles_per_picosecond = 0;
    } else if (job->traffic == TRAFFIC_TRAINING) {
        JOB_SETTINGS(job, collectives)->compute_cycles = 0;
    } else if (job->traffic == TRAFFIC_TRANSFORMER) {
        JOB_SETTINGS(job, transformer)->plan.operations_per_cycle = 1e100;
    }
}

static AnaxStatus describe(const Point *point, Census *census, FILE *stream, AnaxError *error) {
    Network network = instance_of(point, false).network;
    Job *job = network.jobs;
    const double microseconds = network.cycle_seconds * 1e6;
    uint64_t sending = 0, computing = 0, chain = 0;
    census->matrix.ranks = job->ranks;
    // On these networks nearly everything is a tie, which ranks could break differently.
    if (job_trace(job) && JOB_SETTINGS(job, trace)->collectives == COLLECTIVES_IN_TURN) {
        JOB_SETTINGS(job, trace)->collectives = COLLECTIVES_FIXED;
    }
    AnaxStatus status =
        run_on((IdealNetwork){.job = job, .census = census}, &network, &sending, error);
    status = status == ANAX_OK ? run_on((IdealNetwork){0}, &network, &computing, error) : status;
    take_no_time(job);
    status =
        status == ANAX_OK ? run_on((IdealNetwork){.fixed = 1}, &network, &chain, error) : status;
    if (status != ANAX_OK) {
        return status;
    }
    if (job->traffic == TRAFFIC_TRAINING) {
        write_model(stream, net_for(job_keys(point, 0)), JOB_SETTINGS(job, collectives));
    } else if (job_trace(job) && job_trace(job)->notes) {
        fputs(job_trace(job)->notes->totals, stream);
    }
    fprintf(stream,
            "ranks                %u\nnodes                %u\nmessages             %" PRIu64
            "\nbytes                %" PRIu64 "\nlargest message      %" PRIu64 "\n",
            job->traffic == TRAFFIC_TRACE ? JOB_SETTINGS(job, trace)->trace.ranks : job->ranks,
            job->ranks, census->messages, census->bytes, census->largest);
    fprintf(
        stream,
        "critical path        %s us at %s Gb/s, with no latency or contention\n  without messages   %s us\n  longest chain      %" PRIu64
        " messages\n",
        FIGURE((double)sending * microseconds, 3),
        number_format(point->node_gbps, DECIMAL_PLACES, (char[NUMBER_BYTES]){0}),
        FIGURE((double)computing * microseconds, 3), chain);
    write_sizes(stream, census);
    matrix_write_text(&census->matrix, stream);
    return ANAX_OK;
}

AnaxStatus anax_inspect(const AnaxSweep *sweep, size_t index, FILE *stream, const char *folder,
                        AnaxError *error) {
    REFUSE_NULL(sweep);
    REFUSE_NULL(stream);
    Point point;
    AnaxStatus status = driven_point(sweep, index, &point, error);
    if (status == ANAX_OK && (job_count(&point) > 1 || !traffic_ends(job_traffic(&point, 0)))) {
        status =
            FAIL(error, ANAX_BAD_INPUT, "only one trace, training or collective can be inspected");
    }
    if (status == ANAX_OK && job_repeats(&point, 0)) {
        status = FAIL(error, ANAX_BAD_INPUT,
                      "iterations=0 repeats without end; give the number of iterations to inspect");
    }
    Census *census = status == ANAX_OK ? calloc(1, sizeof *census) : NULL;
    if (!census) {
        return status == ANAX_OK ? FAIL(error, ANAX_NO_MEMORY, "out of memory") : status;
    }
    status = describe(&point, census, stream, error);
    if (status == ANAX_OK && folder) {
        status = matrix_draw(&census->matrix, folder, error);
    }
    free(census);
    return status;
}
