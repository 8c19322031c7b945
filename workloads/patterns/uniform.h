// Any node but the anchor. With self_traffic that is one beyond the last.
#ifndef ANAX_WORKLOADS_PATTERNS_UNIFORM_H
#define ANAX_WORKLOADS_PATTERNS_UNIFORM_H

#include "workloads/base/pattern.h"

#define uniform_MEANING "To a random other node."
#define uniform_TRAITS MAY_RETURN

typedef struct {
    uint32_t with_anchor; // The number of destinations, and one more.
} uniform_Settings;

MODEL_FN void uniform_on_start(const Pattern *pattern, uint32_t node, Source *source) {
    source->anchor = pattern->self_traffic ? pattern->nodes : node;
}

MODEL_FN uint32_t uniform_on_destination(const Pattern *pattern, const Source *source,
                                         uint32_t bits) {
    return random_outside(bits, PATTERN_SETTINGS(pattern, uniform)->with_anchor, source->anchor, 1);
}

#ifndef ANAX_DEVICE_CODE
static inline void uniform_on_configure(Pattern *pattern, const JobSetup *setup UNUSED) {
    PATTERN_SETTINGS(pattern, uniform)->with_anchor = pattern->nodes + pattern->self_traffic;
}
#endif

#endif
