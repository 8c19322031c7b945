// A row for each layer, in forward order. Columns with other names are ignored.
#include "core/error.h"
#include "host/formats/csv_table.h"
#include "host/formats/nets/net_file.h"
#include "host/formats/number.h"
#include "host/formats/text.h"

#include <string.h>

enum {
    PARAMETERS,
    STATISTICS,
    MACS,
    FLOPS,
    MODEL,
    NAME,
    ROLES,
    MOST_NAMES = 4
};

static const char *const NAMES[ROLES][MOST_NAMES] = {
    [PARAMETERS] = {"parameters", "params", "learnable", "weights"},
    [STATISTICS] = {"statistics", "batchnorm_stats"},
    [MACS] = {"forward_macs", "forward_macs_per_image", "macs"},
    [FLOPS] = {"forward_flops", "flops"},
    [MODEL] = {"model"},
    [NAME] = {"layer", "name"},
};

typedef struct {
    NetDraft *draft;
    size_t columns[ROLES];
    bool has_header;
    char model[100];
} Reading;

static size_t role_of(const char *cell) {
    char name[32];
    snprintf(name, sizeof name, "%s", cell);
    for (char *gap = name; (gap = strpbrk(gap, " -"));) {
        *gap = '_';
    }
    for (size_t each = 0; each < (size_t)ROLES * MOST_NAMES; each++) {
        const char *known = NAMES[each / MOST_NAMES][each % MOST_NAMES];
        if (known && equal_ignoring_case(name, known)) {
            return each / MOST_NAMES;
        }
    }
    return ROLES;
}

static bool is_header(void *context, const CsvRecord *record) {
    (void)context;
    bool has[ROLES + 1] = {false};
    for (size_t column = 0; column < record->count; column++) {
        has[role_of(record->cells[column])] = true;
    }
    return has[PARAMETERS] && (has[MACS] || has[FLOPS]);
}

static AnaxStatus read_header(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    reading->has_header = true;
    for (size_t column = 0; column < record->count; column++) {
        const size_t role = role_of(record->cells[column]);
        if (role < NAME && reading->columns[role]) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: columns %zu and %zu both give %s",
                        record->origin, reading->columns[role], column + 1, NAMES[role][0]);
        }
        if (role < ROLES) {
            reading->columns[role] = column + 1;
        }
    }
    return ANAX_OK;
}

static const char *cell_for(const Reading *reading, const CsvRecord *record, size_t role) {
    return reading->columns[role] ? record->cells[reading->columns[role] - 1] : "";
}

static bool is_total(const Reading *reading, const char *name, double values) {
    if (reading->columns[NAME] && !*name) {
        return reading->draft->net.count > 1 && values == reading->draft->values;
    }
    return strcasestr(name, "total") || equal_ignoring_case(name, "sum");
}

// pandas ends whole numbers with ".0".
static bool read_count(const char *cell, int64_t *count) {
    char digits[64];
    const size_t length = (size_t)snprintf(digits, sizeof digits, "%s", cell);
    if (length > 2 && length < sizeof digits && strcmp(digits + length - 2, ".0") == 0) {
        digits[length - 2] = '\0';
    }
    return length < sizeof digits && number_parse(digits, 0, count) == NUMBER_OK && *count >= 0;
}

static AnaxStatus read_row(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    const char *name = cell_for(reading, record, NAME), *model = cell_for(reading, record, MODEL);
    if (*model && *reading->model &&
        strncmp(model, reading->model, sizeof reading->model - 1) != 0) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: a second model starts here; a file holds one",
                    record->origin);
    }
    if (*model) {
        snprintf(reading->model, sizeof reading->model, "%s", model);
    }
    int64_t counts[FLOPS + 1] = {0};
    const size_t work = reading->columns[MACS] ? MACS : FLOPS;
    for (size_t role = 0; role <= work; role++) {
        const char *cell = cell_for(reading, record, role);
        const bool is_needed = role == PARAMETERS || role == work;
        if ((*cell || is_needed) && !read_count(cell, &counts[role])) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s: %s must be a whole number from 0, without thousands separators",
                        record->origin, NAMES[role][0]);
        }
    }
    if (is_total(reading, name, (double)counts[PARAMETERS] + (double)counts[STATISTICS])) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%s: this row seems to sum the others, which would count them twice; delete or rename it",
            record->origin);
    }
    return net_add_layer(reading->draft, record->origin, (double)counts[PARAMETERS],
                         (double)counts[STATISTICS],
                         (double)counts[MACS] + (double)counts[FLOPS] / 2, error);
}

AnaxStatus layer_table_read(const FileText *text, NetDraft *draft, AnaxError *error) {
    Reading reading = {.draft = draft};
    AnaxError cause;
    const AnaxStatus status = csv_table_read_text(
        text, &(CsvHandlers){&reading, is_header, read_header, read_row, NULL}, &cause);
    return status == ANAX_OK
               ? status
               : FAIL(error, status, "%s%s", cause.message,
                      reading.has_header
                          ? ""
                          : ": it needs parameters, and forward_macs or forward_flops");
}
