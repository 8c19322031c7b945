// `anax bench`: the fixed cases on each backend, alone and in a batch.
#include "bench/campaign.h"
#include "bench/geometry.h"
#include "bench/timing.h"
#include "bench/trace.h"
#include "host/cli/commands.h"
#include "host/cli/message.h"
#include "host/cli/options.h"
#include "host/config/dimensions.h"
#include "host/formats/csv_line.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    GPU_BATCH_ROUTERS = 80 * 2064, // As in a sweep of 80 points at h=8.
    MAX_BATCH = 100000,
    MAX_CYCLES = 100000000,
    COLUMNS = 9
};

typedef struct {
    AnaxBackend backend;
    unsigned threads, repeats, cycles, batch;
    uint64_t cases; // A bit for each; none means all.
    bool wants_help, wants_campaign, wants_trace, wants_geometry;
} Request;

// One way to run a case.
typedef struct {
    Engine *engine;
    unsigned threads; // Zero on a GPU.
    bool batched;
} Mode;

static void print_help(void) {
    puts(
        "Usage: anax bench [CASE ...] [--backend auto|cpu|cuda] [--threads N] [--repeats N]\n"
        "                  [--cycles N] [--batch N] [--geometry]\n\n"
        "Checks each case's digest, then times it alone and in a batch of seeds. Rates are medians\n"
        "and include set-up; points per hour are for runs of 10,000 cycles. A pipe gets CSV.\n\n"
        "  --backend   auto (default) times the CPU, and the GPU if one works\n"
        "  --threads   CPU threads, timed beside one thread (default: all)\n"
        "  --repeats   runs of each (default: 3)\n"
        "  --cycles    length of a run, instead of the case's own\n"
        "  --batch     points in a batch (default: one for each thread; 165,120 routers on a GPU)\n"
        "  --geometry  time the batch under each launch geometry of the GPU, and name the best\n"
        "              (default case: h8)\n\n"
        "Cases:");
    for (size_t index = 0; index < BENCH_CASE_COUNT; index++) {
        const BenchCase *each = &BENCH_CASES[index];
        printf("  %-13s %s cycles=%u\n", each->name, each->settings, each->cycles);
    }
    puts(
        "  campaign      by itself: stores and resumes 10,000 and 100,000 tiny points (or --batch),\n"
        "                in a temporary folder under the current one\n"
        "  trace         by itself: loads traces of 1 and 10 million messages (or --batch), from\n"
        "                temporary files of up to 1 GB in the current folder");
}

static bool choose_case(Request *request, const char *name) {
    if (strcmp(name, "campaign") == 0) {
        request->wants_campaign = true;
        return true;
    }
    if (strcmp(name, "trace") == 0) {
        request->wants_trace = true;
        return true;
    }
    for (size_t index = 0; index < BENCH_CASE_COUNT; index++) {
        if (strcmp(name, BENCH_CASES[index].name) == 0) {
            request->cases |= UINT64_C(1) << index;
            return true;
        }
    }
    print_message("unknown case \"%s\"; `anax bench --help` lists the cases", name);
    return false;
}

static bool read_option(int option, Request *request) {
    switch (option) {
    case 'b':
        return parse_backend(optarg, &request->backend);
    case 't':
        return parse_threads(optarg, &request->threads);
    case 'r':
        return parse_count("--repeats", optarg, MAX_REPEATS, &request->repeats);
    case 'c':
        return parse_count("--cycles", optarg, MAX_CYCLES, &request->cycles);
    case 'n':
        return parse_count("--batch", optarg, MAX_BATCH, &request->batch);
    case 'g':
        request->wants_geometry = true;
        return true;
    case OPTION_WORD:
        return choose_case(request, optarg);
    case OPTION_HELP:
        request->wants_help = true;
        return true;
    default:
        return false;
    }
}

