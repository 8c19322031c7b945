// Finding the files of a Chakra trace, and refusing those that are damaged.
#include "core/random.h"
#include "host/config/sweep.h"
#include "host/formats/traces/chakra/chakra.h"
#include "host/formats/traces/chakra/finding.h"
#include "host/formats/traces/finish.h"
#include "tests/traces/chakra_files.h"
#include "tests/traces/traces.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define SUM "0" ALLREDUCE "comm_size=64"
#define IN_GROUP SUM " pg_name=1"

static const char *refusal_of(const char *trace) {
    Point point;
    AnaxError error = {""};
    assert_int_equal(point_parse(formatted("h=2 traffic=trace trace=%s", trace), &point, &error),
                     ANAX_BAD_INPUT);
    return formatted("%s", error.message);
}

static void any_name_of_a_set_gives_the_same(void **state) {
    (void)state;
    mkdir("in", 0777);
    const Encoded file = encode_rank(IN_GROUP);
    for (unsigned rank = 0; rank < 11; rank++) {
        write_gzipped(formatted("in/a_%u.et%s", rank, rank % 2 ? ".gz" : ""), &file);
    }
    write_file("in/._a_0.et", "macOS");
    write_file("in/system.json", "{\"scheduling-policy\": \"LIFO\"}");
    write_file("in/ranks.json", "{\"1\": []}");
    static const char *const NAMES[] = {"in", "in/", "in/a", "in/a_", "in/a_10.et", "in/a_3.et.gz"};
    for (size_t each = 0; each < sizeof NAMES / sizeof *NAMES; each++) {
        assert_exactly(NAMES[each], FIRST_JOB("h=2 traffic=trace trace=%s", NAMES[each]).bytes_sent,
                       2 * 10 * 64);
    }
    write_file("in/more.json", "{\"1\": [0]}");
    assert_mentions(refusal_of("in"), "in/a_0.et: node 0", "no single JSON file", "trace_groups");
    write_rank("in/b", 0, SUM);
    assert_mentions(refusal_of("in"), "several traces", "a_0.et", "b.0.et");
    write_gzipped("in/a_1.et", &file);
    assert_mentions(refusal_of("in/a"), "both of rank 1");
    unlink("in/a_0.et");
    assert_mentions(refusal_of("in/a"), "in/a_0.et: rank 0's file is missing");
    assert_mentions(refusal_of("."), "without Chakra files");
    assert_mentions(refusal_of("in/c"), "cannot read in/c");
}

static void bad_sets_get_the_file_the_node_and_the_cause(void **state) {
    (void)state;
    static const struct {
        const char *ranks[2], *groups, *place, *cause;
    } CASES[] = {
        {{SUM, "4" ALLREDUCE "comm_size=65"},
         NULL,
         "t.1.et: node 4",
         "meets rank 0's allreduce of 64"},
        {{SUM, "4" ALLGATHER "comm_size=32"}, NULL, "t.1.et: node 4", "allgather of 64 bytes"},
        {{SUM ";1" ALLREDUCE "comm_size=8", SUM}, NULL, "t.0.et: node 1", "is t.1.et cut short?"},
        {{"0" ALLREDUCE "comm_size=8 pg_name=1;1" ALLREDUCE "comm_size=8 pg_name=2 after=0",
          "0" ALLREDUCE "comm_size=8 pg_name=2;1" ALLREDUCE "comm_size=8 pg_name=1 after=0"},
         "{\"1\":[0,1],\"2\":[0,1]}",
         "t.0.et: node 0",
         "held up in another group"},
        {{SUM, SUM " after=5"}, NULL, "t.1.et: node 0", "depends on node 5"},
        {{SUM, SUM ";3" COMPUTE "after=4;4" COMPUTE "after=3"}, NULL, "t.1.et: node 3", "cycle"},
        {{SUM ";0" COMPUTE, SUM}, NULL, "t.0.et: node 0", "same id"},
        {{"2 9", ""}, NULL, "t.0.et: node 2", "type is 9"},
        {{"2" COLLECTIVE "comm_type=10", ""}, NULL, "node 2", "comm_type from 0 to 9"},
        {{"2" ALLREDUCE, ""}, NULL, "node 2", "needs a comm_size"},
        {{"2" ALLREDUCE "comm_size=-1", ""}, NULL, "node 2", "comm_size must be a number from 0"},
        {{"2" ALLGATHER "comm_size=1000000000000", ""}, NULL, "node 2", "1 TiB"},
        {{"2" COMPUTE "us=-1", ""}, NULL, "node 2", "1000000 seconds"},
        {{"2" SEND "comm_dst=2 comm_size=1", ""}, NULL, "node 2", "rank 2, whose file is missing"},
        {{"2" SEND "comm_src=1 comm_dst=1", ""}, NULL, "node 2", "the file of rank 0"},
        {{"2" SEND "comm_dst=1 comm_size=1 comm_tag=5",
          "3" RECEIVE "comm_src=0 comm_size=2 comm_tag=5"},
         NULL,
         "t.1.et: node 3",
         "from rank 0 of 2 bytes with tag 5, which nothing sends"},
        {{SUM " involved_dim=10", ""}, NULL, "node 0", "give trace_dimension"},
        {{SUM " involved_dim=101", ""}, NULL, "node 0", "only in two"},
        {{"1" METADATA "inputs=['[{\"pg_name\":\"0\",\"ranks\":[],\"group_size\":8}]']", ""},
         NULL,
         "node 1",
         "rank 2's file is missing"},
        {{"", ""}, NULL, "t.1.et", "no nodes"},
        {{IN_GROUP, IN_GROUP}, "{\"2\":[0,1]}", "t.0.et: node 0", "not in t.json"},
        {{IN_GROUP, IN_GROUP},
         "{\"1\":[0,1,2]}",
         "t.0.et: node 0",
         "rank 2, whose file is missing"},
        {{IN_GROUP, IN_GROUP}, "{\"1\":[0]}", "t.1.et: node 0", "not in its group"},
        {{IN_GROUP, IN_GROUP}, "{\"1\":[0,1,0]}", "t.0.et: node 0", "rank 0 twice"},
        {{SUM, SUM}, "{\"0\":\n[0,", "t.json:2", "not JSON"}};
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        write_rank("t", 0, CASES[each].ranks[0]);
        write_rank("t", 1, CASES[each].ranks[1]);
        write_file("t.json", CASES[each].groups ? CASES[each].groups : "[]");
        assert_mentions(refusal_of("t"), CASES[each].place, CASES[each].cause);
    }
}

