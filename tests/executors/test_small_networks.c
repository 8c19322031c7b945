// A small network with short links runs in one block, from checkpoint to checkpoint.
#include "emulator.h"
#include "host/engine/cuda/seating.h"
#include "host/engine/forecast.h"
#include "kernels/schedule/gpu/small_networks.h"
#include "kernels/topology/atlas.h"
#include "tests/support/simulation.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define SHORT_LINKS "local_latency=1 global_latency=1 warmup=0 load=0.3 "
#define MANY_VCS "local_vcs=16 injection_vcs=16 "
#define OVER_48_KIB "topology=fattree radix=8 up_routing=hash "

enum {
    KIB = 1024,
    MOST_POINTS = 3
};

// Runs the settings with that many seeds, and compares each point with the CPU's.
static EmulatorCounts run_seeds(const char *settings, unsigned cycles, size_t count) {
    static Instance instances[MOST_POINTS];
    Outcome outcomes[MOST_POINTS];
    for (size_t seed = 0; seed < count; seed++) {
        instances[seed] =
            instance_from(SHORT_LINKS "%s cycles=%u seed=%zu", settings, cycles, seed);
    }
    run_on_emulated_gpu(instances, count, outcomes);
    for (size_t seed = 0; seed < count; seed++) {
        const Outcome expected = outcome_on_cpu(instances[seed]);
        assert_true(expected.packets_delivered > 0);
        assert_true(outcomes_equal(&expected, &outcomes[seed]));
    }
    return emulator_counts();
}

static void expect_launches(const char *settings, unsigned cycles, Kernel kernel,
                            uint64_t launches) {
    emulator_reset();
    const uint64_t found = run_seeds(settings, cycles, 1).launches_of_kernel[kernel];
    if (found != launches) {
        fail_msg("%s: %llu launches", settings, (unsigned long long)found);
    }
}

static void each_interval_takes_one_launch(void **state) {
    (void)state;
    expect_launches("topology=fattree radix=4", 2010, KERNEL_PACKET_WINDOW, 3);
    expect_launches("h=2", 50, KERNEL_MIN_WINDOW, 1);
    expect_launches("topology=mesh sides=8x8 switch=booksim", 50, KERNEL_GRAPH_WINDOW, 1);
    expect_launches("topology=torus sides=16x16", 50, KERNEL_GRAPH_WINDOW, 1);
    expect_launches("topology=hyperx sides=4x4 p=4", 50, KERNEL_GRAPH_WINDOW, 1);
    expect_launches("topology=slimfly q=5 failed_links=3", 50, KERNEL_GRAPH_WINDOW, 1);
    expect_launches("topology=file graph=petersen", 50, KERNEL_GRAPH_WINDOW, 1);
    expect_launches("topology=torus sides=16x4 congestion=qcn", 50, KERNEL_ANY_WINDOW, 1);
}

static void what_shared_memory_cannot_hold_runs_in_the_arena(void **state) {
    (void)state;
    expect_launches("topology=mesh sides=16x15 switch=booksim " MANY_VCS, 50, KERNEL_GRAPH_WINDOW,
                    1);
    expect_launches(OVER_48_KIB, 50, KERNEL_PACKET_WINDOW, 1);
    emulator_reset();
    emulator_set_shared_memory(0, LEAST_BLOCK_SHARED_BYTES, LEAST_BLOCK_SHARED_BYTES, 0);
    const EmulatorCounts counts = run_seeds(OVER_48_KIB, 50, 1);
    assert_int_equal(counts.launches_of_kernel[KERNEL_PACKET_WINDOW], 0);
    assert_int_equal(counts.launches_of_kernel[KERNEL_GRAPH_WINDOW], 1);

    // So that kernel needs a verdict too.
    Point point;
    Forecast forecast = {0};
    assert_int_equal(point_parse(SHORT_LINKS OVER_48_KIB, &point, NULL), ANAX_OK);
    forecast_add(&forecast, &point, 1, 1);
    assert_int_equal(forecast.kernels, 1U << KERNEL_PACKET_WINDOW | 1U << KERNEL_GRAPH_WINDOW);
}

static void a_larger_network_is_spread_over_the_card(void **state) {
    (void)state;
    expect_launches("topology=torus sides=17x16", 30, KERNEL_GRAPH_WINDOW, 30);
    expect_launches("topology=mesh sides=16x15 congestion=qcn " MANY_VCS, 30, KERNEL_ANY_WINDOW,
                    30);
}

static void every_small_shape_gets_one_block_on_every_card(void **state) {
    (void)state;
    static const uint32_t CARD_KIB[] = {48, 99, 227};
    for (uint32_t radix = 3; radix <= MAX_RADIX; radix++) {
        const uint32_t routers = min_u32(SMALL_NETWORK_ROUTERS, SMALL_NETWORK_PORTS / radix);
        const Network network = instance_from(SHORT_LINKS "topology=torus sides=%u p=%u %s",
                                              routers, radix - 2, radix % 2 ? MANY_VCS : "")
                                    .network;
        const uint32_t bytes = CARD_KIB[radix % 3] * KIB;
        const Gpu gpu = {.multiprocessors = 132,
                         .block_shared_bytes = bytes,
                         .multiprocessor_shared_bytes = bytes,
                         .geometry = DEFAULT_GPU_SETTINGS.geometry};
        for (uint64_t points = 1; points <= 1000; points *= 1000) {
            const Seating seating = seating_for(&gpu, &network, points * routers);
            const Needs needs = needs_of(&network, seating);
            assert_int_equal(needs.launches, 1);
            assert_int_equal(seating.block_routers, routers);
            assert_in_range(needs.shared_bytes, 1, bytes);
            assert_in_range(needs.warps, 1, resident_warps(kernel_for(&network, seating)));
            assert_in_range(seating.warp_routers << seating.lane_bits, 1, WARP_LANES);
            assert_true(radix <= 32U << seating.lane_bits);
        }
    }
}

static void points_share_one_copy_of_their_route_tables(void **state) {
    (void)state;
    static const char SETTINGS[] = "topology=torus sides=16x16 routing=updown";
    const Graph graph = instance_from("%s", SETTINGS).network.design.graph;
    const uint64_t tables =
        route_table_bytes(&graph, DISTANCE_TABLE) + route_table_bytes(&graph, UPDOWN_TABLE);
    emulator_reset();
    const uint64_t alone = run_seeds(SETTINGS, 20, 1).bytes_uploaded;
    assert_in_range(alone, tables, 2 * tables);
    emulator_reset();
    const EmulatorCounts counts = run_seeds(SETTINGS, 20, MOST_POINTS);
    assert_int_equal(counts.bytes_uploaded, tables + MOST_POINTS * (alone - tables));
    assert_int_equal(counts.live_allocations, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_interval_takes_one_launch),
        cmocka_unit_test(what_shared_memory_cannot_hold_runs_in_the_arena),
        cmocka_unit_test(a_larger_network_is_spread_over_the_card),
        cmocka_unit_test(every_small_shape_gets_one_block_on_every_card),
        cmocka_unit_test(points_share_one_copy_of_their_route_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
