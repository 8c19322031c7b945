// Flows against their distributions, and their completion times against theory.
#include "kernels/router/step.h"
#include "tests/workloads/runs.h"

enum {
    DRAWS = 60000,
    NODES = 72
};

static Message flows[DRAWS];

// The first flows of a rank.
static void draw_flows(Instance instance, uint32_t node) {
    Simulation simulation = simulation_start(instance);
    const Router router =
        simulation_router(&simulation, node / instance.network.design.graph.leaf_terminals);
    const Rank rank =
        rank_view(&router, node % instance.network.design.graph.leaf_terminals, TENANT_OWNER);
    for (size_t each = 0; each < DRAWS; each++) {
        flows[each] = take_flow(&rank, &RANK_STATE(&rank, datacenter)->sent);
    }
    simulation_free(&simulation);
}

static void sizes_follow_their_file(void **state) {
    (void)state;
    write_file("sizes", "1 0.1\n5 0.5\n5 0.6\n9 0.6\n11 1\n");
    static const double WEIGHTS[2][12] = {{0, 15, 10, 10, 10, 15, 0, 0, 0, 10, 20, 10},
                                          {0, 10, 0, 0, 0, 50, 0, 0, 0, 0, 0, 40}};
    for (size_t steps = 0; steps < 2; steps++) {
        uint32_t counts[12] = {0};
        draw_flows(instance_from("traffic=datacenter flow_sizes=sizes flow_interpolation=%s",
                                 steps ? "steps" : "linear"),
                   0);
        for (size_t each = 0; each < DRAWS; each++) {
            assert_in_range(flows[each].bytes, 1, 11);
            counts[flows[each].bytes]++;
        }
        assert_distribution("sizes", counts, WEIGHTS[steps], 12);
    }
}

static void destinations_follow_the_locality(void **state) {
    (void)state;
    static const struct {
        const char *settings;
        double rack, cluster, datacenter, remote; // For each other node.
    } CASES[] = {{"locality=facebook datacenter_nodes=24", 129, 575 / 6.0, 119 / 16.0, 177 / 48.0},
                 {"locality=cache", 2, 130 / 6.0, 868 / 64.0, 868 / 64.0},
                 {"locality=hadoop rack_nodes=1 cluster_nodes=8", 942 / 7.0, 942 / 7.0, 58 / 64.0,
                  58 / 64.0},
                 {"locality=web rack_share=0 cluster_share=1", 0, 1, 0, 0},
                 {"locality=uniform", 1, 1, 1, 1}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        uint32_t counts[NODES] = {0};
        double weights[NODES];
        draw_flows(instance_from("traffic=datacenter %s", CASES[each].settings), 35);
        for (size_t flow = 0; flow < DRAWS; flow++) {
            counts[flows[flow].to]++;
        }
        for (size_t node = 0; node < NODES; node++) {
            weights[node] = node == 35       ? 0
                            : node == 34     ? CASES[each].rack
                            : node / 8 == 4  ? CASES[each].cluster
                            : node / 24 == 1 ? CASES[each].datacenter
                                             : CASES[each].remote;
        }
        assert_distribution(CASES[each].settings, counts, weights, NODES);
    }
}

// One size of 100 packets, so the mean gap is 8,000 cycles.
static void gaps_are_exponential_or_lognormal(void **state) {
    (void)state;
    write_file("sizes", "51200 1\n");
    for (size_t is_lognormal = 0; is_lognormal < 2; is_lognormal++) {
        draw_flows(instance_from("traffic=datacenter flow_sizes=sizes load=0.1 %s",
                                 is_lognormal ? "arrivals=lognormal arrival_sigma=1.5" : ""),
                   0);
        uint32_t counts[20] = {0};
        double weights[20];
        for (size_t each = 1; each < DRAWS; each++) {
            const double gap = (double)(flows[each].started - flows[each - 1].started) / 8000;
            const double below = is_lognormal
                                     ? erfc(-(log(gap) + 1.5 * 1.5 / 2) / 1.5 / sqrt(2)) / 2
                                     : 1 - exp(-gap);
            counts[min_u32((uint32_t)(below * 20), 19)]++;
            weights[each % 20] = 1;
        }
        assert_distribution("gaps", counts, weights, 20);
    }
}

