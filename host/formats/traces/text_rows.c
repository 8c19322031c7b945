// Reads a text workload's rows, and totals their fields as written.
#include "core/limits.h"
#include "host/formats/text.h"
#include "host/formats/traces/notes.h"
#include "host/formats/traces/text_header.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_PASS UINT64_C(8640000000000000000) // 100 days, in picoseconds.

enum {
    MAX_COLLECTIVE_WORDS = 24,
    ROW_FIELDS = 12
};

typedef struct {
    char text[32];
    CollectiveKind collective;
    Grouping among; // AMONG_NONE leaves it to the policy.
    uint32_t first_line;
    uint64_t counts[ROW_PARTS], bytes[ROW_PARTS];
} CollectiveWord;

typedef struct {
    Scanner *scanner;
    TextHeader header;
    TextWorkload *workload;
    size_t row_line;
    CollectiveWord words[MAX_COLLECTIVE_WORDS];
    uint32_t word_count;
    uint64_t picoseconds[ROW_PARTS], update_picoseconds, all_picoseconds;
    bool has_aicb_names;
    char field[120];
} Reading;

// A row may go on in the next line, but more likely it lacks a field.
static const char *field_named(Reading *reading, const char *name) {
    Scanner *scanner = reading->scanner;
    if (!scanner->starts_line || !*scanner->word) {
        return name;
    }
    scanner->starts_line = false;
    snprintf(reading->field, sizeof reading->field, "%s, which the row on line %zu lacks", name,
             reading->row_line);
    return reading->field;
}

static uint64_t read_time(Reading *reading, const char *name, uint64_t *sum) {
    const uint64_t time =
        (uint64_t)scan_time(reading->scanner, field_named(reading, name), TIMES_IN_NS);
    if (time > LONGEST_PASS - reading->all_picoseconds) {
        return refuse_trace(reading->scanner->builder, "the times add up to more than 100 days");
    }
    reading->all_picoseconds += time;
    *sum += time;
    return time;
}

static void interpret(CollectiveWord *word) {
    static const char *const NAMES[] = {[COLLECTIVE_ALLREDUCE] = "ALLREDUCE",
                                        [COLLECTIVE_REDUCE_SCATTER] = "REDUCESCATTER",
                                        [COLLECTIVE_ALLGATHER] = "ALLGATHER",
                                        [COLLECTIVE_ALLTOALL] = "ALLTOALL"};
    const size_t length = strcspn(word->text, "_");
    const char *suffix = word->text + length;
    word->among = equal_ignoring_case(suffix, "_EP")      ? AMONG_EXPERTS
                  : equal_ignoring_case(suffix, "_DP_EP") ? AMONG_EXPERT_DATA
                                                          : AMONG_NONE;
    word->collective = NO_COLLECTIVE;
    for (CollectiveKind each = 0; each < sizeof NAMES / sizeof *NAMES; each++) {
        if (strlen(NAMES[each]) == length && strncasecmp(word->text, NAMES[each], length) == 0 &&
            (!*suffix || word->among != AMONG_NONE)) {
            word->collective = each;
        }
    }
}

// NULL after a refusal.
static CollectiveWord *read_collective(Reading *reading) {
    Scanner *scanner = reading->scanner;
    const char *expected = field_named(reading, "a collective such as ALLREDUCE, or NONE");
    CollectiveWord *word = reading->words, *end = word + reading->word_count;
    while (word < end && !equal_ignoring_case(word->text, scanner->word)) {
        word++;
    }
    const int initial = lower_case(*scanner->word);
    if (initial < 'a' || initial > 'z' || strlen(scanner->word) >= sizeof word->text ||
        !is_printable_utf8(scanner->word) || word == reading->words + MAX_COLLECTIVE_WORDS) {
        scan_unexpected(scanner, expected);
        return NULL;
    }
    if (word == end) {
        reading->word_count++;
        memcpy(word->text, scanner->word, strlen(scanner->word) + 1);
        word->first_line = (uint32_t)scanner->line;
        interpret(word);
    }
    scan_next(scanner);
    return word;
}

