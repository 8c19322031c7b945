#include "host/engine/user_results.h"

#include "host/config/user_modules.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_NAMED_HOPS = 10
};

static double summary_of(const Observed *run, const UserModule *module, uint32_t column) {
    const ColumnTally *tallies = (const ColumnTally *)(run->results + module->tallies_offset);
    __int128_t sum = 0;
    uint64_t count = 0, most = 0;
    for (uint32_t group = 0; group < run->network->design.graph.groups; group++) {
        const ColumnTally *tally = &tallies[group * MAX_MODULE_COLUMNS + column];
        sum += (int64_t)tally->total;
        most = max_u64(most, tally->total);
        count += tally->count;
    }
    switch (module->summaries[column]) {
    case SUMMARY_SUM:
        return (double)sum;
    case SUMMARY_MEAN:
        return figure_ratio((double)sum, (double)count);
    default:
        return count != 0 ? (double)(int64_t)(most ^ SIGN_BIT) : (double)NAN;
    }
}

void measure_user_columns(const Observed *run, double columns[USER_KINDS][MAX_MODULE_COLUMNS]) {
    const bool has_any = has_user_code(&run->network->design);
    for (UserKind kind = 0; kind < USER_KINDS; kind++) {
        const UserModule *module = &SETTINGS_IN(run->network, user_modules)->modules[kind];
        for (uint32_t column = 0; column < MAX_MODULE_COLUMNS; column++) {
            columns[kind][column] = has_any && column < module->column_count
                                        ? summary_of(run, module, column)
                                        : (double)NAN;
        }
    }
}

bool ends_in_doubt(const Observed *run) {
    const uint64_t offset = SETTINGS_IN(run->network, user_modules)->suspicion_offset;
    return has_user_code(&run->network->design) && run->cycles != 0 &&
           ((const Suspicion *)(run->results + offset))->seen_at == run->cycles;
}

uint64_t first_culprit(const Observed *run) {
    const Design *design = &run->network->design;
    const uint64_t offset = SETTINGS_IN(run->network, user_modules)->culprits_offset;
    uint64_t first = 0;
    for (uint32_t group = 0; has_user_code(design) && group < design->graph.groups; group++) {
        first = max_u64(first, ((const uint64_t *)(run->results + offset))[group]);
    }
    return first;
}

void follow_culprit(Network *network, uint64_t culprit) {
    if (has_user_code(&network->design)) {
        SETTINGS_IN(network, user_modules)->followed_culprit = culprit;
    }
}

static void add_cause(Text *text, const Fault *fault) {
#define CALLED_NAME(name) "anax_" #name,
    static const char *const CALLED_NAMES[CALLED_FUNCTIONS] = {"", CALLED_ROWS(CALLED_NAME)};
    if (fault->called != CALLED_NOTHING) {
        text_add(text, "called %s%s ", CALLED_NAMES[fault->called % CALLED_FUNCTIONS],
                 fault->cause == FAULT_KIND || fault->cause == FAULT_HOOK ? "," : "");
    }
#define FAULT_WORDS(constant, words) [constant] = (words),
    static const char *const WORDS[FAULT_CAUSES] = {"", FAULT_ROWS(FAULT_WORDS)};
    unsigned written = 0;
    for (const char *at = WORDS[fault->cause % FAULT_CAUSES]; *at; at++) {
        if (*at == '%') {
            text_add(text, "%" PRId64, written++ == 0 ? fault->value : fault->limit);
        } else {
            text_add(text, "%c", *at);
        }
    }
}

static void add_path(Text *text, const FollowedHop *first, const FollowedHop *last) {
    text_add(text, ". Its path: ");
    for (const FollowedHop *hop = first; hop < last && hop < first + MOST_NAMED_HOPS; hop++) {
        text_add(text, "router %u port %u VC %u > ", hop->router - 1, hop->port, hop->vc);
    }
    text_add(text, "%srouter %u", last > first + MOST_NAMED_HOPS ? "... > " : "", last->router - 1);
}

void describe_fault(const Observed *run, Text *text) {
    const user_modules_Settings *own = SETTINGS_IN(run->network, user_modules);
    const Faults *faults = (const Faults *)(run->results + own->faults_offset);
    const FollowedHop *hop = faults->hops;
    while (hop < faults->hops + UINT8_MAX && hop->fault.cause == NO_FAULT) {
        hop++;
    }
    const NamedFile *file = interned_file(own->modules[hop->kind % USER_KINDS].file);
    if (hop->fault.cause == NO_FAULT || !file) {
        text_add(text, "a module broke a rule in one run and not in the next; it may read a "
                       "variable that it has not set, or pass the end of an array");
        return;
    }
    text_add_excerpt(text, file->text.name);
    text_add(text, ": %s ", USER_HOOK_NAMES[hop->hook % USER_HOOKS]);
    add_cause(text, &hop->fault);
    if (hop->destination == NO_DESTINATION) {
        text_add(text, ". That was at node %u, in cycle %" PRIu64, hop->source, hop->created);
        return;
    }
    text_add(text, ". The packet was made in cycle %" PRIu64 " at node %u, for node %u",
             hop->created, hop->source, hop->destination);
    add_path(text, faults->hops, hop);
}
