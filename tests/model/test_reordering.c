// The measure of reordering, and what ECMP, flowlets and spraying trade for it.
#include "kernels/router/step.h"
#include "tests/model/probe.h"

#include <stdlib.h>

enum {
    FLOWS = 3,
    FLOW_PACKETS = 6000 // More than a packet's number can count.
};

static void deliver_numbered(const Simulation *simulation, uint32_t source, uint32_t number) {
    const Router router = simulation_router(simulation, 0);
    Packet packet = packet_between(simulation, source, 0, 0);
    packet.created = number;
    packet.module_bits = 0;
    SET_PACKET_BITS(&router, &packet, reordering, number % FLOW_NUMBERS);
    reordering_on_delivered(&router, &packet, (Hop){0, 0, 0, 0}, 1);
}

static Receiver first_receiver(const Simulation *simulation) {
    return *(
        const Receiver *)(simulation->arena +
                          SETTINGS_IN(&simulation->instance.network, reordering)->receivers_offset);
}

typedef struct {
    uint32_t time, flow, number;
} Arrival;

static int by_time(const void *left, const void *right) {
    return (int)((const Arrival *)left)->time - (int)((const Arrival *)right)->time;
}

// The reference keeps a flag for every packet of the run.
static void random_delays_give_what_a_plain_resequencer_gives(void **state) {
    (void)state;
    static Arrival arrivals[FLOWS * FLOW_PACKETS];
    static bool has_come[FLOWS][FLOW_PACKETS + 1];
    for (uint32_t each = 0; each < COUNT_OF(arrivals); each++) {
        arrivals[each] = (Arrival){each + mix32(each) % 90, each % FLOWS, each / FLOWS};
    }
    qsort(arrivals, COUNT_OF(arrivals), sizeof *arrivals, by_time);
    Simulation simulation =
        quiet_simulation(instance_from("h=2 reordering=yes reorder_limit=64 warmup=0"));
    uint32_t next[FLOWS] = {0}, highest[FLOWS] = {0}, late = 0, held = 0, peak = 0;
    for (const Arrival *each = arrivals; each < arrivals + COUNT_OF(arrivals); each++) {
        late += each->number < highest[each->flow];
        highest[each->flow] = max_u32(highest[each->flow], each->number);
        has_come[each->flow][each->number] = true;
        for (held++; has_come[each->flow][next[each->flow]]; next[each->flow]++) {
            held--;
        }
        peak = max_u32(peak, held);
        deliver_numbered(&simulation, 1 + each->flow, each->number);
        assert_int_equal(first_receiver(&simulation).held, held);
    }
    assert_between("peak", peak, 30, 64);
    assert_false(first_receiver(&simulation).has_lost_count);
    assert_int_equal(first_receiver(&simulation).reordered, late);
    assert_int_equal(first_receiver(&simulation).peak, peak);
    simulation_free(&simulation);
}

static void a_number_that_wraps_is_noticed(void **state) {
    (void)state;
    Simulation simulation = quiet_simulation(instance_from("h=2 reordering=yes warmup=0"));
    deliver_numbered(&simulation, 1, FLOW_NUMBERS);
    deliver_numbered(&simulation, 1, 0);
    assert_true(first_receiver(&simulation).has_lost_count);
    assert_int_equal(first_receiver(&simulation).reordered, 1);
    simulation_free(&simulation);
}

#define SPRAYED "topology=fattree radix=4 up_routing=spray traffic=shift shift_offset=8 load=1 "

static void what_is_not_measured_is_empty_and_measuring_changes_nothing(void **state) {
    (void)state;
    const Outcome plain = outcome_with(SPRAYED), measured = outcome_with(SPRAYED "reordering=yes"),
                  limited = outcome_with(SPRAYED "reordering=yes reorder_limit=1");
    assert_true(isnan(plain.reordered_share) && isnan(plain.reorder_peak));
    assert_int_equal(measured.digest, plain.digest);
    assert_between("peak", measured.reorder_peak, 2, 1024);
    assert_exactly("share", limited.reordered_share, measured.reordered_share);
    assert_true(isnan(limited.reorder_peak));
}

