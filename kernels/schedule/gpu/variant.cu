// A compiled variant for a GPU. Anax compiles this file at run time, once for each design.
#define ANAX_DEVICE_CODE

#include "generated/design.h"
#include "kernels/schedule/gpu/block.h"
#include "kernels/schedule/gpu/small_networks.h"

// Blocks are seated as for the built-in kernel that this replaces, so as many warps must fit.
extern "C" __global__ void __launch_bounds__(WARP_LANES *RESIDENT_WARPS, 1)
    run_variant_window(Launch launch) {
    run_block(launch, exact_copy(&THE_DESIGN), may_work_in_arena(&THE_DESIGN));
}
