// The functions of anax/module.h that tell of the network. Bad arguments give harmless answers.
#ifndef ANAX_KERNELS_USER_WIRING_H
#define ANAX_KERNELS_USER_WIRING_H

#include "kernels/state/dispatch.h"
#include "kernels/topology/dragonfly_paths.h"
#include "kernels/topology/route_tables.h"
#include "kernels/user/context.h"

MODEL_FN const Graph *graph_at(const Anax *at) {
    return &at->router->design->graph;
}

MODEL_FN uint32_t anax_nodes(Anax *at) {
    return at->hook == HOOK_DESTINATION ? at->pattern->nodes : graph_at(at)->terminals;
}

MODEL_FN uint32_t anax_routers(Anax *at) {
    return graph_at(at)->routers;
}

MODEL_FN uint32_t anax_groups(Anax *at) {
    return graph_at(at)->groups;
}

MODEL_FN uint32_t anax_routers_per_group(Anax *at) {
    return graph_at(at)->group_routers;
}

MODEL_FN uint32_t anax_nodes_per_router(Anax *at) {
    return at->router->network->pattern.router_nodes;
}

MODEL_FN uint32_t anax_nodes_per_group(Anax *at) {
    return at->router->network->pattern.group_nodes;
}

MODEL_FN uint32_t anax_packet_phits(Anax *at) {
    return at->router->design->packet_phits;
}

MODEL_FN AnaxPlace anax_here(Anax *at) {
    return place_at(at->router->here);
}

MODEL_FN AnaxPlace anax_place_of_node(Anax *at, uint32_t node) {
    return place_at(terminal_address(
        at->router, is_below(at, node, graph_at(at)->terminals, CALLED_place_of_node) ? node : 0));
}

MODEL_FN AnaxPlace anax_place_of_router(Anax *at, uint32_t router) {
    return place_at(is_below(at, router, graph_at(at)->routers, CALLED_place_of_router)
                        ? router_address(graph_at(at), router)
                        : 0);
}

MODEL_FN AnaxPlace anax_place_in_group(Anax *at, uint32_t group, uint32_t index) {
    return place_at(is_below(at, group, graph_at(at)->groups, CALLED_place_in_group) &&
                            is_below(at, index, graph_at(at)->group_routers, CALLED_place_in_group)
                        ? address_of(group, index, 0)
                        : 0);
}

MODEL_FN bool is_destination(const Anax *at, AnaxPlace place) {
    return at->packet && address_in(place) == at->packet->destination;
}

// The compiler drops the check where it can see that the place is one of Anax's own.
MODEL_FN bool is_place(Anax *at, AnaxPlace place, Called called) {
    return address_in(place) == at->router->here || is_destination(at, place) ||
           insist(at,
                  address_group(address_in(place)) < graph_at(at)->groups &&
                      address_router(address_in(place)) < graph_at(at)->group_routers,
                  FAULT_PLACE, called, 0, 0);
}

MODEL_FN uint32_t number_of_router_in(const Anax *at, AnaxPlace place) {
    return router_number(graph_at(at), address_in(place));
}

MODEL_FN bool is_place_of_node(Anax *at, AnaxPlace place, Called called) {
    if (is_destination(at, place) || !is_place(at, place, called)) {
        return is_destination(at, place);
    }
    const Router *router = at->router;
    const RouterKind *kind = uses(router, HAS_ROUTER_KINDS)
                                 ? kind_in_table(router, number_of_router_in(at, place))
                                 : graph_at(at)->kinds;
    return insist(at, address_port(address_in(place)) < kind->first_port[LOCAL_LINKS],
                  FAULT_NO_NODES, called, number_of_router_in(at, place), 0);
}

MODEL_FN uint32_t anax_node(Anax *at, AnaxPlace place) {
    return is_place_of_node(at, place, CALLED_node)
               ? terminal_with_address(at->router, address_in(place))
               : 0;
}

MODEL_FN uint32_t anax_router(Anax *at, AnaxPlace place) {
    return is_place(at, place, CALLED_router) ? number_of_router_in(at, place) : 0;
}

MODEL_FN uint32_t anax_group(AnaxPlace place) {
    return address_group(address_in(place));
}

MODEL_FN bool anax_same_router(AnaxPlace left, AnaxPlace right) {
    return same_router(address_in(left), address_in(right));
}

MODEL_FN uint32_t anax_dimensions(Anax *at) {
    return graph_at(at)->dimensions;
}

MODEL_FN uint32_t anax_side(Anax *at, uint32_t dimension) {
    return is_below(at, dimension, graph_at(at)->dimensions, CALLED_side)
               ? graph_at(at)->sides[dimension]
               : 1U;
}

MODEL_FN uint32_t anax_coordinate(Anax *at, AnaxPlace place, uint32_t dimension) {
    const Graph *graph = graph_at(at);
    uint32_t coordinate = 0;
    if (is_below(at, dimension, graph->dimensions, CALLED_coordinate) &&
        is_place(at, place, CALLED_coordinate)) {
        // Every side is then a constant, whichever dimension is asked for.
        for (uint32_t each = 0, rest = number_of_router_in(at, place); each < graph->dimensions;
             rest /= graph->sides[each++]) {
            coordinate = each == dimension ? rest % graph->sides[each] : coordinate;
        }
    }
    return coordinate;
}

