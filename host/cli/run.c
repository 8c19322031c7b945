// anax run: from the command line to an exit status.
#include "anax/anax.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"
#include "host/cli/output.h"

#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: anax run [FILE.ini] [key=value ...] [OPTIONS]\n\n"
    "Simulates every combination of the values given. A value may be a list\n"
    "(routing=min,ugal) or a range, start:stop:step (load=0.1:1:0.1, seed=1:8).\n"
    "`anax keys` describes the keys. A terminal gets a table, and a pipe gets CSV.\n\n"
    "  --out DIR       Also write DIR/results.csv\n"
    "  --backend NAME  cpu, cuda, or auto (the default): a GPU if one works\n"
    "  --threads N     CPU threads (default: every core allowed)\n"
    "  --dry-run       List the points and their memory, and run nothing\n"
    "  --skip-invalid  List and drop impossible points instead of refusing the sweep\n\n"
    "Exit status: 0 done; 1 a point deadlocked or failed, or a write failed;\n"
    "2 bad input, with nothing run.\n";

enum {
    OPTION_OUT = 256,
    OPTION_BACKEND,
    OPTION_THREADS,
    OPTION_DRY_RUN,
    OPTION_SKIP_INVALID
};

static const struct option OPTIONS[] = {
    {"out", required_argument, NULL, OPTION_OUT},
    {"backend", required_argument, NULL, OPTION_BACKEND},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"dry-run", no_argument, NULL, OPTION_DRY_RUN},
    {"skip-invalid", no_argument, NULL, OPTION_SKIP_INVALID},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

typedef struct {
    AnaxExperiment *experiment;
    AnaxRunner *runner;
    AnaxBackend backend;
    unsigned threads;
    bool dry_run;
} Request;

static bool succeeded(AnaxStatus status, const AnaxError *error) {
    if (status != ANAX_OK) {
        print_message("%s", error->message);
    }
    return status == ANAX_OK;
}

static void print_notice(void *context, const char *message) {
    (void)context;
    print_message("%s", message);
}

// A path may hold "=" too, as in results/h=8/sweep.ini.
static bool is_setting(const char *word) {
    const char *extension = strrchr(word, '.');
    return word[strcspn(word, "=/")] == '=' && !(extension && strcmp(extension, ".ini") == 0);
}

// As in threads=4 or dry-run.
static const struct option *option_without_dashes(const char *word) {
    size_t length = strcspn(word, "=");
    for (const struct option *option = OPTIONS; option->name; option++) {
        if (strlen(option->name) == length && strncmp(word, option->name, length) == 0) {
            return option;
        }
    }
    return NULL;
}

static bool read_word(AnaxExperiment *experiment, const char *word) {
    AnaxError error;
    const struct option *option = option_without_dashes(word);
    if (option && access(word, F_OK) != 0) {
        print_message("%s is an option, not a key: write --%s", option->name, word);
        return false;
    }
    if (is_setting(word)) {
        return succeeded(anax_experiment_read_argument(experiment, word, &error), &error);
    }
    if (!strchr(word, '/') && !strstr(word, ".ini") && access(word, F_OK) != 0) {
        print_message(
            "\"%s\" is neither a file nor key=value; write a setting without spaces, as in load=0.1,0.2",
            word);
        return false;
    }
    return succeeded(anax_experiment_read_file(experiment, word, &error), &error);
}

static bool read_option(Request *request, int option) {
    AnaxError error;
    switch (option) {
    case OPTION_WORD:
        return read_word(request->experiment, optarg);
    case OPTION_OUT:
        if (strncmp(optarg, "--", 2) == 0) {
            print_message("--out needs a folder, not the option %s", optarg);
            return false;
        }
        return succeeded(anax_runner_set_output(request->runner, optarg, &error), &error);
    case OPTION_BACKEND:
        return parse_backend(optarg, &request->backend);
    case OPTION_THREADS:
        return parse_threads(optarg, &request->threads);
    case OPTION_DRY_RUN:
        request->dry_run = true;
        return true;
    case OPTION_SKIP_INVALID:
        anax_experiment_skip_invalid(request->experiment, true);
        return true;
    default:
        return false;
    }
}

static int run_sweep(const Request *request, const AnaxSweep *sweep) {
    AnaxError error;
    anax_runner_set_backend(request->runner, request->backend);
    anax_runner_set_threads(request->runner, request->threads);
    if (!succeeded(anax_runner_admit(request->runner, sweep, &error), &error)) {
        return EXIT_BAD_INPUT;
    }
    if (request->backend == ANAX_BACKEND_AUTO) {
        print_message("using %s", anax_runner_hardware(request->runner));
    }
    size_t failed_points = 0;
    AnaxStatus status = request->dry_run
                            ? output_points(sweep, &error)
                            : output_results(request->runner, sweep, &failed_points, &error);
    const char *warning = anax_runner_warning(request->runner);
    if (warning) {
        print_message("warning: a GPU failed, and its points ran again where they could: %s",
                      warning);
    }
    if (!succeeded(status, &error)) {
        return status == ANAX_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
    }
    return failed_points ? EXIT_FAILED : EXIT_DONE;
}

static int serve(Request *request, int argc, char **argv) {
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (!read_option(request, option)) {
            return EXIT_BAD_INPUT;
        }
    }
    AnaxError error;
    AnaxSweep *sweep = NULL;
    anax_experiment_on_notice(request->experiment, print_notice, NULL);
    if (!succeeded(anax_sweep_plan(request->experiment, &sweep, &error), &error)) {
        return EXIT_BAD_INPUT;
    }
    int status = run_sweep(request, sweep);
    anax_sweep_free(sweep);
    return status;
}

int command_run(int argc, char **argv) {
    Request request = {0};
    AnaxError error;
    int status = EXIT_FAILED;
    if (succeeded(anax_experiment_create(&request.experiment, &error), &error) &&
        succeeded(anax_runner_create(&request.runner, &error), &error)) {
        status = serve(&request, argc, argv);
    }
    anax_runner_free(request.runner);
    anax_experiment_free(request.experiment);
    return status;
}
