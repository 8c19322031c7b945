// Statements are `key = value;`, laid out freely, and // starts a comment. So does #, unlike in
// BookSim.
#include "core/error.h"
#include "host/config/peers/booksim.h"

#include <string.h>

typedef struct {
    const char *next;
    size_t line;
} Scanner;

typedef struct {
    const char *start;
    size_t length, line;
} Token;

static void skip_space(Scanner *scanner) {
    for (;; scanner->next++) {
        if (*scanner->next == '#' || strncmp(scanner->next, "//", 2) == 0) {
            scanner->next += strcspn(scanner->next, "\n");
        }
        if (!*scanner->next || !strchr(" \t\n", *scanner->next)) {
            return;
        }
        scanner->line += *scanner->next == '\n';
    }
}

// Empty before a sign or the end. A path may hold //, but a number ends at it.
static Token take_word(Scanner *scanner) {
    skip_space(scanner);
    Token token = {scanner->next, strcspn(scanner->next, " \t\n=;"), scanner->line};
    const size_t digits = strspn(token.start, "0123456789.");
    if (digits && *token.start != '.' && strncmp(token.start + digits, "//", 2) == 0) {
        token.length = digits;
    }
    scanner->next += token.length;
    return token;
}

static bool take_sign(Scanner *scanner, char sign) {
    skip_space(scanner);
    const bool is_there = *scanner->next == sign;
    scanner->next += is_there;
    return is_there;
}

// Some statement has a semicolon and a key that only BookSim has, or the file opens with //.
bool booksim_claims(const char *text) {
    if (strncmp(text + strspn(text, " \t\n"), "//", 2) == 0 && strstr(text, ";\n")) {
        return true;
    }
    for (const char *line = text; *line; line += strspn(line, "\n")) {
        const char *end = line + strcspn(line, "\n");
        for (const char *sign; !strchr("#;[", line[strspn(line, " \t")]) &&
                               (sign = memchr(line, ';', (size_t)(end - line)));
             line = sign + 1) {
            line += strspn(line, " \t");
            if (is_only_peers_key(&BOOKSIM_PEER, line, strcspn(line, " \t=;"))) {
                return true;
            }
            if (sign[-1] == ' ' || sign[-1] == '\t' || memchr(line, '#', (size_t)(sign - line))) {
                break; // To an INI file, the rest is a comment.
            }
        }
        line = end;
    }
    return false;
}

static AnaxStatus refuse_unknown(const char *origin, const char *name, AnaxError *error) {
    if (strcmp(name, "limit") == 0 || strcmp(name, "physical_subnetworks") == 0) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: %s is obsolete, and BookSim 2 refuses it too; %s",
                    origin, name, *name == 'l' ? "delete it" : "it is now subnets");
    }
    const char *nearest = peer_nearest_key(&BOOKSIM_PEER, name);
    return FAIL(error, ANAX_BAD_INPUT, "%s: BookSim has no key \"%s\"; %s%s%s", origin, name,
                nearest ? "did you mean " : "Anax's own keys go on the command line",
                nearest ? nearest : "", nearest ? "?" : "");
}

static AnaxStatus read_statement(PeerFile *file, Scanner *scanner, AnaxError *error) {
    const Token first = take_word(scanner);
    char origin[ORIGIN_BYTES], name[80], value[PATH_MAX];
    origin_format(origin, file->path, first.line);
    snprintf(name, sizeof name, "%.*s", (int)first.length, first.start);
    if (!first.length || !take_sign(scanner, '=')) {
        const int length = (int)strcspn(first.start, "\n");
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: \"%.*s\" is not BookSim's key = value; start a title or a comment with //",
                    origin, length < 80 ? length : 80, first.start);
    }
    const size_t key = peer_key_index(file->peer, first.start, first.length);
    if (key == file->peer->key_count) {
        return refuse_unknown(origin, name, error);
    }
    const Token second = take_word(scanner);
    if (second.length >= sizeof value) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: the value of %s is too long", origin, name);
    }
    snprintf(value, sizeof value, "%.*s", (int)second.length, second.start);
    if (!take_sign(scanner, ';')) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: a semicolon must follow %s = %.80s, and a value holds no spaces", origin,
                    name, value);
    }
    return peer_file_state(file, key, first.line, value, error);
}

// NOLINTNEXTLINE(readability-non-const-parameter): other readers cut their text up.
AnaxStatus booksim_read(PeerFile *file, char *text, AnaxError *error) {
    Scanner scanner = {text, 1};
    AnaxStatus status = ANAX_OK;
    for (skip_space(&scanner); status == ANAX_OK && *scanner.next; skip_space(&scanner)) {
        status = read_statement(file, &scanner, error);
    }
    return status;
}
