// A program that calls the library in a loop keeps nothing of the files that it has used.
#include "anax/workload.h"
#include "host/config/sweep.h"
#include "tests/config/planning.h"
#include "tests/support/lease.h"
#include "tests/traces/chakra_files.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static AnaxSweep *sweep_of(const char *settings) {
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxError error = {""};
    char copy[300];
    snprintf(copy, sizeof copy, "%s", settings);
    AnaxStatus status = anax_experiment_create(&experiment, &error);
    for (char *unread = copy; unread && status == ANAX_OK;) {
        status = anax_experiment_read_argument(experiment, strsep(&unread, " "), &error);
    }
    if (status != ANAX_OK || anax_sweep_plan(experiment, &sweep, &error) != ANAX_OK) {
        fail_msg("%s: %s", settings, error.message);
    }
    anax_experiment_free(experiment);
    return sweep;
}

typedef struct {
    const char *column;
    double value;
} Wanted;

static bool take_number(void *context, const AnaxRow *row) {
    ((Wanted *)context)->value = anax_row_number(row, ((Wanted *)context)->column);
    return !anax_row_failed(row);
}

// Frees the sweep.
static double result_of(AnaxSweep *sweep, const char *column) {
    AnaxRunner *runner = NULL;
    Wanted wanted = {column, 0};
    assert_int_equal(anax_runner_create(&runner, NULL), ANAX_OK);
    anax_runner_set_backend(runner, ANAX_BACKEND_CPU);
    anax_runner_set_threads(runner, 1);
    anax_runner_on_row(runner, take_number, &wanted);
    assert_int_equal(anax_runner_run(runner, sweep, NULL), ANAX_OK);
    anax_runner_free(runner);
    anax_sweep_free(sweep);
    return wanted.value;
}

// Each file has a number between its two halves, so that no round reads the same as another.
static const struct {
    const char *file, *before, *after, *settings;
} KINDS[] = {
    {"flows.txt", "1\n1 0 3 100 ", " 0.002\n", "h=1 traffic=trace trace=flows.txt"},
    {"flows.txt", "1\n1 0 3 100 ", " 0.002\n",
     "h=1 traffic=trace trace=flows.txt trace_time_unit=us"},
    {"text.txt", "DATA\n1\nonly -1 1 NONE 0 1 NONE 0 1 ALLREDUCE ", " 0\n",
     "h=1 traffic=trace trace=text.txt trace_ranks=2,4"},
    {"hpcc.txt", "3 1 2\n0\n0 1 100Gbps 10ns 0\n0 2 100Gbps 10ns 0\n#", "\n",
     "topology=file graph=hpcc.txt traffic=trace trace=hosts.txt"},
    {"ring.edges", "0 1\n1 2\n2 3\n3 0\n#", "\n",
     "topology=file graph=ring.edges routing=min,updown local_vcs=1 allow_deadlock=yes warmup=0 cycles=100"},
    {"sizes.cdf", "10 0\n", " 1\n",
     "h=1 traffic=datacenter flow_sizes=sizes.cdf warmup=0 cycles=100"},
    {"matrix.csv", "source,destination,weight\n0,1,", "\n",
     "h=1 traffic=matrix matrix=matrix.csv warmup=0 cycles=100"},
    {"net.prototxt",
     "layer { type: 'Data' top: 'x' } layer { type: 'InnerProduct' bottom: 'x' top: 'y' inner_product_param { num_output: ",
     " } }", "h=1 traffic=training model=net.prototxt input_shape=1 ranks=2"},
    {NULL, NULL, NULL, "h=1 traffic=trace trace=chakra trace_time_unit=ns"},
};

static void use_every_kind(unsigned number) {
    char text[300];
    snprintf(text, sizeof text, "0" ALLREDUCE "comm_size=%u", number);
    const Encoded rank = encode_rank(text);
    write_gzipped("chakra.0.et", &rank);
    write_gzipped("chakra.1.et", &rank);
    for (size_t kind = 0; kind < sizeof KINDS / sizeof *KINDS; kind++) {
        if (KINDS[kind].file) {
            snprintf(text, sizeof text, "%s%u%s", KINDS[kind].before, number, KINDS[kind].after);
            remove(KINDS[kind].file); // Overwriting a file may wait for the disk.
            write_file(KINDS[kind].file, text);
        }
        result_of(sweep_of(KINDS[kind].settings), "status");
    }
    snprintf(text, sizeof text, "h=2 failed_links=1 failure_seed=%u warmup=0 cycles=10", number);
    result_of(sweep_of(text), "status");
}

