// Warnings about buffers that hold one flow below its link's speed.
#include "host/config/buffers.h"
#include "host/config/dimensions.h"
#include "host/config/warnings.h"

#include <inttypes.h>

// A flow keeps to one VC, except under a routing with an escape, which takes any.
static int64_t room_of_flow(const Point *point, size_t key) {
    const int64_t flit = flit_phits_of(point);
    const int64_t vcs = key == KEY(local_buffer) ? point->local_vcs : point->global_vcs;
    return point_value(point, key) / flit * flit *
           (routing_has(point->routing, USES_ESCAPE) ? vcs : 1);
}

static int64_t uncovered_trip(const Point *point, uint32_t link_class, size_t key) {
    const Graph graph = outline_of(point);
    const int64_t trip = round_trip_of(point, key);
    return uses_links(&graph, link_class) && room_of_flow(point, key) < trip ? trip : 0;
}

int64_t credit_period(const Point *point) {
    const int64_t local = uncovered_trip(point, LOCAL_LINKS, KEY(local_buffer));
    const int64_t global = uncovered_trip(point, GLOBAL_LINKS, KEY(global_buffer));
    return local > global ? local : global;
}

static void check_links(Warnings *warnings, size_t key) {
    const Point *point = warnings->point;
    const int64_t room = room_of_flow(point, key), trip = round_trip_of(point, key);
    if (room < trip) {
        warn_of(warnings, key,
                "below the link's round trip of %" PRId64 " cycles, so a flow gets at most %" PRId64
                "%% of the link; use %s=auto, or %" PRId64,
                trip, (100 * room + trip - 1) / trip, KEYS[key].name, needed_buffer(point, key));
    }
}

// No key sizes the buffers of the classes that a topology adds.
static void check_further_links(Warnings *warnings, const Graph *graph) {
    const Point *point = warnings->point;
    for (uint32_t each = USUAL_LINK_CLASSES; each < graph->class_count; each++) {
        const LinkClass *links = &graph->classes[each];
        const int64_t room = links->slots * flit_phits_of(point);
        if (links->path_links && room < credit_cycles(point, links->latency)) {
            warn_of(warnings, KEY(topology),
                    "its link class %u has buffers of %" PRId64
                    " phits, below the round trip of %" PRId64
                    " cycles; shorten those links, or lengthen the flits",
                    each, room, credit_cycles(point, links->latency));
            return;
        }
    }
}

void warn_of_small_buffers(Warnings *warnings) {
    const Point *point = warnings->point;
    const Graph graph = outline_of(point);
    if (uses_links(&graph, LOCAL_LINKS)) {
        check_links(warnings, KEY(local_buffer));
    }
    if (uses_links(&graph, GLOBAL_LINKS)) {
        check_links(warnings, KEY(global_buffer));
    }
    check_further_links(warnings, &graph);
    const int64_t needed = needed_buffer(point, KEY(injection_buffer));
    if (point->injection_buffer < needed) {
        warn_of(warnings, KEY(injection_buffer),
                "too small to cover router_delay, so a node cannot fill its link; use "
                "injection_buffer=auto, or %" PRId64,
                needed);
    }
}
