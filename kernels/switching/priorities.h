// Jobs of different priority get VCs of their own at every port, and are served by rank or by
// weight. Level 0 has the highest priority and the first VCs.
#ifndef ANAX_KERNELS_SWITCHING_PRIORITIES_H
#define ANAX_KERNELS_SWITCHING_PRIORITIES_H

#include "kernels/state/pipeline_calls.h"

// clang-format off
#define priorities_WANTED (priority_levels(point) > 1)

#define PRIORITIES_FIT(RULE, key) \
    RULE(point->key * priority_levels(point) <= MAX_VCS, BLAME(KEY(key), JOB_KEY(priority)), \
        "each of the %u priorities has these VCs to itself, and a port has at most %d", priority_levels(point), MAX_VCS)

#define priorities_RULES(RULE) \
    RULE(!routing_has(point->routing, USES_ESCAPE), BLAME(KEY(routing), JOB_KEY(priority)), \
        "priorities need VCs of their own, and this routing has one escape for all; choose another routing") \
    PRIORITIES_FIT(RULE, local_vcs) PRIORITIES_FIT(RULE, global_vcs) PRIORITIES_FIT(RULE, injection_vcs)

#define priorities_READS(READ) \
    READ(priority_service, service) \
    READ(first_job.priority, priorities[0]) READ(first_job.priority_weight, weights[0]) \
    READ(jobs[0].keys.priority, priorities[1]) READ(jobs[0].keys.priority_weight, weights[1]) \
    READ(jobs[1].keys.priority, priorities[2]) READ(jobs[1].keys.priority_weight, weights[2]) \
    READ(jobs[2].keys.priority, priorities[3]) READ(jobs[2].keys.priority_weight, weights[3])
// clang-format on

enum {
    PASS_OF_PHIT = 1 << 14, // At a weight of 1.
    SAVED_FLITS = 16        // The service that a level which could not send may catch up on.
};

typedef struct {
    uint8_t priorities[MAX_JOBS], weights[MAX_JOBS], level_of_job[MAX_JOBS];
    uint16_t strides[MAX_JOBS]; // For each level: what a phit adds to its pass.
    uint32_t service, levels, passes_offset;
} priorities_Settings;

// Stride scheduling: at each output, the level with the least pass goes first. Passes count from
// that of the last level served.
MODEL_FN int32_t *passes_at(const Router *router, uint32_t output) {
    const priorities_Settings *own = SETTINGS(router, priorities);
    return (int32_t *)hot_part(router, own->passes_offset) + (size_t)output * own->levels;
}

MODEL_FN uint32_t level_of_vc(const Router *router, uint32_t port, uint32_t vc) {
    return vc / class_of(router, &router->ports[port])->level_vcs;
}

MODEL_FN uint32_t priorities_on_level(const Router *router, uint32_t job) {
    return SETTINGS(router, priorities)->level_of_job[job];
}

MODEL_FN uint32_t first_vc_of_level(const Router *router, uint32_t port, uint32_t level) {
    return is_node_port(router, port) ? 0
                                      : level * class_of(router, &router->ports[port])->level_vcs;
}

MODEL_FN void priorities_on_planned(const Router *router, uint32_t port, uint32_t vc,
                                    const Packet *packet UNUSED, Plan *plan) {
    const uint32_t level = level_of_vc(router, port, vc);
    const PortRange detours = on_ways(router, plan).detours;
    if (detours.first < detours.end) {
        plan->detour.vc =
            (uint8_t)(plan->detour.vc + first_vc_of_level(router, detours.first, level));
    }
    plan->hop.vc = (uint8_t)(plan->hop.vc + first_vc_of_level(router, plan->hop.port, level));
}

MODEL_FN uint32_t priorities_on_precedence(const Router *router, uint32_t port, uint32_t vc,
                                           uint32_t output) {
    const priorities_Settings *own = SETTINGS(router, priorities);
    const uint32_t level = level_of_vc(router, port, vc);
    if (own->service == SERVICE_STRICT) {
        return level;
    }
    const int32_t *passes = passes_at(router, output);
    uint32_t ahead = 0;
    ROLLED for (uint32_t other = 0; other < own->levels; other++) {
        ahead += passes[other] < passes[level];
    }
    return ahead;
}

MODEL_FN bool priorities_on_outranks(const Router *router, uint32_t job, uint32_t other) {
    return SETTINGS(router, priorities)->service == SERVICE_STRICT &&
           priorities_on_level(router, job) < priorities_on_level(router, other);
}

MODEL_FN void priorities_on_granted(const Router *router, uint32_t port, Hop hop, uint32_t phits) {
    const priorities_Settings *own = SETTINGS(router, priorities);
    if (own->service == SERVICE_STRICT || is_lane(router, hop.vc)) {
        return;
    }
    const uint32_t level = level_of_vc(router, port, router->ports[port].requesting_vc);
    int32_t *passes = passes_at(router, hop.port);
    const int64_t served = passes[level];
    ROLLED for (uint32_t other = 0; other < own->levels; other++) {
        const int64_t most =
            (int64_t)SAVED_FLITS * router->design->flit_phits * own->strides[other];
        const int64_t pass = passes[other] - served;
        passes[other] = (int32_t)(pass < -most ? -most : pass > most ? most : pass);
    }
    passes[level] = (int32_t)(phits * own->strides[level]);
}

#ifndef ANAX_DEVICE_CODE
// Jobs of one priority add up their weights.
static inline void priorities_on_configure(Network *network) {
    priorities_Settings *own = SETTINGS_IN(network, priorities);
    for (uint32_t priority = MAX_PRIORITY + 1; priority-- > 0;) {
        uint32_t weight = 0;
        for (uint32_t job = 0; job < network->job_count; job++) {
            if (own->priorities[job] == priority) {
                own->level_of_job[job] = (uint8_t)own->levels;
                weight += own->weights[job];
            }
        }
        if (weight != 0) {
            own->strides[own->levels++] = (uint16_t)((PASS_OF_PHIT + weight / 2) / weight);
        }
    }
    Graph *graph = &network->design.graph;
    for (LinkClass *links = graph->classes; links < graph->classes + graph->class_count; links++) {
        links->vcs = links->level_vcs * own->levels;
    }
}

static inline void priorities_on_lay_out(Network *network, Room *room) {
    priorities_Settings *own = SETTINGS_IN(network, priorities);
    const uint64_t levels = own->service == SERVICE_WEIGHTED ? own->levels : 0;
    own->passes_offset = claim_hot(room, network->design.graph.radix * levels * sizeof(int32_t));
}
#endif

#endif
