// The atlases of the graphs that points have had. Each is kept on a shelf: see shelves.h.
#ifndef ANAX_HOST_CONFIG_ATLASES_H
#define ANAX_HOST_CONFIG_ATLASES_H

#include "host/config/point.h"
#include "kernels/topology/atlas.h"

// It reads only the keys before `routing`. NULL if they break the topology's rules, if the graph
// has more than MAX_TABLE_ROUTERS, or for lack of memory. Any thread may call it.
Atlas *atlas_of(const Point *point);

// At least 1, also where there is no atlas or no point can run on it.
uint32_t diameter_of(const Point *point);

// Has the topology describe the point's graph, which its rules need not have checked. The link
// classes' settings are not filled in.
void outline_graph(const Point *point, Design *design);
GraphRows graph_rows(const Point *point);

#endif
