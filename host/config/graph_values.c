#include "host/config/graph_values.h"

#include "host/config/buffers.h"
#include "host/config/file_values.h"
#include "host/config/units.h"
#include "kernels/topology/graph_file.h"

#include <pthread.h>

enum {
    PRESET_COUNT = 3,
    USUAL_GROUP_ROUTERS = 16
};

static const char *const PRESET_NAMES[PRESET_COUNT] = {"petersen", "uneven", "servers"};
static ListedGraph presets[PRESET_COUNT];

static void read_presets(void) {
    static char petersen[] =
        "0 1\n1 2\n2 3\n3 4\n0 4\n0 5\n1 6\n2 7\n3 8\n4 9\n5 7\n7 9\n6 9\n6 8\n5 8";
    static char uneven[] =
        "u,v,latency,gbps\n0,1,3,100\n0,1,3,100\n1,2,3,100\n2,3,7,40\n3,4,12,100\n"
        "0,4,5,200\n1,4,7,40\n"
        "#nodes 3 at 0\n#nodes 1 at 2\n#nodes 4 at 3\n#nodes 2 at 1";
    static char servers[] = "u,v,latency,gbps\n0,2,40ns,400\n1,2,40ns,400\n"
                            "#nodes 2 at 3 800Gbps 5ns 0 1 100Gbps 20ns\n"
                            "#nodes 2 at 4 800Gbps 5ns 0 200Gbps 20ns\n"
                            "#nodes 2 at 5 800Gbps 5ns 1 200Gbps 20ns";
    graph_file_read(&(FileText){PRESET_NAMES[0], petersen, sizeof petersen - 1}, &presets[0], NULL);
    graph_file_read(&(FileText){PRESET_NAMES[1], uneven, sizeof uneven - 1}, &presets[1], NULL);
    graph_file_read(&(FileText){PRESET_NAMES[2], servers, sizeof servers - 1}, &presets[2], NULL);
}

static AnaxStatus read_graph(const char *path, NamedFile *file, AnaxError *error) {
    const AnaxStatus status = keep_file_text(path, MAX_GRAPH_FILE_MIB, file, error);
    return status == ANAX_OK ? graph_file_read(&(FileText){path, file->text.bytes, file->text.size},
                                               &file->graph, error)
                             : status;
}

const TextForm GRAPH_FORM = {
    .allowed =
        "petersen, uneven, servers, an edge list, or a file of BookSim's anynet, CAMINOS, HPCC, SimAI or ibnetdiscover",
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
    return max_u32(listed_fabric(point)->leaf_terminals, 1);
}

static int64_t greater(int64_t one, int64_t other) {
    return one > other ? one : other;
}

Adapter adapter_at_rates(const Fabric *fabric, const int64_t gbps[MAX_LINK_CLASSES]) {
    Adapter most = {0};
    for (const PortMix *mix = fabric->mixes; mix && mix < fabric->mixes + fabric->mix_count;
         mix++) {
        Adapter own = {0};
        for (uint32_t each = LOCAL_LINKS; each < fabric->class_count; each++) {
            const uint32_t outwards = fabric->grades[each].is_scale_up ? 0 : mix->ports[each];
            own.ports += mix->ports[each];
            own.all_gbps += mix->ports[each] * gbps[each];
            own.network_ports += outwards;
            own.network_gbps += outwards * gbps[each];
        }
        most = (Adapter){
            max_u32(most.ports, own.ports), max_u32(most.network_ports, own.network_ports),
            greater(most.all_gbps, own.all_gbps), greater(most.network_gbps, own.network_gbps)};
    }
    return most;
}

Adapter listed_adapter(const Point *point) {
    const Fabric *fabric = listed_fabric(point);
    int64_t gbps[MAX_LINK_CLASSES] = {0, point->local_gbps, point->global_gbps};
    for (uint32_t each = USUAL_LINK_CLASSES; each < fabric->class_count; each++) {
        gbps[each] = listed_gbps(point, each);
    }
    return adapter_at_rates(fabric, gbps);
}

