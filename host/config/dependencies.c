#include "host/config/dependencies.h"

#include "host/config/atlases.h"
#include "host/config/cycles.h"
#include "host/config/modules.h"
#include "host/config/shelves.h"
#include "host/config/turns.h"
#include "host/formats/text.h"
#include "kernels/router/layout.h"
#include "kernels/router/step.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMED_LINKS = 12
};

// The VCs that the hops along those turns have.
typedef struct {
    const Turns *turns;
    uint32_t local_vcs, other_vcs;
} Allotment;

static uint32_t channel_of(const Allotment *allotment, uint32_t link, uint32_t hop) {
    const Turns *turns = allotment->turns;
    const uint32_t vcs =
        turns->links[link].link_class == LOCAL_LINKS ? allotment->local_vcs : allotment->other_vcs;
    return link * turns->hops + min_u32(hop, min_u32(vcs, turns->hops) - 1);
}

static void list_awaited(const void *context, uint32_t channel, Awaited *awaited) {
    const Allotment *allotment = context;
    const Turns *turns = allotment->turns;
    const uint32_t link = channel / turns->hops;
    const uint32_t first = turns->atlas->first_neighbour[turns->links[link].to];
    awaited->count = 0;
    for (uint32_t hop = channel % turns->hops;
         hop < turns->hops && channel_of(allotment, link, hop) == channel; hop++) {
        for (LinkSet rest = turns->next[link * turns->hops + hop]; rest != 0; rest &= rest - 1) {
            awaited->channels[awaited->count++] =
                channel_of(allotment, first + lowest_link(rest), hop + 1);
        }
    }
}

static void describe_cycle(const Turns *turns, const Channels *channels, Text text) {
    const uint32_t length = trace_cycle(channels);
    const uint32_t *last = channels->queue, *first = last + length - 1;
    const uint32_t named = min_u32(length, MOST_NAMED_LINKS);
    bool has_one_vc = true;
    text_add(&text, "routers ");
    for (uint32_t each = 0; each < length; each++) {
        has_one_vc &= last[each] % turns->hops == *first % turns->hops;
        if (each < named) {
            text_add(&text, "%u > ", turns->links[*(first - each) / turns->hops].from);
        }
    }
    text_add(&text, "%s%u, on VC%s", named < length ? "... > " : "",
             turns->links[*last / turns->hops].to, has_one_vc ? "" : "s");
    for (uint32_t each = 0; each < (has_one_vc ? 1 : named); each++) {
        text_add(&text, "%s %u", each != 0 ? "," : "", *(first - each) % turns->hops);
    }
}

typedef struct {
    const Atlas *atlas;
    int64_t detours, local_vcs, other_vcs;
} Question;

static bool judge(const Turns *turns, const Question *question, Dependencies *verdict) {
    Allotment allotment = {turns, (uint32_t)question->local_vcs, (uint32_t)question->other_vcs};
    Channels channels = {.count = turns->link_count * turns->hops,
                         .context = &allotment,
                         .list_awaited = list_awaited};
    if (!channels_open(&channels)) {
        return false;
    }
    verdict->has_cycle = channels_have_cycle(&channels);
    if (verdict->has_cycle) {
        describe_cycle(turns, &channels, text_in(verdict->cycle, sizeof verdict->cycle));
        for (uint32_t vcs = 1; verdict->enough_vcs == 0 && vcs <= turns->hops; vcs++) {
            allotment.local_vcs = allotment.other_vcs = vcs;
            verdict->enough_vcs = channels_have_cycle(&channels) ? 0 : vcs;
        }
    }
    channels_close(&channels);
    return true;
}

static bool answer(const Point *point, const Question *question, Dependencies *verdict) {
    Network network = {.rows = graph_rows(point)};
    outline_graph(point, &network.design);
    count_graph(&network.design);
    Cabling cabling;
    Turns turns = {0};
    const bool is_done = cabling_from_rows(&network, &cabling) &&
                         turns_find(question->atlas, &cabling, question->detours != 0,
                                    min_u32(routed_vcs(point, LOCAL_LINKS), MAX_VCS), &turns) &&
                         judge(&turns, question, verdict);
    turns_free(&turns);
    cabling_free(&cabling);
    return is_done;
}

typedef struct {
    uint64_t atlas;
    int64_t has_detours, local_vcs, global_vcs;
} VerdictName;

typedef struct {
    VerdictName name;
    Dependencies verdict;
} Entry;

static Shelf verdicts = EMPTY_SHELF(VerdictName, NULL);

static bool make_entry(void *made, const void *point) {
    Entry *entry = made;
    const Question question = {atlas_of(point), entry->name.has_detours, entry->name.local_vcs,
                               entry->name.global_vcs};
    return answer(point, &question, &entry->verdict);
}

static bool can_search(const Atlas *atlas) {
    const uint64_t routers = atlas->graph.routers;
    return !*atlas->fault && routers * (atlas->first_neighbour[routers] / 2) <= MOST_SEARCHED_SIZE;
}

const Dependencies *dependencies_of(const Point *point) {
    const bool has_fixed_vcs =
        routing_module(point) == MODULE_BIT(shortest) && point->vc_choice != VC_CHOICE_FLEX;
    const Atlas *atlas = has_fixed_vcs ? atlas_of(point) : NULL;
    if (!atlas || !can_search(atlas)) {
        return NULL;
    }
    const VerdictName name = {atlas->name, routing_has(point->routing, USES_INTERMEDIATE),
                              point->local_vcs, point->global_vcs};
    const Entry *entry = shelf_find_or_make(&verdicts, &name, sizeof *entry, make_entry, point);
    return entry ? &entry->verdict : NULL;
}
