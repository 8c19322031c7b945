// With an agenda, a CPU's work follows the packets, and its results stay those of the plain
// schedule.
#include "tests/support/simulation.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define SMALL_RAILS "topology=rails gpu_servers=3 gpus_per_server=2 radix=4 global_latency=70 "

typedef struct {
    uint64_t visits, checkpoints, packets, cycles;
} Effort;

static Effort effort_of(Instance instance) {
    Simulation simulation = simulation_start(instance);
    Effort effort = {0};
    for (bool goes_on = true; goes_on; effort.checkpoints++) {
        goes_on = simulation_advance(&simulation);
        effort.visits += simulation.instance.visits;
    }
    assert_true(simulation.instance.progress.is_complete);
    effort.packets = simulation_outcome(&simulation).packets_delivered;
    effort.cycles = simulation.instance.progress.clock;
    simulation_free(&simulation);
    return effort;
}

// A packet is created and then enters. Each of its links brings a flit and returns a credit, and
// the flit may have to wait once at the far end.
static uint64_t most_visits(uint64_t packets, uint64_t links) {
    return packets * (2 + 3 * links);
}

static void idle_ranks_cost_nothing(void **state) {
    (void)state;
    static const char *const NETWORKS[][2] = {
        {"topology=rails gpu_servers=2", "topology=rails gpu_servers=32"},
        {"p=2 a=4 h=1 g=2", "p=2 a=20 h=1 g=21"},
        {"topology=fattree radix=8 pods=2", "topology=fattree radix=8 pods=8"}};
    for (size_t each = 0; each < sizeof NETWORKS / sizeof *NETWORKS; each++) {
        Effort efforts[2];
        for (size_t size = 0; size < 2; size++) {
            efforts[size] = effort_of(instance_from(
                "%s traffic=allreduce ranks=4 message_bytes=256KiB", NETWORKS[each][size]));
        }
        assert_true(efforts[0].packets > 0);
        assert_int_equal(efforts[0].packets, efforts[1].packets);
        assert_int_equal(efforts[0].visits, efforts[1].visits);
        assert_in_range(efforts[1].visits, 1, most_visits(efforts[1].packets, 2));
    }
}

// A node could try 80 times while its NIC sends one packet.
static void a_slow_nic_costs_no_more(void **state) {
    (void)state;
    const Effort effort = effort_of(instance_from(
        "topology=rails gpu_servers=2 gpus_per_server=1 link_gbps=40 traffic=allreduce message_bytes=2MiB"));
    assert_int_equal(effort.packets, 2 * 512);
    assert_in_range(effort.visits, 1, most_visits(effort.packets, 2) + 2 * effort.packets);
}

static void seconds_of_computing_cost_nothing(void **state) {
    (void)state;
    const Effort effort = effort_of(instance_from(
        SMALL_RAILS "traffic=training model=lenet tflops=0.0001 ranks=4 congestion=dcqcn"));
    assert_true(effort.cycles > 5000000000);
    assert_in_range(effort.checkpoints, 1, 200);
    assert_in_range(effort.visits, 1, most_visits(effort.packets, 4));
}

// Without fingerprints, groups and routers sleep through whole intervals.
static void sleep_changes_no_result(void **state) {
    (void)state;
    static const char *const POINTS[] = {
        SMALL_RAILS "traffic=allreduce message_bytes=1MB start=2500",
        SMALL_RAILS
        "traffic=allreduce algorithm=parameter_server message_bytes=90kB switch=ethernet "
        "congestion=dcqcn ecn_min=0 ecn_max=9 limiter_buffer=1",
        SMALL_RAILS "traffic=alltoall message_bytes=400kB nics=2 cross_server=first credit_delay=9 "
                    "packet_gap=40 flow_control=wormhole flit_phits=2",
        SMALL_RAILS "traffic=datacenter flow_sizes=web load=0.02 cycles=9500 flows=yes",
        "p=1 a=18 h=1 g=2 routing=ugal traffic=training model=lenet tflops=40 phit_bytes=8192 ranks=3 placement=random job2.traffic=uniform job2.ranks=2 job2.load=0.002",
        "topology=torus sides=5x4 traffic=trace trace=stencil time_scale=100",
        "h=1 traffic=broadcast ranks=3 message_bytes=60kB tuner=passive tuner_epoch=1000"};
    for (size_t each = 0; each < sizeof POINTS / sizeof *POINTS; each++) {
        const Instance instance = instance_from("%s", POINTS[each]);
        assert_int_not_equal(instance.network.design.agenda_rows, 0);
        Outcome plain, alone = outcome_on_cpu(instance), shared;
        run_on_cpu(&instance, 1, &(CpuOptions){CPU_PLAIN, 1, UINT64_MAX, false}, &plain);
        run_on_cpu(&instance, 1, &(CpuOptions){CPU_PORTABLE, 3, UINT64_MAX, true}, &shared);
        assert_true(plain.packets_delivered > 0);
        if (!outcomes_equal(&plain, &alone) || !outcomes_equal(&plain, &shared)) {
            fail_msg("differs from the plain schedule: %s", POINTS[each]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(idle_ranks_cost_nothing),
                                       cmocka_unit_test(a_slow_nic_costs_no_more),
                                       cmocka_unit_test(seconds_of_computing_cost_nothing),
                                       cmocka_unit_test(sleep_changes_no_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
