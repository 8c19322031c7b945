#include "anax/store.h"

#include "core/arguments.h"
#include "core/error.h"
#include "host/campaign/manifest.h"
#include "host/campaign/publish.h"
#include "host/campaign/search.h"
#include "host/campaign/tables.h"
#include "host/config/sweep.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

struct AnaxStore {
    AnaxSweep *sweep;
    bool *is_finished; // For each point.
    size_t counts[ANAX_COUNT_RUNNING + 1];
    double seconds, share_done;
};

AnaxStatus anax_store_read_sweep(const char *folder, AnaxSweep **sweep, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(sweep);
    REFUSE_NULL(folder);
    Manifest manifest = {0};
    AnaxStatus status = check_folder_name(folder, error);
    if (status == ANAX_OK) {
        status = manifest_read(&(Folder){.path = folder}, &manifest, error);
    }
    if (status == ANAX_OK) {
        status = sweep_replan(manifest.sweep, error);
    }
    *sweep = status == ANAX_OK ? manifest.sweep : NULL;
    if (status != ANAX_OK) {
        anax_sweep_free(manifest.sweep);
    }
    return status;
}

static AnaxStatus take_stock(AnaxStore *store, const Ledger *ledger, AnaxError *error) {
    size_t *counts = store->counts;
    counts[ANAX_COUNT_POINTS] = store->sweep->point_count;
    store->is_finished = calloc(counts[ANAX_COUNT_POINTS], sizeof *store->is_finished);
    if (!store->is_finished) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    double total_cost = 0;
    double done_cost = 0;
    for (size_t index = 0; index < counts[ANAX_COUNT_POINTS]; index++) {
        Point point;
        sweep_point(store->sweep, index, &point);
        const Entry *entry = ledger_find(ledger, &point);
        const double cost = (double)cost_with_search(&point);
        total_cost += cost;
        if (!is_final(entry)) {
            counts[entry ? ANAX_COUNT_ERRORS : ANAX_COUNT_MISSING]++;
            continue;
        }
        store->is_finished[index] = true;
        done_cost += cost;
        counts[ANAX_COUNT_FINISHED]++;
        counts[ANAX_COUNT_SATURATED] += entry->status == POINT_SATURATED;
        counts[ANAX_COUNT_STUCK] += entry->status != POINT_OK && entry->status != POINT_SATURATED;
        counts[ANAX_COUNT_UNSTEADY] += entry->is_unsteady;
    }
    store->share_done = done_cost / total_cost;
    for (size_t index = 0; index < ledger->journal_count; index++) {
        counts[ANAX_COUNT_RUNNING] += ledger->journals[index].is_live;
        store->seconds += ledger->journals[index].seconds;
    }
    return ANAX_OK;
}

// Tables that were copied without their journals must not be taken for a campaign with no rows.
static AnaxStatus check_journals_exist(const Folder *folder, AnaxError *error) {
    if (access(folder_file(folder, JOURNAL_FOLDER).text, F_OK) == 0) {
        return ANAX_OK;
    }
    const bool has_tables = access(folder_file(folder, RESULTS_FILE).text, F_OK) == 0;
    return FAIL(error, ANAX_BAD_INPUT, "%.700s holds no campaign: %s", folder->path,
                access(folder->path, F_OK) != 0 ? "there is no such folder"
                : has_tables                    ? "it has results, but not their journal folder"
                                                : "`anax run --out` has not used it");
}

static void tell_of_warnings(const Folder *folder, const AnaxSweep *sweep, const Ledger *ledger) {
    Herald herald = {.notice = folder->notice, .context = folder->notice_context};
    herald_tell_of_keys(&herald, sweep);
    herald_tell_of_stored(&herald, sweep, ledger);
    herald_free(&herald);
}

static AnaxStatus load(AnaxStore *store, const Folder *folder, bool merges, AnaxError *error) {
    Locks locks = {0};
    Ledger ledger = {0};
    AnaxError loss = {""}; // Only a notice where nothing is written.
    AnaxStatus status = check_journals_exist(folder, error);
    if (status == ANAX_OK) {
        status = locks_open(&locks, folder, merges, error);
    }
    if (status == ANAX_OK && merges) {
        status = locks_take_turn(&locks, error);
    }
    if (status == ANAX_OK) {
        status = anax_store_read_sweep(folder->path, &store->sweep, error);
    }
    const Holdings holdings = holdings_read(folder);
    if (status == ANAX_OK) {
        status = ledger_load(&ledger, &locks, 0, error);
    }
    if (status == ANAX_OK) {
        status = check_no_journal_is_lost(folder, holdings, &ledger, merges ? error : &loss);
    }
    if (*loss.message) {
        folder_notice(folder, "%s", loss.message);
        status = ANAX_OK;
    }
    if (status == ANAX_OK) {
        ledger_report_damage(&ledger, folder);
        status = take_stock(store, &ledger, error);
    }
    if (status == ANAX_OK && merges) {
        tell_of_warnings(folder, store->sweep, &ledger);
        status = publish_after(holdings, folder, store->sweep, &ledger, error);
    }
    ledger_free(&ledger);
    locks_close(&locks);
    return status;
}

static AnaxStatus create(const Folder *folder, bool merges, AnaxStore **store, AnaxError *error) {
    *store = calloc(1, sizeof **store);
    AnaxStatus status = *store ? check_folder_name(folder->path, error)
                               : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    if (status == ANAX_OK) {
        status = load(*store, folder, merges, error);
    }
    if (status != ANAX_OK) {
        anax_store_free(*store);
        *store = NULL;
    }
    return status;
}

AnaxStatus anax_store_open(const char *folder, AnaxNoticeCallback notice, void *context,
                           AnaxStore **store, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(store);
    REFUSE_NULL(folder);
    return create(&(Folder){folder, notice, context}, false, store, error);
}

AnaxStatus anax_store_merge(const char *folder, AnaxNoticeCallback notice, void *context,
                            AnaxStore **store, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(store);
    REFUSE_NULL(folder);
    return create(&(Folder){folder, notice, context}, true, store, error);
}

void anax_store_free(AnaxStore *store) {
    if (store) {
        anax_sweep_free(store->sweep);
        free(store->is_finished);
        free(store);
    }
}

size_t anax_store_count(const AnaxStore *store, AnaxCount what) {
    if (!store) {
        return 0;
    }
    return what < sizeof store->counts / sizeof *store->counts ? store->counts[what] : 0;
}

double anax_store_seconds(const AnaxStore *store) {
    if (!store) {
        return NAN;
    }
    return store->seconds;
}

double anax_store_share_done(const AnaxStore *store) {
    if (!store) {
        return NAN;
    }
    return store->share_done;
}

AnaxStatus anax_store_left_in_shards(const AnaxStore *store, unsigned shard_count, size_t *left,
                                     AnaxError *error) {
    REFUSE_NULL(store);
    REFUSE_NULL(left);
    const AnaxStatus status = check_shard((Shard){0, shard_count}, error);
    uint32_t *shards = status == ANAX_OK ? shards_of_points(store->sweep, shard_count) : NULL;
    if (!shards) {
        return status == ANAX_OK ? FAIL(error, ANAX_NO_MEMORY, "out of memory") : status;
    }
    for (size_t shard = 0; shard < shard_count; shard++) {
        left[shard] = 0;
    }
    for (size_t index = 0; index < store->sweep->point_count; index++) {
        left[shards[index]] += !store->is_finished[index];
    }
    free(shards);
    return ANAX_OK;
}
