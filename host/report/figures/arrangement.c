#include "host/report/figures/arrangement.h"

#include "host/config/key_text.h"
#include "host/config/user_modules.h"
#include "host/report/figures/varied_keys.h"

#include <math.h>
#include <string.h>

enum {
    MOST_VALUES_AS_BARS = 8
};

typedef struct {
    const Subject *subject;
    Arrangement *arrangement;
    Columns free; // The keys that vary by themselves, and have no place yet.
} Arranger;

static bool is_named(const Column *column, const char *name) {
    return column && strcmp(column->name, name) == 0;
}

static size_t count_with(const Columns *columns, const Column *one_more, Rows rows) {
    Columns all = {0};
    for (size_t i = 0; columns && i < columns->count; i++) {
        columns_add(&all, columns->at[i]);
    }
    columns_add(&all, one_more);
    return groups_count(&all, rows);
}

static bool is_all_numbers(const Column *column, Rows rows) {
    bool numbers = true;
    for (size_t i = 0; i < rows.count && numbers; i++) {
        numbers = !isnan(cell_number(column, rows.at[i]));
    }
    return numbers;
}

static bool is_file_of_module(const char *path, const char *name, size_t length) {
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    return strncasecmp(file, name, length) == 0 && equal_ignoring_case(file + length, ".h");
}

// For a key such as mine.threshold: the one that names mine.h.
static const Column *key_naming_module(const Sheet *sheet, const char *name) {
    for (size_t key = 0; key < FIXED_KEY_COUNT; key++) {
        const Column *column = key_takes_modules(key) ? sheet_column(sheet, KEYS[key].name) : NULL;
        for (size_t row = 0; column && row < sheet->row_count; row++) {
            if (is_file_of_module(cell_text(column, row), name, strcspn(name, "."))) {
                return column;
            }
        }
    }
    return NULL;
}

// The key that decides whether this one applies, as routing does for pb_factor, or NULL.
static const Column *selector_of(const Sheet *sheet, const Column *column) {
    if (column && is_module_key_name(column->name)) {
        return key_naming_module(sheet, column->name);
    }
    size_t key = 0;
    bool has_one = key_find(column->name, &key, NULL) == ANAX_OK && KEYS[key].condition;
    return has_one ? sheet_column(sheet, KEYS[KEYS[key].condition->selector].name) : NULL;
}

static void place(Arranger *arranger, Columns *target, const Column *column) {
    size_t kept = 0;
    for (size_t i = 0; i < arranger->free.count; i++) {
        if (arranger->free.at[i] != column) {
            arranger->free.at[kept++] = arranger->free.at[i];
        }
    }
    arranger->free.count = kept;
    columns_add(target, column);
}

static AnaxStatus read_keys(const Subject *subject, const Entry *entry, Columns *keys,
                            AnaxError *error) {
    const char *list = entry && !equal_ignoring_case(entry->value, "none") ? entry->value : NULL;
    for (char name[ENTRY_BYTES]; next_item(&list, name);) {
        const Column *column = sheet_column(subject->sheet, name);
        if (!column && !is_observation_key(name) &&
            column_for(subject->results, entry, name, &(const Column *){0}, error) != ANAX_OK) {
            return ANAX_BAD_INPUT;
        }
        if (column && !column->is_key) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: takes keys, and %s is a result", entry->origin,
                        column->name);
        }
        columns_add(keys, column);
    }
    return ANAX_OK;
}

