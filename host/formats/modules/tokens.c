#include "host/formats/modules/tokens.h"

#include "host/formats/text.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

Tokens tokens_of(const char *text) {
    const size_t mark = strlen(BYTE_ORDER_MARK);
    return (Tokens){.next = text + (strncmp(text, BYTE_ORDER_MARK, mark) == 0 ? mark : 0),
                    .line = 1,
                    .is_at_line_start = true};
}

size_t line_end_at(const char *text) {
    return text[0] == '\r' && text[1] == '\n' ? 2 : text[0] == '\r' || text[0] == '\n';
}

// Moves over one character, a line end, or a backslash with its line end.
static void step(Tokens *tokens) {
    const size_t joined = *tokens->next == '\\' && line_end_at(tokens->next + 1);
    const size_t end = line_end_at(tokens->next + joined);
    tokens->line += end != 0;
    tokens->next += end != 0 ? joined + end : 1;
}

static void skip_space(Tokens *tokens) {
    while (*tokens->next) {
        if (strncmp(tokens->next, "//", 2) == 0) {
            while (*tokens->next && !line_end_at(tokens->next)) {
                step(tokens);
            }
        } else if (strncmp(tokens->next, "/*", 2) == 0 && strstr(tokens->next + 2, "*/")) {
            for (const char *end = strstr(tokens->next + 2, "*/") + 2; tokens->next < end;) {
                step(tokens);
            }
        } else if (line_end_at(tokens->next)) {
            tokens->is_at_line_start = true;
            tokens->is_in_directive = false;
            step(tokens);
        } else if (strchr(" \t\f\v", *tokens->next) ||
                   (*tokens->next == '\\' && line_end_at(tokens->next + 1))) {
            step(tokens);
        } else {
            return;
        }
    }
}

static bool is_in_name(char character) {
    return is_digit(character) || character == '_' ||
           (lower_case(character) >= 'a' && lower_case(character) <= 'z');
}

static void skip_string(Tokens *tokens) {
    const char quote = *tokens->next++;
    while (*tokens->next && *tokens->next != quote && !line_end_at(tokens->next)) {
        tokens->next += *tokens->next == '\\' && tokens->next[1] && !line_end_at(tokens->next + 1);
        step(tokens);
    }
    tokens->next += *tokens->next == quote;
}

static void skip_number(Tokens *tokens) {
    const bool is_hexadecimal = lower_case(tokens->next[1]) == 'x';
    do {
        tokens->next++;
    } while (is_in_name(*tokens->next) || *tokens->next == '.' ||
             (!is_hexadecimal && lower_case(tokens->next[-1]) == 'e' &&
              (*tokens->next == '+' || *tokens->next == '-')));
}

static Token cut_token(Tokens *tokens) {
    skip_space(tokens);
    const char *start = tokens->next;
    Token token = {.kind = TOKEN_MARK,
                   .start = start,
                   .line = tokens->line,
                   .starts_directive = tokens->is_at_line_start && *start == '#'};
    tokens->is_at_line_start = false;
    token.is_in_directive = tokens->is_in_directive |= token.starts_directive;
    if (!*start) {
        token.kind = TOKEN_END;
    } else if (is_digit(*start) || (*start == '.' && is_digit(start[1]))) {
        token.kind = TOKEN_NUMBER;
        skip_number(tokens);
    } else if (is_in_name(*start)) {
        token.kind = TOKEN_NAME;
        while (is_in_name(*tokens->next)) {
            tokens->next++;
        }
    } else if (*start == '"' || *start == '\'') {
        token.kind = TOKEN_STRING;
        skip_string(tokens);
    } else {
        tokens->next++;
    }
    token.length = (int)(tokens->next - start);
    return token;
}

static bool continues_directive(Token token) {
    return token.kind != TOKEN_END && token.is_in_directive && !token.starts_directive;
}

// The tokens are those after a #.
static bool is_if_zero(Tokens ahead) {
    return token_is(cut_token(&ahead), "if") && token_is(cut_token(&ahead), "0") &&
           !continues_directive(cut_token(&ahead));
}

// Returns the # of the #else, #elif or #endif that ends what is disabled.
static Token skip_disabled(Tokens *tokens, Token token) {
    for (unsigned depth = 0; token.kind != TOKEN_END; token = cut_token(tokens)) {
        Tokens ahead = *tokens;
        const Token name = token.starts_directive ? cut_token(&ahead) : (Token){.start = ""};
        if (depth == 0 && (token_is(name, "endif") || token_starts_with(name, "el"))) {
            break;
        }
        depth += (unsigned)token_starts_with(name, "if") - (unsigned)token_is(name, "endif");
    }
    return token;
}

Token next_token(Tokens *tokens) {
    Token token = cut_token(tokens);
    if (tokens->is_in_if_zero && !continues_directive(token)) {
        token = skip_disabled(tokens, token);
        tokens->is_in_if_zero = false;
    }
    tokens->is_in_if_zero |= token.starts_directive && is_if_zero(*tokens);
    return token;
}

bool token_starts_with(Token token, const char *prefix) {
    return (size_t)token.length >= strlen(prefix) &&
           strncmp(token.start, prefix, strlen(prefix)) == 0;
}

bool token_is(Token token, const char *text) {
    return (size_t)token.length == strlen(text) && token_starts_with(token, text);
}

size_t token_among(Token token, const char *const *words, size_t count) {
    size_t place = 0;
    while (place < count && !token_is(token, words[place])) {
        place++;
    }
    return place;
}
