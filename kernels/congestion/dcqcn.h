// DCQCN. Outputs mark packets, receivers answer marks with notices, and each limiter is a reaction
// point.
#ifndef ANAX_KERNELS_CONGESTION_DCQCN_H
#define ANAX_KERNELS_CONGESTION_DCQCN_H

#include "kernels/congestion/dcqcn_defaults.h"
#include "kernels/congestion/ecn.h"
#include "kernels/congestion/state.h"

// clang-format off
#define dcqcn_MEANING "RoCE's DCQCN: outputs mark packets by ECN, receivers echo the marks, and sources cut their rates and win them back."
#define dcqcn_PACKET_BITS 2

#define BY_FORM(paper, nvidia) (point->dcqcn_form == DCQCN_PAPER ? (paper) : (nvidia))
#define DCQCN_PERIOD(microseconds) DCQCN_DEFAULT(usual_dcqcn_period(DCQCN_SITE, microseconds))

#define dcqcn_KEYS(KEY) \
    KEY(dcqcn_form, WHEN(congestion, value == CONGESTION_DCQCN), USUALLY(DCQCN_PAPER), \
        ONE_OF(WORDS("paper", "nvidia"), WORDS( \
            "As published in 2015: each notice cuts the rate, and a timer and a byte counter raise it.", \
            "As HPCC models NVIDIA's adapters: every mark is echoed, cuts keep a period apart, and only a timer raises the rate.")), \
        .help = "The rules that sources follow. It also sets the defaults of the other keys.") \
    KEY(ecn_max, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(DCQCN_DEFAULT(usual_ecn_max(DCQCN_SITE)), "500 kB, nvidia 1600 kB, for each 100 Gb/s; less with small buffers"), \
        INTEGER_IN(0, MOST_ECN_PHITS), .unit = "phits", \
        .help = "K_max. Every packet is marked while more than this waits for its output.") \
    KEY(ecn_min, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(DCQCN_DEFAULT(usual_ecn_min(DCQCN_SITE, point->ecn_max)), "12.5 kB, nvidia 400 kB, for each 100 Gb/s; less with small buffers"), \
        INTEGER_IN(0, MOST_ECN_PHITS), .unit = "phits", \
        .help = "K_min. No packet is marked while at most this waits for its output.") \
    KEY(ecn_probability, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(DCQCN_DEFAULT(usual_ecn_probability(DCQCN_SITE)), "0.01, or up to 0.4 with small buffers; nvidia 0.2"), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "P_max. The chance of a mark rises linearly to this from ecn_min to ecn_max.") \
    KEY(dcqcn_gain, WHEN(congestion, value == CONGESTION_DCQCN), USUALLY(DECIMAL_ONE / 256), \
        DECIMAL_IN(DECIMAL_ONE / 100000, DECIMAL_ONE), \
        .help = "g, the weight of the latest period in alpha. A cut takes alpha/2 of a rate.") \
    KEY(dcqcn_notice_period, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(BY_FORM(DCQCN_PERIOD(50), 0), "50 us, nvidia 0; less with small buffers"), \
        INTEGER_IN(0, MAX_NODE_SETTING), .unit = "cycles", \
        .help = "The least time between a receiver's notices to one source.") \
    KEY(dcqcn_cut_period, WHEN(dcqcn_form, value == DCQCN_NVIDIA), DERIVED(DCQCN_PERIOD(4), "4 us; less with small buffers"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "cycles", \
        .help = "The least time between two cuts of a rate.") \
    KEY(dcqcn_alpha_period, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(DCQCN_DEFAULT(usual_alpha_period(DCQCN_SITE)), "55 us, nvidia 1 us; other with small buffers"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "cycles", \
        .help = "Alpha decays each time this long has passed without a notice.") \
    KEY(dcqcn_timer, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(DCQCN_PERIOD(BY_FORM(55, 300)), "55 us, nvidia 300 us; less with small buffers"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "cycles", \
        .help = "A rate rises each time this long has passed without a cut.") \
    KEY(dcqcn_counter, WHEN(dcqcn_form, value == DCQCN_PAPER), DERIVED(DCQCN_DEFAULT(usual_dcqcn_counter(DCQCN_SITE)), "10 MB; less with small buffers"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "phits", \
        .help = "The byte counter: a rate also rises each time this much has been sent without a cut.") \
    KEY(dcqcn_stages, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(BY_FORM(5, 1), "5, nvidia 1"), \
        INTEGER_IN(0, 1000), \
        .help = "F, the count of rises that ends fast recovery, in which the target rate stays.") \
    KEY(dcqcn_active_step, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(BY_FORM(DECIMAL_ONE / 1000, DECIMAL_ONE / 5000), "0.001, nvidia 0.0002"), \
        DECIMAL_IN(DECIMAL_ONE / 1000000, DECIMAL_ONE), \
        .help = "R_AI, what the target rate gains in additive increase, as a share of the node's link.") \
    KEY(dcqcn_hyper_step, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(BY_FORM(DECIMAL_ONE / 200, DECIMAL_ONE / 500), "0.005, nvidia 0.002"), \
        DECIMAL_IN(DECIMAL_ONE / 1000000, DECIMAL_ONE), \
        .help = "R_HAI, the step of hyper increase, as a share of the node's link.") \
    KEY(dcqcn_least_rate, WHEN(congestion, value == CONGESTION_DCQCN), DERIVED(BY_FORM(DECIMAL_ONE / 400, DECIMAL_ONE / 100), "0.0025, nvidia 0.01"), \
        DECIMAL_IN(DECIMAL_ONE / 1000000, DECIMAL_ONE / 2), \
        .help = "No rate is cut below this share of the node's link.")

#define dcqcn_RULES(RULE) \
    RULE(point->ecn_min <= point->ecn_max, BLAME(KEY(ecn_min), KEY(ecn_max)), \
        "ecn_min must be at most ecn_max, which is %" PRId64 " phits here; give both", point->ecn_max)

#define WARN_OF_THRESHOLD(WARN, is_due, key, outcome) \
    WARN(is_used && (is_due), KEY(key), \
        "an output's queue and two full inputs hold only %" PRId64 " phits, so " outcome "; lower it, or raise output_buffer and the links' buffers", \
        dcqcn_room(DCQCN_SITE))

#define dcqcn_WARNINGS(WARN) \
    WARN(is_used && dcqcn_room(DCQCN_SITE) < 2 * point->packet_phits, KEY(packet_phits), \
        "under two packets can wait for an output, too few for ECN to tell a queue from a collision, so DCQCN leaves links idle; shorten packets, or raise local_buffer") \
    WARN_OF_THRESHOLD(WARN, point->ecn_min >= dcqcn_room(DCQCN_SITE), ecn_min, "few packets or none will be marked") \
    WARN_OF_THRESHOLD(WARN, point->ecn_min < dcqcn_room(DCQCN_SITE) && point->ecn_max > dcqcn_room(DCQCN_SITE), ecn_max, "buffers may fill while marks are still rare")

#define dcqcn_COLUMNS(COLUMN) \
    COLUMN(marked_share, 6, NULL, \
        "Under DCQCN, the share of the delivered packets that carried an ECN mark.", .range = ZERO_TO_ONE)

#define dcqcn_READS(READ) \
    READ(ecn_min, ecn.least_phits) \
    READ(ecn_max, ecn.most_phits) \
    READ(ecn_probability, ecn.probability) \
    READ(dcqcn_notice_period, notice_period) \
    READ(dcqcn_form, equations.form) \
    READ(dcqcn_gain, equations.gain) \
    READ(dcqcn_cut_period, equations.cut_period) \
    READ(dcqcn_alpha_period, equations.alpha_period) \
    READ(dcqcn_timer, equations.timer_cycles) \
    READ(dcqcn_counter, equations.counter_phits) \
    READ(dcqcn_stages, equations.stages) \
    READ(dcqcn_active_step, equations.active_step) \
    READ(dcqcn_hyper_step, equations.hyper_step) \
    READ(dcqcn_least_rate, equations.least_rate)
// clang-format on

// A packet's bits.
enum {
    ECN_MARKED = 1,
    ECN_WAITS_IN_NODE = 2 // So its first router does not count it.
};

enum {
    MOST_ECHO_ENTRIES = 1024
};

typedef struct {
    uint64_t marks_offset; // Of a count for each group.
    DcqcnSettings equations;
    EcnSettings ecn;
    uint32_t notice_period, echo_entries, echoes_offset, rates_offset;
} dcqcn_Settings;

// A receiver's last notice to a source. One that shares its entry with another may be told sooner.
typedef struct {
    uint64_t quiet_until;
    uint32_t source;
} Echo;

MODEL_FN const EcnSettings *ecn_of(const Router *router) {
    return &SETTINGS(router, dcqcn)->ecn;
}

MODEL_FN void count_waiting_flit(const Router *router, uint32_t port, Plan plan,
                                 const Packet *packet, int64_t change) {
    if (!is_node_port(router, port) || !(PACKET_BITS(router, packet, dcqcn) & ECN_WAITS_IN_NODE)) {
        change_demand(router, ecn_of(router), plan.hop.port, packet, change);
    }
}

MODEL_FN void dcqcn_on_entering(const Router *router, uint32_t port, Packet *packet) {
    if (!finds_node_link_free(router, ecn_of(router), port, packet)) {
        SET_PACKET_BITS(router, packet, dcqcn, ECN_WAITS_IN_NODE);
    }
}

MODEL_FN void dcqcn_on_arrival_planned(const Router *router, uint32_t port, uint32_t vc,
                                       Plan plan) {
    const Port *input = &router->ports[port];
    const uint32_t last = vc_of(router, input, vc)->count - 1U;
    count_waiting_flit(router, port, plan, queued_packet(router, input, vc, last), 1);
}

MODEL_FN void dcqcn_on_bid(const Router *router, uint32_t port UNUSED, Hop hop) {
    note_demand(router, ecn_of(router), hop.port);
}

// A packet's last flit carries its mark.
MODEL_FN void dcqcn_on_granted(const Router *router, uint32_t port, Hop hop,
                               uint32_t phits UNUSED) {
    const Port *input = &router->ports[port];
    if (is_lane(router, hop.vc)) {
        return;
    }
    Packet *flit = head_packet(router, input, input->requesting_vc);
    const uint32_t before =
        has_worms(router) ? worm_of(router, input, input->requesting_vc)->flits_sent : 0;
    const bool is_last = (before + 1) * router->design->flit_phits >= on_packet_phits(router, flit);
    if (is_last && is_network_port(router, hop.port) &&
        draws_mark(router, ecn_of(router), port, hop.port)) {
        SET_PACKET_BITS(router, flit, dcqcn, ECN_MARKED);
    }
}

MODEL_FN void dcqcn_on_crossed(const Router *router, const Crossing *flit) {
    const dcqcn_Settings *own = SETTINGS(router, dcqcn);
    const Packet *packet = flit->packet;
    count_waiting_flit(router, flit->port, plan_for(router, flit->port, flit->vc, packet), packet,
                       -1);
    if (!is_node_port(router, flit->hop.port) ||
        !(PACKET_BITS(router, packet, dcqcn) & ECN_MARKED)) {
        return;
    }
    Echo *echo = (Echo *)(router->block + own->echoes_offset) +
                 (flit->hop.port * own->echo_entries + packet->source % own->echo_entries);
    if (echo->source != packet->source || echo->quiet_until <= current_cycle(router)) {
        echo->source = packet->source;
        echo->quiet_until = current_cycle(router) + own->notice_period;
        notify_source(router, flit->port, packet, 1, false);
    }
}

MODEL_FN void dcqcn_on_delivered(const Router *router, const Packet *packet, Hop hop UNUSED,
                                 uint64_t latency UNUSED) {
    if (is_measuring(router) && (PACKET_BITS(router, packet, dcqcn) & ECN_MARKED)) {
        uint64_t *marks = (uint64_t *)(router->arena + SETTINGS(router, dcqcn)->marks_offset);
        combine_add(&marks[address_group(router->here)], 1);
    }
}

// It is too large for a limiter's own room.
MODEL_FN DcqcnRate *dcqcn_rate_of(const Router *router, const Limiter *limiter) {
    const Limiter *first =
        (const Limiter *)(router->block + throttling_of(router)->limiters_offset);
    return (DcqcnRate *)(router->block + SETTINGS(router, dcqcn)->rates_offset) + (limiter - first);
}

MODEL_FN void adopt_dcqcn_rate(const Router *router, Limiter *limiter) {
    const uint64_t at_line_rate = cycles_for_phits(
        (uint64_t)router->design->packet_phits * TICKS_IN_CYCLE, router->design->graph.line_ticks);
    const DcqcnRate *rate = dcqcn_rate_of(router, limiter);
    limiter->gap = dcqcn_is_limiting(rate) ? at_line_rate * DECIMAL_ONE / rate->current : 0;
}

MODEL_FN void dcqcn_on_pace_start(const Router *router, Limiter *limiter) {
    *dcqcn_rate_of(router, limiter) = dcqcn_line_rate();
}

MODEL_FN void dcqcn_on_pace_notice(const Router *router, Limiter *limiter,
                                   const Notice *notice UNUSED) {
    dcqcn_take_notice(&SETTINGS(router, dcqcn)->equations, dcqcn_rate_of(router, limiter),
                      current_cycle(router));
    adopt_dcqcn_rate(router, limiter);
}

MODEL_FN void dcqcn_on_pace_sent(const Router *router, Limiter *limiter, uint32_t phits) {
    dcqcn_count_packet(&SETTINGS(router, dcqcn)->equations, dcqcn_rate_of(router, limiter), phits);
    adopt_dcqcn_rate(router, limiter);
}

MODEL_FN uint64_t dcqcn_on_pace_time(const Router *router, Limiter *limiter) {
    DcqcnRate *rate = dcqcn_rate_of(router, limiter);
    const uint32_t before = rate->current;
    dcqcn_pass_time(&SETTINGS(router, dcqcn)->equations, rate, current_cycle(router));
    if (rate->current != before) {
        adopt_dcqcn_rate(router, limiter);
    }
    return dcqcn_is_limiting(rate) ? dcqcn_next_change(rate) : NEVER_CYCLE;
}

#ifndef ANAX_DEVICE_CODE
static inline void dcqcn_on_lay_out(Network *network, Room *room) {
    dcqcn_Settings *own = SETTINGS_IN(network, dcqcn);
    const Graph *graph = &network->design.graph;
    const uint64_t nodes = graph->classes[NODE_LINKS].ports;
    const uint64_t limiters = nodes * SETTINGS_IN(network, throttling)->limiters;
    own->echo_entries = min_u32(graph->terminals, MOST_ECHO_ENTRIES);
    own->ecn.demands_offset = claim_in_block(room, graph->radix * sizeof(Demand));
    own->ecn.node_clocks_offset = claim_in_block(room, nodes * sizeof(uint64_t));
    own->rates_offset = claim_in_block(room, limiters * sizeof(DcqcnRate));
    own->echoes_offset = claim_in_block(room, nodes * own->echo_entries * sizeof(Echo));
    own->marks_offset = claim_results(room, graph->groups * sizeof(uint64_t));
}

static inline void dcqcn_on_measure(const Latencies *all, ModuleColumns *columns) {
    const Network *network = all->run->network;
    const uint64_t marks = sum_of_results(all->run, SETTINGS_IN(network, dcqcn)->marks_offset,
                                          network->design.graph.groups);
    columns->marked_share = figure_ratio((double)marks, (double)all->count);
}
#endif

#endif
