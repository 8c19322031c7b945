// Puts each node of a draft on an adapter, so that its links are cables like any others.
#include "host/formats/graphs/draft.h"
#include "host/formats/growth.h"

#include <string.h>

static bool check_scale_up_links(GraphDraft *draft) {
    const Mention *first = NULL;
    for (const Mention *link = draft->mentions; link < draft->mentions + draft->mention_count;
         link++) {
        if (!link->grade.is_scale_up) {
            continue;
        }
        first = first ? first : link;
        if (memcmp(&link->grade, &first->grade, sizeof link->grade) != 0) {
            draft->line = link->line;
            return draft_refuse(draft,
                                "the links to servers' own switches, such as %s, must have one "
                                "rate and latency, and line %u has others",
                                device_name(draft, link->ends[0]).text, first->line);
        }
    }
    return true;
}

static bool note_mix(GraphDraft *draft, PortMix mix, Fabric *fabric) {
    for (uint32_t each = fabric->mix_count; each-- > 0;) {
        if (memcmp(&fabric->mixes[each], &mix, sizeof mix) == 0) {
            return true;
        }
    }
    PortMix *mixes = with_room_for_one_more(fabric->mixes, fabric->mix_count, sizeof mix);
    if (!mixes) {
        return draft_lacks_memory(draft);
    }
    fabric->mixes = mixes;
    mixes[fabric->mix_count++] = mix;
    return true;
}

// `servers` gets each node's first scale-up switch, or for lack of one its own adapter.
static bool count_node_ports(GraphDraft *draft, Fabric *fabric, uint32_t *servers) {
    uint32_t link = 0;
    for (uint32_t node = 0; node < fabric->terminals; node++) {
        const uint32_t adapter = draft->router_count + node;
        PortMix mix = {{0}};
        servers[node] = adapter;
        for (uint32_t ports = 0; link < fabric->cable_count; link++) {
            const Cable *cable = &fabric->cables[link];
            if (cable->ends[1] > adapter) {
                break;
            }
            if (cable->ends[1] < adapter) {
                continue;
            }
            if (++ports > MAX_NODE_PORTS) {
                draft->line = draft->mentions[link].line;
                return draft_refuse(draft, "%s has more than %d links, which is the limit",
                                    device_name(draft, adapter).text, MAX_NODE_PORTS);
            }
            mix.ports[cable->link_class]++;
            if (fabric->grades[cable->link_class].is_scale_up) {
                servers[node] = min_u32(servers[node], cable->ends[0]);
            }
        }
        if (!note_mix(draft, mix, fabric)) {
            return false;
        }
    }
    return true;
}

bool draft_wire_adapters(GraphDraft *draft, Fabric *fabric) {
    fabric->routers = draft->device_count;
    fabric->terminals = draft->device_count - draft->router_count;
    if (fabric->routers > MAX_TABLE_ROUTERS) {
        draft->line = 0;
        return draft_refuse(draft,
                            "nodes with such links count as routers, which makes %u, and a graph "
                            "has at most %d",
                            fabric->routers, MAX_TABLE_ROUTERS);
    }
    uint32_t *routers = fabric->router_of_terminal = calloc(fabric->terminals, sizeof *routers);
    if (!routers) {
        return draft_lacks_memory(draft);
    }
    if (!check_scale_up_links(draft) || !draft_wire(draft, draft->mention_count, fabric) ||
        !count_node_ports(draft, fabric, routers)) {
        return false;
    }
    fabric->group_leaves = nodes_in_a_row(routers, fabric->terminals);
    for (uint32_t node = 0; node < fabric->terminals; node++) {
        routers[node] = draft->router_count + node;
    }
    return true;
}
