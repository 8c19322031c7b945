#include "bench/check.h"

#include "bench/cases.h"
#include "bench/check_routing.h"
#include "bench/transcript.h"
#include "bench/trial.h"
#include "host/cli/commands.h"
#include "host/cli/interrupt.h"
#include "host/cli/message.h"
#include "host/config/rules.h"
#include "host/config/user_modules.h"
#include "host/engine/compile.h"
#include "host/engine/variants/proofreading.h"
#include "kernels/schedule/gpu/launch.h"

enum {
    MAX_CASES = 256,
    // What a schedule treats in a way of its own.
    SCHEDULED_FEATURES = HAS_MESSAGES | HAS_WIDE_ROUTERS | HAS_ROUTER_KINDS
};

#define SCHEDULED_MODULES                                                                   \
    (MODULE_BIT(pb) | MODULE_BIT(contention) | MODULE_BIT(ugal_global) | MODULE_BIT(acor) | \
     MODULE_BIT(throttling))

typedef struct {
    Point points[MAX_CASES];
    const char *names[MAX_CASES];
    size_t count;
    AnaxVariants variants; // Built in, or compiled.
    bool is_quick;
    Trial reference;
} Matrix;

// Some of the matrix's points, which run as one job.
typedef struct {
    size_t indices[MAX_CASES];
    size_t count;
} Selection;

typedef struct {
    size_t points, windows;
    uint32_t kernels;    // A bit for each.
    bool lacks_variants; // Some points could not be compiled, and ran on built-in code.
} Coverage;

// From the best to the worst.
typedef enum {
    FOUND_AGREEMENT,
    FOUND_NO_VARIANT,
    FOUND_FAULT
} Finding;

static bool add_point(Matrix *matrix, const char *settings, const char *changes) {
    matrix->names[matrix->count] = changes;
    return trial_point(settings, changes, &matrix->points[matrix->count++]);
}

// Many of a module's branches are taken only when queues are full.
static void add_full_load(Matrix *matrix) {
    Point *full = &matrix->points[matrix->count];
    *full = matrix->points[0];
    full->load = DECIMAL_ONE;
    if (key_applies(KEY(load), full) && matrix->points[0].load != full->load &&
        rules_hold(full, &(Violation){0})) {
        matrix->names[matrix->count++] = "the same at load=1";
    }
}

static bool build_matrix(const CheckRequest *request, const CheckCase *cases, size_t count,
                         Matrix *matrix) {
    matrix->count = 0;
    matrix->is_quick = request->quick;
    if (*request->own_point != '\0') {
        const bool is_valid = add_point(matrix, "", request->own_point);
        if (is_valid && has_user_modules(matrix->points)) {
            explain_crashes();
            add_full_load(matrix);
        }
        return is_valid;
    }
    for (const CheckCase *each = cases; each < cases + count; each++) {
        if (!(request->quick && each->is_large) &&
            !add_point(matrix, check_defaults(each, request->quick), each->settings)) {
            return false;
        }
    }
    return true;
}

static Kernel kernel_of(const Point *point) {
    const Instance instance = instance_of(point, true);
    return window_kernel_for(&instance.network.design);
}

static Selection select_all(const Matrix *matrix) {
    Selection selection = {.count = matrix->count};
    for (size_t index = 0; index < matrix->count; index++) {
        selection.indices[index] = index;
    }
    return selection;
}

// A quick selection has the kernel's first point, and then those that ask something new of it.
static Selection select_for_kernel(const Matrix *matrix, Kernel kernel) {
    Selection selection = {0};
    __uint128_t seen = 0;
    for (size_t index = 0; index < matrix->count; index++) {
        const Network network = instance_of(&matrix->points[index], true).network;
        _Static_assert(MODULE_COUNT + 34 <= 128, "modules and features share a word");
        const __uint128_t traits = (network.design.modules & SCHEDULED_MODULES) << 34 |
                                   (network.design.features & SCHEDULED_FEATURES) |
                                   UINT64_C(1)
                                       << (network.design.graph.radix > WARP_LANES ? 33 : 32);
        if (kernel_of(&matrix->points[index]) == kernel &&
            (!matrix->is_quick || (traits & ~seen) != 0)) {
            selection.indices[selection.count++] = index;
            seen |= traits;
        }
    }
    return selection;
}

