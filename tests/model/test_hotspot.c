// Where and when a hotspot is, and the figures that describe it.
#include "kernels/router/step.h"
#include "kernels/state/results.h"
#include "tests/model/probe.h"
#include "workloads/patterns/hotspots.h"

enum {
    NODES = 90
};

#define UNBALANCED "p=3 a=5 h=2 g=6 "

static Simulation finished(const char *settings) {
    Simulation simulation = simulation_start(instance_from("%s", settings));
    while (simulation_advance(&simulation)) {
    }
    return simulation;
}

// With no other traffic, only targets receive anything. Returns their number.
static uint32_t find_targets(const char *placement, uint32_t seed, uint32_t *targets) {
    Simulation simulation = finished(
        settings_of(
            UNBALANCED
            "traffic=hotspot hotspot_source_share=0.3 hotspot_load=0.1 load=0.000000001 warmup=0 cycles=1000 seed=%u %s",
            seed, placement)
            .text);
    uint32_t count = 0, sources = 0;
    for (uint32_t node = 0; node < NODES; node++) {
        const Pattern *pattern = &simulation.instance.network.pattern;
        const NodeCounters *counters = node_counters(&simulation, node);
        assert_int_equal(hotspot_node_at(pattern, hotspot_rank_of(pattern, node)), node);
        assert_false(counters->delivered > 0 && counters->injected > 0);
        targets[count] = node;
        count += counters->delivered > 0;
        sources += counters->injected > 0;
    }
    assert_int_equal(sources, 27);
    simulation_free(&simulation);
    return count;
}

static void targets_are_where_they_were_placed(void **state) {
    (void)state;
    uint32_t targets[NODES + 1];
    uint32_t groups_used = 0;
    for (uint32_t seed = 1; seed <= 8; seed++) {
        assert_int_equal(find_targets("hotspot_nodes=89+0+41", seed, targets), 3);
        assert_memory_equal(targets, ((uint32_t[]){0, 41, 89}), 3 * sizeof *targets);
        assert_int_equal(find_targets("hotspot_targets=3 hotspot_placement=router", seed, targets),
                         3);
        assert_int_equal(targets[0] / 3, targets[2] / 3);
        assert_int_equal(find_targets("hotspot_targets=5 hotspot_placement=group", seed, targets),
                         5);
        for (uint32_t each = 0; each < 5; each++) {
            assert_int_equal(targets[each] / 3, targets[0] / 15 * 5 + each);
        }
        groups_used |= 1U << targets[0] / 15;
    }
    assert_true(groups_used & (groups_used - 1));
}

static void sources_flood_only_within_the_span(void **state) {
    (void)state;
    Simulation simulation = finished(
        UNBALANCED
        "traffic=hotspot hotspot_source_share=0.5 hotspot_targets=30 hotspot_load=0.2 load=0.05 packet_phits=1 hotspot_start=2000 hotspot_end=4000 warmup=1000 cycles=5000 interval=1000");
    const Observed run = observed_in(&simulation.instance, simulation.arena);
    for (size_t step = 0; step < 6; step++) {
        const TimeStep victims = step_at(&run, 2 * step), hotspot = step_at(&run, 2 * step + 1);
        assert_near("victims", victims.injected_load, 0.05, 0.08);
        assert_near("hotspot", hotspot.injected_load, step == 2 || step == 3 ? 0.2 : 0, 0.04);
    }
    // Jain's index of binomial counts is 1 / (1 + variance / mean^2).
    assert_near("fairness", 1 / step_at(&run, 7).source_fairness - 1, 0.8 / 200, 0.6);
    assert_near("use", step_at(&run, 7).target_utilization, 45 * 0.2 / 30, 0.04);
    const Outcome outcome = simulation_outcome(&simulation);
    assert_near("victims", outcome.victim_accepted_load, 0.05, 0.03);
    assert_near("use", outcome.target_utilization, 45 * 0.2 / 30 * 2 / 5, 0.03);
    assert_true(isnan(outcome.steady) && isnan(outcome.first_throttle_cycles) &&
                isnan(outcome.control_load));
    simulation_free(&simulation);
}

