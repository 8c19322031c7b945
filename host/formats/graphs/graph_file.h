// A network from a file, in any of the formats of docs/topologies.md.
#ifndef ANAX_HOST_FORMATS_GRAPHS_GRAPH_FILE_H
#define ANAX_HOST_FORMATS_GRAPHS_GRAPH_FILE_H

#include "host/formats/file_text.h"
#include "host/formats/graphs/listed_graph.h"

enum {
    MAX_GRAPH_FILE_MIB = 256
};

// The content tells the format. The caller frees the graph either way.
AnaxStatus graph_file_read(const FileText *text, ListedGraph *graph, AnaxError *error);
void listed_graph_free(ListedGraph *graph);

#endif
