// The separable allocator, in which an input asks for one output, and iSLIP, in which it asks for
// all.
#include "kernels/router/step.h"
#include "tests/model/textbook.h"

#include <string.h>

typedef struct {
    bool made;
    uint32_t vc, place, output, output_vc;
    uint64_t created;
} Request;

// What an input asks of each output.
typedef struct {
    Request of[TEXTBOOK_PORTS];
} Requests;

// Of a VC's queues: where each one's first packet lies, or TEXTBOOK_SLOTS.
typedef struct {
    uint32_t places[TEXTBOOK_PORTS];
    uint64_t oldest;
} Heads;

// Whether `later` comes before `earlier`, which has a lower number, in a turn that follows `last`.
static bool is_next_in_turn(uint32_t last, uint32_t later, uint32_t earlier) {
    return earlier <= last && later > last;
}

static Heads heads_of(const Textbook *book, uint32_t port, const Channel *lane) {
    Heads heads = {.oldest = UINT64_MAX};
    for (uint32_t queue = 0; queue < book->radix; queue++) {
        heads.places[queue] = TEXTBOOK_SLOTS;
    }
    const uint32_t looked_at = book->keys.input_queues == INPUT_QUEUES_VOQ ? lane->queued : 1;
    for (uint32_t place = 0; place < looked_at; place++) {
        const Parcel *parcel = &lane->queue[place];
        const bool is_here = port < book->shape.p || parcel->competes_from <= book->now;
        if (is_here && heads.places[parcel->queue] == TEXTBOOK_SLOTS) {
            heads.places[parcel->queue] = place;
            heads.oldest = min_u64(heads.oldest, parcel->created);
        }
    }
    return heads;
}

static Request request_of_head(Textbook *book, LinkEnd input, uint32_t vc, uint32_t place) {
    Channel *lane = &book->ports[input.router][input.port].lanes[vc];
    if (place == TEXTBOOK_SLOTS || lane->queue[place].competes_from > book->now) {
        return (Request){0};
    }
    Parcel *parcel = &lane->queue[place];
    if (input.port < book->shape.p) {
        textbook_choose_path(book, input.router, parcel);
    }
    Request request = {true, vc, place, parcel->destination % book->shape.p, 0, parcel->created};
    if (parcel->hops < parcel->path.hops) {
        request.output = parcel->path.steps[parcel->hops].output;
        request.output_vc = textbook_choose_vc(book, input.router, &parcel->path, parcel->hops);
    }
    const BookPort *output = &book->ports[input.router][request.output];
    request.made = output->output_busy_until <= book->step &&
                   textbook_output_has_room(book, input.router, request.output) &&
                   output->lanes[request.output_vc].closed_until <= book->step &&
                   output->lanes[request.output_vc].occupancy < slots_at(book, request.output);
    return request;
}

static bool may_ask(const Textbook *book, const Channel *lane) {
    return lane->queued > 0 && lane->rests_until <= book->step;
}

static Request request_of_vc(Textbook *book, LinkEnd input, uint32_t vc, const Heads *heads) {
    const Channel *lane = &book->ports[input.router][input.port].lanes[vc];
    Request best = {0};
    for (uint32_t turn = 1; turn <= book->radix; turn++) {
        const uint32_t place = heads->places[(lane->last_queue + turn) % book->radix];
        const Request request = request_of_head(book, input, vc, place);
        if (request.made && (!best.made || (book->keys.arbiter == ARBITER_OLDEST_FIRST &&
                                            request.created < best.created))) {
            best = request;
        }
    }
    return best;
}

// `ages` has the creation of each VC's oldest head.
static bool vc_overtakes(const Textbook *book, const BookPort *input, const uint64_t *ages,
                         uint32_t later, uint32_t earlier) {
    if (book->keys.arbiter == ARBITER_ROUND_ROBIN) {
        return is_next_in_turn(input->last_vc, later, earlier);
    }
    if (book->keys.arbiter == ARBITER_OLDEST_FIRST && ages[later] != ages[earlier]) {
        return ages[later] < ages[earlier];
    }
    return input->lanes[later].last_request < input->lanes[earlier].last_request;
}

static void ask_for_one(Textbook *book, LinkEnd end, Requests *requests) {
    BookPort *input = &book->ports[end.router][end.port];
    uint64_t ages[TEXTBOOK_VCS] = {0};
    Request best = {0};
    for (uint32_t vc = 0; vc < vcs_at(book, end.port); vc++) {
        if (!may_ask(book, &input->lanes[vc])) {
            continue;
        }
        const Heads heads = heads_of(book, end.port, &input->lanes[vc]);
        const Request request = request_of_vc(book, end, vc, &heads);
        ages[vc] = heads.oldest;
        if (request.made && (!best.made || vc_overtakes(book, input, ages, vc, best.vc))) {
            best = request;
        }
    }
    if (best.made) {
        input->last_vc = best.vc;
        input->lanes[best.vc].last_request = ++book->events;
        requests->of[best.output] = best;
    }
}

// Where several VCs want one output, that which sent longest ago speaks for the input.
static void ask_for_all(Textbook *book, LinkEnd end, Requests *requests) {
    const Channel *lanes = book->ports[end.router][end.port].lanes;
    for (uint32_t vc = 0; vc < vcs_at(book, end.port); vc++) {
        if (!may_ask(book, &lanes[vc])) {
            continue;
        }
        const Heads heads = heads_of(book, end.port, &lanes[vc]);
        for (uint32_t queue = 0; queue < book->radix; queue++) {
            const Request request = request_of_head(book, end, vc, heads.places[queue]);
            Request *rival = &requests->of[request.output];
            if (request.made &&
                (!rival->made || lanes[vc].last_request < lanes[rival->vc].last_request)) {
                *rival = request;
            }
        }
    }
}

