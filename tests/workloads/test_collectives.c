// The schedules by symbolic execution, and their bytes and times in the network.
#include "tests/workloads/runs.h"
#include "workloads/collectives/algorithms.h"

#include <string.h>

enum {
    MOST_RANKS = 64,
    BYTES = 83,
    MOST_UNDER_WAY = 8192
};

// Each byte holds the set of ranks whose contributions it sums.
typedef struct {
    uint64_t bytes[BYTES];
} Buffer;

typedef struct {
    CollectiveStep step;
    Buffer data;
} Parcel;

static struct {
    Collective collective;
    Buffer buffers[MOST_RANKS];
    struct {
        uint32_t step, sent, received;
    } streams[MOST_RANKS][MAX_STREAMS];
    Parcel parcels[MOST_UNDER_WAY];
    size_t parcel_count;
    uint64_t bytes_sent, draws;
} world;

static void absorb(const Parcel *parcel) {
    const CollectiveStep *step = &parcel->step;
    for (uint64_t byte = step->span.first; byte < step->span.first + step->span.bytes; byte++) {
        uint64_t *held = &world.buffers[step->to.rank].bytes[byte];
        // All-to-all keeps what it receives beside what it has.
        const bool adds = step->is_summed || world.collective.algorithm == ALGORITHM_ALLTOALL;
        assert_true(byte < BYTES && (!adds || (*held & parcel->data.bytes[byte]) == 0));
        *held = parcel->data.bytes[byte] | (adds ? *held : 0);
    }
}

// Receives, sends or ends the step, if it can.
static bool act(uint32_t rank, uint32_t number) {
    __typeof__(&world.streams[0][0]) stream = &world.streams[rank][number];
    const Position at = {rank, number, stream->step};
    if (at.step == collective_steps(&world.collective)) {
        return false;
    }
    const CollectiveStep step = collective_step(&world.collective, at, stream->sent);
    const bool may_send = stream->sent < step.sends;
    for (size_t each = 0; each < world.parcel_count && !(may_send && mix64(++world.draws) % 2);
         each++) {
        if (memcmp(&world.parcels[each].step.to, &at, sizeof at) == 0) {
            absorb(&world.parcels[each]);
            world.parcels[each] = world.parcels[--world.parcel_count];
            assert_true(stream->received++ < step.receives);
            return true;
        }
    }
    if (may_send) {
        assert_true(step.to.rank != rank && step.to.rank < world.collective.ranks &&
                    world.parcel_count < MOST_UNDER_WAY);
        world.parcels[world.parcel_count++] = (Parcel){step, world.buffers[rank]};
        world.bytes_sent += step.span.bytes;
        stream->sent++;
    } else if (stream->received == step.receives) {
        stream->step++;
        stream->sent = stream->received = 0;
    }
    return may_send || stream->step != at.step;
}

static void execute(uint32_t algorithm, uint32_t ranks) {
    world.collective = (Collective){BYTES,
                                    15,
                                    algorithm,
                                    ranks,
                                    min_u32(1 + ranks % 5, ranks),
                                    1 + ranks % 4 * (ranks - 1) / 3};
    memset(world.streams, 0, sizeof world.streams);
    world.bytes_sent = 0;
    for (uint32_t each = 0; each < ranks * BYTES; each++) {
        world.buffers[each / BYTES].bytes[each % BYTES] = UINT64_C(1) << (each / BYTES);
    }
    const uint32_t streams = collective_streams(&world.collective);
    for (bool moved = true; moved;) {
        const Shuffle order = shuffle_of(ranks * streams, ++world.draws);
        moved = false;
        for (uint32_t turn = 0; turn < order.count; turn++) {
            const uint32_t chosen = shuffle_item_at(&order, turn);
            moved |= act(chosen / streams, chosen % streams);
        }
    }
    assert_int_equal(world.parcel_count, 0);
    for (uint32_t each = 0; each < ranks * streams; each++) {
        assert_int_equal(world.streams[each / streams][each % streams].step,
                         collective_steps(&world.collective));
    }
}

// The first parts are a byte larger.
static uint32_t owner_of(uint32_t byte, uint32_t ranks) {
    uint32_t owner = 0;
    for (uint32_t end = 0; (end += BYTES / ranks + (owner < BYTES % ranks)) <= byte;) {
        owner++;
    }
    return owner;
}

// Zero where the collective leaves it open.
static uint64_t expected_at(uint32_t algorithm, uint32_t ranks, uint32_t rank, uint32_t byte) {
    const uint64_t all = UINT64_MAX >> (64 - ranks);
    switch (algorithm) {
    case ALGORITHM_ALLTOALL:
    case ALGORITHM_REDUCE_SCATTER:
        return owner_of(byte, ranks) == rank ? all : 0;
    case ALGORITHM_ALLGATHER:
        return UINT64_C(1) << owner_of(byte, ranks);
    case ALGORITHM_BROADCAST:
    case ALGORITHM_TREE_DOWN:
        return 1;
    case ALGORITHM_TREE_UP:
        return rank == 0 ? all : 0;
    default:
        return all;
    }
}

