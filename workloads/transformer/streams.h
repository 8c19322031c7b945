// A rank's communication: the collectives on its streams, and its messages along the pipeline.
#ifndef ANAX_WORKLOADS_TRANSFORMER_STREAMS_H
#define ANAX_WORKLOADS_TRANSFORMER_STREAMS_H

#include "workloads/collectives/schedule.h"
#include "workloads/transformer/spans.h"

// A message's tag is its party times MAX_RINGS, plus its ring. If it opens an exchange, its
// payload is one more than when that was issued.
typedef struct {
    uint64_t bytes, opened;
    uint32_t to, party, ring;
} Transfer;

// In place of a ring: it tells a stage that waits for its send that this has arrived. That a
// message has left its node says little, since a buffer there may hold all of it.
enum {
    ANSWER = 1
};

MODEL_FN const Grouping *grouping_for(const Rank *rank, const Action *action) {
    return &training_of(rank)->plan.groups[action->party];
}

MODEL_FN Span buffer_for(const Rank *rank, const Action *action) {
    const uint32_t shards = grouping_for(rank, action)->shards;
    const Span whole = {0, action->amount};
    return parts_of(whole, rank->number % shards, 1, shards);
}

MODEL_FN uint32_t steps_for(const Grouping *group, const Action *action) {
    return (group->count - 1) * (action->algorithm == ALGORITHM_RING ? 2 : 1);
}

MODEL_FN void begin_collective(const Rank *rank, CollectiveStream *stream, uint32_t action) {
    stream->action = action + 1;
    stream->since = rank->now;
    const uint32_t kind = action_at(rank, action)->party;
    const Rolls rolls = rolls_in(rank->job, rank->tables + rank->job->table_offset, kind);
    const RollEntry *roll = roll_of(rolls, &training_of(rank)->plan.groups[kind], rank->number);
    stream->roll_offset = (uint64_t)((const uint8_t *)roll - rank->tables);
    stream->rings = roll->rings;
    stream->place = rolls.places[rank->number];
    for (uint32_t ring = 0; ring < MAX_RINGS; ring++) {
        stream->steps[ring] = 0;
    }
}

// Only the stream of weights is given more than one collective at a time.
MODEL_FN void issue_transfer(const Rank *rank, uint32_t action) {
    RankProgress *progress = progress_of(rank);
    const uint32_t party = action_at(rank, action)->party;
    if (party >= GROUP_KINDS) {
        Outbox *outbox = &progress->outboxes[party - GROUP_KINDS];
        outbox->since = outbox->waiting++ + outbox->leaving == 0 ? rank->now : outbox->since;
        return;
    }
    CollectiveStream *stream = &progress->streams[stream_of(party)];
    if (stream->left++ == 0) {
        begin_collective(rank, stream, action);
    } else {
        *queued_action(rank, stream->left - 2) = action;
    }
}

MODEL_FN uint32_t transfers_left(const Rank *rank, uint32_t party) {
    const RankProgress *progress = progress_of(rank);
    const Outbox *outboxes = progress->outboxes;
    return party < GROUP_KINDS ? progress->streams[stream_of(party)].left
                               : outboxes[0].waiting + outboxes[0].leaving + outboxes[1].waiting +
                                     outboxes[1].leaving;
}

// Each step has taken the message of the one before, so a ring lacks only that of its last. If all
// is there, this takes it.
MODEL_FN bool completes_collective(const Rank *rank, const CollectiveStream *stream,
                                   const Action *action) {
    RankProgress *progress = progress_of(rank);
    const Grouping *group = grouping_for(rank, action);
    const bool is_exchange = action->algorithm == ALGORITHM_ALLTOALL;
    const uint32_t rings = is_exchange ? 1 : stream->rings,
                   due = is_exchange ? group->count - 1 : 1;
    uint32_t *arrived =
        progress->arrived[action->party] + (is_exchange ? progress->exchange_parity : 0);
    for (uint32_t ring = 0; ring < rings; ring++) {
        if (stream->steps[ring] < steps_for(group, action) || stream->leaving[ring] != 0 ||
            arrived[ring] < due) {
            return false;
        }
    }
    for (uint32_t ring = 0; ring < rings; ring++) {
        arrived[ring] -= due;
    }
    progress->exchange_parity ^= is_exchange;
    return true;
}

