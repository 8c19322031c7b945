// Rails, nodes with several ports, and fat trees of any height.
#include "host/config/atlases.h"
#include "host/engine/load_bound.h"
#include "tests/core/checks.h"
#include "tests/support/program.h"
#include "tests/support/simulation.h"

#include <string.h>

// A cycle takes 1 ns, a packet on a NIC 32 cycles, and one on a scale-up link 16 or 10.67.
#define RAILS                                                                              \
    "topology=rails gpu_servers=6 gpus_per_server=4 radix=8 phit_bytes=200 link_gbps=400 " \
    "local_latency=5 global_latency=20 "
#define ONE_NIC RAILS "local_gbps=1200 "
#define TWO_NICS RAILS "nics=2 local_gbps=800 "

enum {
    MESSAGE_BYTES = 1600000,
    NIC_CYCLES = MESSAGE_BYTES * 8 / 400
};

static const Atlas *atlas_for(const char *settings) {
    Point point;
    AnaxError error;
    if (point_parse(settings, &point, &error) != ANAX_OK) {
        fail_msg("%s", error.message);
    }
    return atlas_of(&point);
}

static Outcome replayed(const char *settings, const char *name, const char *trace) {
    static unsigned files;
    const char *path = formatted("%u%s", files++, name);
    write_file(path, trace);
    const Outcome outcome =
        outcome_on_cpu(instance_from("%s traffic=trace trace=%s", settings, path));
    assert_int_equal(outcome.status, POINT_OK);
    return outcome;
}

// Each flow is "source,destination".
static Outcome flows_of(const char *settings, int bytes, const char *first, const char *second) {
    const char *more = second ? formatted("0,%s,%d\n", second, bytes) : "";
    return replayed(settings, ".csv",
                    formatted("start,src,dst,bytes\n0,%s,%d\n%s", first, bytes, more));
}

// XGFT: level i has m children and w parents for each switch.
static void fat_trees_have_their_closed_forms(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        uint32_t levels, m[4], w[4];
    } TREES[] = {{"levels=1 radix=7", 1, {7}, {1}},
                 {"levels=3 radix=6 pods=4 oversubscription_2=2", 3, {3, 4, 4}, {1, 3, 2}},
                 {"levels=4 radix=4", 4, {2, 2, 2, 4}, {1, 2, 2, 2}},
                 {"levels=4 radix=6 pods=3 oversubscription=2 oversubscription_3=5",
                  4,
                  {4, 3, 5, 3},
                  {1, 2, 3, 1}}};
    for (size_t each = 0; each < sizeof TREES / sizeof *TREES; each++) {
        const char *settings = formatted("topology=fattree %s", TREES[each].settings);
        const uint32_t levels = TREES[each].levels, *m = TREES[each].m, *w = TREES[each].w;
        double nodes = 1, below = 1, up = 1, switches = 0, links = 0, distance = 0, bound = 1;
        for (uint32_t level = 0; level < levels; level++) {
            nodes *= m[level];
        }
        for (uint32_t level = 0; level < levels; level++) {
            below *= m[level];
            switches += nodes / below * up;
            if (level + 1 < levels) {
                up *= w[level + 1];
                links += nodes / below * up;
                distance += 2 * (1 - below / nodes);
                bound = fmin(bound, up / (below * (nodes - below) / (nodes - 1)));
            }
        }
        const Atlas *atlas = atlas_for(settings);
        assert_exactly(settings, atlas->graph.terminals, nodes);
        assert_exactly(settings, atlas->routers, switches);
        assert_exactly(settings, atlas->links, links);
        assert_exactly(settings, atlas->diameter, 2 * (levels - 1));
        assert_near(settings, atlas->mean_distance, distance, 1e-9);
        const Instance sprayed = instance_from("%s up_routing=spray", settings);
        assert_near(settings, load_bound_of(&sprayed), bound, 1e-5);
        const Outcome outcome =
            outcome_on_cpu(instance_from("%s load=0.05 warmup=500 cycles=8000", settings));
        assert_near(settings, outcome.hops_mean, distance * nodes / (nodes - 1), 0.02);
    }
}

