// Finds a cycle among channels that wait for each other. A channel is one VC of a link, one way.
#ifndef ANAX_HOST_CONFIG_CYCLES_H
#define ANAX_HOST_CONFIG_CYCLES_H

#include "core/limits.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t count, channels[MAX_VCS * MAX_RADIX];
} Awaited;

typedef struct {
    uint32_t count;
    const void *context;
    // Those that the channel's packets may ask for.
    void (*list_awaited)(const void *context, uint32_t channel, Awaited *awaited);
    uint32_t *waiters, *before, *queue; // For each channel.
} Channels;

// The caller sets the first three fields. False for lack of memory; close them either way.
bool channels_open(Channels *channels);
void channels_close(Channels *channels);

bool channels_have_cycle(const Channels *channels);

// After channels_have_cycle has found one: leaves a short cycle in `queue`, backwards, and returns
// its length.
uint32_t trace_cycle(const Channels *channels);

#endif
