#include "host/config/failure_lists.h"

#include <stdlib.h>
#include <string.h>

static bool take_router(const char **text, uint32_t *router) {
    *text += strspn(*text, " ");
    const size_t digits = strspn(*text, "0123456789");
    *router = (uint32_t)strtoul(*text, NULL, 10);
    *text += digits + strspn(*text + digits, " ");
    return digits >= 1 && digits <= 9;
}

static bool take_mark(const char **text, char mark) {
    const bool is_there = **text == mark;
    *text += is_there;
    return is_there;
}

static int compare_items(const void *left_item, const void *right_item) {
    const uint32_t *left = left_item, *right = right_item;
    const size_t end = left[0] == right[0];
    return (left[end] > right[end]) - (left[end] < right[end]);
}

static bool read_list(const char *text, bool has_links, FailureList *list, Text *cause) {
    list->count = 0;
    do {
        if (list->count == MAX_LISTED_FAILURES) {
            text_add(cause,
                     "the list is too long; remove the failures from a graph's file instead");
            return false;
        }
        uint32_t from = 0, to = 0;
        if (!take_router(&text, &from) ||
            (has_links && !(take_mark(&text, '-') && take_router(&text, &to))) ||
            (*text && !take_mark(&text, '+'))) {
            text_add(cause, "that is neither a number nor a list");
            return false;
        }
        list->items[list->count][0] = has_links ? min_u32(from, to) : from;
        list->items[list->count++][1] = max_u32(from, to);
    } while (*text);
    qsort(list->items, list->count, sizeof *list->items, compare_items);
    return true;
}

static bool respell_links(const char *written, Text *spelling, Text *cause) {
    FailureList list;
    const bool is_read = read_list(written, true, &list, cause);
    for (uint32_t each = 0; is_read && each < list.count; each++) {
        text_add(spelling, "%s%u-%u", each ? "+" : "", list.items[each][0], list.items[each][1]);
    }
    return is_read;
}

// One router keeps a plus sign, without which it would be a count.
static bool respell_routers(const char *written, Text *spelling, Text *cause) {
    FailureList list;
    const bool is_read = read_list(written, false, &list, cause);
    for (uint32_t each = 0; is_read && each < list.count; each++) {
        if (each > 0 && list.items[each][0] == list.items[each - 1][0]) {
            text_add(cause, "router %u is listed twice", list.items[each][0]);
            return false;
        }
        text_add(spelling, "%u%s", list.items[each][0],
                 each + 1 < list.count || list.count == 1 ? "+" : "");
    }
    return is_read;
}

_Static_assert(MAX_LISTED_FAILURES == 50, "the forms give this limit");
_Static_assert(MAX_LISTED_FAILURES * sizeof "123456789-123456789" < MAX_TEXT_BYTES,
               "any list must fit a text");
const TextForm LINK_LIST_FORM = {.allowed = "a percentage, or up to 50 links, as in 0-1+4-7",
                                 .respell = respell_links};
const TextForm ROUTER_LIST_FORM = {
    .allowed = "a percentage, or up to 50 routers, as in 3+9, or 3+ for one",
    .respell = respell_routers};

FailureList failure_list_of(const Point *point, size_t key) {
    const int64_t value = point_value(point, key);
    FailureList list = {0};
    char unheard[1];
    Text cause = text_in(unheard, sizeof unheard);
    if (is_list(key, value)) {
        read_list(interned_text(KEYS[key].form, value - AS_LIST), key == KEY(failed_links), &list,
                  &cause);
    }
    return list;
}
