// How the CUDA executor uses a card: its seating, memory, copies and waits.
#include "emulator.h"
#include "host/engine/cuda/ferry.h"
#include "host/engine/cuda/seating.h"
#include "tests/support/simulation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum {
    KIB = 1024,
    FULL_BATCH = 200000,
    MOST_POINTS = 40
};

static Gpu card(uint32_t block_kib, uint32_t multiprocessor_kib) {
    return (Gpu){.multiprocessors = 132,
                 .block_shared_bytes = block_kib * KIB,
                 .multiprocessor_shared_bytes = multiprocessor_kib * KIB,
                 .reserved_shared_bytes = multiprocessor_kib > 100 ? KIB : 0,
                 .geometry = {.block_warps = MAX_BLOCK_WARPS}};
}

static Seating seating_on(Gpu gpu, const char *settings, uint64_t batch_routers) {
    const Instance instance = instance_from("%s", settings);
    return seating_for(&gpu, &instance.network, batch_routers);
}

static void a_block_holds_what_fits_and_runs_as_long_as_it_may(void **state) {
    (void)state;
    const Gpu hopper = card(227, 228), turing = card(64, 64), pascal = card(48, 64);
    assert_int_equal(seating_on(hopper, "h=8", FULL_BATCH).block_routers, 16);
    assert_int_equal(seating_on(hopper, "h=8", FULL_BATCH).stretch, 100);
    assert_int_equal(seating_on(turing, "h=8 routing=pb", FULL_BATCH).stretch, 100);
    assert_int_equal(seating_on(pascal, "h=8 routing=olm", FULL_BATCH).stretch, 100);
    assert_int_equal(seating_on(turing, "h=16", FULL_BATCH).stretch, 10);
    assert_int_equal(seating_on(hopper, "h=2", FULL_BATCH).stretch, CHECKPOINT_CYCLES);
    // A point alone leaves room for a warp for each router.
    assert_int_equal(seating_on(hopper, "h=8", 2064).warp_routers, 1);
    assert_true(seating_on(hopper, "h=8", FULL_BATCH).warp_routers > 1);
}

static void expect_launchable(const Gpu *gpu, const Network *network, uint64_t batch_routers) {
    const Seating seating = seating_for(gpu, network, batch_routers);
    const Needs needs = needs_of(network, seating);
    assert_in_range(needs.shared_bytes, 1, gpu->block_shared_bytes);
    assert_in_range(needs.warps, 1, resident_warps(window_kernel_for(&network->design)));
    assert_in_range(seating.warp_routers << seating.lane_bits, 1, WARP_LANES);
    assert_true(network->design.graph.radix <= 32U << seating.lane_bits);
    assert_true(seating.stretch == network->design.window ||
                seating.block_routers % network->design.graph.group_routers == 0);
    assert_true(seating.stretch <= network->design.group_window ||
                seating.block_routers == network->design.graph.routers);
}

static void every_shape_can_be_launched_on_every_card(void **state) {
    (void)state;
    static const char *const OPTIONS[] = {
        "routing=min", "routing=olm", "routing=pb", "traffic=allreduce",
        "routing=rlm flow_control=wormhole congestion=qcn local_vcs=8 global_vcs=8"};
    for (uint64_t draw = 0; draw < 500; draw++) {
        const uint32_t a = 1 + (uint32_t)(mix64(draw) % 64), h = 2 + (uint32_t)(draw % 31);
        const uint32_t p = 1 + (uint32_t)(mix64(~draw) % (MAX_RADIX - a - h + 1));
        const Instance instance =
            instance_from("p=%u a=%u h=%u g=3 %s", p, a, h, OPTIONS[draw % 5]);
        for (uint32_t routers = 0; routers <= WARP_LANES; routers = max_u32(2 * routers, 1)) {
            Gpu gpu = draw % 3 == 0 ? card(227, 228) : card(draw % 3 == 1 ? 64 : 48, 64);
            gpu.geometry = (GpuGeometry){1 + (uint32_t)(draw % 4), routers, draw % 7 == 0};
            expect_launchable(&gpu, &instance.network,
                              draw % 2 ? FULL_BATCH : instance.network.design.graph.routers);
        }
    }
}

