// BookSim's topologies, their routings and their links.
#include "host/config/dimensions.h"
#include "host/config/grid.h"
#include "host/config/peers/booksim.h"
#include "host/config/routings.h"
#include "host/config/rules.h"
#include "host/formats/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ROUTING[] = "routing_function";
static const char ANY_INTERMEDIATE[] = "Anax has its own choice of the intermediate router and VCs";
static const char OWN_ESCAPE[] = "Anax has its own choice among the minimal outputs";
static const char OWN_UGAL[] = "a packet chooses again until it has a VC, and in BookSim only once";

static void set_routing(Translation *translation, const PeerWord *routings) {
    peer_set(translation, ROUTING, "routing", peer_choose(translation, ROUTING, routings));
}

static void set_latency(Translation *translation, BooksimNetwork *network, int64_t cycles) {
    network->has_local_links = true;
    peer_set_integer(translation, "use_noc_latency", "local_latency", cycles);
}

static bool has_noc_latency(Translation *translation) {
    return peer_integer(translation, "use_noc_latency") == 1;
}

static BooksimNetwork grid(Translation *translation, const char *topology, int64_t router_nodes) {
    const int64_t side = peer_at_least(translation, "k", 2);
    const int64_t dimensions = peer_at_least(translation, "n", 1);
    char buffer[256];
    Text sides = text_in(buffer, sizeof buffer);
    for (int64_t each = 0; each < dimensions && sides.length + 1 < sizeof buffer; each++) {
        text_add(&sides, "%s%lld", each ? "x" : "", (long long)side);
    }
    peer_set(translation, "topology", "topology", topology);
    peer_set(translation, "k", "sides", sides.data);
    peer_set_integer(translation, "c", "p", router_nodes);
    return (BooksimNetwork){.nodes = router_nodes * capped_power(side, dimensions),
                            .numbers_by_rows = router_nodes > 1 && dimensions > 1};
}

static BooksimNetwork mesh(Translation *translation) {
    static const PeerWord ROUTINGS[] = {{"dor", "dor", NULL},
                                        {"dim_order", "dor", NULL},
                                        {"min_adapt", "min_adaptive", OWN_ESCAPE},
                                        {"valiant", "valiant", ANY_INTERMEDIATE},
                                        {0}};
    BooksimNetwork network = grid(translation, "mesh", 1);
    set_routing(translation, ROUTINGS);
    set_latency(translation, &network, 1);
    peer_word(translation, "use_noc_latency"); // Either value gives one cycle.
    return network;
}

static BooksimNetwork torus(Translation *translation) {
    static const PeerWord ROUTINGS[] = {{"dim_order", "dor", NULL},
                                        {"min_adapt", "min_adaptive", OWN_ESCAPE},
                                        {"valiant", "valiant", ANY_INTERMEDIATE},
                                        {0}};
    BooksimNetwork network = grid(translation, "torus", 1);
    set_routing(translation, ROUTINGS);
    set_latency(translation, &network, has_noc_latency(translation) ? 2 : 1);
    return network;
}

// A router's nodes lie on a square of the chip, whose side is returned.
static int64_t tile_side(Translation *translation) {
    const int64_t side = peer_at_least(translation, "xr", 1);
    if (peer_integer(translation, "yr") != side || peer_integer(translation, "c") != side * side) {
        peer_refuse(translation, "c", "BookSim needs c = xr*yr and xr = yr here");
    }
    if (peer_integer(translation, "x") != peer_integer(translation, "y")) {
        peer_refuse(translation, "y", "BookSim needs x = y here");
    }
    return side;
}

static BooksimNetwork concentrated_mesh(Translation *translation) {
    static const PeerWord ROUTINGS[] = {{"dor_no_express", "dor", NULL}, {0}};
    const int64_t tile = tile_side(translation);
    BooksimNetwork network = grid(translation, "mesh", peer_at_least(translation, "c", 1));
    set_routing(translation, ROUTINGS);
    set_latency(translation, &network, has_noc_latency(translation) ? tile : 1);
    return network;
}

static BooksimNetwork flattened_butterfly(Translation *translation) {
    static const PeerWord ROUTINGS[] = {{"ran_min", "dor", NULL},
                                        {"valiant", "valiant", ANY_INTERMEDIATE},
                                        {"ugal", "ugal", OWN_UGAL},
                                        {0}};
    const int64_t tile = tile_side(translation);
    BooksimNetwork network = grid(translation, "hyperx", peer_at_least(translation, "c", 1));
    set_routing(translation, ROUTINGS);
    if (peer_is(translation, ROUTING, "ugal")) {
        peer_set(translation, ROUTING, "ugal_threshold", "2");
    }
    int64_t latency = 1;
    if (has_noc_latency(translation)) { // Two of k places in a row are (k+1)/3 apart on average.
        latency = (tile * (peer_at_least(translation, "k", 2) + 1) + 1) / 3;
        peer_approximate(
            translation, "use_noc_latency",
            "links between routers all take their mean length in a square, %lld cycles, and those of nodes one",
            (long long)latency);
    }
    set_latency(translation, &network, latency);
    return network;
}

static BooksimNetwork one_switch(Translation *translation) {
    peer_set(translation, "topology", "topology", "dragonfly");
    peer_set(translation, "n", "h", "1");
    peer_set(translation, "n", "a", "1");
    peer_set(translation, "n", "g", "1");
    peer_copy(translation, "k", "p");
    return (BooksimNetwork){.nodes = peer_integer(translation, "k")};
}

static BooksimNetwork butterfly(Translation *translation) {
    static const PeerWord ROUTINGS[] = {{"dest_tag", "", NULL}, {0}};
    if (peer_integer(translation, "n") != 1) {
        peer_refuse(translation, "n", "Anax runs a fly only as one switch, with n=1");
    }
    peer_choose(translation, ROUTING, ROUTINGS);
    return one_switch(translation);
}

