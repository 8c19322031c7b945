#include "host/formats/json_text.h"

#include "core/error.h"

#include <json-c/json_tokener.h>
#include <string.h>

static const char *first_token(const char *text) {
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return text + strspn(text, " \t\r\n");
}

bool starts_json_object(const FileText *text) {
    return *first_token(text->bytes) == '{';
}

static size_t line_of(const char *text, const char *place) {
    size_t line = 1;
    for (; text < place; text++) {
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    }
    return line;
}

AnaxStatus json_text_parse(const FileText *text, json_object **root, AnaxError *error) {
    json_tokener *tokener = json_tokener_new();
    if (!tokener) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    const char *start = first_token(text->bytes);
    *root = json_tokener_parse_ex(tokener, start, -1);
    const enum json_tokener_error fault = json_tokener_get_error(tokener);
    const char *end = start + strnlen(start, json_tokener_get_parse_end(tokener));
    json_tokener_free(tokener);
    if (fault == json_tokener_success && !*end) {
        return ANAX_OK;
    }
    json_object_put(*root);
    *root = NULL;
    return FAIL(error, ANAX_BAD_INPUT, "%.700s:%zu: this is not JSON: %s", text->name,
                line_of(text->bytes, end),
                !*end                           ? "the file ends too soon"
                : fault == json_tokener_success ? "more follows its end"
                                                : json_tokener_error_desc(fault));
}
