// The tuned schedule. A group runs a whole stretch while its state is in cache, and its teams take
// turns by windows.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_GROUP_H
#define ANAX_KERNELS_SCHEDULE_CPU_GROUP_H

#include "kernels/schedule/cpu/stretch.h"
#include "kernels/schedule/cpu/team.h"

// The first from `cycle` on in which the team may have work, or `until`.
MODEL_FN uint32_t next_cycle(const Team *team, uint32_t cycle, uint32_t until) {
    return keeps_agenda(&team->first) ? next_appointment(&team->first, team->agenda, cycle, until)
                                      : cycle;
}

MODEL_FN void run_cycle(Team *team, uint32_t cycle) {
    enter_cycle(&team->first, cycle);
    if (keeps_agenda(&team->first)) {
        const AgendaRow row = take_agenda_row(&team->first, team->agenda);
        team->marked =
            row.marked[0] | (uint64_t)row.marked[1] << 16 | (uint64_t)row.marked[2] << 32;
        team->due = row.due;
    }
    CYCLE_PHASES(WALK_PHASE, team)
    FOR_EACH_PLACE (place, keeps_agenda(&team->first) ? team->due : 0) {
        const Router router = member(team, place);
        make_appointment(&router, team->agenda, cycle + 1);
    }
}

MODEL_FN void run_window(Team team, Stamp from, Stamp until) {
    const Design *design = team.first.design;
    if (keeps_agenda(&team.first)) {
        team.agenda = team_agenda(&team.first, team.first.here);
    } else {
        for (uint32_t place = 0; from % design->group_window == 0 && place < team.size; place++) {
            prefetch_bytes(member(&team, place).block, design->hot_bytes);
        }
    }
    for (uint32_t cycle = from; (cycle = next_cycle(&team, cycle, until)) < until; cycle++) {
        run_cycle(&team, cycle);
    }
    for (uint32_t place = 0; design->takes_fingerprints && place < team.size; place++) {
        if (is_dozer(&team, place)) {
            enter_cycle(&team.first, until);
            rouse_member(&team, place);
            const Router roused = member(&team, place);
            make_appointment(&roused, team.agenda, until);
        }
        const Router router = member(&team, place);
        add_fingerprint(&router, from / design->window, 0, 1);
    }
}

MODEL_FN void run_group(const Stretch *stretch, uint32_t group, Copy copy) {
    const Design *design = copy.is_exact ? copy.design : &stretch->network->design;
    const uint32_t routers = design->graph.group_routers;
    uint32_t refilled[TEAM_ROUTERS];
    // A team that is alone in its group has nobody to take turns with.
    const bool is_alone = (copy.features & HAS_MESSAGES) && design->agenda_rows != 0 &&
                          routers <= TEAM_ROUTERS && !design->takes_fingerprints;
    const uint32_t window = is_alone ? design->group_window : design->window;
    for (Stamp from = stretch->from; from < stretch->until; from += window) {
        for (uint32_t first = 0; first < routers; first += TEAM_ROUTERS) {
            const Team team = {.first =
                                   router_view_in(copy, stretch->network, stretch->arena,
                                                  group * routers + first, stretch->checkpoint),
                               .size = min_u32(TEAM_ROUTERS, routers - first),
                               .block_bytes = design->block_bytes,
                               .refilled = refilled};
            run_window(team, from, min_u32(from + window, stretch->until));
        }
    }
}

#endif
