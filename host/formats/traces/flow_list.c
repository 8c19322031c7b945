#include "host/formats/traces/flow_list.h"

#include "core/arithmetic.h"
#include "core/limits.h"
#include "host/formats/number.h"
#include "host/formats/text.h"
#include "host/formats/traces/notes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SECOND UINT64_C(1000000000000)

enum {
    CONWEAVE_COLUMNS = 5,
    HPCC_COLUMNS = 6,
    FCT_COLUMNS = 8,
    ADDRESS_DIGITS = 8
};

typedef struct {
    uint32_t source, destination, port;
    uint64_t bytes, start;
} Flow;

static bool is_made_of(const char *word, const char *characters) {
    return *word && !word[strspn(word, characters)];
}

static bool is_address(const char *word) {
    return strlen(word) == ADDRESS_DIGITS && is_made_of(word, DIGITS "abcdefABCDEF");
}

bool starts_flow_list(const Scanner *scanner) {
    return is_made_of(scanner->word, DIGITS);
}

bool starts_fct_file(const Scanner *scanner) {
    return (is_address(scanner->word) || is_made_of(scanner->word, DIGITS)) &&
           scan_words_left(scanner) == FCT_COLUMNS;
}

static void add_flow(TraceBuilder *builder, Flow flow) {
    TraceNotes *notes = notes_of(builder);
    if (notes && trace_grow(builder, &notes->flows, builder->op_count, sizeof(ListedFlow))) {
        notes->flows[builder->op_count] = (ListedFlow){(uint32_t)builder->line, flow.port};
        builder->ranks = max_u32(builder->ranks, max_u32(flow.source, flow.destination) + 1);
        add_op(builder, flow.source, op_of(OP_PUT, flow.destination, flow.bytes, flow.start, 0));
    }
}

// Generators start at 2 s. Only whole seconds are dropped, so that two lists stay in step.
static void skip_idle_seconds(TraceBuilder *builder) {
    uint64_t first = UINT64_MAX, last = 0, bytes = 0;
    if (!notes_of(builder) || builder->op_count == 0) {
        return;
    }
    for (const Op *op = builder->ops; op < builder->ops + builder->op_count; op++) {
        first = min_u64(first, op->value);
        last = max_u64(last, op->value);
        bytes += op->bytes;
    }
    for (Op *op = builder->ops; op < builder->ops + builder->op_count; op++) {
        op->value -= first / SECOND * SECOND;
    }
    builder->notes->idle_seconds = (uint32_t)(first / SECOND);
    note_total(builder, "flows", "%u", builder->op_count);
    note_total(builder, "bytes in flows", "%" PRIu64, bytes);
    note_total(builder, "highest node", "%u", builder->ranks - 1);
    note_nanoseconds(builder, "first start", first);
    note_nanoseconds(builder, "last start", last);
    note_total(builder, "idle seconds", "%u, which the times below leave out",
               builder->notes->idle_seconds);
}

// The scanner is at the row's first word. It would take a decimal comma for a blank.
static bool has_columns(Scanner *scanner, size_t columns, const char *layout) {
    const size_t found = scan_words_left(scanner);
    scanner->builder->line = scanner->line;
    if (strcspn(scanner->unread, ",;") < strcspn(scanner->unread, "#/\n")) {
        return refuse_trace(scanner->builder,
                            "columns must be parted by blanks, and numbers have no commas");
    }
    return found == columns ||
           refuse_trace(scanner->builder, "this row has %zu columns, and should have %zu: %s%s",
                        found, columns, layout,
                        found < columns ? "; the file may be cut short" : "");
}

static uint32_t scan_node(Scanner *scanner, const char *name) {
    return (uint32_t)scan_marked(scanner, "", name, 0, MAX_TRACE_RANKS - 1);
}

// The simulator that HPCC grew from has packets, start and stop where HPCC has port, bytes and
// start.
static void refuse_times_as_bytes(Scanner *scanner) {
    if (strchr(scanner->word, '.') && strcspn(scanner->word, ".") <= 2 &&
        !strpbrk(scanner->word, "eE")) {
        scan_unexpected(scanner, "bytes; rows of packets, start and stop are not read");
    }
}

// Returns its priority.
static int64_t read_listed_flow(Scanner *scanner, size_t columns) {
    Flow flow = {.port = USUAL_FLOW_PORT};
    flow.source = scan_node(scanner, "a source node");
    flow.destination = scan_node(scanner, "a destination node");
    const int64_t priority = scan_number(scanner, "a priority", 0, PORT_LIMIT - 1);
    if (columns == HPCC_COLUMNS) {
        flow.port = (uint32_t)scan_number(scanner, "a port", 0, PORT_LIMIT - 1);
        refuse_times_as_bytes(scanner);
    }
    flow.bytes = (uint64_t)scan_number(scanner, "a size in bytes", 0, MAX_MESSAGE_BYTES);
    flow.start = (uint64_t)scan_time(scanner, "a start in seconds", TIMES_IN_S);
    add_flow(scanner->builder, flow);
    return priority;
}

