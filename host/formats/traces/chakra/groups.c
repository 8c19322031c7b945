#include "host/formats/traces/chakra/groups.h"

#include "core/arithmetic.h"
#include "core/random.h"
#include "host/formats/json_text.h"

#include <errno.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_list_of_ranks(json_object *list) {
    bool is_list = json_object_is_type(list, json_type_array);
    for (size_t place = 0; is_list && place < json_object_array_length(list); place++) {
        json_object *rank = json_object_array_get_idx(list, place);
        is_list = json_object_is_type(rank, json_type_int) && json_object_get_int64(rank) >= 0;
    }
    return is_list;
}

// The first name that has no list of ranks, or NULL.
static const char *misfit_among(json_object *groups) {
    json_object_object_foreach(groups, name, list) {
        if (!is_list_of_ranks(list)) {
            return name;
        }
    }
    return NULL;
}

JsonContent look_at_json(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        facts.st_size > MAX_GROUPS_MIB << 20) {
        return JSON_OF_OTHER_THINGS;
    }
    FileText text;
    json_object *root = NULL;
    const bool is_json = file_text_read(path, MAX_GROUPS_MIB, &text, NULL) == ANAX_OK &&
                         json_text_parse(&text, &root, NULL) == ANAX_OK;
    const bool has_groups = json_object_is_type(root, json_type_object) &&
                            json_object_object_length(root) > 0 && !misfit_among(root);
    json_object_put(root);
    free(text.bytes);
    return !is_json ? DAMAGED_JSON : has_groups ? JSON_OF_GROUPS : JSON_OF_OTHER_THINGS;
}

static void take_list(TraceGroups *groups, char *bytes, size_t size) {
    TraceBuilder *builder = groups->builder;
    char path[400];
    snprintf(path, sizeof path, "%.200s%s", builder->path, builder->file);
    if (strlen(bytes) != size) {
        refuse_trace(builder,
                     "it holds zero bytes, so it is binary or UTF-16; save it as UTF-8 text");
        return;
    }
    builder->status =
        json_text_parse(&(FileText){path, bytes, size}, &groups->listed, builder->error);
    if (!json_object_is_type(groups->listed, json_type_object)) {
        refuse_trace(builder, "groups must be given as in {\"1\": [0, 1], \"2\": [2, 3]}");
    } else if (misfit_among(groups->listed)) {
        refuse_trace(builder, "group \"%.60s\" must be a list of ranks, as in [0, 1]",
                     printable_name(misfit_among(groups->listed)));
    }
}

static void read_own_list(TraceGroups *groups, const FileSet *set) {
    const uint64_t size = set->files[set->ranks].bytes;
    if (size > MAX_GROUPS_MIB << 20) {
        refuse_trace(groups->builder, "a file of groups may have at most %d MiB", MAX_GROUPS_MIB);
        return;
    }
    char *text = calloc(size + 1, 1);
    const int file = file_set_open(set, set->ranks);
    if (text && file >= 0 && read(file, text, size) >= 0) {
        take_list(groups, text, size);
    } else {
        refuse_trace(groups->builder, "cannot read it: %s", strerror(errno));
    }
    if (file >= 0) {
        close(file);
    }
    free(text);
}

void read_groups(TraceGroups *groups, const FileSet *set, const FileText *text) {
    TraceBuilder *builder = groups->builder;
    groups->list_comes_first = text != NULL;
    builder->file = groups->list_name = text                      ? text->name
                                        : set->count > set->ranks ? set->files[set->ranks].name
                                                                  : NULL;
    if (text) {
        builder->path = "";
        take_list(groups, text->bytes, text->size);
        builder->path = set->shown;
    } else if (groups->list_name) {
        read_own_list(groups, set);
    }
}

static void add_entry(TraceGroups *groups, json_object **object, const char *name,
                      json_object *value) {
    *object = *object ? *object : json_object_new_object();
    if (!*object || !value || json_object_object_add(*object, name, value) != 0) {
        json_object_put(value);
        trace_out_of_memory(groups->builder);
    }
}

