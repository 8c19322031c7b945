// anax topology: describes networks without simulating them.
#include "anax/topology.h"

#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/request.h"
#include "host/formats/csv_line.h"
#include "host/formats/number.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: anax topology [FILE.ini] [key=value ...] [OPTIONS]\n\n"
    "Prints each point's nodes, routers, links, radix, diameter, mean distance and the VCs\n"
    "that its routing needs, as CSV unless the output is a terminal. Distances count links\n"
    "between routers. mean_distance is over all pairs of different nodes, as hops_mean is\n"
    "under uniform traffic; mean_distance_with_self also pairs each node with itself.\n\n"
    "  --out DIR       Also write an edge list that graph= reads, and a picture\n"
    "  --points FILE   Take the points from a table\n"
    "  --skip-invalid  Drop the points that break a rule\n\n"
    "Example: anax topology topology=slimfly q=7 failed_links=0:10%:2%\n";

static const struct option OPTIONS[] = {
    {"out", required_argument, NULL, OPTION_OUT},
    {"points", required_argument, NULL, OPTION_POINTS},
    {"skip-invalid", no_argument, NULL, OPTION_SKIP_INVALID},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

static const struct {
    const char *name, *remark;
    int places;
} FACTS[] = {
    {"nodes", "", 0},
    {"routers", "", 0},
    {"links", " between routers", 0},
    {"radix", " ports in use, at most", 0},
    {"diameter", " links, between routers that have nodes", 0},
    {"mean_distance", " links, over all pairs of different nodes", 6},
    {"mean_distance_with_self", " links, if each node also pairs with itself", 6},
    {"local_vcs_needed", "", 0},
    {"global_vcs_needed", "", 0},
};

enum {
    FACT_COUNT = sizeof FACTS / sizeof *FACTS,
    FIRST_DISTANCE = 4,
    FIRST_VCS = 7
};

// Empty where it has no meaning.
static const char *fact_text(const AnaxTopology *network, size_t fact, char buffer[NUMBER_BYTES]) {
    const double values[FACT_COUNT] = {network->nodes,
                                       network->routers,
                                       network->links,
                                       network->radix,
                                       network->diameter,
                                       network->mean_distance,
                                       network->mean_distance_with_self,
                                       network->local_vcs,
                                       network->global_vcs};
    const bool is_void =
        (fact >= FIRST_DISTANCE && *network->fault) || (fact >= FIRST_VCS && values[fact] == 0);
    return number_format_figure(is_void ? NAN : values[fact], FACTS[fact].places, buffer);
}

static void print_lines(const AnaxSweep *sweep, const AnaxRow *row, const AnaxTopology *network) {
    if (anax_sweep_point_count(sweep) > 1) {
        printf("%s%s\n", anax_row_index(row) > 0 ? "\n" : "", anax_row_label(row));
    }
    for (size_t fact = 0; fact < FACT_COUNT; fact++) {
        char buffer[NUMBER_BYTES];
        if (*fact_text(network, fact, buffer)) {
            printf("%-24s %s%s\n", FACTS[fact].name, buffer, FACTS[fact].remark);
        }
    }
}

// Without a row, the header.
static AnaxStatus print_csv(const AnaxSweep *sweep, const AnaxRow *row, const AnaxTopology *network,
                            AnaxError *error) {
    CsvLine line = {.stream = stdout};
    const char *column = NULL;
    for (size_t each = 0; (column = anax_sweep_column(sweep, each)); each++) {
        if (anax_sweep_varies(sweep, column)) {
            csv_line_add_value(&line, row ? anax_row_text(row, column) : column);
        }
    }
    for (size_t fact = 0; fact < FACT_COUNT; fact++) {
        csv_line_add_word(&line, row ? fact_text(network, fact, (char[NUMBER_BYTES]){0})
                                     : FACTS[fact].name);
    }
    return csv_line_end(&line, error);
}

static int describe_all(const AnaxSweep *sweep, const char *folder) {
    const bool is_terminal = isatty(STDOUT_FILENO);
    AnaxError error;
    AnaxStatus status = is_terminal ? ANAX_OK : print_csv(sweep, NULL, NULL, &error);
    bool has_fault = false;
    for (size_t index = 0; status == ANAX_OK && index < anax_sweep_point_count(sweep); index++) {
        AnaxRow *row = NULL;
        AnaxTopology network;
        status = anax_topology_describe(sweep, index, &network, &error);
        status = status == ANAX_OK ? anax_sweep_point(sweep, index, &row, &error) : status;
        if (status == ANAX_OK && is_terminal) {
            print_lines(sweep, row, &network);
        } else if (status == ANAX_OK) {
            status = print_csv(sweep, row, &network, &error);
        }
        if (status == ANAX_OK && *network.fault) {
            print_message("%s: %s", anax_row_label(row), network.fault);
            has_fault = true;
        }
        anax_row_free(row);
        if (status == ANAX_OK && folder) {
            status = anax_topology_write(sweep, index, folder, &error);
        }
    }
    return !check(status, &error) ? exit_status_of(status) : has_fault ? EXIT_FAILED : EXIT_DONE;
}

static void print_unless_own_doing(void *context, const char *message) {
    if (!strstr(message, "allow_deadlock=yes: has no effect")) {
        print_notice(context, message);
    }
}

static int topology_request(Request *request, int argc, char **argv) {
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (!request_read(request, OPTIONS, option)) {
            return EXIT_BAD_INPUT;
        }
    }
    // Nothing runs, so a network may need more VCs than it has.
    AnaxError error;
    AnaxSweep *sweep = NULL;
    anax_experiment_on_notice(request->experiment, print_unless_own_doing, NULL);
    AnaxStatus status = anax_experiment_set(request->experiment, "allow_deadlock", "yes", &error);
    status = status == ANAX_OK ? anax_sweep_plan(request->experiment, &sweep, &error) : status;
    const int exit_status =
        check(status, &error) ? describe_all(sweep, request->folder) : exit_status_of(status);
    anax_sweep_free(sweep);
    return exit_status;
}

int command_topology(int argc, char **argv) {
    Request request;
    const int status =
        request_open(&request) ? topology_request(&request, argc, argv) : EXIT_FAILED;
    request_close(&request);
    return status;
}
