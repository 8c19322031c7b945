// Tells a CPU in which cycles a router has work, so that it need not look at the others. It is a
// hint, and a GPU leaves it untouched.
//
// Each team has a ring with a row for each cycle, at least as long as its wires' rings. A sender
// enters the router whose wire it has marked, and the schedule those that have work of their own.
#ifndef ANAX_KERNELS_STATE_AGENDA_H
#define ANAX_KERNELS_STATE_AGENDA_H

#include "kernels/state/dispatch.h"

enum {
    TEAM_ROUTERS = 16,
    AGENDA_COLUMNS = 3 // One for local links, one for global ones, and one for any further class.
};

// A bit for each router of the team.
typedef struct ALIGNED(8) {
    uint16_t marked[AGENDA_COLUMNS];
    uint16_t due;
} AgendaRow;

// Its rows follow it, and then a byte for each that says whether the row has an entry.
typedef struct ALIGNED(CACHE_LINE) {
    // Since the last checkpoint.
    uint32_t visited_routers, visits;
    uint32_t dozers; // The routers whose nodes doze: see schedule/cpu/dozing.h.
} TeamAgenda;

// What a router, or a group, added to the last checkpoint that looked at it.
typedef struct {
    uint64_t holds_until; // Unless a router is visited, checkpoints before this would add the same.
    uint64_t visits;      // Of a group, in the interval that ended there.
    Progress part;
} Standing;

// It follows the routers' blocks. After it come a byte for each group that says whether the group
// is awake, the teams' agendas, and a Standing for each group and then for each router.
typedef struct ALIGNED(CACHE_LINE) {
    bool is_shared; // Several threads are running groups.
    Progress total; // Of the groups' standings.
} Agenda;

MODEL_FN bool keeps_agenda(const Router *router UNUSED) {
#ifdef ANAX_DEVICE_CODE
    return false;
#else
    return uses(router, HAS_MESSAGES) && router->design->agenda_rows != 0;
#endif
}

MODEL_FN bool keeps_agenda_on_adapters(const Router *router) {
    return HAS_MODULE(router, adapters) && keeps_agenda(router);
}

#ifndef ANAX_DEVICE_CODE
MODEL_FN uint32_t teams_in_group(const Design *design) {
    return (design->graph.group_routers + TEAM_ROUTERS - 1) / TEAM_ROUTERS;
}

// From the Agenda to a team's, which is counted among all the groups'.
MODEL_FN size_t team_agenda_offset(const Design *design, uint32_t team) {
    return sizeof(Agenda) + round_up(design->graph.groups, CACHE_LINE) +
           team * (sizeof(TeamAgenda) + design->agenda_rows * (sizeof(AgendaRow) + 1));
}

MODEL_FN size_t standings_offset(const Design *design) {
    return team_agenda_offset(design, design->graph.groups * teams_in_group(design));
}

// These three take the view of any router.
MODEL_FN Agenda *agenda_of(const Router *router) {
    return (Agenda *)block_of(router, router->design->graph.routers);
}

// A group that is not awake has no entry in its agendas.
MODEL_FN uint8_t *awake_groups(const Router *router) {
    return (uint8_t *)(agenda_of(router) + 1);
}

MODEL_FN TeamAgenda *team_agenda(const Router *router, Address member) {
    const uint32_t team =
        address_group(member) * teams_in_group(router->design) +
        (teams_in_group(router->design) > 1) * address_router(member) / TEAM_ROUTERS;
    return (TeamAgenda *)((uint8_t *)agenda_of(router) + team_agenda_offset(router->design, team));
}

MODEL_FN uint32_t team_bit(Address member) {
    return 1U << address_router(member) % TEAM_ROUTERS;
}

MODEL_FN uint32_t agenda_row_of(const Design *design, uint64_t cycle) {
    return (uint32_t)cycle & (design->agenda_rows - 1);
}

MODEL_FN AgendaRow *agenda_rows(TeamAgenda *team) {
    return (AgendaRow *)(team + 1);
}

MODEL_FN uint8_t *filled_rows(const Design *design, TeamAgenda *team) {
    return (uint8_t *)(agenda_rows(team) + design->agenda_rows);
}

// For the caller to fill.
MODEL_FN AgendaRow *open_agenda_row(const Design *design, TeamAgenda *team, uint64_t cycle) {
    network_store8(filled_rows(design, team) + agenda_row_of(design, cycle), 1);
    return agenda_rows(team) + agenda_row_of(design, cycle);
}

MODEL_FN uint32_t agenda_column(uint32_t link_class) {
    return min_u32(link_class - LOCAL_LINKS, AGENDA_COLUMNS - 1);
}
#endif

// For a mark that reaches this port's peer in the cycle `arrival`.
MODEL_FN void enter_mark(const Router *router UNUSED, const Port *port UNUSED,
                         uint64_t arrival UNUSED) {
#ifndef ANAX_DEVICE_CODE
    const Graph *graph = &router->design->graph;
    const Address peer = router_address(graph, port->peer_router);
    const uint32_t link_class = port->link_class;
    uint16_t *marked = open_agenda_row(router->design, team_agenda(router, peer), arrival)->marked +
                       agenda_column(link_class);
    if (link_class != LOCAL_LINKS || graph->has_loose_groups ||
        graph->classes[LOCAL_LINKS].joins_groups) {
        uint8_t *is_awake = awake_groups(router) + address_group(peer);
        if (!network_load8(is_awake)) {
            network_store8(is_awake, true);
        }
        if (agenda_of(router)->is_shared) {
            __atomic_fetch_or(marked, (uint16_t)team_bit(peer), __ATOMIC_RELAXED);
            return;
        }
    }
    *marked |= (uint16_t)team_bit(peer);
#endif
}

#endif