static void in_the_classic_form_every_node_sends_its_share(void **state) {
    (void)state;
    const Outcome outcome = outcome_with(
        UNBALANCED
        "traffic=hotspot_classic hotspot_share=0.1 hotspot_targets=4 load=0.1 packet_phits=1 cycles=20000");
    assert_near("use", outcome.target_utilization, 86 * 0.1 * 0.1 / 4, 0.025);
    assert_near("victims", outcome.victim_accepted_load, 0.1 * (86 * 0.9 + 4) / 90, 0.01);
    assert_near("fairness", 1 / outcome.source_fairness - 1, 0.99 / 200, 0.5);
}

// Within one group the hotspot's packets wait, while a victim's take one link and no queue.
static void each_class_has_its_own_latency(void **state) {
    (void)state;
    const Outcome outcome = outcome_with(
        "p=1 a=20 h=1 g=1 traffic=hotspot hotspot_source_share=0.1 load=0.001 cycles=50000");
    assert_near("victims", outcome.victim_latency_mean, 1 + 10 + 8, 0.01);
    assert_between("victims", outcome.victim_latency_p99, 19, 26);
    // Little's law: each source has about 32 + 4 packets waiting, and sends one in 16 cycles.
    assert_near("hotspot", outcome.hotspot_latency_mean, 36 * 16, 0.06);
    assert_near("use", outcome.target_utilization, 1, 0.001);
    assert_near("fairness", outcome.source_fairness, 1, 0.001);
}

// The target takes one phit in a cycle, so n sources at full rate leave n - 1 cycles of work for
// each cycle of the hotspot, as long as the buffers hold it.
static void recovery_lasts_until_the_backlog_has_drained(void **state) {
    (void)state;
#define PASSING \
    "h=3 routing=olm load=0.3 traffic=hotspot hotspot_source_share=0.035 hotspot_start=2000 warmup=0 "
    const Outcome outcome = outcome_with(PASSING "hotspot_end=2500 cycles=12000");
    assert_between("drained", outcome.recovery_cycles, 11 * 500 - 1000, 11 * 500 + 1000);
    assert_true(isnan(outcome_with(PASSING "hotspot_end=2500 cycles=5000").recovery_cycles));
    assert_exactly(
        "harmless",
        outcome_with(PASSING "hotspot_end=2500 cycles=4000 hotspot_load=0.02").recovery_cycles, 0);
}

typedef struct {
    const Simulation *simulation;
    uint32_t routers, rows;
} BufferAudit;

// The cells are the group, the router, the start, the end, and the phits on links and at injection.
static void audit_buffers(const RecordTable *table, const RecordCell *cells, size_t count) {
    BufferAudit *audit = table->context;
    const uint32_t index = audit->rows++, routers = audit->routers;
    uint64_t phits[2] = {0, 0};
    assert_int_equal(count, 6);
    for (uint32_t each = 0; cells[3].count == 950 && each < routers; each++) {
        const Router router = simulation_router(audit->simulation, index / 10 * routers + each);
        for (uint32_t vc = 0; vc < router.design->router_vcs; vc++) {
            phits[vc >= 3] += vc_of(&router, router.ports, vc)->count * UINT64_C(8);
        }
    }
    assert_int_equal(cells[2].count, index % 10 * 100);
    assert_int_equal(cells[0].count, index / 10 * routers / 5);
    assert_true(cells[3].count < 950 || (cells[5].count == phits[0] && cells[4].count == phits[1]));
}

static void buffers_are_reported_as_they_are(void **state) {
    (void)state;
    for (uint32_t routers = 1; routers <= 5; routers += 4) {
        Simulation simulation = finished(
            settings_of(
                UNBALANCED
                "traffic=hotspot hotspot_source_share=0.2 warmup=0 cycles=950 interval=100 buffers=%s",
                routers == 1 ? "routers" : "groups")
                .text);
        const Observed run = observed_in(&simulation.instance, simulation.arena);
        BufferAudit audit = {&simulation, routers, 0};
        buffers_on_record(&run, &(RecordTable){audit_buffers, &audit});
        assert_int_equal(audit.rows, 30 / routers * 10);
        simulation_free(&simulation);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(targets_are_where_they_were_placed),
        cmocka_unit_test(sources_flood_only_within_the_span),
        cmocka_unit_test(in_the_classic_form_every_node_sends_its_share),
        cmocka_unit_test(each_class_has_its_own_latency),
        cmocka_unit_test(recovery_lasts_until_the_backlog_has_drained),
        cmocka_unit_test(buffers_are_reported_as_they_are),
    };
    return cmocka_run_group_tests_name("model/hotspot", tests, NULL, NULL);
}
