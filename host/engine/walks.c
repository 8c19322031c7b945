#include "host/engine/walks.h"

#include "host/config/cycles.h"
#include "host/engine/cpu/executor.h"
#include "host/engine/user_results.h"
#include "kernels/router/step.h"
#include "kernels/topology/atlas.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_PACKETS = 200000,
    MOST_PACKETS = 8000000,
    QUICK_DIVISOR = 16,
    MOST_ATTEMPTS = 4, // With queues drawn at random. Then they are all empty.
    MOST_NAMED_CHANNELS = 16
};

#define NO_CHANNEL UINT32_MAX

// For each channel, a bit for each VC of each port of the router at its end.
typedef struct {
    const struct Tour *tour;
    uint8_t *bits;
} Waits;

typedef struct Tour {
    Network *network;
    uint8_t *arena;
    const Steps *steps;
    uint32_t vcs, router_channels; // The most of a port, and of a router.
    Waits all, awaited;
    uint64_t draws;
    Walks *walks;
} Tour;

static Router router_in(const Tour *tour, uint32_t number) {
    return router_view(tour->network, tour->arena, number, 0);
}

static uint32_t draw_below(Tour *tour, uint32_t count) {
    return random_below((uint32_t)mix64(++tour->draws), count);
}

static void note_wait(Tour *tour, const Waits *waits, const Router *router, uint32_t held,
                      Hop hop) {
    if (held == NO_CHANNEL || is_node_port(router, hop.port)) {
        return;
    }
    const size_t bit = (size_t)held * tour->router_channels + (hop.port * tour->vcs + top_vc(hop));
    tour->walks->dependencies += !(waits->bits[bit / 8] >> bit % 8 & 1) && waits == &tour->all;
    waits->bits[bit / 8] |= (uint8_t)(1U << bit % 8);
}

typedef enum {
    QUEUES_EMPTY,
    QUEUES_FULL, // But for one flit's room on the planned hop.
    QUEUES_MIXED,
    QUEUES_EVEN, // Near one level, where a threshold decides.
    QUEUE_STATES
} QueueState;

static void fill_queues(Tour *tour, const Router *router, QueueState state, Hop planned) {
    const uint32_t level = draw_below(tour, 100);
    for (uint32_t port = first_port_of(router, LOCAL_LINKS); port < radix_of(router); port++) {
        const LinkClass *links = class_of(router, &router->ports[port]);
        *output_free_at(router, port) = state >= QUEUES_MIXED && draw_below(tour, 4) == 0;
        for (uint32_t vc = 0; vc < links->vcs; vc++) {
            const uint32_t slots = links->slots;
            const uint32_t credits[QUEUE_STATES] = {
                [QUEUES_EMPTY] = slots,
                [QUEUES_FULL] = port == planned.port && vc == top_vc(planned),
                [QUEUES_MIXED] = draw_below(tour, 2 * slots + 1) - slots / 2,
                [QUEUES_EVEN] = slots * level / 100 + draw_below(tour, 3) - 1};
            account_of(router, port, vc)->credits =
                (uint16_t)((int32_t)credits[state] < 0 ? 0 : min_u32(credits[state], slots));
        }
    }
}

// Asks until the answer is open. A packet must wait for a hop that it prefers to an open plan.
static Hop choose_hop(Tour *tour, const Walker *walker, const Plan *plan, uint32_t held) {
    const Router router = router_in(tour, walker->router);
    for (uint32_t attempt = 0;; attempt++) {
        fill_queues(tour, &router,
                    attempt < MOST_ATTEMPTS ? (QueueState)draw_below(tour, QUEUE_STATES)
                                            : QUEUES_EMPTY,
                    plan->hop);
        const Hop wish = tour->steps->choose(walker, plan);
        Wait wait = {NEVER, 0};
        note_wait(tour, &tour->all, &router, held, wish);
        if (hop_credits(&router, wish) == 0 && hop_is_open(&router, plan->hop, &wait)) {
            note_wait(tour, &tour->awaited, &router, held, wish);
        }
        if (attempt == MOST_ATTEMPTS || hop_is_open(&router, wish, &wait)) {
            return wish;
        }
    }
}

static Walker start_walk(const Tour *tour, uint32_t source, uint32_t destination) {
    const Router first = router_in(tour, 0);
    const Address from = terminal_address(&first, source),
                  to = terminal_address(&first, destination);
    const uint64_t cycle = tour->walks->packets;
    const PacketDraw draw = source_draw(tour->network->seed, source, cycle);
    Walker walker = {
        tour->network,      tour->arena, cycle, router_number(&first.design->graph, from),
        address_port(from), 0,           {0}};
    follow_culprit(tour->network, culprit_of(&(Packet){.created = cycle,
                                                       .source = source,
                                                       .destination = to,
                                                       .spread = (uint16_t)draw.spread}));
    tour->steps->create(&walker, to, draw);
    return walker;
}

