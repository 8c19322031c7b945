#include "host/report/figures/distributions.h"

#include "host/report/figures/tallies.h"
#include "host/tables/sheets/statistics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_NUMBERS = 7
};

typedef struct {
    const char *name, *unit;
} Heading;

static const Heading LATENCY_HEADINGS[MOST_NUMBERS] = {
    {"seeds", NULL}, {"latency", "cycles"}, {"cumulative_share", NULL}, {"tail_share", NULL}};
static const Heading FLOW_HEADINGS[MOST_NUMBERS] = {
    {"seeds", NULL},           {"job", NULL},          {"flow_size", "bytes"},
    {"slowdown_p50", NULL},    {"slowdown_p99", NULL}, {"flows_in_bin", NULL},
    {"flows_unrecorded", NULL}};

// The sheet's columns are the keys, `status`, `steady`, `warnings`, and then the numbers.
typedef struct {
    Sheet *sheet;
    const Sheet *results;
    Columns keys;
    Groups pools;
} Builder;

static void add_columns(const Builder *builder, const Heading headings[MOST_NUMBERS]) {
    Sheet *sheet = builder->sheet;
    for (size_t i = 0; i < builder->keys.count; i++) {
        Column *key = &sheet->columns[sheet->column_count++];
        *key = column_named(builder->keys.at[i]->name);
        key->is_key = true;
    }
    sheet->status = &sheet->columns[sheet->column_count];
    sheet->columns[sheet->column_count++] = column_named("status");
    sheet->columns[sheet->column_count++] = column_named("steady");
    sheet->columns[sheet->column_count++] = column_named("warnings");
    for (size_t i = 0; i < MOST_NUMBERS && headings[i].name; i++) {
        Column *column = &sheet->columns[sheet->column_count++];
        *column = column_named(headings[i].name);
        column->type = CELLS_NUMBERS;
        column->unit = headings[i].unit;
    }
}

// False if memory ran out.
static bool add_row(const Builder *builder, Rows seeds, const double numbers[MOST_NUMBERS],
                    bool with_verdict) {
    Sheet *sheet = builder->sheet;
    const size_t row = sheet->row_count++;
    Column *column = sheet->columns;
    bool added = true;
    for (size_t i = 0; i < builder->keys.count && added; i++) {
        const Column *key = builder->keys.at[i];
        added = column_append(column++, row, cell_text(key, seeds.at[0]),
                              cell_number(key, seeds.at[0]));
    }
    Verdict verdict = with_verdict ? verdict_of(builder->results, seeds) : (Verdict){0, "", "", ""};
    added = added && column_append(column++, row, verdict.status, NAN) &&
            column_append(column++, row, verdict.steady, NAN) &&
            column_append(column++, row, verdict.warnings, NAN);
    for (size_t i = 0; added && column < sheet->columns + sheet->column_count; i++) {
        char digits[NUMBER_BYTES];
        added = column_append(column++, row, figure_text(numbers[i], 9, digits), numbers[i]);
    }
    return added;
}

static double count_of(const Tally *first, const Tally *end) {
    double count = 0;
    for (const Tally *tally = first; tally < end; tally++) {
        count += tally->count;
    }
    return count;
}

// The shares are exact at the ends of each range. Between two ranges the curve is level.
static bool add_latencies(const Builder *builder, const Tally *first, const Tally *end) {
    const Rows seeds = groups_rows(&builder->pools, first->place.pool);
    const double all = count_of(first, end), seed_count = (double)seeds.count;
    double seen = 0;
    bool added = true, judged = false;
    for (const Tally *range = first; range < end && added; range++) {
        // The verdict goes near the median, on a row that has a place on a logarithmic axis.
        if (range == first || range->least > range[-1].most + 1) {
            bool judges = !judged && 2 * (seen + range->count) >= all;
            added = add_row(builder, seeds,
                            (double[MOST_NUMBERS]){seed_count, range->least - 1, seen / all,
                                                   (all - seen) / all},
                            judges);
            judged |= judges;
        }
        seen += range->count;
        bool judges = !judged && range + 1 < end && 2 * (seen + range[1].count) >= all;
        added = added && add_row(builder, seeds,
                                 (double[MOST_NUMBERS]){seed_count, range->most, seen / all,
                                                        seen < all ? (all - seen) / all : NAN},
                                 judges);
        judged |= judges;
    }
    return added;
}

