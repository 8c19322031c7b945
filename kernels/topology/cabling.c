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

static bool fail_routers(const Cabling *cabling, const Failures *failures, bool *is_present) {
    uint32_t present = 0;
    for (uint32_t router = 0; router < cabling->routers; router++) {
        present += is_present[router];
    }
    bool *has_failed = draw_failures(failures->listed_routers.count ? 0 : failures->routers,
                                     present, hash_append(failures->seed, 1));
    for (uint32_t router = 0, place = 0; has_failed && router < cabling->routers; router++) {
        is_present[router] = is_present[router] && !has_failed[place++];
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

// A node goes with any of its routers.
static void drop_nodes(Cabling *cabling, uint32_t node_ports, const bool *is_present) {
    uint32_t *routers = cabling->router_of_terminal, kept = 0;
    for (uint32_t first = 0; first < cabling->terminals; first += node_ports) {
        bool stays = true;
        for (uint32_t port = 0; port < node_ports; port++) {
            stays &= is_present[routers[first + port]];
            routers[kept + port] = routers[first + port];
        }
        kept += stays ? node_ports : 0;
    }
    cabling->terminals = kept;
}

bool cabling_fail(Cabling *cabling, const Failures *failures, uint32_t node_ports,
                  bool *is_present) {
    bool *is_cut = draw_failures(failures->listed_links.count ? 0 : failures->links,
                                 cabling->cable_count, hash_append(failures->seed, 0));
    const bool is_done = is_cut && fail_routers(cabling, failures, is_present);
    for (uint32_t item = 0; is_done && item < failures->listed_links.count; item++) {
        is_cut[listed_cable(cabling, &failures->listed_links, item)] = true;
    }
    uint32_t kept = 0;
    for (uint32_t each = 0; is_done && each < cabling->cable_count; each++) {
        const Cable cable = cabling->cables[each];
        cabling->cables[kept] = cable;
        kept += !is_cut[each] && is_present[cable.ends[0]] && is_present[cable.ends[1]];
    }
    cabling->cable_count = kept;
    drop_nodes(cabling, node_ports, is_present);
    free(is_cut);
    return is_done;
}
