#include "host/engine/cuda/seating.h"

#include "kernels/schedule/gpu/small_networks.h"

static uint32_t power_of_two_within(uint32_t number) {
    return 1U << highest_bit(number);
}

static uint32_t power_of_two_holding(uint32_t number) {
    return power_of_two_within(2 * number - 1);
}

static uint32_t warps_for(const Network *network) {
    return resident_warps(window_kernel_for(&network->design));
}

static uint32_t most_in_warp(const Network *network) {
    return power_of_two_within(min_u32(WARP_LANES, MAX_TEAM_PORTS / network->design.graph.radix));
}

// A router's cycle is a long chain of dependent instructions, so speed comes from the number of
// routers on a multiprocessor. Its warps get as few each as will seat all that it has room for.
static uint32_t routers_for_a_warp(const Gpu *gpu, const Network *network, uint64_t batch_routers) {
    if (gpu->geometry.warp_routers != 0) {
        return gpu->geometry.warp_routers;
    }
    const uint64_t resident =
        min_u64(gpu->multiprocessor_shared_bytes / shared_bytes_per_router(&network->design, false),
                divide_up(batch_routers, gpu->multiprocessors));
    return (uint32_t)divide_up(resident, warps_for(network));
}

static uint32_t resident_routers(const Gpu *gpu, const Network *network, uint32_t block_routers,
                                 uint32_t in_warp) {
    const uint32_t bytes =
        shared_bytes_for(&network->design, block_routers, false) + gpu->reserved_shared_bytes;
    const uint32_t warps = (uint32_t)divide_up(block_routers, in_warp);
    return block_routers *
           min_u32(gpu->multiprocessor_shared_bytes / bytes, warps_for(network) / warps);
}

// Up to `most`, in blocks of nearly one size. Fewer only if a multiprocessor then holds a tenth
// more.
static uint32_t groups_for_a_block(const Gpu *gpu, const Network *network, uint32_t most,
                                   uint32_t in_warp) {
    const Graph *graph = &network->design.graph;
    uint32_t best = 1, best_resident = 0;
    for (uint32_t limit = most; limit > 0; limit--) {
        const uint32_t groups = (uint32_t)divide_up(graph->groups, divide_up(graph->groups, limit));
        const uint32_t resident =
            resident_routers(gpu, network, groups * graph->group_routers, in_warp);
        if (resident > best_resident + best_resident / 10) {
            best = groups;
            best_resident = resident;
        }
    }
    return best;
}

// Deals a block's routers evenly to its warps, at most `in_warp` to each.
static Seating with_warps(Seating seating, uint32_t in_warp) {
    seating.warp_routers =
        (uint32_t)divide_up(seating.block_routers, divide_up(seating.block_routers, in_warp));
    seating.lane_bits = highest_bit(WARP_LANES / power_of_two_holding(seating.warp_routers));
    return seating;
}

static Seating seat_by_groups(const Gpu *gpu, const Network *network, uint32_t in_warp) {
    const uint32_t most_in_block =
        (gpu->block_shared_bytes - SHARED_NETWORK_BYTES(&network->design)) /
        shared_bytes_per_router(&network->design, false);
    const uint32_t wanted = min_u32(in_warp * gpu->geometry.block_warps, most_in_block);
    const uint32_t group = network->design.graph.group_routers;

    Seating seating = {.block_routers = min_u32(wanted, network->design.graph.routers),
                       .stretch = network->design.window};
    if (!gpu->geometry.splits_groups &&
        group <= min_u32(most_in_block, most_in_warp(network) * warps_for(network))) {
        in_warp = max_u32(in_warp, (uint32_t)divide_up(group, warps_for(network)));
        const uint32_t groups = groups_for_a_block(gpu, network, wanted / group, in_warp);
        seating.block_routers = groups * group;
        seating.stretch = groups == network->design.graph.groups ? CHECKPOINT_CYCLES
                                                                 : network->design.group_window;
    }
    return with_warps(seating, in_warp);
}

static Seating seat_in_one_block(const Gpu *gpu, const Network *network, uint32_t in_warp) {
    const uint32_t routers = network->design.graph.routers;
    const Seating seating = {.block_routers = routers,
                             .stretch = CHECKPOINT_CYCLES,
                             .works_in_arena = shared_bytes_for(&network->design, routers, false) >
                                               gpu->block_shared_bytes};
    const uint32_t warps = resident_warps(kernel_for(network, seating));
    return with_warps(seating, max_u32(in_warp, (uint32_t)divide_up(routers, warps)));
}

Seating seating_for(const Gpu *gpu, const Network *network, uint64_t batch_routers) {
    const uint32_t in_warp =
        min_u32(routers_for_a_warp(gpu, network, batch_routers), most_in_warp(network));
    const Seating usual = seat_by_groups(gpu, network, in_warp);
    const bool is_dictated = gpu->geometry.warp_routers != 0 || gpu->geometry.splits_groups;
    if (is_dictated || usual.stretch > SHORT_STRETCH || !is_small_network(&network->design)) {
        return usual;
    }
    const Seating whole = seat_in_one_block(gpu, network, in_warp);
    return !whole.works_in_arena || may_work_in_arena(&network->design) ? whole : usual;
}

Needs needs_of(const Network *network, Seating seating) {
    return (Needs){
        .warps = (uint32_t)divide_up(seating.block_routers, seating.warp_routers),
        .shared_bytes =
            shared_bytes_for(&network->design, seating.block_routers, seating.works_in_arena),
        .launches = (uint32_t)divide_up(interval_cycles(network, &(Progress){0}), seating.stretch),
    };
}
