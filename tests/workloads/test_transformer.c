// A transformer's bytes, bubble and exposed times against their formulas.
#include "host/driver/driver.h"
#include "tests/workloads/runs.h"
#include "workloads/transformer/transformer.h"

#include <string.h>

// Packets of 32 MiB keep real models quick.
#define COARSE                                                              \
    "topology=fattree levels=1 radix=64 phit_bytes=65536 packet_phits=512 " \
    "last_packet=short local_buffer=2048 global_buffer=2048 injection_buffer=2048 traffic=transformer "

// Llama-3-8B with four layers, from its published configuration.
#define LLAMA COARSE "model=llama3-8b layers=4 sequence=64 "
static const double ACTIVATIONS = 64.0 * 4096 * 2;
static const double LAYER = 2.0 * 4096 * 128 * (32 + 8) + 3.0 * 4096 * 14336 + 2 * 4096;
static const double EMBEDDING = 128256.0 * 4096;
#define LLAMA_PARAMETERS (4 * LAYER + 2 * EMBEDDING + 4096)

static void expect_bytes(const char *settings, double tensor, double pipeline, double data,
                         double experts) {
    const JobOutcome job = FIRST_JOB("%s", settings);
    assert_exactly(settings, job.tensor_bytes, tensor);
    assert_exactly(settings, job.pipeline_bytes, pipeline);
    assert_exactly(settings, job.data_bytes, data);
    assert_exactly(settings, job.expert_bytes, experts);
    assert_exactly(settings, job.bytes_sent,
                   (tensor + pipeline + data + experts) *
                       (strstr(settings, "iterations=2") ? 2 : 1));
}

// A group of four sends 3A in an allgather, and 6A in an allreduce.
static void tensor_groups_send_their_formula(void **state) {
    (void)state;
    const double unit = 3 * ACTIVATIONS * 4 * 3;
#define TENSOR LLAMA "tensor=4 data=1 microbatches=3 "
    expect_bytes(TENSOR "sequence_parallel=no", 8 * unit, 0, 0, 0);
    expect_bytes(TENSOR "sequence_parallel=no recomputation=full", 12 * unit, 0, 0, 0);
    expect_bytes(TENSOR "iterations=2", 10 * unit, 0, 0, 0);
    expect_bytes(TENSOR "recomputation=selective overlap=no rings=7", 10 * unit, 0, 0, 0);
    expect_bytes(TENSOR "recomputation=full microbatch_size=2 element_bytes=1", 14 * unit, 0, 0, 0);
}

static void stages_send_their_formula(void **state) {
    (void)state;
    const double boundary = 2 * ACTIVATIONS * 4, tensor = ACTIVATIONS * 4 * 4;
#define STAGES LLAMA "data=1 microbatches=4 "
    expect_bytes(STAGES "pipeline=4", 0, 3 * boundary, 0, 0);
    expect_bytes(STAGES "pipeline=2 schedule=interleaved", 0, 3 * boundary, 0, 0);
    expect_bytes(STAGES "pipeline=2 tensor=2 schedule=gpipe", 10 * tensor, boundary, 0, 0);
    expect_bytes(STAGES "pipeline=2 tensor=2 sequence_parallel=no", 8 * tensor, 2 * boundary, 0, 0);
    expect_bytes(STAGES "pipeline=2 tensor=2 sequence_parallel=no scatter_gather=yes",
                 8 * tensor + boundary, boundary, 0, 0);
    const double tied = 2 * 4 * 50257.0 * 768;
    expect_bytes(COARSE "model=gpt2 data=1 pipeline=3 microbatches=1", 0,
                 2 * 2 * 1024.0 * 768 * 2 + tied, 0, 0);
}

static void copies_send_their_formula(void **state) {
    (void)state;
    const double unit = 2 * LLAMA_PARAMETERS, boundary = 2 * ACTIVATIONS * 2 * 3;
    for (int overlaps = 0; overlaps < 2; overlaps++) {
        const char *copies =
            formatted(LLAMA "data=3 microbatches=2 overlap=%s", overlaps ? "yes" : "no");
        expect_bytes(formatted("%s rings=5", copies), 0, 0, 2 * 4 * unit, 0);
        expect_bytes(formatted("%s sharding=zero1 pipeline=2 schedule=interleaved", copies), 0,
                     3 * boundary, (4 + 2) * unit, 0);
        expect_bytes(formatted("%s sharding=fsdp gradient_bytes=1 pipeline=2", copies), 0, boundary,
                     2 * (2 + 2 + 1) * unit, 0);
    }
    expect_bytes(LLAMA "tensor=2 data=3 gradient_bytes=2 server_nodes=4", 10 * ACTIVATIONS * 4 * 3,
                 0, 2 * 2 * unit, 0);
}

