// The hooks by which a module changes how a router is built: its VCs, its queues, its allocator and
// its links. The rules in hooks.h hold for these too.
#ifndef ANAX_KERNELS_ROUTER_SWITCH_HOOKS_H
#define ANAX_KERNELS_ROUTER_SWITCH_HOOKS_H

#include "generated/modules.h"
#include "kernels/state/dispatch.h"
#include "kernels/state/pipeline_calls.h"

// VCs.

// Turns the VCs that the routing has named into real ones, for a packet in this input VC.
MODEL_FN void on_planned(const Router *router, uint32_t port, uint32_t vc, const Packet *packet,
                         Plan *plan) {
    EACH_on_planned(CALL, router, port, vc, packet, plan);
}

// For every flit that arrives, once it is the last of its VC. Routings are large, so a module asks
// for this rather than call plan_for itself.
MODEL_FN void on_arrival_planned(const Router *router, uint32_t port, uint32_t vc, Plan plan) {
    EACH_on_arrival_planned(CALL, router, port, vc, plan);
}

MODEL_FN bool watches_plans(const Router *router) {
    return (router->modules & (0 EACH_on_arrival_planned(BIT_OF, ))) != 0;
}

// The level of VCs that a job's packets use.
MODEL_FN uint32_t on_level(const Router *router, uint32_t job) {
    EACH_on_level(ASK, router, job);
    return 0;
}

// A module that chooses gives a VC that has room for the node's next packet, or NO_ROOM.
MODEL_FN bool chooses_injection_vcs(const Router *router) {
    return (router->modules & (0 EACH_on_injection_vc(BIT_OF, ))) != 0;
}

MODEL_FN uint32_t on_injection_vc(const Router *router, uint32_t port) {
    EACH_on_injection_vc(ASK, router, port);
    return 0;
}

// A node's packet has its VC, and its flits are about to be counted in.
MODEL_FN void on_entered(const Router *router, uint32_t port, uint32_t vc, const Packet *packet) {
    EACH_on_entered(CALL, router, port, vc, packet);
}

// Such a module times the link too, in place of on_entry: the cycle in which the VC's head left.
MODEL_FN uint64_t on_left_node(const Router *router, uint32_t port, uint32_t vc) {
    EACH_on_left_node(ASK, router, port, vc);
    return 0;
}

// Queues within a VC.

MODEL_FN bool has_queues(const Router *router) {
    return (router->modules & (0 EACH_on_next_queue(BIT_OF, ))) != 0;
}

// For the flit that has just become the last of its VC.
MODEL_FN void on_queued(const Router *router, uint32_t port, uint32_t vc, Plan plan) {
    EACH_on_queued(CALL, router, port, vc, plan);
}

// For a VC that holds a flit: the lowest queue from `from` on that may send, or NO_PORT.
MODEL_FN uint32_t next_queue(const Router *router, uint32_t port, uint32_t vc, uint32_t from) {
    EACH_on_next_queue(ASK, router, port, vc, from);
    return from == 0 ? 0 : NO_PORT;
}

MODEL_FN QueueHead queue_head(const Router *router, uint32_t port, uint32_t vc, uint32_t queue) {
    EACH_on_queue_head(ASK, router, port, vc, queue);
    const Port *input = &router->ports[port];
    const QueueHead head = {head_packet(router, input, vc),
                            plan_of(router, vc_of(router, input, vc)), 0};
    return head;
}

// Changes the detour in a head's plan.
MODEL_FN void on_new_detour(const Router *router, Head head, Hop detour) {
    EACH_on_new_detour(CALL, router, head, detour);
    ((VcWithDetour *)vc_of(router, &router->ports[head.port], head.vc))->detour = detour;
}

// Makes a queue's first flit the head of its VC.
MODEL_FN void on_select(const Router *router, uint32_t port, uint32_t vc, uint32_t queue) {
    EACH_on_select(CALL, router, port, vc, queue);
}

// Of a VC's queues that can move, the one with the lowest order asks.
MODEL_FN uint64_t on_queue_order(const Router *router, uint32_t port, uint32_t vc, uint32_t queue) {
    EACH_on_queue_order(ASK, router, port, vc, queue);
    return 0;
}

// The allocator.

MODEL_FN bool has_precedence(const Router *router) {
    return (router->modules & (0 EACH_on_precedence(BIT_OF, ))) != 0;
}

