// Cuts the C of a user's module into tokens, without preprocessing it.
#ifndef ANAX_HOST_FORMATS_MODULES_TOKENS_H
#define ANAX_HOST_FORMATS_MODULES_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING, // Or a character in quotes.
    TOKEN_MARK    // Any other single byte.
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    int length;
    unsigned line;
    bool starts_directive, is_in_directive; // The first is its #.
} Token;

typedef struct {
    const char *next;
    unsigned line;
    bool is_at_line_start, is_in_directive, is_in_if_zero;
} Tokens;

// Passes over a byte order mark.
Tokens tokens_of(const char *text);
// Passes over comments, and over what #if 0 disables.
Token next_token(Tokens *tokens);

bool token_is(Token token, const char *text);
bool token_starts_with(Token token, const char *prefix);

// The place of the token among the words, or `count`.
size_t token_among(Token token, const char *const *words, size_t count);

// The bytes of the line end at the start of the text, or 0.
size_t line_end_at(const char *text);

#endif
