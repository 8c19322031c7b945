#include "tests/emulator/region.h"

#include "tests/emulator/sanitizers.h"

#include <sys/mman.h>
#include <unistd.h>

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static size_t round_up(size_t bytes, size_t unit) {
    return (bytes + unit - 1) / unit * unit;
}

Region region_map(size_t bytes, size_t alignment) {
    size_t guard = page_size();
    Region region = {.bytes = bytes, .page_bytes = round_up(bytes, guard)};
    char *mapping = mmap(NULL, region.page_bytes + 2 * guard, PROT_NONE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    require_host_memory(mapping != MAP_FAILED);
    region.pages = mapping + guard;
    char *end = region.pages + region.page_bytes;
    region.start = end - round_up(bytes, alignment);
    region_set_accessible(&region, true);
    FORBID_ACCESS(region.pages, (size_t)(region.start - region.pages));
    FORBID_ACCESS(region.start + bytes, (size_t)(end - region.start) - bytes);
    return region;
}

void region_set_part_accessible(const Region *region, const void *start, size_t bytes,
                                bool accessible) {
    size_t offset = (size_t)((const char *)start - region->pages);
    size_t first = offset - offset % page_size();
    int protection = accessible ? PROT_READ | PROT_WRITE : PROT_NONE;
    require_host_memory(mprotect(region->pages + first, offset + bytes - first, protection) == 0);
}

void region_set_accessible(const Region *region, bool accessible) {
    region_set_part_accessible(region, region->pages, region->page_bytes, accessible);
}

void region_unmap(const Region *region) {
    size_t guard = page_size();
    // AddressSanitizer would keep its marks for whatever is mapped here next.
    ALLOW_ACCESS(region->pages, region->page_bytes);
    require_host_memory(munmap(region->pages - guard, region->page_bytes + 2 * guard) == 0);
}
