#include "bench/trace.h"

#include "bench/apart.h"
#include "bench/trial.h"
#include "host/cli/message.h"
#include "host/config/file_values.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    RANKS = 1000
};

// In both formats the ranks pass messages round a ring, each after the last has come.
static void write_vef(FILE *stream, unsigned rounds) {
    fprintf(stream, "VEF %d %u 0 0 0 FALSE\n", RANKS, rounds * RANKS);
    for (unsigned id = 0; id < rounds * RANKS; id++) {
        const unsigned rank = id % RANKS;
        fprintf(stream, "%u %u %u 4096 %d 50 %d\n", id, rank, (rank + 1) % RANKS,
                id < RANKS ? 0 : 2,
                id < RANKS ? -1 : (int)(id - rank - RANKS + (rank + RANKS - 1) % RANKS));
    }
}

static void write_goal(FILE *stream, unsigned rounds) {
    fprintf(stream, "num_ranks %d\n", RANKS);
    for (unsigned rank = 0; rank < RANKS; rank++) {
        fprintf(stream, "rank %u {\n", rank);
        for (unsigned round = 0; round < rounds; round++) {
            fprintf(stream, "s%u: send 4096b to %u tag %u\nr%u: recv 4096b from %u tag %u\n", round,
                    (rank + 1) % RANKS, round, round, (rank + RANKS - 1) % RANKS, round);
            if (round > 0) {
                fprintf(stream, "s%u requires r%u\n", round, round - 1);
            }
        }
        fputs("}\n", stream);
    }
}

typedef struct {
    char path[32];
    unsigned messages;
} TraceFile;

static bool load(const void *context) {
    const TraceFile *file = context;
    Point point;
    char name[64];
    snprintf(name, sizeof name, "trace=%s", file->path);
    if (!trial_point("h=4 traffic=trace", name, &point)) {
        return false;
    }
    const Trace *trace = trace_named(point.first_job.trace);
    return trace->index[trace->ranks].arrivals == file->messages;
}

static bool time_format(const char *name, void (*write_rounds)(FILE *, unsigned),
                        unsigned messages) {
    const unsigned rounds = (messages + RANKS - 1) / RANKS;
    TraceFile file = {"anax-bench-XXXXXX", rounds * RANKS};
    const int descriptor = mkstemp(file.path);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
    if (stream) {
        write_rounds(stream, rounds);
    }
    const bool is_written = stream && !(ferror(stream) | fclose(stream));
    if (!is_written) {
        print_message("cannot write a trace here: %s", strerror(errno));
    }
    const bool timed = is_written && time_apart(name, file.messages, load, &file);
    if (descriptor >= 0) {
        unlink(file.path);
    }
    return timed;
}

bool time_trace_loading(unsigned messages) {
    print_apart_header("messages");
    return time_format("vef", write_vef, (messages + 9) / 10) &&
           time_format("vef", write_vef, messages) &&
           time_format("goal", write_goal, (messages + 9) / 10) &&
           time_format("goal", write_goal, messages);
}
