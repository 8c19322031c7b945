// Attaches a draft's nodes to its routers: by one link each, and by all their links.
#include "host/formats/graphs/draft.h"

#include <stdio.h>
#include <stdlib.h>

// Routers that links join form a part. Nodes forward nothing, so they join none.
typedef struct {
    uint32_t parent, routers, nodes, last_node;
    int64_t gbps; // Of its fastest link to a node.
} Part;

static uint32_t root_of(Part *parts, uint32_t router) {
    while (parts[router].parent != router) {
        router = parts[router].parent = parts[parts[router].parent].parent;
    }
    return router;
}

typedef struct {
    GraphDraft *draft;
    Mention *first, *end; // The nodes' links, node by node.
    Part *parts;
    uint32_t main_part;
} Attaching;

// In a lone server, the scale-up switch too reaches every node.
static bool outweighs(const Part *part, const Part *other) {
    return part->nodes != other->nodes       ? part->nodes > other->nodes
           : part->routers != other->routers ? part->routers > other->routers
                                             : part->gbps < other->gbps;
}

static void find_parts(Attaching *work, const Fabric *fabric) {
    Part *parts = work->parts;
    for (uint32_t router = 0; router < fabric->routers; router++) {
        parts[router] = (Part){.parent = router};
    }
    for (const Cable *cable = fabric->cables; cable < fabric->cables + fabric->cable_count;
         cable++) {
        const uint32_t root = root_of(parts, cable->ends[0]);
        parts[root_of(parts, cable->ends[1])].parent = root;
    }
    for (const Mention *link = work->first; link < work->end; link++) {
        Part *part = &parts[root_of(parts, link->ends[0])];
        part->nodes += part->last_node != link->ends[1];
        part->last_node = link->ends[1];
        part->gbps = link->grade.gbps > part->gbps ? link->grade.gbps : part->gbps;
    }
    for (uint32_t router = 0; router < fabric->routers; router++) {
        const uint32_t root = root_of(parts, router);
        parts[root].routers++;
        work->main_part = outweighs(&parts[root], &parts[work->main_part]) ? root : work->main_part;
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

uint32_t nodes_in_a_row(const uint32_t *routers, uint32_t nodes) {
    uint32_t row = 1;
    while (row < nodes && routers[row] == routers[0]) {
        row++;
    }
    bool is_regular = nodes % row == 0;
    for (uint32_t node = 1; is_regular && node < nodes; node++) {
        is_regular = (routers[node] == routers[node - 1]) == (node % row != 0);
    }
    return is_regular ? row : 1;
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

static bool has_latency(const Mention *link) {
    return link->grade.cycles > 1 || link->grade.picoseconds > 1;
}

static bool attach_by_one_link(const Attaching *work, int64_t *rates, Fabric *fabric) {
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
        if (has_latency(chosen) && fabric->line_of_lost_latency == 0) {
            fabric->line_of_lost_latency = chosen->line;
        }
        rates[fabric->terminals] = chosen->grade.gbps;
        fabric->router_of_terminal[fabric->terminals++] = chosen->ends[0];
    }
    fabric->node_gbps = commonest(rates, fabric->terminals);
    fabric->leaf_terminals = nodes_in_a_row(fabric->router_of_terminal, fabric->terminals);
    fabric->group_leaves = 1;
    return true;
}

static bool needs_adapters(const Attaching *work, uint32_t nodes) {
    bool needs = work->end - work->first != nodes;
    for (const Mention *link = work->first; link < work->end; link++) {
        needs |= has_latency(link) || link->grade.gbps != work->first->grade.gbps;
    }
    return needs;
}

// A part that reaches every node is a further plane of the network, unless it is one faster switch.
static bool mark_scale_up_links(const Attaching *work) {
    const Part *network = &work->parts[work->main_part];
    bool has_any = false;
    for (Mention *link = work->first; link < work->end; link++) {
        const Part *part = &work->parts[root_of(work->parts, link->ends[0])];
        link->grade.is_scale_up =
            part->routers == 1 && (part->nodes < network->nodes || part->gbps > network->gbps);
        has_any |= link->grade.is_scale_up != 0;
    }
    return has_any;
}

// What only these links rule out is kept for the points that ask for them.
static bool attach_by_all_links(const Attaching *work, Fabric *fabric) {
    AnaxError error;
    GraphDraft trial = *work->draft;
    trial.error = &error;
    // Without servers, the nodes of a switch are a rack, as they are without adapters.
    Fabric made = {.leaf_terminals = mark_scale_up_links(work) ? 1 : fabric->leaf_terminals};
    if (draft_wire_adapters(&trial, &made)) {
        *fabric = made;
        return true;
    }
    fabric_free(&made);
    fabric->line_of_lost_latency = 0;
    snprintf(fabric->refusal, sizeof fabric->refusal, "%.690s", error.message);
    return trial.status == ANAX_BAD_INPUT || draft_lacks_memory(work->draft);
}

static bool attach(const Attaching *work, Fabric *fabric) {
    GraphDraft *draft = work->draft;
    const uint32_t nodes = draft->device_count - draft->router_count;
    if (nodes < 2) {
        draft->line = 0;
        return draft_refuse(draft, "it has 1 node, and a network needs at least 2");
    }
    fabric->router_of_terminal = calloc(nodes, sizeof(uint32_t));
    int64_t *rates = calloc(nodes, sizeof *rates);
    const bool is_done = fabric->router_of_terminal && rates
                             ? attach_by_one_link(work, rates, fabric)
                             : draft_lacks_memory(draft);
    free(rates);
    return is_done;
}

bool draft_attach_nodes(GraphDraft *draft, ListedGraph *graph) {
    Fabric *all = &graph->fabrics[ALL_NODE_LINKS], *one = &graph->fabrics[ONE_NODE_LINK];
    Attaching work = {draft, draft->mentions + one->cable_count,
                      draft->mentions + draft->mention_count, calloc(one->routers, sizeof(Part)),
                      0};
    if (!work.parts) {
        return draft_lacks_memory(draft);
    }
    find_parts(&work, one);
    const bool has_nodes = draft->device_count > draft->router_count;
    bool is_done = !has_nodes || attach(&work, one);
    for (uint32_t router = 0; !has_nodes && is_done && router < one->routers; router++) {
        is_done = is_in_main_part(&work, router) || refuse_as_apart(&work, router);
    }
    *all = *one;
    if (is_done && needs_adapters(&work, one->terminals)) {
        is_done = attach_by_all_links(&work, all);
    }
    free(work.parts);
    return is_done;
}
