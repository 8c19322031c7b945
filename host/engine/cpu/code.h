// A compiled variant, loaded into this process.
#ifndef ANAX_HOST_ENGINE_CPU_CODE_H
#define ANAX_HOST_ENGINE_CPU_CODE_H

#include "anax/status.h"
#include "kernels/schedule/cpu/steps.h"
#include "kernels/schedule/cpu/window.h"

// Zeroed while nothing is loaded.
typedef struct CpuCode {
    void (*run_group)(const Stretch *stretch, uint32_t group);
    // Only a variant with a user's code has these two.
    void (*run_plainly)(const Stretch *stretch);
    const Steps *steps;
    void *library;
    int descriptor;
} CpuCode;

// `image` is a shared library, which must have been compiled for that design.
bool cpu_code_load(CpuCode *code, const void *image, size_t size, const Design *design,
                   AnaxError *error);
void cpu_code_unload(CpuCode *code);

#endif
