#include "host/formats/modules/module_file.h"

#include "host/formats/text.h"

#include <string.h>

#define HOOK_NAME(constant, name, ...) #name,
const char *const USER_HOOK_NAMES[USER_HOOKS] = {USER_HOOK_ROWS(HOOK_NAME)};

const char *const USER_KIND_WORDS[USER_KINDS] = {"routing", "congestion", "pattern"};
const char *const USER_KIND_PHRASES[USER_KINDS] = {"a routing", "a congestion control",
                                                   "a traffic pattern"};

static const char NAME_CHARACTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

static bool is_numbered(const char *text, size_t length, const char *word) {
    const size_t start = strlen(word);
    return length > start && strncasecmp(text, word, start) == 0 &&
           strspn(text + start, "0123456789") >= length - start;
}

bool is_module_name(const char *text, size_t length) {
    return length > 0 && length <= MAX_MODULE_WORD && strspn(text, NAME_CHARACTERS) >= length &&
           !is_digit(*text) && *text != '_' && !is_numbered(text, length, "job") &&
           !is_numbered(text, length, "phase") &&
           !(length == strlen("anax") && strncasecmp(text, "anax", length) == 0);
}

bool is_module_key_name(const char *name) {
    const char *dot = strchr(name, '.');
    const size_t rest = dot ? strlen(dot + 1) : 0;
    return rest > 0 && rest <= MAX_MODULE_WORD && strspn(dot + 1, NAME_CHARACTERS) == rest &&
           is_module_name(name, (size_t)(dot - name));
}
