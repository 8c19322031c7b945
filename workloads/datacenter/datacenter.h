// The traffic of a datacenter: flows of measured sizes, which mostly stay near their source.
#ifndef ANAX_WORKLOADS_DATACENTER_DATACENTER_H
#define ANAX_WORKLOADS_DATACENTER_DATACENTER_H

#include "workloads/base/flow_times.h"
#include "workloads/datacenter/flows.h"

// clang-format off
#define datacenter_MEANING "Flows of random sizes that arrive at load."
#define datacenter_TRAITS SORTS_RANKS
#define datacenter_EXAMPLE "load=0.9 warmup=0 cycles=300 phit_bytes=4096"
#define datacenter_INPUT flow_sizes_of(keys->flow_sizes)

#define datacenter_KEYS(KEY) \
    KEY(flow_sizes, ALWAYS, USUALLY(SIZES_HADOOP + 1), \
        TEXT_AS(FLOW_SIZES_FORM), \
        .help = "The distribution of flow sizes. A preset also sets the defaults of locality and fanout.") \
    KEY(flow_unit, ALWAYS, \
        DERIVED(max_u32(flow_sizes_of(keys->flow_sizes)->unit, 1), "1, or the unit in the file's header"), \
        BYTES_FROM(1), \
        .help = "What one unit of the distribution's sizes is: 1460 for a file that counts packets.") \
    KEY(flow_interpolation, ALWAYS, \
        DERIVED(flow_sizes_of(keys->flow_sizes)->interpolation, "linear; steps for a file that starts with its mean"), \
        ONE_OF(WORDS("linear", "steps"), WORDS( \
            "All, each as likely.", \
            "None: a flow has the first size whose probability is above the draw.")), \
        .help = "Which sizes lie between two rows.") \
    KEY(arrivals, ALWAYS, USUALLY(ARRIVALS_POISSON), \
        ONE_OF(WORDS("poisson", "lognormal"), WORDS( \
            "With the same chance in every cycle.", \
            "By log-normal gaps, which makes bursts.")), \
        .help = "How a node's flows are spaced.") \
    KEY(arrival_sigma, WHEN(arrivals, value == ARRIVALS_LOGNORMAL), USUALLY(2 * DECIMAL_ONE), \
        DECIMAL_IN(0, 4 * DECIMAL_ONE), \
        .help = "Standard deviation of the natural logarithm of the gaps.") \
    KEY(fanout, ALWAYS, \
        DERIVED(keys->flow_sizes == SIZES_FRONTEND + 1 ? 16 : 0, "0; for frontend 16"), \
        INTEGER_IN(0, MAX_CONTROL_SETTING), \
        .help = "Requests that a web server sends to cache followers at once, each answered by a flow; 0 for nodes without roles.") \
    KEY(request_bytes, WHEN(fanout, value != 0), USUALLY(256), \
        BYTES_FROM(1), \
        .help = "Size of a request.") \
    KEY(cache_racks, WHEN(fanout, value != 0), USUALLY(4), \
        INTEGER_IN(2, MAX_CONTROL_SETTING), \
        .help = "In each cluster, one rack in this many holds cache followers, which then send up to this many times load.") \
    KEY(rack_nodes, ALWAYS, DERIVED(nodes_per_rack(point), "a router's; on rails a server's"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "nodes", \
        .help = "Nodes in a rack.") \
    KEY(cluster_nodes, ALWAYS, \
        DERIVED((int64_t)round_up((uint64_t)nodes_per_cluster(point), (uint64_t)keys->rack_nodes), "a group's, pod's or segment's"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "nodes", \
        .help = "Nodes in a cluster, a whole number of racks.") \
    KEY(datacenter_nodes, ALWAYS, \
        DERIVED((int64_t)round_up((uint64_t)node_count(point), (uint64_t)keys->cluster_nodes), "all"), \
        INTEGER_IN(1, MAX_NODE_SETTING), .unit = "nodes", \
        .help = "Nodes in a datacenter, a whole number of clusters.") \
    KEY(locality, WHEN(fanout, value == 0), \
        DERIVED(usual_locality(keys), "that of flow_sizes, or else uniform"), \
        ONE_OF(WORDS("uniform", "hadoop", "web", "cache", "facebook"), WORDS( \
            "To any other rank.", \
            "13.3% in the rack, 80.9% in the cluster and 3.3% in the datacenter.", \
            "2.7%, 81.3% and 7.3%.", \
            "0.2%, 13% and 40.7%.", \
            "12.9%, 57.5% and 11.9%, as over all of Facebook's clusters.")), \
        .help = "Where flows go. It sets the defaults of the three shares.") \
    KEY(rack_share, WHEN(locality, value != 0), \
        DERIVED(usual_share(keys, LEVEL_RACK, 0), "the locality's"), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "Share of the flows that stay in their rack.") \
    KEY(cluster_share, WHEN(locality, value != 0), \
        DERIVED(usual_share(keys, LEVEL_CLUSTER, keys->rack_share), "the locality's part of the rest"), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "Share that goes to another rack of the cluster.") \
    KEY(datacenter_share, WHEN(locality, value != 0), \
        DERIVED(usual_share(keys, LEVEL_DATACENTER, keys->rack_share + keys->cluster_share), "the locality's part of the rest"), \
        DECIMAL_IN(0, DECIMAL_ONE), \
        .help = "Share that goes to another cluster of the datacenter. The rest leaves it.") \
    KEY(small_flow_bytes, ALWAYS, USUALLY(USUAL_SMALL_FLOW_BYTES), \
        BYTES_FROM(1), \
        .help = "Flows up to this size count as small.") \
    KEY(large_flow_bytes, ALWAYS, USUALLY(USUAL_LARGE_FLOW_BYTES), \
        BYTES_FROM(1), \
        .help = "Flows above this size count as large.")

#define datacenter_RULES(RULE) \
    RULE(flows_fit(flow_sizes_of(keys->flow_sizes), (uint64_t)keys->flow_unit), \
        BLAME(JOB_KEY(flow_sizes), JOB_KEY(flow_unit)), \
        "the largest flow would be over 1 TiB") \
    RULE(keys->cluster_nodes % keys->rack_nodes == 0 && keys->datacenter_nodes % keys->cluster_nodes == 0, \
        BLAME(JOB_KEY(rack_nodes), JOB_KEY(cluster_nodes), JOB_KEY(datacenter_nodes)), \
        "a cluster must be a whole number of racks, and a datacenter of clusters") \
    RULE(keys->rack_share + keys->cluster_share + keys->datacenter_share <= DECIMAL_ONE, \
        BLAME(JOB_KEY(rack_share), JOB_KEY(cluster_share), JOB_KEY(datacenter_share)), \
        "the shares add up to more than 1") \
    RULE(keys->small_flow_bytes <= keys->large_flow_bytes, \
        BLAME(JOB_KEY(small_flow_bytes), JOB_KEY(large_flow_bytes)), \
        "a flow cannot be both small and large") \
    RULE(keys->fanout == 0 || ranks > keys->rack_nodes, \
        BLAME(JOB_KEY(fanout), JOB_KEY(ranks), JOB_KEY(rack_nodes)), \
        "web servers and cache followers need a rack each")

#define datacenter_IDLE_KEYS(IDLE) \
    IDLE(keys->datacenter_nodes >= node_count(point), JOB_KEY(datacenter_share), \
        "there is one datacenter, which the rest of the flows cannot leave")

#define datacenter_COLUMNS(COLUMN) \
    COLUMN(flows_started, 0, "flows", "Flows that started in the measured cycles. A reply counts with its request.") \
    COLUMN(flows_completed, 0, "flows", "Flows that completed in them, whenever they started.") \
    COLUMN(flows_unfinished, 0, "flows", "Flows that were waiting or under way at the end.") \
    COLUMN(flow_bytes_mean, 1, "bytes", "Mean size of the flows that started.") \
    COLUMN(realised_rack_share, 6, NULL, "Share of their bytes that stay in the rack.", .range = ZERO_TO_ONE) \
    COLUMN(realised_cluster_share, 6, NULL, "Share that goes to another rack of the cluster.", .range = ZERO_TO_ONE) \
    COLUMN(realised_datacenter_share, 6, NULL, "Share that goes to another cluster of the datacenter.", .range = ZERO_TO_ONE) \
    COLUMN(fct_mean_us, 4, "us", "Completion time of the flows that completed, waiting included.") \
    COLUMN(fct_p50_us, 4, "us", "Its median, within 0.8%.") \
    COLUMN(fct_p99_us, 4, "us", "Its 99th percentile, within 0.8%.") \
    COLUMN(fct_small_mean_us, 4, "us", "The same up to small_flow_bytes.") \
    COLUMN(fct_small_p50_us, 4, "us", "Its median, within 0.8%.") \
    COLUMN(fct_small_p99_us, 4, "us", "Its 99th percentile, within 0.8%.") \
    COLUMN(fct_medium_mean_us, 4, "us", "The same for medium flows.") \
    COLUMN(fct_medium_p50_us, 4, "us", "Its median, within 0.8%.") \
    COLUMN(fct_medium_p99_us, 4, "us", "Its 99th percentile, within 0.8%.") \
    COLUMN(fct_large_mean_us, 4, "us", "The same above large_flow_bytes.") \
    COLUMN(fct_large_p50_us, 4, "us", "Its median, within 0.8%.") \
    COLUMN(fct_large_p99_us, 4, "us", "Its 99th percentile, within 0.8%.") \
    COLUMN(slowdown_mean, 3, NULL, "Completion time over that of the flow alone on a minimal path. It is below 1 only if a flow spreads over links that are slower than its node's.") \
    COLUMN(slowdown_p50, 3, NULL, "Its median, within 0.8%.") \
    COLUMN(slowdown_p99, 3, NULL, "Its 99th percentile, within 0.8%.") \
    COLUMN(slowdown_small_mean, 3, NULL, "The same for small flows.") \
    COLUMN(slowdown_small_p50, 3, NULL, "Its median, within 0.8%.") \
    COLUMN(slowdown_small_p99, 3, NULL, "Its 99th percentile, within 0.8%.") \
    COLUMN(slowdown_medium_mean, 3, NULL, "The same for medium flows.") \
    COLUMN(slowdown_medium_p50, 3, NULL, "Its median, within 0.8%.") \
    COLUMN(slowdown_medium_p99, 3, NULL, "Its 99th percentile, within 0.8%.") \
    COLUMN(slowdown_large_mean, 3, NULL, "The same for large flows.") \
    COLUMN(slowdown_large_p50, 3, NULL, "Its median, within 0.8%.") \
    COLUMN(slowdown_large_p99, 3, NULL, "Its 99th percentile, within 0.8%.")
// clang-format on

#ifndef ANAX_DEVICE_CODE
#include "workloads/base/figures.h"

int64_t usual_locality(const JobKeys *keys);
int64_t usual_share(const JobKeys *keys, Level level, int64_t taken);
bool flows_fit(const FlowSizes *sizes, uint64_t unit);

// In bytes, and in the whole packets that they take.
double mean_flow_bytes(const datacenter_Settings *settings);
// In the job's length_step.
double mean_flow_length(const Job *job);

void datacenter_on_configure(Job *job, const JobSetup *setup);
uint64_t datacenter_on_table_bytes(const Job *job);
void datacenter_on_fill(const Job *job, void *table);
void datacenter_on_measure(const JobResults *results, JobOutcome *outcome);
#endif

#endif
