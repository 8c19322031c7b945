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
    uint32_t shards; // So many consecutive ranks, in different groups, divide a buffer among them.
} Grouping;

// A group's roll lists its members server by server.
typedef struct {
    uint32_t rank;
    uint32_t first, size; // The places in the roll of the members that share its server.
    uint16_t rings;       // Of the whole group.
    uint16_t is_reversed; // Every second server is.
} RollEntry;

// The rolls of all the groups of one kind, and each rank's place in its own.
typedef struct {
    RollEntry *entries;
    uint32_t *places;
} Rolls;

MODEL_FN uint32_t place_in_group(const Grouping *group, uint32_t rank) {
    return rank / group->stride % group->count;
}

MODEL_FN uint32_t fellow_member(const Grouping *group, uint32_t rank, uint32_t place) {
    return rank + (place - place_in_group(group, rank)) * group->stride;
}

MODEL_FN RollEntry *roll_of(Rolls rolls, const Grouping *group, uint32_t rank) {
    const uint32_t number =
        rank / group->stride / group->count * group->stride + rank % group->stride;
    return rolls.entries + (size_t)number * group->count;
}

// Each ring enters and leaves the servers at members of its own, so that together they use all the
// NICs. It crosses every second server backwards, and so arrives on the rail by which it left.
MODEL_FN uint32_t entry_of_ring(const RollEntry *member, uint32_t ring) {
    return ring * member->size / member->rings;
}

MODEL_FN uint32_t position_in_ring(const RollEntry *roll, uint32_t ring, uint32_t place) {
    const RollEntry *own = &roll[place];
    const uint32_t ahead = (place - own->first + own->size - entry_of_ring(own, ring)) % own->size;
    return own->first + (own->is_reversed ? own->size - 1 - ahead : ahead);
}

MODEL_FN uint32_t rank_at_position(const RollEntry *roll, uint32_t ring, uint32_t position) {
    const RollEntry *near = &roll[position];
    const uint32_t behind = position - near->first;
    const uint32_t ahead = near->is_reversed ? near->size - 1 - behind : behind;
    return roll[near->first + (entry_of_ring(near, ring) + ahead) % near->size].rank;
}

#ifndef ANAX_DEVICE_CODE
typedef struct {
    const uint32_t *nodes; // By rank.
    uint32_t ranks, server_nodes;
    uint32_t rings; // Zero for as many as the group's smallest server has members.
} RankSeating;

// Ranks whose group would reach beyond the job are in none.
void write_rolls(Rolls rolls, const Grouping *group, const RankSeating *seating);
#endif

#endif
