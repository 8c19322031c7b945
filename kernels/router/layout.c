#include "kernels/router/layout.h"

#include "kernels/router/host_hooks.h"
#include "kernels/router/step.h"
#include "workloads/list/tables.h"

_Static_assert(MODULE_COUNT <= 128, "a point's modules are a bit each");

void count_graph(Design *design) {
    Graph *graph = &design->graph;
    graph->routers = graph->groups * graph->group_routers;
    graph->terminals = graph->leaf_groups * graph->group_leaves * graph->leaf_terminals;
    graph->by_group_routers = reciprocal_of(graph->group_routers);
    graph->by_leaf_terminals = reciprocal_of(graph->leaf_terminals);
    graph->by_group_leaves = reciprocal_of(graph->group_leaves);
    design->router_vcs = design->router_places = 0;
    for (uint32_t index = 0; index < graph->class_count; index++) {
        LinkClass *links = &graph->classes[index];
        for (const RouterKind *kind = graph->kinds; kind < graph->kinds + graph->kind_count;
             kind++) {
            links->ports = max_u32(
                links->ports, (uint32_t)(kind->first_port[index + 1] - kind->first_port[index]));
            graph->radix = max_u32(graph->radix, kind->first_port[index + 1]);
        }
        links->first_place = design->router_places;
        links->first_vc = design->router_vcs;
        design->router_places += links->ports;
        design->router_vcs += links->ports * links->vcs;
        design->features |= links->vcs > PORT_VCS ? HAS_MANY_VCS : 0U;
    }
    design->features |= (graph->radix > 64 ? HAS_WIDE_ROUTERS : 0U) |
                        (graph->classes[NODE_LINKS].vcs > 1 ? HAS_INJECTION_VCS : 0U) |
                        (graph->kind_count != 1 ? HAS_ROUTER_KINDS : 0U) |
                        (graph->class_count > USUAL_LINK_CLASSES ? HAS_MORE_CLASSES : 0U) |
                        (graph->has_node_table ? HAS_NODE_TABLE : 0U);
}

// The cycles beyond a link's latency that both a flit and a credit take. Signals, control packets,
// the slots of messages and an adapter's flits keep to the latency alone.
static uint32_t window_gain(const Design *design) {
    const ModuleSet prompt = MODULE_BIT(messages) | MODULE_BIT(adapters) EACH_on_signal(BIT_OF, )
                                                        EACH_on_lane_hop(BIT_OF, );
    return design->modules & prompt ? 0 : min_u32(design->router_delay, design->credit_delay);
}

static void derive_windows(Design *design, uint32_t longest) {
    uint32_t between_groups = longest;
    design->window = longest;
    for (uint32_t index = LOCAL_LINKS; index < design->graph.class_count; index++) {
        const LinkClass *links = &design->graph.classes[index];
        const uint32_t latency =
            links->path_links > 0 ? links->latency + window_gain(design) : CHECKPOINT_CYCLES;
        design->window = min_u32(design->window, latency);
        between_groups = links->joins_groups || design->graph.has_loose_groups
                             ? min_u32(between_groups, latency)
                             : between_groups;
    }
    design->group_window = between_groups / design->window * design->window;
}

static void lay_out_hot_part(Design *design, Room *room) {
    const Graph *graph = &design->graph;
    const uint64_t radix = graph->radix, inputs = round_up(radix, VECTOR_PORTS);
    uint64_t most_vcs = 0;
    for (uint32_t index = 0; index < graph->class_count; index++) {
        most_vcs = max_u64(most_vcs, graph->classes[index].vcs);
    }
    claim_hot(room, inputs * sizeof(Stamp));
    design->awaited_offset = claim_hot(room, inputs * sizeof(uint32_t));
    claim_hot(room, sizeof(Knobs));
    design->create_at_offset =
        claim_hot(room, round_up(graph->classes[NODE_LINKS].ports, VECTOR_PORTS) * sizeof(Stamp));
    design->free_at_offset = claim_hot(room, radix * sizeof(Stamp));
    design->accounts_offset = claim_hot(room, most_vcs * radix * sizeof(Account));
    design->ports_offset = claim_hot(room, radix * sizeof(Port));
    design->vcs_offset = claim_hot(room, (uint64_t)design->router_vcs * vc_bytes(design->features));
    design->worms_offset =
        claim_hot(room, design->features & HAS_WORMS ? design->router_vcs * sizeof(Worm) : 0);
    design->kind_offset = claim_hot(room, graph->kind_count != 1 ? sizeof(RouterKind) : 0);
    design->rests_offset =
        claim_hot(room, design->features & HAS_DELAYS ? design->router_vcs * sizeof(Stamp) : 0);
    design->lines_offset =
        claim_hot(room, design->features & HAS_MANY_VCS ? radix * sizeof(LongLine) : 0);
}

