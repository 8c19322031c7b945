// The engine on emulated GPUs that are small, several, or failing.
#include "emulator.h"
#include "host/engine/compile.h"
#include "host/engine/engine.h"
#include "tests/support/simulation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

enum {
    MOST_POINTS = 12
};

typedef struct {
    Point points[MOST_POINTS];
    Outcome outcomes[MOST_POINTS];
    size_t order[MOST_POINTS];
    size_t count, finished, stop_after;
    double share;
    char warning[1024];
} Record;

static void point_at(void *context, size_t index, Point *point) {
    *point = ((Record *)context)->points[index];
}

static bool finished(void *context, size_t index, const Outcome *outcome) {
    Record *record = context;
    record->outcomes[index] = *outcome;
    record->order[record->finished++] = index;
    return record->finished != record->stop_after;
}

static bool progressed(void *context, double share) {
    ((Record *)context)->share = share;
    return true;
}

// Each point is longer than the one before.
static Record record_of_run(size_t count, const char *settings) {
    Record record = {.count = count};
    for (size_t index = 0; index < count; index++) {
        assert_int_equal(point_parse(settings, &record.points[index], NULL), ANAX_OK);
        record.points[index].cycles += (int64_t)index;
    }
    return record;
}

static AnaxStatus run(Record *record, AnaxBackend backend) {
    Engine *engine = NULL;
    const EngineOptions options = {
        .backend = backend, .threads = 1, .prefers_gpu = true, .skips_first_use = true};
    AnaxStatus status = engine_open(&options, &engine, NULL);
    record->finished = 0;
    if (status == ANAX_OK) {
        const EngineWork work = {.context = record,
                                 .point_count = record->count,
                                 .point_at = point_at,
                                 .finished = finished,
                                 .progressed = progressed};
        status = engine_run(engine, &work, NULL);
        snprintf(record->warning, sizeof record->warning, "%s", engine_warning(engine));
    }
    engine_close(engine);
    const EmulatorCounts counts = emulator_counts();
    assert_int_equal(counts.live_allocations + counts.live_streams + counts.live_graphs, 0);
    assert_int_equal(counts.open_ranges, 0);
    return status;
}

static void expect_right_outcomes(const Record *record) {
    assert_int_equal(record->finished, record->count);
    for (size_t index = 0; index < record->count; index++) {
        const Outcome expected = outcome_on_cpu(instance_of(&record->points[index], false));
        assert_true(expected.packets_delivered > 0);
        assert_true(outcomes_equal(&record->outcomes[index], &expected));
    }
}

#define SMALL "h=1 global_latency=20 warmup=0 cycles=100"

static int reset(void **state) {
    (void)state;
    emulator_reset();
    return 0;
}

static void points_that_fit_run_as_one_batch(void **state) {
    (void)state;
    Record record = record_of_run(MOST_POINTS, SMALL);
    assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_OK);
    expect_right_outcomes(&record);
    assert_int_equal(emulator_counts().graph_launches, 2); // One for each half.
    assert_true(record.share > 0.999);
}

static void batches_shrink_to_the_free_memory(void **state) {
    (void)state;
    Record record = record_of_run(MOST_POINTS, SMALL " global_buffer=32768");
    emulator_set_device_memory(0, point_memory(record.points) * 7 / 2);
    assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_OK);
    expect_right_outcomes(&record);
    assert_int_equal(emulator_counts().graph_launches, MOST_POINTS / 3);
    assert_string_equal(record.warning, "");
}

static void a_batch_stops_growing_once_it_fills_the_gpu(void **state) {
    (void)state;
    Record record =
        record_of_run(6, "p=1 a=32 h=1 g=25 global_latency=2 local_latency=2 warmup=0 cycles=4");
    emulator_set_multiprocessors(0, 1);
    assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_OK);
    assert_in_range(emulator_counts().peak_device_bytes / point_memory(record.points), 2, 3);
}

