// What chosen ranks of a transformer did, and when. They write it themselves, into the results.
#ifndef ANAX_KERNELS_MESSAGES_TIMELINE_H
#define ANAX_KERNELS_MESSAGES_TIMELINE_H

#include "kernels/state/module.h"
#include "workloads/list/application.h"

// clang-format off
#define timeline_WANTED (point->timeline && (features & HAS_MESSAGES))

#define timeline_KEYS(KEY) \
    KEY(timeline, ALWAYS, USUALLY(false), \
        NO_OR_YES, \
        .help = "Write what a transformer's timeline_ranks do to timeline.csv, and for Perfetto to timeline.json. Needs --out.") \
    KEY(timeline_spans, WHEN(timeline, value != 0), USUALLY(1 << 16), \
        INTEGER_IN(1, MAX_TIMELINE_SPANS), .unit = "spans", \
        .help = "The most that a rank records; spans_unrecorded counts the rest.")

#define timeline_COLUMNS(COLUMN) \
    COLUMN(spans_unrecorded, 0, "spans", "Those that the timeline lacks, because they were beyond timeline_spans.")

#define timeline_WARNINGS(WARN) \
    WARN(point->timeline && first_job_that(point, has_timeline) == MAX_JOBS, KEY(timeline), \
         "no job trains a transformer, so the timeline stays empty; drop it, or see flows=yes")

#define timeline_RESULT_WARNINGS(WARN) \
    WARN(columns->spans_unrecorded > 0, KEY(timeline_spans), \
         "the timeline lacks the last %.0f spans, which were beyond this limit; raise it", columns->spans_unrecorded)

#define timeline_RECORDS \
    .tag = "span\t", .file = "timeline.csv", .key = KEY(timeline), .needs_folder = true, \
    .columns = "job,rank,track,activity,start_ns,duration_ns,microbatch,part,bytes"

#define timeline_READS(READ) READ(timeline_spans, room)
// clang-format on

enum {
    MAX_TIMELINE_SPANS = 1 << 22
};

typedef struct {
    uint32_t room;
} timeline_Settings;

#ifndef ANAX_DEVICE_CODE
static inline bool has_timeline(uint32_t traffic) {
    return traffic == TRAFFIC_TRANSFORMER;
}

static inline void timeline_on_lay_out(Network *network, Room *room) {
    for (Job *job = network->jobs; job < network->jobs + network->job_count; job++) {
        if (has_timeline(job->traffic)) {
            transformer_Settings *settings = JOB_SETTINGS(job, transformer);
            settings->span_room = SETTINGS_IN(network, timeline)->room;
            settings->spans_offset =
                claim_results(room, settings->watched_count * span_log_bytes(settings));
        }
    }
}

void timeline_on_measure(const Latencies *latencies, ModuleColumns *columns);
void timeline_on_record(const Observed *run, const RecordTable *table);
#endif

#endif
