#include "host/config/key_text.h"

#include "core/error.h"
#include "host/config/suggest.h"
#include "host/config/units.h"
#include "host/config/user_modules.h"

#include <string.h>

AnaxStatus key_find(const char *name, size_t *key, AnaxError *error) {
    const char *names[FIXED_KEY_COUNT];
    // The first job's keys need no prefix, but may have one.
    const bool has_prefix =
        strlen(name) > strlen("job1.") && strncasecmp(name, "job1.", strlen("job1.")) == 0;
    for (size_t candidate = 0; candidate < FIXED_KEY_COUNT; candidate++) {
        names[candidate] = KEYS[candidate].name;
        const bool is_jobs = has_prefix && key_in_job(candidate, 1) != candidate;
        if (equal_ignoring_case(name + (is_jobs ? strlen("job1.") : 0), names[candidate])) {
            *key = candidate;
            return ANAX_OK;
        }
    }
    AnaxError message;
    Text text = text_in(message.message, sizeof message.message);
    text_add(&text, "unknown key \"");
    text_add_excerpt(&text, name);
    const char *nearest = suggest_nearest(name, names, FIXED_KEY_COUNT);
    if (nearest) {
        return FAIL(error, ANAX_BAD_INPUT, "%s\"; did you mean %s?", text.data, nearest);
    }
    return FAIL(error, ANAX_BAD_INPUT, "%s\"; `anax keys` lists them all", text.data);
}

const char *key_value_spelling(size_t key, int64_t value, char buffer[NUMBER_BYTES]) {
    if (names_module(key, value)) {
        return interned_text(&MODULE_FORM, value);
    }
    if (KEYS[key].type == TYPE_CHOICE) {
        return KEYS[key].choices->names[value];
    }
    if (KEYS[key].type == TYPE_TEXT) {
        return interned_text(KEYS[key].form, value);
    }
    if (is_list(key, value)) {
        return interned_text(KEYS[key].form, value - AS_LIST);
    }
    if (has_unit(key, value)) {
        return amount_format(key, value - WITH_UNIT, buffer);
    }
    return value == VALUE_OF_WORD ? KEYS[key].word : number_format(value, key_places(key), buffer);
}

const NamedFile *key_value_file(size_t key, int64_t value) {
    return KEYS[key].type == TYPE_TEXT || names_module(key, value) ? interned_file(value) : NULL;
}

const char *key_value_text(size_t key, int64_t value, char buffer[NUMBER_BYTES]) {
    const NamedFile *file = key_value_file(key, value);
    return file ? file->text.name : key_value_spelling(key, value, buffer);
}

void key_add_assignment(Text *text, size_t key, const Point *point) {
    char buffer[NUMBER_BYTES];
    text_add(text, "%s=%s", key_name_in(point, key),
             key_value_text(key, point_setting(point, key), buffer));
}

void key_add_allowed(Text *text, size_t key) {
    const Key *row = &KEYS[key];
    char buffer[NUMBER_BYTES];
    if (row->type == TYPE_CHOICE) {
        for (size_t i = 0; i < row->choices->count; i++) {
            text_add(text, "%s%s", list_separator(i, row->choices->count), row->choices->names[i]);
        }
        text_add(text, "%s", key_takes_modules(key) ? "; or a module's file, NAME.h" : "");
        return;
    }
    if (row->type == TYPE_TEXT) {
        text_add(text, "%s", row->form->allowed);
        return;
    }
    if (row->type == TYPE_DECIMAL && row->minimum == 1) {
        text_add(text, "above 0 and at most ");
    } else {
        text_add(text, "%s to ", key_value_text(key, row->minimum, buffer));
    }
    text_add(text, "%s", key_value_text(key, row->maximum, buffer));
    if (row->word) {
        text_add(text, ", or %s", row->word);
    }
    if (key_takes_lists(key)) {
        text_add(text, ", %s", row->form->allowed);
    }
}

static void add_choices_that_hold(Text *text, const Choices *choices, const Condition *condition) {
    size_t count = 0;
    for (size_t i = 0; i < choices->count; i++) {
        count += condition->holds((int64_t)i);
    }
    const bool lists_others = count + 2 >= choices->count && count > 3;
    count = lists_others ? choices->count - count : count;
    text_add(text, "%s", lists_others ? "not " : "");
    for (size_t i = 0, listed = 0; i < choices->count; i++) {
        if (condition->holds((int64_t)i) != lists_others) {
            text_add(text, "%s%s", list_separator(listed++, count), choices->names[i]);
        }
    }
}

void key_add_condition(Text *text, size_t key) {
    const Condition *condition = KEYS[key].condition;
    if (!condition) {
        return;
    }
    if (condition->holds_in) {
        text_add(text, "%s", condition->words);
        return;
    }
    const Key *selector = &KEYS[condition->selector];
    text_add(text, "%s is ", selector->name);
    if (selector->type == TYPE_CHOICE) {
        add_choices_that_hold(text, selector->choices, condition);
    } else if (selector->type == TYPE_TEXT) {
        text_add(text, "%s" NO_TEXT, condition->holds(0) ? "" : "not ");
    } else {
        text_add(text, "%s",
                 condition->holds(0)   ? "0"
                 : condition->holds(1) ? "above 0"
                                       : "above 1");
        if (phase_of_key(condition->selector) > 0) {
            return; // That the phases before it have started goes without saying.
        }
    }
    if (KEYS[condition->selector].condition) {
        text_add(text, ", and ");
        key_add_condition(text, condition->selector);
    }
}
