// The values of the key `traffic`, each of which is a workload, and how their hooks are called.
#ifndef ANAX_WORKLOADS_BASE_TRAFFIC_H
#define ANAX_WORKLOADS_BASE_TRAFFIC_H

#include "core/portable.h"
#include "generated/workload_list.h"

enum {
    TRAFFIC_NONE = TRAFFIC_COUNT, // Of a job that the point does not have.
    TRAFFIC_BY_USER               // A pattern from a user's file.
};

#define TRAFFIC_BIT(traffic) (UINT64_C(1) << (traffic))

MODEL_FN bool is_among(uint32_t traffic, uint64_t workloads) {
    return (workloads >> traffic & 1) != 0;
}

MODEL_FN bool sends_pattern(uint32_t traffic) {
    return traffic < PATTERN_COUNT || traffic == TRAFFIC_BY_USER;
}

MODEL_FN bool sends_messages(uint32_t traffic) {
    return traffic >= PATTERN_COUNT && traffic < TRAFFIC_COUNT;
}

// The traits that a workload may name in its TRAITS follow, each as TRAFFIC_THAT_<trait>.

// Some of its packets are of CLASS_HOTSPOT, and it sets the Pattern's figures about them.
MODEL_FN bool is_hotspot_traffic(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_FLOODS);
}

// A pattern with TRAFFIC_THAT_MAY_RETURN heeds self_traffic, and one with TRAFFIC_THAT_RETURNS
// sends to the sender in any case.

// A pattern that has on_table_bytes, on_fill and on_gap_scale. It cannot be a phase.
MODEL_FN bool pattern_has_table(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_HAS_TABLE);
}

// Each of its ranks sets is_finished at last, unless the job repeats.
MODEL_FN bool traffic_ends(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_ENDS);
}

// Its ranks still send after finished_at.
MODEL_FN bool traffic_lingers(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_LINGERS);
}

// Each of its streams sends one message at a time, and not many side by side.
MODEL_FN bool sends_in_turn(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_SENDS_IN_TURN);
}

// Its ranks are in the order of their nodes, wherever it is placed.
MODEL_FN bool sorts_ranks(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_SORTS_RANKS);
}

// It has the key iterations.
MODEL_FN bool iterates(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_ITERATES);
}

// It has the keys model and tflops.
MODEL_FN bool trains(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_TRAINS);
}

// It declares NODES, and yet has the key ranks, from which its own keys' defaults follow.
MODEL_FN bool heeds_ranks(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_HEEDS_RANKS);
}

// It makes no random draw, so it is the same for every seed.
MODEL_FN bool draws_nothing(uint32_t traffic) {
    return is_among(traffic, TRAFFIC_THAT_DRAWS_NOTHING);
}

MODEL_FN bool is_endless(uint32_t traffic) {
    return traffic != TRAFFIC_NONE && !traffic_ends(traffic);
}

// Messages that never end are flows, which are offered at `load` and timed one by one.
MODEL_FN bool sends_flows(uint32_t traffic) {
    return sends_messages(traffic) && !traffic_ends(traffic);
}

// It has the fct_ and slowdown_ columns.
MODEL_FN bool times_flows(uint32_t traffic) {
    return sends_flows(traffic) || is_among(traffic, TRAFFIC_THAT_TIMES_FLOWS);
}

// As in EACH_MESSAGE_on_start(CALL_CHOSEN, traffic, rank). A workload without the hook is skipped.
#define CALL_CHOSEN(is_chosen, hook, ...) \
    if (is_chosen) {                      \
        hook(__VA_ARGS__);                \
        return;                           \
    }
#define ASK_CHOSEN(is_chosen, hook, ...) \
    if (is_chosen) {                     \
        return hook(__VA_ARGS__);        \
    }

#endif
