// Values of text keys. A point holds a text's hash, so equal texts are equal values in any process.
// Each distinct text is kept until the process ends.
#ifndef ANAX_HOST_CONFIG_TEXTS_H
#define ANAX_HOST_CONFIG_TEXTS_H

#include "anax/status.h"
#include "host/formats/text.h"

#include <stdint.h>

// The text whose value is zero.
#define NO_TEXT "none"

enum {
    MAX_TEXT_BYTES = 1024
};

typedef struct {
    const char *allowed; // In words.
    // Writes the one spelling of what a user wrote, or else returns false and says why not.
    bool (*respell)(const char *written, Text *spelling, Text *cause);
} TextForm;

// False if memory ran out. Any thread may call these.
bool text_intern(const char *text, int64_t *value);
const char *interned_text(int64_t value);

#endif
