// anax diff: compares two sets of results.
#include "anax/report.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"

static const char HELP[] =
    "Usage: anax diff A B [OPTIONS]\n\n"
    "Compares two output folders or CSV files, matching rows by their keys, and lists\n"
    "the points that changed, are missing from B or were added in B.\n\n"
    "  --within-ci     Compare means over seeds: they agree if their 95% intervals overlap\n"
    "  --columns LIST  Compare only these results, as in latency_mean,accepted_load\n"
    "  --all           List every difference, not the first 50\n\n"
    "Exit status: 0 same; 1 different; 2 bad input.\n";

enum {
    OPTION_WITHIN_CI = 256,
    OPTION_COLUMNS,
    OPTION_ALL
};

static const struct option OPTIONS[] = {
    {"within-ci", no_argument, NULL, OPTION_WITHIN_CI},
    {"columns", required_argument, NULL, OPTION_COLUMNS},
    {"all", no_argument, NULL, OPTION_ALL},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

int command_diff(int argc, char **argv) {
    AnaxDiffOptions options = {0};
    const char *paths[2] = {0};
    size_t count = 0;
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        switch (option) {
        case OPTION_HELP:
            fputs(HELP, stdout);
            return EXIT_DONE;
        case OPTION_WORD:
            paths[count++ > 0] = optarg;
            break;
        case OPTION_WITHIN_CI:
            options.within_ci = true;
            break;
        case OPTION_COLUMNS:
            options.columns = optarg;
            break;
        case OPTION_ALL:
            options.list_all = true;
            break;
        default:
            return EXIT_BAD_INPUT;
        }
    }
    if (count != 2 || !*paths[0] || !*paths[1]) {
        print_message("diff takes two folders or CSV files; see `anax diff --help`");
        return EXIT_BAD_INPUT;
    }
    AnaxError error;
    bool same = false;
    if (anax_diff(paths[0], paths[1], &options, stdout, &same, &error) != ANAX_OK) {
        print_message("%s", error.message);
        return EXIT_BAD_INPUT; // As in diff(1), so that trouble never passes for a difference.
    }
    return same ? EXIT_DONE : EXIT_FAILED;
}