static void every_rank_ends_with_every_contribution_exactly_once(void **state) {
    (void)state;
    for (uint32_t algorithm = 0; algorithm < ALGORITHM_COUNT; algorithm++) {
        for (uint32_t ranks = 1; ranks <= MOST_RANKS; ranks += ranks < 20 ? 1 : 11) {
            execute(algorithm, ranks);
            for (uint32_t each = 0; each < ranks * BYTES; each++) {
                const uint64_t expected = expected_at(algorithm, ranks, each / BYTES, each % BYTES);
                if (expected != 0 && world.buffers[each / BYTES].bytes[each % BYTES] != expected) {
                    fail_msg("algorithm %u among %u: byte %u of rank %u", algorithm, ranks,
                             each % BYTES, each / BYTES);
                }
            }
            assert_int_equal(world.bytes_sent, (algorithm <= ALGORITHM_PARAMETER_SERVER ? 2U : 1U) *
                                                   BYTES * (ranks - 1));
        }
    }
}

static void no_rank_has_two_children_in_both_trees(void **state) {
    (void)state;
    for (uint32_t ranks = 2; ranks < 200; ranks++) {
        for (uint32_t rank = 0; rank < ranks; rank++) {
            assert_in_range(relatives_of(rank, ranks).children +
                                relatives_of(tree_place_of(1, rank, ranks), ranks).children,
                            0, 3);
        }
    }
}

static const char *const COLLECTIVES[] = {"allreduce algorithm=ring",
                                          "allreduce algorithm=halving_doubling",
                                          "allreduce algorithm=double_tree chunk_bytes=2kB",
                                          "allreduce algorithm=hierarchical",
                                          "allreduce algorithm=parameter_server servers=6",
                                          "alltoall",
                                          "allgather",
                                          "reduce_scatter",
                                          "broadcast chunk_bytes=2kB"};

// Also with the fewest slots, packets that overtake each other, and limiters in the way.
static void each_collective_sends_its_formulas_bytes(void **state) {
    (void)state;
    static const char *const NETWORKS[] = {
        "routing=olm message_slots=4 placement=random",
        "topology=fattree radix=6 up_routing=spray congestion=contention endpoint_threshold=1",
        "routing=rlm flow_control=wormhole packet_phits=8 flit_phits=2 congestion=qcn"};
    for (size_t each = 0; each < COUNT_OF(COLLECTIVES) * COUNT_OF(NETWORKS); each++) {
        const size_t collective = each / COUNT_OF(NETWORKS);
        const uint32_t ranks = 7 + (uint32_t)each % 5 * 6;
        const Outcome outcome =
            RUN("traffic=%s %s ranks=%u message_bytes=40001 iterations=2", COLLECTIVES[collective],
                NETWORKS[each % COUNT_OF(NETWORKS)], ranks);
        assert_int_equal(outcome.status, POINT_OK);
        assert_exactly(COLLECTIVES[collective], outcome.jobs[0].bytes_sent,
                       2 * (collective < 5 ? 2U : 1U) * 40001 * (ranks - 1));
        assert_exactly("nothing is lost", outcome.accepted_load, outcome.injected_load);
    }
}

// Each of 2(n-1) steps takes a cycle to start, its links and its part's phits.
static void an_uncontended_ring_takes_its_analytic_time(void **state) {
    (void)state;
    assert_exactly("one router", FIRST_JOB("p=8 a=1 g=1 traffic=allreduce").completion_cycles,
                   14 * (1 + 2048));
    assert_exactly("a router each", FIRST_JOB("p=1 a=8 g=1 traffic=allreduce").completion_cycles,
                   14 * (1 + 10 + 2048));
    assert_near("fat tree",
                FIRST_JOB("topology=fattree radix=4 traffic=allreduce message_bytes=16MiB")
                    .completion_cycles,
                30 * 16384, 0.02);
    assert_near("Dragonfly", FIRST_JOB("traffic=allreduce message_bytes=18MiB").completion_cycles,
                142 * 4096, 0.02);
}

static void a_step_waits_for_its_delivery(void **state) {
    (void)state;
    assert_exactly(
        "slow links",
        FIRST_JOB(
            "p=1 a=4 g=1 local_latency=900 traffic=allreduce algorithm=halving_doubling message_bytes=4 start=77")
            .completion_cycles,
        4 * (1 + 900 + 8));
}

static void bandwidths_are_those_of_nccl_tests(void **state) {
    (void)state;
    static const double FACTORS[] = {1.75, 1.75, 1.75, 1.75, 1.75, 0.875, 0.875, 0.875, 1};
    for (size_t each = 0; each < COUNT_OF(COLLECTIVES); each++) {
        const JobOutcome job =
            FIRST_JOB("p=8 a=1 g=1 traffic=%s iterations=3 link_gbps=400", COLLECTIVES[each]);
        assert_near(COLLECTIVES[each], job.algbw, 1048576 / (job.completion_cycles / 3 * 1.28),
                    1e-12);
        assert_near(COLLECTIVES[each], job.busbw, job.algbw * FACTORS[each], 1e-12);
        assert_between(COLLECTIVES[each], job.busbw, each == 0 || each > 4 ? 48 : 15, 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_rank_ends_with_every_contribution_exactly_once),
        cmocka_unit_test(no_rank_has_two_children_in_both_trees),
        cmocka_unit_test(each_collective_sends_its_formulas_bytes),
        cmocka_unit_test(an_uncontended_ring_takes_its_analytic_time),
        cmocka_unit_test(a_step_waits_for_its_delivery),
        cmocka_unit_test(bandwidths_are_those_of_nccl_tests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
