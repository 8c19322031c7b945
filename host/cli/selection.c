#include "host/cli/selection.h"

#include "core/error.h"
#include "host/config/suggest.h"
#include "host/formats/csv_line.h"
#include "host/formats/modules/module_file.h"
#include "host/formats/text.h"
#include "host/tables/row.h"

#include <stdlib.h>
#include <string.h>

struct Selection {
    char *names;
    const AnaxSweep *sweep; // NULL until it is planned.
    size_t columns[COLUMN_COUNT], count;
    bool is_chosen[COLUMN_COUNT], has_header;
    FILE *waiting; // Under "used": every cell of every row, each ending in a zero byte.
    char *cells;
    size_t bytes;
};

static AnaxStatus choose(Selection *selection, const char *name, AnaxError *error) {
    if (!selection->sweep && is_module_key_name(name)) {
        return ANAX_OK;
    }
    const char *names[COLUMN_COUNT];
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        names[column] = column_name(selection->sweep, column);
        if (!*name || !equal_ignoring_case(name, names[column])) {
            continue;
        }
        if (selection->is_chosen[column]) {
            return FAIL(error, ANAX_BAD_INPUT, "--columns: %s is listed twice", name);
        }
        selection->is_chosen[column] = true;
        selection->columns[selection->count++] = column;
        return ANAX_OK;
    }
    const char *nearest = *name ? suggest_nearest(name, names, COLUMN_COUNT) : NULL;
    return nearest ? FAIL(error, ANAX_BAD_INPUT,
                          "--columns: unknown column \"%.80s\"; did you mean %s?", name, nearest)
                   : FAIL(error, ANAX_BAD_INPUT,
                          "--columns: unknown column \"%.80s\"; `anax keys` lists them all", name);
}

AnaxStatus selection_choose(Selection *selection, const AnaxSweep *sweep, AnaxError *error) {
    selection->sweep = sweep;
    if (selection->waiting) {
        return ANAX_OK;
    }
    selection->count = 0;
    memset(selection->is_chosen, false, sizeof selection->is_chosen);
    char *copy = selection->names ? strdup(selection->names) : NULL;
    AnaxStatus status = copy ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    for (char *unread = copy; unread && status == ANAX_OK;) {
        status = choose(selection, trim_blanks(strsep(&unread, ",")), error);
    }
    free(copy);
    return status;
}

AnaxStatus selection_create(const char *names, Selection **selection, AnaxError *error) {
    Selection *made = *selection = calloc(1, sizeof *made);
    if (!made) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    if (equal_ignoring_case(names, "used")) {
        made->waiting = open_memstream(&made->cells, &made->bytes);
        return made->waiting ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    made->names = strdup(names);
    return selection_choose(made, NULL, error);
}

void selection_free(Selection *selection) {
    if (selection && selection->waiting) {
        fclose(selection->waiting);
        free(selection->cells);
    }
    free(selection ? selection->names : NULL);
    free(selection);
}

static AnaxStatus print_header_once(Selection *selection, AnaxError *error) {
    if (selection->has_header || selection->count == 0) {
        return ANAX_OK;
    }
    selection->has_header = true;
    CsvLine line = {.stream = stdout};
    for (size_t index = 0; index < selection->count; index++) {
        csv_line_add_word(&line, column_name(selection->sweep, selection->columns[index]));
    }
    return csv_line_end(&line, error);
}

static AnaxStatus print_cells(Selection *selection, const char *const *cells, AnaxError *error) {
    const AnaxStatus status = print_header_once(selection, error);
    if (status != ANAX_OK) {
        return status;
    }
    CsvLine line = {.stream = stdout};
    for (size_t index = 0; index < selection->count; index++) {
        const size_t column = selection->columns[index];
        (column_is_free_text(column)      ? csv_line_add_text
         : column_may_need_quotes(column) ? csv_line_add_value
                                          : csv_line_add_word)(&line, cells[column]);
    }
    return csv_line_end(&line, error);
}

AnaxStatus selection_add_row(Selection *selection, const AnaxRow *row, AnaxError *error) {
    if (!selection->waiting) {
        return print_cells(selection, row->cells, error);
    }
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        const char *cell = row->cells[column];
        selection->is_chosen[column] |= *cell && sweep_has_column(row->sweep, column);
        if (fwrite(cell, strlen(cell) + 1, 1, selection->waiting) != 1) {
            return FAIL(error, ANAX_NO_MEMORY, "out of memory");
        }
    }
    return ANAX_OK;
}

AnaxStatus selection_finish(Selection *selection, AnaxError *error) {
    if (!selection->waiting) {
        return print_header_once(selection, error);
    }
    if (fflush(selection->waiting) != 0 || ferror(selection->waiting)) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        if (selection->is_chosen[column]) {
            selection->columns[selection->count++] = column;
        }
    }
    AnaxStatus status = ANAX_OK;
    for (size_t at = 0; at < selection->bytes && status == ANAX_OK;) {
        const char *cells[COLUMN_COUNT];
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            cells[column] = selection->cells + at;
            at += strlen(cells[column]) + 1;
        }
        status = print_cells(selection, cells, error);
    }
    return status;
}
