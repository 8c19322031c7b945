#include "host/engine/variants/user_code.h"

#include "host/formats/modules/declarations.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "anaxuser"

static const char *const KIND_CONSTANTS[USER_KINDS] = {"USER_ROUTING", "USER_CONGESTION",
                                                       "USER_PATTERN"};

// C's own words, and the fields of anax/module.h.
// clang-format off
static const char *const SHARED_NAMES[] = {
    "auto", "bool", "break", "case", "char", "const", "continue", "default", "defined", "do", "else",
    "enum", "false", "for", "goto", "if", "inline", "int", "long", "NULL", "offsetof", "ptrdiff_t",
    "register", "return", "short", "signed", "size_t", "SIZE_MAX", "sizeof", "struct", "switch", "true",
    "typedef", "union", "unsigned", "void", "volatile", "while",
    "bits", "created", "destination", "flags", "global_hops", "hop", "hops", "other", "port", "source",
    "vc", "weight"};
// clang-format on

static bool ends_with(Token token, const char *ending) {
    const size_t length = strlen(ending);
    return (size_t)token.length >= length &&
           memcmp(token.start + token.length - length, ending, length) == 0;
}

static bool is_from_stdint(Token token) {
    return ((token_starts_with(token, "int") || token_starts_with(token, "uint")) &&
            ends_with(token, "_t")) ||
           ((token_starts_with(token, "INT") || token_starts_with(token, "UINT")) &&
            (ends_with(token, "_MAX") || ends_with(token, "_MIN") || ends_with(token, "_C")));
}

static bool keeps_its_name(Token token) {
    const size_t count = sizeof SHARED_NAMES / sizeof *SHARED_NAMES;
    const bool is_reserved =
        token.start[0] == '_' &&
        (token.start[1] == '_' || lower_case(token.start[1]) != token.start[1]);
    return token.kind != TOKEN_NAME || is_reserved || token_starts_with(token, "anax_") ||
           token_starts_with(token, "Anax") || token_starts_with(token, "ANAX_") ||
           is_from_stdint(token) || token_among(token, SHARED_NAMES, count) < count;
}

static void write_line_mark(FILE *stream, const NamedFile *file) {
    fputs("#line 1 \"", stream);
    for (const char *at = file->text.name; *at; at++) {
        fprintf(stream, "%s%c", strchr("\"\\?", *at) ? "\\" : "", *at);
    }
    fputs("\"\n", stream);
}

// Not every compiler takes a carriage return alone for a line end.
static void write_span(FILE *stream, const char *start, const char *end) {
    while (start < end) {
        const size_t line_end = line_end_at(start);
        fputc(line_end ? '\n' : *start, stream);
        start += line_end ? line_end : 1;
    }
}

typedef struct {
    FILE *stream;
    UserKind kind;
    Tokens tokens;
    const char *written; // The end of what has been copied or left out.
    unsigned keys, columns;
} Rewriter;

static void write_token(const Rewriter *rewriter, Token token) {
    // These are the spellings that C and C++ share.
    if (token_is(token, "_Static_assert") || token_is(token, "restrict")) {
        fputs(token_is(token, "restrict") ? "__restrict__" : "static_assert", rewriter->stream);
        return;
    }
    if (!keeps_its_name(token)) {
        fprintf(rewriter->stream, PREFIX "%u_", rewriter->kind);
    }
    write_span(rewriter->stream, token.start, token.start + token.length);
}

static void leave_out_until(Rewriter *rewriter, const char *end) {
    for (const char *at = rewriter->written; at < end; at += max_u64(line_end_at(at), 1)) {
        fputs(line_end_at(at) ? "\n" : "", rewriter->stream);
    }
    rewriter->written = end;
}

// A key or a column becomes the constant that anax_key and anax_record look for.
static void write_numbered(Rewriter *rewriter, bool is_key) {
    next_token(&rewriter->tokens);
    fprintf(rewriter->stream, "enum { ANAX_OWN(%s_", is_key ? "key" : "column");
    write_token(rewriter, next_token(&rewriter->tokens));
    fprintf(rewriter->stream, ") = %u };", is_key ? rewriter->keys++ : rewriter->columns++);
    while (!token_is(next_token(&rewriter->tokens), ";")) {
    }
    leave_out_until(rewriter, rewriter->tokens.next);
}

