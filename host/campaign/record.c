#include "host/campaign/record.h"

#include "host/config/key_text.h"
#include "host/config/user_modules.h"
#include "host/engine/measure.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    STORED_RESULTS = COLUMN_WARNINGS - COLUMN_FIRST_RESULT
};

// Users' modules have one cell for all their keys, and one for all their results.
static const char USER_KEYS_NAME[] = "module_keys", USER_RESULTS_NAME[] = "module_results";

void record_write_names(FILE *stream) {
    for (size_t column = COLUMN_FIRST_KEY; column < COLUMN_WARNINGS; column++) {
        if (*column_name(NULL, column)) {
            fprintf(stream, "\t%s", column_name(NULL, column));
        }
    }
    fprintf(stream, "\t%s\t%s", USER_KEYS_NAME, USER_RESULTS_NAME);
}

// Words such as mine.threshold=2, and then words such as 8=4000000000000000 for a figure's place
// and bits.
static void write_user_cells(FILE *stream, const Point *point, const Outcome *outcome) {
    fputc('\t', stream);
    for (size_t key = FIXED_KEY_COUNT; key < KEY_COUNT; key++) {
        if (key_applies(key, point)) {
            fprintf(stream, "%s=%s ", key_name_in(point, key),
                    key_value_spelling(key, point_value(point, key), (char[NUMBER_BYTES]){0}));
        }
    }
    fputc('\t', stream);
    for (size_t place = 0; place < (size_t)USER_KINDS * MAX_MODULE_COLUMNS; place++) {
        const double *figure =
            &outcome->user_columns[place / MAX_MODULE_COLUMNS][place % MAX_MODULE_COLUMNS];
        uint64_t bits = 0;
        memcpy(&bits, figure, sizeof bits);
        if (!isnan(*figure)) {
            fprintf(stream, "%zu=%" PRIx64 " ", place, bits);
        }
    }
}

// Cuts off the next of such words. Returns what follows its =, or NULL if none is left.
static const char *next_pair(char **words, const char **name) {
    char *value = strsep(words, " ");
    if (!value) {
        return NULL;
    }
    *name = strsep(&value, "=");
    return value;
}

static bool parse_user_cells(char *keys, char *results, Point *point, Outcome *outcome) {
    const char *name = NULL, *value = NULL;
    for (size_t spare = 0; (value = next_pair(&keys, &name)); spare++) {
        if (spare == MAX_USER_KEYS ||
            number_parse(value, DECIMAL_PLACES, &point->user_values[spare]) != NUMBER_OK) {
            return false;
        }
        point->user_names[spare] = user_name_hash(name);
    }
    while ((value = next_pair(&results, &name))) {
        const uint64_t place = strtoull(name, NULL, 10), bits = strtoull(value, NULL, 16);
        if (place >= (size_t)USER_KINDS * MAX_MODULE_COLUMNS) {
            return false;
        }
        memcpy(&outcome->user_columns[place / MAX_MODULE_COLUMNS][place % MAX_MODULE_COLUMNS],
               &bits, sizeof bits);
    }
    return true;
}

// A figure is kept as its bits, so that a stored row and a fresh one cannot differ.
static void write_result(FILE *stream, const ResultColumn *column, const Outcome *outcome) {
    const char *field = (const char *)outcome + column->offset;
    if (column->type == RESULT_STATUS) {
        fprintf(stream, "\t%s", POINT_STATUS_NAMES[outcome->status]);
    } else if (column->type == RESULT_TEXT) {
        fprintf(stream, "\t%.*s", (int)strcspn(field, "\t\n"), field);
    } else if (column->type == RESULT_FIGURE && isnan(*(const double *)field)) {
        fputc('\t', stream);
    } else {
        uint64_t bits = 0;
        memcpy(&bits, field, sizeof bits);
        fprintf(stream, "\t%" PRIx64, bits);
    }
}

void record_write(FILE *stream, const Point *point, const Outcome *outcome) {
    for (size_t key = 0; key < FIXED_KEY_COUNT; key++) {
        char buffer[NUMBER_BYTES];
        fputc('\t', stream);
        fputs(key_applies(key, point) ? key_value_spelling(key, point_setting(point, key), buffer)
                                      : "",
              stream);
    }
    for (size_t result = 0; result < STORED_RESULTS; result++) {
        write_result(stream, &RESULT_COLUMNS[result], outcome);
    }
    write_user_cells(stream, point, outcome);
}

