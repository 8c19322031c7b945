#include "host/config/atlases.h"

#include "host/config/failure_lists.h"
#include "host/config/modules.h"
#include "host/config/shelves.h"
#include "kernels/router/layout.h"
#include "kernels/topology/survey.h"

#include <string.h>

typedef struct {
    int64_t topology, failed_links, failed_routers;
    uint64_t seed;
    uint8_t shape[SHAPE_BYTES];
} AtlasName;

typedef struct {
    AtlasName name;
    Atlas *atlas;
} Entry;

static void discard_entry(void *entry) {
    atlas_free(((Entry *)entry)->atlas);
}

static Shelf atlases = EMPTY_SHELF(AtlasName, discard_entry);

static Atlas *make_atlas(const Point *point, uint64_t seed) {
    Point whole = *point;
    whole.failed_links = whole.failed_routers = 0;
    Network network = {.rows = topology_rows(point)};
    outline_topology(point, &network.design);
    const Graph *graph = &network.design.graph;
    if ((uint64_t)graph->groups * graph->group_routers > MAX_TABLE_ROUTERS ||
        !topology_holds(&whole)) {
        return NULL;
    }
    count_graph(&network.design);
    const Failures failures = {point->failed_links, point->failed_routers, seed,
                               failure_list_of(point, KEY(failed_links)),
                               failure_list_of(point, KEY(failed_routers))};
    return atlas_make(&network, topology_cabling(point, &network.design), &failures);
}

static bool make_entry(void *made, const void *point) {
    Entry *entry = made;
    entry->atlas = make_atlas(point, entry->name.seed);
    for (size_t byte = 0; entry->atlas && byte < sizeof entry->name; byte++) {
        entry->atlas->name = hash_append(entry->atlas->name, ((const uint8_t *)&entry->name)[byte]);
    }
    return true;
}

Atlas *atlas_of(const Point *point) {
    Design design = {0};
    outline_topology(point, &design);
    const uint64_t seed = has_failures(point) ? (uint64_t)point->failure_seed : 0;
    AtlasName name = {point->topology, point->failed_links, point->failed_routers, seed, {0}};
    memcpy(name.shape, design.shape, SHAPE_BYTES);
    const Entry *entry = shelf_find_or_make(&atlases, &name, sizeof *entry, make_entry, point);
    return entry ? entry->atlas : NULL;
}

uint32_t diameter_of(const Point *point) {
    const Atlas *atlas = atlas_of(point);
    return atlas && !*atlas->fault ? max_u32(atlas->longest_route, 1) : 1;
}

void outline_graph(const Point *point, Design *design) {
    outline_topology(point, design);
    const Atlas *atlas = has_cabling(point) || has_failures(point) ? atlas_of(point) : NULL;
    if (atlas) {
        design->graph = atlas->graph;
    }
}

GraphRows graph_rows(const Point *point) {
    GraphRows rows = topology_rows(point);
    rows.atlas = route_table_count(point) != 0 ? atlas_of(point) : NULL;
    rows.kinds = rows.atlas ? rows.atlas->kinds : NULL;
    rows.peers = rows.atlas ? rows.atlas->peers : NULL;
    return rows;
}
