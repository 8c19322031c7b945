// Percent-encoding, for users' text in an INI file.
#ifndef ANAX_HOST_FORMATS_PERCENT_H
#define ANAX_HOST_FORMATS_PERCENT_H

#include <stdio.h>

// Encodes what an INI reader would drop or take for a comment, and the characters in `also`.
void percent_encode(FILE *stream, const char *text, const char *also);

// In place.
void percent_decode(char *text);

#endif
