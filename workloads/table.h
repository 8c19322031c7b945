// Every traffic pattern. A row names the <name>_start and <name>_destination functions that
// source.h dispatches to.
#ifndef ANAX_WORKLOADS_TABLE_H
#define ANAX_WORKLOADS_TABLE_H

#include "core/portable.h"

// X(constant, name)
#define TRAFFIC_TABLE(X)                              \
    X(TRAFFIC_UNIFORM, uniform)                       \
    X(TRAFFIC_ADV_GLOBAL, adv_global)                 \
    X(TRAFFIC_ADV_LOCAL, adv_local)                   \
    X(TRAFFIC_ADV_CONSECUTIVE, adv_consecutive)       \
    X(TRAFFIC_ADV_MIX, adv_mix)                       \
    X(TRAFFIC_HOTSPOT, hotspot)                       \
    X(TRAFFIC_HOTSPOT_CLASSIC, hotspot_classic)       \
    X(TRAFFIC_RANDOM_PERMUTATION, random_permutation) \
    X(TRAFFIC_SHIFT, shift)                           \
    X(TRAFFIC_BIT_COMPLEMENT, bit_complement)         \
    X(TRAFFIC_BIT_REVERSAL, bit_reversal)             \
    X(TRAFFIC_TRANSPOSE, transpose)

// Those that send messages, which application.h dispatches to.
#define MESSAGE_TRAFFIC_TABLE(X)              \
    X(TRAFFIC_DATACENTER, datacenter)         \
    X(TRAFFIC_ALLREDUCE, allreduce)           \
    X(TRAFFIC_ALLTOALL, alltoall)             \
    X(TRAFFIC_ALLGATHER, allgather)           \
    X(TRAFFIC_REDUCE_SCATTER, reduce_scatter) \
    X(TRAFFIC_BROADCAST, broadcast)           \
    X(TRAFFIC_TRAINING, training)             \
    X(TRAFFIC_TRACE, trace)                   \
    X(TRAFFIC_TASKS, tasks)

#define TRAFFIC_CONSTANT(constant, name) constant,
typedef enum {
    TRAFFIC_TABLE(TRAFFIC_CONSTANT) MESSAGE_TRAFFIC_TABLE(TRAFFIC_CONSTANT) TRAFFIC_COUNT,
    PATTERN_COUNT = TRAFFIC_DATACENTER,
    TRAFFIC_NONE = TRAFFIC_COUNT // Of a job that the point does not have.
} Traffic;
#undef TRAFFIC_CONSTANT

MODEL_FN bool is_hotspot_traffic(uint32_t traffic) {
    return traffic == TRAFFIC_HOTSPOT || traffic == TRAFFIC_HOTSPOT_CLASSIC;
}

MODEL_FN bool sends_messages(uint32_t traffic) {
    return traffic >= PATTERN_COUNT && traffic < TRAFFIC_COUNT;
}

MODEL_FN bool traffic_ends(uint32_t traffic) {
    return traffic > TRAFFIC_DATACENTER && traffic < TRAFFIC_COUNT;
}

MODEL_FN bool traffic_iterates(uint32_t traffic) {
    return traffic > TRAFFIC_DATACENTER && traffic <= TRAFFIC_TRAINING;
}

#endif
