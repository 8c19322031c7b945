// Graph files whose nodes have several links, or links with a rate and latency of their own.
#include "host/config/atlases.h"
#include "host/engine/load_bound.h"
#include "tests/core/checks.h"
#include "tests/support/program.h"
#include "tests/support/simulation.h"

#include <string.h>

#define RAILS "topology=rails gpu_servers=4 gpus_per_server=2 radix=4 nics=2 routing=min"

static const char *graph_of(const char *text) {
    static unsigned files;
    const char *path = formatted("%u.net", files++);
    write_file(path, text);
    return formatted("topology=file graph=%s", path);
}

// SimAI's file for RAILS: 8 GPUs, 4 NVLink switches, 8 leaves in two segments, and 2 spines.
static const char *simai_rails(void) {
    const char *text = "22 2 4 10 40 H100\n8 9 10 11 12 13 14 15 16 17 18 19 20 21\n";
    for (int gpu = 0; gpu < 8; gpu++) {
        text = formatted("%s%d %d 2880Gbps 0.000025ms 0\n", text, gpu, 8 + gpu / 2);
        for (int nic = 0; nic < 2; nic++) {
            text = formatted("%s%d %d 400Gbps 0.0005ms 0\n", text, gpu,
                             12 + gpu / 4 * 4 + gpu % 2 * 2 + nic);
        }
    }
    for (int link = 0; link < 16; link++) {
        text = formatted("%s%d %d 400Gbps 0.0005ms 0\n", text, 12 + link / 2, 20 + link % 2);
    }
    return graph_of(text);
}

static Outcome replayed(const char *settings, const char *name, const char *trace) {
    static unsigned files;
    const char *path = formatted("%u%s", files++, name);
    write_file(path, trace);
    const Outcome outcome =
        outcome_on_cpu(instance_from("%s traffic=trace trace=%s", settings, path));
    assert_exactly(settings, outcome.status, POINT_OK);
    return outcome;
}

static Outcome lone_flow(const char *settings, int from, int to, int bytes) {
    return replayed(settings, ".csv",
                    formatted("start,src,dst,bytes\n0,%d,%d,%d\n", from, to, bytes));
}

static void assert_is_rails(const char *settings) {
    const Instance file = instance_from("%s", settings), rails = instance_from(RAILS);
    const Atlas *read = file.network.rows.atlas, *built = rails.network.rows.atlas;
    assert_exactly(settings, read->routers, built->routers);
    assert_exactly(settings, read->links, built->links);
    assert_exactly(settings, read->diameter, built->diameter);
    assert_exactly(settings, read->mean_distance, built->mean_distance);
    assert_exactly(settings, read->graph.scale_up_class, LOCAL_LINKS);
    assert_exactly(settings, read->graph.group_leaves, 2);
    assert_exactly(settings, file.network.cycle_seconds, rails.network.cycle_seconds);
    assert_near(settings, load_bound_of(&file), load_bound_of(&rails), 1e-9);
    for (int to = 1; to < 8; to++) {
        // One packet, or a stream on each NIC that meets no other before the last switch.
        const int bytes = to < 3 ? 200000 : 4096;
        const Outcome one = lone_flow(settings, 0, to, bytes),
                      other = lone_flow(RAILS, 0, to, bytes);
        assert_exactly(settings, one.completion_cycles, other.completion_cycles);
        assert_exactly(settings, one.global_hops_mean, other.global_hops_mean);
    }
}

static void a_simai_file_is_the_rails_that_it_lists(void **state) {
    (void)state;
    assert_is_rails(simai_rails());
}

static void rails_read_back_from_their_edge_list(void **state) {
    (void)state;
    assert_int_equal(ANAX("topology", "topology=rails", "gpu_servers=4", "gpus_per_server=2",
                          "radix=4", "nics=2", "--out", "a")
                         .status,
                     0);
    assert_is_rails("topology=file graph=a/topology.edges");
    assert_mentions(read_file("a/topology.svg"), "8 nodes, 14 routers and 16 links",
                    "dots are nodes");
    const ProgramRun first = ANAX("run", "topology=file", "graph=a/topology.edges", "cycles=2000");
    assert_null(strstr(first.err, "warning"));
    assert_int_equal(
        ANAX("topology", "topology=file", "graph=a/topology.edges", "--out", "b").status, 0);
    const ProgramRun again = ANAX("run", "topology=file", "graph=b/topology.edges", "cycles=2000");
    assert_string_equal(csv_cell(again.out, 0, "digest"), csv_cell(first.out, 0, "digest"));
}

