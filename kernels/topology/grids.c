#include "kernels/topology/grids.h"

enum {
    LEAST_GROUP_ROUTERS = 16 // Smaller groups leave a schedule's teams part empty.
};

GridSizes grid_sizes(uint32_t topology, GridSides sides, uint32_t copies) {
    GridSizes sizes = {1, 0, 0};
    for (uint32_t dimension = 0; dimension < sides.count; dimension++) {
        const uint32_t side = sides.lengths[dimension];
        sizes.routers *= side;
        sizes.link_ports += ports_for_side(topology, side, copies);
        sizes.diameter += topology == TOPOLOGY_HYPERX  ? side > 1
                          : topology == TOPOLOGY_TORUS ? side / 2
                                                       : side - 1;
    }
    return sizes;
}

// A group spans the first few dimensions.
static uint32_t routers_in_group(const GridSides *sides) {
    uint32_t routers = 1;
    for (uint32_t dimension = 0; dimension < sides->count && routers < LEAST_GROUP_ROUTERS &&
                                 routers * sides->lengths[dimension] <= MAX_GROUP_ROUTERS;
         dimension++) {
        routers *= sides->lengths[dimension];
    }
    return routers;
}

void grid_outline(Design *design) {
    GridShape *grid = (GridShape *)design->shape;
    Graph *graph = &design->graph;
    const GridSizes sizes = grid_sizes(grid->topology, grid->sides, grid->copies);
    graph->dimensions = grid->sides.count;
    for (uint32_t dimension = 0; dimension < grid->sides.count; dimension++) {
        graph->sides[dimension] = grid->sides.lengths[dimension];
        grid->by_side[dimension] = (1U << SIDE_RECIPROCAL_BITS) / graph->sides[dimension] + 1;
    }
    graph->group_routers = graph->group_leaves = routers_in_group(&grid->sides);
    graph->groups = graph->leaf_groups = sizes.routers / graph->group_routers;
    graph->leaf_terminals = grid->p;
    graph->classes[LOCAL_LINKS].path_links = sizes.diameter;
    graph->has_loose_groups = graph->groups > 1;
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){grid->p, sizes.link_ports}, 0);
}

uint32_t grid_kind(const Design *design UNUSED, uint32_t router UNUSED) {
    return 0;
}

Peer grid_peer(const Design *design, uint32_t router, uint32_t port) {
    const GridShape *grid = grid_in(design);
    Axis axis = journey(grid, router, router, router);
    uint32_t stride = 1;
    for (enter_next_dimension(grid, &axis); port >= axis.ports.end;
         enter_next_dimension(grid, &axis)) {
        stride *= axis.side;
    }
    const uint32_t place = port - axis.ports.first, line = router - axis.here * stride;
    if (grid->topology == TOPOLOGY_HYPERX) {
        const uint32_t other = place / grid->copies, there = other + (other >= axis.here);
        const uint32_t back = axis.here - (axis.here > there);
        return peer_at(line + there * stride,
                       axis.ports.first + back * grid->copies + place % grid->copies);
    }
    // The one port of a mesh's side of 2 leads to the other router, whichever way that is.
    const bool is_up = axis.ports.end - axis.ports.first == 1 ? axis.here == 0 : place == 1;
    if (grid->topology == TOPOLOGY_MESH && axis.here == (is_up ? axis.side - 1 : 0)) {
        return peer_at(router, port);
    }
    const uint32_t there = (axis.here + (is_up ? 1 : axis.side - 1)) % axis.side;
    return peer_at(line + there * stride, axis.ports.end - 1 - place);
}
