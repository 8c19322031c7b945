// topology=file: each format, as users save it, and what is refused.
#include "host/config/atlases.h"
#include "host/engine/compile.h"
#include "tests/support/program.h"
#include "tests/support/simulation.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include <cmocka.h>

static Point point_with(const char *text, const char *settings) {
    write_file("net", text);
    Point point;
    AnaxError error;
    if (point_parse(formatted("topology=file graph=net %s", settings), &point, &error) != ANAX_OK) {
        fail_msg("%s", error.message);
    }
    return point;
}

static const char *refusal_of(const char *text, const char *settings) {
    write_file("net", text);
    AnaxError error;
    assert_int_equal(
        point_parse(formatted("topology=file graph=net %s", settings), &(Point){0}, &error),
        ANAX_BAD_INPUT);
    return formatted("%s", error.message);
}

// Each router's nodes, a colon and its neighbours.
static const char *wiring_of(const char *text, const char *settings) {
    const Point point = point_with(text, settings);
    const Atlas *atlas = atlas_of(&point);
    const char *words = "";
    for (uint32_t router = 0; router < atlas->graph.routers; router++) {
        words = formatted("%s%s%u:", words, router ? " " : "", atlas->terminals_at[router]);
        for (uint32_t link = atlas->first_neighbour[router];
             link < atlas->first_neighbour[router + 1]; link++) {
            words = formatted("%s%u", words, atlas->neighbours[link]);
        }
    }
    return words;
}

static const char *warnings_of(const char *text, const char *setting) {
    write_file("net", text);
    const ProgramRun run = ANAX("run", "topology=file", "graph=net", setting, "--dry-run");
    assert_int_equal(run.status, 0);
    return run.err;
}

static void every_spelling_gives_the_same_graph(void **state) {
    (void)state;
    static const char *const SPELLINGS[] = {
        "0 1\n1 2\n0 2\n2 3\n",
        "# From 1.\n\n3 4 # a tail\n1\t2\n 2  3\n1 3",
        "0 1\n1 0\n1 2\n2 1\n0 2\n2 0\n2 3\n3 2\n",
        "0 1 {}\n1 2 {'weight': 2, 'x': (1, 2)}\n0 2 {}\n2 3 {}\n",
        "0 1 0.5\n1 2 1\n0 2 1\n2 3 1\n",
        "(0, 0) (0, 1) {}\n(0, 1) (1, 0) {}\n(0, 0) (1, 0) {}\n(1, 0) (1, 1) {}\n",
        ",source,target\n0,0,1\n1,1,2\n2,0,2\n3,2.0,3.0\n",
        ",0,1\n0,0,1\n1,1,2\n2,0,2\n3,2,3\n",
        "left,right\n0,1\n1,2\n0,2\n2,3\n",
        "\xEF\xBB\xBFOur lab;\r\n;\r\nFrom;To\r\nsw a;sw#b\r\nsw#b;\"c;\"\r\nsw a;\"c;\"\r\n\"c;\";d\r\n;\r\n",
        "NODOS 4\nGRADO 3\nN 0\n1 2\nN 1\n0 2\nN 2\n0 1 3\nN 3\n2\n",
        "router 0 node 0 node 1 router 1 router 2\nrouter 1 node 2 node 3 router 0 router 2\nrouter 2 node 4 node 5 router 3\nnode 6 router 3\nnode 7 router 3\n",
    };
    for (size_t each = 0; each < sizeof SPELLINGS / sizeof *SPELLINGS; each++) {
        assert_string_equal(wiring_of(SPELLINGS[each], "p=2"), "2:12 2:02 2:013 2:2");
    }
    assert_string_equal(wiring_of("a b\na b\nb c\n#nodes 3 at c\n#nodes 1 at a\n", ""),
                        "1:11 0:002 3:1");
}

