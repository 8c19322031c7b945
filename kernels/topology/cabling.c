#include "kernels/topology/cabling.h"

#include "core/limits.h"
#include "core/shuffle.h"

#include <stdlib.h>

bool cabling_from_rows(const Network *network, Cabling *cabling) {
    const Graph *graph = &network->design.graph;
    *cabling =
        (Cabling){.routers = graph->routers,
                  .terminals = graph->terminals,
                  .cables = calloc((size_t)graph->routers * graph->radix / 2 + 1, sizeof(Cable)),
                  .router_of_terminal = calloc(graph->terminals, sizeof(uint32_t))};
    if (!cabling->cables || !cabling->router_of_terminal) {
        return false;
    }
    for (uint32_t router = 0; router < graph->routers; router++) {
        const RouterKind *kind = kind_of_router(network, router);
        for (uint32_t port = 0; port < kind->first_port[MAX_LINK_CLASSES]; port++) {
            const Peer peer = peer_of_port(network, router, port);
            const uint32_t link_class = class_of_port(kind, port);
            if (link_class == NODE_LINKS) {
                cabling->router_of_terminal[peer.router] = router;
            } else if (peer.router > router) {
                cabling->cables[cabling->cable_count++] =
                    (Cable){{router, peer.router}, link_class};
            }
        }
    }
    return true;
}

void cabling_free(Cabling *cabling) {
    free(cabling->cables);
    free(cabling->router_of_terminal);
    *cabling = (Cabling){0};
}

