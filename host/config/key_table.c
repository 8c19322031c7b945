#include "host/config/keys.h"

#include "host/config/failure_lists.h"
#include "host/config/key_logic.h"
#include "host/config/module_keys.h"
#include "host/config/presets.h"
#include "host/config/workload_keys.h"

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

#define OWN_NUMBER(kind, field, low, high, ...) \
    [OWN_KEY(field)] = {                        \
        .name = PREFIX #field, .type = (kind), .minimum = (low), .maximum = (high), __VA_ARGS__}
#define WHEN_OWN(field, test)                       \
    .condition = &(const Condition) {               \
        .selector = OWN_KEY(field), .holds = (test) \
    }
#define JOB_TRAFFIC(...)                                                             \
    NUMBER(                                                                          \
        TYPE_CHOICE, jobs[JOB - 1].pattern.traffic, PREFIX "traffic", 0, 0,          \
        .choices = &JOB_TRAFFIC_CHOICES, .default_value = TRAFFIC_NONE, __VA_ARGS__, \
        .help =                                                                      \
            "A further job, on nodes of its own unless it has share_nodes. Every key from traffic to refusal_load takes its prefix, and so on up to job4.")

#define WHEN_MESSAGES                 \
    WHEN_POINT(traffic, has_messages, \
               "a job is datacenter, training, a collective, a trace or tasks")
#define WHEN_SCALED              \
    WHEN_POINT(                  \
        traffic, has_link_scale, \
        "a job is datacenter, training, a collective, a trace or tasks, congestion is dcqcn, a class of link has a speed, or a key in cycles or phits has a unit, as in 500ns or 64KiB")
#define RATE(field, text)                                                           \
    DECIMAL(field, DECIMAL_ONE / 1000, MAX_CONTROL_SETTING * DECIMAL_ONE,           \
            .default_value = 100 * DECIMAL_ONE, DERIVED(as_link_gbps, "link_gbps"), \
            .unit = "Gb/s", WHEN_SCALED, .help = (text))
#define WHEN_STEADY                  \
    WHEN_POINT(burst, run_is_steady, \
               "there is no burst, training, collective, trace or tasks that ends")
#define WHEN_HOTSPOT \
    WHEN_POINT(traffic, has_hotspot, "a job's traffic is hotspot or hotspot_classic")

#define AS_BEFORE(field) \
    DERIVED(as_in_phase_before, "as in the phase before"), .help = "The phase's " #field "."

// A phase takes a pattern's row, and replaces its help.
#pragma GCC diagnostic ignored "-Woverride-init"

const Key KEYS[KEY_COUNT] = {
    CHOICE(topology, TOPOLOGY_CHOICES, .default_value = TOPOLOGY_DRAGONFLY,
           .help = "The network, of N nodes, at least 2."),
    DECIMAL(
        failed_links, 0, MAX_NODE_SETTING *DECIMAL_ONE, .form = &LINK_LIST_FORM,
        .help =
            "Links between routers that are missing: a number of them, below 1 a share, or a list by the routers' numbers in links.csv."),
    DECIMAL(
        failed_routers, 0, MAX_NODE_SETTING *DECIMAL_ONE, .form = &ROUTER_LIST_FORM,
        .help =
            "Routers that are missing, likewise. Their nodes go too, and the rest are numbered without gaps."),
    INTEGER(failure_seed, 0, INT64_MAX, .default_value = 1,
            WHEN_POINT(failed_routers, is_damaged, "failed_links or failed_routers is above 0"),
            .help = "Decides which fail. At one seed, more failures include the fewer."),
    CHOICE(
        routing, ROUTING_CHOICES, .default_value = ROUTING_MIN,
        WHEN_POINT(failed_links, is_routed, "topology is not fattree, or up_routing is routing"),
        .help =
            "How packets choose their path. Detours through other groups need g >= 2. A file NAME.h is a routing of your own."),

    NUMBER(TYPE_CHOICE, switch_preset, "switch", 0, 0, .choices = &SWITCH_CHOICES,
           .help =
               "A whole router, as other defaults for the keys that follow. Any key overrides it."),
    DECIMAL(
        internal_speedup, DECIMAL_ONE, MAX_INTERNAL_SPEEDUP *DECIMAL_ONE,
        .default_value = DECIMAL_ONE,
        .help =
            "How much faster than the fastest link the crossbar and its allocator run, to three decimals."),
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
    INTEGER(
        node_latency, 1, MAX_ROUTER_DELAY, .default_value = 1, .unit = "cycles",
        .help =
            "Latency of the links from a packet's source and to its destination together. It is served at the source."),
    INTEGER(router_delay, 0, MAX_ROUTER_DELAY, .default_value = 0, .unit = "cycles",
            .help = "Added at every router that a packet crosses."),
    INTEGER(credit_delay, 0, MAX_ROUTER_DELAY, .unit = "cycles",
            .help = "Added to a credit's way back."),
    INTEGER(
        packet_gap, 0, MAX_ROUTER_DELAY, .unit = "cycles",
        .help =
            "A VC of an input or of a link rests this long after each packet, as in BookSim's pipeline. internal_speedup divides it."),

    INTEGER(
        local_vcs, 1, MAX_VCS, DERIVED(needed_local_vcs, "the routing's need"),
        .help =
            "Virtual channels (VCs) per local port. With vc_choice=fixed, those beyond the routing's need stay unused."),
    INTEGER(global_vcs, 1, MAX_VCS, DERIVED(needed_global_vcs, "the routing's need"),
            .help = "VCs per global port, likewise."),
    INTEGER(
        injection_vcs, 1, MAX_VCS, .default_value = 1,
        .help =
            "Injection queues of each node, of injection_buffer each. They divide the destinations among them."),
    CHOICE(allow_deadlock, NO_YES_CHOICES, .default_value = false,
           .help = "Accept fewer VCs than the routing needs. Later hops then share the last VC."),
    INTEGER(
        local_buffer, 1, MAX_BUFFER_PHITS, .default_value = 32, .unit = "phits", .word = "auto",
        .help =
            "Room in each VC of a local port: from 1 to 65535 flits. auto covers the link's round trip, with a flit to spare."),
    INTEGER(global_buffer, 1, MAX_BUFFER_PHITS, .default_value = 256, .unit = "phits",
            .word = "auto",
            .help = "Room in each VC of a global port: from 1 to 65535 flits. auto likewise."),
    INTEGER(
        injection_buffer, 1, MAX_BUFFER_PHITS,
        .default_value = 256, .unit = "phits", .word = "auto",
        .help =
            "Room in each node's injection queue: from 1 packet to 65535 flits. auto is the default, or a packet more than router_delay needs."),

    INTEGER(allocator_iterations, 1, MAX_ALLOCATOR_ITERATIONS, .default_value = 3,
            .help = "Rounds of the input-first allocator in each cycle."),
    CHOICE(arbiter, ARBITER_CHOICES, .default_value = ARBITER_LEAST_RECENTLY_SERVED,
           .help = "How the allocator settles competing requests."),
    CHOICE(transit_priority, NO_YES_CHOICES, .default_value = true,
           .help = "Packets in transit win over packets being injected."),
    INTEGER(input_speedup, 1, MAX_VCS, .default_value = 1,
            .help = "VCs of one input that may transmit at once."),
    INTEGER(
        output_buffer, 0, MAX_OUTPUT_CYCLES,
        DERIVED(usual_output_buffer, "0; with internal_speedup 32 packets"), .unit = "phits",
        .help =
            "Room in each output's queue, the flit on the link included. Its flits hold credits of the next router."),
    CHOICE(priority_service, PRIORITY_SERVICE_CHOICES, .default_value = SERVICE_STRICT,
           .help = "How jobs of different priority share an input or an output."),

    CHOICE(
        congestion, CONGESTION_CHOICES, .default_value = CONGESTION_UNCONTROLLED,
        .help =
            "How routers make sources slow down towards a congested destination. A file NAME.h is a control of your own."),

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
            "What the N nodes send: packets in a pattern, or from datacenter on, messages. A node that a permutation maps to itself sends nothing, except with self_traffic. A file NAME.h is a pattern of your own."),
#define PREFIX ""
#define JOB 0
#define JOB_EXISTS .condition = NULL
#include "host/config/job_key_rows.h"

#define PREFIX "job2."
#define JOB 1
#define JOB_EXISTS WHEN_OWN(traffic, is_job)
    JOB_TRAFFIC(.condition = NULL),
#include "host/config/job_key_rows.h"

#define PREFIX "job3."
#define JOB 2
#define JOB_EXISTS WHEN_OWN(traffic, is_job)
    JOB_TRAFFIC(WHEN(jobs[0].pattern.traffic, is_job)),
#include "host/config/job_key_rows.h"

#define PREFIX "job4."
#define JOB 3
#define JOB_EXISTS WHEN_OWN(traffic, is_job)
    JOB_TRAFFIC(WHEN(jobs[1].pattern.traffic, is_job)),
#include "host/config/job_key_rows.h"

    INTEGER(phit_bytes, 1, 1 << 16, .default_value = 64, .unit = BYTES_UNIT, WHEN_SCALED,
            .help = "What a phit carries."),
    DECIMAL(
        link_gbps, DECIMAL_ONE / 1000, MAX_CONTROL_SETTING *DECIMAL_ONE,
        .default_value = 100 * DECIMAL_ONE, .unit = "Gb/s", WHEN_SCALED,
        .help =
            "The speed of every link that has no other. With phit_bytes it sets the length of a cycle, unless a link is faster."),
    RATE(node_gbps, "The speed of the nodes' links."),
    RATE(local_gbps, "The speed of local links."),
    RATE(global_gbps, "The speed of global links."),
    INTEGER(header_bytes, 0, MAX_MESSAGE_BYTES, .unit = BYTES_UNIT, WHEN_MESSAGES,
            .help = "The part of each packet that carries none of its message."),
    CHOICE(last_packet, LAST_PACKET_CHOICES, .default_value = LAST_PACKET_FULL, WHEN_MESSAGES,
           .help = "The length of a message's last packet."),
    INTEGER(message_slots, MAX_STREAMS, MAX_MESSAGE_SLOTS, .default_value = MAX_MESSAGE_SLOTS,
            WHEN_MESSAGES, .help = "Messages that a node can have under way. Further ones wait."),

#define PREFIX "phase2."
#define PHASE 1
#include "host/config/phase_key_rows.h"
#define PREFIX "phase3."
#define PHASE 2
#include "host/config/phase_key_rows.h"
#define PREFIX "phase4."
#define PHASE 3
#include "host/config/phase_key_rows.h"
#define PREFIX "phase5."
#define PHASE 4
#include "host/config/phase_key_rows.h"
#define PREFIX "phase6."
#define PHASE 5
#include "host/config/phase_key_rows.h"

    INTEGER(
        warmup, 0, MAX_RUN_CYCLES, .default_value = 5000, .unit = "cycles",
        WHEN_STEADY, .word = "auto",
        .help =
            "Cycles run before measuring starts. auto ends them at the first multiple of 1000 at which the network is steady."),
    INTEGER(warmup_limit, CHECKPOINT_CYCLES, MOST_IDLE_CYCLES, .default_value = 500000,
            .unit = "cycles", WHEN_POINT(warmup, has_auto_warmup, "warmup is auto"),
            .help = "Measuring starts by then, steady or not."),
    INTEGER(
        cycles, 1, MAX_RUN_CYCLES, .default_value = USUAL_CYCLES,
        DERIVED(
            usual_cycles,
            "5000; with warmup=auto, warmup_limit for flows, and else at least 20 round trips of a link whose buffer is below one"),
        .unit = "cycles", WHEN_STEADY, .help = "Cycles measured."),
    INTEGER(
        max_cycles, 1, MAX_RUN_CYCLES,
        DERIVED(
            usual_max_cycles,
            "10^10; for a trace that may need half of it, that and twice its time; for a burst 10^7; for tasks that and twice their work; for a transformer 10^12; more for slow links and headers"),
        .unit = "cycles",
        WHEN_POINT(
            burst,
            run_ends_by_itself,
            "there is a burst, training, a transformer, a collective, a trace or tasks that ends"),
        .help = "A run that is not over by then ends as a timeout."),
    INTEGER(seed, 0, INT64_MAX, .default_value = 1, .help = "Decides every random draw."),

    INTEGER(
        hotspot_start, 0, 2 * MAX_RUN_CYCLES, .default_value = 0, .unit = "cycles", WHEN_HOTSPOT,
        .help =
            "The cycle, warm-up included, at which packets start to go to the targets. Outside the span, sources behave like the other nodes."),
    INTEGER(hotspot_end, 0, 2 * MAX_RUN_CYCLES, .default_value = 0, .unit = "cycles", WHEN_HOTSPOT,
            .help = "The cycle at which they stop; 0 for never."),

    MODULE_KEY_ROWS

        [FIXED_KEY_COUNT... KEY_COUNT - 1] = {
            .name = "",
            .type = TYPE_DECIMAL,
            .minimum = -MAX_MODULE_SETTING * DECIMAL_ONE,
            .maximum = MAX_MODULE_SETTING * DECIMAL_ONE,
            DERIVED(as_declared, "as its module declares"),
            WHEN_POINT(routing, is_declared, "the point has its module")}};

_Static_assert(MAX_VC_PACKETS == 65535 && MAX_INTERVALS == 100000 && MAX_PHASES == 6,
               "the help gives these limits");
