// The connection matrices of htsim. There a trigger acts anywhere at once. Here it lives at the
// source of the first flow that waits for it, and signals carry it between nodes.
#include "core/limits.h"
#include "host/formats/csv_table.h"
#include "host/formats/number.h"
#include "host/formats/text.h"
#include "host/formats/traces/id_map.h"
#include "host/formats/traces/notes.h"
#include "host/formats/traces/trace_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum {
    USE_WAITS,
    USE_SEND_DONE,
    USE_RECEIVE_DONE
} UseKind;

typedef struct {
    uint64_t id;
    uint32_t flow, kind;
} Use;

typedef struct {
    uint32_t needed, op; // NOT_MAPPED until a flow waits for it.
    bool takes_turns;
    size_t line;
} Trigger;

typedef struct {
    Scanner *scanner;
    TraceBuilder *builder;
    IdMap numbers;
    Trigger *triggers;
    Use *uses;
    size_t flows, use_count;
    double latest_start; // As written.
    bool has_fractions, has_messages;
} Matrix;

static void add_use(Matrix *matrix, UseKind kind) {
    const uint64_t id = (uint64_t)scan_number(matrix->scanner, "a trigger's id", 1, INT64_MAX);
    if (trace_grow(matrix->builder, &matrix->uses, matrix->use_count, sizeof(Use))) {
        matrix->uses[matrix->use_count++] = (Use){id, matrix->builder->op_count, kind};
    }
}

// Generators write it as a real number.
static uint64_t read_start(Matrix *matrix) {
    Scanner *scanner = matrix->scanner;
    char *word = scanner->word;
    const double written =
        scanner->starts_line ? -1 : csv_record_number(&(CsvRecord){.cells = &word, .count = 1}, 0);
    const double start = written * time_unit_or(matrix->builder, 1);
    if (!(start >= 0 && start < 9e18)) {
        scan_unexpected(scanner, "a start from 0 to 100 days");
        return 0;
    }
    matrix->latest_start = fmax(matrix->latest_start, written);
    matrix->has_fractions |= written != floor(written);
    scan_next(scanner);
    return (uint64_t)(start + 0.5);
}

// Some of htsim's programs read microseconds, as do all that know `msg`. Nobody staggers flows by a
// few nanoseconds, or by parts of a picosecond.
static bool starts_look_like_microseconds(const Matrix *matrix) {
    return matrix->latest_start > 0 &&
           matrix->latest_start < (matrix->has_fractions || matrix->has_messages ? 1e7 : 5e4);
}

static void read_ends(Scanner *scanner, int64_t ends[2]) {
    char word[sizeof scanner->word];
    char *arrow = strstr(memcpy(word, scanner->word, sizeof word), "->");
    if (arrow) {
        *arrow = '\0';
    }
    const int64_t nodes = scanner->builder->ranks;
    if (arrow && number_parse(word, 0, &ends[0]) == NUMBER_OK &&
        number_parse(arrow + 2, 0, &ends[1]) == NUMBER_OK && ends[0] >= 0 && ends[1] >= 0 &&
        ends[0] < nodes && ends[1] < nodes) {
        scan_next(scanner);
        return;
    }
    snprintf(word, sizeof word,
             "a trigger, or a flow such as 0->1 between nodes from 0 to %" PRId64, nodes - 1);
    scan_unexpected(scanner, word);
}

static void read_flow(Matrix *matrix) {
    Scanner *scanner = matrix->scanner;
    int64_t ends[2] = {0}, bytes = 0;
    uint64_t start = 0;
    unsigned starts = 0, sizes = 0;
    read_ends(scanner, ends);
    while (!scanner->starts_line) {
        if (scan_if(scanner, "size")) {
            sizes++;
            bytes = scan_number(scanner, "a size in bytes", 0, MAX_MESSAGE_BYTES);
        } else if (scan_if(scanner, "start")) {
            start = read_start(matrix);
            starts++;
        } else if (scan_if(scanner, "trigger")) {
            add_use(matrix, USE_WAITS);
            starts++;
        } else if (scan_if(scanner, "send_done_trigger")) {
            add_use(matrix, USE_SEND_DONE);
        } else if (scan_if(scanner, "recv_done_trigger")) {
            add_use(matrix, USE_RECEIVE_DONE);
        } else if (scan_if(scanner, "id") || scan_if(scanner, "prio")) {
            scan_number(scanner, "a number", INT32_MIN, INT64_MAX);
        } else if (scan_if(scanner, "msg")) {
            if (!scanner->starts_line && is_digit(*scanner->word)) {
                scan_number(scanner, "a message's id", 0, INT64_MAX);
            }
            matrix->has_messages = true;
        } else if (!scan_if(scanner, "addon")) {
            scan_unexpected(
                scanner,
                "size, start, trigger, id, msg, send_done_trigger, recv_done_trigger, prio or addon");
        }
    }
    if (sizes != 1 || starts != 1) {
        refuse_trace(matrix->builder, "a flow needs one size, and either a start or a trigger");
    } else if (bytes == 0) {
        refuse_trace(matrix->builder,
                     "in htsim a flow of size 0 is endless, and a trace must end; give it a size");
    }
    add_op(matrix->builder, (uint32_t)ends[0],
           op_of(OP_PUT, (uint32_t)ends[1], (uint64_t)bytes, start, 0));
    matrix->flows++;
}

