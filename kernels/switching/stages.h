// A router that allocates VCs in a stage of their own. A packet at the
// head of a VC is routed, then wins a VC of its output, and only then asks for the switch. It holds
// that VC until its last flit has crossed, with or without credits, and an ejection port has VCs
// too.
//
// Both allocators work in the same phases: an input bids for VCs as it requests, and learns what it
// has won as it is granted.
#ifndef ANAX_KERNELS_SWITCHING_STAGES_H
#define ANAX_KERNELS_SWITCHING_STAGES_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define HAS_STAGES(point) ((point)->flow_control == FLOW_CONTROL_WORMHOLE && (point)->vc_allocator != VC_ALLOCATOR_NONE)
#define stages_WANTED HAS_STAGES(point)

#define stages_KEYS(KEY) \
    KEY(vc_allocator, WHEN(flow_control, value == FLOW_CONTROL_WORMHOLE), USUALLY(VC_ALLOCATOR_NONE), \
        ONE_OF(WORDS("none", "separable", "islip"), WORDS( \
            "A packet takes its next VC as it wins the switch.", \
            "It first asks for one free VC, the next in turn, which takes a step.", \
            "It first asks for all the free VCs, and accepts the next in turn of those that grant.")), \
        .help = "How a packet gets a VC of its output.") \
    KEY(head_delay, WHEN(vc_allocator, value != VC_ALLOCATOR_NONE), USUALLY(0), \
        INTEGER_IN(0, MAX_ROUTER_DELAY), .unit = "cycles", \
        .help = "A packet waits this long at the head of its VC before it asks for the next. internal_speedup divides it.") \
    KEY(exclusive_vcs, WHEN(vc_allocator, value != VC_ALLOCATOR_NONE), USUALLY(false), NO_OR_YES, \
        .help = "A VC is free only once all its credits are back, so it never holds two packets.")

#define stages_RULES(RULE) \
    RULE(point->input_queues == INPUT_QUEUES_FIFO, BLAME(KEY(vc_allocator), KEY(input_queues)), \
        "the VC allocator serves only the head of a VC; use input_queues=fifo or vc_allocator=none") \
    RULE(priority_levels(point) == 1, BLAME(KEY(vc_allocator), JOB_KEY(priority)), \
        "the VC allocator knows no priorities; use vc_allocator=none") \
    RULE(!point->exclusive_vcs || !point->allow_deadlock, BLAME(KEY(exclusive_vcs), KEY(allow_deadlock)), \
        "a deadlock among VCs that are not full would pass for saturation; give the routing the VCs that it needs") \
    RULE(point->input_speedup == 1 || point->flit_phits == 1, BLAME(KEY(vc_allocator), KEY(input_speedup), KEY(flit_phits)), \
        "with a VC allocator, input_speedup needs flit_phits=1")

#define stages_READS(READ) \
    READ(vc_allocator, allocator) \
    READ(head_delay, head_delay) \
    READ(vc_choice, vc_choice) \
    READ(exclusive_vcs, is_exclusive)
// clang-format on

enum {
    VC_ALLOCATOR_NONE,
    VC_ALLOCATOR_SEPARABLE,
    VC_ALLOCATOR_ISLIP
};

// The highest bid for a VC wins. From the top: the step, the packet's age, the bidder's turn. So no
// bid need be cleared before the next checkpoint.
enum {
    ROUTER_VCS = MAX_RADIX * MAX_VCS,
    VC_BID_AGE_SHIFT = 12,
    VC_BID_STEP_SHIFT = 44
};

typedef struct {
    uint32_t allocator, head_delay, is_exclusive, vc_choice;
} stages_Settings;

// The masks have a bit for each VC of the input.
typedef struct {
    uint16_t routed, asking, holding;
    uint8_t next_output, next_vc; // The first in turn for the switch.
} StagedInput;

// One for each VC. Turns count the router's VCs as vc_number does, and name the first in turn.
typedef struct {
    uint64_t best_bid; // For it as an output's VC, and likewise next_bidder.
    uint16_t next_bidder, next_wanted;
    Hop wanted; // By the head of the input's VC, while it is asking.
} VcClaim;

MODEL_FN StagedInput *staged_input(const Router *router, uint32_t port) {
    return (StagedInput *)hot_part(router, router->design->own_inputs_offset) + port;
}

MODEL_FN VcClaim *claims_of(const Router *router, uint32_t port) {
    return (VcClaim *)(router->block + router->design->own_vcs_offset) +
           router->ports[port].first_vc;
}

MODEL_FN uint32_t vc_number(uint32_t port, uint32_t vc) {
    return port * MAX_VCS + vc;
}

