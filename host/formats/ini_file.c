#include "host/formats/ini_file.h"

#include "core/error.h"
#include "host/formats/file_text.h"
#include "host/formats/text.h"

#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

typedef struct {
    const char *path;
    const IniHandlers *handlers;
    AnaxError *error;
    char *unread;
    size_t line_number;
    char origin[ORIGIN_BYTES];
} Reader;

static char *take_line(Reader *reader) {
    char *line = reader->unread;
    char *end = line + strcspn(line, "\r\n");
    reader->unread = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    origin_format(reader->origin, reader->path, ++reader->line_number);

    // Joining two files leaves a mark in the middle.
    while (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        line += strlen(BYTE_ORDER_MARK);
    }
    for (char *blank = strpbrk(line, "\f\v"); blank; blank = strpbrk(blank, "\f\v")) {
        *blank = ' ';
    }
    replace_no_break_spaces(line);
    return trim_blanks(line);
}

static bool starts_comment(char character) {
    return character == '#' || character == ';';
}

static char *cut_comment(char *line) {
    bool quoted = false;
    for (char *cursor = line; *cursor; cursor++) {
        quoted ^= *cursor == '"';
        if (!quoted && starts_comment(*cursor) && (cursor == line || is_blank(cursor[-1]))) {
            *cursor = '\0';
            break;
        }
    }
    return trim_blanks(line);
}

static AnaxStatus refuse_line(const Reader *reader, const char *line, const char *cause) {
    AnaxError message;
    Text text = text_in(message.message, sizeof message.message);
    text_add_excerpt(&text, line);
    return FAIL(reader->error, ANAX_BAD_INPUT, "%s: \"%s\" %s", reader->origin, text.data, cause);
}

static AnaxStatus read_section(Reader *reader, char *line) {
    for (char *end = strchr(line, ']'); end; end = strchr(end + 1, ']')) {
        char next = end[1 + strspn(end + 1, " \t")];
        if (next == '\0' || starts_comment(next)) {
            *end = '\0';
            return reader->handlers->section(reader->handlers->context, reader->origin,
                                             trim_blanks(line + 1), reader->error);
        }
    }
    return refuse_line(reader, line, "must end with ]; a [section] has a line to itself");
}

static AnaxStatus read_setting(Reader *reader, char *line) {
    char *sign = strpbrk(line, "=:");
    if (!sign) {
        return refuse_line(
            reader, line,
            "is neither key = value nor a [section]; start a title or a comment with #");
    }
    *sign = '\0';
    return reader->handlers->setting(reader->handlers->context, reader->origin, trim_blanks(line),
                                     trim_blanks(sign + 1), reader->error);
}

AnaxStatus ini_text_read(const FileText *text, const IniHandlers *handlers, AnaxError *error) {
    AnaxStatus status =
        text->size ? ANAX_OK : FAIL(error, ANAX_BAD_INPUT, "%s is empty", text->name);
    Reader reader = {
        .path = text->name, .handlers = handlers, .error = error, .unread = text->bytes};
    while (status == ANAX_OK && *reader.unread) {
        char *line = take_line(&reader);
        if (*line == '[') {
            status = read_section(&reader, line);
        } else if (*cut_comment(line)) {
            status = read_setting(&reader, line);
        }
    }
    return status;
}

AnaxStatus ini_file_read(const char *path, size_t most_mib, const IniHandlers *handlers,
                         InputFile *input, AnaxError *error) {
    FileText text;
    AnaxStatus status = file_text_read(path, most_mib, &text, error);
    if (status == ANAX_OK) {
        input_file_describe(input, &text);
        status = ini_text_read(&text, handlers, error);
    }
    free(text.bytes);
    return status;
}
