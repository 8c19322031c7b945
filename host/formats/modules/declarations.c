#include "host/formats/modules/declarations.h"

#include "anax/module.h"
#include "core/error.h"
#include "core/limits.h"
#include "host/formats/number.h"
#include "host/formats/text.h"

#include <stdarg.h>
#include <string.h>

enum {
    DECIMAL_DIGITS = 9
};

static const struct {
    const char *name, *example;
} FORMS[DECLARATIONS] = {
    [DECLARES_ROUTING] = {"ANAX_ROUTING", "1"},
    [DECLARES_CONGESTION] = {"ANAX_CONGESTION", "1"},
    [DECLARES_PATTERN] = {"ANAX_PATTERN", "1"},
    [DECLARES_INTEGER_KEY] = {"ANAX_INTEGER_KEY", "threshold, 2, 0, 100, \"Its meaning.\""},
    [DECLARES_DECIMAL_KEY] = {"ANAX_DECIMAL_KEY", "share, 0.5, 0, 1, \"Its meaning.\""},
    [DECLARES_COLUMN] = {"ANAX_COLUMN", "detours, sum, \"Its meaning.\""},
    [DECLARES_PACKET_BITS] = {"ANAX_PACKET_BITS", "4"},
    [DECLARES_NODE_STATE] = {"ANAX_NODE_STATE", "MyNode, 16"},
    [DECLARES_PORT_STATE] = {"ANAX_PORT_STATE", "MyPort, 16"},
    [DECLARES_FLOW_STATE] = {"ANAX_FLOW_STATE", "MyFlow, 16"},
    [DECLARES_VCS] = {"ANAX_VCS", "3, 2"},
    [DECLARES_CUT_THROUGH] = {"ANAX_NEEDS_CUT_THROUGH", ""},
    [DECLARES_TOPOLOGIES] = {"ANAX_TOPOLOGIES", "mesh, torus"},
};

const char *const SUMMARY_WORDS[SUMMARIES] = {"sum", "mean", "max"};

Declaration declaration_at(Token token) {
    Declaration found = 0;
    while (found < DECLARATIONS && !token_is(token, FORMS[found].name)) {
        found++;
    }
    return found;
}

const char *declaration_name(Declaration declaration) {
    return FORMS[declaration].name;
}

