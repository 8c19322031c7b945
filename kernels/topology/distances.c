// Both searches take 64 destinations at once, so that each link is read once for all of them.
#include "kernels/topology/distances.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 64
};

typedef struct {
    uint32_t count, routers[BATCH];
} Batch;

// The next routers that have nodes.
static bool next_batch(const Atlas *atlas, uint32_t *router, Batch *batch) {
    for (batch->count = 0; batch->count < BATCH && *router < atlas->graph.routers; ++*router) {
        batch->routers[batch->count] = *router;
        batch->count += atlas->terminals_at[*router] != 0;
    }
    return batch->count != 0;
}

// For each router, a bit for each of the batch's.
typedef struct {
    uint64_t *seen, *front, *next;
} Search;

static void note_reached(const Atlas *atlas, const Batch *batch, uint32_t router, uint64_t fresh,
                         uint32_t distance, uint8_t *table, Distances *found) {
    const uint32_t mark = is_adapter_in(atlas, router) ? BY_ADAPTER : 0;
    uint64_t terminals = 0;
    for (; fresh != 0; fresh &= fresh - 1) {
        const uint32_t source = batch->routers[__builtin_ctzll(fresh)];
        terminals += atlas->terminals_at[source];
        if (table) {
            table[(size_t)source * atlas->graph.routers + router] = (uint8_t)(distance + mark);
        }
    }
    found->sum += terminals * atlas->terminals_at[router] * distance;
    found->longest = max_u32(found->longest, atlas->terminals_at[router] != 0 ? distance : 0);
    found->farthest_switch = max_u32(found->farthest_switch, mark == 0 ? distance : 0);
}

static void search_from(const Atlas *atlas, const Batch *batch, Search search, uint8_t *table,
                        Distances *found) {
    const uint32_t routers = atlas->graph.routers;
    const uint64_t all = UINT64_MAX >> (BATCH - batch->count);
    for (uint32_t each = 0; each < batch->count; each++) {
        const uint32_t source = batch->routers[each];
        search.seen[source] = search.front[source] = UINT64_C(1) << each;
        if (table) {
            memset(table + (size_t)source * routers, NO_ROUTE, routers);
            table[(size_t)source * routers + source] = 0;
        }
    }
    bool has_grown = true;
    for (uint32_t distance = 1; has_grown && distance <= MAX_TABLE_DISTANCE; distance++) {
        has_grown = false;
        for (uint32_t router = 0; router < routers; router++) {
            const uint32_t end =
                search.seen[router] == all ? 0 : atlas->first_neighbour[router + 1];
            uint64_t fresh = 0;
            for (uint32_t link = atlas->first_neighbour[router]; link < end; link++) {
                fresh |= search.front[atlas->neighbours[link]];
            }
            fresh &= ~search.seen[router];
            search.next[router] = is_adapter_in(atlas, router) ? 0 : fresh;
            if (fresh != 0) {
                search.seen[router] |= fresh;
                has_grown = true;
                note_reached(atlas, batch, router, fresh, distance, table, found);
            }
        }
        search = (Search){search.seen, search.next, search.front};
    }
    for (uint32_t router = 0; router < routers && found->apart[0] == found->apart[1]; router++) {
        if (atlas->terminals_at[router] != 0 && search.seen[router] != all) {
            found->apart[0] = batch->routers[__builtin_ctzll(~search.seen[router])];
            found->apart[1] = router;
        }
    }
}

bool find_distances(const Atlas *atlas, uint8_t *table, Distances *found) {
    const size_t routers = atlas->graph.routers;
    uint64_t *words = malloc(3 * routers * sizeof *words);
    *found = (Distances){0};
    Batch batch;
    for (uint32_t next = 0;
         words && found->apart[0] == found->apart[1] && next_batch(atlas, &next, &batch);) {
        memset(words, 0, 2 * routers * sizeof *words);
        search_from(atlas, &batch, (Search){words, words + routers, words + 2 * routers}, table,
                    found);
    }
    const bool is_done = words != NULL;
    free(words);
    return is_done;
}

