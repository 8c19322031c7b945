#include "kernels/topology/slim_fly.h"

// An element is a polynomial, written as its digits in the base of the field's prime.
typedef struct {
    uint32_t order, prime;
    uint8_t powers[MAX_RADIX], logarithms[MAX_RADIX]; // Of a primitive element.
} Field;

static uint32_t least_factor(uint32_t number) {
    uint32_t prime = 2;
    while (number % prime != 0) {
        prime++;
    }
    return prime;
}

uint32_t prime_of_power(uint32_t number) {
    const uint32_t prime = least_factor(number);
    while (number % prime == 0) {
        number /= prime;
    }
    return number == 1 ? prime : 0;
}

// left + times * right, where `times` is a plain number.
static uint32_t add_times(const Field *field, uint32_t left, uint32_t times, uint32_t right) {
    uint32_t sum = 0;
    for (uint32_t unit = 1; unit < field->order; unit *= field->prime) {
        sum += (left / unit + times * (right / unit)) % field->prime * unit;
    }
    return sum;
}

static uint32_t multiply(const Field *field, uint32_t left, uint32_t right) {
    const uint32_t exponent = (uint32_t)field->logarithms[left] + field->logarithms[right];
    return left == 0 || right == 0 ? 0 : field->powers[exponent % (field->order - 1)];
}

// Whether x runs through every element, if its first power beyond the digits equals `overflow`.
static bool list_powers(Field *field, uint32_t overflow) {
    uint32_t power = 1, exponent = 0;
    do {
        field->powers[exponent] = (uint8_t)power;
        field->logarithms[power] = (uint8_t)exponent++;
        const uint32_t shifted = power * field->prime;
        power = add_times(field, shifted % field->order, shifted / field->order, overflow);
    } while (power > 1 && exponent < field->order - 1);
    return power == 1 && exponent == field->order - 1;
}

static const Field *field_of(uint32_t order) {
    static _Thread_local Field last;
    if (order < 2) {
        __builtin_unreachable(); // The keys allow only powers of primes.
    }
    if (last.order != order) {
        last = (Field){.order = order, .prime = least_factor(order)};
        for (uint32_t overflow = 1; !list_powers(&last, overflow); overflow++) {
        }
    }
    return &last;
}

static uint32_t local_links(uint32_t q) {
    return (uint32_t)slim_fly_degree(q) - q;
}

static uint32_t generator(const Field *field, uint32_t side, uint32_t place) {
    const bool is_odd = field->order % 4 == 3 && place >= local_links(field->order) / 2;
    return field->powers[(2 * place - is_odd + side) % (field->order - 1)];
}

void slim_fly_on_outline(Design *design) {
    const slim_fly_Settings *shape = (const slim_fly_Settings *)design->shape;
    Graph *graph = &design->graph;
    graph->groups = graph->leaf_groups = 2 * shape->q;
    graph->group_routers = graph->group_leaves = shape->q;
    graph->leaf_terminals = shape->p;
    graph->classes[LOCAL_LINKS].path_links = graph->classes[GLOBAL_LINKS].path_links = 2;
    add_router_kind(graph, (uint32_t[MAX_LINK_CLASSES]){shape->p, local_links(shape->q), shape->q},
                    0);
}

Peer slim_fly_on_peer(const Design *design, uint32_t router, uint32_t port) {
    const slim_fly_Settings *shape = (const slim_fly_Settings *)design->shape;
    const uint32_t q = shape->q, first_global = shape->p + local_links(q);
    const Field *field = field_of(q);
    const uint32_t side = router / q / q, line = router / q % q, place = router % q;
    if (port >= first_global) {
        const uint32_t other_line = port - first_global, sign = side == 0 ? field->prime - 1 : 1;
        const uint32_t other_place =
            add_times(field, place, sign, multiply(field, line, other_line));
        return peer_at(((1 - side) * q + other_line) * q + other_place, first_global + line);
    }
    const uint32_t step = generator(field, side, port - shape->p);
    uint32_t back = 0;
    while (add_times(field, step, 1, generator(field, side, back)) != 0) {
        back++;
    }
    return peer_at(router - place + add_times(field, place, 1, step), shape->p + back);
}