static const char HPCC[] =
    "7 3 6\n4 5 6\n0 4 100Gbps 1000ns 0\n1 4 100Gbps 1000ns 0\n"
    "2 5 100Gbps 1000ns 0\n3 5 100Gbps 1000ns 0\n"
    "4 6 400Gbps 0.001ms 0\n5 6 200Gbps 500ns 0.001\n0 5 1Gbps 1ns 0\nNotes.";

// A phit of 50 bytes takes 1 ns at 400 Gb/s.
static void rates_and_latencies_come_from_the_file(void **state) {
    (void)state;
    assert_string_equal(wiring_of(HPCC, "node_links=one"), "2:2 2:2 0:01");
    Point point = point_with(HPCC, "node_links=one phit_bytes=50 switch=ethernet");
    const Instance instance = instance_of(&point, false);
    const LinkClass *classes = instance.network.design.graph.classes;
    assert_int_equal(classes[NODE_LINKS].phit_ticks, 4 * LINK_TICKS_IN_CYCLE);
    assert_int_equal(classes[LOCAL_LINKS].phit_ticks, 2 * LINK_TICKS_IN_CYCLE);
    assert_int_equal(classes[LOCAL_LINKS].latency, 500);
    assert_int_equal(classes[GLOBAL_LINKS].phit_ticks, LINK_TICKS_IN_CYCLE);
    assert_int_equal(classes[GLOBAL_LINKS].latency, 1000);
    assert_int_equal(point_with(HPCC, "global_latency=7").global_latency, 7);
    assert_mentions(warnings_of(HPCC, "load=0.1"), "error rate of line 8",
                    "line 9 on are left out");
    assert_mentions(warnings_of(HPCC, "node_links=one"), "takes one cycle, whatever line 3 says");
    assert_mentions(refusal_of(HPCC, "phit_bytes=1"), "50000 cycles", "raise phit_bytes");
}

// Both nodes send only to each other, across all four links. At this load packets hardly meet.
static void a_path_takes_the_sum_of_its_latencies(void **state) {
    (void)state;
    double latencies[2];
    for (int each = 0; each < 2; each++) {
        write_file("net", formatted("u,v,latency\n0,1,%d\n1,2,%d\n2,3,%d\n3,4,%d\n"
                                    "#nodes 1 at 0\n#nodes 1 at 4\n",
                                    2, 2 + 3 * each, 2 + 9 * each, 2 + 20 * each));
        const Outcome outcome = outcome_on_cpu(
            instance_from("topology=file graph=net packet_phits=1 load=0.05 warmup=0 cycles=1000"));
        latencies[each] = outcome.latency_mean;
    }
    assert_true(fabs(latencies[1] - latencies[0] - (3 + 9 + 20)) < 1e-6);
}

static void the_slowest_link_of_a_path_bounds_its_throughput(void **state) {
    (void)state;
    const Point point = point_with("u,v,latency,gbps\n0,1,2,100\n1,2,3,400\n2,3,4,20\n3,4,5,100\n"
                                   "#nodes 1 at 0\n#nodes 1 at 4\n",
                                   "load=1 warmup=2000 cycles=8000");
    assert_int_equal(cycle_gbps(&point), 400 * DECIMAL_ONE);
    assert_true(fabs(outcome_on_cpu(instance_of(&point, false)).accepted_load - 20.0 / 400) <
                0.001);
}

static void anynet_latencies_are_one_unless_given(void **state) {
    (void)state;
    static const char TEXT[] =
        "router 0 node 0 router 1 15 router 2\nrouter 1 node 1 router 0 15\n";
    const Point point = point_with(TEXT, "");
    assert_int_equal(point.local_latency, 1);
    assert_int_equal(point.global_latency, 15);
    assert_mentions(warnings_of("router 0 node 0 router 1 15\nrouter 1 node 1\n", "load=0.1"),
                    "15 cycles one way and 1 the other");
}

