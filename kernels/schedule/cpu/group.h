// The tuned schedule. A group runs a whole stretch while its state is in cache, and its teams take
// turns by windows.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_GROUP_H
#define ANAX_KERNELS_SCHEDULE_CPU_GROUP_H

#include "kernels/schedule/cpu/stretch.h"
#include "kernels/schedule/cpu/team.h"

MODEL_FN void run_window(Team team, Stamp from, Stamp until) {
    const Design *design = team.first.design;
    for (uint32_t place = 0; from % design->group_window == 0 && place < team.size; place++) {
        prefetch_bytes(member(&team, place).block, design->hot_bytes);
    }
    for (uint32_t cycle = from; cycle < until; cycle++) {
        enter_cycle(&team.first, cycle);
        CYCLE_PHASES(WALK_PHASE, &team)
    }
    for (uint32_t place = 0; design->takes_fingerprints && place < team.size; place++) {
        const Router router = member(&team, place);
        add_fingerprint(&router, from / design->window, 0, 1);
    }
}

MODEL_FN void run_group(const Stretch *stretch, uint32_t group, Copy copy) {
    const Design *design = copy.is_exact ? copy.design : &stretch->network->design;
    const uint32_t routers = design->graph.group_routers;
    uint32_t refilled[TEAM_ROUTERS];
    for (Stamp from = stretch->from; from < stretch->until; from += design->window) {
        for (uint32_t first = 0; first < routers; first += TEAM_ROUTERS) {
            const Team team = {router_view_in(copy, stretch->network, stretch->arena,
                                              group * routers + first, stretch->checkpoint),
                               min_u32(TEAM_ROUTERS, routers - first), design->block_bytes,
                               refilled};
            run_window(team, from, min_u32(from + design->window, stretch->until));
        }
    }
}

#endif
