// The hooks that the pipeline calls, besides switch_hooks.h. A module has one by defining
// NAME_on_HOOK with the same arguments. Within a phase, a hook may write only what belongs to its
// port, or to the output that the port has won; anything else takes the combine_ and network_
// functions of core/portable.h.
#ifndef ANAX_KERNELS_ROUTER_HOOKS_H
#define ANAX_KERNELS_ROUTER_HOOKS_H

#include "generated/modules.h"
#include "kernels/router/switch_hooks.h"
#include "kernels/state/dispatch.h"
#include "kernels/state/pipeline_calls.h"

// The topology.

// A minimal output for control packets. Their lanes change on reaching the last group.
MODEL_FN uint32_t control_port_towards(const Router *router, Address target, uint32_t spread) {
    EACH_on_control_port(ASK, router, target, spread);
    __builtin_unreachable();
}

MODEL_FN bool is_minimal_hop(const Router *router, const Packet *packet, uint32_t port) {
    EACH_on_is_minimal(ASK, router, packet, port);
    __builtin_unreachable();
}

// Those of a minimal path to this router.
MODEL_FN PathLinks minimal_links_from(const Router *router, Address source) {
    EACH_on_minimal_links(ASK, router, source);
    __builtin_unreachable();
}

// Of a tree: the one output down, or all those up. on_turn gives a packet's turn.
MODEL_FN PortRange tree_ways(const Router *router, Address target, uint32_t turn) {
    EACH_on_tree_ways(ASK, router, target, turn);
    __builtin_unreachable();
}

// The one of those that all packets for the target take under dmodk.
MODEL_FN uint32_t fixed_way(const Router *router, PortRange ways, Address target) {
    EACH_on_fixed_way(ASK, router, ways, target);
    __builtin_unreachable();
}

// From an adapter to another.
MODEL_FN Exits exits_towards(const Router *router, Address target) {
    EACH_on_exits(ASK, router, target);
    __builtin_unreachable();
}

// A node's ports.

MODEL_FN Exit on_exit_for(const Router *router, Address destination, ExitWish wish) {
    EACH_on_exit_for(ASK, router, destination, wish);
    return first_exit();
}

// For a new packet, before it is queued.
MODEL_FN void on_exit_taken(const Router *router, Packet *packet, Exit exit) {
    EACH_on_exit_taken(CALL, router, packet, exit);
}

// These two give the parts of a packet's Exit, the second only at its source.
MODEL_FN uint32_t on_turn(const Router *router, const Packet *packet) {
    EACH_on_turn(ASK, router, packet);
    return 0;
}

MODEL_FN uint32_t on_exit_queue(const Router *router, const Packet *packet) {
    EACH_on_exit_queue(ASK, router, packet);
    return 0;
}

// Over how many ports a message into the network is spread at best.
MODEL_FN uint32_t on_stripes(const Router *router) {
    EACH_on_stripes(ASK, router);
    return 1;
}

// The routing.

// Whether a packet leaves its first router for its destination, whatever the routing.
MODEL_FN bool on_stays(const Router *router, const Packet *packet) {
    return false EACH_on_stays(OR, router, packet);
}

// Where a head packet may go. It may read the packet and the wiring, but no changing state.
MODEL_FN Plan on_plan(const Router *router, const Packet *packet) {
    EACH_on_plan(ASK, router, packet);
    __builtin_unreachable();
}

// For a head whose plan has a detour: an open hop, or no_hop. It is asked afresh at each attempt.
// It writes nothing but `wait`, which must cover every event that could change its answer.
MODEL_FN Hop on_choose(const Router *router, Head head, Wait *wait) {
    EACH_on_choose(ASK, router, head, wait);
    return hop_if_open(router, head, wait);
}

// Whether a head that finds no open hop sits out the allocator's other iterations, even if a grant
// to another would change its choice. With WATCHES_GRANTS it never does.
MODEL_FN bool on_sits_out(const Router *router) {
    return !uses(router, WATCHES_GRANTS) && (false EACH_on_sits_out(OR, router));
}

// For a routing whose detours stand for several ports.
MODEL_FN Ways on_ways(const Router *router, const Plan *plan) {
    EACH_on_ways(ASK, router, plan);
    const uint32_t port = plan->detour.port;
    const Ways ways = {true, {port, port + (port != NO_PORT)}, DECIMAL_ONE};
    return ways;
}

