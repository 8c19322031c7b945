// Lists the ports that have work, eight at a time and without a branch, with the vectors that this
// file is compiled for. The arrays are padded to whole eights.
#ifndef ANAX_KERNELS_SCHEDULE_CPU_SCAN_H
#define ANAX_KERNELS_SCHEDULE_CPU_SCAN_H

#include "kernels/state/wire.h"

// A router's place in its team in the upper byte, and a port in the lower.
typedef uint16_t TeamPort;

typedef struct {
    uint32_t flits, credits;
} Marks;

#ifdef __AVX2__

// For each byte, the positions of its set bits.
#define POSITION(bits, bit) \
    ((uint64_t)((bits) >> (bit)&1) * (bit) << 8 * __builtin_popcount((bits) & ((1 << (bit)) - 1)))
#define POSITIONS(bits)                                                              \
    (POSITION(bits, 1) | POSITION(bits, 2) | POSITION(bits, 3) | POSITION(bits, 4) | \
     POSITION(bits, 5) | POSITION(bits, 6) | POSITION(bits, 7))
#define POSITIONS_4(bits) \
    POSITIONS(bits), POSITIONS((bits) + 1), POSITIONS((bits) + 2), POSITIONS((bits) + 3)
#define POSITIONS_16(bits) \
    POSITIONS_4(bits), POSITIONS_4((bits) + 4), POSITIONS_4((bits) + 8), POSITIONS_4((bits) + 12)
#define POSITIONS_64(bits)                                                    \
    POSITIONS_16(bits), POSITIONS_16((bits) + 16), POSITIONS_16((bits) + 32), \
        POSITIONS_16((bits) + 48)
static const uint64_t POSITIONS_OF_BITS[] = {POSITIONS_64(0), POSITIONS_64(64), POSITIONS_64(128),
                                             POSITIONS_64(192)};

// Appends first + i for each bit i, and returns the new end. It may write eight entries.
MODEL_FN TeamPort *list_ports(TeamPort *end, uint32_t first, uint32_t bits) {
    const __m128i positions =
        _mm_cvtepu8_epi16(_mm_loadl_epi64((const __m128i *)&POSITIONS_OF_BITS[bits]));
    _mm_storeu_si128((__m128i *)end, _mm_add_epi16(positions, _mm_set1_epi16((short)first)));
    return end + count_bits64(bits);
}

MODEL_FN uint32_t scan_due(const Stamp *stamps, Stamp now) {
    return true_lanes(_mm256_cmpgt_epi32(_mm256_set1_epi32((int)now + 1),
                                         _mm256_loadu_si256((const __m256i *)stamps)));
}

// NEVER if there are none.
MODEL_FN Stamp least_stamp(const Stamp *stamps, uint32_t count) {
    __m256i least = _mm256_set1_epi32((int)NEVER);
    for (uint32_t first = 0; first < count; first += VECTOR_PORTS) {
        least = _mm256_min_epu32(least, _mm256_loadu_si256((const __m256i *)(stamps + first)));
    }
    __m128i half = _mm_min_epu32(_mm256_castsi256_si128(least), _mm256_extracti128_si256(least, 1));
    half = _mm_min_epu32(half, _mm_unpackhi_epi64(half, half));
    return (Stamp)_mm_cvtsi128_si32(_mm_min_epu32(half, _mm_srli_epi64(half, 32)));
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

MODEL_FN TeamPort *list_ports(TeamPort *end, uint32_t first, uint32_t bits) {
    for (; bits != 0; bits &= bits - 1) {
        *end++ = (TeamPort)(first + lowest_bit(bits));
    }
    return end;
}

MODEL_FN uint32_t scan_due(const Stamp *stamps, Stamp now) {
    uint32_t due = 0;
    for (uint32_t port = 0; port < VECTOR_PORTS; port++) {
        due |= (uint32_t)(stamps[port] <= now) << port;
    }
    return due;
}

MODEL_FN Stamp least_stamp(const Stamp *stamps, uint32_t count) {
    Stamp least = NEVER;
    for (uint32_t port = 0; port < count; port++) {
        least = min_u32(least, stamps[port]);
    }
    return least;
}

MODEL_FN uint32_t scan_awaiting(const uint32_t *awaited, uint32_t refilled) {
    uint32_t woken = 0;
    for (uint32_t port = 0; port < VECTOR_PORTS; port++) {
        woken |= (uint32_t)((awaited[port] & refilled) != 0) << port;
    }
    return woken;
}

MODEL_FN Marks scan_wire(const WireEntry *entries) {
    Marks marks = {0, 0};
    for (uint32_t port = 0; port < VECTOR_PORTS; port++) {
        marks.flits |= (uint32_t)(entries[port].flit != 0) << port;
        marks.credits |= (uint32_t)(entries[port].credit != 0) << port;
    }
    return marks;
}

#endif

#endif
