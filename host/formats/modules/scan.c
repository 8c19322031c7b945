#include "host/formats/modules/scan.h"

#include "host/formats/modules/declarations.h"
#include "host/formats/text.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define IS_AMONG(token, words) (token_among(token, words, COUNT_OF(words)) < COUNT_OF(words))

#define HOOK_KINDS(constant, name, may, must) {may, must},
static const struct { unsigned may, must; } KINDS_WITH[USER_HOOKS] = {USER_HOOK_ROWS(HOOK_KINDS)};

typedef struct {
    ModuleReader reader;
    unsigned braces, parentheses, outer_brace_line;
    unsigned conditions, guards; // Open #ifs, and whether the first of them is an include guard.
    bool is_in_statement, is_in_function;
    unsigned type_words; // In a statement that starts with struct, union or enum: those so far.
    unsigned hook_lines[USER_HOOKS];
} Scan;

// The text of the directive's next tokens, without the spaces.
static void read_rest_of_directive(Tokens *tokens, Text text) {
    for (Tokens ahead = *tokens;; *tokens = ahead) {
        const Token token = next_token(&ahead);
        if (!token.is_in_directive || token.starts_directive || token.kind == TOKEN_END) {
            return;
        }
        text_add(&text, "%.*s", token.length, token.start);
    }
}

static bool check_include(Scan *scan, unsigned line) {
    static const char *const HEADERS[] = {"<anax/module.h>", "\"anax/module.h\"", "<stdint.h>",
                                          "<stdbool.h>", "<stddef.h>"};
    char header[100];
    read_rest_of_directive(&scan->reader.tokens, text_in(header, sizeof header));
    return index_of_name(header, HEADERS, COUNT_OF(HEADERS)) < COUNT_OF(HEADERS) ||
           refuse_at(
               &scan->reader, line,
               "a module may include only <anax/module.h>, <stdint.h>, <stdbool.h> and "
               "<stddef.h>, since a campaign keeps this one file; copy what you need into it");
}

// As in "#ifndef MINE_H #define MINE_H". The tokens are those after the ifndef.
static bool is_include_guard(Tokens ahead) {
    const Token tested = next_token(&ahead);
    const bool defines =
        token_is(next_token(&ahead), "#") && token_is(next_token(&ahead), "define");
    const Token defined = next_token(&ahead);
    return defines && tested.length == defined.length &&
           memcmp(tested.start, defined.start, (size_t)tested.length) == 0;
}

static bool read_directive(Scan *scan, Token hash) {
    Tokens ahead = scan->reader.tokens;
    const Token name = next_token(&ahead);
    if (!name.is_in_directive || name.starts_directive) {
        return true;
    }
    scan->reader.tokens = ahead;
    if (token_starts_with(name, "if")) {
        scan->guards |=
            scan->conditions++ == 0 && token_is(name, "ifndef") && is_include_guard(ahead);
    } else if (token_is(name, "endif") && scan->conditions > 0) {
        scan->guards &= --scan->conditions > 0;
    } else if (token_is(name, "error") || token_is(name, "warning")) {
        read_rest_of_directive(&scan->reader.tokens, text_in((char[1]){0}, 1));
    } else if (token_is(name, "pragma")) {
        const Token word = next_token(&ahead);
        read_rest_of_directive(&scan->reader.tokens, text_in((char[1]){0}, 1));
        return token_is(word, "once") || token_is(word, "unroll") ||
               refuse_at(&scan->reader, hash.line, "a module's only pragmas are once and unroll");
    }
    return !(token_starts_with(name, "include") || token_is(name, "import") ||
             token_is(name, "embed")) ||
           check_include(scan, hash.line);
}

static bool is_floating(Token token) {
    static const char *const TYPES[] = {"float", "double"};
    const bool is_hexadecimal = token.length > 1 && lower_case(token.start[1]) == 'x';
    const char *mark = token.kind == TOKEN_NUMBER
                           ? token.start + strcspn(token.start, is_hexadecimal ? ".pP" : ".eE")
                           : token.start + token.length;
    return IS_AMONG(token, TYPES) || mark < token.start + token.length;
}

