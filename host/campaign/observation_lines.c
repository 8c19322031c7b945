#include "host/campaign/observation_lines.h"

#include "host/campaign/folder.h"
#include "host/config/keys.h"
#include "host/engine/measure.h"
#include "host/engine/tuning/tuning.h"
#include "host/engine/tuning/vocabulary.h"
#include "host/formats/number.h"
#include "kernels/router/step.h"

#include <inttypes.h>
#include <string.h>

#define KIND_ROW(name, declaration, ...) {declaration, .write = name##_on_record},
#define KIND_MODULE(name, ...) MODULE_BIT(name),

const ObservationKind OBSERVATIONS[OBSERVATION_KINDS] = {EACH_RECORDS(KIND_ROW, ){
    .tag = "order\t",
    .file = "orders.csv",
    .key = KEY(tuner),
    .columns = "issued_cycle,acting_cycle,level,domain,first_router,last_router,parameter,value"}};

static const ModuleSet KIND_MODULES[OBSERVATION_KINDS] = {EACH_RECORDS(KIND_MODULE, )};

const ObservationKind *observation_of(size_t key) {
    const ObservationKind *kind = OBSERVATIONS;
    while (kind->key != key) {
        kind++;
    }
    return kind;
}

typedef struct {
    FILE *stream;
    const char *tag;
} Lines;

static void write_line(const RecordTable *table, const RecordCell *cells, size_t count) {
    const Lines *lines = table->context;
    for (const RecordCell *cell = cells; cell < cells + count; cell++) {
        char buffer[NUMBER_BYTES];
        fputs(cell == cells ? lines->tag : ",", lines->stream);
        if (cell->word == NULL && cell->places == COUNT_PLACES) {
            fprintf(lines->stream, "%" PRIu64, cell->count);
        } else {
            fputs(cell->word ? cell->word
                             : number_format_figure(cell->figure, cell->places, buffer),
                  lines->stream);
        }
    }
    fputc('\n', lines->stream);
}

static void record_orders(const Tuning *tuning, const RecordTable *table) {
    static const char *const LEVEL_NAMES[] = {"router", "group", "network"};
    for (size_t index = 0; index < tuning_order_count(tuning); index++) {
        const LoggedOrder *logged = &tuning_orders(tuning)[index];
        ADD_RECORD(table, COUNT_CELL(logged->issued_at), COUNT_CELL(logged->acts_at),
                   WORD_CELL(LEVEL_NAMES[logged->level]), COUNT_CELL(logged->domain),
                   COUNT_CELL(logged->first_router), COUNT_CELL(logged->last_router),
                   WORD_CELL(parameter_name(logged->order.parameter)),
                   FIGURE_CELL(logged->order.value, 9));
    }
}

void observation_lines_write(FILE *stream, const Instance *instance, const uint8_t *results) {
    const Observed run = observed_in(instance, results);
    for (size_t kind = 0; kind < OBSERVATION_KINDS; kind++) {
        const RecordTable table = {write_line, &(Lines){stream, OBSERVATIONS[kind].tag}};
        if (OBSERVATIONS[kind].write == NULL) {
            record_orders(instance->tuning, &table);
        } else if (instance->network.design.modules & KIND_MODULES[kind]) {
            OBSERVATIONS[kind].write(&run, &table);
        }
    }
}

static size_t count_commas(const char *cells, const char *end) {
    size_t commas = 0;
    for (; cells < end; cells++) {
        commas += *cells == ',';
    }
    return commas;
}

void observation_lines_copy(const ObservationKind *kind, const char *lines, size_t bytes,
                            const char *prefix, FILE *stream) {
    const size_t wanted_commas = count_commas(kind->columns, strchr(kind->columns, '\0'));
    const char *end = lines + bytes;
    for (const char *line = lines, *next; (next = memchr(line, '\n', (size_t)(end - line)));
         line = next + 1) {
        if (strncmp(line, kind->tag, strlen(kind->tag)) != 0) {
            continue;
        }
        const char *cells = line + strlen(kind->tag);
        fputs(prefix, stream);
        fwrite(cells, 1, (size_t)(next - cells), stream);
        for (size_t commas = count_commas(cells, next); commas < wanted_commas; commas++) {
            fputc(',', stream);
        }
        fputc('\n', stream);
    }
}
