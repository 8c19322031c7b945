// BookSim's input-queued router, as changes to switch=booksim.
#include "host/config/peers/booksim.h"

#include <string.h>

static int64_t larger(int64_t left, int64_t right) {
    return left > right ? left : right;
}

static void translate_buffers(Translation *translation, BooksimNetwork network) {
    const int64_t vcs = peer_at_least(translation, "num_vcs", 1);
    const char *source = peer_integer(translation, "buf_size") > 0 ? "buf_size" : "vc_buf_size";
    const int64_t room = peer_at_least(translation, source, 1) / (*source == 'b' ? vcs : 1);
    const int64_t packet = peer_at_least(translation, "packet_size", 1);
    peer_set_integer(translation, "packet_size", "packet_phits", packet);
    if (network.has_local_links) {
        peer_set_integer(translation, source, "local_buffer", room);
    }
    if (network.has_global_links) {
        peer_set_integer(translation, source, "global_buffer", room);
    }
    if (!network.is_dragonfly) { // Its routings name one VC for each hop, the first included.
        if (network.has_local_links) {
            peer_set_integer(translation, "num_vcs", "local_vcs", vcs);
        }
        if (network.has_global_links) {
            peer_set_integer(translation, "num_vcs", "global_vcs", vcs);
        }
        peer_set_integer(translation, "num_vcs", "injection_vcs", vcs);
    }
    // A packet enters whole in Anax, and in BookSim as soon as its first flit fits.
    peer_set_integer(translation, source, "injection_buffer", room + packet - 1);
    if (peer_decimal(translation, "internal_speedup") > DECIMAL_ONE) {
        // Without a limit of its own, the queue holds what the next router has credits for.
        const int64_t limit = peer_integer(translation, "output_buffer_size");
        peer_set_integer(translation, "output_buffer_size", "output_buffer",
                         limit < 0 ? vcs * room : limit + 1);
    }
}

static void translate_pipeline(Translation *translation, BooksimNetwork network) {
    const int64_t routing = peer_at_least(translation, "routing_delay", 0);
    const int64_t vc_allocation = peer_at_least(translation, "vc_alloc_delay", 1);
    const int64_t switch_allocation = peer_at_least(translation, "sw_alloc_delay", 1);
    const int64_t crossing = peer_at_least(translation, "st_prepare_delay", 0) +
                             peer_at_least(translation, "st_final_delay", 0);
    const bool speculates = peer_integer(translation, "speculative") != 0;
    const int64_t allocation =
        speculates ? larger(vc_allocation, switch_allocation) : vc_allocation + switch_allocation;
    peer_copy(translation, "internal_speedup", "internal_speedup");
    const int64_t thousandths =
        larger(peer_decimal(translation, "internal_speedup") / (DECIMAL_ONE / 1000), 1);
    const int64_t stages = routing + allocation + crossing;
    const int64_t delay = (1000 * stages + thousandths - 1) / thousandths;
    peer_set_integer(translation, "routing_delay", "router_delay", delay);
    peer_copy(translation, "credit_delay", "credit_delay");
    if (translation->status != ANAX_OK) {
        return; // The products below need these within their ranges.
    }
    int64_t gap = routing + allocation - switch_allocation;
    if (peer_integer(translation, "wait_for_tail_credit")) {
        const int64_t round_trip =
            2 * network.link_latency + delay + peer_integer(translation, "credit_delay");
        gap = round_trip * thousandths / 1000;
        peer_approximate(
            translation, "wait_for_tail_credit",
            "a VC rests for an unloaded round trip of credits, %lld cycles, after each packet",
            (long long)round_trip);
    }
    peer_set_integer(translation, "vc_alloc_delay", "packet_gap", gap);
    if (speculates) {
        peer_approximate(translation, "speculative", "speculation never fails in Anax");
    }
    if (crossing > 1 || vc_allocation > 1 || switch_allocation > 1) {
        peer_approximate(translation,
                         vc_allocation > 1                                   ? "vc_alloc_delay"
                         : switch_allocation > 1                             ? "sw_alloc_delay"
                         : peer_integer(translation, "st_prepare_delay") > 0 ? "st_prepare_delay"
                                                                             : "st_final_delay",
                         "Anax's stages are fully pipelined");
    }
    if (thousandths % 1000) {
        peer_approximate(translation, "internal_speedup",
                         "a router's delay is rounded up, to %lld cycles", (long long)delay);
    }
}

