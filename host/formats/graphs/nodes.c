// Attaches a draft's nodes to its routers: by all their links if the model allows, and by one each.
#include "host/formats/graphs/draft.h"

#include <stdlib.h>

// Routers that links join form a part. Nodes forward nothing, so they join none.
typedef struct {
    uint32_t parent, weight;
} Part;

static uint32_t root_of(Part *parts, uint32_t router) {
    while (parts[router].parent != router) {
        router = parts[router].parent = parts[parts[router].parent].parent;
    }
    return router;
}

typedef struct {
    GraphDraft *draft;
    const Mention *first, *end; // The nodes' links, node by node.
    Part *parts;
    uint32_t main_part; // The one with the most links to nodes, or without any, the most routers.
} Attaching;

static void find_parts(Attaching *work, const ListedGraph *graph) {
    Part *parts = work->parts;
    for (uint32_t router = 0; router < graph->routers; router++) {
        parts[router] = (Part){router, 0};
    }
    for (const Cable *cable = graph->cables; cable < graph->cables + graph->cable_count; cable++) {
        const uint32_t root = root_of(parts, cable->ends[0]);
        parts[root_of(parts, cable->ends[1])].parent = root;
    }
    const uint32_t links = (uint32_t)(work->end - work->first);
    for (uint32_t each = 0; each < (links != 0 ? links : graph->routers); each++) {
        const uint32_t root = root_of(parts, links != 0 ? work->first[each].ends[0] : each);
        work->main_part =
            ++parts[root].weight > parts[work->main_part].weight ? root : work->main_part;
    }
}

static bool is_in_main_part(const Attaching *work, uint32_t router) {
    return root_of(work->parts, router) == work->main_part;
}

static bool refuse_as_apart(const Attaching *work, uint32_t device) {
    GraphDraft *draft = work->draft;
    draft->line = draft->devices[device].line;
    return draft_refuse(draft, "the network falls apart: no path leads from %s to %s",
                        device_name(draft, device).text, device_name(draft, work->main_part).text);
}

static void find_leaf_terminals(NodeLinks *nodes) {
    const uint32_t *routers = nodes->router_of_terminal;
    uint32_t leaf = 1;
    while (leaf < nodes->terminals && routers[leaf] == routers[0]) {
        leaf++;
    }
    bool is_regular = nodes->terminals % leaf == 0 && leaf % max_u32(nodes->node_ports, 1) == 0;
    for (uint32_t terminal = 1; is_regular && terminal < nodes->terminals; terminal++) {
        is_regular = (routers[terminal] == routers[terminal - 1]) == (terminal % leaf != 0);
    }
    nodes->leaf_terminals = is_regular ? leaf : nodes->node_ports;
}

static int compare_rates(const void *left, const void *right) {
    return (*(const int64_t *)left > *(const int64_t *)right) -
           (*(const int64_t *)left < *(const int64_t *)right);
}

static int64_t commonest(int64_t *rates, uint32_t count) {
    qsort(rates, count, sizeof *rates, compare_rates);
    uint32_t best = 0;
    for (uint32_t each = 1, most = 1; each < count; each++) {
        if (rates[each] == rates[each - most]) {
            best = each;
            most++;
        }
    }
    return rates[best];
}

static bool attach_by_one_link(const Attaching *work, int64_t *rates, NodeLinks *nodes) {
    const GraphDraft *draft = work->draft;
    const Mention *link = work->first;
    for (uint32_t node = draft->router_count; node < draft->device_count; node++) {
        const Mention *chosen = NULL;
        for (; link < work->end && link->ends[1] == node; link++) {
            chosen = !chosen && is_in_main_part(work, link->ends[0]) ? link : chosen;
        }
        if (!chosen) {
            return refuse_as_apart(work, node);
        }
        rates[nodes->terminals] = chosen->grade.gbps;
        nodes->router_of_terminal[nodes->terminals++] = chosen->ends[0];
    }
    nodes->node_ports = 1;
    nodes->gbps = commonest(rates, nodes->terminals);
    find_leaf_terminals(nodes);
    return true;
}

static const Mention *end_of_node(const Attaching *work, const Mention *link) {
    const uint32_t node = link->ends[1];
    while (link < work->end && link->ends[1] == node) {
        link++;
    }
    return link;
}

