#include "host/config/trace_shapes.h"

#include "host/config/file_values.h"
#include "host/config/graph_values.h"
#include "host/config/rereading.h"
#include "host/formats/traces/finish.h"
#include "host/formats/traces/flow_list.h"
#include "host/formats/traces/notes.h"
#include "host/formats/traces/text_workload.h"
#include "workloads/trace/trace.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Trace *read;
    const ListedGraph *graph;
    int64_t ranks, first_dimension, passes, allgather;
} Question;

typedef struct {
    Question question;
    Trace trace;
    AnaxError refusal;
} Shaped;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *all_shaped;

static int compare_questions(const void *left, const void *right) {
    return memcmp(left, right, sizeof(Question));
}

static void add_workload(TraceBuilder *builder, const Question *question) {
    const TextWorkload *workload = question->read->notes->workload;
    const bool is_as_file = question->allgather == GATHERS_AS_FILE;
    if (is_as_file && workload->may_be_either && workload->has_allgathers) {
        note_caveat(builder, "it looks like AICB's, so an allgather's size is read as the whole "
                             "buffer, where ASTRA-sim reads one rank's part; say which with "
                             "trace_allgather=whole or part");
    }
    add_text_workload(
        builder, workload,
        (TextShape){question->ranks ? (uint32_t)question->ranks : workload->ranks,
                    (uint32_t)question->first_dimension, (uint32_t)question->passes,
                    is_as_file ? workload->is_simai : question->allgather == GATHERS_WHOLE});
}

static void build(Shaped *shaped, const char *name) {
    const Question *question = &shaped->question;
    TraceBuilder builder = {.path = name, .error = &shaped->refusal};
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
        question = (Question){question.read,      NULL,
                              keys->trace_ranks,  keys->trace_dimension,
                              keys->trace_passes, keys->trace_allgather};
    } else if (notes && notes->flows && !numbers_agree(question.read, graph_named(point->graph))) {
        question.graph = graph_named(point->graph);
    } else {
        return NULL;
    }
    pthread_mutex_lock(&lock);
    Shaped **found = tfind(&question, &all_shaped, compare_questions);
    Shaped *made = found ? NULL : calloc(1, sizeof *made);
    if (made) {
        made->question = question;
        found = tsearch(made, &all_shaped, compare_questions);
    }
    if (made && found) {
        build(made, interned_file(keys->trace)->text.name);
    } else {
        free(made);
    }
    const Shaped *shaped = found ? *found : &NO_MEMORY;
    pthread_mutex_unlock(&lock);
    return shaped;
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
