// The bytes between each pair of ranks, or of runs of ranks where there are many.
#ifndef ANAX_HOST_DRIVER_MATRIX_H
#define ANAX_HOST_DRIVER_MATRIX_H

#include "anax/status.h"

#include <stdint.h>
#include <stdio.h>

enum {
    MATRIX_SIDE = 256
};

typedef struct {
    uint32_t ranks;
    uint64_t bytes[MATRIX_SIDE][MATRIX_SIDE];
} TrafficMatrix;

void matrix_add(TrafficMatrix *matrix, uint32_t from, uint32_t to, uint64_t bytes);

void matrix_write_text(const TrafficMatrix *matrix, FILE *stream);

// Writes matrix.gp and runs it, which makes matrix.svg.
AnaxStatus matrix_draw(const TrafficMatrix *matrix, const char *folder, AnaxError *error);

#endif
