#include "host/formats/traces/trace_file.h"

#include "host/formats/traces/finish.h"
#include "host/formats/traces/flow_list.h"
#include "host/formats/traces/text_workload.h"

#include "host/formats/csv_table.h"
#include "host/formats/text.h"

#include <stdlib.h>

static void read_words(TraceBuilder *builder, InputFile *input) {
    Scanner *scanner = calloc(1, sizeof *scanner);
    if (!scanner) {
        trace_out_of_memory(builder);
        return;
    }
    scanner->builder = builder;
    scanner->unread = "";
    scanner->source.skips_origins = true;
    builder->status = csv_source_open(&scanner->source, builder->path, 0, input, builder->error);
    scan_next(scanner);
    const char *word = scanner->word;
    if (equal_ignoring_case(word, "VEF") || equal_ignoring_case(word, "VEF3")) {
        read_vef(scanner);
    } else if (equal_ignoring_case(word, "num_ranks")) {
        read_goal(scanner);
    } else if (equal_ignoring_case(word, "Nodes") || equal_ignoring_case(word, "Connections")) {
        read_connection_matrix(scanner);
    } else if (starts_text_workload(scanner)) {
        read_text_workload(scanner);
    } else if (starts_fct_file(scanner)) {
        read_fct_file(scanner);
    } else if (starts_flow_list(scanner)) {
        read_flow_list(scanner);
    } else if (*word) {
        scan_unexpected(
            scanner,
            "VEF, VEF3, num_ranks, Nodes, a number of flows or a policy such as DATA, with which a trace starts. A title needs # before it, and a table of flows a name that ends in .csv");
    }
    csv_source_close(&scanner->source);
    free(scanner);
}

AnaxStatus trace_file_read(const char *path, const char *name, TraceTimeUnit unit, Trace *trace,
                           InputFile *input, AnaxError *error) {
    TraceBuilder builder = {.path = path, .error = error, .time_unit = unit};
    (is_table_name(name) ? read_flow_table : read_words)(&builder, input);
    if (builder.op_count == 0 && !(builder.notes && builder.notes->workload)) {
        builder.line = 0;
        refuse_trace(&builder, "the trace is empty");
    }
    return finish_trace(&builder, trace);
}
