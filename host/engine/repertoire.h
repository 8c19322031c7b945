// The compiled variants that an engine has loaded.
#ifndef ANAX_HOST_ENGINE_REPERTOIRE_H
#define ANAX_HOST_ENGINE_REPERTOIRE_H

#include "host/engine/cpu/code.h"
#include "host/engine/cuda/code.h"
#include "kernels/state/instance.h"

enum {
    MOST_VARIANTS = 256 // Each holds a file descriptor.
};

typedef struct {
    Design design;
    CpuCode cpu;
    GpuCode gpu;
    AnaxError cpu_failure, gpu_failure; // Why a user's code could not be loaded; or empty.
} Variant;

// Starts zeroed.
typedef struct {
    Variant *variants[MOST_VARIANTS];
    size_t count;
} Repertoire;

// Orders designs by their bytes. Each argument is a Design, or starts with one.
int compare_designs(const void *left, const void *right);

// NULL if there is none.
Variant *repertoire_find(const Repertoire *repertoire, const Design *design);
// Finds it, or adds one without code. NULL if there is no room.
Variant *repertoire_add(Repertoire *repertoire, const Design *design);

// Gives the instance the code of its design's variant, if there is any.
void repertoire_equip(const Repertoire *repertoire, Instance *instance);

// For a design with a user's code: why its points cannot run on a CPU or on the GPUs, or NULL.
const char *repertoire_lack(const Repertoire *repertoire, const Design *design, bool on_gpus);

void repertoire_free(Repertoire *repertoire);

#endif
