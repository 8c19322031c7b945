// A refusal says where, what and what is allowed.
#include "tests/config/planning.h"

#include <string.h>

static void an_unknown_key_gets_the_nearest_suggestion(void **state) {
    (void)state;
    assert_refused("laod=0.1", "command line: unknown key \"laod\"", "did you mean load?");
    assert_refused("local-vcs=2", "did you mean local_vcs?");
    assert_refused("speedup=2", "did you mean internal_speedup?");
    assert_file_refused("h=2\n[a]\nRuoting = pb\n", "sweep.ini:3", "did you mean routing?");
    assert_refused("zzzzzz=1", "unknown key", "anax keys");
    assert_refused("=1", "unknown key \"\"");
    assert_refused("load", "not key=value");
}

static void a_bad_value_names_what_is_allowed(void **state) {
    (void)state;
    assert_file_refused("\n\nrouting = min, valient\n",
                        "sweep.ini:3: routing=", "\"valient\" is unknown", "did you mean valiant?",
                        "allowed: min, valiant");
    assert_file_refused("h=2\nload=0,5\n", "sweep.ini:2: load=0,5", "decimal comma",
                        "above 0 and at most 1");
    assert_refused("local_vcs=17", "local_vcs=17", "allowed: 1 to 16");
    assert_refused("cycles=0", "out of range");
    assert_refused("seed=-1", "out of range");
}

static void characters_that_only_look_right_are_pointed_out(void **state) {
    (void)state;
    assert_file_refused("h\u2009= 2\n", "sweep.ini:1", "outside ASCII");
    assert_file_refused("h = 2\u200b\n", "sweep.ini:1", "outside ASCII");
    assert_refused("routing=\u201cmin\u201d", "outside ASCII");
    assert_refused("routing=ugal ugal_threshold=\u22121", "outside ASCII");
    assert_null(strstr(PLAN(.words = "h=x").refusal, "ASCII"));
}

static void one_vc_too_few_is_refused_for_every_routing(void **state) {
    (void)state;
    static const char *const KINDS[] = {"local_vcs", "global_vcs"};
    size_t key = 0;
    assert_int_equal(anax_find_key("routing", &key, NULL), ANAX_OK);
    AnaxDescription name;
    for (size_t choice = 0; anax_describe_choice(key, choice, ANAX_FACT_NAME, &name); choice++) {
        const char *routing = formatted("routing=%s", name.text);
        // Those of other topologies have tests of their own, and polarized's two counts are tied.
        const bool is_skipped =
            PLAN(.words = routing).refusal || strcmp(name.text, "polarized") == 0;
        for (size_t i = 0; i < 2 && !is_skipped; i++) {
            int needed = *points_of(PLAN(.words = routing), KINDS[i]) - '0';
            const char *fewer = formatted("%s %s=%d", routing, KINDS[i], needed - 1);
            if (needed > 1 && strcmp(name.text, "ofar") != 0) {
                assert_refused(fewer, "too few VCs", formatted("needs %s=%d", KINDS[i], needed));
                assert_null(PLAN(.words = formatted("%s allow_deadlock=yes", fewer)).refusal);
            }
        }
    }
    assert_file_refused("local_vcs=2\n[a]\nrouting=valiant\n", "[a] too few VCs",
                        "local_vcs=2 (sweep.ini:1)", "routing=valiant (sweep.ini:3)");
}

static void unsafe_routings_are_refused_with_the_reason(void **state) {
    (void)state;
    assert_refused("routing=olm flow_control=wormhole", "deadlock", "fits whole", "rlm or par62");
    assert_refused("routing=contention flow_control=wormhole", "deadlock", "fits whole");
    assert_refused("routing=ofar flow_control=wormhole", "deadlock", "its escape");
    assert_refused("routing=rlm rlm_pairs=any", "allow_deadlock=yes");
    assert_refused("routing=ofar local_buffer=15", "room for 2 packets", "escape=tree");
    assert_refused("routing=ofar local_vcs=16", "the escape takes one VC");
    assert_points("routing=ofar local_vcs=1 global_vcs=1", "local_vcs", "1");
}

static void flits_must_fit_packets_and_buffers(void **state) {
    (void)state;
    assert_refused("flow_control=wormhole packet_phits=8", "whole number of flits",
                   "flit_phits=10");
    assert_refused("flow_control=wormhole local_buffer=9", "smaller than a flit");
    assert_refused("flow_control=wormhole injection_buffer=79", "smaller than a packet");
    assert_refused("flit_phits=2", "flow_control is wormhole");
}

static void phases_and_bursts_must_fit_the_run(void **state) {
    (void)state;
    assert_refused("phase2.start=10000", "never start", "cycle 10000");
    assert_refused("phase2.start=500 phase3.start=500", "after the one before");
    assert_refused("phase2.traffic=adv_global", "phase2.start");
    assert_refused("phase3.start=100", "phase2.start");
    assert_refused("phase2.start=9 phase2.traffic=adv_global phase2.adv_offset=9", "multiple of g",
                   "phase2.adv_offset=9");
    assert_refused("burst=10 cycles=100", "cycles", "burst");
    assert_refused("burst=10 load=saturation", "steady traffic");
    assert_refused("paths=1 paths_node=72", "from 0 to 71");
}

