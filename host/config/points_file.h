// Reads a table whose rows become the series of a sweep.
#ifndef ANAX_HOST_CONFIG_POINTS_FILE_H
#define ANAX_HOST_CONFIG_POINTS_FILE_H

#include "anax/anax.h"
#include "host/config/points_header.h"

AnaxStatus points_file_read(AnaxExperiment *experiment, const char *path, IsResultName *is_result,
                            AnaxError *error);

// The same for anax_experiment_add_points, whose arguments these are.
AnaxStatus points_cells_read(AnaxExperiment *experiment, const char *origin,
                             const char *const *cells, size_t columns, size_t rows,
                             IsResultName *is_result, AnaxError *error);

#endif