// BookSim's separable allocator takes turns among an input's outputs, and moves on only after a
// grant. So does iSLIP, while round_robin takes turns among VCs and moves on at every request.
static const char *separable_arbiter(Translation *translation) {
    static const PeerWord ARBITERS[] = {
        {"round_robin", "round_robin", NULL}, {"matrix", "lrs", NULL}, {0}};
    const char *arbiter = peer_choose(translation, "arb_type", ARBITERS);
    if (peer_integer(translation, "num_vcs") == 1) {
        return arbiter; // An input then has nothing to choose from.
    }
    if (peer_is(translation, "arb_type", "matrix")) {
        peer_approximate(translation, "arb_type",
                         "inputs go first, and choose the least recently served VC");
        return arbiter;
    }
    peer_approximate(translation, "sw_allocator",
                     "it runs as one iteration of iSLIP, whose turns also move only with a grant");
    return "islip";
}

static void translate_allocators(Translation *translation) {
    static const char AS_ISLIP[] = "it runs as iSLIP";
    static const char AS_MAXIMAL[] = "it runs as iSLIP with 4 iterations";
    static const char GIVEN[] = "alloc_iters", SEPARABLE[] = "1";
    // The equivalent is the number of iterations.
    static const PeerWord ALLOCATORS[] = {{"islip", GIVEN, NULL},
                                          {"separable_input_first", SEPARABLE, NULL},
                                          {"separable_output_first", SEPARABLE, NULL},
                                          {"pim", GIVEN, AS_ISLIP},
                                          {"select", GIVEN, AS_ISLIP},
                                          {"wavefront", "4", AS_MAXIMAL},
                                          {"rr_wavefront", "4", AS_MAXIMAL},
                                          {"max_size", "4", AS_MAXIMAL},
                                          {0}};
    static const PeerWord PRIORITIES[] = {{"none", "", NULL}, {"age", "oldest_first", NULL}, {0}};
    const char *iterations = peer_choose(translation, "sw_allocator", ALLOCATORS);
    const bool is_separable = strcmp(iterations, SEPARABLE) == 0;
    const char *by_age = peer_choose(translation, "priority", PRIORITIES);
    if (*by_age && !peer_is(translation, "sw_allocator", "separable_input_first")) {
        peer_approximate(translation, "priority",
                         "the oldest packet wins in a separable input-first allocator");
    }
    peer_set(translation, "sw_allocator", "arbiter",
             *by_age        ? by_age
             : is_separable ? separable_arbiter(translation)
                            : "islip");
    peer_set(translation, GIVEN, "allocator_iterations",
             strcmp(iterations, GIVEN) == 0 ? peer_word(translation, GIVEN) : iterations);
    peer_copy(translation, "input_speedup", "input_speedup");
    peer_word(translation, "vc_allocator");
    peer_approximate(translation, "vc_allocator",
                     "a packet takes the emptiest free VC as it wins the switch");
    if (peer_integer(translation, "packet_size") > 1 &&
        peer_integer(translation, "hold_switch_for_packet")) {
        peer_approximate(translation, "hold_switch_for_packet", "each flit competes anew");
    }
}

void booksim_router(Translation *translation, BooksimNetwork network) {
    peer_set(translation, "router", "switch", "booksim");
    translate_buffers(translation, network);
    translate_pipeline(translation, network);
    translate_allocators(translation);
    peer_note(
        translation,
        "note: Anax's latencies are one cycle below BookSim's, which count the link out to the node, and its hops one fewer");
}
