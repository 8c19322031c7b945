// The costliest point that is left goes to the least loaded shard.
#include "host/campaign/shard.h"

#include "core/error.h"
#include "host/campaign/search.h"
#include "host/config/sweep.h"

#include <stdlib.h>

// A point or a shard.
typedef struct {
    __uint128_t cost;
    uint32_t number;
} Weighed;

static bool is_lighter(const Weighed *left, const Weighed *right) {
    return left->cost != right->cost ? left->cost < right->cost : left->number < right->number;
}

static int compare_costliest_first(const void *left_item, const void *right_item) {
    const Weighed *left = left_item;
    const Weighed *right = right_item;
    if (left->cost != right->cost) {
        return left->cost > right->cost ? -1 : 1;
    }
    return (left->number > right->number) - (left->number < right->number);
}

static void sink_root(Weighed *heap, uint32_t count) {
    const Weighed root = heap[0];
    uint32_t place = 0;
    for (uint32_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && is_lighter(&heap[child + 1], &heap[child]);
        if (!is_lighter(&heap[child], &root)) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = root;
}

static void deal(const AnaxSweep *sweep, Weighed *points, Weighed *heap, uint32_t count,
                 uint32_t *shards) {
    for (uint32_t index = 0; index < sweep->point_count; index++) {
        Point point;
        sweep_point(sweep, index, &point);
        points[index] = (Weighed){cost_with_search(&point), index};
    }
    qsort(points, sweep->point_count, sizeof *points, compare_costliest_first);
    for (uint32_t shard = 0; shard < count; shard++) {
        heap[shard].number = shard;
    }
    for (const Weighed *point = points; point < points + sweep->point_count; point++) {
        shards[point->number] = heap[0].number;
        heap[0].cost += point->cost;
        sink_root(heap, count);
    }
}

AnaxStatus check_shard(Shard shard, AnaxError *error) {
    if (shard.count < 1 || shard.count > ANAX_MAX_SHARDS) {
        return FAIL(error, ANAX_BAD_INPUT, "a sweep splits into 1 to %d shards, not %u",
                    ANAX_MAX_SHARDS, shard.count);
    }
    if (shard.index >= shard.count) {
        return FAIL(error, ANAX_BAD_INPUT, "there is no shard %u/%u: they count from 0 to %u",
                    shard.index, shard.count, shard.count - 1);
    }
    return ANAX_OK;
}

uint32_t *shards_of_points(const AnaxSweep *sweep, uint32_t count) {
    uint32_t *shards = calloc(sweep->point_count, sizeof *shards);
    Weighed *points = calloc(sweep->point_count, sizeof *points);
    Weighed *heap = calloc(count, sizeof *heap);
    if (shards && points && heap) {
        deal(sweep, points, heap, count, shards);
    } else {
        free(shards);
        shards = NULL;
    }
    free(points);
    free(heap);
    return shards;
}