// The model has included all that a module may.
static void write_directive(Rewriter *rewriter) {
    Tokens ahead = rewriter->tokens;
    Token token = next_token(&ahead);
    if (!token.is_in_directive || token.starts_directive) {
        return;
    }
    const bool is_dropped = token_is(token, "include") || token_is(token, "pragma");
    do {
        rewriter->tokens = ahead;
        token = next_token(&ahead);
    } while (is_dropped && token.kind != TOKEN_END && token.is_in_directive &&
             !token.starts_directive);
    if (is_dropped) {
        leave_out_until(rewriter, rewriter->tokens.next);
    } else {
        write_span(rewriter->stream, rewriter->written, rewriter->tokens.next);
        rewriter->written = rewriter->tokens.next;
    }
}

// One with a shared name, such as `weight`, would reach into the model.
static void end_macros(Rewriter *rewriter, const NamedFile *file) {
    Tokens tokens = tokens_of(file->text.bytes);
    for (Token token; (token = next_token(&tokens)).kind != TOKEN_END;) {
        Tokens ahead = tokens;
        if (token.starts_directive && token_is(next_token(&ahead), "define")) {
            fputs("#undef ", rewriter->stream);
            write_token(rewriter, next_token(&ahead));
            fputc('\n', rewriter->stream);
        }
    }
}

static void write_module(FILE *stream, const NamedFile *file) {
    Rewriter rewriter = {stream, file->module->kind, tokens_of(file->text.bytes), NULL, 0, 0};
    rewriter.written = rewriter.tokens.next;
    fprintf(stream, "#define ANAX_OWN(name) " PREFIX "%u_##name\n", rewriter.kind);
    write_line_mark(stream, file);
    for (Token token; (token = next_token(&rewriter.tokens)).kind != TOKEN_END;) {
        const Declaration declaration = declaration_at(token);
        write_span(stream, rewriter.written, token.start);
        rewriter.written = token.start;
        if (token.starts_directive) {
            write_directive(&rewriter);
        } else if (declaration >= DECLARES_INTEGER_KEY && declaration <= DECLARES_COLUMN) {
            write_numbered(&rewriter, declaration != DECLARES_COLUMN);
        } else {
            write_token(&rewriter, token);
            rewriter.written = rewriter.tokens.next;
        }
    }
    fputs("\n\n#line 1 \"user_code.h\"\n#undef ANAX_OWN\n", stream);
    end_macros(&rewriter, file);
}

static char *text_of(FILE *stream, char **text) {
    if (fclose(stream) != 0) {
        free(*text);
        return NULL;
    }
    return *text;
}

char *user_code_alone(const NamedFile *file) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return NULL;
    }
    fputs("#include <anax/module.h>\n", stream);
    write_line_mark(stream, file);
    write_span(stream, tokens_of(file->text.bytes).next, file->text.bytes + file->text.size);
    fputc('\n', stream);
    return text_of(stream, &text);
}

char *user_code_for(const Design *design) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return NULL;
    }
    uint32_t hooks[USER_KINDS] = {0};
    for (UserKind kind = 0; kind < USER_KINDS; kind++) {
        const NamedFile *file =
            design->user_files[kind] ? interned_file(design->user_files[kind]) : NULL;
        if (file) {
            write_module(stream, file);
            hooks[kind] = file->module->hooks;
        }
    }
    for (UserHook hook = 0; hook < USER_HOOKS; hook++) {
        fprintf(stream, "#define USERS_%s(X)", USER_HOOK_NAMES[hook]);
        for (UserKind kind = 0; kind < USER_KINDS; kind++) {
            if (hooks[kind] >> hook & 1) {
                fprintf(stream, " X(%s, " PREFIX "%u_%s)", KIND_CONSTANTS[kind], kind,
                        USER_HOOK_NAMES[hook]);
            }
        }
        fputc('\n', stream);
    }
    return text_of(stream, &text);
}

void remove_user_prefixes(char *message) {
    const size_t length = strlen(PREFIX "0_");
    while ((message = strstr(message, PREFIX)) && strlen(message) >= length) {
        memmove(message, message + length, strlen(message + length) + 1);
    }
}