static const Fabric *fabric_in(const Design *design) {
    const graph_file_Settings *shape = (const graph_file_Settings *)design->shape;
    return &graph_named(shape->graph)->fabrics[shape->node_links];
}

void graph_file_on_outline(Design *design) {
    const Fabric *fabric = fabric_in(design);
    const uint32_t routers = max_u32(fabric->routers, 1);
    Graph *graph = &design->graph;
    graph->groups = (uint32_t)divide_up(routers, USUAL_GROUP_ROUTERS);
    graph->group_routers = (uint32_t)divide_up(routers, graph->groups);
    graph->has_loose_groups = graph->has_node_table = true;
    if (fabric->terminals != 0) {
        graph->leaf_terminals = fabric->leaf_terminals;
        graph->group_leaves = fabric->group_leaves;
        graph->leaf_groups = fabric->terminals / fabric->leaf_terminals / fabric->group_leaves;
    } else {
        graph->leaf_terminals = max_u32(((const graph_file_Settings *)design->shape)->p, 1);
        graph->group_leaves = 1;
        graph->leaf_groups = routers;
    }
    const Adapter adapter = adapter_at_rates(fabric, (int64_t[MAX_LINK_CLASSES]){0});
    graph->adapter_ports = adapter.ports;
    graph->network_ports = adapter.network_ports;
    graph->scale_up_class = fabric->grades[LOCAL_LINKS].is_scale_up ? LOCAL_LINKS : NODE_LINKS;
    graph->class_count = max_u32(fabric->class_count, USUAL_LINK_CLASSES);
    for (uint32_t each = USUAL_LINK_CLASSES; each < graph->class_count; each++) {
        graph->classes[each].joins_groups = true;
    }
}

const Cabling *graph_file_on_cabling(const Design *design) {
    static _Thread_local Cabling cabling;
    const Fabric *fabric = fabric_in(design);
    cabling = (Cabling){.routers = design->graph.routers,
                        .cable_count = fabric->cable_count,
                        .terminals = design->graph.terminals,
                        .cables = fabric->cables,
                        .router_of_terminal = fabric->router_of_terminal};
    return &cabling;
}

int64_t listed_gbps(const Point *point, uint32_t link_class) {
    const Fabric *fabric = listed_fabric(point);
    return link_class < USUAL_LINK_CLASSES || link_class >= fabric->class_count ? 0
           : fabric->grades[link_class].gbps != 0 ? fabric->grades[link_class].gbps
                                                  : point->link_gbps;
}

RateSpan with_listed_rates(const Point *point, RateSpan span) {
    for (uint32_t each = USUAL_LINK_CLASSES; each < listed_fabric(point)->class_count; each++) {
        span = span_with(span, listed_gbps(point, each));
    }
    return span;
}

int64_t listed_latency(const Point *point, uint32_t link_class) {
    const LinkGrade *grade = &listed_fabric(point)->grades[link_class];
    if (link_class < USUAL_LINK_CLASSES) {
        return link_class == LOCAL_LINKS ? point->local_latency : point->global_latency;
    }
    const LinkScale scale = {point->phit_bytes, cycle_gbps(point)};
    return grade->picoseconds != 0 ? amount_convert(KEY(global_latency), grade->picoseconds, scale)
           : grade->cycles != 0    ? grade->cycles
                                   : point->local_latency;
}

void set_listed_links(const Point *point, uint32_t link_class, LinkClass *links) {
    if (link_class < USUAL_LINK_CLASSES || link_class >= listed_fabric(point)->class_count) {
        return;
    }
    links->latency = (uint32_t)min_u64((uint64_t)listed_latency(point, link_class), UINT32_MAX);
    links->vcs = (uint32_t)point->global_vcs;
    links->slots = (uint32_t)(point->global_buffer / flit_phits_of(point));
}
