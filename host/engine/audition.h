// Before a compiled variant runs a user's points, it must match the built-in code of the CPU on a
// short run of its own design. The compiler that made it is one that no test has seen. One with a
// user's code must match its own plain schedule, and on a GPU its own variant for the CPU.
#ifndef ANAX_HOST_ENGINE_AUDITION_H
#define ANAX_HOST_ENGINE_AUDITION_H

#include "host/engine/cpu/executor.h"
#include "host/engine/cuda/executor.h"

typedef struct {
    Instance instance;    // At cycle zero, with the code that is to be tried.
    const char *checksum; // Of that code.
    const CpuOptions *cpu;
    const Gpu *gpu; // NULL to try the CPU's code.
} Audition;

// Recalls the verdict, or runs the start of the instance and remembers it. Says why not.
bool passes_audition(const Audition *audition, AnaxError *error);

#endif
