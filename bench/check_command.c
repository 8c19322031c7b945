// The command line of `anax check`.
#include "bench/check.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"

#include <stdio.h>
#include <string.h>

static const char HELP[] =
    "Usage: anax check [key=value ...] [--backend auto|cpu|cuda] [--threads N] [--quick]\n"
    "                  [--variants auto|builtin|compile]\n\n"
    "Runs points that cover every mechanism on a plain cycle-by-cycle schedule, on the tuned CPU\n"
    "path and on the GPU, with each of its kernels and geometries, and names the first point and\n"
    "window in which they differ. With keys, checks that one point instead.\n\n"
    "With a module of your own, as in routing=./mine.h, it also tries load=1. For a routing it\n"
    "tells whether every packet arrives, and prints any cycle among the channels.\n\n"
    "  --backend   auto (default) includes the GPU if one works; cuda insists on it\n"
    "  --variants  auto (default) checks the built-in ones, and a few compiled ones if there is\n"
    "              a compiler; compile insists on one for every point, which takes minutes\n"
    "  --threads   CPU threads (default: all)\n"
    "  --quick     small, short points only\n\n"
    "Exit status: 0 all agree; 1 a difference, a cycle or a failure; 2 bad input, or no GPU under cuda.\n";

static bool add_word(CheckRequest *request, const char *word) {
    if (!strchr(word, '=')) {
        print_message("expected key=value, not \"%s\"; check takes no experiment file", word);
        return false;
    }
    const size_t used = strlen(request->own_point);
    const size_t room = sizeof request->own_point - used;
    if ((size_t)snprintf(request->own_point + used, room, used ? " %s" : "%s", word) >= room) {
        print_message("the keys are longer than %zu characters", sizeof request->own_point - 1);
        return false;
    }
    return true;
}

static bool read_request(int argc, char **argv, CheckRequest *request, bool *wants_help) {
    static const struct option OPTIONS[] = {
        {"backend", required_argument, NULL, 'b'}, {"variants", required_argument, NULL, 'v'},
        {"threads", required_argument, NULL, 't'}, {"quick", no_argument, NULL, 'q'},
        {"help", no_argument, NULL, OPTION_HELP},  {0}};
    bool valid = true;
    for (int option = 0; valid && (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        request->quick |= option == 'q';
        *wants_help |= option == OPTION_HELP;
        valid = option != OPTION_REFUSED &&
                (option != 'b' || parse_backend(optarg, &request->backend)) &&
                (option != 'v' || parse_variants(optarg, &request->variants)) &&
                (option != 't' || parse_threads(optarg, &request->threads)) &&
                (option != OPTION_WORD || add_word(request, optarg));
    }
    return valid;
}

int command_check(int argc, char **argv) {
    CheckRequest request = {0};
    bool wants_help = false;
    if (!read_request(argc, argv, &request, &wants_help)) {
        return EXIT_BAD_INPUT;
    }
    if (wants_help) {
        fputs(HELP, stdout);
        return EXIT_DONE;
    }
    return run_check(&request);
}
