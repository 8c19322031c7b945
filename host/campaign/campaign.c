// The work goes to the engine in rounds. The first holds the ordinary points and the first trials
// of every search; each later one holds the trials that the searches want next.
#include "host/campaign/campaign.h"

#include "core/error.h"
#include "host/campaign/search.h"
#include "host/campaign/store.h"
#include "host/campaign/tables.h"
#include "host/config/sweep.h"
#include "host/engine/paths.h"
#include "host/formats/growth.h"
#include "host/tables/result_warnings.h"
#include "host/tables/row.h"

typedef struct {
    size_t index; // In the sweep.
    Search state;
} OpenSearch;

typedef struct {
    uint32_t index;     // In the sweep.
    uint32_t trial;     // In the search's round.
    OpenSearch *search; // NULL for an ordinary point.
} Work;

typedef struct {
    const AnaxSweep *sweep;
    CampaignOptions *options;
    Engine *engine;
    Store store;
    Delivery delivery;
    Herald herald;
    OpenSearch *searches;
    Work *round;
    size_t search_count, round_size, points_to_run, points_stored;
    double total_cost, earlier_cost, round_cost;
    AnaxStatus status; // The first failure.
    AnaxError error;
} Campaign;

static bool stores(const Campaign *campaign) {
    return campaign->store.folder.path != NULL;
}

static bool succeeds(Campaign *campaign, AnaxStatus status, const AnaxError *error) {
    if (campaign->status == ANAX_OK && status != ANAX_OK) {
        campaign->status = status;
        campaign->error = *error;
    }
    return campaign->status == ANAX_OK;
}

static bool out_of_memory(Campaign *campaign) {
    return succeeds(campaign, ANAX_NO_MEMORY, &(AnaxError){"out of memory"});
}

static Point point_of(const Campaign *campaign, const Work *work) {
    Point point;
    sweep_point(campaign->sweep, work->index, &point);
    point.load = work->search ? work->search->state.loads[work->trial] : point.load;
    return point;
}

static bool add_work(Campaign *campaign, Work work, double cost) {
    Work *round = with_room_for_one_more(campaign->round, campaign->round_size, sizeof *round);
    if (!round) {
        return out_of_memory(campaign);
    }
    campaign->round = round;
    round[campaign->round_size++] = work;
    campaign->round_cost += cost;
    return true;
}

static bool add_search(Campaign *campaign, size_t index, const Point *point) {
    OpenSearch *searches =
        with_room_for_one_more(campaign->searches, campaign->search_count, sizeof *searches);
    if (!searches) {
        return out_of_memory(campaign);
    }
    campaign->searches = searches;
    searches[campaign->search_count].index = index;
    search_start(&searches[campaign->search_count++].state, point);
    return true;
}

static bool sort_out_points(Campaign *campaign) {
    const Shard shard = campaign->options->shard;
    uint32_t *shards = is_whole(shard) ? NULL : shards_of_points(campaign->sweep, shard.count);
    bool going = is_whole(shard) || shards || out_of_memory(campaign);
    for (uint32_t index = 0; going && index < campaign->sweep->point_count; index++) {
        Point point;
        sweep_point(campaign->sweep, index, &point);
        if (shards && shards[index] != shard.index) {
            campaign->delivery.sources[index] = ROW_OF_OTHER_SHARD;
        } else if (is_final(ledger_find(&campaign->store.ledger, &point))) {
            campaign->delivery.sources[index] = ROW_STORED;
            campaign->points_stored++;
        } else {
            const double cost = (double)cost_with_search(&point);
            campaign->total_cost += cost;
            campaign->points_to_run++;
            going = is_search(&point) ? add_search(campaign, index, &point)
                                      : add_work(campaign, (Work){.index = index}, cost);
        }
    }
    free(shards);
    return going;
}

