// Traffic matrices: what they offer, and the forms of their files.
#include "host/engine/compile.h"
#include "tests/core/checks.h"
#include "tests/support/simulation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_within(double found, double expected, double tolerance) {
    if (!(fabs(found - expected) <= tolerance)) {
        fail_msg("%g is not within %g of %g", found, tolerance, expected);
    }
}

static const char *with_matrix(const char *text, const char *settings, Point *point) {
    static AnaxError error;
    char path[] = "matrix-XXXXXX", all[200];
    FILE *file = fdopen(mkstemp(path), "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
    snprintf(all, sizeof all, "traffic=matrix matrix=%s %s", path, settings);
    const AnaxStatus status = point_parse(all, point, &error);
    remove(path);
    return status == ANAX_OK ? "" : error.message;
}

static void a_matrix_sets_loads_and_destinations(void **state) {
    (void)state;
    static const double WEIGHTS[3][3] = {{4, 3, 1}, {0, 0, 0}, {2, 0, 0}};
    for (int self = 0; self < 2; self++) {
        Point point;
        assert_string_equal(
            with_matrix("4,3,1\n0,0,0\n2,0,0\n",
                        self ? "p=1 a=1 h=2 packet_phits=1 cycles=40000 self_traffic=yes"
                             : "p=1 a=1 h=2 packet_phits=1 cycles=40000",
                        &point),
            "");
        Simulation simulation = simulation_start(instance_of(&point, false));
        while (simulation_advance(&simulation)) {
        }
        for (int node = 0; node < 3; node++) {
            double sent = 0, received = 0;
            for (int other = 0; other < 3; other++) {
                const double packets = (self || other != node) * 0.4 * 40000 / (self ? 8 : 4);
                sent += packets * WEIGHTS[node][other];
                received += packets * WEIGHTS[other][node];
            }
            const NodeCounters *counters = (const NodeCounters *)simulation.arena + node;
            assert_within((double)counters->offered, sent, 4 * sqrt(sent));
            assert_within((double)counters->delivered, received, 4 * sqrt(received));
        }
        simulation_free(&simulation);
    }
}

static void every_form_of_a_matrix_is_the_same_traffic(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        "0,1.5,2\n0,0,0\n3,1,0\n",
        "\xef\xbb\xbfMy traffic;;\r\n\r\n0;1,5;2\r\n0;0;0\r\n3;1;0\r\n",
        ",1.5,2\n0,,0\n3,1,\n",
        ",0,1,2\n0,0.0,1.5,2.0\n1,0.0,0.0,0.0\n2,3.0,1.0,0.0\n",
        "0,1,2\n0,1.5,2\n0,0,0\n3,1,0\n",
        "0,0,1.5,2\n1,0,0,0\n2,3,1,0\n",
        "source,0,1,2\n0,,1.5,2\n2,3,1,\n",
        "source,destination,weight\n2,1,1\n0,1,1.5\n0,2,2\n2,0,1\n2,0,2\n",
        ",Bytes,dst_node,src_node\n0,1.5,1,0\n1,2,2,0\n2,3,0,2.0\n3,1,1,2\n",
        "from\tto\n0\t1\n0\t1\n0\t1\n0\t2\n0\t2\n0\t2\n0\t2\n2\t1\n2\t1\n2\t0\n2\t0\n2\t0\n2\t0\n2\t0\n2\t0\n"};
    uint64_t digest = 0;
    for (size_t each = 0; each < sizeof FORMS / sizeof *FORMS; each++) {
        Point point;
        assert_string_equal(with_matrix(FORMS[each], "p=1 a=1 h=2 warmup=0 cycles=900", &point),
                            "");
        const Outcome outcome = outcome_on_cpu(instance_of(&point, false));
        digest = each == 0 ? outcome.digest : digest;
        assert_int_equal(outcome.digest, digest);
    }
}

static void bad_matrices_and_settings_get_their_cause(void **state) {
    (void)state;
    static const char *const BAD[][3] = {
        {"0,1\n1,0\n", "", "is for 2 nodes"},
        {"0,1,5\n2,0,5\n", "", "2 rows of 3"},
        {"0,1,1\n1,-2,1\n1,1,0\n", "", ":2: column 2"},
        {"0,\"1,200\",1\n1,0,1\n1,1,0\n", "", "thousands"},
        {"0 1 1\n1 0 1\n1 1 0\n", "", "commas"},
        {"0,0,0\n0,0,0\n0,0,0\n", "", "no weight"},
        {"src,dst,bytes\n1,3,1\n", "", "from 0 to 2"},
        {"src,dst,bytes\n1,0.5,1\n", "", "a node's number"},
        {"src,dst,bytes\n1,0,\n", "", ":2: column 3"},
        {"src,dst,bytes,packets\n1,0,1,1\n", "", "which column is the weight"},
        {"src,dst\n1,1\n", "", "self_traffic"},
        {"src,dst\n1,0\n", "phase2.start=100", "phases"},
        {"src,dst\n1,0\n", "on_cycles=0.5", "at least 1"},
        {"src,dst\n1,0\n", "on_cycles=10 off_cycles=30 packet_phits=1", "at most 0.25"}};
    for (size_t each = 0; each < sizeof BAD / sizeof *BAD; each++) {
        char settings[100];
        Point point;
        snprintf(settings, sizeof settings, "p=1 a=1 h=2 %s", BAD[each][1]);
        const char *message = with_matrix(BAD[each][0], settings, &point);
        if (!strstr(message, BAD[each][2])) {
            fail_msg("\"%s\" lacks \"%s\"", message, BAD[each][2]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_matrix_sets_loads_and_destinations),
        cmocka_unit_test(every_form_of_a_matrix_is_the_same_traffic),
        cmocka_unit_test(bad_matrices_and_settings_get_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
