#include "bench/geometry.h"

#include "bench/timing.h"
#include "host/cli/message.h"
#include "kernels/cuda/executor.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *block_warps, *batch_routers;
} Geometry;

// The smallest batches stay in the L2 cache, and the largest waste least at the end of a launch.
static const Geometry GEOMETRIES[] = {{"4", "1536"}, {"2", "1536"}, {"1", "1536"}, {"4", "384"},
                                      {"2", "384"},  {"1", "384"},  {"4", "96"},   {"2", "96"},
                                      {"1", "96"},   {"4", "24"},   {"2", "24"},   {"1", "24"}};

static bool time_geometry(const Geometry *geometry, const BenchCase *bench_case, Point point,
                          size_t points, unsigned repeats, Speed *speed) {
    setenv(BLOCK_WARPS_VARIABLE, geometry->block_warps, 1);
    setenv(BATCH_ROUTERS_VARIABLE, geometry->batch_routers, 1);
    Engine *engine = NULL;
    const bool timed = trial_engine((EngineOptions){.backend = ANAX_BACKEND_CUDA}, &engine) &&
                       (geometry > GEOMETRIES || verify_case(bench_case, engine)) &&
                       time_points(point, points, repeats, engine, speed);
    engine_close(engine);
    return timed;
}

bool sweep_geometry(const BenchCase *bench_case, Point point, size_t points, unsigned repeats) {
    const Geometry *best = GEOMETRIES;
    Speed fastest = {0};
    for (const Geometry *each = GEOMETRIES;
         each < GEOMETRIES + sizeof GEOMETRIES / sizeof *GEOMETRIES; each++) {
        Speed speed = {0};
        if (!time_geometry(each, bench_case, point, points, repeats, &speed)) {
            return false;
        }
        if (each > GEOMETRIES && speed.digest != fastest.digest) {
            print_message("%s gave another digest with %s=%s %s=%s; run `anax check` with those",
                          bench_case->name, BLOCK_WARPS_VARIABLE, each->block_warps,
                          BATCH_ROUTERS_VARIABLE, each->batch_routers);
            return false;
        }
        printf("%s,%s,%s,%.0f\n", bench_case->name, each->block_warps, each->batch_routers,
               speed.router_cycles_per_second);
        fflush(stdout);
        if (each == GEOMETRIES ||
            speed.router_cycles_per_second > fastest.router_cycles_per_second) {
            best = each;
            fastest = speed;
        }
    }
    print_message("%s is fastest with: export %s=%s %s=%s", bench_case->name, BLOCK_WARPS_VARIABLE,
                  best->block_warps, BATCH_ROUTERS_VARIABLE, best->batch_routers);
    return true;
}