// Trials that an earlier run stored are not run again.
static bool add_trials(Campaign *campaign, OpenSearch *search) {
    const Ledger *ledger = &campaign->store.ledger;
    const Point searched = point_of(campaign, &(Work){.index = (uint32_t)search->index});
    const double trial_cost = (double)cost_with_search(&searched) / USUAL_TRIALS;
    for (uint32_t trial = 0; trial < search->state.trial_count; trial++) {
        const Work work = {(uint32_t)search->index, trial, search};
        const Point point = point_of(campaign, &work);
        const Entry *entry = ledger_find(ledger, &point);
        if (is_final(entry)) {
            Record record;
            ledger_read(ledger, entry, &record);
            search->state.trials[trial] = record.outcome;
            campaign->total_cost -= trial_cost;
        } else if (!add_work(campaign, work, trial_cost)) {
            return false;
        }
    }
    return true;
}

static void point_at(void *context, size_t index, Point *point) {
    const Campaign *campaign = context;
    *point = point_of(campaign, &campaign->round[index]);
}

// Without a folder, paths become notices.
static void observed(void *context, const Instance *instance, const uint8_t *results) {
    Campaign *campaign = context;
    if (stores(campaign)) {
        journal_note_hardware(&campaign->store.journal, engine_description(campaign->engine));
        journal_observe(&campaign->store.journal, instance, results);
        return;
    }
    for (size_t packet = 0; packet < path_count(instance); packet++) {
        if (path_has_hops(instance, results, packet)) {
            AnaxRow row;
            AnaxError path;
            Text text = text_in(path.message, sizeof path.message);
            row_fill(&row, campaign->sweep, campaign->round[instance->index].index, NULL);
            path_describe(&text, instance, results, packet);
            folder_notice(&campaign->store.folder, "%s: %s", row.label, text.data);
        }
    }
}

// A row that cannot be stored is still handed on, so that it is not lost.
static bool conclude(Campaign *campaign, const Work *work, const Outcome *outcome) {
    AnaxError error;
    const Point point = point_of(campaign, work);
    if (stores(campaign)) {
        succeeds(campaign, store_add(&campaign->store, work->search, &point, outcome, &error),
                 &error);
    }
    if (work->search) {
        work->search->state.trials[work->trial] = *outcome;
        return campaign->status == ANAX_OK;
    }
    herald_tell_of_result(&campaign->herald, &point, outcome);
    Delivery *delivery = &campaign->delivery;
    return succeeds(campaign, delivery_put(delivery, work->index, outcome, &error), &error) &&
           succeeds(campaign, delivery_flush(delivery, false, &error), &error);
}

static bool finished(void *context, size_t index, const Outcome *outcome) {
    Campaign *campaign = context;
    return conclude(campaign, &campaign->round[index], outcome);
}

static bool progressed(void *context, double share_of_round) {
    Campaign *campaign = context;
    CampaignOptions *options = campaign->options;
    const double done = campaign->earlier_cost + share_of_round * campaign->round_cost;
    const double share = done < campaign->total_cost ? done / campaign->total_cost : 1;
    options->share_done = share;
    if (options->on_progress && !options->on_progress(options->progress_context, share)) {
        return succeeds(campaign, ANAX_STOPPED,
                        &(AnaxError){"the progress callback stopped the run"});
    }
    AnaxError error;
    return !stores(campaign) || succeeds(campaign, store_tend(&campaign->store, &error), &error);
}

static void noticed(void *context, const char *message) {
    folder_notice(&((Campaign *)context)->store.folder, "%s", message);
}

