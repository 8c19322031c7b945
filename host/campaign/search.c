#include "host/campaign/search.h"

#include "core/limits.h"
#include "host/engine/compile.h"
#include "host/engine/steadiness.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum {
    BRACKET_PARTS = 4,
    LOAD_STEP = DECIMAL_ONE / 1000000,
    LOWEST_LOAD = DECIMAL_ONE / 10000,
    PRECISION_DIVISOR = 100, // The bracket ends within 1% of its top.
    LEAST_PACKETS = 256      // With fewer, chance would excuse a shortfall of a quarter.
};

Point heaviest_trial(Point point) {
    point.load = is_search(&point) ? DECIMAL_ONE : point.load;
    return point;
}

static Point usual_trial(Point point) {
    point.load = DECIMAL_ONE / 2;
    return point;
}

__uint128_t cost_with_search(const Point *point) {
    if (!is_search(point)) {
        return point_cost(point);
    }
    const Point trial = usual_trial(*point);
    return (__uint128_t)point_cost(&trial) * USUAL_TRIALS;
}

void forecast_with_search(Forecast *forecast, const Point *point) {
    if (is_search(point)) {
        const Point trial = usual_trial(*point);
        forecast_add(forecast, &trial, USUAL_TRIALS, USUAL_ROUNDS);
    } else {
        forecast_add(forecast, point, 1, 1);
    }
}

static void split(Search *search, int64_t top) {
    search->trial_count = 0;
    for (int64_t part = 1; part < BRACKET_PARTS; part++) {
        const int64_t load = search->sustained + (top - search->sustained) * part / BRACKET_PARTS;
        search->loads[search->trial_count++] = load - load % LOAD_STEP;
    }
}

void search_start(Search *search, const Point *point) {
    *search =
        (Search){.has_only_flows = job_count(point) == 1 && sends_flows(job_traffic(point, 0))};
    split(search, DECIMAL_ONE);
    search->loads[search->trial_count++] = DECIMAL_ONE;
}

static bool is_narrow(const Search *search) {
    const int64_t width = search->saturated - search->sustained;
    return width * PRECISION_DIVISOR <= search->saturated ||
           width < (int64_t)BRACKET_PARTS * LOAD_STEP || search->saturated <= LOWEST_LOAD;
}

// The result is the last trial that passed. A detail says that it could not tell.
static void conclude(Search *search) {
    Outcome *outcome = &search->outcome;
    const double load = (double)search->sustained / DECIMAL_ONE;
    if (*outcome->detail == '\0' && outcome->packets_delivered < LEAST_PACKETS) {
        snprintf(outcome->detail, sizeof outcome->detail,
                 "%" PRIu64 " packets are too few to tell if it is saturated: give more cycles",
                 outcome->packets_delivered);
    } else if (*outcome->detail == '\0' && search->has_only_flows &&
               outcome->offered_load < LEAST_OFFERED_SHARE * load) {
        snprintf(
            outcome->detail, sizeof outcome->detail,
            "the flows offered %.0f%% of load %g, too little to tell if it is saturated: give more cycles",
            100 * outcome->offered_load / load, load);
    }
    outcome->steady = *outcome->detail ? 0 : outcome->steady;
    outcome->saturation_load = *outcome->detail ? (double)NAN : load;
}

// Trials above the first that fails are ignored: a load counts only if all those below it passed.
void search_end_round(Search *search) {
    for (size_t index = 0; index < search->trial_count; index++) {
        const Outcome *trial = &search->trials[index];
        if (trial->status == POINT_OK) {
            search->sustained = search->loads[index];
            search->outcome = *trial;
            conclude(search);
            continue;
        }
        if (trial->status != POINT_SATURATED || search->sustained == 0) {
            search->outcome = *trial;
        }
        search->saturated = trial->status == POINT_SATURATED ? search->loads[index] : 0;
        break;
    }
    search->trial_count = 0;
    if (search->saturated != 0 && !is_narrow(search)) {
        split(search, search->saturated);
    }
}