static void run_and_compare(const Instance *instances, size_t count) {
    static Outcome outcomes[MOST_POINTS];
    run_on_emulated_gpu(instances, count, outcomes);
    for (size_t index = 0; index < count; index++) {
        const Outcome expected = outcome_on_cpu(instances[index]);
        assert_true(expected.packets_delivered > 0);
        assert_true(outcomes_equal(&expected, &outcomes[index]));
    }
}

static void a_heavy_point_leaves_the_others_their_kernel_and_windows(void **state) {
    (void)state;
    emulator_reset();
    const Instance instances[] = {
        instance_from("h=2 warmup=0 cycles=300"),
        instance_from("h=2 warmup=0 cycles=300 routing=olm"),
        instance_from("h=2 warmup=0 cycles=300 paths=1 local_latency=1 global_latency=1")};
    Outcome outcomes[3];
    run_in_geometry(instances, 3, &(GpuGeometry){1, 1, false}, outcomes);
    const EmulatorCounts counts = emulator_counts();
    assert_int_equal(counts.launches_of_kernel[KERNEL_MIN_WINDOW], 3);
    assert_int_equal(counts.launches_of_kernel[KERNEL_OLM_WINDOW], 3);
    assert_int_equal(counts.launches_of_kernel[KERNEL_MESSAGE_WINDOW], 300);
}

static void a_point_is_uploaded_once_however_many_leave_before_it(void **state) {
    (void)state;
    enum {
        POINTS = 8
    };
    Instance instances[POINTS];
    for (unsigned index = 0; index < POINTS; index++) {
        instances[index] = instance_from("h=1 load=0.05 warmup=0 cycles=%u", 1000 * index + 300);
    }
    emulator_reset();
    run_and_compare(instances, POINTS);
    const EmulatorCounts counts = emulator_counts();
    assert_in_range(counts.bytes_uploaded / sizeof(Network), POINTS, 2 * POINTS - 1);
    assert_int_equal(counts.pageable_bytes, 0);
    assert_int_equal(counts.synchronizations, 0);
}

static void a_long_sweep_takes_the_memory_of_one_batch(void **state) {
    (void)state;
    static Instance instances[MOST_POINTS];
    for (unsigned index = 0; index < MOST_POINTS; index++) {
        instances[index] =
            instance_from("h=1 global_latency=10 warmup=0 cycles=100 load=0.5 seed=%u", index);
    }
    setenv(BATCH_ROUTERS_VARIABLE, "6", 1); // A point for each of the four multiprocessors.
    emulator_reset();
    run_and_compare(instances, MOST_POINTS);
    unsetenv(BATCH_ROUTERS_VARIABLE);
    const uint64_t point_bytes = instances->network.layout.arena_bytes + NETWORK_ROOM;
    assert_in_range(emulator_counts().peak_device_bytes / point_bytes, 4, 5);
}

// More bytes than its buffer holds, and more downloads than it has parcels.
static void the_ferry_carries_any_amount(void **state) {
    (void)state;
    enum {
        BYTES = 10007,
        PIECE = 3
    };
    static uint8_t sent[BYTES], received[BYTES];
    for (size_t index = 0; index < BYTES; index++) {
        sent[index] = (uint8_t)mix64(index);
    }
    emulator_reset();
    Calls calls = {ANAX_OK, NULL};
    Ferry ferry;
    uint8_t *device = NULL;
    assert_int_equal(cudaMalloc((void **)&device, BYTES), cudaSuccess);
    assert_true(ferry_open(&ferry, &calls, 1000) && ferry_upload(&ferry, device, sent, BYTES));
    size_t done = 0;
    for (; done < BYTES / 2; done += PIECE) {
        assert_true(ferry_download(&ferry, received + done, device + done, PIECE));
    }
    assert_true(ferry_download(&ferry, received + done, device + done, BYTES - done));
    assert_true(ferry_land(&ferry));
    assert_memory_equal(sent, received, BYTES);
    ferry_close(&ferry);
    assert_int_equal(cudaFree(device), cudaSuccess);
    assert_int_equal(emulator_counts().live_allocations, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_holds_what_fits_and_runs_as_long_as_it_may),
        cmocka_unit_test(every_shape_can_be_launched_on_every_card),
        cmocka_unit_test(a_heavy_point_leaves_the_others_their_kernel_and_windows),
        cmocka_unit_test(a_point_is_uploaded_once_however_many_leave_before_it),
        cmocka_unit_test(a_long_sweep_takes_the_memory_of_one_batch),
        cmocka_unit_test(the_ferry_carries_any_amount),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
