#include "core/arguments.h"
#include "core/error.h"
#include "host/campaign/folder.h"
#include "host/config/atlases.h"
#include "host/config/key_text.h"
#include "host/config/modules.h"
#include "host/config/sweep.h"
#include "host/engine/compile.h"
#include "host/export/export.h"
#include "host/export/network_files.h"

#include <locale.h>

static AnaxStatus find_atlas(const AnaxSweep *sweep, size_t index, Point *point,
                             const Atlas **atlas, AnaxError *error) {
    if (index >= sweep->point_count) {
        return FAIL(error, ANAX_BAD_INPUT, "index %zu is past the sweep's %zu points", index,
                    sweep->point_count);
    }
    sweep_point(sweep, index, point);
    *atlas = atlas_of(point);
    return *atlas ? ANAX_OK
                  : FAIL(error, ANAX_BAD_INPUT,
                         "a network can be described if it has at most %d routers, and there is "
                         "memory to list their links",
                         MAX_TABLE_ROUTERS);
}

static AnaxTopology facts_of(const Point *point, const Atlas *atlas) {
    const Graph *graph = &atlas->graph;
    AnaxTopology facts = {
        .nodes = graph->terminals, .routers = atlas->routers, .links = atlas->links};
    for (uint32_t router = 0; router < graph->routers; router++) {
        const uint32_t links = atlas->first_neighbour[router + 1] - atlas->first_neighbour[router];
        if (!is_adapter_in(atlas, router)) {
            facts.radix = max_u32(facts.radix, links + atlas->terminals_at[router]);
        }
    }
    snprintf(facts.fault, sizeof facts.fault, "%s", atlas->fault);
    if (*facts.fault) {
        return facts;
    }
    facts.diameter = atlas->diameter;
    facts.mean_distance_with_self = atlas->mean_distance;
    facts.mean_distance = atlas->mean_distance * graph->terminals / (graph->terminals - 1);
    for (uint32_t each = LOCAL_LINKS; each < graph->class_count; each++) {
        const bool is_local =
            each == LOCAL_LINKS || (each != GLOBAL_LINKS && !graph->classes[each].joins_groups);
        uint32_t *vcs = is_local ? &facts.local_vcs : &facts.global_vcs;
        *vcs = max_u32(*vcs, graph->classes[each].path_links != 0 ? routed_vcs(point, each) : 0);
    }
    return facts;
}

AnaxStatus anax_topology_describe(const AnaxSweep *sweep, size_t index, AnaxTopology *topology,
                                  AnaxError *error) {
    REFUSE_NULL(sweep);
    REFUSE_NULL(topology);
    Point point;
    const Atlas *atlas = NULL;
    const AnaxStatus status = find_atlas(sweep, index, &point, &atlas, error);
    *topology = status == ANAX_OK ? facts_of(&point, atlas) : (AnaxTopology){0};
    return status;
}

// The keys of the network that were set, as many as fit whole.
static void add_title(Text *title, const Point *point, const Scope *scope) {
    key_add_assignment(title, KEY(topology), point);
    for (size_t key = KEY(topology) + 1; key < KEY(routing); key++) {
        if (scope->settings[key] && key_applies(key, point) && title->length < title->size / 2) {
            text_add(title, " %s=", KEYS[key].name);
            text_add_excerpt(title,
                             key_value_text(key, point_value(point, key), (char[NUMBER_BYTES]){0}));
        }
    }
}

// Numbers get a decimal point, whatever locale the caller has set.
static AnaxStatus write_view(FilePath path, const NetworkView *view,
                             bool (*write)(FILE *, const NetworkView *), AnaxError *error) {
    FILE *stream = fopen(path.text, "we");
    if (!stream) {
        return cannot_write(path.text, error);
    }
    const locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), before = uselocale(plain);
    const bool had_memory = plain && write(stream, view), failed = ferror(stream);
    if (plain) {
        uselocale(before);
        freelocale(plain);
    }
    return fclose(stream) != 0 || failed ? cannot_write(path.text, error)
           : had_memory                  ? ANAX_OK
                                         : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

AnaxStatus anax_topology_write(const AnaxSweep *sweep, size_t index, const char *folder,
                               AnaxError *error) {
    REFUSE_NULL(sweep);
    REFUSE_NULL(folder);
    Point point;
    NetworkView view = {.point = &point};
    AnaxStatus status = check_folder_name(folder, error);
    status = status == ANAX_OK ? find_atlas(sweep, index, &point, &view.atlas, error) : status;
    if (status != ANAX_OK) {
        return status;
    }
    char number[NUMBER_BYTES] = "", title[400];
    if (sweep->point_count > 1) {
        snprintf(number, sizeof number, "-%zu", index + 1);
    }
    const Folder place = {.path = folder};
    const FilePath edges = folder_file(&place, "topology%s.edges", number);
    if (is_input_of(sweep, index, edges.text)) {
        return FAIL(error, ANAX_BAD_INPUT, "%.700s is an input; choose another folder", edges.text);
    }
    Text text = text_in(title, sizeof title);
    add_title(&text, &point, &sweep_point(sweep, index, &point)->scope);
    const Instance instance = instance_of(&point, false);
    view.graph = &instance.network.design.graph;
    view.facts = facts_of(&point, view.atlas);
    view.title = title;
    status = cabling_from_rows(&instance.network, &view.cabling)
                 ? make_parent_folders(edges, error)
                 : FAIL(error, ANAX_NO_MEMORY, "out of memory");
    status = status == ANAX_OK ? write_view(edges, &view, write_edge_list, error) : status;
    status = status == ANAX_OK ? write_view(folder_file(&place, "topology%s.svg", number), &view,
                                            draw_network, error)
                               : status;
    cabling_free(&view.cabling);
    return status;
}
