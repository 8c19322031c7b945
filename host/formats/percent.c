#include "host/formats/percent.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void percent_encode(FILE *stream, const char *text, const char *also) {
    for (const char *at = text; *at; at++) {
        const bool is_edge_blank = *at == ' ' && (at == text || !at[1]);
        const bool is_no_break_space = strncmp(at, "\xC2\xA0", 2) == 0;
        const bool is_special = (unsigned char)*at < ' ' || strchr("%#;", *at) ||
                                strchr(also, *at) || is_edge_blank || is_no_break_space;
        fprintf(stream, is_special ? "%%%02X" : "%c", (unsigned char)*at);
    }
}

void percent_decode(char *text) {
    char *kept = text;
    for (; *text; text++) {
        *kept = *text;
        if (text[0] == '%' && text[1] && text[2]) {
            *kept = (char)strtoul((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        }
        kept++;
    }
    *kept = '\0';
}
