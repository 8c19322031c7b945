// Files of flow sizes: the published ones, as users save them, and damaged.
#include "host/formats/cdf_file.h"
#include "tests/workloads/mutate.h"
#include "workloads/datacenter/datacenter.h"

static datacenter_Settings sizes_in(const char *settings) {
    const Instance instance = instance_from("traffic=datacenter %s", settings);
    return *JOB_SETTINGS(instance.network.jobs, datacenter);
}

// Worked out apart from Anax, with each origin's own interpolation first.
static void the_published_files_give_their_means(void **state) {
    (void)state;
    static const struct {
        const char *name;
        double own, other;
    } FILES[] = {{"Facebook_HadoopDist_All.txt", 127797, 121849},
                 {"Facebook_CacheFollowerDist_IntraCluster.txt", 692976, 686866},
                 {"Facebook_WebServerDist_IntraCluster.txt", 62874, 62229},
                 {"FacebookKeyValue_Sampled.txt", 187.5, 184.6},
                 {"DCTCP_MsgSizeDist.txt", 1744.7, 1719.7},
                 {"Google_AllRPC.txt", 2927, 2890},
                 {"FbHdp_distribution.txt", 120421, 183897},
                 {"FbHdp2015.txt", 121849, 127797},
                 {"WebSearch_distribution.txt", 1711250, 2434900},
                 {"AliStorage2019.txt", 40870, 67050},
                 {"GoogleRPC2008.txt", 2968, 3400},
                 {"Solar2022.txt", 39424, 47104},
                 {"FB_Hadoop_Inter_Rack_FlowCDF.csv", 3423728, 4865996},
                 {"websearch.csv", 1490033, 1875928},
                 {"datamining.csv", 5036535, 7861995},
                 {"VL2_CDF.txt", 12658199, 23199799}};
    for (size_t each = 0; each < COUNT_OF(FILES); each++) {
        datacenter_Settings sizes =
            sizes_in(formatted("flow_sizes=%s/%s", test_data("cdf"), FILES[each].name));
        const double slack = FILES[each].own < 2000 ? 0.06 : 0.7;
        assert_between(FILES[each].name, mean_flow_bytes(&sizes), FILES[each].own - slack,
                       FILES[each].own + slack);
        sizes.interpolation ^= 1;
        assert_between(FILES[each].name, mean_flow_bytes(&sizes), FILES[each].other - slack,
                       FILES[each].other + slack);
    }
    const datacenter_Settings packets =
        sizes_in(formatted("flow_unit=1460 flow_sizes=%s", test_data("cdf/DCTCP_MsgSizeDist.txt")));
    assert_near("packets", mean_flow_bytes(&packets), 1744.7 * 1460, 1e-4);
}

static double share_below(const datacenter_Settings *sizes, uint64_t bytes) {
    const Quantile *row = sizes->given_sizes;
    while (row + 2 < sizes->given_sizes + sizes->size_rows && row[1].value < bytes) {
        row++;
    }
    const double along = fmin(
        fmax(((double)bytes - (double)row->value) / (double)(row[1].value - row->value), 0), 1);
    return ((double)row->probability + along * (double)(row[1].probability - row->probability)) /
           (double)CERTAINTY;
}

static void presets_are_close_to_their_sources(void **state) {
    (void)state;
    static const char *const PAIRS[][2] = {{"hadoop", "Facebook_HadoopDist_All.txt"},
                                           {"web", "Facebook_WebServerDist_IntraCluster.txt"},
                                           {"cache", "Facebook_CacheFollowerDist_IntraCluster.txt"},
                                           {"websearch", "WebSearch_distribution.txt"},
                                           {"datamining", "VL2_CDF.txt"}};
    for (size_t each = 0; each < COUNT_OF(PAIRS); each++) {
        const datacenter_Settings preset = sizes_in(formatted("flow_sizes=%s", PAIRS[each][0]));
        const datacenter_Settings source =
            sizes_in(formatted("flow_sizes=%s/%s", test_data("cdf"), PAIRS[each][1]));
        assert_near(PAIRS[each][0], mean_flow_bytes(&preset), mean_flow_bytes(&source), 0.02);
        for (const Quantile *row = source.given_sizes; row < source.given_sizes + source.size_rows;
             row++) {
            assert_between(PAIRS[each][0],
                           share_below(&preset, row->value) -
                               (double)row->probability / (double)CERTAINTY,
                           -0.04, 0.04);
        }
    }
}

