// A block takes its routers' hot parts into shared memory, and runs them for as long as nothing
// from outside can reach them. Its warps meet after each window. A small network that shared memory
// cannot hold is run where it lies, in the arena.
#ifndef ANAX_KERNELS_SCHEDULE_GPU_BLOCK_H
#define ANAX_KERNELS_SCHEDULE_GPU_BLOCK_H

#include "kernels/schedule/gpu/team.h"

#ifdef __CUDACC__
#define DECLARE_SHARED_MEMORY(name) extern __shared__ uint4 name[]
#endif

typedef struct {
    const DevicePoint *point;
    Progress *progress;
    uint8_t *arena;
    uint32_t first_router, routers;
} Block;

MODEL_FN uint32_t this_thread(void) {
    return threadIdx.y * WARP_LANES + threadIdx.x;
}

MODEL_FN uint32_t block_threads(void) {
    return blockDim.y * WARP_LANES;
}

MODEL_FN Block this_block(Launch launch) {
    const uint32_t index = launch.point_of_block[blockIdx.x];
    const DevicePoint *point = &launch.points[index];
    const uint32_t most = point->seating.block_routers;
    const uint32_t first = (blockIdx.x - point->first_block) * most;
    const Block block = {point, &launch.progress[index], point->arena, first,
                         min_u32(most, point->network->design.graph.routers - first)};
#ifdef __CUDACC__
    __builtin_assume(__isGlobal(block.arena));
#endif
    return block;
}

// Each router is copied by its own lanes, which ask for several vectors before they wait for one.
MODEL_FN void copy_hot_part(const Team *team, void *to, const void *from) {
    enum {
        AT_ONCE = 4
    };
    const uint32_t vectors = team->has_router && !team->works_in_arena
                                 ? team->first.design->hot_bytes / (uint32_t)sizeof(uint4)
                                 : 0;
    uint32_t next = team->rank;
    for (; next + (AT_ONCE - 1) * team->sharers < vectors; next += AT_ONCE * team->sharers) {
        uint4 held[AT_ONCE];
        for (uint32_t each = 0; each < AT_ONCE; each++) {
            held[each] = ((const uint4 *)from)[next + each * team->sharers];
        }
        for (uint32_t each = 0; each < AT_ONCE; each++) {
            ((uint4 *)to)[next + each * team->sharers] = held[each];
        }
    }
    for (; next < vectors; next += team->sharers) {
        ((uint4 *)to)[next] = ((const uint4 *)from)[next];
    }
}

// `shared` starts with the Network. A warp for which the block has no routers gets an empty team.
MODEL_FN Team seat_team(const Block *block, uint8_t *shared, Copy copy, bool can_work_in_arena) {
    const Network *network = (const Network *)shared;
    const Seating seating = block->point->seating;
    const bool is_empty = threadIdx.y * seating.warp_routers >= block->routers;
    const uint32_t first = is_empty ? 0 : threadIdx.y * seating.warp_routers;
    const uint32_t size = is_empty ? 0 : min_u32(seating.warp_routers, block->routers - first);
    Team team;
    team.first = router_view_in(copy, network, block->arena, block->first_router + first,
                                block->progress->clock);
    const Design *design = team.first.design;
    uint8_t *hot_parts = shared + SHARED_NETWORK_BYTES(design);
    Seat *seats = (Seat *)(hot_parts + (size_t)(block->routers * design->hot_bytes));
    find_hot_part(&team.first, hot_parts + (size_t)(first * design->hot_bytes));
    team.works_in_arena = can_work_in_arena && seating.works_in_arena;
    if (can_work_in_arena && seating.works_in_arena) {
        seats = (Seat *)hot_parts;
        find_hot_part(&team.first, team.first.block);
    }
    // By way of the arena, so that the address takes no registers.
    team.first.phases = ((const Network *)(block->arena - NETWORK_ROOM))->phases;
    team.seats = seats + first;
    team.list = (TeamPort *)(seats + block->routers) + (size_t)(first * design->graph.radix);
    team.sharers = 1U << seating.lane_bits;
    team.lane_ports = (((design->graph.radix - 1) >> seating.lane_bits) | 3) + 1;
    team.rank = threadIdx.x & (team.sharers - 1);
    team.has_router = threadIdx.x >> seating.lane_bits < size;
    team.own_place = team.has_router ? threadIdx.x >> seating.lane_bits : 0;
    if (team.has_router && team.rank == 0) {
        Seat *seat = &team.seats[team.own_place];
        seat->here = router_address(&design->graph, team.first.number + team.own_place);
        seat->first_terminal = regular_terminal(&design->graph, seat->here);
    }
    return team;
}

// Leaves the team's clock at `until`.
MODEL_FN void run_window(Team *team, Stamp until) {
    if (!__any_sync(ALL_LANES, team->has_router)) {
        team->first.cycle = until;
    }
    for (; team->first.cycle < until; team->first.cycle++) {
        enter_cycle(&team->first, team->first.cycle);
        CYCLE_PHASES(WALK_PHASE, team)
    }
    if (team->first.design->takes_fingerprints && team->has_router) {
        const Router own = member(team, team->own_place);
        add_fingerprint(&own, (until - 1) / own.design->window, team->rank, team->sharers);
    }
}

// `can_work_in_arena` is a constant. Where it is false, the hot parts are known to be in shared
// memory, and their addresses take 32 bits.
MODEL_FN void run_block(Launch launch, Copy copy, bool can_work_in_arena) {
    DECLARE_SHARED_MEMORY(shared);
    const Block block = this_block(launch);
    const Stamp start = launch.window_index * block.point->seating.stretch;
    const Stamp end = min_u32(start + block.point->seating.stretch,
                              running_cycles(block.point->network, block.progress));
    if (start >= end) {
        return; // This point has longer stretches than others, and is at its checkpoint already.
    }
    for (uint32_t vector = this_thread();
         vector < SHARED_NETWORK_BYTES(&block.point->network->design) / sizeof(uint4);
         vector += block_threads()) {
        shared[vector] = ((const uint4 *)block.point->network)[vector];
    }
    __syncthreads();
    Team team = seat_team(&block, (uint8_t *)shared, copy, can_work_in_arena);
    __syncthreads();
    Router own = member(&team, team.own_place);
    copy_hot_part(&team, own.wake_at, own.block);
    __syncwarp();
    for (team.first.cycle = start; team.first.cycle < end;) {
        run_window(&team, min_u32(team.first.cycle + team.first.design->window, end));
        __syncthreads();
    }
    own = member(&team, team.own_place);
    copy_hot_part(&team, own.block, own.wake_at);
}

#endif
