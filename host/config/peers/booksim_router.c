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
    if (network.is_dragonfly) { // Its routings name one VC for each hop, the last included.
        peer_set(translation, "topology", "vc_choice", "fixed");
    } else {
        if (network.has_local_links) {
            peer_set_integer(translation, "num_vcs", "local_vcs", vcs);
        }
        if (network.has_global_links) {
            peer_set_integer(translation, "num_vcs", "global_vcs", vcs);
        }
    }
    peer_set_integer(translation, "num_vcs", "injection_vcs", vcs);
    peer_set(translation, "num_vcs", "injection_order", "turns");
    // A packet enters whole in Anax, and in BookSim as soon as its first flit fits.
    peer_set_integer(translation, source, "injection_buffer", room + packet - 1);
    if (peer_decimal(translation, "internal_speedup") > DECIMAL_ONE) {
        // Without a limit of its own, the queue holds what the next router has credits for.
        const int64_t limit = peer_integer(translation, "output_buffer_size");
        peer_set_integer(translation, "output_buffer_size", "output_buffer",
                         limit < 0 ? vcs * room : limit + 1);
    }
}

static void translate_pipeline(Translation *translation) {
    const int64_t routing = peer_at_least(translation, "routing_delay", 0);
    const int64_t vc_allocation = peer_at_least(translation, "vc_alloc_delay", 1);
    const int64_t switch_allocation = peer_at_least(translation, "sw_alloc_delay", 1);
    const int64_t crossing = peer_at_least(translation, "st_prepare_delay", 0) +
                             peer_at_least(translation, "st_final_delay", 0);
    const bool speculates = peer_integer(translation, "speculative") != 0;
    // Only a packet's first flit goes through these. The last step of vc_allocation is Anax's own.
    const int64_t head_stages =
        routing + (speculates ? larger(vc_allocation - switch_allocation, 0) : vc_allocation);
    peer_copy(translation, "internal_speedup", "internal_speedup");
    const int64_t thousandths =
        larger(peer_decimal(translation, "internal_speedup") / (DECIMAL_ONE / 1000), 1);
    const int64_t stages = head_stages + switch_allocation + crossing;
    const int64_t delay = (1000 * stages + thousandths - 1) / thousandths;
    peer_set_integer(translation, "st_final_delay", "router_delay",
                     delay - 1000 * head_stages / thousandths);
    peer_set_integer(translation, "routing_delay", "head_delay", head_stages - !speculates);
    peer_set(translation, "router", "packet_gap", "0");
    peer_set(translation, "speculative", "speculation", speculates ? "yes" : "no");
    // A credit leaves in the cycle after its flit has won the switch.
    peer_set_integer(translation, "credit_delay", "credit_delay",
                     peer_at_least(translation, "credit_delay", 0) + 1);
    peer_set(translation, "wait_for_tail_credit", "exclusive_vcs",
             peer_integer(translation, "wait_for_tail_credit") ? "yes" : "no");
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

static const char AS_ISLIP[] = "it runs as iSLIP";

static void translate_vc_allocator(Translation *translation) {
    static const PeerWord ALLOCATORS[] = {{"islip", "islip", NULL},
                                          {"separable_input_first", "separable", NULL},
                                          {"separable_output_first", "islip", NULL},
                                          {"pim", "islip", AS_ISLIP},
                                          {"select", "islip", AS_ISLIP},
                                          {"wavefront", "islip", AS_ISLIP},
                                          {"rr_wavefront", "islip", AS_ISLIP},
                                          {"max_size", "islip", AS_ISLIP},
                                          {"loa", "islip", AS_ISLIP},
                                          {"piggyback", "islip", AS_ISLIP},
                                          {0}};
    peer_set(translation, "vc_allocator", "vc_allocator",
             peer_choose(translation, "vc_allocator", ALLOCATORS));
}

// BookSim's router passes alloc_iters to no allocator, so each makes one iteration. Its
// separable_output_first is then iSLIP by another name.
static void translate_switch_allocator(Translation *translation) {
    static const char AS_MAXIMAL[] = "it runs as iSLIP with 4 iterations";
    // The equivalent is the number of iterations.
    static const PeerWord ALLOCATORS[] = {{"islip", "1", NULL},
                                          {"separable_input_first", "1", NULL},
                                          {"separable_output_first", "1", NULL},
                                          {"pim", "1", AS_ISLIP},
                                          {"select", "1", AS_ISLIP},
                                          {"wavefront", "4", AS_MAXIMAL},
                                          {"rr_wavefront", "4", AS_MAXIMAL},
                                          {"max_size", "4", AS_MAXIMAL},
                                          {0}};
    static const PeerWord ARBITERS[] = {
        {"round_robin", "round_robin", NULL},
        {"matrix", "lrs",
         "only the switch's outputs choose the least recently served; the rest take turns"},
        {0}};
    static const PeerWord PRIORITIES[] = {{"none", "", NULL}, {"age", "oldest_first", NULL}, {0}};
    peer_set(translation, "sw_allocator", "allocator_iterations",
             peer_choose(translation, "sw_allocator", ALLOCATORS));
    const bool is_input_first = peer_is(translation, "sw_allocator", "separable_input_first");
    const char *by_age = peer_choose(translation, "priority", PRIORITIES);
    if (*by_age && !is_input_first) {
        peer_approximate(translation, "priority",
                         "the oldest packet wins in a separable input-first allocator");
    }
    const bool is_separable =
        is_input_first || peer_is(translation, "sw_allocator", "separable_output_first");
    const char *arbiter = is_separable ? peer_choose(translation, "arb_type", ARBITERS) : "";
    peer_set(translation, "sw_allocator", "arbiter",
             *by_age                                         ? by_age
             : is_input_first || strcmp(arbiter, "lrs") == 0 ? arbiter
                                                             : "islip");
    peer_copy(translation, "input_speedup", "input_speedup");
    if (peer_integer(translation, "input_speedup") > 1) {
        peer_approximate(translation, "input_speedup", "an input still sends one flit in a step");
    }
    const bool holds = peer_integer(translation, "packet_size") > 1 &&
                       peer_integer(translation, "hold_switch_for_packet");
    peer_set(translation, "hold_switch_for_packet", "hold_switch", holds ? "yes" : "no");
}

void booksim_router(Translation *translation, BooksimNetwork network) {
    peer_set(translation, "router", "switch", "booksim");
    peer_set(translation, "router", "reordering",
             "no"); // BookSim has no such figure, and it takes time.
    translate_vc_allocator(translation);
    translate_buffers(translation, network);
    translate_pipeline(translation);
    translate_switch_allocator(translation);
    peer_note(translation,
              "note: Anax's hops count links between routers, one fewer than BookSim's");
}
