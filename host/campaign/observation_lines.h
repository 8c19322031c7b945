// A point's tables of records, which its modules declare, as the journal lines that precede its
// own. Each is a tag, a tab and CSV cells. Columns are only ever added at the end.
#ifndef ANAX_HOST_CAMPAIGN_OBSERVATION_LINES_H
#define ANAX_HOST_CAMPAIGN_OBSERVATION_LINES_H

#include "host/config/point.h"
#include "kernels/state/instance.h"
#include "kernels/state/results.h"

#include <stdio.h>

typedef struct {
    const char *tag, *file, *columns;
    size_t key;        // Turns them on.
    bool needs_folder; // Without one, they would be lost.
    void (*write)(const Observed *run, const RecordTable *table);
} ObservationKind;

#define ONE_MORE_KIND(...) +1 // NOLINT(bugprone-macro-parentheses): it continues a sum.

enum {
    OBSERVATION_KINDS = 1 EACH_RECORDS(ONE_MORE_KIND, ) // The last is a tuner's orders.
};

extern const ObservationKind OBSERVATIONS[OBSERVATION_KINDS];

// The kind that this key turns on, which must exist.
const ObservationKind *observation_of(size_t key);

void observation_lines_write(FILE *stream, const Instance *instance, const uint8_t *results);

// Writes those of `lines` that are of this kind as rows, each behind `prefix`.
void observation_lines_copy(const ObservationKind *kind, const char *lines, size_t bytes,
                            const char *prefix, FILE *stream);

#endif
