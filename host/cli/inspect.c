// anax inspect: describes a trace or a model.
#include "anax/workload.h"
#include "core/error.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/request.h"
#include "host/config/experiment.h"
#include "host/config/trace_shapes.h"
#include "host/driver/inspect_sizes.h"
#include "host/formats/csv_table.h"
#include "host/formats/text.h"
#include "host/formats/traces/chakra/finding.h"
#include "host/formats/traces/text_workload.h"
#include "workloads/presets/presets.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char HELP[] =
    "Usage: anax inspect FILE [key=value ...] [--out DIR]\n\n"
    "Counts the ranks, messages and bytes of a trace, or of one iteration of a model on\n"
    "8 ranks, and shows their sizes, the critical path and the traffic matrix. FILE may\n"
    "also be the name of a model, such as resnet50, a Hugging Face config.json, or a\n"
    "distribution of flow sizes. A text workload needs trace_ranks for more than the\n"
    "totals of its rows. With traffic=transformer, a model takes that workload's keys.\n\n"
    "  --out DIR  Also draw the matrix, as DIR/matrix.svg\n\n"
    "Example: anax inspect train.prototxt ranks=32 algorithm=double_tree\n";

static const struct option OPTIONS[] = {
    {"out", required_argument, NULL, OPTION_OUT},
    {"help", no_argument, NULL, OPTION_HELP},
    {0},
};

static bool set(AnaxExperiment *experiment, const char *key, const char *value, AnaxError *error) {
    char *word = NULL;
    if (asprintf(&word, "%s=%s", key, value) < 0) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory") == ANAX_OK;
    }
    const AnaxStatus status = experiment_assign(experiment, "command line", word, error);
    free(word);
    return status == ANAX_OK;
}

// Without the origin of the setting.
static const char *cause_in(const AnaxError *error) {
    const char *colon = strstr(error->message, ": ");
    return colon ? colon + 2 : error->message;
}

static bool names_model(const char *name) {
    for (size_t preset = 0; preset < NET_PRESETS; preset++) {
        if (strchr(name, '.') && equal_ignoring_case(name, NET_PRESET_NAMES[preset])) {
            return true;
        }
    }
    return has_ending(name, ".prototxt") || has_ending(name, ".pt") || has_ending(name, ".json") ||
           (!strpbrk(name, "./") && access(name, F_OK) != 0 && !names_chakra_trace(name) &&
            strcasecmp(name, "stencil") != 0 && strcasecmp(name, "hybrid") != 0);
}

static bool holds_config(const char *folder) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/config.json", folder);
    return access(path, F_OK) == 0;
}

// One row is more likely the start of a flow list that was cut short.
static bool read_flow_sizes(AnaxExperiment *experiment, const char *literal) {
    if (!set(experiment, "flow_sizes", literal, &(AnaxError){""})) {
        return false;
    }
    const Setting *setting = experiment->overrides.settings[JOB_KEY(flow_sizes)];
    return flow_sizes_of(value_list_at(&setting->values, 0))->count > 1 &&
           set(experiment, "traffic", "datacenter", NULL);
}

// A table or a folder may be either.
static bool read_subject(AnaxExperiment *experiment, const char *name) {
    char *literal = NULL;
    if (asprintf(&literal, "\"%s\"", name) < 0) {
        print_message("out of memory");
        return false;
    }
    AnaxError as_trace = {""}, as_model = {""};
    const bool is_model = names_model(name);
    const bool may_be_model = is_model || is_table_name(name) || holds_config(name);
    const bool is_read = (!is_model && set(experiment, "trace", literal, &as_trace) &&
                          set(experiment, "traffic", "trace", NULL)) ||
                         (may_be_model && set(experiment, "model", literal, &as_model) &&
                          set(experiment, "traffic", "training", NULL)) ||
                         (!is_model && read_flow_sizes(experiment, literal));
    free(literal);
    if (!is_read && *as_trace.message) {
        print_message("%s", cause_in(&as_trace));
    }
    if (!is_read && *as_model.message &&
        (!is_table_name(name) || strstr(as_trace.message, "header"))) {
        print_message("%s", cause_in(&as_model));
    }
    return is_read;
}

