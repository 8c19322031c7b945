// What a reader tells of its file beside the graph: totals for `anax inspect`, and warnings.
#ifndef ANAX_HOST_FORMATS_TRACES_NOTES_H
#define ANAX_HOST_FORMATS_TRACES_NOTES_H

#include "host/formats/traces/builder.h"

// NULL after any failure.
TraceNotes *notes_of(TraceBuilder *builder);

__attribute__((format(printf, 3, 4))) void note_total(TraceBuilder *builder, const char *name,
                                                      const char *format, ...);
void note_nanoseconds(TraceBuilder *builder, const char *name, uint64_t picoseconds);
__attribute__((format(printf, 2, 3))) void note_caveat(TraceBuilder *builder, const char *format,
                                                       ...);

void free_trace_notes(TraceNotes *notes);

#endif
