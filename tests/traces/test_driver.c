// Workloads as another simulator drives them, and `anax inspect`, which does the same.
#include "anax/workload.h"
#include "tests/traces/traces.h"

static AnaxWorkload *opened(const char *settings) {
    AnaxExperiment *experiment = NULL;
    AnaxSweep *sweep = NULL;
    AnaxWorkload *workload = NULL;
    assert_int_equal(anax_experiment_create(&experiment, NULL), ANAX_OK);
    for (char *rest = freed_later(strdup(settings)); rest;) {
        const char *word = strsep(&rest, " ");
        assert_true(!*word || anax_experiment_read_argument(experiment, word, NULL) == ANAX_OK);
    }
    assert_int_equal(anax_sweep_plan(experiment, &sweep, NULL), ANAX_OK);
    assert_int_equal(anax_workload_open(sweep, 0, &workload, NULL), ANAX_OK);
    anax_sweep_free(sweep);
    anax_experiment_free(experiment);
    return workload;
}

typedef struct {
    double messages, bytes, cycles;
} Driven;

// Every message takes 100 cycles.
static Driven driven(const char *settings) {
    AnaxWorkload *workload = opened(settings);
    static struct { uint64_t id, lands_at; } flights[1 << 16];
    size_t sent = 0, landed = 0;
    double bytes = 0;
    while (!anax_workload_finished(workload)) {
        const uint64_t now = anax_workload_cycle(workload);
        AnaxMessage message;
        assert_true(now < 1000000 && sent < COUNT_OF(flights));
        if (anax_workload_poll(workload, &message)) {
            assert_true(message.source != message.destination &&
                        message.destination < anax_workload_nodes(workload));
            flights[sent].id = message.id;
            flights[sent++].lands_at = now + 100;
            bytes += (double)message.bytes;
        } else if (landed < sent && flights[landed].lands_at == now) {
            assert_int_equal(anax_workload_deliver(workload, flights[landed++].id, NULL), ANAX_OK);
        } else {
            assert_int_equal(anax_workload_tick(workload, 1, NULL), ANAX_OK);
        }
    }
    const Driven result = {(double)sent, bytes, (double)anax_workload_cycle(workload)};
    anax_workload_free(workload);
    return result;
}

static void workloads_that_end_take_a_delay_for_each_step(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        double cycles;
    } CASES[] = {
        {"traffic=allreduce ranks=5 message_bytes=1000", 8 * 100},
        {"traffic=allreduce ranks=8 algorithm=halving_doubling message_bytes=1000 iterations=3",
         3 * 6 * 100},
        {"traffic=trace trace=stencil ranks_per_node=1 p=16", 3 * (200 + 100) + 8 * 100}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const char *settings =
            formatted("a=1 g=1 phit_bytes=4 link_gbps=32 %s%s",
                      strstr(CASES[each].settings, "p=") ? "" : "p=8 ", CASES[each].settings);
        const Driven result = driven(settings);
        const JobOutcome job = FIRST_JOB("%s", settings);
        assert_exactly(settings, result.cycles, CASES[each].cycles);
        assert_exactly(settings, result.messages, job.messages_sent);
        assert_exactly(settings, result.bytes, job.bytes_sent);
    }
}

static void endless_workloads_offer_what_they_offer_the_kernels(void **state) {
    (void)state;
    static const char FLOWS[] =
        "h=1 traffic=datacenter flow_sizes=web phit_bytes=512 warmup=0 cycles=20000";
    assert_exactly("flows", driven(FLOWS).messages, FIRST_JOB("%s", FLOWS).flows_started);
    static const char MATRIX[] =
        "h=1 traffic=matrix matrix=sample on_cycles=50 warmup=0 cycles=5000";
    assert_near("matrix", driven(MATRIX).messages * 8 / 6 / 5000,
                outcome_on_cpu(instance_from(MATRIX)).offered_load, 1e-9);
    static const char PACKETS[] = "h=1 traffic=uniform load=0.2 warmup=0 cycles=5000";
    assert_near("packets", driven(PACKETS).messages * 8 / 6 / 5000,
                RUN("%s", PACKETS).injected_load, 1e-9);
    assert_exactly("a burst", driven("h=1 burst=7").messages, 6 * 7);
}

static void a_message_is_delivered_once(void **state) {
    (void)state;
    AnaxWorkload *workload = opened("h=1 traffic=allreduce");
    AnaxMessage message;
    AnaxError error;
    assert_true(anax_workload_poll(workload, &message));
    assert_int_equal(anax_workload_deliver(workload, message.id + 1, NULL), ANAX_BAD_INPUT);
    assert_int_equal(anax_workload_deliver(workload, message.id, NULL), ANAX_OK);
    assert_int_equal(anax_workload_deliver(workload, message.id, &error), ANAX_BAD_INPUT);
    assert_mentions(error.message, "under way");
    anax_workload_free(workload);
}

// At 100 Gb/s, 125,000 bytes take 10 us.
static void inspect_describes_a_trace(void **state) {
    (void)state;
    write_file(
        "a.vef",
        "VEF 3 3 0 0 0 FALSE\n0 0 1 125000 0 5000 -1\n1 1 2 250000 2 0 0\n2 2 0 10 0 0 -1\n");
    const ProgramRun run = ANAX("inspect", "a.vef", "phit_bytes=50", "--out", "seen");
    assert_int_equal(run.status, 0);
    assert_mentions(run.out, "ranks                3\n", "messages             3\n",
                    "bytes                375010\n", "critical path        35 us",
                    "without messages   5 us", "longest chain      2 messages",
                    "      0 . 5 .\n      1 . . 9\n      2 1 . .\n");
    assert_mentions(read_file("seen/matrix.svg"), "From rank");
}

static void inspect_describes_a_model(void **state) {
    (void)state;
    const ProgramRun run = ANAX("inspect", test_data("caffe/lenet_deploy.prototxt"), "ranks=4");
    assert_int_equal(run.status, 0);
    assert_mentions(run.out, "parameters           431080\n",
                    formatted("bytes                %d\n", 2 * 3 * 4 * 431080));
    assert_mentions(ANAX("inspect", "stencil").out, "messages             320\n");
    assert_mentions(ANAX("inspect", "missing.goal").err, "cannot read missing.goal");
}

static void a_stuck_trace_is_named_beside_an_endless_job(void **state) {
    (void)state;
    AnaxWorkload *workload =
        opened(formatted("h=1 %s job2.traffic=uniform",
                         trace_keys("num_ranks 2\nrank 0 {\nrecv 1b from -1\n}\nrank 1 {\n}")));
    AnaxMessage message;
    AnaxError error;
    while (anax_workload_poll(workload, &message)) {
    }
    assert_int_equal(anax_workload_tick(workload, 1, &error), ANAX_BAD_INPUT);
    assert_mentions(error.message, "rank 0 waits");
    anax_workload_free(workload);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(workloads_that_end_take_a_delay_for_each_step),
        SCRATCH_TEST(endless_workloads_offer_what_they_offer_the_kernels),
        SCRATCH_TEST(a_message_is_delivered_once),
        SCRATCH_TEST(inspect_describes_a_trace),
        SCRATCH_TEST(inspect_describes_a_model),
        SCRATCH_TEST(a_stuck_trace_is_named_beside_an_endless_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
