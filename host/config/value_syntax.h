// Reads what follows a key's "=": values, ranges and quoted literals, separated by commas.
#ifndef ANAX_HOST_CONFIG_VALUE_SYNTAX_H
#define ANAX_HOST_CONFIG_VALUE_SYNTAX_H

#include "host/config/file_values.h"
#include "host/config/value_list.h"
#include "host/formats/text.h"

// On ANAX_BAD_INPUT the cause is added to `cause`. The caller frees the list either way.
AnaxStatus values_parse(size_t key, FileBase base, const char *written, ValueList *list,
                        Text *cause);

#endif
