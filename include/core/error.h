#ifndef ANAX_CORE_ERROR_H
#define ANAX_CORE_ERROR_H

#include "anax/status.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 2, 3))) static inline void describe_error(AnaxError *error,
                                                                        const char *format, ...) {
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
}

// Writes the message and yields the status: `return FAIL(error, ANAX_BAD_INPUT, "...")`.
#define FAIL(error, status, ...) (describe_error(error, __VA_ARGS__), (AnaxStatus)(status))

#endif
