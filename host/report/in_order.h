// Puts outcomes back into sweep order, keeping only those whose predecessors are still running.
#ifndef ANAX_HOST_REPORT_IN_ORDER_H
#define ANAX_HOST_REPORT_IN_ORDER_H

#include "host/batch/outcome.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    Outcome **waiting; // By index.
    size_t next, count;
} InOrder;

// Both return false when out of memory.
bool in_order_init(InOrder *queue, size_t count);
bool in_order_put(InOrder *queue, size_t index, const Outcome *outcome);

// False if the next outcome has not been put yet.
bool in_order_take(InOrder *queue, size_t *index, Outcome *outcome);

void in_order_free(InOrder *queue);

#endif
