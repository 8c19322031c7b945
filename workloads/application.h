// A rank as its network sees it. Whenever a message has arrived or left, or wake_at is reached, the
// network calls rank_advance, offers the messages that wait and asks each free stream for the next,
// until none of that changes anything.
#ifndef ANAX_WORKLOADS_APPLICATION_H
#define ANAX_WORKLOADS_APPLICATION_H

#include "workloads/datacenter.h"
#include "workloads/iterations.h"
#include "workloads/tasks/tasks.h"
#include "workloads/trace/replay.h"

MODEL_FN bool has_flows(const Job *job) {
    return job->traffic == TRAFFIC_DATACENTER;
}

MODEL_FN bool replays(const Job *job) {
    return job->traffic == TRAFFIC_TRACE;
}

MODEL_FN bool has_tasks(const Job *job) {
    return job->traffic == TRAFFIC_TASKS;
}

// Each of its streams sends one message at a time. Any other job has one stream, for many.
MODEL_FN bool iterates(const Job *job) {
    return traffic_iterates(job->traffic);
}

MODEL_FN uint32_t job_streams(const Job *job) {
    return iterates(job) ? collective_streams(&job->iterations.collective) : 1;
}

// On a zeroed state.
MODEL_FN void rank_start(const Rank *rank) {
    if (has_flows(rank->job)) {
        datacenter_start(rank);
    } else if (replays(rank->job)) {
        replay_start(rank);
    } else if (has_tasks(rank->job)) {
        tasks_start(rank);
    } else {
        iterations_start(rank);
    }
}

MODEL_FN void rank_advance(const Rank *rank) {
    if (replays(rank->job)) {
        replay_advance(rank);
    } else if (has_tasks(rank->job)) {
        tasks_advance(rank);
    } else if (iterates(rank->job)) {
        iterations_advance(rank);
    }
}

MODEL_FN Reception rank_receive(const Rank *rank, const Message *message, uint64_t arrived) {
    return has_flows(rank->job)   ? datacenter_receive(rank, message, arrived)
           : replays(rank->job)   ? replay_receive(rank, message)
           : has_tasks(rank->job) ? tasks_receive(rank, message)
                                  : iterations_receive(rank, message);
}

MODEL_FN bool rank_next(const Rank *rank, uint32_t stream, Message *message) {
    return has_flows(rank->job)   ? datacenter_next(rank, message)
           : replays(rank->job)   ? replay_next(rank, message)
           : has_tasks(rank->job) ? tasks_next(rank, message)
                                  : iterations_next(rank, stream, message);
}

// Once a message's last packet has left.
MODEL_FN void rank_sent(const Rank *rank, const Message *message) {
    if (replays(rank->job)) {
        replay_sent(rank, message);
    }
}

MODEL_FN bool rank_is_unfinished(const Rank *rank) {
    return traffic_ends(rank->job->traffic) && !rank->counters->is_finished;
}

#endif
