// anax status and anax merge.
#include "anax/store.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"

#include <math.h>

static const char STATUS_HELP[] =
    "Usage: anax status DIR\n\n"
    "Counts the points of a campaign, which may still be running. Writes nothing.\n";

static const char MERGE_HELP[] =
    "Usage: anax merge DIR\n\n"
    "Writes results.csv and the other tables from every point that has ended,\n"
    "whichever run or shard it came from.\n\n"
    "Exit status: 0 complete; 1 a point is missing, deadlocked or failed; 2 bad input.\n";

static const struct option OPTIONS[] = {{"help", no_argument, NULL, OPTION_HELP}, {0}};

static const char *const COUNT_NAMES[] = {
    [ANAX_COUNT_POINTS] = "points",         [ANAX_COUNT_FINISHED] = "finished",
    [ANAX_COUNT_SATURATED] = "  saturated", [ANAX_COUNT_STUCK] = "  stuck",
    [ANAX_COUNT_UNSTEADY] = "  not steady", [ANAX_COUNT_ERRORS] = "errors",
    [ANAX_COUNT_MISSING] = "missing",       [ANAX_COUNT_RUNNING] = "active runs",
};

static size_t points_left(const AnaxStore *store) {
    return anax_store_count(store, ANAX_COUNT_MISSING) + anax_store_count(store, ANAX_COUNT_ERRORS);
}

static void print_counts(const AnaxStore *store) {
    const char *state = points_left(store) == 0                       ? "complete"
                        : anax_store_count(store, ANAX_COUNT_RUNNING) ? "running"
                                                                      : "incomplete";
    printf("%-13s %s\n", "state", state);
    for (size_t what = 0; what < sizeof COUNT_NAMES / sizeof *COUNT_NAMES; what++) {
        printf("%-13s %zu\n", COUNT_NAMES[what], anax_store_count(store, (AnaxCount)what));
    }
    const long seconds = lround(anax_store_seconds(store));
    printf("%-13s %.0f%%\n", "work done", floor(100 * anax_store_share_done(store)));
    printf("%-13s %ld:%02ld:%02ld\n", "time taken", seconds / 3600, seconds / 60 % 60,
           seconds % 60);
}

static int look_into(const char *folder, bool merges) {
    AnaxError error;
    AnaxStore *store = NULL;
    const AnaxStatus status =
        (merges ? anax_store_merge : anax_store_open)(folder, print_notice, NULL, &store, &error);
    if (!check(status, &error)) {
        return exit_status_of(status);
    }
    print_counts(store);
    const size_t left = points_left(store);
    const size_t stuck = anax_store_count(store, ANAX_COUNT_STUCK);
    if (left > 0 && anax_store_count(store, ANAX_COUNT_RUNNING) == 0) {
        fflush(stdout);
        print_message("%zu point%s still to run; resume or submit the campaign again", left,
                      left == 1 ? " is" : "s are");
    }
    anax_store_free(store);
    return merges && left + stuck > 0 ? EXIT_FAILED : EXIT_DONE;
}

static int status_or_merge(bool merges, int argc, char **argv) {
    const char *folder = NULL;
    size_t words = 0;
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END; words++) {
        if (option == OPTION_HELP) {
            fputs(merges ? MERGE_HELP : STATUS_HELP, stdout);
            return EXIT_DONE;
        }
        if (option != OPTION_WORD) {
            return EXIT_BAD_INPUT;
        }
        folder = optarg;
    }
    if (words != 1) {
        print_message("%s takes one folder, that of a campaign", argv[0]);
        return EXIT_BAD_INPUT;
    }
    return look_into(folder, merges);
}

int command_status(int argc, char **argv) {
    return status_or_merge(false, argc, argv);
}

int command_merge(int argc, char **argv) {
    return status_or_merge(true, argc, argv);
}
