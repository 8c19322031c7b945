// The workloads' RULE rows.
#include "host/config/node_list.h"
#include "host/config/violation.h"
#include "workloads/list/application.h"
#include "workloads/list/source.h"

#include <inttypes.h>

#define CHECK_RULE(holds, ...)                 \
    if (!(holds)) {                            \
        return broken(violation, __VA_ARGS__); \
    }
#define CHECK_CHOSEN(is_chosen, rules, ...) \
    if (is_chosen) {                        \
        rules(CHECK_RULE)                   \
    }

// A search may try any load up to 1.
static bool pauses_hold(const Point *point, const TrafficKeys *keys, Violation *violation) {
    if (keys->on_cycles < DECIMAL_ONE) {
        return broken(violation, BLAME(KEY(on_cycles)), "on_cycles must be 0, or at least 1");
    }
    const int64_t load = keys->load == VALUE_OF_WORD ? DECIMAL_ONE : keys->load;
    const bool floods = keys->traffic == TRAFFIC_HOTSPOT && keys->hotspot_load > load;
    // The margin is for means such as 1/0.3, which a decimal cannot hold.
    const int64_t most = point->packet_phits * (DECIMAL_ONE + DECIMAL_ONE / 1000000);
    return peak_load(keys, floods ? keys->hotspot_load : load) <= most ||
           broken(violation,
                  BLAME(floods ? KEY(hotspot_load) : KEY(load), KEY(on_cycles), KEY(off_cycles),
                        KEY(packet_phits)),
                  "a node creates at most one packet in a cycle, so with these pauses its load "
                  "can be at most %.4g",
                  (double)point->packet_phits * (double)keys->on_cycles /
                      (double)(keys->on_cycles + keys->off_cycles));
}

bool pattern_holds(const Point *point, const TrafficKeys *keys, int64_t ranks,
                   Violation *violation) {
    EACH_PATTERN_RULES(CHECK_CHOSEN, keys->traffic, )
    return !pauses(keys) || pauses_hold(point, keys, violation);
}

bool nodes_are_known(const Point *point, unsigned job, Violation *violation) {
    const JobKeys *keys = job_keys(point, job);
    EACH_MESSAGE_NODES_RULES(CHECK_CHOSEN, job_traffic(point, job), )
    return true;
}

bool messages_hold(const Point *point, unsigned job, int64_t ranks, Violation *violation) {
    const JobKeys *keys = job_keys(point, job);
    EACH_MESSAGE_RULES(CHECK_CHOSEN, job_traffic(point, job), )
    return true;
}
