// The links are as NetworkX writes them, and it takes the nodes' lines for comments.
#include "host/engine/compile.h"
#include "host/export/network_files.h"
#include "host/formats/number.h"

#include <string.h>

static const char *rate_of(const Point *point, const Graph *graph, uint32_t link_class,
                           char buffer[NUMBER_BYTES]) {
    return number_format(class_gbps(point, graph, link_class), DECIMAL_PLACES, buffer);
}

static void write_nodes(FILE *stream, const NetworkView *view) {
    const uint32_t ports = view->graph->node_ports, *routers = view->cabling.router_of_terminal;
    for (uint32_t first = 0, end = 0; first < view->cabling.terminals; first = end) {
        while (end < view->cabling.terminals &&
               memcmp(routers + first, routers + end, ports * sizeof *routers) == 0) {
            end += ports;
        }
        fprintf(stream, "#nodes %u at", (end - first) / ports);
        for (uint32_t port = 0; port < ports; port++) {
            fprintf(stream, " %u", routers[first + port]);
        }
        if (is_scaled(view->point)) {
            fprintf(stream, " %sGbps",
                    rate_of(view->point, view->graph, NODE_LINKS, (char[NUMBER_BYTES]){0}));
        }
        fputc('\n', stream);
    }
}

bool write_edge_list(FILE *stream, const NetworkView *view) {
    const Cabling *cabling = &view->cabling;
    fprintf(stream, "# %u routers, %u links and %u nodes. Latencies are in cycles.\n",
            view->facts.routers, view->facts.links, view->facts.nodes);
    for (const Cable *cable = cabling->cables; cable < cabling->cables + cabling->cable_count;
         cable++) {
        fprintf(stream, "%u %u {'latency': %u", cable->ends[0], cable->ends[1],
                view->graph->classes[cable->link_class].latency);
        if (is_scaled(view->point)) {
            fprintf(stream, ", 'gbps': %s",
                    rate_of(view->point, view->graph, cable->link_class, (char[NUMBER_BYTES]){0}));
        }
        fputs("}\n", stream);
    }
    write_nodes(stream, view);
    return true;
}
