// Says in words what holds a trace up.
#ifndef ANAX_HOST_FORMATS_TRACES_WAITS_H
#define ANAX_HOST_FORMATS_TRACES_WAITS_H

#include "host/formats/text.h"
#include "host/formats/traces/builder.h"

extern const char *const COLLECTIVE_NAMES[COLLECTIVE_KINDS];

// As in "rank 3's allreduce of 64 bytes (node 7 of a.3.et)".
void describe_collective(Text *text, const Trace *trace, uint32_t number);
void describe_misfit(Text *text, const Trace *trace, uint32_t one, uint32_t other);

// As in "rank 3 waits for a message from rank 1 with tag 7".
void describe_message_wait(Text *text, const Trace *trace, uint32_t number);

// For what job_waiting_op found in a run.
void describe_wait(Text *text, const Trace *trace, uint64_t wait);

#endif
