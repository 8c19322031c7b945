// A congestion control for Anax. As it stands, a packet that has queued at its last router is
// marked, and its source is told. That halves its rate, and then recovers step by step. Change it,
// and run it again:
//
//     anax check congestion=./mine.h traffic=hotspot
//     anax run h=3 routing=olm traffic=hotspot congestion=none,qcn,./mine.h load=0.3
//
// `anax new header` writes module.h, which lists all that this file can declare and call.
#include <anax/module.h>

ANAX_CONGESTION(1);

// These are the keys mine.period and mine.step. Their numbers are the default, the least and the
// most. A decimal reaches the code as a whole number, in units of 1/ANAX_ONE.
ANAX_INTEGER_KEY(period, 500, 1, 1000000, "The cycles between two steps up, or two cuts.");
ANAX_DECIMAL_KEY(step, 0.002, 0.000001, 1, "The share of the full rate that each step adds.");

// These are the result columns mine.marked_share and mine.cuts.
ANAX_COLUMN(marked_share, mean, "The share of the measured packets that were marked.");
ANAX_COLUMN(cuts, sum, "How often a source halved a rate.");

// The mark.
ANAX_PACKET_BITS(1);

// A source has one of these for each destination towards which it is slowed down. It starts as
// zeros. The number is its size in bytes, or more.
typedef struct {
    uint64_t next_cut;
} Flow;
ANAX_FLOW_STATE(Flow, 8);

// At each router, as the packet takes a hop. Only the last router marks here, so that packets that
// are merely caught behind the congestion are spared.
ANAX_FN void on_leaving(Anax *at, const AnaxPacket *packet, uint32_t port) {
    const bool is_last = port < anax_first_link(at);
    if (is_last && packet->hops > 0 && anax_input_occupancy(at) > 3) {
        anax_set_bits(at, 1);
        anax_notify(at, 1);
    }
}

// At the destination.
ANAX_FN void on_delivered(Anax *at, const AnaxPacket *packet, uint64_t latency) {
    anax_record(at, marked_share, packet->bits);
}

// At the source, when a notice arrives. Anax paces the flow to its rate.
ANAX_FN void on_notice(Anax *at, uint32_t value) {
    Flow *flow = anax_flow_state(at);
    if (anax_cycle(at) >= flow->next_cut) {
        flow->next_cut = anax_cycle(at) + (uint64_t)anax_key(at, period);
        anax_set_rate(at, anax_rate(at) / 2 + ANAX_ONE / 10000);
        anax_set_timer(at, (uint32_t)anax_key(at, period));
        anax_record(at, cuts, 1);
    }
}

// Once the rate is back at ANAX_ONE, Anax forgets the flow.
ANAX_FN void on_timer(Anax *at) {
    const int64_t rate = anax_rate(at) + anax_key(at, step);
    anax_set_rate(at, rate < ANAX_ONE ? rate : ANAX_ONE);
    anax_set_timer(at, (uint32_t)anax_key(at, period));
}
