// A rank as its network sees it. Whenever a message has arrived, a stream has come free or wake_at
// is reached, the network calls rank_advance, offers the messages that wait and asks each free
// stream for the next, until none of that changes anything.
#ifndef ANAX_WORKLOADS_APPLICATION_H
#define ANAX_WORKLOADS_APPLICATION_H

#include "workloads/datacenter.h"
#include "workloads/iterations.h"

MODEL_FN bool has_flows(const Job *job) {
    return job->traffic == TRAFFIC_DATACENTER;
}

// Flows share one stream. In any other job a stream sends one message at a time.
MODEL_FN uint32_t job_streams(const Job *job) {
    return has_flows(job) ? 1 : collective_streams(&job->iterations.collective);
}

// On a zeroed state.
MODEL_FN void rank_start(const Rank *rank) {
    if (has_flows(rank->job)) {
        datacenter_start(rank);
    } else {
        iterations_start(rank);
    }
}

MODEL_FN void rank_advance(const Rank *rank) {
    if (!has_flows(rank->job)) {
        iterations_advance(rank);
    }
}

MODEL_FN Reception rank_receive(const Rank *rank, const Message *message, uint64_t arrived) {
    return has_flows(rank->job) ? datacenter_receive(rank, message, arrived)
                                : iterations_receive(rank, message);
}

MODEL_FN bool rank_next(const Rank *rank, uint32_t stream, Message *message) {
    return has_flows(rank->job) ? datacenter_next(rank, message)
                                : iterations_next(rank, stream, message);
}

MODEL_FN bool rank_is_unfinished(const Rank *rank) {
    return traffic_ends(rank->job->traffic) && !rank->state->iterations.is_finished;
}

#endif
