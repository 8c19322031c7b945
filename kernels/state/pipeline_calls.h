// The calls that a module may make to the pipeline. A module that includes this compiles only as a
// part of router/step.h, which defines them.
#ifndef ANAX_KERNELS_STATE_PIPELINE_CALLS_H
#define ANAX_KERNELS_STATE_PIPELINE_CALLS_H

#include "kernels/state/exits.h"
#include "kernels/state/module.h"

MODEL_FN bool is_lane(const Router *router, uint32_t vc);

// The topology's.
MODEL_FN uint32_t control_port_towards(const Router *router, Address target, uint32_t spread);
MODEL_FN bool is_minimal_hop(const Router *router, const Packet *packet, uint32_t port);
MODEL_FN PathLinks minimal_links_from(const Router *router, Address source);
MODEL_FN PortRange tree_ways(const Router *router, Address target, uint32_t turn);
MODEL_FN uint32_t fixed_way(const Router *router, PortRange ways, Address target);
MODEL_FN Exits exits_towards(const Router *router, Address target);

// The routing's.
MODEL_FN Plan plan_for(const Router *router, uint32_t port, uint32_t vc, const Packet *packet);
MODEL_FN Hop on_choose(const Router *router, Head head, Wait *wait);
MODEL_FN Ways on_ways(const Router *router, const Plan *plan);
MODEL_FN uint32_t on_skipped_vcs(const Router *router, const Packet *packet, Hop hop);
MODEL_FN void on_planned(const Router *router, uint32_t port, uint32_t vc, const Packet *packet,
                         Plan *plan);

// Allocation. A VC's queues are numbered up to the radix, and one that is FIFO has only queue 0.
MODEL_FN uint32_t next_queue(const Router *router, uint32_t port, uint32_t vc, uint32_t from);
MODEL_FN QueueHead queue_head(const Router *router, uint32_t port, uint32_t vc, uint32_t queue);
MODEL_FN void on_new_detour(const Router *router, Head head, Hop detour);
MODEL_FN uint32_t on_sender(const Router *router, const Packet *packet);
MODEL_FN void on_select(const Router *router, uint32_t port, uint32_t vc, uint32_t queue);
MODEL_FN void send_vc_to_back(const Router *router, Port *input, uint32_t vc);
MODEL_FN bool has_precedence(const Router *router);
MODEL_FN uint32_t on_precedence(const Router *router, uint32_t port, uint32_t vc, uint32_t output);
MODEL_FN bool has_matcher(const Router *router);
MODEL_FN bool has_own_requests(const Router *router);
MODEL_FN bool speculates(const Router *router);
MODEL_FN bool on_offer(const Router *router, uint32_t port, uint32_t vc, uint32_t queue, Hop hop,
                       bool is_first);
MODEL_FN void place_bid(const Router *router, uint32_t port, uint32_t vc, const Packet *packet,
                        Hop hop);
MODEL_FN bool has_best_bid(const Router *router, uint32_t port, uint32_t output);
MODEL_FN uint64_t on_backlog(const Router *router, uint32_t output);

// Lengths.
MODEL_FN bool has_short_packets(const Router *router);
MODEL_FN uint32_t on_packet_phits(const Router *router, const Packet *packet);
MODEL_FN uint32_t on_flit_phits(const Router *router, const Packet *flit);

// Injection, in the generate phase.
MODEL_FN bool holds_packets_back(const Router *router);
MODEL_FN bool on_outranks(const Router *router, uint32_t job, uint32_t other);
MODEL_FN bool may_have_room(const Router *router, uint32_t port);
MODEL_FN uint32_t injection_vc_of(const Router *router, uint32_t port, const Packet *packet);
MODEL_FN bool injection_has_room(const Router *router, uint32_t port, uint32_t vc);
MODEL_FN uint64_t eligible_cycle(const Router *router, uint32_t port, uint64_t queued,
                                 uint32_t phits);
MODEL_FN Exit on_exit_for(const Router *router, Address destination, ExitWish wish);
MODEL_FN void on_exit_taken(const Router *router, Packet *packet, Exit exit);
MODEL_FN uint32_t on_turn(const Router *router, const Packet *packet);
MODEL_FN uint32_t on_stripes(const Router *router);
MODEL_FN uint32_t queue_for(const Router *router, uint32_t port, uint32_t job, Address destination,
                            Exit exit);
MODEL_FN Packet new_packet(const Router *router, uint32_t port, Address destination,
                           uint64_t created, PacketDraw draw);
MODEL_FN bool on_withholds(const Router *router, uint32_t port, Source *source, PacketDraw *draw);
MODEL_FN bool offer_packet(const Router *router, uint32_t port, const Pattern *pattern,
                           const Source *source, uint64_t created, PacketDraw draw);
MODEL_FN void advance_source(const Router *router, uint32_t port, const Pattern *pattern,
                             Source *source, uint64_t created, PacketDraw draw);
MODEL_FN void enqueue_packet(const Router *router, uint32_t port, uint32_t queue, Packet *packet);
MODEL_FN void inject_packet(const Router *router, uint32_t port, Packet *packet);
MODEL_FN uint32_t on_message_slot(const Router *router, const Packet *packet);

// Events that one module raises and others observe.
MODEL_FN void report_control_packet(const Router *router, const Packet *cause, uint32_t phits);
MODEL_FN void report_throttling(const Router *router, uint32_t port, Address destination);

#endif