// PyTorch prints a list with one string, which is the JSON.
void declare_groups(TraceGroups *groups, const char *values) {
    const size_t length = strlen(values);
    char *inner = length > 4 ? strndup(values + 2, length - 4) : NULL;
    json_object *all = inner ? json_tokener_parse(inner) : NULL;
    free(inner);
    for (size_t each = 0;
         json_object_is_type(all, json_type_array) && each < json_object_array_length(all);
         each++) {
        json_object *group = json_object_array_get_idx(all, each);
        json_object *name = json_object_object_get(group, "pg_name"),
                    *ranks = json_object_object_get(group, "ranks");
        if (!name || !is_list_of_ranks(ranks)) {
            continue;
        }
        const int64_t size = json_object_get_int64(json_object_object_get(group, "group_size"));
        if (json_object_array_length(ranks) == 0 && size > groups->builder->ranks &&
            !groups->list_comes_first) {
            refuse_trace(groups->builder,
                         "it tells of %" PRId64 " ranks, but rank %u's file is missing", size,
                         groups->builder->ranks);
        }
        add_entry(groups, &groups->declared, json_object_get_string(name), json_object_get(ranks));
    }
    json_object_put(all);
}

void forget_declared_groups(TraceGroups *groups) {
    json_object_put(groups->declared);
    groups->declared = NULL;
}

static uint32_t known_number(const TraceGroups *groups, const char *key) {
    json_object *number = json_object_object_get(groups->numbers, key);
    return number ? (uint32_t)json_object_get_int64(number) : NOT_MAPPED;
}

static uint32_t remember(TraceGroups *groups, const char *key, uint32_t number) {
    add_entry(groups, &groups->numbers, key, json_object_new_int64(number));
    groups->count++;
    return number;
}

uint32_t group_with_stride(TraceGroups *groups, uint32_t first, uint32_t stride, uint32_t count) {
    char key[40];
    snprintf(key, sizeof key, "%u+%ux%u", first, stride, count);
    const uint32_t known = known_number(groups, key);
    return known != NOT_MAPPED
               ? known
               : remember(groups, key, add_strided_group(groups->builder, first, stride, count));
}

// Ranks may give one name to different groups, so the key has the ranks too. No ranks stand for
// all.
static uint32_t group_of_list(TraceGroups *groups, const char *name, json_object *list) {
    TraceBuilder *builder = groups->builder;
    const uint32_t listed = (uint32_t)json_object_array_length(list),
                   count = listed ? listed : builder->ranks;
    uint32_t *ranks = calloc(count, sizeof *ranks);
    uint64_t hash = 0;
    for (uint32_t place = 0; ranks && place < count; place++) {
        const int64_t rank =
            listed ? json_object_get_int64(json_object_array_get_idx(list, place)) : place;
        if (rank >= builder->ranks) {
            refuse_trace(builder, "its group \"%.60s\" has rank %" PRId64 ", whose file is missing",
                         printable_name(name), rank);
        }
        ranks[place] = (uint32_t)rank;
        hash = mix64(hash + (uint64_t)rank + 1);
    }
    char *key = NULL;
    if (!ranks || asprintf(&key, "%s %" PRIx64, name, hash) < 0) {
        free(ranks);
        return trace_out_of_memory(builder);
    }
    uint32_t number = known_number(groups, key);
    number =
        number != NOT_MAPPED ? number : remember(groups, key, add_group(builder, ranks, count));
    free(key);
    free(ranks);
    return number;
}

// A list remembers its group, as one more than the number.
static uint32_t group_among(TraceGroups *groups, json_object *lists, const char *name) {
    json_object *list = json_object_object_get(lists, name);
    if (list && !json_object_get_userdata(list)) {
        const uintptr_t number = group_of_list(groups, name, list);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed.
        json_object_set_userdata(list, (void *)(number + 1), NULL);
    }
    return list ? (uint32_t)((uintptr_t)json_object_get_userdata(list) - 1) : NOT_MAPPED;
}

// Failing the whole name, its leading integer counts, which is all that ASTRA-sim reads.
uint32_t group_named(TraceGroups *groups, const char *name) {
    char leading[24];
    snprintf(leading, sizeof leading, "%.*s", (int)min_u64(strspn(name, "0123456789"), 20), name);
    uint32_t group = NOT_MAPPED;
    for (int attempt = 0; attempt < (*leading ? 4 : 2) && group == NOT_MAPPED; attempt++) {
        const bool takes_list = (attempt % 2 == 0) == groups->list_comes_first;
        group = group_among(groups, takes_list ? groups->listed : groups->declared,
                            attempt < 2 ? name : leading);
    }
    return group;
}

void free_trace_groups(TraceGroups *groups) {
    json_object_put(groups->listed);
    json_object_put(groups->declared);
    json_object_put(groups->numbers);
}
