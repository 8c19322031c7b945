#include "bench/campaign.h"

#include "anax/store.h"
#include "core/clock.h"
#include "host/cli/message.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    AnaxBackend backend;
    unsigned threads, points;
    char folder[32];
} Campaign;

static bool run_campaign(const Campaign *campaign) {
    char seeds[32];
    snprintf(seeds, sizeof seeds, "1:%u", campaign->points);
    AnaxError error;
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxRunner *runner = NULL;
    AnaxStore *store = NULL;
    bool ran = check(anax_experiment_create(&experiment, &error), &error) &&
               check(anax_experiment_set(experiment, "h", "1", &error), &error) &&
               check(anax_experiment_set(experiment, "warmup", "0", &error), &error) &&
               check(anax_experiment_set(experiment, "cycles", "200", &error), &error) &&
               check(anax_experiment_set(experiment, "seed", seeds, &error), &error) &&
               check(anax_sweep_plan(experiment, &sweep, &error), &error) &&
               check(anax_runner_create(&runner, &error), &error);
    if (ran) {
        anax_runner_set_backend(runner, campaign->backend);
        anax_runner_set_threads(runner, campaign->threads);
        ran = check(anax_runner_set_output(runner, campaign->folder, &error), &error) &&
              check(anax_runner_run(runner, sweep, &error), &error) &&
              check(anax_store_open(campaign->folder, NULL, NULL, &store, &error), &error);
    }
    if (ran && anax_store_count(store, ANAX_COUNT_FINISHED) != campaign->points) {
        print_message("some of the campaign's points failed");
        ran = false;
    }
    anax_store_free(store);
    anax_runner_free(runner);
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
    return ran;
}

// A process of its own gives each run its own peak of memory.
static bool time_campaign(const Campaign *campaign, const char *step) {
    const double start = seconds_now();
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        _exit(!run_campaign(campaign));
    }
    int ending = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &ending, 0, &usage) != child || ending != 0) {
        print_message("the campaign of %u points did not finish", campaign->points);
        return false;
    }
    printf(isatty(STDOUT_FILENO) ? "%-7s %8u %8.2f %9.1f\n" : "%s,%u,%.2f,%.1f\n", step,
           campaign->points, seconds_now() - start, (double)usage.ru_maxrss / 1024);
    return true;
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *place) {
    (void)file;
    (void)type;
    (void)place;
    return remove(path);
}

bool time_campaigns(AnaxBackend backend, unsigned threads, unsigned points) {
    printf(isatty(STDOUT_FILENO) ? "%-7s %8s %8s %9s\n" : "%s,%s,%s,%s\n", "step", "points",
           "seconds", "peak_mib");
    const unsigned sizes[] = {(points + 9) / 10, points};
    bool timed = true;
    for (size_t size = 0; size < 2 && timed; size++) {
        Campaign campaign = {backend, threads, sizes[size], "anax-bench-XXXXXX"};
        if (!mkdtemp(campaign.folder)) {
            print_message("cannot make a folder here: %s", strerror(errno));
            return false;
        }
        timed = time_campaign(&campaign, "run") && time_campaign(&campaign, "resume");
        nftw(campaign.folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    }
    return timed;
}