static void the_load_is_offered_from_the_first_cycle(void **state) {
    (void)state;
    write_file("sizes", "0 0\n700 1\n");
    static const char *const KINDS[] = {
        "", "arrivals=lognormal", "flow_unit=3 flow_interpolation=steps", "fanout=5 cache_racks=3"};
    for (size_t each = 0; each < COUNT_OF(KINDS); each++) {
        const Outcome outcome =
            RUN("h=6 traffic=datacenter flow_sizes=sizes load=0.1 warmup=0 cycles=1500 %s",
                KINDS[each]);
        assert_near(KINDS[each], outcome.offered_load, 0.1, 0.04);
    }
}

static void results_show_the_sizes_and_the_locality(void **state) {
    (void)state;
    const Outcome outcome =
        RUN("traffic=datacenter flow_sizes=web phit_bytes=4096 warmup=5000 cycles=200000");
    const JobOutcome *job = &outcome.jobs[0];
    assert_int_equal(outcome.status, POINT_OK);
    assert_near("load", outcome.accepted_load, 0.2, 0.02);
    assert_near("bytes", job->flow_bytes_mean, 62874, 0.04);
    assert_near("cluster", job->realised_cluster_share, 0.813, 0.02);
    assert_near("rack", job->realised_rack_share, 0.027, 0.2);
    assert_near("completed", job->flows_completed, job->flows_started, 0.001);
    assert_true(job->fct_small_p50_us < job->fct_medium_p50_us && isnan(job->fct_large_mean_us));
}

static void a_lone_flow_has_no_slowdown(void **state) {
    (void)state;
    write_file("sizes", "5000 1\n");
    const JobOutcome job = FIRST_JOB(
        "p=1 a=2 g=1 router_delay=2 traffic=datacenter flow_sizes=sizes load=0.000001 cycles=2000000000");
    assert_near("time", job.fct_small_mean_us, (1 + 10 + 2 * 2 + 10 * 8) * 0.00512, 1e-9);
    assert_near("slowdown", job.slowdown_mean, 1, 1e-9);
    assert_near("slowdown", job.slowdown_p99, 1, 1e-9);
    assert_between("flows", job.flows_completed, 20, 90);
}

// Messages take turns by the packet, so a link is an M/G/1 queue with processor sharing.
static void flows_share_a_link_equally(void **state) {
    (void)state;
    write_file("sizes", "20000 0\n180000 1\n");
    const JobOutcome job = FIRST_JOB(
        "p=2 a=1 g=1 traffic=datacenter flow_sizes=sizes load=0.5 packet_phits=1 phit_bytes=1000 cycles=4000000");
    assert_near("slowdown", job.slowdown_mean, 1 / (1 - 0.5), 0.04);
}

static void overload_is_reported_and_nothing_is_dropped(void **state) {
    (void)state;
#define OVERLOAD \
    "traffic=datacenter flow_sizes=web locality=uniform phit_bytes=2048 load=1 global_buffer=32 warmup=0 "
    const Outcome outcome = RUN(OVERLOAD "cycles=30000");
    const JobOutcome *job = &outcome.jobs[0];
    assert_int_equal(outcome.status, POINT_SATURATED);
    assert_near("offered", outcome.offered_load, 1, 0.03);
    assert_exactly("flows", job->flows_started, job->flows_completed + job->flows_unfinished);
    assert_between("waiting", job->flows_unfinished, NODES * MAX_MESSAGE_SLOTS * 5, INFINITY);
    assert_exactly("the same flows",
                   FIRST_JOB(OVERLOAD "cycles=30000 routing=olm message_slots=5").flow_bytes_mean,
                   job->flow_bytes_mean);
    assert_near("memory", instance_from(OVERLOAD "cycles=1e12").network.layout.arena_bytes,
                instance_from(OVERLOAD "cycles=1e4").network.layout.arena_bytes, 0.2);
}