static bool read_request(int argc, char **argv, Request *request) {
    static const struct option OPTIONS[] = {
        {"backend", required_argument, NULL, 'b'}, {"threads", required_argument, NULL, 't'},
        {"repeats", required_argument, NULL, 'r'}, {"cycles", required_argument, NULL, 'c'},
        {"batch", required_argument, NULL, 'n'},   {"geometry", no_argument, NULL, 'g'},
        {"help", no_argument, NULL, OPTION_HELP},  {0}};
    for (int option = 0; (option = next_option(argc, argv, OPTIONS)) != OPTION_END;) {
        if (!read_option(option, request)) {
            return false;
        }
    }
    return true;
}

// The last cell, the hardware, is free text.
static void print_line(const char *const cells[COLUMNS]) {
    if (isatty(STDOUT_FILENO)) {
        printf("%-13s %-7s %7s %6s %19s %13s %15s %13s  %s\n", cells[0], cells[1], cells[2],
               cells[3], cells[4], cells[5], cells[6], cells[7], cells[8]);
    } else {
        CsvLine line = {.stream = stdout};
        for (size_t column = 0; column < COLUMNS - 1; column++) {
            csv_line_add_word(&line, cells[column]);
        }
        csv_line_add_text(&line, cells[COLUMNS - 1]);
        csv_line_end(&line, NULL); // main reports a failed write.
    }
    fflush(stdout);
}

static void print_speed(const BenchCase *bench_case, const Mode *mode, size_t points,
                        const Speed *speed) {
    char numbers[6][32] = {""};
    if (mode->threads > 0) {
        snprintf(numbers[0], sizeof *numbers, "%u", mode->threads);
    }
    snprintf(numbers[1], sizeof *numbers, "%zu", points);
    snprintf(numbers[2], sizeof *numbers, "%.0f", speed->router_cycles_per_second);
    snprintf(numbers[3], sizeof *numbers, "%.0f", speed->packets_per_second);
    snprintf(numbers[4], sizeof *numbers, "%.0f", speed->points_per_hour);
    snprintf(numbers[5], sizeof *numbers, "%.1f", speed->mebibytes);
    print_line((const char *const[]){bench_case->name, mode->threads > 0 ? "cpu" : "cuda",
                                     numbers[0], numbers[1], numbers[2], numbers[3], numbers[4],
                                     numbers[5], engine_description(mode->engine)});
}

static size_t points_for(const Request *request, const Mode *mode, const Point *point) {
    if (!mode->batched) {
        return 1;
    }
    if (request->batch > 0) {
        return request->batch;
    }
    return mode->threads > 0 ? mode->threads : (size_t)(GPU_BATCH_ROUTERS / router_count(point));
}

static bool is_wanted(const Request *request, size_t index) {
    if (request->cases != 0) {
        return (request->cases >> index & 1) != 0;
    }
    return !request->wants_geometry || strcmp(BENCH_CASES[index].name, "h8") == 0;
}

static bool point_for(const Request *request, const BenchCase *bench_case, Point *point) {
    return bench_point(bench_case, request->cycles > 0 ? request->cycles : bench_case->cycles,
                       point);
}

static bool run_case(const Request *request, const BenchCase *bench_case, const Mode *modes,
                     size_t mode_count) {
    Point point;
    if (!point_for(request, bench_case, &point)) {
        return false;
    }
    uint64_t first_digest = 0;
    for (const Mode *mode = modes; mode < modes + mode_count; mode++) {
        const size_t points = points_for(request, mode, &point);
        Speed speed = {0};
        if (!(mode->batched || verify_case(bench_case, mode->engine)) ||
            !time_points(point, points, request->repeats, mode->engine, &speed)) {
            return false;
        }
        if (mode > modes && speed.digest != first_digest) {
            print_message("%s on %s gave another digest in its timed run; run `anax check`",
                          bench_case->name, engine_description(mode->engine));
            return false;
        }
        first_digest = speed.digest;
        print_speed(bench_case, mode, points, &speed);
    }
    return true;
}