// One layer of Qwen3-30B-A3B: 128 experts of width 768, of which a token meets 8.
static void experts_send_their_formula(void **state) {
    (void)state;
#define QWEN COARSE "model=qwen3-30b-a3b layers=1 sequence=64 data=8 gradient_bytes=1 "
    const double activations = 64.0 * 2048 * 2, routed = 8 * activations;
    const double experts = 3.0 * 2048 * 768 * 128;
    const double others =
        2.0 * 2048 * 128 * (32 + 4) + 2 * 128 + 3 * 2048 + 2048 * 128 + 2 * 151936.0 * 2048;
    const double reduced = 2 * 7 * others + 2 * 1 * experts;
    expect_bytes(QWEN "experts=4", 0, 0, reduced, 8 * 4 * routed * 3 / 4);
    expect_bytes(QWEN "experts=8 recomputation=full", 0, 0, 2 * 7 * others, 8 * 6 * routed * 7 / 8);
    expect_bytes(QWEN "experts=4 tensor=2", 8 * (5 * activations + 4 * routed), 0, reduced,
                 16 * 4 * routed / 2 * 3 / 4);
}

// Narayanan and others' equation 3, for their model of 1.7 billion parameters.
static void operations_follow_the_published_equation(void **state) {
    (void)state;
    const double batch = 16, sequence = 2048, layers = 24, hidden = 2304;
    const double operations = 96 * batch * sequence * layers * hidden * hidden *
                              (1 + sequence / (6 * hidden) + 51200 / (16 * layers * hidden));
    const JobOutcome job =
        FIRST_JOB(COARSE "model=gpt-1.7b data=1 microbatch_size=16 recomputation=full tflops=150");
    assert_near("seconds", job.iteration_seconds, operations / 150e12, 1e-6);
    assert_near("tflops", job.tflops_per_rank, 150, 1e-6);
    assert_near("tokens", job.tokens_per_second, batch * sequence / job.iteration_seconds, 1e-9);
    assert_true(job.model_tflops_per_rank > 150 * 0.75 && job.model_tflops_per_rank < 150 * 0.78);
}

// Every message arrives in the cycle in which it is sent.
static double cycles_without_network(const char *settings) {
    const Network network = instance_from(COARSE "model=llama3-8b layers=24 %s", settings).network;
    AnaxWorkload *workload = NULL;
    assert_int_equal(driver_open(&network, &workload, NULL), ANAX_OK);
    for (AnaxMessage message; !anax_workload_finished(workload);) {
        if (anax_workload_poll(workload, &message)) {
            assert_int_equal(anax_workload_deliver(workload, message.id, NULL), ANAX_OK);
        } else if (!anax_workload_finished(workload)) {
            const uint64_t next = anax_workload_next_event(workload);
            assert_true(next != UINT64_MAX);
            anax_workload_tick(workload, next - anax_workload_cycle(workload), NULL);
        }
    }
    const double cycles = (double)anax_workload_cycle(workload);
    anax_workload_free(workload);
    return cycles;
}

static void the_bubble_equals_its_formula(void **state) {
    (void)state;
    static const struct {
        const char *schedule;
        int stages, chunks, microbatches;
    } CASES[] = {{"gpipe", 4, 1, 1},       {"gpipe", 3, 1, 7},       {"1f1b", 8, 1, 3},
                 {"1f1b", 4, 1, 9},        {"1f1b", 2, 1, 2},        {"interleaved", 4, 2, 4},
                 {"interleaved", 4, 3, 8}, {"interleaved", 2, 4, 6}, {"interleaved", 3, 8, 12}};
    const double microbatch = cycles_without_network("data=1 tensor=2");
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const int stages = CASES[each].stages, chunks = CASES[each].chunks;
        const int count = CASES[each].microbatches;
        const char *settings = formatted(
            "tensor=2 data=2 sharding=%s pipeline=%d schedule=%s microbatches=%d %s",
            (const char *[]){"none", "zero1", "fsdp"}[each % 3], stages, CASES[each].schedule,
            count, chunks > 1 ? formatted("chunks=%d", chunks) : "");
        assert_near(settings, cycles_without_network(settings),
                    microbatch * count / stages * (1 + (stages - 1.0) / (chunks * count)), 1e-3);
    }
}

