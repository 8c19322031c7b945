// GOAL, the schedule language of LogGOPSim.
#include "core/arithmetic.h"
#include "core/limits.h"
#include "host/formats/text.h"
#include "host/formats/traces/id_map.h"
#include "host/formats/traces/trace_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PROCESSORS = 1 << 16
};

typedef struct {
    uint32_t op, wide_tag;
} WideUse;

typedef struct {
    Scanner *scanner;
    TraceBuilder *builder;
    uint32_t rank;
    IdMap labels;     // Of this block, by their hashes.
    IdMap processors; // Of this block, numbered as they appear.
    IdMap wide_tags;  // Their places in the builder's list.
    WideUse *wide_uses;
    size_t wide_use_count;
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

static uint32_t processor_for(Goal *goal, int64_t cpu) {
    const uint32_t known = id_map_find(&goal->processors, (uint64_t)cpu),
                   next = (uint32_t)goal->processors.count;
    if (known != NOT_MAPPED) {
        return known;
    }
    if (next == MOST_PROCESSORS) {
        refuse_trace(goal->builder, "a rank may have at most %d different values of cpu",
                     MOST_PROCESSORS);
    } else if (!id_map_add(&goal->processors, (uint64_t)cpu, next)) {
        trace_out_of_memory(goal->builder);
    }
    return next;
}

// For the next operation. It keeps ANY_TAG until all narrow tags are known.
static uint32_t narrowed_tag(Goal *goal, int64_t tag, bool is_send) {
    TraceBuilder *builder = goal->builder;
    if (tag < ANY_TAG || (tag == ANY_TAG && !is_send)) {
        return (uint32_t)tag;
    }
    uint32_t place = id_map_find(&goal->wide_tags, (uint64_t)tag);
    if (place == NOT_MAPPED &&
        trace_grow(builder, &builder->wide_tags, builder->wide_tag_count, sizeof(WideTag))) {
        place = builder->wide_tag_count++;
        builder->wide_tags[place] = (WideTag){.tag = (uint64_t)tag};
        if (!id_map_add(&goal->wide_tags, (uint64_t)tag, place)) {
            trace_out_of_memory(builder);
        }
    }
    if (trace_grow(builder, &goal->wide_uses, goal->wide_use_count, sizeof(WideUse))) {
        goal->wide_uses[goal->wide_use_count++] = (WideUse){builder->op_count, place};
    }
    return ANY_TAG;
}

// Each takes a narrow tag that the file does not use.
static void alias_wide_tags(Goal *goal) {
    TraceBuilder *builder = goal->builder;
    IdMap used = {0};
    for (uint32_t op = 0; goal->wide_use_count && op < builder->op_count && is_building(builder);
         op++) {
        const uint32_t tag = (uint32_t)builder->ops[op].value;
        if (builder->ops[op].kind != OP_CALC && id_map_find(&used, tag) == NOT_MAPPED &&
            !id_map_add(&used, tag, 0)) {
            trace_out_of_memory(builder);
        }
    }
    for (uint32_t wide = 0, alias = 0; wide < builder->wide_tag_count; alias++) {
        if (id_map_find(&used, alias) == NOT_MAPPED) {
            builder->wide_tags[wide++].alias = alias;
        }
    }
    for (size_t use = 0; use < goal->wide_use_count && is_building(builder); use++) {
        uint64_t *value = &builder->ops[goal->wide_uses[use].op].value;
        *value = *value >> 32 << 32 | builder->wide_tags[goal->wide_uses[use].wide_tag].alias;
    }
    id_map_free(&used);
}

static uint32_t read_message(Goal *goal, bool is_send) {
    Scanner *scanner = goal->scanner;
    const int64_t least = is_send ? 0 : -1;
    const int64_t bytes = scan_marked(scanner, "bB", "a size in bytes", 0, MAX_MESSAGE_BYTES);
    if (!scanner->starts_line) {
        scan_if(scanner, "b");
    }
    scan_word(scanner, is_send ? "to" : "from");
    const int64_t peer = scan_number(scanner, "a rank", least, (int64_t)goal->builder->ranks - 1);
    const uint32_t tag = narrowed_tag(goal, option(scanner, "tag", least, INT64_MAX), is_send);
    const uint64_t processor = processor_for(goal, option(scanner, "cpu", 0, INT64_MAX));
    const bool has_nic = !scanner->starts_line && scan_if(scanner, "nic");
    const uint32_t nic =
        has_nic ? (uint32_t)(scan_number(scanner, "nic", 0, INT64_MAX) % TRACE_NICS) : 0;
    goal->builder->names_nics |= is_send && has_nic;
    goal->builder->named_nics |= (uint32_t)is_send << nic;
    return add_op(goal->builder, goal->rank,
                  op_of(is_send ? OP_SEND : OP_RECV, (uint32_t)peer, (uint64_t)bytes,
                        processor << 32 | tag, nic));
}

// The word that names it has been taken. NOT_MAPPED if that is none of them.
static uint32_t read_operation(Goal *goal, const char *word) {
    if (equal_ignoring_case(word, "calc")) {
        const int64_t time = scan_picoseconds(goal->scanner, "a time in nanoseconds", 1000);
        const uint32_t processor = processor_for(goal, option(goal->scanner, "cpu", 0, INT64_MAX));
        return add_op(goal->builder, goal->rank,
                      op_of(OP_CALC, processor >> 8, 0, (uint64_t)time, processor));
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
    id_map_free(&goal->processors);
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
    alias_wide_tags(&goal);
    id_map_free(&goal.wide_tags);
    free(goal.wide_uses);
    id_map_free(&seen);
}
