// Which modules a point uses, and how its keys reach them.
#ifndef ANAX_HOST_CONFIG_MODULES_H
#define ANAX_HOST_CONFIG_MODULES_H

#include "host/config/keys.h"
#include "host/config/sides.h"
#include "kernels/topology/cabling.h"

// Whether a value of the key `routing` has any of these traits.
static inline bool routing_has(int64_t routing, uint32_t traits) {
    return (ROUTING_NEEDS[routing].traits & traits) != 0;
}

// Whether the key `routing` applies.
bool takes_routing(const Point *point);

// The bit of the module that carries that key out, or zero if none does.
ModuleSet routing_module(const Point *point);

// How many of the ROUTE_TABLES the point's modules read.
uint32_t route_table_count(const Point *point);

// The VCs of a class of link that the point's routing tells apart.
uint32_t routed_vcs(const Point *point, uint32_t link_class);

// Another draw of them may not, so it is the point's error, and no refusal of its sweep.
bool failures_need_too_many_vcs(const Point *point);

bool tuner_limits_injection(const Point *point);

ModuleSet topology_module(const Point *point);

// These three are of the topology as it is before any failures. The cabling is NULL unless it has
// on_cabling, and then it stands in for the rows.
void outline_topology(const Point *point, Design *design);
GraphRows topology_rows(const Point *point);
const Cabling *topology_cabling(const Point *point, const Design *design);
bool has_cabling(const Point *point);

// Whether the keys keep the rules of the topology itself.
bool topology_holds(const Point *point);

// Keys of the smallest network on which stored results can be tested for a change of the model.
const char *topology_example(int64_t topology);

// Chooses the modules, adds their traits to the features, gives each its settings and its bits of a
// packet, and calls on_configure.
void add_modules(const Point *point, Network *network);

// A bit for each.
ModuleSet modules_of(const Point *point);
uint32_t packet_bits_of(const Point *point, ModuleSet modules);

#endif