// Returns whether the packet arrived.
static bool walk(Tour *tour, uint32_t source, uint32_t destination) {
    Walker walker = start_walk(tour, source, destination);
    Packet *packet = &walker.packet;
    Router router = router_in(tour, walker.router);
    Faults *faults = faults_of(&router);
    for (uint32_t held = NO_CHANNEL; !faults->has_any; router = router_in(tour, walker.router)) {
        const Plan plan = tour->steps->plan(&walker);
        note_wait(tour, &tour->all, &router, held, plan.hop);
        note_wait(tour, &tour->awaited, &router, held, plan.hop);
        const Hop hop =
            plan.detour.port == NO_PORT ? plan.hop : choose_hop(tour, &walker, &plan, held);
        tour->steps->leave(&walker, hop);
        if (is_node_port(&router, hop.port) && !faults->has_any) {
            tour->walks->longest_path = max_u32(tour->walks->longest_path, packet->hops);
            memset(faults->hops, 0, (packet->hops + 1U) * sizeof *faults->hops);
            return true;
        }
        const Peer peer = peer_in_table(&router, router.number, hop.port);
        held = router.number * tour->router_channels + hop.port * tour->vcs + top_vc(hop);
        packet->hops++;
        packet->global_hops = (uint8_t)(packet->global_hops +
                                        class_of(&router, &router.ports[hop.port])->joins_groups);
        packet->route_flags = hop.route_flags;
        walker.router = faults->has_any ? 0 : peer.router;
        walker.port = peer.port;
        walker.vc = top_vc(hop);
    }
    return false;
}

// Pairs come in order if the fewest packets cover them all, and otherwise at random.
static void walk_all(Tour *tour, uint64_t least, uint64_t most) {
    Walks *walks = tour->walks;
    const uint32_t nodes = tour->network->design.graph.terminals;
    const uint64_t pairs = (uint64_t)nodes * (nodes - 1);
    walks->has_all_pairs = pairs <= least;
    for (uint64_t last_new = 0; !walks->is_saturated && walks->packets < most;) {
        const uint64_t pair =
            (walks->has_all_pairs ? walks->packets : mix64(++tour->draws)) % pairs;
        const uint32_t source = (uint32_t)(pair % nodes), other = (uint32_t)(pair / nodes);
        const uint64_t known = walks->dependencies;
        if (!walk(tour, source, other + (other >= source))) {
            Text text = text_in(walks->fault.message, sizeof walks->fault.message);
            describe_fault(&(Observed){tour->network, tour->arena, 0}, &text);
            return;
        }
        walks->packets++;
        last_new = walks->dependencies != known ? walks->packets : last_new;
        walks->is_saturated = walks->packets >= max_u64(least, 2 * last_new);
    }
}

static void list_awaited(const void *context, uint32_t channel, Awaited *awaited) {
    const Waits *waits = context;
    const Tour *tour = waits->tour;
    const Router router = router_in(tour, 0);
    const uint32_t count = tour->router_channels;
    awaited->count = 0;
    for (uint32_t next = 0; next < count; next++) {
        const size_t bit = (size_t)channel * count + next;
        if (waits->bits[bit / 8] >> bit % 8 & 1) {
            const Peer end = peer_in_table(&router, channel / count, channel % count / tour->vcs);
            awaited->channels[awaited->count++] = end.router * count + next;
        }
    }
}

static bool find_cycle(const Waits *waits, ChannelCycle *cycle) {
    const Tour *tour = waits->tour;
    const uint32_t count = tour->router_channels;
    Channels channels = {.count = tour->network->design.graph.routers * count,
                         .context = waits,
                         .list_awaited = list_awaited};
    const bool has_room = channels_open(&channels);
    cycle->has_cycle = has_room && channels_have_cycle(&channels);
    const uint32_t length = cycle->has_cycle ? trace_cycle(&channels) : 0;
    Text text = text_in(cycle->words.message, sizeof cycle->words.message);
    for (uint32_t each = 0; each < min_u32(length, MOST_NAMED_CHANNELS); each++) {
        const uint32_t channel = channels.queue[length - 1 - each];
        text_add(&text, "router %u port %u VC %u > ", channel / count, channel % count / tour->vcs,
                 channel % tour->vcs);
    }
    if (length != 0) {
        text_add(&text, "%srouter %u", length > MOST_NAMED_CHANNELS ? "... > " : "",
                 channels.queue[length - 1] / count);
    }
    channels_close(&channels);
    return has_room;
}

bool walk_routing(Instance instance, const Steps *steps, bool is_quick, Walks *walks) {
    Network *network = &instance.network;
    const Graph *graph = &network->design.graph;
    *walks = (Walks){0};
    Tour tour = {.network = network, .steps = steps, .walks = walks};
    for (uint32_t each = 0; each < graph->class_count; each++) {
        tour.vcs = max_u32(tour.vcs, graph->classes[each].vcs);
    }
    tour.router_channels = graph->radix * tour.vcs;
    const size_t bytes =
        (size_t)graph->routers * tour.router_channels * tour.router_channels / 8 + 1;
    tour.all = (Waits){&tour, calloc(bytes, 1)};
    tour.awaited = (Waits){&tour, calloc(bytes, 1)};
    tour.arena = calloc(1, network->layout.arena_bytes);
    bool has_room = tour.all.bits && tour.awaited.bits && tour.arena && hold_route_tables(network);
    if (has_room) {
        const uint64_t divisor = is_quick ? QUICK_DIVISOR : 1;
        cpu_start(&instance, tour.arena, 1);
        walk_all(&tour, LEAST_PACKETS / divisor, MOST_PACKETS / divisor);
        has_room =
            find_cycle(&tour.all, &walks->of_all) && find_cycle(&tour.awaited, &walks->of_awaited);
        release_route_tables(network);
    }
    free(tour.all.bits);
    free(tour.awaited.bits);
    free(tour.arena);
    return has_room;
}
