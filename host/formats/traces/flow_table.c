// A table of flows: start, source, destination and bytes, in that order unless a header names them.
#include "core/arithmetic.h"
#include "core/error.h"
#include "core/limits.h"
#include "host/formats/csv_table.h"
#include "host/formats/number.h"
#include "host/formats/text.h"
#include "host/formats/traces/trace_file.h"

#include <math.h>
#include <string.h>

enum {
    START,
    SOURCE,
    DESTINATION,
    BYTES,
    ROLES
};

static const struct {
    const char *name;
    size_t role;
    double picoseconds;
} NAMES[] = {{"start", START, 1e3},    {"startns", START, 1e3},         {"startps", START, 1},
             {"startus", START, 1e6},  {"startµs", START, 1e6},         {"startms", START, 1e9},
             {"starts", START, 1e12},  {"source", SOURCE, 0},           {"src", SOURCE, 0},
             {"from", SOURCE, 0},      {"destination", DESTINATION, 0}, {"dst", DESTINATION, 0},
             {"dest", DESTINATION, 0}, {"to", DESTINATION, 0},          {"bytes", BYTES, 0},
             {"size", BYTES, 0},       {"sizebytes", BYTES, 0}};

typedef struct {
    TraceBuilder *builder;
    size_t columns[ROLES];
    double picoseconds;
    bool header_is_row;
} Reading;

// Without the marks that may part its words, as in "Start (us)".
static size_t name_of(const char *cell) {
    char name[32];
    Text plain = text_in(name, sizeof name);
    for (; *cell; cell++) {
        text_add(&plain, "%.*s", !strchr(" _-()[]", *cell), cell);
    }
    size_t known = 0;
    while (known < sizeof NAMES / sizeof *NAMES && !equal_ignoring_case(name, NAMES[known].name)) {
        known++;
    }
    return known;
}

static bool is_flow(const CsvRecord *record) {
    size_t numbers = 0;
    for (size_t column = 0; column < record->count; column++) {
        numbers += isnan(csv_record_number(record, column)) ? 0 : 1;
    }
    return numbers >= 2;
}

// A row with several numbers, or with four words, is no title.
static bool is_header(void *context, const CsvRecord *record) {
    (void)context;
    size_t known = 0, filled = 0, numbers = 0;
    for (size_t column = 0; column < record->count; column++) {
        known += name_of(record->cells[column]) < sizeof NAMES / sizeof *NAMES;
        filled += *record->cells[column] != '\0';
        numbers += isnan(csv_record_number(record, column)) ? 0 : 1;
    }
    return known >= 2 || filled >= ROLES || (numbers >= 2 && filled > 2);
}

// As 250,000 is in a file with decimal points, and 250.000 in one that may have decimal commas.
static bool may_be_grouped(const CsvRecord *record, size_t column) {
    const char *cell = record->cells[column];
    const size_t digits = strspn(cell, "0123456789");
    return digits >= 1 && digits <= 3 && *cell != '0' &&
           cell[digits] == (record->decimal_comma ? '.' : ',') && strlen(cell + digits) == 4;
}

// Data frames write whole numbers as 3.0.
static const char *whole_part(char *cell) {
    char *point = strchr(cell, '.');
    if (point && strcmp(point, ".0") == 0) {
        *point = '\0';
    }
    return cell;
}

static AnaxStatus read_row(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    const double start = csv_record_number(record, reading->columns[START]) * reading->picoseconds;
    if (!(start >= 0 && start < 9e18) || may_be_grouped(record, reading->columns[START])) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%s: start must be a time from 0 to 100 days, without a unit or what may be a thousands separator",
            record->origin);
    }
    int64_t ends[ROLES] = {0};
    for (size_t role = SOURCE; role <= DESTINATION; role++) {
        if (number_parse(whole_part(record->cells[reading->columns[role]]), 0, &ends[role]) !=
                NUMBER_OK ||
            ends[role] < 0 || ends[role] >= MAX_TRACE_RANKS) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: %s must be a rank from 0 to %d", record->origin,
                        role == SOURCE ? "source" : "destination", MAX_TRACE_RANKS - 1);
        }
        reading->builder->ranks = max_u32(reading->builder->ranks, (uint32_t)ends[role] + 1);
    }
    if (size_parse(whole_part(record->cells[reading->columns[BYTES]]), &ends[BYTES]) != NUMBER_OK ||
        ends[BYTES] < 0 || ends[BYTES] > MAX_MESSAGE_BYTES) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: bytes must be a whole number from 0 to 1TiB, without thousands separators",
                    record->origin);
    }
    add_op(reading->builder, (uint32_t)ends[SOURCE],
           op_of(OP_PUT, (uint32_t)ends[DESTINATION], (uint64_t)ends[BYTES],
                 (uint64_t)(start + 0.5), 0));
    return reading->builder->status;
}

static AnaxStatus read_header(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    reading->header_is_row = is_flow(record);
    if (reading->header_is_row) {
        return record->count == ROLES
                   ? read_row(context, record, error)
                   : FAIL(
                         error, ANAX_BAD_INPUT,
                         "%s: without a header, a row must be start, source, destination and bytes",
                         record->origin);
    }
    unsigned found[ROLES] = {0};
    for (size_t column = 0; column < record->count; column++) {
        const size_t known = name_of(record->cells[column]);
        if (known < sizeof NAMES / sizeof *NAMES) {
            found[NAMES[known].role]++;
            reading->columns[NAMES[known].role] = column;
            reading->picoseconds =
                NAMES[known].role == START ? NAMES[known].picoseconds : reading->picoseconds;
        }
    }
    return memcmp(found, (const unsigned[ROLES]){1, 1, 1, 1}, sizeof found) == 0
               ? ANAX_OK
               : FAIL(
                     error, ANAX_BAD_INPUT,
                     "%s: the header must name start (in ns; or start_us and the like), source, destination and bytes, once each",
                     record->origin);
}

void read_flow_table(TraceBuilder *builder, InputFile *input) {
    Reading reading = {builder, {START, SOURCE, DESTINATION, BYTES}, 1e3, false};
    builder->status = csv_table_read(
        builder->path, 0,
        &(CsvHandlers){&reading, is_header, read_header, read_row, &reading.header_is_row}, input,
        builder->error);
}
