// QCN (IEEE 802.1Qau). Each link's input is a congestion point, which watches all its VCs together,
// and each limiter a reaction point.
#ifndef ANAX_KERNELS_CONGESTION_QCN_H
#define ANAX_KERNELS_CONGESTION_QCN_H

#include "kernels/congestion/qcn_equations.h"
#include "kernels/congestion/state.h"

// clang-format off
#define qcn_MEANING "IEEE 802.1Qau: inputs sample their queues, and sources cut their rates and win them back."

#define qcn_KEYS(KEY) \
    KEY(qcn_equilibrium, WHEN(congestion, value == CONGESTION_QCN), USUALLY(DECIMAL_ONE / 8), \
        DECIMAL_IN(ABOVE_ZERO, MAX_VCS * DECIMAL_ONE), \
        .help = "Q_eq, the queue that an input aims for, as a share of one VC's room.") \
    KEY(qcn_weight, WHEN(congestion, value == CONGESTION_QCN), USUALLY(2), \
        INTEGER_IN(0, 64), \
        .help = "w, the weight of the queue's growth since the last sample.") \
    KEY(qcn_levels, WHEN(congestion, value == CONGESTION_QCN), USUALLY(63), \
        INTEGER_IN(1, 1023), \
        .help = "The largest quantised feedback.") \
    KEY(qcn_sample, WHEN(congestion, value == CONGESTION_QCN), DERIVED(16 * point->packet_phits, "16 packets"), \
        INTEGER_IN(1, MAX_BUFFER_PHITS), .unit = "phits", \
        .help = "Arrivals between an input's samples without congestion. The largest feedback divides it by 8.") \
    KEY(qcn_jitter, WHEN(congestion, value == CONGESTION_QCN), USUALLY(DECIMAL_ONE / 100 * 15), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "The distance between samples varies by this share, either way.") \
    KEY(qcn_gain, WHEN(congestion, value == CONGESTION_QCN), USUALLY(DECIMAL_ONE / 128), \
        DECIMAL_IN(ABOVE_ZERO, DECIMAL_ONE), \
        .help = "G_d, the share of its rate that a source gives up for each unit of feedback.") \
    KEY(qcn_largest_cut, WHEN(congestion, value == CONGESTION_QCN), USUALLY(DECIMAL_ONE / 2), \
        DECIMAL_IN(ABOVE_ZERO, DECIMAL_ONE), \
        .help = "The most that one notice takes off a rate, as a share of it.") \
    KEY(qcn_least_rate, WHEN(congestion, value == CONGESTION_QCN), USUALLY(DECIMAL_ONE / 2000), \
        DECIMAL_IN(DECIMAL_ONE / 1000000, DECIMAL_ONE), .unit = "phits/cycle", \
        .help = "No rate is cut below this.") \
    KEY(qcn_counter, WHEN(congestion, value == CONGESTION_QCN), DERIVED(8 * point->packet_phits, "8 packets"), \
        INTEGER_IN(1, MAX_BUFFER_PHITS), .unit = "phits", \
        .help = "The byte counter: a rate rises each time this much has been sent without a notice.") \
    KEY(qcn_timer, WHEN(congestion, value == CONGESTION_QCN), DERIVED(125 * point->packet_phits / 2, "62.5 packets' time"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "cycles", \
        .help = "A rate also rises each time this long has passed without a notice.") \
    KEY(qcn_stages, WHEN(congestion, value == CONGESTION_QCN), USUALLY(5), \
        INTEGER_IN(0, 1000), \
        .help = "Rises of fast recovery, for the counter and for the timer. After them each runs twice as fast.") \
    KEY(qcn_active_step, WHEN(congestion, value == CONGESTION_QCN), USUALLY(DECIMAL_ONE / 500), \
        DECIMAL_IN(DECIMAL_ONE / 1000000, DECIMAL_ONE), .unit = "phits/cycle", \
        .help = "R_AI, added to the target rate at each rise of active increase.") \
    KEY(qcn_hyper_step, WHEN(congestion, value == CONGESTION_QCN), USUALLY(DECIMAL_ONE / 200), \
        DECIMAL_IN(DECIMAL_ONE / 1000000, DECIMAL_ONE), .unit = "phits/cycle", \
        .help = "R_HAI. The i-th rise of hyper-active increase adds i times this.")

#define qcn_READS(READ) \
    READ(qcn_equilibrium, equations.equilibrium) \
    READ(qcn_weight, equations.weight) \
    READ(qcn_levels, equations.levels) \
    READ(qcn_sample, equations.sample_phits) \
    READ(qcn_jitter, equations.jitter) \
    READ(qcn_gain, equations.gain) \
    READ(qcn_largest_cut, equations.largest_cut) \
    READ(qcn_least_rate, equations.least_rate) \
    READ(qcn_counter, equations.counter_phits) \
    READ(qcn_timer, equations.timer_cycles) \
    READ(qcn_stages, equations.stages) \
    READ(qcn_active_step, equations.active_step) \
    READ(qcn_hyper_step, equations.hyper_step)
// clang-format on

typedef struct {
    QcnSettings equations;
    uint32_t points_offset;
} qcn_Settings;

typedef struct {
    uint32_t sampled_flits, phits_until_sample;
} CongestionPoint;

MODEL_FN CongestionPoint *congestion_point(const Router *router, uint32_t port) {
    return (CongestionPoint *)hot_part(router, SETTINGS(router, qcn)->points_offset) + port;
}

MODEL_FN uint32_t sampling_bits(const Router *router, uint32_t port) {
    return random_words(router->network->seed,
                        router->number * MAX_RADIX + kind_of(router)->first_label + port,
                        DRAW_SAMPLE, current_cycle(router))
        .word[0];
}

// Ports start at different places in the sampling distance, as if they had long been running.
MODEL_FN void qcn_on_start(const Router *router, uint32_t port) {
    congestion_point(router, port)->phits_until_sample =
        1 +
        random_below(sampling_bits(router, port), SETTINGS(router, qcn)->equations.sample_phits);
}

MODEL_FN void qcn_on_arrived(const Router *router, uint32_t port, uint32_t vc) {
    if (is_node_port(router, port) || !is_network_port(router, port)) {
        return;
    }
    const QcnSettings *qcn = &SETTINGS(router, qcn)->equations;
    const Port *input = &router->ports[port];
    const Packet *flit = queued_packet(router, input, vc, vc_of(router, input, vc)->count - 1U);
    CongestionPoint *point = congestion_point(router, port);
    if (point->phits_until_sample > on_flit_phits(router, flit)) {
        point->phits_until_sample -= on_flit_phits(router, flit);
        return;
    }
    const uint64_t phits = router->design->flit_phits; // The queue counts the room that it takes.
    const LinkClass *links = class_of(router, input);
    uint32_t flits = 0;
    for (uint32_t each = 0; each < links->vcs; each++) {
        flits += vc_of(router, input, each)->count;
    }
    flits--; // The queue that this flit finds, so that a link without one is never congested.
    const uint64_t equilibrium = max_u64(links->slots * phits * qcn->equilibrium / DECIMAL_ONE, 1);
    const uint32_t feedback =
        qcn_feedback(qcn, flits * phits, point->sampled_flits * phits, equilibrium);
    point->sampled_flits = flits;
    point->phits_until_sample = qcn_sample_distance(qcn, feedback, sampling_bits(router, port));
    if (feedback > 0) {
        notify_source(router, port, flit, feedback, false);
    }
}

MODEL_FN QcnRate *rate_of(Limiter *limiter) {
    return (QcnRate *)limiter->pace;
}

MODEL_FN void adopt_qcn_rate(const Router *router, Limiter *limiter) {
    const uint64_t at_line_rate = cycles_for_phits(
        (uint64_t)router->design->packet_phits * TICKS_IN_CYCLE, router->design->graph.line_ticks);
    const QcnRate *rate = rate_of(limiter);
    limiter->gap = qcn_is_limiting(rate) ? at_line_rate * DECIMAL_ONE / rate->current : 0;
}

MODEL_FN void qcn_on_pace_start(const Router *router UNUSED, Limiter *limiter) {
    *rate_of(limiter) = qcn_line_rate();
}

MODEL_FN void qcn_on_pace_notice(const Router *router, Limiter *limiter, const Notice *notice) {
    qcn_decrease(&SETTINGS(router, qcn)->equations, rate_of(limiter), notice->value,
                 current_cycle(router));
    adopt_qcn_rate(router, limiter);
}

MODEL_FN void qcn_on_pace_sent(const Router *router, Limiter *limiter, uint32_t phits) {
    if (qcn_is_limiting(rate_of(limiter))) {
        qcn_count_packet(&SETTINGS(router, qcn)->equations, rate_of(limiter), phits);
        adopt_qcn_rate(router, limiter);
    }
}

MODEL_FN uint64_t qcn_on_pace_time(const Router *router, Limiter *limiter) {
    QcnRate *rate = rate_of(limiter);
    if (rate->timer_at <= current_cycle(router)) {
        qcn_pass_time(&SETTINGS(router, qcn)->equations, rate, current_cycle(router));
        adopt_qcn_rate(router, limiter);
    }
    return qcn_is_limiting(rate) ? rate->timer_at : NEVER_CYCLE;
}

#ifndef ANAX_DEVICE_CODE
_Static_assert(sizeof(QcnRate) <= sizeof(Limiter){0}.pace, "a limiter holds the rate");

static inline void qcn_on_lay_out(Network *network, Room *room) {
    SETTINGS_IN(network, qcn)->points_offset =
        claim_hot(room, network->design.graph.radix * sizeof(CongestionPoint));
}
#endif

#endif
