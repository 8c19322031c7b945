// Numbers as scripts print them, such as 0.30000000000000004.
#ifndef ANAX_HOST_FORMATS_ROUNDING_H
#define ANAX_HOST_FORMATS_ROUNDING_H

#include "host/formats/number.h"

// As number_parse, but rounds further places, halves away from zero.
NumberStatus number_parse_rounded(const char *text, int places, int64_t *value);

#endif
