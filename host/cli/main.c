#include "anax/anax.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/config/shelves.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} Command;

static const Command COMMANDS[] = {
    {"run", "Simulate a sweep and print its results", command_run},
    {"resume", "Run what is left of a campaign", command_resume},
    {"submit", "Run a campaign as Slurm jobs", command_submit},
    {"status", "Count a campaign's finished and missing points", command_status},
    {"merge", "Write a campaign's tables from its runs and shards", command_merge},
    {"report", "Draw the figures of an output folder", command_report},
    {"diff", "Compare two sets of results", command_diff},
    {"convert", "Print a BookSim or FOGSim file as an INI file", command_convert},
    {"export", "Write a workload as a trace, or flows as an FCT file", command_export},
    {"inspect", "Describe a trace or a model without simulating", command_inspect},
    {"topology", "Describe and draw a network without simulating", command_topology},
    {"new", "Start a routing, traffic pattern or congestion control of your own", command_new},
    {"new-package", "Start a tuning package", command_new_package},
    {"keys", "Describe the keys and the result columns", command_keys},
    {"check", "Compare the GPU's results with the CPU's, or try a module", command_check},
    {"bench", "Measure the speed of each backend", command_bench},
};

enum {
    COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS
};

static void print_help(FILE *stream) {
    fputs("Anax simulates interconnection networks cycle by cycle, in batches, on a GPU or CPU.\n\n"
          "Usage: anax COMMAND [ARGUMENTS]\n"
          "       anax COMMAND --help\n"
          "       anax --version\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "  %-11s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
    }
    fputs("\nExample: anax run h=3 routing=min,valiant traffic=adv_global load=0.1:0.5:0.1\n",
          stream);
}

static void print_version(void) {
    const char *cuda = anax_cuda_version();
    printf("anax %s (%s%s)\n", anax_version(), cuda ? "CUDA " : "built without CUDA",
           cuda ? cuda : "");
}

static int dispatch(int argc, char **argv) {
    const char *name = argv[0];
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, COMMANDS[i].name) == 0) {
            return COMMANDS[i].run(argc, argv);
        }
    }
    if (strcmp(name, "help") == 0 && argc > 1) {
        return dispatch(2, (char *[]){argv[1], "--help", NULL});
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
        return EXIT_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        print_version();
        return EXIT_DONE;
    }
    if (strpbrk(name, "=.")) {
        print_message("unknown command \"%s\"; did you mean `anax run %s`?", name, name);
    } else {
        print_message("unknown command \"%s\"; `anax --help` lists the commands", name);
    }
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    // The next file opened would become standard output.
    if (fcntl(STDOUT_FILENO, F_GETFD) < 0) {
        print_message("standard output is closed");
        return EXIT_BAD_INPUT;
    }
    // Series names are UTF-8 whatever the user's locale, and the table needs their widths.
    setlocale(LC_CTYPE, "C.UTF-8");
    signal(SIGXFSZ, SIG_IGN); // A file size limit is then reported like a full disk.
    lease_begin();            // Never ended: some commands keep points after their sweep is freed.
    int status = dispatch(argc - 1, argv + 1);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE) {
        print_message("cannot write to standard output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return status;
}
