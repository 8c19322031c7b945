// What is exported replays as the workload ran.
#include "tests/traces/traces.h"

#include <sys/resource.h>

static const char *const FILES[] = {"out.goal", "out.vef", "out.vef3"};

static void export(const char *settings, const char *path) {
    const char *arguments[32] = {"export", "--out", path};
    char *rest = freed_later(strdup(settings));
    for (size_t count = 3; rest; count++) {
        arguments[count] = strsep(&rest, " ");
    }
    const ProgramRun run = program_run((ProgramOptions){0}, arguments);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
}

#define NETWORK "h=2 phit_bytes=512"

static void collectives_and_training_keep_their_messages_and_time(void **state) {
    (void)state;
    static const char *const WORKLOADS[] = {
        "traffic=allreduce ranks=21 iterations=2",
        "traffic=allreduce ranks=4 message_bytes=4MB",
        "traffic=allreduce ranks=21 algorithm=halving_doubling",
        "traffic=allreduce ranks=21 algorithm=double_tree",
        "traffic=allreduce ranks=21 algorithm=hierarchical",
        "traffic=allreduce ranks=9 algorithm=parameter_server servers=2",
        "traffic=alltoall ranks=12",
        "traffic=broadcast ranks=16",
        "traffic=allgather ranks=7",
        "traffic=reduce_scatter ranks=7",
        "traffic=training model=lenet ranks=6 iterations=2",
        "traffic=training model=lenet ranks=6 reduction=single",
        "traffic=training model=lenet ranks=6 reduction=buckets bucket_bytes=100kB tflops=1",
        "traffic=training model=lenet ranks=6 reduction=tree iterations=2"};
    for (size_t each = 0; each < COUNT_OF(WORKLOADS); each++) {
        const JobOutcome original = FIRST_JOB(NETWORK " %s", WORKLOADS[each]);
        for (size_t file = 0; file < COUNT_OF(FILES); file++) {
            export(formatted(NETWORK " %s", WORKLOADS[each]), FILES[file]);
            const JobOutcome replayed = FIRST_JOB(NETWORK " traffic=trace trace=%s", FILES[file]);
            const char *name = formatted("%s as %s", WORKLOADS[each], FILES[file]);
            assert_exactly(name, replayed.messages_sent, original.messages_sent);
            assert_exactly(name, replayed.bytes_sent, original.bytes_sent);
            assert_near(name, replayed.completion_cycles, original.completion_cycles, 0.02);
        }
    }
}

// Flows never end, so what has arrived by the last measured cycle stands for their time.
static void flows_keep_their_starts_and_sizes(void **state) {
    (void)state;
    static const char SETTINGS[] =
        NETWORK " traffic=datacenter flow_sizes=web ranks=24 load=0.3 warmup=0 cycles=20000";
    const Outcome original = RUN("%s", SETTINGS);
    for (size_t file = 0; file < COUNT_OF(FILES); file++) {
        export(SETTINGS, FILES[file]);
        const JobOutcome whole = FIRST_JOB(NETWORK " traffic=trace trace=%s", FILES[file]);
        assert_exactly(FILES[file], whole.messages_sent, original.jobs->flows_started);
        assert_near(FILES[file], whole.bytes_sent / whole.messages_sent,
                    original.jobs->flow_bytes_mean, 1e-9);
        const Outcome cut = RUN(NETWORK " traffic=trace trace=%s max_cycles=20000", FILES[file]);
        assert_near(FILES[file], (double)cut.packets_delivered, (double)original.packets_delivered,
                    0.002);
        assert_near(FILES[file], cut.latency_mean, original.latency_mean, 0.02);
    }
}

// Were the times absolute, a slower network would change next to nothing.
static void dependencies_are_kept(void **state) {
    (void)state;
    for (size_t file = 0; file < COUNT_OF(FILES); file++) {
        export("p=1 a=4 g=1 traffic=allreduce message_bytes=4096", FILES[file]);
        assert_exactly(FILES[file],
                       RUN("p=1 a=4 g=1 local_latency=500 traffic=trace trace=%s", FILES[file])
                           .completion_cycles,
                       6 * (500 + 1 + 16));
    }
}

static void a_reply_depends_on_its_request(void **state) {
    (void)state;
    export(
        "h=1 p=2 traffic=datacenter flow_sizes=frontend cache_racks=2 fanout=1 phit_bytes=4096 global_latency=100 warmup=0 cycles=3000",
        "out.vef");
    size_t types[3] = {0};
    for (const char *line = strchr(strstr(read_file("out.vef"), "C0"), '\n'); line[1];
         line = strchr(line + 1, '\n')) {
        char *cell = (char *)line;
        long type = 0;
        for (int column = 0; column < 5; column++) {
            type = strtol(cell, &cell, 10);
        }
        types[type]++;
    }
    assert_true(types[0] > 10);
    assert_int_equal(types[2], types[0]);
}

static void what_cannot_be_exported_is_refused(void **state) {
    (void)state;
    static const char *const CASES[][4] = {
        {"traffic=uniform", "h=2", "a.goal", "datacenter, training or a collective"},
        {"traffic=allreduce", "seed=1:2", "a.goal", "takes one"},
        {"traffic=allreduce", "h=2", "a.txt", "goal, vef or vef3"},
        {"traffic=allreduce", "h=8", "a.goal", "fewer ranks"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        const ProgramRun run =
            ANAX("export", CASES[each][0], CASES[each][1], "--out", CASES[each][2]);
        assert_int_equal(run.status, 2);
        assert_mentions(run.err, CASES[each][3]);
    }
}

static void a_failed_export_leaves_the_old_file(void **state) {
    (void)state;
    write_file("old.goal", "precious");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, usual.rlim_max}), 0);
    const ProgramRun run = ANAX("export", "h=2", "traffic=allreduce", "--out", "old.goal");
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(run.status, 1);
    assert_string_equal(read_file("old.goal"), "precious");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(collectives_and_training_keep_their_messages_and_time),
        SCRATCH_TEST(flows_keep_their_starts_and_sizes),
        SCRATCH_TEST(dependencies_are_kept),
        SCRATCH_TEST(a_reply_depends_on_its_request),
        SCRATCH_TEST(what_cannot_be_exported_is_refused),
        SCRATCH_TEST(a_failed_export_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
