// Jobs that repeat without end, and traces that share their nodes with datacenter flows.
#include "host/engine/measure.h"
#include "kernels/router/step.h"
#include "tests/workloads/runs.h"

#include <string.h>

// On one router, a ring's ranks keep in step and every iteration takes the same time.
#define RING "p=4 a=2 h=1 traffic=allreduce ranks=4 message_bytes=16KiB "

static void a_job_that_repeats_keeps_the_pace_of_one_iteration(void **state) {
    (void)state;
    const JobOutcome once = FIRST_JOB(RING);
    const double period = once.iteration_cycles;
    const Outcome run = RUN(RING "iterations=0 start=100 warmup=3000 cycles=7000");
    assert_int_equal(run.status, POINT_OK);
    assert_exactly("pace", run.jobs[0].iteration_cycles, period);
    assert_exactly("busbw", run.jobs[0].busbw, once.busbw);
    assert_exactly("count", run.jobs[0].iterations_completed,
                   ceil(9900 / period) - ceil(2900 / period));
    // A rank receives 2(n-1)/n of the buffer, in phits of 64 bytes.
    assert_near("load", run.jobs[0].accepted_load, 1.5 * 16384 / 64 / period, 0.01);
    assert_true(isnan(run.completion_cycles) && isnan(run.jobs[0].completion_cycles));
}

static void without_a_whole_iteration_there_is_no_time(void **state) {
    (void)state;
    const JobOutcome ring = FIRST_JOB(RING "iterations=0 warmup=0 cycles=300");
    assert_exactly("count", ring.iterations_completed, 0);
    assert_true(isnan(ring.iteration_cycles) && isnan(ring.algbw) && isnan(ring.busbw));
    // The root is soon through many iterations, which its chain is not.
    assert_true(
        isnan(FIRST_JOB("traffic=broadcast message_bytes=1 iterations=0 warmup=0 cycles=500")
                  .iteration_cycles));
    const JobOutcome training = FIRST_JOB("traffic=training ranks=2 iterations=0");
    assert_true(isnan(training.scaling_efficiency) && isnan(training.exposed_cycles));
    const ProgramRun run = ANAX("run", "traffic=training", "ranks=2", "iterations=0");
    assert_mentions(run.err, "completed no iteration", "raise cycles");
    assert_mentions(csv_cell(run.out, 0, "warnings"), "iterations");
}

static void background_slows_a_job_and_ends_with_it(void **state) {
    (void)state;
    // On one router, the two jobs share no link.
#define PAIR "p=4 a=2 h=1 traffic=allreduce ranks=2 job2.traffic=alltoall job2.ranks=2 "
    const Outcome apart = RUN(PAIR "job2.message_bytes=1kB job2.iterations=0");
    assert_exactly("end", apart.completion_cycles, RUN(PAIR).jobs[0].completion_cycles);
    // Each job has a node in each of two groups, so both cross the one global link.
#define CROSSING                                                                                \
    "p=2 a=1 h=1 traffic=alltoall ranks=2 placement=router job2.traffic=alltoall job2.ranks=2 " \
    "job2.message_bytes=1GiB "
    const Outcome beside = RUN(CROSSING "job2.iterations=0");
    assert_int_equal(beside.status, POINT_OK);
    // Half of 1 MiB goes each way, at half of the link's rate.
    assert_near("halved", beside.completion_cycles, 2 * 8192, 300);
}

static void memory_does_not_grow_and_counts_do_not_wrap(void **state) {
    (void)state;
    assert_int_equal(
        instance_from(RING "iterations=0 warmup=0 cycles=9000").network.layout.arena_bytes,
        instance_from(RING "iterations=1 max_cycles=9000").network.layout.arena_bytes);
    Simulation simulation = simulation_start(instance_from(RING "iterations=0 warmup=0"));
    const Router router = simulation_router(&simulation, 0);
    for (uint32_t port = 0; port < 4; port++) {
        const Rank rank = rank_view(&router, port, TENANT_OWNER);
        RANK_STATE(&rank, collectives)->iteration = UINT32_MAX - 1;
        RANK_COUNTERS(&rank, collectives)->iterations = UINT32_MAX - 1;
    }
    while (!has_ended(&simulation.instance.network, &simulation.instance.progress)) {
        cpu_run_to_checkpoint(&simulation.instance, simulation.arena, CPU_FASTEST, 1);
    }
    assert_exactly("count",
                   outcome_of(&simulation.instance, simulation.arena).jobs[0].iterations_completed,
                   UINT32_MAX - 2.0 + ceil(5000 / FIRST_JOB(RING).iteration_cycles));
    simulation_free(&simulation);
}

static void a_sweep_gives_each_run_the_keys_of_its_length(void **state) {
    (void)state;
    const char *csv = ANAX("run", "--dry-run", "ranks=8", "job2.traffic=allreduce",
                           "job2.iterations=1,0,3", "cycles=1:5", "max_cycles=100,200")
                          .out;
    assert_int_equal(csv_row_count(csv), 2 + 5 + 2);
}

#define TABLE "traffic=trace trace=table.csv share_nodes=yes "

