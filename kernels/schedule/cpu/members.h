// A team, and how a walk reaches its routers and their ports.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_MEMBERS_H
#define ANAX_KERNELS_SCHEDULE_CPU_MEMBERS_H

#include "kernels/schedule/cpu/dozing.h"

typedef struct {
    Router first;
    uint32_t size;
    size_t block_bytes;
    uint32_t *refilled; // For each router, as input_is_due takes it.
    // With an agenda, only these routers are scanned. Arrivals add to those that are due.
    TeamAgenda *agenda;
    uint64_t marked; // 16 bits for each column.
    uint32_t due;
} Team;

MODEL_FN Router member(const Team *team, uint32_t place) {
    // Field by field, since a compiler may keep a copy of the whole in memory.
    const Router *first = &team->first;
    Router router;
    router.design = first->design;
    router.network = first->network;
    router.arena = first->arena;
    router.block = first->block + place * team->block_bytes;
    find_hot_part(&router, router.block);
    router.number = first->number + place;
    router.first_terminal = first->first_terminal + place * router.design->graph.leaf_terminals;
    router.here = first->here + address_of(0, place, 0);
    router.checkpoint = first->checkpoint;
    router.cycle = first->cycle;
    router.now = first->now;
    router.phases = first->phases;
    router.features = first->features;
    router.is_exact = first->is_exact;
    router.modules = first->modules;
    return router;
}

MODEL_FN bool is_dozer(const Team *team, uint32_t place) {
    return nodes_may_doze(&team->first) && (team->agenda->dozers >> place & 1);
}

MODEL_FN void rouse_member(const Team *team, uint32_t place) {
    const Router router = member(team, place);
    team->agenda->dozers ^= 1U << place;
    rouse_node(&router);
}

MODEL_FN uint32_t team_port(uint32_t place, uint32_t port) {
    return place << 8 | port;
}

MODEL_FN uint32_t place_of(uint32_t entry) {
    return entry >> 8;
}

MODEL_FN uint32_t port_of(uint32_t entry) {
    return entry & 0xff;
}

// `routers` has a bit for each place.
#define FOR_EACH_PLACE(place, routers)                                              \
    for (uint32_t rest = (routers), place; /* NOLINT(bugprone-macro-parentheses) */ \
         rest != 0 && ((place) = lowest_bit(rest), true); rest &= rest - 1)

#endif
