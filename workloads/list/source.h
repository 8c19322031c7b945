// A node's traffic as the router sees it: when the next packet is due, and where it goes.
#ifndef ANAX_WORKLOADS_LIST_SOURCE_H
#define ANAX_WORKLOADS_LIST_SOURCE_H

#include "generated/pattern_workloads.h"
#include "workloads/base/pattern.h"

// One Philox block serves a packet.
typedef struct {
    uint32_t gap, destination, intermediate, spread;
} PacketDraw;

MODEL_FN uint64_t source_next_cycle(const Pattern *pattern, const Source *source, uint64_t earliest,
                                    uint32_t bits) {
    EACH_PATTERN_on_next_cycle(ASK_CHOSEN, pattern->traffic, pattern, source, earliest, bits);
    return usual_next_cycle(pattern, earliest, bits);
}

// Sets the anchor, and the role if it is not the regular one.
MODEL_FN void source_take_part(const Pattern *pattern, uint32_t node, Source *source) {
    source->role = ROLE_REGULAR;
    EACH_PATTERN_on_start(CALL_CHOSEN, pattern->traffic, pattern, node, source);
}

// The same, where a pattern may give each node a load of its own.
MODEL_FN uint64_t own_next_cycle(const Pattern *pattern, const Source *source, uint64_t earliest,
                                 uint32_t bits) {
#define GAP_IF_CHOSEN(is_chosen, hook, ...)                               \
    if (is_chosen) {                                                      \
        return earliest + geometric_gap(hook(pattern, source), bits) - 1; \
    }
    EACH_PATTERN_on_gap_scale(GAP_IF_CHOSEN, pattern->traffic, );
#undef GAP_IF_CHOSEN
    return source_next_cycle(pattern, source, earliest, bits);
}

// A node is on when it creates a packet, and all its times are memoryless, so pauses need no state.
RARE_MODEL_FN uint64_t next_cycle_with_pauses(const Pattern *pattern, const Source *source,
                                              uint64_t earliest, uint32_t bits, bool is_first) {
    enum {
        MOST_EMPTY_TURNS = 1024
    };
    const Pauses *times = &pattern->pauses;
    uint64_t on_from = earliest;
    for (uint32_t turn = 0;; turn++) {
        const RandomWords words = random_words(pattern->seed, bits, DRAW_PAUSE, on_from);
        const uint64_t cycle = own_next_cycle(pattern, source, on_from, words.word[0]);
        // Packets this rare are as good as independent, at the mean load.
        if (turn == MOST_EMPTY_TURNS) {
            return on_from + ((cycle - on_from) * times->stretch >> STRETCH_BITS);
        }
        uint64_t on_cycles = geometric_gap(times->on_scale, words.word[1]);
        if (turn == 0 && !is_first) {
            on_cycles--; // That of the last packet.
        } else if (turn == 0 && words.word[3] * times->stretch >> (32 + STRETCH_BITS) != 0) {
            on_cycles = 0; // It starts in a pause.
        }
        if (cycle < on_from + on_cycles) {
            return cycle;
        }
        on_from += on_cycles + geometric_gap(times->off_scale, words.word[2]);
    }
}

// `is_shaped` may be false for a pattern without pauses or a table, and their code then folds away.
MODEL_FN void schedule_packet(const Pattern *pattern, Source *source, uint64_t earliest,
                              uint32_t bits, bool is_shaped, bool is_first) {
    const uint64_t cycle = !is_shaped ? source_next_cycle(pattern, source, earliest, bits)
                           : pattern->pauses.stretch == 0
                               ? own_next_cycle(pattern, source, earliest, bits)
                               : next_cycle_with_pauses(pattern, source, earliest, bits, is_first);
    const bool silent = source->role == ROLE_SILENT || cycle >= pattern->silent_from;
    source->next_cycle = silent ? NEVER_CYCLE : cycle;
}

RARE_MODEL_FN void start_source(const Pattern *pattern, uint32_t node, Source *source,
                                uint64_t cycle, bool is_shaped) {
    source_take_part(pattern, node, source);
    const RandomWords bits = random_words(pattern->seed, node, DRAW_FIRST_GAP, source->phase);
    schedule_packet(pattern, source, cycle, bits.word[0], is_shaped, true);
}

// These two serve any pattern.
MODEL_FN void source_start(const Pattern *pattern, uint32_t node, Source *source, uint64_t cycle) {
    start_source(pattern, node, source, cycle, true);
}

MODEL_FN void source_schedule(const Pattern *pattern, Source *source, uint64_t earliest,
                              uint32_t bits) {
    schedule_packet(pattern, source, earliest, bits, true, false);
}

// A node with nothing more to send in one phase draws afresh at the start of the next. Gaps are
// memoryless, so the change is exact.
MODEL_FN void source_follow_phases(const Pattern *phases, uint32_t count, uint32_t node,
                                   Source *source, bool is_shaped) {
    while (source->next_cycle == NEVER_CYCLE && source->phase + 1U < count) {
        const uint64_t start = phases[source->phase++].silent_from;
        start_source(&phases[source->phase], node, source, start, is_shaped);
    }
}

// Drawn in the source's next_cycle, whether or not the packet will find room, so that the offered
// traffic is the same for every routing.
MODEL_FN PacketDraw source_draw(uint64_t seed, uint32_t node, uint64_t cycle) {
    const RandomWords bits = random_words(seed, node, DRAW_PACKET, cycle);
    const PacketDraw draw = {bits.word[0], bits.word[1], bits.word[2], bits.word[3]};
    return draw;
}

MODEL_FN uint8_t source_traffic_class(const Pattern *pattern, const Source *source, uint32_t bits) {
    EACH_PATTERN_on_class(ASK_CHOSEN, pattern->traffic, pattern, source, bits);
    return CLASS_REGULAR;
}

MODEL_FN uint32_t source_destination(const Pattern *pattern, const Source *source, uint32_t bits) {
    EACH_PATTERN_on_destination(ASK_CHOSEN, pattern->traffic, pattern, source, bits);
    return bits; // A user's pattern has put it there.
}

#endif
