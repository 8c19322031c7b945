// Keys and their values in words.
#ifndef ANAX_HOST_CONFIG_KEY_TEXT_H
#define ANAX_HOST_CONFIG_KEY_TEXT_H

#include "host/config/keys.h"
#include "host/formats/number.h"
#include "host/formats/text.h"

// Ignores letter case. The error suggests the nearest name.
AnaxStatus key_find(const char *name, size_t *key, AnaxError *error);

// The file that the value names, or NULL.
const NamedFile *key_value_file(size_t key, int64_t value);

// Returns the buffer or a choice's name.
const char *key_value_text(size_t key, int64_t value, char buffer[NUMBER_BYTES]);

// As a store keeps it: a file's name has its digest behind it.
const char *key_value_spelling(size_t key, int64_t value, char buffer[NUMBER_BYTES]);

// As in "load=0.4".
void key_add_assignment(Text *text, size_t key, const Point *point);

// As in "1 to 8" or "no or yes".
void key_add_allowed(Text *text, size_t key);

// As in "routing is ugal or pb". Adds nothing for a key that always applies.
void key_add_condition(Text *text, size_t key);

#endif
