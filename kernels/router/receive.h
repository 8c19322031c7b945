// The receive phase: flits and credits that become visible in this cycle.
#ifndef ANAX_KERNELS_ROUTER_RECEIVE_H
#define ANAX_KERNELS_ROUTER_RECEIVE_H

#include "kernels/router/hooks.h"

MODEL_FN Plan plan_for(const Router *router, uint32_t port, uint32_t vc, const Packet *packet) {
    const Hop ejection = {(uint8_t)address_port(packet->destination), 0, 0, 0};
    Plan plan = on_stays(router, packet) ? fixed_plan(ejection) : on_plan(router, packet);
    on_planned(router, port, vc, packet, &plan);
    return plan;
}

// For a node's flit. A link has served the router's delay already; an injection queue serves it
// here.
MODEL_FN uint64_t eligible_cycle(const Router *router, uint32_t port, uint64_t queued,
                                 uint32_t phits) {
    return on_entry(router, port, queued + 1, phits) + entry_delay(router);
}

MODEL_FN void delay_head(const Router *router, Vc *queue, uint64_t eligible) {
    if (eligible > router->checkpoint) {
        queue->ready_at =
            max_u32(queue->ready_at, first_step_of(router, eligible - router->checkpoint));
    }
}

// Otherwise only a flit that is the head of its VC is.
MODEL_FN bool plans_on_arrival(const Router *router) {
    return has_queues(router) || watches_plans(router);
}

// For a flit that has just become the head of its VC, or with plans_on_arrival has just arrived.
// All the routings are inlined here, so it has few callers.
MODEL_FN void plan_flit(const Router *router, uint32_t port, uint32_t vc, const Packet *packet,
                        bool is_new) {
    const Port *input = &router->ports[port];
    Vc *queue = vc_of(router, input, vc);
    const bool is_early = is_new && plans_on_arrival(router);
    const bool is_behind = is_early && queue->count > 1;
    const bool leads = !is_mid_packet(router, input, vc) && !is_behind;
    if (leads || is_early) {
        const Plan plan = plan_for(router, port, vc, packet);
        if (leads) {
            keep_plan(router, queue, plan);
        }
        if (is_early) {
            on_queued(router, port, vc, plan);
            on_arrival_planned(router, port, vc, plan);
        }
    }
    // Only a crossbar with a queue could take a worm's later flits faster than they come.
    const bool is_timed = leads || !uses(router, SHARES_RECORDS) || uses(router, HOLDS_FLITS_BACK);
    if (is_timed && input->link_class == NODE_LINKS && !has_queues(router) && !is_behind) {
        const uint32_t phits = on_flit_phits(router, head_packet(router, input, vc));
        delay_head(router, queue,
                   chooses_injection_vcs(router)
                       ? on_left_node(router, port, vc) + 1 + entry_delay(router)
                       : eligible_cycle(router, port, packet->created, phits));
    }
}

MODEL_FN void plan_next_head(const Router *router, uint32_t port, uint32_t vc) {
    Packet copy;
    plan_flit(router, port, vc, read_packet(head_packet(router, &router->ports[port], vc), &copy),
              false);
}

MODEL_FN void plan_arrival(const Router *router, uint32_t port, uint32_t vc) {
    const Port *input = &router->ports[port];
    const Packet *stored =
        plans_on_arrival(router)
            ? queued_packet(router, input, vc, vc_of(router, input, vc)->count - 1U)
            : head_packet(router, input, vc);
    Packet copy;
    plan_flit(router, port, vc, read_packet(stored, &copy), true);
}

// For the flit that lies behind a VC's last. Returns whether it needs a plan now.
MODEL_FN bool count_in_flit(const Router *router, uint32_t port, uint32_t vc) {
    Port *input = &router->ports[port];
    INVARIANT(vc_of(router, input, vc)->count < class_of(router, input)->slots);
    const bool leads = vc_of(router, input, vc)->count++ == 0 || has_queues(router);
    if (leads) {
        set_occupied_vcs(router, input, occupied_vcs(router, input) | 1U << vc);
        router->wake_at[port] = input->input_free_at;
    }
    on_arrived(router, port, vc);
    return leads || watches_plans(router);
}

MODEL_FN void receive_flit(const Router *router, uint32_t port, uint32_t vc) {
    if (is_lane(router, vc)) {
        on_lane_arrival(router, port, vc - FIRST_LANE_VC);
    } else if (count_in_flit(router, port, vc)) {
        plan_arrival(router, port, vc);
    }
}

// Returns whether a head may be waiting for this credit.
MODEL_FN bool receive_credit(const Router *router, uint32_t port, uint32_t vc) {
    if (is_lane(router, vc)) {
        return on_lane_credit(router, port, vc - FIRST_LANE_VC);
    }
    INVARIANT(occupancy(router, port, vc) > 0);
    return account_of(router, port, vc)->credits++ == 0 || uses(router, WEIGHS_CREDITS);
}

#endif
