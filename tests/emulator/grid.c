// Blocks run one after another. Within one, the warps take turns; in a turn each lane runs to its
// next barrier and switches straight to the next lane, and the last switches back to the host.
#include "tests/emulator/grid.h"

#include "tests/emulator/fibre.h"
#include "tests/emulator/sanitizers.h"
#include "tests/emulator/shuffle.h"

#include <cuda_device.h>
#include <emulator.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ThreadSanitizer sees no race between two warps that ran on the same fibres, so they rotate.
enum {
    ROTATED_WARPS = UNDER_TSAN ? 16 : 1
};

static const char KERNEL_END[] = "the end of the kernel";

typedef struct {
    EmulatorThread thread; // First, so that emulator_thread also points at the running lane.
    const char *site;      // Where it waits.
    Fibre fibre;
} Lane;

typedef struct {
    Lane lanes[WARP_LANES];
    uint32_t ballot; // Of the barrier that the lanes last reached.
    uint32_t turns;
    // Two, or a lane that leaves one barrier late would be ordered after those already at the next.
    char barrier_tokens[2];
} Warp;

typedef struct {
    Warp *warp;
    uint32_t order[WARP_LANES];
    uint32_t lanes_run;
    uint32_t votes;
    bool partial_mask;
} Turn;

typedef struct {
    const Grid *grid;
    uint64_t random;
    Fibre host;
    Turn turn;
    Warp *pool[BLOCK_WARP_LIMIT];
    uint32_t next_in_pool;
    char start_token, end_token;
} Scheduler;

EMULATOR_THREAD_LOCAL const EmulatorThread *emulator_thread;
static EMULATOR_THREAD_LOCAL Scheduler scheduler;

HIDDEN_FROM_TSAN static inline void switch_to_next_lane(Fibre *from) {
    Turn *turn = &scheduler.turn;
    Fibre *to = &scheduler.host;
    if (turn->lanes_run < WARP_LANES) {
        Lane *lane = &turn->warp->lanes[turn->order[turn->lanes_run++]];
        emulator_thread = &lane->thread;
        to = &lane->fibre;
    }
    fibre_switch(from, to);
}

HIDDEN_FROM_TSAN static inline void wait_at(const char *site) {
    Lane *lane = (Lane *)emulator_thread;
    lane->site = site;
    // At every stop, not just the last: after a fault some lanes never reach the end.
    HAPPENS_BEFORE(&scheduler.end_token);
    switch_to_next_lane(&lane->fibre);
}

HIDDEN_FROM_TSAN void emulator_sync_warp(const char *site) {
    Warp *warp = scheduler.turn.warp;
    char *token = &warp->barrier_tokens[warp->turns % 2];
    HAPPENS_BEFORE(token);
    wait_at(site);
    HAPPENS_AFTER(token);
}

// The lanes meet, but a vote orders no memory.
HIDDEN_FROM_TSAN unsigned emulator_ballot(const char *site, unsigned mask, int predicate) {
    Turn *turn = &scheduler.turn;
    const Warp *warp = turn->warp;
    turn->votes |= (uint32_t)(predicate != 0) << threadIdx.x;
    turn->partial_mask |= mask != UINT32_MAX;
    wait_at(site);
    return warp->ballot;
}

HIDDEN_FROM_TSAN static void run_threads_forever(void) {
    for (;;) {
        HAPPENS_AFTER(&scheduler.start_token);
        scheduler.grid->kernel(scheduler.grid->argument);
        wait_at(KERNEL_END);
    }
}

static void destroy_pool(void *owner) {
    Warp **pool = ((Scheduler *)owner)->pool;
    for (int slot = 0; slot < BLOCK_WARP_LIMIT; slot++) {
        for (int lane = 0; pool[slot] && lane < WARP_LANES; lane++) {
            fibre_destroy(&pool[slot]->lanes[lane].fibre);
        }
        free(pool[slot]);
        pool[slot] = NULL;
    }
}

static pthread_key_t pool_key;

static void create_pool_key(void) {
    require_host_memory(pthread_key_create(&pool_key, destroy_pool) == 0);
}

static void destroy_pool_at_thread_exit(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_pool_key);
    require_host_memory(pthread_setspecific(pool_key, &scheduler) == 0);
}

static Warp *take_warp_from_pool(void) {
    uint32_t block_warps = scheduler.grid->block_size.y;
    uint32_t pool_warps = block_warps > ROTATED_WARPS ? block_warps : ROTATED_WARPS;
    scheduler.next_in_pool = (scheduler.next_in_pool + 1) % pool_warps;
    Warp **slot = &scheduler.pool[scheduler.next_in_pool];
    if (!*slot) {
        *slot = calloc(1, sizeof **slot);
        require_host_memory(*slot != NULL);
        for (int lane = 0; lane < WARP_LANES; lane++) {
            fibre_create(&(*slot)->lanes[lane].fibre, run_threads_forever);
        }
    }
    return *slot;
}

