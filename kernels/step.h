// The model as executors see it. A router's cycle is these phases, with a barrier after each:
//
//   receive    receive_flit and receive_credit, for ports whose wire entry is marked
//   signal     routing_signal
//   request    request_output, for inputs that are due   \  once for each
//   grant      is_granted, for inputs that bid            > allocator
//   move       move_flit, for inputs that won            /  iteration
//   generate   serve_node, for nodes that are due
//
// No phase reads what it writes for another port, so ports may run in any order or all at once.
// Routers may run `window` cycles apart from each other, and groups `group_window` cycles.
// At a checkpoint all have run the same cycles; pass_checkpoint then runs for every port, and
// close_checkpoint once.
#ifndef ANAX_KERNELS_STEP_H
#define ANAX_KERNELS_STEP_H

#include "kernels/router/allocate.h"
#include "kernels/router/fingerprint.h"
#include "kernels/router/generate.h"
#include "kernels/router/knot.h"
#include "kernels/router/move.h"
#include "kernels/router/start.h"

MODEL_FN Stamp moved_back(Stamp stamp, uint32_t cycles) {
    return stamp == NEVER ? NEVER : stamp - min_u32(stamp, cycles);
}

// A burst is over when these add up to zero. It has no warm-up, so the counters cover all of it.
MODEL_FN uint64_t unfinished_at(const Router *router, uint32_t port) {
    const NodeCounters *counters = counters_of(router, port);
    return (source_of(router, port)->next_cycle != NEVER_CYCLE) + counters->injected -
           counters->delivered;
}

// Takes a view from the new checkpoint, `elapsed` cycles after the last. Other ports' searches for
// a cyclic wait read none of the stamps that this moves.
MODEL_FN void pass_checkpoint(const Router *router, uint32_t number, uint32_t elapsed,
                              Progress *progress) {
    Port *port = &router->ports[number];
    router->wake_at[number] = moved_back(router->wake_at[number], elapsed);
    port->input_free_at = moved_back(port->input_free_at, elapsed);
    port->output_free_at = moved_back(port->output_free_at, elapsed);
    for (uint32_t vc = 0; vc < class_of(router, port)->vcs; vc++) {
        Vc *queue = vc_of(router, port, vc);
        queue->ready_at = moved_back(queue->ready_at, elapsed);
    }
    if (port->kind == PORT_NODE) {
        stamp_node(router, number);
    }
    if (port->kind == PORT_NODE && router->network->burst != 0) {
        combine_add(&progress->unfinished, unfinished_at(router, number));
    }
    const VcName blocked = find_cyclic_wait(router, number);
    if (blocked != NOTHING_BLOCKED) {
        combine_min64(&progress->blocked, blocked);
    }
}

MODEL_FN void close_checkpoint(const Network *network, uint8_t *arena, Progress *progress) {
    progress->clock += interval_cycles(network, progress->clock);
    progress->is_complete = network->burst != 0 && progress->unfinished == 0;
    progress->unfinished = 0;
    if (progress->blocked != NOTHING_BLOCKED && (network->features & CHOOSES_IN_TRANSIT)) {
        progress->blocked = find_knot(network, arena);
    }
}

#endif
