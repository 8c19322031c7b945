// Finds which of eight ports have work, as a bit mask, with the vectors that this file is
// compiled for. The arrays are padded to whole eights.
//
// There is no AVX-512 form. It gained under 10%, and GCC 12 miscompiles the widening of a mask
// register to a PortSet, leaving the upper half unset.
#ifndef ANAX_KERNELS_CPU_SCAN_H
#define ANAX_KERNELS_CPU_SCAN_H

#include "kernels/router/wire.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

enum {
    SCAN_PORTS = 8
};

typedef struct {
    uint32_t flits, credits;
} Marks;

#ifdef __AVX2__

MODEL_FN uint32_t true_lanes(__m256i lanes) {
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(lanes));
}

MODEL_FN uint32_t scan_due(const Stamp *stamps, Stamp now) {
    return true_lanes(_mm256_cmpgt_epi32(_mm256_set1_epi32((int)now + 1),
                                         _mm256_loadu_si256((const __m256i *)stamps)));
}

MODEL_FN uint32_t scan_awaiting(const uint32_t *awaited, uint32_t refilled) {
    const __m256i common = _mm256_and_si256(_mm256_loadu_si256((const __m256i *)awaited),
                                            _mm256_set1_epi32((int)refilled));
    return true_lanes(_mm256_cmpeq_epi32(common, _mm256_setzero_si256())) ^ 0xff;
}

MODEL_FN Marks scan_wire(const WireEntry *entries) {
    const __m128i flits_first = _mm_setr_epi8(0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15);
    const __m128i row = _mm_shuffle_epi8(_mm_loadu_si128((const __m128i *)entries), flits_first);
    const uint32_t marks = (uint32_t)_mm_movemask_epi8(_mm_cmpgt_epi8(row, _mm_setzero_si128()));
    return (Marks){marks & 0xff, marks >> 8};
}

#else

MODEL_FN uint32_t scan_due(const Stamp *stamps, Stamp now) {
    uint32_t due = 0;
    for (uint32_t port = 0; port < SCAN_PORTS; port++) {
        due |= (uint32_t)(stamps[port] <= now) << port;
    }
    return due;
}

MODEL_FN uint32_t scan_awaiting(const uint32_t *awaited, uint32_t refilled) {
    uint32_t woken = 0;
    for (uint32_t port = 0; port < SCAN_PORTS; port++) {
        woken |= (uint32_t)((awaited[port] & refilled) != 0) << port;
    }
    return woken;
}

MODEL_FN Marks scan_wire(const WireEntry *entries) {
    Marks marks = {0, 0};
    for (uint32_t port = 0; port < SCAN_PORTS; port++) {
        marks.flits |= (uint32_t)(entries[port].flit != 0) << port;
        marks.credits |= (uint32_t)(entries[port].credit != 0) << port;
    }
    return marks;
}

#endif

#endif
