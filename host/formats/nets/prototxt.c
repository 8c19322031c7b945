#include "host/formats/nets/prototxt.h"

#include "core/error.h"
#include "host/formats/input_file.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 32
};

static const char WORD[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-";

typedef struct {
    const char *path, *at;
    size_t line;
    AnaxStatus status;
    AnaxError *error;
} Parser;

static bool refuse(Parser *parser, size_t line, const char *cause, const char *name) {
    char origin[ORIGIN_BYTES];
    origin_format(origin, parser->path, line);
    parser->status = FAIL(parser->error, ANAX_BAD_INPUT, "%s: %.80s%s", origin, name, cause);
    return false;
}

static bool allocated(Parser *parser, const void *memory) {
    if (!memory) {
        parser->status = FAIL(parser->error, ANAX_NO_MEMORY, "out of memory");
    }
    return memory != NULL;
}

// Skips blanks and comments, and returns the next character.
static char peek(Parser *parser) {
    for (;; parser->at++) {
        if (*parser->at == '#') {
            parser->at += strcspn(parser->at, "\r\n");
        }
        const char next = *parser->at;
        parser->line += next == '\n' || (next == '\r' && parser->at[1] != '\n');
        if (strncmp(parser->at, "\xC2\xA0", 2) == 0) {
            parser->at++;
        } else if (!next || !strchr(" \t\r\n", next)) {
            return next;
        }
    }
}

static bool take(Parser *parser, char wanted) {
    const bool is_there = peek(parser) == wanted;
    parser->at += is_there;
    return is_there;
}

static bool read_scalar(Parser *parser, Field *field) {
    const char quote = peek(parser);
    const bool is_quoted = quote == '"' || quote == '\'';
    const char *start = parser->at + is_quoted;
    size_t length = is_quoted ? 0 : strspn(start, WORD);
    while (is_quoted && start[length] != quote) {
        length += start[length] == '\\';
        if (strchr("\r\n", start[length++])) {
            return refuse(parser, parser->line, " has a quote that is not closed on its line",
                          field->name);
        }
    }
    if (length == 0 && !is_quoted) {
        return refuse(parser, field->line,
                      quote ? " has no value" : " has no value; the file is cut short",
                      field->name);
    }
    parser->at = start + length + is_quoted;
    field->value = strndup(start, length);
    return allocated(parser, field->value);
}

static bool read_fields(Parser *parser, Field *block, char closer, unsigned depth);

// NOLINTBEGIN(misc-no-recursion): MOST_DEPTH bounds it.
static bool read_value(Parser *parser, Field *field, bool has_colon, unsigned depth) {
    const bool has_braces = take(parser, '{');
    if (!has_braces && !take(parser, '<')) {
        return has_colon ? read_scalar(parser, field)
                         : refuse(parser, field->line,
                                  *parser->at ? " must be followed by a colon or a block"
                                              : " has no value; the file is cut short",
                                  field->name);
    }
    return depth < MOST_DEPTH
               ? read_fields(parser, field, has_braces ? '}' : '>', depth + 1)
               : refuse(parser, parser->line, " is nested more than 32 blocks deep", field->name);
}

// Appends a field at `*end` for each value.
static bool read_field(Parser *parser, Field ***end, unsigned depth) {
    const char *name = parser->at;
    const size_t length = strspn(name, WORD), line = parser->line;
    if (length == 0 || length > 80) {
        return refuse(parser, line,
                      strchr("}>", *name) ? "this closes no block"
                                          : "the name of a field should start here",
                      "");
    }
    parser->at += length;
    const bool has_colon = take(parser, ':'), is_list = take(parser, '[');
    if (is_list && take(parser, ']')) {
        return true;
    }
    Field *field = NULL;
    do {
        field = **end = calloc(1, sizeof *field);
        if (!allocated(parser, field)) {
            return false;
        }
        *end = &field->next;
        field->line = line;
        field->name = strndup(name, length);
        if (!allocated(parser, field->name) || !read_value(parser, field, has_colon, depth)) {
            return false;
        }
    } while (is_list && take(parser, ','));
    return !is_list || take(parser, ']') ||
           refuse(parser, line, " has a list that is not closed", field->name);
}

static bool read_fields(Parser *parser, Field *block, char closer, unsigned depth) {
    for (Field **end = &block->children; peek(parser) != closer;) {
        if (!*parser->at) {
            return refuse(parser, block->line,
                          " opens a block that is never closed; the file may be cut short",
                          block->name);
        }
        if (!read_field(parser, &end, depth)) {
            return false;
        }
        parser->at += peek(parser) == ',' || *parser->at == ';';
    }
    parser->at += closer != '\0';
    return true;
}

void prototxt_free(Field *fields) {
    while (fields) {
        Field *next = fields->next;
        prototxt_free(fields->children);
        free(fields->name);
        free(fields->value);
        free(fields);
        fields = next;
    }
}
// NOLINTEND(misc-no-recursion)

AnaxStatus prototxt_parse(const FileText *text, Field *root, AnaxError *error) {
    const bool has_mark = strncmp(text->bytes, "\xEF\xBB\xBF", 3) == 0;
    Parser parser = {text->name, text->bytes + (has_mark ? 3 : 0), 1, ANAX_OK, error};
    *root = (Field){.line = 1};
    read_fields(&parser, root, '\0', 0);
    return parser.status;
}

static const Field *first_named(const Field *field, const char *name) {
    while (field && strcmp(field->name, name) != 0) {
        field = field->next;
    }
    return field;
}

const Field *field_in(const Field *block, const char *name) {
    return block ? first_named(block->children, name) : NULL;
}

const Field *field_again(const Field *field) {
    return field ? first_named(field->next, field->name) : NULL;
}

const char *value_in(const Field *block, const char *name) {
    const Field *field = field_in(block, name);
    return field && field->value ? field->value : "";
}
