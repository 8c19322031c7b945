#include "host/formats/matrix_file.h"

#include "core/error.h"
#include "core/limits.h"
#include "host/formats/column_words.h"
#include "host/formats/csv_table.h"
#include "host/formats/growth.h"
#include "host/formats/text.h"

#include <math.h>
#include <string.h>

#define FORMS "a matrix is a square of numbers, or has the columns source, destination and weight"
#define NO_COLUMN SIZE_MAX

static const double MAX_WEIGHT = 1e30;

typedef enum {
    COLUMN_SOURCE,
    COLUMN_DESTINATION,
    COLUMN_WEIGHT,
    COLUMN_ROLES
} ColumnRole;

static const char *const ROLE_WORDS[COLUMN_ROLES] = {
    " source src from sender origin ", " destination dest dst to target receiver ",
    " weight weights bytes rate load volume demand traffic packets count value share "};

// A square is first read whole, as pairs of a row and a column. Its shape then tells whether the
// first of either holds node numbers.
typedef struct {
    WeightedPair *pairs;
    size_t count;
    bool has_header, is_list, header_is_row;
    size_t column_of[COLUMN_ROLES];
    uint32_t rows, columns, nodes;
    bool has_labels; // Above the columns and beside the rows, which may then skip nodes.
    uint32_t *column_labels;
    bool top_counts_up, side_counts_up;
    // For . and , the first cell in which it may group thousands, and whether one shows that it
    // does not.
    AnaxError doubt[2];
    bool is_decimal[2];
} Reading;

static bool is_missing(const char *cell) {
    return *cell == '\0' || equal_ignoring_case(cell, "nan") || strcmp(cell, "-") == 0;
}

// The last of the `found` columns whose names have a word of the role, or NO_COLUMN.
static size_t column_for(const CsvRecord *record, ColumnRole role, size_t *found) {
    size_t chosen = NO_COLUMN;
    *found = 0;
    for (size_t column = 0; column < record->count; column++) {
        const ColumnWords name = column_words(record->cells[column], strlen(record->cells[column]));
        if (has_listed_word(&name, ROLE_WORDS[role])) {
            chosen = column;
            ++*found;
        }
    }
    return chosen;
}

static bool names_pairs(const CsvRecord *record) {
    size_t found = 0;
    const size_t source = column_for(record, COLUMN_SOURCE, &found);
    const size_t destination = column_for(record, COLUMN_DESTINATION, &found);
    return source != NO_COLUMN && destination != NO_COLUMN && source != destination;
}

// A title has at most one number.
static bool is_header(void *context UNUSED, const CsvRecord *record) {
    size_t numbers = 0;
    for (size_t column = 0; column < record->count; column++) {
        numbers += isnan(csv_record_number(record, column)) ? 0U : 1U;
    }
    return numbers >= 2 || names_pairs(record) ||
           (numbers == 1 && record->count > 1 && is_missing(record->cells[0]));
}

static void note_marks(Reading *reading, const CsvRecord *record, const char *cell) {
    const size_t whole = strspn(cell, "0123456789");
    if (cell[whole] != '.' && cell[whole] != ',') {
        return;
    }
    const bool is_comma = cell[whole] == ',';
    if (whole == 0 || whole > 3 || *cell == '0' || strlen(cell + whole + 1) != 3 ||
        strspn(cell + whole + 1, "0123456789") != 3 || (!is_comma && !record->decimal_comma)) {
        reading->is_decimal[is_comma] = true;
    } else if (!*reading->doubt[is_comma].message) {
        (void)FAIL(&reading->doubt[is_comma], ANAX_BAD_INPUT,
                   "%s: %s may be a decimal or thousands; save the numbers without grouping, or "
                   "with other than three decimals",
                   record->origin, cell);
    }
}

static AnaxStatus refuse_cell(const CsvRecord *record, size_t column, const char *allowed,
                              AnaxError *error) {
    const char *cell = record->cells[column];
    return FAIL(error, ANAX_BAD_INPUT, "%s: column %zu has \"%s\", which is not %s", record->origin,
                column + 1, is_printable_utf8(cell) && strlen(cell) < 60 ? cell : "...", allowed);
}

