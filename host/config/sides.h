// A grid's sides as one value, such as 8x8x4.
#ifndef ANAX_HOST_CONFIG_SIDES_H
#define ANAX_HOST_CONFIG_SIDES_H

#include "host/config/texts.h"
#include "kernels/topology/grids.h"

enum {
    USUAL_SIDES = 1 // The form's one preset.
};

extern const TextForm SIDES_FORM;

GridSides sides_of(int64_t value);

#endif
