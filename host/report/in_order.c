#include "host/report/in_order.h"

#include <stdlib.h>

bool in_order_init(InOrder *queue, size_t count) {
    *queue = (InOrder){.waiting = calloc(count, sizeof(Outcome *))};
    queue->count = queue->waiting ? count : 0;
    return queue->waiting != NULL;
}

bool in_order_put(InOrder *queue, size_t index, const Outcome *outcome) {
    queue->waiting[index] = malloc(sizeof *outcome);
    if (!queue->waiting[index]) {
        return false;
    }
    *queue->waiting[index] = *outcome;
    return true;
}

bool in_order_take(InOrder *queue, size_t *index, Outcome *outcome) {
    if (queue->next == queue->count || !queue->waiting[queue->next]) {
        return false;
    }
    *index = queue->next++;
    *outcome = *queue->waiting[*index];
    free(queue->waiting[*index]);
    return true;
}

void in_order_free(InOrder *queue) {
    for (size_t index = queue->next; index < queue->count; index++) {
        free(queue->waiting[index]);
    }
    free(queue->waiting);
}
