#include "host/engine/link_loads.h"

#include "kernels/router/step.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PATHS = 1 << 19
};

typedef struct {
    Address address;
    uint32_t router;
    double routed, received; // The first leaves out what it sends to itself.
} Node;

// A router, for packets in one stage of a split.
typedef struct {
    double flow;
    uint32_t feeders;
    Split split;
} Station;

typedef struct {
    const Graph *graph;
    Oblivion routes;
    const Receivers *receivers;
    Router *routers;
    Node *nodes;
    double *carried; // For each port of each router.
    double *demand;  // Towards the target in hand: from each router, or by flow from each node.
    Station *stations;
    uint32_t *order;
} Loads;

static double share_of(const Loads *loads, uint32_t from, uint32_t to) {
    const Receivers *run = &loads->receivers[from];
    const uint32_t nodes = loads->graph->terminals;
    return wrap(to + nodes - run->first, nodes) < run->span && !(run->skips_itself && from == to)
               ? 1.0 / (run->span - run->skips_itself)
               : 0;
}

static void count_nodes(Loads *loads) {
    const uint32_t nodes = loads->graph->terminals;
    for (uint32_t from = 0; from < nodes; from++) {
        const Receivers *run = &loads->receivers[from];
        Node *node = &loads->nodes[from];
        node->address = terminal_address(loads->routers, from);
        node->router = router_number(loads->graph, node->address);
        node->routed = run->span != 0 ? 1 - share_of(loads, from, from) : 0;
        for (uint32_t place = 0; place < run->span; place++) {
            const uint32_t to = wrap(run->first + place, nodes);
            loads->nodes[to].received += share_of(loads, from, to);
        }
    }
}

// For the nodes at the ports [first, end) of a router.
static void gather_demand(const Loads *loads, const Router *target, PortRange ports) {
    const uint32_t nodes = loads->graph->terminals;
    memset(loads->demand, 0, max_u32(nodes, loads->graph->routers) * sizeof *loads->demand);
    for (uint32_t port = ports.first; port < ports.end; port++) {
        const uint32_t to = terminal_at(target, port);
        const double second_legs = loads->nodes[to].received - share_of(loads, to, to);
        for (uint32_t from = 0; from < nodes; from++) {
            const Node *source = &loads->nodes[from];
            loads->demand[loads->routes.kind == ROUTES_BY_FLOW ? from : source->router] +=
                loads->routes.has_two_legs ? (source->routed + second_legs) / nodes
                : from != to               ? share_of(loads, from, to)
                                           : 0;
        }
    }
}

static double *carried_by(const Loads *loads, const Router *router, uint32_t port) {
    return &loads->carried[(size_t)router->number * loads->graph->radix + port];
}

static void follow_path(const Loads *loads, const Router *router, Packet packet, double flow) {
    for (Hop hop; hop = on_plan(router, &packet).hop, !is_node_port(router, hop.port);) {
        if (is_adapter(router)) {
            hop.port = (uint8_t)port_in_turn(exits_towards(router, packet.destination), 0);
        }
        const Port *output = &router->ports[hop.port];
        *carried_by(loads, router, hop.port) += flow;
        packet.hops++;
        packet.global_hops = (uint8_t)(packet.global_hops + class_of(router, output)->joins_groups);
        packet.route_flags = hop.route_flags;
        router = &loads->routers[output->peer_router];
    }
}

static uint32_t sender_count(const Loads *loads) {
    return loads->routes.kind == ROUTES_BY_FLOW ? loads->graph->terminals : loads->graph->routers;
}

static void follow_paths(const Loads *loads, Address target) {
    const bool is_by_flow = loads->routes.kind == ROUTES_BY_FLOW;
    const uint32_t draws = loads->routes.draws;
    for (uint32_t sender = 0; sender < sender_count(loads); sender++) {
        const Router *router = &loads->routers[is_by_flow ? loads->nodes[sender].router : sender];
        for (uint32_t draw = 0; loads->demand[sender] > 0 && draw < draws; draw++) {
            Packet packet = {.source = is_by_flow ? sender : terminal_at(router, 0),
                             .destination = target};
            on_created(router, &packet, middle_bits(draw, draws));
            follow_path(loads, router, packet, loads->demand[sender] / draws);
        }
    }
}

// An adapter chooses its port itself, whatever the routing.
static void split_at(const Router *router, Address target, uint32_t stage, Split *split) {
    if (!is_adapter(router)) {
        EACH_on_split(CALL, router, target, stage, split);
        return;
    }
    const Exits exits = exits_towards(router, target);
    for (uint32_t turn = 0; turn < count_bits(exits.ports); turn++) {
        add_way(split, port_in_turn(exits, turn), 0);
    }
}

static uint32_t station_after(const Router *router, const Split *split, uint32_t way) {
    return (uint32_t)router->ports[split->ports[way]].peer_router * SPLIT_STAGES +
           split->stages[way];
}

