// Shortest paths on any graph, with each hop on its own VC. The key `mistake` plants a fault.
// Its names are some of the model's own, and of C++'s.
#ifndef PROBE_H
#define PROBE_H

#include <anax/module.h>
#include <stdint.h>

ANAX_ROUTING(1);
ANAX_VCS(diameter, diameter);
ANAX_INTEGER_KEY(mistake, 0, 0, 20, "Which rule it breaks.");
ANAX_INTEGER_KEY(weight, 0, 0, 1, "Whether it takes the emptiest of the shortest paths.");
ANAX_PACKET_BITS(8);
ANAX_COLUMN(counted_hops, mean, "Each packet's links, as it has counted them in its bits.");
ANAX_COLUMN(longest, max, "The longest latency.");
ANAX_COLUMN(least, max, "The shortest path, negated.");
ANAX_COLUMN(balance, sum, "The packets created, less those delivered.");
ANAX_COLUMN(waited, max, "The longest wait for room at a source.");

typedef struct {
    uint32_t class;
} Router;
ANAX_PORT_STATE(Router, 4);

#if 0
It's no C here, at 0.5 or so. ANAX_PACKET_BITS(2);
#endif

#define other 7
#define wrap(hop) ((hop) + 1)
ANAX_TABLE uint32_t new[] = {200, 9};

ANAX_FN void on_created(Anax *at, const AnaxPacket *packet) {
    anax_record(at, balance, 1);
    anax_record(at, waited, (int64_t)(anax_cycle(at) - packet->created));
}

ANAX_FN AnaxPlan on_plan(Anax *at, const AnaxPacket *packet) {
    AnaxHop hop = anax_hop(anax_minimal_port(at, packet->destination), packet->hops, 0);
    switch (packet->hops == 2 && hop.port >= anax_first_link(at) ? anax_key(at, mistake) : 0) {
    case 1:
        hop.port = new[0];
        break;
    case 2:
        hop.vc = new[1];
        break;
    case 3:
        hop.port = 0;
        break;
    case 4:
        hop.weight = anax_occupancy(at, hop);
        break;
    case 5:
        hop.port = anax_minimal_port(at, anax_place_of_router(at, UINT32_MAX));
        break;
    case 6:
        anax_port_state(at)->class = 1;
        break;
    case 10:
        hop.weight = anax_random(at, 3, 2) + anax_random(at, 3, 2);
        break;
    case 11:
        hop.weight = anax_router(at, anax_neighbor(at, 0));
        break;
    default:
        break;
    }
    if (anax_key(at, mistake) == 7) {
        hop = anax_hop(anax_first_link(at), 0, 0);
    }
    // With mistake=8, packets wait for each other round a torus.
    hop.vc = anax_key(at, mistake) == 8 ? 0 : hop.vc;
    return anax_key(at, weight) && hop.port >= anax_first_link(at) ? anax_either(hop, hop)
                                                                   : anax_only(hop);
}

ANAX_FN AnaxHop on_choose(Anax *restrict at, const AnaxPacket *packet, AnaxPlan plan) {
    const uint32_t distance = anax_distance(at, anax_here(at), packet->destination);
    AnaxHop best = plan.hop;
    for (AnaxHop hop = anax_hop(anax_first_link(at), best.vc, 0); hop.port < anax_ports(at);
         hop.port++) {
        if (anax_is_link(at, hop.port) &&
            anax_distance(at, anax_neighbor(at, hop.port), packet->destination) < distance &&
            2 * anax_occupancy(at, hop) + anax_read_port_state(at, hop.port)->class % 2 <
                2 * anax_occupancy(at, best) + anax_random(at, hop.port, 2)) {
            best = hop;
        }
    }
    best.vc += anax_key(at, mistake) == 9 ? new[1] : 0;
    return best;
}

ANAX_FN void on_leaving(Anax *at, const AnaxPacket *packet, uint32_t port) {
    anax_port_state(at)->class ++;
    if (port >= anax_first_link(at)) {
        anax_set_bits(at, wrap(packet->bits));
    }
}

ANAX_FN void on_delivered(Anax *at, const AnaxPacket *packet, uint64_t latency) {
    anax_record(at, counted_hops, packet->bits);
    anax_record(at, longest, (int64_t)latency);
    anax_record(at, least, -(int64_t)packet->hops);
    anax_record(at, balance, -1);
}

#endif
