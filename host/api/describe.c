// The tables of keys and result columns, in words.
#include "anax/anax.h"
#include "core/arguments.h"
#include "host/config/key_text.h"
#include "host/tables/columns.h"

#include <inttypes.h>

static const char *const KEY_TYPE_NAMES[] = {
    [TYPE_INTEGER] = "integer",
    [TYPE_DECIMAL] = "decimal",
    [TYPE_CHOICE] = "choice",
    [TYPE_TEXT] = "text",
};

static const char *const RESULT_TYPE_NAMES[] = {
    [RESULT_STATUS] = "choice", [RESULT_FIGURE] = "decimal", [RESULT_COUNTER] = "integer",
    [RESULT_DIGEST] = "text",   [RESULT_TEXT] = "text",      [RESULT_SWITCH] = "choice",
};

static void add_if_present(Text *text, const char *words) {
    text_add(text, "%s", words ? words : "");
}

const char *anax_describe_key(size_t key, AnaxFact fact, AnaxDescription *description) {
    if (!description) {
        return NULL;
    }
    if (key >= FIXED_KEY_COUNT) {
        return NULL;
    }
    const Key *row = &KEYS[key];
    Text text = text_in(description->text, sizeof description->text);
    char buffer[NUMBER_BYTES];
    switch (fact) {
    case ANAX_FACT_NAME:
        add_if_present(&text, row->name);
        break;
    case ANAX_FACT_TYPE:
        add_if_present(&text, KEY_TYPE_NAMES[row->type]);
        break;
    case ANAX_FACT_UNIT:
        add_if_present(&text, row->unit);
        break;
    case ANAX_FACT_DEFAULT:
        add_if_present(&text, row->derived_default
                                  ? row->default_formula
                                  : key_value_text(key, row->default_value, buffer));
        break;
    case ANAX_FACT_ALLOWED:
        key_add_allowed(&text, key);
        break;
    case ANAX_FACT_APPLIES:
        key_add_condition(&text, key);
        break;
    case ANAX_FACT_HELP:
        add_if_present(&text, row->help);
        break;
    }
    return text.data;
}

const char *anax_describe_choice(size_t key, size_t choice, AnaxFact fact,
                                 AnaxDescription *description) {
    if (!description) {
        return NULL;
    }
    const Choices *choices = key < KEY_COUNT ? KEYS[key].choices : NULL;
    if (!choices || choice >= choices->count) {
        return NULL;
    }
    Text text = text_in(description->text, sizeof description->text);
    if (fact == ANAX_FACT_NAME) {
        add_if_present(&text, choices->names[choice]);
    }
    if (fact == ANAX_FACT_HELP && choices->meanings) {
        add_if_present(&text, choices->meanings[choice]);
    }
    if (fact == ANAX_FACT_HELP && key == KEY(routing) && ROUTING_NEEDS[choice].local_vcs != 0) {
        text_add(&text, "%sNeeds %" PRId64 " local and %" PRId64 " global VCs.",
                 text.length ? " " : "", ROUTING_NEEDS[choice].local_vcs,
                 ROUTING_NEEDS[choice].global_vcs);
    }
    return text.data;
}

const char *anax_describe_result(size_t result, AnaxFact fact, AnaxDescription *description) {
    if (!description) {
        return NULL;
    }
    if (result >= RESULT_COUNT) {
        return NULL;
    }
    const ResultColumn *column = &RESULT_COLUMNS[result];
    static const char *const RANGES[] = {[FROM_ZERO] = "0 or more",
                                         [FROM_ONE] = "1 or more",
                                         [ZERO_TO_ONE] = "0 to 1",
                                         [LINK_RATE] = "0 to 1, but for whole packets"};
    const bool is_number = column->type == RESULT_FIGURE || column->type == RESULT_COUNTER;
    const char *const facts[] = {[ANAX_FACT_NAME] = column->name,
                                 [ANAX_FACT_ALLOWED] = is_number ? RANGES[column->range] : NULL,
                                 [ANAX_FACT_TYPE] = RESULT_TYPE_NAMES[column->type],
                                 [ANAX_FACT_UNIT] = column->unit,
                                 [ANAX_FACT_HELP] = column->help};
    Text text = text_in(description->text, sizeof description->text);
    add_if_present(&text, fact < sizeof facts / sizeof *facts ? facts[fact] : NULL);
    return text.data;
}

AnaxStatus anax_find_key(const char *name, size_t *key, AnaxError *error) {
    REFUSE_NULL(name);
    REFUSE_NULL(key);
    return key_find(name, key, error);
}