void read_flow_list(Scanner *scanner) {
    TraceBuilder *builder = scanner->builder;
    const int64_t count = scan_marked(scanner, "", "the number of flows", 0, MAX_TRACE_OPS);
    if (!scanner->starts_line) {
        refuse_trace(builder, "a flow list starts with its number of flows, on a line of its own");
    }
    const size_t columns =
        scan_words_left(scanner) == CONWEAVE_COLUMNS ? CONWEAVE_COLUMNS : HPCC_COLUMNS;
    const char *layout = columns == HPCC_COLUMNS
                             ? "source, destination, priority, port, bytes and start"
                             : "source, destination, priority, bytes and start";
    int64_t first_priority = 0;
    bool has_priorities = false;
    while (builder->op_count < count && *scanner->word && has_columns(scanner, columns, layout)) {
        const int64_t priority = read_listed_flow(scanner, columns);
        first_priority = builder->op_count == 1 ? priority : first_priority;
        has_priorities |= priority != first_priority;
    }
    if (builder->op_count < count) {
        refuse_trace(builder,
                     "the file ends after %u of the %" PRId64
                     " flows that its first line counts; it is cut short, or the count is wrong",
                     builder->op_count, count);
    }
    const size_t uncounted = scan_rest(scanner, CONWEAVE_COLUMNS, true);
    if (uncounted > 0) {
        note_caveat(
            builder,
            "its first line counts %" PRId64
            " flows, so %zu more rows are left out, as in HPCC; raise the count to run them",
            count, uncounted);
    }
    if (has_priorities) {
        note_caveat(builder, "its flows' priorities are ignored; to keep them apart, give each "
                             "priority a file and a job of its own");
    }
    note_total(builder, "format", "flow list of %zu columns, as %s's", columns,
               columns == HPCC_COLUMNS ? "HPCC" : "ConWeave");
    note_total(builder, "rows", "%zu, of which the first line counts %" PRId64,
               builder->op_count + uncounted, count);
    skip_idle_seconds(builder);
}

static uint32_t scan_address(Scanner *scanner, const char *name) {
    const uint32_t offset = (uint32_t)strtoul(scanner->word, NULL, 16) - FIRST_HPCC_ADDRESS;
    if (is_address(scanner->word) && offset % 256 == 0 && offset / 256 < MAX_TRACE_RANKS) {
        scan_next(scanner);
        return offset / 256;
    }
    char expected[100];
    snprintf(expected, sizeof expected, "the address of %s, such as 0b000301", name);
    scan_unexpected(scanner, expected);
    return 0;
}

void read_fct_file(Scanner *scanner) {
    TraceBuilder *builder = scanner->builder;
    const bool has_addresses = is_address(scanner->word);
    uint32_t (*const scan_end)(Scanner *, const char *) = has_addresses ? scan_address : scan_node;
    double time_sum = 0, slowdown_sum = 0, worst = 0;
    size_t clamped = 0;
    while (*scanner->word &&
           has_columns(scanner, FCT_COLUMNS,
                       "source, destination, their ports, bytes, start, fct and ideal fct")) {
        Flow flow = {.source = scan_end(scanner, "a source node")};
        flow.destination = scan_end(scanner, "a destination node");
        scan_number(scanner, "a port", 0, PORT_LIMIT - 1);
        flow.port = (uint32_t)scan_number(scanner, "a port", 0, PORT_LIMIT - 1);
        flow.bytes = (uint64_t)scan_number(scanner, "a size in bytes", 0, MAX_MESSAGE_BYTES);
        flow.start = (uint64_t)scan_time(scanner, "a start in ns", TIMES_IN_NS);
        const double time = (double)scan_number(scanner, "a time in ns", 0, INT64_MAX / 1000),
                     ideal = (double)scan_number(scanner, "a time in ns", 1, INT64_MAX / 1000);
        add_flow(builder, flow);
        time_sum += time;
        slowdown_sum += fmax(time / ideal, 1);
        worst = fmax(worst, fmax(time / ideal, 1));
        clamped += time < ideal;
    }
    const int64_t flows = max_u32(builder->op_count, 1);
    note_total(builder, "format", "FCT file, as %s's", has_addresses ? "HPCC" : "ConWeave");
    note_total(builder, "sum of its fcts", "%.0f ns", time_sum);
    note_total(builder, "its slowdowns", "mean %s, most %s, %zu raised to 1",
               number_format_figure(slowdown_sum / (double)flows, 6, (char[NUMBER_BYTES]){0}),
               number_format_figure(worst, 6, (char[NUMBER_BYTES]){0}), clamped);
    skip_idle_seconds(builder);
}

static int compare_numbers(const void *left, const void *right) {
    return (*(const uint32_t *)left > *(const uint32_t *)right) -
           (*(const uint32_t *)left < *(const uint32_t *)right);
}

static uint32_t node_numbered(TraceBuilder *builder, uint32_t number, const uint32_t *node_numbers,
                              uint32_t nodes) {
    const uint32_t *found = bsearch(&number, node_numbers, nodes, sizeof number, compare_numbers);
    if (!found) {
        refuse_trace(builder,
                     "%u is a switch of the graph, or beyond it; its %u hosts lie from %u to %u",
                     number, nodes, node_numbers[0], node_numbers[nodes - 1]);
    }
    return found ? (uint32_t)(found - node_numbers) : 0;
}

void add_flows_between_nodes(TraceBuilder *builder, const Trace *list, const uint32_t *node_numbers,
                             uint32_t nodes) {
    for (uint32_t each = 0; each < list->op_count && is_building(builder); each++) {
        const Op *op = &list->ops[each];
        builder->line = list->notes->flows[each].line;
        const uint32_t source = node_numbered(builder, list->owners[each], node_numbers, nodes);
        add_flow(builder, (Flow){source, node_numbered(builder, op->peer, node_numbers, nodes),
                                 list->notes->flows[each].port, op->bytes, op->value});
    }
    if (notes_of(builder)) {
        builder->notes->node_numbers = node_numbers;
    }
}
