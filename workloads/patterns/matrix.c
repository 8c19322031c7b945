#include "workloads/patterns/matrix.h"

#include <math.h>
#include <string.h>

// A source's pairs, and the sum of those that count.
typedef struct {
    const WeightedPair *first, *end;
    double sum;
} Run;

void matrix_on_configure(Pattern *pattern, const JobSetup *setup) {
    const TrafficKeys *keys = setup->traffic_keys;
    *PATTERN_SETTINGS(pattern, matrix) = (matrix_Settings){
        setup->input, keys->load, peak_load(keys, keys->load), setup->packet_phits};
}

uint64_t matrix_on_table_bytes(const Pattern *pattern) {
    return pattern->nodes * sizeof(MatrixRow) +
           PATTERN_SETTINGS(pattern, matrix)->weights->count * sizeof(MatrixCell);
}

static bool counts(const Pattern *pattern, const WeightedPair *pair) {
    return pattern->self_traffic || pair->source != pair->destination;
}

// After the last source's, it is empty.
static Run run_from(const Pattern *pattern, const WeightedPair *first) {
    const Weights *weights = PATTERN_SETTINGS(pattern, matrix)->weights;
    Run run = {first, first, 0};
    for (; run.end < weights->pairs + weights->count && run.end->source == first->source;
         run.end++) {
        run.sum += counts(pattern, run.end) ? run.end->weight : 0;
    }
    return run;
}

static uint32_t fill_cells(const Pattern *pattern, Run run, MatrixCell *cells) {
    uint32_t count = 0;
    double sum = 0;
    for (const WeightedPair *pair = run.first; pair < run.end; pair++) {
        if (counts(pattern, pair)) {
            sum += pair->weight;
            cells[count++] =
                (MatrixCell){(uint32_t)fmin(sum / run.sum * 0x1p32, UINT32_MAX), pair->destination};
        }
    }
    return count;
}

void matrix_on_fill(const Pattern *pattern, void *table) {
    const matrix_Settings *own = PATTERN_SETTINGS(pattern, matrix);
    MatrixRow *rows = memset(table, 0, matrix_on_table_bytes(pattern));
    MatrixCell *cells = (MatrixCell *)(rows + pattern->nodes);
    const Run start = run_from(pattern, own->weights->pairs);
    double most = 0;
    for (Run run = start; run.first < run.end; run = run_from(pattern, run.end)) {
        most = fmax(most, run.sum);
    }
    const double certainty = (double)(DECIMAL_ONE * own->packet_phits);
    uint32_t used = 0;
    for (Run run = start; run.first < run.end; run = run_from(pattern, run.end)) {
        // A gap scale holds no chance below 2^-43, which is under one packet in the longest run.
        const double share = run.sum / most;
        if (share * (double)own->load / certainty > 0x1p-42) {
            const double chance = fmin(share * (double)own->peak_load / certainty, 1);
            const uint32_t count = fill_cells(pattern, run, cells + used);
            rows[run.first->source] = (MatrixRow){
                gap_scale_of((uint64_t)(chance * 0x1p62), UINT64_C(1) << 62), used, count};
            used += count;
        }
    }
}