MODEL_FN void advance_stream(const Rank *rank, CollectiveStream *stream) {
    if (stream->action == 0) {
        return;
    }
    Action action = *action_at(rank, stream->action - 1);
    if (!completes_collective(rank, stream, &action)) {
        return;
    }
    action.amount = buffer_for(rank, &action).bytes;
    note_span(rank, SPAN_TRANSFER, stream->since, action);
    stream->action = 0;
    if (--stream->left != 0) {
        begin_collective(rank, stream, *queued_action(rank, 0));
        RankProgress *progress = progress_of(rank);
        progress->queue_head = (progress->queue_head + 1) % training_of(rank)->queue_room;
    }
}

// An all-to-all sends to all its members at once, as far as the stream's slots allow.
MODEL_FN bool next_in_exchange(const Rank *rank, CollectiveStream *stream, Transfer *transfer) {
    const Action *action = action_at(rank, stream->action - 1);
    const Grouping *group = grouping_for(rank, action);
    if (stream->steps[0] == steps_for(group, action)) {
        return false;
    }
    const uint32_t to = (place_in_group(group, rank->number) + ++stream->steps[0]) % group->count;
    const Transfer next = {parts_of(buffer_for(rank, action), to, 1, group->count).bytes, 0,
                           fellow_member(group, rank->number, to), action->party,
                           progress_of(rank)->exchange_parity};
    *transfer = next;
    stream->leaving[0]++;
    return true;
}

// Of the rings that can take a step, the one that is furthest behind.
MODEL_FN bool next_in_rings(const Rank *rank, CollectiveStream *stream, Transfer *transfer) {
    const Action *action = action_at(rank, stream->action - 1);
    const Grouping *group = grouping_for(rank, action);
    uint32_t *arrived = progress_of(rank)->arrived[action->party];
    uint32_t ring = MAX_RINGS, step = steps_for(group, action);
    for (uint32_t each = 0; each < stream->rings; each++) {
        if (stream->steps[each] < step && stream->leaving[each] == 0 &&
            (stream->steps[each] == 0 || arrived[each] != 0)) {
            ring = each;
            step = stream->steps[each];
        }
    }
    if (ring == MAX_RINGS) {
        return false;
    }
    arrived[ring] -= step != 0;
    stream->steps[ring]++;
    stream->leaving[ring]++;
    const uint32_t count = group->count;
    const RollEntry *roll = (const RollEntry *)(rank->tables + stream->roll_offset);
    const uint32_t position = position_in_ring(roll, ring, stream->place);
    const Span share = parts_of(buffer_for(rank, action), ring, 1, stream->rings);
    const Transfer next = {
        parts_of(share, (position + 2 * count - step - 1) % count, 1, count).bytes,
        step == 0 ? stream->since + 1 : 0, rank_at_position(roll, ring, (position + 1) % count),
        action->party, ring};
    *transfer = next;
    return true;
}

// The last stage of an interleaved pipeline sends on to the first.
MODEL_FN uint32_t neighbour_of(const Rank *rank, bool is_downstream) {
    const uint32_t ranks = rank->job->ranks, stride = training_of(rank)->stage_ranks;
    return (rank->number + (is_downstream ? stride : ranks - stride)) % ranks;
}

MODEL_FN bool next_in_pipeline(const Rank *rank, Transfer *transfer) {
    const transformer_Settings *settings = training_of(rank);
    for (uint32_t party = GROUP_KINDS; party < PARTIES; party++) {
        Outbox *outbox = &progress_of(rank)->outboxes[party - GROUP_KINDS];
        if (outbox->answers != 0) {
            const Transfer answer = {0, 0, neighbour_of(rank, party != DOWNSTREAM), party, ANSWER};
            *transfer = answer;
            outbox->answers--;
            return true;
        }
        if (outbox->waiting != 0 && outbox->leaving == 0) {
            const Span whole = {0, settings->pipeline_bytes};
            const uint32_t shards = settings->pipeline_shards;
            const Transfer next = {parts_of(whole, rank->number % shards, 1, shards).bytes,
                                   outbox->since + 1, neighbour_of(rank, party == DOWNSTREAM),
                                   party, 0};
            *transfer = next;
            outbox->waiting--;
            outbox->leaving++;
            outbox->begun_at = rank->now;
            return true;
        }
    }
    return false;
}

