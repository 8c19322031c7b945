// Holds every flow that crosses a link at one rate, so that theory gives its throughput.
#include <anax/module.h>

ANAX_CONGESTION(1);
ANAX_DECIMAL_KEY(rate, 0.125, 0, 1, "The rate of each flow.");
ANAX_INTEGER_KEY(hold, 0, 0, 1000000, "The cycles after which the rate doubles; 0 for never.");
ANAX_COLUMN(paced, sum, "The packets that were held to the rate.");

typedef struct {
    bool has_begun;
} Flow;
ANAX_FLOW_STATE(Flow, 1);

ANAX_FN void on_arrived(Anax *at, const AnaxPacket *packet) {
    if (packet->hops == 1 && packet->created < 200) {
        anax_notify(at, 1);
    }
}

ANAX_FN void on_notice(Anax *at, uint32_t value) {
    if (!anax_flow_state(at)->has_begun) {
        anax_flow_state(at)->has_begun = true;
        anax_set_rate(at, anax_key(at, rate));
        anax_set_timer(at, (uint32_t)anax_key(at, hold));
    }
}

ANAX_FN void on_paced(Anax *at) {
    anax_record(at, paced, 1);
}

ANAX_FN void on_timer(Anax *at) {
    anax_set_rate(at, 2 * anax_rate(at));
}
