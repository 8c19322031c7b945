// Iterations whose times can be worked out on paper, and the skipping of idle time.
#include "host/config/choices.h"
#include "tests/workloads/runs.h"

// A cycle is 1 ns, in which a rank does 1,000 multiply-accumulates. The passes take 3,000 and 6,000
// cycles, and the layers' gradients 1,600 and 400 phits. Between two ranks an allreduce takes two
// steps, each a cycle and half of the phits.
#define PAIR \
    "p=2 a=1 g=1 traffic=training model=net.csv phit_bytes=4 link_gbps=32 tflops=2 batch_size=10 "

static void write_net(void) {
    write_file(
        "net.csv",
        "layer,parameters,statistics,forward_macs\nfirst,1584,16,200000\nlast,400,0,100000\n");
}

static void each_reduction_takes_its_time(void **state) {
    (void)state;
    write_net();
    static const struct {
        const char *settings;
        double cycles;
    } CASES[] = {{"reduction=layerwise", 9000 + 1602},
                 {"reduction=single", 9000 + 2002},
                 {"reduction=buckets bucket_bytes=1600", 9000 + 1602},
                 {"reduction=buckets bucket_bytes=1601", 9000 + 2002},
                 {"reduction=tree", 2001 + 9000 + 2001},
                 {"parameter_bytes=2", 9000 + 802}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const JobOutcome job = FIRST_JOB(PAIR "iterations=3 %s", CASES[each].settings);
        assert_exactly(CASES[each].settings, job.iteration_cycles, CASES[each].cycles);
        assert_exactly(CASES[each].settings, job.exposed_cycles, CASES[each].cycles - 9000);
        assert_near(CASES[each].settings, job.scaling_efficiency, 9000 / CASES[each].cycles, 1e-12);
        assert_near(CASES[each].settings, job.iteration_seconds, CASES[each].cycles * 1e-9, 1e-12);
        assert_exactly(CASES[each].settings, job.model_parameters, 1984);
        assert_exactly(CASES[each].settings, job.bytes_sent, 3 * 2 * job.bytes_reduced);
    }
}

// The last layer is ready at 500, and the first must wait for its allreduce.
static void allreduces_queue_on_one_stream(void **state) {
    (void)state;
    write_net();
    assert_exactly("queued", FIRST_JOB(PAIR "batch_size=1").iteration_cycles, 500 + 402 + 1602);
}

static void one_rank_only_computes(void **state) {
    (void)state;
    const JobOutcome job = FIRST_JOB("traffic=training ranks=1");
    assert_near("seconds", job.iteration_seconds, 6 * 724406816.0 * 256 / 1e13, 1e-7);
    assert_exactly("efficiency", job.scaling_efficiency, 1);
    assert_exactly("bytes", job.bytes_reduced, 243860896);
}

static Outcome counting_checkpoints(Instance instance, unsigned *checkpoints) {
    Simulation simulation = simulation_start(instance);
    for (*checkpoints = 1; simulation_advance(&simulation); ++*checkpoints) {
    }
    const Outcome outcome = simulation_outcome(&simulation);
    simulation_free(&simulation);
    return outcome;
}

static void skipping_idle_time_changes_nothing(void **state) {
    (void)state;
    write_net();
    for (size_t each = 0; each < 2 * ROUTING_CHOICES.count; each++) {
        if (dragonfly_routing_from((uint32_t)each / 2) != each / 2) {
            continue;
        }
        Instance instance = instance_from(
            "p=2 a=2 h=2 g=3 routing=%s congestion=%s local_latency=%zu global_latency=%zu traffic=training model=net.csv phit_bytes=4 tflops=0.2 iterations=2 algorithm=parameter_server ranks=7 placement=random "
            "interval=100 max_cycles=1000000 links=yes batch_size=1 job2.traffic=datacenter job2.flow_sizes=web job2.flow_unit=1 job2.load=0.01 %s",
            ROUTING_CHOICES.names[each / 2], CONGESTION_CHOICES.names[each % 3], 1 + each * 7 % 30,
            1 + each * 37 % 200, each / 2 == ROUTING_PB ? "pb_threshold=0" : "");
        unsigned skipping = 0, plain = 0;
        const Outcome skipped = counting_checkpoints(instance, &skipping);
        instance.network.skips_idle_time = false;
        const Outcome stepped = counting_checkpoints(instance, &plain);
        assert_true(outcomes_equal(&skipped, &stepped));
        assert_int_equal(skipped.status, POINT_OK);
        assert_true(skipping < plain);
    }
}

static void a_long_computation_takes_few_checkpoints(void **state) {
    (void)state;
    write_net();
    unsigned checkpoints = 0;
    const Outcome outcome =
        counting_checkpoints(instance_from(PAIR "tflops=0.000002"), &checkpoints);
    assert_exactly("cycles", outcome.completion_cycles, 9e9 + 1602);
    assert_in_range(checkpoints, 10, 30);
}

static void an_unfinished_job_is_a_timeout(void **state) {
    (void)state;
    const Outcome outcome = RUN("traffic=training ranks=5 max_cycles=100000");
    assert_int_equal(outcome.status, POINT_TIMEOUT);
    assert_mentions(outcome.detail, "job 1", "0 of its 5 ranks");
    assert_true(isnan(outcome.completion_cycles) && isnan(outcome.jobs[0].scaling_efficiency));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_reduction_takes_its_time),
        SCRATCH_TEST(allreduces_queue_on_one_stream),
        SCRATCH_TEST(one_rank_only_computes),
        SCRATCH_TEST(skipping_idle_time_changes_nothing),
        SCRATCH_TEST(a_long_computation_takes_few_checkpoints),
        SCRATCH_TEST(an_unfinished_job_is_a_timeout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