// No two flows of a shift share a link of a full tree, which takes every level's digit.
static void four_levels_of_dmodk_carry_any_shift(void **state) {
    (void)state;
    for (int shift = 1; shift < 32; shift += 5) {
        const Instance instance =
            instance_from("topology=fattree levels=4 radix=4 traffic=shift shift_offset=%d", shift);
        assert_near("bound", load_bound_of(&instance), 1, 1e-9);
    }
}

// GPUs of one server, or of one rail and segment, share a switch; others are two links further.
static void rails_have_their_closed_forms(void **state) {
    (void)state;
    const Atlas *atlas = atlas_for(TWO_NICS);
    assert_int_equal(atlas->graph.terminals, 24);
    assert_int_equal(atlas->routers, 6 + 2 * 4 * 2 + 4);
    assert_int_equal(atlas->links, 2 * 4 * 2 * 4);
    assert_int_equal(atlas->diameter, 2);
    const double near_pairs = 16 * (4 + 3) + 8 * (4 + 1);
    assert_near("distance", atlas->mean_distance, 2 * (1 - near_pairs / (24 * 24)), 1e-9);
    const Instance instance = instance_from(TWO_NICS "up_routing=spray");
    assert_near("bound", load_bound_of(&instance), 0.5 * 23 / 20, 1e-5);
}

// Each link takes its latency and nearly a packet's time, and only the switches add a delay.
static void a_lone_packet_takes_the_sum_of_its_links_and_switches(void **state) {
    (void)state;
    static const struct {
        const char *settings, *flow;
        int local, global, switches;
    } PATHS[] = {{"", "0,3", 2, 0, 1},
                 {"", "1,5", 0, 2, 1},
                 {"", "1,21", 0, 4, 3},
                 {"", "1,6", 0, 4, 3},
                 {"routing=min", "1,6", 0, 4, 3},
                 {"cross_server=first", "1,6", 2, 2, 2},
                 {"cross_server=first", "1,22", 2, 4, 4}};
    for (size_t each = 0; each < sizeof PATHS / sizeof *PATHS; each++) {
        const char *settings = formatted(TWO_NICS "router_delay=100 %s", PATHS[each].settings);
        const Outcome outcome = flows_of(settings, 1600, PATHS[each].flow, NULL);
        assert_exactly(settings, outcome.hops_mean, PATHS[each].local + PATHS[each].global);
        assert_exactly(settings, outcome.latency_mean,
                       1 + 8 + PATHS[each].local * (5 + 8) + PATHS[each].global * (20 + 24) +
                           PATHS[each].switches * 100);
    }
}

static void each_port_carries_its_own_rate_at_once(void **state) {
    (void)state;
    assert_near("NIC", flows_of(ONE_NIC, MESSAGE_BYTES, "0,4", NULL).completion_cycles, NIC_CYCLES,
                0.01);
    assert_near("scale-up", flows_of(ONE_NIC, MESSAGE_BYTES, "0,1", NULL).completion_cycles,
                NIC_CYCLES / 3.0, 0.01);
    const char *both =
        formatted("start,src,dst,bytes\n0,0,4,%d\n0,0,1,%d\n", MESSAGE_BYTES, 3 * MESSAGE_BYTES);
    assert_near("both", replayed(ONE_NIC, ".csv", both).completion_cycles, NIC_CYCLES, 0.02);
    assert_near("one NIC for two", flows_of(ONE_NIC, MESSAGE_BYTES, "0,4", "0,9").completion_cycles,
                2 * NIC_CYCLES, 0.01);
    assert_near(
        "the other rail's NIC",
        flows_of(ONE_NIC "cross_server=first", MESSAGE_BYTES, "0,4", "0,9").completion_cycles,
        NIC_CYCLES, 0.02);
}

