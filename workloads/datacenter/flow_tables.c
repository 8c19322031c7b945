// The tables of flow sizes and gaps. Real numbers here see only IEEE's basic operations, which
// every processor rounds alike; libm's exp does not.
#include "workloads/datacenter/datacenter.h"

enum {
    NORMAL_REACH = 8 // The gaps' rows span this many standard deviations each way.
};

// Far beyond the end of any run, and safe to add to.
#define LONGEST_GAP 0x1p60

static uint64_t size_at(const datacenter_Settings *settings, uint32_t row) {
    const __uint128_t twice =
        (__uint128_t)2 * settings->given_sizes[row].value * settings->size_unit;
    return max_u64((uint64_t)((twice >> settings->size_fraction_bits) + 1) / 2, 1);
}

// Of ceil(size / unit), over the sizes from 1 to `last`.
static __uint128_t sum_of_units(uint64_t last, uint64_t unit) {
    const __uint128_t whole = last / unit;
    return whole * (whole + 1) / 2 * unit + (whole + 1) * (last % unit);
}

// How bytes become packets, whose lengths count in whole units.
typedef struct {
    uint64_t payload, header, unit;
} Framing;

// Of a last packet, over its payloads from 1 to `last`.
static __uint128_t sum_of_last_lengths(Framing framing, uint64_t last) {
    return sum_of_units(framing.header + last, framing.unit) -
           sum_of_units(framing.header, framing.unit);
}

// Of a message, over the sizes from 1 to `last`.
static __uint128_t sum_of_lengths(Framing framing, uint64_t last) {
    const __uint128_t full_packets = sum_of_units(last, framing.payload) - last;
    return full_packets * ((framing.header + framing.payload) / framing.unit) +
           last / framing.payload * sum_of_last_lengths(framing, framing.payload) +
           sum_of_last_lengths(framing, last % framing.payload);
}

// Between two rows, each end is half as likely as a size within.
static double mean_length(const datacenter_Settings *settings, Framing framing) {
    double mean = 0;
    for (uint32_t row = 0; row < settings->size_rows; row++) {
        const Quantile *quantile = &settings->given_sizes[row];
        const bool is_spread = row > 0 && settings->interpolation == INTERPOLATION_LINEAR;
        const uint64_t high = size_at(settings, row),
                       low = is_spread ? size_at(settings, row - 1) : high;
        const __uint128_t to_high = sum_of_lengths(framing, high),
                          below_high = sum_of_lengths(framing, high - 1);
        const __uint128_t twice =
            to_high + below_high - sum_of_lengths(framing, low) - sum_of_lengths(framing, low - 1);
        const double units = low == high ? (double)(to_high - below_high)
                                         : (double)twice / (double)(2 * (high - low));
        mean += units * (double)(quantile->probability - (row > 0 ? quantile[-1].probability : 0));
    }
    return mean / (double)CERTAINTY;
}

double mean_flow_bytes(const datacenter_Settings *settings) {
    return mean_length(settings, (Framing){1, 0, 1});
}

double mean_flow_length(const Job *job) {
    const Framing framing = {job->packet_bytes, header_bytes_of(job),
                             (uint64_t)job->length_step * job->phit_bytes};
    return mean_length(JOB_SETTINGS(job, datacenter), framing);
}

static double exponential(double power) {
    double term = 1, sum = 1;
    for (int order = 1; order < 12; order++) {
        term *= power / 1024 / order;
        sum += term;
    }
    for (int squaring = 0; squaring < 10; squaring++) {
        sum *= sum;
    }
    return sum;
}

static double deviation_at(double row) {
    return NORMAL_REACH * (2 * row / (GAP_ROWS - 1) - 1);
}

static void accumulate(const double *weights, Quantile *rows) {
    double total = 0, sum = 0;
    for (uint32_t row = 0; row < GAP_ROWS; row++) {
        total += weights[row];
    }
    for (uint32_t row = 0; row < GAP_ROWS; row++) {
        sum += weights[row];
        rows[row].probability = (uint64_t)(sum / total * (double)CERTAINTY);
    }
}

// The scale comes from the rows' own mean, so the load is exact although the tails are cut.
static void fill_gaps(const datacenter_Settings *settings, Quantile *rows) {
    double gaps[GAP_ROWS], chances[GAP_ROWS] = {0}, times[GAP_ROWS] = {0};
    double total_chance = 0, total_time = 0;
    for (uint32_t row = 0; row < GAP_ROWS; row++) {
        gaps[row] = exponential(deviation_at(row) * (double)settings->sigma / DECIMAL_ONE);
        if (row > 0) {
            const double middle = deviation_at(row - 0.5);
            chances[row] = exponential(-middle * middle / 2);
            times[row] = chances[row] * (gaps[row - 1] + gaps[row]) / 2;
            total_chance += chances[row];
            total_time += times[row];
        }
    }
    for (uint32_t row = 0; row < GAP_ROWS; row++) {
        const double ticks = gaps[row] * (double)settings->mean_gap * total_chance / total_time;
        rows[row].value = rows[GAP_ROWS + row].value =
            (uint64_t)(ticks < LONGEST_GAP ? ticks + 0.5 : LONGEST_GAP);
    }
    accumulate(chances, rows);
    accumulate(times, rows + GAP_ROWS);
}

uint64_t datacenter_on_table_bytes(const Job *job) {
    const datacenter_Settings *settings = JOB_SETTINGS(job, datacenter);
    const uint64_t gap_rows = settings->arrivals == ARRIVALS_LOGNORMAL ? 2 * GAP_ROWS : 0;
    return (settings->size_rows + gap_rows) * sizeof(Quantile);
}

void datacenter_on_fill(const Job *job, void *table) {
    const datacenter_Settings *settings = JOB_SETTINGS(job, datacenter);
    Quantile *rows = table;
    for (uint32_t row = 0; row < settings->size_rows; row++) {
        rows[row] = (Quantile){size_at(settings, row), settings->given_sizes[row].probability};
    }
    if (settings->arrivals == ARRIVALS_LOGNORMAL) {
        fill_gaps(settings, rows + settings->size_rows);
    }
}