static void read_trigger(Matrix *matrix) {
    Scanner *scanner = matrix->scanner;
    Trigger trigger = {1, NOT_MAPPED, false, matrix->builder->line};
    int64_t id = 0, count = 0;
    bool is_barrier = false;
    unsigned types = 0;
    while (!scanner->starts_line) {
        if (scan_if(scanner, "id")) {
            id = scan_number(scanner, "a trigger's id", 1, INT64_MAX);
        } else if (scan_if(scanner, "count")) {
            count = scan_number(scanner, "a count", 1, MAX_NEEDED);
        } else {
            is_barrier = scan_if(scanner, "barrier");
            trigger.takes_turns = !is_barrier && scan_if(scanner, "multishot");
            if (!is_barrier && !trigger.takes_turns && !scan_if(scanner, "oneshot")) {
                scan_unexpected(scanner, "id, oneshot, multishot, barrier or count");
            }
            types++;
        }
    }
    if (id == 0 || types != 1 || is_barrier != (count > 0) ||
        id_map_find(&matrix->numbers, (uint64_t)id) != NOT_MAPPED) {
        refuse_trace(
            matrix->builder,
            "a trigger needs an id of its own, and one of oneshot, multishot, or barrier with a count");
    }
    trigger.needed = is_barrier ? (uint32_t)count : 1;
    const size_t number = matrix->numbers.count;
    if (trace_grow(matrix->builder, &matrix->triggers, number, sizeof trigger)) {
        matrix->triggers[number] = trigger;
        if (!id_map_add(&matrix->numbers, (uint64_t)id, (uint32_t)number)) {
            trace_out_of_memory(matrix->builder);
        }
    }
}

// An event at some rank.
typedef struct {
    uint32_t op, rank;
    EdgeKind kind;
} Happening;

static Happening carried_to(TraceBuilder *builder, Happening happening, uint32_t rank) {
    if (happening.rank == rank) {
        return happening;
    }
    const uint32_t signal = add_op(builder, happening.rank, op_of(OP_SIGNAL, rank, 0, 0, 0));
    add_edge(builder, happening.op, happening.kind, signal);
    return (Happening){signal, rank, ON_ARRIVAL};
}

// A sender is done once it has heard from its receiver.
static void connect_use(TraceBuilder *builder, Use use, Trigger *trigger) {
    const uint32_t source = builder->owners[use.flow];
    if (use.kind == USE_WAITS && trigger->op == NOT_MAPPED) {
        builder->line = trigger->line;
        trigger->op = add_wait(builder, source, 0);
    }
    if (trigger->op == NOT_MAPPED || !is_building(builder)) {
        return;
    }
    const uint32_t home = builder->owners[trigger->op];
    builder->line = builder->lines[use.flow];
    Happening cause = use.kind == USE_WAITS
                          ? (Happening){trigger->op, home, trigger->takes_turns ? ON_TURN : ON_END}
                          : (Happening){use.flow, builder->ops[use.flow].peer, ON_ARRIVAL};
    cause = use.kind == USE_RECEIVE_DONE ? cause : carried_to(builder, cause, source);
    cause = use.kind == USE_WAITS ? cause : carried_to(builder, cause, home);
    add_edge(builder, cause.op, cause.kind, use.kind == USE_WAITS ? use.flow : trigger->op);
    if (is_building(builder)) {
        builder->ops[trigger->op].needed = trigger->needed & MAX_NEEDED;
    }
}

static void connect_triggers(Matrix *matrix) {
    for (size_t turn = 0; turn < 2 * matrix->use_count && is_building(matrix->builder); turn++) {
        const Use use = matrix->uses[turn % matrix->use_count];
        const uint32_t number = id_map_find(&matrix->numbers, use.id);
        if (number == NOT_MAPPED) {
            matrix->builder->line = matrix->builder->lines[use.flow];
            refuse_trace(matrix->builder, "no line declares trigger %" PRIu64, use.id);
        } else if ((use.kind == USE_WAITS) == (turn < matrix->use_count)) {
            connect_use(matrix->builder, use, &matrix->triggers[number]);
        }
    }
}

void read_connection_matrix(Scanner *scanner) {
    Matrix matrix = {.scanner = scanner, .builder = scanner->builder};
    int64_t flows = 0, triggers = 0;
    while (*scanner->word) {
        if (matrix.builder->ranks == 0 && scan_if(scanner, "nodes")) {
            matrix.builder->ranks =
                (uint32_t)scan_number(scanner, "the number of nodes", 1, MAX_TRACE_RANKS);
        } else if (scan_if(scanner, "connections")) {
            flows = scan_number(scanner, "the number of flows", 0, MAX_TRACE_OPS);
        } else if (scan_if(scanner, "triggers")) {
            triggers = scan_number(scanner, "the number of triggers", 0, MAX_TRACE_OPS);
        } else if (scan_if(scanner, "failures")) {
            scan_number(scanner, "no failures, since links do not fail here", 0, 0);
        } else if (scan_if(scanner, "trigger")) {
            read_trigger(&matrix);
        } else if (matrix.builder->ranks == 0) {
            scan_unexpected(scanner, "below a line that gives the Nodes");
        } else {
            read_flow(&matrix);
        }
    }
    if ((size_t)flows != matrix.flows || (size_t)triggers != matrix.numbers.count) {
        refuse_trace(matrix.builder,
                     "the header announces %" PRId64 " flows and %" PRId64
                     " triggers, and the file has %zu and %zu; it may be cut short",
                     flows, triggers, matrix.flows, matrix.numbers.count);
    }
    if (starts_look_like_microseconds(&matrix)) {
        matrix.builder->doubt =
            "its starts are read as picoseconds, but look like microseconds; say which with trace_time_unit=us or ps";
    }
    note_total(matrix.builder, "flows", "%zu", matrix.flows);
    note_total(matrix.builder, "last start", "%s, as written",
               number_format_figure(matrix.latest_start, 3, (char[NUMBER_BYTES]){0}));
    connect_triggers(&matrix);
    id_map_free(&matrix.numbers);
    free(matrix.triggers);
    free(matrix.uses);
}