static AnaxStatus read_node(Reading *reading, const CsvRecord *record, size_t column,
                            uint32_t *node, AnaxError *error) {
    const double number = csv_record_number(record, column);
    if (!(number >= 0 && number < MAX_NODE_SETTING) || number != floor(number)) {
        return refuse_cell(record, column, "a node's number, counted from 0", error);
    }
    note_marks(reading, record, record->cells[column]);
    *node = (uint32_t)number;
    reading->nodes = *node >= reading->nodes ? *node + 1 : reading->nodes;
    return ANAX_OK;
}

static AnaxStatus add_pair(Reading *reading, const CsvRecord *record, size_t column,
                           WeightedPair pair, AnaxError *error) {
    if (column != NO_COLUMN) {
        const char *cell = record->cells[column];
        pair.weight = !reading->is_list && is_missing(cell) ? 0 : csv_record_number(record, column);
        note_marks(reading, record, cell);
    }
    if (!(pair.weight >= 0 && pair.weight <= MAX_WEIGHT)) {
        return refuse_cell(record, column, "a weight: a plain number from 0 to 1e30", error);
    }
    if (pair.weight == 0) {
        return ANAX_OK;
    }
    // A square's node numbers count until they are known as such.
    if (reading->count == MAX_MATRIX_PAIRS + reading->rows + (size_t)reading->columns) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: a matrix may have at most %d weights above zero",
                    record->origin, MAX_MATRIX_PAIRS);
    }
    WeightedPair *pairs = with_room_for_one_more(reading->pairs, reading->count, sizeof *pairs);
    if (!pairs) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    reading->pairs = pairs;
    pairs[reading->count++] = pair;
    return ANAX_OK;
}

static AnaxStatus read_listed_pair(Reading *reading, const CsvRecord *record, AnaxError *error) {
    const size_t *column_of = reading->column_of;
    WeightedPair pair = {.weight = 1};
    AnaxStatus status = read_node(reading, record, column_of[COLUMN_SOURCE], &pair.source, error);
    if (status == ANAX_OK) {
        status =
            read_node(reading, record, column_of[COLUMN_DESTINATION], &pair.destination, error);
    }
    return status == ANAX_OK ? add_pair(reading, record, column_of[COLUMN_WEIGHT], pair, error)
                             : status;
}

static AnaxStatus read_row(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    if (reading->is_list) {
        return read_listed_pair(reading, record, error);
    }
    uint32_t row = reading->rows++;
    reading->side_counts_up &= csv_record_number(record, 0) == row;
    AnaxStatus status = reading->has_labels ? read_node(reading, record, 0, &row, error) : ANAX_OK;
    for (uint32_t column = reading->has_labels; column < record->count && status == ANAX_OK;
         column++) {
        const uint32_t destination = reading->has_labels ? reading->column_labels[column] : column;
        status = add_pair(reading, record, column, (WeightedPair){row, destination, 0}, error);
    }
    return status;
}

static AnaxStatus read_list_header(Reading *reading, const CsvRecord *record, AnaxError *error) {
    static const char *const NAMES[] = {"source", "destination", "weight"};
    reading->is_list = true;
    for (ColumnRole role = 0; role < COLUMN_ROLES; role++) {
        size_t found = 1;
        const size_t exact = csv_record_find(record, NAMES[role]);
        reading->column_of[role] = exact < record->count ? exact : column_for(record, role, &found);
        // With no third column each pair has the weight 1. An index has no name.
        const size_t named = record->count - (*record->cells[0] == '\0');
        if (found > 1 || (found == 0 && named > 2)) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: cannot tell which column is the %s; name it %s",
                        record->origin, NAMES[role], NAMES[role]);
        }
    }
    const size_t weight = reading->column_of[COLUMN_WEIGHT];
    return weight == reading->column_of[COLUMN_SOURCE] ||
                   weight == reading->column_of[COLUMN_DESTINATION]
               ? FAIL(error, ANAX_BAD_INPUT, "%s: name the columns source, destination and weight",
                      record->origin)
               : ANAX_OK;
}

static bool counts_up(const CsvRecord *record, size_t first_column, double first) {
    bool counts = true;
    for (size_t column = first_column; column < record->count; column++) {
        counts &= csv_record_number(record, column) == first + (double)(column - first_column);
    }
    return counts;
}