// Two nodes of one router send only to each other, so each link is an M/G/1 queue.
static void a_shared_link_gives_each_message_a_turn(void **state) {
    (void)state;
    write_file("table.csv", "0,0,1,512000\n");
    write_file("sizes.cdf", "25600 1\n");
#define OVER "p=2 a=1 h=1 " TABLE "job2.traffic=datacenter job2.ranks=2 job2.flow_sizes=sizes.cdf "
    const Outcome idle = RUN(OVER "job2.load=0.000001");
    assert_exactly("alone", idle.jobs[0].slowdown_mean, 1);
    // Under processor sharing, a long flow gets what the load leaves.
    write_file("table.csv", "0,0,1,51200000\n");
    const Outcome busy = RUN(OVER "job2.load=0.3");
    assert_near("long", busy.jobs[0].slowdown_mean, 1 / (1 - 0.3), 0.06);
    // The others share with one that is always there on node 0, and not on node 1.
    assert_near("others", busy.jobs[1].slowdown_mean, 1.5 / (1 - 0.3), 0.15);
    assert_near("load", busy.jobs[1].accepted_load, 0.3, 0.02);
    assert_exactly("table", busy.jobs[0].accepted_load, 800000 / (2 * busy.completion_cycles));
    assert_near("all", busy.accepted_load, (1 + 0.3) / 2, 0.02);
}

static void guests_get_nodes_that_send_flows(void **state) {
    (void)state;
    write_file("table.csv", "0,0,1,1000\n");
    Simulation simulation = simulation_start(instance_from(
        "p=2 a=2 h=1 traffic=uniform ranks=3 job2.traffic=trace job2.trace=table.csv job2.share_nodes=yes job3.traffic=datacenter job4.traffic=trace job4.trace=table.csv job4.share_nodes=yes job4.placement=router"));
    const Router router = simulation_router(&simulation, 0);
    assert_int_equal(job_at(&router, 2)->ranks, 9);
    assert_memory_equal(nodes_of(job_at(&router, 1), job_tables(&router)), ((uint32_t[]){3, 4}), 8);
    assert_memory_equal(nodes_of(job_at(&router, 3), job_tables(&router)), ((uint32_t[]){6, 8}), 8);
    simulation_free(&simulation);
}

static void records_tell_the_jobs_of_a_node_apart(void **state) {
    (void)state;
    write_file("table.csv", "0,1,0,51200\n0,2,0,102400\n");
    const char *csv =
        ANAX("run", "p=4", "a=1", "h=1", "traffic=trace", "trace=table.csv", "share_nodes=yes",
             "job2.traffic=datacenter", "job2.flow_sizes=web", "job2.load=0.3", "flows=yes",
             "interval=100000", "interval_jobs=yes", "max_cycles=100000", "--out", "out")
            .out;
    assert_string_equal(csv_cell(csv, 0, "flows_completed"), "2");
    const char *flows = read_file("out/flows.csv");
    size_t counts[2] = {0}, to_shared = 0;
    for (size_t row = 0; row < csv_row_count(flows); row++) {
        const bool is_background = strcmp(csv_cell(flows, row, "job"), "2") == 0;
        counts[is_background]++;
        to_shared += is_background && strcmp(csv_cell(flows, row, "destination_node"), "0") == 0;
    }
    assert_int_equal(counts[0], 2);
    assert_string_equal(csv_cell(csv, 0, "job2.flows_completed"), formatted("%zu", counts[1]));
    assert_true(to_shared > 0);
    const char *steps = read_file("out/timeseries.csv");
    assert_string_equal(csv_cell(steps, 1, "traffic_class"), "job1");
    assert_string_equal(csv_cell(steps, 1, "packets_delivered"), "300");
    assert_string_equal(csv_cell(steps, 1, "latency_mean"), csv_cell(csv, 0, "job1.latency_mean"));
    assert_string_equal(csv_cell(steps, 2, "latency_mean"), csv_cell(csv, 0, "job2.latency_mean"));
}

static void what_cannot_work_is_refused_with_the_cause(void **state) {
    (void)state;
    write_file("table.csv", "0,0,9,1000\n");
#define FLOW_TABLE "run", "traffic=trace", "trace=table.csv"
    static const char *const CASES[][8] = {
        {"at least 2 ranks", "run", "traffic=allreduce", "iterations=0", "ranks=1"},
        {"never start", "run", "traffic=allreduce", "iterations=0", "start=10000"},
        {"iterations to inspect", "inspect", "lenet", "iterations=0"},
        {"iterations to export", "export", "traffic=allreduce", "iterations=0", "--out", "a.goal"},
        {"only with a job whose traffic is datacenter", FLOW_TABLE, "share_nodes=yes",
         "job2.traffic=uniform"},
        {"need 10 nodes to share, and datacenter flows run on 9", FLOW_TABLE, "share_nodes=yes",
         "job2.traffic=datacenter", "job2.ranks=9"},
        {"only a trace can share nodes", FLOW_TABLE, "job2.traffic=datacenter", "job2.ranks=72"},
        {"only a trace can share nodes", "run", "traffic=allreduce", "job2.traffic=datacenter"},
    };
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const ProgramRun run = program_run((ProgramOptions){0}, CASES[each] + 1);
        assert_int_equal(run.status, 2);
        assert_mentions(run.err, CASES[each][0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_job_that_repeats_keeps_the_pace_of_one_iteration),
        SCRATCH_TEST(without_a_whole_iteration_there_is_no_time),
        SCRATCH_TEST(background_slows_a_job_and_ends_with_it),
        SCRATCH_TEST(memory_does_not_grow_and_counts_do_not_wrap),
        SCRATCH_TEST(a_sweep_gives_each_run_the_keys_of_its_length),
        SCRATCH_TEST(a_shared_link_gives_each_message_a_turn),
        SCRATCH_TEST(guests_get_nodes_that_send_flows),
        SCRATCH_TEST(records_tell_the_jobs_of_a_node_apart),
        SCRATCH_TEST(what_cannot_work_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
