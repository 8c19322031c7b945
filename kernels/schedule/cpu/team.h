// One cycle of a team: neighbouring routers of a group, which go through each phase together.
//
// A router has only an event or two in a phase. A list of the whole team's makes loops that a
// processor can predict, and whose turns it can overlap.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_TEAM_H
#define ANAX_KERNELS_SCHEDULE_CPU_TEAM_H

#include "kernels/schedule/cpu/appointments.h"
#include "kernels/schedule/cpu/members.h"
#include "kernels/schedule/cpu/prefetch.h"
#include "kernels/schedule/phases.h"

enum {
    LIST_ROOM = TEAM_ROUTERS * MAX_RADIX + VECTOR_PORTS
};

MODEL_FN TeamPort *list_if(TeamPort *end, TeamPort entry, bool is_listed) {
    *end = entry;
    return end + is_listed;
}

MODEL_FN WireEntry *entry_at(const Router *router, const LinkClass *links, size_t row_offset,
                             uint32_t place) {
    return splits_wire_rows(router)
               ? wire_entry(router, router->block, links, current_cycle(router), place)
               : (WireEntry *)(router->block + row_offset) + place;
}

// These lists hold a port's place in its class.
MODEL_FN void walk_link_class(Team *team, uint32_t link_class, CreditStep *credit, FlitStep *flit) {
    const bool has_agenda = keeps_agenda(&team->first);
    const uint32_t marked =
        has_agenda ? (uint16_t)(team->marked >> TEAM_ROUTERS * agenda_column(link_class)) : 0U;
    if (has_agenda && marked == 0) {
        return;
    }
    const LinkClass links = team->first.design->graph.classes[link_class];
    TeamPort flits[LIST_ROOM], credits[LIST_ROOM];
    TeamPort *flits_end = flits, *credits_end = credits;
    uint8_t *rows = (uint8_t *)wire_row(team->first.block, &links, current_cycle(&team->first));
    const size_t row_offset = (size_t)(rows - team->first.block);
    FOR_EACH_PLACE (place, marked) {
        const Router router = member(team, place);
        const uint32_t ports =
            first_port_of(&router, link_class + 1) - first_port_of(&router, link_class);
        for (uint32_t first = 0; first < ports; first += VECTOR_PORTS) {
            const Marks marks = scan_wire(entry_at(&router, &links, row_offset, first));
            flits_end = list_ports(flits_end, team_port(place, first), marks.flits);
            credits_end = list_ports(credits_end, team_port(place, first), marks.credits);
        }
    }
    for (uint32_t first = 0; !has_agenda && first < links.ports; first += VECTOR_PORTS) {
        const uint8_t *entries = rows + first * sizeof(WireEntry);
        const uint32_t end = team_port(team->size, 0);
#pragma GCC unroll 4
        for (uint32_t ports = first; ports < end;
             ports += team_port(1, 0), entries += team->block_bytes) {
            const Marks marks = scan_wire((const WireEntry *)entries);
            __builtin_prefetch(entries + (size_t)2 * CACHE_LINE); // The rows of later cycles.
            flits_end = list_ports(flits_end, ports, marks.flits);
            credits_end = list_ports(credits_end, ports, marks.credits);
        }
    }
    // With one kind of router, this spares each turn of the loops a look-up.
    const uint32_t usual_first = team->first.design->graph.kinds[0].first_port[link_class];
#define PORT_AT(router, entry) \
    (port_of(entry) +          \
     (uses(&(router), HAS_ROUTER_KINDS) ? first_port_of(&(router), link_class) : usual_first))
    for (const TeamPort *each = flits; each < flits_end; each++) {
        const Router router = member(team, place_of(*each));
        prefetch_arrival(&router, PORT_AT(router, *each),
                         likely_vc(&router, entry_at(&router, &links, row_offset, port_of(*each))));
    }
    for (const TeamPort *each = credits; each < credits_end; each++) {
        const uint32_t place = place_of(*each);
        const Router router = member(team, place);
        const uint32_t port = PORT_AT(router, *each);
        WireEntry *entry = entry_at(&router, &links, row_offset, port_of(*each));
        const uint32_t vc = entry->credit - 1U;
        entry->credit = 0;
        const bool refills = credit(&router, port, vc);
        team->refilled[place] |= refills ? awaited_bit(port) : 0;
        if (has_agenda) {
            team->due |= (uint32_t)refills << place;
        }
    }
    for (const TeamPort *each = flits; each < flits_end; each++) {
        const Router router = member(team, place_of(*each));
        const uint32_t port = PORT_AT(router, *each);
        WireEntry *entry = entry_at(&router, &links, row_offset, port_of(*each));
        const uint32_t vc = entry->flit - 1U, guess = likely_vc(&router, entry);
        entry->flit = 0;
        flit(&router, port, vc);
        prefetch_bid(&router, port, guess);
        if (has_agenda) {
            team->due |= 1U << place_of(*each);
        }
    }
#undef PORT_AT
}

MODEL_FN void walk_marked_wires(Team *team, CreditStep *credit, FlitStep *flit) {
    memset(team->refilled, 0, TEAM_ROUTERS * sizeof *team->refilled);
    for (uint32_t link_class = LOCAL_LINKS; link_class < link_class_count(&team->first);
         link_class++) {
        walk_link_class(team, link_class, credit, flit);
    }
}

MODEL_FN void walk_routers(const Team *team, RouterTest *test, RouterStep *step) {
    for (uint32_t place = 0; test(&team->first) && place < team->size; place++) {
        const Router router = member(team, place);
        step(&router, 0, 1);
    }
}