// Ends the line if they do not.
static bool agrees(const Matrix *matrix, const Selection *selection, Engine *engine,
                   Coverage *coverage) {
    Point points[MAX_CASES];
    for (size_t place = 0; place < selection->count; place++) {
        points[place] = matrix->points[selection->indices[place]];
    }
    Trial trial = {.points = points, .count = selection->count, .takes_fingerprints = true};
    bool same = trial_run(&trial, engine);
    if (!same) {
        say("FAILED\n");
    }
    for (size_t place = 0; same && place < selection->count; place++) {
        const size_t index = selection->indices[place];
        AnaxError where;
        same = !results_differ(&points[place], &matrix->reference.results[index],
                               &trial.results[place], &where);
        if (!same) {
            say("DIFFERS at point %zu (%s), %s", index + 1, matrix->names[index], where.message);
            if (engine_backend(engine) == ANAX_BACKEND_CUDA && !trial.results[place].was_compiled) {
                say(", with the kernel %s", window_kernel_name(kernel_of(&points[place])));
            }
            say("\n");
        }
        coverage->lacks_variants |=
            matrix->variants == ANAX_VARIANTS_COMPILE && !trial.results[place].was_compiled;
        coverage->points++;
        coverage->windows += trial.results[place].windows;
        coverage->kernels |= 1U << kernel_of(&points[place]);
    }
    trial_free(&trial);
    return same;
}

// Ends the line of a run in which nothing differed.
static Finding conclude(const Matrix *matrix, const Coverage *coverage, const Engine *engine) {
    if (coverage->lacks_variants) {
        say("not checked: %s\n", engine_variant_trouble(engine));
        return FOUND_NO_VARIANT;
    }
    say("agrees in all %zu windows", coverage->windows);
    if (engine_backend(engine) == ANAX_BACKEND_CUDA) {
        say(" of %zu point%s", coverage->points, coverage->points == 1 ? "" : "s");
    }
    if (engine_backend(engine) == ANAX_BACKEND_CUDA && matrix->variants == ANAX_VARIANTS_BUILTIN) {
        say("; kernels:");
        for (Kernel kernel = 0; kernel < WINDOW_KERNEL_COUNT; kernel++) {
            if (coverage->kernels >> kernel & 1) {
                say(" %s", window_kernel_name(kernel));
            }
        }
    }
    say("\n");
    return FOUND_AGREEMENT;
}

// The usual geometry takes one mixed batch, whose kernels run side by side, and so does the CPU.
// The others take one kernel at a time, as most sweeps do.
static Finding check_in(const Matrix *matrix, GeometryKind kind, Engine *engine) {
    static const char *const NAMES[GEOMETRY_KINDS] = {[GEOMETRY_USUAL] = "",
                                                      [GEOMETRY_PACKED] = ", packed warps",
                                                      [GEOMETRY_FULL] = ", full warps",
                                                      [GEOMETRY_SPLIT] = ", split groups"};
    Coverage coverage = {0};
    bool same = true;
    say("%s%s%s: ", engine_description(engine),
        matrix->variants == ANAX_VARIANTS_COMPILE ? ", compiled" : "", NAMES[kind]);
    if (kind == GEOMETRY_USUAL) {
        const Selection all = select_all(matrix);
        same = agrees(matrix, &all, engine, &coverage);
    } else {
        for (Kernel kernel = 0; same && kernel < WINDOW_KERNEL_COUNT; kernel++) {
            const Selection own = select_for_kernel(matrix, kernel);
            same = own.count == 0 || agrees(matrix, &own, engine, &coverage);
        }
    }
    return same ? conclude(matrix, &coverage, engine) : FOUND_FAULT;
}

static Finding worse(Finding left, Finding right) {
    return left > right ? left : right;
}

// A difference under one geometry leaves the others worth knowing, but a failure ends CUDA.
static Finding check_gpu(const Matrix *matrix, Engine *engine) {
    Finding finding = FOUND_AGREEMENT;
    for (GeometryKind kind = 0; kind < GEOMETRY_KINDS && *engine_warning(engine) == '\0' &&
                                *engine_variant_trouble(engine) == '\0';
         kind++) {
        GpuSettings settings;
        cuda_read_settings(&settings, NULL); // Opening the engine has reported a wrong one.
        settings.geometry = geometry_of_kind(settings.geometry, kind);
        engine_set_gpu_settings(engine, &settings);
        finding = worse(finding, check_in(matrix, kind, engine));
    }
    return finding;
}

