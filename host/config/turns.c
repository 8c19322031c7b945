// All the shortest paths to one target are followed at once, from the farthest router inwards.
// Nothing waits for a link out of an adapter, and one into it for nothing, so those have no turns.
#include "host/config/turns.h"

#include <stdlib.h>
#include <string.h>

// A bit for each number of links that a packet may have behind it.
typedef uint32_t HopSet;

typedef struct {
    uint32_t distance;                 // From the target in hand.
    LinkSet nearer, onwards;           // Its links that lead towards that target, and towards any.
    HopSet passing, starting, turning; // Of packets for that target, new ones, and ending legs.
} Stop;

typedef struct {
    Turns *turns;
    Stop *stops;
    uint32_t *order;
    HopSet *ending; // For each link: the packets whose leg ends with it.
} Survey;

static uint32_t first_link(const Survey *survey, uint32_t router) {
    return survey->turns->atlas->first_neighbour[router];
}

static HopSet after_hop(const Turns *turns, HopSet hops) {
    const HopSet last = 1U << (turns->hops - 1);
    return (hops & ~last) << 1 | (hops & last);
}

static void add_turns(Turns *turns, uint32_t link, HopSet hops, LinkSet next) {
    for (; hops != 0; hops &= hops - 1) {
        turns->next[(size_t)link * turns->hops + (uint32_t)__builtin_ctz(hops)] |= next;
    }
}

// Lists the routers that can reach the target, the nearest first, and returns their number.
static uint32_t search_from(const Survey *survey, uint32_t target) {
    const Turns *turns = survey->turns;
    Stop *stops = survey->stops;
    for (Stop *stop = stops; stop < stops + turns->atlas->graph.routers; stop++) {
        stop->distance = UINT32_MAX;
        stop->nearer = stop->passing = 0;
    }
    stops[target].distance = 0;
    survey->order[0] = target;
    uint32_t count = 1;
    for (uint32_t done = 0; done < count; done++) {
        const uint32_t router = survey->order[done], further = stops[router].distance + 1;
        if (done != 0 && is_adapter_in(turns->atlas, router)) {
            continue;
        }
        for (uint32_t link = first_link(survey, router); link < first_link(survey, router + 1);
             link++) {
            const Link *out = &turns->links[link];
            Stop *other = &stops[out->to];
            if (other->distance == UINT32_MAX) {
                other->distance = further;
                survey->order[count++] = out->to;
            }
            if (other->distance == further) {
                other->nearer |= (LinkSet)1 << (out->reverse - first_link(survey, out->to));
            }
        }
    }
    return count;
}

// Legs end at the target, or at the switches of its adapter.
static void follow_legs(const Survey *survey, uint32_t target, bool notes_ends) {
    Turns *turns = survey->turns;
    const uint32_t last = is_adapter_in(turns->atlas, target);
    for (uint32_t place = search_from(survey, target); place-- > 0;) {
        const uint32_t router = survey->order[place];
        Stop *stop = &survey->stops[router];
        const HopSet hops = stop->passing | stop->starting;
        if (stop->distance <= last) {
            stop->turning |= notes_ends && stop->distance == last ? hops : 0;
            continue;
        }
        stop->onwards |= stop->nearer;
        for (LinkSet rest = hops != 0 ? stop->nearer : 0; rest != 0; rest &= rest - 1) {
            const uint32_t link = first_link(survey, router) + lowest_link(rest);
            Stop *next = &survey->stops[turns->links[link].to];
            next->passing |= after_hop(turns, hops);
            if (is_adapter_in(turns->atlas, router)) {
                continue;
            }
            if (next->distance > last) {
                add_turns(turns, link, hops, next->nearer);
            } else if (notes_ends) {
                survey->ending[link] |= hops;
            }
        }
    }
}

static void follow_all_legs(const Survey *survey, bool notes_ends) {
    const Atlas *atlas = survey->turns->atlas;
    for (uint32_t target = 0; target < atlas->graph.routers; target++) {
        if (atlas->terminals_at[target] != 0) {
            follow_legs(survey, target, notes_ends);
        }
    }
}

// An adapter's port suits the destination, so a detour may begin at any of its switches.
static void follow_paths(const Survey *survey, bool detours) {
    Turns *turns = survey->turns;
    const Atlas *atlas = turns->atlas;
    for (uint32_t router = 0; router < atlas->graph.routers; router++) {
        survey->stops[router].starting = atlas->terminals_at[router] != 0;
    }
    for (const Link *link = turns->links; link < turns->links + turns->link_count; link++) {
        if (detours && is_adapter_in(atlas, link->from)) {
            survey->stops[link->to].starting = after_hop(turns, 1);
        }
    }
    follow_all_legs(survey, detours);
    if (!detours) {
        return;
    }
    for (uint32_t link = 0; link < turns->link_count; link++) {
        add_turns(turns, link, survey->ending[link], survey->stops[turns->links[link].to].onwards);
    }
    for (Stop *stop = survey->stops; stop < survey->stops + atlas->graph.routers; stop++) {
        stop->starting |= stop->turning;
    }
    follow_all_legs(survey, false);
}

// `filled` is room for a number for each router.
static void list_links(Turns *turns, const Cabling *cabling, uint32_t *filled) {
    memcpy(filled, turns->atlas->first_neighbour, cabling->routers * sizeof *filled);
    for (const Cable *cable = cabling->cables; cable < cabling->cables + cabling->cable_count;
         cable++) {
        const uint32_t there = filled[cable->ends[0]]++, back = filled[cable->ends[1]]++;
        turns->links[there] = (Link){cable->ends[0], cable->ends[1], cable->link_class, back};
        turns->links[back] = (Link){cable->ends[1], cable->ends[0], cable->link_class, there};
    }
}

bool turns_find(const Atlas *atlas, const Cabling *cabling, bool detours, uint32_t hops,
                Turns *turns) {
    const uint32_t links = 2 * cabling->cable_count;
    *turns = (Turns){atlas, links, hops, calloc(links + 1, sizeof(Link)),
                     calloc((size_t)links * hops + 1, sizeof(LinkSet))};
    const Survey survey = {turns, calloc(cabling->routers, sizeof(Stop)),
                           calloc(cabling->routers, sizeof(uint32_t)),
                           calloc(links + 1, sizeof(HopSet))};
    const bool has_room =
        turns->links && turns->next && survey.stops && survey.order && survey.ending;
    if (has_room) {
        list_links(turns, cabling, survey.order);
        follow_paths(&survey, detours);
    }
    free(survey.stops);
    free(survey.order);
    free(survey.ending);
    return has_room;
}

void turns_free(Turns *turns) {
    free(turns->links);
    free(turns->next);
    *turns = (Turns){0};
}
