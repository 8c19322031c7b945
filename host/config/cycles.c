#include "host/config/cycles.h"

#include <stdlib.h>
#include <string.h>

#define NO_CHANNEL UINT32_MAX

bool channels_open(Channels *channels) {
    uint32_t *words = channels->waiters = calloc(3 * (size_t)channels->count + 1, sizeof *words);
    channels->before = words ? words + channels->count : NULL;
    channels->queue = words ? words + 2 * (size_t)channels->count : NULL;
    return words != NULL;
}

void channels_close(Channels *channels) {
    free(channels->waiters);
}

// Takes away the channels that nothing waits for, until there are none. Each that is left keeps a
// count of its waiters. Returns whether any is.
bool channels_have_cycle(const Channels *channels) {
    Awaited awaited;
    memset(channels->waiters, 0, channels->count * sizeof(uint32_t));
    for (uint32_t channel = 0; channel < channels->count; channel++) {
        channels->list_awaited(channels->context, channel, &awaited);
        for (uint32_t each = 0; each < awaited.count; each++) {
            channels->waiters[awaited.channels[each]]++;
        }
    }
    uint32_t free_count = 0;
    for (uint32_t channel = 0; channel < channels->count; channel++) {
        if (channels->waiters[channel] == 0) {
            channels->queue[free_count++] = channel;
        }
    }
    for (uint32_t done = 0; done < free_count; done++) {
        channels->list_awaited(channels->context, channels->queue[done], &awaited);
        for (uint32_t each = 0; each < awaited.count; each++) {
            if (--channels->waiters[awaited.channels[each]] == 0) {
                channels->queue[free_count++] = awaited.channels[each];
            }
        }
    }
    return free_count < channels->count;
}

// After channels_have_cycle, each channel that is left has a waiter that is. Going back must come
// round.
static uint32_t channel_on_cycle(const Channels *channels) {
    Awaited awaited;
    uint32_t found = 0;
    for (uint32_t channel = channels->count; channel-- > 0;) {
        if (channels->waiters[channel] != 0) {
            found = channel;
            channels->list_awaited(channels->context, channel, &awaited);
            for (uint32_t each = 0; each < awaited.count; each++) {
                channels->before[awaited.channels[each]] = channel;
            }
        }
    }
    for (; channels->waiters[found] != 0; found = channels->before[found]) {
        channels->waiters[found] = 0;
    }
    return found;
}

// A shortest one through some channel.
uint32_t trace_cycle(const Channels *channels) {
    const uint32_t start = channel_on_cycle(channels);
    Awaited awaited;
    uint32_t *before = channels->before, *queue = channels->queue;
    memset(before, 0xff, channels->count * sizeof *before);
    queue[0] = start;
    for (uint32_t done = 0, count = 1; before[start] == NO_CHANNEL; done++) {
        channels->list_awaited(channels->context, queue[done], &awaited);
        for (uint32_t each = 0; each < awaited.count; each++) {
            const uint32_t next = awaited.channels[each];
            if (before[next] == NO_CHANNEL) {
                before[next] = queue[done];
                if (next != start) {
                    queue[count++] = next;
                }
            }
        }
    }
    uint32_t length = 0;
    for (uint32_t channel = start; length == 0 || channel != start; channel = before[channel]) {
        queue[length++] = before[channel];
    }
    return length;
}