static void the_columns_show_that_bubble(void **state) {
    (void)state;
    const JobOutcome job = FIRST_JOB(LLAMA "data=1 pipeline=4 microbatches=6 tflops=0.01");
    assert_near("ratio", job.bubble_ratio, 3.0 / 6, 1e-3);
    assert_near("share", job.bubble_share, 3.0 / 9, 1e-3);
    const JobOutcome uneven =
        FIRST_JOB(LLAMA "data=1 pipeline=2 microbatches=1 tflops=0.01 output_layer=last");
    assert_near("one microbatch", uneven.bubble_ratio, 1, 1e-3);
    const JobOutcome full =
        FIRST_JOB(LLAMA "data=1 pipeline=2 microbatches=50 tflops=0.1 output_layer=last");
    const double layers = 2 * (LAYER - 2 * 4096) + 2 * 2 * 64 * 4096;
    assert_near("the last stage sets the pace", full.iteration_seconds,
                6 * 64 * (50 * (layers + EMBEDDING) + layers) / 0.1e12, 1e-3);
}

static double accounted(const JobOutcome *job) {
    return job->compute_seconds + job->tensor_exposed_seconds + job->pipeline_exposed_seconds +
           job->data_exposed_seconds + job->expert_exposed_seconds + job->bubble_seconds;
}

// A link carries 12.5 GB/s, and latencies are small beside these messages.
static void exposed_times_are_bytes_over_speed(void **state) {
    (void)state;
#define LONG COARSE "model=llama3-8b layers=2 sequence=65536 tflops=100 "
    const double activations = 1024 * ACTIVATIONS / 12.5e9;
    const JobOutcome plain = FIRST_JOB(LONG "tensor=2 data=1 overlap=no");
    assert_near("tensor", plain.tensor_exposed_seconds, 2 * 10 * activations / 2, 0.01);
    assert_near("sum", accounted(&plain), plain.iteration_seconds, 1e-9);
    assert_near("no bubble", 1 + plain.bubble_share, 1, 1e-9);
    assert_near("four of the ten are hidden",
                FIRST_JOB(LONG "tensor=2 data=1").tensor_exposed_seconds, 2 * 6 * activations / 2,
                0.01);
    assert_near("each stage awaits one message",
                FIRST_JOB(LONG "pipeline=2 data=1 microbatches=1").pipeline_exposed_seconds,
                1.5 * activations, 0.01);
    const double gradients = 4 * (2 * LAYER + 2 * EMBEDDING) / 12.5e9;
    assert_near("data", FIRST_JOB(LONG "data=4 overlap=no").data_exposed_seconds,
                2 * gradients * 3 / 4, 0.01);
    assert_near("only the first layer's bucket and the embedding's are left",
                FIRST_JOB(LONG "data=4").data_exposed_seconds,
                2 * 4 * (LAYER + EMBEDDING) / 12.5e9 * 3 / 4, 0.01);
}

// Returns how often the rings leave each rank's server from that rank.
static void count_exits(const uint32_t *nodes, uint32_t ranks, uint32_t *exits, bool keeps_rail) {
    const Grouping group = {1, ranks, 1};
    RollEntry roll[24];
    uint32_t places[24];
    write_rolls((Rolls){roll, places}, &group, &(RankSeating){nodes, ranks, 4, 0});
    for (uint32_t ring = 0; ring < roll->rings; ring++) {
        for (uint32_t rank = 0; rank < ranks; rank++) {
            const uint32_t position = position_in_ring(roll, ring, places[rank]);
            assert_int_equal(rank_at_position(roll, ring, position), rank);
            const uint32_t next = nodes[rank_at_position(roll, ring, (position + 1) % ranks)];
            const bool leaves = next / 4 != nodes[rank] / 4;
            assert_true(!keeps_rail || !leaves || next % 4 == nodes[rank] % 4);
            exits[rank] += leaves;
        }
    }
}

