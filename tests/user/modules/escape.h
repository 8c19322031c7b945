// Duato's routing on a mesh: any shortest path on VC 1, or else dimension order on VC 0. With
// `stubborn` it does not fall back on that.
#include <anax/module.h>

ANAX_ROUTING(1);
ANAX_TOPOLOGIES(mesh);
ANAX_VCS(2, 2);
ANAX_INTEGER_KEY(stubborn, 0, 0, 1, "Whether it waits for a full adaptive VC.");

// The port to the next router towards the destination in one dimension, or 0 if there is none.
ANAX_FN uint32_t port_in(Anax *at, AnaxPlace destination, uint32_t dimension) {
    const uint32_t own = anax_coordinate(at, anax_here(at), dimension);
    const uint32_t wanted = anax_coordinate(at, destination, dimension);
    for (uint32_t port = anax_first_link(at); own != wanted && port < anax_ports(at); port++) {
        if (anax_is_link(at, port) && anax_coordinate(at, anax_neighbor(at, port), dimension) ==
                                          (wanted > own ? own + 1 : own - 1)) {
            return port;
        }
    }
    return 0;
}

ANAX_FN AnaxPlan on_plan(Anax *at, const AnaxPacket *packet) {
    uint32_t first = 0, last = 0;
    for (uint32_t dimension = 0; dimension < anax_dimensions(at); dimension++) {
        const uint32_t port = port_in(at, packet->destination, dimension);
        first = first ? first : port;
        last = port ? port : last;
    }
    return first ? anax_either(anax_hop(first, 0, 0),
                               anax_hop(anax_random(at, 0, 2) ? first : last, 1, 0))
                 : anax_only(anax_hop(anax_minimal_port(at, packet->destination), 0, 0));
}

ANAX_FN AnaxHop on_choose(Anax *at, const AnaxPacket *packet, AnaxPlan plan) {
    return anax_key(at, stubborn) || anax_is_open(at, plan.other) ? plan.other : plan.hop;
}
