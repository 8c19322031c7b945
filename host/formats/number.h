// Exact conversion between text and integers that count units of 10^-places.
#ifndef ANAX_HOST_FORMATS_NUMBER_H
#define ANAX_HOST_FORMATS_NUMBER_H

#include <stdint.h>

enum {
    NUMBER_BYTES = 24
};

typedef enum {
    NUMBER_OK,
    NUMBER_MALFORMED,
    NUMBER_TOO_PRECISE,
    NUMBER_TOO_LARGE
} NumberStatus;

// Takes a sign, a point and an exponent, as in -1.5e3.
NumberStatus number_parse(const char *text, int places, int64_t *value);

// Bytes, perhaps with a unit: B, kB, MB, GB and TB count in thousands, and KiB to TiB in 1024s.
NumberStatus size_parse(const char *text, int64_t *bytes);

// Returns the buffer, holding the number without trailing zeros after the point.
const char *number_format(int64_t value, int places, char buffer[NUMBER_BYTES]);

// The same for a measured figure, rounded. Empty if it is not finite.
const char *number_format_figure(double figure, int places, char buffer[NUMBER_BYTES]);

#endif