static void check_alike(const Attaching *work, const Mention *link, NodeLinks *nodes) {
    const GraphDraft *draft = work->draft;
    const Mention *first = work->first;
    const bool is_nodes_first = link == first || link[-1].ends[1] != link->ends[1];
    Text text = text_in(nodes->refusal, sizeof nodes->refusal);
    if (link->grade.gbps != first->grade.gbps) {
        text_add(&text,
                 "nodes' links must have one rate, but line %u gives %s one of %g Gb/s and line "
                 "%u has %g",
                 link->line, device_name(draft, link->ends[1]).text,
                 (double)link->grade.gbps / DECIMAL_ONE, first->line,
                 (double)first->grade.gbps / DECIMAL_ONE);
    } else if (is_nodes_first && end_of_node(work, link) - link != nodes->node_ports) {
        text_add(&text,
                 "nodes must have equally many links, but %s (line %u) has %td and %s has %u",
                 device_name(draft, link->ends[1]).text, link->line, end_of_node(work, link) - link,
                 device_name(draft, first->ends[1]).text, nodes->node_ports);
    } else if (!is_in_main_part(work, link->ends[0])) {
        text_add(&text,
                 "every port of a node must reach every other node, but line %u links %s to %s, "
                 "which has no path to %s",
                 link->line, device_name(draft, link->ends[1]).text,
                 device_name(draft, link->ends[0]).text, device_name(draft, work->main_part).text);
    }
}

static void attach_by_all_links(const Attaching *work, NodeLinks *nodes) {
    nodes->node_ports = (uint32_t)(end_of_node(work, work->first) - work->first);
    nodes->gbps = work->first->grade.gbps;
    for (const Mention *link = work->first; link < work->end && !*nodes->refusal; link++) {
        check_alike(work, link, nodes);
        nodes->router_of_terminal[nodes->terminals++] = link->ends[0];
    }
    if (*nodes->refusal) {
        nodes->terminals = 0;
    } else {
        find_leaf_terminals(nodes);
    }
}

static bool attach(const Attaching *work, ListedGraph *graph) {
    GraphDraft *draft = work->draft;
    if (draft->device_count - draft->router_count < 2) {
        draft->line = 0;
        return draft_refuse(draft, "it has 1 node, and a network needs at least 2");
    }
    const size_t room = (size_t)(work->end - work->first) + 1;
    NodeLinks *all = &graph->nodes[ALL_NODE_LINKS], *one = &graph->nodes[ONE_NODE_LINK];
    all->router_of_terminal = calloc(room, sizeof(uint32_t));
    one->router_of_terminal = calloc(room, sizeof(uint32_t));
    int64_t *rates = calloc(room, sizeof *rates);
    const bool has_room = all->router_of_terminal && one->router_of_terminal && rates;
    const bool is_done = has_room && attach_by_one_link(work, rates, one);
    free(rates);
    if (!has_room) {
        return draft_lacks_memory(draft);
    }
    if (is_done) {
        attach_by_all_links(work, all);
    }
    bool has_doubt = false;
    for (const Mention *link = work->first; link < work->end; link++) {
        if (link->grade.cycles > 1 || link->grade.picoseconds > 1) {
            draft_doubt(draft, &has_doubt,
                        "a node's link takes one cycle, whatever line %u says, so latencies lack "
                        "the delay of a path's first and last link",
                        link->line);
        }
    }
    return is_done;
}

bool draft_attach_nodes(GraphDraft *draft, ListedGraph *graph) {
    Attaching work = {draft, draft->mentions + graph->cable_count,
                      draft->mentions + draft->mention_count, calloc(graph->routers, sizeof(Part)),
                      0};
    if (!work.parts) {
        return draft_lacks_memory(draft);
    }
    find_parts(&work, graph);
    const bool has_nodes = draft->device_count > draft->router_count;
    bool is_done = !has_nodes || attach(&work, graph);
    for (uint32_t router = 0; !has_nodes && is_done && router < graph->routers; router++) {
        is_done = is_in_main_part(&work, router) || refuse_as_apart(&work, router);
    }
    free(work.parts);
    return is_done;
}
