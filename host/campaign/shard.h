// Splits a sweep into parts of about equal cost. The split depends on the sweep alone.
#ifndef ANAX_HOST_CAMPAIGN_SHARD_H
#define ANAX_HOST_CAMPAIGN_SHARD_H

#include "anax/anax.h"

// A count of zero stands for the whole sweep, run by one process.
typedef struct {
    uint32_t index, count;
} Shard;

static inline bool is_whole(Shard shard) {
    return shard.count == 0;
}

AnaxStatus check_shard(Shard shard, AnaxError *error);

// The shard of each point, to be freed; NULL when out of memory.
uint32_t *shards_of_points(const AnaxSweep *sweep, uint32_t count);

#endif
