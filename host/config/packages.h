// The values of `tuner`. A library is loaded only when a user names it or a point needs it, so that
// looking at a folder runs none of its code.
#ifndef ANAX_HOST_CONFIG_PACKAGES_H
#define ANAX_HOST_CONFIG_PACKAGES_H

#include "anax/package.h"
#include "host/config/texts.h"

extern const TextForm PACKAGE_FORM;

// NULL for a library, or none.
const AnaxPackage *shipped_package(int64_t value);

// NULL after a failure. The package and the cause last until the process ends.
const AnaxPackage *package_named(int64_t value, const char **cause);

#endif
