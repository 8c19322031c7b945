#include "host/config/routings.h"

#include "host/config/atlases.h"
#include "host/config/dependencies.h"
#include "host/config/user_modules.h"
#include "kernels/router/step.h"

#include <inttypes.h>

static const ModuleSet PLANNERS = 0 EACH_on_plan(BIT_OF, );

bool takes_routing(const Point *point) {
    return is_tree(point->topology) ? point->up_routing == UP_BY_ROUTING
                                    : !(topology_module(point) & PLANNERS);
}

static bool serves(const Point *point, ModuleSet module) {
#define ANSWER(name, answer, ...)     \
    if (module == MODULE_BIT(name)) { \
        return answer;                \
    }
    EACH_SERVES(ANSWER, )
    return is_intact(point, TOPOLOGY_DRAGONFLY);
}

// It reads no key after `routing`, unlike modules_of.
ModuleSet routing_module(const Point *point) {
#define CHOICE_MODULE(name, word) MODULE_BIT(name),
    static const ModuleSet MODULE_OF[] = {ROUTING_CHOICE_ROWS(CHOICE_MODULE)};
    if (takes_routing(point) && point->routes == ROUTES_FROM_TABLES && shortest_STANDS_IN) {
        return MODULE_BIT(shortest);
    }
    if (!takes_routing(point) ||
        (point->routing < ROUTING_COUNT && serves(point, MODULE_OF[point->routing]))) {
        return takes_routing(point) ? MODULE_OF[point->routing] : 0;
    }
#define STAND_IN(name, is_due, ...) \
    if (is_due) {                   \
        return MODULE_BIT(name);    \
    }
    EACH_STANDS_IN(STAND_IN, )
    return 0;
}

uint32_t routed_vcs(const Point *point, uint32_t link_class) {
    const ModuleSet routing = routing_module(point);
    const ModuleSet module = link_class == NODE_LINKS ? 0
                             : routing                ? routing
                                                      : topology_module(point);
    EACH_NEEDED_VCS(ANSWER, )
    const RoutingNeeds *needs = &ROUTING_NEEDS[point->routing];
    return routing == 0 || module == 0
               ? 1
               : (uint32_t)(link_class == LOCAL_LINKS ? needs->local_vcs : needs->global_vcs);
}

static uint32_t tables_of_routing(const Point *point) {
    const ModuleSet module = routing_module(point);
#define COUNT_TABLES(name, last, ...) ANSWER(name, (last) + 1, )
    EACH_TABLES(COUNT_TABLES, )
    return 0;
}

uint32_t route_table_count(const Point *point) {
    const bool has_own_paths = topology_module(point) & (0 EACH_on_control_port(BIT_OF, ));
    const uint32_t count = max_u32(tables_of_routing(point), !has_own_paths);
    return count != 0 && point->congestion != CONGESTION_UNCONTROLLED ? ROUTE_TABLES : count;
}

static bool atlas_holds(const Point *point, Violation *violation) {
    const Atlas *atlas = atlas_of(point);
    if (!atlas) {
        return broken(
            violation, BLAME(SHAPE_KEYS, KEY(routing)),
            "routing by tables takes at most %d routers, and the memory to list their links",
            MAX_TABLE_ROUTERS);
    }
    for (size_t key = KEY(failed_links); key <= KEY(failed_routers); key++) {
        const int64_t failures = point_value(point, key);
        const uint32_t whole = key == KEY(failed_links) ? atlas->whole_links : atlas->whole_routers;
        const char *unknown = atlas->unknown[key - KEY(failed_links)];
        if (*unknown) {
            return broken(violation, BLAME(key), "%s; `anax topology --out DIR` lists the links",
                          unknown);
        }
        if (is_list(key, failures)) {
            continue;
        }
        if (failures > DECIMAL_ONE && failures % DECIMAL_ONE != 0) {
            return broken(violation, BLAME(key), "it is a share below 1, or a whole number");
        }
        if (failures >= DECIMAL_ONE && failed_among(failures, whole) > whole) {
            return broken(violation, BLAME(key), "the network has only %u", whole);
        }
    }
    return atlas->graph.terminals >= 2 ||
           broken(violation, BLAME(KEY(failed_routers)), "fewer than 2 nodes are left");
}

