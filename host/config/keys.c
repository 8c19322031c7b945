#include "host/config/keys.h"

#include "core/limits.h"
#include "kernels/choices.h"
#include "kernels/routing/table.h"
#include "workloads/table.h"

enum {
    MAX_GROUPS = (MAX_RADIX / 2) * (MAX_RADIX / 2) + 1,
    MAX_BUFFER_PHITS = 1 << 24,
    MAX_NODE_SETTING = 1000000000 // Above any network's node count.
};

static int64_t balanced_p(const Point *point) {
    return point->h;
}

static int64_t balanced_a(const Point *point) {
    return 2 * point->h;
}

static int64_t most_groups(const Point *point) {
    return point->a * point->h + 1;
}

static int64_t needed_local_vcs(const Point *point) {
    return ROUTING_NEEDS[point->routing].local_vcs;
}

static int64_t needed_global_vcs(const Point *point) {
    return ROUTING_NEEDS[point->routing].global_vcs;
}

static bool uses_ugal_test(int64_t routing) {
    return (ROUTING_NEEDS[routing].traits & USES_UGAL_TEST) != 0;
}

static bool uses_link_flags(int64_t routing) {
    return (ROUTING_NEEDS[routing].traits & USES_LINK_FLAGS) != 0;
}

static bool has_adversarial_offset(int64_t traffic) {
    return traffic == TRAFFIC_ADV_GLOBAL || traffic == TRAFFIC_ADV_LOCAL;
}

static bool is_shift(int64_t traffic) {
    return traffic == TRAFFIC_SHIFT;
}

static bool is_hotspot(int64_t traffic) {
    return traffic == TRAFFIC_HOTSPOT;
}

static const Condition WITH_UGAL_TEST = {KEY(routing), uses_ugal_test};
static const Condition WITH_LINK_FLAGS = {KEY(routing), uses_link_flags};
static const Condition WITH_ADVERSARIAL_OFFSET = {KEY(traffic), has_adversarial_offset};
static const Condition WITH_SHIFT = {KEY(traffic), is_shift};
static const Condition WITH_HOTSPOT = {KEY(traffic), is_hotspot};

