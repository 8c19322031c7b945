// The values of `tuner`. A library is loaded only when a user names it or a run needs it, so that
// looking at a folder runs none of its code.
#ifndef ANAX_HOST_CONFIG_PACKAGES_H
#define ANAX_HOST_CONFIG_PACKAGES_H

#include "anax/package.h"
#include "host/config/texts.h"

extern const TextForm PACKAGE_FORM;

// NULL for a library, or none.
const AnaxPackage *shipped_package(int64_t value);

// Does nothing for a shipped package, or none. package_named tells of a failure.
void package_load(int64_t value);

// NULL unless it is shipped or has been loaded. The package and the cause are kept on a shelf.
const AnaxPackage *package_named(int64_t value, const char **cause);

#endif