static void the_longest_points_start_first(void **state) {
    (void)state;
    Record record = record_of_run(5, SMALL);
    assert_int_equal(run(&record, ANAX_BACKEND_CPU), ANAX_OK);
    assert_memory_equal(record.order, ((size_t[]){4, 3, 2, 1, 0}), 5 * sizeof(size_t));
    assert_int_equal(emulator_counts().calls, 0);
}

static void a_callback_stops_the_run(void **state) {
    (void)state;
    for (AnaxBackend backend = ANAX_BACKEND_CPU; backend <= ANAX_BACKEND_CUDA; backend++) {
        Record record = record_of_run(5, SMALL);
        record.stop_after = 2;
        assert_int_equal(run(&record, backend), ANAX_STOPPED);
        assert_int_equal(record.finished, 2);
    }
}

static void a_point_too_large_is_refused_or_fails_alone(void **state) {
    (void)state;
    Record record = record_of_run(3, SMALL);
    record.points[2].global_buffer = 100000;
    emulator_set_device_memory(0, 1 << 20);
    Engine *engine = NULL;
    AnaxError error;
    assert_int_equal(engine_open(&(EngineOptions){.backend = ANAX_BACKEND_CUDA}, &engine, NULL),
                     ANAX_OK);
    assert_int_equal(engine_admit(engine, &record.points[0], &error), ANAX_OK);
    assert_int_equal(engine_admit(engine, &record.points[2], &error), ANAX_BAD_INPUT);
    assert_non_null(strstr(error.message, "--backend cpu"));
    engine_close(engine);

    assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_OK);
    assert_int_equal(record.outcomes[2].status, POINT_ERROR);
    record.count = record.finished = 2;
    expect_right_outcomes(&record);
}

static void without_a_gpu_only_auto_runs(void **state) {
    (void)state;
    emulator_set_device_count(0);
    Record record = record_of_run(2, SMALL);
    assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_NO_DEVICE);
    assert_int_equal(run(&record, ANAX_BACKEND_AUTO), ANAX_OK);
    expect_right_outcomes(&record);
}

static uint64_t calls_in_a_clean_run(Record *record) {
    assert_int_equal(run(record, ANAX_BACKEND_CUDA), ANAX_OK);
    return emulator_counts().calls;
}

static void every_failed_call_is_noticed(void **state) {
    (void)state;
    Record record = record_of_run(2, "h=1 global_latency=10 warmup=0 cycles=40");
    const uint64_t calls = calls_in_a_clean_run(&record);
    for (uint64_t call = 1; call <= calls; call++) {
        emulator_reset();
        emulator_fail_call(call, cudaErrorLaunchFailure);
        if (run(&record, ANAX_BACKEND_CUDA) != ANAX_NO_DEVICE) {
            assert_int_equal(record.finished, record.count);
            assert_non_null(strstr(record.warning, cudaGetErrorString(cudaErrorLaunchFailure)));
        }
        emulator_reset();
        emulator_fail_call(call, cudaErrorLaunchFailure);
        assert_int_equal(run(&record, ANAX_BACKEND_AUTO), ANAX_OK);
        expect_right_outcomes(&record);
    }
}

static void lack_of_memory_in_any_call_gives_smaller_batches(void **state) {
    (void)state;
    Record record = record_of_run(4, "h=1 global_latency=10 warmup=0 cycles=40");
    const uint64_t calls = calls_in_a_clean_run(&record);
    size_t recovered = 0;
    for (uint64_t call = 1; call <= calls; call++) {
        emulator_reset();
        emulator_fail_call(call, cudaErrorMemoryAllocation);
        if (run(&record, ANAX_BACKEND_CUDA) != ANAX_NO_DEVICE) {
            expect_right_outcomes(&record);
            recovered++;
        }
    }
    assert_true(recovered > calls / 2);
}

