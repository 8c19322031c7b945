// What some work asks of the hardware, and roughly how long it would take on each kind.
#ifndef ANAX_HOST_ENGINE_FORECAST_H
#define ANAX_HOST_ENGINE_FORECAST_H

#include "host/config/point.h"
#include "kernels/state/network.h"

#include <stddef.h>
#include <stdint.h>

// Starts zeroed. Costs are those of point_cost.
typedef struct {
    double cost, router_cycles;
    // The most that must run one after another: of cycles, and of a single group's cost.
    double serial_cycles, serial_cost;
    uint64_t smallest_bytes, largest_bytes;
    uint32_t kernels; // A bit for each window kernel.
} Forecast;

// Adds that many runs of a point, in rounds that each wait for the one before.
void forecast_add(Forecast *forecast, const Point *point, unsigned runs, unsigned rounds);

// Leaves one of that many equal shares.
void forecast_divide(Forecast *forecast, unsigned shares);

double seconds_on_cpu(const Forecast *forecast, unsigned threads);
double seconds_on_gpus(const Forecast *forecast, uint32_t multiprocessors);

// With the start of CUDA, and however many multiprocessors there may prove to be.
double least_seconds_on_cold_gpu(const Forecast *forecast);

// The time that a compiled variant would save on that work, in units of the time to compile it.
double gain_on_cpu(const Forecast *forecast, const Design *design, unsigned threads);
double gain_on_gpus(const Forecast *forecast, uint32_t multiprocessors);

// How many variants repay their compiling, from the first on, if `width` are compiled at a time.
size_t count_repaid(const double *gains, size_t count, size_t width);

#endif
