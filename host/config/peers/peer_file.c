#include "host/config/peers/peer_file.h"

#include "core/error.h"
#include "host/config/commas.h"
#include "host/config/keys.h"
#include "host/formats/growth.h"
#include "host/formats/rounding.h"
#include "host/formats/text.h"

#include <string.h>

static const PeerFormat *const PEERS[] = {&FOGSIM_PEER, &BOOKSIM_PEER, NULL};

static const char NO_MEMORY[] = "out of memory";

static void statement_clear(Statement *statement) {
    for (size_t index = 0; index < statement->count; index++) {
        free(statement->values[index]);
    }
    free((void *)statement->values);
    *statement = (Statement){0};
}

// This and the functions like it return the cause of a refusal, or NULL.
static const char *append(Statement *statement, const char *value) {
    if (statement->count == MAX_PEER_VALUES) {
        return "a peer's key takes at most 10000 values";
    }
    for (size_t index = 0; index < statement->count; index++) {
        if (strcmp(statement->values[index], value) == 0) {
            return "a value is listed twice";
        }
    }
    char **values = (char **)with_room_for_one_more((void *)statement->values, statement->count,
                                                    sizeof(char *));
    if (!values) {
        return NO_MEMORY;
    }
    statement->values = values;
    values[statement->count] = strdup(value);
    return values[statement->count++] ? NULL : NO_MEMORY;
}

static const char *parse_number(PeerType type, const char *text, int64_t *value) {
    const NumberStatus status = number_parse_rounded(text, DECIMAL_PLACES, value);
    if (status == NUMBER_MALFORMED) {
        return strchr(text, '{') && strchr(text, ',')
                   ? "Anax takes one number here, not a list for several classes or sizes"
                   : "this is not a number";
    }
    if (status != NUMBER_OK || llabs(*value / DECIMAL_ONE) > INT32_MAX) {
        return "the number is too large";
    }
    return type == PEER_INTEGER && *value % DECIMAL_ONE ? "this is not a whole number" : NULL;
}

static const char *append_number(Statement *statement, int64_t value) {
    return append(statement, number_format(value, DECIMAL_PLACES, (char[NUMBER_BYTES]){0}));
}

static const char *append_range(Statement *statement, PeerType type, char *item) {
    int64_t parts[] = {0, 0, DECIMAL_ONE};
    const char *cause = NULL;
    for (size_t count = 0; item && !cause; count++) {
        cause = count < 3 ? parse_number(type, trim_blanks(strsep(&item, ":")), &parts[count])
                          : "a range is start:stop or start:stop:step";
    }
    const int64_t start = parts[0], span = parts[1] - start, step = parts[2];
    if (!cause && (step == 0 || (span != 0 && span / step < 1))) {
        return "the step does not lead to the stop; a range is start:stop:step, with 1 as the usual step";
    }
    for (int64_t index = 0; !cause && index <= span / step; index++) {
        cause = append_number(statement, start + index * step);
    }
    return cause;
}

// Like strsep at commas, but not within brackets.
static char *take_item(char **unread) {
    char *item = *unread;
    char *end = item;
    for (int depth = 0; *end && (depth > 0 || *end != ','); end++) {
        depth += (*end == '(' || *end == '{') - (*end == ')' || *end == '}');
    }
    *unread = *end ? end + 1 : NULL;
    *end = '\0';
    return trim_blanks(item);
}

// BookSim lists a value for each class of traffic, so {8} is 8.
static char *without_braces(char *item) {
    const size_t length = strlen(item);
    if (item[0] != '{' || item[length - 1] != '}' || strchr(item, ',')) {
        return item;
    }
    item[length - 1] = '\0';
    return item + 1;
}

static const char *append_item(Statement *statement, PeerType type, char *item) {
    if (!*item) {
        return "a value is missing";
    }
    if (type == PEER_WORD) {
        return append(statement, item);
    }
    if (strchr(item, ':')) {
        return append_range(statement, type, item);
    }
    int64_t value = 0;
    const char *cause = parse_number(type, item, &value);
    return cause ? cause : append_number(statement, value);
}

