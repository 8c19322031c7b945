// Turns a file's mentions of links into links, in an order that does not depend on the file's.
#include "host/formats/graphs/draft.h"

#include <stdlib.h>
#include <string.h>

#define ORDER_OF(left, right) (((left) > (right)) - ((left) < (right)))

// Numbers come before names, which stay in the order in which they were found.
static int compare_devices(const void *left_item, const void *right_item) {
    const Device *left = left_item, *right = right_item;
    return left->is_node != right->is_node ? left->is_node - right->is_node
           : left->number != right->number
               ? ORDER_OF((uint64_t)left->number, (uint64_t)right->number)
               : ORDER_OF(left->found_as, right->found_as);
}

static uint64_t pair_of(const Mention *mention) {
    return (uint64_t)max_u32(mention->ends[0], mention->ends[1]) << 32 |
           min_u32(mention->ends[0], mention->ends[1]);
}

static bool is_backward(const Mention *mention) {
    return mention->ends[0] > mention->ends[1];
}

static int compare_mentions(const void *left_item, const void *right_item) {
    const Mention *left = left_item, *right = right_item;
    const int by_grade = memcmp(&left->grade, &right->grade, sizeof left->grade);
    return pair_of(left) != pair_of(right)           ? ORDER_OF(pair_of(left), pair_of(right))
           : is_backward(left) != is_backward(right) ? is_backward(left) - is_backward(right)
           : by_grade != 0                           ? by_grade
                                                     : ORDER_OF(left->line, right->line);
}

static bool sort_all(GraphDraft *draft) {
    uint32_t *places = malloc(draft->device_count * sizeof *places);
    if (!places) {
        return draft_lacks_memory(draft);
    }
    qsort(draft->devices, draft->device_count, sizeof(Device), compare_devices);
    for (uint32_t place = 0; place < draft->device_count; place++) {
        places[draft->devices[place].found_as] = place;
    }
    for (uint32_t each = 0; each < draft->mention_count; each++) {
        uint32_t *ends = draft->mentions[each].ends;
        ends[0] = places[ends[0]];
        ends[1] = places[ends[1]];
    }
    free(places);
    qsort(draft->mentions, draft->mention_count, sizeof(Mention), compare_mentions);
    return true;
}

// The mentions of one pair of devices: those that go forward, and then the others.
typedef struct {
    const Mention *first, *backward, *end;
} Run;

static bool next_run(const GraphDraft *draft, Run *run) {
    const Mention *all_end = draft->mentions + draft->mention_count;
    run->first = run->backward = run->end = run->end ? run->end : draft->mentions;
    while (run->end < all_end && pair_of(run->end) == pair_of(run->first)) {
        run->backward += !is_backward(run->end++);
    }
    return run->first < all_end;
}

static bool is_balanced(Run run) {
    return run.backward - run.first == run.end - run.backward;
}

static Pairing guess_pairing(GraphDraft *draft) {
    const Mention *returned = NULL;
    bool are_all_returned = true;
    for (Run run = {0}; next_run(draft, &run);) {
        if (!draft->devices[pair_of(run.first) >> 32].is_node) {
            are_all_returned &= is_balanced(run);
            returned = !returned && run.first < run.backward && run.backward < run.end
                           ? run.backward
                           : returned;
        }
    }
    if (returned && !are_all_returned) {
        draft_doubt(draft, NULL,
                    "the link of line %u is listed in both directions and others are not, so it "
                    "counts as two parallel links; remove one line if it is one",
                    returned->line);
    }
    return returned && are_all_returned ? AT_BOTH_ENDS : EACH_IS_A_LINK;
}

static bool ends_agree(GraphDraft *draft, Run run) {
    const Mention *odd =
        run.backward - run.first > run.end - run.backward ? run.first : run.end - 1;
    draft->line = odd->line;
    if (!is_balanced(run)) {
        return draft_refuse(
            draft, "%s lists a link to %s that the other end lacks; is the file whole?",
            device_name(draft, odd->ends[0]).text, device_name(draft, odd->ends[1]).text);
    }
    for (const Mention *there = run.first, *back = run.backward; back < run.end; there++, back++) {
        if (memcmp(&there->grade, &back->grade, sizeof back->grade) != 0) {
            draft->line = back->line;
            return draft_refuse(draft,
                                "line %u gives this link another rate or latency, and a link is "
                                "alike in both directions",
                                there->line);
        }
    }
    return true;
}

static int64_t last_latency(const Mention *first, const Mention *end) {
    const Mention *last = first;
    for (const Mention *each = first; each < end; each++) {
        last = each->line > last->line ? each : last;
    }
    return first < end ? last->grade.cycles : 1;
}

static Mention merge(GraphDraft *draft, Run run, bool *has_doubt) {
    Mention merged = *run.first;
    const int64_t there = last_latency(run.first, run.backward);
    const int64_t back = last_latency(run.backward, run.end);
    const bool is_to_node = draft->devices[pair_of(run.first) >> 32].is_node;
    merged.grade.cycles =
        is_to_node ? (int64_t)max_u64((uint64_t)there, (uint64_t)back) : (there + back + 1) / 2;
    if (there != back && !is_to_node) {
        draft_doubt(draft, has_doubt,
                    "the link of line %u takes %d cycles one way and %d the other; such links take "
                    "the mean, rounded up, both ways",
                    merged.line, (int)there, (int)back);
    }
    return merged;
}

static void keep(GraphDraft *draft, uint32_t *kept, Mention mention) {
    const uint64_t pair = pair_of(&mention);
    draft->mentions[(*kept)++] =
        (Mention){{(uint32_t)pair, (uint32_t)(pair >> 32)}, mention.line, mention.grade};
}

bool draft_pair(GraphDraft *draft, Pairing given) {
    if (draft->mention_count == 0) {
        draft->line = 0;
        return draft_refuse(draft, "it has no links; an edge list has two routers on each line");
    }
    if (!sort_all(draft)) {
        return false;
    }
    const Pairing between_routers = given == EITHER_WAY ? guess_pairing(draft) : given;
    uint32_t kept = 0;
    bool has_doubt = false;
    for (Run run = {0}; next_run(draft, &run);) {
        const Pairing pairing =
            draft->devices[pair_of(run.first) >> 32].is_node ? given : between_routers;
        if (pairing == ALL_MAKE_ONE) {
            keep(draft, &kept, merge(draft, run, &has_doubt));
            continue;
        }
        if (pairing == AT_BOTH_ENDS && !ends_agree(draft, run)) {
            return false;
        }
        const Mention *end = pairing == AT_BOTH_ENDS ? run.backward : run.end;
        for (const Mention *each = run.first; each < end; each++) {
            keep(draft, &kept, *each);
        }
    }
    draft->mention_count = kept;
    return true;
}