static void a_buffer_must_hold_a_packet(void **state) {
    (void)state;
    assert_file_refused("h=2\npacket_phits=33\n", "smaller than a packet", "at least 33 phits",
                        "local_buffer=32 (default)", "packet_phits=33 (sweep.ini:2)");
    assert_refused("global_buffer=7", "smaller than a packet", "global_buffer=7 (command line)");
    assert_refused("injection_buffer=7", "smaller than a packet", "injection_buffer=7");
    assert_points("local_buffer=8", "local_buffer", "8");
    assert_refused("packet_phits=1 local_buffer=65536", "at most 65535");
}

static void a_shape_must_be_wirable(void **state) {
    (void)state;
    assert_file_refused("h=2\ng=10\n", "cannot be wired", "at most a*h+1 = 9", "g=10 (sweep.ini:2)",
                        "a=4 (default)", "h=2 (sweep.ini:1)");
    assert_refused("h=33", "radix", "131", "at most 128");
    assert_points("h=32 p=33", "g", "2049");
    assert_refused("p=1 a=1 g=1", "1 node", "at least 2");
    assert_refused("g=1 routing=valiant", "at least 2 groups");
}

static void traffic_must_fit_the_shape(void **state) {
    (void)state;
    assert_refused("traffic=adv_global adv_offset=9", "multiple of g", "g=9");
    assert_refused("traffic=adv_local adv_offset=8", "multiple of a", "a=4");
    assert_refused("traffic=adv_consecutive g=2", "g must be at least 3");
    assert_refused("traffic=shift shift_offset=72", "multiple of the 72 nodes");
    assert_refused("traffic=transpose p=1 a=1 g=3", "must not be prime");
    assert_refused("traffic=bit_reversal p=1 a=1 g=2", "at least 3 nodes");
    assert_refused("traffic=hotspot hotspot_targets=71", "2 of the 72 nodes");
}

// Listing these would take years, so they must be counted.
static void a_sweep_with_too_many_points_is_refused(void **state) {
    (void)state;
    assert_refused("seed=0:9223372036854775807", "seed=", "at most 10000000 points");
    assert_refused("seed=1:6000000,7000000:13000000", "at most 10000000 points");
    assert_refused("seed=1:5000001 h=1,2", "has 10000002 points", "at most 10000000");
    assert_refused("seed=1:1e6 cycles=1:1e6 warmup=1:1e6 load=1e-6:1:1e-6", "at most 10000000");
    assert_file_refused("seed=1:4e6\n[a]\n[b]\n[c]\n", "has 12000000 points");
    const char *many_series = "";
    for (int i = 0; i < 1000; i++) {
        many_series = formatted("%s[%d]\nseed=2:1e7,1\n", many_series, i);
    }
    assert_file_refused(many_series, "has 10000000000 points");
    assert_mentions(PLAN(.file_text = many_series, .words = "seed=1:1e6").refusal,
                    "has 1000000000 points");
}

static void long_input_leaves_room_for_the_cause(void **state) {
    (void)state;
    const char *zeros = formatted("%05000d", 0);
    assert_refused(formatted("load=2%s", zeros), "...", "out of range", "at most 1");
    assert_refused(formatted("x%s=1", zeros), "...", "anax keys");
    assert_file_refused(formatted("[%s]\ng=99\n", zeros), "cannot be wired", "sweep.ini:2");
}

static void a_hotspot_must_fit_the_network_and_the_run(void **state) {
    (void)state;
    assert_refused("traffic=hotspot hotspot_nodes=3+72", "hotspot_nodes=3+72", "0 to 71");
    assert_refused("traffic=hotspot hotspot_nodes=3+4+3", "node 3 is listed twice");
    assert_refused("traffic=hotspot hotspot_nodes=3+4,4+3", "\"3+4\" is listed twice");
    assert_refused("traffic=hotspot hotspot_nodes=3:9", "not a list of node numbers", "3+70+500");
    assert_refused("traffic=hotspot hotspot_nodes=-3", "not a list");
    assert_refused("traffic=hotspot hotspot_nodes=3+", "not a list");
    assert_refused("traffic=hotspot hotspot_nodes=3 hotspot_targets=2", "hotspot_nodes is none");
    assert_refused("traffic=hotspot hotspot_targets=3 hotspot_placement=router", "only 2 nodes");
    assert_refused("traffic=hotspot_classic hotspot_targets=9 hotspot_placement=group",
                   "only 8 nodes");
    assert_refused("traffic=hotspot hotspot_start=500 hotspot_end=200", "not a length");
    assert_refused("traffic=hotspot hotspot_start=10000", "never start");
    assert_refused("traffic=hotspot hotspot_end=9 load=saturation", "steady traffic");
    assert_refused("traffic=hotspot hotspot_end=9 cycles=1e9 recovery_window=10", "at least 10001");
    assert_refused("buffers=groups", "interval is above 0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(an_unknown_key_gets_the_nearest_suggestion),
        SCRATCH_TEST(a_bad_value_names_what_is_allowed),
        SCRATCH_TEST(characters_that_only_look_right_are_pointed_out),
        SCRATCH_TEST(one_vc_too_few_is_refused_for_every_routing),
        SCRATCH_TEST(unsafe_routings_are_refused_with_the_reason),
        SCRATCH_TEST(flits_must_fit_packets_and_buffers),
        SCRATCH_TEST(phases_and_bursts_must_fit_the_run),
        SCRATCH_TEST(a_buffer_must_hold_a_packet),
        SCRATCH_TEST(a_shape_must_be_wirable),
        SCRATCH_TEST(traffic_must_fit_the_shape),
        SCRATCH_TEST(a_sweep_with_too_many_points_is_refused),
        SCRATCH_TEST(long_input_leaves_room_for_the_cause),
        SCRATCH_TEST(a_hotspot_must_fit_the_network_and_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