// From 0 to 3. The lowest goes first, at the input and at the output, whatever the arbiter says.
MODEL_FN uint32_t on_precedence(const Router *router, uint32_t port, uint32_t vc, uint32_t output) {
    EACH_on_precedence(ASK, router, port, vc, output);
    return 0;
}

// Whether a job's messages keep another's from the link of a node that both share.
MODEL_FN bool on_outranks(const Router *router, uint32_t job, uint32_t other) {
    return false EACH_on_outranks(OR, router, job, other);
}

// Whether a packet in an injection queue need not yield to those in transit.
MODEL_FN bool on_counts_as_transit(const Router *router, const Packet *packet) {
    return false EACH_on_counts_as_transit(OR, router, packet);
}

// A matcher lets an input bid for several outputs, and keeps the outputs' last_served itself.
MODEL_FN bool has_matcher(const Router *router) {
    return (router->modules & (0 EACH_on_offer(BIT_OF, ))) != 0;
}

// For each head that can move, in the order of the VCs. Returns whether it bids.
MODEL_FN bool on_offer(const Router *router, uint32_t port, uint32_t vc, uint32_t queue, Hop hop,
                       bool is_first) {
    return false EACH_on_offer(OR, router, port, vc, queue, hop, is_first);
}

// Whether the input has won any. If so, its `request` is the one that it takes.
MODEL_FN bool on_accept(const Router *router, uint32_t port) {
    return false EACH_on_accept(OR, router, port);
}

MODEL_FN bool has_own_requests(const Router *router) {
    return (router->modules & (0 EACH_on_request(BIT_OF, ))) != 0;
}

// In place of the pipeline's choice among these VCs of a free input, which hold flits. Returns
// whether the input needs the grant phase. It may change state only at steps that `wait` has named.
MODEL_FN bool on_request(const Router *router, uint32_t port, uint32_t vcs, Wait *wait) {
    return false EACH_on_request(OR, router, port, vcs, wait);
}

// At the start of that phase. Returns whether the input has bid for an output.
MODEL_FN bool on_settle(const Router *router, uint32_t port) {
    EACH_on_settle(ASK, router, port);
    return true;
}

// Whether an input may ask for an output that it then cannot use.
MODEL_FN bool speculates(const Router *router) {
    return (router->modules & (0 EACH_on_forfeits(BIT_OF, ))) != 0;
}

// For a winner, before anything moves. It may complete the input's `request`.
MODEL_FN bool on_forfeits(const Router *router, uint32_t port) {
    return false EACH_on_forfeits(OR, router, port);
}

// Lengths. A module that shortens anything lowers shortest_flit.

MODEL_FN bool has_short_packets(const Router *router) {
    return (router->modules & (0 EACH_on_packet_phits(BIT_OF, ))) != 0;
}

MODEL_FN uint32_t on_packet_phits(const Router *router, const Packet *packet) {
    EACH_on_packet_phits(ASK, router, packet);
    return router->design->packet_phits;
}

// For a packet's last flit, as it enters the injection queue.
MODEL_FN void on_tail(const Router *router, Packet *flit) {
    EACH_on_tail(CALL, router, flit);
}

MODEL_FN uint32_t on_flit_phits(const Router *router, const Packet *flit) {
    EACH_on_flit_phits(ASK, router, flit);
    return router->design->flit_phits;
}

// Links.

// For the winner of an output. A module that delays anything sets HOLDS_FLITS_BACK and wire_slack.
MODEL_FN Transmission on_transmit(const Router *router, uint32_t output, uint32_t phits) {
    EACH_on_transmit(ASK, router, output, phits);
    const Transmission at_once = {0, phits, router->now + phits};
    return at_once;
}

// For the winner of an output: the phits that have crossed to it, and that its link has yet to
// send.
MODEL_FN uint64_t on_backlog(const Router *router, uint32_t output) {
    EACH_on_backlog(ASK, router, output);
    return 0;
}

// For observers, after on_transmit.
MODEL_FN void on_sent(const Router *router, uint32_t output, Transmission transmission) {
    EACH_on_sent(CALL, router, output, transmission);
}

// Once for each flit of a node: when its link can have brought it, if that is `earliest` or later.
MODEL_FN uint64_t on_entry(const Router *router, uint32_t port, uint64_t earliest, uint32_t phits) {
    EACH_on_entry(ASK, router, port, earliest, phits);
    return earliest;
}

#endif
