// All that a routing, traffic pattern or congestion control of your own can see of Anax.
// `anax new` writes a file to start from, and docs/modules.md is the guide.
//
// Anax compiles the file into its model, as C11 for a CPU and as CUDA C++ for a GPU. A file written
// for one version of this interface gives the same results in every later release.
#ifndef ANAX_MODULE_H
#define ANAX_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ANAX_MODULE_VERSION 1

// Anax replaces these four when it compiles a module.
#ifndef ANAX_FN
// Starts each of your functions.
#define ANAX_FN
// Starts a constant array, as in: ANAX_TABLE uint8_t STEPS[] = {1, 2, 4};
#define ANAX_TABLE static __attribute__((unused)) const
#define ANAX_API extern
#define ANAX_OWN(name) anax_own_##name
#endif

// Declarations. Anax reads them without compiling the file, so they stand outside any #if, and
// their numbers are written out.

// A file has one of these three, with the version of this header that it was written for.
#define ANAX_ROUTING(version) struct Anax
#define ANAX_PATTERN(version) struct Anax
#define ANAX_CONGESTION(version) struct Anax

// In mine.h, this makes the key mine.NAME. A decimal's value counts in units of 1/ANAX_ONE.
#define ANAX_INTEGER_KEY(name, usual, least, most, help) \
    enum {                                               \
        ANAX_OWN(key_##name)                             \
    }
#define ANAX_DECIMAL_KEY(name, usual, least, most, help) \
    enum {                                               \
        ANAX_OWN(key_##name)                             \
    }

// The result column mine.NAME is the `sum`, `mean` or `max` of what anax_record is given.
#define ANAX_COLUMN(name, summary, help) \
    enum {                               \
        ANAX_OWN(column_##name)          \
    }

// The bits, up to 32, that the module has in each packet.
#define ANAX_PACKET_BITS(count) struct Anax

// A `type` of at most `bytes`, which starts zeroed, for each node or for each output port.
#define ANAX_NODE_STATE(type, bytes) ANAX_STATE(NodeState, type, bytes)
#define ANAX_PORT_STATE(type, bytes) ANAX_STATE(PortState, type, bytes)
// For a congestion control: the same for each destination towards which a node is slowed down.
#define ANAX_FLOW_STATE(type, bytes) ANAX_STATE(FlowState, type, bytes)
#define ANAX_STATE(name, type, bytes) \
    typedef type ANAX_OWN(name);      \
    ANAX_ASSERT(sizeof(type) <= (bytes), "the state is larger than its declared bytes")
#ifdef __cplusplus
#define ANAX_ASSERT static_assert
#else
#define ANAX_ASSERT _Static_assert
#endif

// For a routing: the VCs that it uses on each kind of link. Each is a number, `diameter`, or a
// multiple such as `2 * diameter`.
#define ANAX_VCS(local, global) struct Anax

// For a routing that is free of deadlock only if a packet fits whole in one buffer.
#define ANAX_NEEDS_CUT_THROUGH() struct Anax

// Words of the key `topology`. The module is then refused on any other, and after failures.
#define ANAX_TOPOLOGIES(...) struct Anax

// Types.

#define ANAX_ONE INT64_C(1000000000)

// Where and when a hook runs. Every function below takes the one that the hook was given.
typedef struct Anax Anax;

// A node or a router. A node's place also stands for its router. It is not a number: anax_node and
// anax_router give those.
typedef struct {
    uint32_t anax_private;
} AnaxPlace;

// The first of a hop's flags marks a detour, for misrouted_share. A packet never loses it.
// The flags 2, 4, 8, 16, 32 and 64 are the routing's own.
#define ANAX_DETOUR 1U

typedef struct {
    AnaxPlace source, destination;
    uint64_t created;           // A cycle.
    uint32_t hops, global_hops; // The links between routers that it has taken; the global ones.
    uint32_t flags;             // Those of its last hop.
    uint32_t bits;              // The module's own. They start as zero.
} AnaxPacket;

typedef struct {
    uint32_t port, vc;
    uint32_t flags;
    uint32_t weight; // Up to 255. Anax only carries it from on_plan to on_choose.
} AnaxHop;

// Made by anax_only or anax_either.
typedef struct {
    AnaxHop hop, other;
} AnaxPlan;

// From on_destination: the node sends nothing more.
#define ANAX_NO_MORE UINT32_MAX

// Hooks. A module defines those that it needs.
#ifndef ANAX_HOOKS_ARE_RENAMED

// Any module may have these three.

// At the source, for a packet that has found room.
ANAX_FN void on_created(Anax *at, const AnaxPacket *packet);
// At each router, as the packet takes a hop. Its last hop leads to its node.
ANAX_FN void on_leaving(Anax *at, const AnaxPacket *packet, uint32_t port);
// At the destination.
ANAX_FN void on_delivered(Anax *at, const AnaxPacket *packet, uint64_t latency);

// A routing must have this. It says where a packet may go from this router, the last included.
// It sees the packet and the wiring, and nothing that changes.
ANAX_FN AnaxPlan on_plan(Anax *at, const AnaxPacket *packet);
// For a plan from anax_either, whenever the packet could move. It may return any hop, planned or
// not. If that hop is not open, the packet waits, and asks again in the next cycle.
ANAX_FN AnaxHop on_choose(Anax *at, const AnaxPacket *packet, AnaxPlan plan);

// A traffic pattern must have this. Whenever `load` makes a packet due at a node, it returns the
// node to send it to. A node that names itself sends nothing this time. In a job, both are ranks.
ANAX_FN uint32_t on_destination(Anax *at, uint32_t node);

// A congestion control may have this, for each flit that comes in from a link. Except under
// wormhole, a flit is a whole packet.
ANAX_FN void on_arrived(Anax *at, const AnaxPacket *packet);
// It must have this: a notice has reached the source of a flow.
ANAX_FN void on_notice(Anax *at, uint32_t value);
// While the flow is slowed down: it has sent a packet; its timer has run out.
ANAX_FN void on_paced(Anax *at);
ANAX_FN void on_timer(Anax *at);

#endif

// Functions. One that is called in the wrong hook, or with a value out of range, ends the point as
// an error that names it.

// In any hook.

#define anax_key(at, name) anax_key_number(at, ANAX_OWN(key_##name))
ANAX_API int64_t anax_key_number(Anax *at, uint32_t key);

// From 0 to below - 1. Give each draw of a hook a number of its own, such as 0, 1, 2 or a loop's
// index: results then cannot depend on the order in which a compiler makes the calls. A packet's
// draws in on_choose repeat at each attempt.
ANAX_API uint32_t anax_random(Anax *at, uint32_t draw, uint32_t below);

// The network. In on_destination, anax_nodes counts those of the job.
ANAX_API uint32_t anax_nodes(Anax *at);
ANAX_API uint32_t anax_routers(Anax *at);
ANAX_API uint32_t anax_groups(Anax *at);
ANAX_API uint32_t anax_routers_per_group(Anax *at);
ANAX_API uint32_t anax_nodes_per_router(Anax *at);
ANAX_API uint32_t anax_nodes_per_group(Anax *at);
ANAX_API uint32_t anax_packet_phits(Anax *at);

// Places. Nodes and routers have the numbers that results give them.
ANAX_API AnaxPlace anax_here(Anax *at);
ANAX_API AnaxPlace anax_place_of_node(Anax *at, uint32_t node);
ANAX_API AnaxPlace anax_place_of_router(Anax *at, uint32_t router);
ANAX_API AnaxPlace anax_place_in_group(Anax *at, uint32_t group, uint32_t index);
ANAX_API uint32_t anax_node(Anax *at, AnaxPlace place);
ANAX_API uint32_t anax_router(Anax *at, AnaxPlace place);
ANAX_API uint32_t anax_group(AnaxPlace place);
ANAX_API bool anax_same_router(AnaxPlace left, AnaxPlace right);

// A mesh, torus or HyperX. Any other network has no dimensions.
ANAX_API uint32_t anax_dimensions(Anax *at);
ANAX_API uint32_t anax_side(Anax *at, uint32_t dimension);
ANAX_API uint32_t anax_coordinate(Anax *at, AnaxPlace place, uint32_t dimension);

// This router's ports. Those below anax_first_link lead to its nodes.
ANAX_API uint32_t anax_ports(Anax *at);
ANAX_API uint32_t anax_first_link(Anax *at);
ANAX_API bool anax_is_link(Anax *at, uint32_t port); // False too if it is not connected.
ANAX_API bool anax_is_global(Anax *at, uint32_t port);
ANAX_API AnaxPlace anax_neighbor(Anax *at, uint32_t port); // Only for a link.
ANAX_API uint32_t anax_vcs(Anax *at, uint32_t port);       // Those that the routing may name.
ANAX_API uint32_t anax_capacity(Anax *at, uint32_t port);  // The flits that each of them holds.

// In a routing's hooks. A target's router must have nodes.

// The first port of a minimal path. At the router of a node, that is the node's own port.
ANAX_API uint32_t anax_minimal_port(Anax *at, AnaxPlace target);
ANAX_API uint32_t anax_distance(Anax *at, AnaxPlace from, AnaxPlace target);
// Only in a whole Dragonfly: the two ends of the link that a minimal path takes to another group.
ANAX_API AnaxPlace anax_gateway(Anax *at, uint32_t group);
ANAX_API AnaxPlace anax_landing(Anax *at, uint32_t group);

ANAX_API AnaxHop anax_hop(uint32_t port, uint32_t vc, uint32_t flags);
ANAX_API AnaxPlan anax_only(AnaxHop hop);
// on_choose will decide. The first is the hop that the packet can always wait for.
ANAX_API AnaxPlan anax_either(AnaxHop hop, AnaxHop other);

// In on_choose.

// Whether the hop's output is idle, and its VC has room.
ANAX_API bool anax_is_open(Anax *at, AnaxHop hop);
// The flits sent on the hop's VC whose credits have not come back.
ANAX_API uint32_t anax_occupancy(Anax *at, AnaxHop hop);

// The same for all of a port's VCs. Also in on_created, and for the hop's port in on_leaving.
ANAX_API uint32_t anax_port_occupancy(Anax *at, uint32_t port);

// In any hook but on_plan.
ANAX_API uint64_t anax_cycle(Anax *at);

// In any hook but on_plan, on_choose and on_timer. Values before the warm-up's end do not count.
#define anax_record(at, name, value) anax_record_number(at, ANAX_OWN(column_##name), value)
ANAX_API void anax_record_number(Anax *at, uint32_t column, int64_t value);

// In on_created and on_leaving. Later hooks see them.
ANAX_API void anax_set_bits(Anax *at, uint32_t bits);

// That of the node at which on_destination, on_created, on_delivered, on_notice or on_paced runs.
#define anax_node_state(at) ((ANAX_OWN(NodeState) *)anax_node_bytes(at))
ANAX_API void *anax_node_bytes(Anax *at);

// In on_leaving, that of the hop's port. on_choose and on_created may read that of any port.
#define anax_port_state(at) ((ANAX_OWN(PortState) *)anax_port_bytes(at))
#define anax_read_port_state(at, port) ((const ANAX_OWN(PortState) *)anax_read_port_bytes(at, port))
ANAX_API void *anax_port_bytes(Anax *at);
ANAX_API const void *anax_read_port_bytes(Anax *at, uint32_t port);

// In on_arrived and on_leaving.

// The flits in the buffers of the input that holds the packet, its own included.
ANAX_API uint32_t anax_input_occupancy(Anax *at);
// For a congestion control: sends a notice to the packet's source, unless its input has too many
// waiting. A notice of zero reaches only a flow that is slowed down already.
ANAX_API void anax_notify(Anax *at, uint32_t value);

// In on_notice, on_paced and on_timer.

// A flow's rate is a share of its node's full rate, from 1 to ANAX_ONE. It starts at ANAX_ONE, and
// once it is back there, Anax forgets the flow's state and its timer. To count notices before the
// first cut, set ANAX_ONE - 1.
ANAX_API int64_t anax_rate(Anax *at);
ANAX_API void anax_set_rate(Anax *at, int64_t rate);
// Calls on_timer once, so many cycles from now, in place of any earlier request. Zero cancels it.
ANAX_API void anax_set_timer(Anax *at, uint32_t cycles);
#define anax_flow_state(at) ((ANAX_OWN(FlowState) *)anax_flow_bytes(at))
ANAX_API void *anax_flow_bytes(Anax *at);

#endif
