#ifndef ANAX_KERNELS_STATE_COPY_H
#define ANAX_KERNELS_STATE_COPY_H

#include "kernels/state/network.h"

// What one compiled copy of the model takes for granted, and what it is able to run.
typedef struct {
    // Whether it runs only this design. nvcc does not fold a comparison of the pointer with NULL.
    bool is_exact;
    const Design *design;
    uint32_t granted_features, features;
    ModuleSet granted_modules, modules;
} Copy;

MODEL_FN Copy exact_copy(const Design *design) {
    const Copy copy = {true,           design, design->features, design->features, design->modules,
                       design->modules};
    return copy;
}

MODEL_FN Copy general_copy(void) {
    const Copy copy = {false, NULL, 0, ALL_FEATURES, 0, ALL_MODULES};
    return copy;
}

#endif