bool refuse_at(const ModuleReader *reader, unsigned line, const char *format, ...) {
    char cause[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (line == 0) {
        describe_error(reader->error, "%.300s: %s", reader->path, cause);
    } else {
        describe_error(reader->error, "%.300s:%u: %s", reader->path, line, cause);
    }
    return false;
}

// The declaration in hand.
typedef struct {
    ModuleReader *reader;
    Declaration form;
    unsigned line;
} Line;

static bool refuse_form(const Line *line, const char *expected) {
    return refuse_at(line->reader, line->line, "expected %s, as in %s(%s);", expected,
                     FORMS[line->form].name, FORMS[line->form].example);
}

static Token peek(const Line *line) {
    Tokens ahead = line->reader->tokens;
    return next_token(&ahead);
}

static bool takes(const Line *line, const char *text) {
    const bool is_next = token_is(peek(line), text);
    if (is_next) {
        next_token(&line->reader->tokens);
    }
    return is_next;
}

static bool expect(const Line *line, const char *mark) {
    char quoted[8];
    snprintf(quoted, sizeof quoted, "\"%s\"", mark);
    return takes(line, mark) || refuse_form(line, quoted);
}

static bool read_number(const Line *line, int places, int64_t least, int64_t most, int64_t *value) {
    const bool is_negative = takes(line, "-");
    const Token token = next_token(&line->reader->tokens);
    char digits[2 * NUMBER_BYTES], low[NUMBER_BYTES], high[NUMBER_BYTES];
    snprintf(digits, sizeof digits, "%s%.*s", is_negative ? "-" : "", token.length, token.start);
    const NumberStatus status =
        token.kind == TOKEN_NUMBER ? number_parse(digits, places, value) : NUMBER_MALFORMED;
    if (status == NUMBER_MALFORMED || status == NUMBER_TOO_PRECISE) {
        return refuse_form(line, places ? "a number written out, with at most 9 decimals"
                                        : "a whole number, written out");
    }
    return (status == NUMBER_OK && *value >= least && *value <= most) ||
           refuse_at(line->reader, line->line, "%s: %s is out of range (allowed: %s to %s)",
                     FORMS[line->form].name, digits, number_format(least, places, low),
                     number_format(most, places, high));
}

static bool read_count(const Line *line, uint32_t most, uint32_t *count) {
    int64_t value = 0;
    const bool is_read = read_number(line, 0, 1, most, &value);
    *count = (uint32_t)value;
    return is_read;
}

static bool read_word(const Line *line, char word[MAX_MODULE_WORD + 1]) {
    const Token token = next_token(&line->reader->tokens);
    if (token.kind != TOKEN_NAME || token.length > MAX_MODULE_WORD) {
        return refuse_form(line, "a name of up to 30 letters, digits and _, without quotes");
    }
    for (int place = 0; place < token.length; place++) {
        word[place] = (char)lower_case(token.start[place]);
    }
    word[token.length] = '\0';
    return true;
}

static bool read_name(const Line *line, char name[MODULE_NAME_BYTES]) {
    const ModuleFile *module = line->reader->module;
    char word[MAX_MODULE_WORD + 1], whole[MODULE_NAME_BYTES];
    if (!read_word(line, word)) {
        return false;
    }
    snprintf(whole, sizeof whole, "%s.%s", module->name, word);
    bool is_taken = false;
    for (size_t each = 0; each < module->key_count; each++) {
        is_taken |= strcmp(whole, module->keys[each].name) == 0;
    }
    for (size_t each = 0; each < module->column_count; each++) {
        is_taken |= strcmp(whole, module->columns[each].name) == 0;
    }
    memcpy(name, whole, sizeof whole);
    return !is_taken || refuse_at(line->reader, line->line, "%s is declared twice", whole);
}

static bool read_help(const Line *line, char help[MODULE_HELP_BYTES]) {
    Text text = text_in(help, MODULE_HELP_BYTES);
    if (*peek(line).start != '"') {
        return refuse_form(line, "its meaning, in double quotes");
    }
    while (*peek(line).start == '"') {
        const Token token = next_token(&line->reader->tokens);
        for (const char *at = token.start + 1; at < token.start + token.length - 1; at++) {
            at += *at == '\\' && (at[1] == '"' || at[1] == '\\');
            text_add(&text, "%c", *at);
        }
    }
    return (text.length + 1 < MODULE_HELP_BYTES && is_printable_utf8(help)) ||
           refuse_form(line, "a meaning of one line of UTF-8, under 255 bytes");
}

static bool read_key(const Line *line) {
    ModuleFile *module = line->reader->module;
    if (module->key_count == MAX_MODULE_KEYS) {
        return refuse_at(line->reader, line->line, "a module has at most %d keys", MAX_MODULE_KEYS);
    }
    ModuleKey key = {.is_whole = line->form == DECLARES_INTEGER_KEY};
    const int places = key.is_whole ? 0 : DECIMAL_DIGITS;
    const int64_t scale = key.is_whole ? DECIMAL_ONE : 1;
    const int64_t most = MAX_MODULE_SETTING * DECIMAL_ONE / scale;
    int64_t *const numbers[] = {&key.usual, &key.least, &key.most};
    bool is_read = read_name(line, key.name);
    for (size_t each = 0; is_read && each < sizeof numbers / sizeof *numbers; each++) {
        is_read = expect(line, ",") && read_number(line, places, -most, most, numbers[each]);
        *numbers[each] = is_read ? *numbers[each] * scale : 0;
    }
    is_read = is_read && expect(line, ",") && read_help(line, key.help);
    module->keys[module->key_count++] = key;
    return is_read && ((key.least <= key.usual && key.usual <= key.most) ||
                       refuse_form(line, "the default, and then the least and the most around it"));
}

static bool read_column(const Line *line) {
    ModuleFile *module = line->reader->module;
    if (module->column_count == MAX_MODULE_COLUMNS) {
        return refuse_at(line->reader, line->line, "a module has at most %d columns",
                         MAX_MODULE_COLUMNS);
    }
    ModuleColumn column = {0};
    if (!read_name(line, column.name) || !expect(line, ",")) {
        return false;
    }
    column.summary =
        (Summary)token_among(next_token(&line->reader->tokens), SUMMARY_WORDS, SUMMARIES);
    const bool is_read = (column.summary < SUMMARIES || refuse_form(line, "sum, mean or max")) &&
                         expect(line, ",") && read_help(line, column.help);
    module->columns[module->column_count++] = column;
    return is_read;
}

static bool read_state(const Line *line, uint32_t *bytes) {
    if (peek(line).kind != TOKEN_NAME) {
        return refuse_form(line, "the name of a type");
    }
    while (peek(line).kind == TOKEN_NAME) {
        next_token(&line->reader->tokens);
    }
    return expect(line, ",") && read_count(line, MAX_MODULE_STATE_BYTES, bytes);
}

static bool read_vcs(const Line *line, DeclaredVcs *vcs) {
    *vcs = (DeclaredVcs){1, true};
    if (takes(line, "diameter")) {
        return true;
    }
    if (!read_count(line, MAX_VCS, &vcs->count)) {
        return false;
    }
    vcs->is_per_hop = takes(line, "*");
    return !vcs->is_per_hop || takes(line, "diameter") || refuse_form(line, "diameter after the *");
}

static bool read_topologies(const Line *line) {
    ModuleFile *module = line->reader->module;
    do {
        DeclaredTopology *topology = &module->topologies[module->topology_count++];
        topology->line = line->line;
        if (!read_word(line, topology->word)) {
            return false;
        }
    } while (module->topology_count < MAX_MODULE_TOPOLOGIES && takes(line, ","));
    return true;
}

static bool read_version(const Line *line) {
    uint32_t version = 0;
    return read_count(line, INT32_MAX, &version) &&
           (version <= ANAX_MODULE_VERSION ||
            refuse_at(line->reader, line->line,
                      "the module is written for version %u of anax/module.h, and this Anax has "
                      "version %d; it needs a newer Anax",
                      version, ANAX_MODULE_VERSION));
}

static bool read_arguments(const Line *line) {
    ModuleFile *module = line->reader->module;
    switch (line->form) {
    case DECLARES_INTEGER_KEY:
    case DECLARES_DECIMAL_KEY:
        return read_key(line);
    case DECLARES_COLUMN:
        return read_column(line);
    case DECLARES_PACKET_BITS:
        return read_count(line, 32, &module->packet_bits);
    case DECLARES_NODE_STATE:
    case DECLARES_PORT_STATE:
    case DECLARES_FLOW_STATE:
        return read_state(line, &module->state_bytes[line->form - DECLARES_NODE_STATE]);
    case DECLARES_VCS:
        return read_vcs(line, &module->local_vcs) && expect(line, ",") &&
               read_vcs(line, &module->global_vcs);
    case DECLARES_CUT_THROUGH:
        module->needs_cut_through = true;
        return true;
    case DECLARES_TOPOLOGIES:
        return read_topologies(line);
    default:
        module->kind = (UserKind)line->form;
        return read_version(line);
    }
}

bool read_declaration(ModuleReader *reader, Token first) {
    const Line line = {reader, declaration_at(first), first.line};
    const bool may_repeat = line.form >= DECLARES_INTEGER_KEY && line.form <= DECLARES_COLUMN;
    if (reader->lines[line.form] != 0 && !may_repeat) {
        return refuse_at(reader, line.line, "%s is given twice (first: line %u)",
                         FORMS[line.form].name, reader->lines[line.form]);
    }
    reader->lines[line.form] = line.line;
    return expect(&line, "(") && read_arguments(&line) && expect(&line, ")") && expect(&line, ";");
}
