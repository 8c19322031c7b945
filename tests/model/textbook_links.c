// Output queues, the links that empty them, and the credits that come back.
#include "kernels/router/step.h"
#include "tests/core/checks.h"
#include "tests/model/textbook.h"

#include <string.h>

static int64_t speed_at(const Textbook *book, uint32_t port) {
    const Point *keys = &book->keys;
    return by_class(book, port, keys->node_gbps, keys->local_gbps, keys->global_gbps);
}

static uint64_t latency_at_port(const Textbook *book, uint32_t port) {
    return (uint64_t)by_class(book, port, 0, book->keys.local_latency, book->keys.global_latency);
}

static int64_t work_of_packet(const Textbook *book) {
    return book->keys.packet_phits * book->fastest;
}

// Under VOQ a packet queues for its next output; one that has yet to choose, for the minimal one.
void textbook_enqueue(const Textbook *book, uint32_t router, Channel *lane, Parcel parcel) {
    const int64_t routing = book->keys.routing;
    if (parcel.hops == 0 && (routing == ROUTING_UGAL || routing == ROUTING_PB)) {
        parcel.path = direct_path(&book->shape, router, parcel.destination / book->shape.p);
    } else if (parcel.hops == 0) {
        textbook_choose_path(book, router, &parcel);
    }
    const uint32_t output = parcel.hops < parcel.path.hops ? parcel.path.steps[parcel.hops].output
                                                           : parcel.destination % book->shape.p;
    parcel.queue = book->keys.input_queues == INPUT_QUEUES_VOQ ? output : 0;
    assert_true(lane->queued < TEXTBOOK_SLOTS);
    lane->queue[lane->queued++] = parcel;
}

// A node's link takes packets as they reach the front of their VC, or under VOQ as they are made.
void textbook_cross_node_link(const Textbook *book, BookPort *node, Parcel *parcel) {
    const Point *keys = &book->keys;
    if (keys->output_buffer == 0 && keys->internal_speedup == DECIMAL_ONE &&
        !has_slow_links(keys)) {
        // The crossbar's input, which is as fast, stands for the link.
        parcel->competes_from = parcel->created + 1 + (uint64_t)keys->router_delay;
        return;
    }
    const int64_t speed = keys->node_gbps;
    const __int128_t ready = (__int128_t)(parcel->created + 1) * speed;
    node->node_link_work =
        (node->node_link_work > ready ? node->node_link_work : ready) + work_of_packet(book);
    const uint64_t tail = (uint64_t)((node->node_link_work + speed - 1) / speed);
    parcel->competes_from =
        tail - (uint64_t)book->keys.packet_phits + (uint64_t)book->keys.router_delay;
}

// Whether a place is free before this cycle is over. The packet on the link holds one.
bool textbook_output_has_room(const Textbook *book, uint32_t router, uint32_t port) {
    const OutputQueue *output = &book->ports[router][port].output;
    const int64_t places =
        book->keys.output_buffer ? book->keys.output_buffer / book->keys.packet_phits : 1;
    const int64_t leaving = (output->work_done + speed_at(book, port) - 1) / work_of_packet(book);
    return output->queued - leaving < places;
}

static void consume(Textbook *book, NodeCounters *counters, const Parcel *parcel, uint64_t tail) {
    const uint64_t latency = tail - parcel->created;
    const int64_t counted_in = (int64_t)tail - book->keys.packet_phits - book->keys.warmup;
    if (counted_in >= 0 && counted_in < book->keys.cycles) {
        assert_true(book->deliveries < TEXTBOOK_DELIVERIES);
        book->latencies[book->deliveries++] = latency;
        counters->delivered++;
        counters->latency_sum += latency;
        counters->latency_max = latency > counters->latency_max ? latency : counters->latency_max;
        counters->hops += parcel->path.hops;
        counters->global_hops += parcel->path.global_hops;
        counters->misrouted += parcel->misrouted;
    }
}

// Its last phit will have left by cycle `tail`. It competes once it can cross at full speed.
static void begin_sending(Textbook *book, LinkEnd from, Parcel parcel, uint64_t tail) {
    if (from.port < book->shape.p) {
        consume(book, &book->ports[from.router][from.port].counters, &parcel, tail);
        return;
    }
    const LinkEnd to = parcel.path.steps[parcel.hops++].arrival;
    BookPort *receiver = &book->ports[to.router][to.port];
    parcel.competes_from = tail - (uint64_t)book->keys.packet_phits +
                           latency_at_port(book, from.port) + (uint64_t)book->keys.router_delay;
    receiver->upstream = from;
    textbook_enqueue(book, to.router, &receiver->lanes[parcel.vc], parcel);
}

void textbook_run_link(Textbook *book, uint32_t router, uint32_t port) {
    OutputQueue *output = &book->ports[router][port].output;
    const int64_t speed = speed_at(book, port), whole = work_of_packet(book);
    for (int64_t spent = 0; spent < speed && output->queued > 0;) {
        if (output->work_done == 0) {
            begin_sending(book, (LinkEnd){router, port}, output->queue[0],
                          book->now + (uint64_t)((spent + whole + speed - 1) / speed));
        }
        const int64_t left = whole - output->work_done;
        const int64_t work = left < speed - spent ? left : speed - spent;
        spent += work;
        output->work_done += work;
        if (output->work_done == whole) {
            output->work_done = 0;
            memmove(output->queue, output->queue + 1, --output->queued * sizeof(Parcel));
        }
    }
}

void textbook_return_credit(Textbook *book, uint32_t router, uint32_t port, uint32_t vc) {
    const LinkEnd upstream = book->ports[router][port].upstream;
    BookPort *sender = &book->ports[upstream.router][upstream.port];
    sender->credits[sender->returning++] =
        (Credit){book->now + latency_at_port(book, port) + (uint64_t)book->keys.credit_delay, vc};
}

// A link brings at most one in a cycle.
void textbook_collect_credit(const Textbook *book, BookPort *output) {
    if (output->returning > 0 && output->credits[0].due <= book->now) {
        output->lanes[output->credits[0].vc].occupancy--;
        memmove(output->credits, output->credits + 1, --output->returning * sizeof(Credit));
    }
}
