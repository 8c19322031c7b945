#include "kernels/topology/rails.h"

static uint32_t servers_of_leaf(const rails_Settings *rails, uint32_t leaf) {
    const uint32_t before = leaf / (rails->gpus * rails->nics) * rails->segment_servers;
    return min_u32(rails->segment_servers, rails->servers - before);
}

// Too few servers for one segment get fewer spines, at the same oversubscription.
void rails_on_outline(Design *design) {
    rails_Settings *rails = (rails_Settings *)design->shape;
    Graph *graph = &design->graph;
    const Tier leaf = tier_of(rails->radix, rails->oversubscription);
    rails->segment_servers = min_u32(leaf.down, rails->servers);
    rails->leaves = (uint32_t)divide_up(rails->servers, leaf.down) * rails->gpus * rails->nics;
    rails->spines =
        rails->servers >= leaf.down
            ? leaf.up
            : (uint32_t)divide_up((uint64_t)rails->servers * DECIMAL_ONE, rails->oversubscription);
    graph->leaf_terminals = 1;
    graph->group_leaves = rails->gpus;
    graph->leaf_groups = rails->servers;
    graph->group_routers = rails->gpus + 1;
    graph->groups =
        rails->servers + (uint32_t)divide_up(rails->leaves + rails->spines, graph->group_routers);
    graph->segment_groups = rails->segment_servers;
    graph->adapter_ports = 1 + rails->nics;
    graph->network_ports = rails->nics;
    graph->scale_up_class = LOCAL_LINKS;
    graph->classes[LOCAL_LINKS].path_links = 2;
    graph->classes[GLOBAL_LINKS].path_links = 4;
    const uint32_t last = servers_of_leaf(rails, rails->leaves - 1);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){1, 1, rails->nics}, 0);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, rails->gpus}, 0);
    add_router_kind(graph,
                    (uint32_t[MAX_LINK_CLASSES]){0, 0, rails->segment_servers + rails->spines}, 0);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, 0, last + rails->spines}, 0);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0, 0, rails->leaves}, 0);
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){0}, 0);
}

uint32_t rails_on_kind(const Design *design, uint32_t router) {
    const rails_Settings *rails = rails_in(design);
    if (router < first_leaf_of(rails)) {
        return router % (rails->gpus + 1) < rails->gpus ? RAIL_GPU : RAIL_SERVER_SWITCH;
    }
    const uint32_t place = router - first_leaf_of(rails);
    return place < rails->leaves - rails->gpus * rails->nics ? RAIL_LEAF
           : place < rails->leaves                           ? RAIL_LAST_LEAF
           : place < rails->leaves + rails->spines           ? RAIL_SPINE
                                                             : RAIL_NO_SWITCH;
}

Peer rails_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const rails_Settings *rails = rails_in(design);
    const uint32_t first_leaf = first_leaf_of(rails), size = rails->gpus + 1;
    if (router < first_leaf) {
        const uint32_t server = router / size, gpu = router % size;
        const uint32_t leaf = first_leaf + leaf_of_gpu(rails, address_of(server, gpu, 0));
        return gpu == rails->gpus ? peer_at(server * size + port, SCALE_UP_PORT)
               : port == SCALE_UP_PORT
                   ? peer_at(server * size + rails->gpus, gpu)
                   : peer_at(leaf + port - FIRST_NIC_PORT, server % rails->segment_servers);
    }
    const uint32_t place = router - first_leaf;
    if (place >= rails->leaves) {
        return peer_at(first_leaf + port, servers_of_leaf(rails, port) + place - rails->leaves);
    }
    const uint32_t down = servers_of_leaf(rails, place), rail = place / rails->nics;
    const uint32_t server = rail / rails->gpus * rails->segment_servers + port;
    return port < down
               ? peer_at(server * size + rail % rails->gpus, FIRST_NIC_PORT + place % rails->nics)
               : peer_at(first_leaf + rails->leaves + port - down, place);
}