static void a_file_may_be_saved_in_many_ways(void **state) {
    (void)state;
    static const char *const FILES[] = {
        "100 0\n2000 0.25\n30000 1\n",
        "100,0\r\n2000,0.25\r\n30000,1",
        "100, 0\r2000 , 25\r30000, 100\r",
        "\xEF\xBB\xBFsep=;\nTamaños de 2015;\n;\nbytes;CDF\n100;0\n\n2000;0,25\n30000;1;;\n",
        "Size\tP\n100\t0 %\n2000\t25,0%\n3e4\t100%\n",
        "\"size\",\"p\"\n\"100\",\"0\"\n2000,\"0,25\"\n30000,1\n",
        "# ns-2\n  100   1 0\n2000.0 1 .25 # knee\n30000 1 1\n",
        "cdf,size\n0,100\n0.25,2000\n1,30000\n",
        "# Percentile  Size (bytes)\n0 100\n25 2000\n100 30000\n",
        "CDF of flow sizes\n100 0\n2000 0.25\n30000 1\n",
        ",size,cdf\n0,100,0\n1,2000,0.25\n2,30000,1\n",
        "\"\",\"prob\",\"bytes\"\n\"1\",0,100\n\"2\",0.25,2000\n\"3\",1,30000\n",
        "2015 flow sizes\n100 0\n2000 0.25\n30000 1\n"};
    for (size_t each = 0; each < COUNT_OF(FILES); each++) {
        const FileText text = text_of("sizes", FILES[each]);
        FlowSizes sizes;
        AnaxError error;
        if (cdf_file_read(&text, &sizes, &error) != ANAX_OK) {
            fail_msg("%s: %s", FILES[each], error.message);
        }
        assert_true(sizes.count == 3 && sizes.interpolation == INTERPOLATION_LINEAR);
        assert_memory_equal(
            sizes.rows, ((const Quantile[]){{100, 0}, {2000, CERTAINTY / 4}, {30000, CERTAINTY}}),
            3 * sizeof(Quantile));
        free((void *)sizes.rows);
    }
}

static void a_bad_file_gets_its_line(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"1 0\n5 0.7\n", "sizes:2:", "cut short"},
        {"1 0\n5 0.7\n9", "sizes:3:", "cut short"},
        {"1 0\n5 0.7\n9 0.6\n10 1\n", "sizes:3:", "probability is below"},
        {"1 0\n\n9 0.5\n5 1\n", "sizes:4:", "size is below"},
        {"0 100\n1 2000\n", "sizes:2:", "size comes first"},
        {"1 0\n5kB 1\n", "sizes:2:", "without units"},
        {"1,0\n5,0,5\n9,1\n", "sizes:2:", "two numbers"},
        {"2015\n1 0\n5 1\n", "sizes:1:", "their mean"},
        {"-1 1\n", "sizes:1:", "from 0"},
        {"1e13 1\n", "sizes:1:", "2^40"},
        {"", "sizes", "no row"},
        {"1,000 50\n2,000 100\n", "sizes:1:", "thousands"},
        {"1.000;0,5\n2.000;1\n", "sizes:1:", "thousands"},
        {"<100 0.5\n1000 1\n", "sizes:1:", "two numbers"},
        {"5kB 0.5\n9000 1\n", "sizes:1:", "without units"}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("sizes", CASES[each][0]);
        const ProgramRun run = ANAX("run", "traffic=datacenter", "flow_sizes=sizes");
        assert_int_equal(run.status, 2);
        assert_mentions(run.err, "flow_sizes", CASES[each][1], CASES[each][2]);
    }
    assert_mentions(ANAX("run", "traffic=datacenter", "flow_sizes=/dev/zero").err,
                    "larger than 4 MiB");
}

