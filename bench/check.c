// `anax check`: the fast schedules against the plain one, window by window.
#include "bench/cases.h"
#include "bench/comparison.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_CASES = 256
};

typedef struct {
    AnaxBackend backend;
    unsigned threads;
    bool quick, wants_help;
    char own_point[2048];
} Request;

typedef struct {
    Point points[MAX_CASES];
    const char *names[MAX_CASES];
    size_t count;
} Matrix;

static const char HELP[] =
    "Usage: anax check [key=value ...] [--backend auto|cpu|cuda] [--threads N] [--quick]\n\n"
    "Runs points that cover every mechanism on a plain cycle-by-cycle schedule, on the tuned CPU\n"
    "path and on the GPU, and names the first point and window in which they differ.\n"
    "With keys, checks that one point instead.\n\n"
    "  --backend   auto (default) includes the GPU if one works; cuda insists on it\n"
    "  --threads   CPU threads (default: all)\n"
    "  --quick     small, short points only\n\n"
    "Exit status: 0 all agree; 1 a difference or a failure; 2 bad input, or no GPU under cuda.\n";

static bool add_word(Request *request, const char *word) {
    const size_t used = strlen(request->own_point);
    const size_t room = sizeof request->own_point - used;
    if ((size_t)snprintf(request->own_point + used, room, used ? " %s" : "%s", word) >= room) {
        print_message("the keys are longer than %zu characters", sizeof request->own_point - 1);
        return false;
    }
    return true;
}

static bool read_request(int argc, char **argv, Request *request) {
    static const struct option OPTIONS[] = {{"backend", required_argument, NULL, 'b'},
                                            {"threads", required_argument, NULL, 't'},
                                            {"quick", no_argument, NULL, 'q'},
                                            {"help", no_argument, NULL, OPTION_HELP},
                                            {0}};
    bool valid = true;
    for (int option = 0; valid && (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        request->quick |= option == 'q';
        request->wants_help |= option == OPTION_HELP;
        valid = option != OPTION_REFUSED &&
                (option != 'b' || parse_backend(optarg, &request->backend)) &&
                (option != 't' || parse_threads(optarg, &request->threads)) &&
                (option != OPTION_WORD || add_word(request, optarg));
    }
    return valid;
}

static bool add_point(Matrix *matrix, const char *settings, const char *changes) {
    matrix->names[matrix->count] = changes;
    return trial_point(settings, changes, &matrix->points[matrix->count++]);
}

static bool build_matrix(const Request *request, Matrix *matrix) {
    if (*request->own_point != '\0') {
        return add_point(matrix, "", request->own_point);
    }
    for (const CheckCase *each = CHECK_CASES; each < CHECK_CASES + CHECK_CASE_COUNT; each++) {
        if (!(request->quick && each->is_large) &&
            !add_point(matrix, check_defaults(each, request->quick), each->settings)) {
            return false;
        }
    }
    return true;
}

static bool agrees(const Matrix *matrix, const Trial *reference, Engine *engine) {
    printf("%s: ", engine_description(engine));
    fflush(stdout);
    Trial trial = {.points = matrix->points, .count = matrix->count, .takes_fingerprints = true};
    bool same = trial_run(&trial, engine);
    if (!same) {
        puts("FAILED");
    }
    size_t windows = 0;
    for (size_t index = 0; same && index < matrix->count; index++) {
        AnaxError where;
        windows += trial.results[index].windows;
        if (results_differ(&matrix->points[index], &reference->results[index],
                           &trial.results[index], &where)) {
            printf("DIFFERS at point %zu (%s), %s\n", index + 1, matrix->names[index],
                   where.message);
            same = false;
        }
    }
    if (same) {
        printf("agrees in all %zu windows\n", windows);
    }
    trial_free(&trial);
    return same;
}

static int compare(const Request *request, const Matrix *matrix, Engine *chosen) {
    const bool has_gpu = engine_backend(chosen) == ANAX_BACKEND_CUDA;
    Engine *plain = NULL;
    Engine *tuned = NULL;
    Trial reference = {
        .points = matrix->points, .count = matrix->count, .takes_fingerprints = true};
    printf("Checking %zu point%s against the plain schedule.\n", matrix->count,
           matrix->count == 1 ? "" : "s");
    fflush(stdout);
    bool same = trial_engine((EngineOptions){ANAX_BACKEND_CPU, request->threads, true}, &plain) &&
                trial_engine((EngineOptions){ANAX_BACKEND_CPU, request->threads, false}, &tuned) &&
                trial_run(&reference, plain);
    if (same) {
        same = agrees(matrix, &reference, has_gpu ? tuned : chosen);
        if (has_gpu) {
            same = agrees(matrix, &reference, chosen) && same;
        } else {
            puts("No GPU was checked.");
        }
    }
    trial_free(&reference);
    engine_close(plain);
    engine_close(tuned);
    return same ? EXIT_DONE : EXIT_FAILED;
}

int command_check(int argc, char **argv) {
    Request request = {0};
    if (!read_request(argc, argv, &request)) {
        return EXIT_BAD_INPUT;
    }
    if (request.wants_help) {
        fputs(HELP, stdout);
        return EXIT_DONE;
    }
    Matrix matrix = {0};
    Engine *chosen = NULL;
    if (!build_matrix(&request, &matrix) ||
        !trial_engine((EngineOptions){request.backend, request.threads, false}, &chosen)) {
        return EXIT_BAD_INPUT;
    }
    AnaxError error;
    int status = EXIT_BAD_INPUT;
    if (engine_admit(chosen, matrix.points, &error) == ANAX_OK) {
        status = compare(&request, &matrix, chosen);
    } else {
        print_message("%s", error.message);
    }
    engine_close(chosen);
    return status;
}
