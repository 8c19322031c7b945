// BookSim's anynet: "router 0 node 0 node 1 router 1 15", where 15 is a latency.
#include "host/formats/graphs/draft.h"

static uint32_t take_device(GraphDraft *draft, const char *kind, char **line) {
    const bool is_node = equal_ignoring_case(kind, "node");
    int64_t number = 0;
    if (!is_node && !equal_ignoring_case(kind, "router")) {
        draft_refuse(draft, "expected router or node, and found \"%.40s\"", kind);
        return NO_DEVICE;
    }
    return draft_number(draft, take_word(line), is_node ? "a node's number" : "a router's number",
                        &number)
               ? draft_numbered_device(draft, number, is_node)
               : NO_DEVICE;
}

static bool read_line(GraphDraft *draft, char *line) {
    const uint32_t head = take_device(draft, take_word(&line), &line);
    for (const char *word = take_word(&line); word && draft->status == ANAX_OK;) {
        const uint32_t other = take_device(draft, word, &line);
        LinkGrade grade = {.cycles = 1};
        word = take_word(&line);
        if (word && is_digit(*word)) {
            draft_latency(draft, word, &grade);
            if (grade.picoseconds != 0) {
                draft_refuse(draft, "an anynet's latencies are whole cycles, without a unit");
            }
            word = take_word(&line);
        }
        draft_link(draft, head, other, grade);
    }
    return draft->status == ANAX_OK;
}

bool read_anynet(GraphDraft *draft) {
    for (char *line; (line = draft_next_statement(draft));) {
        if (!read_line(draft, line)) {
            return false;
        }
    }
    if (draft->device_count == draft->router_count) {
        draft->line = 0;
        return draft_refuse(draft, "this anynet has no nodes; list them, as in router 0 node 0");
    }
    return draft_pair(draft, ALL_MAKE_ONE);
}
