#include "host/config/node_list.h"

#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = "+, \t";

static bool insert(NodeList *list, uint32_t node, Text *cause) {
    if (list->count == MAX_LISTED_TARGETS) {
        text_add(cause, "the list is too long");
        return false;
    }
    uint32_t place = list->count++;
    for (; place > 0 && list->nodes[place - 1] > node; place--) {
        list->nodes[place] = list->nodes[place - 1];
    }
    list->nodes[place] = node;
    if (place > 0 && list->nodes[place - 1] == node) {
        text_add(cause, "node %u is listed twice", node);
        return false;
    }
    return true;
}

static bool read_list(const char *text, NodeList *list, Text *cause) {
    *list = (NodeList){0};
    do {
        text += strspn(text, SEPARATORS);
        const size_t digits = strspn(text, "0123456789");
        if (digits == 0 || digits > 9) {
            text_add(cause, "that is not a list of node numbers");
            return false;
        }
        if (!insert(list, (uint32_t)strtoul(text, NULL, 10), cause)) {
            return false;
        }
        text += digits;
    } while (text[strspn(text, " \t")]);
    return true;
}

static bool respell(const char *written, Text *spelling, Text *cause) {
    NodeList list;
    const bool is_read = read_list(written, &list, cause);
    for (uint32_t each = 0; is_read && each < list.count; each++) {
        text_add(spelling, "%s%u", each ? "+" : "", list.nodes[each]);
    }
    return is_read;
}

_Static_assert(MAX_LISTED_TARGETS == 32, "the form gives this limit");
const TextForm NODE_LIST_FORM = {.allowed = "up to 32 node numbers, as in 3+70+500, or " NO_TEXT,
                                 .respell = respell};

NodeList node_list_of(int64_t value) {
    char unheard[1];
    Text cause = text_in(unheard, sizeof unheard);
    NodeList list;
    read_list(interned_text(&NODE_LIST_FORM, value), &list, &cause);
    return list;
}
