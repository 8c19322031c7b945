// Reads a traffic matrix from CSV: a square, or a list of pairs.
#ifndef ANAX_HOST_FORMATS_MATRIX_FILE_H
#define ANAX_HOST_FORMATS_MATRIX_FILE_H

#include "host/formats/file_text.h"
#include "workloads/base/weights.h"

enum {
    MAX_MATRIX_MIB = 512,
    MAX_MATRIX_PAIRS = 1 << 24 // With a weight above zero.
};

// The caller frees the pairs either way.
AnaxStatus matrix_file_read(const FileText *text, Weights *weights, AnaxError *error);

#endif
