// Memory between two guard pages, placed so that running off its end faults at once.
#ifndef ANAX_EMULATOR_REGION_H
#define ANAX_EMULATOR_REGION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    char *start;
    size_t bytes;
    char *pages;
    size_t page_bytes;
} Region;

// Ends the process if the host has no memory left: a test cannot go on without its machine.
static inline void require_host_memory(bool obtained) {
    if (!obtained) {
        perror("CUDA emulator: no host memory");
        abort();
    }
}

static inline bool region_holds(const Region *region, const void *start, size_t bytes) {
    size_t offset = (uintptr_t)start - (uintptr_t)region->start;
    return offset <= region->bytes && bytes <= region->bytes - offset;
}

Region region_map(size_t bytes, size_t alignment);
void region_set_accessible(const Region *region, bool accessible);
// The same for only the pages that hold these bytes of the region.
void region_set_part_accessible(const Region *region, const void *start, size_t bytes,
                                bool accessible);
void region_unmap(const Region *region);

#endif
