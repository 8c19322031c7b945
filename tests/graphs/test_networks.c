// Closed forms, failures, and `anax topology`.
#include "host/config/atlases.h"
#include "tests/support/program.h"
#include "tests/support/simulation.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define BRIEFLY "warmup=0", "cycles=300"

static const Atlas *atlas_for(const char *settings) {
    Point point;
    AnaxError error;
    if (point_parse(settings, &point, &error) != ANAX_OK) {
        fail_msg("%s", error.message);
    }
    return atlas_of(&point);
}

static const char *refusal_of(const char *settings) {
    AnaxError error;
    assert_int_equal(point_parse(settings, &(Point){0}, &error), ANAX_BAD_INPUT);
    return formatted("%s", error.message);
}

static uint32_t links_between(const Atlas *atlas, uint32_t from, uint32_t to) {
    uint32_t count = 0;
    for (uint32_t link = atlas->first_neighbour[from]; link < atlas->first_neighbour[from + 1];
         link++) {
        count += atlas->neighbours[link] == to;
    }
    return count;
}

static void slim_flies_have_their_closed_forms(void **state) {
    (void)state;
    static const int ORDERS[] = {3, 4, 5, 7, 8, 9, 11, 13, 16, 25, 27};
    for (size_t each = 0; each < sizeof ORDERS / sizeof *ORDERS; each++) {
        const int q = ORDERS[each], delta = (q + 1) % 4 - 1, degree = (3 * q - delta) / 2;
        const Atlas *atlas = atlas_for(formatted("topology=slimfly q=%d", q));
        assert_int_equal(atlas->routers, 2 * q * q);
        assert_int_equal(atlas->links, degree * q * q);
        assert_int_equal(atlas->graph.terminals, 2 * q * q * ((degree + 1) / 2));
        assert_int_equal(atlas->diameter, 2);
        assert_true(fabs(atlas->mean_distance - (2 - (degree + 2.0) / (2 * q * q))) < 1e-12);
        for (uint32_t router = 0; router < atlas->routers; router++) {
            assert_int_equal(atlas->first_neighbour[router + 1] - atlas->first_neighbour[router],
                             degree);
        }
    }
}

static void megaflies_have_their_closed_forms(void **state) {
    (void)state;
    static const int SHAPES[][3] = {{2, 2, 2}, {3, 3, 3}, {4, 1, 2}, {2, 5, 3}, {6, 6, 6}};
    for (size_t each = 0; each < sizeof SHAPES / sizeof *SHAPES; each++) {
        const int l = SHAPES[each][0], h = SHAPES[each][1], p = SHAPES[each][2], g = l * h + 1;
        const Atlas *atlas =
            atlas_for(formatted("topology=dragonfly_plus a=%d h=%d p=%d", l, h, p));
        assert_int_equal(atlas->routers, 2 * l * g);
        assert_int_equal(atlas->graph.terminals, g * l * p);
        assert_int_equal(atlas->links, g * l * l + g * l * h / 2);
        assert_int_equal(atlas->diameter, 3);
        assert_true(fabs(atlas->mean_distance - (2.0 * (l - 1) + 3 * l * (g - 1)) / (l * g)) <
                    1e-12);
    }
}

static void more_failures_include_the_fewer(void **state) {
    (void)state;
    for (int of_routers = 0; of_routers < 2; of_routers++) {
        const Atlas *before = atlas_for("topology=slimfly q=5");
        for (uint32_t count = 1; count < 20; count += 3) {
            const Atlas *after =
                atlas_for(formatted("topology=slimfly q=5 failure_seed=7 %s=%u",
                                    of_routers ? "failed_routers" : "failed_links", count));
            assert_int_equal(of_routers ? 50 - after->routers : 175 - after->links, count);
            for (uint32_t pair = 0; pair < 50 * 50; pair++) {
                assert_true(links_between(after, pair / 50, pair % 50) <=
                            links_between(before, pair / 50, pair % 50));
            }
            before = after;
        }
    }
}

