#include "host/report/figures/wording.h"

#include <string.h>

// Where a column's name, less its underscores, would not do.
static const char *const QUANTITIES[][2] = {
    {"h", "global ports per router, h"},
    {"p", "nodes per router, p"},
    {"a", "routers per group, a"},
    {"g", "groups, g"},
    {"load", "offered load"},
    {"local_vcs", "local VCs"},
    {"global_vcs", "global VCs"},
    {"packet_phits", "packet length"},
    {"latency_mean", "mean latency"},
    {"latency_p50", "median latency"},
    {"latency_p99", "99th percentile latency"},
    {"latency_p999", "99.9th percentile latency"},
    {"latency_max", "longest latency"},
    {"hops_mean", "mean path length"},
    {"completion_cycles", "completion time"},
    {"start_cycle", "time"},
    {"utilization", "link utilization"},
    {"link_phits", "held in link buffers"},
    {"injection_phits", "held in injection queues"},
    {"victim_accepted_load", "victims' accepted load"},
    {"victim_latency_mean", "victims' mean latency"},
    {"recovery_cycles", "recovery time"},
    {"slowdown_mean", "mean slowdown"},
    {"slowdown_p99", "99th percentile slowdown"},
    {"slowdown_small_p99", "small flows' 99th percentile slowdown"},
    {"slowdown_p50", "median slowdown"},
    {"cumulative_share", "share of packets within"},
    {"tail_share", "share of packets slower"},
    {"busbw", "bus bandwidth"},
    {"algbw", "algorithm bandwidth"},
    {"iteration_seconds", "iteration time"},
    {"occupancy", "buffer occupancy"},
};

Words quantity_name(const Column *column, bool capital) {
    const char *name = column->name;
    for (size_t i = 0; i < sizeof QUANTITIES / sizeof *QUANTITIES; i++) {
        name = strcmp(column->name, QUANTITIES[i][0]) == 0 ? QUANTITIES[i][1] : name;
    }
    Words words;
    snprintf(words.text, sizeof words.text, "%s", name);
    for (char *gap = words.text; (gap = strchr(gap, '_'));) {
        *gap = ' ';
    }
    if (capital && words.text[0] >= 'a' && words.text[0] <= 'z') {
        words.text[0] = (char)(words.text[0] - 'a' + 'A');
    }
    return words;
}

Words axis_name(const Column *column) {
    Words words = quantity_name(column, true);
    if (column->unit) {
        text_add(&(Text){words.text, sizeof words.text, strlen(words.text)}, " (%s)", column->unit);
    }
    return words;
}

static bool values_explain_themselves(const Column *column) {
    return column->type == CELLS_TEXT || strcmp(column->name, "routing") == 0 ||
           strcmp(column->name, "traffic") == 0 || strcmp(column->name, "topology") == 0 ||
           strcmp(column->name, "balancer") == 0;
}

Words values_name(const Columns *columns, size_t row, bool named_elsewhere) {
    Words words;
    Text text = text_in(words.text, sizeof words.text);
    for (size_t i = 0; i < columns->count; i++) {
        const Column *column = columns->at[i];
        if (!*cell_text(column, row)) {
            continue;
        }
        text_add(&text, "%s", text.length ? ", " : "");
        if (text.length + 2 * (size_t)(COLUMN_NAME_BYTES + 8) > text.size) { // Splits no character.
            text_add(&text, "...");
            break;
        }
        if (!values_explain_themselves(column) && !(named_elsewhere && i == 0)) {
            text_add(&text, "%s=", column->name);
        }
        text_add_excerpt(&text, cell_text(column, row));
    }
    if (columns->count && !text.length) {
        text_add(&text, "no %s", columns->at[0]->name);
    }
    return words;
}

size_t words_wrap(Words *words, size_t width) {
    size_t lines = 1;
    char *start = words->text;
    for (char *gap = start; (gap = strchr(gap, ' ')); gap++) {
        if ((size_t)(strchrnul(gap + 1, ' ') - start) > width) {
            *gap = '\n';
            start = gap + 1;
            lines++;
        }
    }
    return lines;
}

size_t words_width(const Words *words) {
    size_t longest = 0, width = 0;
    for (const char *byte = words->text; *byte; byte++) {
        width = *byte == '\n' ? 0 : width + ((*byte & 0xC0) != 0x80);
        longest = width > longest ? width : longest;
    }
    return longest;
}