static bool check_token(const Scan *scan, Token token) {
    static const char *const LASTING[] = {"static", "extern", "_Thread_local", "__thread"};
    static const char *const FOREIGN[] = {"asm",         "__asm",         "__asm__",     "__DATE__",
                                          "__TIME__",    "__TIMESTAMP__", "__COUNTER__", "_Pragma",
                                          "__attribute", "__attribute__"};
    const ModuleReader *reader = &scan->reader;
    if (is_floating(token)) {
        return refuse_at(reader, token.line,
                         "%.*s: a module counts in integers, so that a CPU and a GPU give the same "
                         "bits; write a share in units of 1/ANAX_ONE, as in ANAX_ONE / 2",
                         token.length < 40 ? token.length : 40, token.start);
    }
    if (IS_AMONG(token, LASTING)) {
        return refuse_at(
            reader, token.line,
            "in place of %.*s, start a function with ANAX_FN and a constant array with "
            "ANAX_TABLE; keep what changes in ANAX_NODE_STATE or ANAX_PORT_STATE",
            token.length, token.start);
    }
    const bool pastes = token_is(token, "#") && token.start[1] == '#';
    return !(IS_AMONG(token, FOREIGN) || pastes) ||
           refuse_at(reader, token.line, "a module cannot use %.*s", token.length + pastes,
                     token.start);
}

static bool check_unconditional(const Scan *scan, Token token) {
    return (!token.is_in_directive && scan->braces == 0 && scan->conditions == scan->guards) ||
           refuse_at(&scan->reader, token.line,
                     "%.*s must stand outside any function, macro or #if, since Anax reads it "
                     "without compiling",
                     token.length, token.start);
}

static bool note_hook(Scan *scan, Token name) {
    const size_t hook = token_among(name, USER_HOOK_NAMES, USER_HOOKS);
    if (hook < USER_HOOKS) {
        scan->hook_lines[hook] = name.line;
        return check_unconditional(scan, name);
    }
    char hooks[200];
    Text text = text_in(hooks, sizeof hooks);
    for (size_t each = 0; each < USER_HOOKS; each++) {
        text_add(&text, "%s%s", list_separator(each, USER_HOOKS), USER_HOOK_NAMES[each]);
    }
    return refuse_at(
        &scan->reader, name.line,
        "%.*s is no hook, and would never be called; a name that starts with on_ is %s",
        name.length < 60 ? name.length : 60, name.start, hooks);
}

static bool check_statement_start(const Scan *scan, Token token) {
    static const char *const STARTS[] = {"ANAX_FN", "ANAX_TABLE", "typedef",        "enum",
                                         "struct",  "union",      "_Static_assert", ";"};
    return IS_AMONG(token, STARTS) ||
           refuse_at(
               &scan->reader, token.line,
               "\"%.*s\" cannot start a definition: a function starts with ANAX_FN, a constant "
               "with ANAX_TABLE, enum or #define, and anax/module.h lists the declarations",
               token.length < 60 ? token.length : 60, token.start);
}

// Such a statement may define a type, and no variable or function. After its } only ; may come.
static bool follow_type(Scan *scan, Token token) {
    static const char *const STARTS[] = {"enum", "struct", "union"};
    if (!scan->is_in_statement || token_is(token, ";")) {
        scan->type_words = IS_AMONG(token, STARTS);
    } else if (scan->type_words != 0 && token_is(token, "{")) {
        scan->type_words = 2;
    } else if (scan->type_words != 0 && ++scan->type_words > 2) {
        return refuse_at(&scan->reader, token.line,
                         "expected \";\" after the type; a function starts with ANAX_FN and a "
                         "constant with ANAX_TABLE, and a module has no global variables");
    }
    return true;
}

static bool follow_structure(Scan *scan, Token token) {
    const bool is_outermost = scan->braces == 0;
    if (is_outermost && !scan->is_in_statement && !check_statement_start(scan, token)) {
        return false;
    }
    if (is_outermost && !follow_type(scan, token)) {
        return false;
    }
    scan->is_in_statement = true;
    scan->is_in_function |= is_outermost && token_is(token, "ANAX_FN");
    scan->parentheses += (unsigned)token_is(token, "(");
    scan->parentheses -= scan->parentheses > 0 && token_is(token, ")");
    if (token_is(token, "{") && scan->braces++ == 0) {
        scan->outer_brace_line = token.line;
    }
    scan->braces -= scan->braces > 0 && token_is(token, "}");
    if (scan->braces == 0 && token_is(token, scan->is_in_function && !is_outermost ? "}" : ";")) {
        scan->is_in_statement = scan->is_in_function = false;
        scan->parentheses = 0;
    }
    if (!is_outermost && token_is(token, "ANAX_FN")) {
        return refuse_at(&scan->reader, scan->outer_brace_line,
                         "this { has no } before the function on line %u", token.line);
    }
    return !(is_outermost && scan->is_in_function && scan->parentheses == 0 &&
             token_starts_with(token, "on_")) ||
           note_hook(scan, token);
}

