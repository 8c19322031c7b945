// What the mesh, the torus and the HyperX share. A router has a coordinate in each dimension, and
// dimension 0 varies fastest in its number. Its link ports come dimension by dimension.
//
// In a mesh or a torus, a dimension's first port leads down and its last up. In a HyperX they lead
// to the other coordinates in order, with parallel links side by side.
#ifndef ANAX_KERNELS_TOPOLOGY_GRIDS_H
#define ANAX_KERNELS_TOPOLOGY_GRIDS_H

#include "kernels/state/module.h"

// clang-format off
#define IS_GRID(topology) ((topology) == TOPOLOGY_MESH || (topology) == TOPOLOGY_TORUS || (topology) == TOPOLOGY_HYPERX)
#define IS_INTACT_GRID (IS_GRID(point->topology) && !has_failures(point))
#define GRID_SIZES grid_sizes((uint32_t)point->topology, sides_of(point->sides), (uint32_t)point->link_copies)

#define GRID_RULES(RULE) \
    RULE(point->sides != 0, BLAME(KEY(sides)), \
        "a grid needs at least one side, as in sides=8x8x4") \
    RULE(GRID_SIZES.routers * point->p >= 2, BLAME(KEY(sides), KEY(p)), \
        "the network has 1 node, and needs at least 2") \
    RULE(point->p + GRID_SIZES.link_ports <= MAX_RADIX, BLAME(KEY(sides), KEY(p), KEY(link_copies)), \
        "the radix is %" PRId64 ", and at most %d is allowed", point->p + GRID_SIZES.link_ports, MAX_RADIX) \
    RULE(GRID_SIZES.diameter <= MAX_COUNTED_HOPS, BLAME(KEY(sides)), \
        "the diameter is %u links, and a packet counts at most %d", GRID_SIZES.diameter, MAX_COUNTED_HOPS)

#define GRID_READS(READ) \
    READ(topology, topology) \
    READ(p, p) \
    READ(link_copies, copies) \
    READ_WITH(sides_of, sides, sides)
// clang-format on

enum {
    MAX_GRID_SIDE = MAX_GROUP_ROUTERS,
    MAX_GRID_ROUTERS = 1 << 17, // Groups of two still fit an Address.
    SIDE_RECIPROCAL_BITS = 31   // Exact, since the two limits' product is below 2^31.
};

typedef struct {
    uint16_t lengths[MAX_DIMENSIONS];
    uint32_t count;
} GridSides;

typedef struct {
    GridSides sides;
    uint32_t by_side[MAX_DIMENSIONS];
    uint8_t topology, p, copies, padding;
} GridShape;

// One dimension of a journey from `origin` to `there`, which has come as far as `here`.
typedef struct {
    uint32_t dimension, side;
    PortRange ports;
    uint32_t origin, here, there;
    uint32_t origin_rest, here_rest, there_rest; // The routers' numbers in the later dimensions.
} Axis;

MODEL_FN const GridShape *grid_in(const Design *design) {
    return (const GridShape *)design->shape;
}

MODEL_FN uint32_t ports_for_side(uint32_t topology, uint32_t side, uint32_t copies) {
    return topology == TOPOLOGY_HYPERX ? (side - 1) * copies
           : topology == TOPOLOGY_MESH ? min_u32(side - 1, 2)
                                       : 2U * (side > 1);
}

MODEL_FN uint32_t take_coordinate(const GridShape *grid, uint32_t dimension, uint32_t *rest) {
    const uint32_t whole = *rest;
    *rest = (uint32_t)((uint64_t)whole * grid->by_side[dimension] >> SIDE_RECIPROCAL_BITS);
    return whole - *rest * grid->sides.lengths[dimension];
}

// It stands before dimension 0. The arguments are routers' numbers.
MODEL_FN Axis journey(const GridShape *grid, uint32_t origin, uint32_t here, uint32_t there) {
    const Axis axis = {UINT32_MAX, 0, {0, grid->p}, 0, 0, 0, origin, here, there};
    return axis;
}

