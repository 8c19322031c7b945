#include "host/config/keys.h"

#include "host/config/key_logic.h"
#include "host/config/node_list.h"
#include "host/formats/nets/net_file.h"

enum {
    MAX_GROUPS = (MAX_RADIX / 2) * (MAX_RADIX / 2) + 1,
    MAX_ROUTER_VCS = MAX_RADIX * MAX_VCS,
    MAX_BUFFER_PHITS = 1 << 24,
    MAX_CONTROL_SETTING = 1000000,
    MAX_NODE_SETTING = 1000000000 // Above any network's node count.
};

const char BYTES_UNIT[] = "bytes";

#define WHEN(field, test)                       \
    .condition = &(const Condition) {           \
        .selector = KEY(field), .holds = (test) \
    }
#define WHEN_POINT(field, test, text)                               \
    .condition = &(const Condition) {                               \
        .selector = KEY(field), .holds_in = (test), .words = (text) \
    }
#define DERIVED(function, formula) .derived_default = (function), .default_formula = (formula)

#define NUMBER(kind, field, text, low, high, ...) \
    [KEY(field)] = {                              \
        .name = (text), .type = (kind), .minimum = (low), .maximum = (high), __VA_ARGS__}
#define INTEGER(field, ...) NUMBER(TYPE_INTEGER, field, #field, __VA_ARGS__)
#define DECIMAL(field, ...) NUMBER(TYPE_DECIMAL, field, #field, __VA_ARGS__)
#define CHOICE(field, list, ...) \
    [KEY(field)] = {.name = #field, .type = TYPE_CHOICE, .choices = &(list), __VA_ARGS__}
#define TEXT(field, text_form, ...) \
    NUMBER(TYPE_TEXT, field, #field, 0, 0, .form = &(text_form), __VA_ARGS__)

#define JOB_INTEGER(owner, field, ...) NUMBER(TYPE_INTEGER, owner.field, PREFIX #field, __VA_ARGS__)
#define JOB_DECIMAL(owner, field, ...) NUMBER(TYPE_DECIMAL, owner.field, PREFIX #field, __VA_ARGS__)
#define JOB_CHOICE(owner, field, list, ...) \
    NUMBER(TYPE_CHOICE, owner.field, PREFIX #field, 0, 0, .choices = &(list), __VA_ARGS__)
#define JOB_TEXT(owner, field, text_form, ...) \
    NUMBER(TYPE_TEXT, owner.field, PREFIX #field, 0, 0, .form = &(text_form), __VA_ARGS__)
#define JOB_SIZE(field, least, usual, ...)                                      \
    JOB_INTEGER(JOB, field, least, MAX_MESSAGE_BYTES, .default_value = (usual), \
                .unit = BYTES_UNIT, __VA_ARGS__)
#define JOB_TRAFFIC(...)                                                                   \
    JOB_CHOICE(                                                                            \
        PATTERN, traffic, JOB_TRAFFIC_CHOICES, .default_value = TRAFFIC_NONE, __VA_ARGS__, \
        .help =                                                                            \
            "A further job, on nodes of its own. Every key from traffic to trace_sends takes its prefix, and so on up to job4.")

#define ABOVE_ZERO 1
#define WHEN_MESSAGES                 \
    WHEN_POINT(traffic, has_messages, \
               "a job is datacenter, training, a collective, a trace or tasks")
#define WHEN_STEADY \
    WHEN_POINT(burst, run_is_steady, "there is no burst, training, collective, trace or tasks")
#define WHEN_HOTSPOT \
    WHEN_POINT(traffic, has_hotspot, "a job's traffic is hotspot or hotspot_classic")

#define AS_BEFORE(field) \
    DERIVED(as_in_phase_before, "as in the phase before"), .help = "The phase's " #field "."
#define PHASE_KEY(n, kind, field, low, high, ...)                                             \
    NUMBER(kind, later[(n)-2].keys.field, "phase" #n "." #field, low, high, AS_BEFORE(field), \
           __VA_ARGS__)
#define WHEN_TRAFFIC(n, test) WHEN(later[(n)-2].keys.traffic, test)

#define PHASE(n, ...)                                                                                         \
    NUMBER(                                                                                                   \
        TYPE_INTEGER, later[(n)-2].start, "phase" #n ".start", 0, 2 * MAX_RUN_CYCLES,                         \
        .unit = "cycles",                                                                                     \
        .help =                                                                                               \
            "The cycle, warm-up included, at which the traffic changes; 0 for never. Up to phase6 likewise.", \
        __VA_ARGS__),                                                                                         \
        PHASE_KEY(n, TYPE_CHOICE, traffic, 0, 0, .choices = &PATTERN_CHOICES,                                 \
                  WHEN(later[(n)-2].start, is_not_zero)),                                                     \
        PHASE_KEY(n, TYPE_INTEGER, adv_offset, 1, MAX_NODE_SETTING, .word = "h",                              \
                  WHEN_TRAFFIC(n, has_adversarial_offset)),                                                   \
        PHASE_KEY(n, TYPE_DECIMAL, global_share, 0, DECIMAL_ONE, WHEN_TRAFFIC(n, is_mix)),                    \
        PHASE_KEY(n, TYPE_INTEGER, shift_offset, 1, MAX_NODE_SETTING, .unit = "nodes",                        \
                  WHEN_TRAFFIC(n, is_shift)),                                                                 \
        PHASE_KEY(n, TYPE_DECIMAL, hotspot_source_share, ABOVE_ZERO, DECIMAL_ONE,                             \
                  WHEN_TRAFFIC(n, has_hotspot_sources)),                                                      \
        PHASE_KEY(n, TYPE_DECIMAL, hotspot_load, ABOVE_ZERO, DECIMAL_ONE,                                     \
                  .unit = "phits/node/cycle", WHEN_TRAFFIC(n, has_hotspot_sources)),                          \
        PHASE_KEY(n, TYPE_DECIMAL, hotspot_share, ABOVE_ZERO, DECIMAL_ONE,                                    \
                  WHEN_TRAFFIC(n, is_classic_hotspot)),                                                       \
        PHASE_KEY(n, TYPE_TEXT, hotspot_nodes, 0, 0, .form = &NODE_LIST_FORM,                                 \
                  WHEN_TRAFFIC(n, is_hotspot)),                                                               \
        PHASE_KEY(n, TYPE_INTEGER, hotspot_targets, 1, MAX_NODE_SETTING, .unit = "nodes",                     \
                  WHEN(later[(n)-2].keys.hotspot_nodes, is_zero)),                                            \
        PHASE_KEY(n, TYPE_CHOICE, hotspot_placement, 0, 0, .choices = &PLACEMENT_CHOICES,                     \
                  WHEN(later[(n)-2].keys.hotspot_nodes, is_zero)),                                            \
        PHASE_KEY(n, TYPE_DECIMAL, load, ABOVE_ZERO, DECIMAL_ONE, .unit = "phits/node/cycle",                 \
                  WHEN(later[(n)-2].start, is_not_zero))
#define NEXT_PHASE(n) PHASE(n, WHEN(later[(n)-3].start, is_not_zero))

const Key KEYS[KEY_COUNT] = {
    CHOICE(topology, TOPOLOGY_CHOICES, .default_value = TOPOLOGY_DRAGONFLY,
           .help = "The network, of N nodes, at least 2."),
    INTEGER(h, 1, MAX_RADIX, .default_value = 2, WHEN(topology, is_dragonfly),
            .help = "Global ports per router. h alone gives the balanced network."),
    INTEGER(p, 1, MAX_RADIX, DERIVED(balanced_p, "h"), WHEN(topology, is_dragonfly),
            .help = "Nodes per router."),
    INTEGER(a, 1, MAX_RADIX, DERIVED(balanced_a, "2*h"), WHEN(topology, is_dragonfly),
            .help = "Routers per group. The radix, p+a-1+h, has the same upper limit as a."),
    INTEGER(
        g, 1, MAX_GROUPS, DERIVED(most_groups, "a*h+1"), WHEN(topology, is_dragonfly),
        .help =
            "Groups, at most a*h+1. Each pair gets floor(a*h/(g-1)) parallel links, and spare global ports stay unconnected."),
    CHOICE(wiring, WIRING_CHOICES, .default_value = WIRING_PALMTREE, WHEN(topology, is_dragonfly),
           .help = "Which router holds the link to which group."),

    INTEGER(levels, 2, 3, .default_value = 3, WHEN(topology, is_fat_tree),
            .help = "Levels of switches."),
    INTEGER(
        radix, 2, MAX_RADIX, .default_value = 8, WHEN(topology, is_fat_tree),
        .help =
            "Ports of each switch: up to 64 for a whole tree of three levels, and 85 for one of two."),
    DECIMAL(
        oversubscription, DECIMAL_ONE, MAX_RADIX *DECIMAL_ONE, .default_value = DECIMAL_ONE,
        WHEN(topology, is_fat_tree),
        .help =
            "A leaf has floor(radix/(1+this)) links up, and this many times as many nodes, rounded down."),
    INTEGER(
        pods, 1, MAX_RADIX, DERIVED(most_pods, "radix"), WHEN(topology, is_fat_tree),
        .help =
            "Subtrees below the top level, at most radix. Each has radix/2 leaves, or with two levels one."),
    CHOICE(up_routing, UP_ROUTING_CHOICES, .default_value = UP_DMODK, WHEN(topology, is_fat_tree),
           .help = "How packets choose their way up."),

    CHOICE(routing, ROUTING_CHOICES, .default_value = ROUTING_MIN, WHEN(topology, is_dragonfly),
           .help = "How packets choose their path. Detours through other groups need g >= 2."),
    INTEGER(
        ugal_threshold, -MAX_ROUTING_THRESHOLD, MAX_ROUTING_THRESHOLD, .default_value = 0,
        .unit = "flits", WHEN(routing, uses_ugal_test),
        .help =
            "A packet goes minimally while queue times hops on the minimal path is at most that on the detour plus this."),
    DECIMAL(
        pb_factor, 0, MAX_PB_FACTOR *DECIMAL_ONE, .default_value = DECIMAL_ONE * 5 / 4,
        WHEN(routing, uses_link_flags),
        .help =
            "A global link is flagged when its VC 0 holds more than this times the mean of its router's global links, plus pb_threshold."),
    INTEGER(pb_threshold, 0, MAX_ROUTING_THRESHOLD, .default_value = 5, .unit = "flits",
            WHEN(routing, uses_link_flags), .help = "The constant term of pb_factor's test."),

    CHOICE(misrouting, MISROUTING_CHOICES, .default_value = MISROUTING_MM_L,
           WHEN(routing, uses_misrouting), .help = "Which detours a packet in transit may take."),
    CHOICE(misroute_trigger, TRIGGER_CHOICES, .default_value = TRIGGER_UNAVAILABLE,
           WHEN(routing, uses_misrouting), .help = "When a detour is considered."),
    DECIMAL(
        misroute_threshold, 0, 2 * DECIMAL_ONE, DERIVED(usual_threshold, "0.45; for ofar 0.9"),
        WHEN(routing, uses_misrouting),
        .help =
            "A detour's VC may be at most this times as full as the minimal one, each as a share of its room."),
    DECIMAL(
        misroute_floor, 0, DECIMAL_ONE, .default_value = 0, WHEN(routing, uses_misrouting),
        .help =
            "No detour is considered while the minimal VC holds less than this share of its room."),
    CHOICE(rlm_pairs, PAIRS_CHOICES, .default_value = PAIRS_PARITY_SIGN,
           WHEN(routing, uses_pair_table), .help = "Which two local hops may follow each other."),
    CHOICE(escape, ESCAPE_CHOICES, .default_value = ESCAPE_RING, WHEN(routing, uses_escape),
           .help =
               "The escape subnetwork. It has a VC of its own, beyond local_vcs and global_vcs."),
    CHOICE(escape_management, MANAGEMENT_CHOICES, .default_value = MANAGEMENT_BCM,
           WHEN(routing, uses_escape),
           .help = "How injection is held back, so that the escape subnetwork is not swamped."),
    INTEGER(
        bcm_bubble, 0, MAX_VC_PACKETS, .default_value = 2, .unit = "packets",
        WHEN(escape_management, is_bcm),
        .help =
            "Room that an injected packet must leave free in the next VC. One too small for that must be empty."),
    DECIMAL(
        ecm_threshold, 0, DECIMAL_ONE, .default_value = DECIMAL_ONE / 5,
        WHEN(escape_management, is_ecm),
        .help =
            "A router stops injecting while all its escape outputs hold more than this share of their room."),
    CHOICE(contention_trigger, COUNTER_TRIGGER_CHOICES, .default_value = COUNTERS_BASE,
           WHEN(routing, uses_contention), .help = "How contention counters set off detours."),
    INTEGER(
        contention_threshold, 1, MAX_ROUTER_VCS, .default_value = 3, .unit = "packets",
        WHEN(routing, uses_contention),
        .help =
            "An output is contended when it is the minimal one for this many packets at the front of inputs."),

    CHOICE(flow_control, FLOW_CONTROL_CHOICES, .default_value = FLOW_CONTROL_VCT,
           .help = "When a packet may advance."),
    INTEGER(packet_phits, 1, MAX_PACKET_PHITS, DERIVED(usual_packet_phits, "8; for wormhole 80"),
            .unit = "phits", .help = "Packet length. A link carries one phit per cycle."),
    INTEGER(
        flit_phits, 1, MAX_PACKET_PHITS, .default_value = 10, .unit = "phits",
        WHEN(flow_control, is_wormhole),
        .help =
            "Flit length, a divisor of packet_phits. Under cut-through a flit is a whole packet."),
    INTEGER(local_latency, 1, MAX_LINK_LATENCY, .default_value = 10, .unit = "cycles",
            .help = "Latency of a link within a group."),
    INTEGER(global_latency, 1, MAX_LINK_LATENCY, .default_value = 100, .unit = "cycles",
            .help = "Latency of a link between groups."),
    INTEGER(router_delay, 0, MAX_ROUTER_DELAY, .default_value = 0, .unit = "cycles",
            .help = "Added at every router that a packet crosses."),

    INTEGER(
        local_vcs, 1, MAX_VCS, DERIVED(needed_local_vcs, "the routing's need"),
        .help =
            "Virtual channels (VCs) per local port. Those beyond the routing's need stay unused."),
    INTEGER(global_vcs, 1, MAX_VCS, DERIVED(needed_global_vcs, "the routing's need"),
            .help = "VCs per global port. Those beyond the routing's need stay unused."),
    CHOICE(allow_deadlock, NO_YES_CHOICES, .default_value = false,
           .help = "Accept fewer VCs than the routing needs. Later hops then share the last VC."),
    INTEGER(local_buffer, 1, MAX_BUFFER_PHITS, .default_value = 32, .unit = "phits",
            .help = "Room in each VC of a local port: from 1 to 65535 flits."),
    INTEGER(global_buffer, 1, MAX_BUFFER_PHITS, .default_value = 256, .unit = "phits",
            .help = "Room in each VC of a global port: from 1 to 65535 flits."),
    INTEGER(injection_buffer, 1, MAX_BUFFER_PHITS, .default_value = 256, .unit = "phits",
            .help = "Room in each node's injection queue: from 1 packet to 65535 flits."),

    INTEGER(allocator_iterations, 1, MAX_ALLOCATOR_ITERATIONS, .default_value = 3,
            .help = "Rounds of the input-first allocator in each cycle."),
    CHOICE(arbiter, ARBITER_CHOICES, .default_value = ARBITER_LEAST_RECENTLY_SERVED,
           .help = "How the allocator settles competing requests."),
    CHOICE(transit_priority, NO_YES_CHOICES, .default_value = true,
           .help = "Packets in transit win over packets being injected."),
    INTEGER(input_speedup, 1, MAX_VCS, .default_value = 1,
            .help = "VCs of one input that may transmit at once."),

    CHOICE(congestion, CONGESTION_CHOICES, .default_value = CONGESTION_NONE,
           .help = "How routers make sources slow down towards a congested destination."),
    INTEGER(notice_phits, 1, MAX_PACKET_PHITS, .default_value = 1, .unit = "phits",
            WHEN(congestion, is_not_zero),
            .help = "Length of a notice, the control packet from a router to a source."),
    INTEGER(notice_buffer, 1, MAX_NOTICE_SLOTS, .default_value = 8, .unit = "notices",
            WHEN(congestion, is_not_zero),
            .help = "Room in each of the VCs that notices have to themselves."),
    INTEGER(limiters, 1, MAX_LIMITERS, .default_value = 16, WHEN(congestion, is_not_zero),
            .help = "Destinations that a node can pace at once."),
    INTEGER(limiter_buffer, 1, 256, .default_value = 4, .unit = "packets",
            WHEN(congestion, is_not_zero),
            .help = "Room in each limiter's queue. A packet that finds it full is suppressed."),
    DECIMAL(qcn_equilibrium, ABOVE_ZERO, MAX_VCS *DECIMAL_ONE, .default_value = DECIMAL_ONE / 8,
            WHEN(congestion, is_qcn),
            .help = "Q_eq, the queue that an input aims for, as a share of one VC's room."),
    INTEGER(qcn_weight, 0, 64, .default_value = 2, WHEN(congestion, is_qcn),
            .help = "w, the weight of the queue's growth since the last sample."),
    INTEGER(qcn_levels, 1, 1023, .default_value = 63, WHEN(congestion, is_qcn),
            .help = "The largest quantised feedback."),
    INTEGER(
        qcn_sample, 1, MAX_BUFFER_PHITS, DERIVED(usual_qcn_sample, "16 packets"), .unit = "phits",
        WHEN(congestion, is_qcn),
        .help =
            "Arrivals between an input's samples without congestion. The largest feedback divides it by 8."),
    DECIMAL(qcn_jitter, 0, DECIMAL_ONE, .default_value = DECIMAL_ONE / 100 * 15,
            WHEN(congestion, is_qcn),
            .help = "The distance between samples varies by this share, either way."),
    DECIMAL(qcn_gain, ABOVE_ZERO, DECIMAL_ONE, .default_value = DECIMAL_ONE / 128,
            WHEN(congestion, is_qcn),
            .help = "G_d, the share of its rate that a source gives up for each unit of feedback."),
    DECIMAL(qcn_largest_cut, ABOVE_ZERO, DECIMAL_ONE, .default_value = DECIMAL_ONE / 2,
            WHEN(congestion, is_qcn),
            .help = "The most that one notice takes off a rate, as a share of it."),
    DECIMAL(qcn_least_rate, DECIMAL_ONE / 1000000, DECIMAL_ONE, .default_value = DECIMAL_ONE / 2000,
            .unit = "phits/cycle", WHEN(congestion, is_qcn), .help = "No rate is cut below this."),
    INTEGER(
        qcn_counter, 1, MAX_BUFFER_PHITS, DERIVED(usual_qcn_counter, "8 packets"), .unit = "phits",
        WHEN(congestion, is_qcn),
        .help =
            "The byte counter: a rate rises each time this much has been sent without a notice."),
    INTEGER(qcn_timer, 1, MAX_NODE_SETTING, DERIVED(usual_qcn_timer, "62.5 packets' time"),
            .unit = "cycles", WHEN(congestion, is_qcn),
            .help = "A rate also rises each time this long has passed without a notice."),
    INTEGER(
        qcn_stages, 0, 1000, .default_value = 5, WHEN(congestion, is_qcn),
        .help =
            "Rises of fast recovery, for the counter and for the timer. After them each runs twice as fast."),
    DECIMAL(qcn_active_step, DECIMAL_ONE / 1000000, DECIMAL_ONE, .default_value = DECIMAL_ONE / 500,
            .unit = "phits/cycle", WHEN(congestion, is_qcn),
            .help = "R_AI, added to the target rate at each rise of active increase."),
    DECIMAL(qcn_hyper_step, DECIMAL_ONE / 1000000, DECIMAL_ONE, .default_value = DECIMAL_ONE / 200,
            .unit = "phits/cycle", WHEN(congestion, is_qcn),
            .help = "R_HAI. The i-th rise of hyper-active increase adds i times this."),
    INTEGER(
        endpoint_threshold, 1, MAX_CONTROL_SETTING, .default_value = 8,
        WHEN(congestion, is_endpoint_control),
        .help =
            "An ejection port is contended from this pressure on. Each packet adds the other inputs that competed with it, and idle time halves the sum."),
    INTEGER(
        endpoint_warning, 0, MAX_CONTROL_SETTING, .default_value = 2,
        WHEN(congestion, is_endpoint_control),
        .help =
            "A link warns the sources after this many changes of source among back-to-back packets for one node; 0 for never."),
    DECIMAL(endpoint_utilization, DECIMAL_ONE / 100, DECIMAL_ONE,
            .default_value = DECIMAL_ONE / 100 * 92, WHEN(congestion, is_endpoint_control),
            .help = "The share of a contended port that its sources are given."),
    INTEGER(
        endpoint_backlog, 1, MAX_CONTROL_SETTING, .default_value = 128,
        WHEN(congestion, is_endpoint_control),
        .help =
            "At n times this pressure, sources get 1/n of their share, so that a backlog drains."),
    INTEGER(endpoint_backoff, 1, 1000, .default_value = 8, WHEN(congestion, is_endpoint_control),
            .help = "The largest such n."),
    INTEGER(endpoint_period, 1, MAX_NODE_SETTING, DERIVED(round_trips, "two round trips"),
            .unit = "cycles", WHEN(congestion, is_endpoint_control),
            .help =
                "The least time over which a port measures its use before it corrects the shares."),
    INTEGER(
        endpoint_table, 1, 1 << 20, .default_value = 4096, .unit = "bits",
        WHEN(congestion, is_endpoint_control),
        .help =
            "The table in which a port marks its sources. Nodes this far apart in number count as one."),

    TEXT(tuner, PACKAGE_FORM,
         .help = "A tuning package, which monitors the run and changes its routers' settings."),
    INTEGER(tuner_epoch, CHECKPOINT_CYCLES, MOST_IDLE_CYCLES, .default_value = CHECKPOINT_CYCLES,
            .unit = "cycles", WHEN(tuner, is_not_zero),
            .help = "How often it runs, a multiple of 1000."),
    INTEGER(
        tuner_delay, 0, MOST_IDLE_CYCLES, .default_value = 500, .unit = "cycles",
        WHEN(tuner, is_not_zero),
        .help =
            "Between two levels, each way. An order acts at the first multiple of 1000 once it has arrived."),
    DECIMAL(tuner_setting, 0, MAX_CONTROL_SETTING *DECIMAL_ONE, .default_value = 0,
            WHEN(tuner, is_not_zero), .help = "A number that the package may read."),

    INTEGER(
        burst, 0, MAX_NODE_SETTING, .default_value = 0, .unit = "packets",
        .help =
            "Each node sends this many packets into an empty network, and the run ends when all have arrived; 0 for steady traffic."),
    CHOICE(
        traffic, TRAFFIC_CHOICES, .default_value = TRAFFIC_UNIFORM,
        .help =
            "What the N nodes send: packets in a pattern, or from datacenter on, messages. A node that a permutation maps to itself sends nothing."),
#define PREFIX ""
#define PATTERN first_phase
#define JOB first_job
#define JOB_EXISTS .condition = NULL
#include "host/config/job_key_rows.h"

#define PREFIX "job2."
#define PATTERN jobs[0].pattern
#define JOB jobs[0].keys
#define JOB_EXISTS WHEN(PATTERN.traffic, is_job)
    JOB_TRAFFIC(.condition = NULL),
#include "host/config/job_key_rows.h"

#define PREFIX "job3."
#define PATTERN jobs[1].pattern
#define JOB jobs[1].keys
#define JOB_EXISTS WHEN(PATTERN.traffic, is_job)
    JOB_TRAFFIC(WHEN(jobs[0].pattern.traffic, is_job)),
#include "host/config/job_key_rows.h"

#define PREFIX "job4."
#define PATTERN jobs[2].pattern
#define JOB jobs[2].keys
#define JOB_EXISTS WHEN(PATTERN.traffic, is_job)
    JOB_TRAFFIC(WHEN(jobs[1].pattern.traffic, is_job)),
#include "host/config/job_key_rows.h"

    INTEGER(phit_bytes, 1, 1 << 16, .default_value = 64, .unit = BYTES_UNIT, WHEN_MESSAGES,
            .help = "What a phit carries. A message takes whole packets, which have no header."),
    DECIMAL(link_gbps, DECIMAL_ONE / 1000, MAX_CONTROL_SETTING *DECIMAL_ONE,
            .default_value = 100 * DECIMAL_ONE, .unit = "Gb/s", WHEN_MESSAGES,
            .help = "The speed of every link. With phit_bytes it sets the length of a cycle."),
    INTEGER(message_slots, MAX_STREAMS, MAX_MESSAGE_SLOTS, .default_value = MAX_MESSAGE_SLOTS,
            WHEN_MESSAGES, .help = "Messages that a node can have under way. Further ones wait."),

    PHASE(2, .condition = NULL),
    NEXT_PHASE(3),
    NEXT_PHASE(4),
    NEXT_PHASE(5),
    NEXT_PHASE(6),

    INTEGER(warmup, 0, MAX_RUN_CYCLES, .default_value = 5000, .unit = "cycles", WHEN_STEADY,
            .help = "Cycles run before measuring starts."),
    INTEGER(cycles, 1, MAX_RUN_CYCLES, .default_value = 5000, .unit = "cycles", WHEN_STEADY,
            .help = "Cycles measured."),
    INTEGER(
        max_cycles, 1, MAX_RUN_CYCLES,
        DERIVED(usual_max_cycles, "10^10; for a burst 10^7; for tasks that and twice their work"),
        .unit = "cycles",
        WHEN_POINT(burst, run_ends_by_itself,
                   "there is a burst, training, a collective, a trace or tasks"),
        .help = "A run that is not over by then ends as a timeout."),
    INTEGER(seed, 0, INT64_MAX, .default_value = 1, .help = "Decides every random draw."),

    INTEGER(
        hotspot_start, 0, 2 * MAX_RUN_CYCLES, .default_value = 0, .unit = "cycles", WHEN_HOTSPOT,
        .help =
            "The cycle, warm-up included, at which packets start to go to the targets. Outside the span, sources behave like the other nodes."),
    INTEGER(hotspot_end, 0, 2 * MAX_RUN_CYCLES, .default_value = 0, .unit = "cycles", WHEN_HOTSPOT,
            .help = "The cycle at which they stop; 0 for never."),
    INTEGER(recovery_window, 1, MAX_RUN_CYCLES,
            DERIVED(usual_recovery_window, "500; more past 50 million cycles"), .unit = "cycles",
            WHEN(hotspot_end, is_not_zero),
            .help = "The step in which recovery_cycles is measured. A run takes at most 100000."),

    INTEGER(
        interval, 0, MAX_RUN_CYCLES, .default_value = 0, .unit = "cycles",
        .help =
            "Step of the time series in timeseries.csv, which takes at most 100000 steps; 0 for none. Needs --out."),
    CHOICE(interval_by, BINNING_CHOICES, DERIVED(usual_binning, "delivery; with phases creation"),
           WHEN(interval, is_not_zero),
           .help = "The step in which a packet's latency and route count."),
    CHOICE(buffers, BUFFER_DETAIL_CHOICES, .default_value = BUFFERS_NO, WHEN(interval, is_not_zero),
           .help = "Write what the buffers hold at the end of each step to buffers.csv."),
    CHOICE(links, NO_YES_CHOICES, .default_value = false,
           .help = "Write each link's utilization and occupancy to links.csv. Needs --out."),
    INTEGER(
        paths, 0, MAX_FOLLOWED_PACKETS, .default_value = 0, .unit = "packets",
        .help =
            "Print the hops and VCs of this many packets of paths_node. With --out they go to paths.csv instead."),
    INTEGER(paths_node, 0, MAX_NODE_SETTING, .default_value = 0, .word = "all",
            WHEN(paths, is_not_zero), .help = "The node whose packets are followed."),
    INTEGER(paths_from, 0, 2 * MAX_RUN_CYCLES, DERIVED(end_of_warmup, "warmup"), .unit = "cycles",
            WHEN(paths, is_not_zero),
            .help = "The first packets created from this cycle on are the ones followed."),
};

_Static_assert(MAX_VC_PACKETS == 65535 && MAX_INTERVALS == 100000 && MAX_PHASES == 6,
               "the help gives these limits");
