// Loads beyond a node's link, and the WARN and IDLE rows of workloads that send messages. Those may
// read `point` and `keys`, and name the first job's keys.
#include "host/config/dimensions.h"
#include "host/config/idle_keys.h"
#include "host/config/warnings.h"
#include "workloads/list/application.h"

#include <inttypes.h>

#define IF_CHOSEN(is_chosen, rows, row) \
    if (is_chosen) {                    \
        rows(row)                       \
    }
#define IDLE_IN_JOB(is_idle, key, reason) note_idle(idle, is_idle, key_in_job(key, job), reason);
#define WARN_IN_JOB(is_due, key, ...)                         \
    if (is_due) {                                             \
        warn_of(warnings, key_in_job(key, job), __VA_ARGS__); \
    }

void add_idle_keys_of_workloads(IdleKeys *idle, const Point *point) {
    for (unsigned job = 0; job < job_count(point); job++) {
        const JobKeys *keys = job_keys(point, job);
        EACH_MESSAGE_IDLE_KEYS(IF_CHOSEN, job_traffic(point, job), IDLE_IN_JOB)
    }
}

static void check_load(Warnings *warnings, size_t key) {
    const Point *point = warnings->point;
    const double carried = (double)point->node_gbps / (double)cycle_gbps(point);
    if (!point->burst && (__int128_t)point_value(point, key) * cycle_gbps(point) >
                             (__int128_t)point->node_gbps * DECIMAL_ONE) {
        warn_of(
            warnings, key,
            "loads count in phits per cycle, and the nodes' links carry only %.4g; lower it, or raise node_gbps",
            carried);
    } else if (!point->burst && group_count(point) > 1 &&
               (__int128_t)point_value(point, key) * cycle_gbps(point) >
                   (__int128_t)line_gbps(point) * DECIMAL_ONE) {
        warn_of(
            warnings, key,
            "loads count in phits per cycle over all of a node's ports, and those to the network carry only %.4g, so traffic between servers will saturate; lower it",
            (double)line_gbps(point) / (double)cycle_gbps(point));
    }
}

static bool ignores_places(uint32_t traffic) {
    return traffic == TRAFFIC_UNIFORM || traffic == TRAFFIC_RANDOM_PERMUTATION;
}

static void check_lost_nodes(Warnings *warnings) {
    const Point *point = warnings->point;
    bool rests_on_places = false;
    for (unsigned job = 0; job < job_count(point); job++) {
        rests_on_places |= !ignores_places(job_traffic(point, job)) &&
                           job_keys(point, job)->placement != RANKS_RANDOM;
    }
    for (unsigned phase = 1; phase < phase_count(point); phase++) {
        rests_on_places |=
            !ignores_places((uint32_t)point_value(point, key_in_phase(KEY(traffic), phase)));
    }
    if (rests_on_places && has_lost_nodes(point)) {
        warn_of(
            warnings, point->failed_routers != 0 ? KEY(failed_routers) : KEY(failed_links),
            "the nodes that are left are numbered anew, as one group and on no grid, so this traffic is not that of the whole network; compare under uniform traffic or with placement=random");
    }
}

void warn_for_workloads(Warnings *warnings) {
    const Point *point = warnings->point;
    check_lost_nodes(warnings);
    for (unsigned phase = 1; phase < phase_count(point); phase++) {
        check_load(warnings, key_in_phase(KEY(load), phase));
    }
    for (unsigned job = 0; job < job_count(point); job++) {
        const JobKeys *keys = job_keys(point, job);
        check_load(warnings, key_in_job(KEY(load), job));
        EACH_MESSAGE_WARNINGS(IF_CHOSEN, job_traffic(point, job), WARN_IN_JOB)
    }
}
