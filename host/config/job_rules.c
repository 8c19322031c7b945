// The rules for jobs, and for the workloads that send messages.
#include "host/config/file_values.h"
#include "host/config/violation.h"

#include <inttypes.h>

#define JOB_KEY(field) KEY(first_job.field)

static bool datacenter_holds(const JobKeys *keys, int64_t ranks, Violation *violation) {
    const FlowSizes *sizes = flow_sizes_of(keys->flow_sizes);
    if (sizes->rows[sizes->count - 1].value >
        ((uint64_t)MAX_MESSAGE_BYTES << sizes->fraction_bits) / (uint64_t)keys->flow_unit) {
        return broken(violation, BLAME(JOB_KEY(flow_sizes), JOB_KEY(flow_unit)),
                      "the largest flow would be over 1 TiB");
    }
    if (keys->cluster_nodes % keys->rack_nodes != 0 ||
        keys->datacenter_nodes % keys->cluster_nodes != 0) {
        return broken(violation,
                      BLAME(JOB_KEY(rack_nodes), JOB_KEY(cluster_nodes), JOB_KEY(datacenter_nodes)),
                      "a cluster must be a whole number of racks, and a datacenter of clusters");
    }
    if (keys->rack_share + keys->cluster_share + keys->datacenter_share > DECIMAL_ONE) {
        return broken(violation,
                      BLAME(JOB_KEY(rack_share), JOB_KEY(cluster_share), JOB_KEY(datacenter_share)),
                      "the shares add up to more than 1");
    }
    if (keys->small_flow_bytes > keys->large_flow_bytes) {
        return broken(violation, BLAME(JOB_KEY(small_flow_bytes), JOB_KEY(large_flow_bytes)),
                      "a flow cannot be both small and large");
    }
    return keys->fanout == 0 || ranks > keys->rack_nodes ||
           broken(violation, BLAME(JOB_KEY(fanout), JOB_KEY(ranks), JOB_KEY(rack_nodes)),
                  "web servers and cache followers need a rack each");
}

static bool training_holds(const JobKeys *keys, Violation *violation) {
    const NeuralNet *net = net_of(keys->model);
    const Layer total = net_total(net);
    if (total.parameters + total.statistics >
        (uint64_t)(MAX_MESSAGE_BYTES / keys->parameter_bytes)) {
        return broken(violation, BLAME(JOB_KEY(model), JOB_KEY(parameter_bytes)),
                      "the gradients would be over 1 TiB");
    }
    return !net->shares_weights || keys->reduction == REDUCTION_SINGLE ||
           keys->reduction == REDUCTION_TREE ||
           broken(
               violation, BLAME(JOB_KEY(model), JOB_KEY(reduction)),
               "layers share weights, so their gradients are whole only after the backward pass; use reduction=single or tree");
}

static bool tasks_hold(const JobKeys *keys, int64_t ranks, Violation *violation) {
    if (processes_in((uint32_t)keys->tree_height, (uint32_t)keys->tree_arity) > MAX_PROCESSES) {
        return broken(violation, BLAME(JOB_KEY(tree_height), JOB_KEY(tree_arity)),
                      "a tree may have at most %d processes", MAX_PROCESSES);
    }
    if (keys->neighbors % 2 != 0) {
        return broken(violation, BLAME(JOB_KEY(neighbors)),
                      "neighbours come in pairs, so their number must be even");
    }
    return keys->balancer != BALANCER_DISTRIBUTED || ranks <= MAX_DISTRIBUTED_RANKS ||
           broken(violation, BLAME(JOB_KEY(balancer), JOB_KEY(ranks)),
                  "the tables of %" PRId64 " ranks would need %.0f MiB, and each round %" PRId64
                  " reports; use at most %d ranks",
                  ranks, (double)(ranks * (ranks - 1)) * sizeof(LoadNote) / (1 << 20),
                  ranks * (ranks - 1), MAX_DISTRIBUTED_RANKS);
}

// It blames the first job's keys.
static bool job_holds(const Point *point, unsigned job, Violation *violation) {
    const JobKeys *keys = job_keys(point, job);
    const uint32_t traffic = job_traffic(point, job);
    const int64_t ranks = rank_count(point, job), least = traffic_ends(traffic) ? 1 : 2;
    if (traffic == TRAFFIC_TRACE && keys->trace == 0) {
        return broken(violation, BLAME(KEY(traffic), JOB_KEY(trace)),
                      "trace must name the file to replay");
    }
    if (ranks < least) {
        return broken(violation, BLAME(JOB_KEY(ranks), KEY(traffic)),
                      "the job has %" PRId64 " of the %" PRId64
                      " nodes, and needs at least %" PRId64,
                      ranks, node_count(point), least);
    }
    if (traffic == TRAFFIC_DATACENTER) {
        return datacenter_holds(keys, ranks, violation);
    }
    if (!traffic_ends(traffic)) {
        return job == 0 || pattern_holds(point, job_pattern(point, job), ranks, violation);
    }
    if (keys->start >= point->max_cycles) {
        return broken(violation, BLAME(JOB_KEY(start), KEY(max_cycles)),
                      "the job would never start");
    }
    if (keys->servers > ranks) {
        return broken(violation, BLAME(JOB_KEY(servers), JOB_KEY(ranks)),
                      "the servers are among the ranks, so there can be at most %" PRId64, ranks);
    }
    if (traffic == TRAFFIC_TASKS) {
        return tasks_hold(keys, ranks, violation);
    }
    return traffic != TRAFFIC_TRAINING || training_holds(keys, violation);
}

static bool sharing_holds(const Point *point, Violation *violation) {
    size_t asked[MAX_JOBS + 1];
    unsigned taking_all = 0, hotspots = 0;
    for (unsigned job = 0; job < job_count(point); job++) {
        asked[job] = key_in_job(job_traffic(point, job) == TRAFFIC_TRACE ? JOB_KEY(ranks_per_node)
                                                                         : JOB_KEY(ranks),
                                job);
        taking_all += takes_the_rest(point, job);
        hotspots += is_hotspot_traffic(job_traffic(point, job));
    }
    asked[job_count(point)] = END_OF_KEYS;
    if (taking_all > 1) {
        return broken(
            violation, asked,
            "only one job can take all the nodes that are left; give the others a number of ranks");
    }
    if (nodes_left(point) < 0) {
        return broken(violation, asked,
                      "the ranks need %" PRId64 " nodes, and the network has %" PRId64,
                      node_count(point) - nodes_left(point), node_count(point));
    }
    const unsigned last = job_count(point) - 1;
    const size_t culprit = key_in_job(KEY(traffic), last);
    if ((point->burst || phase_count(point) > 1) &&
        (last > 0 || sends_messages(job_traffic(point, 0)))) {
        return broken(violation, BLAME(point->burst ? KEY(burst) : KEY(later[0].start), culprit),
                      "bursts and phases are for one job that sends packets in a pattern");
    }
    return hotspots < 2 ||
           broken(violation, BLAME(culprit),
                  "only one job can be a hotspot; hotspot_targets gives it several targets");
}

bool jobs_hold(const Point *point, Violation *violation) {
    if (!sharing_holds(point, violation)) {
        return false;
    }
    for (unsigned job = 0; job < job_count(point); job++) {
        if (!job_holds(point, job, violation)) {
            for (size_t each = 0; each < violation->key_count; each++) {
                violation->keys[each] = key_in_job(violation->keys[each], job);
            }
            return false;
        }
    }
    return true;
}
