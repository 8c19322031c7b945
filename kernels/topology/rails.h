// Servers of GPUs on rails. A server is a group: an adapter for each GPU, and then the scale-up
// switch, to which local links join them. The leaves and then the spines fill further groups.
//
// Servers form segments. A segment has a leaf for each NIC of a server, and each leaf is linked to
// every spine. All of those links are global.
#ifndef ANAX_KERNELS_TOPOLOGY_RAILS_H
#define ANAX_KERNELS_TOPOLOGY_RAILS_H

#include "kernels/state/exits.h"
#include "kernels/state/module.h"
#include "kernels/topology/tiers.h"

// clang-format off
#define rails_MEANING "Servers of GPUs. Local links join a server's to its scale-up switch, and global links each NIC to the leaf of its rail, and leaves to spines."
#define rails_EXAMPLE "topology=rails gpu_servers=4 gpus_per_server=2 radix=4"
#define rails_SIZE_KEYS KEY(gpu_servers), KEY(gpus_per_server), KEY(nics), KEY(radix)

#define rails_KEYS(KEY) \
    KEY(gpu_servers, WHEN(topology, value == TOPOLOGY_RAILS), USUALLY(128), \
        INTEGER_IN(1, 1 << 14), \
        .help = "Servers in all. Each segment has as many as a leaf has ports down.") \
    KEY(gpus_per_server, WHEN(topology, value == TOPOLOGY_RAILS), USUALLY(8), \
        INTEGER_IN(1, MAX_RADIX), \
        .help = "Nodes in each server, and so rails.") \
    KEY(nics, WHEN(topology, value == TOPOLOGY_RAILS), USUALLY(1), \
        INTEGER_IN(1, 2), \
        .help = "Ports of each GPU to the network, each on a leaf of its own.") \
    KEY(cross_server, WHEN(topology, value == TOPOLOGY_RAILS), USUALLY(CROSS_NEVER), \
        ONE_OF(WORDS("never", "first"), WORDS( \
            "It leaves by its own GPU's NIC, and changes rail at a spine.", \
            "It crosses its server to the GPU on the destination's rail, and leaves by that one's NIC.")), \
        .help = "How a packet reaches another rail of another server.")

#define rails_DEFAULTS(DEFAULT) \
    DEFAULT(radix, 64) \
    DEFAULT(load, point->burst ? DECIMAL_ONE : DECIMAL_ONE / 20) \
    DEFAULT(phit_bytes, 512) \
    DEFAULT(link_gbps, INT64_C(400) * DECIMAL_ONE) \
    DEFAULT(local_gbps, INT64_C(2880) * DECIMAL_ONE) \
    DEFAULT(node_gbps, adapter_of(point).all_gbps) \
    DEFAULT(local_latency, WITH_UNIT + 25000) \
    DEFAULT(global_latency, WITH_UNIT + 500000) \
    DEFAULT(local_buffer, VALUE_OF_WORD)

#define rails_ADAPTER ((Adapter){1 + (uint32_t)point->nics, (uint32_t)point->nics, \
    point->local_gbps + point->nics * point->global_gbps, point->nics * point->global_gbps})

// Relayed packets have a VC of their own in the server, so that they hold up no others there.
#define rails_NEEDED_VCS (link_class == LOCAL_LINKS && point->cross_server == CROSS_FIRST ? 2U : 1U)

#define RAIL_LEAVES(point) rail_leaves((point)->gpu_servers, (point)->gpus_per_server * (point)->nics, (point)->radix, (point)->oversubscription)

#define rails_RULES(RULE) \
    RULE(point->radix * DECIMAL_ONE >= DECIMAL_ONE + point->oversubscription, \
        BLAME(KEY(radix), KEY(oversubscription)), \
        "a leaf would have no link up; radix must be at least 1+oversubscription") \
    RULE(RAIL_LEAVES(point) <= MAX_RADIX, BLAME(rails_SIZE_KEYS), \
        "a spine needs a port for each of the %" PRId64 " leaves, and may have %d; there is one for each NIC of a server in each segment, and segments grow with radix and oversubscription", RAIL_LEAVES(point), MAX_RADIX) \
    RULE(point->gpu_servers * point->gpus_per_server >= 2, BLAME(KEY(gpu_servers), KEY(gpus_per_server)), \
        "the network has 1 node, and needs at least 2") \
    RULE(point->cross_server == CROSS_NEVER || !takes_routing(point), BLAME(KEY(cross_server), KEY(routing), KEY(failed_links), KEY(failed_routers)), \
        "routing by tables never passes through a GPU; leave out cross_server, or else routing and failures")

#define rails_IDLE_KEYS(IDLE) \
    IDLE(point->gpu_servers == 1 || point->gpus_per_server == 1, KEY(cross_server), \
        "no packet goes to another rail of another server")

#define rails_READS(READ) \
    READ(oversubscription, oversubscription) \
    READ(radix, radix) \
    READ(gpu_servers, servers) \
    READ(gpus_per_server, gpus) \
    READ(nics, nics) \
    READ(cross_server, crossing)
// clang-format on

typedef enum {
    CROSS_NEVER,
    CROSS_FIRST
} ServerCrossing;

typedef struct {
    uint64_t oversubscription;
    uint32_t radix, servers, gpus, nics, crossing;
    uint32_t segment_servers, leaves, spines;
} rails_Settings;