// Zero unless an input can free two slots in a cycle. Then all of them may be freed in one burst.
static uint32_t credit_slack_of(const Design *design) {
    const uint32_t most_steps = (uint32_t)divide_up(design->interval_steps, CHECKPOINT_CYCLES);
    const bool has_lanes = (design->modules & (0 EACH_on_lane_hop(BIT_OF, ))) != 0;
    const bool is_brief =
        has_lanes || design->input_speedup > 1 || design->shortest_flit < most_steps;
    uint32_t slots = 0;
    for (uint32_t index = LOCAL_LINKS; index < design->graph.class_count; index++) {
        slots =
            max_u32(slots, design->graph.classes[index].vcs * design->graph.classes[index].slots);
    }
    return most_steps > 1 && is_brief ? slots + (has_lanes ? 2 * MAX_NOTICE_SLOTS : 0) : 0;
}

static void lay_out_block(Design *design, Room *room) {
    Graph *graph = &design->graph;
    const uint64_t tickets =
        design->arbiter == ARBITER_LEAST_RECENTLY_SERVED ? graph->radix * graph->radix : 0;
    design->sources_offset =
        claim_in_block(room, graph->classes[NODE_LINKS].ports * sizeof(Source));
    design->tickets_offset = claim_in_block(room, tickets * sizeof(uint16_t));
    design->stuck_marks_offset =
        claim_in_block(room, heads_have_choices(design) ? design->router_vcs : 0);
    for (uint32_t index = 0; index < graph->class_count; index++) {
        LinkClass *links = &graph->classes[index];
        if (index != NODE_LINKS) {
            links->wire_row_bytes =
                (uint32_t)round_up(links->ports * sizeof(WireEntry), WIRE_ROW_ALIGNMENT);
            links->wire_row_mask = ring_mask(2 * links->latency + window_gain(design) +
                                             max_u32(design->router_delay + links->wire_slack,
                                                     design->credit_delay + design->credit_slack));
            links->wire_offset =
                claim_in_block(room, (links->wire_row_mask + UINT64_C(1)) * links->wire_row_bytes);
        }
        // The flits in a buffer may begin with the last of one worm.
        const uint64_t worms = 1 + divide_up(max_u32(links->slots, 1) - 1, design->packet_flits);
        links->records = (uint16_t)(design->features & SHARES_RECORDS ? worms : links->slots);
        const uint64_t records = (uint64_t)links->ports * links->vcs * links->records;
        const uint32_t buffers_offset = claim_in_block(room, records * sizeof(Packet));
        links->slot_origin =
            buffers_offset / (uint32_t)sizeof(Packet) - links->first_vc * links->records;
    }
}

static void lay_out_tables(Network *network, Room *room) {
    Layout *layout = &network->layout;
    const Graph *graph = &network->design.graph;
    const TableBytes jobs =
        network->design.features & HAS_JOBS
            ? tables_lay_out(network->jobs, network->job_count, graph->terminals)
            : (TableBytes){0, 0};
    layout->filled_offset =
        claim_in_arena(room, (uint64_t)graph->routers * graph->radix * sizeof(Peer));
    layout->kinds_offset = claim_in_arena(room, graph->routers * sizeof(RouterKind));
    layout->node_table_offset =
        claim_in_arena(room, graph->has_node_table ? graph->terminals * sizeof(Address) : 0);
    layout->job_tables_offset = claim_in_arena(room, jobs.all);
    layout->filled_bytes = layout->job_tables_offset + jobs.filled - layout->filled_offset;
}