static void rings_leave_each_server_by_nics_of_their_own(void **state) {
    (void)state;
    uint32_t nodes[24], exits[24] = {0};
    for (uint32_t rank = 0; rank < 24; rank++) {
        nodes[rank] = rank % 6 * 4 + rank / 6;
    }
    count_exits(nodes, 24, exits, true);
    for (uint32_t rank = 0; rank < 24; rank++) {
        assert_int_equal(exits[rank], 1);
    }
    // Servers with 3, 4 and 2 members have two rings.
    uint32_t uneven[9] = {0}, total = 0;
    count_exits((const uint32_t[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, 9, uneven, false);
    for (uint32_t rank = 0; rank < 9; rank++) {
        assert_in_range(uneven[rank], 0, 1);
        total += uneven[rank];
    }
    assert_int_equal(total, 3 * 2);
}

// Two servers of four GPUs. One ring is held to one NIC's 50 GB/s, and four have all of them.
static void rings_use_every_nic_of_a_server(void **state) {
    (void)state;
#define SERVERS                                                                               \
    "topology=rails gpu_servers=2 gpus_per_server=4 radix=4 phit_bytes=65536 packet_phits=1 " \
    "traffic=transformer model=gpt2 overlap=no "
    const double seconds = 2 * 4 * 124439808.0 * 7 / 8 / 50e9;
    assert_near("one", FIRST_JOB(SERVERS "rings=1").data_exposed_seconds, seconds, 0.02);
    assert_near("auto", FIRST_JOB(SERVERS).data_exposed_seconds, seconds / 4, 0.03);
    assert_near("scattered", FIRST_JOB(SERVERS "placement=random").data_exposed_seconds,
                seconds / 4, 0.03);
    assert_near("three in a server", FIRST_JOB(SERVERS "data=7").data_exposed_seconds,
                seconds * 8 / 7 * 6 / 7 / 3, 0.03);
}

// The last stage takes its forward messages as they come, so each but the last delays the first
// stage's next pass. Backward it is the same. The node's buffer could hold a whole message.
static void a_send_without_overlap_lasts_until_it_arrives(void **state) {
    (void)state;
#define PIPE LLAMA "pipeline=2 data=1 microbatches=8 schedule=gpipe tflops=10 microbatch_size=64 "
    assert_near("added",
                FIRST_JOB(PIPE "pipeline_overlap=no").iteration_seconds -
                    FIRST_JOB(PIPE).iteration_seconds,
                2 * 7 * 64 * ACTIVATIONS / 12.5e9, 0.02);
}

static void inspect_counts_its_messages(void **state) {
    (void)state;
    assert_mentions(ANAX("inspect", "gpt2", "traffic=transformer", "ranks=2", "overlap=no").out,
                    "messages             4\n", "longest chain      2 messages");
    assert_mentions(ANAX("inspect", "gpt2", "traffic=transformer", "topology=rails", "tensor=2",
                         "pipeline=3", "data=4")
                        .out,
                    "ranks                24\n");
}

static void scales_that_mislead_get_a_warning(void **state) {
    (void)state;
#define DRY "run", "--dry-run", "traffic=transformer", "data=8"
    assert_mentions(ANAX(DRY, "phit_bytes=65536").err, "global_latency=100", "524 us");
    assert_null(strstr(ANAX(DRY, "phit_bytes=65536", "local_latency=1", "global_latency=9").err,
                       "warning"));
    assert_mentions(ANAX(DRY, "topology=rails,fattree").err, "one link_gbps");
    assert_null(strstr(ANAX(DRY, "topology=rails,fattree", "link_gbps=400").err, "one link_gbps"));
    assert_mentions(ANAX(DRY, "model=deepseek-v3", "layers=3", "experts=2").err,
                    "none of these layers");
    assert_mentions(ANAX(DRY, "model=llama3-405b", "iterations=100").err, "core-hours");
    assert_mentions(ANAX(DRY, "phit_bytes=65536", "tensor=4", "sequence=64").err,
                    "about 24576 bytes");
    assert_mentions(
        ANAX(DRY, "phit_bytes=65536", "model=mixtral-8x7b", "experts=8", "sequence=64").err,
        "about 131072 bytes");
    assert_mentions(ANAX(DRY, "phit_bytes=65536", "bucket_parameters=1000").err, "about 500 bytes");
    assert_null(strstr(ANAX(DRY, "tensor=4", "sequence=4").err, "coarse"));
    assert_mentions(ANAX(DRY, "schedule=gpipe").err, "pipeline is above 1");
}

static void memory_does_not_grow_with_the_iteration(void **state) {
    (void)state;
#define SIZED LLAMA "tensor=2 pipeline=2 data=2 sharding=fsdp max_cycles=1000 "
    assert_int_equal(
        instance_from(SIZED "microbatches=2").network.layout.arena_bytes,
        instance_from(SIZED "microbatches=1000000 iterations=1000").network.layout.arena_bytes);
}

static void it_repeats_as_background_with_few_slots(void **state) {
    (void)state;
#define SMALL \
    COARSE    \
    "model=mixtral-8x7b layers=2 sequence=16 tensor=2 pipeline=2 data=2 experts=2 sharding=fsdp rings=3 gradient_bytes=1 element_bytes=1 "
    const JobOutcome once = FIRST_JOB(SMALL "message_slots=4");
    const JobOutcome again = FIRST_JOB(SMALL "message_slots=4 iterations=0 warmup=0 cycles=%.0f",
                                       3.5 * once.iteration_cycles);
    assert_exactly("iterations", again.iterations_completed, 3);
    assert_exactly("bytes", again.expert_bytes, once.expert_bytes);
    assert_near("time", again.iteration_cycles, once.iteration_cycles, 0.02);
}

static void degrees_that_do_not_divide_are_refused_with_the_nearest(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"tensor=3", "data=1", "the nearest that fit are 2 and 4"},
        {"tensor=16", "data=1", "the nearest that fits is 8"},
        {"pipeline=5", "data=1", "the nearest that fit are 4 and 8"},
        {"data=6", "experts=4", "the nearest that fits is 2"},
        {"data=4", "global_batch=10", "the nearest that fit are 8 and 12"},
        {"tensor=8", "ranks=20", "a multiple of 8"},
        {"tensor=8", "sequence=100", "the nearest that fit are 96 and 104"},
        {"model=llama3-8b", "experts=2", "dense"},
        {"model=resnet50", "data=2", "no transformer"},
        {"data=2", "timeline_ranks=2", "from 0 to 1"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const bool names_model = strncmp(CASES[each][0], "model", 5) == 0;
        const ProgramRun run = ANAX("run", "traffic=transformer", CASES[each][0], CASES[each][1],
                                    names_model ? "seed=1" : "model=mixtral-8x7b");
        assert_int_equal(run.status, 2);
        assert_mentions(run.err, CASES[each][2]);
    }
#define INTERLEAVED "run", "traffic=transformer", "pipeline=4", "schedule=interleaved"
    assert_mentions(ANAX(INTERLEAVED).err, "chunks must divide", "are 1 and 3");
    assert_mentions(ANAX(INTERLEAVED, "chunks=3", "microbatches=6").err, "are 4 and 8");
}

static void tensor_groups_without_scale_up_links_get_a_warning(void **state) {
    (void)state;
#define PLANNED \
    "run", "--dry-run", "topology=rails", "gpu_servers=4", "traffic=transformer", "data=2"
    assert_null(strstr(ANAX(PLANNED, "tensor=4", "placement=random_groups").err, "warning"));
    assert_mentions(ANAX(PLANNED, "tensor=4", "placement=random").err, "may span servers");
    assert_mentions(ANAX(PLANNED, "tensor=6", "sequence=60").err, "may span servers");
    assert_mentions(ANAX(PLANNED, "job2.traffic=transformer", "job2.tensor=4", "job2.data=2").err,
                    "job2.tensor=4", "may span servers");
    assert_mentions(ANAX("run", "--dry-run", "traffic=transformer", "tensor=2").err, "no scale-up");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(tensor_groups_send_their_formula),
        SCRATCH_TEST(stages_send_their_formula),
        SCRATCH_TEST(copies_send_their_formula),
        SCRATCH_TEST(experts_send_their_formula),
        SCRATCH_TEST(operations_follow_the_published_equation),
        SCRATCH_TEST(the_bubble_equals_its_formula),
        SCRATCH_TEST(the_columns_show_that_bubble),
        SCRATCH_TEST(exposed_times_are_bytes_over_speed),
        SCRATCH_TEST(rings_leave_each_server_by_nics_of_their_own),
        SCRATCH_TEST(rings_use_every_nic_of_a_server),
        SCRATCH_TEST(a_send_without_overlap_lasts_until_it_arrives),
        SCRATCH_TEST(inspect_counts_its_messages),
        SCRATCH_TEST(scales_that_mislead_get_a_warning),
        SCRATCH_TEST(memory_does_not_grow_with_the_iteration),
        SCRATCH_TEST(it_repeats_as_background_with_few_slots),
        SCRATCH_TEST(degrees_that_do_not_divide_are_refused_with_the_nearest),
        SCRATCH_TEST(tensor_groups_without_scale_up_links_get_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
