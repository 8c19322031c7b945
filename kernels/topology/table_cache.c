// Tables of routes are built when a point first runs, and kept for the next as far as they are
// small.
#include "kernels/topology/distances.h"

#include <pthread.h>
#include <stdlib.h>

static const uint64_t MOST_IDLE_BYTES = UINT64_C(256) << 20;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Atlas *newest; // Of those that have tables.

static void take_off_list(const Atlas *atlas) {
    for (Atlas **link = &newest; *link; link = &(*link)->next_with_tables) {
        if (*link == atlas) {
            *link = atlas->next_with_tables;
            break;
        }
    }
}

static void move_to_front(Atlas *atlas) {
    take_off_list(atlas);
    atlas->next_with_tables = newest;
    newest = atlas;
}

// It spares the newest, whose next point is often about to start.
static void free_idle_tables(void) {
    uint64_t idle_bytes = 0;
    for (Atlas **link = &newest->next_with_tables; *link;) {
        Atlas *atlas = *link;
        bool keeps_any = false;
        for (uint32_t table = 0; table < ROUTE_TABLES; table++) {
            const bool is_idle = atlas->tables[table].bytes && atlas->tables[table].users == 0;
            idle_bytes += is_idle ? route_table_bytes(&atlas->graph, table) : 0;
            if (is_idle && idle_bytes > MOST_IDLE_BYTES) {
                free(atlas->tables[table].bytes);
                atlas->tables[table].bytes = NULL;
            }
            keeps_any |= atlas->tables[table].bytes != NULL;
        }
        *link = keeps_any ? atlas : atlas->next_with_tables;
        link = keeps_any ? &atlas->next_with_tables : link;
    }
}

static uint8_t *build_table(const Atlas *atlas, uint32_t table) {
    uint8_t *bytes = calloc(route_table_bytes(&atlas->graph, table), 1);
    if (bytes && !(table == DISTANCE_TABLE ? find_distances(atlas, bytes, &(Distances){0})
                                           : fill_updown_table(atlas, bytes))) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

bool hold_route_tables(Network *network) {
    Atlas *atlas = network->rows.atlas;
    if (network->table_count == 0) {
        return true;
    }
    pthread_mutex_lock(&lock);
    move_to_front(atlas);
    free_idle_tables();
    bool has_all = true;
    for (uint32_t table = 0; table < network->table_count; table++) {
        uint8_t **bytes = &atlas->tables[table].bytes;
        network->tables[table] = *bytes = *bytes ? *bytes : build_table(atlas, table);
        has_all &= *bytes != NULL;
    }
    for (uint32_t table = 0; has_all && table < network->table_count; table++) {
        atlas->tables[table].users++;
    }
    pthread_mutex_unlock(&lock);
    return has_all;
}

void free_route_tables(Atlas *atlas) {
    pthread_mutex_lock(&lock);
    take_off_list(atlas);
    pthread_mutex_unlock(&lock);
    for (uint32_t table = 0; table < ROUTE_TABLES; table++) {
        free(atlas->tables[table].bytes);
    }
}

void release_route_tables(const Network *network) {
    pthread_mutex_lock(&lock);
    for (uint32_t table = 0; table < network->table_count; table++) {
        network->rows.atlas->tables[table].users--;
    }
    pthread_mutex_unlock(&lock);
}
