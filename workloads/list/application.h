// A rank as its network sees it. Whenever a message has arrived or left, or wake_at is reached, the
// network calls rank_advance, offers the messages that wait and asks each free stream for the next,
// until none of that changes anything.
#ifndef ANAX_WORKLOADS_LIST_APPLICATION_H
#define ANAX_WORKLOADS_LIST_APPLICATION_H

#include "generated/message_workloads.h"
#include "workloads/base/rank.h"

MODEL_FN uint32_t job_streams(const Job *job) {
    EACH_MESSAGE_on_streams(ASK_CHOSEN, job->traffic, job);
    return 1;
}

// On a zeroed state.
MODEL_FN void rank_start(const Rank *rank) {
    EACH_MESSAGE_on_start(CALL_CHOSEN, rank->job->traffic, rank);
}

MODEL_FN void rank_advance(const Rank *rank) {
    EACH_MESSAGE_on_advance(CALL_CHOSEN, rank->job->traffic, rank);
}

MODEL_FN Reception rank_receive(const Rank *rank, const Message *message, uint64_t arrived) {
    EACH_MESSAGE_on_receive(ASK_CHOSEN, rank->job->traffic, rank, message, arrived);
    return MESSAGE_TAKEN;
}

MODEL_FN bool rank_next(const Rank *rank, uint32_t stream, Message *message) {
    EACH_MESSAGE_on_next(ASK_CHOSEN, rank->job->traffic, rank, stream, message);
    return false;
}

// Once a message's last packet has left.
MODEL_FN void rank_sent(const Rank *rank, const Message *message) {
    EACH_MESSAGE_on_sent(CALL_CHOSEN, rank->job->traffic, rank, message);
}

// At a checkpoint, the flows that have started and still wait to be sent count as offered.
MODEL_FN void rank_count_waiting(const Rank *rank) {
    EACH_MESSAGE_on_count_waiting(CALL_CHOSEN, rank->job->traffic, rank);
}

// Not if it only carries a dependency or an acknowledgement.
MODEL_FN bool message_is_data(const Job *job, const Message *message) {
    EACH_MESSAGE_on_is_data(ASK_CHOSEN, job->traffic, message);
    return true;
}

// Which of the SIZE_CLASSES a flow's time is tallied in.
MODEL_FN uint32_t flow_size_class(const Job *job, uint64_t bytes) {
    EACH_MESSAGE_on_size_class(ASK_CHOSEN, job->traffic, job, bytes);
    return 0;
}

// Once nothing moves: what holds the job's trace up, or NO_OP.
MODEL_FN uint64_t job_waiting_op(const Job *job, const uint8_t *tables) {
    EACH_MESSAGE_on_waiting_op(ASK_CHOSEN, job->traffic, job, tables);
    return NO_OP;
}

MODEL_FN bool rank_is_unfinished(const Rank *rank) {
    return job_ends(rank->job) && !rank->counters->is_finished;
}

#endif
