#include "bench/trial.h"

#include "host/cli/message.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void point_at(void *context, size_t index, Point *point) {
    *point = ((Trial *)context)->points[index];
}

static void fingerprinted(void *context, size_t index, const uint64_t *hashes, size_t count) {
    TrialResult *result = &((Trial *)context)->results[index];
    result->fingerprints = malloc(count * sizeof *hashes);
    if (result->fingerprints != NULL) {
        memcpy(result->fingerprints, hashes, count * sizeof *hashes);
        result->windows = count;
    }
}

static bool finished(void *context, size_t index, const Outcome *outcome) {
    Trial *trial = context;
    trial->results[index].outcome = *outcome;
    if (outcome->status == POINT_ERROR) {
        print_message("a point failed: %s", outcome->detail);
        return false;
    }
    return !trial->takes_fingerprints || trial->results[index].fingerprints != NULL;
}

bool trial_run(Trial *trial, Engine *engine) {
    trial->results = calloc(trial->count, sizeof *trial->results);
    const EngineJob job = {.context = trial,
                           .point_count = trial->count,
                           .point_at = point_at,
                           .finished = finished,
                           .fingerprinted = trial->takes_fingerprints ? fingerprinted : NULL};
    AnaxError error = {"out of memory"};
    const double start = omp_get_wtime();
    if (trial->results == NULL || engine_run(engine, &job, &error) != ANAX_OK) {
        print_message("%s", error.message);
        return false;
    }
    trial->seconds = omp_get_wtime() - start;
    if (*engine_warning(engine) != '\0') {
        print_message("%s", engine_warning(engine));
        return false;
    }
    return true;
}

void trial_free(Trial *trial) {
    for (size_t index = 0; trial->results != NULL && index < trial->count; index++) {
        free(trial->results[index].fingerprints);
    }
    free(trial->results);
    trial->results = NULL;
}

bool trial_point(const char *settings, const char *changes, Point *point) {
    char *joined = NULL;
    AnaxError error = {"out of memory"};
    if (asprintf(&joined, "%s %s", settings, changes) < 0) {
        joined = NULL;
    }
    const bool parsed = joined != NULL && point_parse(joined, point, &error) == ANAX_OK;
    free(joined);
    if (!parsed) {
        print_message("%s", error.message);
    }
    return parsed;
}

// Under `auto` a failing GPU would hand its points to the CPU unnoticed, so that is settled first.
bool trial_engine(EngineOptions options, Engine **engine) {
    AnaxError error;
    AnaxStatus status = engine_open(&options, engine, &error);
    if (status == ANAX_OK && options.backend == ANAX_BACKEND_AUTO &&
        engine_backend(*engine) == ANAX_BACKEND_CUDA) {
        engine_close(*engine);
        options.backend = ANAX_BACKEND_CUDA;
        status = engine_open(&options, engine, &error);
    }
    if (status != ANAX_OK) {
        print_message("%s", error.message);
    }
    return status == ANAX_OK;
}
