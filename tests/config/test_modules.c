// A user's module as planning sees it: its declarations and its keys. Nothing here compiles it.
#include "tests/config/planning.h"
#include "tests/user/texts.h"

#include <sys/stat.h>

static void a_modules_keys_sweep_only_its_points(void **state) {
    (void)state;
    write_file("mine.h", MINE);
    assert_points("MINE.depth=1:2 routing=min,./mine.h",
                  "routing mine.depth mine.share local_vcs global_vcs",
                  "min///2/1 ./mine.h/1/0.25/4/6 ./mine.h/2/0.25/4/6");
    assert_string_equal(PLAN(.words = "routing=mine.h mine.depth=1,2").notices, "");
    assert_mentions(PLAN(.words = "routing=mine.h mine.share=0,1").notices, "decimal comma");
}

static void files_of_one_name_share_their_keys(void **state) {
    (void)state;
    mkdir("old", 0777);
    write_file("mine.h", MINE);
    write_file("old/mine.h", HEAD "ANAX_INTEGER_KEY(depth, 7, 0, 9, \"\");\n" PLAN_HOOK);
    assert_points("routing=old/mine.h,mine.h mine.share=0.5", "mine.depth mine.share", "7/ 2/0.5");
    write_file("old/mine.h", PATTERN);
    assert_refused("routing=mine.h traffic=old/mine.h", "two kinds with one name");
}

static void files_and_tables_take_them_in_any_order(void **state) {
    (void)state;
    write_file("mine.h", MINE);
    const Plan from_file =
        PLAN(.file_text =
                 "mine.share = 0.5\nmine.depth = 3\n[a]\nrouting = olm\n[b]\nrouting = mine.h\n");
    assert_string_equal(points_of(from_file, "mine.depth mine.share"), "/ 3/0.5");
    const Plan from_table =
        PLAN(.table = "points.csv\nSeries;Mine.Share;routing;mine.depth;status;mine.turns\n"
                      "a;;olm;;ok;\nb;0,5;mine.h;3;ok;1e99\n");
    assert_string_equal(from_table.csv, from_file.csv);
}

static void a_pattern_serves_jobs_and_phases(void **state) {
    (void)state;
    write_file("p.h", PATTERN);
    write_file("q.h", PATTERN);
    assert_points("traffic=p.h phase2.start=100 phase3.start=200 phase3.traffic=shift,p.h",
                  "phase2.traffic phase3.traffic", "p.h/shift p.h/p.h");
    assert_points("traffic=p.h,alltoall", "traffic", "p.h alltoall");
    assert_points("ranks=8 job2.traffic=p.h,uniform", "job2.traffic", "p.h uniform");
    assert_refused("traffic=p.h ranks=8 job2.traffic=q.h", "only one pattern", "job2.traffic=q.h");
}

static void bad_settings_say_what_is_allowed(void **state) {
    (void)state;
    write_file("mine.h", MINE);
    write_file("torus.h", HEAD "ANAX_TOPOLOGIES(mesh, torus); ANAX_NEEDS_CUT_THROUGH();" PLAN_HOOK);
    assert_refused("routing=mine.h mine.dept=1", "unknown key \"mine.dept\"",
                   "did you mean mine.depth?");
    assert_refused("routing=mine.h mine.turns=1", "it is a result column");
    assert_refused("routing=min mine.depth=1", "a module mine.h, and the sweep names none");
    assert_refused("routing=mine.h mine.depth=10", "a whole number from -3 to 9", "mine.depth=10");
    assert_refused("routing=mine.h mine.depth=1.5", "a whole number");
    assert_refused("congestion=mine.h",
                   "the file is a routing, and this key takes a congestion control");
    assert_refused("routing=absent.h", "cannot read absent.h");
    assert_refused("routing=mine", "or a module's file");
    assert_refused("routing=mine.h local_vcs=3", "needs local_vcs=4");
    assert_refused("routing=mine.h vc_choice=flex", "FlexVC");
    assert_refused("routing=torus.h", "only for topology mesh or torus");
    assert_refused("routing=torus.h topology=mesh sides=3x3 flow_control=wormhole", "CUT_THROUGH");
    assert_file_refused("[a]\nrouting=mine.h\n[b]\nrouting=min\nmine.depth=1\n", "sweep.ini:5",
                        "mine.depth applies to no point");
}