static bool scan_text(Scan *scan) {
    bool going = true;
    for (Token token; going && (token = next_token(&scan->reader.tokens)).kind != TOKEN_END;) {
        if (token.starts_directive) {
            going = read_directive(scan, token);
        } else if (declaration_at(token) < DECLARATIONS) {
            going = check_unconditional(scan, token) && read_declaration(&scan->reader, token);
        } else {
            going = check_token(scan, token) &&
                    (token.is_in_directive || follow_structure(scan, token));
        }
    }
    return going && (scan->braces == 0 ||
                     refuse_at(&scan->reader, scan->outer_brace_line, "this { has no }"));
}

static bool check_kind(const Scan *scan) {
    static const struct {
        Declaration declaration;
        UserKind kind;
    } OF_ONE_KIND[] = {
        {DECLARES_ROUTING, USER_ROUTING},     {DECLARES_CONGESTION, USER_CONGESTION},
        {DECLARES_PATTERN, USER_PATTERN},     {DECLARES_VCS, USER_ROUTING},
        {DECLARES_CUT_THROUGH, USER_ROUTING}, {DECLARES_FLOW_STATE, USER_CONGESTION}};
    const ModuleReader *reader = &scan->reader;
    const UserKind kind = reader->module->kind;
    if (reader->lines[kind] == 0) {
        return refuse_at(reader, 0,
                         "a module says what it is, by ANAX_ROUTING(1); ANAX_PATTERN(1); or "
                         "ANAX_CONGESTION(1); `anax new` writes one to start from");
    }
    for (size_t each = 0; each < COUNT_OF(OF_ONE_KIND); each++) {
        const Declaration declaration = OF_ONE_KIND[each].declaration;
        if (reader->lines[declaration] != 0 && OF_ONE_KIND[each].kind != kind) {
            return refuse_at(reader, reader->lines[declaration], "%s is for %s, and this is %s",
                             declaration_name(declaration),
                             USER_KIND_PHRASES[OF_ONE_KIND[each].kind], USER_KIND_PHRASES[kind]);
        }
    }
    return kind != USER_ROUTING || reader->lines[DECLARES_VCS] != 0 ||
           refuse_at(reader, 0, "a routing must declare its VCs, as in ANAX_VCS(3, 2);");
}

static bool check_hooks(const Scan *scan) {
    ModuleFile *module = scan->reader.module;
    const char *phrase = USER_KIND_PHRASES[module->kind];
    for (size_t hook = 0; hook < USER_HOOKS; hook++) {
        const unsigned line = scan->hook_lines[hook];
        if (line != 0 && !(KINDS_WITH[hook].may >> module->kind & 1)) {
            return refuse_at(&scan->reader, line, "%s has no hook %s", phrase,
                             USER_HOOK_NAMES[hook]);
        }
        if (line == 0 && (KINDS_WITH[hook].must >> module->kind & 1)) {
            return refuse_at(&scan->reader, 0, "%s must define %s, with ANAX_FN before it", phrase,
                             USER_HOOK_NAMES[hook]);
        }
        module->hooks |= (uint32_t)(line != 0) << hook;
    }
    return true;
}

static bool read_name(const ModuleReader *reader, const char *file_name) {
    const char *slash = strrchr(file_name, '/'), *name = slash ? slash + 1 : file_name;
    const size_t length = has_ending(name, ".h") ? strlen(name) - strlen(".h") : 0;
    if (!is_module_name(name, length)) {
        return refuse_at(reader, 0, "the file must be called NAME.h, and " MODULE_NAME_RULE);
    }
    for (size_t place = 0; place < length; place++) {
        reader->module->name[place] = (char)lower_case(name[place]);
    }
    return true;
}

AnaxStatus module_file_read(const FileText *text, const char *file_name, ModuleFile *module,
                            AnaxError *error) {
    *module = (ModuleFile){0};
    Scan scan = {.reader = {text->name, tokens_of(text->bytes), module, {0}, error}};
    return read_name(&scan.reader, file_name) && scan_text(&scan) && check_kind(&scan) &&
                   check_hooks(&scan)
               ? ANAX_OK
               : ANAX_BAD_INPUT;
}
