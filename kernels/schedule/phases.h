// What a router's cycle is. Every schedule walks this one list.
//
// A phase names the ports that have work, and what is done for each. No phase reads what it writes
// for another port, so ports may run in any order or all at once, with a barrier after each phase.
// Routers may run `window` cycles apart from each other, and groups `group_window` cycles.
#ifndef ANAX_KERNELS_SCHEDULE_PHASES_H
#define ANAX_KERNELS_SCHEDULE_PHASES_H

#include "kernels/router/step.h"

// clang-format off
#define CYCLE_PHASES(WALK, team)                                       \
    WALK(team, marked_wires, receive_credit, receive_flit)             \
    WALK(team, routers, has_signals, on_signal)                        \
    WALK(team, due_inputs, request_output, is_granted, move_flit)      \
    WALK(team, due_nodes, serve_node)
// clang-format on

// A schedule has a walk_ function for each set of ports, whose steps are of these types.
#define WALK_PHASE(team, ports, ...) walk_##ports(team, __VA_ARGS__);

// marked_wires: for a port whose wire entry is marked, which the schedule then clears. A credit
// that returns true wakes the inputs that await its output.
typedef bool CreditStep(const Router *router, uint32_t port, uint32_t vc);
typedef void FlitStep(const Router *router, uint32_t port, uint32_t vc);
// routers: for a router that passes the test. `step` callers share it, each with its own `first`.
typedef bool RouterTest(const Router *router);
typedef void RouterStep(const Router *router, uint32_t first, uint32_t step);
// due_inputs: in each iteration of the allocator, at each of the crossbar's steps in the cycle,
// each function is a phase for the inputs that passed the one before. due_nodes: for a node that is
// due; it must not read router->now.
typedef bool PortTest(const Router *router, uint32_t port);
typedef void PortStep(const Router *router, uint32_t port);

#endif
