// With last_packet=short, times and loads follow from the phits that the messages need.
#include "tests/workloads/runs.h"

#include <stdio.h>
#include <string.h>

static const char *const ROUTERS[] = {
    "flow_control=vct", "flow_control=wormhole packet_phits=8 flit_phits=2",
    "internal_speedup=3 input_queues=voq",
    "flow_control=wormhole packet_phits=8 flit_phits=4 internal_speedup=2 input_queues=voq"};

#define SHORT "last_packet=short header_bytes=40 "

// A packet carries 472 bytes, and 24 of them fit in the header's phit.
static void a_message_takes_the_phits_that_it_needs(void **state) {
    (void)state;
    static const struct {
        unsigned bytes, phits;
    } MESSAGES[] = {{1, 1}, {24, 1}, {25, 2}, {280, 5}, {472, 8}, {473, 9}, {944, 16}, {1100, 20}};
    for (size_t each = 0; each < COUNT_OF(ROUTERS) * COUNT_OF(MESSAGES); each++) {
        const char *router = ROUTERS[each % COUNT_OF(ROUTERS)];
        const size_t message = each / COUNT_OF(ROUTERS);
        write_file("flow.csv", formatted("start,source,destination,bytes\n0,0,1,%u\n",
                                         MESSAGES[message].bytes));
        const Outcome outcome =
            RUN(SHORT "p=1 a=2 h=1 g=1 traffic=trace trace=flow.csv %s", router);
        assert_exactly(router, outcome.completion_cycles, 1 + 10 + MESSAGES[message].phits);
        assert_near(router, outcome.accepted_load * outcome.completion_cycles * 2,
                    MESSAGES[message].phits, 1e-9);
    }
}

static void the_sender_goes_on_sooner(void **state) {
    (void)state;
    FILE *file = fopen("flows.csv", "w");
    assert_non_null(file);
    fputs("start,source,destination,bytes\n", file);
    for (int flow = 0; flow < 1000; flow++) {
        fputs("0,0,1,150\n", file);
    }
    assert_int_equal(fclose(file), 0);
    for (size_t each = 0; each < COUNT_OF(ROUTERS); each++) {
        const char *point =
            formatted(SHORT "p=1 a=2 h=1 g=1 local_buffer=128 traffic=trace trace=flows.csv %s",
                      ROUTERS[each]);
        assert_exactly(point, RUN("%s", point).completion_cycles, 1 + 10 + 3000);
        assert_near(point, RUN("%s node_gbps=70", point).completion_cycles, 1 + 10 + 3000 / 0.7,
                    0.002);
    }
}

static double column_sum(const char *path, const char *column, const char *traffic_class) {
    const char *csv = read_file(path);
    double sum = 0;
    for (size_t row = 0; row < csv_row_count(csv); row++) {
        if (!traffic_class || strcmp(csv_cell(csv, row, "traffic_class"), traffic_class) == 0) {
            sum += strtod(csv_cell(csv, row, column), NULL);
        }
    }
    return sum;
}

// Sizes from 1 to 700 bytes would mostly be padding in whole packets.
#define SMALL_FLOWS "1 0\n700 1\n"

static void every_table_counts_the_load_that_was_asked_for(void **state) {
    (void)state;
    write_file("sizes.txt", SMALL_FLOWS);
    const ProgramRun run =
        ANAX("run", "p=1", "a=2", "h=1", "g=1", "local_buffer=128", "traffic=datacenter",
             "flow_sizes=sizes.txt", "last_packet=short", "header_bytes=40", "load=0.6", "warmup=0",
             "cycles=200000", "interval=50000", "interval_jobs=yes", "links=yes", "node_stats=yes",
             "--out=out");
    assert_int_equal(run.status, 0);
    assert_string_equal(csv_cell(read_file("out/results.csv"), 0, "status"), "ok");
    const double offered = column_sum("out/results.csv", "offered_load", NULL);
    assert_near("offered", offered, 0.6, 0.015);
    static const struct {
        const char *path, *column, *traffic_class;
        double rows;
    } LOADS[] = {{"out/results.csv", "injected_load", NULL, 1},
                 {"out/results.csv", "accepted_load", NULL, 1},
                 {"out/nodes.csv", "injected_load", NULL, 2},
                 {"out/nodes.csv", "sent_load", NULL, 2},
                 {"out/nodes.csv", "accepted_load", NULL, 2},
                 {"out/links.csv", "utilization", NULL, 2},
                 {"out/timeseries.csv", "injected_load", "all", 4},
                 {"out/timeseries.csv", "accepted_load", "all", 4},
                 {"out/timeseries.csv", "accepted_load", "job1", 4}};
    for (size_t each = 0; each < COUNT_OF(LOADS); each++) {
        const double sum =
            column_sum(LOADS[each].path, LOADS[each].column, LOADS[each].traffic_class);
        assert_near(LOADS[each].path, sum / LOADS[each].rows, offered, 0.001);
    }
}

static void verdicts_go_by_phits(void **state) {
    (void)state;
    write_file("sizes.txt", SMALL_FLOWS);
    const char *point = SHORT
        "p=1 a=2 h=1 g=1 local_buffer=128 local_gbps=50 traffic=datacenter flow_sizes=sizes.txt warmup=2000 cycles=50000";
    const Outcome below = RUN("%s load=0.45", point), above = RUN("%s load=0.55", point);
    assert_true(below.status == POINT_OK && below.steady == 1);
    assert_int_equal(above.status, POINT_SATURATED);
    assert_near("above", above.accepted_load, 0.5, 0.005);
}

static void a_guest_keeps_its_own_load(void **state) {
    (void)state;
    write_file("sizes.txt", SMALL_FLOWS);
    write_file("flow.csv", "start,source,destination,bytes\n0,0,1,1100\n");
    const Outcome outcome = RUN(
        SHORT
        "p=1 a=2 h=1 g=1 traffic=trace trace=flow.csv share_nodes=yes start=90500 job2.traffic=datacenter job2.flow_sizes=sizes.txt job2.load=0.2");
    assert_near("guest", outcome.jobs[0].accepted_load * outcome.jobs[0].completion_cycles * 2, 20,
                1e-9);
    assert_near("owner", outcome.jobs[1].accepted_load, 0.2, 0.04);
    assert_near("both", outcome.accepted_load - outcome.jobs[1].accepted_load, 20.0 / 2 / 91000,
                1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_message_takes_the_phits_that_it_needs),
        SCRATCH_TEST(the_sender_goes_on_sooner),
        SCRATCH_TEST(every_table_counts_the_load_that_was_asked_for),
        SCRATCH_TEST(verdicts_go_by_phits),
        SCRATCH_TEST(a_guest_keeps_its_own_load),
    };
    return cmocka_run_group_tests_name("workloads/short_packets", tests, NULL, NULL);
}
