#include "host/engine/repertoire.h"

#include <stdlib.h>
#include <string.h>

int compare_designs(const void *left, const void *right) {
    return memcmp(left, right, sizeof(Design));
}

Variant *repertoire_find(const Repertoire *repertoire, const Design *design) {
    for (size_t index = 0; index < repertoire->count; index++) {
        if (compare_designs(&repertoire->variants[index]->design, design) == 0) {
            return repertoire->variants[index];
        }
    }
    return NULL;
}

Variant *repertoire_add(Repertoire *repertoire, const Design *design) {
    Variant *variant = repertoire_find(repertoire, design);
    if (variant == NULL && repertoire->count < MOST_VARIANTS &&
        (variant = calloc(1, sizeof *variant)) != NULL) {
        variant->design = *design;
        repertoire->variants[repertoire->count++] = variant;
    }
    return variant;
}

void repertoire_equip(const Repertoire *repertoire, Instance *instance) {
    const Variant *variant = repertoire_find(repertoire, &instance->network.design);
    if (variant == NULL) {
        return;
    }
    instance->cpu_code = variant->cpu.run_group != NULL ? &variant->cpu : NULL;
    for (size_t ordinal = 0; ordinal < MAX_GPUS; ordinal++) {
        if (variant->gpu.on[ordinal].function != NULL) {
            instance->gpu_code = &variant->gpu;
        }
    }
}

const char *repertoire_lack(const Repertoire *repertoire, const Design *design, bool on_gpus) {
    const Variant *variant = repertoire_find(repertoire, design);
    if (variant == NULL) {
        return repertoire->count == MOST_VARIANTS
                   ? "one run compiles at most 256 designs; run it again with --out for the rest"
                   : "its module was not compiled, since it is too large for this machine's memory";
    }
    if (variant->cpu.run_group == NULL) {
        return *variant->cpu_failure.message ? variant->cpu_failure.message
                                             : "its module was not compiled";
    }
    bool is_loaded = !on_gpus;
    for (size_t ordinal = 0; ordinal < MAX_GPUS; ordinal++) {
        is_loaded |= variant->gpu.on[ordinal].function != NULL;
    }
    return is_loaded                       ? NULL
           : *variant->gpu_failure.message ? variant->gpu_failure.message
                                           : "too large for the GPU's memory";
}

void repertoire_free(Repertoire *repertoire) {
    while (repertoire->count > 0) {
        Variant *variant = repertoire->variants[--repertoire->count];
        cpu_code_unload(&variant->cpu);
        gpu_code_unload(&variant->gpu);
        free(variant);
    }
}