// The lowest set bit from `first` on, or else the lowest of all.
MODEL_FN uint32_t next_in_turn(uint32_t bits, uint32_t first) {
    const uint32_t later = bits >> first << first;
    return lowest_bit(later != 0 ? later : bits);
}

// Of these VCs of an output, the one that an input's VC prefers.
MODEL_FN uint32_t preferred_vc(const VcClaim *own, uint32_t output, uint32_t vcs) {
    return next_in_turn(vcs, own->next_wanted / MAX_VCS == output ? own->next_wanted % MAX_VCS : 0);
}

MODEL_FN uint32_t age_of_head(const Router *router, uint32_t port, uint32_t vc) {
    if (router->design->arbiter != ARBITER_OLDEST_FIRST) {
        return 0;
    }
    const uint64_t created = head_packet(router, &router->ports[port], vc)->created;
    return (uint32_t)min_u64(current_cycle(router) - created, UINT32_MAX);
}

// A bit in the lower half for each free VC in the hop's range, and one in the upper half if it has
// a credit too.
MODEL_FN uint32_t free_vcs(const Router *router, Hop hop) {
    uint32_t vcs = 0;
    ROLLED for (uint32_t vc = bottom_vc(hop); vc <= top_vc(hop); vc++) {
        const uint32_t has_credit = account_of(router, hop.port, vc)->credits > 0;
        vcs |= (vc_has_rested(router, hop.port, vc) ? 1 | has_credit << MAX_VCS : 0) << vc;
    }
    return vcs;
}

// The hop that a routed head wants, with its range of VCs; or no_hop.
MODEL_FN Hop wanted_hop(const Router *router, uint32_t port, uint32_t vc) {
    const Port *input = &router->ports[port];
    const Plan plan = plan_of(router, vc_of(router, input, vc));
    const Head head = {port, vc, &plan, head_packet(router, input, vc)};
    Wait unheeded = {NEVER, 0}; // The head tries again at the next step.
    Hop hop = plan.hop;
    if (plan.detour.port != NO_PORT) {
        // A routing's choice vouches only for this VC, and an escape may depend on that.
        hop = on_choose(router, head, &unheeded);
        hop.vc = hop.port == NO_PORT ? hop.vc : (uint8_t)best_vc(router, hop);
    }
    if (hop.port != NO_PORT && is_node_port(router, hop.port) &&
        SETTINGS(router, stages)->vc_choice != VC_CHOICE_FIXED) {
        const uint32_t top = router->design->graph.classes[NODE_LINKS].vcs - 1;
        hop.vc = (uint8_t)(top << VC_RANGE_SHIFT | top);
    }
    return hop;
}

// For a head that is ready and holds no VC, once in a step. Returns whether it has asked for one
// while some free one has a credit.
MODEL_FN bool ask_for_vc(const Router *router, uint32_t port, uint32_t vc) {
    const stages_Settings *settings = SETTINGS(router, stages);
    StagedInput *stage = staged_input(router, port);
    Vc *queue = vc_of(router, &router->ports[port], vc);
    if (settings->head_delay != 0 && !(stage->routed >> vc & 1)) {
        stage->routed |= (uint16_t)(1U << vc);
        queue->ready_at = router->now + settings->head_delay;
        return false;
    }
    queue->ready_at = router->now + 1;
    const Hop hop = wanted_hop(router, port, vc);
    const uint32_t free = hop.port == NO_PORT ? 0 : free_vcs(router, hop);
    if (free == 0) {
        return false;
    }
    VcClaim *own = &claims_of(router, port)[vc];
    own->wanted = hop;
    stage->asking |= (uint16_t)(1U << vc);
    uint32_t asked = free % (1U << MAX_VCS);
    if (settings->allocator == VC_ALLOCATOR_SEPARABLE) {
        own->wanted.vc = (uint8_t)preferred_vc(own, hop.port, asked);
        asked = 1U << own->wanted.vc;
    }
    const uint32_t number = vc_number(port, vc);
    const uint64_t bid = (uint64_t)(router->now + 1) << VC_BID_STEP_SHIFT |
                         (uint64_t)age_of_head(router, port, vc) << VC_BID_AGE_SHIFT |
                         (ROUTER_VCS - 1 - number);
    ROLLED for (; asked != 0; asked &= asked - 1) {
        VcClaim *claim = &claims_of(router, hop.port)[lowest_bit(asked)];
        combine_max(&claim->best_bid, bid | (number >= claim->next_bidder ? ROUTER_VCS : 0U));
    }
    return free >> MAX_VCS != 0;
}

