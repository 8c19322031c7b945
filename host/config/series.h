// Joins common keys, sections or rows, and overrides into the series of a sweep.
#ifndef ANAX_HOST_CONFIG_SERIES_H
#define ANAX_HOST_CONFIG_SERIES_H

#include "host/config/experiment.h"
#include "host/config/sweep.h"

// Series i comes from the table's row i, or else from the file's section i.
AnaxStatus series_gather(const AnaxExperiment *experiment, AnaxSweep *sweep, AnaxError *error);

#endif
