// `anax bench --geometry`: one batch on the GPU, under each launch geometry.
#ifndef ANAX_BENCH_GEOMETRY_H
#define ANAX_BENCH_GEOMETRY_H

#include "bench/cases.h"

#define GEOMETRY_HEADER "case,block_warps,batch_routers,router_cycles_per_s"

// Prints rows under GEOMETRY_HEADER, and the best setting. It changes the environment, and prints
// why it returns false.
bool sweep_geometry(const BenchCase *bench_case, Point point, size_t points, unsigned repeats);

#endif