// Keys that follow from others, as g does from h, need no place. Those that the user chose count
// first, except load: curves often have different loads, and are still different curves.
static bool find_free_keys(Arranger *arranger) {
    const Arrangement *arrangement = arranger->arrangement;
    const Columns *chosen[] = {&arrangement->steps, &arrangement->curves, &arrangement->panels};
    Columns *keys = &arranger->free, candidates = {0}, placed = {0};
    for (size_t role = 0; role < 3; role++) {
        for (size_t i = 0; i < chosen[role]->count; i++) {
            const Column *key = chosen[role]->at[i];
            columns_add(&placed, key);
            columns_add(keys, is_named(key, "load") || is_observation_key(key->name) ? NULL : key);
        }
    }
    const Sheet *sheet = arranger->subject->sheet;
    for (size_t i = 0; i < sheet->column_count; i++) {
        const Column *key = &sheet->columns[i];
        // Other failures leave other links, which a heat map must not average.
        const bool is_sample =
            sheet_column(sheet, "port") ? is_named(key, "seed") : is_seed_key(key->name);
        if (key->is_key && !is_sample &&
            (!is_observation_key(key->name) || is_named(key, "traffic_class"))) {
            columns_add(&candidates, key);
        }
    }
    put_varied_keys_first(&candidates, arranger->subject->wishes->sweep);
    bool found = columns_add_independent(keys, &candidates, arranger->subject->rows);
    for (size_t i = 0; i < placed.count; i++) {
        place(arranger, &placed, placed.at[i]);
    }
    return found;
}

// Load, or else the number with the most values, or else a key whose values name categories.
static const Column *best_steps(const Arranger *arranger) {
    const Column *best = NULL;
    size_t best_score = 0;
    for (size_t i = 0; i < arranger->free.count; i++) {
        const Column *key = arranger->free.at[i];
        size_t values = count_with(NULL, key, arranger->subject->rows), score = 3;
        if (is_all_numbers(key, arranger->subject->rows)) {
            score = is_named(key, "load") ? SIZE_MAX : values > 2 ? 4 + values : score;
        } else if (is_named(key, "traffic")) {
            score = 4;
        } else if (is_named(key, "series") || is_named(key, "routing")) {
            score = 2;
        } else if (columns_hold(&arranger->free, selector_of(arranger->subject->sheet, key))) {
            score = 1;
        }
        if (score >= best_score) {
            best = key;
            best_score = score;
        }
    }
    return best;
}

// Papers compare series or routings in a panel, and give each traffic its own.
static const Column *best_curves(const Arranger *arranger) {
    const Column *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < arranger->free.count; i++) {
        const Column *key = arranger->free.at[i];
        const Column *selector = selector_of(arranger->subject->sheet, key);
        const Arrangement *arrangement = arranger->arrangement;
        bool follows = columns_hold(&arranger->free, selector) ||
                       columns_hold(&arrangement->steps, selector) ||
                       columns_hold(&arrangement->panels, selector);
        int score = is_named(key, "series")    ? 4
                    : is_named(key, "routing") ? 3
                    : is_named(key, "traffic") ? 1
                    : follows                  ? 0
                                               : 2;
        if (score > best_score) {
            best = key;
            best_score = score;
        }
    }
    return best;
}

static Columns *best_place(const Arranger *arranger, const Column *key, bool curves_are_fixed) {
    Arrangement *arrangement = arranger->arrangement;
    Rows rows = arranger->subject->rows;
    const Column *selector = selector_of(arranger->subject->sheet, key);
    if (columns_hold(&arrangement->steps, selector)) {
        return &arrangement->steps;
    }
    if (columns_hold(&arrangement->curves, selector)) {
        return &arrangement->curves;
    }
    if (curves_are_fixed || columns_hold(&arrangement->panels, selector)) {
        return &arrangement->panels;
    }
    bool panels_are_full =
        arranger->subject->wishes->given[SET_PANELS] ||
        (!is_named(key, "traffic") && count_with(&arrangement->panels, key, rows) > MOST_PANELS);
    return panels_are_full && count_with(&arrangement->curves, key, rows) <= MOST_CURVES
               ? &arrangement->curves
               : &arrangement->panels;
}

