#include "kernels/topology/survey.h"

#include "kernels/topology/distances.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool list_neighbours(Atlas *atlas, const Cabling *cabling) {
    uint32_t *first = atlas->first_neighbour = calloc(cabling->routers + 2, sizeof *first);
    atlas->neighbours = calloc(2 * (size_t)cabling->cable_count + 1, sizeof *atlas->neighbours);
    atlas->terminals_at = calloc(cabling->routers, sizeof *atlas->terminals_at);
    if (!first || !atlas->neighbours || !atlas->terminals_at) {
        return false;
    }
    const Cable *end = cabling->cables + cabling->cable_count;
    for (const Cable *cable = cabling->cables; cable < end; cable++) {
        first[cable->ends[0] + 2]++;
        first[cable->ends[1] + 2]++;
    }
    for (uint32_t router = 0; router < cabling->routers; router++) {
        first[router + 2] += first[router + 1];
    }
    for (const Cable *cable = cabling->cables; cable < end; cable++) {
        atlas->neighbours[first[cable->ends[0] + 1]++] = cable->ends[1];
        atlas->neighbours[first[cable->ends[1] + 1]++] = cable->ends[0];
    }
    for (uint32_t terminal = 0; terminal < cabling->terminals; terminal++) {
        atlas->terminals_at[cabling->router_of_terminal[terminal]]++;
    }
    return true;
}

// Gives each router just the ports that it has cables for, and the graph room for the most.
static void count_ports(Atlas *atlas, const Cabling *cabling) {
    Graph *graph = &atlas->graph;
    for (const Cable *cable = cabling->cables; cable < cabling->cables + cabling->cable_count;
         cable++) {
        atlas->kinds[cable->ends[0]].first_port[cable->link_class + 1]++;
        atlas->kinds[cable->ends[1]].first_port[cable->link_class + 1]++;
    }
    memset(graph->kinds, 0, sizeof graph->kinds);
    graph->kind_count = graph->radix = 0;
    graph->has_node_table = true;
    for (uint32_t each = 0; each < MAX_LINK_CLASSES; each++) {
        graph->classes[each].ports = 0;
        for (uint32_t router = 0; router < cabling->routers; router++) {
            uint8_t *first = &atlas->kinds[router].first_port[each];
            const uint32_t ports = each == NODE_LINKS ? atlas->terminals_at[router] : first[1];
            first[1] = (uint8_t)(first[0] + ports);
            graph->classes[each].ports = max_u32(graph->classes[each].ports, ports);
            graph->radix = max_u32(graph->radix, first[1]);
        }
    }
}

static bool plug_in(Atlas *atlas, const Cabling *cabling) {
    atlas->kinds = calloc(cabling->routers, sizeof *atlas->kinds);
    RouterKind *next = calloc(cabling->routers, sizeof *next); // The first free port of each class.
    if (!atlas->kinds || !next) {
        free(next);
        return false;
    }
    count_ports(atlas, cabling);
    memcpy(next, atlas->kinds, cabling->routers * sizeof *next);
    atlas->peers = calloc((size_t)cabling->routers * atlas->graph.radix + 1, sizeof(Peer));
    const size_t radix = atlas->graph.radix;
    for (uint32_t terminal = 0; atlas->peers && terminal < cabling->terminals; terminal++) {
        const uint32_t router = cabling->router_of_terminal[terminal];
        atlas->peers[router * radix + next[router].first_port[NODE_LINKS]++] = peer_at(terminal, 0);
    }
    for (uint32_t each = 0; atlas->peers && each < cabling->cable_count; each++) {
        const Cable cable = cabling->cables[each];
        const uint32_t ports[2] = {next[cable.ends[0]].first_port[cable.link_class]++,
                                   next[cable.ends[1]].first_port[cable.link_class]++};
        atlas->peers[cable.ends[0] * radix + ports[0]] = peer_at(cable.ends[1], ports[1]);
        atlas->peers[cable.ends[1] * radix + ports[1]] = peer_at(cable.ends[0], ports[0]);
    }
    free(next);
    return atlas->peers != NULL;
}

// Nodes that have lost some of their number no longer fill whole groups, and perhaps not racks.
static void regroup_terminals(Graph *graph, uint32_t terminals) {
    if (terminals != graph->terminals) {
        graph->leaf_terminals = terminals % graph->leaf_terminals == 0 ? graph->leaf_terminals : 1;
        graph->group_leaves = terminals / graph->leaf_terminals;
        graph->leaf_groups = 1;
        graph->dimensions = 0;
        graph->terminals = terminals;
    }
}

