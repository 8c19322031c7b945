#include "host/report/figures/tallies.h"

#include "core/histogram.h"
#include "host/formats/csv_table.h"
#include "host/formats/growth.h"
#include "host/tables/sheets/cell.h"

#include <math.h>
#include <stdlib.h>

// flows.csv gives a slowdown four decimals.
#define SLOWDOWN_UNITS 1e4

// Above any latency, size or slowdown, and so low that each fits 64 bits in its units.
#define LARGEST_VALUE 1e15

enum {
    CELL_ROW,
    CELL_FROM,
    CELL_TO,
    CELL_PACKETS,
    CELLS,
    CELL_JOB = CELL_FROM,
    CELL_BYTES,
    CELL_SLOWDOWN
};

static const char *const LATENCY_CELLS[CELLS] = {"row", "from_cycles", "to_cycles", "packets"};
static const char *const FLOW_CELLS[CELLS] = {"row", "job", "bytes", "slowdown"};

typedef struct {
    Tallies *tallies;
    Dictionary places;
    const char *const *names;
    size_t cells[CELLS];
    const uint32_t *pool_of;
    size_t row_count;
} Counter;

static bool is_header(void *context, const CsvRecord *record) {
    const Counter *counter = context;
    size_t known = 0;
    for (size_t i = 0; i < CELLS; i++) {
        known += csv_record_find(record, counter->names[i]) < record->count;
    }
    return known >= 2;
}

static AnaxStatus take_header(void *context, const CsvRecord *record, AnaxError *error) {
    Counter *counter = context;
    for (size_t i = 0; i < CELLS; i++) {
        counter->cells[i] = csv_record_find(record, counter->names[i]);
        if (counter->cells[i] == record->count) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: no column is named %s", record->origin,
                        counter->names[i]);
        }
    }
    return ANAX_OK;
}

static Tally tally_of(const Counter *counter, uint32_t pool, const double values[CELLS]) {
    if (counter->names == LATENCY_CELLS) {
        return (Tally){
            .place = {.pool = pool, .bucket = histogram_bucket((uint64_t)values[CELL_TO])},
            .count = values[CELL_PACKETS],
            .least = values[CELL_FROM],
            .most = values[CELL_TO]};
    }
    const double slowdown = values[CELL_SLOWDOWN], bytes = fmax(values[CELL_BYTES], 1);
    const TallyPlace place = {pool, (uint32_t)fmin(values[CELL_JOB], UINT32_MAX),
                              (uint32_t)ilogb(bytes),
                              histogram_bucket((uint64_t)(slowdown * SLOWDOWN_UNITS))};
    return (Tally){place, 1, bytes, slowdown, slowdown};
}

static bool add_tally(Counter *counter, Tally line) {
    Tallies *tallies = counter->tallies;
    uint32_t id = dictionary_add(&counter->places, &line.place, sizeof line.place);
    if (id < tallies->count) {
        Tally *tally = &tallies->at[id];
        *tally = (Tally){line.place, tally->count + line.count, tally->bytes + line.bytes,
                         fmin(tally->least, line.least), fmax(tally->most, line.most)};
        return true;
    }
    Tally *more =
        id == NO_ID ? NULL : with_room_for_one_more(tallies->at, tallies->count, sizeof *more);
    if (more) {
        tallies->at = more;
        more[tallies->count++] = line;
    }
    return more != NULL;
}

static AnaxStatus take_row(void *context, const CsvRecord *record, AnaxError *error) {
    Counter *counter = context;
    double values[CELLS] = {csv_record_number(record, counter->cells[CELL_ROW])};
    if (!(values[CELL_ROW] >= 1 && values[CELL_ROW] <= (double)counter->row_count)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: row must be one of the %zu in results.csv",
                    record->origin, counter->row_count);
    }
    uint32_t pool = counter->pool_of[(size_t)values[CELL_ROW] - 1];
    if (pool == NO_ID) {
        return ANAX_OK;
    }
    for (size_t i = CELL_ROW + 1; i < CELLS; i++) {
        const char *text = record->cells[counter->cells[i]];
        values[i] = csv_record_number(record, counter->cells[i]);
        if (!(values[i] >= 0 && values[i] <= LARGEST_VALUE)) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s: %s is \"%.80s\", and must be a number from 0 to 1e15", record->origin,
                        counter->names[i], text);
        }
        bool is_count = counter->names != FLOW_CELLS || i != CELL_SLOWDOWN;
        if (may_group_thousands(text, is_count, record->decimal_comma)) {
            return FAIL(error, ANAX_BAD_INPUT,
                        "%s: %s is \"%s\"; save numbers without thousands separators",
                        record->origin, counter->names[i], text);
        }
    }
    Tally line = tally_of(counter, pool, values);
    return line.count == 0 || add_tally(counter, line) ? ANAX_OK : no_memory(error);
}

static int compare_tallies(const void *left_tally, const void *right_tally) {
    const TallyPlace left = ((const Tally *)left_tally)->place;
    const TallyPlace right = ((const Tally *)right_tally)->place;
    const uint32_t pairs[][2] = {{left.pool, right.pool},
                                 {left.job, right.job},
                                 {left.size_bin, right.size_bin},
                                 {left.bucket, right.bucket}};
    size_t i = 0;
    while (i + 1 < sizeof pairs / sizeof *pairs && pairs[i][0] == pairs[i][1]) {
        i++;
    }
    return (pairs[i][0] > pairs[i][1]) - (pairs[i][0] < pairs[i][1]);
}

AnaxStatus tallies_read(Tallies *tallies, const char *path, FigureKind kind,
                        const uint32_t *pool_of, size_t row_count, AnaxError *error) {
    *tallies = (Tallies){0};
    Counter counter = {.tallies = tallies,
                       .names = kind == KIND_FLOWS ? FLOW_CELLS : LATENCY_CELLS,
                       .pool_of = pool_of,
                       .row_count = row_count};
    AnaxStatus status = csv_table_read(
        path, 0, &(CsvHandlers){&counter, is_header, take_header, take_row, NULL}, NULL, error);
    dictionary_free(&counter.places);
    if (tallies->count) {
        qsort(tallies->at, tallies->count, sizeof *tallies->at, compare_tallies);
    }
    return status;
}