static AnaxStatus read_with(const Encoded *file, AnaxError *error) {
    unlink("t.1.et"); // Some file systems flush a file that is written over.
    write_bytes("t.1.et", file->bytes, file->size);
    FileSet set = {0};
    Trace trace;
    bool may_need_options = false;
    assert_int_equal(find_chakra_files("t", &set, error), ANAX_OK);
    const AnaxStatus status =
        chakra_read(&set, &(ChakraOptions){.dimension = 1}, &trace, &may_need_options, error);
    trace_free(&trace);
    file_set_free(&set);
    if (status != ANAX_OK) {
        assert_int_equal(status, ANAX_BAD_INPUT);
        assert_mentions(error->message, ".et");
    }
    return status;
}

#define SAMPLE(message)                                                       \
    "1" METADATA "inputs=['[{\"pg_name\":\"3\",\"ranks\":[1,0]}]'];2" COMPUTE \
    "us=4 num_ops=9 ctrl=1;3" message "comm_size=5 after=2;4" ALLGATHER       \
    "comm_size=7 involved_dim=01 after=3;5" ALLREDUCE "comm_size=300 pg_name=3 after=4"

static Encoded bytes_of(const char *path) {
    Encoded content;
    FILE *file = fopen(path, "re");
    content.size = fread(content.bytes, 1, sizeof content.bytes, file);
    fclose(file);
    return content;
}

static Encoded sample_beside_its_peer(bool is_gzipped) {
    write_rank("t", 0, SAMPLE(SEND "comm_dst=1 "));
    Encoded file = encode_rank(SAMPLE(RECEIVE "comm_src=0 "));
    if (is_gzipped) {
        write_gzipped("packed", &file);
        file = bytes_of("packed");
    }
    assert_int_equal(read_with(&file, &(AnaxError){""}), ANAX_OK);
    return file;
}

static void a_file_cut_anywhere_is_refused(void **state) {
    (void)state;
    for (int is_gzipped = 0; is_gzipped < 2; is_gzipped++) {
        for (Encoded file = sample_beside_its_peer(is_gzipped); file.size-- > 0;) {
            AnaxError error = {""};
            assert_int_equal(read_with(&file, &error), ANAX_BAD_INPUT);
            assert_mentions(error.message, "t.1.et", file.size == 0 ? "empty" : "cut short");
        }
    }
}

// ANAX_MUTATIONS asks for a longer run.
static void mutations_are_read_or_refused(void **state) {
    (void)state;
    const char *asked = getenv("ANAX_MUTATIONS");
    const uint64_t rounds = asked ? strtoull(asked, NULL, 10) : 1000;
    const Encoded samples[] = {sample_beside_its_peer(false), sample_beside_its_peer(true)};
    uint64_t read = 0;
    for (uint64_t round = 0; round < rounds; round++) {
        Encoded file = samples[round % 8 == 0];
        for (uint64_t change = 0; change <= round % 3; change++) {
            const uint64_t bits = mix64(3 * round + change + 1), place = (bits >> 32) % file.size;
            file.bytes[place] = (uint8_t)(bits & 256 ? bits : file.bytes[place] ^ 1U << bits % 8);
        }
        read += read_with(&file, &(AnaxError){""}) == ANAX_OK;
    }
    assert_in_range(read, 1, rounds / 2);
}

// Nodes of 1 MiB of zeros shrink nearly a thousand times, and gzip files can be joined.
static void a_file_that_unpacks_without_end_is_stopped(void **state) {
    (void)state;
    const Encoded header = encode_rank("");
    write_gzipped("t.0.et.gz", &header);
    gzFile packed = gzopen("zeros", "wb");
    gzwrite(packed, freed_later(calloc(1 << 20, 1)), 1 << 20);
    gzclose(packed);
    const Encoded zeros = bytes_of("zeros");
    for (uint8_t id = 1; id <= 100; id++) {
        write_gzipped("start", &(Encoded){{0x86, 0x80, 0x40, 8, id, 0x42, 0x80, 0x80, 0x40}, 9});
        const Encoded start = bytes_of("start");
        FILE *file = fopen("t.0.et.gz", "ae");
        fwrite(start.bytes, 1, start.size, file);
        fwrite(zeros.bytes, 1, zeros.size, file);
        fclose(file);
    }
    assert_mentions(refusal_of("t"), "t.0.et.gz: after node", "200 times its size");
    write_bytes("u.0.et", "\0\x81\x80\x80\x08", 5);
    assert_mentions(refusal_of("u"), "u.0.et", "16 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(any_name_of_a_set_gives_the_same),
        SCRATCH_TEST(bad_sets_get_the_file_the_node_and_the_cause),
        SCRATCH_TEST(a_file_cut_anywhere_is_refused),
        SCRATCH_TEST(mutations_are_read_or_refused),
        SCRATCH_TEST(a_file_that_unpacks_without_end_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
