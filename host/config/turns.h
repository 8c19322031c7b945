// The turns from one link into the next that min, valiant and ugal can take by their tables.
#ifndef ANAX_HOST_CONFIG_TURNS_H
#define ANAX_HOST_CONFIG_TURNS_H

#include "kernels/topology/atlas.h"

// A bit for each of a router's links.
typedef __uint128_t LinkSet;

static inline uint32_t lowest_link(LinkSet links) {
    return (uint64_t)links != 0 ? (uint32_t)__builtin_ctzll((uint64_t)links)
                                : 64 + (uint32_t)__builtin_ctzll((uint64_t)(links >> 64));
}

// Links have one direction here. Router r's are the atlas's first_neighbour[r] and so on.
typedef struct {
    uint32_t from, to, link_class;
    uint32_t reverse;
} Link;

typedef struct {
    const Atlas *atlas;
    uint32_t link_count;
    uint32_t hops; // That are told apart, up to MAX_VCS. The last stands for all later ones too.
    Link *links;
    // For each link, and each place in a path that it can have: the links that may come next.
    LinkSet *next;
} Turns;

// The cabling is the atlas's own. `detours` lead through any node's router. False for lack of
// memory; either way the caller frees the turns.
bool turns_find(const Atlas *atlas, const Cabling *cabling, bool detours, uint32_t hops,
                Turns *turns);
void turns_free(Turns *turns);

#endif
