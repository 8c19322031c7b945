#include "host/formats/graphs/draft.h"

#include "core/error.h"
#include "host/formats/growth.h"

#include <inttypes.h>
#include <string.h>

bool draft_refuse(GraphDraft *draft, const char *format, ...) {
    char cause[500], line[20] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (draft->line != 0) {
        snprintf(line, sizeof line, ":%u", draft->line);
    }
    if (draft->status == ANAX_OK) {
        draft->status =
            FAIL(draft->error, ANAX_BAD_INPUT, "%.400s%s: %s", draft->file_name, line, cause);
    }
    return false;
}

bool draft_lacks_memory(GraphDraft *draft) {
    draft->status = FAIL(draft->error, ANAX_NO_MEMORY, "out of memory");
    return false;
}

void draft_doubt(GraphDraft *draft, bool *is_said, const char *format, ...) {
    if (is_said && *is_said) {
        return;
    }
    char doubt[300];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(doubt, sizeof doubt, format, arguments);
    va_end(arguments);
    text_add(&draft->doubt, "%s%s", draft->doubt.length ? ". Also, " : "", doubt);
    if (is_said) {
        *is_said = true;
    }
}

static uint32_t add_device(GraphDraft *draft, uint64_t key, Device device) {
    if (!device.is_node && ++draft->router_count > MAX_TABLE_ROUTERS) {
        draft_refuse(draft, "a graph has at most %d routers, and this is one more",
                     MAX_TABLE_ROUTERS);
        return NO_DEVICE;
    }
    Device *devices = with_room_for_one_more(draft->devices, draft->device_count, sizeof device);
    draft->devices = devices ? devices : draft->devices;
    if (!devices || !id_map_add(&draft->by_name, key, draft->device_count)) {
        draft_lacks_memory(draft);
        return NO_DEVICE;
    }
    device.line = draft->line;
    device.found_as = draft->device_count;
    devices[draft->device_count] = device;
    return draft->device_count++;
}

// The two highest bits of a key tell a name from a number, and a node from a router.
uint32_t draft_numbered_device(GraphDraft *draft, int64_t number, bool is_node) {
    const uint64_t key = (uint64_t)is_node << 62 | (uint64_t)number;
    const uint32_t found = id_map_find(&draft->by_name, key);
    return found != NOT_MAPPED
               ? found
               : add_device(draft, key, (Device){.number = number, .is_node = is_node});
}

uint32_t draft_device(GraphDraft *draft, const char *name, bool is_node) {
    const int64_t number = whole_number(name);
    if (number >= 0) {
        return draft_numbered_device(draft, number, is_node);
    }
    uint64_t hash = 0;
    for (const char *letter = name; *letter; letter++) {
        hash = mix64(hash + (uint8_t)*letter);
    }
    for (uint64_t key = (UINT64_C(2) + is_node) << 62 | hash >> 3;; key++) {
        const uint32_t found = id_map_find(&draft->by_name, key);
        if (found == NOT_MAPPED) {
            return add_device(draft, key, (Device){.name = name, .number = -1, .is_node = is_node});
        }
        if (strcmp(draft->devices[found].name, name) == 0) {
            return found;
        }
    }
}

bool draft_link(GraphDraft *draft, uint32_t from, uint32_t to, LinkGrade grade) {
    if (from == NO_DEVICE || to == NO_DEVICE) {
        return false;
    }
    if (from == to) {
        return draft_refuse(draft, "%s is linked to itself; remove that link",
                            device_name(draft, from).text);
    }
    if (draft->devices[from].is_node && draft->devices[to].is_node) {
        return draft_refuse(draft, "%s is linked to %s, but a node's links must lead to routers",
                            device_name(draft, from).text, device_name(draft, to).text);
    }
    if (draft->mention_count == 2 * MAX_RADIX * MAX_TABLE_ROUTERS) {
        return draft_refuse(draft, "these are more links than %d routers of %d ports can have",
                            MAX_TABLE_ROUTERS, MAX_RADIX);
    }
    Mention *mentions =
        with_room_for_one_more(draft->mentions, draft->mention_count, sizeof *mentions);
    if (!mentions) {
        return draft_lacks_memory(draft);
    }
    draft->mentions = mentions;
    mentions[draft->mention_count++] = (Mention){{from, to}, draft->line, grade};
    return true;
}

DeviceName device_name(const GraphDraft *draft, uint32_t device) {
    const Device *found = &draft->devices[device];
    DeviceName name;
    Text text = text_in(name.text, sizeof name.text);
    text_add(&text, "%s ", found->is_node ? "node" : "router");
    if (found->name) {
        text_add(&text, "\"");
        text_add_excerpt(&text, found->name);
        text_add(&text, "\"");
    } else {
        text_add(&text, "%" PRId64, found->number);
    }
    return name;
}
