// The rules for jobs, whatever they run.
#include "host/config/violation.h"

#include <inttypes.h>

#define WHAT_CAN_SHARE "only a trace can share nodes, with datacenter flows, by share_nodes=yes"

// It blames the first job's keys.
static bool job_holds(const Point *point, unsigned job, Violation *violation) {
    const JobKeys *keys = job_keys(point, job);
    const uint32_t traffic = job_traffic(point, job);
    const int64_t ranks = rank_count(point, job), least = traffic_ends(traffic) ? 1 : 2;
    if (!nodes_are_known(point, job, violation)) {
        return false;
    }
    if (ranks < least) {
        return broken(
            violation, BLAME(JOB_KEY(ranks), KEY(traffic)),
            "the job has %" PRId64 " of the %" PRId64 " nodes, and needs at least %" PRId64 "%s",
            ranks, node_count(point), least,
            takes_the_rest(point, job) && job_count(point) > 1 ? "; " WHAT_CAN_SHARE : "");
    }
    if (!sends_messages(traffic)) {
        return job == 0 || pattern_holds(point, job_pattern(point, job), ranks, violation);
    }
    if (traffic_ends(traffic) && keys->start >= last_cycle(point)) {
        return broken(violation,
                      has_last_packet(point) ? BLAME(JOB_KEY(start), KEY(max_cycles))
                                             : BLAME(JOB_KEY(start), KEY(warmup), KEY(cycles)),
                      "the job would never start");
    }
    return messages_hold(point, job, ranks, violation);
}

static bool sharing_holds(const Point *point, Violation *violation) {
    size_t asked[MAX_JOBS + 1];
    unsigned taking_all = 0, hotspots = 0;
    for (unsigned job = 0; job < job_count(point); job++) {
        asked[job] = key_in_job(nodes_key_of(job_traffic(point, job)), job);
        taking_all += takes_the_rest(point, job);
        hotspots += is_hotspot_traffic(job_traffic(point, job));
    }
    asked[job_count(point)] = END_OF_KEYS;
    if (taking_all > 1) {
        return broken(
            violation, asked,
            "only one job can take all the nodes that are left; give the others a number of ranks, "
            "since " WHAT_CAN_SHARE);
    }
    if (nodes_left(point) < 0) {
        return broken(violation, asked,
                      "the ranks need %" PRId64 " nodes, and the network has %" PRId64 "%s",
                      node_count(point) - nodes_left(point), node_count(point),
                      job_count(point) > 1 ? "; " WHAT_CAN_SHARE : "");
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

// Once every job's nodes are known. A node has at most one guest.
static bool guests_hold(const Point *point, Violation *violation) {
    int64_t open = 0, wanted = 0;
    for (unsigned job = 0; job < job_count(point); job++) {
        open += sends_flows(job_traffic(point, job)) ? rank_count(point, job) : 0;
    }
    for (unsigned job = 0; job < job_count(point); job++) {
        wanted += job_is_guest(point, job) ? rank_count(point, job) : 0;
        if (wanted <= open) {
            continue;
        }
        const size_t key = key_in_job(JOB_KEY(share_nodes), job);
        return open == 0 ? broken(violation, BLAME(key),
                                  "a trace can share nodes only with a job whose traffic is "
                                  "datacenter, and the point has none")
                         : broken(violation, BLAME(key),
                                  "traces need %" PRId64 " nodes to share, and datacenter flows "
                                  "run on %" PRId64,
                                  wanted, open);
    }
    return true;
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
    return guests_hold(point, violation);
}
