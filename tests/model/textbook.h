// A second simulator of the same router, written from its definition: plain queues, absolute
// times, every port in every cycle. It shares only the traffic sources with the model, and covers
// small shapes with one link between two groups.
#ifndef ANAX_TESTS_MODEL_TEXTBOOK_H
#define ANAX_TESTS_MODEL_TEXTBOOK_H

#include "host/config/point.h"
#include "kernels/state/router.h"
#include "tests/model/blueprint.h"

enum {
    TEXTBOOK_ROUTERS = 114,
    TEXTBOOK_PORTS = 11,
    TEXTBOOK_VCS = 16,
    TEXTBOOK_SLOTS = 32,
    TEXTBOOK_CREDITS = TEXTBOOK_VCS * TEXTBOOK_SLOTS,
    TEXTBOOK_HISTORY = 64,
    TEXTBOOK_DELIVERIES = 1 << 19
};

typedef struct {
    uint64_t created, competes_from;
    uint32_t destination, intermediate, hops;
    uint32_t vc;    // On the link that it takes next.
    uint32_t queue; // Of its input VC.
    Path path;      // Chosen afresh at each attempt to leave the injection queue.
    bool misrouted;
} Parcel;

// Times of the crossbar are in its steps, and all others in cycles.
typedef struct {
    uint32_t queued, last_queue;
    uint64_t busy_until, rests_until, last_request;
    // These two are of the output of the same number.
    uint32_t occupancy;
    uint64_t closed_until;
    Parcel queue[TEXTBOOK_SLOTS];
} Channel;

// A link does as many units of work in a cycle as it has bits per second, and a phit takes as many
// as the fastest link has.
typedef struct {
    uint32_t queued;
    int64_t work_done; // On the first.
    Parcel queue[TEXTBOOK_SLOTS + 1];
} OutputQueue;

typedef struct {
    uint64_t due;
    uint32_t vc;
} Credit;

typedef struct {
    LinkEnd upstream;
    uint32_t last_vc, last_winner, last_accepted;
    uint64_t next_grant_from, output_busy_until, last_service[TEXTBOOK_PORTS];
    bool flagged[TEXTBOOK_HISTORY];
    Source source;
    __int128_t node_link_work; // Since cycle 0, with its idle time.
    NodeCounters counters;
    uint32_t returning;
    Credit credits[TEXTBOOK_CREDITS];
    OutputQueue output;
    Channel lanes[TEXTBOOK_VCS];
} BookPort;

typedef struct {
    Point keys;
    Dragonfly shape;
    Pattern pattern;
    uint32_t radix;
    int64_t fastest; // Of the links' speeds.
    uint64_t now, step, events;
    BookPort ports[TEXTBOOK_ROUTERS][TEXTBOOK_PORTS];
    uint64_t latencies[TEXTBOOK_DELIVERIES];
    size_t deliveries;
} Textbook;

// Runs a point from an empty network at cycle `start` to its end. The caller frees the result.
Textbook *textbook_run(const char *settings, uint64_t start);

static inline int64_t by_class(const Textbook *book, uint32_t port, int64_t node, int64_t local,
                               int64_t global) {
    return port < book->shape.p ? node : is_global_port(&book->shape, port) ? global : local;
}

static inline uint32_t vcs_at(const Textbook *book, uint32_t port) {
    const Point *keys = &book->keys;
    return (uint32_t)by_class(book, port, keys->injection_vcs, keys->local_vcs, keys->global_vcs);
}

static inline uint32_t slots_at(const Textbook *book, uint32_t port) {
    const Point *keys = &book->keys;
    return (uint32_t)(by_class(book, port, keys->injection_buffer, keys->local_buffer,
                               keys->global_buffer) /
                      keys->packet_phits);
}

// Routing.
void textbook_flag_links(Textbook *book, uint32_t router);
void textbook_choose_path(const Textbook *book, uint32_t router, Parcel *parcel);
// The VC that a path's hop would take now, at the router which it leaves.
uint32_t textbook_choose_vc(const Textbook *book, uint32_t router, const Path *path, uint32_t hop);

// Links.
void textbook_enqueue(const Textbook *book, uint32_t router, Channel *lane, Parcel parcel);
void textbook_cross_node_link(const Textbook *book, BookPort *node, Parcel *parcel);
bool textbook_output_has_room(const Textbook *book, uint32_t router, uint32_t port);
void textbook_run_link(Textbook *book, uint32_t router, uint32_t port);
void textbook_return_credit(Textbook *book, uint32_t router, uint32_t port, uint32_t vc);
void textbook_collect_credit(const Textbook *book, BookPort *output);

// One step of a router's crossbar.
void textbook_allocate(Textbook *book, uint32_t router);

#endif
