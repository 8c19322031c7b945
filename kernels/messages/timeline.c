#include "kernels/messages/timeline.h"

#include <math.h>

static const char *const PARTY_TRACKS[PARTIES] = {"tensor",    "experts",    "data",    "data",
                                                  "embedding", "downstream", "upstream"};

static const char *const ALGORITHM_NAMES[ALGORITHM_COUNT] = {[ALGORITHM_RING] = "allreduce",
                                                             [ALGORITHM_ALLTOALL] = "alltoall",
                                                             [ALGORITHM_ALLGATHER] = "allgather",
                                                             [ALGORITHM_REDUCE_SCATTER] =
                                                                 "reduce_scatter"};

static uint32_t watched_in(const Job *job) {
    return has_timeline(job->traffic) ? JOB_SETTINGS(job, transformer)->watched_count : 0;
}

static const SpanLog *log_of(const Observed *run, const Job *job, uint32_t watched) {
    const transformer_Settings *settings = JOB_SETTINGS(job, transformer);
    return (const SpanLog *)(run->results + settings->spans_offset +
                             watched * span_log_bytes(settings));
}

void timeline_on_measure(const Latencies *latencies, ModuleColumns *columns) {
    const Network *network = latencies->run->network;
    const uint64_t room = SETTINGS_IN(network, timeline)->room;
    uint64_t unrecorded = 0;
    for (const Job *job = network->jobs; job < network->jobs + network->job_count; job++) {
        for (uint32_t watched = 0; watched < watched_in(job); watched++) {
            unrecorded += max_u64(log_of(latencies->run, job, watched)->count, room) - room;
        }
    }
    columns->spans_unrecorded = (double)unrecorded;
}

static void record_span(const TimeSpan *span, uint32_t job, uint32_t rank, double nanoseconds,
                        const RecordTable *table) {
    const bool is_transfer = span->kind == SPAN_TRANSFER, is_pass = span->kind < SPAN_COMPUTING;
    const char *track = is_transfer ? PARTY_TRACKS[span->party] : is_pass ? "passes" : "computing";
    const char *activity = is_pass        ? (span->kind == SPAN_FORWARD ? "forward" : "backward")
                           : !is_transfer ? "compute"
                           : span->party >= GROUP_KINDS ? "send"
                                                        : ALGORITHM_NAMES[span->algorithm];
    ADD_RECORD(table, COUNT_CELL(job + 1), COUNT_CELL(rank), WORD_CELL(track), WORD_CELL(activity),
               FIGURE_CELL((double)span->from * nanoseconds, 3),
               FIGURE_CELL((double)(span->until - span->from) * nanoseconds, 3),
               FIGURE_CELL(is_transfer ? (double)NAN : span->microbatch, 0),
               FIGURE_CELL(is_pass ? (double)span->amount : (double)NAN, 0),
               FIGURE_CELL(is_transfer ? (double)span->amount : (double)NAN, 0));
}

void timeline_on_record(const Observed *run, const RecordTable *table) {
    const Network *network = run->network;
    for (uint32_t number = 0; number < network->job_count; number++) {
        const Job *job = &network->jobs[number];
        const transformer_Settings *settings = JOB_SETTINGS(job, transformer);
        for (uint32_t watched = 0; watched < watched_in(job); watched++) {
            const SpanLog *log = log_of(run, job, watched);
            for (uint64_t each = 0; each < min_u64(log->count, settings->span_room); each++) {
                record_span((const TimeSpan *)(log + 1) + each, number, settings->watched[watched],
                            network->cycle_seconds * 1e9, table);
            }
        }
    }
}
