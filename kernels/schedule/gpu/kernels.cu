// The kernels. Launch boundaries are the only ordering between blocks.
#define ANAX_DEVICE_CODE

#include "kernels/schedule/gpu/block.h"

#define DEFINE_WINDOW_KERNEL(constant, name, masks, warps)                          \
    static __global__ void __launch_bounds__(WARP_LANES *(warps), 1)                \
        run_##name##_window(Launch launch) {                                        \
        run_block(launch, built_in_copy(masks), (constant) == KERNEL_GRAPH_WINDOW); \
    }
WINDOW_KERNELS(DEFINE_WINDOW_KERNEL)

// The kernels below give a thread to a port at a time, and leave the state in the arena.
MODEL_FN uint32_t block_ports(const Block *block) {
    return block->routers * block->point->network->design.graph.radix;
}

MODEL_FN Router router_with_port(const Block *block, uint32_t port, uint64_t checkpoint) {
    const Network *network = block->point->network;
    return router_view(network, block->arena,
                       block->first_router + port / network->design.graph.radix, checkpoint);
}

#define CHECKPOINT_KERNEL static __global__ void __launch_bounds__(WARP_LANES *CHECKPOINT_WARPS, 1)

CHECKPOINT_KERNEL start_routers(Launch launch) {
    const Block block = this_block(launch);
    if (!block.point->is_new) {
        return;
    }
    for (uint32_t place = this_thread(); place < block.routers; place += block_threads()) {
        const Router router = router_view(block.point->network, block.arena,
                                          block.first_router + place, block.progress->clock);
        start_router(&router);
    }
    __syncthreads();
    for (uint32_t port = this_thread(); port < block_ports(&block); port += block_threads()) {
        const Router router = router_with_port(&block, port, block.progress->clock);
        if (port % router.design->graph.radix < radix_of(&router)) {
            start_port(&router, port % router.design->graph.radix);
        }
    }
}

CHECKPOINT_KERNEL check_routers(Launch launch) {
    const Block block = this_block(launch);
    const uint32_t cycles = interval_cycles(block.point->network, block.progress);
    for (uint32_t port = this_thread(); port < block_ports(&block); port += block_threads()) {
        const Router router = router_with_port(&block, port, block.progress->clock + cycles);
        pass_checkpoint(&router, port % router.design->graph.radix, cycles, block.progress);
    }
}

CHECKPOINT_KERNEL retune_routers(Launch launch) {
    const Block block = this_block(launch);
    for (uint32_t port = this_thread();
         block.point->network->tuner.epoch != 0 && port < block_ports(&block);
         port += block_threads()) {
        const Router router = router_with_port(&block, port, block.progress->clock);
        retune_port(&router, port % router.design->graph.radix);
    }
}

MODEL_FN void find_knot(const Network *network, uint8_t *arena, uint64_t *lowest) {
    for (uint32_t number = this_thread(); number < network->design.graph.routers;
         number += block_threads()) {
        const Router router = router_view(network, arena, number, 0);
        mark_as_stuck(&router);
    }
    for (bool has_cleared = true; __syncthreads_or(has_cleared);) {
        has_cleared = false;
        for (uint32_t number = this_thread(); number < network->design.graph.routers;
             number += block_threads()) {
            const Router router = router_view(network, arena, number, 0);
            has_cleared |= sift_router(&router);
        }
    }
    for (uint32_t number = this_thread(); number < network->design.graph.routers;
         number += block_threads()) {
        const Router router = router_view(network, arena, number, 0);
        combine_min64(lowest, lowest_in_knot(&router));
    }
}

// A block for each point.
CHECKPOINT_KERNEL close_interval(Launch launch) {
    const DevicePoint *point = &launch.points[blockIdx.x];
    Progress *progress = &launch.progress[blockIdx.x];
    bool is_suspect = false;
    if (this_thread() == 0) {
        close_checkpoint(point->network, point->arena, progress);
        is_suspect = suspects_knot(point->network, progress);
        progress->blocked = is_suspect ? NOTHING_BLOCKED : progress->blocked;
    }
    if (__syncthreads_or(is_suspect)) {
        find_knot(point->network, point->arena, &progress->blocked);
    }
}

const void *kernel_handle(Kernel kernel) {
    switch (kernel) {
    case KERNEL_START:
        return (const void *)start_routers;
#define WINDOW_KERNEL_CASE(constant, name, masks, warps) \
    case constant:                                       \
        return (const void *)run_##name##_window;
        WINDOW_KERNELS(WINDOW_KERNEL_CASE)
    case KERNEL_RETUNE:
        return (const void *)retune_routers;
    case KERNEL_CHECK_ROUTERS:
        return (const void *)check_routers;
    default:
        return (const void *)close_interval;
    }
}
