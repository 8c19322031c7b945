#ifndef ANAX_CORE_CLOCK_H
#define ANAX_CORE_CLOCK_H

#include <time.h>

// Wall time from an arbitrary origin. No result may depend on it.
static inline double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
