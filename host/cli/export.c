// anax export: writes a workload as a trace, or a run's flows as an FCT file.
#include "anax/workload.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/request.h"
#include "host/export/fct_file.h"

#include <stdlib.h>
#include <string.h>

static const char HELP[] =
    "Usage: anax export [FILE.ini] key=value ... --out FILE [OPTIONS]\n"
    "       anax export DIR --format hpcc|conweave --out FILE [--row N] [--job N]\n\n"
    "Writes one point's datacenter flows, collective or training as a trace; or the\n"
    "flows.csv of a run's folder as the FCT file of HPCC or ConWeave.\n\n"
    "  --out FILE     What to write\n"
    "  --format NAME  goal, vef or vef3 (default: the ending of FILE); hpcc or conweave\n"
    "  --row N        Of several rows in results.csv, the one whose flows to write\n"
    "  --job N        Of several jobs, the one to write (default: 1)\n\n"
    "Example: anax export traffic=allreduce ranks=16 message_bytes=4MiB --out ring.goal\n";

enum {
    OPTION_FORMAT = FIRST_FREE_OPTION,
    OPTION_JOB,
    OPTION_ROW
};

static const struct option OPTIONS[] = {
    {"out", required_argument, NULL, OPTION_OUT},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"job", required_argument, NULL, OPTION_JOB},
    {"row", required_argument, NULL, OPTION_ROW},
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
    print_message(
        "--format, or else the ending of the file's name, must be goal, vef or vef3; for a run's flows, --format hpcc or conweave");
    return false;
}

typedef struct {
    const char *path, *format_name;
    unsigned job, row;
    char **words; // What they are depends on the format, which may come after them.
    size_t word_count;
} Export;

static int export_flows(const Export *export, bool is_conweave) {
    if (export->word_count != 1) {
        print_message("--format %s takes the folder of a run with flows=yes, and no keys",
                      export->format_name);
        return EXIT_BAD_INPUT;
    }
    AnaxError error;
    const AnaxStatus status =
        export_fct_file(&(FctRequest){export->words[0], export->row, export->job, is_conweave},
                        export->path, &error);
    return check(status, &error) ? EXIT_DONE : exit_status_of(status);
}

static int export_trace(Request *request, const Export *export) {
    const char *ending = strrchr(export->path, '.');
    AnaxTraceFormat format;
    if (!find_format(export->format_name ? export->format_name
                     : ending            ? ending + 1
                                         : "",
                     &format)) {
        return EXIT_BAD_INPUT;
    }
    if (export->row != 0) {
        print_message("--row is for --format hpcc or conweave");
        return EXIT_BAD_INPUT;
    }
    for (size_t word = 0; word < export->word_count; word++) {
        optarg = export->words[word];
        if (!request_read(request, OPTIONS, OPTION_WORD)) {
            return EXIT_BAD_INPUT;
        }
    }
    AnaxSweep *sweep = NULL;
    int exit_status = request_one_point(request, &sweep);
    if (exit_status == EXIT_DONE) {
        AnaxError error;
        const AnaxStatus status = anax_export(sweep, 0, export->job, format, export->path, &error);
        exit_status = check(status, &error) ? EXIT_DONE : exit_status_of(status);
    }
    anax_sweep_free(sweep);
    return exit_status;
}

static int export_request(Request *request, char **words, int argc, char **argv) {
    Export export = {.job = 1, .words = words};
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (option == OPTION_OUT || option == OPTION_FORMAT) {
            *(option == OPTION_OUT ? &export.path : &export.format_name) = optarg;
        } else if (option == OPTION_WORD) {
            words[export.word_count++] = optarg;
        } else if (option == OPTION_JOB   ? !parse_count("--job", optarg, 4, &export.job)
                   : option == OPTION_ROW ? !parse_count("--row", optarg, INT32_MAX, &export.row)
                                          : !request_read(request, OPTIONS, option)) {
            return EXIT_BAD_INPUT;
        }
    }
    if (!export.path) {
        print_message("export needs --out FILE; see `anax export --help`");
        return EXIT_BAD_INPUT;
    }
    const bool is_conweave = export.format_name && strcasecmp(export.format_name, "conweave") == 0;
    return is_conweave || (export.format_name && strcasecmp(export.format_name, "hpcc") == 0)
               ? export_flows(&export, is_conweave)
               : export_trace(request, &export);
}

int command_export(int argc, char **argv) {
    Request request;
    char **words = calloc((size_t)argc, sizeof *words);
    const int status =
        request_open(&request) && words ? export_request(&request, words, argc, argv) : EXIT_FAILED;
    free((void *)words);
    request_close(&request);
    return status;
}
