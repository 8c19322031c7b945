// Lets a hop take the emptiest of several VCs, in place of the one that its routing names.
//
// `any` divides a port's VCs among the routing's classes, so packets wait for the same classes as
// before. FlexVC puts the spare VCs first in the routing's order. A packet may take any VC up to
// the highest from which its path can still ascend, and it is always free to wait for that one.
#ifndef ANAX_KERNELS_SWITCHING_VC_RANGES_H
#define ANAX_KERNELS_SWITCHING_VC_RANGES_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
// A routing with an escape takes any VC by itself.
#define vc_ranges_WANTED (point->vc_choice == VC_CHOICE_FLEX || (point->vc_choice == VC_CHOICE_ANY && !(features & USES_ESCAPE)))

#define vc_ranges_KEYS(KEY) \
    KEY(vc_choice, ALWAYS, USUALLY(VC_CHOICE_FIXED), \
        ONE_OF(WORDS("fixed", "any", "flex"), WORDS( \
            "The one VC that the routing names.", \
            "The emptiest free VC of the hop's class. The routing's classes share out a port's VCs.", \
            "FlexVC: the emptiest VC from which the rest of the path can still ascend. Cut-through only.")), \
        .help = "Which VCs a hop may take.")

#define vc_ranges_RULES(RULE) \
    RULE(point->vc_choice != VC_CHOICE_FLEX || point->flow_control != FLOW_CONTROL_WORMHOLE, \
        BLAME(KEY(vc_choice), KEY(flow_control)), \
        "FlexVC can deadlock under wormhole, since it steps back to lower VCs; use flow_control=vct or vc_choice=any") \
    RULE(!routing_has(point->routing, USES_ESCAPE), BLAME(KEY(vc_choice), KEY(routing)), \
        "FlexVC needs VCs that ascend, and this routing already takes any; use vc_choice=any")

#define vc_ranges_READS(READ) READ(vc_choice, choice)
// clang-format on

typedef struct {
    uint32_t choice;
} vc_ranges_Settings;

MODEL_FN uint8_t vc_range(const Router *router, const Packet *packet, Hop hop, uint32_t port) {
    const LinkClass *links = class_of(router, &router->ports[port]);
    const uint32_t vcs = links->level_vcs, classes = links->routed_vcs;
    if (is_node_port(router, port)) {
        return 0;
    }
    if (SETTINGS(router, vc_ranges)->choice == VC_CHOICE_ANY) {
        const uint32_t bottom = hop.vc * vcs / classes, top = (hop.vc + 1U) * vcs / classes - 1;
        return (uint8_t)((top - bottom) << VC_RANGE_SHIFT | top);
    }
    const uint32_t top =
        min_u32(vcs - classes + hop.vc + on_skipped_vcs(router, packet, hop), vcs - 1);
    return (uint8_t)(top << VC_RANGE_SHIFT | top);
}

MODEL_FN void vc_ranges_on_planned(const Router *router, uint32_t port UNUSED, uint32_t vc UNUSED,
                                   const Packet *packet, Plan *plan) {
    const PortRange detours = on_ways(router, plan).detours;
    if (detours.first < detours.end) {
        plan->detour.vc = vc_range(router, packet, plan->detour, detours.first);
    }
    plan->hop.vc = vc_range(router, packet, plan->hop, plan->hop.port);
}

#ifndef ANAX_DEVICE_CODE
static inline void vc_ranges_on_configure(Network *network) {
    network->design.features |= HAS_VC_RANGES;
}
#endif

#endif
