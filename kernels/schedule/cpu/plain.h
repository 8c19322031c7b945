// The reference schedule: no windows, no vectors and no use of the hints.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_PLAIN_H
#define ANAX_KERNELS_SCHEDULE_CPU_PLAIN_H

#include "kernels/schedule/cpu/stretch.h"
#include "kernels/schedule/phases.h"

static inline void walk_marked_wires(const Router *router, CreditStep *credit, FlitStep *flit) {
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        const WireEntry marks = take_marks(arriving_entry(router, port));
        if (marks.flit != 0) {
            flit(router, port, marks.flit - 1U);
        }
        if (marks.credit != 0) {
            credit(router, port, marks.credit - 1U);
        }
    }
}

static inline void walk_routers(const Router *router, RouterTest *test, RouterStep *step) {
    if (test(router)) {
        step(router, 0, 1);
    }
}

static inline void allocate(const Router *router, PortTest *request, PortTest *grant,
                            PortStep *move) {
    const uint32_t radix = radix_of(router);
    bool is_out[MAX_RADIX] = {false};
    for (uint32_t left = router->design->allocator_iterations; left > 0; left--) {
        bool moves[MAX_RADIX];
        for (uint32_t port = 0; port < radix; port++) {
            moves[port] = !is_out[port] && request(router, port);
            is_out[port] = !moves[port] && on_sits_out(router);
        }
        for (uint32_t port = 0; port < radix; port++) {
            moves[port] = moves[port] && grant(router, port);
        }
        for (uint32_t port = 0; port < radix; port++) {
            if (moves[port]) {
                move(router, port);
            }
        }
    }
}

static inline void walk_due_inputs(const Router *router, PortTest *request, PortTest *grant,
                                   PortStep *move) {
    Router stepped = *router;
    do {
        allocate(&stepped, request, grant, move);
    } while (take_step(&stepped));
}

static inline void walk_due_nodes(const Router *router, PortStep *serve) {
    for (uint32_t port = 0; port < first_port_of(router, LOCAL_LINKS); port++) {
        if (next_node_event(router, port) == current_cycle(router)) {
            serve(router, port);
        }
    }
}

static inline void run_plain_stretch(const Stretch *stretch, Copy copy) {
    const Network *network = stretch->network;
    for (Stamp now = stretch->from; now < stretch->until; now++) {
        const bool ends_window =
            (now + 1) % network->design.window == 0 || now + 1 == stretch->until;
        for (uint32_t number = 0; number < network->design.graph.routers; number++) {
            Router router =
                router_view_in(copy, network, stretch->arena, number, stretch->checkpoint);
            enter_cycle(&router, now);
            CYCLE_PHASES(WALK_PHASE, &router)
            if (network->design.takes_fingerprints && ends_window) {
                add_fingerprint(&router, now / network->design.window, 0, 1);
            }
        }
    }
}

#endif
