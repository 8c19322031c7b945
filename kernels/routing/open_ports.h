// Which of many outputs are idle and have credits. It branches on neither, since a processor could
// not predict them.
#ifndef ANAX_KERNELS_ROUTING_OPEN_PORTS_H
#define ANAX_KERNELS_ROUTING_OPEN_PORTS_H

#include "kernels/state/outputs.h"

// A routing with an escape needs no order among its other VCs, and takes the emptiest.
MODEL_FN Hop on_best_vc(const Router *router, Hop hop) {
    const Port *output = &router->ports[hop.port];
    if (uses(router, USES_ESCAPE) && output->link_class != NODE_LINKS) {
        hop.vc = 0;
        for (uint32_t vc = 1; vc + 1 < class_of(router, output)->vcs; vc++) {
            hop.vc = account_of(router, hop.port, vc)->credits >
                             account_of(router, hop.port, hop.vc)->credits
                         ? (uint8_t)vc
                         : hop.vc;
        }
    }
    return hop;
}

// Bit i stands for the range's i-th port.
typedef struct {
    uint64_t open, lacking;
    Stamp first_free; // Among those that lack no credits.
} Survey;

MODEL_FN Survey survey_one_by_one(const Router *router, PortRange ports, uint32_t vc,
                                  uint32_t credits) {
    Survey survey = {0, 0, NEVER};
    for (uint32_t port = ports.end; port-- > ports.first;) {
        const Hop hop = {(uint8_t)port, (uint8_t)vc, 0, 0};
        // Not hop_credits: with the port cut to a byte, nvcc works out each address afresh.
        const uint32_t best = best_vc(router, on_best_vc(router, hop));
        const uint32_t lacks = account_of(router, port, best)->credits < credits;
        const Stamp free_at = *output_free_at(router, port) | (0 - lacks);
        survey.lacking = 2 * survey.lacking + lacks;
        survey.open = 2 * survey.open + (free_at <= router->now);
        survey.first_free = min_u32(survey.first_free, free_at);
    }
    return survey;
}

#if defined(__AVX2__) && !defined(__CUDACC__)

MODEL_FN Stamp least_lane(__m256i lanes) {
    __m128i least =
        _mm_min_epu32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256(lanes, 1));
    least = _mm_min_epu32(least, _mm_srli_si128(least, 8));
    return (Stamp)_mm_cvtsi128_si32(_mm_min_epu32(least, _mm_srli_si128(least, 4)));
}

// It reads up to seven entries past the range, which the hot part has.
MODEL_FN Survey survey_ports(const Router *router, PortRange ports, uint32_t vc, uint32_t credits) {
    if (uses(router, USES_ESCAPE | HAS_VC_RANGES)) {
        return survey_one_by_one(router, ports, vc, credits);
    }
    const __m256i *accounts = (const __m256i *)account_of(router, ports.first, vc);
    const __m256i *stamps = (const __m256i *)output_free_at(router, ports.first);
    const uint32_t count = ports.end - ports.first;
    Survey survey = {0, 0, 0};
    __m256i first_free = _mm256_set1_epi32((int)NEVER);
    for (uint32_t done = 0; done < count; done += VECTOR_PORTS) {
        const __m256i outside = _mm256_cmpgt_epi32(_mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8),
                                                   _mm256_set1_epi32((int)(count - done)));
        const __m256i held =
            _mm256_and_si256(_mm256_loadu_si256(accounts++), _mm256_set1_epi32(UINT16_MAX));
        const __m256i lacks = _mm256_cmpgt_epi32(_mm256_set1_epi32((int)credits), held);
        const __m256i free_at =
            _mm256_or_si256(_mm256_loadu_si256(stamps++), _mm256_or_si256(lacks, outside));
        const __m256i by_now = _mm256_min_epu32(free_at, _mm256_set1_epi32((int)router->now));
        survey.lacking |= (uint64_t)true_lanes(_mm256_andnot_si256(outside, lacks)) << done;
        survey.open |= (uint64_t)true_lanes(_mm256_cmpeq_epi32(by_now, free_at)) << done;
        first_free = _mm256_min_epu32(first_free, free_at);
    }
    survey.first_free = least_lane(first_free);
    return survey;
}

#else
#define survey_ports survey_one_by_one
#endif

// Of up to 64 ports.
MODEL_FN uint64_t open_ports(const Router *router, PortRange ports, uint32_t vc, uint32_t credits,
                             Wait *wait) {
    const Survey survey = survey_ports(router, ports, vc, credits);
    wait_until(wait, survey.first_free);
    wait->outputs |= awaited_bits(survey.lacking, ports.first);
    return survey.open;
}

#endif
