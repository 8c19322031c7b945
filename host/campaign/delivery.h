// Puts rows into sweep order, keeping only the outcomes whose predecessors are still running.
#ifndef ANAX_HOST_CAMPAIGN_DELIVERY_H
#define ANAX_HOST_CAMPAIGN_DELIVERY_H

#include "host/campaign/ledger.h"

typedef struct {
    AnaxRowCallback callback; // Optional.
    void *context;
} RowSink;

typedef enum {
    ROW_TO_RUN,
    ROW_STORED,
    ROW_OF_OTHER_SHARD
} RowSource;

typedef struct {
    const AnaxSweep *sweep;
    const Ledger *ledger;
    RowSink sink;
    uint8_t *sources; // A RowSource for each point.
    Outcome **waiting;
    size_t next;
} Delivery;

// Every row starts as ROW_TO_RUN. Free the delivery even if this fails.
AnaxStatus delivery_init(Delivery *delivery, const AnaxSweep *sweep, const Ledger *ledger,
                         RowSink sink, AnaxError *error);
void delivery_free(Delivery *delivery);

AnaxStatus delivery_put(Delivery *delivery, size_t index, const Outcome *outcome, AnaxError *error);

// Hands on the rows that are next. A run that has been cut short `skips_gaps`.
AnaxStatus delivery_flush(Delivery *delivery, bool skips_gaps, AnaxError *error);

#endif