// Field by field: ThreadSanitizer would intercept the memcpy of a whole structure.
HIDDEN_FROM_TSAN static void place_warp(Warp *warp, uint32_t block, uint32_t row, void *shared) {
    const Grid *grid = scheduler.grid;
    for (uint32_t lane = 0; lane < WARP_LANES; lane++) {
        EmulatorThread *thread = &warp->lanes[lane].thread;
        thread->thread_index.x = lane;
        thread->thread_index.y = row;
        thread->block_index.x = block % grid->size.x;
        thread->block_index.y = block / grid->size.x;
        thread->block_size.x = grid->block_size.x;
        thread->block_size.y = grid->block_size.y;
        thread->grid_size.x = grid->size.x;
        thread->grid_size.y = grid->size.y;
        thread->shared_memory = shared;
    }
}

HIDDEN_FROM_TSAN static bool lanes_met(const Warp *warp, char *fault) {
    const Lane *first = &warp->lanes[0];
    const EmulatorThread *thread = &first->thread;
    for (int lane = 1; lane < WARP_LANES; lane++) {
        const char *site = warp->lanes[lane].site;
        if (site != first->site && strcmp(site, first->site) != 0) {
            snprintf(fault, FAULT_TEXT_BYTES,
                     "divergent barrier in block (%u, %u), warp %u: "
                     "lane 0 reached %s but lane %d reached %s",
                     thread->block_index.x, thread->block_index.y, thread->thread_index.y,
                     first->site, lane, site);
            return false;
        }
    }
    if (scheduler.turn.partial_mask) {
        snprintf(fault, FAULT_TEXT_BYTES, "partial mask in block (%u, %u), warp %u: %s",
                 thread->block_index.x, thread->block_index.y, thread->thread_index.y, first->site);
        return false;
    }
    return true;
}

HIDDEN_FROM_TSAN static bool run_turn(Warp *warp, char *fault) {
    Turn *turn = &scheduler.turn;
    turn->warp = warp;
    turn->lanes_run = 0;
    turn->votes = 0;
    turn->partial_mask = false;
    shuffle(turn->order, WARP_LANES, next_random(&scheduler.random));
    switch_to_next_lane(&scheduler.host);
    warp->ballot = turn->votes;
    warp->turns++;
    return lanes_met(warp, fault);
}

static bool run_block(uint32_t block, const Region *shared, char *fault) {
    uint32_t running = scheduler.grid->block_size.y;
    uint32_t rows[BLOCK_WARP_LIMIT];
    Warp *warps[BLOCK_WARP_LIMIT];
    shuffle(rows, running, next_random(&scheduler.random));
    for (uint32_t index = 0; index < running; index++) {
        warps[index] = take_warp_from_pool();
        place_warp(warps[index], block, rows[index], shared->start);
    }
    memset(shared->start, EMULATOR_POISON, shared->bytes);
    HAPPENS_BEFORE(&scheduler.start_token);
    while (running > 0) {
        // Drawn afresh for every turn, so that one warp can get several barriers ahead.
        uint32_t index = (uint32_t)(next_random(&scheduler.random) >> 32) % running;
        if (!run_turn(warps[index], fault)) {
            return false;
        }
        if (warps[index]->lanes[0].site == KERNEL_END) {
            warps[index] = warps[--running];
        }
    }
    return true;
}

bool grid_run(const Grid *grid, uint64_t seed, char fault[FAULT_TEXT_BYTES]) {
    destroy_pool_at_thread_exit();
    fibre_adopt_host_thread(&scheduler.host);
    scheduler.grid = grid;
    scheduler.random = seed;

    uint32_t block_count = grid->size.x * grid->size.y;
    uint32_t *blocks = malloc(block_count * sizeof *blocks);
    require_host_memory(blocks != NULL);
    shuffle(blocks, block_count, next_random(&scheduler.random));

    Region shared = region_map(grid->shared_bytes, sizeof(uint4));
    bool healthy = true;
    for (uint32_t index = 0; healthy && index < block_count; index++) {
        if (UNDER_TSAN) {
            // Only a new mapping makes it forget the previous block's accesses.
            region_unmap(&shared);
            shared = region_map(grid->shared_bytes, sizeof(uint4));
        }
        healthy = run_block(blocks[index], &shared, fault);
    }
    HAPPENS_AFTER(&scheduler.end_token);
    if (!healthy) {
        destroy_pool(&scheduler); // Its lanes are stuck inside the kernel.
    }
    region_unmap(&shared);
    free(blocks);
    emulator_thread = NULL;
    return healthy;
}
