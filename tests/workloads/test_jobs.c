// Where ranks are placed, what jobs do to each other, and what is refused.
#include "kernels/router/step.h"
#include "tests/workloads/runs.h"

#include <string.h>
#include <sys/stat.h>

static void expect_nodes(const char *settings, uint32_t job, const char *expected) {
    Simulation simulation = simulation_start(instance_from("%s", settings));
    const Router router = simulation_router(&simulation, 0);
    const char *found = "";
    for (uint32_t rank = 0; rank < job_at(&router, job)->ranks; rank++) {
        const uint32_t node = terminal_of_rank(&router, job, rank);
        assert_true(member_at(&router, node).job == job && member_at(&router, node).rank == rank);
        found = formatted("%s%s%u", found, rank ? " " : "", node);
    }
    assert_string_equal(found, expected);
    simulation_free(&simulation);
}

static void ranks_go_where_their_placement_says(void **state) {
    (void)state;
#define TWELVE "p=2 a=2 h=1 traffic=allreduce "
    expect_nodes(TWELVE "ranks=3", 0, "0 1 2");
    expect_nodes(TWELVE "ranks=8 placement=router", 0, "0 2 4 6 8 10 1 3");
    expect_nodes(TWELVE "ranks=4 placement=group", 0, "0 4 8 1");
    expect_nodes("topology=fattree radix=4 traffic=allreduce ranks=5 placement=group", 0,
                 "0 4 8 12 1");
    expect_nodes(TWELVE "job2.traffic=uniform job2.ranks=3 job2.placement=group", 0,
                 "1 2 3 5 6 7 9 10 11");
    expect_nodes(TWELVE "job1.ranks=3 job2.traffic=datacenter job2.ranks=5 job2.placement=router",
                 1, "3 4 6 8 10");
}

static void random_ranks_are_spread_evenly(void **state) {
    (void)state;
    uint32_t counts[12] = {0};
    for (uint32_t seed = 0; seed < 1200; seed++) {
        Simulation simulation =
            simulation_start(instance_from(TWELVE "ranks=3 placement=random seed=%u", seed));
        const Router router = simulation_router(&simulation, 0);
        counts[terminal_of_rank(&router, 0, 1)]++;
        simulation_free(&simulation);
    }
    assert_distribution("nodes", counts, (const double[12]){1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
                        12);
}

static void jobs_that_share_no_link_do_not_notice_each_other(void **state) {
    (void)state;
    const JobOutcome alone = FIRST_JOB("traffic=allreduce ranks=8");
    const Outcome shared = RUN(
        "traffic=allreduce ranks=8 job2.traffic=uniform job2.ranks=8 job2.load=0.3 job3.traffic=allreduce job3.ranks=8 job3.start=5000 job4.traffic=datacenter job4.ranks=8 job4.flow_sizes=web");
    assert_exactly("first", shared.jobs[0].completion_cycles, alone.completion_cycles);
    assert_exactly("third", shared.jobs[2].completion_cycles, alone.completion_cycles);
    assert_exactly("load", shared.jobs[2].accepted_load, alone.accepted_load);
    assert_exactly("run", shared.completion_cycles, alone.completion_cycles + 5000);
    assert_near("second", shared.jobs[1].accepted_load, 0.3, 0.04);
    assert_true(shared.jobs[3].flows_completed > 10 && isnan(shared.jobs[0].flows_completed));
}

static void a_hotspot_slows_training_and_control_helps(void **state) {
    (void)state;
#define TRAINING \
    "routing=olm traffic=training model=lenet phit_bytes=256 ranks=12 placement=router max_cycles=150000 "
#define HOTSPOT "job2.traffic=hotspot job2.hotspot_source_share=0.2 job2.load=0.05 "
    const double alone = FIRST_JOB(TRAINING).iteration_cycles;
    const Outcome beside = RUN(TRAINING HOTSPOT),
                  controlled = RUN(TRAINING HOTSPOT "congestion=contention");
    assert_int_equal(beside.status, POINT_TIMEOUT);
    assert_between("target", beside.target_utilization, 0.98, 1);
    assert_between("controlled", controlled.jobs[0].iteration_cycles, alone, 3 * alone);
    assert_between("throttle", controlled.median_throttle_cycles, 1, 1000);
}

static void bad_jobs_are_refused_with_the_cause(void **state) {
    (void)state;
    static const char *const CASES[][4] = {
        {"traffic=allreduce", "ranks=73", NULL, "the network has 72"},
        {"traffic=allreduce", "job2.traffic=uniform", NULL, "only one job can take all"},
        {"ranks=71", "job2.traffic=datacenter", NULL, "job2.ranks=all"},
        {"job3.traffic=uniform", NULL, NULL, "job2.traffic is not none"},
        {"traffic=adv_global", "ranks=36", NULL, "whole network"},
        {"traffic=datacenter", "burst=5", NULL, "bursts and phases"},
        {"traffic=allreduce", "load=0.3", NULL, "applies to no point"},
        {"traffic=allreduce", "cycles=100", NULL, "no burst, training, collective, trace or tasks"},
        {"traffic=allreduce", "message_bytes=4M", NULL, "is not a size"},
        {"traffic=allreduce", "message_bytes=2TiB", NULL, "out of range"},
        {"traffic=allreduce", "algorithm=parameter_server", "servers=73", "at most 72"},
        {"traffic=datacenter", "rack_share=0.6", "cluster_share=0.6", "more than 1"},
        {"traffic=datacenter", "rack_nodes=3", "cluster_nodes=8", "whole number of racks"},
        {"traffic=datacenter", "flow_unit=1GB", NULL, "over 1 TiB"},
        {"traffic=datacenter", "flow_sizes=hadop", NULL, "did you mean hadoop?"},
        {"traffic=datacenter", "flow_sizes=frontend", "ranks=2", "a rack each"},
        {"topology=fattree", "pods=9", NULL, "pods=9 (command line)"},
        {"topology=fattree", "oversubscription=8", NULL, "no link up"},
        {"topology=fattree", "routing=olm", NULL, "this routing is for another topology"},
        {"topology=fattree", "traffic=adv_global", "adv_offset=h", "need a Dragonfly's h"},
    };
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const ProgramRun run = ANAX("run", CASES[each][0], CASES[each][1], CASES[each][2]);
        assert_int_equal(run.status, 2);
        assert_mentions(run.err, CASES[each][3]);
    }
}

