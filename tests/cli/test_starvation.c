// Nodes that never get to send are counted, named and can be helped.
#include "tests/cli/runs.h"
#include "tests/core/checks.h"

#include <stdlib.h>

// The three other routers fill a group's one useful link, so the 2 nodes beside it never get it.
static void transit_starves_the_nodes_beside_a_full_link(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX("run", "traffic=adv_global", "load=0.5,0.1", "starvation_limit=0,1000");
    assert_string_equal(csv_cell(run.out, 0, "starved_nodes"), "18");
    assert_mentions(csv_cell(run.out, 0, "warnings"), "starvation_limit=1000");
    for (size_t row = 1; row < 4; row++) {
        assert_string_equal(csv_cell(run.out, row, "starved_nodes"), "0");
        assert_string_equal(csv_cell(run.out, row, "warnings"), "");
    }
    assert_between("fairness", strtod(csv_cell(run.out, 1, "fairness_min"), NULL), 0.5, 1);
}

static void the_limit_spans_the_two_priorities(void **state) {
    (void)state;
    const char *limited = succeeded(ANAX(BRIEF_RUN, "p=2", "load=1", "starvation_limit=1,0,400"));
    const char *equal = succeeded(ANAX(BRIEF_RUN, "p=2", "load=1", "transit_priority=no"));
    assert_string_equal(csv_cell(limited, 0, "digest"), csv_cell(equal, 0, "digest"));
    assert_string_not_equal(csv_cell(limited, 0, "digest"), csv_cell(limited, 1, "digest"));
    assert_string_equal(csv_cell(limited, 1, "digest"), csv_cell(limited, 2, "digest"));
}

static void a_starved_job_ends_with_its_rank(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX("run", "traffic=allreduce", "algorithm=halving_doubling", "message_bytes=8",
             "ranks=16", "placement=random", "start=10000", "job2.traffic=hotspot",
             "job2.hotspot_source_share=0.5", "job2.load=0.001", "starvation_limit=0,1000");
    assert_int_equal(run.status, 1);
    assert_string_equal(csv_cell(run.out, 0, "status"), "timeout");
    assert_mentions(csv_cell(run.out, 0, "detail"), "job 1 is starved: rank ", "starvation_limit");
    assert_string_not_equal(csv_cell(run.out, 1, "completion_cycles"), "");
}

static void a_job_below_a_strict_priority_is_told_what_helps(void **state) {
    (void)state;
    const ProgramRun run = ANAX("run", "h=1", "p=2", "traffic=allreduce", "message_bytes=512",
                                "ranks=4", "placement=random", "start=10000", "job2.traffic=shift",
                                "job2.shift_offset=4", "job2.load=1", "job2.priority=1",
                                "starvation_limit=1000", "priority_service=strict,weighted");
    assert_mentions(csv_cell(run.out, 0, "detail"), "job 1 is starved",
                    "priority_service=weighted");
    assert_mentions(csv_cell(run.out, 0, "warnings"), "give priority_service=weighted");
    assert_string_not_equal(csv_cell(run.out, 1, "completion_cycles"), "");
}

// The flows in transit end at last, and the one that waited behind them then has its turn.
static void a_long_wait_behind_traffic_that_ends_is_no_failure(void **state) {
    (void)state;
    write_file("flows.csv", "start,source,destination,bytes\n0,4,0,20000000\n9000,1,0,100\n");
    const ProgramRun run = ANAX("run", "h=1", "p=2", "traffic=trace", "trace=flows.csv",
                                "job2.traffic=uniform", "job2.load=0.0001");
    assert_string_equal(csv_cell(succeeded(run), 0, "flows_completed"), "2");
    assert_string_equal(csv_cell(run.out, 0, "starved_nodes"), "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(transit_starves_the_nodes_beside_a_full_link),
        SCRATCH_TEST(the_limit_spans_the_two_priorities),
        SCRATCH_TEST(a_starved_job_ends_with_its_rank),
        SCRATCH_TEST(a_job_below_a_strict_priority_is_told_what_helps),
        SCRATCH_TEST(a_long_wait_behind_traffic_that_ends_is_no_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
