#include "core/limits.h"
#include "tests/model/textbook.h"

#include <string.h>

void textbook_flag_links(Textbook *book, uint32_t router) {
    const Dragonfly *shape = &book->shape;
    BookPort *globals = &book->ports[router][book->radix - shape->h];
    int64_t total = 0;
    int64_t links = 0;
    for (; links < shape->h && (int64_t)(router % shape->a) * shape->h + links < shape->g - 1;
         links++) {
        total += globals[links].lanes[0].occupancy;
    }
    for (int64_t link = 0; link < links; link++) {
        const int64_t excess = globals[link].lanes[0].occupancy - book->keys.pb_threshold;
        globals[link].flagged[book->now % TEXTBOOK_HISTORY] =
            excess * links * DECIMAL_ONE > book->keys.pb_factor * total;
    }
}

// The kinds of link along the routing's longest path, each with a class of VCs.
static const char *longest_path(const Textbook *book) {
    const int64_t routing = book->keys.routing;
    return routing == ROUTING_MIN ? "LGL" : routing == ROUTING_VALIANT_ROUTER ? "LGLLGL" : "LGLGL";
}

static char kind_of_hop(const Textbook *book, const Path *path, uint32_t hop) {
    return is_global_port(&book->shape, path->steps[hop].output) ? 'G' : 'L';
}

static uint32_t classes_before(const char *order, size_t place, char kind) {
    uint32_t count = 0;
    while (place-- > 0) {
        count += order[place] == kind;
    }
    return count;
}

// The hop's class if it and the rest of the path each come as late in the order as they can.
static uint32_t highest_class(const Textbook *book, const Path *path, uint32_t hop) {
    const char *order = longest_path(book);
    size_t place = strlen(order);
    for (uint32_t each = path->hops; each-- > hop;) {
        do {
            place -= place > 0;
        } while (place > 0 && order[place] != kind_of_hop(book, path, each));
    }
    return classes_before(order, place, order[place]);
}

uint32_t textbook_choose_vc(const Textbook *book, uint32_t router, const Path *path, uint32_t hop) {
    const uint32_t output = path->steps[hop].output, vcs = vcs_at(book, output);
    const char *order = longest_path(book);
    const uint32_t classes = classes_before(order, strlen(order), kind_of_hop(book, path, hop));
    const uint32_t named = vc_in_place((uint32_t)book->keys.routing, path->places[hop]);
    uint32_t first = named, end = named + 1;
    if (book->keys.vc_choice == VC_CHOICE_ANY) {
        first = named * vcs / max_u32(classes, 1);
        end = (named + 1) * vcs / max_u32(classes, 1);
    } else if (book->keys.vc_choice == VC_CHOICE_FLEX) {
        // A path through a router learns which hops it will not need only there.
        const bool looks_ahead =
            book->keys.routing != ROUTING_VALIANT_ROUTER || path->places[hop] >= strlen("LGL");
        first = 0;
        end = vcs - classes + (looks_ahead ? highest_class(book, path, hop) : named) + 1;
    }
    const Channel *lanes = book->ports[router][output].lanes;
    uint32_t emptiest = first;
    bool found_open = false;
    for (uint32_t vc = first; vc < end; vc++) {
        const bool is_open =
            lanes[vc].closed_until <= book->step && lanes[vc].occupancy < slots_at(book, output);
        if (is_open > found_open ||
            (is_open == found_open && lanes[vc].occupancy <= lanes[emptiest].occupancy)) {
            emptiest = vc;
            found_open = is_open;
        }
    }
    return emptiest;
}

static int64_t path_weight(const Textbook *book, uint32_t router, const Path *path) {
    if (path->hops == 0) {
        return 0;
    }
    const Channel *lanes = book->ports[router][path->steps[0].output].lanes;
    return (int64_t)lanes[textbook_choose_vc(book, router, path, 0)].occupancy * path->hops;
}

static bool hears_flag(const Textbook *book, uint32_t router, uint32_t target) {
    const uint32_t a = book->shape.a;
    if (book->keys.routing != ROUTING_PB || router / a == target / a) {
        return false;
    }
    const LinkEnd exit = gateway(&book->shape, router / a, target / a);
    const uint64_t set_at =
        book->now - (exit.router == router ? 0 : (uint64_t)book->keys.local_latency);
    return book->ports[exit.router][exit.port].flagged[set_at % TEXTBOOK_HISTORY];
}

void textbook_choose_path(const Textbook *book, uint32_t router, Parcel *parcel) {
    const Dragonfly *shape = &book->shape;
    const int64_t routing = book->keys.routing;
    const uint32_t target = parcel->destination / shape->p;
    parcel->path = direct_path(shape, router, target);
    if (routing == ROUTING_MIN) {
        return;
    }
    const Path detour = routing == ROUTING_VALIANT_ROUTER
                            ? path_by_router(shape, router, parcel->intermediate, target)
                            : path_by_group(shape, router, parcel->intermediate, target);
    parcel->misrouted = true;
    if (routing == ROUTING_UGAL || routing == ROUTING_PB) {
        const int64_t saving =
            path_weight(book, router, &parcel->path) - path_weight(book, router, &detour);
        parcel->misrouted = target != router && (saving > book->keys.ugal_threshold ||
                                                 hears_flag(book, router, target));
    }
    if (parcel->misrouted) {
        parcel->path = detour;
    }
}