// A sanitizer's heap counts as empty here, but it finds what is lost or used after it was freed.
static void the_heap_does_not_grow(void **state) {
    (void)state;
    enum {
        FIRST = 100,
#ifdef __SANITIZE_ADDRESS__
        ROUNDS = 1,
#else
        ROUNDS = 20,
#endif
        SLACK_BYTES = 1000 // For each round: malloc counts the blocks that it keeps at hand.
    };
    write_file("hosts.txt", "1\n1 2 3 100 64 0\n");
    size_t before = 0;
    for (unsigned round = 0; round < 2 * ROUNDS; round++) {
        before = round == ROUNDS ? mallinfo2().uordblks : before;
        use_every_kind(FIRST + round);
    }
    assert_in_range(mallinfo2().uordblks, 0, before + (size_t)ROUNDS * SLACK_BYTES);
}

static AnaxSweep *sweep_of_flow(unsigned bytes, int64_t *trace) {
    write_file("flow.txt", formatted("1\n1 0 3 100 %u 0\n", bytes));
    AnaxSweep *sweep = sweep_of("h=1 traffic=trace trace=flow.txt");
    Point point;
    sweep_point(sweep, 0, &point);
    *trace = point.first_job.trace;
    return sweep;
}

// As under threads, there is never a moment without a sweep.
static void overlapping_sweeps_keep_only_their_own_files(void **state) {
    (void)state;
    int64_t traces[3];
    AnaxSweep *first = sweep_of_flow(100, &traces[0]), *second = sweep_of_flow(200, &traces[1]);
    anax_sweep_free(sweep_of_flow(100, &traces[2]));
    assert_int_equal(traces[0], traces[2]);
    assert_int_equal(result_of(first, "bytes_sent"), 100);
    AnaxSweep *third = sweep_of_flow(300, &traces[2]);
    assert_int_equal(result_of(second, "bytes_sent"), 200);
    assert_null(interned_file(traces[0]));
    assert_int_equal(result_of(third, "bytes_sent"), 300);
    assert_null(interned_file(traces[1]));
    assert_null(interned_file(traces[2]));
}

static void a_workload_keeps_its_trace_after_the_sweep(void **state) {
    (void)state;
    int64_t trace = 0;
    AnaxSweep *sweep = sweep_of_flow(123, &trace);
    AnaxWorkload *workload = NULL;
    assert_int_equal(anax_workload_open(sweep, 0, &workload, NULL), ANAX_OK);
    anax_sweep_free(sweep);
    assert_non_null(interned_file(trace));
    AnaxMessage message;
    assert_true(anax_workload_poll(workload, &message));
    assert_int_equal(message.bytes, 123);
    anax_workload_free(workload);
    assert_null(interned_file(trace));
}

// An atlas often gets the memory of the one before it. Each node has 7 destinations, of which the
// busiest link carries 8 shares in a ring of 8 routers, and 4 · 4 in a line.
static void other_failures_get_their_own_bound(void **state) {
    (void)state;
    write_file("ring.edges", "0 1\n1 2\n2 3\n3 4\n4 5\n5 6\n6 7\n7 0\n0 4\n");
    const char *const keys = "topology=file graph=ring.edges warmup=0 cycles=10 failed_links=0-4";
    assert_float_equal(result_of(sweep_of(keys), "load_bound"), 7.0 / 8, 1e-6);
    assert_float_equal(result_of(sweep_of(formatted("%s+0-1", keys)), "load_bound"), 7.0 / 16,
                       1e-6);
}

int main(void) {
    lease_end(lease_of_tests);
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_heap_does_not_grow),
        SCRATCH_TEST(overlapping_sweeps_keep_only_their_own_files),
        SCRATCH_TEST(a_workload_keeps_its_trace_after_the_sweep),
        SCRATCH_TEST(other_failures_get_their_own_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
