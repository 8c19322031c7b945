// The recorded paths of real traffic, against each routing's rule as the literature gives it.
#include "host/engine/paths.h"
#include "kernels/router/step.h"
#include "tests/model/probe.h"

#include <regex.h>
#include <stdio.h>
#include <string.h>

// A path spelt in two ways. A small letter is a hop off the minimal path, and E an escape.
typedef struct {
    char vcs[2 * MAX_PATH_STEPS + 1]; // "L0G0L1"
    char choices[MAX_PATH_STEPS + 1]; // "LgL"
    uint32_t routers[MAX_PATH_STEPS + 1];
    uint32_t hops;
} Spelling;

typedef void Inspection(const char *point, const Dragonfly *shape, const Spelling *path);

typedef struct {
    const char *point;
    const char *vcs, *choices; // Every path must match both, as extended regular expressions.
    const char *witness;       // Some path's choices must contain this.
    Inspection *inspect;
} Rule;

static uint32_t router_behind(const Dragonfly *shape, uint32_t router, uint32_t port) {
    for (uint32_t other = 0; other < shape->a * shape->g; other++) {
        const Step step = other == router ? (Step){0} : step_towards(shape, router, other);
        if (step.output == port) {
            return step.arrival.router;
        }
    }
    fail_msg("port %u of router %u leads nowhere", port, router);
    return router;
}

static Spelling spelling_of(const Simulation *simulation, size_t packet) {
    const Dragonfly *shape = dragonfly_in(&simulation->instance.network.design);
    const Observed run = observed_in(&simulation->instance, simulation->arena);
    const FollowedPacket followed = followed_packet_at(&run, packet);
    const uint32_t target = followed.destination / shape->p;
    Spelling path = {.routers = {followed.source / shape->p}, .hops = followed.hop_count - 1};
    for (size_t index = 0; index < path.hops; index++) {
        const PathHop hop = path_hop_at(&run, packet, index);
        const bool is_global = is_global_port(shape, hop.port);
        const bool is_minimal =
            hop.router != target && step_towards(shape, hop.router, target).output == hop.port;
        const bool escapes = strcmp(hop.choice, "escape") == 0;
        assert_int_equal(hop.router, path.routers[index]);
        assert_int_equal(hop.to, router_behind(shape, hop.router, hop.port));
        assert_true(escapes || strcmp(hop.choice, is_minimal ? "minimal" : "detour") == 0);
        path.routers[index + 1] = hop.to;
        path.vcs[2 * index] = "LG"[is_global];
        path.vcs[2 * index + 1] = (char)('0' + hop.vc);
        path.choices[index] = "lgLGEE"[escapes ? 4 : 2 * is_minimal + is_global];
    }
    const PathHop last = path_hop_at(&run, packet, path.hops);
    assert_int_equal(last.router, path.routers[path.hops]);
    assert_int_equal(last.to, followed.destination);
    return path;
}

static regex_t compiled(const char *pattern, bool is_whole) {
    regex_t expression;
    char text[256];
    snprintf(text, sizeof text, "%s(%s)%s", is_whole ? "^" : "", pattern, is_whole ? "$" : "");
    assert_int_equal(regcomp(&expression, text, REG_EXTENDED | REG_NOSUB), 0);
    return expression;
}

static bool matches(const regex_t *expression, const char *text) {
    return regexec(expression, text, 0, NULL, 0) == 0;
}

static void check_rule(const Rule *rule) {
    regex_t vcs = compiled(rule->vcs, true);
    regex_t choices = compiled(rule->choices, true);
    regex_t witness = compiled(rule->witness, false);
    Simulation simulation = simulation_start(instance_from(
        "p=3 a=6 h=2 load=0.7 phase2.start=200 phase2.traffic=adv_mix phase2.adv_offset=2 global_latency=20 global_buffer=64 warmup=0 cycles=1500 paths=24 paths_node=all paths_from=60 %s",
        rule->point));
    while (simulation_advance(&simulation)) {
    }
    const Observed run = observed_in(&simulation.instance, simulation.arena);
    uint32_t witnesses = 0;
    for (size_t packet = 0; packet < followed_packet_count(&run); packet++) {
        if (followed_packet_at(&run, packet).was_delivered) {
            const Spelling path = spelling_of(&simulation, packet);
            if (!matches(&vcs, path.vcs) || !matches(&choices, path.choices)) {
                fail_msg("%s: a packet took %s, as %s", rule->point, path.vcs, path.choices);
            }
            witnesses += matches(&witness, path.choices);
            if (rule->inspect) {
                rule->inspect(rule->point, dragonfly_in(&simulation.instance.network.design),
                              &path);
            }
        }
    }
    assert_between(rule->point, witnesses, 1, INFINITY);
    simulation_free(&simulation);
    regfree(&vcs);
    regfree(&choices);
    regfree(&witness);
}

