// The schedule's side of an agenda: it enters routers that have work of their own, and finds the
// next cycle that has an entry.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_APPOINTMENTS_H
#define ANAX_KERNELS_SCHEDULE_CPU_APPOINTMENTS_H

#include "kernels/schedule/cpu/scan.h"

#include <string.h>

MODEL_FN uint32_t cycle_of_step(const Router *router, Stamp step) {
    return uses(router, HAS_STEPS)
               ? (uint32_t)((uint64_t)step * CHECKPOINT_CYCLES / router->design->interval_steps)
               : step;
}

// Enters the first cycle, from `earliest` on, in which an input or a node of the router is due.
// What lies beyond the next checkpoint is left for that to enter.
MODEL_FN void make_appointment(const Router *router, TeamAgenda *team, uint32_t earliest) {
    uint32_t cycle = cycle_of_step(router, least_stamp(router->wake_at, radix_of(router)));
    if (router->design->graph.classes[NODE_LINKS].ports == 1) {
        cycle = min_u32(cycle, router->create_at[0]);
    } else {
        cycle = min_u32(cycle, least_stamp(router->create_at, first_port_of(router, LOCAL_LINKS)));
    }
    cycle = max_u32(cycle, earliest);
    if (cycle < CHECKPOINT_CYCLES) {
        open_agenda_row(router->design, team, router->checkpoint + cycle)->due |=
            (uint16_t)team_bit(router->here);
    }
}

// The first cycle from `cycle` on whose row has an entry, or `until`. Other threads may be filling
// the rows from `until` on, so it reads none of them.
MODEL_FN uint32_t next_appointment(const Router *router, TeamAgenda *team, uint32_t cycle,
                                   uint32_t until) {
    const Design *design = router->design;
    while (cycle < until) {
        const uint32_t row = agenda_row_of(design, router->checkpoint + cycle);
        const uint8_t *filled = filled_rows(design, team) + row;
        if (*filled) {
            return cycle;
        }
        const uint32_t rows = min_u32(until - cycle, design->agenda_rows - row);
        const uint8_t *found = memchr(filled, 1, rows);
        if (found) {
            return cycle + (uint32_t)(found - filled);
        }
        cycle += rows;
    }
    return until;
}

// That of the router's cycle, which it clears.
MODEL_FN AgendaRow take_agenda_row(const Router *router, TeamAgenda *team) {
    const uint32_t row = agenda_row_of(router->design, current_cycle(router));
    const AgendaRow entries = agenda_rows(team)[row];
    agenda_rows(team)[row] = (AgendaRow){{0}, 0};
    filled_rows(router->design, team)[row] = 0;
    const uint32_t routers =
        entries.marked[0] | entries.marked[1] | entries.marked[2] | entries.due;
    team->visited_routers |= routers;
    team->visits += count_bits(routers);
    return entries;
}

#endif
