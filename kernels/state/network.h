// A point as the model sees it: its settings and where its state lies. Read-only during a run.
#ifndef ANAX_KERNELS_STATE_NETWORK_H
#define ANAX_KERNELS_STATE_NETWORK_H

#include "core/limits.h"
#include "generated/module_list.h"
#include "kernels/state/choices.h"
#include "kernels/state/features.h"
#include "kernels/state/graph.h"
#include "kernels/state/user_kinds.h"
#include "workloads/base/job.h"

enum {
    CHECKPOINT_CYCLES = 1000,
    CACHE_LINE = 64,
    VECTOR_PORTS = 8, // Arrays that a CPU compares by the vector are padded to this many ports.
    MOST_IDLE_CYCLES = 1000000000, // Skipped at once; it must fit a Stamp.
    SHAPE_BYTES = 64,
    MODULE_SETTINGS_BYTES = 2560, // For all the other modules of a point.
    PACKET_MODULE_BITS = 32,
    MODULE_ROOM = (MODULE_COUNT + 15) / 16 * 16 // So that no count of modules pads a Design.
};

// A bit for each module.
typedef __uint128_t ModuleSet;

#define MODULE_BIT(name) ((ModuleSet)1 << MODULE_##name)
#define ALL_MODULES (~(ModuleSet)0)
#define USER_MODULES \
    (MODULE_BIT(user_modules) | MODULE_BIT(user_routing) | MODULE_BIT(user_congestion))

// What a compiled variant takes as constants. Points that differ only in load, seed, length or a
// module's settings have the same. It holds no pointers and no padding, so its bytes identify it.
typedef struct {
    ModuleSet modules;
    uint32_t features, takes_fingerprints;
    uint32_t packet_phits, flit_phits, packet_flits, router_delay;
    uint32_t allocator_iterations, arbiter, transit_priority, input_speedup;
    uint32_t interval_steps; // Of the crossbar, in CHECKPOINT_CYCLES.
    uint32_t credit_delay, packet_gap;
    uint32_t shortest_flit; // In phits.
    Graph graph;
    ALIGNED(8) uint8_t shape[SHAPE_BYTES]; // The topology's settings.
    // Where each module has its part of Network.settings, and of a packet's module_bits.
    uint16_t settings_at[MODULE_ROOM];
    uint8_t bits_at[MODULE_ROOM];
    uint32_t settings_bytes;
    uint32_t node_delay;        // What nodes' links add to their one cycle.
    uint32_t has_exclusive_vcs; // With HAS_DELAYS: a VC is free only with all its credits.
    // The rest is set by network_lay_out.
    uint32_t router_vcs, router_places; // Room for VCs, and for ports counted class by class.
    uint32_t window;                    // Cycles that a router can run by itself.
    uint32_t group_window;              // The same for a group; a multiple of `window`.
    uint32_t credit_slack; // The most cycles that a credit may wait behind others of its link.
    // Offsets are bytes from the start of a router's block.
    uint32_t awaited_offset, create_at_offset, free_at_offset, accounts_offset, ports_offset;
    uint32_t vcs_offset, worms_offset, kind_offset, lines_offset, rests_offset, hot_bytes;
    // A module with on_request keeps its offsets here, where a variant has them as constants.
    uint32_t own_inputs_offset, own_vcs_offset;
    uint32_t
        agenda_rows; // Zero if a CPU keeps no agenda, and looks at every router in every cycle.
    uint32_t sources_offset, tickets_offset, stuck_marks_offset, block_bytes;
    // The values that name the point's own modules, or zeros. The last only fills the record.
    int64_t user_files[USER_KINDS + 1];
} Design;

// Then nothing but its compiled variant can run it.
static inline bool has_user_code(const Design *design) {
    return (design->modules & USER_MODULES) != 0;
}

// The arena starts with the results, which is all that the host reads back. The tables that the
// host fills follow, and then a block for each router. That starts with the hot part, which a GPU
// keeps in shared memory.
typedef struct {
    uint64_t histograms_offset;
    uint64_t observations_offset, rank_counters_offset, fingerprints_offset;
    uint64_t result_bytes;
    uint64_t samples_offset, ordered_knobs_offset, delivered_before_offset;
    uint64_t filled_offset, filled_bytes; // The peers, the kinds, any node table, the jobs' tables.
    uint64_t kinds_offset, node_table_offset, job_tables_offset;
    uint64_t blocks_offset, arena_bytes;
    uint32_t histogram_buckets; // In each group's histogram.
} Layout;