const char *record_parse_names(char *names, RecordLayout *layout) {
    for (layout->count = 0; names; layout->count++) {
        const char *name = strsep(&names, "\t");
        const size_t column = strcmp(name, USER_KEYS_NAME) == 0      ? COLUMN_FIRST_USER_KEY
                              : strcmp(name, USER_RESULTS_NAME) == 0 ? COLUMN_FIRST_USER_RESULT
                                                                     : column_find(name);
        if (column == COLUMN_SERIES || column == COLUMN_COUNT || layout->count == COLUMN_COUNT) {
            return name;
        }
        layout->columns[layout->count] = column;
    }
    return NULL;
}

static bool parse_result(const char *cell, const ResultColumn *column, Outcome *outcome) {
    if (column->type == RESULT_STATUS) {
        const size_t status = index_of_name(cell, POINT_STATUS_NAMES, POINT_STATUSES);
        outcome->status = (PointStatus)status;
        return status < POINT_STATUSES;
    }
    char *field = (char *)outcome + column->offset;
    if (column->type == RESULT_TEXT) {
        snprintf(field, sizeof outcome->detail, "%s", cell);
    } else {
        const uint64_t bits = strtoull(cell, NULL, 16);
        memcpy(field, &bits, sizeof bits);
    }
    return true;
}

static bool parse_key(const char *cell, size_t key, Point *point) {
    const Choices *choices = KEYS[key].choices;
    int64_t value = VALUE_OF_WORD;
    bool is_known = true;
    if (!cell || !*cell) {
        value = key_default(key, point);
    } else if (key_takes_modules(key) && strchr(cell, '@')) {
        is_known = text_intern(&MODULE_FORM, cell, &value);
    } else if (choices) {
        value = (int64_t)index_of_name(cell, choices->names, choices->count);
        is_known = (size_t)value < choices->count;
    } else if (KEYS[key].type == TYPE_TEXT) {
        is_known = text_intern(KEYS[key].form, cell, &value);
    } else if (!KEYS[key].word || strcmp(cell, KEYS[key].word) != 0) {
        is_known = number_parse(cell, key_places(key), &value) == NUMBER_OK;
    }
    if (!is_known && key_takes_lists(key)) {
        is_known = text_intern(KEYS[key].form, cell, &value);
        value += AS_LIST;
    }
    point_assign(point, key, value);
    return is_known;
}

bool record_parse(char *cells, const RecordLayout *layout, Point *point, Outcome *outcome) {
    char *by_column[COLUMN_COUNT] = {NULL};
    for (size_t index = 0; index < layout->count; index++) {
        if (!cells || by_column[layout->columns[index]]) {
            return false;
        }
        by_column[layout->columns[index]] = strsep(&cells, "\t");
    }
    if (cells && strchr(cells, '\t')) { // Only the checksum may follow, or the names have shifted.
        return false;
    }
    const char *link_gbps = by_column[COLUMN_FIRST_KEY + KEY(link_gbps)];
    // Without messages, nothing else fills that cell. Defaults may read later keys, so all are
    // zeroed.
    *point = (Point){.has_units = link_gbps && *link_gbps};
    for (size_t key = 0; key < FIXED_KEY_COUNT; key++) {
        if (!parse_key(by_column[COLUMN_FIRST_KEY + key], key, point)) {
            return false;
        }
    }
    *outcome = failed_outcome("");
    for (size_t result = 0; result < STORED_RESULTS; result++) {
        const char *cell = by_column[COLUMN_FIRST_RESULT + result];
        if (cell && *cell && !parse_result(cell, &RESULT_COLUMNS[result], outcome)) {
            return false;
        }
    }
    return parse_user_cells(by_column[COLUMN_FIRST_USER_KEY], by_column[COLUMN_FIRST_USER_RESULT],
                            point, outcome);
}

Identity identity_of(const Point *point) {
    int64_t relevant[KEY_COUNT]; // The values decide which keys apply, so they need no names.
    size_t count = 0;
    for (size_t key = 0; key < FIXED_KEY_COUNT; key++) {
        if (key_applies(key, point)) {
            relevant[count++] = point_setting(point, key);
        }
    }
    uint64_t user_keys = 0; // A sum, since their order differs between sweeps.
    for (size_t spare = 0; spare < MAX_USER_KEYS; spare++) {
        const uint64_t name = point->user_names[spare];
        user_keys += name != 0 ? hash_append(name, (uint64_t)point->user_values[spare]) : 0;
    }
    relevant[count++] = (int64_t)user_keys;
    MD5_CTX hash;
    Identity identity;
    MD5Init(&hash);
    MD5Update(&hash, (const uint8_t *)relevant, count * sizeof *relevant);
    MD5Final(identity.bytes, &hash);
    return identity;
}
