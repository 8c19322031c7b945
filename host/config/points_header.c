#include "host/config/points_header.h"

#include "core/error.h"
#include "host/config/suggest.h"
#include "host/formats/text.h"

#include <string.h>

enum {
    NAME_BYTES = 64
};

// Other unknown columns are refused: one named "carga" must not leave the load at its default.
static bool holds_notes(const char *name) {
    static const char *const NAMES[] = {"note",     "notes",       "comment",
                                        "comments", "remarks",     "description",
                                        "notas",    "comentarios", "observaciones"};
    bool found = false;
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        found |= strcmp(name, NAMES[i]) == 0;
    }
    return found;
}

static void respell(const char *cell, char name[NAME_BYTES]) {
    memset(name, 0, NAME_BYTES);
    for (size_t i = 0; cell[i] && i + 1 < NAME_BYTES; i++) {
        name[i] = (char)(cell[i] == ' ' || cell[i] == '-' ? '_' : lower_case(cell[i]));
    }
}

// The first spare key stands for any key or column of a module.
static size_t role_of(const char *cell, IsResultName *is_result) {
    char name[NAME_BYTES];
    respell(cell, name);
    if (is_module_key_name(name)) {
        return FIXED_KEY_COUNT;
    }
    if (strcmp(name, "series") == 0) {
        return ROLE_SERIES;
    }
    for (size_t key = 0; key < FIXED_KEY_COUNT; key++) {
        if (strcmp(name, KEYS[key].name) == 0) {
            return key;
        }
    }
    if (is_result(name) || holds_notes(name)) {
        return ROLE_IGNORED;
    }
    return *name ? ROLE_UNKNOWN : ROLE_UNNAMED;
}

static const char *nearest_name(const char *cell) {
    const char *names[FIXED_KEY_COUNT + 2] = {"series", [FIXED_KEY_COUNT + 1] = "notes"};
    for (size_t key = 0; key < FIXED_KEY_COUNT; key++) {
        names[key + 1] = KEYS[key].name;
    }
    return suggest_nearest(cell, names, sizeof names / sizeof *names);
}

static AnaxStatus refuse_unknown(const CsvRecord *record, size_t column, AnaxError *error) {
    const char *cell = record->cells[column];
    if (!is_printable_utf8(cell)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: the name of column %zu " NOT_UTF8_CSV,
                    record->origin, column + 1);
    }
    AnaxError message;
    Text text = text_in(message.message, sizeof message.message);
    text_add(&text, "%s: unknown key \"", record->origin);
    text_add_excerpt(&text, cell);
    const char *nearest = nearest_name(cell);
    if (nearest) {
        return FAIL(error, ANAX_BAD_INPUT, "%s\"; did you mean %s?", text.data, nearest);
    }
    return FAIL(error, ANAX_BAD_INPUT,
                "%s\"; `anax keys` lists them all. Name a column notes to have it ignored",
                text.data);
}

bool points_header_recognise(const CsvRecord *record, IsResultName *is_result,
                             NearHeader *nearest) {
    size_t known = 0;
    size_t unknown = 0;
    size_t first_unknown = 0;
    size_t misspelt = 0;
    bool sets_something = false;
    for (size_t column = 0; column < record->count; column++) {
        size_t role = role_of(record->cells[column], is_result);
        known += role <= ROLE_IGNORED;
        // By itself, a title such as points.csv looks like a module's key.
        sets_something |= role <= ROLE_SERIES && (role != FIXED_KEY_COUNT || known > 1);
        if (role == ROLE_UNKNOWN) {
            first_unknown = unknown++ ? first_unknown : column;
            // Suggestions are slow, and a header is never this wrong.
            misspelt += unknown <= KEY_COUNT && nearest_name(record->cells[column]);
        }
    }
    size_t likeness = 2 * known + misspelt;
    if (unknown && likeness > nearest->likeness) {
        nearest->likeness = likeness;
        refuse_unknown(record, first_unknown, &nearest->fault);
    }
    return sets_something && known > unknown;
}

AnaxStatus points_header_read(const CsvRecord *record, IsResultName *is_result,
                              UserNames *user_keys, size_t *roles, AnaxError *error) {
    size_t taken_by[ROLE_SERIES + 1] = {0}; // Counting columns from 1.
    bool is_past_status = false;            // In a table of results, modules' columns follow it.
    for (size_t column = 0; column < record->count; column++) {
        char name[NAME_BYTES];
        respell(record->cells[column], name);
        is_past_status |= strcmp(name, "status") == 0;
        size_t role = role_of(name, is_result);
        AnaxError cause;
        if (role == FIXED_KEY_COUNT && is_past_status) {
            role = ROLE_IGNORED;
        } else if (role == FIXED_KEY_COUNT &&
                   key_find_or_add(user_keys, name, &role, &cause) != ANAX_OK) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: %s", record->origin, cause.message);
        }
        roles[column] = role;
        if (role == ROLE_UNKNOWN) {
            return refuse_unknown(record, column, error);
        }
        if (role > ROLE_SERIES) {
            continue;
        }
        if (taken_by[role]) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: %s is given twice, in columns %zu and %zu",
                        record->origin, record->cells[column], taken_by[role], column + 1);
        }
        taken_by[role] = column + 1;
    }
    return ANAX_OK;
}
