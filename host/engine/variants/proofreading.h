// Compiles a user's module by itself, which takes a moment, so that its mistakes are told in its
// own words before any point runs.
#ifndef ANAX_HOST_ENGINE_VARIANTS_PROOFREADING_H
#define ANAX_HOST_ENGINE_VARIANTS_PROOFREADING_H

#include "anax/anax.h"
#include "host/config/point.h"

// The callback, which may be NULL, hears each line that the compiler prints.
typedef struct {
    AnaxNoticeCallback notice;
    void *context;
} Proofreader;

// ANAX_BAD_INPUT, with the first error, if one of the point's modules does not compile. Without a
// compiler they pass, and the points that need one say so.
AnaxStatus proofread_modules(const Proofreader *reader, const Point *point, AnaxError *error);

#endif
