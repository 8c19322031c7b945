// Turns the modules' KEY rows into functions, and with MODULE_KEY_ROWS into rows of the key table.
#ifndef ANAX_HOST_CONFIG_MODULE_KEYS_H
#define ANAX_HOST_CONFIG_MODULE_KEYS_H

#include "host/config/buffers.h"
#include "host/config/modules.h"
#include "kernels/router/step.h"

// A row's condition is ALWAYS or WHEN(selector, test of its `value`). Its default is USUALLY(value)
// or DERIVED(expression of `point`, the same in words).
#define TEST_ALWAYS true
#define TEST_WHEN(selector, test) test
#define SELECTOR_ALWAYS KEY_COUNT
#define SELECTOR_WHEN(selector, test) KEY(selector)
#define VALUE_USUALLY(value) value
#define VALUE_DERIVED(expression, words) expression
#define DEFAULT_USUALLY(value) .default_value = (value)
#define DEFAULT_DERIVED(expression, words) .default_formula = (words)
#define IS_DERIVED_USUALLY(value) false
#define IS_DERIVED_DERIVED(expression, words) true

#define INTEGER_IN(low, high) .type = TYPE_INTEGER, .minimum = (low), .maximum = (high)
#define DECIMAL_IN(low, high) .type = TYPE_DECIMAL, .minimum = (low), .maximum = (high)
#define NO_OR_YES .type = TYPE_CHOICE, .choices = &NO_YES_CHOICES
#define WORDS(...) ((const char *const[]){__VA_ARGS__})
#define ONE_OF(names, meanings)                         \
    .type = TYPE_CHOICE, .choices = &(const Choices) {  \
        sizeof(names) / sizeof(char *), names, meanings \
    }

#define KEY_FUNCTIONS(field, when, usual, ...)                                            \
    static inline bool field##_applies(int64_t value UNUSED) {                            \
        return TEST_##when;                                                               \
    }                                                                                     \
    static inline int64_t field##_default(const Point *point UNUSED, size_t key UNUSED) { \
        return VALUE_##usual;                                                             \
    }

#define KEY_ROW(field, when, usual, ...)                                               \
    [KEY(field)] = {.name = #field,                                                    \
                    DEFAULT_##usual,                                                   \
                    .derived_default = IS_DERIVED_##usual ? field##_default : NULL,    \
                    .condition = SELECTOR_##when < KEY_COUNT                           \
                                     ? &(const Condition){.selector = SELECTOR_##when, \
                                                          .holds = field##_applies}    \
                                     : NULL,                                           \
                    __VA_ARGS__},

#define EXPAND_KEYS(name, keys, row) keys(row)
EACH_KEYS(EXPAND_KEYS, KEY_FUNCTIONS)
#define MODULE_KEY_ROWS EACH_KEYS(EXPAND_KEYS, KEY_ROW)

#endif