// For a port among those ways.
MODEL_FN bool on_may_detour(const Router *router, const Plan *plan, uint32_t port) {
    EACH_on_may_detour(ASK, router, plan, port);
    return true;
}

// For a planned hop: how far above its VC the packet could go, with the rest of its path still
// ascending within the routing's VCs.
MODEL_FN uint32_t on_skipped_vcs(const Router *router, const Packet *packet, Hop hop) {
    EACH_on_skipped_vcs(ASK, router, packet, hop);
    return 0;
}

// The signal phase, between receiving and allocating. `step` callers share a router's work, each
// passing its own `first`.
MODEL_FN void on_signal(const Router *router, uint32_t first, uint32_t step) {
    EACH_on_signal(CALL, router, first, step);
}

MODEL_FN bool has_signals(const Router *router) {
    return (router->modules & (0 EACH_on_signal(BIT_OF, ))) != 0;
}

// A packet's life.

MODEL_FN void on_created(const Router *router, Packet *packet, uint32_t random_bits) {
    EACH_on_created(CALL, router, packet, random_bits);
}

// A queue of the module's own for a new packet, INJECTION_QUEUE or NO_ROOM. The last must hold
// until the module's next on_node_event, or until a control packet reaches the node.
MODEL_FN uint32_t on_queue(const Router *router, uint32_t port, Address destination) {
    EACH_on_queue(ASK, router, port, destination);
    return INJECTION_QUEUE;
}

MODEL_FN bool holds_packets_back(const Router *router) {
    return (router->modules & (0 EACH_on_queue(BIT_OF, ))) != 0;
}

// The job that sent it.
MODEL_FN uint32_t on_sender(const Router *router, const Packet *packet) {
    EACH_on_sender(ASK, router, packet);
    return uses(router, HAS_JOBS) ? member_at(router, packet->source).job : 0;
}

// Its message's place in the table of its source; zero too if it is part of none.
MODEL_FN uint32_t on_message_slot(const Router *router, const Packet *packet) {
    EACH_on_message_slot(ASK, router, packet);
    return 0;
}

// Whether a packet that has room is suppressed all the same.
MODEL_FN bool on_refuses(const Router *router, uint32_t port, Address destination) {
    return false EACH_on_refuses(OR, router, port, destination);
}

// It has room, and is about to be queued.
MODEL_FN void on_injected(const Router *router, uint32_t port, Packet *packet) {
    EACH_on_injected(CALL, router, port, packet);
}

// For the queue that on_queue named.
MODEL_FN void on_hold(const Router *router, uint32_t port, uint32_t queue, const Packet *packet) {
    EACH_on_hold(CALL, router, port, queue, packet);
}

// It goes into the injection queue now, at once or after having been held back, and has no plan
// yet.
MODEL_FN void on_entering(const Router *router, uint32_t port, Packet *packet) {
    EACH_on_entering(CALL, router, port, packet);
}

// A flit is now the last of its VC, from a link or a node.
MODEL_FN void on_arrived(const Router *router, uint32_t port, uint32_t vc) {
    EACH_on_arrived(CALL, router, port, vc);
}

// An input asks for a hop with data.
MODEL_FN
void on_bid(const Router *router, uint32_t port, Hop hop) {
    EACH_on_bid(CALL, router, port, hop);
}

// An input has won an output for data or a control packet, and is about to occupy it.
MODEL_FN void on_granted(const Router *router, uint32_t port, Hop hop, uint32_t phits) {
    EACH_on_granted(CALL, router, port, hop, phits);
}

MODEL_FN void on_crossed(const Router *router, const Crossing *crossing) {
    EACH_on_crossed(CALL, router, crossing);
}

// For the last flit of a packet.
MODEL_FN void on_delivered(const Router *router, const Packet *packet, Hop hop, uint64_t latency) {
    EACH_on_delivered(CALL, router, packet, hop, latency);
}

// Nodes.

// Whether the module takes over a node of a job, in place of a traffic pattern.
MODEL_FN bool on_start_source(const Router *router, uint32_t port) {
    return false EACH_on_start_source(OR, router, port);
}

// In the next_cycle of a Source. Whether the node is one that the module took over.
MODEL_FN bool on_serve_source(const Router *router, uint32_t port) {
    return false EACH_on_serve_source(OR, router, port);
}

// Whether a pattern may have pauses or a table.
MODEL_FN bool on_shapes_sources(const Router *router) {
    return false EACH_on_shapes_sources(OR, router);
}