static void keys_multiply_only_the_points_that_they_apply_to(void **state) {
    (void)state;
    const char *csv =
        ANAX("run", "--dry-run", "topology=dragonfly,fattree", "routing=min,pb", "up_routing=hash",
             "traffic=datacenter,allreduce", "flow_sizes=datamining,WEB,frontend",
             "rack_share=0.1,0.2", "message_bytes=1.5 KiB,2kb")
            .out;
    assert_int_equal(csv_row_count(csv), 3 * (4 + 2));
    assert_string_equal(csv_cell(csv, 1, "flow_sizes"), "web");
    assert_string_equal(csv_cell(csv, 4, "message_bytes"), "1536");
    assert_string_equal(csv_cell(csv, 5, "message_bytes"), "2000");
    assert_null(strstr(csv, "job2"));
    assert_string_equal(
        csv_cell(ANAX("run", "ranks=8", "job2.traffic=broadcast", "job2.message_bytes=1").out, 0,
                 "job2.bytes_sent"),
        "63");
}

// Its name has all that a manifest, a journal or a spreadsheet could trip on.
static void a_campaign_keeps_the_files_that_it_ran_with(void **state) {
    (void)state;
#define ODD "=a, b#%41;@é.txt"
    assert_int_equal(mkdir("study", 0777), 0);
    write_file("study/" ODD, "1000 1\n");
    write_file("study/sweep.ini",
               "traffic = datacenter\nflow_sizes = \"" ODD "\"\ncycles = 100\nseed = 1:2\n");
    assert_int_equal(ANAX("run", "study/sweep.ini", "--out", "night", "--shard", "0/2").status, 0);
    write_file("study/" ODD, "2000 1\n");
    const char *csv = ANAX("resume", "night").out;
    assert_string_equal(csv_cell(csv, 1, "flow_sizes"), "'" ODD);
    assert_string_equal(csv_cell(csv, 0, "flow_bytes_mean"), "1000");
    assert_string_equal(csv_cell(csv, 1, "flow_bytes_mean"), "1000");
    assert_string_equal(
        csv_cell(ANAX("run", "study/sweep.ini", "--out", "night").out, 0, "flow_bytes_mean"),
        "2000");
    assert_int_equal(ANAX("merge", "night").status, 0);
    assert_int_equal(ANAX("report", "night").status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(ranks_go_where_their_placement_says),
        SCRATCH_TEST(random_ranks_are_spread_evenly),
        SCRATCH_TEST(jobs_that_share_no_link_do_not_notice_each_other),
        SCRATCH_TEST(a_hotspot_slows_training_and_control_helps),
        SCRATCH_TEST(bad_jobs_are_refused_with_the_cause),
        SCRATCH_TEST(keys_multiply_only_the_points_that_they_apply_to),
        SCRATCH_TEST(a_campaign_keeps_the_files_that_it_ran_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
