// The part that runs ranks on nodes, and turns their messages into packets.
#ifndef ANAX_KERNELS_MESSAGES_MESSAGES_H
#define ANAX_KERNELS_MESSAGES_MESSAGES_H

#include "kernels/messages/arrive.h"
#include "kernels/messages/send.h"

#define messages_WANTED (features & HAS_MESSAGES)
#define messages_READS(READ) READ(message_slots, slots)

MODEL_FN bool messages_on_start_source(const Router *router, uint32_t port) {
    Source *source = source_of(router, port);
    if (!sends_messages(job_at(router, source->job)->traffic)) {
        return false;
    }
    for (uint32_t tenant = 0; tenant < tenant_count(router); tenant++) {
        const uint32_t job = tenant_at(router, port, tenant).job;
        interface_of(router, port, tenant)->think_at = NEVER_CYCLE;
        if (job != NO_JOB) {
            const Rank rank = rank_view(router, port, tenant);
            rank.counters->job = job + 1;
            rank_start(&rank);
            think_by(router, port, tenant, rank.state->wake_at);
        }
    }
    source->role = ROLE_MESSENGER;
    source->next_cycle = interface_of(router, port, TENANT_OWNER)->think_at;
    return true;
}

MODEL_FN bool messages_on_serve_source(const Router *router, uint32_t port) {
    const bool is_own = is_messenger(router, port);
    if (is_own) {
        serve_messenger(router, port);
    }
    return is_own;
}

MODEL_FN void messages_on_delivered(const Router *router, const Packet *packet, Hop hop,
                                    uint64_t latency) {
    if (PACKET_BITS(router, packet, messages) != 0) {
        count_message_packet(router, packet, hop.port, packet->created + latency);
    }
}

MODEL_FN void messages_on_checkpoint(const Router *router, uint32_t port, Progress *progress) {
    if (!is_node_port(router, port) || !is_messenger(router, port)) {
        return;
    }
    for (uint32_t tenant = 0;
         tenant < tenant_count(router) && tenant_at(router, port, tenant).job != NO_JOB; tenant++) {
        const Rank rank = rank_view(router, port, tenant);
        const Interface *interface = interface_of(router, port, tenant);
        if (job_ends(rank.job)) {
            combine_add(&progress->unfinished, rank_is_unfinished(&rank));
            combine_add(&progress->activity,
                        interface->balance + (interface->think_at != NEVER_CYCLE));
        } else {
            rank_count_waiting(&rank);
        }
    }
}

// Finds a job that is not over, although none of the ranks has anything to do or to wait for.
MODEL_FN void messages_on_close(const Router *router, Progress *progress) {
    const bool is_stalled = progress->unfinished != 0 && progress->activity == 0;
    for (uint32_t job = 0; is_stalled && job < router->network->job_count; job++) {
        const uint64_t wait = job_waiting_op(job_at(router, job), job_tables(router));
        if (wait != NO_OP) {
            progress->stall = (uint64_t)(job + 1) << 2 * WAIT_OP_BITS | wait;
            return;
        }
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void messages_on_lay_out(Network *network, Room *room) {
    messages_Settings *own = SETTINGS_IN(network, messages);
    const Graph *graph = &network->design.graph;
    const uint32_t tenants = tenants_among(network->jobs, network->job_count);
    own->node_slots = (tenants - 1) * MAX_MESSAGE_SLOTS + own->slots;
    const uint64_t nodes = graph->terminals, slots = nodes * own->node_slots;
    uint64_t with_flows = 0;
    for (uint32_t job = 0; job < network->job_count; job++) {
        with_flows = times_flows(network->jobs[job].traffic) ? job + 1 : with_flows;
    }
    own->return_delay = 1;
    for (const LinkClass *links = graph->classes; links < graph->classes + graph->class_count;
         links++) {
        own->return_delay = max_u32(own->return_delay, links->path_links > 0 ? links->latency : 0);
    }
    own->flows_offset = claim_results(room, with_flows * sizeof(FlowCounters));
    own->guests_offset = claim_results(room, (tenants - 1) * nodes * sizeof(GuestCounters));
    own->interfaces_offset = claim_in_arena(room, tenants * nodes * sizeof(Interface));
    own->slots_offset = claim_in_arena(room, slots * sizeof(Slot));
    own->outgoing_offset = claim_in_arena(room, slots * sizeof(Outgoing));
    own->returns_offset = claim_in_arena(room, slots * sizeof(uint64_t));
}
#endif

#endif
