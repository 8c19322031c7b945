// Collectives on groups, in the built-in trace and in graphs that are built here.
#include "host/formats/traces/finish.h"
#include "tests/traces/traces.h"
#include "workloads/trace/trace.h"

// On one router, with the settings of any trace that has as many nodes.
static Outcome outcome_of_graph(TraceBuilder *builder, const char *settings) {
    Trace trace;
    assert_int_equal(finish_trace(builder, &trace), ANAX_OK);
    Instance instance =
        instance_from(STAR "%s %s", trace_keys(formatted("0,0,%u,1\n", trace.ranks - 1)), settings);
    *job_trace(instance.network.jobs) = trace;
    network_lay_out(&instance.network);
    const Outcome outcome = outcome_on_cpu(instance);
    Outcome emulated;
    run_on_emulated_gpu(&instance, 1, &emulated);
    assert_true(outcomes_equal(&outcome, &emulated));
    trace_free(&trace);
    return outcome;
}

static Outcome outcome_of_one(uint32_t ranks, CollectiveCall call, const char *settings) {
    TraceBuilder builder = {.path = "test", .ranks = ranks};
    call.group = add_strided_group(&builder, 0, 1, ranks);
    for (uint32_t rank = 0; rank < ranks; rank++) {
        add_collective(&builder, rank, call);
    }
    return outcome_of_graph(&builder, settings);
}

static void each_takes_as_long_as_the_workload_of_its_name(void **state) {
    (void)state;
    static const struct {
        CollectiveKind kind;
        const char *traffic, *settings;
    } CASES[] = {{COLLECTIVE_ALLREDUCE, "allreduce", ""},
                 {COLLECTIVE_ALLREDUCE, "allreduce algorithm=halving_doubling",
                  "trace_allreduce=halving_doubling"},
                 {COLLECTIVE_REDUCE_SCATTER, "reduce_scatter", ""},
                 {COLLECTIVE_ALLGATHER, "allgather", ""},
                 {COLLECTIVE_ALLTOALL, "alltoall", ""},
                 {COLLECTIVE_BROADCAST, "broadcast", ""},
                 {COLLECTIVE_REDUCE, "broadcast", ""}};
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        for (uint32_t ranks = 4; ranks <= 6; ranks += 2) {
            const uint64_t bytes = CASES[each].kind >= COLLECTIVE_BROADCAST ? 70000 : 1920;
            const Outcome traced = outcome_of_one(
                ranks, (CollectiveCall){0, CASES[each].kind, bytes, 1}, CASES[each].settings);
            const Outcome direct = RUN(STAR "traffic=%s ranks=%u message_bytes=%d",
                                       CASES[each].traffic, ranks, (int)bytes);
            assert_exactly(CASES[each].traffic, traced.completion_cycles, direct.completion_cycles);
            assert_exactly("bytes", traced.jobs->bytes_sent, direct.jobs->bytes_sent);
            assert_exactly("messages", traced.jobs->messages_sent, direct.jobs->messages_sent);
        }
    }
}

// Three parts of ten packets cross the root's link, and a barrier has four rounds of one packet.
static void gathers_scatters_and_barriers_take_their_times(void **state) {
    (void)state;
    for (CollectiveKind kind = COLLECTIVE_GATHER; kind <= COLLECTIVE_SCATTER; kind++) {
        const Outcome outcome = outcome_of_one(4, (CollectiveCall){0, kind, 1280, 2}, "");
        assert_exactly("cycles", outcome.completion_cycles, 8 * 30 + 1);
        assert_exactly("bytes", outcome.jobs->bytes_sent, 960);
    }
    const Outcome barrier = outcome_of_one(4, (CollectiveCall){0, COLLECTIVE_BARRIER, 99, 0}, "");
    assert_exactly("barrier", barrier.completion_cycles, 4 * 9);
    assert_exactly("bytes", barrier.jobs->bytes_sent, 0);
}

// Rank 0 is far ahead with 40 broadcasts, and must still find a slot for what rank 1 needs first.
static void early_messages_keep_no_slots(void **state) {
    (void)state;
    TraceBuilder builder = {.path = "test", .ranks = 2};
    const uint32_t first = add_strided_group(&builder, 0, 1, 2),
                   second = add_group(&builder, (uint32_t[]){1, 0}, 2);
    const uint32_t late = add_wait(&builder, 0, 5000000);
    add_edge(&builder, late, ON_END,
             add_collective(&builder, 0, (CollectiveCall){second, COLLECTIVE_ALLGATHER, 64, 0}));
    const uint32_t gate =
        add_collective(&builder, 1, (CollectiveCall){second, COLLECTIVE_ALLGATHER, 64, 0});
    for (uint64_t bytes = 1; bytes <= 40; bytes++) {
        const CollectiveCall call = {first, COLLECTIVE_BROADCAST, bytes, 0};
        add_collective(&builder, 0, call);
        add_edge(&builder, gate, ON_END, add_collective(&builder, 1, call));
    }
    assert_exactly("cycles", outcome_of_graph(&builder, "message_slots=4").completion_cycles, 5009);
}

// Rank 1 issues the larger first only if the message is slow, which it is not in the rehearsal.
static void a_misfit_that_the_network_causes_is_named(void **state) {
    (void)state;
    TraceBuilder builder = {.path = "test", .ranks = 2};
    const CollectiveCall small = {add_strided_group(&builder, 0, 1, 2), COLLECTIVE_ALLREDUCE, 64,
                                  0},
                         large = {small.group, COLLECTIVE_ALLGATHER, 128, 0};
    const uint32_t put = add_op(&builder, 0, op_of(OP_PUT, 1, 16000, 0, 0)),
                   wait = add_wait(&builder, 1, 2000000);
    add_collective(&builder, 0, small);
    add_collective(&builder, 0, large);
    add_edge(&builder, put, ON_ARRIVAL, add_collective(&builder, 1, small));
    add_edge(&builder, wait, ON_END, add_collective(&builder, 1, large));
    const Outcome outcome = outcome_of_graph(&builder, "");
    assert_int_equal(outcome.status, POINT_DEADLOCK);
    assert_mentions(outcome.detail,
                    "rank 0's allreduce of 64 bytes meets rank 1's allgather of 128 bytes");
}

// A row's nine collectives move 4 + 2 + 2 + 2 + 0 + 2 + 2 + 2/3 + 2/3 buffers, a column's
// allreduces 9 × 2, and the ranks' sends one each.
static void the_built_in_trace_sends_its_bytes_however_it_runs(void **state) {
    (void)state;
    static const char *const SETTINGS[] = {"trace_collectives=overlap", "ranks_per_node=2",
                                           "trace_collectives=fixed", "ranks_per_node=6"};
    for (size_t each = 0; each < sizeof SETTINGS / sizeof *SETTINGS; each++) {
        const Outcome outcome = RUN(STAR "traffic=trace trace=hybrid %s", SETTINGS[each]);
        assert_int_equal(outcome.status, POINT_OK);
        assert_exactly("bytes", outcome.jobs->bytes_sent, 512 * (2 * 46 + 3 * 54 + 6 * 3));
    }
    assert_mentions(ANAX("inspect", "hybrid").out, "bytes                139264\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_takes_as_long_as_the_workload_of_its_name),
        SCRATCH_TEST(gathers_scatters_and_barriers_take_their_times),
        SCRATCH_TEST(early_messages_keep_no_slots),
        SCRATCH_TEST(a_misfit_that_the_network_causes_is_named),
        SCRATCH_TEST(the_built_in_trace_sends_its_bytes_however_it_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
