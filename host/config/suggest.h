// Finds the known name that a mistyped word most probably meant.
#ifndef ANAX_HOST_CONFIG_SUGGEST_H
#define ANAX_HOST_CONFIG_SUGGEST_H

#include <stddef.h>

// NULL if no name is close.
const char *suggest_nearest(const char *word, const char *const *names, size_t count);

#endif
