// anax export: writes a workload as a trace.
#include "anax/workload.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/request.h"

#include <string.h>

static const char HELP[] =
    "Usage: anax export [FILE.ini] key=value ... --out FILE [OPTIONS]\n\n"
    "Writes one point's datacenter flows, collective or training as a trace.\n\n"
    "  --out FILE     The trace\n"
    "  --format NAME  goal, vef or vef3 (default: the ending of FILE)\n"
    "  --job N        Of several jobs, the one to write (default: 1)\n\n"
    "Example: anax export traffic=allreduce ranks=16 message_bytes=4MiB --out ring.goal\n";

enum {
    OPTION_FORMAT = FIRST_FREE_OPTION,
    OPTION_JOB
};

static const struct option OPTIONS[] = {
    {"out", required_argument, NULL, OPTION_OUT},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"job", required_argument, NULL, OPTION_JOB},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

static bool find_format(const char *name, AnaxTraceFormat *format) {
    static const char *const NAMES[] = {
        [ANAX_FORMAT_GOAL] = "goal", [ANAX_FORMAT_VEF] = "vef", [ANAX_FORMAT_VEF3] = "vef3"};
    for (*format = 0; *format < sizeof NAMES / sizeof *NAMES; ++*format) {
        if (strcasecmp(name, NAMES[*format]) == 0) {
            return true;
        }
    }
    print_message("--format, or else the ending of the file's name, must be goal, vef or vef3");
    return false;
}

static int export_request(Request *request, int argc, char **argv) {
    const char *path = NULL, *format_name = NULL;
    unsigned job = 1;
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (option == OPTION_OUT || option == OPTION_FORMAT) {
            *(option == OPTION_OUT ? &path : &format_name) = optarg;
        } else if (option == OPTION_JOB ? !parse_count("--job", optarg, 4, &job)
                                        : !request_read(request, OPTIONS, option)) {
            return EXIT_BAD_INPUT;
        }
    }
    if (!path) {
        print_message("export needs --out FILE; see `anax export --help`");
        return EXIT_BAD_INPUT;
    }
    const char *ending = strrchr(path, '.');
    AnaxTraceFormat format;
    if (!find_format(format_name ? format_name : ending ? ending + 1 : "", &format)) {
        return EXIT_BAD_INPUT;
    }
    AnaxSweep *sweep = NULL;
    int exit_status = request_one_point(request, &sweep);
    if (exit_status == EXIT_DONE) {
        AnaxError error;
        const AnaxStatus status = anax_export(sweep, 0, job, format, path, &error);
        exit_status = check(status, &error) ? EXIT_DONE : exit_status_of(status);
    }
    anax_sweep_free(sweep);
    return exit_status;
}

int command_export(int argc, char **argv) {
    Request request;
    const int status = request_open(&request) ? export_request(&request, argc, argv) : EXIT_FAILED;
    request_close(&request);
    return status;
}
