#include "host/config/trace_shapes.h"

#include "host/config/file_values.h"
#include "host/config/graph_values.h"
#include "host/config/rereading.h"
#include "host/config/shelves.h"
#include "host/formats/traces/finish.h"
#include "host/formats/traces/flow_list.h"
#include "host/formats/traces/notes.h"
#include "host/formats/traces/text_workload.h"
#include "workloads/trace/trace.h"

typedef struct {
    uint64_t trace_file, graph_file; // Their serials.
    int64_t time_unit, ranks, first_dimension, passes, allgather;
} ShapeName;

typedef struct {
    ShapeName name;
    const char *file_name;
    const Trace *read;
    const ListedGraph *graph;
} Question;

typedef struct {
    ShapeName name;
    Trace trace;
    AnaxError refusal;
} Shaped;

static void discard_shaped(void *shaped) {
    trace_free(&((Shaped *)shaped)->trace);
}

static Shelf all_shaped = EMPTY_SHELF(ShapeName, discard_shaped);

static void add_workload(TraceBuilder *builder, const Question *question) {
    const TextWorkload *workload = question->read->notes->workload;
    const ShapeName *shape = &question->name;
    const bool is_as_file = shape->allgather == GATHERS_AS_FILE;
    if (is_as_file && workload->may_be_either && workload->has_allgathers) {
        note_caveat(builder, "it looks like AICB's, so an allgather's size is read as the whole "
                             "buffer, where ASTRA-sim reads one rank's part; say which with "
                             "trace_allgather=whole or part");
    }
    add_text_workload(
        builder, workload,
        (TextShape){shape->ranks ? (uint32_t)shape->ranks : workload->ranks,
                    (uint32_t)shape->first_dimension, (uint32_t)shape->passes,
                    is_as_file ? workload->is_simai : shape->allgather == GATHERS_WHOLE});
}

static bool build(void *entry, const void *context) {
    Shaped *shaped = entry;
    const Question *question = context;
    TraceBuilder builder = {.path = question->file_name, .error = &shaped->refusal};
    if (notes_of(&builder)) {
        *builder.notes = *question->read->notes;
        builder.notes->flows = NULL;
        builder.notes->workload = NULL;
    }
    if (question->graph) {
        add_flows_between_nodes(&builder, question->read, question->graph->node_numbers,
                                question->graph->numbered_nodes);
    } else {
        add_workload(&builder, question);
    }
    finish_trace(&builder, &shaped->trace);
    return true;
}

// Whether every number of the list is the node's own.
static bool numbers_agree(const Trace *list, const ListedGraph *graph) {
    return !graph->node_numbers || (list->ranks <= graph->numbered_nodes &&
                                    graph->node_numbers[list->ranks - 1] == list->ranks - 1);
}

// NULL if the trace runs as it was read.
static const Shaped *shaped_for(const Point *point, const JobKeys *keys) {
    static const Shaped NO_MEMORY = {.refusal = {"out of memory"}};
    Question question = {.read = trace_for(keys)};
    const TraceNotes *notes = question.read->notes;
    if (notes && notes->workload) {
        question.name = (ShapeName){.ranks = keys->trace_ranks,
                                    .first_dimension = keys->trace_dimension,
                                    .passes = keys->trace_passes,
                                    .allgather = keys->trace_allgather};
    } else if (notes && notes->flows && !numbers_agree(question.read, graph_named(point->graph))) {
        question.graph = graph_named(point->graph);
        const NamedFile *graph_file = interned_file(point->graph);
        question.name.graph_file = graph_file ? graph_file->serial : 0;
    } else {
        return NULL;
    }
    const NamedFile *file = interned_file(keys->trace);
    question.file_name = file->text.name;
    question.name.trace_file = file->serial;
    question.name.time_unit = keys->trace_time_unit;
    const Shaped *shaped =
        shelf_find_or_make(&all_shaped, &question.name, sizeof *shaped, build, &question);
    return shaped ? shaped : &NO_MEMORY;
}

const Trace *shaped_trace(const Point *point, const JobKeys *keys) {
    const Shaped *shaped = shaped_for(point, keys);
    return shaped ? &shaped->trace : trace_for(keys);
}

const char *shaping_refusal(const Point *point, const JobKeys *keys) {
    const Shaped *shaped = shaped_for(point, keys);
    return shaped && *shaped->refusal.message ? shaped->refusal.message : NULL;
}

const TextWorkload *workload_in(int64_t trace) {
    const TraceNotes *notes = trace_named(trace)->notes;
    return notes ? notes->workload : NULL;
}

int64_t listed_ranks(const JobKeys *keys) {
    return workload_in(keys->trace) ? workload_in(keys->trace)->ranks : 0;
}

bool goes_by_dimensions(const JobKeys *keys) {
    const TraceOrigins *origins = trace_for(keys)->origins;
    return origins ? origins->goes_by_dimensions
                   : workload_in(keys->trace) && needs_first_dimension(workload_in(keys->trace));
}

bool lists_allgathers(const JobKeys *keys) {
    return workload_in(keys->trace) && workload_in(keys->trace)->has_allgathers;
}
