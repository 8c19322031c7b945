#include "host/tables/sheets/column.h"

#include "host/formats/growth.h"
#include "host/formats/text.h"
#include "host/tables/columns.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MEAN_COUNT_PLACES = 3,
    USUAL_PLACES = 6
};

// What output files hold besides the keys and the results.
static const struct {
    const char *name, *unit;
    CellType type;
    bool is_key;
} OTHER_COLUMNS[] = {
    {"series", NULL, CELLS_TEXT, true},
    {"row", NULL, CELLS_NUMBERS, true},
    {"traffic_class", NULL, CELLS_TEXT, true},
    {"job", NULL, CELLS_NUMBERS, true},
    {"start_cycle", "cycles", CELLS_NUMBERS, true},
    {"end_cycle", "cycles", CELLS_NUMBERS, true},
    {"kind", NULL, CELLS_WORDS, true},
    {"from_group", NULL, CELLS_NUMBERS, true},
    {"from_router", NULL, CELLS_NUMBERS, true},
    {"from_port", NULL, CELLS_NUMBERS, true},
    {"to_group", NULL, CELLS_NUMBERS, true},
    {"to_router", NULL, CELLS_NUMBERS, true},
    {"group", NULL, CELLS_NUMBERS, true},
    {"router", NULL, CELLS_NUMBERS, true},
    {"link_phits", "phits", CELLS_NUMBERS, false},
    {"injection_phits", "phits", CELLS_NUMBERS, false},
    {"packets", "packets", CELLS_NUMBERS, false},
    {"utilization", "phits/cycle", CELLS_NUMBERS, false},
    {"occupancy", "phits", CELLS_NUMBERS, false},
    {"seeds", NULL, CELLS_NUMBERS, false},
    {"failed_seeds", NULL, CELLS_NUMBERS, false},
};

static void describe_result(Column *column, const ResultColumn *result) {
    column->unit = result->unit;
    column->is_whole = result->type == RESULT_COUNTER;
    if (result->type == RESULT_FIGURE || result->type == RESULT_COUNTER) {
        column->type = CELLS_NUMBERS;
        column->places = result->type == RESULT_FIGURE ? result->places : MEAN_COUNT_PLACES;
    } else {
        column->type = result->type == RESULT_TEXT ? CELLS_TEXT : CELLS_WORDS;
    }
}

Column column_named(const char *name) {
    Column column = {.places = USUAL_PLACES};
    for (size_t i = 0; name[i] && i + 1 < sizeof column.name; i++) {
        column.name[i] = (char)(name[i] == ' ' ? '_' : lower_case(name[i]));
    }
    size_t known = column_find(column.name);
    if (known >= COLUMN_FIRST_KEY && known < COLUMN_FIRST_RESULT) {
        const Key *key = &KEYS[known - COLUMN_FIRST_KEY];
        column.is_key = true;
        column.is_whole = key->type == TYPE_INTEGER;
        column.unit = key->unit;
        column.type = key->type == TYPE_TEXT     ? CELLS_TEXT
                      : key->type == TYPE_CHOICE ? CELLS_WORDS
                                                 : CELLS_NUMBERS;
        return column;
    }
    if (known >= COLUMN_FIRST_RESULT && known < COLUMN_COUNT) {
        describe_result(&column, &RESULT_COLUMNS[known - COLUMN_FIRST_RESULT]);
        return column;
    }
    for (size_t i = 0; i < sizeof OTHER_COLUMNS / sizeof *OTHER_COLUMNS; i++) {
        if (strcmp(column.name, OTHER_COLUMNS[i].name) == 0) {
            column.unit = OTHER_COLUMNS[i].unit;
            column.type = OTHER_COLUMNS[i].type;
            column.is_key = OTHER_COLUMNS[i].is_key;
        }
    }
    return column;
}

bool column_append_id(Column *column, size_t row, uint32_t id) {
    if (id == 0 && !column->ids) {
        return true;
    }
    size_t room = 1;
    while (!column->ids && room <= row) {
        room *= 2;
    }
    uint32_t *ids = column->ids ? with_room_for_one_more(column->ids, row, sizeof *ids)
                                : calloc(room, sizeof *ids);
    if (ids) {
        column->ids = ids;
        ids[row] = id;
    }
    return ids != NULL;
}

bool column_append(Column *column, size_t row, const char *text, double number) {
    uint32_t known = column->values.count;
    bool is_measured = !column->is_key && column->type == CELLS_NUMBERS;
    uint32_t id =
        (is_measured ? dictionary_append : dictionary_add)(&column->values, text, strlen(text));
    if (id == known) {
        double *numbers = with_room_for_one_more(column->numbers, known, sizeof *numbers);
        if (!numbers) {
            return false;
        }
        column->numbers = numbers;
        numbers[id] = number;
        column->has_words |= *text && isnan(number);
    }
    return id != NO_ID && column_append_id(column, row, id);
}

void column_free(Column *column) {
    dictionary_free(&column->values);
    free(column->numbers);
    free(column->ids);
}