static const char TWO_PORTS[] =
    "#\n# Topology file\n#\nvendid=0x2c9\n"
    "Switch\t36 \"S-0a\"\t\t# \"leaf 2xA\" enhanced port 0 lid 1 lmc 0\n"
    "[1]\t\"H-01\"[1](11) \t\t# \"n1 HCA-1\" lid 4 4xEDR\n"
    "[2]\t\"H-02\"[1](21) \t\t# \"n2 HCA-1\" lid 5 4xEDR\n"
    "[3]\t\"S-0b\"[3]\t\t# \"other\" lid 2 4xHDR\n[4]\t\"S-0b\"[4]\t\t# \"other\" lid 2 4xHDR\n\n"
    "Switch\t36 \"S-0b\"\t\t# \"other\" enhanced port 0 lid 2 lmc 0\n"
    "[1]\t\"H-01\"[2](12) \t\t# \"n1 HCA-1\" lid 6 4xEDR\n"
    "[2]\t\"H-02\"[2](22) \t\t# \"n2 HCA-1\" lid 7 4xEDR\n"
    "[3]\t\"S-0a\"[3]\t\t# \"leaf 2xA\" lid 1 4xHDR\n[4]\t\"S-0a\"[4]\t\t# \"leaf 2xA\" lid 1 4xHDR\n\n"
    "Ca\t2 \"H-01\"\t\t# \"n1 HCA-1\"\n"
    "[1](11) \t\"S-0a\"[1]\t\t# lid 4 lmc 0 \"leaf 2xA\" lid 1 4xEDR\n"
    "[2](12) \t\"S-0b\"[1]\t\t# lid 6 lmc 0 \"other\" lid 2 4xEDR\n\n"
    "Ca\t2 \"H-02\"\t\t# \"n2 HCA-1\"\n"
    "[1](21) \t\"S-0a\"[2]\t\t# lid 5 lmc 0 \"leaf 2xA\" lid 1 4xEDR\n";

static void adapters_keep_both_ports(void **state) {
    (void)state;
    const char *whole =
        formatted("%s[2](22) \t\"S-0b\"[2]\t\t# lid 7 lmc 0 \"other\" lid 2 4xEDR\n", TWO_PORTS);
    assert_string_equal(wiring_of(whole, ""), "0:1123 0:0023 1:01 1:01");
    assert_string_equal(wiring_of(whole, "node_links=one"), "2:11 0:00");
    const Point point = point_with(whole, "load=0.2 warmup=0 cycles=4000");
    assert_int_equal(atlas_of(&point)->graph.network_ports, 2);
    assert_int_equal(point.node_gbps, 200 * DECIMAL_ONE);
    assert_int_equal(point.global_gbps, 100 * DECIMAL_ONE);
    assert_int_equal(point.local_gbps, 200 * DECIMAL_ONE);
    assert_int_equal(outcome_on_cpu(instance_of(&point, false)).status, POINT_OK);
    assert_mentions(refusal_of(TWO_PORTS, ""), "net:13:", "\"H-02\"", "other end lacks");
}

static void unlike_node_links_are_dropped_only_on_request(void **state) {
    (void)state;
    static const char SIMAI[] = "7 2 2 1 8 H100\n4 5 6\n"
                                "0 4 2880Gbps 0.000025ms 0\n0 6 400Gbps 0.0005ms 0\n"
                                "1 4 2880Gbps 0.000025ms 0\n1 6 400Gbps 0.0005ms 0\n"
                                "2 5 2880Gbps 0.000025ms 0\n2 6 400Gbps 0.0005ms 0\n"
                                "3 5 2880Gbps 0.000025ms 0\n3 6 400Gbps 0.0005ms 0\n";
    assert_string_equal(wiring_of(SIMAI, ""), "0:34 0:56 0:3456 1:02 1:02 1:12 1:12");
    assert_string_equal(wiring_of(SIMAI, "node_links=one"), "0: 0: 4:");
    assert_int_equal(point_with(SIMAI, "node_links=one").node_gbps, 400 * DECIMAL_ONE);
}