static BooksimNetwork fat_tree(Translation *translation) {
    static const PeerWord ROUTINGS[] = {
        {"nca", "spray", NULL},
        {"anca", "adaptive", "Anax takes the best of all links up, and BookSim the better of two"},
        {0}};
    const int64_t arity = peer_at_least(translation, "k", 2);
    const int64_t levels = peer_at_least(translation, "n", 1);
    const char *up_routing = peer_choose(translation, ROUTING, ROUTINGS);
    if (levels == 1) {
        return one_switch(translation);
    }
    BooksimNetwork network = {.nodes = capped_power(arity, levels)};
    peer_set(translation, "topology", "topology", "fattree");
    peer_set_integer(translation, "n", "levels", levels);
    peer_set_integer(translation, "k", "radix", 2 * arity);
    peer_set_integer(translation, "k", "pods", arity);
    peer_set(translation, ROUTING, "up_routing", up_routing);
    set_latency(translation, &network, 1);
    network.has_global_links = levels > 2;
    if (network.has_global_links) {
        peer_set(translation, "topology", "global_latency", "1");
    }
    return network;
}

static BooksimNetwork dragonfly(Translation *translation) {
    static const PeerWord ROUTINGS[] = {
        {"min", "min", NULL},
        {"ugal", "ugal_router",
         "Anax's UGAL has its own weights and threshold, and the VCs that keep it from deadlock"},
        {0}};
    if (peer_integer(translation, "n") != 1) {
        peer_refuse(translation, "n", "BookSim's Dragonfly needs n=1");
    }
    peer_set(translation, "topology", "topology", "dragonfly");
    peer_copy(translation, "k", "h");
    peer_set(translation, "topology", "wiring", "consecutive");
    set_routing(translation, ROUTINGS);
    // Each hop has one VC in BookSim too, so any more stay empty.
    peer_at_least(translation, "num_vcs", peer_is(translation, ROUTING, "ugal") ? 3 : 2);
    const int64_t group_nodes = 2 * capped_power(peer_integer(translation, "k"), 2);
    return (BooksimNetwork){.nodes = capped_power(group_nodes, 2) + group_nodes,
                            .is_dragonfly = true,
                            .has_local_links = true,
                            .has_global_links = true};
}

// BookSim looks in the working folder. Its examples keep the graph beside their file.
static bool find_graph(const char *config, const char *name, char found[PATH_MAX]) {
    const char *slash = strrchr(config, '/');
    char beside[2 * PATH_MAX];
    snprintf(beside, sizeof beside, "%.*s%s", slash ? (int)(slash + 1 - config) : 0, config, name);
    return realpath(name, found) || realpath(beside, found);
}

// A graph that breaks a rule is left for planning to refuse.
static BooksimNetwork survey_graph(Translation *translation) {
    Point point;
    grid_point(translation->scope, 0, &point);
    if (!rules_hold(&point, &(Violation){0})) {
        return (BooksimNetwork){0};
    }
    Point given = point;
    given.local_vcs = given.global_vcs = peer_integer(translation, "num_vcs");
    // BookSim runs it regardless.
    if (given.local_vcs > 0 && given.local_vcs < point.local_vcs &&
        !routing_holds(&given, &(Violation){0})) {
        peer_set(translation, "num_vcs", "allow_deadlock", "yes");
    }
    const Graph graph = outline_of(&point);
    return (BooksimNetwork){.nodes = graph.terminals,
                            .has_local_links = graph.classes[LOCAL_LINKS].path_links > 0,
                            .has_global_links = graph.classes[GLOBAL_LINKS].path_links > 0};
}

static BooksimNetwork any_network(Translation *translation) {
    static const PeerWord ROUTINGS[] = {
        {"min", "min",
         "each flow keeps one path of the fewest hops, where BookSim has one of the least latency; a hop takes only VCs of its class"},
        {0}};
    char path[PATH_MAX] = "", literal[PATH_MAX + 2];
    if (!find_graph(translation->file->path, peer_word(translation, "network_file"), path)) {
        peer_refuse(translation, "network_file",
                    "there is no such file in the working folder or beside the configuration");
    }
    snprintf(literal, sizeof literal, "\"%s\"", path);
    peer_set(translation, "topology", "topology", "file");
    peer_set(translation, "network_file", "graph", literal);
    set_routing(translation, ROUTINGS);
    peer_set(translation, ROUTING, "path_choice", "hash");
    return translation->status == ANAX_OK ? survey_graph(translation) : (BooksimNetwork){0};
}

BooksimNetwork booksim_network(Translation *translation) {
    static const struct {
        const char *name;
        BooksimNetwork (*translate)(Translation *translation);
    } TOPOLOGIES[] = {{"mesh", mesh},
                      {"torus", torus},
                      {"cmesh", concentrated_mesh},
                      {"flatfly", flattened_butterfly},
                      {"fattree", fat_tree},
                      {"fly", butterfly},
                      {"dragonflynew", dragonfly},
                      {"anynet", any_network}};
    const size_t count = sizeof TOPOLOGIES / sizeof *TOPOLOGIES;
    char buffer[128];
    Text names = text_in(buffer, sizeof buffer);
    for (size_t index = 0; index < count; index++) {
        if (peer_is(translation, "topology", TOPOLOGIES[index].name)) {
            return TOPOLOGIES[index].translate(translation);
        }
        text_add(&names, "%s%s", list_separator(index, count), TOPOLOGIES[index].name);
    }
    peer_refuse(translation, "topology", "Anax has no equivalent; here it takes %s", names.data);
    return (BooksimNetwork){0};
}
