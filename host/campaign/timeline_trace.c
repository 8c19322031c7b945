#include "host/campaign/timeline_trace.h"

#include "host/campaign/tables.h"
#include "host/config/keys.h"
#include "host/config/sweep.h"
#include "host/formats/number.h"
#include "host/formats/text.h"
#include "host/tables/row.h"

#include <json-c/json.h>
#include <stdlib.h>
#include <string.h>

enum {
    CELL_JOB,
    CELL_RANK,
    CELL_TRACK,
    CELL_ACTIVITY,
    CELL_START,
    CELL_DURATION,
    CELL_MICROBATCH,
    CELL_PART,
    CELL_BYTES,
    SPAN_CELLS,
    MOST_TRACKS = 16,
    LINE_BYTES = 256
};

typedef struct {
    FILE *stream;
    size_t events;
    int64_t process;
    char point[1024];                       // Its row and the keys that vary.
    char rank[64], tracks[MOST_TRACKS][32]; // Of the present process.
    int track_count;
} TraceWriter;

static json_object *new_event(const TraceWriter *writer, const char *phase, const char *name,
                              int track) {
    json_object *event = json_object_new_object();
    json_object_object_add(event, "ph", json_object_new_string(phase));
    json_object_object_add(event, "name", json_object_new_string(name));
    json_object_object_add(event, "pid", json_object_new_int64(writer->process));
    json_object_object_add(event, "tid",
                           json_object_new_int64(writer->process * MOST_TRACKS + track));
    json_object_object_add(event, "args", json_object_new_object());
    return event;
}

static void add_argument(json_object *event, const char *name, json_object *value) {
    json_object_object_add(json_object_object_get(event, "args"), name, value);
}

static void write_event(TraceWriter *writer, json_object *event) {
    fprintf(writer->stream, "%s\n%s", writer->events++ ? "," : "",
            json_object_to_json_string_ext(event, JSON_C_TO_STRING_PLAIN));
    json_object_put(event);
}

static void write_name(TraceWriter *writer, const char *what, int track, const char *name) {
    json_object *event = new_event(writer, "M", what, track);
    add_argument(event, "name", json_object_new_string(name));
    write_event(writer, event);
}

// A rank's spans follow each other.
static void enter_process(TraceWriter *writer, char *const cells[SPAN_CELLS]) {
    char rank[sizeof writer->rank], name[sizeof writer->point + sizeof rank + 2];
    snprintf(rank, sizeof rank, "job %.10s rank %.10s", cells[CELL_JOB], cells[CELL_RANK]);
    if (strcmp(rank, writer->rank) != 0) {
        memcpy(writer->rank, rank, sizeof rank);
        writer->process++;
        writer->track_count = 0;
        snprintf(name, sizeof name, "%s: %s", writer->point, rank);
        write_name(writer, "process_name", 0, name);
    }
}

static int track_named(TraceWriter *writer, const char *name) {
    int track = 0;
    while (track < writer->track_count && strcmp(writer->tracks[track], name) != 0) {
        track++;
    }
    if (track == writer->track_count && track + 1 < MOST_TRACKS) {
        snprintf(writer->tracks[writer->track_count++], sizeof *writer->tracks, "%s", name);
        write_name(writer, "thread_name", track + 1, name);
    }
    return track + 1;
}

static int64_t picoseconds_in(const char *nanoseconds) {
    int64_t picoseconds = 0;
    return number_parse(nanoseconds, 3, &picoseconds) == NUMBER_OK ? picoseconds : 0;
}

static json_object *microseconds(int64_t nanoseconds) {
    char text[NUMBER_BYTES];
    return json_object_new_double_s((double)nanoseconds / 1000,
                                    number_format(nanoseconds, 3, text));
}

// Both ends are whole nanoseconds, since Perfetto drops a span that rounding makes overlap the
// next.
static void write_span(TraceWriter *writer, char *const cells[SPAN_CELLS]) {
    static const char *const ARGUMENTS[SPAN_CELLS] = {
        [CELL_MICROBATCH] = "microbatch", [CELL_PART] = "part", [CELL_BYTES] = "bytes"};
    enter_process(writer, cells);
    char name[LINE_BYTES];
    snprintf(name, sizeof name, "%s%s%s", cells[CELL_ACTIVITY], *cells[CELL_PART] ? " " : "",
             *cells[CELL_PART] ? cells[CELL_MICROBATCH] : "");
    json_object *event = new_event(writer, "X", name, track_named(writer, cells[CELL_TRACK]));
    const int64_t start = picoseconds_in(cells[CELL_START]);
    const int64_t from = (start + 999) / 1000;
    const int64_t until = (start + picoseconds_in(cells[CELL_DURATION]) + 990) / 1000;
    json_object_object_add(event, "ts", microseconds(from));
    json_object_object_add(event, "dur", microseconds(until > from ? until - from : 0));
    for (size_t cell = CELL_MICROBATCH; cell < SPAN_CELLS; cell++) {
        if (*cells[cell]) {
            add_argument(event, ARGUMENTS[cell],
                         json_object_new_int64(strtoll(cells[cell], NULL, 10)));
        }
    }
    write_event(writer, event);
}

static void write_spans(TraceWriter *writer, const Record *record) {
    const char *tag = observation_of(KEY(timeline))->tag;
    const char *end = record->observations + record->observed_bytes;
    for (const char *line = record->observations, *next;
         (next = memchr(line, '\n', (size_t)(end - line))); line = next + 1) {
        if (strncmp(line, tag, strlen(tag)) != 0) {
            continue;
        }
        char copy[LINE_BYTES], none[] = "", *cells[SPAN_CELLS], *rest = copy + strlen(tag);
        snprintf(copy, sizeof copy, "%.*s", (int)(next - line), line);
        for (size_t cell = 0; cell < SPAN_CELLS; cell++) {
            cells[cell] = rest ? strsep(&rest, ",") : none;
        }
        write_span(writer, cells);
    }
}

static void name_point(TraceWriter *writer, const AnaxSweep *sweep, size_t index, size_t number) {
    AnaxRow row;
    row_fill(&row, sweep, index, NULL);
    Text text = text_in(writer->point, sizeof writer->point);
    text_add(&text, "row %zu", number);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        if (sweep->varies[key] && *row.cells[COLUMN_FIRST_KEY + key]) {
            text_add(&text, " %s=%s", sweep_key_name(sweep, key),
                     row.cells[COLUMN_FIRST_KEY + key]);
        }
    }
    *writer->rank = '\0';
}

AnaxStatus timeline_trace_write(FILE *stream, const AnaxSweep *sweep, const Ledger *ledger,
                                AnaxError *error UNUSED) {
    TraceWriter writer = {.stream = stream};
    fputs("{\"traceEvents\":[", stream);
    size_t row_number = 0;
    for (size_t index = 0; index < sweep->point_count && !ferror(stream); index++) {
        Record record;
        if (read_record(sweep, index, ledger, &record)) {
            name_point(&writer, sweep, index, ++row_number);
            write_spans(&writer, &record);
        }
    }
    fputs("\n]}\n", stream);
    return ANAX_OK;
}
