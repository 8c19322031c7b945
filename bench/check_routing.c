#include "bench/check_routing.h"

#include "bench/transcript.h"
#include "host/engine/compile.h"
#include "host/engine/walks.h"

#include <inttypes.h>

static bool tell_of_cycles(const Point *point, const Walks *walks) {
    if (!walks->of_all.has_cycle) {
        say("Deadlock: the channels form no cycle, among %" PRIu64 " dependencies.\n",
            walks->dependencies);
        return true;
    }
    if (walks->of_awaited.has_cycle) {
        say("Deadlock: POSSIBLE, since packets can wait for each other in this CYCLE:\n  %s\n"
            "  Give one of those hops a higher VC, or forbid it.\n",
            walks->of_awaited.words.message);
        return false;
    }
    const bool has_worms = point->flow_control == FLOW_CONTROL_WORMHOLE;
    say("Deadlock: %s this cycle, of hops that on_choose gives up for a plan's first:\n  %s\n%s",
        has_worms ? "POSSIBLE under wormhole, in" : "none under cut-through, despite",
        walks->of_all.words.message,
        has_worms ? "  Declare ANAX_NEEDS_CUT_THROUGH(), and use flow_control=vct.\n"
                  : "  The first hops form no cycle. Under wormhole that is not enough.\n");
    return !has_worms;
}

bool check_routing(const Point *point, const Engine *engine, bool is_quick) {
    const Instance instance = instance_of(point, true);
    const CpuCode *code = engine_cpu_code(engine, &instance.network.design);
    Walks walks;
    if (code == NULL || instance.network.fault) {
        return false; // The run has said why.
    }
    if (!walk_routing(instance, code->steps, is_quick, &walks)) {
        remark("out of memory; check the routing on a smaller network");
        return false;
    }
    if (*walks.fault.message) {
        say("Delivery: FAILED, after %" PRIu64 " packets that arrived:\n  %s\n", walks.packets,
            walks.fault.message);
        return false;
    }
    say("Delivery: all %" PRIu64
        " packets arrive, between %s pairs of %u nodes, in at most %u hops.\n",
        walks.packets, walks.has_all_pairs ? "all" : "random",
        instance.network.design.graph.terminals, walks.longest_path);
    const bool is_safe = tell_of_cycles(point, &walks);
    if (is_safe && !walks.is_saturated) {
        say("  New dependencies were still turning up, so a cycle may have been missed. Check a "
            "smaller network too.\n");
    }
    return is_safe;
}