// `room` says where each region starts, and is left with where each ends.
static void lay_out_regions(Network *network, Room *room) {
    Design *design = &network->design;
    Layout *layout = &network->layout;
    const Graph *graph = &design->graph;
    lay_out_hot_part(design, room);
    lay_out_block(design, room);
    claim_results(room, graph->terminals * sizeof(NodeCounters));
    layout->histogram_buckets = histogram_bucket(network->end + design->packet_phits) + 1;
    layout->histograms_offset =
        claim_results(room, (uint64_t)graph->groups * layout->histogram_buckets * sizeof(uint64_t));
    layout->observations_offset = claim_results(room, 0);
    lay_out_modules(network, room);
    const uint64_t tenants =
        design->features & HAS_JOBS ? tenants_among(network->jobs, network->job_count) : 0;
    layout->rank_counters_offset =
        claim_results(room, tenants * graph->terminals * sizeof(RankCounters));
    const uint64_t fingerprints =
        design->takes_fingerprints ? fingerprints_until(network, network->end) : 0;
    layout->fingerprints_offset = claim_results(room, fingerprints * sizeof(uint64_t));
    const uint64_t is_tuned = network->tuner.epoch != 0;
    layout->samples_offset = claim_in_arena(room, is_tuned * graph->routers * sizeof(RouterSample));
    layout->ordered_knobs_offset = claim_in_arena(room, is_tuned * graph->routers * sizeof(Knobs));
    layout->delivered_before_offset =
        claim_in_arena(room, is_tuned * graph->terminals * sizeof(uint64_t));
    lay_out_tables(network, room);
}

// An agenda costs a little for each hop, which patterns and flows are too steady to repay
// unless links are far slower than the cycle. Signals need every cycle, and a module with its own
// requests has stamps that every checkpoint must move.
static uint32_t agenda_rows_of(const Network *network) {
    const Design *design = &network->design;
    const ModuleSet restless = 0 EACH_on_signal(BIT_OF, ) EACH_on_request(BIT_OF, );
    bool repays = (design->modules & MODULE_BIT(adapters)) != 0;
    for (uint32_t job = 0; job < network->job_count; job++) {
        repays |= traffic_ends(network->jobs[job].traffic);
    }
    if (!(design->features & HAS_MESSAGES) || !repays || (design->modules & restless)) {
        return 0;
    }
    uint32_t mask = ring_mask(CHECKPOINT_CYCLES);
    for (uint32_t index = LOCAL_LINKS; index < design->graph.class_count; index++) {
        mask = max_u32(mask, design->graph.classes[index].wire_row_mask);
    }
    return mask + 1;
}

void network_lay_out(Network *network) {
    Design *design = &network->design;
    Layout *layout = &network->layout;
    count_graph(design);
    derive_windows(design,
                   network->longest_window != 0 ? network->longest_window : CHECKPOINT_CYCLES);
    design->credit_slack = credit_slack_of(design);
    // The first pass finds how large the regions are that others follow.
    Room sizes = {0};
    lay_out_regions(network, &sizes);
    Room room = {.block = sizes.hot, .arena = sizes.results};
    lay_out_regions(network, &room);
    design->hot_bytes = (uint32_t)round_up(room.hot, 16);
    // An odd number of lines spreads the routers over the cache's sets.
    design->block_bytes = (uint32_t)round_up(room.block, CACHE_LINE) | CACHE_LINE;
    layout->result_bytes = room.results;
    layout->blocks_offset =
        claim_in_arena(&room, (uint64_t)design->graph.routers * design->block_bytes);
    design->agenda_rows = agenda_rows_of(network);
    if (design->agenda_rows != 0) {
        const uint64_t standings = design->graph.groups + design->graph.routers;
        claim_in_arena(&room, standings_offset(design) + standings * sizeof(Standing));
    }
    layout->arena_bytes = room.arena;
}

void network_fill_job_tables(const Network *network, uint8_t *tables) {
    const Graph *graph = &network->design.graph;
    const Site site = {graph->terminals, graph->leaf_terminals,
                       graph->leaf_terminals * graph->group_leaves};
    tables_fill(network->jobs, network->job_count, site, tables);
}

void network_fill_tables(const Network *network, uint8_t *filled) {
    const Layout *layout = &network->layout;
    const Graph *graph = &network->design.graph;
    RouterKind *kinds = (RouterKind *)(filled + (layout->kinds_offset - layout->filled_offset));
    Address *addresses = (Address *)(filled + (layout->node_table_offset - layout->filled_offset));
    for (uint32_t router = 0; router < graph->routers; router++) {
        const RouterKind *kind = kind_of_router(network, router);
        Peer *peers = (Peer *)filled + (size_t)router * graph->radix;
        kinds[router] = *kind;
        for (uint32_t port = 0; port < kind->first_port[MAX_LINK_CLASSES]; port++) {
            peers[port] = peer_of_port(network, router, port);
            if (graph->has_node_table && port < kind->first_port[LOCAL_LINKS]) {
                addresses[peers[port].router] = router_address(graph, router) | port;
            }
        }
    }
    if (network->design.features & HAS_JOBS) {
        network_fill_job_tables(network,
                                filled + (layout->job_tables_offset - layout->filled_offset));
    }
}
