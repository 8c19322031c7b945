#include "host/export/export.h"

#include "core/arguments.h"
#include "core/error.h"
#include "host/config/file_values.h"
#include "host/config/key_text.h"
#include "host/config/sweep.h"
#include "host/driver/driver.h"
#include "host/engine/compile.h"
#include "host/engine/cpu/executor.h"
#include "host/engine/measure.h"
#include "host/export/output_file.h"
#include "host/formats/traces/finish.h"
#include "kernels/router/layout.h"
#include "kernels/topology/atlas.h"
#include "workloads/list/application.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_VEF_RANKS = 150000 // The line that lists them must be short enough to read back.
};

// Runs the point with the trace in place of its job, and leaves the times in the arena.
static AnaxStatus time_trace(const Point *point, uint32_t number, const Trace *trace,
                             Instance *instance, uint8_t **arena, AnaxError *error) {
    Network *network = &instance->network;
    Job *job = &network->jobs[number];
    job->traffic = TRAFFIC_TRACE;
    job->start = 0;
    JobSetup setup = setup_of(point, number);
    setup.input = trace;
    trace_on_configure(job, &setup);
    JOB_SETTINGS(job, trace)->eager_bytes = UINT64_MAX;
    JOB_SETTINGS(job, trace)->sends_in_order = trace->sends_in_order;
    JOB_SETTINGS(job, trace)->records_times = true;
    network->end = network->has_last_packet ? network->end : MAX_RUN_CYCLES;
    network->has_last_packet = true;
    network->design.modules &= ~(SERVICE_MODULES & ~MODULE_BIT(messages)); // Nothing is observed.
    network_lay_out(network);
    *arena = calloc(1, network->layout.arena_bytes);
    if (network->fault) {
        return FAIL(error, ANAX_BAD_INPUT, "%s", network->fault);
    }
    if (!*arena || !hold_route_tables(network)) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    cpu_start(instance, *arena, 1);
    while (!has_ended(network, &instance->progress)) {
        cpu_run_to_checkpoint(instance, *arena, CPU_FASTEST, 1);
    }
    release_route_tables(network);
    return instance->progress.is_complete
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT, "VEF takes its times from a run of the point, and %s",
                      outcome_of(instance, *arena).detail);
}

static AnaxStatus check_job(const Point *point, unsigned job, AnaxError *error) {
    if (job < 1 || job > job_count(point)) {
        return FAIL(error, ANAX_BAD_INPUT, "the point has no job %u", job);
    }
    if (point->tuner != 0) {
        return FAIL(error, ANAX_BAD_INPUT, "an export takes no tuner");
    }
    if (job_repeats(point, job - 1)) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "iterations=0 repeats without end; give the number of iterations to export");
    }
    const uint32_t traffic = job_traffic(point, job - 1);
    if (traffic == TRAFFIC_DATACENTER && has_last_packet(point)) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "flows are exported for the measured cycles, which a point with a job that ends lacks; leave that job out");
    }
    return traffic == TRAFFIC_DATACENTER || runs_collectives(traffic)
               ? ANAX_OK
               : FAIL(error, ANAX_BAD_INPUT,
                      "traffic must be datacenter, training or a collective to be exported");
}

// By content, since an input has many names and a sweep does not keep the paths of all.
bool is_input_of(const AnaxSweep *sweep, size_t index, const char *path) {
    struct stat existing;
    char digest[SHA256_DIGEST_STRING_LENGTH];
    if (stat(path, &existing) != 0 || !S_ISREG(existing.st_mode) || !SHA256File(path, digest)) {
        return false;
    }
    bool found = false;
    for (size_t role = 0; role < INPUT_ROLES; role++) {
        found |= strcmp(sweep->inputs[role].sha256, digest) == 0;
    }
    Point point;
    const Scope *scope = &sweep_point(sweep, index, &point)->scope;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const Setting *setting = !key_is_numeric(key) ? scope->settings[key] : NULL;
        for (size_t each = 0; setting && each < setting->values.count; each++) {
            const NamedFile *file = key_value_file(key, value_list_at(&setting->values, each));
            found |= file && strncmp(file->digest, digest, FILE_DIGEST_DIGITS) == 0;
        }
    }
    return found;
}

typedef struct {
    AnaxTraceFormat format;
    const Trace *trace;
    const uint64_t *times;
    double cycle_seconds;
} TraceOutput;

static bool write_trace(FILE *stream, const void *context) {
    const TraceOutput *output = context;
    return output->format == ANAX_FORMAT_GOAL
               ? write_goal(stream, output->trace)
               : write_vef(stream, output->trace, output->times, output->cycle_seconds,
                           output->format == ANAX_FORMAT_VEF3);
}

AnaxStatus anax_export(const AnaxSweep *sweep, size_t index, unsigned job, AnaxTraceFormat format,
                       const char *path, AnaxError *error) {
    REFUSE_NULL(sweep);
    REFUSE_NULL(path);
    Point point;
    AnaxStatus status = driven_point(sweep, index, &point, error);
    status = status == ANAX_OK ? check_job(&point, job, error) : status;
    if (status != ANAX_OK) {
        return status;
    }
    if ((unsigned)format > ANAX_FORMAT_VEF3) {
        return FAIL(error, ANAX_BAD_INPUT, "there is no trace format %d", (int)format);
    }
    if (is_input_of(sweep, index, path)) {
        return FAIL(error, ANAX_BAD_INPUT, "%.700s is an input of this export; choose another name",
                    path);
    }
    Instance instance = instance_of(&point, false);
    Trace trace = {0};
    uint8_t *arena = NULL;
    status = job_as_trace(&instance.network, job - 1, &trace, error);
    if (status == ANAX_OK && trace.index[trace.ranks].arrivals == 0) {
        status = FAIL(error, ANAX_BAD_INPUT, "the job sends no message");
    }
    if (status == ANAX_OK && format != ANAX_FORMAT_GOAL && trace.ranks > MAX_VEF_RANKS) {
        status = FAIL(error, ANAX_BAD_INPUT, "a VEF export may have at most %d ranks; use GOAL",
                      MAX_VEF_RANKS);
    }
    if (status == ANAX_OK && format != ANAX_FORMAT_GOAL) {
        status = time_trace(&point, job - 1, &trace, &instance, &arena, error);
    }
    if (status == ANAX_OK) {
        const uint64_t offset = instance.network.layout.job_tables_offset +
                                JOB_SETTINGS(&instance.network.jobs[job - 1], trace)->times_offset;
        const TraceOutput output = {format, &trace,
                                    arena ? (const uint64_t *)(arena + offset) : NULL,
                                    instance.network.cycle_seconds};
        status = write_output_file(path, write_trace, &output, error);
    }
    free(arena);
    trace_free(&trace);
    return status;
}