static RowPart read_part(Reading *reading, PartName name) {
    RowPart part = {.picoseconds = read_time(reading, "a time in ns", &reading->picoseconds[name]),
                    .collective = NO_COLLECTIVE};
    CollectiveWord *word = read_collective(reading);
    part.bytes = (uint64_t)scan_number(reading->scanner, field_named(reading, "a size in bytes"), 0,
                                       MAX_MESSAGE_BYTES);
    if (word && !equal_ignoring_case(word->text, "NONE")) {
        word->counts[name]++;
        word->bytes[name] += part.bytes;
        part.collective = part.bytes > 0 ? word->collective : NO_COLLECTIVE;
        part.among = word->among;
        reading->workload->is_simai |= word->among != AMONG_NONE;
    }
    return part;
}

static const Policy *read_row_policy(Reading *reading) {
    Scanner *scanner = reading->scanner;
    const char *expected =
        field_named(reading, "DATA, MODEL, HYBRID_DATA_MODEL or HYBRID_MODEL_DATA");
    const Policy *policy = policy_named(scanner->word);
    if (!policy || policy->names_policy_in_rows || policy->order == ORDER_TRANSFORMER) {
        scan_unexpected(scanner, expected);
        return &reading->header.policy;
    }
    scan_next(scanner);
    return policy;
}

static void read_row(Reading *reading, uint32_t number) {
    Scanner *scanner = reading->scanner;
    TextWorkload *workload = reading->workload;
    TextRow *row = &workload->rows[number];
    row->line = (uint32_t)(reading->row_line = scanner->line);
    reading->has_aicb_names |= strcmp(scanner->word, "micro_test") == 0;
    scan_next(scanner);
    scan_number(scanner, field_named(reading, "the number after a row's name of one word"),
                INT32_MIN, INT32_MAX);
    for (PartName name = 0; name < ROW_PARTS; name++) {
        row->parts[name] = read_part(reading, name);
    }
    row->update_picoseconds =
        read_time(reading, "an update delay in ns", &reading->update_picoseconds);
    const Policy *policy = &reading->header.policy;
    policy = policy->names_policy_in_rows ? read_row_policy(reading) : policy;
    const bool is_embedding = number == 0 && workload->order >= ORDER_DLRM;
    for (PartName name = 0; name < ROW_PARTS; name++) {
        RowPart *part = &row->parts[name];
        part->among = part->among != AMONG_NONE ? part->among
                      : is_embedding            ? AMONG_ALL
                      : name == PART_WEIGHT     ? policy->weights
                                                : policy->activations;
        workload->groupings |= part->collective != NO_COLLECTIVE ? 1U << part->among : 0;
        workload->has_allgathers |= part->collective == COLLECTIVE_ALLGATHER;
    }
}

static void mark_reruns(TraceBuilder *builder, const TextHeader *header, TextWorkload *workload) {
    enum {
        IS_CHECKPOINT = 1,
        INITIATES = 2
    };
    const RowList *lists[] = {&header->checkpoints, &header->initiates};
    builder->line = header->line;
    for (uint32_t list = 0; list < 2; list++) {
        for (uint32_t each = 0; each < lists[list]->count; each++) {
            const uint32_t row = lists[list]->rows[each];
            if (row >= workload->row_count) {
                refuse_trace(builder, "there is no row %u; they count from 0 to %u", row,
                             workload->row_count - 1);
                return;
            }
            workload->rows[row].rerun_rows |= list == 0 ? IS_CHECKPOINT : INITIATES;
        }
    }
    for (uint32_t row = 0, since_checkpoint = 0; row < workload->row_count; row++) {
        const uint32_t marks = workload->rows[row].rerun_rows;
        if ((marks & INITIATES) && since_checkpoint == 0) {
            refuse_trace(builder,
                         "row %u is in checkpoint_initiates, and no checkpoint precedes it", row);
        }
        workload->rows[row].rerun_rows = marks & INITIATES ? since_checkpoint : 0;
        since_checkpoint = marks & IS_CHECKPOINT ? 1 : since_checkpoint + (since_checkpoint > 0);
    }
}