// Whether the packet that a Source has due is not created after all. It may amend the draw.
MODEL_FN bool on_withholds(const Router *router, uint32_t port, Source *source, PacketDraw *draw) {
    return false EACH_on_withholds(OR, router, port, source, draw);
}

// Whether the module will offer the packet that the node's Source creates now.
MODEL_FN bool on_defers(const Router *router, uint32_t port) {
    return false EACH_on_defers(OR, router, port);
}

// For deferred packets. It precedes on_node_due, which must see all that was offered in the cycle.
MODEL_FN void on_catch_up(const Router *router, uint32_t port) {
    EACH_on_catch_up(CALL, router, port);
}

// The next cycle in which a module wants on_catch_up or on_node_due.
MODEL_FN uint64_t on_node_event(const Router *router, uint32_t port) {
    uint64_t cycle = NEVER_CYCLE;
#define EARLIEST(name, hook, ...) \
    cycle = HAS_MODULE(router, name) ? min_u64(cycle, hook(router, port)) : cycle;
    EACH_on_node_event(EARLIEST, );
#undef EARLIEST
    return cycle;
}

MODEL_FN bool has_node_events(const Router *router) {
    return (router->modules & (0 EACH_on_node_event(BIT_OF, ))) != 0;
}

MODEL_FN void on_node_due(const Router *router, uint32_t port) {
    EACH_on_node_due(CALL, router, port);
}

// Control packets, which cross the router in lanes of their own and go before data.

MODEL_FN bool has_lanes(const Router *router) {
    return (router->modules & (0 EACH_on_lane_hop(BIT_OF, ))) != 0;
}

MODEL_FN bool is_lane(const Router *router, uint32_t vc) {
    return has_lanes(router) && vc >= FIRST_LANE_VC;
}

MODEL_FN void on_lane_arrival(const Router *router, uint32_t port, uint32_t lane) {
    EACH_on_lane_arrival(CALL, router, port, lane);
}

// Whether the lane had run out.
MODEL_FN bool on_lane_credit(const Router *router, uint32_t port, uint32_t lane) {
    return false EACH_on_lane_credit(OR, router, port, lane);
}

// Whether the input holds any.
MODEL_FN bool on_lane_work(const Router *router, uint32_t port) {
    return false EACH_on_lane_work(OR, router, port);
}

// An open hop on a lane, or no_hop.
MODEL_FN Hop on_lane_hop(const Router *router, uint32_t port, Wait *wait) {
    EACH_on_lane_hop(ASK, router, port, wait);
    return no_hop();
}

MODEL_FN uint32_t on_lane_phits(const Router *router) {
    EACH_on_lane_phits(ASK, router);
    return 0;
}

MODEL_FN void on_lane_move(const Router *router, uint32_t port, Hop hop) {
    EACH_on_lane_move(CALL, router, port, hop);
}

// `cause` is the packet whose source is told.
MODEL_FN void report_control_packet(const Router *router, const Packet *cause, uint32_t phits) {
    EACH_on_control_sent(CALL, router, cause, phits);
}

// A node has been told to slow down.
MODEL_FN void report_throttling(const Router *router, uint32_t port, Address destination) {
    EACH_on_throttled(CALL, router, port, destination);
}

// The start, and checkpoints.

// For every port, once the pipeline has set it up.
MODEL_FN void on_start(const Router *router, uint32_t port) {
    EACH_on_start(CALL, router, port);
}

// With an agenda, a CPU leaves out a link's port that is not busy. It may leave out a node's that
// has had no event, and count what that added to `progress` before, but not at the end of a run.
MODEL_FN void on_checkpoint(const Router *router, uint32_t port, Progress *progress) {
    EACH_on_checkpoint(CALL, router, port, progress);
}

// Once for the point, after every port's on_checkpoint, with the view of router 0.
MODEL_FN
void on_close(const Router *router, Progress *progress) {
    EACH_on_close(CALL, router, progress);
}

// Whether the module has state at this port that idle time would change.
MODEL_FN bool on_is_busy(const Router *router, uint32_t port) {
    return false EACH_on_is_busy(OR, router, port);
}

// A hash of that state, for `anax check`. It must not read what another router may be writing.
MODEL_FN uint64_t on_fingerprint(const Router *router, uint32_t port) {
    uint64_t hash = 0;
#define APPEND(name, hook, ...) \
    hash = HAS_MODULE(router, name) ? hash_append(hash, hook(router, port)) : hash;
    EACH_on_fingerprint(APPEND, );
#undef APPEND
    return hash;
}

#endif