// Each router has its own copy of these.
typedef struct {
    uint32_t misroute_threshold, misroute_floor; // In units of 1/DECIMAL_ONE.
    int32_t ugal_threshold;
    uint32_t contention_threshold;
    uint32_t injection_gap, throttle_gap; // The least time for a packet; zero for no limit.
    Address throttled;
    uint32_t is_set;
} Knobs;

typedef struct {
    uint64_t epoch, delay; // An epoch of zero means no tuner.
    const void *package;   // An AnaxPackage on the host; NULL if it could not be loaded.
    const char *failure;   // Then, why not.
    double setting;
} Tuner;

// The rows of a graph's tables, on the host.
typedef struct {
    uint32_t (*kind)(const Design *design, uint32_t router);
    // It is asked about a node's port only if the graph has a node table.
    Peer (*peer)(const Design *design, uint32_t router, uint32_t port);
    // Optional. For each router and each of its ports, in place of those functions.
    const RouterKind *kinds;
    const Peer *peers;
    struct Atlas *atlas; // For a network that has tables of routes.
} GraphRows;

// A network that has one of these has those before it too.
enum {
    DISTANCE_TABLE,
    UPDOWN_TABLE,
    ROUTE_TABLES,
    BY_ADAPTER = 0x80,
    NO_ROUTE = 0xff
};

typedef struct ALIGNED(16) {
    Design design;
    uint64_t seed, measure_from, second_half_from, end;
    uint64_t burst; // Packets that each node sends; 0 for no limit.
    uint32_t phase_count, traffic_classes, job_count;
    uint32_t has_last_packet; // A burst, or a job that ends.
    uint32_t skips_idle_time;
    uint32_t
        length_step;   // Every packet has a multiple of this many phits. Loads are counted in it.
    uint32_t is_pilot; // It runs only to find how long the warm-up must be.
    // A job is given up once a rank has waited this long to send, and nothing of the job has
    // arrived.
    uint64_t hopeless_wait; // Zero for never.
    uint64_t table_count;
    const uint8_t *tables[ROUTE_TABLES]; // The executor sets these.
    Pattern pattern;                     // The first phase's; of several jobs, a hotspot's.
    Layout layout;
    // A GPU's shared memory holds the Network up to the end of the settings in use.
    ALIGNED(16) uint8_t settings[MODULE_SETTINGS_BYTES];
    Pattern phases[MAX_PHASES]; // Set only if there are several.
    Job jobs[MAX_JOBS];         // The model reads their copy in the arena.
    Knobs knobs;                // At the start.
    // For a module that reads other routers sooner than a link could tell. Zero for no limit.
    uint32_t longest_window;
    Tuner tuner;
    GraphRows rows;
    const char *fault;    // Why it cannot run; or NULL.
    double cycle_seconds; // Only for results.
} Network;