static void one_path_with_fixed_vcs_keeps_order(void **state) {
    (void)state;
    const char *const points[] = {
        "h=2 routing=min load=1 internal_speedup=2 input_queues=voq injection_vcs=2",
        "h=2 routing=min load=1 flow_control=wormhole packet_phits=8 flit_phits=2 reordering=yes",
        "topology=fattree radix=4 up_routing=hash traffic=datacenter flow_sizes=web phit_bytes=512 load=0.8 message_slots=4 congestion=dcqcn",
        "topology=fattree radix=4 up_routing=hash traffic=alltoall message_bytes=9000 congestion=dcqcn",
        "topology=fattree radix=4 up_routing=flowlet flowlet_gap=1ms load=1"};
    for (size_t each = 0; each < COUNT_OF(points); each++) {
        const Outcome outcome = outcome_with(points[each]);
        assert_exactly(points[each], outcome.reordered_share, 0);
        assert_exactly(points[each], outcome.reorder_peak, 0);
    }
}

static void detours_and_free_vcs_reorder(void **state) {
    (void)state;
    const char *const points[] = {
        "h=2 routing=olm traffic=random_permutation load=0.6 reordering=yes",
        "h=2 routing=min traffic=random_permutation load=1 vc_choice=any local_vcs=4",
        "topology=fattree radix=4 up_routing=spray traffic=datacenter flow_sizes=web load=0.5 reordering=yes"};
    for (size_t each = 0; each < COUNT_OF(points); each++) {
        const Outcome outcome = outcome_with(points[each]);
        assert_between(points[each], outcome.reordered_share, 0.001, 1);
        assert_between(points[each], outcome.reorder_peak, 1, 1024);
    }
}

// Each leaf hashes 8 flows onto 8 links, which keeps 1 - (7/8)^8 of them busy on average.
static void ecmp_keeps_order_and_spraying_fills_a_full_tree(void **state) {
    (void)state;
#define PERMUTATION \
    "topology=fattree levels=2 radix=16 traffic=shift shift_offset=8 load=1 internal_speedup=2 local_buffer=256 warmup=3000 cycles=3000 "
    const Outcome ecmp = outcome_with(PERMUTATION "up_routing=hash");
    assert_near("ecmp", ecmp.accepted_load, 1 - pow(7.0 / 8, 8), 0.1);
    assert_exactly("ecmp", ecmp.reordered_share, 0);
    const Outcome spray = outcome_with(PERMUTATION "up_routing=spray");
    assert_between("spray", spray.accepted_load, 0.9, 1);
    assert_between("spray", spray.reordered_share, 0.1, 1);
}

static void flowlets_lie_between_spraying_and_ecmp(void **state) {
    (void)state;
#define HALF_LOADED \
    "topology=fattree levels=2 radix=8 traffic=shift shift_offset=4 load=0.5 internal_speedup=2 local_buffer=256 "
    const Outcome spray = outcome_with(HALF_LOADED "up_routing=spray");
    assert_int_equal(outcome_with(HALF_LOADED "up_routing=flowlet flowlet_gap=1").digest,
                     spray.digest);
    const Outcome brief = outcome_with(HALF_LOADED "up_routing=flowlet flowlet_gap=32"),
                  longer = outcome_with(HALF_LOADED "up_routing=flowlet flowlet_gap=128"),
                  ecmp = outcome_with(HALF_LOADED "up_routing=hash");
    assert_between("latency", brief.latency_mean, spray.latency_mean, ecmp.latency_mean / 2);
    assert_between("share", longer.reordered_share, 0, spray.reordered_share / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_delays_give_what_a_plain_resequencer_gives),
        cmocka_unit_test(a_number_that_wraps_is_noticed),
        cmocka_unit_test(what_is_not_measured_is_empty_and_measuring_changes_nothing),
        cmocka_unit_test(one_path_with_fixed_vcs_keeps_order),
        cmocka_unit_test(detours_and_free_vcs_reorder),
        cmocka_unit_test(ecmp_keeps_order_and_spraying_fills_a_full_tree),
        cmocka_unit_test(flowlets_lie_between_spraying_and_ecmp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
