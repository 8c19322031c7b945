#include "host/config/graph_values.h"

#include "host/config/buffers.h"
#include "host/config/file_values.h"
#include "host/config/units.h"
#include "kernels/topology/graph_file.h"

#include <pthread.h>

enum {
    PRESET_COUNT = 2,
    USUAL_GROUP_ROUTERS = 16
};

static const char *const PRESET_NAMES[PRESET_COUNT] = {"petersen", "uneven"};
static ListedGraph presets[PRESET_COUNT];

static void read_presets(void) {
    static char petersen[] =
        "0 1\n1 2\n2 3\n3 4\n0 4\n0 5\n1 6\n2 7\n3 8\n4 9\n5 7\n7 9\n6 9\n6 8\n5 8";
    static char uneven[] =
        "u,v,latency,gbps\n0,1,3,100\n0,1,3,100\n1,2,3,100\n2,3,7,40\n3,4,12,100\n"
        "0,4,5,200\n1,4,7,40\n"
        "#nodes 3 at 0\n#nodes 1 at 2\n#nodes 4 at 3\n#nodes 2 at 1";
    graph_file_read(&(FileText){PRESET_NAMES[0], petersen, sizeof petersen - 1}, &presets[0], NULL);
    graph_file_read(&(FileText){PRESET_NAMES[1], uneven, sizeof uneven - 1}, &presets[1], NULL);
}

static AnaxStatus read_graph(const char *path, NamedFile *file, AnaxError *error) {
    const AnaxStatus status = keep_file_text(path, MAX_GRAPH_FILE_MIB, file, error);
    return status == ANAX_OK ? graph_file_read(&(FileText){path, file->text.bytes, file->text.size},
                                               &file->graph, error)
                             : status;
}

const TextForm GRAPH_FORM = {
    .allowed =
        "petersen, uneven, an edge list, or a file of BookSim's anynet, CAMINOS, HPCC, SimAI or ibnetdiscover",
    .presets = PRESET_NAMES,
    .preset_count = PRESET_COUNT,
    .read = read_graph,
    .takes_none = true};

const ListedGraph *graph_named(int64_t value) {
    static const ListedGraph EMPTY;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if ((uint64_t)value - 1 < PRESET_COUNT) {
        pthread_once(&once, read_presets);
        return &presets[value - 1];
    }
    const NamedFile *file = value != 0 ? interned_file(value) : NULL;
    return file ? &file->graph : &EMPTY;
}

int64_t usual_listed_nodes(const Point *point) {
    const NodeLinks *nodes = node_links_of(point);
    return nodes->terminals != 0 ? nodes->leaf_terminals / nodes->node_ports : 1;
}

// Traffic patterns take each router that has nodes for a group.
void graph_file_on_outline(Design *design) {
    const graph_file_Settings *shape = (const graph_file_Settings *)design->shape;
    const ListedGraph *listed = graph_named(shape->graph);
    const NodeLinks *nodes = &listed->nodes[shape->node_links];
    const uint32_t routers = max_u32(listed->routers, 1);
    Graph *graph = &design->graph;
    graph->groups = (uint32_t)divide_up(routers, USUAL_GROUP_ROUTERS);
    graph->group_routers = (uint32_t)divide_up(routers, graph->groups);
    graph->has_loose_groups = graph->has_node_table = true;
    graph->node_ports = nodes->terminals != 0 ? nodes->node_ports : 1;
    graph->leaf_terminals = nodes->terminals != 0 ? nodes->leaf_terminals : max_u32(shape->p, 1);
    graph->group_leaves = 1;
    graph->leaf_groups = nodes->terminals != 0 ? nodes->terminals / nodes->leaf_terminals : routers;
    graph->class_count = max_u32(listed->class_count, USUAL_LINK_CLASSES);
    for (uint32_t each = USUAL_LINK_CLASSES; each < graph->class_count; each++) {
        graph->classes[each].joins_groups = true;
    }
}

