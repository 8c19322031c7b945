// The functions of anax/module.h that make hops and look at queues.
//
// An input sleeps until its choice can change. So whatever on_choose looks at is added to its wait:
// a credit empties an output, and a grant fills it, which needs the output to be idle.
#ifndef ANAX_KERNELS_USER_HOPS_H
#define ANAX_KERNELS_USER_HOPS_H

#include "kernels/user/wiring.h"

#define NO_OTHER_PORT (UINT32_MAX - 0xffff) // No slip of a user's arithmetic gives it.

MODEL_FN AnaxHop anax_hop(uint32_t port, uint32_t vc, uint32_t flags) {
    const AnaxHop hop = {port, vc, flags, 0};
    return hop;
}

MODEL_FN AnaxPlan anax_either(AnaxHop hop, AnaxHop other) {
    const AnaxPlan plan = {hop, other};
    return plan;
}

MODEL_FN AnaxPlan anax_only(AnaxHop hop) {
    return anax_either(hop, anax_hop(NO_OTHER_PORT, 0, 0));
}

MODEL_FN AnaxHop public_hop(Hop hop) {
    const AnaxHop view = {hop.port, hop.vc, public_flags(hop.route_flags), hop.path_hops};
    return view;
}

// With allow_deadlock a link may lack a VC that the routing has declared; it then takes the last.
MODEL_FN uint32_t usable_vc_of(Anax *at, AnaxHop hop, Called called) {
    const Port *output = &at->router->ports[hop.port];
    const uint32_t vcs = class_of_link(at->router, output)->routed_vcs;
    if (!SELDOM(hop.vc >= vcs)) {
        return hop.vc;
    }
    const user_modules_Settings *own = users_of(at->router);
    const uint32_t declared = output->link_class == LOCAL_LINKS ? own->local_vcs : own->global_vcs;
    insist(at, hop.vc < declared, called == CALLED_NOTHING ? FAULT_VC : FAULT_ARGUMENT, called,
           hop.vc, declared - 1);
    return vcs - 1;
}

// For a hop that a hook has returned. After a fault it is of no use.
MODEL_FN Hop checked_hop(Anax *at, AnaxHop hop) {
    const Router *router = at->router;
    const Packet *packet = at->packet;
    uint32_t vc = 0;
    if (hop.port < first_port_of(router, LOCAL_LINKS)) {
        insist(at, (router->here | hop.port) == packet->destination, FAULT_NODE, CALLED_NOTHING,
               hop.port, 0);
    } else if (insist(at, hop.port < radix_of(router), FAULT_PORT, CALLED_NOTHING, hop.port,
                      radix_of(router) - 1)) {
        insist(at, leads_on(at, &router->ports[hop.port]), FAULT_UNCONNECTED, CALLED_NOTHING,
               hop.port, 0);
        vc = usable_vc_of(at, hop, CALLED_NOTHING);
    }
    insist(at, hop.flags <= INT8_MAX, FAULT_FLAGS, CALLED_NOTHING, hop.flags, INT8_MAX);
    insist(at, hop.weight <= UINT8_MAX, FAULT_WEIGHT, CALLED_NOTHING, hop.weight, UINT8_MAX);
    const Hop checked = {
        (uint8_t)hop.port, (uint8_t)vc,
        (uint8_t)(route_flags_from(hop.flags) | (packet->route_flags & ROUTE_MISROUTED)),
        (uint8_t)hop.weight};
    return checked;
}

// Whether a port's VCs differ from those that the routing names.
MODEL_FN bool maps_vcs(const Router *router) {
    return uses(router, HAS_VC_RANGES) || HAS_MODULE(router, priorities);
}

MODEL_FN Hop with_real_vcs(const Anax *at, Hop hop) {
    Plan plan = fixed_plan(hop);
    if (maps_vcs(at->router)) {
        on_planned(at->router, at->port, at->vc, at->packet, &plan);
    }
    return plan.hop;
}

MODEL_FN bool same_channel(AnaxHop left, AnaxHop right) {
    return left.port == right.port && left.vc == right.vc;
}

MODEL_FN bool is_planned(const Anax *at, AnaxHop hop) {
    return same_channel(hop, at->plan.hop) || same_channel(hop, at->plan.other);
}

MODEL_FN bool may_look_at(Anax *at, AnaxHop hop, Called called) {
    return is_in_hook(at, HOOK_BIT(CHOOSE), called) &&
           (is_planned(at, hop) || is_below(at, hop.port, radix_of(at->router), called));
}

MODEL_FN Hop hop_looked_at(Anax *at, AnaxHop hop, Called called) {
    const uint32_t vc = is_planned(at, hop) ? hop.vc
                        : hop.port < first_port_of(at->router, LOCAL_LINKS)
                            ? 0
                            : usable_vc_of(at, hop, called);
    const Hop named = {(uint8_t)hop.port, (uint8_t)vc, 0, 0};
    return with_real_vcs(at, named);
}

MODEL_FN bool anax_is_open(Anax *at, AnaxHop hop) {
    return may_look_at(at, hop, CALLED_is_open) &&
           hop_is_open(at->router, hop_looked_at(at, hop, CALLED_is_open), at->wait);
}

MODEL_FN uint32_t anax_occupancy(Anax *at, AnaxHop hop) {
    if (!may_look_at(at, hop, CALLED_occupancy)) {
        return 0;
    }
    const Router *router = at->router;
    const Hop real = hop_looked_at(at, hop, CALLED_occupancy);
    at->wait->outputs |= awaited_bit(real.port);
    if (uses(router, HAS_VC_RANGES) || hop_credits(router, real) > 0) {
        wait_until(at->wait, *output_free_at(router, real.port));
    }
    return hop_occupancy(router, real);
}

// Nothing writes an output in the phases of on_choose and on_created. In on_leaving, other winners
// do.
MODEL_FN bool may_read_output(Anax *at, uint32_t port, Called called) {
    if (!is_in_hook(at, HOOK_BIT(CHOOSE) | HOOK_BIT(CREATED) | HOOK_BIT(LEAVING), called) ||
        !is_below(at, port, radix_of(at->router), called)) {
        return false;
    }
    if (at->hook == HOOK_CHOOSE) {
        at->wait->outputs |= awaited_bit(port);
        wait_until(at->wait, *output_free_at(at->router, port));
    }
    return insist(at, at->hook != HOOK_LEAVING || port == at->output, FAULT_OTHER_PORT, called,
                  port, at->output);
}

MODEL_FN uint32_t anax_port_occupancy(Anax *at, uint32_t port) {
    const Router *router = at->router;
    uint32_t flits = 0;
    if (may_read_output(at, port, CALLED_port_occupancy)) {
        ROLLED for (uint32_t vc = 0; vc < class_of(router, &router->ports[port])->vcs; vc++) {
            flits += occupancy(router, port, vc);
        }
    }
    return flits;
}

MODEL_FN uint32_t anax_input_occupancy(Anax *at) {
    const Router *router = at->router;
    uint32_t flits = 0;
    if (is_in_hook(at, HOOK_BIT(ARRIVED) | HOOK_BIT(LEAVING), CALLED_input_occupancy)) {
        const Port *input = &router->ports[at->port];
        ROLLED for (uint32_t vc = 0; vc < class_of(router, input)->vcs; vc++) {
            flits += vc_of(router, input, vc)->count;
        }
    }
    return flits;
}

#endif