static void note_totals(const Reading *reading, size_t uncounted_rows) {
    static const char *const PARTS[ROW_PARTS] = {"forward", "input gradient", "weight gradient"};
    TraceBuilder *builder = reading->scanner->builder;
    uint64_t count = 0, bytes = 0;
    note_total(builder, "rows", "%zu, of which the header counts %u",
               reading->workload->row_count + uncounted_rows, reading->workload->row_count);
    for (PartName part = 0; part < ROW_PARTS; part++) {
        note_nanoseconds(builder, PARTS[part], reading->picoseconds[part]);
        for (uint32_t each = 0; each < reading->word_count; each++) {
            const CollectiveWord *word = &reading->words[each];
            char name[sizeof word->text + 2];
            snprintf(name, sizeof name, "  %s", word->text);
            if (word->counts[part] > 0) {
                note_total(builder, name, "%" PRIu64 ", of %" PRIu64 " bytes", word->counts[part],
                           word->bytes[part]);
            }
            count += word->counts[part];
            bytes += word->bytes[part];
        }
    }
    note_nanoseconds(builder, "update delays", reading->update_picoseconds);
    note_total(builder, "collectives", "%" PRIu64 ", of %" PRIu64 " bytes", count, bytes);
}

static void note_caveats(const Reading *reading, size_t uncounted_rows) {
    TraceBuilder *builder = reading->scanner->builder;
    const TextWorkload *workload = reading->workload;
    if (uncounted_rows > 0) {
        note_caveat(
            builder,
            "its header counts %u rows, so %zu more are left out, as in ASTRA-sim; raise the count to run them",
            workload->row_count, uncounted_rows);
    }
    if (workload->order == ORDER_MICRO && workload->row_count > 1) {
        note_caveat(builder,
                    "MICRO runs only the first of its %u rows, as in ASTRA-sim and SimAI; "
                    "DATA runs them all",
                    workload->row_count);
    }
    char buffer[200];
    Text unknown = text_in(buffer, sizeof buffer);
    for (const CollectiveWord *word = reading->words; word < reading->words + reading->word_count;
         word++) {
        if (word->collective == NO_COLLECTIVE && !equal_ignoring_case(word->text, "NONE")) {
            text_add(&unknown, "%s%s (line %u)", unknown.length ? ", " : "", word->text,
                     word->first_line);
        }
    }
    if (unknown.length > 0) {
        note_caveat(builder, "%s counts as NONE, as in ASTRA-sim and SimAI", buffer);
    }
}

static void read_rows(Reading *reading) {
    Scanner *scanner = reading->scanner;
    TextWorkload *workload = reading->workload;
    for (uint32_t row = 0; row < workload->row_count && is_building(scanner->builder); row++) {
        if (*scanner->word) {
            read_row(reading, row);
        } else {
            refuse_trace(
                scanner->builder,
                "the file ends after %u of the %u rows that its header counts; it is cut short, or the count is wrong",
                row, workload->row_count);
        }
    }
    if (!scanner->starts_line) {
        scan_unexpected(scanner, "left out, as the last row ends before it");
    }
    const size_t uncounted_rows = scan_rest(scanner, ROW_FIELDS, false);
    mark_reruns(scanner->builder, &reading->header, workload);
    // Older AICB files have no word of SimAI's. Nobody else takes this policy and reruns nothing.
    workload->may_be_either =
        !workload->is_simai && (reading->header.policy.reruns ? reading->header.initiates.count == 0
                                                              : reading->has_aicb_names);
    workload->is_simai |= workload->may_be_either;
    note_totals(reading, uncounted_rows);
    note_caveats(reading, uncounted_rows);
}

void read_text_workload(Scanner *scanner) {
    Reading reading = {.scanner = scanner};
    read_text_header(scanner, &reading.header);
    TraceNotes *notes = notes_of(scanner->builder);
    const size_t rows = reading.header.workload.row_count;
    reading.workload = notes ? calloc(1, sizeof(TextWorkload) + rows * sizeof(TextRow)) : NULL;
    if (reading.workload) {
        notes->workload = reading.workload;
        *reading.workload = reading.header.workload;
        reading.workload->rows = (TextRow *)(reading.workload + 1);
        read_rows(&reading);
    } else {
        trace_out_of_memory(scanner->builder);
    }
    free(reading.header.checkpoints.rows);
    free(reading.header.initiates.rows);
}
