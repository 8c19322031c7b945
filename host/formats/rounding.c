#include "host/formats/rounding.h"

#include "host/formats/text.h"

#include <stdlib.h>
#include <string.h>

NumberStatus number_parse_rounded(const char *text, int places, int64_t *value) {
    const NumberStatus status = number_parse(text, places, value);
    if (status != NUMBER_TOO_PRECISE) {
        return status;
    }
    const char *digit = text + strspn(text, "+-");
    const char *end = digit + strcspn(digit, "eE");
    const long exponent = *end ? strtol(end + 1, NULL, 10) : 0;
    __int128_t to_keep = (__int128_t)strcspn(digit, ".eE") + exponent + places;
    __int128_t size = 0;
    for (; digit < end && to_keep >= 0 && size <= INT64_MAX; digit++) {
        if (is_digit(*digit)) {
            size = to_keep-- > 0 ? size * 10 + (*digit - '0') : size + (*digit >= '5');
        }
    }
    if (size > INT64_MAX) {
        return NUMBER_TOO_LARGE;
    }
    *value = (int64_t)(*text == '-' ? -size : size);
    return NUMBER_OK;
}
