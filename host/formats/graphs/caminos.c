// CAMINOS's file: "NODOS 50", "GRADO 7", and for each router "N 0" and a line of its neighbours.
#include "host/formats/graphs/draft.h"

#include <inttypes.h>

static uint32_t router_named(GraphDraft *draft, const char *word, int64_t routers) {
    int64_t number = 0;
    const bool exists = draft_number(draft, word, "a router's number", &number) &&
                        (number < routers ||
                         draft_refuse(draft, "there is no router %" PRId64 ", as NODOS is %" PRId64,
                                      number, routers));
    return exists ? draft_numbered_device(draft, number, false) : NO_DEVICE;
}

static bool add_routers(GraphDraft *draft, const char *word, int64_t *routers) {
    draft_number(draft, word, "the count of routers", routers);
    for (int64_t router = 0; router < *routers && draft->status == ANAX_OK; router++) {
        draft_numbered_device(draft, router, false);
    }
    return draft->status == ANAX_OK;
}

bool read_caminos(GraphDraft *draft) {
    int64_t routers = 0;
    uint32_t head = NO_DEVICE;
    for (char *line; draft->status == ANAX_OK && (line = draft_next_statement(draft));) {
        const char *word = take_word(&line);
        if (equal_ignoring_case(word, "NODOS")) {
            add_routers(draft, take_word(&line), &routers);
        } else if (equal_ignoring_case(word, "GRADO")) {
            draft_number(draft, take_word(&line), "the largest degree", &(int64_t){0});
        } else if (equal_ignoring_case(word, "N")) {
            head = router_named(draft, take_word(&line), routers);
        } else if (head == NO_DEVICE) {
            draft_refuse(draft, "expected GRADO or N, and found \"%.40s\"", word);
        } else {
            draft_link(draft, head, router_named(draft, word, routers), (LinkGrade){0});
        }
        while (draft->status == ANAX_OK && (word = take_word(&line))) {
            if (head == NO_DEVICE) {
                draft_refuse(draft, "expected the end of the line, and found \"%.40s\"", word);
            }
            draft_link(draft, head, router_named(draft, word, routers), (LinkGrade){0});
        }
    }
    return draft->status == ANAX_OK && draft_pair(draft, AT_BOTH_ENDS);
}
