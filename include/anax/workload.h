// A point's workload without its network: to drive another simulator, to export, or to describe.
#ifndef ANAX_WORKLOAD_H
#define ANAX_WORKLOAD_H

#include "anax/anax.h"

#ifdef __cplusplus
extern "C" {
#endif

// In each cycle: poll until there is no message, simulate, report the deliveries, and tick. It runs
// the source that the kernels run. Use it from one thread at a time.
typedef struct AnaxWorkload AnaxWorkload;

typedef struct {
    uint64_t id, bytes;
    uint32_t source, destination; // Nodes. They differ, unless a pattern includes the sender.
    uint32_t job;                 // From 1.
    bool is_signal;               // It has no bytes, and only carries a trace's dependency.
} AnaxMessage;

// The workload may outlive the sweep.
AnaxStatus anax_workload_open(const AnaxSweep *sweep, size_t index, AnaxWorkload **workload,
                              AnaxError *error);
void anax_workload_free(AnaxWorkload *workload);

// Those of the point's network, of which the jobs may use only some.
uint32_t anax_workload_nodes(const AnaxWorkload *workload);
double anax_workload_cycle_seconds(const AnaxWorkload *workload);

// The next message that is due by now. A traffic pattern's messages are one packet each.
bool anax_workload_poll(AnaxWorkload *workload, AnaxMessage *message);

// Its last byte has arrived. Whatever that sets off can be polled in this same cycle.
AnaxStatus anax_workload_deliver(AnaxWorkload *workload, uint64_t id, AnaxError *error);

// Moves the clock on. Fails if memory has run out, here or in a poll, or if a trace waits for what
// can never come.
AnaxStatus anax_workload_tick(AnaxWorkload *workload, uint64_t cycles, AnaxError *error);
uint64_t anax_workload_cycle(const AnaxWorkload *workload);

// Until this cycle, only a delivery can make a message due. UINT64_MAX if that holds for ever,
// and for NULL.
uint64_t anax_workload_next_event(AnaxWorkload *workload);

// Once all jobs that end have ended. If there is none, once warmup and cycles have passed, and
// every message has been delivered. Ask when there is nothing left to poll. True for NULL.
bool anax_workload_finished(const AnaxWorkload *workload);

typedef enum {
    ANAX_FORMAT_GOAL,
    ANAX_FORMAT_VEF,
    ANAX_FORMAT_VEF3
} AnaxTraceFormat;

// Writes a job, from 1, as a trace. For VEF it first simulates the point, on the CPU.
AnaxStatus anax_export(const AnaxSweep *sweep, size_t index, unsigned job, AnaxTraceFormat format,
                       const char *path, AnaxError *error);

// Describes a point's one job, which must end. With a folder, also draws matrix.svg there, by
// gnuplot.
AnaxStatus anax_inspect(const AnaxSweep *sweep, size_t index, FILE *stream, const char *folder,
                        AnaxError *error);

#ifdef __cplusplus
}
#endif

#endif