static void a_message_takes_both_nics_unless_it_is_told_one(void **state) {
    (void)state;
    static const char *const ROUTES[] = {"up_routing=dmodk", "up_routing=hash",
                                         "cross_server=first"};
    for (size_t each = 0; each < sizeof ROUTES / sizeof *ROUTES; each++) {
        const char *settings = formatted(TWO_NICS "%s", ROUTES[each]);
        const Outcome outcome = flows_of(settings, MESSAGE_BYTES, "0,21", NULL);
        // Two stripes that hash to one spine still have links of their own.
        assert_near(settings, outcome.completion_cycles, NIC_CYCLES / 2.0, 0.03);
    }
    assert_near(
        "hash",
        flows_of(TWO_NICS "port_choice=hash", MESSAGE_BYTES, "0,21", NULL).completion_cycles,
        NIC_CYCLES, 0.01);
    for (int nic = 0; nic < 2; nic++) {
        const char *goal =
            formatted("num_ranks 3\nrank 0 {\nsend %db to 1 nic 0\nsend %db to 2 nic %d\n}\n"
                      "rank 1 {\nrecv %db from 0\n}\nrank 2 {\nrecv %db from 0\n}\n",
                      MESSAGE_BYTES, MESSAGE_BYTES, nic, MESSAGE_BYTES, MESSAGE_BYTES);
        const Outcome outcome = replayed(
            "topology=rails gpu_servers=3 gpus_per_server=1 nics=2 phit_bytes=200 local_gbps=800 global_latency=20",
            ".goal", goal);
        assert_near("nic", outcome.completion_cycles, (2 - nic) * NIC_CYCLES, 0.01);
    }
}

// A path through a GPU would have local and global links both.
static void no_routing_by_tables_passes_through_a_node(void **state) {
    (void)state;
    static const char *const ROUTINGS[] = {"min", "valiant", "ugal", "polarized", "updown"};
    for (size_t each = 0; each < 2 * sizeof ROUTINGS / sizeof *ROUTINGS; each++) {
        const char *settings =
            formatted(TWO_NICS "routing=%s failed_links=%zu traffic=shift shift_offset=4 burst=40",
                      ROUTINGS[each / 2], each % 2 * 9);
        const Outcome outcome = outcome_on_cpu(instance_from("%s", settings));
        assert_exactly(settings, outcome.status, POINT_OK);
        assert_exactly(settings, outcome.packets_delivered, 24 * 40);
        assert_exactly(settings, outcome.global_hops_mean, outcome.hops_mean);
    }
}

static void a_gpu_goes_with_the_last_of_its_leaves(void **state) {
    (void)state;
    // The leaves follow the 6 servers' 5 routers each.
    assert_int_equal(atlas_for(ONE_NIC "failed_routers=30+")->graph.terminals, 24 - 4);
    assert_int_equal(atlas_for(TWO_NICS "failed_routers=30+")->graph.terminals, 24);
    assert_int_equal(atlas_for(TWO_NICS "failed_routers=30+31")->graph.terminals, 24 - 4);
    assert_int_equal(atlas_for(ONE_NIC "failed_links=25%")->links, 24);
    assert_int_equal(atlas_for(ONE_NIC "failed_links=25%")->graph.terminals, 24);
}

// A node's own queues are always full, and no sign of congestion.
static void congestion_control_slows_an_incast_and_no_lone_flow(void **state) {
    (void)state;
    static const char *const CONTROLS[] = {"qcn", "contention", "dcqcn"};
    for (size_t each = 0; each < sizeof CONTROLS / sizeof *CONTROLS; each++) {
        const char *settings = formatted(ONE_NIC "congestion=%s", CONTROLS[each]);
        const Outcome alone = flows_of(settings, MESSAGE_BYTES, "0,4", "1,2");
        assert_exactly(settings, alone.modules.control_load, 0);
        assert_near(settings, alone.completion_cycles, NIC_CYCLES, 0.01);
        const Outcome incast = flows_of(settings, 4 * MESSAGE_BYTES, "0,8", "4,8");
        assert_true(incast.modules.control_load > 0);
        // DCQCN cuts deep at first, and needs longer than this run to recover.
        const int most = strcmp(CONTROLS[each], "dcqcn") == 0 ? 16 : 10;
        assert_between(settings, incast.completion_cycles, 8 * NIC_CYCLES, most * NIC_CYCLES);
    }
}

