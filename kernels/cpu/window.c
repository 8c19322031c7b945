// The tuned schedule. A group runs a whole stretch while its state is in cache, its routers take
// turns by windows, and each phase visits only the ports that have work.
#include "kernels/cpu/window.h"
#include "kernels/cpu/scan.h"
#include "kernels/step.h"

#define JOIN(prefix, variant) prefix##variant
#define WITH_VARIANT(prefix, variant) JOIN(prefix, variant)

// Everything takes `wide`, a constant, so that routers of up to 64 ports use one word.
typedef __uint128_t PortSet;

MODEL_FN PortSet ports_at(uint32_t bits, uint32_t first, bool wide) {
    return wide ? (PortSet)bits << first : (uint64_t)bits << first;
}

MODEL_FN PortSet ports_below(uint32_t end) {
    return end < MAX_RADIX ? ((PortSet)1 << end) - 1 : ~(PortSet)0;
}

MODEL_FN uint32_t first_port_in(PortSet set, bool wide) {
    if (wide && (uint64_t)set == 0) {
        return 64 + (uint32_t)__builtin_ctzll((uint64_t)(set >> 64));
    }
    return (uint32_t)__builtin_ctzll((uint64_t)set);
}

MODEL_FN bool pop_port(PortSet *set, uint32_t *port, bool wide) {
    if (wide ? *set == 0 : (uint64_t)*set == 0) {
        return false;
    }
    *port = first_port_in(*set, wide);
    *set = wide ? *set & (*set - 1) : (uint64_t)*set & ((uint64_t)*set - 1);
    return true;
}

MODEL_FN PortSet due_ports(const Stamp *stamps, uint32_t count, Stamp now, bool wide) {
    PortSet due = 0;
    for (uint32_t first = 0; first < count; first += SCAN_PORTS) {
        due |= ports_at(scan_due(stamps + first, now), first, wide);
    }
    return due;
}

// Returns the outputs that were refilled.
MODEL_FN uint32_t receive(const Router *router, bool wide) {
    PortSet flits = 0;
    PortSet credits = 0;
    for (uint32_t kind = PORT_LOCAL; kind < PORT_KINDS; kind++) {
        const PortClass *links = &router->network->classes[kind];
        const WireEntry *row = wire_row(router->block, links, current_cycle(router));
        for (uint32_t first = 0; first < links->ports; first += SCAN_PORTS) {
            const Marks marks = scan_wire(row + first);
            flits |= ports_at(marks.flits, links->first_port + first, wide);
            credits |= ports_at(marks.credits, links->first_port + first, wide);
        }
    }
    uint32_t refilled = 0;
    for (uint32_t port = 0; pop_port(&flits, &port, wide);) {
        receive_flit(router, port, arriving_entry(router, port));
    }
    for (uint32_t port = 0; pop_port(&credits, &port, wide);) {
        const bool was_empty = receive_credit(router, port, arriving_entry(router, port));
        refilled |= was_empty ? awaited_bit(port) : 0;
    }
    return refilled;
}

MODEL_FN void allocate(const Router *router, PortSet inputs, uint32_t refilled, bool wide) {
    const Network *network = router->network;
    PortSet due = due_ports(router->wake_at, network->radix, router->now, wide);
    for (uint32_t first = 0; refilled != 0 && first < network->radix; first += SCAN_PORTS) {
        due |= ports_at(scan_awaiting(router->awaited + first, refilled), first, wide);
    }
    due &= inputs;
    for (uint32_t left = network->allocator_iterations; due != 0 && left > 0; left--) {
        PortSet bidders = 0;
        PortSet watching = 0;
        for (uint32_t port = 0; pop_port(&due, &port, wide);) {
            const bool bids = request_output(router, port);
            bidders |= ports_at(bids, port, wide);
            watching |= ports_at(!bids && input_is_still_due(router, port), port, wide);
        }
        // Grant and move can share a loop: a winner that clears the best bid makes no loser win.
        due = bidders != 0 ? watching : 0;
        for (uint32_t port = 0; pop_port(&bidders, &port, wide);) {
            if (is_granted(router, port)) {
                move_flit(router, port);
            } else {
                due |= ports_at(1, port, wide);
            }
        }
    }
}

MODEL_FN void run_window(const Stretch *stretch, uint32_t number, Stamp from, Stamp until,
                         bool wide, uint32_t features) {
    const Network *network = stretch->network;
    const PortSet inputs = ports_below(network->radix);
    const PortSet nodes = ports_below(network->shape.p);
    Router router = router_view(network, stretch->arena, number, stretch->checkpoint);
    router.features = features;
    for (router.now = from; router.now < until; router.now++) {
        const uint32_t refilled = receive(&router, wide);
        if (routing_signals(&router)) {
            routing_signal(&router, 0, 1);
        }
        allocate(&router, inputs, refilled, wide);
        PortSet due = due_ports(router.create_at, network->shape.p, router.now, wide) & nodes;
        for (uint32_t port = 0; pop_port(&due, &port, wide);) {
            serve_node(&router, port);
        }
    }
    if (network->takes_fingerprints) {
        add_fingerprint(&router, from / network->window, 0, 1);
    }
}

MODEL_FN void run_group(const Stretch *stretch, uint32_t group, bool wide, uint32_t features) {
    const Network *network = stretch->network;
    const uint32_t first = group * network->shape.a;
    for (Stamp from = stretch->from; from < stretch->until; from += network->window) {
        const Stamp until = min_u32(from + network->window, stretch->until);
        for (uint32_t number = first; number < first + network->shape.a; number++) {
            run_window(stretch, number, from, until, wide, features);
        }
    }
}

// Functions of their own, so that each gets all the registers.
#define SPECIALISED __attribute__((noinline)) static

SPECIALISED void run_basic_group(const Stretch *stretch, uint32_t group) {
    run_group(stretch, group, false, stretch->network->features & BASIC_FEATURES);
}

SPECIALISED void run_misrouting_group(const Stretch *stretch, uint32_t group) {
    run_group(stretch, group, false,
              (stretch->network->features & BASIC_MISROUTING_FEATURES) | MISROUTES);
}

SPECIALISED void run_narrow_group(const Stretch *stretch, uint32_t group) {
    run_group(stretch, group, false, stretch->network->features);
}

SPECIALISED void run_wide_group(const Stretch *stretch, uint32_t group) {
    run_group(stretch, group, true, stretch->network->features);
}

void WITH_VARIANT(run_group_, CPU_VARIANT)(const Stretch *stretch, uint32_t group) {
    if (stretch->network->features & HAS_WIDE_ROUTERS) {
        run_wide_group(stretch, group);
    } else if (needs_only(stretch->network, BASIC_FEATURES)) {
        run_basic_group(stretch, group);
    } else if (needs_only(stretch->network, BASIC_MISROUTING_FEATURES) &&
               (stretch->network->features & USES_MISROUTING)) {
        run_misrouting_group(stretch, group);
    } else {
        run_narrow_group(stretch, group);
    }
}