static bool input_is_free(const Textbook *book, LinkEnd end) {
    const BookPort *input = &book->ports[end.router][end.port];
    int64_t transmitting = 0;
    for (uint32_t vc = 0; vc < vcs_at(book, end.port); vc++) {
        transmitting += input->lanes[vc].busy_until > book->step;
    }
    return input->next_grant_from <= book->step &&
           transmitting < (end.port < book->shape.p ? 1 : book->keys.input_speedup);
}

static bool input_overtakes(const Textbook *book, const BookPort *output, uint32_t later,
                            uint32_t earlier, int64_t younger_by) {
    if (book->keys.transit_priority && earlier < book->shape.p && later >= book->shape.p) {
        return true;
    }
    if (book->keys.arbiter == ARBITER_LEAST_RECENTLY_SERVED) {
        return output->last_service[later] < output->last_service[earlier];
    }
    if (book->keys.arbiter == ARBITER_OLDEST_FIRST && younger_by != 0) {
        return younger_by < 0;
    }
    return is_next_in_turn(output->last_winner, later, earlier);
}

// Leaves only the request that the output grants.
static void arbitrate(const Textbook *book, uint32_t router, uint32_t output, Requests *requests) {
    Request *best = NULL;
    for (uint32_t port = 0, winner = 0; port < book->radix; port++) {
        Request *request = &requests[port].of[output];
        if (request->made && best &&
            !input_overtakes(book, &book->ports[router][output], port, winner,
                             (int64_t)(request->created - best->created))) {
            request->made = false;
        } else if (request->made) {
            if (best) {
                best->made = false;
            }
            best = request;
            winner = port;
        }
    }
}

static void cross(Textbook *book, LinkEnd end, Request request) {
    BookPort *input = &book->ports[end.router][end.port];
    BookPort *output = &book->ports[end.router][request.output];
    Channel *lane = &input->lanes[request.vc];
    Parcel parcel = lane->queue[request.place];
    memmove(lane->queue + request.place, lane->queue + request.place + 1,
            (--lane->queued - request.place) * sizeof parcel);
    lane->busy_until = output->output_busy_until = book->step + (uint64_t)book->keys.packet_phits;
    lane->rests_until = lane->busy_until + (uint64_t)book->keys.packet_gap;
    if (request.output >= book->shape.p && book->keys.packet_gap != 0) {
        output->lanes[request.output_vc].closed_until = lane->rests_until;
    }
    lane->last_queue = parcel.queue;
    input->next_grant_from = book->step + 1;
    if (end.port >= book->shape.p) {
        textbook_return_credit(book, end.router, end.port, request.vc);
    } else {
        input->counters.departed += book->now >= (uint64_t)book->keys.warmup;
        if (lane->queued > 0 && book->keys.input_queues != INPUT_QUEUES_VOQ) {
            textbook_cross_node_link(book, input, &lane->queue[0]);
        }
    }
    parcel.vc = request.output_vc;
    output->lanes[parcel.vc].occupancy += request.output >= book->shape.p;
    output->output.queue[output->output.queued++] = parcel;
}

// Takes the next grant in turn, if there is one. iSLIP's turns move only in the first iteration.
static bool accept_grant(Textbook *book, LinkEnd end, const Requests *grants, bool is_first) {
    BookPort *input = &book->ports[end.router][end.port];
    const bool is_islip = book->keys.arbiter == ARBITER_ISLIP;
    for (uint32_t turn = 1; turn <= book->radix; turn++) {
        const Request grant = grants->of[(input->last_accepted + turn) % book->radix];
        if (!grant.made) {
            continue;
        }
        BookPort *output = &book->ports[end.router][grant.output];
        if (is_islip) {
            input->lanes[grant.vc].last_request = ++book->events;
        }
        if (!is_islip || is_first) {
            input->last_accepted = grant.output;
            output->last_winner = end.port;
            output->last_service[end.port] = ++book->events;
        }
        cross(book, end, grant);
        return true;
    }
    return false;
}

// Returns whether anything crossed.
static bool iterate(Textbook *book, uint32_t router, bool is_first) {
    Requests requests[TEXTBOOK_PORTS];
    memset(requests, 0, book->radix * sizeof *requests);
    for (LinkEnd input = {router, 0}; input.port < book->radix; input.port++) {
        if (input_is_free(book, input)) {
            (book->keys.arbiter == ARBITER_ISLIP ? ask_for_all
                                                 : ask_for_one)(book, input, &requests[input.port]);
        }
    }
    for (uint32_t output = 0; output < book->radix; output++) {
        arbitrate(book, router, output, requests);
    }
    bool crossed = false;
    for (LinkEnd input = {router, 0}; input.port < book->radix; input.port++) {
        crossed |= accept_grant(book, input, &requests[input.port], is_first);
    }
    return crossed;
}

void textbook_allocate(Textbook *book, uint32_t router) {
    int64_t iteration = 0;
    while (iteration < book->keys.allocator_iterations && iterate(book, router, iteration == 0)) {
        iteration++;
    }
}
