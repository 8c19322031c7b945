// The Anax C API. An experiment holds settings, a sweep is its checked points, and a runner
// turns a sweep into rows. Nothing here prints, exits or reads numbers by the locale.
// A call refuses a NULL that it cannot do without, or a value out of range, as ANAX_BAD_INPUT. One
// that returns a value then returns NULL, NaN, 0 or false, unless it says otherwise.
#ifndef ANAX_ANAX_H
#define ANAX_ANAX_H

#include "anax/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct AnaxExperiment AnaxExperiment;
typedef struct AnaxSweep AnaxSweep;
typedef struct AnaxRow AnaxRow;
typedef struct AnaxRunner AnaxRunner;

const char *anax_version(void);

// The CUDA version that the library was built with, or NULL.
const char *anax_cuda_version(void);

// Experiments

// Files are read when a key names them. They are freed with the last of the experiments, sweeps and
// workloads that existed while they were in use.

typedef void (*AnaxNoticeCallback)(void *context, const char *message);

AnaxStatus anax_experiment_create(AnaxExperiment **experiment, AnaxError *error);
void anax_experiment_free(AnaxExperiment *experiment);

// Reads common keys and series from an INI file. An experiment takes one file. It may also be
// BookSim's or FOGSim's. Keys set after that are the peer's where it has them, unless they start
// with "anax.", and planning gives a notice of each approximation.
AnaxStatus anax_experiment_read_file(AnaxExperiment *experiment, const char *path,
                                     AnaxError *error);

// Reads a CSV table with a column for each key and a row for each point. An experiment takes one.
AnaxStatus anax_experiment_read_points(AnaxExperiment *experiment, const char *path,
                                       AnaxError *error);

// The same for a table in memory: a row of names and then `rows` rows of values, each of `columns`
// cells. Messages call it `origin`, and the files that it names are relative to the working folder.
AnaxStatus anax_experiment_add_points(AnaxExperiment *experiment, const char *origin,
                                      const char *const *cells, size_t columns, size_t rows,
                                      AnaxError *error);

// Gives a key a value, list or range, in place of the file's and of an earlier call's.
AnaxStatus anax_experiment_set(AnaxExperiment *experiment, const char *key, const char *values,
                               AnaxError *error);

// The same for a command-line word, "key=values", except that a key given twice is refused.
AnaxStatus anax_experiment_read_argument(AnaxExperiment *experiment, const char *argument,
                                         AnaxError *error);

// The same for a key and its values apart. Messages about them name `origin`.
AnaxStatus anax_experiment_add(AnaxExperiment *experiment, const char *origin, const char *key,
                               const char *values, AnaxError *error);

// Makes the value `name` stand for the file at `path`, in keys and points that are given later and
// not in a file. Rows and campaigns know only the name, so a temporary file can have a lasting one.
AnaxStatus anax_experiment_name_file(AnaxExperiment *experiment, const char *name, const char *path,
                                     AnaxError *error);

// Writes a peer's file and the keys set since as an INI file, once their points pass planning.
AnaxStatus anax_experiment_convert(const AnaxExperiment *experiment, FILE *stream,
                                   AnaxError *error);

// Makes planning drop impossible points, with a notice each, instead of refusing the sweep.
AnaxStatus anax_experiment_skip_invalid(AnaxExperiment *experiment, bool skip);

// Receives planning's notices: dropped points, lists that may be one mistyped number, and each kind
// of warning that the keys show, once.
AnaxStatus anax_experiment_on_notice(AnaxExperiment *experiment, AnaxNoticeCallback callback,
                                     void *context);

// Sweeps

// Checks every point. The sweep never changes, and may outlive the experiment.
AnaxStatus anax_sweep_plan(const AnaxExperiment *experiment, AnaxSweep **sweep, AnaxError *error);
void anax_sweep_free(AnaxSweep *sweep);

size_t anax_sweep_point_count(const AnaxSweep *sweep);

// A row with the point's keys and no results, to be freed before the sweep.
AnaxStatus anax_sweep_point(const AnaxSweep *sweep, size_t index, AnaxRow **row, AnaxError *error);

// Bytes of simulator state for the largest point, and for all points at once.
AnaxStatus anax_sweep_memory(const AnaxSweep *sweep, uint64_t *largest, uint64_t *total);

// The name of a column, in CSV order, or NULL past the last.
const char *anax_sweep_column(const AnaxSweep *sweep, size_t index);

// Whether the column tells points apart: `series`, or a key that was set and has several values.
bool anax_sweep_varies(const AnaxSweep *sweep, const char *column);

AnaxStatus anax_sweep_write_csv_header(const AnaxSweep *sweep, FILE *stream, AnaxError *error);

// Writes a header and the points, without the result columns. `selected` is NULL for all of them.
AnaxStatus anax_sweep_write_csv_points(const AnaxSweep *sweep, const bool *selected, FILE *stream,
                                       AnaxError *error);

// Rows

// Only for a row from anax_sweep_point.
void anax_row_free(AnaxRow *row);

size_t anax_row_index(const AnaxRow *row);

