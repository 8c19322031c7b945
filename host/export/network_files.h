// A network as files for other programs and for the eye.
#ifndef ANAX_HOST_EXPORT_NETWORK_FILES_H
#define ANAX_HOST_EXPORT_NETWORK_FILES_H

#include "anax/topology.h"
#include "host/config/point.h"
#include "kernels/topology/atlas.h"

typedef struct {
    const Point *point;
    const Graph *graph; // With its classes' settings.
    const Atlas *atlas;
    Cabling cabling;
    AnaxTopology facts;
    const char *title; // Any UTF-8 without control characters.
} NetworkView;

// Each returns false for lack of memory.
bool write_edge_list(FILE *stream, const NetworkView *view);
bool draw_network(FILE *stream, const NetworkView *view);

#endif
