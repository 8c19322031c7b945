// The rules for phases, bursts and searches.
#include "host/config/violation.h"

#include <inttypes.h>

static bool hotspot_span_holds(const Point *point, Violation *violation) {
    if (point->hotspot_end != 0 && point->hotspot_end <= point->hotspot_start) {
        return broken(violation, BLAME(KEY(hotspot_end), KEY(hotspot_start)),
                      "the hotspot must end after it starts; hotspot_end is a cycle, not a length");
    }
    if (point->hotspot_start >= last_cycle(point)) {
        return broken(violation, BLAME(KEY(hotspot_start)),
                      "the hotspot would never start, since the run ends at cycle %" PRId64,
                      last_cycle(point));
    }
    return true;
}

static bool phase_holds(const Point *point, unsigned phase, Violation *violation) {
    if (!pattern_holds(point, phase_keys(point, phase), rank_count(point, 0), violation)) {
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

// Changes of traffic are timed from cycle 0, so they could fall inside the warm-up.
static bool warmup_holds(const Point *point, Violation *violation) {
    const bool has_hotspot = key_applies(KEY(hotspot_start), point);
    const unsigned repeater = first_job_where(point, job_repeats);
    const size_t change = repeater < MAX_JOBS      ? key_in_job(JOB_KEY(iterations), repeater)
                          : phase_count(point) > 1 ? KEY(later[0].start)
                          : has_hotspot && point->hotspot_start ? KEY(hotspot_start)
                          : has_hotspot && point->hotspot_end   ? KEY(hotspot_end)
                                                                : KEY_COUNT;
    return !finds_own_warmup(point) || change == KEY_COUNT ||
           broken(violation, BLAME(KEY(warmup), change),
                  "warmup=auto needs traffic that does not change: give a number of cycles");
}

bool traffic_holds(const Point *point, Violation *violation) {
    if (!warmup_holds(point, violation)) {
        return false;
    }
    if (point->load == VALUE_OF_WORD && (has_last_packet(point) || phase_count(point) > 1)) {
        const size_t cause = point->burst ? KEY(burst)
                             : phase_count(point) > 1
                                 ? KEY(later[0].start)
                                 : key_in_job(KEY(traffic), first_job_where(point, job_has_end));
        return broken(violation, BLAME(KEY(load), cause),
                      "a search needs steady traffic, without bursts or phases or a job that ends");
    }
    if (point->load == VALUE_OF_WORD && (point->hotspot_start || point->hotspot_end)) {
        return broken(violation, BLAME(KEY(load), KEY(hotspot_start), KEY(hotspot_end)),
                      "a search needs steady traffic, with a hotspot that neither starts nor ends");
    }
    bool holds = hotspot_span_holds(point, violation);
    for (unsigned phase = 0; holds && phase < phase_count(point); phase++) {
        holds = phase_holds(point, phase, violation);
    }
    return holds;
}