static bool is_given(const Scope *keys, size_t key, int64_t value) {
    return keys->settings[key] && value_list_at(&keys->settings[key]->values, 0) == value;
}

// Unless the user names a network, it is only there to hold any number of ranks.
static bool complete_settings(AnaxExperiment *experiment) {
    const Scope *keys = &experiment->overrides;
    const char *size = is_given(keys, KEY(traffic), TRAFFIC_TRANSFORMER) ? "data" : "ranks";
    const bool has_size = keys->settings[JOB_KEY(ranks)] || keys->settings[JOB_KEY(data)];
    const bool is_dragonfly =
        !keys->settings[KEY(topology)] || is_given(keys, KEY(topology), TOPOLOGY_DRAGONFLY);
    return (!keys->settings[JOB_KEY(model)] || has_size || set(experiment, size, "8", NULL)) &&
           (!is_dragonfly || keys->settings[KEY(h)] || set(experiment, "h", "32", NULL));
}

static bool read_setting(AnaxExperiment *experiment, char *word) {
    AnaxError error;
    const char *key = strsep(&word, "=");
    if (!word) {
        print_message("inspect takes one file, and then key=value");
    } else if (!set(experiment, key, word, &error)) {
        print_message("%s", cause_in(&error));
        return false;
    }
    return word != NULL;
}

// Without trace_ranks, only a small text workload that gives its own ranks is run. Returns whether
// the trace is another, which this has described.
static bool describe_rows_alone(const Scope *keys) {
    enum {
        MOST_ROWS_OF_ALL_RANKS = 100000
    };
    const Setting *setting = keys->settings[JOB_KEY(trace)];
    const int64_t trace = setting ? value_list_at(&setting->values, 0) : 0;
    const TextWorkload *workload = workload_in(trace);
    if (!workload || keys->settings[JOB_KEY(trace_ranks)] ||
        (workload->ranks != 0 &&
         (uint64_t)workload->ranks * workload->row_count <= MOST_ROWS_OF_ALL_RANKS)) {
        return false;
    }
    const TraceNotes *notes = trace_named(trace)->notes;
    for (uint32_t each = 0; each < notes->caveat_count; each++) {
        print_message("warning: %s", notes->caveats[each]);
    }
    fputs(notes->totals, stdout);
    print_message(
        "these are the rows as written; add trace_ranks=N%s for the messages, the critical path and the matrix",
        needs_first_dimension(workload) ? " and trace_dimension=N" : "");
    return true;
}

static int inspect_request(Request *request, int argc, char **argv) {
    const char *folder = NULL;
    size_t words = 0;
    for (int option; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (option == OPTION_HELP) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        if (option == OPTION_OUT) {
            folder = optarg;
        } else if (option != OPTION_WORD ||
                   !(words++ ? read_setting(request->experiment, optarg)
                             : read_subject(request->experiment, optarg))) {
            return EXIT_BAD_INPUT;
        }
    }
    if (words == 0) {
        print_message("inspect needs a file; see `anax inspect --help`");
        return EXIT_BAD_INPUT;
    }
    const Scope *keys = &request->experiment->overrides;
    if (describe_rows_alone(keys)) {
        return EXIT_DONE;
    }
    if (!complete_settings(request->experiment)) {
        return EXIT_FAILED;
    }
    AnaxSweep *sweep = NULL;
    int exit_status = request_one_point(request, &sweep);
    if (exit_status == EXIT_DONE) {
        AnaxError error;
        const AnaxStatus status = keys->settings[JOB_KEY(flow_sizes)]
                                      ? inspect_flow_sizes(sweep, stdout, &error)
                                      : anax_inspect(sweep, 0, stdout, folder, &error);
        exit_status = check(status, &error) ? EXIT_DONE : exit_status_of(status);
    }
    anax_sweep_free(sweep);
    return exit_status;
}

int command_inspect(int argc, char **argv) {
    Request request;
    const int status = request_open(&request) ? inspect_request(&request, argc, argv) : EXIT_FAILED;
    request_close(&request);
    return status;
}
