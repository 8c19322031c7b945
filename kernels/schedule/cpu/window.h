#ifndef ANAX_KERNELS_SCHEDULE_CPU_WINDOW_H
#define ANAX_KERNELS_SCHEDULE_CPU_WINDOW_H

#include "kernels/schedule/cpu/stretch.h"

// window.c, compiled once for each instruction set.
void run_group_portable(const Stretch *stretch, uint32_t group);
void run_group_avx2(const Stretch *stretch, uint32_t group);

// Runs the whole network, for a stretch of any length.
void run_plainly(const Stretch *stretch);

#define JOIN(prefix, suffix) prefix##suffix
#define WITH_INSTRUCTION_SET(prefix, suffix) JOIN(prefix, suffix)

void run_grid_group_portable(const Stretch *stretch, uint32_t group);
void run_grid_group_avx2(const Stretch *stretch, uint32_t group);

// Where no other built-in copy fits.
void run_any_group_portable(const Stretch *stretch, uint32_t group);
void run_any_group_avx2(const Stretch *stretch, uint32_t group);

#endif
