// The early warning of control by contention. A link on which several sources' packets for one node
// follow each other without a break shows, far from that node, that they compete for its port.
#ifndef ANAX_KERNELS_CONGESTION_WARNING_H
#define ANAX_KERNELS_CONGESTION_WARNING_H

#include "kernels/congestion/notices.h"

// For the winner of a link, before it takes it.
MODEL_FN void watch_link_grant(const Router *router, uint32_t output) {
    if (*output_free_at(router, output) < router->now) {
        control_port(router, output)->source_changes = 0;
    }
}

// For the winner of a link, with the last flit of a packet. The source is told to take no more than
// half of the port, until the port itself answers.
MODEL_FN void watch_departure(const Router *router, uint32_t port, uint32_t output,
                              const Packet *packet) {
    const EndpointSettings *settings = &router->network->congestion.endpoint;
    ControlPort *link = control_port(router, output);
    const uint32_t changes = link->source_changes + (packet->source != link->last_source);
    link->source_changes =
        packet->destination == link->last_destination ? min_u32(changes, settings->warning) : 0;
    link->last_destination = packet->destination;
    link->last_source = packet->source;
    if (settings->warning != 0 && link->source_changes == settings->warning && !packet->is_paced) {
        notify_source(router, port, packet, 2 * settings->share_ticks, true);
    }
}

#endif
