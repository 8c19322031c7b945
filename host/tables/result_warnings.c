#include "host/tables/result_warnings.h"

#include "kernels/router/step.h"

#include <inttypes.h>

static void warn_of_starvation(Warnings *warnings, double nodes) {
    const Point *point = warnings->point;
#define STARVED "%.0f of the nodes could not send for half of the measured cycles"
    const bool transit_always_wins = point->transit_priority && point->starvation_limit == 0;
    if (priority_levels(point) > 1 && point->priority_service == SERVICE_STRICT) {
        warn_of(warnings, KEY(priority_service),
                STARVED
                ", and a higher priority always goes first; give priority_service=weighted%s",
                nodes, transit_always_wins ? " and starvation_limit=1000" : "");
    } else if (transit_always_wins) {
        warn_of(
            warnings, KEY(starvation_limit),
            STARVED
            ", and packets in transit always go first; give starvation_limit=1000, or transit_priority=no",
            nodes);
    } else if (point->arbiter != ARBITER_OLDEST_FIRST) {
        warn_of(warnings, KEY(arbiter),
                STARVED "; arbiter=oldest_first shares full links more evenly", nodes);
    } else {
        warn_of(warnings, point->transit_priority ? KEY(starvation_limit) : KEY(arbiter),
                STARVED "; lower %sthe load, or measure for longer", nodes,
                point->transit_priority ? "this or " : "");
    }
#undef STARVED
}

static void warn_of_few_bursts(Warnings *warnings) {
    const int64_t period = credit_period(warnings->point);
    if (warnings->point->cycles < LEAST_CREDIT_PERIODS * period) {
        warn_of(warnings, KEY(cycles),
                "full links with small buffers send one burst in %" PRId64
                " cycles, so accepted_load depends on where measuring starts; give cycles=%" PRId64,
                period, USUAL_CREDIT_PERIODS * period);
    }
}

// A stored outcome has only its columns, so a warning may rest on nothing else. A module's rows may
// read `point` and `columns`.
void add_result_warnings(Warnings *warnings, const Outcome *outcome) {
    if (outcome->status == POINT_ERROR) {
        return;
    }
    const Point *point = warnings->point;
    if (outcome->starved_nodes > 0) {
        warn_of_starvation(warnings, outcome->starved_nodes);
    }
    if (outcome->saturation_load > 0 && outcome->overloaded_nodes > 0 && !finds_own_warmup(point)) {
        warn_of(
            warnings, KEY(warmup),
            "saturation_load errs upwards, since %.0f of the nodes could not keep up with it; give warmup=auto",
            outcome->overloaded_nodes);
    }
    if (outcome->status == POINT_SATURATED || outcome->saturation_load > 0) {
        warn_of_few_bursts(warnings);
    }
    const ModuleColumns *columns = &outcome->modules;
#define WARN_IF(is_due, ...)            \
    if (is_due) {                       \
        warn_of(warnings, __VA_ARGS__); \
    }
#define WARN_FOR_MODULE(name, rows, ...) rows(WARN_IF)
    EACH_RESULT_WARNINGS(WARN_FOR_MODULE, )
    for (unsigned job = 0; job < job_count(point); job++) {
        WARN_IF(job_repeats(point, job) && outcome->jobs[job].iterations_completed == 0,
                key_in_job(JOB_KEY(iterations), job),
                "the job completed no iteration in the measured cycles, so it has no time for one; "
                "%s",
                has_last_packet(point) ? "to get one, start the jobs that end later"
                                       : "raise cycles")
    }
}

void herald_tell_of_result(Herald *herald, const Point *point, const Outcome *outcome) {
    Warnings warnings = {.point = point};
    add_result_warnings(&warnings, outcome);
    herald_tell(herald, &warnings);
}