static bool run_round(Campaign *campaign) {
    for (size_t index = 0; index < campaign->search_count; index++) {
        if (!add_trials(campaign, &campaign->searches[index])) {
            return false;
        }
    }
    const EngineWork work = {.context = campaign,
                             .point_count = campaign->round_size,
                             .point_at = point_at,
                             .finished = finished,
                             .progressed = progressed,
                             .observed = observed,
                             .noticed = noticed,
                             .stop = &campaign->options->stop};
    AnaxError error;
    bool going = succeeds(campaign, engine_run(campaign->engine, &work, &error), &error);
    campaign->earlier_cost += campaign->round_cost;
    campaign->round_cost = 0;
    campaign->round_size = 0;
    size_t still_open = 0;
    for (size_t index = 0; going && index < campaign->search_count; index++) {
        OpenSearch *search = &campaign->searches[index];
        search_end_round(&search->state);
        if (search->state.trial_count > 0) {
            campaign->searches[still_open++] = *search;
        } else {
            going = conclude(campaign, &(Work){.index = (uint32_t)search->index},
                             &search->state.outcome);
        }
    }
    campaign->search_count = still_open;
    return going;
}

static bool set_out(Campaign *campaign) {
    Store *store = &campaign->store;
    AnaxError error;
    if (!succeeds(campaign,
                  delivery_init(&campaign->delivery, campaign->sweep, &store->ledger,
                                campaign->options->rows, &error),
                  &error) ||
        (stores(campaign) &&
         !succeeds(campaign, store_open(store, campaign->options->fresh, &error), &error)) ||
        !sort_out_points(campaign)) {
        return false;
    }
    if (campaign->points_stored > 0) {
        folder_notice(&store->folder, "%zu of %zu points are already done; %zu to run",
                      campaign->points_stored, campaign->points_stored + campaign->points_to_run,
                      campaign->points_to_run);
    }
    if (!campaign->sweep->has_warned) {
        herald_tell_of_keys(&campaign->herald, campaign->sweep);
    }
    herald_tell_of_stored(&campaign->herald, campaign->sweep, &store->ledger);
    const char *hardware =
        campaign->points_to_run > 0 ? engine_description(campaign->engine) : NULL;
    return !stores(campaign) || succeeds(campaign, store_begin(store, hardware, &error), &error);
}

static void carry_out(Campaign *campaign) {
    AnaxError error;
    bool going = succeeds(campaign, delivery_flush(&campaign->delivery, false, &error), &error);
    while (going && campaign->round_size + campaign->search_count > 0) {
        going = run_round(campaign);
    }
    const bool callback_stopped = campaign->status == ANAX_STOPPED && !campaign->options->stop;
    if (stores(campaign)) {
        const AnaxStatus status = store_finish(&campaign->store, &error);
        if (status != ANAX_OK && campaign->status == ANAX_STOPPED) {
            campaign->status = ANAX_OK; // The failure matters more.
        }
        succeeds(campaign, status, &error);
    }
    if (!callback_stopped) {
        succeeds(campaign, delivery_flush(&campaign->delivery, true, &error), &error);
    }
}

AnaxStatus campaign_run(Engine *engine, const AnaxSweep *sweep, CampaignOptions *options,
                        AnaxError *error) {
    Campaign *campaign = calloc(1, sizeof *campaign);
    if (!campaign) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    campaign->sweep = campaign->store.sweep = sweep;
    campaign->options = options;
    campaign->store.folder = options->folder;
    campaign->store.shard = options->shard;
    campaign->engine = engine;
    campaign->herald =
        (Herald){.notice = options->folder.notice, .context = options->folder.notice_context};
    if (set_out(campaign)) {
        carry_out(campaign);
    } else if (campaign->status == ANAX_IO_FAILED) {
        campaign->status = ANAX_BAD_INPUT; // Nothing has run.
    }
    const AnaxStatus status = campaign->status;
    if (status != ANAX_OK) {
        describe_error(error, "%s%s", campaign->error.message,
                       status == ANAX_IO_FAILED
                           ? ". The points stored so far are safe; run again to go on"
                           : "");
    }
    store_close(&campaign->store);
    delivery_free(&campaign->delivery);
    herald_free(&campaign->herald);
    free(campaign->searches);
    free(campaign->round);
    free(campaign);
    return status;
}
