// The rows of the key table that each job has. key_table.c includes this once for each job, having
// defined JOB as its number from 0, PREFIX for its names, and JOB_EXISTS as a condition.
#define OWN_KEY(field) KEY_OF_JOB(JOB, field)
// clang-format off
    OWN_NUMBER(TYPE_DECIMAL, load, ABOVE_ZERO, DECIMAL_ONE,
               DERIVED(usual_load, "0.4; for datacenter 0.2; for a burst 1"),
               .unit = "phits/node/cycle", .word = JOB > 0 ? NULL : "saturation",
               .condition = &(const Condition){.selector = OWN_KEY(traffic), .holds_in = has_load,
                                               .words = PREFIX "traffic is a pattern or datacenter"},
               .help = "Load that each sending node offers. saturation searches for the highest load that the network sustains."),
    OWN_NUMBER(TYPE_INTEGER, ranks, 1, MAX_NODE_SETTING, .default_value = VALUE_OF_WORD, .word = "all",
               .unit = "nodes", WHEN_OWN(traffic, has_ranks),
               .help = "Nodes that the job runs on. all takes those that other jobs leave."),
    OWN_NUMBER(TYPE_CHOICE, placement, 0, 0, .choices = &RANK_PLACEMENT_CHOICES,
               .default_value = RANKS_CONSECUTIVE, JOB_EXISTS,
               .help = "Which of the free nodes the ranks get."),
    OWN_NUMBER(TYPE_INTEGER, start, 0, MAX_RUN_CYCLES, .unit = "cycles", WHEN_OWN(traffic, is_finite),
               .help = "When the job starts, so that other jobs can fill the network first."),
    OWN_NUMBER(TYPE_INTEGER, priority, 0, MAX_PRIORITY, JOB_EXISTS,
               .help = "Jobs of different priority have VCs of their own, and the higher goes first unless priority_service is weighted."),
    OWN_NUMBER(TYPE_INTEGER, priority_weight, 1, MAX_PRIORITY_WEIGHT, .default_value = 1,
               .condition = &(const Condition){.selector = KEY(priority_service), .holds_in = is_weighted_job,
                                               .words = "priority_service is weighted"},
               .help = "The job's share of a full link, against the weights of the other priorities."),
    PATTERN_KEY_ROWS(JOB_ROW)
    MESSAGE_KEY_ROWS(JOB_ROW)
// clang-format on

#undef OWN_KEY
#undef JOB
#undef PREFIX
#undef JOB_EXISTS
