#include "host/config/rules.h"

#include "core/limits.h"
#include "kernels/routing/table.h"
#include "workloads/table.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

#define END_OF_KEYS SIZE_MAX
#define BLAME(...) ((const size_t[]){__VA_ARGS__, END_OF_KEYS})
#define SHAPE_KEYS KEY(h), KEY(p), KEY(a), KEY(g)

__attribute__((format(printf, 3, 4))) static bool broken(Violation *violation, const size_t *keys,
                                                         const char *format, ...) {
    for (violation->key_count = 0; *keys != END_OF_KEYS; keys++) {
        violation->keys[violation->key_count++] = *keys;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(violation->cause, sizeof violation->cause, format, arguments);
    va_end(arguments);
    return false;
}

static int64_t node_count(const Point *point) {
    return point->p * point->a * point->g;
}

static bool is_prime(int64_t number) {
    for (int64_t divisor = 2; divisor * divisor <= number; divisor++) {
        if (number % divisor == 0) {
            return false;
        }
    }
    return true;
}

static bool shape_holds(const Point *point, Violation *violation) {
    int64_t radix = point->p + point->a - 1 + point->h;
    if (radix > MAX_RADIX) {
        return broken(violation, BLAME(KEY(h), KEY(p), KEY(a)),
                      "the radix p+a-1+h is %" PRId64 ", and at most %d is allowed", radix,
                      MAX_RADIX);
    }
    if (point->g > point->a * point->h + 1) {
        return broken(
            violation, BLAME(KEY(g), KEY(a), KEY(h)),
            "that many groups cannot be wired: each pair needs a link, so g is at most a*h+1 = %" PRId64,
            point->a * point->h + 1);
    }
    if (node_count(point) < 2) {
        return broken(violation, BLAME(SHAPE_KEYS),
                      "the network has 1 node (p*a*g), and needs at least 2");
    }
    return true;
}

static bool has_enough_vcs(const Point *point, size_t key, int64_t needed, Violation *violation) {
    if (point->allow_deadlock || point_value(point, key) >= needed) {
        return true;
    }
    return broken(violation, BLAME(key, KEY(routing)),
                  "too few VCs: this routing needs %s=%" PRId64
                  " to avoid deadlock; allow_deadlock=yes runs it anyway",
                  KEYS[key].name, needed);
}

static bool routing_holds(const Point *point, Violation *violation) {
    const RoutingNeeds *needs = &ROUTING_NEEDS[point->routing];
    if ((needs->traits & USES_INTERMEDIATE) && point->g < 2) {
        return broken(violation, BLAME(KEY(routing), KEY(g)),
                      "this routing detours through another group, so it needs at least 2 groups");
    }
    return has_enough_vcs(point, KEY(local_vcs), needs->local_vcs, violation) &&
           has_enough_vcs(point, KEY(global_vcs), needs->global_vcs, violation);
}

static bool buffer_holds(const Point *point, size_t key, Violation *violation) {
    int64_t packets = point_value(point, key) / point->packet_phits;
    if (packets < 1) {
        return broken(violation, BLAME(key, KEY(packet_phits)),
                      "the buffer is smaller than a packet; it needs at least %" PRId64 " phits",
                      point->packet_phits);
    }
    if (packets > MAX_VC_PACKETS) {
        return broken(violation, BLAME(key, KEY(packet_phits)),
                      "the buffer holds %" PRId64 " packets, and at most %d are allowed", packets,
                      MAX_VC_PACKETS);
    }
    return true;
}

static bool traffic_holds(const Point *point, Violation *violation) {
    int64_t nodes = node_count(point);
    switch (point->traffic) {
    case TRAFFIC_ADV_GLOBAL:
        return point->adv_offset % point->g != 0 ||
               broken(violation, BLAME(KEY(traffic), KEY(adv_offset), KEY(g)),
                      "each group would send to itself; adv_offset must not be a multiple of g");
    case TRAFFIC_ADV_LOCAL:
        return point->adv_offset % point->a != 0 ||
               broken(violation, BLAME(KEY(traffic), KEY(adv_offset), KEY(a)),
                      "each router would send to itself; adv_offset must not be a multiple of a");
    case TRAFFIC_ADV_CONSECUTIVE:
        return point->h <= point->g - 1 ||
               broken(violation, BLAME(KEY(traffic), KEY(h), KEY(g)),
                      "this traffic goes to the next h groups, so g must be at least %" PRId64,
                      point->h + 1);
    case TRAFFIC_SHIFT:
        return point->shift_offset % nodes != 0 ||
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
        return nodes - point->hotspot_targets >= 2 ||
               broken(violation, BLAME(KEY(traffic), KEY(hotspot_targets), SHAPE_KEYS),
                      "at least 2 of the %" PRId64 " nodes must not be targets", nodes);
    default:
        return true;
    }
}

static bool observations_hold(const Point *point, Violation *violation) {
    int64_t shortest = (point->warmup + point->cycles + MAX_INTERVALS - 1) / MAX_INTERVALS;
    if (point->load == VALUE_OF_WORD && (point->interval != 0 || point->links)) {
        return broken(violation, BLAME(KEY(load), KEY(interval), KEY(links)),
                      "a search writes no time series or links; run the load that it finds");
    }
    return point->interval == 0 || point->interval >= shortest ||
           broken(violation, BLAME(KEY(interval), KEY(warmup), KEY(cycles)),
                  "a time series takes at most %d steps, so interval must be at least %" PRId64,
                  MAX_INTERVALS, shortest);
}

bool rules_hold(const Point *point, Violation *violation) {
    return shape_holds(point, violation) && routing_holds(point, violation) &&
           buffer_holds(point, KEY(local_buffer), violation) &&
           buffer_holds(point, KEY(global_buffer), violation) &&
           buffer_holds(point, KEY(injection_buffer), violation) &&
           traffic_holds(point, violation) && observations_hold(point, violation);
}
