// A comma always separates values. These tell where the user may have meant it as part of a number.
#ifndef ANAX_HOST_CONFIG_COMMAS_H
#define ANAX_HOST_CONFIG_COMMAS_H

#include <stdbool.h>
#include <stddef.h>

// Whether a comma joins a whole number to more digits, as in 0,5 but not 0.5,1.
bool has_decimal_comma(const char *written);

// warmup=10,000 would otherwise pass as 10 and 0. A padded list such as 001,002 is left alone.
bool has_thousands_comma(const char *written);

// Advice for a valid list that could as well be one number, such as pb_factor=1,25 or
// cycles=2,500; otherwise NULL.
const char *comma_doubt(size_t key, const char *written);

#endif
