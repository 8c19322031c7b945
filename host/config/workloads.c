#include "host/config/workloads.h"

#include "host/config/file_values.h"
#include "host/config/keys.h"
#include "host/config/node_list.h"
#include "host/config/rereading.h"
#include "host/config/trace_shapes.h"
#include "workloads/list/application.h"
#include "workloads/list/host_hooks.h"
#include "workloads/list/source.h"

#define GIVE_CHOSEN(is_chosen, value, ...) \
    if (is_chosen) {                       \
        return value;                      \
    }

int64_t nodes_asked_for(const Point *point, unsigned job) {
    const JobKeys *keys = job_keys(point, job);
    EACH_MESSAGE_NODES(GIVE_CHOSEN, job_traffic(point, job), )
    return keys->ranks;
}

size_t nodes_key_of(uint32_t traffic) {
    EACH_MESSAGE_NODES_KEY(GIVE_CHOSEN, traffic, )
    return JOB_KEY(ranks);
}

const char *workload_example(uint32_t traffic) {
    EACH_PATTERN_EXAMPLE(GIVE_CHOSEN, traffic, )
    EACH_MESSAGE_EXAMPLE(GIVE_CHOSEN, traffic, )
    return NULL;
}

// An expression, so that an input that is a temporary lives to the end of the function.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it continues a conditional.
#define INPUT_IF(is_chosen, input, ...) (is_chosen) ? (const void *)(input):

void add_pattern_settings(const Point *point UNUSED, JobSetup setup, Pattern *pattern) {
    const TrafficKeys *keys = setup.traffic_keys;
    setup.input = EACH_PATTERN_INPUT(INPUT_IF, pattern->traffic, ) NULL;
    configure_pattern(pattern, &setup);
}

void add_job_settings(const Point *point UNUSED, JobSetup setup, Job *job) {
    const JobKeys *keys = setup.job_keys;
    setup.input = EACH_MESSAGE_INPUT(INPUT_IF, job->traffic, ) NULL;
    configure_job(job, &setup);
}