static bool measure(Atlas *atlas, const Cabling *cabling) {
    Distances found;
    if (!find_distances(atlas, NULL, &found)) {
        return false;
    }
    Graph *graph = &atlas->graph;
    const bool has_adapters = graph->adapter_ports != 0;
    const uint64_t own_links = has_adapters ? 2 : 0, terminals = graph->terminals;
    atlas->links = switch_cables(cabling, graph);
    atlas->longest_route = max_u32(found.longest, has_adapters ? found.farthest_switch + 1 : 0);
    atlas->diameter = found.longest - min_u32(found.longest, (uint32_t)own_links);
    atlas->mean_distance = ((double)found.sum - (double)(own_links * terminals * (terminals - 1))) /
                           graph->terminals / graph->terminals;
    if (found.apart[0] != found.apart[1] && found.longest == MAX_TABLE_DISTANCE) {
        snprintf(
            atlas->fault, sizeof atlas->fault,
            "routers %u and %u are over %d links apart, which is the limit of routing by tables",
            found.apart[0], found.apart[1], MAX_TABLE_DISTANCE);
    } else if (found.apart[0] != found.apart[1]) {
        snprintf(atlas->fault, sizeof atlas->fault,
                 "the network falls apart: no path leads from router %u to router %u",
                 found.apart[0], found.apart[1]);
    }
    for (uint32_t each = LOCAL_LINKS; atlas->kinds && each < graph->class_count; each++) {
        graph->classes[each].path_links =
            graph->classes[each].ports != 0 ? max_u32(found.longest, 1) : 0;
    }
    return true;
}

static bool copy_cabling(const Cabling *original, const Graph *graph, Cabling *copy) {
    *copy = *original;
    copy->cables = calloc(original->cable_count + 1, sizeof(Cable));
    copy->router_of_terminal = calloc(original->terminals + 1, sizeof(uint32_t));
    if (!copy->cables || !copy->router_of_terminal) {
        return false;
    }
    for (uint32_t each = 0; each < original->cable_count; each++) {
        copy->cables[each] = original->cables[each];
    }
    for (uint32_t terminal = 0; terminal < original->terminals; terminal++) {
        copy->router_of_terminal[terminal] = original->router_of_terminal
                                                 ? original->router_of_terminal[terminal]
                                                 : terminal / graph->leaf_terminals;
    }
    return true;
}

static uint32_t count_flags(const bool *flags, uint32_t count) {
    uint32_t set = 0;
    for (uint32_t each = 0; each < count; each++) {
        set += flags[each];
    }
    return set;
}

static void check_lists(Atlas *atlas, const Cabling *cabling, const Failures *failures,
                        const bool *is_present) {
    const FailureList *links = &failures->listed_links, *routers = &failures->listed_routers;
    const uint32_t item = first_unknown_link(cabling, links);
    if (item < links->count) {
        const uint32_t *ends = links->items[item];
        const bool is_repeat =
            item > 0 && memcmp(ends, links->items[item - 1], sizeof *links->items) == 0;
        snprintf(atlas->unknown[0], sizeof *atlas->unknown, "no %slink joins routers %u and %u",
                 is_repeat ? "further " : "", ends[0], ends[1]);
    }
    for (uint32_t each = routers->count; each-- > 0;) {
        const uint32_t router = routers->items[each][0];
        if (router >= cabling->routers || !is_present[router]) {
            snprintf(atlas->unknown[1], sizeof *atlas->unknown, "there is no router %u", router);
        }
    }
}

static bool apply_failures(Atlas *atlas, Cabling *cabling, const Failures *failures) {
    bool *is_present = calloc(cabling->routers, sizeof *is_present);
    if (!is_present) {
        return false;
    }
    for (uint32_t terminal = 0; terminal < cabling->terminals; terminal++) {
        is_present[cabling->router_of_terminal[terminal]] = true;
    }
    for (uint32_t each = 0; each < cabling->cable_count; each++) {
        is_present[cabling->cables[each].ends[0]] = is_present[cabling->cables[each].ends[1]] =
            true;
    }
    const uint32_t adapters = atlas->graph.adapter_ports != 0;
    atlas->whole_routers =
        count_flags(is_present, cabling->routers) - adapters * cabling->terminals;
    atlas->whole_links = switch_cables(cabling, &atlas->graph);
    check_lists(atlas, cabling, failures, is_present);
    const bool is_done = cabling_fail(cabling, failures, &atlas->graph, is_present);
    atlas->routers = count_flags(is_present, cabling->routers) - adapters * cabling->terminals;
    regroup_terminals(&atlas->graph, cabling->terminals);
    free(is_present);
    return is_done;
}

Atlas *atlas_make(const Network *network, const Cabling *given, const Failures *failures) {
    Atlas *atlas = calloc(1, sizeof *atlas);
    if (!atlas) {
        return NULL;
    }
    atlas->graph = network->design.graph;
    const bool keeps_rows = !given && failures->links == 0 && failures->routers == 0;
    Cabling cabling;
    const bool is_made = (given ? copy_cabling(given, &atlas->graph, &cabling)
                                : cabling_from_rows(network, &cabling)) &&
                         apply_failures(atlas, &cabling, failures) &&
                         list_neighbours(atlas, &cabling) &&
                         (keeps_rows || plug_in(atlas, &cabling)) && measure(atlas, &cabling);
    cabling_free(&cabling);
    if (!is_made) {
        atlas_free(atlas);
    }
    return is_made ? atlas : NULL;
}

void atlas_free(Atlas *atlas) {
    if (atlas) {
        free_route_tables(atlas);
        free(atlas->kinds);
        free(atlas->peers);
        free(atlas->first_neighbour);
        free(atlas->neighbours);
        free(atlas->terminals_at);
        free(atlas);
    }
}