static void check_rules(const Rule *rules, size_t count) {
    for (size_t index = 0; index < count; index++) {
        check_rule(&rules[index]);
    }
}

#define WORMHOLE " flow_control=wormhole packet_phits=8 flit_phits=2"
#define BY_GROUP "(L0)?(G0(L1)?(G1(L2)?)?)?"
#define BY_ROUTER "(L0(L1)?)?|(L0)?G0(L1)?(L2)?(G1(L3)?)?"
#define TWO_LEGS "([Ll]L?)?|[Ll]?[Gg][Ll]?L?(GL?)?"
#define ONE_DETOUR "L?|[Ll]?[Gg]L?(GL?)?"

static void routings_with_an_intermediate_keep_to_their_templates(void **state) {
    (void)state;
    static const Rule RULES[] = {
        {"routing=min", "(L0)?(G0(L1)?)?", "L?(GL?)?", "LGL", NULL},
        {"routing=valiant", BY_GROUP, ONE_DETOUR, "lgLGL", NULL},
        {"routing=valiant_router", "(L0)?G0(L1)?(L2)?(G1(L3)?)?", "[Ll]?[Gg][Ll]?L?(GL?)?", "glLG",
         NULL},
        {"routing=ugal", BY_GROUP, ONE_DETOUR, "lgLGL", NULL},
        {"routing=pb" WORMHOLE, BY_GROUP, ONE_DETOUR, "lgLGL", NULL},
        {"routing=ugal_global", BY_GROUP, ONE_DETOUR, "lgLGL", NULL},
        {"routing=ugal_router", BY_ROUTER, TWO_LEGS, "glLG", NULL},
        {"routing=acor", BY_ROUTER, TWO_LEGS, "glLG", NULL},
        {"routing=pb_acor acor_state=packet" WORMHOLE, BY_ROUTER, TWO_LEGS, "glLG", NULL},
        {"routing=par", "(L0(L1)?)?(G0(L2)?(G1(L3)?)?)?", "L?|L?[Ll]?[Gg]L?(GL?)?", "Llg", NULL},
    };
    check_rules(RULES, COUNT_OF(RULES));
}

#define PAR62 "(L0(L1)?)?(G0(L2(L3)?)?(G1(L4(L5)?)?)?)?"
#define RLM "L1L1|(L0(L0)?)?(G0(L1(L1)?)?(G1(L2(L2)?)?)?)?"
#define OLM "L0L1|(L0(L0)?)?(G0((L0)?L1)?(G1((L1)?L2)?)?)?"
// The ways out of the source group, with one optional local detour in each later one.
#define LEAVING_BY(exits) "(l?L)?|(G|LG|" exits ")(l?L)?(G(l?L)?)?"
#define MM_L LEAVING_BY("g|Llg")

static void each_policy_takes_only_its_own_detours(void **state) {
    (void)state;
    static const Rule RULES[] = {
        {"routing=par62", PAR62, MM_L, "LlglLG", NULL},
        {"routing=par62 misrouting=rrg" WORMHOLE, PAR62, LEAVING_BY("L?l?g"), "^Lg", NULL},
        {"routing=olm", OLM, MM_L, "glLGlL", NULL},
        {"routing=olm misrouting=mm", OLM, "L?|(G|LG|g|Llg)L?(GL?)?", "Llg", NULL},
        {"routing=olm misrouting=crg", OLM, LEAVING_BY("g|Lg"), "^Lg", NULL},
        {"routing=olm misrouting=nrg", OLM, LEAVING_BY("lg|Llg"), "^lg", NULL},
        {"routing=olm misrouting=rrg", OLM, LEAVING_BY("L?l?g"), "^lg", NULL},
        {"routing=contention", OLM, MM_L, "Llg", NULL},
        {"routing=contention contention_trigger=hybrid", OLM, MM_L, "Llg", NULL},
    };
    check_rules(RULES, COUNT_OF(RULES));
}

