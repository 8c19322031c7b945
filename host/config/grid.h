// The cross product of a scope's settings, in which a key multiplies only the points that it
// applies to. A point is known by its code: the positions of its values, as one mixed-radix number.
#ifndef ANAX_HOST_CONFIG_GRID_H
#define ANAX_HOST_CONFIG_GRID_H

#include "host/config/scope.h"

// Counts without visiting the points; a double, since the count may exceed any integer.
// Sets applies[key] for each key that applies to some point.
double grid_count(const Scope *scope, bool applies[KEY_COUNT]);

// Writes the codes in sweep order and returns their number, or 0 when out of memory. The grid must
// hold at most MAX_SWEEP_POINTS.
size_t grid_list(const Scope *scope, uint64_t *codes);

void grid_point(const Scope *scope, uint64_t code, Point *point);

#endif
