// The gap between events that happen with a fixed probability each cycle, in fixed point:
// 1 + floor(log(u) / log(1 - probability)) for a uniform u.
#ifndef ANAX_CORE_GEOMETRIC_H
#define ANAX_CORE_GEOMETRIC_H

#include "core/portable.h"

enum {
    LOG2_SEGMENT_BITS = 7,
    LOG2_FRACTION_BITS = 26,
    GAP_SCALE_FRACTION_BITS = 20
};

// log2(1 + i/128) * 2^26, rounded.
MODEL_TABLE uint32_t log2_table[(1 << LOG2_SEGMENT_BITS) + 1] = {
    0,        753448,   1501079,  2242980,  2979239,  3709941,  4435170,  5155007,  5869532,
    6578822,  7282953,  7982000,  8676036,  9365133,  10049359, 10728784, 11403474, 12073495,
    12738911, 13399784, 14056177, 14708150, 15355762, 15999071, 16638134, 17273006, 17903742,
    18530395, 19153019, 19771664, 20386381, 20997220, 21604229, 22207456, 22806948, 23402750,
    23994909, 24583468, 25168470, 25749959, 26327977, 26902564, 27473761, 28041608, 28606143,
    29167407, 29725435, 30280265, 30831934, 31380477, 31925930, 32468327, 33007703, 33544090,
    34077521, 34608030, 35135648, 35660406, 36182335, 36701466, 37217828, 37731450, 38242363,
    38750593, 39256169, 39759119, 40259469, 40757247, 41252479, 41745191, 42235408, 42723155,
    43208457, 43691339, 44171825, 44649938, 45125701, 45599138, 46070271, 46539122, 47005714,
    47470068, 47932205, 48392147, 48849915, 49305528, 49759007, 50210372, 50659643, 51106838,
    51551977, 51995079, 52436163, 52875246, 53312346, 53747482, 54180672, 54611931, 55041278,
    55468730, 55894303, 56318013, 56739877, 57159911, 57578130, 57994550, 58409188, 58822057,
    59233172, 59642550, 60050204, 60456148, 60860398, 61262966, 61663868, 62063117, 62460725,
    62856708, 63251078, 63643848, 64035030, 64424639, 64812686, 65199184, 65584145, 65967582,
    66349506, 66729930, 67108864};

// -1 / log2(1 - probability), with GAP_SCALE_FRACTION_BITS. Zero stands for certainty.
typedef uint64_t GapScale;

MODEL_FN uint64_t geometric_gap(GapScale scale, uint32_t random_bits) {
    const uint32_t uniform = random_bits | 1;
    const uint32_t exponent = highest_bit(uniform);
    const uint32_t fraction = uniform << (31 - exponent) << 1;
    const uint32_t segment = fraction >> (32 - LOG2_SEGMENT_BITS);
    const uint64_t along = (uint32_t)(fraction << LOG2_SEGMENT_BITS);
    const uint64_t rise = log2_table[segment + 1] - log2_table[segment];
    const uint64_t minus_log = ((uint64_t)(32 - exponent) << LOG2_FRACTION_BITS) -
                               log2_table[segment] - (rise * along >> 32);
    const uint32_t point = LOG2_FRACTION_BITS + GAP_SCALE_FRACTION_BITS - 32;
    return 1 + (multiply_high(minus_log << 32, scale) >> point);
}

#ifndef ANAX_DEVICE_CODE
// For the probability chances/out_of, which is above 2^-43 and at most 1.
static inline GapScale gap_scale_of(uint64_t chances, uint64_t out_of) {
    if (chances >= out_of) {
        return 0;
    }
    uint64_t miss = (uint64_t)(((__uint128_t)(out_of - chances) << 64) / out_of);
    const uint32_t shift = 63 - highest_bit64(miss);
    miss <<= shift;
    // Squaring a mantissa doubles its logarithm, which brings up the next binary digit.
    const int digits = 57;
    uint64_t minus_log = (uint64_t)(shift + 1) << digits;
    for (int digit = digits - 1; digit >= 0; digit--) {
        miss = multiply_high(miss, miss);
        if (miss >> 63) {
            minus_log -= UINT64_C(1) << digit;
        } else {
            miss <<= 1;
        }
    }
    return (GapScale)(((__uint128_t)1 << (digits + GAP_SCALE_FRACTION_BITS)) / minus_log);
}
#endif

#endif
