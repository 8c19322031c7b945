#include "host/formats/input_file.h"

#include "host/formats/text.h"

#include <stdio.h>
#include <string.h>

void input_file_describe(InputFile *input, const FileText *text) {
    snprintf(input->path, sizeof input->path, "%s", text->name);
    SHA256Data((const uint8_t *)text->bytes, text->size, input->sha256);
}

void origin_format(char origin[ORIGIN_BYTES], const char *path, size_t line) {
    size_t room = ORIGIN_BYTES - sizeof "...:18446744073709551615";
    size_t length = strlen(path);
    size_t dropped = length > room ? length - room : 0;
    Text text = text_in(origin, ORIGIN_BYTES);
    text_add(&text, "%s%s:%zu", dropped ? "..." : "", path + dropped, line);
}
