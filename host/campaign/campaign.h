// Runs the points of a sweep that are still to be run, and hands on every row.
#ifndef ANAX_HOST_CAMPAIGN_CAMPAIGN_H
#define ANAX_HOST_CAMPAIGN_CAMPAIGN_H

#include "host/campaign/delivery.h"
#include "host/engine/engine.h"

typedef struct {
    Folder folder; // Without a path, nothing is stored.
    Shard shard;
    bool fresh;
    RowSink rows;
    AnaxProgressCallback on_progress;
    void *progress_context;
    atomic_bool stop;
    _Atomic double share_done; // The run writes it.
} CampaignOptions;

AnaxStatus campaign_run(Engine *engine, const AnaxSweep *sweep, CampaignOptions *options,
                        AnaxError *error);

#endif
