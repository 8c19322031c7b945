#include "host/formats/traces/text_header.h"

#include "core/arithmetic.h"
#include "host/formats/number.h"
#include "host/formats/text.h"
#include "host/formats/traces/notes.h"

#include <inttypes.h>
#include <string.h>

static const Policy POLICIES[] = {
    {"MICRO", ORDER_MICRO, AMONG_NONE, AMONG_ALL, false, false},
    {"DATA", ORDER_DATA, AMONG_NONE, AMONG_ALL, false, false},
    {"MODEL", ORDER_HYBRID, AMONG_ALL, AMONG_NONE, false, false},
    {"DISTRIBUTED_INFERENCE", ORDER_INFERENCE, AMONG_ALL, AMONG_NONE, false, false},
    {"HYBRID_DATA_MODEL", ORDER_HYBRID, AMONG_FIRST_DIMENSION, AMONG_OTHER_DIMENSIONS, false,
     false},
    {"HYBRID_MODEL_DATA", ORDER_HYBRID, AMONG_OTHER_DIMENSIONS, AMONG_FIRST_DIMENSION, false,
     false},
    {"HYBRID_CUSTOMIZED", ORDER_HYBRID, AMONG_NONE, AMONG_NONE, true, false},
    {"HYBRID_TRANSFORMER", ORDER_TRANSFORMER, AMONG_TENSOR, AMONG_DATA, false, false},
    {"HYBRID_TRANSFORMER_FWD_IN_BCKWD", ORDER_TRANSFORMER, AMONG_TENSOR, AMONG_DATA, false, true},
    {"HYBRID_DLRM", ORDER_DLRM, AMONG_NONE, AMONG_ALL, false, false},
    {"HYBRID_DLRM_ENHANCED", ORDER_DLRM_ENHANCED, AMONG_NONE, AMONG_ALL, false, false}};

const Policy *policy_named(const char *word) {
    for (size_t each = 0; each < sizeof POLICIES / sizeof *POLICIES; each++) {
        if (equal_ignoring_case(word, POLICIES[each].name)) {
            return &POLICIES[each];
        }
    }
    return NULL;
}

// A misspelt policy is then refused as one.
bool starts_text_workload(const Scanner *scanner) {
    return policy_named(scanner->word) || strncasecmp(scanner->word, "HYBRID", 6) == 0;
}

// Those from EXPERTS on are SimAI's own.
typedef enum {
    TENSOR,
    LAST_BOTTOM_ROW,
    EXPERTS,
    EXPERTS_IN_FULL,
    STAGES,
    LAYERS,
    MICROBATCHES,
    RANKS,
    PIPELINE_BYTES,
    MODE,
    SETTINGS
} Setting;

static const char *const SETTING_NAMES[SETTINGS] = {"model_parallel_NPU_group",
                                                    "DLRM_LAST_BOTTOM_LAYER",
                                                    "ep",
                                                    "expert_parallel_npu_group",
                                                    "pp",
                                                    "vpp",
                                                    "ga",
                                                    "all_gpus",
                                                    "pp_comm",
                                                    "mode"};

typedef struct {
    int64_t values[SETTINGS];
    bool is_given[SETTINGS];
} Settings;

static bool scan_name(Scanner *scanner, const char *name) {
    const bool is_there = scan_if(scanner, name);
    if (is_there) {
        scan_if(scanner, ":");
    }
    return is_there;
}

// AICB divides pp_comm as a real number.
static void read_value(Scanner *scanner, Setting setting, Settings *settings) {
    char *point = setting == PIPELINE_BYTES ? strchr(scanner->word, '.') : NULL;
    if (point && !point[1 + strspn(point + 1, "0123456789")]) {
        *point = '\0';
    }
    settings->values[setting] =
        scan_marked(scanner, "", SETTING_NAMES[setting], setting == TENSOR,
                    setting == PIPELINE_BYTES ? INT64_MAX : MAX_TRACE_RANKS);
    settings->is_given[setting] = true;
}

static void read_row_list(Scanner *scanner, RowList *list) {
    for (int64_t left = scan_marked(scanner, "", "a number of rows", 0, MAX_TEXT_ROWS);
         left > 0 && trace_grow(scanner->builder, &list->rows, list->count, sizeof *list->rows);
         left--) {
        list->rows[list->count++] =
            (uint32_t)scan_marked(scanner, "", "a row's number", 0, MAX_TEXT_ROWS - 1);
    }
}