enum {
    RAIL_GPU,
    RAIL_SERVER_SWITCH,
    RAIL_LEAF,
    RAIL_LAST_LEAF, // Of the last segment, which may have fewer servers.
    RAIL_SPINE,
    RAIL_NO_SWITCH // Fills the last group.
};

// A GPU's ports.
enum {
    SCALE_UP_PORT = 1,
    FIRST_NIC_PORT
};

MODEL_FN const rails_Settings *rails_in(const Design *design) {
    return (const rails_Settings *)design->shape;
}

MODEL_FN uint32_t first_leaf_of(const rails_Settings *rails) {
    return rails->servers * (rails->gpus + 1);
}

// The first of a GPU's leaves, counted from the first of all.
MODEL_FN uint32_t leaf_of_gpu(const rails_Settings *rails, Address gpu) {
    return (address_group(gpu) / rails->segment_servers * rails->gpus + address_router(gpu)) *
           rails->nics;
}

MODEL_FN bool is_relayed(const Design *design, Address from, Address to) {
    return rails_in(design)->crossing == CROSS_FIRST && address_group(from) != address_group(to) &&
           address_router(from) != address_router(to);
}

MODEL_FN PortRange rail_ways(const Router *router, Address target, uint32_t turn, bool may_relay) {
    const rails_Settings *rails = rails_in(router->design);
    const uint32_t place = router->number - first_leaf_of(rails), leaf = leaf_of_gpu(rails, target);
    PortRange ways = {address_router(target), 1};
    if (router->number < first_leaf_of(rails)) {
        if (same_router(router->here, target)) {
            ways.first = 0;
        } else if (address_router(router->here) < rails->gpus) {
            const bool stays = address_group(router->here) == address_group(target) ||
                               (may_relay && is_relayed(router->design, router->here, target));
            ways.first = stays ? SCALE_UP_PORT : FIRST_NIC_PORT;
            ways.end = stays ? 1 : rails->nics;
        }
    } else if (place >= rails->leaves) {
        // A packet arrives by the NIC of the same number as the one that it left by.
        ways.first = leaf + (turn == ANY_TURN ? 0 : turn % rails->nics);
        ways.end = turn == ANY_TURN ? rails->nics : 1;
    } else if (place - leaf < rails->nics) {
        ways.first = address_group(target) % rails->segment_servers;
    } else {
        ways.first = radix_of(router) - rails->spines;
        ways.end = rails->spines;
    }
    ways.end += ways.first;
    return ways;
}

MODEL_FN PortRange rails_on_tree_ways(const Router *router, Address target, uint32_t turn) {
    return rail_ways(router, target, turn, true);
}

// The GPUs of one rail, and those of one server, are reached through different spines.
MODEL_FN uint32_t rails_on_fixed_way(const Router *router UNUSED, PortRange ways, Address target) {
    return ways.first + (address_group(target) + address_router(target)) % (ways.end - ways.first);
}

MODEL_FN Exits rails_on_exits(const Router *router, Address target) {
    const PortRange ways = rail_ways(router, target, ANY_TURN, true);
    const Exits exits = {(1U << ways.end) - (1U << ways.first),
                         is_relayed(router->design, router->here, target)};
    return exits;
}

MODEL_FN void rails_on_planned(const Router *router, uint32_t port UNUSED, uint32_t vc UNUSED,
                               const Packet *packet, Plan *plan) {
    const Port *output = &router->ports[plan->hop.port];
    if (rails_in(router->design)->crossing == CROSS_FIRST && output->link_class == LOCAL_LINKS &&
        address_group(router->here) != address_group(packet->destination)) {
        plan->hop.vc = (uint8_t)(class_of(router, output)->routed_vcs - 1);
    }
}

MODEL_FN uint32_t rails_on_control_port(const Router *router, Address target, uint32_t spread) {
    return rails_on_fixed_way(router, rail_ways(router, target, spread, false), target);
}

MODEL_FN bool rails_on_is_minimal(const Router *router, const Packet *packet, uint32_t port) {
    const PortRange ways = rail_ways(router, packet->destination, ANY_TURN, true);
    return port >= ways.first && port < ways.end;
}

MODEL_FN PathLinks rails_on_minimal_links(const Router *router, Address source) {
    const rails_Settings *rails = rails_in(router->design);
    if (address_group(source) == address_group(router->here)) {
        return path_links(LOCAL_LINKS, same_router(source, router->here) ? 0 : 2);
    }
    const bool crosses = is_relayed(router->design, source, router->here);
    const Address sender =
        crosses ? address_of(address_group(source), address_router(router->here), 0) : source;
    return path_links(LOCAL_LINKS, crosses ? 2 : 0) +
           path_links(GLOBAL_LINKS,
                      leaf_of_gpu(rails, sender) == leaf_of_gpu(rails, router->here) ? 2 : 4);
}

#ifndef ANAX_DEVICE_CODE
static inline int64_t rail_leaves(int64_t servers, int64_t nics, int64_t radix, int64_t excess) {
    const Tier leaf = tier_of((uint32_t)radix, (uint64_t)excess);
    return (servers + leaf.down - 1) / leaf.down * nics;
}

void rails_on_outline(Design *design);
uint32_t rails_on_kind(const Design *design, uint32_t router);
Peer rails_on_peer(const Design *design, uint32_t router, uint32_t port);
#endif

#endif
