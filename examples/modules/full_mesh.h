// A topology with its own routing: one group, in which each router has a local link to each other.
#pragma once

#include "kernels/state/module.h"

// clang-format off
#define full_mesh_MEANING "Every router is linked to every other."
#define full_mesh_EXAMPLE "topology=full_mesh mesh_routers=4"
#define full_mesh_SIZE_KEYS KEY(mesh_routers), KEY(mesh_nodes)

#define full_mesh_KEYS(KEY) \
    KEY(mesh_routers, WHEN(topology, value == TOPOLOGY_FULL_MESH), USUALLY(8), \
        INTEGER_IN(2, 64), .help = "Routers of the mesh.") \
    KEY(mesh_nodes, WHEN(topology, value == TOPOLOGY_FULL_MESH), USUALLY(2), \
        INTEGER_IN(1, 64), .help = "Nodes at each router.")

#define full_mesh_READS(READ) \
    READ(mesh_routers, routers) \
    READ(mesh_nodes, nodes)
// clang-format on

typedef struct {
    uint32_t routers, nodes;
} full_mesh_Settings;

// After its nodes' ports, a router has one for each other router, in order.
MODEL_FN uint32_t mesh_port(const Design *design, uint32_t from, uint32_t to) {
    return design->graph.leaf_terminals + to - (to > from);
}

MODEL_FN uint32_t full_mesh_on_control_port(const Router *router, Address target,
                                            uint32_t spread UNUSED) {
    return same_router(router->here, target)
               ? address_port(target)
               : mesh_port(router->design, router->number, address_router(target));
}

MODEL_FN bool full_mesh_on_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    return port == full_mesh_on_control_port(router, packet->destination, 0);
}

MODEL_FN PathLinks full_mesh_on_minimal_links(const Router *router, Address source) {
    return path_links(LOCAL_LINKS, !same_router(router->here, source));
}

MODEL_FN Plan full_mesh_on_plan(const Router *router, const Packet *packet) {
    const Hop hop = {(uint8_t)full_mesh_on_control_port(router, packet->destination, 0), 0, 0, 0};
    return fixed_plan(hop);
}

#ifndef ANAX_DEVICE_CODE
static inline void full_mesh_on_outline(Design *design) {
    const full_mesh_Settings *mesh = (const full_mesh_Settings *)design->shape;
    Graph *graph = &design->graph;
    graph->groups = graph->leaf_groups = 1;
    graph->group_routers = graph->group_leaves = mesh->routers;
    graph->leaf_terminals = mesh->nodes;
    graph->classes[LOCAL_LINKS].path_links = 1;
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){mesh->nodes, mesh->routers - 1}, 0);
}

static inline uint32_t full_mesh_on_kind(const Design *design UNUSED, uint32_t router UNUSED) {
    return 0;
}

static inline Peer full_mesh_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const uint32_t place = port - design->graph.leaf_terminals;
    const uint32_t other = place + (place >= router);
    return peer_at(other, mesh_port(design, other, router));
}
#endif
