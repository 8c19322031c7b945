// The result columns that each job has. columns.c includes this once for each job, having defined
// JOB as its number and PREFIX for its names.
// clang-format off
    JOB_FIGURE(flows_started, 0, "flows", "Flows that started in the measured cycles. A reply counts with its request."),
    JOB_FIGURE(flows_completed, 0, "flows", "Flows that completed in them, whenever they started."),
    JOB_FIGURE(flows_unfinished, 0, "flows", "Flows that were waiting or under way at the end."),
    JOB_FIGURE(flow_bytes_mean, 1, "bytes", "Mean size of the flows that started."),
    JOB_FIGURE(realised_rack_share, 6, NULL, "Share of their bytes that stay in the rack."),
    JOB_FIGURE(realised_cluster_share, 6, NULL, "Share that goes to another rack of the cluster."),
    JOB_FIGURE(realised_datacenter_share, 6, NULL, "Share that goes to another cluster of the datacenter."),
    JOB_SPREAD("fct", times[0], "_us", 4, "us", "Completion time of the flows that completed, waiting included."),
    JOB_SPREAD("fct_small", times[1], "_us", 4, "us", "The same up to small_flow_bytes."),
    JOB_SPREAD("fct_medium", times[2], "_us", 4, "us", "The same for medium flows."),
    JOB_SPREAD("fct_large", times[3], "_us", 4, "us", "The same above large_flow_bytes."),
    JOB_SPREAD("slowdown", slowdowns[0], "", 3, NULL, "Completion time over that of the flow alone on a minimal path."),
    JOB_SPREAD("slowdown_small", slowdowns[1], "", 3, NULL, "The same for small flows."),
    JOB_SPREAD("slowdown_medium", slowdowns[2], "", 3, NULL, "The same for medium flows."),
    JOB_SPREAD("slowdown_large", slowdowns[3], "", 3, NULL, "The same for large flows."),
    JOB_FIGURE(messages_sent, 0, "messages", "By all the ranks of a collective, training or trace."),
    JOB_FIGURE(bytes_sent, 0, "bytes", "In those messages, without padding."),
    JOB_FIGURE(iteration_cycles, 1, "cycles", "The job's time over its iterations, of which a trace is one."),
    JOB_FIGURE(iteration_seconds, 9, "s", "The same in seconds."),
    JOB_FIGURE(algbw, 6, "GB/s", "message_bytes over that time, as in nccl-tests."),
    JOB_FIGURE(busbw, 6, "GB/s", "algbw times 2(n-1)/n for allreduce, 1 for broadcast, and otherwise (n-1)/n."),
    JOB_FIGURE(model_parameters, 0, NULL, "The model's learned parameters."),
    JOB_FIGURE(bytes_reduced, 0, "bytes", "A rank's gradients and statistics in one iteration."),
    JOB_FIGURE(exposed_cycles, 1, "cycles", "The part of an iteration that computing does not hide."),
    JOB_FIGURE(scaling_efficiency, 6, NULL, "Computing time over iteration time."),
// clang-format on

#undef JOB
#undef PREFIX