// A GPU's thread may be scheduled so late that the others leave it nothing, so try again.
static void every_gpu_takes_a_share(void **state) {
    (void)state;
    Record record = record_of_run(MOST_POINTS, SMALL);
    for (int attempt = 0; attempt < 100; attempt++) {
        emulator_reset();
        emulator_set_device_count(3);
        emulator_set_device_memory(1, 400000);
        assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_OK);
        expect_right_outcomes(&record);
        assert_string_equal(record.warning, "");
        const EmulatorCounts counts = emulator_counts();
        const uint64_t *launches = counts.launches_on_device;
        if (launches[0] > 0 && launches[1] > 0 && launches[2] > 0) {
            return;
        }
    }
    fail_msg("some GPU never ran a kernel");
}

// Only the first GPU has room for the longest point, so it is sure to launch a kernel.
static void a_fault_ends_the_use_of_every_gpu(void **state) {
    (void)state;
    Record record = record_of_run(3, SMALL);
    record.points[2].global_buffer = 100000;
    emulator_set_device_count(2);
    emulator_set_device_memory(1, 1 << 20);
    emulator_confine_sticky_errors_to_one_device();
    emulator_fail_device_after(0, 0, cudaErrorIllegalAddress);
    assert_int_equal(run(&record, ANAX_BACKEND_AUTO), ANAX_OK);
    expect_right_outcomes(&record);
    assert_non_null(strstr(record.warning, "GPU 0"));

    const uint64_t launches = emulator_counts().launches;
    assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_NO_DEVICE);
    assert_int_equal(run(&record, ANAX_BACKEND_AUTO), ANAX_OK);
    expect_right_outcomes(&record);
    assert_int_equal(emulator_counts().launches, launches);
}

static void cuda_never_falls_back_to_the_cpu(void **state) {
    (void)state;
    Record record = record_of_run(3, SMALL);
    emulator_fail_device_after(0, 5, cudaErrorLaunchFailure);
    assert_int_equal(run(&record, ANAX_BACKEND_CUDA), ANAX_OK);
    assert_int_equal(record.finished, 3);
    for (size_t index = 0; index < record.count; index++) {
        assert_int_equal(record.outcomes[index].status, POINT_ERROR);
        assert_non_null(strstr(record.outcomes[index].detail, "GPU 0"));
    }
}

static void an_h8_point_needs_at_most_128_mib(void **state) {
    (void)state;
    Point point;
    FOR_DRAGONFLY_ROUTINGS (routing) {
        char settings[64];
        snprintf(settings, sizeof settings, "h=8 routing=%s", ROUTING_CHOICES.names[routing]);
        assert_int_equal(point_parse(settings, &point, NULL), ANAX_OK);
        // Polarized has 9 VCs on every link.
        assert_true(point_memory(&point) <= (routing == ROUTING_POLARIZED ? 256U : 128U) << 20);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(points_that_fit_run_as_one_batch, reset),
        cmocka_unit_test_setup(batches_shrink_to_the_free_memory, reset),
        cmocka_unit_test_setup(a_batch_stops_growing_once_it_fills_the_gpu, reset),
        cmocka_unit_test_setup(the_longest_points_start_first, reset),
        cmocka_unit_test_setup(a_callback_stops_the_run, reset),
        cmocka_unit_test_setup(a_point_too_large_is_refused_or_fails_alone, reset),
        cmocka_unit_test_setup(without_a_gpu_only_auto_runs, reset),
        cmocka_unit_test_setup(every_failed_call_is_noticed, reset),
        cmocka_unit_test_setup(lack_of_memory_in_any_call_gives_smaller_batches, reset),
        cmocka_unit_test_setup(every_gpu_takes_a_share, reset),
        cmocka_unit_test_setup(a_fault_ends_the_use_of_every_gpu, reset),
        cmocka_unit_test_setup(cuda_never_falls_back_to_the_cpu, reset),
        cmocka_unit_test(an_h8_point_needs_at_most_128_mib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