// Returns whether there was one.
static bool read_setting(Scanner *scanner, TextHeader *header, Settings *settings) {
    for (Setting setting = 0; setting < SETTINGS; setting++) {
        if (scan_name(scanner, SETTING_NAMES[setting])) {
            read_value(scanner, setting, settings);
            return true;
        }
    }
    if (scan_name(scanner, "checkpoints")) {
        read_row_list(scanner, &header->checkpoints);
    } else if (scan_name(scanner, "checkpoint_initiates")) {
        read_row_list(scanner, &header->initiates);
    } else if (!scanner->starts_line && !is_digit(*scanner->word) && *scanner->unread == ':' &&
               is_printable_utf8(scanner->word)) {
        note_caveat(scanner->builder, "its setting %.60s is unknown, and ignored", scanner->word);
        scan_next(scanner);
        scan_next(scanner);
        if (!scanner->starts_line) {
            scan_next(scanner);
        }
    } else {
        return false;
    }
    return true;
}

static void adopt_settings(TraceBuilder *builder, TextHeader *header, const Settings *settings) {
    const int64_t *values = settings->values;
    TextWorkload *workload = &header->workload;
    workload->tensor = max_u32((uint32_t)values[TENSOR], 1);
    workload->experts =
        max_u32(max_u32((uint32_t)values[EXPERTS], (uint32_t)values[EXPERTS_IN_FULL]), 1);
    workload->stages = max_u32((uint32_t)values[STAGES], 1);
    workload->ranks = (uint32_t)values[RANKS];
    workload->last_bottom_row = (uint32_t)values[LAST_BOTTOM_ROW];
    note_total(builder, "format", "text workload, as ASTRA-sim's or SimAI's");
    note_total(builder, "policy", "%s", header->policy.name);
    for (Setting setting = 0; setting < SETTINGS; setting++) {
        if (settings->is_given[setting]) {
            note_total(builder, SETTING_NAMES[setting], "%" PRId64, values[setting]);
            workload->is_simai |= setting >= EXPERTS;
        }
    }
    if (workload->stages > 1) {
        note_caveat(
            builder,
            "its rows are one of pp=%u stages, which run side by side here with no pipeline "
            "messages and no bubble, so an iteration comes out too short; traffic=transformer "
            "models a pipeline",
            workload->stages);
    }
}

void read_text_header(Scanner *scanner, TextHeader *header) {
    TraceBuilder *builder = scanner->builder;
    const Policy *policy = policy_named(scanner->word);
    *header = (TextHeader){.line = scanner->line};
    if (!policy) {
        char buffer[400];
        Text names = text_in(buffer, sizeof buffer);
        const size_t count = sizeof POLICIES / sizeof *POLICIES;
        for (size_t each = 0; each < count; each++) {
            text_add(&names, "%s%s", list_separator(each, count), POLICIES[each].name);
        }
        scan_unexpected(scanner, buffer);
        return;
    }
    header->policy = *policy;
    const RowOrder order = header->workload.order = header->policy.order;
    const bool is_dlrm = order == ORDER_DLRM || order == ORDER_DLRM_ENHANCED;
    Settings settings = {0};
    scan_next(scanner);
    if (is_dlrm && is_digit(*scanner->word)) {
        read_value(scanner, LAST_BOTTOM_ROW, &settings);
    }
    while (read_setting(scanner, header, &settings)) {
    }
    scanner->splits_only_at_blanks = true; // For the rows' names.
    header->workload.row_count =
        (uint32_t)scan_marked(scanner, "", "the number of rows", 1, MAX_TEXT_ROWS);
    builder->line = header->line;
    if (order == ORDER_TRANSFORMER && !settings.is_given[TENSOR]) { // As in the oldest files.
        header->policy.activations = AMONG_FIRST_DIMENSION;
        header->policy.weights = AMONG_OTHER_DIMENSIONS;
    }
    if (is_dlrm && (!settings.is_given[LAST_BOTTOM_ROW] ||
                    settings.values[LAST_BOTTOM_ROW] >= header->workload.row_count)) {
        refuse_trace(builder, "this policy needs the number of its last bottom row, from 0 to %u",
                     header->workload.row_count - 1);
    }
    if (!header->policy.reruns && header->initiates.count > 0) {
        refuse_trace(builder, "checkpoint_initiates needs HYBRID_TRANSFORMER_FWD_IN_BCKWD");
    }
    adopt_settings(builder, header, &settings);
}
