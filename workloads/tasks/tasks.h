// Tasks are a tree of processes, which a balancer places on the ranks as they are created.
#ifndef ANAX_WORKLOADS_TASKS_TASKS_H
#define ANAX_WORKLOADS_TASKS_TASKS_H

#include "workloads/tasks/processes.h"

// clang-format off
#define tasks_MEANING "A tree of processes, which a balancer places as they are created."
#define tasks_TRAITS (ENDS | LINGERS)
#define tasks_EXAMPLE "ranks=7 max_cycles=3000 task_cycles=150 task_bytes=1"

#define tasks_KEYS(KEY) \
    KEY(tree, ALWAYS, USUALLY(TREE_COMPLETE), \
        ONE_OF(WORDS("complete", "irregular"), WORDS( \
            "Every process above the last level has tree_arity children, and all have the same work.", \
            "The seed draws each process's parent from the level above, and its work within 50% of the mean.")), \
        .help = "The program: which process spawns which.") \
    KEY(tree_height, ALWAYS, USUALLY(7), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), .unit = "levels", \
        .help = "The root's level included.") \
    KEY(tree_arity, ALWAYS, USUALLY(2), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), \
        .help = "Each level has this many times the processes of the one above.") \
    KEY(task_cycles, ALWAYS, USUALLY(2000), \
        INTEGER_IN(1, MOST_TASK_CYCLES), .unit = "cycles", \
        .help = "A process's mean work.") \
    KEY(task_quantum, ALWAYS, DERIVED((keys->task_cycles + 9) / 10, "task_cycles/10, rounded up"), \
        INTEGER_IN(1, MOST_TASK_CYCLES), .unit = "cycles", \
        .help = "A process's turn on its processor.") \
    KEY(task_messages, ALWAYS, USUALLY(1), \
        INTEGER_IN(1, MAX_CONTROL_SETTING), \
        .help = "Messages each way between a parent and a child, the spawn and the result included.") \
    KEY(task_bytes, ALWAYS, USUALLY(1024), \
        BYTES_FROM(0), \
        .help = "Size of each of them.") \
    KEY(balancer, ALWAYS, USUALLY(BALANCER_RANDOM), \
        ONE_OF(WORDS(BALANCER_TABLE(BALANCER_NAME)), WORDS(BALANCER_TABLE(BALANCER_MEANING))), \
        .help = "Where a new process runs.") \
    KEY(load_period, WHEN(balancer, counts_load((uint32_t)value)), \
        DERIVED(usual_load_period(keys, keys->ranks > 0 ? keys->ranks : node_count(point), point->packet_phits), "1000; for centralized and distributed 4*packet_phits*ranks, rounded up to 1000"), \
        INTEGER_IN(1, MOST_TASK_CYCLES), .unit = "cycles", \
        .help = "How often a rank counts its processes and reports.") \
    KEY(neighbors, WHEN(balancer, value == BALANCER_NEIGHBORS), USUALLY(8), \
        INTEGER_IN(2, MAX_NEIGHBORS), \
        .help = "The most that a rank has, an even number.") \
    KEY(vector_length, WHEN(balancer, value == BALANCER_VECTOR), USUALLY(8), \
        INTEGER_IN(2, MAX_NOTES + MAX_NOTES), \
        .help = "Loads that a rank keeps, its own included. It sends half of them, rounded down.") \
    KEY(max_refusals, WHEN(balancer, value != BALANCER_LOCAL), USUALLY(0), \
        INTEGER_IN(0, MAX_CONTROL_SETTING), \
        .help = "After this many refusals a process runs at its creator; 0 for assignment without rejection.") \
    KEY(refusal_load, WHEN(max_refusals, value != 0), USUALLY(2), \
        INTEGER_IN(1, MAX_PROCESSES), .unit = "processes", \
        .help = "A rank with this load refuses more.")

#define tasks_RULES(RULE) \
    RULE(processes_of(keys) <= MAX_PROCESSES, \
        BLAME(JOB_KEY(tree_height), JOB_KEY(tree_arity)), \
        "a tree may have at most %d processes", MAX_PROCESSES) \
    RULE(keys->neighbors % 2 == 0, \
        BLAME(JOB_KEY(neighbors)), \
        "neighbours come in pairs, so their number must be even") \
    RULE(keys->balancer != BALANCER_DISTRIBUTED || ranks <= MAX_DISTRIBUTED_RANKS, \
        BLAME(JOB_KEY(balancer), JOB_KEY(ranks)), \
        "the tables of %" PRId64 " ranks would need %.0f MiB, and each round %" PRId64 " reports; use at most %d ranks", \
        ranks, (double)(ranks * (ranks - 1)) * sizeof(LoadNote) / (1 << 20), ranks * (ranks - 1), MAX_DISTRIBUTED_RANKS)

#define tasks_IDLE_KEYS(IDLE) \
    IDLE(keys->balancer == BALANCER_LOCAL, JOB_KEY(task_messages), \
        "no process leaves its creator") \
    IDLE(keys->balancer == BALANCER_LOCAL, JOB_KEY(task_bytes), \
        "no process leaves its creator")

#define tasks_COLUMNS(COLUMN) \
    COLUMN(speedup, 3, NULL, "For tasks, all the processes' work over the job's time.") \
    COLUMN(processes_run, 0, "processes", "Those that some rank accepted.") \
    COLUMN(processors_used, 0, NULL, "Ranks that ran any.") \
    COLUMN(processes_per_processor, 3, "processes", "The mean over those ranks.", .range = FROM_ONE) \
    COLUMN(processes_max, 0, "processes", "The most that one rank ran.") \
    COLUMN(information_age, 1, "cycles", "When a balancer picks an entry of its table, the mean time since that load was counted.") \
    COLUMN(load_counts, 0, NULL, "Times that a rank counted its load, and began a round of reports.") \
    COLUMN(load_reports, 0, "messages", "In those rounds.") \
    COLUMN(control_messages, 0, "messages", "Reports, questions, answers, refusals and the word to stop.") \
    COLUMN(control_bytes, 0, "bytes", "In those messages, without padding.") \
    COLUMN(refusals, 0, NULL, "Times that a rank turned a process down.")
// clang-format on

#ifndef ANAX_DEVICE_CODE
#include "workloads/base/figures.h"

uint32_t processes_of(const JobKeys *keys);
bool counts_load(uint32_t balancer);
int64_t usual_load_period(const JobKeys *keys, int64_t ranks, int64_t packet_phits);

// At most `wanted`, an even number.
void choose_neighbors(tasks_Settings *tasks, uint32_t ranks, uint32_t wanted);

void tasks_on_configure(Job *job, const JobSetup *setup);
uint64_t tasks_on_table_bytes(const Job *job);
void tasks_on_fill(const Job *job, void *table);
uint64_t tasks_on_lay_out(Job *job, uint64_t size);
uint64_t tasks_on_time_limit(const JobKeys *keys);
double tasks_on_expected_cycles(const Job *job, const JobSetup *setup, bool counts_computing);
void tasks_on_measure(const JobResults *results, JobOutcome *outcome);
#endif

#endif
