#include "host/engine/forecast.h"

#include "host/engine/compile.h"
#include "kernels/schedule/copies.h"
#include "kernels/schedule/gpu/small_networks.h"

#include <math.h>

// Under `min` at load 0.4, a core does 6 million router-cycles a second at h=8, where one costs 13,
// and 12 million at h=4, where one costs 7.
static const double CORE_COST_PER_SECOND = 80e6;

// These are modelled, not measured.
static const double GPU_SECONDS_PER_CYCLE = 5e-6; // However few routers it holds.
static const double MULTIPROCESSOR_ROUTER_CYCLES_PER_SECOND = 10e6;
static const double CUDA_START_SECONDS = 0.5;

// The share of the estimated time that a compiled variant saves, and the seconds to compile and try
// one. The general copy on a CPU takes about twice the estimate.
static const double CPU_VARIANT_SAVING = 0.1, CPU_VARIANT_SECONDS = 3;
static const double GENERAL_COPY_SAVING = 1;
static const double GPU_VARIANT_SAVING = 0.1, GPU_VARIANT_SECONDS = 8;

// In units of GPU_SECONDS_PER_CYCLE. A small network with short links has only one multiprocessor.
static double length_of_gpu_cycle(const Design *design) {
    return is_small_network(design) && design->group_window <= SHORT_STRETCH
               ? fmax(1, design->graph.routers / MULTIPROCESSOR_ROUTER_CYCLES_PER_SECOND /
                             GPU_SECONDS_PER_CYCLE)
               : 1;
}

void forecast_add(Forecast *forecast, const Point *point, unsigned runs, unsigned rounds) {
    const Network network = instance_of(point, false).network;
    const double cost = (double)point_cost(point);
    const double cycles = (double)expected_busy_cycles(point);
    const uint64_t bytes = network.layout.arena_bytes;
    forecast->cost += runs * cost;
    forecast->router_cycles += runs * cycles * network.design.graph.routers;
    forecast->serial_cycles =
        fmax(forecast->serial_cycles, rounds * cycles * length_of_gpu_cycle(&network.design));
    forecast->serial_cost =
        fmax(forecast->serial_cost, rounds * cost / network.design.graph.groups);
    forecast->smallest_bytes =
        forecast->smallest_bytes > 0 ? min_u64(forecast->smallest_bytes, bytes) : bytes;
    forecast->largest_bytes = max_u64(forecast->largest_bytes, bytes);
    forecast->kernels |= 1U << window_kernel_for(&network.design);
    forecast->kernels |= may_work_in_arena(&network.design) ? 1U << KERNEL_GRAPH_WINDOW : 0;
}

void forecast_divide(Forecast *forecast, unsigned shares) {
    forecast->cost /= shares;
    forecast->router_cycles /= shares;
}

// Threads share a point only by groups.
double seconds_on_cpu(const Forecast *forecast, unsigned threads) {
    return fmax(forecast->cost / threads, forecast->serial_cost) / CORE_COST_PER_SECOND;
}

double seconds_on_gpus(const Forecast *forecast, uint32_t multiprocessors) {
    return fmax(forecast->serial_cycles * GPU_SECONDS_PER_CYCLE,
                forecast->router_cycles / multiprocessors /
                    MULTIPROCESSOR_ROUTER_CYCLES_PER_SECOND);
}

double least_seconds_on_cold_gpu(const Forecast *forecast) {
    return CUDA_START_SECONDS + forecast->serial_cycles * GPU_SECONDS_PER_CYCLE;
}

// The estimate is for paths like a Dragonfly's, through three or four routers. A grid's mean path
// is up to half its longest.
static double relative_path_length(const Graph *graph) {
    return graph->dimensions > 0 ? fmax(1, (1 + graph->classes[LOCAL_LINKS].path_links / 2.0) / 3.5)
                                 : 1;
}

double gain_on_cpu(const Forecast *forecast, const Design *design, unsigned threads) {
    const double saving = needs_general_cpu_copy(design)
                              ? GENERAL_COPY_SAVING * relative_path_length(&design->graph)
                              : CPU_VARIANT_SAVING;
    return saving * seconds_on_cpu(forecast, threads) / CPU_VARIANT_SECONDS;
}

double gain_on_gpus(const Forecast *forecast, uint32_t multiprocessors) {
    return GPU_VARIANT_SAVING * seconds_on_gpus(forecast, multiprocessors) / GPU_VARIANT_SECONDS;
}

// A wave takes as long as one variant does. Together its variants must repay that, and each must
// repay its part of a full wave.
size_t count_repaid(const double *gains, size_t count, size_t width) {
    for (size_t repaid = 0;; repaid += width) {
        size_t end = repaid;
        double sum = 0;
        while (end < min_u64(count, repaid + width) && gains[end] * (double)width >= 1) {
            sum += gains[end++];
        }
        if (sum < 1 || end < repaid + width) {
            return sum < 1 ? repaid : end;
        }
    }
}
