// What happens at a checkpoint, when all routers have run the same cycles: pass_checkpoint for
// every port up to the graph's radix, and then close_checkpoint once. If that suspects_knot, the
// steps of knot.h decide. If a tuning package has changed anything, retune_port follows.
#ifndef ANAX_KERNELS_ROUTER_STEP_H
#define ANAX_KERNELS_ROUTER_STEP_H

#include "kernels/router/allocate.h"
#include "kernels/router/fingerprint.h"
#include "kernels/router/generate.h"
#include "kernels/router/idle.h"
#include "kernels/router/knot.h"
#include "kernels/router/move.h"
#include "kernels/router/pulse.h"
#include "kernels/router/retune.h"
#include "kernels/router/start.h"

MODEL_FN Stamp moved_back(Stamp stamp, uint32_t steps) {
    return stamp == NEVER ? NEVER : stamp - min_u32(stamp, steps);
}

// A burst is over when these add up to zero. It has no warm-up, so the counters cover all of it.
MODEL_FN uint64_t burst_left_at(const Router *router, uint32_t port) {
    const NodeCounters *counters = counters_of(router, port);
    return (source_of(router, port)->next_cycle != NEVER_CYCLE) + counters->injected -
           counters->delivered;
}

// Takes a view from the new checkpoint, `elapsed` cycles after the last. Other ports' searches for
// a cyclic wait read none of the stamps that this moves.
MODEL_FN void pass_checkpoint(const Router *router, uint32_t number, uint32_t elapsed,
                              Progress *progress) {
    if (number == 0 && ends_epoch(router->network, router->checkpoint)) {
        sample_router(router);
    }
    if (number >= radix_of(router)) {
        return;
    }
    Port *port = &router->ports[number];
    const uint32_t steps = first_step_of(router, elapsed);
    router->wake_at[number] = moved_back(router->wake_at[number], steps);
    port->input_free_at = (uint16_t)moved_back(port->input_free_at, steps);
    *output_free_at(router, number) = moved_back(*output_free_at(router, number), steps);
    for (uint32_t vc = 0; vc < class_of(router, port)->vcs; vc++) {
        Vc *queue = vc_of(router, port, vc);
        queue->ready_at = moved_back(queue->ready_at, steps);
        if (uses(router, HAS_DELAYS)) {
            *rested_at(router, port, vc) = moved_back(*rested_at(router, port, vc), steps);
        }
    }
    if (is_node_port(router, number)) {
        stamp_node(router, number);
        if (uses(router, HAS_BURST)) {
            combine_add(&progress->unfinished, burst_left_at(router, number));
        }
    }
    on_checkpoint(router, number, progress);
    if (is_node_port(router, number)) {
        take_pulse(router, number, &progress->next_pulse);
    }
    if (router->network->skips_idle_time) {
        const uint64_t event = next_port_event(router, number);
        if (event < router->network->end) {
            combine_min64(&progress->next_event, event);
        }
    }
    const VcName blocked = find_cyclic_wait(router, number);
    if (blocked != NOTHING_BLOCKED) {
        combine_min64(&progress->blocked, blocked);
    }
}

MODEL_FN void close_checkpoint(const Network *network, uint8_t *arena, Progress *progress) {
    progress->clock += interval_cycles(network, progress);
    progress->is_complete = network->has_last_packet && progress->unfinished == 0;
    const Router first = router_view(network, arena, 0, progress->clock);
    on_close(&first, progress);
    close_pulse(network, progress);
    progress->unfinished = progress->activity = 0;
    // Checkpoints keep their cycles, so that skipping changes nothing.
    const uint64_t quiet_until = min_u64(progress->next_event, network->end);
    const uint64_t quiet =
        network->skips_idle_time ? quiet_until - min_u64(quiet_until, progress->clock) : 0;
    progress->idle_cycles =
        min_u64(quiet, MOST_IDLE_CYCLES) / CHECKPOINT_CYCLES * CHECKPOINT_CYCLES;
    progress->next_event = NEVER_CYCLE;
}

#endif