static void failures_are_counts_shares_percentages_or_lists(void **state) {
    (void)state;
    assert_int_equal(atlas_for("topology=slimfly q=5 failed_links=4%")->links, 175 - 7);
    assert_ptr_equal(atlas_for("topology=slimfly q=5 failed_links=4%"),
                     atlas_for("topology=slimfly q=5 failed_links=0.04"));
    const Atlas *cut = atlas_for("topology=file graph=petersen failed_links=9-4+0-1");
    assert_ptr_equal(cut, atlas_for("topology=file graph=petersen failed_links=0-1+4-9"));
    assert_int_equal(cut->links, 13);
    assert_int_equal(links_between(cut, 0, 1) + links_between(cut, 4, 9), 0);
    assert_int_equal(links_between(atlas_for("topology=file graph=uneven failed_links=0-1"), 0, 1),
                     1);
    assert_int_equal(
        links_between(atlas_for("topology=file graph=uneven failed_links=0-1+0-1"), 0, 1), 0);
    const Atlas *lost = atlas_for("topology=slimfly q=5 p=2 failed_routers=3+9");
    assert_int_equal(lost->graph.terminals, 96);
    assert_int_equal(lost->terminals_at[3] + lost->terminals_at[9], 0);
    assert_int_equal(atlas_for("h=2 failed_routers=3+")->routers, 35);
    assert_mentions(refusal_of("topology=file graph=petersen failed_links=0-2"),
                    "no link joins routers 0 and 2");
    assert_mentions(refusal_of("topology=file graph=petersen failed_links=0-1+1-0"),
                    "no further link");
    assert_mentions(refusal_of("h=2 failed_routers=3+36"), "no router 36");
    assert_mentions(refusal_of("h=2 failed_routers=3+3"), "twice");
    assert_mentions(refusal_of("h=2 failed_links=3+4"), "0-1+4-7");
    assert_mentions(refusal_of("h=2 failed_links=100%"), "below 100%");
}

static void a_network_that_falls_apart_is_that_points_error(void **state) {
    (void)state;
    static const char FAILURES[] = "failed_links=0-1+0-4+0-5,0-1,0:20%:20%";
    const ProgramRun run =
        ANAX("run", "topology=file", "graph=petersen", FAILURES, BRIEFLY, "--out", "kept");
    assert_int_equal(run.status, 1);
    assert_int_equal(csv_row_count(run.out), 4);
    assert_string_equal(csv_cell(run.out, 0, "status"), "error");
    assert_mentions(csv_cell(run.out, 0, "detail"), "falls apart");
    assert_string_equal(csv_cell(run.out, 1, "failed_links"), "0-1");
    assert_string_equal(csv_cell(run.out, 1, "status"), "ok");
    assert_string_equal(csv_cell(run.out, 3, "failed_links"), "0.2");
    const char *results = read_file("kept/results.csv");
    assert_int_equal(ANAX("merge", "kept").status, 1);
    assert_string_equal(read_file("kept/results.csv"), results);
    const ProgramRun again = ANAX("run", "--points", "kept/results.csv");
    assert_string_equal(csv_cell(again.out, 1, "digest"), csv_cell(run.out, 1, "digest"));
}

static void points_share_their_tables(void **state) {
    (void)state;
    Instance first = instance_from("topology=slimfly q=7 load=0.1");
    Instance second = instance_from("topology=slimfly q=7 routing=ugal load=0.2 seed=9");
    Instance damaged = instance_from("topology=slimfly q=7 failed_links=1");
    assert_true(hold_route_tables(&first.network) && hold_route_tables(&second.network) &&
                hold_route_tables(&damaged.network));
    assert_non_null(first.network.tables[DISTANCE_TABLE]);
    assert_ptr_equal(first.network.tables[DISTANCE_TABLE], second.network.tables[DISTANCE_TABLE]);
    assert_ptr_not_equal(first.network.tables[DISTANCE_TABLE],
                         damaged.network.tables[DISTANCE_TABLE]);
    release_route_tables(&first.network);
    release_route_tables(&second.network);
    release_route_tables(&damaged.network);
}

// The Petersen graph has 3 routers at one link from each, and 6 at two.
static void the_command_describes_each_point(void **state) {
    (void)state;
    const ProgramRun run =
        ANAX("topology", "topology=file", "graph=petersen", "routing=min,valiant");
    assert_int_equal(run.status, 0);
    assert_string_equal(run.err, "");
    assert_mentions(run.out,
                    "routing,nodes,routers,links,radix,diameter,mean_distance,"
                    "mean_distance_with_self,local_vcs_needed,global_vcs_needed\n",
                    "min,10,10,15,4,2,1.666667,1.5,2,\n", "valiant,10,10,15,4,2,1.666667,1.5,4,\n");
    assert_mentions(ANAX_WITH((ProgramOptions){.out_on_terminal = true}, "topology", "h=2").out,
                    "over all pairs of different nodes");
    const ProgramRun apart =
        ANAX("topology", "topology=file", "graph=petersen", "failed_links=0-1+0-4+0-5,0");
    assert_int_equal(apart.status, 1);
    assert_mentions(apart.err, "falls apart");
    assert_string_equal(csv_cell(apart.out, 0, "diameter"), "");
    assert_string_equal(csv_cell(apart.out, 1, "diameter"), "2");

    const char *path = "";
    for (int router = 0; router < 20; router++) {
        path = formatted("%s%d %d\n", path, router, router + 1);
    }
    write_file("path", path);
    assert_string_equal(
        csv_cell(ANAX("topology", "topology=file", "graph=path").out, 0, "local_vcs_needed"), "20");
}

