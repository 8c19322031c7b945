// GOAL, the schedule language of LogGOPSim.
#include "core/arithmetic.h"
#include "core/limits.h"
#include "host/formats/text.h"
#include "host/formats/traces/id_map.h"
#include "host/formats/traces/trace_file.h"

#include <string.h>

typedef struct {
    Scanner *scanner;
    TraceBuilder *builder;
    uint32_t rank;
    IdMap labels; // Of this block, by their hashes.
} Goal;

static uint64_t hash_of(const char *label) {
    uint64_t hash = 0;
    for (; *label; label++) {
        hash = hash_append(hash, (uint8_t)*label);
    }
    return hash;
}

static int64_t option(Scanner *scanner, const char *name, int64_t least, int64_t most) {
    return !scanner->starts_line && scan_if(scanner, name) ? scan_number(scanner, name, least, most)
                                                           : 0;
}

static uint32_t read_message(Goal *goal, bool is_send) {
    Scanner *scanner = goal->scanner;
    const int64_t least = is_send ? 0 : -1;
    const int64_t bytes = scan_marked(scanner, "bB", "a size in bytes", 0, MAX_MESSAGE_BYTES);
    scan_word(scanner, is_send ? "to" : "from");
    const int64_t peer = scan_number(scanner, "a rank", least, (int64_t)goal->builder->ranks - 1);
    const uint32_t tag = (uint32_t)option(scanner, "tag", least, is_send ? ANY_TAG - 1 : ANY_TAG);
    const uint64_t processor = (uint64_t)option(scanner, "cpu", 0, UINT8_MAX);
    const uint32_t nic = (uint32_t)option(scanner, "nic", 0, UINT8_MAX);
    return add_op(goal->builder, goal->rank,
                  op_of(is_send ? OP_SEND : OP_RECV, (uint32_t)peer, (uint64_t)bytes,
                        processor << 32 | tag, nic));
}

// The word that names it has been taken. NOT_MAPPED if that is none of them.
static uint32_t read_operation(Goal *goal, const char *word) {
    if (equal_ignoring_case(word, "calc")) {
        const int64_t time = scan_picoseconds(goal->scanner, "a time in nanoseconds", 1000);
        const uint32_t processor = (uint32_t)option(goal->scanner, "cpu", 0, UINT8_MAX);
        return add_op(goal->builder, goal->rank, op_of(OP_CALC, 0, 0, (uint64_t)time, processor));
    }
    const bool is_send = equal_ignoring_case(word, "send");
    return is_send || equal_ignoring_case(word, "recv") ? read_message(goal, is_send) : NOT_MAPPED;
}

static void take_word(Scanner *scanner, char *word) {
    memcpy(word, scanner->word, sizeof scanner->word);
    scan_next(scanner);
}

static uint32_t labelled(Goal *goal, const char *label) {
    const uint32_t op = id_map_find(&goal->labels, hash_of(label));
    if (op == NOT_MAPPED) {
        refuse_trace(goal->builder, "no earlier operation of rank %u has the label \"%.60s\"",
                     goal->rank, label);
    }
    return op;
}

static void read_statement(Goal *goal) {
    Scanner *scanner = goal->scanner;
    char first[sizeof scanner->word], second[sizeof scanner->word];
    take_word(scanner, first);
    const bool needs_end = scan_if(scanner, "requires");
    if (needs_end || scan_if(scanner, "irequires")) {
        const uint32_t later = labelled(goal, first);
        take_word(scanner, second);
        add_edge(goal->builder, labelled(goal, second), needs_end ? ON_END : ON_START, later);
        return;
    }
    const bool has_label = scan_if(scanner, ":");
    if (has_label) {
        take_word(scanner, second);
    }
    const uint32_t op = read_operation(goal, has_label ? second : first);
    if (op == NOT_MAPPED) {
        refuse_trace(goal->builder, "\"%.60s\" starts no send, recv, calc or dependency%s",
                     has_label ? second : first,
                     *scanner->word ? "" : "; the file may be cut short");
    } else if (has_label && id_map_find(&goal->labels, hash_of(first)) != NOT_MAPPED) {
        refuse_trace(goal->builder, "rank %u already has the label \"%.60s\"", goal->rank, first);
    } else if (has_label && !id_map_add(&goal->labels, hash_of(first), op)) {
        trace_out_of_memory(goal->builder);
    }
}

static void read_block(Goal *goal, IdMap *seen) {
    Scanner *scanner = goal->scanner;
    if (!scan_if(scanner, "rank")) {
        scan_unexpected(scanner, "rank");
    }
    goal->rank = (uint32_t)scan_number(scanner, "a rank", 0, (int64_t)goal->builder->ranks - 1);
    if (id_map_find(seen, goal->rank) != NOT_MAPPED) {
        refuse_trace(goal->builder, "rank %u has a block already", goal->rank);
    } else if (!id_map_add(seen, goal->rank, 0)) {
        trace_out_of_memory(goal->builder);
    }
    if (!scan_if(scanner, "{")) {
        scan_unexpected(scanner, "{");
    }
    while (*scanner->word && strcmp(scanner->word, "}") != 0) {
        read_statement(goal);
    }
    if (!scan_if(scanner, "}")) {
        scan_unexpected(scanner, "}");
    }
    id_map_free(&goal->labels);
}

void read_goal(Scanner *scanner) {
    Goal goal = {.scanner = scanner, .builder = scanner->builder};
    IdMap seen = {0};
    scan_next(scanner);
    goal.builder->ranks = (uint32_t)scan_number(scanner, "the number of ranks", 1, MAX_TRACE_RANKS);
    goal.builder->sends_in_order = !scanner->has_seen_shared_sends;
    while (*scanner->word) {
        read_block(&goal, &seen);
    }
    if (id_map_find(&seen, goal.builder->ranks - 1) == NOT_MAPPED) {
        refuse_trace(goal.builder, "rank %u has no block; the file may be cut short",
                     goal.builder->ranks - 1);
    }
    id_map_free(&seen);
}
