#include "host/formats/traces/notes.h"

#include "host/formats/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TraceNotes *notes_of(TraceBuilder *builder) {
    if (is_building(builder) && !builder->notes &&
        !(builder->notes = calloc(1, sizeof *builder->notes))) {
        trace_out_of_memory(builder);
    }
    return is_building(builder) ? builder->notes : NULL;
}

void note_total(TraceBuilder *builder, const char *name, const char *format, ...) {
    TraceNotes *notes = notes_of(builder);
    if (notes) {
        char value[200];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(value, sizeof value, format, arguments);
        va_end(arguments);
        const size_t length = strlen(notes->totals);
        snprintf(notes->totals + length, sizeof notes->totals - length, "%-20s %s\n", name, value);
    }
}

void note_nanoseconds(TraceBuilder *builder, const char *name, uint64_t picoseconds) {
    note_total(builder, name, "%s ns",
               number_format((int64_t)picoseconds, 3, (char[NUMBER_BYTES]){0}));
}

void note_caveat(TraceBuilder *builder, const char *format, ...) {
    TraceNotes *notes = notes_of(builder);
    if (notes && notes->caveat_count < MAX_CAVEATS) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(notes->caveats[notes->caveat_count++], sizeof *notes->caveats, format, arguments);
        va_end(arguments);
    }
}

void free_trace_notes(TraceNotes *notes) {
    if (notes) {
        free(notes->flows);
        free(notes->workload);
        free(notes);
    }
}
