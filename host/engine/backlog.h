// A job's points as a queue of instances, the longest first.
#ifndef ANAX_HOST_ENGINE_BACKLOG_H
#define ANAX_HOST_ENGINE_BACKLOG_H

#include "host/engine/cuda/executor.h"
#include "host/engine/forecast.h"
#include "host/engine/pilot.h"
#include "host/engine/repertoire.h"
#include "host/engine/work.h"

#include <pthread.h>

typedef struct {
    uint64_t cost;
    size_t index;
} Waiting;

typedef struct {
    const EngineWork *work;
    pthread_mutex_t lock; // Also keeps the job's callbacks to one at a time.
    Waiting *waiting;     // A stack, with the next instance on top.
    size_t count;
    Pilot *pilots;                // One for each point.
    const Repertoire *repertoire; // Optional. Equips each instance that is taken.
    bool serves_gpus;             // They are not given a user's code that they lack.
    bool has_user_code;
    Demand demand;
    Forecast forecast;
    // Optional. Precedes the job's callbacks for a point that has run to its end.
    void (*on_result)(void *context);
    void *result_context;
    double total_cost, done_cost;
    bool stopped; // By a callback.
} Backlog;

bool backlog_open(Backlog *backlog, const EngineWork *work);
void backlog_close(Backlog *backlog);

InstanceQueue backlog_queue(Backlog *backlog);

// For the point with that index in the work.
Instance backlog_instance(const Backlog *backlog, size_t index);

bool backlog_is_stopped(const Backlog *backlog);

// Moves the instances that need more room to the end. Only while no executor is running.
void backlog_postpone(Backlog *backlog, uint64_t room);

// The arena size of the next instance, or zero if none is left. One that the GPUs lack the code for
// needs more than any. Only while no executor is running.
uint64_t backlog_next_bytes(const Backlog *backlog);

// Why the next instance's module cannot run where the backlog is being served; or NULL. Only while
// no executor is running.
const char *backlog_next_lack(const Backlog *backlog);

#endif
