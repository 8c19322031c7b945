#include "host/config/grid.h"

typedef uint64_t ChoiceSet;

typedef struct {
    const Scope *scope;
    GridVisitor visit;
    void *context;
    size_t positions[KEY_COUNT];
    ChoiceSet open_choices[KEY_COUNT]; // Those that agree with the positions taken so far.
} Walk;

// NULL where the point takes the default.
static const ValueList *values_for(const Scope *scope, size_t key, const Point *point) {
    return scope->settings[key] && key_applies(key, point) ? &scope->settings[key]->values : NULL;
}

static void resolve(Point *point, size_t key, const ValueList *values, size_t position) {
    int64_t value = values ? value_list_at(values, position) : key_default(key, point);
    point_set_value(point, key,
                    key == KEY(adv_offset) && value == VALUE_OF_WORD ? point->h : value);
}

void grid_point(const Scope *scope, uint64_t code, Point *point) {
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const ValueList *values = values_for(scope, key, point);
        size_t position = 0;
        if (values && values->count > 1) {
            position = code % values->count;
            code /= values->count;
        }
        resolve(point, key, values, position);
    }
}

static bool is_selector(size_t key) {
    for (size_t other = key + 1; other < KEY_COUNT; other++) {
        if (KEYS[other].condition && KEYS[other].condition->selector == key) {
            return true;
        }
    }
    return false;
}

// Branches only at selectors; every other key is a plain factor.
static double count_from(const Scope *scope, size_t key, Point *point, bool *applies) {
    if (key == KEY_COUNT) {
        return 1;
    }
    const ValueList *values = values_for(scope, key, point);
    size_t count = values ? values->count : 1;
    size_t branches = count > 1 && is_selector(key) ? count : 1;
    applies[key] |= key_applies(key, point);
    double points = 0;
    for (size_t position = 0; position < branches; position++) {
        resolve(point, key, values, position);
        points += count_from(scope, key + 1, point, applies);
    }
    return branches > 1 ? points : points * (double)count;
}

double grid_count(const Scope *scope, bool applies[KEY_COUNT]) {
    Point point = {0};
    return count_from(scope, 0, &point, applies);
}

static ChoiceSet only(int64_t choice) {
    return (ChoiceSet)1 << choice;
}

static ChoiceSet choices_meeting(const Condition *condition) {
    ChoiceSet set = 0;
    for (int64_t choice = 0; choice < (int64_t)KEYS[condition->selector].choices->count; choice++) {
        set |= condition->holds(choice) ? only(choice) : 0;
    }
    return set;
}

static ChoiceSet choices_taken(const Scope *scope, size_t key) {
    if (!scope->settings[key]) {
        return only(KEYS[key].default_value);
    }
    ChoiceSet set = 0;
    for (size_t position = 0; position < scope->settings[key]->values.count; position++) {
        set |= only(value_list_at(&scope->settings[key]->values, position));
    }
    return set;
}

static bool visit_point(const Walk *walk) {
    Point point = {0};
    uint64_t code = 0;
    uint64_t weight = 1;
    for (size_t key = 0; key < KEY_COUNT; key++) {
        const ValueList *values = values_for(walk->scope, key, &point);
        resolve(&point, key, values, walk->positions[key]);
        if (values) {
            code += weight * walk->positions[key];
            weight *= values->count;
        }
    }
    return walk->visit(walk->context, &point, code);
}

// A point that a key does not apply to is visited once, with that key's first value. Taking a
// later value closes the selector's other choices, whether the selector was written before the
// key or after it. So no branch is a dead end, and the time is proportional to the points.
static bool walk_from(Walk *walk, size_t depth) {
    if (depth == walk->scope->count) {
        return visit_point(walk);
    }
    size_t key = walk->scope->order[depth];
    const ValueList *values = &walk->scope->settings[key]->values;
    const Condition *condition = KEYS[key].condition;
    size_t selector = condition ? condition->selector : key;
    const ChoiceSet own_choices = walk->open_choices[key];
    const ChoiceSet selector_choices = walk->open_choices[selector];

    bool going = true;
    for (size_t position = 0; going && position < values->count; position++) {
        if (condition && position == 1) {
            walk->open_choices[selector] &= choices_meeting(condition);
            if (!walk->open_choices[selector]) {
                break;
            }
        }
        if (KEYS[key].type == TYPE_CHOICE) {
            walk->open_choices[key] = own_choices & only(value_list_at(values, position));
            if (!walk->open_choices[key]) {
                continue;
            }
        }
        walk->positions[key] = position;
        going = walk_from(walk, depth + 1);
    }
    walk->open_choices[key] = own_choices;
    walk->open_choices[selector] = selector_choices;
    return going;
}

bool grid_walk(const Scope *scope, GridVisitor visit, void *context) {
    Walk walk = {.scope = scope, .visit = visit, .context = context};
    for (size_t key = 0; key < KEY_COUNT; key++) {
        walk.open_choices[key] = KEYS[key].type == TYPE_CHOICE ? choices_taken(scope, key) : 0;
    }
    return walk_from(&walk, 0);
}
