// The receive phase: flits and credits that become visible in this cycle.
#ifndef ANAX_KERNELS_ROUTER_RECEIVE_H
#define ANAX_KERNELS_ROUTER_RECEIVE_H

#include "kernels/router/hooks.h"

MODEL_FN Plan plan_for(const Router *router, uint32_t port, uint32_t vc, const Packet *packet) {
    Plan plan = on_plan(router, packet);
    on_planned(router, port, vc, packet, &plan);
    return plan;
}

// For a node's flit. A link has served the router's delay already; an injection queue serves it
// here.
MODEL_FN uint64_t eligible_cycle(const Router *router, uint32_t port, uint64_t queued) {
    return on_entry(router, port, queued + 1) + router->design->router_delay;
}

MODEL_FN void delay_head(const Router *router, Vc *queue, uint64_t eligible) {
    if (eligible > router->checkpoint) {
        queue->ready_at =
            max_u32(queue->ready_at, first_step_of(router, eligible - router->checkpoint));
    }
}

// Plans the route of the flit that has just become a VC's head.
MODEL_FN void plan_head(const Router *router, uint32_t port, uint32_t vc, const Packet *packet) {
    const Port *input = &router->ports[port];
    Vc *queue = vc_of(router, input, vc);
    if (!is_mid_packet(router, input, vc)) {
        keep_plan(router, queue, plan_for(router, port, vc, packet));
    }
    if (input->link_class == NODE_LINKS && !has_queues(router)) {
        delay_head(router, queue, eligible_cycle(router, port, packet->created));
    }
}

MODEL_FN void plan_next_head(const Router *router, uint32_t port, uint32_t vc) {
    Packet copy;
    plan_head(router, port, vc, read_packet(head_packet(router, &router->ports[port], vc), &copy));
}

// For the flit that lies behind a VC's last. Returns whether it is the head, and so needs a plan.
MODEL_FN bool count_in_flit(const Router *router, uint32_t port, uint32_t vc) {
    Port *input = &router->ports[port];
    INVARIANT(vc_of(router, input, vc)->count < class_of(router, input)->slots);
    const bool is_head = vc_of(router, input, vc)->count++ == 0;
    if (is_head || has_queues(router)) {
        set_occupied_vcs(router, input, occupied_vcs(router, input) | 1U << vc);
        router->wake_at[port] = input->input_free_at;
    }
    on_arrived(router, port, vc);
    return is_head;
}

MODEL_FN void receive_flit(const Router *router, uint32_t port, uint32_t vc) {
    if (is_lane(router, vc)) {
        on_lane_arrival(router, port, vc - FIRST_LANE_VC);
    } else if (count_in_flit(router, port, vc)) {
        plan_next_head(router, port, vc);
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
