#include "host/engine/cpu/checkpoint.h"

#include "kernels/router/step.h"
#include "kernels/schedule/cpu/appointments.h"
#include "kernels/schedule/cpu/dozing.h"

static Router router_at(const Checkpoint *checkpoint, uint32_t number) {
    return router_view(checkpoint->network, checkpoint->arena, number, checkpoint->clock);
}

static Progress empty_part(const Checkpoint *checkpoint) {
    return (Progress){
        .clock = checkpoint->clock, .blocked = NOTHING_BLOCKED, .next_event = NEVER_CYCLE};
}

static void check_router(const Router *router, uint32_t elapsed, Progress *part) {
    // Even a router without ports leaves a sample.
    for (uint32_t port = 0; port < max_u32(radix_of(router), 1); port++) {
        pass_checkpoint(router, port, elapsed, part);
    }
}

Progress check_whole_group(const Checkpoint *checkpoint, uint32_t group) {
    const uint32_t routers = checkpoint->network->design.graph.group_routers;
    Progress part = empty_part(checkpoint);
    for (uint32_t place = 0; place < routers; place++) {
        const Router router = router_at(checkpoint, group * routers + place);
        check_router(&router, checkpoint->elapsed, &part);
    }
    return part;
}

void add_to_progress(Progress *progress, const Progress *part) {
    combine_add(&progress->unfinished, part->unfinished);
    combine_add(&progress->activity, part->activity);
    add_pulse(&progress->next_pulse, &part->next_pulse);
    combine_min64(&progress->next_event, part->next_event);
    combine_min64(&progress->blocked, part->blocked);
}

static Standing *group_standings(const Router *any) {
    return (Standing *)((uint8_t *)agenda_of(any) + standings_offset(any->design));
}

static Standing *router_standings(const Router *any) {
    return group_standings(any) + any->design->graph.groups;
}

// A node's event is entered in the agenda by the checkpoint before it.
static bool has_lapsed(const Standing *standing, const Checkpoint *checkpoint) {
    return standing->holds_until < checkpoint->clock + CHECKPOINT_CYCLES;
}

// Whether a checkpoint would have any to move back.
static bool has_stamps(const Router *router, uint32_t number) {
    const Port *port = &router->ports[number];
    Stamp stamps = port->input_free_at;
    for (uint32_t vc = 0; vc < class_of(router, port)->vcs; vc++) {
        stamps |= vc_of(router, port, vc)->ready_at;
        stamps |= uses(router, HAS_DELAYS) ? *rested_at(router, port, vc) : 0;
    }
    return stamps != 0 || router->wake_at[number] != NEVER;
}

// Returns whether the router may be passed over until its next event.
static bool check_used_ports(const Router *router, uint32_t elapsed, Progress *part) {
    bool rests = true;
    for (uint32_t port = 0; port < radix_of(router); port++) {
        if (is_node_port(router, port) || has_stamps(router, port) || port_is_busy(router, port)) {
            pass_checkpoint(router, port, elapsed, part);
            rests = rests && part->next_event != 0 && !has_stamps(router, port);
        }
    }
    return rests;
}

static void renew_standing(const Checkpoint *checkpoint, uint32_t number, Standing *standing) {
    const Router router = router_at(checkpoint, number);
    *standing = (Standing){.part = empty_part(checkpoint)};
    if (!checkpoint->network->skips_idle_time) {
        check_router(&router, checkpoint->elapsed, &standing->part);
    } else if (check_used_ports(&router, checkpoint->elapsed, &standing->part)) {
        standing->holds_until = standing->part.next_event;
    }
    make_appointment(&router, team_agenda(&router, router.here), 0);
}

// Takes back the sums among what add_to_progress has added.
static void withdraw(Progress *total, const Progress *part) {
    total->unfinished -= part->unfinished;
    total->activity -= part->activity;
    for (uint32_t word = 0; word < sizeof(Pulse) / sizeof(uint64_t); word++) {
        ((uint64_t *)&total->next_pulse)[word] -= ((const uint64_t *)&part->next_pulse)[word];
    }
}

void wake_due_groups(const Checkpoint *checkpoint) {
    const Router first = router_at(checkpoint, 0);
    const Standing *standings = group_standings(&first);
    uint8_t *is_awake = awake_groups(&first);
    for (uint32_t group = 0, groups = first.design->graph.groups; group < groups; group++) {
        if (is_awake[group] || has_lapsed(&standings[group], checkpoint)) {
            is_awake[group] = true;
            withdraw(&agenda_of(&first)->total, &standings[group].part);
        }
    }
}

void check_awake_group(const Checkpoint *checkpoint, uint32_t group) {
    const Design *design = &checkpoint->network->design;
    const uint32_t routers = design->graph.group_routers;
    const Router first = router_at(checkpoint, group * routers);
    Standing *standings = router_standings(&first) + first.number;
    Standing sum = {.holds_until = NEVER_CYCLE, .part = empty_part(checkpoint)};
    bool has_entries = false;
    for (uint32_t start = 0; start < routers; start += TEAM_ROUTERS) {
        TeamAgenda *team = team_agenda(&first, address_of(group, start, 0));
        for (uint32_t place = start; place < min_u32(start + TEAM_ROUTERS, routers); place++) {
            Standing *own = &standings[place];
            if (team->dozers >> (place - start) & 1) {
                const Router dozer = router_at(checkpoint, first.number + place);
                rouse_node(&dozer);
            }
            if ((team->visited_routers >> (place - start) & 1) || has_lapsed(own, checkpoint)) {
                renew_standing(checkpoint, first.number + place, own);
            }
            add_to_progress(&sum.part, &own->part);
            sum.holds_until = min_u64(sum.holds_until, own->holds_until);
        }
        sum.visits += team->visits;
        team->visited_routers = team->visits = team->dozers = 0;
        has_entries = has_entries ||
                      next_appointment(&first, team, 0, design->agenda_rows) < design->agenda_rows;
    }
    group_standings(&first)[group] = sum;
    network_store8(&awake_groups(&first)[group], has_entries);
}

uint64_t add_standings(const Checkpoint *checkpoint, Progress *progress) {
    const Router first = router_at(checkpoint, 0);
    const Standing *standings = group_standings(&first);
    Progress *total = &agenda_of(&first)->total;
    total->blocked = NOTHING_BLOCKED;
    uint64_t visits = 0, next_event = NEVER_CYCLE;
    for (const Standing *group = standings; group < standings + first.design->graph.groups;
         group++) {
        next_event = min_u64(next_event, group->part.next_event);
        if (group->part.clock == checkpoint->clock) {
            add_to_progress(total, &group->part);
            visits += group->visits;
        }
    }
    total->next_event = next_event;
    add_to_progress(progress, total);
    return visits;
}

// Their nodes' counters say when they were last looked at, and which flows have begun to wait.
void check_sleepers(const Checkpoint *checkpoint) {
    const Router first = router_at(checkpoint, 0);
    for (uint32_t number = 0; number < first.design->graph.routers; number++) {
        Standing *standing = &router_standings(&first)[number];
        if (standing->part.clock != checkpoint->clock) {
            renew_standing(checkpoint, number, standing);
        }
    }
}

void wake_router(const Router *router) {
    if (keeps_agenda(router)) {
        make_appointment(router, team_agenda(router, router->here), 0);
        awake_groups(router)[address_group(router->here)] = true;
    }
}