static const char *append_items(Statement *statement, const PeerKey *key, char *unread) {
    if (key->type == PEER_INTEGER && has_thousands_comma(unread) && !strchr(unread, '{')) {
        return "write numbers without thousands separators";
    }
    if (key->type == PEER_WORD && !statement->is_override) {
        return append_item(statement, key->type, without_braces(unread));
    }
    const char *cause = NULL;
    while (unread && !cause) {
        cause = append_item(statement, key->type, without_braces(take_item(&unread)));
    }
    return !cause && statement->count > 1 && !statement->is_override
               ? "a file gives one value, with a point before its decimals; sweep on the command line"
               : cause;
}

static AnaxStatus put(PeerFile *file, size_t key, Statement statement, const char *written,
                      AnaxError *error) {
    char *copy = strdup(written);
    const char *cause = copy ? append_items(&statement, &file->peer->keys[key], copy) : NO_MEMORY;
    free(copy);
    if (cause) {
        describe_error(error, "%s: %s=%.80s: %s", statement.origin, file->peer->keys[key].name,
                       written, cause);
        statement_clear(&statement);
        return cause == NO_MEMORY ? ANAX_NO_MEMORY : ANAX_BAD_INPUT;
    }
    statement_clear(&file->statements[key]);
    file->statements[key] = statement;
    return ANAX_OK;
}

AnaxStatus peer_file_state(PeerFile *file, size_t key, size_t line, const char *value,
                           AnaxError *error) {
    Statement statement = {0};
    origin_format(statement.origin, file->path, line);
    return put(file, key, statement, value, error);
}

AnaxStatus peer_file_override(PeerFile *file, size_t key, const char *origin, const char *values,
                              AnaxError *error) {
    Statement statement = {.is_override = true};
    snprintf(statement.origin, sizeof statement.origin, "%s", origin);
    return put(file, key, statement, values, error);
}

// Ends every line with \n, and blanks out byte order marks and no-break spaces.
static void clean(char *text) {
    replace_no_break_spaces(text);
    for (char *mark = text; (mark = strstr(mark, "\xEF\xBB\xBF"));) {
        memset(mark, ' ', 3);
    }
    for (char *end = text; (end = strpbrk(end, "\r\f\v"));) {
        *end = *end == '\r' && end[1] != '\n' ? '\n' : ' ';
    }
}

static AnaxStatus read_as(const PeerFormat *peer, const char *path, char *text, PeerFile **file,
                          AnaxError *error) {
    *file = calloc(1, sizeof **file);
    if (!*file) {
        return FAIL(error, ANAX_NO_MEMORY, NO_MEMORY);
    }
    (*file)->peer = peer;
    snprintf((*file)->path, sizeof(*file)->path, "%s", path);
    const AnaxStatus status = peer->read(*file, text, error);
    if (status != ANAX_OK) {
        peer_file_free(*file);
        *file = NULL;
    }
    return status;
}

AnaxStatus peer_file_read(const FileText *text, PeerFile **file, AnaxError *error) {
    *file = NULL;
    char *copy = strdup(text->bytes);
    if (!copy) {
        return FAIL(error, ANAX_NO_MEMORY, NO_MEMORY);
    }
    clean(copy);
    const PeerFormat *const *peer = PEERS;
    while (*peer && !(*peer)->claims(copy)) {
        peer++;
    }
    const AnaxStatus status = *peer ? read_as(*peer, text->name, copy, file, error) : ANAX_OK;
    free(copy);
    return status;
}

void peer_file_free(PeerFile *file) {
    for (size_t key = 0; file && key < file->peer->key_count; key++) {
        statement_clear(&file->statements[key]);
    }
    free(file);
}

const PeerFormat *peer_with_key(const char *name) {
    const PeerFormat *const *peer = PEERS;
    while (*peer && !is_only_peers_key(*peer, name, strlen(name))) {
        peer++;
    }
    return *peer;
}
