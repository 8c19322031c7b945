// The links are as NetworkX writes them, and it takes the nodes' lines for comments.
#include "host/engine/compile.h"
#include "host/export/network_files.h"
#include "host/formats/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *rate_of(const NetworkView *view, uint32_t link_class,
                           char buffer[NUMBER_BYTES]) {
    return number_format(class_gbps(view->point, view->graph, link_class), DECIMAL_PLACES, buffer);
}

// Adapters' ports together set the cycle, and a reader may choose another phit for it. So their
// networks' latencies are written as times.
static const char *nanoseconds_of(const NetworkView *view, uint32_t link_class,
                                  char buffer[NUMBER_BYTES]) {
    const double cycle = 8e12 * (double)view->point->phit_bytes / (double)cycle_gbps(view->point);
    return number_format(llround(cycle * view->graph->classes[link_class].latency), 3, buffer);
}

static void write_link(FILE *stream, const NetworkView *view, const Cable *cable) {
    char number[NUMBER_BYTES];
    fprintf(stream, "%u %u {'latency': ", cable->ends[0], cable->ends[1]);
    if (view->graph->adapter_ports != 0) {
        fprintf(stream, "'%sns'", nanoseconds_of(view, cable->link_class, number));
    } else {
        fprintf(stream, "%u", view->graph->classes[cable->link_class].latency);
    }
    if (is_scaled(view->point)) {
        fprintf(stream, ", 'gbps': %s", rate_of(view, cable->link_class, number));
    }
    fputs("}\n", stream);
}

static void write_plain_nodes(FILE *stream, const NetworkView *view) {
    const uint32_t *routers = view->cabling.router_of_terminal;
    for (uint32_t first = 0, end = 0; first < view->cabling.terminals; first = end) {
        while (end < view->cabling.terminals && routers[end] == routers[first]) {
            end++;
        }
        fprintf(stream, "#nodes %u at %u", end - first, routers[first]);
        if (is_scaled(view->point)) {
            fprintf(stream, " %sGbps", rate_of(view, NODE_LINKS, (char[NUMBER_BYTES]){0}));
        }
        fputc('\n', stream);
    }
}

// Each of an adapter's ports has injection VCs of its own, so it has no more than a port has VCs.
typedef struct {
    uint32_t count, switches[MAX_VCS], classes[MAX_VCS];
} NodePorts;

static void write_ports(FILE *stream, const NetworkView *view, uint32_t nodes,
                        const NodePorts *ports) {
    fprintf(stream, "#nodes %u at", nodes);
    for (uint32_t port = 0; port < ports->count; port++) {
        fprintf(stream, " %u %sGbps %sns", ports->switches[port],
                rate_of(view, ports->classes[port], (char[NUMBER_BYTES]){0}),
                nanoseconds_of(view, ports->classes[port], (char[NUMBER_BYTES]){0}));
    }
    fputc('\n', stream);
}

static bool write_adapters(FILE *stream, const NetworkView *view) {
    const Cabling *cabling = &view->cabling;
    NodePorts *ports = calloc(cabling->routers, sizeof *ports);
    if (!ports) {
        return false;
    }
    for (uint32_t end = 0; end < 2 * cabling->cable_count; end++) {
        const Cable *cable = &cabling->cables[end / 2];
        NodePorts *own = &ports[cable->ends[end % 2]];
        if (is_adapter_in(view->atlas, cable->ends[end % 2])) {
            own->switches[own->count] = cable->ends[1 - end % 2];
            own->classes[own->count++] = cable->link_class;
        }
    }
    const uint32_t *adapters = cabling->router_of_terminal;
    for (uint32_t first = 0, end = 0; first < cabling->terminals; first = end) {
        while (end < cabling->terminals &&
               memcmp(&ports[adapters[end]], &ports[adapters[first]], sizeof *ports) == 0) {
            end++;
        }
        write_ports(stream, view, end - first, &ports[adapters[first]]);
    }
    free(ports);
    return true;
}

bool write_edge_list(FILE *stream, const NetworkView *view) {
    const Cabling *cabling = &view->cabling;
    const bool has_adapters = view->graph->adapter_ports != 0;
    fprintf(stream, "# %u routers, %u links and %u nodes.%s\n", view->facts.routers,
            view->facts.links, view->facts.nodes, has_adapters ? "" : " Latencies are in cycles.");
    for (const Cable *cable = cabling->cables; cable < cabling->cables + cabling->cable_count;
         cable++) {
        if (!is_adapter_in(view->atlas, cable->ends[0]) &&
            !is_adapter_in(view->atlas, cable->ends[1])) {
            write_link(stream, view, cable);
        }
    }
    if (has_adapters) {
        return write_adapters(stream, view);
    }
    write_plain_nodes(stream, view);
    return true;
}