static void mistakes_in_the_file_have_their_lines(void **state) {
    (void)state;
    static const char *const CASES[][2] = {
        {"ANAX_ROUTING(2);", "mine.h:1: the module is written for version 2"},
        {PLAN_HOOK, "mine.h: a module says what it is"},
        {"ANAX_ROUTING(1);" PLAN_HOOK, "must declare its VCs"},
        {HEAD, "must define on_plan"},
        {HEAD "ANAX_PATTERN(1);" PLAN_HOOK, "mine.h:2: ANAX_ROUTING is for a routing"},
        {HEAD "ANAX_VCS(1, 1);", "mine.h:4: ANAX_VCS is given twice (first: line 3)"},
        {HEAD "ANAX_INTEGER_KEY(a, LIMIT, 0, 1, \"\");", "mine.h:4: expected a whole number"},
        {HEAD "ANAX_INTEGER_KEY(a, 5, 0, 1, \"\");", "mine.h:4: expected the default"},
        {HEAD "ANAX_PACKET_BITS(33);", "(allowed: 1 to 32)"},
        {HEAD "ANAX_PACKET_BITS(3)\n" PLAN_HOOK, "mine.h:4: expected \";\""},
        {HEAD KEYS_OF_MINE "ANAX_COLUMN(depth, sum, \"\");",
         "mine.h:7: mine.depth is declared twice"},
        {HEAD "#if 1\nANAX_PACKET_BITS(3);\n#endif\n",
         "mine.h:5: ANAX_PACKET_BITS must stand outside"},
        {HEAD "#ifdef X\n" PLAN_HOOK "#endif\n", "mine.h:5: on_plan must stand outside"},
        {HEAD "#include \"other.h\"\n", "mine.h:4: a module may include only"},
        {HEAD "ANAX_TOPOLOGIES(ring);" PLAN_HOOK, "mine.h:4: \"ring\" is no topology"},
        {MINE "ANAX_FN void on_chose(void) {}", "mine.h:10: on_chose is no hook"},
        {MINE "ANAX_FN void on_timer(Anax *at) {}", "mine.h:10: a routing has no hook on_timer"},
        {MINE "ANAX_FN int f(int x) { return x * 1e3; }",
         "mine.h:10: 1e3: a module counts in integers"},
        {MINE "#define HALF .5\n", "mine.h:10: .5: a module counts"},
        {MINE "ANAX_FN int f(void) {\nstatic int calls; }", "mine.h:11: in place of static"},
        {MINE "struct A { int b; } calls;", "mine.h:10: expected \";\" after the type"},
        {MINE "enum A { B };\nenum A f(void) {}", "mine.h:11: expected \";\" after the type"},
        {MINE "#pragma pack(1)\n", "mine.h:10: a module's only pragmas"},
        {MINE "struct __attribute__((packed)) A;", "mine.h:10: a module cannot use __attribute__"},
        {MINE "#if 0\n#if 1\n1.5\n#endif\n2.5\n#else\n3.5\n#endif\n", "mine.h:16: 3.5"},
        {MINE "int calls;", "mine.h:10: \"int\" cannot start a definition"},
        {HEAD "ANAX_FN void f(void) { {\n}\n" PLAN_HOOK, "mine.h:4: this { has no }"},
    };
    for (size_t each = 0; each < sizeof CASES / sizeof *CASES; each++) {
        write_file("mine.h", CASES[each][0]);
        assert_refused("routing=mine.h", CASES[each][1]);
    }
    write_file("my-own.h", MINE);
    assert_refused("routing=my-own.h", "must be called NAME.h");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_modules_keys_sweep_only_its_points),
        SCRATCH_TEST(files_of_one_name_share_their_keys),
        SCRATCH_TEST(files_and_tables_take_them_in_any_order),
        SCRATCH_TEST(a_pattern_serves_jobs_and_phases),
        SCRATCH_TEST(bad_settings_say_what_is_allowed),
        SCRATCH_TEST(mistakes_in_the_file_have_their_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
