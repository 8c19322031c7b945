// Lists a draft's links, in classes by rate and latency.
#include "host/formats/graphs/draft.h"

#include <stdlib.h>
#include <string.h>

static uint32_t class_of_grade(const Fabric *fabric, const LinkGrade *grade) {
    uint32_t found = LOCAL_LINKS;
    while (found < fabric->class_count &&
           memcmp(&fabric->grades[found], grade, sizeof *grade) != 0) {
        found++;
    }
    return found;
}

// Scale-up links first; then by latency, and then the faster first.
static int compare_grades(const void *left_item, const void *right_item) {
    const LinkGrade *left = left_item, *right = right_item;
    const int64_t longer = left->cycles + left->picoseconds - right->cycles - right->picoseconds;
    const int64_t order = left->is_scale_up != right->is_scale_up
                              ? right->is_scale_up - left->is_scale_up
                          : longer != 0 ? longer
                                        : right->gbps - left->gbps;
    return (order > 0) - (order < 0);
}

static bool find_classes(GraphDraft *draft, uint32_t count, Fabric *fabric) {
    LinkGrade *grades = fabric->grades;
    bool has_cycles = false, has_times = false;
    fabric->class_count = LOCAL_LINKS;
    for (const Mention *link = draft->mentions; link < draft->mentions + count; link++) {
        draft->line = link->line;
        has_cycles |= link->grade.cycles != 0;
        has_times |= link->grade.picoseconds != 0;
        if (has_cycles && has_times) {
            return draft_refuse(draft, "some latencies are cycles and some times; use one kind");
        }
        const uint32_t found = class_of_grade(fabric, &link->grade);
        if (found == MAX_LINK_CLASSES) {
            return draft_refuse(draft,
                                "links may have %d different pairs of rate and "
                                "latency, and this link has one more; round some to the same value",
                                MAX_LINK_CLASSES - 1);
        }
        grades[found] = link->grade;
        fabric->class_count += found == fabric->class_count;
    }
    qsort(grades + LOCAL_LINKS, fabric->class_count - LOCAL_LINKS, sizeof *grades, compare_grades);
    if (fabric->class_count > USUAL_LINK_CLASSES) {
        const LinkGrade longest = grades[fabric->class_count - 1];
        grades[fabric->class_count - 1] = grades[GLOBAL_LINKS];
        grades[GLOBAL_LINKS] = longest;
    }
    return true;
}

static bool count_ports(GraphDraft *draft, uint32_t cables, ListedGraph *graph) {
    uint8_t *ports = calloc(draft->device_count, sizeof *ports);
    bool do_fit = ports || draft_lacks_memory(draft);
    for (uint32_t end = 0; ports && do_fit && end < 2 * draft->mention_count; end++) {
        const Mention *link = &draft->mentions[end / 2];
        const uint32_t device = link->ends[end % 2];
        draft->line = link->line;
        do_fit = ++ports[device] <= MAX_RADIX ||
                 draft_refuse(draft, "%s has more than %d ports, which is the limit",
                              device_name(draft, device).text, MAX_RADIX);
        if (end / 2 < cables) {
            graph->most_cables = max_u32(graph->most_cables, ports[device]);
        }
    }
    free(ports);
    return do_fit;
}

bool draft_wire(GraphDraft *draft, uint32_t count, Fabric *fabric) {
    if (!find_classes(draft, count, fabric)) {
        return false;
    }
    fabric->cable_count = count;
    fabric->cables = calloc(count + 1, sizeof(Cable));
    for (uint32_t each = 0; fabric->cables && each < count; each++) {
        const Mention *link = &draft->mentions[each];
        fabric->cables[each] =
            (Cable){{link->ends[0], link->ends[1]}, class_of_grade(fabric, &link->grade)};
    }
    return fabric->cables || draft_lacks_memory(draft);
}

bool draft_list_cables(GraphDraft *draft, ListedGraph *graph) {
    Fabric *fabric = &graph->fabrics[ONE_NODE_LINK];
    fabric->routers = draft->router_count;
    uint32_t count = 0;
    while (count < draft->mention_count && draft->mentions[count].ends[1] < fabric->routers) {
        count++;
    }
    return count_ports(draft, count, graph) && draft_wire(draft, count, fabric);
}