static int run_cases(const Request *request, Engine *serial, Engine *threaded, Engine *chosen) {
    Mode modes[5];
    size_t count = 0;
    if (request->backend != ANAX_BACKEND_CUDA) {
        modes[count++] = (Mode){serial, 1, false};
        if (request->threads > 1) {
            modes[count++] = (Mode){threaded, request->threads, false};
        }
        if (request->threads > 1 || request->batch > 1) {
            modes[count++] = (Mode){threaded, request->threads, true};
        }
    }
    if (engine_backend(chosen) == ANAX_BACKEND_CUDA) {
        modes[count++] = (Mode){chosen, 0, false};
        modes[count++] = (Mode){chosen, 0, true};
    } else if (request->backend == ANAX_BACKEND_AUTO) {
        print_message("timing only the %s", engine_description(chosen));
    }
    print_line((const char *const[]){"case", "backend", "threads", "points", "router_cycles_per_s",
                                     "packets_per_s", "points_per_hour", "mib_per_point",
                                     "hardware"});
    for (size_t index = 0; index < BENCH_CASE_COUNT; index++) {
        if (is_wanted(request, index) && !run_case(request, &BENCH_CASES[index], modes, count)) {
            return EXIT_FAILED;
        }
    }
    return EXIT_DONE;
}

static int run_geometries(const Request *request) {
    if (request->backend == ANAX_BACKEND_CPU || request->wants_campaign || request->wants_trace) {
        print_message(
            "--geometry times simulations on a GPU; it cannot go with --backend cpu, campaign or trace");
        return EXIT_BAD_INPUT;
    }
    Engine *engine = NULL;
    if (!trial_engine((EngineOptions){.backend = ANAX_BACKEND_CUDA}, &engine)) {
        return EXIT_BAD_INPUT;
    }
    print_message("using %s", engine_description(engine));
    engine_close(engine);
    puts(GEOMETRY_HEADER);
    for (size_t index = 0; index < BENCH_CASE_COUNT; index++) {
        const BenchCase *each = &BENCH_CASES[index];
        Point point;
        if (is_wanted(request, index) &&
            !(point_for(request, each, &point) &&
              sweep_geometry(each, point, points_for(request, &(Mode){.batched = true}, &point),
                             request->repeats))) {
            return EXIT_FAILED;
        }
    }
    return EXIT_DONE;
}

int command_bench(int argc, char **argv) {
    Request request = {.threads = (unsigned)omp_get_max_threads(), .repeats = 3};
    if (!read_request(argc, argv, &request)) {
        return EXIT_BAD_INPUT;
    }
    if (request.wants_help) {
        print_help();
        return EXIT_DONE;
    }
    if (request.wants_campaign + request.wants_trace + (request.cases != 0) > 1) {
        print_message("the case %s runs by itself", request.wants_trace ? "trace" : "campaign");
        return EXIT_BAD_INPUT;
    }
    if (request.wants_geometry) {
        return run_geometries(&request);
    }
    if (request.wants_trace) {
        return time_trace_loading(request.batch > 0 ? request.batch : BENCH_TRACE_MESSAGES)
                   ? EXIT_DONE
                   : EXIT_FAILED;
    }
    if (request.wants_campaign) {
        const unsigned points = request.batch > 0 ? request.batch : MAX_BATCH;
        return time_campaigns(request.backend, request.threads, points) ? EXIT_DONE : EXIT_FAILED;
    }
    Engine *serial = NULL;
    Engine *threaded = NULL;
    Engine *chosen = NULL;
    int status = EXIT_BAD_INPUT;
    if (trial_engine((EngineOptions){ANAX_BACKEND_CPU, 1, false}, &serial) &&
        trial_engine((EngineOptions){ANAX_BACKEND_CPU, request.threads, false}, &threaded) &&
        trial_engine((EngineOptions){request.backend, request.threads, false}, &chosen)) {
        status = run_cases(&request, serial, threaded, chosen);
    }
    engine_close(serial);
    engine_close(threaded);
    engine_close(chosen);
    return status;
}
