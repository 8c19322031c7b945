#include "host/engine/totals.h"

#include "kernels/router/step.h"

static void add_node(Totals *totals, const Network *network, const NodeCounters *node) {
    totals->nodes++;
    totals->injected_load += load_of_packets(network, node->injected, node->missing.injected);
    totals->delivered_load += load_of_packets(network, node->delivered, node->missing.delivered);
    totals->injected += node->injected;
    totals->delivered += node->delivered;
    totals->latency_sum += node->latency_sum;
    totals->second_half_delivered += node->second_half_delivered;
    totals->second_half_latency_sum += node->second_half_latency_sum;
    totals->hops += node->hops;
    totals->global_hops += node->global_hops;
    totals->misrouted += node->misrouted;
    totals->latency_max = max_u64(totals->latency_max, node->latency_max);
    totals->finished_at = max_u64(totals->finished_at, node->last_delivery);
    totals->digest += node->digest;
    if (node->offered > 0 || node->injected > 0 || node->departed > 0) {
        totals->senders++;
        totals->departed += node->departed;
        totals->departed_squares += (__uint128_t)node->departed * node->departed;
        totals->least_departed = min_u64(totals->least_departed, node->departed);
    }
}

static uint64_t backlog_at(const Job *job, uint64_t ideal_end, uint64_t cycle) {
    return ideal_end - min_u64(ideal_end, link_phits_by(job, cycle));
}

static void add_flows(Totals *totals, const Observed *run, const RankCounters *rank) {
    const Job *job = &run->network->jobs[rank->job - 1];
    const uint64_t measure_from = min_u64(run->network->measure_from, run->cycles);
    totals->offered_load += rank->offered;
    totals->offered_variance +=
        (__uint128_t)rank->offered_squares[1] << 64 | rank->offered_squares[0];
    totals->due_phits += (__uint128_t)rank->offered * job->length_step +
                         backlog_at(job, rank->ideal_warmup_end, measure_from) -
                         backlog_at(job, rank->ideal_end, run->cycles);
}

// What a workload that could end has injected is all that it offers.
static void add_rank(Totals *totals, const RankCounters *rank, uint64_t injected_load) {
    totals->offered_load += injected_load;
    totals->bytes_sent += rank->bytes_sent;
    totals->finished_ranks += rank->is_finished;
    totals->messages_sent += rank->messages_sent;
    totals->finished_at = max_u64(totals->finished_at, rank->finished_at);
}

static MissingPhits missing_of_guest_in(const Observed *run, uint32_t node) {
    if (!(run->network->design.modules & MODULE_BIT(short_packets))) {
        return (MissingPhits){0};
    }
    return ((const MissingPhits *)(run->results +
                                   SETTINGS_IN(run->network, short_packets)->guests_offset))[node];
}

// The nodes' counters hold both tenants' packets. This moves the guests' to their own job.
static void settle_guests(Totals *totals, const Observed *run, uint32_t wanted) {
    const Network *network = run->network;
    const uint32_t nodes = network->design.graph.terminals;
    const RankCounters *owners =
        (const RankCounters *)(run->results + network->layout.rank_counters_offset);
    const GuestCounters *guests =
        (const GuestCounters *)(run->results + SETTINGS_IN(network, messages)->guests_offset);
    for (uint32_t node = 0; node < nodes; node++) {
        const RankCounters *rank = &owners[nodes + node];
        const GuestCounters *guest = &guests[node];
        const MissingPhits missing = missing_of_guest_in(run, node);
        const uint64_t injected = load_of_packets(network, guest->injected, missing.injected);
        const uint64_t delivered = load_of_packets(network, guest->delivered, missing.delivered);
        if (wanted == ALL_JOBS) {
            add_rank(totals, rank, injected);
        } else if (rank->job == wanted + 1) {
            add_rank(totals, rank, injected);
            totals->injected_load += injected;
            totals->delivered_load += delivered;
            totals->nodes++;
            totals->injected += guest->injected;
            totals->delivered += guest->delivered;
            totals->latency_sum += guest->latency_sum;
        } else if (owners[node].job == wanted + 1) {
            totals->injected_load -= injected;
            totals->delivered_load -= delivered;
            totals->injected -= guest->injected;
            totals->delivered -= guest->delivered;
            totals->latency_sum -= guest->latency_sum;
        }
    }
}

Totals totals_of(const Observed *run, uint32_t wanted) {
    const Network *network = run->network;
    const RankCounters *ranks =
        (const RankCounters *)(run->results + network->layout.rank_counters_offset);
    Totals totals = {.least_departed = UINT64_MAX};
    for (uint32_t number = 0; number < network->design.graph.terminals; number++) {
        const NodeCounters *node = (const NodeCounters *)run->results + number;
        const uint64_t own = network->design.features & HAS_JOBS ? ranks[number].job - 1 : 0;
        if (own >= MAX_JOBS || (wanted != ALL_JOBS && own != wanted)) {
            continue;
        }
        const Job *job = &network->jobs[own];
        add_node(&totals, network, node);
        if (sends_flows(job->traffic)) {
            add_flows(&totals, run, &ranks[number]);
        } else if (traffic_ends(job->traffic)) {
            add_rank(&totals, &ranks[number],
                     load_of_packets(network, node->injected, node->missing.injected));
        } else {
            // A burst tries a packet again until it has room.
            const __uint128_t whole = load_of_packets(network, 1, 0);
            totals.offered_load += whole * (network->burst ? node->injected : node->offered);
            totals.offered_variance += whole * whole * node->offered;
            totals.due_phits += (__uint128_t)node->offered * network->design.packet_phits;
        }
    }
    if (network->design.features & HAS_GUESTS) {
        settle_guests(&totals, run, wanted);
    }
    return totals;
}
