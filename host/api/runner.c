// Joins a sweep to the engine, and the engine's outcomes to rows.
#include "core/error.h"
#include "host/batch/engine.h"
#include "host/config/sweep.h"
#include "host/report/in_order.h"
#include "host/report/results_file.h"
#include "host/report/row.h"

#include <stdlib.h>
#include <string.h>

struct AnaxRunner {
    EngineOptions options;
    Engine *engine; // Opened on first use, and closed when an option changes.
    char *folder;
    AnaxRowCallback on_row;
    AnaxProgressCallback on_progress;
    void *row_context, *progress_context;
};

typedef struct {
    const AnaxRunner *runner;
    const AnaxSweep *sweep;
    InOrder outcomes;
    ResultsFile *file;
    AnaxStatus status; // Why this side stopped the engine, if it did.
    AnaxError error;
} Run;

static void close_engine(AnaxRunner *runner) {
    if (runner->engine) {
        engine_close(runner->engine);
        runner->engine = NULL;
    }
}

AnaxStatus anax_runner_create(AnaxRunner **runner, AnaxError *error) {
    *runner = calloc(1, sizeof **runner);
    return *runner ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

void anax_runner_free(AnaxRunner *runner) {
    if (runner) {
        close_engine(runner);
        free(runner->folder);
        free(runner);
    }
}

void anax_runner_set_backend(AnaxRunner *runner, AnaxBackend backend) {
    close_engine(runner);
    runner->options.backend = backend;
}

void anax_runner_set_threads(AnaxRunner *runner, unsigned threads) {
    close_engine(runner);
    runner->options.threads = threads;
}

AnaxStatus anax_runner_set_output(AnaxRunner *runner, const char *folder, AnaxError *error) {
    if (folder && !*folder) {
        return FAIL(error, ANAX_BAD_INPUT, "the output folder's name is empty");
    }
    char *copy = folder ? strdup(folder) : NULL;
    if (folder && !copy) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    free(runner->folder);
    runner->folder = copy;
    return ANAX_OK;
}

void anax_runner_on_row(AnaxRunner *runner, AnaxRowCallback callback, void *context) {
    runner->on_row = callback;
    runner->row_context = context;
}

void anax_runner_on_progress(AnaxRunner *runner, AnaxProgressCallback callback, void *context) {
    runner->on_progress = callback;
    runner->progress_context = context;
}

const char *anax_runner_hardware(const AnaxRunner *runner) {
    return runner->engine ? engine_description(runner->engine) : NULL;
}

const char *anax_runner_warning(const AnaxRunner *runner) {
    const char *warning = runner->engine ? engine_warning(runner->engine) : "";
    return *warning ? warning : NULL;
}

void anax_sweep_memory(const AnaxSweep *sweep, uint64_t *largest, uint64_t *total) {
    *largest = 0;
    *total = 0;
    for (size_t index = 0; index < sweep->point_count; index++) {
        Point point;
        sweep_point(sweep, index, &point);
        uint64_t bytes = point_memory(&point);
        *largest = bytes > *largest ? bytes : *largest;
        *total = bytes > UINT64_MAX - *total ? UINT64_MAX : *total + bytes;
    }
}

AnaxStatus anax_runner_admit(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error) {
    if (!runner->engine) {
        Engine *engine = NULL;
        AnaxStatus status = engine_open(&runner->options, &engine, error);
        if (status != ANAX_OK) {
            return status;
        }
        runner->engine = engine;
    }
    for (size_t index = 0; index < sweep->point_count; index++) {
        Point point;
        AnaxError cause;
        sweep_point(sweep, index, &point);
        AnaxStatus status = engine_admit(runner->engine, &point, &cause);
        if (status != ANAX_OK) {
            AnaxRow row;
            row_fill(&row, sweep, index, NULL);
            return FAIL(error, status, "%s: %s", row.label, cause.message);
        }
    }
    return ANAX_OK;
}

static void point_at(void *context, size_t index, Point *point) {
    sweep_point(((const Run *)context)->sweep, index, point);
}

static AnaxStatus deliver(Run *run, size_t index, const Outcome *outcome) {
    AnaxRow row;
    row_fill(&row, run->sweep, index, outcome);
    AnaxStatus status = run->file ? results_file_add(run->file, &row, &run->error) : ANAX_OK;
    const AnaxRunner *runner = run->runner;
    if (status == ANAX_OK && runner->on_row && !runner->on_row(runner->row_context, &row)) {
        status = FAIL(&run->error, ANAX_STOPPED, "the row callback stopped the run");
    }
    return status;
}

static bool finished(void *context, size_t index, const Outcome *outcome) {
    Run *run = context;
    if (run->status == ANAX_OK && !in_order_put(&run->outcomes, index, outcome)) {
        run->status = FAIL(&run->error, ANAX_NO_MEMORY, "out of memory");
    }
    Outcome next;
    while (run->status == ANAX_OK && in_order_take(&run->outcomes, &index, &next)) {
        run->status = deliver(run, index, &next);
    }
    return run->status == ANAX_OK;
}

static bool progressed(void *context, double share) {
    Run *run = context;
    if (run->status == ANAX_OK && !run->runner->on_progress(run->runner->progress_context, share)) {
        run->status = FAIL(&run->error, ANAX_STOPPED, "the progress callback stopped the run");
    }
    return run->status == ANAX_OK;
}

static AnaxStatus simulate(Run *run, AnaxError *error) {
    const Job job = {.context = run,
                     .point_count = run->sweep->point_count,
                     .point_at = point_at,
                     .finished = finished,
                     .progressed = run->runner->on_progress ? progressed : NULL};
    AnaxStatus status = engine_run(run->runner->engine, &job, error);
    return run->status == ANAX_OK ? status : FAIL(error, run->status, "%s", run->error.message);
}

AnaxStatus anax_runner_run(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error) {
    Run run = {.runner = runner, .sweep = sweep};
    AnaxStatus status = anax_runner_admit(runner, sweep, error);
    if (status == ANAX_OK && !in_order_init(&run.outcomes, sweep->point_count)) {
        status = FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    if (status == ANAX_OK && runner->folder) {
        status = results_file_open(runner->folder, sweep, &run.file, error);
    }
    if (status == ANAX_OK) {
        status = simulate(&run, error);
    }
    if (status == ANAX_OK && run.file) {
        status = results_file_complete(run.file, error);
    }
    results_file_close(run.file);
    in_order_free(&run.outcomes);
    return status;
}
