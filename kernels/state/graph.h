// A network as everything but its own topology and routings sees it.
//
// Routers form groups of equal size, which are scheduled together; routers with no ports fill the
// gaps. A router's ports come class by class, those to nodes first. Each of these is a terminal,
// and a node has one. A node with several ports has a router to itself: see topology/adapters.h.
#ifndef ANAX_KERNELS_STATE_GRAPH_H
#define ANAX_KERNELS_STATE_GRAPH_H

#include "core/arithmetic.h"
#include "core/limits.h"
#include "core/packet.h"

enum {
    MAX_LINK_CLASSES = 8,
    MAX_ROUTER_KINDS = 8,
    MAX_GROUP_ROUTERS = 256
};

// Every graph has these classes, which the keys describe. It may leave them unused, and add more.
enum {
    NODE_LINKS,
    LOCAL_LINKS,
    GLOBAL_LINKS,
    USUAL_LINK_CLASSES
};

typedef struct {
    uint32_t vcs, latency;
    // Each level of priority has level_vcs of the VCs, and a routing tells routed_vcs of them
    // apart.
    uint32_t level_vcs, routed_vcs;
    uint32_t phit_ticks; // At least a cycle.
    uint32_t wire_slack; // The most cycles by which a module may hold a flit back from the wire.
    uint32_t slots;      // Flits in each VC.
    uint16_t records;    // In each VC's ring; set by network_lay_out.
    uint16_t joins_groups;
    uint32_t path_links; // The most on a minimal path; zero if no port of the class is connected.
    // The rest is set by network_lay_out. Every router has room for the most ports of each class.
    uint32_t ports, first_place, first_vc;
    uint32_t slot_origin; // In packets: where the buffers would start if all VCs were like these.
    uint32_t wire_offset, wire_row_bytes, wire_row_mask;
} LinkClass;

typedef struct ALIGNED(4) {
    uint8_t first_port[MAX_LINK_CLASSES + 1]; // Of each class, and then the radix.
    uint8_t first_label;                      // What results and random draws call port 0.
    uint8_t padding[2];
} RouterKind;

typedef struct {
    uint32_t groups, group_routers;
    // Without a node table, terminals fill the first `group_leaves` routers of the first
    // `leaf_groups` groups in order. Traffic patterns take these for racks and groups either way.
    uint32_t leaf_terminals, group_leaves, leaf_groups;
    uint32_t has_node_table;
    // With no kinds, each router has its own, and the radix and the classes' ports are given.
    uint32_t class_count, kind_count;
    // Of routers that form a grid, and otherwise zero. Dimension 0 varies fastest.
    uint32_t dimensions;
    uint16_t sides[MAX_DIMENSIONS];
    uint32_t has_loose_groups; // Links of any class may join groups, whatever results call them.
    // Zero unless each node has an adapter, as topology/adapters.h describes. The first two are the
    // most ports of one, and the most that are not of the class that stays within a server.
    uint32_t adapter_ports, network_ports, scale_up_class;
    uint32_t segment_groups; // Those that share their leaves, if the topology tells.
    uint32_t line_ticks; // Of a phit, at the full rate at which a node can send into the network.
    // These are set by network_lay_out.
    uint32_t routers, terminals, radix;
    Reciprocal by_group_routers, by_leaf_terminals, by_group_leaves;
    LinkClass classes[MAX_LINK_CLASSES];
    RouterKind kinds[MAX_ROUTER_KINDS];
} Graph;

// The other end of a port's link. An unconnected port is its own peer, and a node's port has its
// terminal in place of a router.
typedef struct {
    uint32_t port : 8, router : 24;
} Peer;

typedef struct {
    uint32_t first, end;
} PortRange;

// An address is a group, a router within it and a port.
MODEL_FN Address address_of(uint32_t group, uint32_t router, uint32_t port) {
    return group << 16 | router << 8 | port;
}

MODEL_FN uint32_t address_group(Address address) {
    return address >> 16;
}

MODEL_FN uint32_t address_router(Address address) {
    return address >> 8 & 0xff;
}

MODEL_FN uint32_t address_port(Address address) {
    return address & 0xff;
}

MODEL_FN bool same_router(Address left, Address right) {
    return (left ^ right) >> 8 == 0;
}

MODEL_FN Address router_address(const Graph *graph, uint32_t router) {
    const uint32_t group = divide(router, graph->by_group_routers);
    return address_of(group, router - group * graph->group_routers, 0);
}

MODEL_FN uint32_t router_number(const Graph *graph, Address address) {
    return address_group(address) * graph->group_routers + address_router(address);
}

// These two are for a graph without a node table.
MODEL_FN Address regular_address(const Graph *graph, uint32_t terminal) {
    const uint32_t leaf = divide(terminal, graph->by_leaf_terminals);
    const uint32_t group = divide(leaf, graph->by_group_leaves);
    return address_of(group, leaf - group * graph->group_leaves,
                      terminal - leaf * graph->leaf_terminals);
}

MODEL_FN uint32_t regular_terminal(const Graph *graph, Address address) {
    return (address_group(address) * graph->group_leaves + address_router(address)) *
               graph->leaf_terminals +
           address_port(address);
}

MODEL_FN uint32_t class_of_port(const RouterKind *kind, uint32_t port) {
    uint32_t link_class = 0;
    while (port >= kind->first_port[link_class + 1]) {
        link_class++;
    }
    return link_class;
}

MODEL_FN Peer peer_at(uint32_t router, uint32_t port) {
    const Peer peer = {port & 0xff, router & 0xffffff};
    return peer;
}

#ifndef ANAX_DEVICE_CODE
// What results call a link of this class.
static inline const char *reach_name(const Graph *graph, uint32_t link_class) {
    return link_class == NODE_LINKS                  ? "ejection"
           : graph->classes[link_class].joins_groups ? "global"
                                                     : "local";
}

// Gives the graph one more kind of router, with so many ports of each class.
static inline void add_router_kind(Graph *graph, const uint32_t ports[MAX_LINK_CLASSES],
                                   uint32_t first_label) {
    RouterKind *kind = &graph->kinds[graph->kind_count++];
    kind->first_label = (uint8_t)first_label;
    for (uint32_t each = 0; each < MAX_LINK_CLASSES; each++) {
        kind->first_port[each + 1] = (uint8_t)(kind->first_port[each] + ports[each]);
    }
}
#endif

#endif