static void a_bad_graph_gets_its_line_and_cause(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"", "net:", "no links"},
        {"0 1\n1 1\n", "net:2:", "linked to itself"},
        {"0 1\n2\n", "net:2:", "two routers"},
        {"0 1 2 3\n", "net:1:", "need a header"},
        {"0 1\n1 2\n\n7 8\n", "net:4:", "falls apart"},
        {"u,v,latency\n0,1,soon\n", "net:2:", "not a latency"},
        {"u,v,gbps\n0,1,12GBps\n", "net:2:", "not a rate"},
        {"u,v,latency\n0,1,5\n1,2,5ns\n", "net:3:", "some times"},
        {"u,v,latency\n0,1,1\n0,2,2\n0,3,3\n0,4,4\n0,5,5\n0,6,6\n0,7,7\n0,8,8\n",
         "net:9:", "7 different pairs"},
        {"router 0 node 0 node 1 ruter 1\n", "net:1:", "\"ruter\""},
        {"router 0 node 0\nnode 0 node 1\n", "net:2:", "must lead to routers"},
        {"NODOS 2\nGRADO 1\nN 0\n1\nN 1\n2\n", "net:6:", "no router 2"},
        {"NODOS 3\nGRADO 2\nN 0\n1 2\nN 1\n0\n", "net:4:", "other end lacks"},
        {"NODOS 65537\n", "net:1:", "at most 65536 routers"},
        {"3 1 2\n2\n0 2 1Gbps 1ns 0\n", "net:3:", "1 of the 2 links"},
        {"4 1 2\n3\n0 3 1Gbps 1ns 0\n1 3 1Gbps 1ns 0\n", "node 2", "falls apart"},
        {"0 1\n#nodes 2 at 0 0 0 0 0 1 1 1 1\n", "net:2: node 0 has more than 8", "node_links=one"},
        {"#nodes 2 at a 9Gbps x\n#nodes 2 at b 8Gbps x\n", "net:2:", "one rate and latency"},
        {"#nodes 2 at 5ns 0\n", "net:1:", "then any rate and latency"},
        {"0 1 {'latency': 5}\n#nodes 2 at 0 5ns\n", "net:2:", "some times"},
        {"digraph { a -> b }\n", "net:", "save the graph as an edge list"},
    };
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        assert_mentions(refusal_of(CASES[each][0], ""), CASES[each][1], CASES[each][2]);
    }
    const char *star = "";
    for (int leaf = 1; leaf <= 128; leaf++) {
        star = formatted("%s0 %d\n", star, leaf);
    }
    assert_mentions(refusal_of(star, ""), "the radix is 129");
    assert_mentions(refusal_of(formatted("%s0 129\n", star), ""), "net:129:", "128 ports");
    assert_mentions(refusal_of(HPCC, "p=3"), "its own nodes");
}

static void a_campaign_keeps_its_graph(void **state) {
    (void)state;
    write_file("net", HPCC);
    const ProgramRun run = ANAX("run", "topology=file", "graph=net", "load=0.01,0.02", "warmup=0",
                                "cycles=3000", "--out", "whole");
    assert_int_equal(run.status, 0);
    assert_int_equal(ANAX("run", "topology=file", "graph=net", "load=0.01,0.02", "warmup=0",
                          "cycles=3000", "--out", "half", "--shard", "0/2")
                         .status,
                     0);
    unlink("net");
    const ProgramRun resumed = ANAX("resume", "half");
    assert_int_equal(resumed.status, 0);
    assert_string_equal(read_file("half/results.csv"), read_file("whole/results.csv"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_spelling_gives_the_same_graph),
        SCRATCH_TEST(rates_and_latencies_come_from_the_file),
        SCRATCH_TEST(a_path_takes_the_sum_of_its_latencies),
        SCRATCH_TEST(the_slowest_link_of_a_path_bounds_its_throughput),
        SCRATCH_TEST(anynet_latencies_are_one_unless_given),
        SCRATCH_TEST(adapters_keep_both_ports),
        SCRATCH_TEST(unlike_node_links_are_dropped_only_on_request),
        SCRATCH_TEST(a_bad_graph_gets_its_line_and_cause),
        SCRATCH_TEST(a_campaign_keeps_its_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
