// Times that ASTRA-sim gives on links of 50 GiB/s and 500 ns. docs/validation.md has its settings.
#include "host/formats/text.h"
#include "tests/traces/traces.h"

#define LINKS " link_gbps=429.49673 local_latency=500ns local_buffer=64KiB "
#define RING "topology=torus sides=8" LINKS

static const double CYCLE_NS = 64 * 8 / 429.49673;

// ASTRA-sim sends its 1 MiB as four chunks in turn. A step takes a cycle in the nodes, the link's
// 419, and its phits.
static void a_ring_allreduce_takes_its_closed_form(void **state) {
    (void)state;
    const double chunks =
        FIRST_JOB(RING "traffic=allreduce message_bytes=256KiB iterations=4").completion_cycles;
    assert_exactly("four chunks", chunks, 4 * 14 * (1 + 419 + 512));
    assert_near("without the endpoints' terms", chunks * CYCLE_NS,
                117780 - 4 * (15 * 10 + 7 * 3 * 655), 0.001);
    assert_exactly("one chunk",
                   FIRST_JOB(RING "traffic=allreduce message_bytes=1MiB").completion_cycles,
                   14 * (1 + 419 + 2048));
}

// A chunk starts with 10 ns, and each arrival takes as much. The first seven arrivals are also
// added up, by three passes of 655 ns through memory.
static void with_the_endpoints_terms_it_takes_the_published_time(void **state) {
    (void)state;
    enum {
        ROOM = 1 << 17
    };
    Text goal = text_in(freed_later(malloc(ROOM)), ROOM);
    text_add(&goal, "num_ranks 8\n");
    for (unsigned rank = 0; rank < 8; rank++) {
        text_add(&goal, "rank %u {\nc0: calc 10\n", rank);
        for (unsigned step = 0; step < 4 * 14; step++) {
            const bool starts_chunk = step % 14 == 13 && step + 1 < 4 * 14;
            text_add(&goal, "s%u: send 32768b to %u tag %u\n", step, (rank + 1) % 8, step);
            text_add(&goal, "r%u: recv 32768b from %u tag %u\n", step, (rank + 7) % 8, step);
            text_add(&goal, "c%u: calc %d\n", step + 1,
                     10 + (step % 14 < 7 ? 3 * 655 : 0) + (starts_chunk ? 10 : 0));
            text_add(&goal, "s%u requires c%u\nc%u requires r%u\n", step, step, step + 1, step);
        }
        text_add(&goal, "}\n");
    }
    const double cycles = FIRST_JOB(RING "%s", trace_keys(goal.data)).completion_cycles;
    assert_near("published", cycles * CYCLE_NS, 117780, 0.001);
}

// Each has a link between any two ranks, one chunk and no time for adding up.
static void chakra_traces_take_as_long_as_in_astra_sim(void **state) {
    (void)state;
    static const struct {
        const char *folder;
        unsigned ranks;
        double nanoseconds, tolerance;
    } CASES[] = {{"all_reduce_8", 8, 41324, 0.005},
                 {"all_gather_4", 4, 60133, 0.001},
                 {"send_recv_ring_8", 8, 90174, 0.001},
                 {"groups_8", 8, 261680, 0.001},
                 {"stg_transformer_4", 4, 10562, 0.03}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const double cycles = FIRST_JOB("p=1 a=%u g=1" LINKS "traffic=trace trace=%s/%s",
                                        CASES[each].ranks, test_data("chakra"), CASES[each].folder)
                                  .completion_cycles;
        assert_near(CASES[each].folder, cycles * CYCLE_NS, CASES[each].nanoseconds,
                    CASES[each].tolerance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_allreduce_takes_its_closed_form),
        SCRATCH_TEST(with_the_endpoints_terms_it_takes_the_published_time),
        SCRATCH_TEST(chakra_traces_take_as_long_as_in_astra_sim),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
