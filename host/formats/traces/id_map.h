// A hash table from numbers to numbers, lean enough for a trace's millions.
#ifndef ANAX_HOST_FORMATS_TRACES_ID_MAP_H
#define ANAX_HOST_FORMATS_TRACES_ID_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NOT_MAPPED UINT32_MAX

typedef struct {
    struct IdEntry *entries;
    size_t count, capacity;
} IdMap;

uint32_t id_map_find(const IdMap *map, uint64_t key);

// For a key that it lacks. False if memory ran out.
bool id_map_add(IdMap *map, uint64_t key, uint32_t value);

// Leaves it empty.
void id_map_free(IdMap *map);

#endif