// A module's settings, through a Network or a Router.
#define SETTINGS_IN(network, name) \
    ((name##_Settings *)((network)->settings + (network)->design.settings_at[MODULE_##name]))
#define SETTINGS(router, name)                               \
    ((const name##_Settings *)((router)->network->settings + \
                               (router)->design->settings_at[MODULE_##name]))

#define NOTHING_BLOCKED UINT64_MAX

// Sums over the nodes of what they have done so far.
typedef struct {
    // These are taken only by a pilot run.
    uint64_t injected, delivered, latency_sum, flow_offered, flow_delivered;
    // These are of the jobs that end: their packets delivered, and their ranks that starve.
    uint64_t job_delivered, starving_ranks;
} Pulse;

// A point's place in its run. It changes only at checkpoints.
typedef struct Progress {
    uint64_t clock;
    uint64_t blocked;    // The lowest VC on a cyclic wait, as a VcName.
    uint64_t unfinished; // Adds up during a checkpoint, and is zero between them.
    uint64_t activity;   // Likewise.
    uint64_t
        stall; // If not zero, a job from 1 in the top byte, and below it what holds the job up.
    uint64_t is_complete; // The last packet has been delivered.
    uint64_t next_event;  // The least during a checkpoint. Zero, as at the start, skips nothing.
    uint64_t idle_cycles; // If not zero, the next checkpoint follows this much later, and no window
                          // runs.
    Pulse pulse, next_pulse; // As of the last checkpoint; adding up during one.
    uint64_t advanced_at;    // The last checkpoint at which pulse.job_delivered had grown.
    uint64_t is_starved;     // A job cannot advance, since a rank never gets to send.
    uint64_t has_fault;      // A user's module has broken a rule.
} Progress;

MODEL_FN bool has_ended(const Network *network, const Progress *progress) {
    return progress->clock >= network->end || progress->blocked != NOTHING_BLOCKED ||
           progress->is_complete || progress->stall != 0 || progress->is_starved ||
           progress->has_fault;
}

// Cycles from a checkpoint to the next.
MODEL_FN uint32_t interval_cycles(const Network *network, const Progress *progress) {
    return (uint32_t)min_u64(max_u64(CHECKPOINT_CYCLES, progress->idle_cycles),
                             network->end - progress->clock);
}

// Those of them that routers run.
MODEL_FN uint32_t running_cycles(const Network *network, const Progress *progress) {
    return progress->idle_cycles != 0 ? 0 : interval_cycles(network, progress);
}

MODEL_FN uint32_t windows_in(const Network *network, uint32_t cycles) {
    return (cycles + network->design.window - 1) / network->design.window;
}

MODEL_FN uint64_t intervals_until(uint64_t cycle, uint64_t interval) {
    return interval == 0 ? 0 : divide_up(cycle, interval);
}

// The cycles, rounded down, that these phits take at `ticks` each.
MODEL_FN uint64_t cycles_for_phits(uint64_t phits, uint64_t ticks) {
    // In two parts, since the product may pass 64 bits.
    return (phits >> LINK_TICK_BITS) * ticks +
           (phits % LINK_TICKS_IN_CYCLE * ticks >> LINK_TICK_BITS);
}

// The phits of these packets, which lacked `missing`, in the network's length_step.
MODEL_FN uint64_t load_of_packets(const Network *network, uint64_t packets, uint64_t missing) {
    return packets * (network->design.packet_phits / network->length_step) - missing;
}

// A flit from a slow link waits this long, so that it can then cross the router at full speed.
MODEL_FN uint32_t link_lag(const Design *design, uint32_t link_class, uint32_t phits) {
    const uint64_t excess = design->graph.classes[link_class].phit_ticks - LINK_TICKS_IN_CYCLE;
    return (uint32_t)(phits * excess >> LINK_TICK_BITS);
}

// What a link of this class adds to an unloaded path.
MODEL_FN uint32_t link_cycles(const Design *design, uint32_t link_class) {
    return design->graph.classes[link_class].latency + design->router_delay +
           link_lag(design, link_class, design->flit_phits);
}

// A path, as a byte for each class that counts its links. Paths add up.
typedef uint64_t PathLinks;

MODEL_FN PathLinks path_links(uint32_t link_class, uint32_t count) {
    return (PathLinks)count << 8 * link_class;
}

#ifndef ANAX_DEVICE_CODE
static inline const RouterKind *kind_of_router(const Network *network, uint32_t router) {
    return network->rows.kinds
               ? &network->rows.kinds[router]
               : &network->design.graph.kinds[network->rows.kind(&network->design, router)];
}

static inline Peer peer_of_port(const Network *network, uint32_t router, uint32_t port) {
    const Graph *graph = &network->design.graph;
    if (network->rows.peers) {
        return network->rows.peers[(size_t)router * graph->radix + port];
    }
    if (graph->has_node_table || port >= kind_of_router(network, router)->first_port[LOCAL_LINKS]) {
        return network->rows.peer(&network->design, router, port);
    }
    return peer_at(regular_terminal(graph, router_address(graph, router) | port), 0);
}

// With a node table this is a search, which suits only rare uses.
static inline Address address_of_terminal(const Network *network, uint32_t terminal) {
    const Graph *graph = &network->design.graph;
    for (uint32_t router = 0; graph->has_node_table && router < graph->routers; router++) {
        for (uint32_t port = 0; port < kind_of_router(network, router)->first_port[LOCAL_LINKS];
             port++) {
            if (peer_of_port(network, router, port).router == terminal) {
                return router_address(graph, router) | port;
            }
        }
    }
    return regular_address(graph, terminal);
}

// The cycles that a phit takes on a node's link.
static inline double node_phit_cycles(const Network *network) {
    return (double)network->design.graph.classes[NODE_LINKS].phit_ticks / LINK_TICKS_IN_CYCLE;
}

// The cycles that these phits take on the slowest link.
static inline uint64_t slowest_cycles(const Design *design, uint64_t phits) {
    uint32_t ticks = design->graph.classes[NODE_LINKS].phit_ticks;
    for (uint32_t each = LOCAL_LINKS; each < design->graph.class_count; each++) {
        const LinkClass *links = &design->graph.classes[each];
        ticks = max_u32(ticks, links->path_links > 0 ? links->phit_ticks : 0);
    }
    return cycles_for_phits(phits, ticks);
}

static inline uint32_t terminals_of_router(const Network *network, uint32_t router) {
    return kind_of_router(network, router)->first_port[LOCAL_LINKS];
}
#endif

#endif