MODEL_FN void end_send(const Rank *rank, uint32_t party) {
    const transformer_Settings *settings = training_of(rank);
    Outbox *outbox = &progress_of(rank)->outboxes[party - GROUP_KINDS];
    const Action sent = {settings->pipeline_bytes / settings->pipeline_shards, ACT_ISSUE,
                         (uint8_t)party, 0, 0};
    note_span(rank, SPAN_TRANSFER, outbox->begun_at, sent);
    outbox->leaving--;
}

MODEL_FN bool next_transfer(const Rank *rank, uint32_t number, Transfer *transfer) {
    if (number == STREAM_PIPELINE) {
        return next_in_pipeline(rank, transfer);
    }
    CollectiveStream *stream = &progress_of(rank)->streams[number];
    return stream->action != 0 &&
           (action_at(rank, stream->action - 1)->algorithm == ALGORITHM_ALLTOALL
                ? next_in_exchange(rank, stream, transfer)
                : next_in_rings(rank, stream, transfer));
}

MODEL_FN bool transformer_on_is_data(const Message *message) {
    return message->tag / MAX_RINGS < GROUP_KINDS || message->tag % MAX_RINGS != ANSWER;
}

MODEL_FN bool transformer_on_next(const Rank *rank, uint32_t stream, Message *message) {
    Transfer transfer = {0, 0, 0, 0, 0};
    if (!next_transfer(rank, stream, &transfer)) {
        return false;
    }
    const uint32_t tag = transfer.party * MAX_RINGS + transfer.ring;
    // Each ring is a connection of its own, and so has its own path under hashing.
    const Message next = {transfer.bytes,
                          rank->now,
                          tag,
                          transfer.opened,
                          rank->number,
                          transfer.to,
                          transfer.party == AMONG_EXPERTS ? 0 : tag,
                          {{0, 0, 0}},
                          0};
    *message = next;
    progress_of(rank)->spent.bytes[parallelism_of(transfer.party)] += next.bytes;
    rank->counters->bytes_sent += next.bytes;
    rank->counters->messages_sent += transformer_on_is_data(&next);
    return true;
}

MODEL_FN void transformer_on_sent(const Rank *rank, const Message *message) {
    const uint32_t party = (uint32_t)message->tag / MAX_RINGS;
    if (party < GROUP_KINDS) {
        const uint32_t ring = party == AMONG_EXPERTS ? 0 : (uint32_t)message->tag % MAX_RINGS;
        progress_of(rank)->streams[stream_of(party)].leaving[ring]--;
    } else if (training_of(rank)->plan.overlaps_pipeline) {
        end_send(rank, party);
    }
}

MODEL_FN Reception transformer_on_receive(const Rank *rank, const Message *message,
                                          uint64_t arrived UNUSED) {
    RankProgress *progress = progress_of(rank);
    const uint32_t party = (uint32_t)message->tag / MAX_RINGS;
    if (!transformer_on_is_data(message)) {
        end_send(rank, party);
        return MESSAGE_TAKEN;
    }
    progress->arrived[party][message->tag % MAX_RINGS]++;
    if (message->payload != 0) {
        progress->peer_ready_at[party] = message->payload - 1;
    }
    if (party >= GROUP_KINDS && !training_of(rank)->plan.overlaps_pipeline) {
        progress->outboxes[party - GROUP_KINDS].answers++;
    }
    return MESSAGE_TAKEN;
}

MODEL_FN uint32_t transformer_on_streams(const Job *job UNUSED) {
    return TRAINING_STREAMS;
}

#endif