MODEL_FN TeamPort *list_eight_inputs(const Team *team, uint32_t place, uint32_t first,
                                     TeamPort *end) {
    const Router router = member(team, place);
    return list_ports(end, team_port(place, first),
                      scan_due(router.wake_at + first, router.now) |
                          scan_awaiting(router.awaited + first, team->refilled[place]));
}

MODEL_FN TeamPort *list_due_inputs(const Team *team, TeamPort *end) {
    if (keeps_agenda(&team->first)) {
        FOR_EACH_PLACE (place, team->due) {
            const Router router = member(team, place);
            const uint32_t inputs = radix_of(&router);
            for (uint32_t first = 0; first < inputs; first += VECTOR_PORTS) {
                end = list_eight_inputs(team, place, first, end);
            }
        }
        return end;
    }
    const uint32_t radix = team->first.design->graph.radix;
    for (uint32_t first = 0; first < radix; first += VECTOR_PORTS) {
#pragma GCC unroll 4
        for (uint32_t place = 0; place < team->size; place++) {
            end = list_eight_inputs(team, place, first, end);
        }
    }
    return end;
}

// Leaves in the list those that should try again.
MODEL_FN TeamPort *allocate_once(const Team *team, TeamPort *due, const TeamPort *due_end,
                                 PortTest *request, PortTest *grant, PortStep *move) {
    TeamPort bidders[LIST_ROOM];
    TeamPort *bidders_end = bidders, *again_end = due;
    uint32_t active_routers = 0;
    // Only a variant gains from knowing this, so the built-in copies do not ask.
    const bool retries = !team->first.is_exact || team->first.design->allocator_iterations > 1;
    for (const TeamPort *each = due; each < due_end; each++) {
        const TeamPort entry = *each;
        const Router router = member(team, place_of(entry));
        if (request(&router, port_of(entry))) {
            *bidders_end++ = entry;
            active_routers |= 1U << place_of(entry);
            prefetch_move(&router, port_of(entry));
        } else if (retries && uses(&router, WATCHES_GRANTS)) {
            again_end = list_if(again_end, entry, input_is_still_due(&router, port_of(entry)));
        }
    }
    const TeamPort *watching_end = again_end;
    again_end = due;
    for (const TeamPort *each = due; each < watching_end; each++) {
        again_end = list_if(again_end, *each, active_routers >> place_of(*each) & 1);
    }
    // Grant and move can share a loop: a winner that clears the best bid makes no loser win.
    for (const TeamPort *each = bidders; each < bidders_end; each++) {
        const TeamPort entry = *each;
        const Router router = member(team, place_of(entry));
        if (grant(&router, port_of(entry))) {
            if (is_dozer(team, place_of(entry)) && may_make_room(&router, port_of(entry))) {
                rouse_member(team, place_of(entry));
            }
            move(&router, port_of(entry));
        } else if (retries) {
            *again_end++ = entry;
        }
    }
    return again_end;
}

// It leaves the team past the cycle's steps.
MODEL_FN void walk_due_inputs(Team *team, PortTest *request, PortTest *grant, PortStep *move) {
    do {
        TeamPort due[LIST_ROOM];
        const TeamPort *end = list_due_inputs(team, due);
        for (uint32_t left = team->first.design->allocator_iterations; end != due && left > 0;
             left--) {
            end = allocate_once(team, due, end, request, grant, move);
        }
    } while (take_step(&team->first));
}

MODEL_FN TeamPort *list_eight_nodes(const Team *team, uint32_t place, uint32_t first,
                                    TeamPort *end) {
    const Router router = member(team, place);
    return list_ports(end, team_port(place, first),
                      scan_due(router.create_at + first, router.cycle));
}

MODEL_FN TeamPort *list_due_nodes(const Team *team, TeamPort *end) {
    const uint32_t nodes = team->first.design->graph.classes[NODE_LINKS].ports;
    if (keeps_agenda(&team->first)) {
        FOR_EACH_PLACE (place, team->due) {
            const Router router = member(team, place);
            if (is_dozer(team, place) && node_is_due(&router, 0)) {
                rouse_member(team, place);
            }
            if (nodes == 1) {
                end = list_if(end, (TeamPort)team_port(place, 0), node_is_due(&router, 0));
                continue;
            }
            const uint32_t own = first_port_of(&router, LOCAL_LINKS);
            for (uint32_t first = 0; first < own; first += VECTOR_PORTS) {
                end = list_eight_nodes(team, place, first, end);
            }
        }
        return end;
    }
    for (uint32_t first = 0; first < nodes; first += VECTOR_PORTS) {
#pragma GCC unroll 4
        for (uint32_t place = 0; place < team->size; place++) {
            end = list_eight_nodes(team, place, first, end);
        }
    }
    return end;
}

MODEL_FN void walk_due_nodes(const Team *team, PortStep *serve) {
    TeamPort due[LIST_ROOM];
    const TeamPort *end = list_due_nodes(team, due);
    for (const TeamPort *each = due; each < end; each++) {
        const Router router = member(team, place_of(*each));
        prefetch_node(&router, port_of(*each));
    }
    for (const TeamPort *each = due; each < end; each++) {
        const Router router = member(team, place_of(*each));
        const bool may_doze = nodes_may_doze(&router);
        const Attempts before = may_doze ? attempts_so_far(&router) : (Attempts){0};
        serve(&router, port_of(*each));
        if (may_doze && doze_if_refused(&router, before)) {
            team->agenda->dozers |= 1U << place_of(*each);
        }
        prefetch_bid(&router, port_of(*each), 0);
    }
}

#endif
