#include "host/formats/number.h"

#include "host/formats/text.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// Far beyond any exponent that gives a value in range.
#define EXPONENT_CAP 1000000000

// digits * 10^exponent, where digits ends in no zero.
typedef struct {
    int64_t digits, exponent;
    bool overflowed, has_point;
} Mantissa;

static bool take_sign(const char **cursor) {
    bool negative = **cursor == '-';
    *cursor += negative || **cursor == '+';
    return negative;
}

static void shift_left(Mantissa *mantissa, int64_t places) {
    for (; places > 0 && mantissa->digits != 0 && !mantissa->overflowed; places--) {
        mantissa->overflowed = __builtin_mul_overflow(mantissa->digits, 10, &mantissa->digits);
    }
}

static bool take_mantissa(const char **cursor, Mantissa *mantissa) {
    bool has_digit = false;
    int64_t trailing_zeros = 0;
    for (; is_digit(**cursor) || (**cursor == '.' && !mantissa->has_point); ++*cursor) {
        if (**cursor == '.') {
            mantissa->has_point = true;
            continue;
        }
        has_digit = true;
        mantissa->exponent -= mantissa->has_point;
        if (**cursor == '0') {
            trailing_zeros++;
            continue;
        }
        shift_left(mantissa, trailing_zeros + 1);
        trailing_zeros = 0;
        mantissa->overflowed |=
            __builtin_add_overflow(mantissa->digits, **cursor - '0', &mantissa->digits);
    }
    mantissa->exponent += trailing_zeros;
    return has_digit;
}

static bool take_exponent(const char **cursor, int64_t *exponent) {
    bool negative = take_sign(cursor);
    bool has_digit = is_digit(**cursor);
    int64_t size = 0;
    for (; is_digit(**cursor); ++*cursor) {
        size = size < EXPONENT_CAP ? size * 10 + (**cursor - '0') : size;
    }
    *exponent += negative ? -size : size;
    return has_digit;
}

NumberStatus number_parse(const char *text, int places, int64_t *value) {
    bool negative = take_sign(&text);
    Mantissa mantissa = {.exponent = places};
    if (!take_mantissa(&text, &mantissa)) {
        return NUMBER_MALFORMED;
    }
    bool has_exponent = lower_case(*text) == 'e';
    text += has_exponent;
    if ((has_exponent && !take_exponent(&text, &mantissa.exponent)) || *text) {
        return NUMBER_MALFORMED;
    }
    // In much of the world 10.000 is ten thousand, so it must not pass for a whole 10.
    bool ambiguous = places == 0 && mantissa.has_point && !has_exponent;
    if (ambiguous || (mantissa.exponent < 0 && (mantissa.digits != 0 || mantissa.overflowed))) {
        return NUMBER_TOO_PRECISE;
    }
    shift_left(&mantissa, mantissa.exponent);
    if (mantissa.overflowed) {
        return NUMBER_TOO_LARGE;
    }
    *value = negative ? -mantissa.digits : mantissa.digits;
    return NUMBER_OK;
}

NumberStatus size_parse(const char *text, int64_t *bytes) {
    static const char *const UNITS[] = {"B", "kB", "KiB", "MB", "MiB", "GB", "GiB", "TB", "TiB"};
    const size_t length = strspn(text, "0123456789+-.eE");
    const char *unit = text + length + strspn(text + length, " ");
    char number[2 * NUMBER_BYTES];
    if (!*unit || length >= sizeof number) {
        return number_parse(text, 0, bytes);
    }
    snprintf(number, sizeof number, "%.*s", (int)length, text);
    for (size_t each = 0; each < sizeof UNITS / sizeof *UNITS; each++) {
        if (!equal_ignoring_case(unit, UNITS[each])) {
            continue;
        }
        int64_t millionths = 0;
        const NumberStatus status =
            number_parse(number, each == 0 ? 0 : 6, each == 0 ? bytes : &millionths);
        if (each == 0 || status != NUMBER_OK) {
            return status;
        }
        __int128_t scaled = millionths;
        for (size_t power = 0; power < (each + 1) / 2; power++) {
            scaled *= each % 2 ? 1000 : 1024;
        }
        *bytes = (int64_t)(scaled / 1000000);
        return *bytes != scaled / 1000000 ? NUMBER_TOO_LARGE
               : scaled % 1000000         ? NUMBER_TOO_PRECISE
                                          : NUMBER_OK;
    }
    return NUMBER_MALFORMED;
}

const char *number_format(int64_t value, int places, char buffer[NUMBER_BYTES]) {
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    for (; places > 0 && size % 10 == 0; places--) {
        size /= 10;
    }
    char reversed[NUMBER_BYTES];
    size_t length = 0;
    for (int place = 0; size > 0 || place <= places; place++, size /= 10) {
        if (place == places && places > 0) {
            reversed[length++] = '.';
        }
        reversed[length++] = (char)('0' + size % 10);
    }
    char *cursor = buffer;
    if (value < 0) {
        *cursor++ = '-';
    }
    while (length > 0) {
        *cursor++ = reversed[--length];
    }
    *cursor = '\0';
    return buffer;
}

// printf would use the locale's decimal point.
const char *number_format_figure(double figure, int places, char buffer[NUMBER_BYTES]) {
    if (!isfinite(figure)) {
        return "";
    }
    double scale = 1;
    for (int place = 0; place < places; place++) {
        scale *= 10;
    }
    return number_format(llround(figure * scale), places, buffer);
}