// By nearest rank. The middle of a bucket's values is within 0.8% of each.
static double percentile(const Tally *tally, double count, double percent) {
    double seen = tally->count;
    while (100 * seen < percent * count) {
        seen += (++tally)->count;
    }
    return (tally->least + tally->most) / 2;
}

static bool add_size_bin(const Builder *builder, const Tally *first, const Tally *end,
                         bool is_last) {
    const Rows seeds = groups_rows(&builder->pools, first->place.pool);
    const double flows = count_of(first, end);
    double bytes = 0;
    for (const Tally *tally = first; tally < end; tally++) {
        bytes += tally->bytes;
    }
    const Column *unrecorded = sheet_column(builder->results, "flows_unrecorded");
    const double numbers[MOST_NUMBERS] = {(double)seeds.count,
                                          first->place.job,
                                          bytes / flows,
                                          percentile(first, flows, 50),
                                          percentile(first, flows, 99),
                                          flows,
                                          estimate_of(builder->results, unrecorded, seeds).mean};
    return add_row(builder, seeds, numbers, is_last);
}

static bool is_same_curve(const Tally *left, const Tally *right) {
    return left->place.pool == right->place.pool && left->place.job == right->place.job;
}

static bool add_curves(const Builder *builder, FigureKind kind, Tallies tallies) {
    bool added = true;
    for (size_t start = 0, end = 0; start < tallies.count && added; start = end) {
        const Tally *first = &tallies.at[start];
        while (end < tallies.count && is_same_curve(first, &tallies.at[end]) &&
               tallies.at[end].place.size_bin == first->place.size_bin) {
            end++;
        }
        bool is_last = end == tallies.count || !is_same_curve(first, &tallies.at[end]);
        added = kind == KIND_FLOWS ? add_size_bin(builder, first, tallies.at + end, is_last)
                                   : add_latencies(builder, first, tallies.at + end);
    }
    return added;
}

static bool make_pools(Builder *builder, const Pooling *pooling, uint32_t *pool_of) {
    const Sheet *results = pooling->results;
    columns_of_keys(&builder->keys, results, pooling->seeds_apart);
    Rows rows = {calloc(results->row_count + 1, sizeof *rows.at), 0};
    for (uint32_t row = 0; rows.at && row < results->row_count; row++) {
        pool_of[row] = NO_ID;
        if (pooling->wanted[row] && !sheet_row_failed(results, row)) {
            rows.at[rows.count++] = row;
        }
    }
    bool made = rows.at && groups_make(&builder->pools, &builder->keys, rows);
    for (size_t i = 0; made && i < rows.count; i++) {
        pool_of[rows.at[i]] = builder->pools.group_of[i];
    }
    free(rows.at);
    return made;
}

AnaxStatus distributions_read(Sheet *sheet, const char *folder, const char *file, FigureKind kind,
                              const Pooling *pooling, AnaxError *error) {
    *sheet = (Sheet){.columns = calloc(MAX_SHEET_COLUMNS, sizeof(Column))};
    snprintf(sheet->path, sizeof sheet->path, "%s/%s", folder, file);
    Builder builder = {.sheet = sheet, .results = pooling->results};
    const size_t row_count = pooling->results->row_count;
    uint32_t *pool_of = calloc(row_count + 1, sizeof *pool_of);
    Tallies tallies = {0};
    AnaxStatus status = sheet->columns && pool_of && make_pools(&builder, pooling, pool_of)
                            ? tallies_read(&tallies, sheet->path, kind, pool_of, row_count, error)
                            : no_memory(error);
    if (status == ANAX_OK) {
        add_columns(&builder, kind == KIND_FLOWS ? FLOW_HEADINGS : LATENCY_HEADINGS);
        status = add_curves(&builder, kind, tallies) ? ANAX_OK : no_memory(error);
    }
    free(tallies.at);
    free(pool_of);
    groups_free(&builder.pools);
    return status;
}
