#include "host/cli/table.h"

#include "host/cli/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

enum {
    GAP = 2,
    AS_WRITTEN = -1,
    ESSENTIAL_RESULTS = 3 // The others are left out where the terminal is too narrow.
};

typedef struct {
    const char *name;
    int width, places;
    bool is_number;
} TableColumn;

struct Table {
    size_t count;
    bool has_search, ends, has_flows, has_collective, has_training, has_tasks;
    TableColumn columns[];
};

#define FIGURE(name, places) \
    { name, sizeof(name) - 1, places, true }

static const TableColumn MAIN_RESULTS[] = {
    {"status", sizeof "saturated" - 1, AS_WRITTEN, false},
    FIGURE("accepted_load", 4),
    FIGURE("latency_mean", 1),
    {"steady", sizeof "steady" - 1, AS_WRITTEN, false},
    FIGURE("latency_p99", 0),
    FIGURE("hops_mean", 2),
    FIGURE("misrouted_share", 3),
};

// What identifies the point of a dry run in which nothing varies.
static const char *const MAIN_KEYS[] = {"h", "p", "a", "g", "routing", "traffic", "load"};

static int display_width(const char *text) {
    int width = 0;
    while (*text) {
        wchar_t character = 0;
        int bytes = mbtowc(&character, text, strlen(text));
        width += bytes > 0 && wcwidth(character) >= 0 ? wcwidth(character) : 1;
        text += bytes > 0 ? bytes : 1;
    }
    return width;
}

static void add_key(Table *table, const char *name) {
    table->columns[table->count++] = (TableColumn){name, (int)strlen(name), AS_WRITTEN, false};
}

static AnaxStatus measure_keys(Table *table, const AnaxSweep *sweep, AnaxError *error) {
    for (size_t index = 0; index < anax_sweep_point_count(sweep); index++) {
        AnaxRow *row = NULL;
        AnaxStatus status = anax_sweep_point(sweep, index, &row, error);
        if (status != ANAX_OK) {
            return status;
        }
        for (size_t i = 0; i < table->count; i++) {
            TableColumn *column = &table->columns[i];
            int width = display_width(anax_row_text(row, column->name));
            column->width = width > column->width ? width : column->width;
            column->is_number = column->is_number || !isnan(anax_row_number(row, column->name));
        }
        table->has_search |= strcmp(anax_row_text(row, "load"), "saturation") == 0;
        table->ends |= *anax_row_text(row, "max_cycles") != '\0';
        table->has_flows |= *anax_row_text(row, "flow_sizes") != '\0';
        table->has_collective |= *anax_row_text(row, "message_bytes") != '\0';
        table->has_training |= *anax_row_text(row, "model") != '\0';
        table->has_tasks |= *anax_row_text(row, "balancer") != '\0';
        anax_row_free(row);
    }
    return ANAX_OK;
}

static void add_results(Table *table) {
    if (table->has_search) {
        table->columns[table->count++] = (TableColumn)FIGURE("saturation_load", 4);
    }
    if (table->ends) {
        table->columns[table->count++] = (TableColumn)FIGURE("completion_cycles", 0);
    }
    if (table->has_flows) {
        table->columns[table->count++] = (TableColumn)FIGURE("slowdown_mean", 2);
        table->columns[table->count++] = (TableColumn)FIGURE("slowdown_p99", 1);
    }
    if (table->has_collective) {
        table->columns[table->count++] = (TableColumn){"busbw", sizeof "100.000" - 1, 3, true};
    }
    if (table->has_training) {
        table->columns[table->count++] = (TableColumn)FIGURE("scaling_efficiency", 3);
    }
    if (table->has_tasks) {
        table->columns[table->count++] = (TableColumn){"speedup", sizeof "1000.00" - 1, 2, true};
    }
    int room = terminal_width(STDOUT_FILENO);
    for (size_t i = 0; i < table->count; i++) {
        room -= table->columns[i].width + GAP;
    }
    for (size_t i = 0; i < sizeof MAIN_RESULTS / sizeof *MAIN_RESULTS; i++) {
        if (i >= ESSENTIAL_RESULTS && MAIN_RESULTS[i].width > room) {
            return;
        }
        table->columns[table->count++] = MAIN_RESULTS[i];
        room -= MAIN_RESULTS[i].width + GAP;
    }
}

AnaxStatus table_create(const AnaxSweep *sweep, bool with_results, Table **table,
                        AnaxError *error) {
    size_t column_count = 0;
    while (anax_sweep_column(sweep, column_count)) {
        column_count++;
    }
    *table = calloc(1, sizeof **table + column_count * sizeof(TableColumn));
    if (!*table) {
        *error = (AnaxError){"out of memory"};
        return ANAX_NO_MEMORY;
    }
    for (size_t i = 0; i < column_count; i++) {
        if (anax_sweep_varies(sweep, anax_sweep_column(sweep, i))) {
            add_key(*table, anax_sweep_column(sweep, i));
        }
    }
    if ((*table)->count == 0 && !with_results) {
        for (size_t i = 0; i < sizeof MAIN_KEYS / sizeof *MAIN_KEYS; i++) {
            add_key(*table, MAIN_KEYS[i]);
        }
    }
    AnaxStatus status = measure_keys(*table, sweep, error);
    if (with_results) {
        add_results(*table);
    }
    return status;
}

void table_free(Table *table) {
    free(table);
}

static void print_cell(const Table *table, size_t index, const char *text) {
    const TableColumn *column = &table->columns[index];
    bool is_last = index + 1 == table->count;
    int padding = column->width > display_width(text) ? column->width - display_width(text) : 0;
    int before = column->is_number ? padding : 0;
    int after = is_last ? 0 : padding - before + GAP;
    printf("%*s%s%*s%s", before, "", text, after, "", is_last ? "\n" : "");
}

void table_print_header(const Table *table) {
    for (size_t i = 0; i < table->count; i++) {
        print_cell(table, i, table->columns[i].name);
    }
}

void table_print_row(const Table *table, const AnaxRow *row) {
    for (size_t i = 0; i < table->count; i++) {
        const TableColumn *column = &table->columns[i];
        const char *text = anax_row_text(row, column->name);
        char rounded[32];
        if (*text && column->places != AS_WRITTEN) {
            snprintf(rounded, sizeof rounded, "%.*f", column->places,
                     anax_row_number(row, column->name));
            text = rounded;
        }
        print_cell(table, i, *text ? text : "-");
    }
}
