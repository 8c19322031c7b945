// The output of ibnetdiscover: a block for each switch or adapter, with a line for each cable.
#include "host/formats/graphs/draft.h"

#include <stdlib.h>
#include <string.h>

// A switch's own reduction engine, which is listed as an adapter.
static const char AGGREGATOR[] = "Aggregation Node";

// Cuts off the first text in quotes. NULL if there is none.
static char *take_quoted(char **line) {
    char *start = strchr(*line, '"'), *end = start ? strchr(start + 1, '"') : NULL;
    if (!end) {
        return NULL;
    }
    *end = '\0';
    *line = end + 1;
    return start + 1;
}

static uint32_t device_of(GraphDraft *draft, const char *name) {
    if (!name || !*name || !strchr("SHR", *name) || name[1] != '-') {
        draft_refuse(draft, "expected a device in quotes, such as \"S-0002c90300001000\"");
        return NO_DEVICE;
    }
    return draft_device(draft, name, *name != 'S');
}

// As in 4xEDR, after the last name in quotes. The rates are those of data, after the encoding.
static bool parse_rate(GraphDraft *draft, char *comment, LinkGrade *grade) {
    static const char *const SPEEDS[] = {"SDR", "DDR", "QDR", "FDR10", "FDR",
                                         "EDR", "HDR", "NDR", "XDR"};
    static const int64_t LANE_MBPS[] = {2000,  4000,  8000,   10000, 13640,
                                        25000, 50000, 100000, 200000};
    static const size_t COUNT = sizeof SPEEDS / sizeof *SPEEDS;
    char *rest = strrchr(comment, '"') ? strrchr(comment, '"') : comment;
    for (char *word, *speed; (word = take_word(&rest));) {
        const long lanes = strtol(word, &speed, 10);
        if (is_digit(*word) && lanes >= 1 && lanes <= 12 && lower_case(*speed) == 'x') {
            const size_t found = index_of_name(speed + 1, SPEEDS, COUNT);
            grade->gbps = found < COUNT ? lanes * LANE_MBPS[found] * (DECIMAL_ONE / 1000) : 0;
            return found < COUNT ||
                   draft_refuse(draft,
                                "the speed \"%.40s\" is unknown (allowed: SDR, DDR, QDR, "
                                "FDR10, FDR, EDR, HDR, NDR or XDR)",
                                word);
        }
    }
    return true;
}

static bool opens_block(char **line) {
    static const char *const KINDS[] = {"Switch", "Ca", "Rt"};
    const char *word = take_word(line);
    return word && index_of_name(word, KINDS, 3) < 3 && whole_number(take_word(line)) >= 0;
}

bool read_ibnetdiscover(GraphDraft *draft) {
    uint32_t head = NO_DEVICE;
    bool is_in_aggregator = false, has_doubt = false;
    for (char *line; draft->status == ANAX_OK && (line = draft_next_line(draft));) {
        line = trim_blanks(line);
        const bool is_port = line[0] == '[' && is_digit(line[1]);
        const bool names_aggregator = strstr(line, AGGREGATOR) != NULL;
        LinkGrade grade = {0};
        if (!is_port && opens_block(&line)) {
            is_in_aggregator = names_aggregator;
            head = is_in_aggregator ? NO_DEVICE : device_of(draft, take_quoted(&line));
        } else if (is_port && (is_in_aggregator || names_aggregator)) {
            draft_doubt(draft, &has_doubt,
                        "the switches' own aggregation nodes, as on line %u, are left out",
                        draft->line);
        } else if (is_port && head == NO_DEVICE) {
            draft_refuse(draft, "a port must follow a line that starts with Switch or Ca");
        } else if (is_port) {
            const uint32_t other = device_of(draft, take_quoted(&line));
            if (parse_rate(draft, line, &grade)) {
                draft_link(draft, head, other, grade);
            }
        }
    }
    if (draft->status == ANAX_OK && draft->device_count == draft->router_count) {
        draft_doubt(draft, NULL, "it has no adapters, so each switch gets p nodes");
    }
    return draft->status == ANAX_OK && draft_pair(draft, AT_BOTH_ENDS);
}
