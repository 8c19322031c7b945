// Adds a collective's messages and their dependencies to a trace, from its computed schedule.
#ifndef ANAX_HOST_FORMATS_TRACES_EXPANSION_H
#define ANAX_HOST_FORMATS_TRACES_EXPANSION_H

#include "host/formats/traces/builder.h"
#include "workloads/collectives/schedule.h"

// A rank's part lies between two of its operations.
typedef struct {
    uint32_t entry, exit;
    uint64_t bytes;
} Participant;

typedef enum {
    SIZE_OF_SPAN,
    SIZE_OF_SENDER, // The rest take a participant's bytes.
    SIZE_OF_RECEIVER,
    SIZE_OF_PART // Of the one whose part it is, in a buffer of a byte for each.
} SizeRule;

typedef struct {
    Collective collective;
    const Participant *participants;
    uint32_t root; // The participant that the schedule knows as rank 0.
    SizeRule sizes;
    uint32_t skipped_step; // One more than a step to leave out, or zero.
    bool has_receives; // Each send is then followed by its receive. Otherwise messages are puts.
} Expansion;

void expand_collective(TraceBuilder *builder, const Expansion *expansion);

// A send, and then its receive, under a tag of their own.
uint32_t add_matched_pair(TraceBuilder *builder, uint32_t from, uint32_t to, uint64_t bytes,
                          uint32_t nic);

// An upper bound.
uint64_t most_messages_in(const Collective *collective);

#endif
