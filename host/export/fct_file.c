#include "host/export/fct_file.h"

#include "core/error.h"
#include "host/export/output_file.h"
#include "host/formats/csv_table.h"
#include "host/formats/growth.h"
#include "host/formats/traces/flow_list.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>

enum {
    ROW,
    JOB,
    SOURCE,
    DESTINATION,
    BYTES,
    START,
    FCT,
    IDEAL,
    PORT,
    CELLS
};

enum {
    FIRST_SOURCE_PORT = 10000
};

static const char *const NAMES[CELLS] = {"row",      "job",    "source",   "destination", "bytes",
                                         "start_ns", "fct_ns", "ideal_ns", "port"};

typedef struct {
    uint64_t bytes, start, fct, ideal;
    uint32_t source, destination, place;
    uint16_t source_port, port;
} Flow;

typedef struct {
    const FctRequest *request;
    size_t columns[CELLS];
    double row;
    Flow *flows;
    uint32_t count;
} Table;

static bool is_header(void *context, const CsvRecord *record) {
    (void)context;
    return csv_record_find(record, NAMES[FCT]) < record->count;
}

static AnaxStatus take_header(void *context, const CsvRecord *record, AnaxError *error) {
    Table *table = context;
    for (size_t cell = 0; cell < CELLS; cell++) {
        table->columns[cell] = csv_record_find(record, NAMES[cell]);
        if (table->columns[cell] == record->count) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: the column %s of flows.csv is missing",
                        record->origin, NAMES[cell]);
        }
    }
    return ANAX_OK;
}

static AnaxStatus take_row(void *context, const CsvRecord *record, AnaxError *error) {
    static const double MOST[CELLS] = {UINT32_MAX, UINT32_MAX, INT32_MAX, INT32_MAX,     1e18,
                                       1e18,       1e18,       1e18,      PORT_LIMIT - 1};
    Table *table = context;
    double values[CELLS];
    for (size_t cell = 0; cell < CELLS; cell++) {
        values[cell] = cell == PORT && !*record->cells[table->columns[cell]]
                           ? USUAL_FLOW_PORT
                           : round(csv_record_number(record, table->columns[cell]));
        if (!(values[cell] >= 0 && values[cell] <= MOST[cell])) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: %s must be a number from 0 to %.0f",
                        record->origin, NAMES[cell], MOST[cell]);
        }
    }
    table->row = table->row != 0 ? table->row : values[ROW];
    if (values[ROW] != table->row && table->request->row == 0) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: the table has several points; choose a row of results.csv with --row",
                    record->origin);
    }
    if (values[ROW] != table->row || values[JOB] != table->request->job) {
        return ANAX_OK;
    }
    Flow *flows = with_room_for_one_more(table->flows, table->count, sizeof *flows);
    if (!flows) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    table->flows = flows;
    flows[table->count] = (Flow){.bytes = (uint64_t)values[BYTES],
                                 .start = (uint64_t)values[START],
                                 .fct = (uint64_t)fmax(values[FCT], 1),
                                 .ideal = (uint64_t)fmax(values[IDEAL], 1),
                                 .source = (uint32_t)values[SOURCE],
                                 .destination = (uint32_t)values[DESTINATION],
                                 .place = table->count,
                                 .port = (uint16_t)values[PORT]};
    table->count++;
    return ANAX_OK;
}

// Flows of one series take its ports in the order of their starts.
typedef enum {
    SERIES_OF_PAIR,
    SERIES_OF_SOURCE,
    SERIES_OF_DESTINATION,
    NO_SERIES // They are then in the order of their ends.
} Series;

static uint64_t series_of(const Flow *flow, Series series) {
    return series == SERIES_OF_PAIR          ? (uint64_t)flow->source << 32 | flow->destination
           : series == SERIES_OF_SOURCE      ? flow->source
           : series == SERIES_OF_DESTINATION ? flow->destination
                                             : flow->start + flow->fct;
}

static int compare_flows(const void *left_flow, const void *right_flow, void *series) {
    const Flow *left = left_flow, *right = right_flow;
    const uint64_t pairs[][2] = {
        {series_of(left, *(Series *)series), series_of(right, *(Series *)series)},
        {left->start, right->start},
        {left->place, right->place}};
    const size_t first = pairs[0][0] != pairs[0][1] ? 0 : pairs[1][0] != pairs[1][1] ? 1 : 2;
    return (pairs[first][0] > pairs[first][1]) - (pairs[first][0] < pairs[first][1]);
}

static void sort_flows(const Table *table, Series series) {
    qsort_r(table->flows, table->count, sizeof(Flow), compare_flows, &series);
}

static void number_ports(const Table *table, Series series) {
    sort_flows(table, series);
    for (uint32_t each = 0, earlier = 0; each < table->count; each++) {
        Flow *flow = &table->flows[each];
        earlier =
            each > 0 && series_of(flow, series) == series_of(flow - 1, series) ? earlier + 1 : 0;
        if (series == SERIES_OF_DESTINATION) {
            flow->port = (uint16_t)(USUAL_FLOW_PORT + earlier);
        } else {
            flow->source_port = (uint16_t)(FIRST_SOURCE_PORT + earlier);
        }
    }
}

static bool write_flows(FILE *stream, const void *context) {
    const Table *table = context;
    for (const Flow *flow = table->flows; flow < table->flows + table->count; flow++) {
        if (table->request->is_conweave) {
            fprintf(stream, "%u %u", flow->source, flow->destination);
        } else {
            fprintf(stream, "%08x %08x", FIRST_HPCC_ADDRESS + 256 * flow->source,
                    FIRST_HPCC_ADDRESS + 256 * flow->destination);
        }
        fprintf(stream, " %u %u %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu64 "\n",
                flow->source_port, flow->port, flow->bytes, flow->start, flow->fct, flow->ideal);
    }
    return true;
}

AnaxStatus export_fct_file(const FctRequest *request, const char *path, AnaxError *error) {
    struct stat input, output;
    const bool is_folder = stat(request->source, &input) == 0 && S_ISDIR(input.st_mode);
    char source[PATH_MAX];
    snprintf(source, sizeof source, "%s%s", request->source, is_folder ? "/flows.csv" : "");
    if (stat(source, &input) != 0) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "there is no %.700s; `anax run flows=yes --out DIR` writes one", source);
    }
    if (stat(path, &output) == 0 && output.st_dev == input.st_dev &&
        output.st_ino == input.st_ino) {
        return FAIL(error, ANAX_BAD_INPUT, "%.700s is an input of this export; choose another name",
                    path);
    }
    Table table = {.request = request, .row = request->row};
    AnaxStatus status = csv_table_read(
        source, 0, &(CsvHandlers){&table, is_header, take_header, take_row, NULL}, NULL, error);
    if (status == ANAX_OK && table.count == 0) {
        status = FAIL(error, ANAX_BAD_INPUT, "%.700s has no flow of job %u in row %.0f", source,
                      request->job, fmax(table.row, 1));
    }
    if (status == ANAX_OK) {
        number_ports(&table, request->is_conweave ? SERIES_OF_SOURCE : SERIES_OF_PAIR);
        if (request->is_conweave) {
            number_ports(&table, SERIES_OF_DESTINATION);
        }
        sort_flows(&table, NO_SERIES);
        status = write_output_file(path, write_flows, &table, error);
    }
    free(table.flows);
    return status;
}