static void choose_form(Arrangement *arrangement, const Subject *subject) {
    const Column *steps = arrangement->steps.count ? arrangement->steps.at[0] : NULL;
    bool against_result = arrangement->x && !arrangement->x->is_key;
    bool has_positions = against_result || (steps && is_all_numbers(steps, subject->rows));
    arrangement->bars = subject->kind == KIND_BARS;
    if (subject->kind == KIND_AUTO && !against_result) {
        bool is_total =
            is_named(subject->y, "completion_cycles") || is_named(subject->y, "saturation_load");
        size_t most = is_total ? MOST_VALUES_AS_BARS : is_named(steps, "load") ? 1 : 2;
        arrangement->bars = !has_positions || count_with(NULL, steps, subject->rows) <= most;
    }
    arrangement->categories = arrangement->bars || !has_positions;
    arrangement->x = against_result && !arrangement->bars ? arrangement->x : steps;
}

// A distribution needs the x axis for itself. The curves stay those of the other figures, so that
// they keep their colours, and what would have been the steps goes into panels. So do jobs.
static void free_x_axis(Arrangement *arrangement, const Subject *subject) {
    const Entry *const *given = subject->wishes->given;
    const Column *job = sheet_column(subject->sheet, "job");
    columns_add(&arrangement->steps, count_with(NULL, job, subject->rows) > 1 ? job : NULL);
    bool as_curves = !given[SET_SERIES] && (!arrangement->curves.count || given[SET_PANELS]);
    for (size_t i = 0; i < arrangement->steps.count; i++) {
        const Column *key = arrangement->steps.at[i];
        if (!columns_hold(&arrangement->curves, key) && !columns_hold(&arrangement->panels, key)) {
            columns_add(as_curves && (key != job || i == 0) ? &arrangement->curves
                                                            : &arrangement->panels,
                        key);
        }
    }
    arrangement->x =
        sheet_column(subject->sheet, subject->kind == KIND_FLOWS ? "flow_size" : "latency");
    arrangement->steps = (Columns){{arrangement->x}, 1};
}

static AnaxStatus read_wishes(Arrangement *arrangement, const Subject *subject, AnaxError *error) {
    const Entry *const *given = subject->wishes->given, *x = given[SET_X];
    if (subject->kind == KIND_TIME_SERIES) {
        arrangement->x = sheet_column(subject->sheet, "start_cycle");
    } else if (x && subject->kind < KIND_TIME_SERIES) {
        if (column_for(subject->sheet, x, x->value, &arrangement->x, error) != ANAX_OK) {
            return ANAX_BAD_INPUT;
        }
        if (!arrangement->x->is_key && !column_is_numeric(arrangement->x)) {
            return FAIL(error, ANAX_BAD_INPUT, "%s: takes a key or a numeric result", x->origin);
        }
    }
    columns_add(&arrangement->steps,
                arrangement->x && arrangement->x->is_key ? arrangement->x : NULL);
    AnaxStatus status = read_keys(subject, given[SET_PANELS], &arrangement->panels, error);
    Columns *curves = is_heat_map(subject->kind) ? &arrangement->panels : &arrangement->curves;
    return status == ANAX_OK ? read_keys(subject, given[SET_SERIES], curves, error) : status;
}

AnaxStatus arrange(Arrangement *arrangement, const Subject *subject, AnaxError *error) {
    *arrangement = (Arrangement){0};
    Arranger arranger = {.subject = subject, .arrangement = arrangement};
    AnaxStatus status = read_wishes(arrangement, subject, error);
    if (status != ANAX_OK) {
        return status;
    }
    if (!find_free_keys(&arranger)) {
        return no_memory(error);
    }
    if (!is_heat_map(subject->kind) && !arrangement->steps.count) {
        place(&arranger, &arrangement->steps, best_steps(&arranger));
    }
    bool curves_are_fixed = is_heat_map(subject->kind) || subject->wishes->given[SET_SERIES];
    if (!curves_are_fixed) {
        place(&arranger, &arrangement->curves, best_curves(&arranger));
    }
    while (arranger.free.count) {
        const Column *key = arranger.free.at[0];
        place(&arranger, best_place(&arranger, key, curves_are_fixed), key);
    }
    (is_distribution(subject->kind) ? free_x_axis : choose_form)(arrangement, subject);
    return ANAX_OK;
}
