// A runner's options, and the checks that come before a run.
#include "core/arguments.h"
#include "core/error.h"
#include "host/campaign/campaign.h"
#include "host/campaign/search.h"
#include "host/campaign/store.h"
#include "host/campaign/tables.h"
#include "host/config/packages.h"
#include "host/config/sweep.h"
#include "host/engine/variants/proofreading.h"
#include "host/tables/row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct AnaxRunner {
    EngineOptions options;
    Engine *engine; // Opened on first use, and closed when an option changes.
    char *folder;
    CampaignOptions campaign;
    bool has_told_of_length;
};

static void close_engine(AnaxRunner *runner) {
    if (runner->engine) {
        engine_close(runner->engine);
        runner->engine = NULL;
    }
}

AnaxStatus anax_runner_create(AnaxRunner **runner, AnaxError *error) {
    CLEAR_OR_REFUSE_NULL(runner);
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

AnaxStatus anax_runner_set_backend(AnaxRunner *runner, AnaxBackend backend) {
    if (!runner || (unsigned)backend > ANAX_BACKEND_CUDA) {
        return ANAX_BAD_INPUT;
    }
    close_engine(runner);
    runner->options.backend = backend;
    return ANAX_OK;
}

AnaxStatus anax_runner_set_variants(AnaxRunner *runner, AnaxVariants variants) {
    if (!runner || (unsigned)variants > ANAX_VARIANTS_COMPILE) {
        return ANAX_BAD_INPUT;
    }
    close_engine(runner);
    runner->options.variants = variants;
    return ANAX_OK;
}

AnaxStatus anax_runner_set_threads(AnaxRunner *runner, unsigned threads) {
    if (!runner || threads > ANAX_MAX_THREADS) {
        return ANAX_BAD_INPUT;
    }
    close_engine(runner);
    runner->options.threads = threads;
    return ANAX_OK;
}

AnaxStatus anax_runner_set_output(AnaxRunner *runner, const char *folder, AnaxError *error) {
    REFUSE_NULL(runner);
    if (folder && check_folder_name(folder, error) != ANAX_OK) {
        return ANAX_BAD_INPUT;
    }
    char *copy = folder ? strdup(folder) : NULL;
    if (folder && !copy) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    free(runner->folder);
    runner->campaign.folder.path = runner->folder = copy;
    return ANAX_OK;
}

AnaxStatus anax_runner_set_fresh(AnaxRunner *runner, bool fresh) {
    if (!runner) {
        return ANAX_BAD_INPUT;
    }
    runner->campaign.fresh = fresh;
    return ANAX_OK;
}

AnaxStatus anax_runner_set_shard(AnaxRunner *runner, unsigned index, unsigned count,
                                 AnaxError *error) {
    REFUSE_NULL(runner);
    const Shard shard = {index, count};
    const AnaxStatus status = check_shard(shard, error);
    runner->campaign.shard = status == ANAX_OK ? shard : runner->campaign.shard;
    return status;
}

AnaxStatus anax_runner_select(const AnaxRunner *runner, const AnaxSweep *sweep, bool *selected,
                              AnaxError *error) {
    REFUSE_NULL(runner);
    REFUSE_NULL(sweep);
    REFUSE_NULL(selected);
    const Shard shard = runner->campaign.shard;
    uint32_t *shards = is_whole(shard) ? NULL : shards_of_points(sweep, shard.count);
    if (!is_whole(shard) && !shards) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    for (size_t index = 0; index < sweep->point_count; index++) {
        selected[index] = !shards || shards[index] == shard.index;
    }
    free(shards);
    return ANAX_OK;
}

AnaxStatus anax_runner_on_notice(AnaxRunner *runner, AnaxNoticeCallback callback, void *context) {
    if (!runner) {
        return ANAX_BAD_INPUT;
    }
    runner->campaign.folder.notice = callback;
    runner->campaign.folder.notice_context = context;
    return ANAX_OK;
}

AnaxStatus anax_runner_on_row(AnaxRunner *runner, AnaxRowCallback callback, void *context) {
    if (!runner) {
        return ANAX_BAD_INPUT;
    }
    runner->campaign.rows = (RowSink){callback, context};
    return ANAX_OK;
}

AnaxStatus anax_runner_on_progress(AnaxRunner *runner, AnaxProgressCallback callback,
                                   void *context) {
    if (!runner) {
        return ANAX_BAD_INPUT;
    }
    runner->campaign.on_progress = callback;
    runner->campaign.progress_context = context;
    return ANAX_OK;
}

AnaxStatus anax_runner_stop(AnaxRunner *runner) {
    if (!runner) {
        return ANAX_BAD_INPUT;
    }
    runner->campaign.stop = true;
    return ANAX_OK;
}

double anax_runner_share_done(const AnaxRunner *runner) {
    if (!runner) {
        return NAN;
    }
    return runner->campaign.share_done;
}

const char *anax_runner_hardware(const AnaxRunner *runner) {
    if (!runner) {
        return NULL;
    }
    return runner->engine ? engine_description(runner->engine) : NULL;
}

const char *anax_runner_warning(const AnaxRunner *runner) {
    if (!runner) {
        return NULL;
    }
    const char *warning = runner->engine ? engine_warning(runner->engine) : "";
    return *warning ? warning : NULL;
}

AnaxStatus anax_sweep_memory(const AnaxSweep *sweep, uint64_t *largest, uint64_t *total) {
    if (!sweep || !largest || !total) {
        return ANAX_BAD_INPUT;
    }
    *largest = 0;
    *total = 0;
    for (size_t index = 0; index < sweep->point_count; index++) {
        Point point;
        sweep_point(sweep, index, &point);
        point = heaviest_trial(point);
        uint64_t bytes = point_memory(&point);
        *largest = bytes > *largest ? bytes : *largest;
        *total = bytes > UINT64_MAX - *total ? UINT64_MAX : *total + bytes;
    }
    return ANAX_OK;
}

static AnaxStatus admit(AnaxRunner *runner, const AnaxSweep *sweep, bool tries_kernels,
                        AnaxError *error) {
    if (!runner->engine) {
        Engine *engine = NULL;
        AnaxStatus status = engine_open(&runner->options, &engine, error);
        if (status != ANAX_OK) {
            return status;
        }
        runner->engine = engine;
    }
    enum {
        LONG_CORE_HOURS = 10
    };
    Forecast forecast = {0};
    bool has_messages = false;
    for (size_t index = 0; index < sweep->point_count; index++) {
        Point point;
        AnaxError cause;
        sweep_point(sweep, index, &point);
        package_load(point.tuner);
        forecast_with_search(&forecast, &point);
        has_messages |= first_job_that(&point, sends_messages) < MAX_JOBS;
        point = heaviest_trial(point);
        AnaxStatus status = engine_admit(runner->engine, &point, &cause);
        if (status != ANAX_OK) {
            AnaxRow row;
            row_fill(&row, sweep, index, NULL);
            return FAIL(error, status, "%s: %s", row.label, cause.message);
        }
    }
    if (!is_whole(runner->campaign.shard)) {
        forecast_divide(&forecast, runner->campaign.shard.count);
    }
    const double core_hours = seconds_on_cpu(&forecast, 1) / 3600;
    if (has_messages && core_hours > LONG_CORE_HOURS && !runner->has_told_of_length) {
        runner->has_told_of_length = true;
        folder_notice(
            &runner->campaign.folder,
            "on a CPU this is roughly %.0f core-hours of work; it falls in proportion as phit_bytes makes the packets larger",
            core_hours);
    }
    return engine_plan(runner->engine, &forecast, tries_kernels, error);
}

AnaxStatus anax_runner_admit(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error) {
    REFUSE_NULL(runner);
    REFUSE_NULL(sweep);
    return admit(runner, sweep, false, error);
}

static AnaxStatus proofread(const AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error) {
    const Proofreader reader = {runner->campaign.folder.notice,
                                runner->campaign.folder.notice_context};
    AnaxStatus status = ANAX_OK;
    for (size_t index = 0;
         sweep->has_user_modules && status == ANAX_OK && index < sweep->point_count; index++) {
        Point point;
        sweep_point(sweep, index, &point);
        status = proofread_modules(&reader, &point, error);
    }
    return status;
}

static AnaxStatus check_folder_is_given(const AnaxRunner *runner, const AnaxSweep *sweep,
                                        AnaxError *error) {
    if (runner->folder) {
        return ANAX_OK;
    }
    if (runner->campaign.fresh) {
        return FAIL(error, ANAX_BAD_INPUT, "--fresh needs --out DIR, the folder to empty");
    }
    for (const ObservationKind *kind = OBSERVATIONS; kind < OBSERVATIONS + OBSERVATION_KINDS;
         kind++) {
        if (kind->needs_folder && sweep_observes(sweep, kind)) {
            return FAIL(error, ANAX_BAD_INPUT, "%s writes DIR/%s, so it needs --out DIR",
                        KEYS[kind->key].name, kind->file);
        }
    }
    return ANAX_OK;
}

AnaxStatus anax_runner_run(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error) {
    REFUSE_NULL(runner);
    REFUSE_NULL(sweep);
    runner->campaign.share_done = 0;
    AnaxStatus status = check_folder_is_given(runner, sweep, error);
    if (status == ANAX_OK) {
        // A card that fails its first use must be refused before a folder is emptied.
        status = admit(runner, sweep, runner->campaign.fresh, error);
    }
    status = status == ANAX_OK ? proofread(runner, sweep, error) : status;
    if (status == ANAX_OK) {
        status = campaign_run(runner->engine, sweep, &runner->campaign, error);
    }
    if (status == ANAX_OK) {
        runner->campaign.share_done = 1;
    }
    runner->campaign.stop = false;
    return status;
}

AnaxStatus anax_runner_prepare(AnaxRunner *runner, const AnaxSweep *sweep, AnaxError *error) {
    REFUSE_NULL(runner);
    REFUSE_NULL(sweep);
    if (!runner->folder) {
        return FAIL(error, ANAX_BAD_INPUT, "--out DIR is needed, the folder for the results");
    }
    if (proofread(runner, sweep, error) != ANAX_OK) {
        return ANAX_BAD_INPUT;
    }
    Store store = {.folder = runner->campaign.folder, .sweep = sweep};
    const AnaxStatus status = store_open(&store, runner->campaign.fresh, error);
    store_close(&store);
    return status == ANAX_IO_FAILED ? ANAX_BAD_INPUT : status;
}