MODEL_FN void enter_next_dimension(const GridShape *grid, Axis *axis) {
    const uint32_t dimension = ++axis->dimension;
    axis->side = grid->sides.lengths[dimension];
    axis->ports.first = axis->ports.end;
    axis->ports.end += ports_for_side(grid->topology, axis->side, grid->copies);
    axis->origin = take_coordinate(grid, dimension, &axis->origin_rest);
    axis->here = take_coordinate(grid, dimension, &axis->here_rest);
    axis->there = take_coordinate(grid, dimension, &axis->there_rest);
}

// Moves on to the next dimension in which the journey has a way to go, if there is one.
MODEL_FN bool next_unaligned(const GridShape *grid, Axis *axis) {
    if (axis->here_rest == axis->there_rest) {
        return false;
    }
    do {
        enter_next_dimension(grid, axis);
    } while (axis->here == axis->there);
    return true;
}

MODEL_FN Axis journey_to(const Router *router, Address target) {
    return journey(grid_in(router->design), router->number, router->number,
                   router_number(&router->design->graph, target));
}

MODEL_FN uint32_t steps_up(const Axis *axis) {
    return wrap(axis->there + axis->side - axis->here, axis->side);
}

MODEL_FN uint32_t grid_distance(const GridShape *grid, uint32_t from, uint32_t to) {
    uint32_t links = 0;
    for (Axis axis = journey(grid, from, from, to); next_unaligned(grid, &axis);) {
        const uint32_t up = steps_up(&axis), down = axis.side - up;
        links += grid->topology == TOPOLOGY_HYPERX  ? 1
                 : grid->topology == TOPOLOGY_TORUS ? min_u32(up, down)
                 : axis.there > axis.here           ? up
                                                    : down;
    }
    return links;
}

// Of an unaligned dimension: the ports that shorten the way, or with `wraps` false those that would
// without the torus's wrap-around links.
MODEL_FN PortRange ports_nearer(const GridShape *grid, const Axis *axis, bool wraps) {
    const bool is_above = axis->there > axis->here;
    PortRange ports = axis->ports;
    if (grid->topology == TOPOLOGY_HYPERX) {
        ports.first += (axis->there - is_above) * grid->copies;
        ports.end = ports.first + grid->copies;
    } else if (grid->topology == TOPOLOGY_TORUS && wraps) {
        ports.first += 2 * steps_up(axis) < axis->side;
        ports.end -= 2 * steps_up(axis) > axis->side;
    } else {
        ports.first = is_above ? ports.end - 1 : ports.first;
        ports.end = ports.first + 1;
    }
    return ports;
}

// Each router draws differently from a packet's `spread`.
MODEL_FN uint32_t any_port_of(const Router *router, PortRange ports, uint32_t spread) {
    const uint32_t count = ports.end - ports.first;
    return ports.first +
           (count == 1 ? 0 : random_below(mix32(mix32(router->here) + spread), count));
}

// Control packets have no second VC for a ring, so they keep off the wrap-around links.
MODEL_FN uint32_t grid_control_port(const Router *router, Address target, uint32_t spread) {
    const GridShape *grid = grid_in(router->design);
    Axis axis = journey_to(router, target);
    return next_unaligned(grid, &axis)
               ? any_port_of(router, ports_nearer(grid, &axis, false), spread)
               : address_port(target);
}

MODEL_FN bool leads_nearer(const Router *router, Address target, uint32_t port) {
    const GridShape *grid = grid_in(router->design);
    const uint32_t there = router_number(&router->design->graph, target);
    return grid_distance(grid, router->ports[port].peer_router, there) <
           grid_distance(grid, router->number, there);
}

MODEL_FN bool grid_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    return is_node_port(router, port) || leads_nearer(router, packet->destination, port);
}

MODEL_FN PathLinks grid_minimal_links(const Router *router, Address source) {
    return path_links(LOCAL_LINKS, grid_distance(grid_in(router->design), router->number,
                                                 router_number(&router->design->graph, source)));
}

#ifndef ANAX_DEVICE_CODE
typedef struct {
    uint32_t routers, link_ports, diameter;
} GridSizes;

GridSizes grid_sizes(uint32_t topology, GridSides sides, uint32_t copies);
void grid_outline(Design *design);
uint32_t grid_kind(const Design *design, uint32_t router);
Peer grid_peer(const Design *design, uint32_t router, uint32_t port);
#endif

#endif
