// HPCC's and SimAI's files: counts, the switches' numbers, and links as "0 320 100Gbps 1000ns 0".
#include "host/formats/graphs/draft.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t devices, switches, links;
} Counts;

// HPCC has devices, switches and links. SimAI has devices, GPUs per server, two kinds of switch,
// links and the GPU's type.
static bool read_counts(GraphDraft *draft, Counts *counts) {
    char *line = draft_next_statement(draft);
    int64_t numbers[5] = {0};
    size_t count = 0;
    while (count < 5 && (numbers[count] = whole_number(take_word(&line))) >= 0) {
        count++;
    }
    *counts = count == 5 ? (Counts){numbers[0], numbers[2] + numbers[3], numbers[4]}
                         : (Counts){numbers[0], numbers[1], numbers[2]};
    if (count != 3 && count != 5) {
        return draft_refuse(draft, "expected the counts of devices, switches and links");
    }
    if (counts->switches > MAX_TABLE_ROUTERS ||
        counts->devices > (int64_t)MAX_TABLE_ROUTERS * MAX_RADIX) {
        return draft_refuse(draft, "a graph has at most %d routers, of %d ports", MAX_TABLE_ROUTERS,
                            MAX_RADIX);
    }
    return counts->devices - counts->switches >= 2 ||
           draft_refuse(draft, "these counts leave fewer than 2 hosts");
}

static bool parse_device(GraphDraft *draft, const char *word, Counts counts, int64_t *number) {
    return draft_number(draft, word, "a device's number", number) &&
           (*number < counts.devices ||
            draft_refuse(draft, "there is no device %" PRId64 ", as the first line counts %" PRId64,
                         *number, counts.devices));
}

static bool read_switches(GraphDraft *draft, Counts counts, bool *is_switch) {
    for (int64_t found = 0, number = 0; found < counts.switches;) {
        char *line = draft_next_statement(draft);
        if (!line) {
            return draft_refuse(draft, "the file ends within the list of switches");
        }
        for (const char *word; (word = take_word(&line)); found++) {
            if (!parse_device(draft, word, counts, &number)) {
                return false;
            }
            if (is_switch[number] || found == counts.switches) {
                return draft_refuse(draft,
                                    "expected the numbers of %" PRId64
                                    " different switches, as the first line counts",
                                    counts.switches);
            }
            is_switch[number] = true;
        }
    }
    // Each device's place in the draft is then its number.
    for (int64_t device = 0; device < counts.devices && draft->status == ANAX_OK; device++) {
        draft_numbered_device(draft, device, !is_switch[device]);
    }
    return draft->status == ANAX_OK;
}

static bool read_link(GraphDraft *draft, char *line, Counts counts, bool *has_doubt) {
    const char *words[6];
    for (size_t each = 0; each < 6; each++) {
        words[each] = take_word(&line);
    }
    // Without units ns-3 would read bits per second, and seconds.
    if (!words[3] || words[5] || whole_number(words[2]) >= 0 || whole_number(words[3]) >= 0) {
        return draft_refuse(draft, "expected a link, such as 0 320 100Gbps 1000ns 0");
    }
    if (words[4] && strspn(words[4], "0.") < strcspn(words[4], "eE")) {
        draft_doubt(draft, has_doubt, "links lose nothing, so the error rate of line %u is ignored",
                    draft->line);
    }
    int64_t from = 0, to = 0;
    LinkGrade grade = {0};
    return parse_device(draft, words[0], counts, &from) &&
           parse_device(draft, words[1], counts, &to) && draft_rate(draft, words[2], &grade) &&
           draft_latency(draft, words[3], &grade) &&
           draft_link(draft, (uint32_t)from, (uint32_t)to, grade);
}

bool read_hpcc(GraphDraft *draft) {
    Counts counts;
    if (!read_counts(draft, &counts)) {
        return false;
    }
    bool *is_switch = calloc((size_t)counts.devices, sizeof *is_switch), has_doubt = false;
    bool is_read = is_switch ? read_switches(draft, counts, is_switch) : draft_lacks_memory(draft);
    free(is_switch);
    for (int64_t link = 0; is_read && link < counts.links; link++) {
        char *line = draft_next_statement(draft);
        is_read = line ? read_link(draft, line, counts, &has_doubt)
                       : draft_refuse(draft,
                                      "the file ends after %" PRId64 " of the %" PRId64
                                      " links that its first line counts",
                                      link, counts.links);
    }
    const char *rest = is_read ? draft_next_statement(draft) : NULL;
    if (rest && is_digit(*rest)) {
        draft_doubt(draft, NULL,
                    "its first line counts %" PRId64
                    " links, so those from line %u on are left out, as in HPCC",
                    counts.links, draft->line);
    }
    return is_read && draft_pair(draft, EACH_IS_A_LINK);
}
