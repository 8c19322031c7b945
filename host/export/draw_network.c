// Routers lie on rings, in the order of their numbers: those with nodes outside, and the others
// further in by their distance from any node. Servers' own switches have a ring next to the nodes.
#include "host/export/network_files.h"
#include "host/report/figures/page.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 800,
    HEADING = 70,
    RADIUS = 360,
    MOST_DRAWN_LINKS = 20000,
    MOST_NUMBERED_ROUTERS = 100,
    RINGS = 6
};

typedef struct {
    uint32_t ring; // From 1; zero for a router without ports.
    double x, y;
} Place;

static uint32_t find_rings(const Atlas *atlas, Place *places) {
    uint32_t deepest = 1;
    for (uint32_t ring = 1; ring <= RINGS; ring++) {
        for (uint32_t router = 0; router < atlas->graph.routers; router++) {
            bool is_in = atlas->terminals_at[router] != 0;
            for (uint32_t link = atlas->first_neighbour[router];
                 ring > 1 && link < atlas->first_neighbour[router + 1]; link++) {
                is_in |= ring == RINGS || places[atlas->neighbours[link]].ring == ring - 1;
            }
            if (is_in && places[router].ring == 0) {
                deepest = places[router].ring = ring;
            }
        }
    }
    return deepest;
}

// Returns the rings that it adds.
static uint32_t set_servers_apart(const NetworkView *view, Place *places) {
    const Cabling *cabling = &view->cabling;
    if (view->graph->scale_up_class == NODE_LINKS) {
        return 0;
    }
    for (Place *place = places; place < places + cabling->routers; place++) {
        place->ring += place->ring > 1;
    }
    for (uint32_t end = 0; end < 2 * cabling->cable_count; end++) {
        const Cable *cable = &cabling->cables[end / 2];
        Place *place = &places[cable->ends[end % 2]];
        if (cable->link_class == view->graph->scale_up_class && place->ring > 1) {
            place->ring = 2;
        }
    }
    return 1;
}

static void place_routers(const NetworkView *view, Place *places) {
    const Atlas *atlas = view->atlas;
    uint32_t rings = find_rings(atlas, places);
    rings += set_servers_apart(view, places);
    uint32_t sizes[RINGS + 2] = {0}, placed[RINGS + 2] = {0};
    for (uint32_t router = 0; router < atlas->graph.routers; router++) {
        sizes[places[router].ring]++;
    }
    for (Place *place = places; place < places + atlas->graph.routers; place++) {
        const double angle = 2 * M_PI * (placed[place->ring]++ + 0.5) / sizes[place->ring];
        const double radius = RADIUS * (rings + 1.0 - place->ring) / rings;
        place->x = SIDE / 2.0 + radius * sin(angle);
        place->y = HEADING + SIDE / 2.0 - radius * cos(angle);
    }
}

// A link bends towards the centre, so that those between near routers stay apart.
static void draw_links(FILE *stream, const NetworkView *view, const Place *places,
                       uint32_t stride) {
    const Cabling *cabling = &view->cabling;
    fprintf(stream, "<g fill=\"none\" stroke-opacity=\"%.2f\">\n",
            fmax(0.05, fmin(0.8, 12 / sqrt((double)cabling->cable_count / stride + 1))));
    for (uint32_t each = 0; each < cabling->cable_count; each++) {
        const Cable *cable = &cabling->cables[each];
        const Place *from = &places[cable->ends[0]], *to = &places[cable->ends[1]];
        const double length = hypot(from->x - to->x, from->y - to->y);
        const double pull = from->ring == to->ring ? fmin(0.5, length / RADIUS) : 0;
        if (mix32(each) % stride == 0) {
            fprintf(stream, "<path stroke=\"%s\" d=\"M%.1f %.1fQ%.1f %.1f %.1f %.1f\"/>\n",
                    view->graph->classes[cable->link_class].joins_groups ? "#D55E00" : "#0072B2",
                    from->x, from->y, (1 - pull) * (from->x + to->x) / 2 + pull * SIDE / 2,
                    (1 - pull) * (from->y + to->y) / 2 + pull * (HEADING + SIDE / 2.0), to->x,
                    to->y);
        }
    }
    fputs("</g>\n", stream);
}

static void draw_routers(FILE *stream, const NetworkView *view, const Place *places) {
    const bool has_numbers = view->facts.routers <= MOST_NUMBERED_ROUTERS;
    const double radius = has_numbers ? 10 : fmax(1, 800.0 / view->facts.routers);
    for (uint32_t router = 0; router < view->graph->routers; router++) {
        const Place *place = &places[router];
        if (is_adapter_in(view->atlas, router)) {
            fprintf(stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"#222222\"/>\n",
                    place->x, place->y, fmax(0.5, fmin(4, 800.0 / view->facts.nodes)));
            continue;
        }
        if (place->ring != 0) {
            fprintf(stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\" fill=\"%s\"/>\n", place->x,
                    place->y, radius, place->ring == 1 ? "#222222" : "#888888");
        }
        if (place->ring != 0 && has_numbers) {
            fprintf(stream,
                    "<text x=\"%.1f\" y=\"%.1f\" font-size=\"10\" fill=\"white\">%u</text>\n",
                    place->x, place->y + 3.5, router);
        }
    }
}

bool draw_network(FILE *stream, const NetworkView *view) {
    Place *places = calloc(view->graph->routers, sizeof *places);
    if (!places) {
        return false;
    }
    place_routers(view, places);
    const uint32_t stride = view->cabling.cable_count / MOST_DRAWN_LINKS + 1;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
            "font-family=\"sans-serif\" font-size=\"13\" text-anchor=\"middle\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
            "<text x=\"50%%\" y=\"25\" font-size=\"16\">",
            SIDE, SIDE + HEADING);
    write_escaped(stream, view->title);
    fprintf(stream, "</text>\n<text x=\"50%%\" y=\"47\">%u nodes, %u routers and %u links",
            view->facts.nodes, view->facts.routers, view->facts.links);
    if (stride > 1) {
        fprintf(stream, ", of which about one in %u is drawn", stride);
    }
    fprintf(stream,
            "</text>\n<text x=\"50%%\" y=\"65\">%s. Local links are blue, and global ones "
            "orange.</text>\n",
            view->graph->adapter_ports != 0 ? "Black dots are nodes" : "Black routers have nodes");
    draw_links(stream, view, places, stride);
    draw_routers(stream, view, places);
    fputs("</svg>\n", stream);
    free(places);
    return true;
}
