// A routing for Anax. As it stands it is UGAL: at its source, each packet weighs its minimal path
// against a detour through a random group. Change it, and run it again:
//
//     anax check routing=./mine.h
//     anax run h=3 routing=min,./mine.h mine.threshold=0,8 traffic=adv_global load=0.1:0.4:0.1
//
// `anax new header` writes module.h, which lists all that this file can declare and call.
#include <anax/module.h>

ANAX_ROUTING(1);
ANAX_TOPOLOGIES(dragonfly);

// A path takes up to three local links and two global ones. A packet moves to the next VC after
// each global link, so packets cannot wait for each other in a cycle.
ANAX_VCS(3, 2);

// This is the key mine.threshold. Its numbers are the default, the least and the most.
ANAX_INTEGER_KEY(threshold, 0, -1000, 1000, "How much longer the minimal queue may be, in flits.");

// This is the result column mine.detours.
ANAX_COLUMN(detours, sum, "The measured packets that took a detour.");

// Each packet keeps the number of its detour's group.
ANAX_PACKET_BITS(16);

// At the source, for each new packet. The 0 numbers the draw: a second one here would have 1.
ANAX_FN void on_created(Anax *at, const AnaxPacket *packet) {
    const uint32_t group = anax_random(at, 0, anax_groups(at) - 1);
    anax_set_bits(at, group < anax_group(packet->source) ? group : group + 1);
}

ANAX_FN AnaxHop hop_towards(Anax *at, const AnaxPacket *packet, AnaxPlace target, uint32_t flags) {
    return anax_hop(anax_minimal_port(at, target), packet->global_hops, flags);
}

// Once at each router: where may the packet go from here?
ANAX_FN AnaxPlan on_plan(Anax *at, const AnaxPacket *packet) {
    const AnaxPlace here = anax_here(at), destination = packet->destination;
    const AnaxPlace middle = anax_place_in_group(at, packet->bits, 0);
    const bool is_leaving = (packet->flags & ANAX_DETOUR) && packet->global_hops == 0;
    AnaxHop straight = hop_towards(at, packet, is_leaving ? middle : destination, 0);
    if (packet->hops > 0 || anax_same_router(here, destination)) {
        return anax_only(straight);
    }
    // A hop's weight is only carried to on_choose. Here it is the length of the whole path.
    const AnaxPlace landing = anax_landing(at, packet->bits);
    AnaxHop detour = hop_towards(at, packet, middle, ANAX_DETOUR);
    straight.weight = anax_distance(at, here, destination);
    detour.weight = anax_distance(at, here, landing) + anax_distance(at, landing, destination);
    return anax_either(straight, detour);
}

// For a plan with two hops, each time that the packet could move. Only this hook sees the queues.
ANAX_FN AnaxHop on_choose(Anax *at, const AnaxPacket *packet, AnaxPlan plan) {
    const int64_t straight = (int64_t)anax_occupancy(at, plan.hop) * plan.hop.weight;
    const int64_t detour = (int64_t)anax_occupancy(at, plan.other) * plan.other.weight;
    return straight <= detour + anax_key(at, threshold) ? plan.hop : plan.other;
}

// At the destination.
ANAX_FN void on_delivered(Anax *at, const AnaxPacket *packet, uint64_t latency) {
    if (packet->flags & ANAX_DETOUR) {
        anax_record(at, detours, 1);
    }
}