MODEL_FN uint32_t anax_ports(Anax *at) {
    return radix_of(at->router);
}

MODEL_FN uint32_t anax_first_link(Anax *at) {
    return first_port_of(at->router, LOCAL_LINKS);
}

MODEL_FN const Port *port_named(Anax *at, uint32_t port, Called called) {
    return &at->router->ports[is_below(at, port, radix_of(at->router), called) ? port : 0];
}

// No path leads through the adapter of another node.
MODEL_FN bool leads_on(const Anax *at, const Port *output) {
    const Router *router = at->router;
    return output->peer_router != router->number &&
           (!has_adapters(router) || !at->packet ||
            kind_in_table(router, output->peer_router)->first_port[LOCAL_LINKS] == 0 ||
            output->peer_router == router_number(graph_at(at), at->packet->destination));
}

MODEL_FN bool anax_is_link(Anax *at, uint32_t port) {
    return leads_on(at, port_named(at, port, CALLED_is_link));
}

MODEL_FN bool anax_is_global(Anax *at, uint32_t port) {
    return class_of(at->router, port_named(at, port, CALLED_is_global))->joins_groups != 0;
}

MODEL_FN AnaxPlace anax_neighbor(Anax *at, uint32_t port) {
    const uint32_t peer = port_named(at, port, CALLED_neighbor)->peer_router;
    insist(at, peer != at->router->number, FAULT_NO_LINK, CALLED_neighbor, port, 0);
    return place_at(router_address(graph_at(at), peer));
}

MODEL_FN uint32_t anax_vcs(Anax *at, uint32_t port) {
    return class_of(at->router, port_named(at, port, CALLED_vcs))->routed_vcs;
}

MODEL_FN uint32_t anax_capacity(Anax *at, uint32_t port) {
    return class_of(at->router, port_named(at, port, CALLED_capacity))->slots;
}

// Only a routing is sure to have what its paths need.
MODEL_FN bool may_ask_for_paths(Anax *at, Called called) {
    return insist(at, at->kind == USER_ROUTING, FAULT_KIND, called, 0, 0);
}

MODEL_FN bool has_route_tables(const Router *router) {
    return HAS_MODULE(router, graphs);
}

MODEL_FN uint32_t minimal_port_for(const Router *router, const Packet *packet, Address target) {
    if (!has_route_tables(router)) {
        return minimal_port(dragonfly_in(router->design), router->here, target, packet->spread);
    }
    return same_router(router->here, target)
               ? address_port(target)
               : nearer_port(router, target, mix32(mix32(router->here) + packet->spread));
}

MODEL_FN uint32_t anax_minimal_port(Anax *at, AnaxPlace target) {
    return may_ask_for_paths(at, CALLED_minimal_port) &&
                   is_place_of_node(at, target, CALLED_minimal_port)
               ? minimal_port_for(at->router, at->packet, address_in(target))
               : 0;
}

MODEL_FN uint32_t anax_distance(Anax *at, AnaxPlace from, AnaxPlace target) {
    const Router *router = at->router;
    if (!may_ask_for_paths(at, CALLED_distance) || !is_place(at, from, CALLED_distance) ||
        !is_place_of_node(at, target, CALLED_distance)) {
        return 0;
    }
    return has_route_tables(router)
               ? distances_to(router, address_in(target))[number_of_router_in(at, from)] %
                     BY_ADAPTER
               : minimal_hops(dragonfly_in(router->design), address_in(from), address_in(target),
                              at->packet->spread);
}

MODEL_FN bool is_other_group(Anax *at, uint32_t group, Called called) {
    return may_ask_for_paths(at, called) &&
           insist(at, !has_route_tables(at->router), FAULT_NO_DRAGONFLY, called, 0, 0) &&
           is_below(at, group, graph_at(at)->groups, called) &&
           insist(at, group != address_group(at->router->here), FAULT_OWN_GROUP, called, group, 0);
}

MODEL_FN Address link_to_group(const Anax *at, uint32_t group) {
    return exit_towards(dragonfly_in(at->router->design), at->router->here, group,
                        at->packet->spread);
}

MODEL_FN AnaxPlace without_port(Address address) {
    return place_at(address - address_port(address));
}

MODEL_FN AnaxPlace anax_gateway(Anax *at, uint32_t group) {
    return is_other_group(at, group, CALLED_gateway) ? without_port(link_to_group(at, group))
                                                     : place_at(0);
}

MODEL_FN AnaxPlace anax_landing(Anax *at, uint32_t group) {
    return is_other_group(at, group, CALLED_landing)
               ? without_port(
                     global_peer(dragonfly_in(at->router->design), link_to_group(at, group)))
               : place_at(0);
}

#endif
