// The columns of every job that ends. The host fills them before the workload's on_measure.
#ifndef ANAX_WORKLOADS_BASE_ENDING_H
#define ANAX_WORKLOADS_BASE_ENDING_H

// clang-format off
#define ending_COLUMNS(COLUMN) \
    COLUMN(messages_sent, 0, "messages", "By all the ranks of a job that ends.") \
    COLUMN(bytes_sent, 0, "bytes", "In those messages, without padding.") \
    COLUMN(iteration_cycles, 1, "cycles", "The job's time over its iterations, of which a trace or a tree is one. With iterations=0, the slowest rank's mean.") \
    COLUMN(iteration_seconds, 9, "s", "The same in seconds.")
// clang-format on

#endif
