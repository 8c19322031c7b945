// The equations of DCQCN (Zhu et al., 2015), in fixed point. A rate of DECIMAL_ONE is that of the
// node's link.
#ifndef ANAX_KERNELS_CONGESTION_DCQCN_EQUATIONS_H
#define ANAX_KERNELS_CONGESTION_DCQCN_EQUATIONS_H

#include "core/arithmetic.h"
#include "core/limits.h"

typedef enum {
    DCQCN_PAPER,
    DCQCN_NVIDIA
} DcqcnForm;

// Rates and shares are in units of 1/DECIMAL_ONE, and periods in cycles.
typedef struct {
    uint32_t form, gain, least_rate;
    uint32_t cut_period, alpha_period, timer_cycles, counter_phits;
    uint32_t stages, active_step, hyper_step;
} DcqcnSettings;

typedef struct {
    uint64_t alpha_at, timer_at; // The ends of the current periods.
    uint64_t cut_at;             // NVIDIA's form makes no cut before this cycle.
    uint32_t current, target, alpha;
    uint32_t counted_phits, counter_stage, timer_stage;
    // In NVIDIA's form: a notice has come, which alpha or the rate has yet to answer.
    bool owes_alpha, owes_cut;
} DcqcnRate;

MODEL_FN DcqcnRate dcqcn_line_rate(void) {
    const DcqcnRate rate = {0, 0, 0, DECIMAL_ONE, DECIMAL_ONE, DECIMAL_ONE, 0, 0, 0, false, false};
    return rate;
}

MODEL_FN bool dcqcn_is_limiting(const DcqcnRate *rate) {
    return rate->current < DECIMAL_ONE;
}

MODEL_FN void dcqcn_update_alpha(const DcqcnSettings *dcqcn, DcqcnRate *rate, bool was_notified) {
    rate->alpha = (uint32_t)((uint64_t)rate->alpha * (DECIMAL_ONE - dcqcn->gain) / DECIMAL_ONE) +
                  (was_notified ? dcqcn->gain : 0);
}

// NVIDIA's form keeps its target through cuts that follow each other with no rise between.
MODEL_FN void dcqcn_cut(const DcqcnSettings *dcqcn, DcqcnRate *rate, uint64_t cycle) {
    if (dcqcn->form == DCQCN_PAPER || rate->timer_stage != 0) {
        rate->target = rate->current;
    }
    const uint32_t cut = (uint32_t)((uint64_t)rate->current * rate->alpha / (2 * DECIMAL_ONE));
    rate->current = max_u32(rate->current - cut, dcqcn->least_rate);
    rate->counted_phits = rate->counter_stage = rate->timer_stage = 0;
    rate->timer_at = cycle + dcqcn->timer_cycles;
    rate->cut_at = cycle + dcqcn->cut_period;
    rate->owes_cut = false;
}

// For a rate that dcqcn_pass_time has brought to this cycle.
MODEL_FN void dcqcn_take_notice(const DcqcnSettings *dcqcn, DcqcnRate *rate, uint64_t cycle) {
    if (!dcqcn_is_limiting(rate)) {
        *rate = dcqcn_line_rate();
    }
    if (dcqcn->form == DCQCN_PAPER || !dcqcn_is_limiting(rate)) {
        dcqcn_cut(dcqcn, rate, cycle);
        dcqcn_update_alpha(dcqcn, rate, true);
        rate->alpha_at = cycle + dcqcn->alpha_period;
        return;
    }
    rate->owes_alpha = rate->owes_cut = true;
    if (rate->cut_at <= cycle) {
        dcqcn_cut(dcqcn, rate, cycle);
    }
}

// What the target gains at a rise, whose stage has been counted.
MODEL_FN uint64_t dcqcn_step(const DcqcnSettings *dcqcn, const DcqcnRate *rate) {
    if (dcqcn->form == DCQCN_NVIDIA) {
        return rate->timer_stage <= dcqcn->stages       ? 0
               : rate->timer_stage == dcqcn->stages + 1 ? dcqcn->active_step
                                                        : dcqcn->hyper_step;
    }
    const uint32_t fewer = min_u32(rate->timer_stage, rate->counter_stage);
    if (fewer >= dcqcn->stages) {
        return (uint64_t)dcqcn->hyper_step * (fewer - dcqcn->stages + 1);
    }
    return max_u32(rate->timer_stage, rate->counter_stage) >= dcqcn->stages ? dcqcn->active_step
                                                                            : 0;
}

MODEL_FN void dcqcn_rise(const DcqcnSettings *dcqcn, DcqcnRate *rate) {
    rate->target = (uint32_t)min_u64(rate->target + dcqcn_step(dcqcn, rate), DECIMAL_ONE);
    rate->current = (rate->current + rate->target + 1) / 2;
}

// Ends alpha's periods up to this cycle. Once it is zero, quiet ones change nothing.
MODEL_FN void dcqcn_age_alpha(const DcqcnSettings *dcqcn, DcqcnRate *rate, uint64_t cycle) {
    while (rate->alpha_at <= cycle) {
        dcqcn_update_alpha(dcqcn, rate, rate->owes_alpha);
        rate->owes_alpha = false;
        const uint64_t skipped =
            rate->alpha == 0 ? (cycle - rate->alpha_at) / max_u32(dcqcn->alpha_period, 1) : 0;
        rate->alpha_at += (skipped + 1) * dcqcn->alpha_period;
    }
}

// The next cycle in which time alone changes a limiting rate.
MODEL_FN uint64_t dcqcn_next_change(const DcqcnRate *rate) {
    return rate->owes_cut ? min_u64(rate->cut_at, rate->timer_at) : rate->timer_at;
}

// Applies the timers' expiries up to this cycle, in their order.
MODEL_FN void dcqcn_pass_time(const DcqcnSettings *dcqcn, DcqcnRate *rate, uint64_t cycle) {
    while (dcqcn_is_limiting(rate) && dcqcn_next_change(rate) <= cycle) {
        if (rate->owes_cut && rate->cut_at <= rate->timer_at) {
            dcqcn_age_alpha(dcqcn, rate, rate->cut_at);
            dcqcn_cut(dcqcn, rate, rate->cut_at);
        } else {
            rate->timer_stage++;
            rate->timer_at += dcqcn->timer_cycles;
            dcqcn_rise(dcqcn, rate);
        }
    }
    if (dcqcn_is_limiting(rate)) {
        dcqcn_age_alpha(dcqcn, rate, cycle);
    }
}

// Only the paper's form has a byte counter.
MODEL_FN void dcqcn_count_packet(const DcqcnSettings *dcqcn, DcqcnRate *rate, uint32_t phits) {
    if (dcqcn->form != DCQCN_PAPER || !dcqcn_is_limiting(rate)) {
        return;
    }
    rate->counted_phits += phits;
    if (rate->counted_phits >= dcqcn->counter_phits) {
        rate->counted_phits = 0;
        rate->counter_stage++;
        dcqcn_rise(dcqcn, rate);
    }
}

#endif