static void damage_gives_a_message_or_a_distribution(void **state) {
    (void)state;
    unsigned accepted = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
        const FileText text = mutated("sizes",
                                      seed % 2 ? "640\n100 0.1\n500 0.6\n950 1\n"
                                               : "size;p\r\n0;0\r\n10;\"12,5\"\r\n1e3;100%\r\n",
                                      seed);
        FlowSizes sizes;
        AnaxError error;
        if (cdf_file_read(&text, &sizes, &error) != ANAX_OK) {
            assert_mentions(error.message, "sizes");
        } else {
            for (const Quantile *row = sizes.rows + 1; row < sizes.rows + sizes.count; row++) {
                assert_true(row->value >= row[-1].value && row->probability >= row[-1].probability);
            }
            assert_int_equal(sizes.rows[sizes.count - 1].probability, CERTAINTY);
            free((void *)sizes.rows);
            accepted++;
        }
        free(text.bytes);
    }
    assert_in_range(accepted, 100, 2000);
}

static void fractions_of_the_unit_are_kept(void **state) {
    (void)state;
    write_file("sizes", "0 0\n0.5 0.5\n1.4 1\n");
    const datacenter_Settings sizes = sizes_in("flow_sizes=sizes flow_unit=1000000");
    assert_near("mean", mean_flow_bytes(&sizes), 600000, 1e-6);
}

static void the_header_gives_the_unit(void **state) {
    (void)state;
    static const struct {
        const char *text, *settings;
        double mean;
    } CASES[] = {{"size_kB,cdf\n1,0\n3,1\n", "", 2000},
                 {"size_kB,cdf\n1,0\n3,1\n", "flow_unit=1024", 2048},
                 {"Flow size (KiB);CDF\n1;0\n3;1\n", "", 2048},
                 {"cdf\tMB\n0\t0.5\n1\t1.5\n", "", 1e6},
                 {"size,cdf\n100,0\n300,0.99999994\n", "", 200}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("sizes", CASES[each].text);
        const datacenter_Settings sizes =
            sizes_in(formatted("flow_sizes=sizes %s", CASES[each].settings));
        assert_near(CASES[each].text, mean_flow_bytes(&sizes), CASES[each].mean, 1e-6);
    }
}

static void sizes_that_may_not_be_bytes_get_a_warning(void **state) {
    (void)state;
    static const struct {
        const char *text, *setting;
        bool warns;
    } CASES[] = {{"1 1 0\n90 1 0.5\n2000 1 1\n", "seed=1", true},
                 {"1 1 0\n90 1 0.5\n2000 1 1\n", "flow_unit=1", false},
                 {"1 0\n8 0.5\n2000 1\n", "seed=1", true},
                 {"packets,cdf\n100,0\n9000,1\n", "seed=1", true},
                 {"size (packets of 1460 bytes),cdf\n100,0\n9000,1\n", "seed=1", true},
                 {"size (x1000 B),cdf\n100,0\n9000,1\n", "seed=1", true},
                 {"Size K B,cdf\n100,0\n9000,1\n", "seed=1", true},
                 {"bytes,cdf\n1,0\n8,1\n", "seed=1", false},
                 {"1 0\n900 0.5\n9000 1\n", "seed=1", false}};
    for (size_t each = 0; each < COUNT_OF(CASES); each++) {
        write_file("sizes", CASES[each].text);
        const ProgramRun run =
            ANAX("run", "traffic=datacenter", "flow_sizes=sizes", CASES[each].setting, "--dry-run");
        assert_int_equal(run.status, 0);
        assert_int_equal(strstr(run.err, "flow_unit=1460") != NULL, CASES[each].warns);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_published_files_give_their_means),
        SCRATCH_TEST(presets_are_close_to_their_sources),
        SCRATCH_TEST(a_file_may_be_saved_in_many_ways),
        SCRATCH_TEST(a_bad_file_gets_its_line),
        SCRATCH_TEST(damage_gives_a_message_or_a_distribution),
        SCRATCH_TEST(the_header_gives_the_unit),
        SCRATCH_TEST(sizes_that_may_not_be_bytes_get_a_warning),
        SCRATCH_TEST(fractions_of_the_unit_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
