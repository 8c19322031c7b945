#include "host/formats/traces/id_map.h"

#include "core/arithmetic.h"

#include <stdlib.h>

typedef struct __attribute__((packed)) IdEntry {
    uint64_t key;
    uint32_t value; // One more; zero in a free entry.
} IdEntry;

// Eight consecutive keys stay together, as ids mostly come in order.
static IdEntry *entry_for(const IdMap *map, uint64_t key) {
    size_t place = mix64(key / 8) * 8 + key % 8;
    while (map->entries[place &= map->capacity - 1].value != 0 && map->entries[place].key != key) {
        place++;
    }
    return &map->entries[place];
}

uint32_t id_map_find(const IdMap *map, uint64_t key) {
    return map->capacity ? entry_for(map, key)->value - 1 : NOT_MAPPED;
}

bool id_map_add(IdMap *map, uint64_t key, uint32_t value) {
    if (map->count >= map->capacity / 8 * 5) {
        IdMap larger = {NULL, map->count, max_u64(2 * map->capacity, 64)};
        larger.entries = calloc(larger.capacity, sizeof(IdEntry));
        if (!larger.entries) {
            return false;
        }
        for (size_t place = 0; place < map->capacity; place++) {
            if (map->entries[place].value != 0) {
                *entry_for(&larger, map->entries[place].key) = map->entries[place];
            }
        }
        free(map->entries);
        *map = larger;
    }
    *entry_for(map, key) = (IdEntry){key, value + 1};
    map->count++;
    return true;
}

void id_map_free(IdMap *map) {
    free(map->entries);
    *map = (IdMap){0};
}
