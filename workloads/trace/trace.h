// The messages and computing of a file, replayed with their dependencies.
#ifndef ANAX_WORKLOADS_TRACE_TRACE_H
#define ANAX_WORKLOADS_TRACE_TRACE_H

#include "workloads/trace/replay.h"

// clang-format off
#define trace_MEANING "The messages of a file, each once what it depends on has happened."
#define trace_TRAITS (ENDS | TIMES_FLOWS | DRAWS_NOTHING)
#define trace_EXAMPLE "max_cycles=1000 trace=stencil eager_bytes=100 time_scale=0.01"
#define trace_INPUT shaped_trace(point, keys)
#define trace_NODES (int64_t)divide_up(shaped_trace(point, keys)->ranks, (uint64_t)keys->ranks_per_node)
#define trace_NODES_KEY JOB_KEY(ranks_per_node)

// The default of trace_collectives reads the keys before it.
#define trace_KEYS(KEY) \
    KEY(trace, ALWAYS, USUALLY(0), \
        TEXT_AS(TRACE_FORM), \
        .help = "What to replay.") \
    KEY(ranks_per_node, ALWAYS, USUALLY(1), \
        INTEGER_IN(1, MAX_TRACE_RANKS), \
        .help = "Consecutive ranks of the trace that share a node. Messages between them take no time.") \
    KEY(trace_time_unit, ALWAYS, USUALLY(TIMES_AS_FILE), \
        ONE_OF(WORDS("file", "ps", "ns", "us", "ms", "s"), WORDS( \
            "What the file's header says, or else its format.", \
            "Picoseconds.", "Nanoseconds.", "Microseconds.", "Milliseconds.", "Seconds.")), \
        .help = "The unit of the times in the trace's file.") \
    KEY(time_scale, ALWAYS, USUALLY(DECIMAL_ONE), \
        DECIMAL_IN(0, 100 * DECIMAL_ONE), \
        .help = "Multiplies every time in the trace.") \
    KEY(eager_bytes, ALWAYS, USUALLY(65535), \
        BYTES_FROM(0), \
        .help = "What requires a larger GOAL send waits until the sender hears that it was received.") \
    KEY(trace_sends, ALWAYS, \
        DERIVED(trace_named(keys->trace)->sends_in_order, "shared; for GOAL in_order"), \
        ONE_OF(WORDS("shared", "in_order"), WORDS( \
            "They take turns by the packet.", \
            "One after another, for each of four interfaces.")), \
        .help = "How a node's messages share its link.") \
    KEY(trace_allreduce, ALWAYS, USUALLY(ALGORITHM_RING), \
        ONE_OF(WORDS("ring", "halving_doubling"), WORDS( \
            "Round a ring, in the order of the group's list.", \
            "Between partners at halving and then doubling distances.")), \
        .help = "How the allreduces of a trace's groups are done.") \
    KEY(trace_ranks, ALWAYS, DERIVED(listed_ranks(keys), "the file's all_gpus, or 0"), \
        INTEGER_IN(0, MAX_TRACE_RANKS), .unit = "ranks", \
        .help = "How many run a text workload.") \
    KEY(trace_dimension, ALWAYS, USUALLY(0), \
        INTEGER_IN(0, MAX_TRACE_RANKS), .unit = "ranks", \
        .help = "The consecutive ranks of ASTRA-sim's first dimension, for a text workload whose policy goes by dimensions, or a Chakra trace with involved_dim.") \
    KEY(trace_passes, ALWAYS, USUALLY(1), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), \
        .help = "Times that a text workload runs, each an iteration.") \
    KEY(trace_allgather, ALWAYS, USUALLY(GATHERS_AS_FILE), \
        ONE_OF(WORDS("file", "part", "whole"), WORDS( \
            "whole if the file looks like SimAI's or AICB's, and otherwise part.", \
            "What one rank contributes, as in ASTRA-sim.", \
            "What each rank ends with, as in SimAI.")), \
        .help = "What the size of a text workload's allgather is.") \
    KEY(trace_groups, ALWAYS, USUALLY(0), \
        TEXT_AS(GROUPS_FORM), \
        .help = "The groups of a Chakra trace, in place of the file beside it.") \
    KEY(trace_tflops, ALWAYS, USUALLY(0), \
        DECIMAL_IN(0, MAX_CONTROL_SETTING * DECIMAL_ONE), .unit = "TFLOP/s", \
        .help = "Times a Chakra trace's GPU nodes by their num_ops, in place of their durations; 0 not to.") \
    KEY(trace_memory_gbps, ALWAYS, USUALLY(0), \
        DECIMAL_IN(0, MAX_CONTROL_SETTING * DECIMAL_ONE), .unit = "Gb/s", \
        .help = "Times them by their tensor_size, where that takes longer; 0 not to.") \
    KEY(trace_collectives, ALWAYS, \
        DERIVED(trace_for(keys)->turns ? COLLECTIVES_IN_TURN : COLLECTIVES_OVERLAP, "overlap; for Chakra in_turn"), \
        ONE_OF(WORDS("overlap", "in_turn", "fixed"), WORDS( \
            "Those of different groups run at once, and beside sends. In a Chakra trace, each group keeps its order of fixed.", \
            "One collective or send at a time, the ready one with the lowest id first, as in ASTRA-sim.", \
            "One at a time, in an order that the network cannot change, so that ranks always agree.")), \
        .help = "How a rank's collectives share it. Only a Chakra trace has the choice.") \
    KEY(share_nodes, ALWAYS, USUALLY(false), \
        NO_OR_YES, \
        .help = "Run on nodes of a datacenter job, whose flows then compete with the trace's for each node's link.")