// An empty corner may also be the diagonal's first cell.
static AnaxStatus read_header(void *context, const CsvRecord *record, AnaxError *error) {
    Reading *reading = context;
    reading->has_header = true;
    if (names_pairs(record)) {
        return read_list_header(reading, record, error);
    }
    reading->columns = (uint32_t)record->count;
    if (record->count > 3 && *record->cells[0] == '\0' && counts_up(record, 1, 1)) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: nodes are numbered from 0; if these are weights, start the row with 0",
                    record->origin);
    }
    reading->top_counts_up = counts_up(record, 0, 0);
    reading->side_counts_up = true;
    reading->has_labels = is_missing(record->cells[0]) ? counts_up(record, 1, 0)
                                                       : isnan(csv_record_number(record, 0));
    reading->header_is_row = !reading->has_labels;
    if (reading->header_is_row) {
        return read_row(reading, record, error);
    }
    reading->column_labels = calloc(record->count, sizeof(uint32_t));
    AnaxStatus status =
        reading->column_labels ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    for (size_t column = 1; column < record->count && status == ANAX_OK; column++) {
        status = read_node(reading, record, column, &reading->column_labels[column], error);
        if (status == ANAX_OK && column > 1 &&
            reading->column_labels[column] <= reading->column_labels[column - 1]) {
            status = FAIL(error, ANAX_BAD_INPUT,
                          "%s: the numbers above the columns must ascend; " FORMS, record->origin);
        }
    }
    return status;
}

// Drops a first row or column that only counts the nodes.
static AnaxStatus settle_square(Reading *reading, const char *name, AnaxError *error) {
    const uint32_t top = reading->rows == reading->columns + 1 && reading->top_counts_up;
    const uint32_t side = reading->columns == reading->rows + 1 && reading->side_counts_up;
    if (reading->rows - top != reading->columns - side) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%.600s has %u rows of %u numbers; " FORMS ", and nodes count from 0", name,
                    reading->rows, reading->columns);
    }
    reading->nodes = reading->rows - top;
    size_t kept = 0;
    for (size_t each = 0; each < reading->count; each++) {
        const WeightedPair pair = reading->pairs[each];
        if (pair.source >= top && pair.destination >= side) {
            reading->pairs[kept++] =
                (WeightedPair){pair.source - top, pair.destination - side, pair.weight};
        }
    }
    reading->count = kept;
    return ANAX_OK;
}

// The weights are ordered too, so that a repeated pair has the same sum on any host.
static int compare_pairs(const void *left_pair, const void *right_pair) {
    const WeightedPair *left = left_pair, *right = right_pair;
    if (left->source != right->source) {
        return left->source < right->source ? -1 : 1;
    }
    if (left->destination != right->destination) {
        return left->destination < right->destination ? -1 : 1;
    }
    return (left->weight > right->weight) - (left->weight < right->weight);
}

static void merge_pairs(Reading *reading, Weights *weights) {
    WeightedPair *pairs = reading->pairs;
    qsort(pairs, reading->count, sizeof *pairs, compare_pairs);
    for (const WeightedPair *pair = pairs; pair < pairs + reading->count; pair++) {
        WeightedPair *last = weights->count > 0 ? &pairs[weights->count - 1] : NULL;
        weights->leaves_sources |= pair->source != pair->destination;
        if (last && last->source == pair->source && last->destination == pair->destination) {
            last->weight += pair->weight;
        } else {
            pairs[weights->count++] = *pair;
        }
    }
}

AnaxStatus matrix_file_read(const FileText *text, Weights *weights, AnaxError *error) {
    Reading reading = {0};
    const CsvHandlers handlers = {&reading, is_header, read_header, read_row,
                                  &reading.header_is_row};
    AnaxStatus status = csv_table_read_text(text, &handlers, error);
    if (status == ANAX_BAD_INPUT && !reading.has_header) {
        status = FAIL(error, ANAX_BAD_INPUT,
                      "%.600s: " FORMS ", with commas, semicolons or tabs between the cells",
                      text->name);
    }
    for (size_t mark = 0; mark < 2 && status == ANAX_OK; mark++) {
        if (*reading.doubt[mark].message && !reading.is_decimal[mark]) {
            status = FAIL(error, ANAX_BAD_INPUT, "%s", reading.doubt[mark].message);
        }
    }
    if (status == ANAX_OK && reading.header_is_row) {
        status = settle_square(&reading, text->name, error);
    }
    if (status == ANAX_OK && reading.count == 0) {
        status = FAIL(error, ANAX_BAD_INPUT, "%.600s has no weight above zero", text->name);
    }
    *weights = (Weights){
        .pairs = reading.pairs, .nodes = reading.nodes, .is_square = reading.header_is_row};
    if (status == ANAX_OK) {
        merge_pairs(&reading, weights);
    }
    free(reading.column_labels);
    return status;
}
