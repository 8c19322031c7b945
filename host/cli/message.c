#include "host/cli/message.h"

#include <stdarg.h>
#include <stdio.h>

void print_message(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    for (unsigned char *byte = (unsigned char *)message; *byte; byte++) {
        if (byte[0] == 0xC2 && byte[1] >= 0x80 &&
            byte[1] < 0xA0) { // UTF-8's second set of controls.
            byte[0] = byte[1] = '?';
        } else if (*byte < ' ' || *byte == 0x7F) {
            *byte = *byte == '\t' ? ' ' : '?';
        }
    }
    fprintf(stderr, "anax: %s\n", message);
}

void print_notice(void *context, const char *message) {
    (void)context;
    print_message("%s", message);
}

bool check(AnaxStatus status, const AnaxError *error) {
    if (status != ANAX_OK) {
        print_message("%s", error->message);
    }
    return status == ANAX_OK;
}