#define INTEGER(field, low, high, ...) \
    [KEY(field)] = {                   \
        .name = #field, .type = TYPE_INTEGER, .minimum = (low), .maximum = (high), __VA_ARGS__}
#define DECIMAL(field, low, high, ...) \
    [KEY(field)] = {                   \
        .name = #field, .type = TYPE_DECIMAL, .minimum = (low), .maximum = (high), __VA_ARGS__}
#define CHOICE(field, list, ...) \
    [KEY(field)] = {.name = #field, .type = TYPE_CHOICE, .choices = &(list), __VA_ARGS__}

#define ABOVE_ZERO 1

const Key KEYS[KEY_COUNT] = {
    CHOICE(
        topology, TOPOLOGY_CHOICES, .default_value = TOPOLOGY_DRAGONFLY,
        .help =
            "The network. A Dragonfly has g fully connected groups of a routers, and N = p*a*g nodes, at least 2."),
    INTEGER(h, 1, MAX_RADIX, .default_value = 2,
            .help = "Global ports per router. h alone gives the balanced network."),
    INTEGER(p, 1, MAX_RADIX, .derived_default = balanced_p, .default_formula = "h",
            .help = "Nodes per router."),
    INTEGER(a, 1, MAX_RADIX, .derived_default = balanced_a, .default_formula = "2*h",
            .help = "Routers per group. The radix, p+a-1+h, has the same upper limit as a."),
    INTEGER(
        g, 1, MAX_GROUPS, .derived_default = most_groups, .default_formula = "a*h+1",
        .help =
            "Groups, at most a*h+1. Each pair gets floor(a*h/(g-1)) parallel links, and spare global ports stay unconnected."),
    CHOICE(wiring, WIRING_CHOICES, .default_value = WIRING_PALMTREE,
           .help = "Which router holds the link to which group."),

    CHOICE(routing, ROUTING_CHOICES, .default_value = ROUTING_MIN,
           .help = "How packets choose their path. Detours through other groups need g >= 2."),
    INTEGER(
        ugal_threshold, -MAX_ROUTING_THRESHOLD, MAX_ROUTING_THRESHOLD, .default_value = 0,
        .unit = "packets", .condition = &WITH_UGAL_TEST,
        .help =
            "A packet goes minimally while queue times hops on the minimal path is at most that on the detour plus this."),
    DECIMAL(
        pb_factor, 0, MAX_PB_FACTOR *DECIMAL_ONE, .default_value = DECIMAL_ONE * 5 / 4,
        .condition = &WITH_LINK_FLAGS,
        .help =
            "A global link is flagged when its VC 0 holds more than this times the mean of its router's global links, plus pb_threshold."),
    INTEGER(pb_threshold, 0, MAX_ROUTING_THRESHOLD, .default_value = 5, .unit = "packets",
            .condition = &WITH_LINK_FLAGS, .help = "The constant term of pb_factor's test."),

    CHOICE(flow_control, FLOW_CONTROL_CHOICES, .default_value = FLOW_CONTROL_VCT,
           .help = "When a packet may advance."),
    INTEGER(packet_phits, 1, MAX_PACKET_PHITS, .default_value = 8, .unit = "phits",
            .help = "Packet length. A link carries one phit per cycle."),
    INTEGER(local_latency, 1, MAX_LINK_LATENCY, .default_value = 10, .unit = "cycles",
            .help = "Latency of a link within a group."),
    INTEGER(global_latency, 1, MAX_LINK_LATENCY, .default_value = 100, .unit = "cycles",
            .help = "Latency of a link between groups."),
    INTEGER(router_delay, 0, MAX_ROUTER_DELAY, .default_value = 0, .unit = "cycles",
            .help = "Added at every router that a packet crosses."),

    INTEGER(
        local_vcs, 1, MAX_VCS, .derived_default = needed_local_vcs,
        .default_formula = "the routing's need",
        .help =
            "Virtual channels (VCs) per local port. Those beyond the routing's need stay unused."),
    INTEGER(global_vcs, 1, MAX_VCS, .derived_default = needed_global_vcs,
            .default_formula = "the routing's need",
            .help = "VCs per global port. Those beyond the routing's need stay unused."),
    CHOICE(allow_deadlock, NO_YES_CHOICES, .default_value = false,
           .help = "Accept fewer VCs than the routing needs. Later hops then share the last VC."),
    INTEGER(local_buffer, 1, MAX_BUFFER_PHITS, .default_value = 32, .unit = "phits",
            .help = "Room in each VC of a local port: from 1 to 65535 packets."),
    INTEGER(global_buffer, 1, MAX_BUFFER_PHITS, .default_value = 256, .unit = "phits",
            .help = "Room in each VC of a global port: from 1 to 65535 packets."),
    INTEGER(injection_buffer, 1, MAX_BUFFER_PHITS, .default_value = 256, .unit = "phits",
            .help = "Room in each node's injection queue: from 1 to 65535 packets."),

    INTEGER(allocator_iterations, 1, MAX_ALLOCATOR_ITERATIONS, .default_value = 3,
            .help = "Rounds of the input-first allocator in each cycle."),
    CHOICE(arbiter, ARBITER_CHOICES, .default_value = ARBITER_LEAST_RECENTLY_SERVED,
           .help = "How the allocator settles competing requests."),
    CHOICE(transit_priority, NO_YES_CHOICES, .default_value = true,
           .help = "Packets in transit win over packets being injected."),
    INTEGER(input_speedup, 1, MAX_VCS, .default_value = 1,
            .help = "VCs of one input that may transmit at once."),

    CHOICE(traffic, TRAFFIC_CHOICES, .default_value = TRAFFIC_UNIFORM,
           .help =
               "Where the N nodes send. A node that a permutation maps to itself sends nothing."),
    INTEGER(
        adv_offset, 1, MAX_NODE_SETTING, .default_value = 1, .word = "h",
        .condition = &WITH_ADVERSARIAL_OFFSET,
        .help =
            "Distance to the destination: in groups for adv_global, not a multiple of g; in routers for adv_local, not a multiple of a."),
    INTEGER(shift_offset, 1, MAX_NODE_SETTING, .default_value = 1, .unit = "nodes",
            .condition = &WITH_SHIFT, .help = "Distance to the destination, not a multiple of N."),
    DECIMAL(
        hotspot_source_share, ABOVE_ZERO, DECIMAL_ONE, .default_value = DECIMAL_ONE / 50,
        .condition = &WITH_HOTSPOT,
        .help =
            "Share of the nodes that send to the targets. Their number is rounded half up, and is at least 1 and at most N - hotspot_targets."),
    INTEGER(hotspot_targets, 1, MAX_NODE_SETTING, .default_value = 1, .unit = "nodes",
            .condition = &WITH_HOTSPOT,
            .help = "Nodes that the hotspot sources send to, at most N-2."),
    DECIMAL(hotspot_load, ABOVE_ZERO, DECIMAL_ONE, .default_value = DECIMAL_ONE,
            .unit = "phits/node/cycle", .condition = &WITH_HOTSPOT,
            .help = "Load that each hotspot source offers."),

    DECIMAL(
        load, ABOVE_ZERO, DECIMAL_ONE, .default_value = DECIMAL_ONE * 2 / 5,
        .unit = "phits/node/cycle", .word = "saturation",
        .help =
            "Load that each sending node offers. saturation searches for the highest load that the network sustains."),
    INTEGER(warmup, 0, MAX_RUN_CYCLES, .default_value = 5000, .unit = "cycles",
            .help = "Cycles run before measuring starts."),
    INTEGER(cycles, 1, MAX_RUN_CYCLES, .default_value = 5000, .unit = "cycles",
            .help = "Cycles measured."),
    INTEGER(seed, 0, INT64_MAX, .default_value = 1, .help = "Decides every random draw."),

    INTEGER(
        interval, 0, MAX_RUN_CYCLES, .default_value = 0, .unit = "cycles",
        .help =
            "Step of the time series in timeseries.csv, which takes at most 100000 steps; 0 for none. Needs --out."),
    CHOICE(links, NO_YES_CHOICES, .default_value = false,
           .help = "Write each link's utilization and occupancy to links.csv. Needs --out."),
};

_Static_assert(MAX_VC_PACKETS == 65535 && MAX_INTERVALS == 100000, "the help gives these limits");
