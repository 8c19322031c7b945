// Warnings about buffers that hold one flow below its link's speed.
#include "host/config/buffers.h"
#include "host/config/dimensions.h"
#include "host/config/warnings.h"

#include <inttypes.h>
#include <math.h>

// The VCs that one flow can use at the hop that has fewest.
static int64_t vcs_of_flow(const Point *point, uint32_t link_class) {
    const int64_t vcs = link_class == LOCAL_LINKS ? point->local_vcs : point->global_vcs;
    const int64_t classes = (int64_t)min_u64((uint64_t)vcs, routed_vcs(point, link_class));
    return routing_has(point->routing, USES_ESCAPE) ? vcs
           : point->vc_choice == VC_CHOICE_ANY      ? vcs / classes
           : point->vc_choice == VC_CHOICE_FLEX     ? vcs - classes + 1
                                                    : 1;
}

// The share of a link that one flow's credits allow. A slow link carries less in a round trip,
// which its flits' lag lengthens.
static double covered_share(const Point *point, size_t key, uint32_t link_class) {
    const int64_t flit = flit_phits_of(point);
    const int64_t room = point_value(point, key) / flit * flit * vcs_of_flow(point, link_class);
    const double rate =
        (double)(link_class == LOCAL_LINKS ? point->local_gbps : point->global_gbps) /
        (double)cycle_gbps(point);
    return (double)room / ((double)(round_trip_of(point, key) - flit) * rate + (double)flit);
}

static int64_t uncovered_trip(const Point *point, size_t key, uint32_t link_class) {
    const Graph graph = outline_of(point);
    return uses_links(&graph, link_class) && covered_share(point, key, link_class) < 1
               ? round_trip_of(point, key)
               : 0;
}

int64_t credit_period(const Point *point) {
    const int64_t local = uncovered_trip(point, KEY(local_buffer), LOCAL_LINKS);
    const int64_t global = uncovered_trip(point, KEY(global_buffer), GLOBAL_LINKS);
    return local > global ? local : global;
}

static void check_links(Warnings *warnings, size_t key, uint32_t link_class) {
    const Point *point = warnings->point;
    const int64_t trip = uncovered_trip(point, key, link_class);
    if (trip != 0) {
        warn_of(warnings, key,
                "below the link's round trip of %" PRId64 " cycles, so a flow gets at most %.0f"
                "%% of the link; use %s=auto, or %" PRId64,
                trip, ceil(100 * covered_share(point, key, link_class) - 1e-9), KEYS[key].name,
                needed_buffer(point, key));
    }
}

// No key sizes the buffers of the classes that a topology adds. Those of a file have no slots yet,
// and get the room of its global links, which are the longest.
static void check_further_links(Warnings *warnings, const Graph *graph) {
    const Point *point = warnings->point;
    for (uint32_t each = USUAL_LINK_CLASSES; each < graph->class_count; each++) {
        const LinkClass *links = &graph->classes[each];
        const int64_t room = links->slots * flit_phits_of(point);
        if (links->path_links && links->slots != 0 && room < credit_cycles(point, links->latency)) {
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
    check_links(warnings, KEY(local_buffer), LOCAL_LINKS);
    check_links(warnings, KEY(global_buffer), GLOBAL_LINKS);
    check_further_links(warnings, &graph);
    const int64_t needed = needed_buffer(point, KEY(injection_buffer));
    if (point->injection_buffer < needed) {
        warn_of(warnings, KEY(injection_buffer),
                "too small to cover router_delay, so a node cannot fill its link; use "
                "injection_buffer=auto, or %" PRId64,
                needed);
    }
}