static void a_sweep_keeps_every_routing_of_a_tree(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX("run", "topology=fattree,rails", "radix=4", "gpu_servers=2", "gpus_per_server=2",
             "routing=min,valiant", "warmup=0", "cycles=10", "--out", "study");
    assert_int_equal(run.status, 0);
    const char *results = read_file("study/results.csv");
    assert_int_equal(csv_row_count(results), 4);
    assert_string_equal(csv_cell(results, 3, "routing"), "valiant");
    assert_string_equal(csv_cell(results, 3, "node_gbps"), "3280");
    // The report rebuilds the points from the manifest, which must leave each topology its
    // defaults.
    assert_int_equal(ANAX("report", "study").status, 0);
    assert_string_equal(read_file("study/results.csv"), results);
    assert_mentions(read_file("study/manifest.ini"), "# global_latency = as topology has it");
}

static void a_campaign_keeps_its_trees_routing(void **state) {
    (void)state;
    assert_int_equal(ANAX("run", "topology=fattree,torus", "radix=4", "routing=min,ugal",
                          "failed_links=0:1", "warmup=0", "cycles=10", "--out", "study")
                         .status,
                     0);
    const char *results = read_file("study/results.csv");
    assert_int_equal(csv_row_count(results), 8);
    assert_int_equal(ANAX("merge", "study").status, 0);
    assert_int_equal(ANAX("resume", "study").status, 0);
    assert_string_equal(read_file("study/results.csv"), results);
}

static void a_server_is_a_rack_and_a_segment_a_cluster(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX("run", "topology=rails", "gpu_servers=8", "gpus_per_server=3", "radix=8",
             "traffic=datacenter,allreduce", "algorithm=hierarchical", "nics=1,2", "--dry-run");
    assert_string_equal(csv_cell(run.out, 0, "rack_nodes"), "3");
    assert_string_equal(csv_cell(run.out, 0, "cluster_nodes"), "12");
    assert_string_equal(csv_cell(run.out, 2, "local_ranks"), "3");
    assert_mentions(run.err, "node_gbps=3280", "differs within the sweep");
    assert_string_equal(
        csv_cell(ANAX("run", "topology=rails", "burst=5", "--dry-run").out, 0, "load"), "1");
}

// Every way between two leaves is as long, so a detour through one of them is none.
static void ugal_takes_no_detour_that_is_no_better(void **state) {
    (void)state;
    const Outcome outcome = outcome_on_cpu(
        instance_from(ONE_NIC "routing=ugal traffic=shift shift_offset=17 load=0.1"));
    assert_exactly("detours", outcome.misrouted_share, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(fat_trees_have_their_closed_forms),
        SCRATCH_TEST(four_levels_of_dmodk_carry_any_shift),
        SCRATCH_TEST(rails_have_their_closed_forms),
        SCRATCH_TEST(a_lone_packet_takes_the_sum_of_its_links_and_switches),
        SCRATCH_TEST(each_port_carries_its_own_rate_at_once),
        SCRATCH_TEST(a_message_takes_both_nics_unless_it_is_told_one),
        SCRATCH_TEST(no_routing_by_tables_passes_through_a_node),
        SCRATCH_TEST(a_gpu_goes_with_the_last_of_its_leaves),
        SCRATCH_TEST(congestion_control_slows_an_incast_and_no_lone_flow),
        SCRATCH_TEST(a_sweep_keeps_every_routing_of_a_tree),
        SCRATCH_TEST(a_campaign_keeps_its_trees_routing),
        SCRATCH_TEST(a_server_is_a_rack_and_a_segment_a_cluster),
        SCRATCH_TEST(ugal_takes_no_detour_that_is_no_better),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