// For a head that has asked. What it writes for an output's VC is read only while requesting.
MODEL_FN void take_vc_if_won(const Router *router, uint32_t port, uint32_t vc) {
    VcClaim *own = &claims_of(router, port)[vc];
    Hop hop = own->wanted;
    VcClaim *claims = claims_of(router, hop.port);
    const uint32_t number = vc_number(port, vc);
    uint32_t won = 0;
    ROLLED for (uint32_t each = bottom_vc(hop); each <= top_vc(hop); each++) {
        const uint64_t bid = claims[each].best_bid;
        won |= (uint32_t)((bid >> VC_BID_STEP_SHIFT == router->now + 1) &
                          (bid % ROUTER_VCS == ROUTER_VCS - 1 - number))
               << each;
    }
    if (won == 0) {
        return;
    }
    hop.vc = (uint8_t)preferred_vc(own, hop.port, won);
    own->next_wanted = (uint16_t)(vc_number(hop.port, hop.vc) + 1);
    claims[hop.vc].next_bidder = (uint16_t)(number + 1);
    *rested_at(router, &router->ports[hop.port], hop.vc) = NEVER;
    keep_plan(router, vc_of(router, &router->ports[port], vc), fixed_plan(hop));
    staged_input(router, port)->holding |= (uint16_t)(1U << vc);
}

MODEL_FN bool stages_on_settle(const Router *router, uint32_t port) {
    StagedInput *stage = staged_input(router, port);
    if (SELDOM(stage->asking != 0)) {
        ROLLED for (uint32_t rest = stage->asking; rest != 0; rest &= rest - 1) {
            take_vc_if_won(router, port, lowest_bit(rest));
        }
        stage->asking = 0;
        return router->ports[port].requesting_vc != NO_PORT;
    }
    return true;
}

MODEL_FN void pass_turns(const Router *router, uint32_t port, uint32_t vc, uint32_t output) {
    StagedInput *stage = staged_input(router, port);
    stage->next_output = (uint8_t)(output + 1);
    stage->next_vc = (uint8_t)((vc + 1) % MAX_VCS);
}

// A node takes every flit at once, so an exclusive VC to it is free after a credit's round trip.
MODEL_FN Stamp vc_free_again_at(const Router *router, const Crossing *flit) {
    const Design *design = router->design;
    const Stamp passed = router->now + on_flit_phits(router, flit->packet) + design->packet_gap;
    const uint32_t round_trip = 2 + design->router_delay + design->credit_delay;
    return design->has_exclusive_vcs && is_node_port(router, flit->hop.port)
               ? max_u32(passed, first_step_of(router, router->cycle + round_trip))
               : passed;
}

MODEL_FN void stages_on_crossed(const Router *router, const Crossing *flit) {
    pass_turns(router, flit->port, flit->vc, flit->hop.port);
    if (SELDOM(flit->is_last)) {
        StagedInput *stage = staged_input(router, flit->port);
        stage->holding &= (uint16_t) ~(1U << flit->vc);
        stage->routed &= (uint16_t) ~(1U << flit->vc);
        *rested_at(router, &router->ports[flit->hop.port], flit->hop.vc) =
            vc_free_again_at(router, flit);
    }
}

MODEL_FN void stages_on_checkpoint(const Router *router, uint32_t port, Progress *progress UNUSED) {
    for (uint32_t vc = 0; vc < class_of(router, &router->ports[port])->vcs; vc++) {
        claims_of(router, port)[vc].best_bid = 0;
    }
}

MODEL_FN uint64_t stages_on_fingerprint(const Router *router, uint32_t port) {
    const StagedInput *stage = staged_input(router, port);
    return (uint64_t)stage->routed << 32 | (uint32_t)stage->holding << 16 |
           (uint32_t)stage->next_output << 8 | stage->next_vc;
}

#ifndef ANAX_DEVICE_CODE
// Only congestion controls and short packets tell a worm's flits apart.
static inline void stages_on_configure(Network *network) {
    Design *design = &network->design;
    design->has_exclusive_vcs = SETTINGS_IN(network, stages)->is_exclusive;
    const bool marks_flits = design->modules & (MODULE_BIT(throttling) | MODULE_BIT(short_packets));
    design->features |=
        HAS_DELAYS | (design->features & HAS_WORMS && !marks_flits ? SHARES_RECORDS : 0U);
}

static inline void stages_on_lay_out(Network *network, Room *room) {
    Design *design = &network->design;
    design->own_inputs_offset = claim_hot(room, design->graph.radix * sizeof(StagedInput));
    design->own_vcs_offset = claim_in_block(room, design->router_vcs * sizeof(VcClaim));
}
#endif

#endif
