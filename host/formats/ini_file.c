// inih cuts long lines and section names, is silent about empty sections, and takes an indented
// line for more of the previous value. Its settings for these are absent upstream and are
// process-wide on Debian, so the function that feeds it lines deals with them instead.
#include "host/formats/ini_file.h"

#include "core/error.h"
#include "host/formats/text.h"

#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

typedef struct {
    const char *path;
    const IniHandlers *handlers;
    AnaxError *error;
    AnaxStatus status;
    char *unread;
    size_t line_number;
    char origin[ORIGIN_BYTES];
    char *line;            // Whole; NULL once inih has recognised it as a setting.
    const char *inih_copy; // As much of the line as inih has room for.
} Reader;

static AnaxStatus read_text(const char *path, size_t most_mib, char **text, AnaxError *error) {
    const size_t most_bytes = most_mib << 20;
    FILE *file = fopen(path, "re");
    if (!file) {
        return FAIL(error, ANAX_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    *text = calloc(most_bytes + 1, 1);
    size_t length = *text ? fread(*text, 1, most_bytes + 1, file) : 0;
    AnaxStatus status = ANAX_OK;
    if (!*text) {
        status = FAIL(error, ANAX_NO_MEMORY, "out of memory");
    } else if (ferror(file)) {
        status = FAIL(error, ANAX_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    } else if (length == 0) {
        status = FAIL(error, ANAX_BAD_INPUT, "%s is empty", path);
    } else if (length > most_bytes) {
        status = FAIL(error, ANAX_BAD_INPUT, "%s is larger than %zu MiB, the limit for an INI file",
                      path, most_mib);
    } else if (memchr(*text, '\0', length)) {
        status =
            FAIL(error, ANAX_BAD_INPUT,
                 "%s holds zero bytes, so it is UTF-16 or binary; save it as UTF-8 text", path);
    }
    fclose(file);
    return status;
}

static char *take_line(Reader *reader) {
    char *line = reader->unread;
    char *end = line + strcspn(line, "\r\n");
    reader->unread = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    origin_format(reader->origin, reader->path, ++reader->line_number);

    // Joining two files leaves a mark in the middle.
    if (strncmp(line, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        line += strlen(BYTE_ORDER_MARK);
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

// Blanks after the key must not push its "=" out of inih's sight.
static char *close_gap_after_key(char *line) {
    size_t key_length = strcspn(line, " \t=:");
    size_t gap = strspn(line + key_length, " \t");
    char next = line[key_length + gap];
    return next == '=' || next == ':' ? memmove(line + gap, line, key_length) : line;
}

static char *feed_inih(char *buffer, int size, void *context) {
    Reader *reader = context;
    if (reader->line) {
        reader->status = refuse_line(
            reader, reader->line,
            "is neither key = value nor a [section]; start a title or a comment with #");
    }
    while (reader->status == ANAX_OK && *reader->unread) {
        char *line = take_line(reader);
        if (*line == '[') {
            reader->status = read_section(reader, line);
        } else if (*cut_comment(line)) {
            reader->line = close_gap_after_key(line);
            reader->inih_copy = buffer;
            snprintf(buffer, (size_t)size, "%.*s\n", size - 3, reader->line);
            return buffer;
        }
    }
    return NULL;
}

static int take_setting(void *context, const char *section, const char *key, const char *value) {
    (void)section;
    Reader *reader = context;
    // inih found where the value starts, but may not have seen where it ends.
    char *whole_value = trim_blanks(reader->line + (value - reader->inih_copy));
    reader->line = NULL;
    reader->status = reader->handlers->setting(reader->handlers->context, reader->origin, key,
                                               whole_value, reader->error);
    return reader->status == ANAX_OK;
}

AnaxStatus ini_file_read(const char *path, size_t most_mib, const IniHandlers *handlers,
                         InputFile *input, AnaxError *error) {
    char *text = NULL;
    Reader reader = {.path = path, .handlers = handlers, .error = error};
    reader.status = read_text(path, most_mib, &text, error);
    if (reader.status == ANAX_OK) {
        snprintf(input->path, sizeof input->path, "%s", path);
        SHA256Data((const uint8_t *)text, strlen(text), input->sha256);
    }
    reader.unread = text;
    if (reader.status == ANAX_OK &&
        ini_parse_stream(feed_inih, &reader, take_setting, &reader) != 0 &&
        reader.status == ANAX_OK) {
        reader.status = FAIL(error, ANAX_BAD_INPUT, "%s: cannot parse this line", reader.origin);
    }
    free(text);
    return reader.status;
}