#define trace_NODES_RULES(RULE) \
    RULE(keys->trace != 0, \
        BLAME(KEY(traffic), JOB_KEY(trace)), \
        "trace must name the file to replay") \
    RULE(!trace_refusal(keys), \
        BLAME(JOB_KEY(trace), JOB_KEY(trace_time_unit)), \
        "%s", trace_refusal(keys)) \
    RULE(!shaping_refusal(point, keys), \
        workload_in(keys->trace) ? BLAME(JOB_KEY(trace), JOB_KEY(trace_ranks)) : BLAME(JOB_KEY(trace), KEY(graph)), \
        "%s", shaping_refusal(point, keys))

#define trace_IDLE_KEYS(IDLE) \
    IDLE(!trace_for(keys)->turns, JOB_KEY(trace_collectives), "the collectives of this trace can only overlap") \
    IDLE(!shaped_trace(point, keys)->has_allreduces, JOB_KEY(trace_allreduce), "no group of this trace has an allreduce") \
    IDLE(trace_for(keys)->has_queues, JOB_KEY(eager_bytes), "a send of this trace ends when its last packet has left") \
    IDLE(!trace_named(keys->trace)->has_matched_sends, JOB_KEY(eager_bytes), \
        "no message of this trace is matched with a receive") \
    IDLE(!is_chakra(keys) || trace_for(keys)->seat_count == 0, JOB_KEY(trace_groups), "this is no Chakra trace with collectives") \
    IDLE(!gives_work(keys), JOB_KEY(trace_tflops), "no node of this trace has num_ops or tensor_size") \
    IDLE(!gives_work(keys), JOB_KEY(trace_memory_gbps), "no node of this trace has num_ops or tensor_size") \
    IDLE(!workload_in(keys->trace), JOB_KEY(trace_ranks), "this trace is no text workload") \
    IDLE(!workload_in(keys->trace), JOB_KEY(trace_passes), "this trace is no text workload") \
    IDLE(!goes_by_dimensions(keys), JOB_KEY(trace_dimension), "no group of this trace goes by dimensions") \
    IDLE(!lists_allgathers(keys), JOB_KEY(trace_allgather), "this trace is no text workload with an allgather") \
    IDLE(!uses_times(shaped_trace(point, keys)), JOB_KEY(trace_time_unit), "every time in this trace is zero") \
    IDLE(!shaped_trace(point, keys)->has_times, JOB_KEY(time_scale), "every time in this trace is zero")

#define trace_WARNINGS(WARN) \
    WARN(trace_named(keys->trace)->names_several_nics && adapter_of(point).network_ports < 2, JOB_KEY(trace), \
        "its nics share the node's one link, so they add no bandwidth; for their sum, raise link_gbps, or give topology=rails nics=2")
// clang-format on

// The values of trace_allgather.
enum {
    GATHERS_AS_FILE,
    GATHERS_PART,
    GATHERS_WHOLE
};

#ifndef ANAX_DEVICE_CODE
#include "workloads/base/figures.h"

static inline bool uses_times(const Trace *trace) {
    return trace->has_times || (trace->notes && trace->notes->idle_seconds != 0);
}

// NULL for a job that replays none.
Trace *job_trace(const Job *job);

void set_trace_queues(trace_Settings *settings, CollectiveOrder order);

// Of its arrays together.
uint64_t trace_bytes(const Trace *trace);

// The default of max_cycles that it asks for.
uint64_t trace_time_limit(const Trace *trace, const JobKeys *keys, int64_t phit_bytes,
                          int64_t link_gbps, double stretch);

void trace_on_configure(Job *job, const JobSetup *setup);
uint64_t trace_on_lay_out(Job *job, uint64_t size);
void trace_on_measure(const JobResults *results, JobOutcome *outcome);
double trace_on_expected_cycles(const Job *job, const JobSetup *setup, bool counts_computing);
#endif

#endif
