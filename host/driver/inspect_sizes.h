// Describes a distribution of flow sizes.
#ifndef ANAX_HOST_DRIVER_INSPECT_SIZES_H
#define ANAX_HOST_DRIVER_INSPECT_SIZES_H

#include "anax/anax.h"

#include <stdio.h>

// Of the sweep's first point, whose traffic must be datacenter.
AnaxStatus inspect_flow_sizes(const AnaxSweep *sweep, FILE *stream, AnaxError *error);

#endif
