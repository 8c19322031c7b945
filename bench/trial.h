// Runs a list of points on one engine and keeps what `check` and `bench` compare.
#ifndef ANAX_BENCH_TRIAL_H
#define ANAX_BENCH_TRIAL_H

#include "host/batch/engine.h"

typedef struct {
    Outcome outcome;
    uint64_t *fingerprints; // One for each window, if they were asked for.
    size_t windows;
} TrialResult;

typedef struct {
    const Point *points;
    size_t count;
    bool takes_fingerprints;
    TrialResult *results;
    double seconds;
} Trial;

// Prints why and returns false if the run or any point failed. Free the trial either way.
bool trial_run(Trial *trial, Engine *engine);
void trial_free(Trial *trial);

// These print why they return false.
bool trial_point(const char *settings, const char *changes, Point *point);
bool trial_engine(EngineOptions options, Engine **engine);

#endif
