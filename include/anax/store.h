// Looks into the folder of a campaign, which may still be running.
#ifndef ANAX_STORE_H
#define ANAX_STORE_H

#include "anax/anax.h"

#ifdef __cplusplus
extern "C" {
#endif

// What the folder held at one moment.
typedef struct AnaxStore AnaxStore;

typedef enum {
    ANAX_COUNT_POINTS,
    ANAX_COUNT_FINISHED,  // Points that need not run again. The next three are among them.
    ANAX_COUNT_SATURATED, //
    ANAX_COUNT_STUCK,     // Deadlocked or timed out.
    ANAX_COUNT_UNSTEADY,  //
    ANAX_COUNT_ERRORS,    // Points whose last attempt failed.
    ANAX_COUNT_MISSING,   // Points that have never ended.
    ANAX_COUNT_RUNNING    // Processes that are adding to the folder.
} AnaxCount;

// Writes nothing. `notice` may be NULL; it hears of torn and damaged files.
AnaxStatus anax_store_open(const char *folder, AnaxNoticeCallback notice, void *context,
                           AnaxStore **store, AnaxError *error);

// The same, and rewrites the folder's tables from every point that has ended.
AnaxStatus anax_store_merge(const char *folder, AnaxNoticeCallback notice, void *context,
                            AnaxStore **store, AnaxError *error);

void anax_store_free(AnaxStore *store);

size_t anax_store_count(const AnaxStore *store, AnaxCount what);

// The time that all runs have taken, added up.
double anax_store_seconds(const AnaxStore *store);

// The share of the sweep's estimated work that is finished.
double anax_store_share_done(const AnaxStore *store);

// Fills in how many points each shard has still to run.
AnaxStatus anax_store_left_in_shards(const AnaxStore *store, unsigned shard_count, size_t *left,
                                     AnaxError *error);

// The sweep that the folder was last used for, with which a runner can resume it.
AnaxStatus anax_store_read_sweep(const char *folder, AnaxSweep **sweep, AnaxError *error);

#ifdef __cplusplus
}
#endif

#endif
