// The groups on which collectives run, and the rings through them.
#ifndef ANAX_WORKLOADS_TRANSFORMER_GROUPS_H
#define ANAX_WORKLOADS_TRANSFORMER_GROUPS_H

#include "core/arithmetic.h"

enum {
    MAX_RINGS = 16
};

// Every rank is in one group of each kind: `count` ranks, `stride` apart.
typedef struct {
    uint32_t stride, count;
    uint32_t in_server; // So many consecutive members share a server. It divides `count`.
    uint32_t rings;
    uint32_t shards; // So many consecutive ranks, in different groups, divide a buffer among them.
} Grouping;

MODEL_FN uint32_t place_in_group(const Grouping *group, uint32_t rank) {
    return rank / group->stride % group->count;
}

MODEL_FN uint32_t fellow_member(const Grouping *group, uint32_t rank, uint32_t place) {
    return rank + (place - place_in_group(group, rank)) * group->stride;
}

// Each ring enters and leaves the servers at members of its own, so that together they use all the
// NICs. It crosses every second server backwards, and so arrives on the rail by which it left.
MODEL_FN uint32_t entry_of_ring(const Grouping *group, uint32_t ring) {
    return ring * group->in_server / group->rings;
}

MODEL_FN uint32_t position_in_ring(const Grouping *group, uint32_t ring, uint32_t place) {
    const uint32_t size = group->in_server, server = place / size;
    const uint32_t ahead = (place + size - entry_of_ring(group, ring)) % size;
    return server * size + (server % 2 == 0 ? ahead : size - 1 - ahead);
}

MODEL_FN uint32_t place_at_position(const Grouping *group, uint32_t ring, uint32_t position) {
    const uint32_t size = group->in_server, server = position / size;
    const uint32_t ahead = server % 2 == 0 ? position % size : size - 1 - position % size;
    return server * size + (entry_of_ring(group, ring) + ahead) % size;
}

#endif
