#include "host/tables/result_warnings.h"

#include "kernels/router/step.h"

// A stored outcome has only its columns, so a warning may rest on nothing else. A module's rows may
// read `point` and `columns`.
void add_result_warnings(Warnings *warnings, const Outcome *outcome) {
    if (outcome->status == POINT_ERROR) {
        return;
    }
    const Point *point = warnings->point;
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
