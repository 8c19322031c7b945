// Seeded damage to a file, for fuzzing its reader.
#ifndef ANAX_TESTS_WORKLOADS_MUTATE_H
#define ANAX_TESTS_WORKLOADS_MUTATE_H

#include "host/formats/file_text.h"
#include "tests/workloads/runs.h"

#include <stdio.h>
#include <string.h>

static inline FileText text_of(const char *name, const char *content) {
    return (FileText){name, freed_later(strdup(content)), strlen(content)};
}

// The caller frees the bytes, which have no room to spare, so that a sanitizer sees any overrun.
static inline FileText mutated(const char *name, const char *content, uint64_t seed) {
    static const char *const PIECES[] = {
        "{",  "}",        "[",   "]",  "<",     ":",          ",",
        ";",  "\"",       "'",   "\\", "#",     "%",          "\n",
        "\r", " ",        "-1",  "0",  "1e308", "2147483647", "99999999999999999999",
        ".",  "\xC2\xA0", "\xFF"};
    char text[8192];
    snprintf(text, sizeof text, "%s", content);
    for (uint64_t edits = 1 + mix64(seed) % 3; edits > 0; edits--) {
        const uint64_t bits = hash_append(seed, edits);
        const size_t length = strlen(text), at = bits % (length + 1);
        char rest[sizeof text];
        snprintf(rest, sizeof rest, "%s",
                 (bits >> 16) % 20 == 0 ? "" : text + min_u64(at + (bits >> 24) % 4, length));
        snprintf(text + at, sizeof text - at, "%s%.4000s",
                 (bits >> 32) % 4 ? PIECES[(bits >> 40) % COUNT_OF(PIECES)] : "", rest);
    }
    return (FileText){name, strdup(text), strlen(text)};
}

#endif