static Finding check_backend(const Matrix *matrix, AnaxBackend backend, unsigned threads) {
    Engine *engine = NULL;
    Finding finding = FOUND_FAULT;
    if (trial_engine(
            (EngineOptions){.backend = backend, .variants = matrix->variants, .threads = threads},
            &engine)) {
        finding = backend == ANAX_BACKEND_CUDA ? check_gpu(matrix, engine)
                                               : check_in(matrix, GEOMETRY_USUAL, engine);
    }
    engine_close(engine);
    return finding;
}

static bool has_deadlocked(const Matrix *matrix) {
    for (size_t index = 0; index < matrix->count; index++) {
        const Outcome *outcome = &matrix->reference.results[index].outcome;
        if (outcome->status == POINT_DEADLOCK) {
            say("Point %zu (%s) DEADLOCKS: %s\n", index + 1, matrix->names[index], outcome->detail);
            return true;
        }
    }
    return false;
}

static Finding check_matrix(Matrix *matrix, AnaxVariants variants, unsigned threads, bool has_gpu) {
    matrix->variants = variants;
    matrix->reference =
        (Trial){.points = matrix->points, .count = matrix->count, .takes_fingerprints = true};
    say("Checking %zu point%s%s against the plain schedule.\n", matrix->count,
        matrix->count == 1 ? "" : "s",
        variants == ANAX_VARIANTS_COMPILE ? " on compiled variants" : "");
    Engine *plain = NULL;
    Finding finding = FOUND_FAULT;
    if (trial_engine(
            (EngineOptions){.backend = ANAX_BACKEND_CPU, .threads = threads, .plain = true},
            &plain) &&
        trial_run(&matrix->reference, plain)) {
        finding = check_backend(matrix, ANAX_BACKEND_CPU, threads);
        finding =
            has_gpu ? worse(finding, check_backend(matrix, ANAX_BACKEND_CUDA, threads)) : finding;
        finding =
            has_user_modules(matrix->points) && has_deadlocked(matrix) ? FOUND_FAULT : finding;
    }
    if (plain && user_file_of(matrix->points, USER_ROUTING) != 0 &&
        !check_routing(matrix->points, plain, matrix->is_quick)) {
        finding = FOUND_FAULT;
    }
    trial_free(&matrix->reference);
    engine_close(plain);
    return finding;
}

// Compiled variants are not tried where the built-in ones are at fault.
static bool all_agree(const CheckRequest *request, Matrix *matrix, const Engine *chosen) {
    const bool has_gpu = engine_backend(chosen) == ANAX_BACKEND_CUDA;
    const AnaxVariants variants =
        has_user_modules(matrix->points) ? ANAX_VARIANTS_COMPILE : engine_variants(chosen);
    const bool has_both = variants == ANAX_VARIANTS_AUTO;
    bool same = check_matrix(matrix, has_both ? ANAX_VARIANTS_BUILTIN : variants, request->threads,
                             has_gpu) == FOUND_AGREEMENT;
    if (same && has_both) {
        same =
            build_matrix(request, COMPILED_CASES, COMPILED_CASE_COUNT, matrix) &&
            check_matrix(matrix, ANAX_VARIANTS_COMPILE, request->threads, has_gpu) != FOUND_FAULT;
    }
    if (!has_gpu) {
        say("No GPU was checked. Points would run on the %s.\n", engine_description(chosen));
    }
    return same;
}

int run_check(const CheckRequest *request) {
    Matrix matrix = {0};
    Engine *chosen = NULL;
    if (!build_matrix(request, CHECK_CASES, CHECK_CASE_COUNT, &matrix) ||
        !trial_engine((EngineOptions){.backend = request->backend,
                                      .variants = request->variants,
                                      .threads = request->threads},
                      &chosen)) {
        return EXIT_BAD_INPUT;
    }
    AnaxError error;
    int status = EXIT_BAD_INPUT;
    if (engine_admit(chosen, matrix.points, &error) == ANAX_OK &&
        proofread_modules(&(Proofreader){print_notice, NULL}, matrix.points, &error) == ANAX_OK) {
        status = all_agree(request, &matrix, chosen) ? EXIT_DONE : EXIT_FAILED;
    } else {
        remark("%s", error.message);
    }
    engine_close(chosen);
    return status;
}
