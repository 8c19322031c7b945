// The real kernels under ThreadSanitizer, whose first report fails the program.
#include "host/config/choices.h"
#include "tests/support/simulation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#define BUSY "packet_phits=2 local_latency=2 global_latency=4 "

// Stepping by itself, the CPU side keeps OpenMP out of ThreadSanitizer's sight.
static void expect_no_race(const char *settings) {
    Instance instance = instance_from(
        BUSY "%s %s", strstr(settings, "max_cycles") ? "" : "load=1 warmup=0", settings);
    instance.network.design.takes_fingerprints = true;
    network_lay_out(&instance.network);
    Simulation simulation = simulation_start(instance);
    while (simulation_advance(&simulation)) {
    }
    const Outcome expected = simulation_outcome(&simulation);
    simulation_free(&simulation);
    assert_true(expected.packets_delivered > 0);
    // Warps that meet at block barriers, lanes that serve other routers, and groups in several
    // blocks.
    static const GpuGeometry GEOMETRIES[] = {{4, 1, false}, {1, 4, false}, {1, 1, true}};
    for (size_t index = 0; index < sizeof GEOMETRIES / sizeof *GEOMETRIES; index++) {
        Outcome found;
        run_in_geometry(&instance, 1, &GEOMETRIES[index], &found);
        assert_true(outcomes_equal(&expected, &found));
    }
}

static void every_routing(void **state) {
    (void)state;
    FOR_DRAGONFLY_ROUTINGS (routing) {
        char settings[100];
        snprintf(settings, sizeof settings,
                 "p=3 a=2 h=2 g=3 cycles=40 local_buffer=4 global_buffer=8 routing=%s",
                 ROUTING_CHOICES.names[routing]);
        expect_no_race(settings);
    }
    expect_no_race("topology=dragonfly_plus h=1 a=2 g=2 p=2 cycles=40 routing=fpar");
    expect_no_race("topology=torus sides=3x2 cycles=40 routing=min_adaptive");
    expect_no_race("topology=hyperx sides=3x2 p=2 cycles=40 routing=omniwar");
    expect_no_race(
        "topology=rails gpu_servers=2 gpus_per_server=2 nics=2 local_gbps=400 cycles=80 cross_server=first congestion=contention endpoint_threshold=1");
}

static void arbiters_and_speedup(void **state) {
    (void)state;
    expect_no_race("p=3 a=2 h=1 cycles=60 routing=ugal arbiter=oldest_first input_speedup=2");
    expect_no_race("p=3 a=2 h=1 cycles=60 traffic=hotspot arbiter=round_robin router_delay=3");
}

static void ports_that_share_a_lane(void **state) {
    (void)state;
    expect_no_race("p=30 a=2 h=9 g=2 cycles=40 routing=pb");
}

static void a_search_for_deadlock(void **state) {
    (void)state;
    expect_no_race("p=4 a=2 h=1 cycles=80 routing=valiant allow_deadlock=yes local_vcs=1 "
                   "global_vcs=1 local_buffer=2 global_buffer=2");
}

static void worms_escapes_and_knots(void **state) {
    (void)state;
    expect_no_race("p=3 a=3 h=1 g=2 cycles=60 routing=rlm flow_control=wormhole flit_phits=1 "
                   "local_buffer=1 input_speedup=2 paths=2 paths_node=all");
    expect_no_race("p=3 a=3 h=1 g=3 cycles=80 routing=ofar escape_management=ecm local_vcs=1 "
                   "global_vcs=1 local_buffer=4 global_buffer=4");
    expect_no_race("p=4 a=3 h=1 g=2 cycles=80 routing=par62 allow_deadlock=yes local_vcs=1 "
                   "global_vcs=1 local_buffer=2 global_buffer=2");
}

static void bursts_and_phases(void **state) {
    (void)state;
    expect_no_race("p=2 a=2 h=1 burst=5 max_cycles=70 phase2.start=4 phase2.traffic=adv_mix "
                   "interval=9");
}

static void time_series_and_link_counters(void **state) {
    (void)state;
    expect_no_race("p=3 a=2 h=1 cycles=60 routing=ugal traffic=hotspot interval=7 links=yes");
}

static void routings_that_signal(void **state) {
    (void)state;
    expect_no_race("p=2 a=2 h=1 cycles=40 routing=ugal_global traffic=adv_global");
    expect_no_race("p=2 a=2 h=1 cycles=60 routing=pb_acor acor_rise=2 acor_fall=0 injection_vcs=2");
}

static void notices_and_limiters(void **state) {
    (void)state;
    expect_no_race(
        "p=3 a=3 h=1 g=2 cycles=100 congestion=qcn qcn_sample=2 qcn_timer=9 routing=contention traffic=hotspot_classic hotspot_share=0.5 hotspot_start=10 hotspot_end=70 recovery_window=7 interval=7 buffers=groups links=yes");
    expect_no_race(
        "p=3 a=3 h=1 g=2 cycles=100 congestion=contention endpoint_threshold=1 endpoint_period=9 traffic=hotspot hotspot_source_share=0.5 hotspot_targets=2");
}

static void messages_and_their_slots(void **state) {
    (void)state;
    expect_no_race(
        "topology=fattree radix=4 pods=2 up_routing=adaptive cycles=150 traffic=datacenter flow_sizes=frontend fanout=2 cache_racks=2 phit_bytes=65536 message_slots=4");
    expect_no_race(
        "p=3 a=2 h=1 g=2 max_cycles=1100 traffic=allreduce algorithm=double_tree ranks=7 placement=random message_bytes=2000 chunk_bytes=200 message_slots=4 routing=pb");
    expect_no_race(
        "p=2 a=2 h=1 g=2 max_cycles=300 traffic=trace trace=stencil ranks_per_node=2 eager_bytes=9 phit_bytes=512");
    expect_no_race(
        "p=2 a=2 h=1 g=2 max_cycles=200 traffic=trace trace=hybrid ranks_per_node=2 phit_bytes=4096");
    expect_no_race(
        "p=2 a=2 h=1 g=2 max_cycles=200 traffic=transformer layers=2 sequence=2 tensor=2 pipeline=2 overlap=no phit_bytes=4096 timeline=yes timeline_spans=9");
    expect_no_race(
        "p=2 a=2 h=1 g=2 max_cycles=300 traffic=tasks tree_height=4 task_cycles=9 task_bytes=1 task_messages=2 balancer=centralized load_period=40 max_refusals=1 refusal_load=1");
}

static void samples_and_orders(void **state) {
    (void)state;
    const Instance instance = instance_from(
        BUSY
        "p=2 a=2 g=1 routing=olm tuner=adaptive_misrouting tuner_delay=0 warmup=0 cycles=1010");
    Outcome outcome;
    run_on_emulated_gpu(&instance, 1, &outcome);
    assert_true(outcome.tuning_orders > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_routing),
        cmocka_unit_test(arbiters_and_speedup),
        cmocka_unit_test(ports_that_share_a_lane),
        cmocka_unit_test(a_search_for_deadlock),
        cmocka_unit_test(worms_escapes_and_knots),
        cmocka_unit_test(bursts_and_phases),
        cmocka_unit_test(time_series_and_link_counters),
        cmocka_unit_test(routings_that_signal),
        cmocka_unit_test(notices_and_limiters),
        cmocka_unit_test(messages_and_their_slots),
        cmocka_unit_test(samples_and_orders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
