// Which module routes a point, and what it needs.
//
// A routing serves the intact Dragonfly unless it declares SERVES. Where it does not serve, the
// first part whose STANDS_IN holds takes its place. Either may declare NEEDED_VCS for every class
// of link, and the last of the TABLES that it reads.
#ifndef ANAX_HOST_CONFIG_ROUTINGS_H
#define ANAX_HOST_CONFIG_ROUTINGS_H

#include "host/config/violation.h"

bool routing_holds(const Point *point, Violation *violation);

#endif
