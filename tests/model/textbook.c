#include "tests/model/textbook.h"

#include "kernels/router/step.h"
#include "tests/core/checks.h"
#include "tests/support/simulation.h"
#include "workloads/list/source.h"

#include <stdlib.h>

static void create_packet(Textbook *book, uint32_t router, uint32_t port) {
    const Dragonfly *shape = &book->shape;
    const bool measures = book->now >= (uint64_t)book->keys.warmup;
    BookPort *node = &book->ports[router][port];
    const PacketDraw draw =
        source_draw(book->pattern.seed, router * shape->p + port, node->source.next_cycle);
    source_schedule(&book->pattern, &node->source, node->source.next_cycle + 1, draw.gap);
    const uint32_t other =
        (uint32_t)((uint64_t)draw.intermediate * (shape->g - 1) * shape->a >> 32);
    const Parcel parcel = {
        .created = book->now,
        .destination = source_destination(&book->pattern, &node->source, draw.destination),
        .intermediate = other / shape->a < router / shape->a ? other : other + shape->a,
    };
    Channel *lane = &node->lanes[parcel.destination * vcs_at(book, port) / book->pattern.nodes];
    node->counters.offered += measures;
    if (lane->queued < slots_at(book, port)) {
        node->counters.injected += measures;
        textbook_enqueue(book, router, lane, parcel);
        if (lane->queued == 1 || book->keys.input_queues == INPUT_QUEUES_VOQ) {
            textbook_cross_node_link(book, node, &lane->queue[lane->queued - 1]);
        }
    }
}

static uint64_t first_step(const Textbook *book, uint64_t cycle) {
    return (uint64_t)(((__int128_t)cycle * book->keys.internal_speedup + DECIMAL_ONE - 1) /
                      DECIMAL_ONE);
}

static void run_router_cycle(Textbook *book, uint32_t router) {
    for (uint32_t port = book->shape.p; port < book->radix; port++) {
        textbook_collect_credit(book, &book->ports[router][port]);
    }
    textbook_flag_links(book, router);
    const uint64_t end = first_step(book, book->now + 1);
    for (book->step = first_step(book, book->now); book->step < end; book->step++) {
        textbook_allocate(book, router);
    }
    for (uint32_t port = 0; port < book->radix; port++) {
        textbook_run_link(book, router, port);
        if (port < book->shape.p && book->ports[router][port].source.next_cycle == book->now) {
            create_packet(book, router, port);
        }
    }
}

Textbook *textbook_run(const char *settings, uint64_t start) {
    Textbook *book = calloc(1, sizeof *book);
    assert_non_null(book);
    assert_int_equal(point_parse(settings, &book->keys, NULL), ANAX_OK);
    const Network network = instance_from("%s", settings).network;
    const Dragonfly *shape = dragonfly_in(&network.design);
    book->shape = *shape;
    book->pattern = network.pattern;
    book->radix = shape->p + shape->a - 1 + shape->h;
    book->fastest = cycle_gbps(&book->keys);
    assert_true(book->keys.output_buffer <= TEXTBOOK_SLOTS * book->keys.packet_phits);
    assert_true(network.design.graph.routers <= TEXTBOOK_ROUTERS && book->radix <= TEXTBOOK_PORTS);
    assert_true(shape->rounds <= 1 && book->keys.local_latency < TEXTBOOK_HISTORY);
    for (uint32_t port = 0; port < book->radix; port++) {
        assert_true(slots_at(book, port) <= TEXTBOOK_SLOTS);
    }
    for (uint32_t node = 0; node < book->pattern.nodes; node++) {
        source_start(&book->pattern, node, &book->ports[node / shape->p][node % shape->p].source,
                     start);
    }
    for (book->now = start; book->now < (uint64_t)(book->keys.warmup + book->keys.cycles);
         book->now++) {
        for (uint32_t router = 0; router < network.design.graph.routers; router++) {
            run_router_cycle(book, router);
        }
    }
    return book;
}