static int compare_routers(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

static bool is_adapter_of(const Cabling *cabling, const Graph *graph, uint32_t router) {
    return graph->adapter_ports != 0 && bsearch(&router, cabling->router_of_terminal,
                                                cabling->terminals, sizeof router, compare_routers);
}

static bool joins_switches(const Cabling *cabling, const Graph *graph, Cable cable) {
    return !is_adapter_of(cabling, graph, cable.ends[0]) &&
           !is_adapter_of(cabling, graph, cable.ends[1]);
}

uint32_t switch_cables(const Cabling *cabling, const Graph *graph) {
    uint32_t count = 0;
    for (uint32_t each = 0; each < cabling->cable_count; each++) {
        count += joins_switches(cabling, graph, cabling->cables[each]);
    }
    return count;
}

uint64_t failed_among(int64_t failures, uint64_t whole) {
    return failures >= DECIMAL_ONE ? (uint64_t)(failures / DECIMAL_ONE)
                                   : (whole * (uint64_t)failures + DECIMAL_ONE / 2) / DECIMAL_ONE;
}

// A flag for each of `whole` things, or NULL.
static bool *draw_failures(int64_t failures, uint32_t whole, uint64_t seed) {
    bool *has_failed = calloc(whole + 1, sizeof *has_failed);
    const Shuffle order = shuffle_of(max_u32(whole, 1), seed);
    for (uint32_t turn = 0; has_failed && turn < min_u64(failed_among(failures, whole), whole);
         turn++) {
        has_failed[shuffle_item_at(&order, turn)] = true;
    }
    return has_failed;
}

static bool fail_routers(const Cabling *cabling, const Failures *failures, const Graph *graph,
                         bool *is_present) {
    uint32_t present = 0;
    for (uint32_t router = 0; router < cabling->routers; router++) {
        present += is_present[router] && !is_adapter_of(cabling, graph, router);
    }
    bool *has_failed = draw_failures(failures->listed_routers.count ? 0 : failures->routers,
                                     present, hash_append(failures->seed, 1));
    for (uint32_t router = 0, place = 0; has_failed && router < cabling->routers; router++) {
        is_present[router] =
            is_present[router] && (is_adapter_of(cabling, graph, router) || !has_failed[place++]);
    }
    for (uint32_t each = 0; each < failures->listed_routers.count; each++) {
        if (failures->listed_routers.items[each][0] < cabling->routers) {
            is_present[failures->listed_routers.items[each][0]] = false;
        }
    }
    const bool is_done = has_failed != NULL;
    free(has_failed);
    return is_done;
}

// Of parallel cables, a list names them in turn. Returns cable_count if there is none.
static uint32_t listed_cable(const Cabling *cabling, const FailureList *list, uint32_t item) {
    const uint32_t *wanted = list->items[item];
    uint32_t earlier = 0;
    for (uint32_t each = 0; each < item; each++) {
        earlier += list->items[each][0] == wanted[0] && list->items[each][1] == wanted[1];
    }
    for (uint32_t each = 0; each < cabling->cable_count; each++) {
        const uint32_t *ends = cabling->cables[each].ends;
        if (min_u32(ends[0], ends[1]) == wanted[0] && max_u32(ends[0], ends[1]) == wanted[1] &&
            earlier-- == 0) {
            return each;
        }
    }
    return cabling->cable_count;
}

uint32_t first_unknown_link(const Cabling *cabling, const FailureList *list) {
    uint32_t item = 0;
    while (item < list->count && listed_cable(cabling, list, item) < cabling->cable_count) {
        item++;
    }
    return item;
}

static void drop_nodes(Cabling *cabling, const bool *is_present) {
    uint32_t *routers = cabling->router_of_terminal, kept = 0;
    for (uint32_t terminal = 0; terminal < cabling->terminals; terminal++) {
        if (is_present[routers[terminal]]) {
            routers[kept++] = routers[terminal];
        }
    }
    cabling->terminals = kept;
}

// A flag for each cable, or NULL.
static bool *draw_cuts(const Cabling *cabling, const Failures *failures, const Graph *graph) {
    bool *has_failed = draw_failures(failures->listed_links.count ? 0 : failures->links,
                                     switch_cables(cabling, graph), hash_append(failures->seed, 0));
    bool *is_cut = has_failed ? calloc(cabling->cable_count + 1, sizeof *is_cut) : NULL;
    for (uint32_t each = 0, place = 0; is_cut && each < cabling->cable_count; each++) {
        is_cut[each] = joins_switches(cabling, graph, cabling->cables[each]) && has_failed[place++];
    }
    for (uint32_t item = 0; is_cut && item < failures->listed_links.count; item++) {
        is_cut[listed_cable(cabling, &failures->listed_links, item)] = true;
    }
    free(has_failed);
    return is_cut;
}

static bool survives(const Cabling *cabling, uint32_t cable, const bool *is_cut,
                     const bool *is_present) {
    const uint32_t *ends = cabling->cables[cable].ends;
    return !is_cut[cable] && is_present[ends[0]] && is_present[ends[1]];
}

// Takes out the adapters that have lost all of their links to the network.
static bool drop_adapters(const Cabling *cabling, const Graph *graph, const bool *is_cut,
                          bool *is_present) {
    enum {
        HAS_LOST = 1,
        HAS_KEPT = 2
    };
    uint8_t *fates = calloc(cabling->routers, sizeof *fates);
    if (!fates) {
        return false;
    }
    for (uint32_t each = 0; each < cabling->cable_count; each++) {
        const Cable cable = cabling->cables[each];
        const uint8_t fate = cable.link_class == graph->scale_up_class     ? 0
                             : survives(cabling, each, is_cut, is_present) ? HAS_KEPT
                                                                           : HAS_LOST;
        fates[cable.ends[0]] |= fate;
        fates[cable.ends[1]] |= fate;
    }
    for (uint32_t terminal = 0; terminal < cabling->terminals; terminal++) {
        const uint32_t adapter = cabling->router_of_terminal[terminal];
        is_present[adapter] &= fates[adapter] != HAS_LOST;
    }
    free(fates);
    return true;
}

bool cabling_fail(Cabling *cabling, const Failures *failures, const Graph *graph,
                  bool *is_present) {
    bool *is_cut = draw_cuts(cabling, failures, graph);
    const bool is_done =
        is_cut && fail_routers(cabling, failures, graph, is_present) &&
        (graph->adapter_ports == 0 || drop_adapters(cabling, graph, is_cut, is_present));
    uint32_t kept = 0;
    for (uint32_t each = 0; is_done && each < cabling->cable_count; each++) {
        if (survives(cabling, each, is_cut, is_present)) {
            cabling->cables[kept++] = cabling->cables[each];
        }
    }
    cabling->cable_count = kept;
    drop_nodes(cabling, is_present);
    free(is_cut);
    return is_done;
}
