#include "host/config/grid.h"

#include "host/config/buffers.h"
#include "host/config/units.h"
#include "host/config/user_modules.h"
#include "kernels/state/choices.h"
#include "kernels/state/network.h"

#include <stdlib.h>
#include <string.h>

// NULL where the point takes the default.
static const ValueList *values_for(const Scope *scope, size_t key, const Point *point) {
    return scope->settings[key] && key_applies(key, point) ? &scope->settings[key]->values : NULL;
}

static void resolve_at(LinkScale scale, Point *point, size_t key, const ValueList *values,
                       size_t position) {
    int64_t value = values ? value_list_at(values, position) : key_default(key, point);
    if (has_unit(key, value)) {
        value = amount_convert(key, value - WITH_UNIT, scale);
    } else if (value == VALUE_OF_WORD && key_is_buffer(key)) {
        value = auto_buffer(point, key);
    }
    const bool is_h = value == VALUE_OF_WORD && KEYS[key].word && *KEYS[key].word == 'h' &&
                      key_applies(KEY(h), point);
    point_assign(point, key, is_h ? point->h : value);
}

// Which keys apply is the same at any scale.
static const LinkScale ANY_SCALE = {.phit_bytes = 64, .link_gbps = DECIMAL_ONE};

static void resolve(Point *point, size_t key, const ValueList *values, size_t position) {
    resolve_at(ANY_SCALE, point, key, values, position);
}

static void decode(const Scope *scope, uint64_t code, LinkScale scale, Point *point) {
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const ValueList *values = values_for(scope, key, point);
        if (key == KEY(local_vcs) && scope->failure_vcs) {
            point->least_local_vcs = (*scope->failure_vcs)[point->topology][point->routing].local;
            point->least_global_vcs = (*scope->failure_vcs)[point->topology][point->routing].global;
        }
        size_t position = 0;
        if (values && values->count > 1) {
            position = code % values->count;
            code /= values->count;
        }
        resolve_at(scale, point, key, values, position);
    }
}

// With all that is no key.
static void start_point(const Scope *scope, Point *point) {
    *point = (Point){.sweeps_failures = scope->sweeps_failures,
                     .routes_trees = scope->routes_trees,
                     .has_units = scope_has_units(scope)};
    if (scope->user_key_hashes) {
        memcpy(point->user_names, scope->user_key_hashes, sizeof point->user_names);
    }
}

void grid_point(const Scope *scope, uint64_t code, Point *point) {
    start_point(scope, point);
    decode(scope, code, ANY_SCALE, point);
    if (adapter_of(point).ports !=
        0) { // A node's speed follows those of its ports, which come later.
        decode(scope, code, ANY_SCALE, point);
    }
    if (is_scaled(point)) { // The keys of the scale come after most of those that need it.
        decode(scope, code, (LinkScale){point->phit_bytes, cycle_gbps(point)}, point);
    }
    for (size_t key = FIXED_KEY_COUNT; key < KEY_COUNT; key++) {
        point->user_names[key - FIXED_KEY_COUNT] *= key_applies(key, point);
    }
}

static bool is_selector(size_t key) {
    for (size_t other = key + 1; other < KEY_COUNT; other++) {
        if (KEYS[other].condition && KEYS[other].condition->selector == key) {
            return true;
        }
    }
    // It decides whether its job ends, and so which keys set the run's length.
    return key == key_in_job(JOB_KEY(iterations), job_of_key(key));
}

// A numeric selector is never negative, so zero or its word can only be an end of a range.
static size_t position_of(const ValueList *values, int64_t value) {
    for (const ValueRange *range = values->ranges; range < values->ranges + values->range_count;
         range++) {
        const size_t position = range->position + (range->step < 0 ? range->count - 1 : 0);
        if (value_list_at(values, position) == value) {
            return position;
        }
    }
    return values->count;
}

// Branches only at selectors, and at a numeric one only between zero, its word and the rest. Every
// other key is a plain factor.
static double count_from(const Scope *scope, size_t key, Point *point, bool *applies) {
    if (key == KEY_COUNT) {
        return 1;
    }
    const ValueList *values = values_for(scope, key, point);
    const size_t count = values ? values->count : 1;
    // A text may decide the defaults of selectors.
    const bool selects = count > 1 && (KEYS[key].type == TYPE_TEXT || is_selector(key));
    applies[key] |= key_applies(key, point);
    double points = 0;
    if (selects && !key_is_numeric(key)) {
        for (size_t position = 0; position < count; position++) {
            resolve(point, key, values, position);
            points += count_from(scope, key + 1, point, applies);
        }
        return points;
    }
    const size_t zero = selects ? position_of(values, 0) : count;
    const size_t word = selects ? position_of(values, VALUE_OF_WORD) : count;
    size_t other = 0;
    while (other == zero || other == word) {
        other++;
    }
    const size_t positions[] = {zero, word, other};
    for (size_t index = 0; index < 3; index++) {
        if (positions[index] < count) {
            const size_t alike = index < 2 ? 1 : count - (zero < count) - (word < count);
            resolve(point, key, values, positions[index]);
            points += (double)alike * count_from(scope, key + 1, point, applies);
        }
    }
    return points;
}

double grid_count(const Scope *scope, bool applies[KEY_COUNT]) {
    Point point;
    start_point(scope, &point);
    return count_from(scope, 0, &point, applies);
}

// Which keys apply is known only in the table's order, so the points are listed in that order and
// then sorted. A point's rank is its positions as a mixed-radix number in the written order; a key
// that does not apply counts as its first value.
typedef struct __attribute__((packed)) {
    __uint128_t rank;
    uint64_t code;
} Listed;

typedef struct {
    const Scope *scope;
    __uint128_t rank_weights[KEY_COUNT];
    size_t keys_to_resolve; // No later key has a list.
    Point point;
    Listed *listed;
    size_t count;
} Listing;

static void list_from(Listing *listing, size_t key, Listed so_far, uint64_t code_weight) {
    if (key == listing->keys_to_resolve) {
        listing->listed[listing->count++] = so_far;
        return;
    }
    const ValueList *values = values_for(listing->scope, key, &listing->point);
    const size_t count = values ? values->count : 1;
    for (size_t position = 0; position < count; position++) {
        resolve(&listing->point, key, values, position);
        list_from(listing, key + 1, so_far, code_weight * count);
        so_far.rank += listing->rank_weights[key];
        so_far.code += code_weight;
    }
}

static int compare_ranks(const void *left_item, const void *right_item) {
    const Listed *left = left_item;
    const Listed *right = right_item;
    return (left->rank > right->rank) - (left->rank < right->rank);
}

size_t grid_list(const Scope *scope, uint64_t *codes) {
    const double count = grid_count(scope, (bool[KEY_COUNT]){false});
    Listing listing = {.scope = scope, .listed = calloc((size_t)count, sizeof(Listed))};
    start_point(scope, &listing.point);
    if (!listing.listed) {
        return 0;
    }
    __uint128_t weight = 1;
    for (size_t place = scope->count; place-- > 0;) {
        const size_t key = scope->order[place];
        const size_t values = scope->settings[key]->values.count;
        listing.rank_weights[key] = weight;
        weight *= values;
        if (values > 1 && key >= listing.keys_to_resolve) {
            listing.keys_to_resolve = key + 1;
        }
    }
    list_from(&listing, 0, (Listed){0}, 1);
    qsort(listing.listed, listing.count, sizeof(Listed), compare_ranks);
    for (size_t index = 0; index < listing.count; index++) {
        codes[index] = listing.listed[index].code;
    }
    free(listing.listed);
    return listing.count;
}
