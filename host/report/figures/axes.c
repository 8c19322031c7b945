// The ranges that all panels of a chart share.
#include "host/report/figures/chart.h"

#include <math.h>
#include <string.h>

// A saturated latency shows only how long the queues are. The axis stops at this many times the
// latency at which the curves start, unless a steady point is higher.
#define LATENCY_SPAN 3

// A distribution's axis is logarithmic if it must show things that differ by more than this factor.
#define LOG_RATIO 10

// Two seeds give intervals so wide that they must not set the range by themselves.
static double top_of(const Mark *mark) {
    return mark->y.mean + fmin(fmax(mark->y.ci95, 0), 0.25 * fabs(mark->y.mean));
}

static double latency_ceiling(const Chart *chart) {
    double ceiling = NAN;
    for (size_t start = 0, end = 0; start < chart->count; start = end) {
        end = chart_curve_end(chart, start);
        double lowest = NAN;
        for (const Mark *mark = chart->marks + start; mark < chart->marks + end; mark++) {
            if (!mark->saturated) {
                lowest = fmin(lowest, mark->y.mean);
                ceiling = fmax(ceiling, mark->unsteady ? NAN : top_of(mark));
            }
        }
        ceiling = fmax(ceiling, LATENCY_SPAN * lowest);
    }
    return ceiling;
}

static void round_outwards(Axis *axis) {
    axis->high = axis->high > axis->low ? axis->high : axis->low + 1;
    axis->step = tic_step(axis->high - axis->low);
    axis->low = axis->step * floor(axis->low / axis->step + 1e-6);
    axis->high = axis->step * ceil(axis->high / axis->step - 1e-6);
}

static Axis whole_decades(double low, double high) {
    double first = floor(log10(low) + 1e-9);
    return (Axis){.low = pow(10, first),
                  .high = pow(10, fmax(ceil(log10(high) - 1e-9), first + 1)),
                  .log = true};
}

static bool wants_log_y(const Chart *chart, double high) {
    const Subject *subject = chart->subject;
    if (subject->wishes->given[SET_LOG] || subject->wishes->y_low <= 0) {
        return subject->wishes->log_y;
    }
    return subject->kind == KIND_FLOWS ? high > LOG_RATIO
                                       : strcmp(subject->y->name, "tail_share") == 0;
}

static void choose_y(Chart *chart) {
    const Wishes *wishes = chart->subject->wishes;
    Axis *y = &chart->y;
    double low = 0, high = 0, least_positive = NAN;
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        low = fmin(low, mark->y.mean);
        high = fmax(high, top_of(mark));
        least_positive = fmin(least_positive, mark->y.mean > 0 ? mark->y.mean : NAN);
    }
    if (wants_log_y(chart, high) && !isnan(least_positive)) {
        // No share is above 1, and no slowdown below it.
        double margin = is_distribution(chart->subject->kind) ? 1 : 1.01;
        *y = whole_decades(least_positive / margin, high * margin);
    } else {
        if (strstr(chart->subject->y->name, "latency") && !chart->arrangement->bars &&
            chart->subject->kind != KIND_TIME_SERIES) {
            high = fmin(high, latency_ceiling(chart));
        }
        *y = (Axis){.low = low, .high = high};
        round_outwards(y);
    }
    if (!isnan(wishes->y_low) || !isnan(wishes->y_high)) {
        y->low = isnan(wishes->y_low) ? fmin(y->low, wishes->y_high / 10) : wishes->y_low;
        y->high = isnan(wishes->y_high) ? fmax(y->high, y->low + fabs(y->low)) : wishes->y_high;
        y->step = y->log ? 0 : tic_step(y->high - y->low);
    }
}

// As in 16, 32, 64, 128.
static bool doubles_throughout(const Chart *chart, double low, double high) {
    bool doubles = low > 0 && high >= 8 * low;
    for (size_t i = 0; i < chart->count && doubles; i++) {
        doubles = frexp(chart->marks[i].x / low, &(int){0}) == 0.5;
    }
    return doubles;
}

static void choose_x(Chart *chart) {
    const Column *column = chart->arrangement->x;
    Axis *x = &chart->x;
    if (chart->arrangement->categories) {
        *x = (Axis){.low = -0.6, .high = (double)chart->categories.count - 0.4};
        return;
    }
    double low = NAN, high = NAN;
    bool whole = true;
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        low = fmin(low, mark->x);
        high = fmax(high, mark->x);
        whole &= mark->x == floor(mark->x);
    }
    *x = isnan(low) ? (Axis){0} : (Axis){.low = low, .high = high};
    const Wishes *wishes = chart->subject->wishes;
    bool from_zero = chart->subject->kind == KIND_TIME_SERIES ||
                     (strstr(column->name, "load") && low <= high / 2);
    chart->tics_at_marks = (wishes->given[SET_LOG] ? wishes->log_x : !from_zero) &&
                           doubles_throughout(chart, low, high);
    if (chart->tics_at_marks || (wishes->log_x && low > 0)) {
        *x = (Axis){.low = low / LOG_MARGIN, .high = high * LOG_MARGIN, .log = true};
    } else if (whole && !from_zero && high - low <= 8) {
        *x = (Axis){.low = low - 0.25, .high = high + 0.25, .step = 1};
    } else {
        x->low = from_zero ? 0 : x->low;
        double end = x->high;
        round_outwards(x);
        x->high = end > x->low && x->high - end > x->step / 3 ? end + x->step / 5 : x->high;
    }
}

// A curve of shares passes one half at its median.
static double lowest_median(const Chart *chart) {
    double lowest = INFINITY;
    for (size_t start = 0, end = 0; start < chart->count; start = end) {
        end = chart_curve_end(chart, start);
        const Mark *first = &chart->marks[start], *mark = first;
        while (mark + 1 < chart->marks + end && (mark->y.mean < 0.5) == (first->y.mean < 0.5)) {
            mark++;
        }
        lowest = fmin(lowest, mark->x);
    }
    return lowest;
}

static void choose_distribution_x(Chart *chart) {
    double low = INFINITY, high = 1;
    for (const Mark *mark = chart->marks; mark < chart->marks + chart->count; mark++) {
        low = fmin(low, fmax(mark->x, 1));
        high = fmax(high, mark->x);
    }
    const Wishes *wishes = chart->subject->wishes;
    bool log = wishes->given[SET_LOG]
                   ? wishes->log_x
                   : chart->subject->kind == KIND_FLOWS || high > LOG_RATIO * lowest_median(chart);
    if (!log) {
        chart->x = (Axis){.high = high};
        round_outwards(&chart->x);
    } else if (high < 100 * low) { // The axis needs two tics.
        chart->x = whole_decades(low, high);
    } else {
        chart->x = (Axis){.low = low / LOG_MARGIN, .high = high * LOG_MARGIN, .log = true};
    }
}

void chart_choose_axes(Chart *chart) {
    (is_distribution(chart->subject->kind) ? choose_distribution_x : choose_x)(chart);
    choose_y(chart);
}