static bool refuse_cycle(const Point *point, const Dependencies *found, Violation *violation) {
    if (found->enough_vcs == 0) {
        return broken(violation, BLAME(KEY(routing), KEY(topology)),
                      "packets can wait for each other round %s. On this graph the routing needs "
                      "more than the %d VCs that a port can have; routing=updown needs one",
                      found->cycle, MAX_VCS);
    }
    const Graph graph = outline_of(point);
    char remedy[60];
    Text text = text_in(remedy, sizeof remedy);
    for (uint32_t each = LOCAL_LINKS; each <= GLOBAL_LINKS; each++) {
        const size_t key = each == LOCAL_LINKS ? KEY(local_vcs) : KEY(global_vcs);
        const bool is_used = graph.classes[each].path_links != 0 ||
                             (each == GLOBAL_LINKS && graph.class_count > USUAL_LINK_CLASSES);
        if (is_used && point_value(point, key) < found->enough_vcs) {
            text_add(&text, "%s%s=%u", text.length ? " " : "", KEYS[key].name, found->enough_vcs);
        }
    }
    return broken(violation,
                  has_failures(point)
                      ? BLAME(KEY(local_vcs), KEY(global_vcs), KEY(routing), KEY(failed_links),
                              KEY(failed_routers), KEY(failure_seed))
                      : BLAME(KEY(local_vcs), KEY(global_vcs), KEY(routing)),
                  "too few VCs: packets can wait for each other round %s. This routing needs %s to "
                  "avoid deadlock; allow_deadlock=yes runs it anyway",
                  found->cycle, remedy);
}

bool failures_need_too_many_vcs(const Point *point) {
    return has_failures(point) && !point->allow_deadlock &&
           routed_vcs(point, LOCAL_LINKS) > MAX_VCS;
}

static bool has_enough_vcs(const Point *point, size_t key, uint32_t link_class,
                           Violation *violation) {
    const uint32_t needed = routed_vcs(point, link_class);
    const bool is_unused = (route_table_count(point) != 0 || IS_GRID(point->topology)) &&
                           outline_of(point).classes[link_class].path_links == 0;
    if (point->allow_deadlock || is_unused || failures_need_too_many_vcs(point) ||
        point_value(point, key) >= needed) {
        return true;
    }
    const Dependencies *found = dependencies_of(point);
    if (found) {
        return !found->has_cycle || refuse_cycle(point, found, violation);
    }
    if (needed > MAX_VCS) {
        return broken(
            violation, BLAME(KEY(routing), KEY(topology)),
            "on this graph the routing needs %u VCs, and a port has at most %d; routing=updown needs one",
            needed, MAX_VCS);
    }
    return broken(
        violation,
        has_failures(point)
            ? BLAME(key, KEY(routing), KEY(failed_links), KEY(failed_routers), KEY(failure_seed))
            : BLAME(key, KEY(routing)),
        "too few VCs: this routing needs %s=%u to avoid deadlock; allow_deadlock=yes runs it anyway",
        KEYS[key].name, needed);
}

static bool refuse_routing(const Point *point, Violation *violation) {
    char words[300];
    Text text = text_in(words, sizeof words);
    Point other = *point;
    for (other.routing = 0; other.routing < ROUTING_COUNT; other.routing++) {
        if (routing_module(&other) != 0 && routed_vcs(&other, LOCAL_LINKS) <= MAX_VCS) {
            text_add(&text, "%s%s", text.length ? ", " : "", ROUTING_CHOICES.names[other.routing]);
        }
    }
    other = *point;
    other.failed_links = other.failed_routers = 0;
    return routing_module(&other) != 0
               ? broken(violation, BLAME(KEY(routing), KEY(failed_links), KEY(failed_routers)),
                        "this routing cannot go round failures; these can: %s", words)
               : broken(violation, BLAME(KEY(routing), KEY(topology)),
                        "this routing is for another topology; this one takes %s", words);
}

bool routing_holds(const Point *point, Violation *violation) {
    if (!takes_routing(point)) {
        return has_failures(point)
                   ? broken(violation, BLAME(KEY(topology), KEY(failed_links), KEY(failed_routers)),
                            "this topology routes by itself, and cannot go round failures")
                   : has_enough_vcs(point, KEY(local_vcs), LOCAL_LINKS, violation);
    }
    if (routing_module(point) == 0) {
        return refuse_routing(point, violation);
    }
    return (route_table_count(point) == 0 || atlas_holds(point, violation)) &&
           (routing_has(point->routing, USES_ESCAPE) ||
            (has_enough_vcs(point, KEY(local_vcs), LOCAL_LINKS, violation) &&
             has_enough_vcs(point, KEY(global_vcs), GLOBAL_LINKS, violation)));
}
