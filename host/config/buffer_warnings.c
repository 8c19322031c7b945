// Warnings about buffers that hold one flow below its link's speed.
#include "host/config/buffers.h"
#include "host/config/dimensions.h"
#include "host/config/warnings.h"

#include <inttypes.h>

// A flow keeps to one VC, except under a routing with an escape, which takes any.
static void check_links(Warnings *warnings, size_t key, int64_t vcs) {
    const Point *point = warnings->point;
    const int64_t flit = flit_phits_of(point), trip = round_trip_of(point, key);
    const int64_t room = point_value(point, key) / flit * flit *
                         (routing_has(point->routing, USES_ESCAPE) ? vcs : 1);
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
        check_links(warnings, KEY(local_buffer), point->local_vcs);
    }
    if (uses_links(&graph, GLOBAL_LINKS)) {
        check_links(warnings, KEY(global_buffer), point->global_vcs);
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
