#include "host/formats/traces/expansion.h"

#include "workloads/collectives/algorithms.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Position at;
    uint32_t op;
} Event;

typedef struct {
    TraceBuilder *builder;
    const Expansion *expansion;
    Event *sends, *arrivals; // Of each message.
    size_t count;
} Expander;

uint32_t add_matched_pair(TraceBuilder *builder, uint32_t from, uint32_t to, uint64_t bytes,
                          uint32_t nic) {
    const uint32_t tag = builder->op_count;
    const uint32_t send = add_op(builder, from, op_of(OP_SEND, to, bytes, tag, nic));
    add_op(builder, to, op_of(OP_RECV, from, bytes, tag, 0));
    return send;
}

uint64_t most_messages_in(const Collective *collective) {
    const uint64_t width = collective->algorithm == ALGORITHM_PARAMETER_SERVER ? collective->servers
                           : collective->algorithm == ALGORITHM_DOUBLE_TREE    ? 2
                                                                               : 1;
    return width * collective->ranks * collective_steps(collective);
}

static const Participant *participant_at(const Expansion *expansion, uint32_t rank) {
    return &expansion->participants[(rank + expansion->root) % expansion->collective.ranks];
}

static uint64_t size_of(const Expansion *expansion, uint32_t from, const CollectiveStep *step) {
    const uint32_t giver = expansion->sizes == SIZE_OF_SENDER     ? from
                           : expansion->sizes == SIZE_OF_RECEIVER ? step->to.rank
                                                                  : (uint32_t)step->span.first;
    return expansion->sizes == SIZE_OF_SPAN ? step->span.bytes
                                            : participant_at(expansion, giver)->bytes;
}

static void add_sends(Expander *expander, Position at) {
    TraceBuilder *builder = expander->builder;
    const Expansion *expansion = expander->expansion;
    for (uint32_t send = 0;; send++) {
        const CollectiveStep step = collective_step(&expansion->collective, at, send);
        if (send == step.sends ||
            !trace_grow(builder, &expander->sends, expander->count, sizeof(Event)) ||
            !trace_grow(builder, &expander->arrivals, expander->count, sizeof(Event))) {
            return;
        }
        const uint32_t from = builder->owners[participant_at(expansion, at.rank)->entry];
        const uint32_t to = builder->owners[participant_at(expansion, step.to.rank)->entry];
        const uint64_t bytes = size_of(expansion, at.rank, &step);
        const uint32_t op = expansion->has_receives
                                ? add_matched_pair(builder, from, to, bytes, at.stream)
                                : add_op(builder, from, op_of(OP_PUT, to, bytes, 0, at.stream));
        expander->sends[expander->count] = (Event){at, op};
        expander->arrivals[expander->count++] = (Event){step.to, op + expansion->has_receives};
    }
}

static int compare_events(const void *left_item, const void *right_item) {
    const Event *left = left_item, *right = right_item;
    const uint32_t keys[2][4] = {{left->at.rank, left->at.stream, left->at.step, left->op},
                                 {right->at.rank, right->at.stream, right->at.step, right->op}};
    size_t key = 0;
    while (key < 3 && keys[0][key] == keys[1][key]) {
        key++;
    }
    return (keys[0][key] > keys[1][key]) - (keys[0][key] < keys[1][key]);
}

static bool is_in_stream(const Event *events, size_t place, size_t count, Position at) {
    return events && place < count && events[place].at.rank == at.rank &&
           events[place].at.stream == at.stream;
}

// In a stream, each send and then the exit follow the send before, and what arrives in earlier
// steps.
static void add_dependencies(const Expander *expander) {
    const Expansion *expansion = expander->expansion;
    const uint32_t streams = collective_streams(&expansion->collective);
    size_t send = 0, arrival = 0;
    for (uint32_t each = 0; each < expansion->collective.ranks * streams; each++) {
        const Position at = {each / streams, each % streams, 0};
        const Participant *participant = participant_at(expansion, at.rank);
        for (uint32_t previous = participant->entry; previous != participant->exit;) {
            const Event next = is_in_stream(expander->sends, send, expander->count, at)
                                   ? expander->sends[send++]
                                   : (Event){{0, 0, UINT32_MAX}, participant->exit};
            add_edge(expander->builder, previous,
                     expansion->has_receives && previous != participant->entry ? ON_START : ON_END,
                     next.op);
            for (; is_in_stream(expander->arrivals, arrival, expander->count, at) &&
                   expander->arrivals[arrival].at.step < next.at.step;
                 arrival++) {
                add_edge(expander->builder, expander->arrivals[arrival].op,
                         expansion->has_receives ? ON_END : ON_ARRIVAL, next.op);
            }
            previous = next.op;
        }
    }
}

void expand_collective(TraceBuilder *builder, const Expansion *expansion) {
    const Collective *collective = &expansion->collective;
    if (collective->ranks == 0 || collective->servers == 0) {
        return;
    }
    const uint32_t streams = collective_streams(collective), steps = collective_steps(collective);
    if (most_messages_in(collective) > MAX_TRACE_OPS - builder->op_count) {
        refuse_trace(builder, "with this collective, the trace would have more than %d operations",
                     MAX_TRACE_OPS);
    }
    Expander expander = {.builder = builder, .expansion = expansion};
    for (uint32_t each = 0; each < collective->ranks * streams && is_building(builder); each++) {
        for (uint32_t step = 0; step < steps; step++) {
            if (step + 1 != expansion->skipped_step) {
                add_sends(&expander, (Position){each / streams, each % streams, step});
            }
        }
    }
    if (is_building(builder) && expander.arrivals) {
        qsort(expander.arrivals, expander.count, sizeof(Event), compare_events);
    }
    if (is_building(builder)) {
        add_dependencies(&expander);
    }
    free(expander.sends);
    free(expander.arrivals);
}
