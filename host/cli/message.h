#ifndef ANAX_HOST_CLI_MESSAGE_H
#define ANAX_HOST_CLI_MESSAGE_H

#include "anax/status.h"

#include <stdbool.h>

// Writes "anax: ..." as one line on standard error. Messages quote what the user wrote, so
// control characters are replaced before they reach a terminal. The symbol is renamed because
// cmocka's print_message would take its place in a test that calls a command.
__attribute__((format(printf, 1, 2))) void print_message(const char *format,
                                                         ...) __asm__("anax_print_message");

// An AnaxNoticeCallback.
void print_notice(void *context, const char *message);

// Whether the status is ANAX_OK. If not, prints the error.
bool check(AnaxStatus status, const AnaxError *error);

#endif
