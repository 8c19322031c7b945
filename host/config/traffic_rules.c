// The rules for traffic patterns, phases and bursts.
#include "host/config/violation.h"
#include "workloads/table.h"

#include <inttypes.h>

static bool is_prime(int64_t number) {
    for (int64_t divisor = 2; divisor * divisor <= number; divisor++) {
        if (number % divisor == 0) {
            return false;
        }
    }
    return true;
}

static bool pattern_holds(const Point *point, const TrafficKeys *keys, Violation *violation) {
    int64_t nodes = node_count(point);
    switch (keys->traffic) {
    case TRAFFIC_ADV_GLOBAL:
        return keys->adv_offset % point->g != 0 ||
               broken(violation, BLAME(KEY(traffic), KEY(adv_offset), KEY(g)),
                      "each group would send to itself; adv_offset must not be a multiple of g");
    case TRAFFIC_ADV_LOCAL:
        return keys->adv_offset % point->a != 0 ||
               broken(violation, BLAME(KEY(traffic), KEY(adv_offset), KEY(a)),
                      "each router would send to itself; adv_offset must not be a multiple of a");
    case TRAFFIC_ADV_MIX:
        if (keys->global_share < DECIMAL_ONE && point->a < 2) {
            return broken(violation, BLAME(KEY(traffic), KEY(global_share), KEY(a)),
                          "packets within a group go to its next router, so a must be at least 2");
        }
        return keys->global_share == 0 || keys->adv_offset % point->g != 0 ||
               broken(violation, BLAME(KEY(traffic), KEY(adv_offset), KEY(g)),
                      "each group would send to itself; adv_offset must not be a multiple of g");
    case TRAFFIC_ADV_CONSECUTIVE:
        return point->h <= point->g - 1 ||
               broken(violation, BLAME(KEY(traffic), KEY(h), KEY(g)),
                      "this traffic goes to the next h groups, so g must be at least %" PRId64,
                      point->h + 1);
    case TRAFFIC_SHIFT:
        return keys->shift_offset % nodes != 0 ||
               broken(
                   violation, BLAME(KEY(traffic), KEY(shift_offset), SHAPE_KEYS),
                   "each node would send to itself; shift_offset must not be a multiple of the %" PRId64
                   " nodes",
                   nodes);
    case TRAFFIC_TRANSPOSE:
        return !is_prime(nodes) ||
               broken(violation, BLAME(KEY(traffic), SHAPE_KEYS),
                      "%" PRId64 " nodes form no matrix; p*a*g must not be prime", nodes);
    case TRAFFIC_BIT_REVERSAL:
        return nodes >= 3 ||
               broken(violation, BLAME(KEY(traffic), SHAPE_KEYS),
                      "both nodes would send to themselves; this traffic needs at least 3 nodes");
    case TRAFFIC_HOTSPOT:
        return nodes - keys->hotspot_targets >= 2 ||
               broken(violation, BLAME(KEY(traffic), KEY(hotspot_targets), SHAPE_KEYS),
                      "at least 2 of the %" PRId64 " nodes must not be targets", nodes);
    default:
        return true;
    }
}

static bool phase_holds(const Point *point, unsigned phase, Violation *violation) {
    if (!pattern_holds(point, phase_keys(point, phase), violation)) {
        for (size_t *key = violation->keys; key < violation->keys + violation->key_count; key++) {
            *key = *key >= KEY(traffic) && *key <= KEY(load) ? key_in_phase(*key, phase) : *key;
        }
        return false;
    }
    if (phase == 0) {
        return true;
    }
    const size_t start = key_in_phase(KEY(traffic), phase) - 1;
    if (phase > 1 && point_value(point, start) <= point_value(point, start - KEYS_IN_PHASE)) {
        return broken(violation, BLAME(start, start - KEYS_IN_PHASE),
                      "each phase must start after the one before");
    }
    return point_value(point, start) < last_cycle(point) ||
           broken(violation,
                  point->burst ? BLAME(start, KEY(max_cycles))
                               : BLAME(start, KEY(warmup), KEY(cycles)),
                  "the phase would never start, since the run ends at cycle %" PRId64,
                  last_cycle(point));
}

bool traffic_holds(const Point *point, Violation *violation) {
    if (point->load == VALUE_OF_WORD && (point->burst || phase_count(point) > 1)) {
        return broken(violation, BLAME(KEY(load), point->burst ? KEY(burst) : KEY(later[0].start)),
                      "a search needs steady traffic, without bursts or phases");
    }
    bool holds = true;
    for (unsigned phase = 0; holds && phase < phase_count(point); phase++) {
        holds = phase_holds(point, phase, violation);
    }
    return holds;
}