static void long_flows_that_have_just_begun_are_no_overload(void **state) {
    (void)state;
    assert_int_equal(RUN("h=3 traffic=datacenter load=0.1").status, POINT_OK);
}

static void a_query_asks_different_followers_of_its_cluster(void **state) {
    (void)state;
    draw_flows(instance_from("traffic=datacenter flow_sizes=frontend fanout=4 cache_racks=2"), 10);
    for (const Message *query = flows; query < flows + DRAWS; query += 4) {
        uint64_t asked = 0;
        for (const Message *request = query; request < query + 4; request++) {
            assert_true(request->started == query->started && request->bytes == 256);
            asked |= UINT64_C(1) << request->to;
        }
        assert_int_equal(asked, 0x3300);
    }
}

// Four replies of 80 cycles share the web server's link: they end after 4 times that, not once.
static void replies_make_an_incast(void **state) {
    (void)state;
    write_file("sizes", "5120 1\n");
#define FRONT_END \
    "p=8 a=1 g=1 traffic=datacenter flow_sizes=sizes fanout=4 cache_racks=2 rack_nodes=4 small_flow_bytes=1000 warmup=0 "
    const JobOutcome job = FIRST_JOB(FRONT_END "load=0.0001 cycles=100000000");
    assert_between("replies", job.slowdown_medium_mean, 3.3, 4);
    assert_between("answered", job.flows_completed, job.flows_started - 8, job.flows_started);
    assert_near("bytes", job.flow_bytes_mean, (5120 + 256) / 2.0, 1e-9);
    assert_int_equal(RUN(FRONT_END "load=0.8 cycles=200000").status, POINT_SATURATED);
}

static void a_run_too_short_to_show_overload_says_so(void **state) {
    (void)state;
    const Outcome brief = RUN("h=2 traffic=datacenter flow_sizes=websearch load=1 cycles=20000");
    assert_true(brief.status == POINT_OK && brief.steady == 0);
    assert_mentions(brief.detail, "too short");
    const Outcome light = RUN("h=2 traffic=datacenter phit_bytes=65536 load=0.1 cycles=20000");
    assert_true(light.status == POINT_OK && light.steady == 1 && !*light.detail);
}

// With six racks to a cluster, the first and the fifth of each.
static void every_cluster_has_the_same_followers(void **state) {
    (void)state;
    const datacenter_Settings settings = {.level_nodes = {3, 18, 342}, .cache_racks = 4};
    uint32_t followers = 0;
    for (uint32_t rank = 0; rank < 342; rank++) {
        assert_int_equal(followers_below(&settings, rank), followers);
        assert_int_equal(is_follower(&settings, rank), rank % 18 / 3 % 4 == 0);
        followers += is_follower(&settings, rank);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(sizes_follow_their_file),
        SCRATCH_TEST(destinations_follow_the_locality),
        SCRATCH_TEST(gaps_are_exponential_or_lognormal),
        SCRATCH_TEST(the_load_is_offered_from_the_first_cycle),
        SCRATCH_TEST(results_show_the_sizes_and_the_locality),
        SCRATCH_TEST(a_lone_flow_has_no_slowdown),
        SCRATCH_TEST(flows_share_a_link_equally),
        SCRATCH_TEST(overload_is_reported_and_nothing_is_dropped),
        SCRATCH_TEST(long_flows_that_have_just_begun_are_no_overload),
        SCRATCH_TEST(a_query_asks_different_followers_of_its_cluster),
        SCRATCH_TEST(replies_make_an_incast),
        SCRATCH_TEST(a_run_too_short_to_show_overload_says_so),
        SCRATCH_TEST(every_cluster_has_the_same_followers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