static const char *chain_of(int links, bool is_ring) {
    const char *text = "", *name = formatted("chain%d%d", links, is_ring);
    for (int router = 0; router < links; router++) {
        text = formatted("%s%d %d\n", text, router, is_ring ? (router + 1) % links : router + 1);
    }
    write_file(name, text);
    return formatted("topology=file graph=%s", name);
}

// On a ring, shortest paths wait round it if two of their hops share the last VC.
static void too_few_vcs_are_refused_only_for_a_cycle(void **state) {
    (void)state;
    const Outcome tree = outcome_on_cpu(
        instance_from("%s local_vcs=1 local_buffer=8 load=1 burst=50", chain_of(30, false)));
    assert_int_equal(tree.status, POINT_OK);
    assert_int_equal(tree.packets_delivered, 31 * 50);
    assert_non_null(atlas_for(chain_of(30, false)));
    assert_non_null(
        atlas_for("topology=fattree radix=4 up_routing=routing local_vcs=1 global_vcs=1"));
    const char *refusal = refusal_of(formatted("%s local_vcs=2", chain_of(7, true)));
    assert_mentions(refusal, "on VC 1.", "needs local_vcs=3 to", "allow_deadlock=yes");
    assert_true(strstr(refusal, "0 > 1 > 2 > 3 > 4 > 5 > 6 > 0,") ||
                strstr(refusal, "0 > 6 > 5 > 4 > 3 > 2 > 1 > 0,"));
    assert_non_null(atlas_for(formatted("%s local_vcs=2 allow_deadlock=yes", chain_of(7, true))));
    assert_mentions(refusal_of(chain_of(40, true)), "> ... > 0, on VC 15", "routing=updown");
    assert_mentions(refusal_of("topology=slimfly q=37 p=1 local_vcs=1"),
                    "too few VCs: this routing needs");
}

static void an_edge_list_reads_back(void **state) {
    (void)state;
    static const char *const NETWORKS[][3] = {
        {"h=2", "g=5", "failed_routers=2"},
        {"topology=fattree", "radix=4", "global_gbps=400"},
        {"topology=file", "graph=uneven", "load=0.1"},
    };
    static const char *const FACTS[] = {"nodes", "routers", "links", "radix", "mean_distance"};
    for (size_t each = 0; each < sizeof NETWORKS / sizeof *NETWORKS; each++) {
        const char *const *keys = NETWORKS[each];
        const char *own = ANAX("topology", keys[0], keys[1], keys[2], "--out", "a").out;
        const char *read = ANAX("topology", "topology=file", "graph=a/topology.edges").out;
        for (size_t fact = 0; fact < sizeof FACTS / sizeof *FACTS; fact++) {
            assert_string_equal(csv_cell(read, 0, FACTS[fact]), csv_cell(own, 0, FACTS[fact]));
        }
    }
    assert_string_equal(
        csv_cell(ANAX("run", "topology=file", "graph=a/topology.edges", BRIEFLY).out, 0, "digest"),
        csv_cell(ANAX("run", "topology=file", "graph=uneven", BRIEFLY).out, 0, "digest"));
    assert_mentions(ANAX("topology", "topology=file", "graph=a/topology.edges", "--out", "a").err,
                    "is an input");
}

static void a_name_stays_text_in_the_picture(void **state) {
    (void)state;
    write_file("<b>&.txt", "0 1\n1 2\n");
    assert_int_equal(
        ANAX("topology", "topology=file", "graph=<b>&.txt", "p=1,2", "--out", "a").status, 0);
    const char *picture = read_file("a/topology-2.svg");
    assert_mentions(picture, "graph=&lt;b&gt;&amp;.txt", "6 nodes, 3 routers and 2 links");
    assert_null(strstr(picture, "<b>"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(slim_flies_have_their_closed_forms),
        SCRATCH_TEST(megaflies_have_their_closed_forms),
        SCRATCH_TEST(more_failures_include_the_fewer),
        SCRATCH_TEST(failures_are_counts_shares_percentages_or_lists),
        SCRATCH_TEST(a_network_that_falls_apart_is_that_points_error),
        SCRATCH_TEST(points_share_their_tables),
        SCRATCH_TEST(the_command_describes_each_point),
        SCRATCH_TEST(too_few_vcs_are_refused_only_for_a_cycle),
        SCRATCH_TEST(an_edge_list_reads_back),
        SCRATCH_TEST(a_name_stays_text_in_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
