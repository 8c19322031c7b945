// Reads a distribution of flow sizes: rows of a size and its cumulative probability.
#ifndef ANAX_HOST_FORMATS_CDF_FILE_H
#define ANAX_HOST_FORMATS_CDF_FILE_H

#include "host/formats/file_text.h"
#include "workloads/presets/presets.h"

// On success the caller frees the rows.
AnaxStatus cdf_file_read(const FileText *text, FlowSizes *sizes, AnaxError *error);

#endif