static int compare_words(const void *left, const void *right) {
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

// Depths within the switches that links join to the root. `queue` has room for all routers.
static void find_depths(const Atlas *atlas, uint32_t root, uint32_t *depths, uint64_t *queue) {
    depths[root] = 0;
    queue[0] = root;
    for (uint32_t done = 0, count = 1; done < count; done++) {
        const uint32_t router = (uint32_t)queue[done];
        for (uint32_t link = atlas->first_neighbour[router];
             link < atlas->first_neighbour[router + 1]; link++) {
            const uint32_t other = atlas->neighbours[link];
            if (depths[other] == UINT32_MAX && !is_adapter_in(atlas, other)) {
                depths[other] = depths[router] + 1;
                queue[count++] = other;
            }
        }
    }
}

// By depth from the first router that has nodes, and then by number. `order` gets depth and router.
// Adapters come last, so that no path leads through one, and each of their switches may be a root.
static void rank_routers(const Atlas *atlas, uint32_t *ranks, uint64_t *order) {
    const uint32_t routers = atlas->graph.routers;
    memset(ranks, 0xff, routers * sizeof *ranks);
    for (uint32_t router = 0; router < routers; router++) {
        const uint32_t *roots = &router, *end = roots + (atlas->terminals_at[router] != 0);
        if (is_adapter_in(atlas, router)) {
            roots = atlas->neighbours + atlas->first_neighbour[router];
            end = atlas->neighbours + atlas->first_neighbour[router + 1];
        }
        for (; roots < end; roots++) {
            if (ranks[*roots] == UINT32_MAX) {
                find_depths(atlas, *roots, ranks, order);
            }
        }
    }
    for (uint32_t router = 0; router < routers; router++) {
        order[router] = (uint64_t)ranks[router] << 32 | router;
    }
    qsort(order, routers, sizeof *order, compare_words);
    for (uint32_t rank = 0; rank < routers; rank++) {
        ranks[(uint32_t)order[rank]] = rank;
    }
}

typedef uint8_t Lengths[BATCH];

// Each length becomes one more than a neighbour's, if that is less. Only neighbours on one side
// count.
static void relax(const Atlas *atlas, const uint32_t *ranks, Lengths *lengths, uint32_t router,
                  bool looks_up) {
    Lengths least;
    memset(least, NO_ROUTE - 1, sizeof least);
    for (uint32_t link = atlas->first_neighbour[router]; link < atlas->first_neighbour[router + 1];
         link++) {
        const uint32_t other = atlas->neighbours[link];
        if ((ranks[other] < ranks[router]) == looks_up) {
#pragma omp simd
            for (uint32_t each = 0; each < BATCH; each++) {
                least[each] =
                    lengths[other][each] < least[each] ? lengths[other][each] : least[each];
            }
        }
    }
#pragma omp simd
    for (uint32_t each = 0; each < BATCH; each++) {
        const uint8_t length = (uint8_t)(least[each] + 1);
        lengths[router][each] = length < lengths[router][each] ? length : lengths[router][each];
    }
}

static void store_lengths(const Batch *batch, Lengths *lengths, uint32_t routers, uint8_t *table) {
    for (uint32_t each = 0; each < batch->count; each++) {
        uint8_t *row = table + (size_t)batch->routers[each] * routers;
        for (uint32_t router = 0; router < routers; router++) {
            row[router] = lengths[router][each];
        }
    }
}

bool fill_updown_table(const Atlas *atlas, uint8_t *table) {
    const uint32_t routers = atlas->graph.routers;
    uint32_t *ranks = (uint32_t *)table;
    uint8_t *down = (uint8_t *)(ranks + routers), *any = down + (size_t)routers * routers;
    uint64_t *order = malloc(routers * sizeof *order);
    Lengths *lengths = malloc(routers * sizeof *lengths);
    const bool has_room = order && lengths;
    if (has_room) {
        rank_routers(atlas, ranks, order);
    }
    Batch batch;
    for (uint32_t next = 0; has_room && next_batch(atlas, &next, &batch);) {
        memset(lengths, NO_ROUTE, routers * sizeof *lengths);
        for (uint32_t each = 0; each < batch.count; each++) {
            lengths[batch.routers[each]][each] = 0;
        }
        for (uint32_t rank = routers; rank-- > 0;) {
            relax(atlas, ranks, lengths, (uint32_t)order[rank], false);
        }
        store_lengths(&batch, lengths, routers, down);
        for (uint32_t rank = 0; rank < routers; rank++) {
            relax(atlas, ranks, lengths, (uint32_t)order[rank], true);
        }
        store_lengths(&batch, lengths, routers, any);
    }
    free(order);
    free(lengths);
    return has_room;
}