// Lists in `order` the stations that packets for the target reach, and counts the ways into each.
static uint32_t find_stations(const Loads *loads, Address target) {
    uint32_t count = 0;
    for (uint32_t each = 0; each < loads->graph->routers * SPLIT_STAGES; each++) {
        Station *station = &loads->stations[each];
        station->flow = each % SPLIT_STAGES == 0 ? loads->demand[each / SPLIT_STAGES] : 0;
        station->feeders = station->split.count = 0;
        loads->order[count] = each;
        count += station->flow > 0;
    }
    for (uint32_t done = 0; done < count; done++) {
        const Router *router = &loads->routers[loads->order[done] / SPLIT_STAGES];
        Split *split = &loads->stations[loads->order[done]].split;
        if (!same_router(router->here, target)) {
            split_at(router, target, loads->order[done] % SPLIT_STAGES, split);
        }
        for (uint32_t way = 0; way < split->count; way++) {
            const uint32_t next = station_after(router, split, way);
            if (loads->stations[next].feeders++ == 0 && loads->stations[next].flow <= 0) {
                loads->order[count++] = next;
            }
        }
    }
    return count;
}

// A station passes its flow on once all that feed it have.
static void follow_splits(const Loads *loads, Address target) {
    const uint32_t found = find_stations(loads, target);
    uint32_t ready = 0;
    for (uint32_t each = 0; each < found; each++) {
        const uint32_t station = loads->order[each];
        loads->order[ready] = station;
        ready += loads->stations[station].feeders == 0;
    }
    for (uint32_t done = 0; done < ready; done++) {
        const Router *router = &loads->routers[loads->order[done] / SPLIT_STAGES];
        const Station *station = &loads->stations[loads->order[done]];
        for (uint32_t way = 0; way < station->split.count; way++) {
            const uint32_t next = station_after(router, &station->split, way);
            const double flow = station->flow / station->split.count;
            *carried_by(loads, router, station->split.ports[way]) += flow;
            loads->stations[next].flow += flow;
            if (--loads->stations[next].feeders == 0) {
                loads->order[ready++] = next;
            }
        }
    }
}

// Returns the number of paths, or as soon as it is known some number above MOST_PATHS.
static uint64_t visit_targets(const Loads *loads, void (*follow)(const Loads *, Address)) {
    const bool is_by_port =
        loads->routes.kind == ROUTES_BY_TARGET || loads->routes.kind == ROUTES_BY_FLOW;
    uint64_t paths = 0;
    for (uint32_t number = 0; number < loads->graph->routers && paths <= MOST_PATHS; number++) {
        const Router *target = &loads->routers[number];
        const uint32_t ports = first_port_of(target, LOCAL_LINKS), step = is_by_port ? 1 : ports;
        for (uint32_t port = 0; port < ports; port += step) {
            gather_demand(loads, target, (PortRange){port, port + step});
            for (uint32_t sender = 0; sender < sender_count(loads); sender++) {
                paths += loads->demand[sender] > 0 ? loads->routes.draws : 0;
            }
            if (follow) {
                follow(loads, target->here | port);
            }
        }
    }
    return paths;
}

static double busiest_of(const Loads *loads) {
    double most = 0;
    for (uint32_t number = 0; number < loads->graph->routers; number++) {
        const Router *router = &loads->routers[number];
        for (uint32_t port = 0; port < radix_of(router); port++) {
            const uint32_t node = is_node_port(router, port) ? terminal_at(router, port) : 0;
            const double phits = is_node_port(router, port) ? fmax(loads->nodes[node].received,
                                                                   loads->receivers[node].span != 0)
                                                            : *carried_by(loads, router, port);
            most = fmax(most, phits * class_of(router, &router->ports[port])->phit_ticks);
        }
    }
    return most / LINK_TICKS_IN_CYCLE;
}

double busiest_link_time(const Network *network, uint8_t *arena, Oblivion routes,
                         const Receivers *receivers) {
    const Graph *graph = &network->design.graph;
    const size_t routers = graph->routers;
    Loads loads = {graph,
                   routes,
                   receivers,
                   calloc(routers, sizeof(Router)),
                   calloc(graph->terminals, sizeof(Node)),
                   calloc(routers * graph->radix, sizeof(double)),
                   calloc(routers + graph->terminals, sizeof(double)),
                   calloc(routers * SPLIT_STAGES, sizeof(Station)),
                   calloc(routers * SPLIT_STAGES + 1, sizeof(uint32_t))};
    double time = NAN;
    if (loads.routers && loads.nodes && loads.carried && loads.demand && loads.stations &&
        loads.order) {
        for (uint32_t number = 0; number < routers; number++) {
            loads.routers[number] = router_view(network, arena, number, 0);
        }
        count_nodes(&loads);
        if (routes.kind == ROUTES_SPLIT || visit_targets(&loads, NULL) <= MOST_PATHS) {
            visit_targets(&loads, routes.kind == ROUTES_SPLIT ? follow_splits : follow_paths);
            time = busiest_of(&loads);
        }
    }
    free(loads.routers);
    free(loads.nodes);
    free(loads.carried);
    free(loads.demand);
    free(loads.stations);
    free(loads.order);
    return time;
}
