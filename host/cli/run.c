// anax run and anax resume: from the command line to an exit status.
#include "anax/store.h"
#include "host/cli/commands.h"
#include "host/cli/interrupt.h"
#include "host/cli/message.h"
#include "host/cli/output.h"
#include "host/cli/request.h"
#include "host/config/sweep.h"

#include <signal.h>
#include <string.h>

#define HELP_ON_RUNNING                                                             \
    "  --shard I/N     Run part I of N, counting from 0\n"                          \
    "  --backend NAME  cpu, cuda, or auto (the default): whichever is faster\n"     \
    "  --variants NAME builtin, compile, or auto (the default): compile code for\n" \
    "                  the points' networks where that saves time\n"                \
    "  --threads N     CPU threads (default: every core allowed)\n"                 \
    "  --columns LIST  Print CSV with these columns, as in load,latency_mean, or\n" \
    "                  with `used`, those that some row fills\n"                    \
    "  --dry-run       List the points and their memory, and run nothing\n\n"       \
    "Exit status: 0 done; 1 a point deadlocked or failed, or a write failed;\n"     \
    "2 bad input, with nothing run.\n"

static const char RUN_HELP[] =
    "Usage: anax run [FILE] [key=value ...] [OPTIONS]\n\n"
    "Simulates every combination of the values given. A value may be a list\n"
    "(routing=min,ugal) or a range, start:stop:step (load=0.1:1:0.1, seed=1:8).\n"
    "`anax keys` describes the keys. A terminal gets a table, and a pipe gets CSV.\n"
    "FILE is an INI file, or one of BookSim's or FOGSim's, whose keys may follow it.\n\n"
    "  --points FILE   Take points from the rows of a CSV table\n"
    "  --skip-invalid  List and drop impossible points instead of refusing the sweep\n"
    "  --out DIR       Keep the results in DIR, and run only what it lacks\n"
    "  --fresh         Discard what DIR holds first\n" HELP_ON_RUNNING;

static const char RESUME_HELP[] =
    "Usage: anax resume DIR [OPTIONS]\n\n"
    "Runs what is left of the sweep that `anax run --out DIR` began.\n\n" HELP_ON_RUNNING;

enum {
    OPTIONS_OF_RUN_ALONE = 4
};

static const struct option OPTIONS[] = {
    {"points", required_argument, NULL, OPTION_POINTS},
    {"skip-invalid", no_argument, NULL, OPTION_SKIP_INVALID},
    {"out", required_argument, NULL, OPTION_OUT},
    {"fresh", no_argument, NULL, OPTION_FRESH},
    {"shard", required_argument, NULL, OPTION_SHARD},
    {"backend", required_argument, NULL, OPTION_BACKEND},
    {"variants", required_argument, NULL, OPTION_VARIANTS},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"columns", required_argument, NULL, OPTION_COLUMNS},
    {"dry-run", no_argument, NULL, OPTION_DRY_RUN},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

static int simulate(const Request *request, const AnaxSweep *sweep) {
    AnaxError error;
    size_t failed_points = 0;
    if (request->folder) {
        signal(SIGPIPE, SIG_IGN); // The write fails instead, and the run ends with its tables.
    }
    char expected[sizeof error.message];
    snprintf(expected, sizeof expected, "%s", anax_runner_hardware(request->runner));
    if (sweep->has_user_modules) {
        explain_crashes();
    }
    stop_on_interrupt(request->runner);
    const AnaxStatus status =
        output_results(request->runner, sweep, request->selection, &failed_points, &error);
    stop_on_interrupt(NULL);
    const char *warning = anax_runner_warning(request->runner);
    if (warning) {
        print_message("warning: a GPU failed, and its points ran again where they could: %s",
                      warning);
    }
    if (strcmp(anax_runner_hardware(request->runner), expected) != 0) {
        print_message("the points ran on %s", anax_runner_hardware(request->runner));
    }
    if (status == ANAX_STOPPED && was_interrupted()) {
        print_message(
            request->folder
                ? "stopped; finished points are kept, and the same command goes on from there"
                : "stopped; with --out DIR, a stopped sweep can be resumed");
        return EXIT_FAILED;
    }
    if (status == ANAX_NO_DEVICE) { // A card failed its first use, so nothing has run.
        check(status, &error);
        return EXIT_BAD_INPUT;
    }
    return check(status, &error) && failed_points == 0 ? EXIT_DONE : exit_status_of(status);
}

static int run_sweep(const Request *request, const AnaxSweep *sweep) {
    AnaxError error;
    if ((request->selection &&
         !check(selection_choose(request->selection, sweep, &error), &error)) ||
        !check(anax_runner_admit(request->runner, sweep, &error), &error)) {
        return EXIT_BAD_INPUT;
    }
    if (request->backend == ANAX_BACKEND_AUTO) {
        print_message("using %s", anax_runner_hardware(request->runner));
    }
    if (!request->dry_run) {
        return simulate(request, sweep);
    }
    const AnaxStatus status = output_points(request->runner, sweep, request->selection, &error);
    return check(status, &error) ? EXIT_DONE : exit_status_of(status);
}

static bool read_folder(Request *request, const char *word) {
    if (request->folder) {
        print_message("resume takes one folder and no keys; to change the sweep, use `anax run`");
        return false;
    }
    return request_set_folder(request, word);
}

static int serve(Request *request, bool resumes, int argc, char **argv) {
    const struct option *options = resumes ? OPTIONS + OPTIONS_OF_RUN_ALONE : OPTIONS;
    for (int option; (option = next_option(argc, argv, options)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(resumes ? RESUME_HELP : RUN_HELP, stdout);
            return EXIT_DONE;
        }
        if (!(resumes && option == OPTION_WORD ? read_folder(request, optarg)
                                               : request_read(request, options, option))) {
            return EXIT_BAD_INPUT;
        }
    }
    if (resumes && !request->folder) {
        print_message("resume needs the folder of a campaign");
        return EXIT_BAD_INPUT;
    }
    AnaxError error;
    AnaxSweep *sweep = NULL;
    if (!check(resumes ? anax_store_read_sweep(request->folder, &sweep, &error)
                       : anax_sweep_plan(request->experiment, &sweep, &error),
               &error)) {
        return EXIT_BAD_INPUT;
    }
    int status = run_sweep(request, sweep);
    anax_sweep_free(sweep);
    return status;
}

static int run_or_resume(bool resumes, int argc, char **argv) {
    Request request;
    const int status = request_open(&request) ? serve(&request, resumes, argc, argv) : EXIT_FAILED;
    request_close(&request);
    pass_interrupt_on();
    return status;
}

int command_run(int argc, char **argv) {
    return run_or_resume(false, argc, argv);
}

int command_resume(int argc, char **argv) {
    return run_or_resume(true, argc, argv);
}
