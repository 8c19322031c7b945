#include "host/formats/text.h"

#include <iconv.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    EXCERPT_BYTES = 80
};

Text text_in(char *buffer, size_t size) {
    buffer[0] = '\0';
    return (Text){.data = buffer, .size = size};
}

void text_add(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text->data + text->length, text->size - text->length, format, arguments);
    va_end(arguments);
    text->length += strlen(text->data + text->length);
}

void text_add_excerpt(Text *text, const char *user_text) {
    size_t length = strnlen(user_text, EXCERPT_BYTES);
    while (length > 0 && (user_text[length] & 0xC0) == 0x80) { // Inside a UTF-8 character.
        length--;
    }
    text_add(text, "%.*s%s", (int)length, user_text, user_text[length] ? "..." : "");
}

const char *list_separator(size_t index, size_t count) {
    if (index == 0) {
        return "";
    }
    return index + 1 == count ? " or " : ", ";
}

char *trim_blanks(char *text) {
    while (is_blank(*text)) {
        text++;
    }
    size_t length = strlen(text);
    while (length > 0 && is_blank(text[length - 1])) {
        length--;
    }
    text[length] = '\0';
    return text;
}

void replace_no_break_spaces(char *text) {
    char *kept = text;
    for (; *text; text++) {
        bool is_no_break = text[0] == '\xC2' && text[1] == '\xA0';
        text += is_no_break;
        *kept++ = (char)(is_no_break ? ' ' : *text);
    }
    *kept = '\0';
}

size_t index_of_name(const char *name, const char *const *names, size_t count) {
    size_t index = 0;
    while (index < count && strcmp(name, names[index]) != 0) {
        index++;
    }
    return index;
}

bool equal_ignoring_case(const char *left, const char *right) {
    while (*left && lower_case(*left) == lower_case(*right)) {
        left++;
        right++;
    }
    return *left == *right;
}

bool has_ending(const char *name, const char *ending) {
    const size_t length = strlen(name), tail = strlen(ending);
    return length >= tail && equal_ignoring_case(name + length - tail, ending);
}

bool is_printable_utf8(const char *text) {
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    bool printable = (intptr_t)decoder != -1;
    if (!printable) {
        return false;
    }
    char *unread = (char *)text;
    for (size_t unread_bytes = strlen(text); printable && unread_bytes > 0;) {
        wchar_t character = 0;
        char *output = (char *)&character;
        size_t room = sizeof character;
        iconv(decoder, &unread, &unread_bytes, &output, &room);
        printable = character >= 0xA0 || (character >= ' ' && character <= '~');
    }
    iconv_close(decoder);
    return printable;
}
