// The few things that differ between compiling the model for a CPU and for a GPU.
// kernels.cu defines ANAX_DEVICE_CODE, under nvcc and under the emulator alike.
#ifndef ANAX_CORE_PORTABLE_H
#define ANAX_CORE_PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __CUDACC__
#define MODEL_FN static __device__ __forceinline__
#define MODEL_TABLE static __device__ const
#else
#define MODEL_FN static inline __attribute__((always_inline, unused))
#define MODEL_TABLE static const
#endif

#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define UNLIKELY(condition) __builtin_expect((condition) != 0, 0)

// The three bit scans need a non-zero argument.
MODEL_FN uint32_t lowest_bit(uint32_t bits) {
#ifdef __CUDACC__
    return (uint32_t)__ffs((int)bits) - 1;
#else
    return (uint32_t)__builtin_ctz(bits);
#endif
}

MODEL_FN uint32_t highest_bit(uint32_t bits) {
#ifdef __CUDACC__
    return 31 - (uint32_t)__clz((int)bits);
#else
    return 31 - (uint32_t)__builtin_clz(bits);
#endif
}

MODEL_FN uint32_t highest_bit64(uint64_t bits) {
#ifdef __CUDACC__
    return 63 - (uint32_t)__clzll((long long)bits);
#else
    return 63 - (uint32_t)__builtin_clzll(bits);
#endif
}

MODEL_FN uint64_t multiply_high(uint64_t left, uint64_t right) {
#ifdef __CUDACC__
    return __umul64hi(left, right);
#else
    return (uint64_t)(((__uint128_t)left * right) >> 64);
#endif
}

// The combine_ functions update a word that the ports of a group may update at the same time.
// They commute, so order cannot matter. On a CPU a group has one thread and needs no atomics.
MODEL_FN void combine_min(uint32_t *word, uint32_t value) {
#ifdef ANAX_DEVICE_CODE
    atomicMin(word, value);
#else
    *word = value < *word ? value : *word;
#endif
}

MODEL_FN void combine_add(uint64_t *word, uint64_t value) {
#ifdef ANAX_DEVICE_CODE
    atomicAdd((unsigned long long *)word, (unsigned long long)value);
#else
    *word += value;
#endif
}

// For a word that any router of the network may update.
MODEL_FN void network_add(uint64_t *word, uint64_t value) {
#ifdef ANAX_DEVICE_CODE
    combine_add(word, value);
#else
    __atomic_fetch_add(word, value, __ATOMIC_RELAXED);
#endif
}

#endif