// Lives as long as the row. Empty where the column does not apply; NULL if there is no such column.
const char *anax_row_text(const AnaxRow *row, const char *column);

// Unrounded. NaN where the cell is empty or not a number, or there is no such column.
double anax_row_number(const AnaxRow *row, const char *column);

// Names the point for a message, as in "point 3 (routing=pb load=0.4)".
const char *anax_row_label(const AnaxRow *row);

// Whether the point ran and its status is neither `ok` nor `saturated`. True for NULL.
bool anax_row_failed(const AnaxRow *row);

AnaxStatus anax_row_write_csv(const AnaxRow *row, FILE *stream, AnaxError *error);

// Runners

// Callbacks come from any thread, one at a time. Returning false ends the run as ANAX_STOPPED.
typedef bool (*AnaxRowCallback)(void *context, const AnaxRow *row);
typedef bool (*AnaxProgressCallback)(void *context, double share_done);

AnaxStatus anax_runner_create(AnaxRunner **runner, AnaxError *error);
void anax_runner_free(AnaxRunner *runner);

AnaxStatus anax_runner_set_backend(AnaxRunner *runner, AnaxBackend backend);

// A run may start the system's C compiler or nvcc, unless this is ANAX_VARIANTS_BUILTIN.
AnaxStatus anax_runner_set_variants(AnaxRunner *runner, AnaxVariants variants);

#define ANAX_MAX_THREADS 1024

// 0, the default, means every core that the process may use.
AnaxStatus anax_runner_set_threads(AnaxRunner *runner, unsigned threads);

// Makes a run keep its points in FOLDER as they end, and run only those that it lacks. NULL, the
// default, writes nothing.
AnaxStatus anax_runner_set_output(AnaxRunner *runner, const char *folder, AnaxError *error);

// Makes each run first discard what the folder holds.
AnaxStatus anax_runner_set_fresh(AnaxRunner *runner, bool fresh);

#define ANAX_MAX_SHARDS 10000

// Limits a run to one of `count` parts of about equal cost. Indices count from 0.
AnaxStatus anax_runner_set_shard(AnaxRunner *runner, unsigned index, unsigned count,
                                 AnaxError *error);

// Sets selected[i] for each point of the sweep that is in the runner's shard.
AnaxStatus anax_runner_select(const AnaxRunner *runner, const AnaxSweep *sweep, bool *selected,
                              AnaxError *error);

// Hears what a run finds in its folder (finished points, changed inputs, damaged files), and that
// it compiles variants or cannot. It also hears each kind of warning that planning has not told of.
AnaxStatus anax_runner_on_notice(AnaxRunner *runner, AnaxNoticeCallback callback, void *context);

// Rows come in sweep order, stored ones too, each once those before it are done. They live for the
// call only.
AnaxStatus anax_runner_on_row(AnaxRunner *runner, AnaxRowCallback callback, void *context);

// Called very often.
AnaxStatus anax_runner_on_progress(AnaxRunner *runner, AnaxProgressCallback callback,
                                   void *context);

// The share that is done of the current or the last run. Any thread may call it.
double anax_runner_share_done(const AnaxRunner *runner);

// Opens the backend and checks that each point fits its memory, as anax_runner_run does too. It
// runs and compiles nothing.
AnaxStatus anax_runner_admit(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error);

// In words: after anax_runner_admit the hardware chosen, and after a run what ran its points. NULL
// until the backend is open.
const char *anax_runner_hardware(const AnaxRunner *runner);

// A point that deadlocks or fails is a row, not an error.
AnaxStatus anax_runner_run(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error);

// Records the sweep in the folder, as a run would, and runs nothing.
AnaxStatus anax_runner_prepare(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error);

// Ends the current or the next run as ANAX_STOPPED, with its finished points stored and handed on.
// Any thread may call it, and so may a signal handler.
AnaxStatus anax_runner_stop(AnaxRunner *runner);

// A GPU's failure or lack of memory since the backend was opened, or NULL. Points that no GPU could
// then run ran on the CPU under ANAX_BACKEND_AUTO, and otherwise have the status `error`.
const char *anax_runner_warning(const AnaxRunner *runner);

// Descriptions

typedef enum {
    ANAX_FACT_NAME,
    ANAX_FACT_TYPE,
    ANAX_FACT_UNIT,
    ANAX_FACT_DEFAULT,
    ANAX_FACT_ALLOWED,
    ANAX_FACT_APPLIES, // Empty for a key that always applies.
    ANAX_FACT_HELP
} AnaxFact;

typedef struct {
    char text[1024];
} AnaxDescription;

// Each returns description->text, which is empty if there is no such fact, or NULL past the last
// key, choice or result column.
const char *anax_describe_key(size_t key, AnaxFact fact, AnaxDescription *description);
const char *anax_describe_choice(size_t key, size_t choice, AnaxFact fact,
                                 AnaxDescription *description);
const char *anax_describe_result(size_t result, AnaxFact fact, AnaxDescription *description);

// Finds a key's index. The error suggests the nearest name.
AnaxStatus anax_find_key(const char *name, size_t *key, AnaxError *error);

#ifdef __cplusplus
}
#endif

#endif