// odd-, even+, odd+, even-
static uint32_t row_in_table(const Dragonfly *shape, uint32_t from, uint32_t to) {
    static const uint32_t BY_PARITY_AND_SIGN[2][2] = {{3, 1}, {0, 2}};
    return BY_PARITY_AND_SIGN[(from % shape->a + to % shape->a) % 2][to > from];
}

static void inspect_pairs(const char *point, const Dragonfly *shape, const Spelling *path) {
    static const char *const ALLOWED[] = {"?yyy", "-yyy", "--yy", "---y"};
    const uint32_t *at = path->routers;
    for (size_t hop = 0; hop + 1 < path->hops; hop++) {
        if (path->vcs[2 * hop] == 'L' && path->vcs[2 * hop + 2] == 'L') {
            const char cell = ALLOWED[row_in_table(shape, at[hop], at[hop + 1])]
                                     [row_in_table(shape, at[hop + 1], at[hop + 2])];
            assert_true(cell == 'y' || (cell == '?' && !strstr(point, "strict")));
        }
    }
}

static void rlm_keeps_to_its_table(void **state) {
    (void)state;
    static const Rule RULES[] = {
        {"routing=rlm", RLM, MM_L, "LlglL", inspect_pairs},
        {"routing=rlm rlm_pairs=strict" WORMHOLE, RLM, MM_L, "LlglL", inspect_pairs},
        {"routing=rlm misrouting=nrg", RLM, LEAVING_BY("lg|Llg"), "Llg", inspect_pairs},
    };
    check_rules(RULES, COUNT_OF(RULES));
}

// Under palmtree wiring the ring is the routers in numerical order.
static bool is_ring_link(const Dragonfly *shape, uint32_t from, uint32_t to) {
    return (from + 1) % (shape->a * shape->g) == to;
}

static bool is_tree_link(const Dragonfly *shape, uint32_t parent, uint32_t child) {
    const uint32_t group = child / shape->a;
    if (group == 0) {
        return parent == 0;
    }
    const uint32_t arrival = gateway(shape, group, 0).router;
    return parent == (child == arrival ? gateway(shape, 0, group).router : arrival);
}

static void inspect_escapes(const char *point, const Dragonfly *shape, const Spelling *path) {
    bool (*const is_link)(const Dragonfly *, uint32_t, uint32_t) =
        strstr(point, "tree") ? is_tree_link : is_ring_link;
    const uint32_t *at = path->routers;
    for (size_t hop = 0; hop < path->hops; hop++) {
        const bool escapes = path->choices[hop] == 'E';
        assert_exactly(point, path->vcs[2 * hop + 1] == '2', escapes);
        assert_true(!escapes || is_link(shape, at[hop], at[hop + 1]) ||
                    is_link(shape, at[hop + 1], at[hop]));
    }
}

#define CRAMPED_OFAR \
    "routing=ofar local_vcs=2 local_buffer=16 global_buffer=16 escape_management=none"

static void ofar_escapes_only_in_transit_and_on_its_subnetwork(void **state) {
    (void)state;
    static const Rule RULES[] = {
        {CRAMPED_OFAR, "([LG][0-2])*", MM_L "|[^E].*E.*", "E[^E]", inspect_escapes},
        {CRAMPED_OFAR " escape=tree", "([LG][0-2])*", MM_L "|[^E].*E.*", "E[^E]", inspect_escapes},
    };
    check_rules(RULES, COUNT_OF(RULES));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routings_with_an_intermediate_keep_to_their_templates),
        cmocka_unit_test(each_policy_takes_only_its_own_detours),
        cmocka_unit_test(rlm_keeps_to_its_table),
        cmocka_unit_test(ofar_escapes_only_in_transit_and_on_its_subnetwork),
    };
    return cmocka_run_group_tests_name("model/paths", tests, NULL, NULL);
}