const Cabling *graph_file_on_cabling(const Design *design) {
    static _Thread_local Cabling cabling;
    const graph_file_Settings *shape = (const graph_file_Settings *)design->shape;
    const ListedGraph *listed = graph_named(shape->graph);
    cabling = (Cabling){.routers = design->graph.routers,
                        .cable_count = listed->cable_count,
                        .terminals = design->graph.terminals,
                        .cables = listed->cables,
                        .router_of_terminal = listed->nodes[shape->node_links].router_of_terminal};
    return &cabling;
}

// As the value of a key: zero, cycles or a time.
static int64_t latency_of(const LinkGrade *grade) {
    return grade->picoseconds != 0 ? WITH_UNIT + grade->picoseconds : grade->cycles;
}

static int64_t fastest_of(const Point *point) {
    const ListedGraph *graph = graph_named(point->graph);
    int64_t fastest = node_links_of(point)->gbps;
    for (uint32_t each = LOCAL_LINKS; each < graph->class_count; each++) {
        fastest = graph->grades[each].gbps > fastest ? graph->grades[each].gbps : fastest;
    }
    return fastest;
}

// Links without a rate have link_gbps, which then keeps its own default.
static bool gives_every_rate(const Point *point) {
    const ListedGraph *graph = graph_named(point->graph);
    bool gives_all = !lists_nodes(point) || node_links_of(point)->gbps != 0;
    for (uint32_t each = LOCAL_LINKS; each < graph->class_count; each++) {
        gives_all &= graph->grades[each].gbps != 0;
    }
    return gives_all;
}

bool graph_has_units(const Point *point) {
    const ListedGraph *graph = graph_named(point->graph);
    bool has_times = false;
    for (uint32_t each = LOCAL_LINKS; each < graph->class_count; each++) {
        has_times |= graph->grades[each].picoseconds != 0;
    }
    return has_times || fastest_of(point) != 0;
}

bool graph_value(const Point *point, size_t key, int64_t *value) {
    if (!graph_may_set(key)) {
        return false;
    }
    const ListedGraph *graph = graph_named(point->graph);
    const LinkGrade *local = &graph->grades[LOCAL_LINKS], *global = &graph->grades[GLOBAL_LINKS];
    *value = key == KEY(local_latency)    ? latency_of(local)
             : key == KEY(global_latency) ? latency_of(global)
             : key == KEY(node_gbps)      ? node_links_of(point)->gbps
             : key == KEY(local_gbps)     ? local->gbps
             : key == KEY(global_gbps)    ? global->gbps
             : gives_every_rate(point)    ? fastest_of(point)
                                          : 0;
    if (*value == 0 && key == KEY(global_latency)) {
        *value = point->local_latency;
    }
    return *value != 0;
}

int64_t listed_gbps(const Point *point, uint32_t link_class) {
    const ListedGraph *graph = graph_named(point->graph);
    return link_class < USUAL_LINK_CLASSES || link_class >= graph->class_count ? 0
           : graph->grades[link_class].gbps != 0 ? graph->grades[link_class].gbps
                                                 : point->link_gbps;
}

RateSpan with_listed_rates(const Point *point, RateSpan span) {
    for (uint32_t each = USUAL_LINK_CLASSES; each < graph_named(point->graph)->class_count;
         each++) {
        span = span_with(span, listed_gbps(point, each));
    }
    return span;
}

void set_listed_links(const Point *point, uint32_t link_class, LinkClass *links) {
    const ListedGraph *graph = graph_named(point->graph);
    if (link_class < USUAL_LINK_CLASSES || link_class >= graph->class_count) {
        return;
    }
    const LinkGrade *grade = &graph->grades[link_class];
    const LinkScale scale = {point->phit_bytes, cycle_gbps(point)};
    const int64_t latency = grade->picoseconds != 0
                                ? amount_convert(KEY(global_latency), grade->picoseconds, scale)
                            : grade->cycles != 0 ? grade->cycles
                                                 : point->local_latency;
    links->latency = (uint32_t)min_u64((uint64_t)latency, UINT32_MAX);
    links->vcs = (uint32_t)point->global_vcs;
    links->slots = (uint32_t)(point->global_buffer / flit_phits_of(point));
}
