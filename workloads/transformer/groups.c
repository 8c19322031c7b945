// Finds which members of each group share a server, wherever the job was placed.
#include "workloads/transformer/groups.h"

#include <stdlib.h>

// While a roll is sorted, `first` holds what its servers are told apart by, and `size` the node.
static int by_server(const void *left_entry, const void *right_entry) {
    const RollEntry *left = left_entry, *right = right_entry;
    return left->first != right->first ? (left->first < right->first ? -1 : 1)
                                       : (left->size > right->size) - (left->size < right->size);
}

static uint32_t server_end(const RollEntry *roll, uint32_t count, uint32_t first) {
    uint32_t end = first;
    while (end < count && roll[end].first == roll[first].first) {
        end++;
    }
    return end;
}

// Servers come in the order of their lowest ranks, so that a ring follows the job's placement.
static void sort_roll(RollEntry *roll, uint32_t count) {
    qsort(roll, count, sizeof *roll, by_server);
    for (uint32_t first = 0, end; first < count; first = end) {
        end = server_end(roll, count, first);
        uint32_t lowest = UINT32_MAX;
        for (uint32_t place = first; place < end; place++) {
            lowest = min_u32(lowest, roll[place].rank);
        }
        for (uint32_t place = first; place < end; place++) {
            roll[place].first = lowest;
        }
    }
    qsort(roll, count, sizeof *roll, by_server);
}

static void write_roll(Rolls rolls, const Grouping *group, const RankSeating *seating,
                       uint32_t first_rank) {
    RollEntry *roll = roll_of(rolls, group, first_rank);
    for (uint32_t place = 0; place < group->count; place++) {
        const uint32_t rank = fellow_member(group, first_rank, place);
        const uint32_t node = seating->nodes[rank];
        roll[place] =
            (RollEntry){.rank = rank, .first = node / seating->server_nodes, .size = node};
    }
    sort_roll(roll, group->count);
    uint32_t fewest = MAX_RINGS, servers = 0;
    for (uint32_t first = 0, end; first < group->count; first = end, servers++) {
        end = server_end(roll, group->count, first);
        fewest = min_u32(fewest, end - first);
        for (uint32_t place = first; place < end; place++) {
            roll[place] =
                (RollEntry){roll[place].rank, first, end - first, 0, (uint16_t)(servers % 2)};
            rolls.places[roll[place].rank] = place;
        }
    }
    for (uint32_t place = 0; place < group->count; place++) {
        roll[place].rings = (uint16_t)(seating->rings != 0 ? seating->rings
                                       : servers > 1       ? fewest
                                                           : 1);
    }
}

void write_rolls(Rolls rolls, const Grouping *group, const RankSeating *seating) {
    for (uint32_t rank = 0; rank < seating->ranks; rank++) {
        if (place_in_group(group, rank) == 0 &&
            fellow_member(group, rank, group->count - 1) < seating->ranks) {
            write_roll(rolls, group, seating, rank);
        }
    }
}
