// The few things that differ between compiling the model for a CPU and for a GPU.
// kernels.cu defines ANAX_DEVICE_CODE, under nvcc and under the emulator alike.
#ifndef ANAX_CORE_PORTABLE_H
#define ANAX_CORE_PORTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Forced inlining costs much compile time, so only the executors' hot loops get it.
#ifdef __CUDACC__
#define MODEL_FN static __device__ __forceinline__
#define RARE_MODEL_FN MODEL_FN
#define MODEL_TABLE static __device__ const
#else
#if defined(__BMI2__) || defined(__AVX2__)
#include <immintrin.h>
#endif
#ifdef ANAX_HOT_LOOP
#define MODEL_FN static inline __attribute__((always_inline, unused))
#else
#define MODEL_FN static inline __attribute__((unused))
#endif
#define RARE_MODEL_FN static __attribute__((noinline, unused))
#define MODEL_TABLE static const
#endif

// For a loop of a turn or two, which unrolling would only lengthen.
#ifdef __CUDACC__
#define ROLLED _Pragma("unroll 1")
#else
#define ROLLED
#endif

// Keeps a branch's needs out of the registers of the usual path.
#define SELDOM(condition) __builtin_expect(condition, 0)

#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define UNUSED __attribute__((unused))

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

MODEL_FN uint32_t count_bits(uint32_t bits) {
#ifdef __CUDACC__
    return (uint32_t)__popc(bits);
#else
    return (uint32_t)__builtin_popcount(bits);
#endif
}

MODEL_FN uint32_t count_bits64(uint64_t bits) {
#ifdef __CUDACC__
    return (uint32_t)__popcll(bits);
#else
    return (uint32_t)__builtin_popcountll(bits);
#endif
}

// The position of the set bit that has `rank` set bits below it.
MODEL_FN uint32_t nth_bit64(uint64_t bits, uint32_t rank) {
#if defined(__BMI2__) && !defined(__CUDACC__)
    return highest_bit64(_pdep_u64(UINT64_C(1) << rank, bits));
#else
    for (; rank > 0; rank--) {
        bits &= bits - 1;
    }
    return highest_bit64(bits & (0 - bits));
#endif
}

#if defined(__AVX2__) && !defined(__CUDACC__)
MODEL_FN uint32_t true_lanes(__m256i lanes) {
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(lanes));
}
#endif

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

MODEL_FN void combine_min64(uint64_t *word, uint64_t value) {
#ifdef ANAX_DEVICE_CODE
    atomicMin((unsigned long long *)word, (unsigned long long)value);
#else
    *word = value < *word ? value : *word;
#endif
}

MODEL_FN void combine_increment(uint32_t *word) {
#ifdef ANAX_DEVICE_CODE
    atomicAdd(word, 1U);
#else
    ++*word;
#endif
}

MODEL_FN void combine_add(uint64_t *word, uint64_t value) {
#ifdef ANAX_DEVICE_CODE
    atomicAdd((unsigned long long *)word, (unsigned long long)value);
#else
    *word += value;
#endif
}

MODEL_FN void combine_max(uint64_t *word, uint64_t value) {
#ifdef ANAX_DEVICE_CODE
    atomicMax((unsigned long long *)word, (unsigned long long)value);
#else
    *word = value > *word ? value : *word;
#endif
}

// For a counter with one writer, who does not read it. A GPU's lane need not wait for an atomic.
MODEL_FN void tally(uint64_t *counter, uint64_t value) {
#ifdef ANAX_DEVICE_CODE
    if (value != 0) {
        combine_add(counter, value);
    }
#else
    *counter += value;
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

// For a word that one router writes while another reads it. The reader must act alike on the old
// value and the new, until a window later.
MODEL_FN uint64_t network_load(const uint64_t *word) {
#ifdef __CUDACC__
    return *(const volatile uint64_t *)word;
#else
    return __atomic_load_n(word, __ATOMIC_RELAXED);
#endif
}

MODEL_FN void network_store(uint64_t *word, uint64_t value) {
#ifdef __CUDACC__
    *(volatile uint64_t *)word = value;
#else
    __atomic_store_n(word, value, __ATOMIC_RELAXED);
#endif
}

MODEL_FN uint8_t network_load8(const uint8_t *byte) {
#ifdef __CUDACC__
    return *(const volatile uint8_t *)byte;
#else
    return __atomic_load_n(byte, __ATOMIC_RELAXED);
#endif
}

MODEL_FN void network_store8(uint8_t *byte, uint8_t value) {
#ifdef __CUDACC__
    *(volatile uint8_t *)byte = value;
#else
    __atomic_store_n(byte, value, __ATOMIC_RELAXED);
#endif
}

#endif
