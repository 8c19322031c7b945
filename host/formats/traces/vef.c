// VEF, the trace format of VEF-TraceLIB.
#include "core/limits.h"
#include "host/formats/text.h"
#include "host/formats/traces/trace_file.h"
#include "host/formats/traces/vef_collectives.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    AFTER_NOTHING,
    AFTER_SENDING,
    AFTER_RECEIVING,
    AFTER_COLLECTIVE,
    DEPENDENCY_TYPES // VEF3 adds this to the type of a message that another record awaits.
};

enum {
    COUNT_MESSAGES,
    COUNT_COMMUNICATORS,
    COUNT_COLLECTIVES,
    COUNT_RECORDS,
    COUNTS
};

static const char *const COUNT_NAMES[COUNTS] = {"point-to-point messages", "communicators",
                                                "global collectives", "local collectives"};

typedef struct {
    uint64_t id;
    uint32_t op, type;
} Dependency;

typedef struct {
    Scanner *scanner;
    TraceBuilder *builder;
    int64_t tick; // In picoseconds.
    bool is_third;
    int64_t announced[COUNTS];
    IdMap messages;
    VefCollectives collectives;
    Dependency *ahead; // Those on records that had not been read yet.
    size_t ahead_count;
} Vef;

static void read_header(Vef *vef) {
    Scanner *scanner = vef->scanner;
    vef->is_third = equal_ignoring_case(scanner->word, "VEF3");
    scan_next(scanner);
    vef->builder->ranks = (uint32_t)scan_number(scanner, "the number of tasks", 1, MAX_TRACE_RANKS);
    for (size_t count = 0; count < COUNTS; count++) {
        vef->announced[count] = scan_number(scanner, COUNT_NAMES[count], 0, MAX_TRACE_OPS);
    }
    vef->collectives.records_left = (uint64_t)vef->announced[COUNT_RECORDS];
    if (!scan_if(scanner, "true") && !scan_if(scanner, "false")) {
        scan_number(scanner, "the flag, TRUE, FALSE or a number", 0, 1);
    }
    vef->tick =
        vef->is_third ? scan_number(scanner, "the clock in picoseconds", 1, INT32_MAX) : 1000;
    scan_line_end(scanner);
}

// Returns false if what it names has not been read.
static bool resolve(Vef *vef, Dependency dependency) {
    TraceBuilder *builder = vef->builder;
    const uint32_t task = builder->owners[dependency.op];
    const uint32_t cause = dependency.type == AFTER_COLLECTIVE
                               ? collective_exit(&vef->collectives, dependency.id, task)
                               : id_map_find(&vef->messages, dependency.id);
    if (cause == NOT_MAPPED) {
        return false;
    }
    const bool is_received = dependency.type == AFTER_RECEIVING;
    if ((is_received ? (uint32_t)builder->ops[cause].peer : builder->owners[cause]) != task) {
        refuse_trace(builder,
                     "task %u does not %s message %" PRIu64 ", so it cannot depend on that", task,
                     is_received ? "receive" : "send", dependency.id);
    }
    add_edge(builder, cause,
             is_received                        ? ON_ARRIVAL
             : dependency.type == AFTER_SENDING ? ON_START
                                                : ON_END,
             dependency.op);
    return true;
}

static void read_dependency(Vef *vef, uint32_t op) {
    Scanner *scanner = vef->scanner;
    const uint32_t type = (uint32_t)scan_number(scanner, "a dependency type", 0,
                                                (vef->is_third ? 2 : 1) * DEPENDENCY_TYPES - 1) %
                          DEPENDENCY_TYPES;
    const int64_t time = scan_picoseconds(scanner, "a time", vef->tick);
    const int64_t id =
        type == AFTER_COLLECTIVE && !scanner->starts_line
            ? scan_marked(scanner, "Gg", "a collective's id", 0, INT64_MAX)
            : scan_number(scanner, "the id depended on", type == AFTER_NOTHING ? -1 : 0, INT64_MAX);
    const Dependency dependency = {(uint64_t)id, op, type};
    if (is_building(vef->builder)) {
        vef->builder->ops[op].value = (uint64_t)time;
        if (type != AFTER_NOTHING && !resolve(vef, dependency) &&
            trace_grow(vef->builder, &vef->ahead, vef->ahead_count, sizeof dependency)) {
            vef->ahead[vef->ahead_count++] = dependency;
        }
    }
    scan_line_end(scanner);
}

static uint32_t read_message(Vef *vef) {
    Scanner *scanner = vef->scanner;
    const int64_t last = (int64_t)vef->builder->ranks - 1;
    const uint64_t id =
        (uint64_t)scan_marked(scanner, "", "a message's id, C or G with a number", 0, INT64_MAX);
    const uint32_t source = (uint32_t)scan_number(scanner, "the source task", 0, last);
    const uint32_t destination = (uint32_t)scan_number(scanner, "the destination task", 0, last);
    const uint64_t bytes = (uint64_t)scan_number(scanner, "a size in bytes", 0, MAX_MESSAGE_BYTES);
    const uint32_t op = add_op(vef->builder, source, op_of(OP_PUT, destination, bytes, 0, 0));
    if (id_map_find(&vef->messages, id) != NOT_MAPPED) {
        refuse_trace(vef->builder, "an earlier message has the id %" PRIu64, id);
    } else if (!id_map_add(&vef->messages, id, op)) {
        trace_out_of_memory(vef->builder);
    }
    return op;
}

static void check_whole(Vef *vef) {
    const size_t found[COUNTS] = {vef->messages.count, vef->collectives.sizes.count,
                                  vef->collectives.numbers.count, vef->collectives.records};
    for (size_t count = 0; count < COUNTS; count++) {
        if (found[count] != (size_t)vef->announced[count]) {
            refuse_trace(
                vef->builder, "the header announces %" PRId64 " %s, and the file has %zu%s",
                vef->announced[count], COUNT_NAMES[count], found[count],
                found[count] < (size_t)vef->announced[count] ? "; it may be cut short" : "");
        }
    }
    for (size_t each = 0; each < vef->ahead_count && is_building(vef->builder); each++) {
        const Dependency dependency = vef->ahead[each];
        vef->builder->line = vef->builder->lines[dependency.op];
        if (!resolve(vef, dependency)) {
            refuse_trace(vef->builder,
                         dependency.type == AFTER_COLLECTIVE
                             ? "this depends on G%" PRIu64 ", in which its task has no part"
                             : "this depends on message %" PRIu64 ", which nothing sends",
                         dependency.id);
        }
    }
}

void read_vef(Scanner *scanner) {
    Vef vef = {.scanner = scanner, .builder = scanner->builder, .collectives.scanner = scanner};
    read_header(&vef);
    while (*scanner->word) {
        const int kind = lower_case(*scanner->word);
        if (kind == 'c') {
            read_communicator(&vef.collectives);
        } else {
            read_dependency(&vef,
                            kind == 'g' ? read_participant(&vef.collectives) : read_message(&vef));
        }
    }
    check_whole(&vef);
    close_collectives(&vef.collectives);
    id_map_free(&vef.messages);
    free(vef.ahead);
}
