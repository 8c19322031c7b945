#include "kernels/observe/intervals.h"

#include <math.h>

static const char *class_name(const Network *network, size_t traffic_class) {
    if (network->traffic_classes == 1) {
        return "all";
    }
    return traffic_class == CLASS_HOTSPOT ? "hotspot" : "victim";
}

size_t step_count(const Observed *run) {
    return intervals_until(run->cycles, SETTINGS_IN(run->network, intervals)->interval) *
           run->network->traffic_classes;
}

// An interval, with no figures yet.
static TimeStep blank_step(const Observed *run, uint64_t interval, const char *name) {
    const uint64_t cycles = SETTINGS_IN(run->network, intervals)->interval;
    return (TimeStep){.traffic_class = name,
                      .start_cycle = interval * cycles,
                      .end_cycle = min_u64((interval + 1) * cycles, run->cycles),
                      .target_utilization = NAN,
                      .source_fairness = NAN,
                      .control_load = NAN};
}

static void measure_packets(TimeStep *step, const IntervalCounters *counters, double phits,
                            double node_cycles) {
    const double delivered = (double)counters->delivered;
    step->packets_delivered = counters->delivered;
    step->injected_load = figure_ratio((double)counters->injected * phits, node_cycles);
    step->accepted_load = figure_ratio((double)counters->accepted * phits, node_cycles);
    step->latency_mean = figure_ratio((double)counters->latency_sum, delivered);
    step->misrouted_share = figure_ratio((double)counters->misrouted, delivered);
}

TimeStep step_at(const Observed *run, size_t index) {
    const Network *network = run->network;
    const intervals_Settings *own = SETTINGS_IN(network, intervals);
    const IntervalCounters *counters =
        (const IntervalCounters *)(run->results + own->counters_offset) + index;
    const size_t traffic_class = index % network->traffic_classes;
    TimeStep step =
        blank_step(run, index / network->traffic_classes, class_name(network, traffic_class));
    const Population population = population_in(network, step.start_cycle, step.end_cycle);
    const bool is_hotspot = traffic_class == CLASS_HOTSPOT;
    const double phits = network->length_step, departed = (double)counters->departed;
    measure_packets(&step, counters, phits,
                    is_hotspot ? population.source_cycles : population.victim_cycles);
    step.target_utilization = busy_share(network, (double)counters->accepted * phits,
                                         is_hotspot ? population.target_cycles : 0);
    step.source_fairness =
        figure_ratio(departed * departed, (double)counters->departed_squares * population.sources);
    step.control_load = figure_ratio((double)counters->control_phits,
                                     own->has_control ? population.node_cycles : 0);
    return step;
}

static TimeStep job_step_at(const Observed *run, uint64_t interval, uint32_t job) {
    static const char *const NAMES[] = {"job1", "job2", "job3", "job4"};
    _Static_assert(sizeof NAMES / sizeof *NAMES == MAX_JOBS, "each job needs a name");
    const Network *network = run->network;
    const IntervalCounters *counters =
        (const IntervalCounters *)(run->results + SETTINGS_IN(network, intervals)->jobs_offset) +
        (interval * network->job_count + job);
    TimeStep step = blank_step(run, interval, NAMES[job]);
    measure_packets(&step, counters, network->length_step,
                    (double)(step.end_cycle - step.start_cycle) * network->jobs[job].ranks);
    return step;
}

static void record_step(TimeStep step, const RecordTable *table) {
    ADD_RECORD(table, WORD_CELL(step.traffic_class), COUNT_CELL(step.start_cycle),
               COUNT_CELL(step.end_cycle), FIGURE_CELL(step.injected_load, 6),
               FIGURE_CELL(step.accepted_load, 6), FIGURE_CELL(step.latency_mean, 3),
               FIGURE_CELL(step.misrouted_share, 6), COUNT_CELL(step.packets_delivered),
               FIGURE_CELL(step.target_utilization, 6), FIGURE_CELL(step.source_fairness, 6),
               FIGURE_CELL(step.control_load, 8));
}

void intervals_on_record(const Observed *run, const RecordTable *table) {
    const Network *network = run->network;
    for (size_t index = 0; index < step_count(run); index++) {
        record_step(step_at(run, index), table);
        if (SETTINGS_IN(network, intervals)->has_jobs &&
            (index + 1) % network->traffic_classes == 0) {
            for (uint32_t job = 0; job < network->job_count; job++) {
                record_step(job_step_at(run, index / network->traffic_classes, job), table);
            }
        }
    }
}