static void every_routing_and_control_delivers(void **state) {
    (void)state;
    static const char *const ROUTINGS[] = {"min", "valiant", "ugal", "polarized", "updown"};
    static const char *const CONTROLS[] = {"none", "qcn", "contention", "dcqcn"};
    const char *graphs[] = {"topology=file graph=servers",
                            graph_of("a s\nb s\nc s\n#nodes 3 at a b\n#nodes 3 at c 25Gbps\n"
                                     "#nodes 2 at a 200Gbps 3cycles c\n")};
    for (int each = 0; each < 2 * 5 * 4; each++) {
        const char *settings = formatted("%s routing=%s congestion=%s", graphs[each % 2],
                                         ROUTINGS[each / 2 % 5], CONTROLS[each / 10]);
        const Outcome outcome =
            outcome_on_cpu(instance_from("%s traffic=alltoall message_bytes=16KiB", settings));
        assert_exactly(settings, outcome.status, POINT_OK);
    }
}

// A cycle takes 1 ns. A packet of 8 phits lags 24 cycles on each link of a quarter of that speed.
static void hosts_links_take_their_latency(void **state) {
    (void)state;
    const char *settings =
        formatted("%s phit_bytes=50 router_delay=7",
                  graph_of("5 2 4\n3 4\n0 3 100Gbps 300ns 0\n1 4 100Gbps 1000ns 0\n"
                           "2 4 400Gbps 20ns 0\n3 4 400Gbps 50ns 0\n"));
    assert_exactly("far", lone_flow(settings, 0, 1, 400).latency_mean,
                   1 + 8 + (300 + 24) + 50 + (1000 + 24) + 2 * 7);
    assert_exactly("near", lone_flow(settings, 2, 1, 400).latency_mean,
                   1 + 8 + 20 + (1000 + 24) + 7);
    // The default buffers cover the longest link.
    assert_near("rate", lone_flow(settings, 2, 1, 4000000).completion_cycles, 320000, 0.01);
}

// Two planes that nothing joins. A cycle takes 1 ns, and 200,000 bytes 16,000 cycles on one port.
static void a_trace_picks_the_port(void **state) {
    (void)state;
    const char *settings = formatted("%s phit_bytes=25", graph_of("#nodes 3 at a b 100Gbps\n"));
    for (int nic = 0; nic < 2; nic++) {
        const char *goal = formatted(
            "num_ranks 3\nrank 0 {\nsend 200000b to 1 nic 0\nsend 200000b to 2 nic %d\n}\n"
            "rank 1 {\nrecv 200000b from 0\n}\nrank 2 {\nrecv 200000b from 0\n}\n",
            nic);
        assert_near("nic", replayed(settings, ".goal", goal).completion_cycles, (2 - nic) * 16000,
                    0.01);
    }
    assert_near("striped", lone_flow(settings, 0, 1, 200000).completion_cycles, 8000, 0.01);
}

// All the NICs are on one switch, so the network offers as short a path as the server does.
static void a_server_keeps_its_own_traffic(void **state) {
    (void)state;
    const char *servers[] = {"#nodes 2 at a 900Gbps x 100Gbps\n#nodes 2 at b 900Gbps x 100Gbps\n",
                             "#nodes 4 at a 900Gbps x 100Gbps\n"};
    for (int each = 0; each < 2; each++) {
        const char *settings = formatted("%s phit_bytes=125", graph_of(servers[each]));
        assert_near(settings, lone_flow(settings, 0, 1, 900000).completion_cycles, 8000, 0.01);
        const Instance instance = instance_from("%s", settings);
        assert_near(settings, load_bound_of(&instance), each == 0 ? 0.1 * 3 / 2 : 0.9, 1e-4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_simai_file_is_the_rails_that_it_lists),
        SCRATCH_TEST(rails_read_back_from_their_edge_list),
        SCRATCH_TEST(every_routing_and_control_delivers),
        SCRATCH_TEST(hosts_links_take_their_latency),
        SCRATCH_TEST(a_trace_picks_the_port),
        SCRATCH_TEST(a_server_keeps_its_own_traffic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
