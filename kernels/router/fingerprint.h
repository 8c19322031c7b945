// A hash of the whole network after each window, by which `anax check` finds where two runs part.
#ifndef ANAX_KERNELS_ROUTER_FINGERPRINT_H
#define ANAX_KERNELS_ROUTER_FINGERPRINT_H

#include "kernels/router/hooks.h"
#include "kernels/state/fingerprints.h"

// Leaves out the hints, which depend on the schedule, and whatever a neighbour may be writing.
MODEL_FN uint64_t port_fingerprint(const Router *router, uint32_t number) {
    const Port *port = &router->ports[number];
    uint64_t hash = hash_append(router->here | number, port->vc_places);
    hash = hash_append(hash, (uint64_t)port->input_free_at << 32 | *output_free_at(router, number));
    hash = hash_append(hash, port->last_served);
    hash =
        uses(router, HAS_MANY_VCS) ? hash_append(hash, long_line(router, port)->vc_places) : hash;
    for (uint32_t vc = 0; vc < class_of(router, port)->vcs; vc++) {
        const Vc *queue = vc_of(router, port, vc);
        const Account *account = account_of(router, number, vc);
        hash = hash_append(hash, (uint64_t)queue->head << 48 | (uint64_t)queue->count << 32 |
                                     (uint64_t)account->credits << 16 | account->peer_tail);
        if (has_worms(router)) {
            const Worm *worm = worm_of(router, port, vc);
            hash = hash_append(hash, (uint64_t)worm->flits_sent << 16 | worm->is_reserved);
        }
        if (queue->count > 0) {
            const Packet *packet = head_packet(router, port, vc);
            hash = hash_append(hash_append(hash, packet->created), packet->destination);
        }
    }
    if (is_node_port(router, number)) {
        hash = hash_append(hash, source_of(router, number)->next_cycle);
        hash = hash_append(hash, counters_of(router, number)->digest);
    }
    return hash_append(hash, on_fingerprint(router, number));
}

// `step` callers share the ports, each passing its own `first`.
MODEL_FN void add_fingerprint(const Router *router, uint32_t window, uint32_t first,
                              uint32_t step) {
    const Network *network = router->network;
    uint64_t sum = 0;
    for (uint32_t port = first; port < radix_of(router); port += step) {
        sum += port_fingerprint(router, port);
    }
    uint64_t *fingerprints = (uint64_t *)(router->arena + network->layout.fingerprints_offset);
    network_add(&fingerprints[fingerprint_index(network, router->checkpoint, window)], sum);
}

#endif
