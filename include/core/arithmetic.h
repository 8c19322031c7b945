#ifndef ANAX_CORE_ARITHMETIC_H
#define ANAX_CORE_ARITHMETIC_H

#include "core/portable.h"

MODEL_FN uint32_t min_u32(uint32_t left, uint32_t right) {
    return left < right ? left : right;
}

MODEL_FN uint32_t max_u32(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

MODEL_FN uint64_t min_u64(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

MODEL_FN uint64_t max_u64(uint64_t left, uint64_t right) {
    return left > right ? left : right;
}

MODEL_FN uint64_t divide_up(uint64_t value, uint64_t divisor) {
    return (value + divisor - 1) / divisor;
}

MODEL_FN uint64_t round_up(uint64_t value, uint64_t multiple) {
    return divide_up(value, multiple) * multiple;
}

// value mod size, for a value below twice the size.
MODEL_FN uint32_t wrap(uint32_t value, uint32_t size) {
    return value >= size ? value - size : value;
}

// Division by multiplication, exact for operands below 2^31 (Lemire, Kaser and Kurz, 2019).
typedef uint64_t Reciprocal;

MODEL_FN Reciprocal reciprocal_of(uint32_t divisor) {
    return (UINT64_C(1) << 63) / divisor + 1;
}

MODEL_FN uint32_t divide(uint32_t value, Reciprocal divisor) {
    return (uint32_t)multiply_high((uint64_t)value << 1, divisor);
}

// The finalisers of MurmurHash3: bijections in which every input bit reaches every output bit.
MODEL_FN uint32_t mix32(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16);
}

MODEL_FN uint64_t mix64(uint64_t bits) {
    bits = (bits ^ (bits >> 33)) * UINT64_C(0xff51afd7ed558ccd);
    bits = (bits ^ (bits >> 33)) * UINT64_C(0xc4ceb9fe1a85ec53);
    return bits ^ (bits >> 33);
}

MODEL_FN uint64_t hash_append(uint64_t hash, uint64_t value) {
    return mix64(hash + value + UINT64_C(0x9e3779b97f4a7c15));
}

#endif
