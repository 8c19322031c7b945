// All the CUDA that a kernel may use, in C11. See docs/gpu.md.
#ifndef ANAX_EMULATOR_CUDA_DEVICE_H
#define ANAX_EMULATOR_CUDA_DEVICE_H

// No system header is included: this file is forced in ahead of any feature-test macro.

#define ANAX_EMULATOR 1

#define __global__
#define __launch_bounds__(...)

typedef struct {
    _Alignas(16) unsigned x;
    unsigned y, z, w;
} uint4;

typedef struct {
    _Alignas(8) unsigned x;
    unsigned y;
} uint2;

typedef struct {
    unsigned x, y;
} EmulatorIndex;

typedef struct {
    EmulatorIndex thread_index, block_index, block_size, grid_size;
    uint4 *shared_memory;
} EmulatorThread;

// Position-independent code would otherwise make a call for every use.
#define EMULATOR_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))
extern EMULATOR_THREAD_LOCAL const EmulatorThread *emulator_thread;

#define threadIdx (emulator_thread->thread_index)
#define blockIdx (emulator_thread->block_index)
#define blockDim (emulator_thread->block_size)
#define gridDim (emulator_thread->grid_size)
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator.
#define DECLARE_SHARED_MEMORY(name) uint4 *name = emulator_thread->shared_memory

void emulator_sync_warp(const char *site);
unsigned emulator_ballot(const char *site, unsigned mask, int predicate);
int emulator_sync_block(const char *site, int predicate);
unsigned emulator_shuffle(const char *site, unsigned mask, unsigned value, int lane, int width);
unsigned emulator_shuffle_xor(const char *site, unsigned mask, unsigned value, int flip, int width);

// A call site is its place in the source: compilers merge and duplicate return addresses.
#define EMULATOR_QUOTE(text) #text
#define EMULATOR_SITE_AT(name, line) name " at " __FILE__ ":" EMULATOR_QUOTE(line)
#define EMULATOR_SITE(name) EMULATOR_SITE_AT(name, __LINE__)

#define __syncwarp() emulator_sync_warp(EMULATOR_SITE("__syncwarp"))
#define __ballot_sync(mask, predicate) \
    emulator_ballot(EMULATOR_SITE("__ballot_sync"), mask, predicate)
#define __any_sync(mask, predicate) \
    (emulator_ballot(EMULATOR_SITE("__any_sync"), mask, predicate) != 0)
#define __syncthreads() ((void)emulator_sync_block(EMULATOR_SITE("__syncthreads"), 0))
#define __syncthreads_or(predicate) \
    emulator_sync_block(EMULATOR_SITE("__syncthreads_or"), predicate)

// A shuffle's last argument, the width, is optional.
#define EMULATOR_FIRST_TWO(first, second, ...) first, second
#define __shfl_sync(mask, value, ...)                           \
    emulator_shuffle(EMULATOR_SITE("__shfl_sync"), mask, value, \
                     EMULATOR_FIRST_TWO(__VA_ARGS__, 32, 0))
#define __shfl_xor_sync(mask, value, ...)                               \
    emulator_shuffle_xor(EMULATOR_SITE("__shfl_xor_sync"), mask, value, \
                         EMULATOR_FIRST_TWO(__VA_ARGS__, 32, 0))

// CUDA's atomics are relaxed: they order no other memory.
static inline unsigned emulator_atomic_min_32(unsigned *address, unsigned value) {
    unsigned old = __atomic_load_n(address, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(address, &old, value < old ? value : old, 0,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return old;
}

static inline unsigned long long emulator_atomic_min_64(unsigned long long *address,
                                                        unsigned long long value) {
    unsigned long long old = __atomic_load_n(address, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(address, &old, value < old ? value : old, 0,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return old;
}

// clang-format off
#define atomicMin(address, value)                \
    _Generic((address),                          \
             unsigned *: emulator_atomic_min_32, \
             unsigned long long *: emulator_atomic_min_64)(address, value)
// clang-format on

static inline unsigned long long atomicMax(unsigned long long *address, unsigned long long value) {
    unsigned long long old = __atomic_load_n(address, __ATOMIC_RELAXED);
    while (!__atomic_compare_exchange_n(address, &old, value > old ? value : old, 0,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return old;
}

static inline unsigned atomicOr(unsigned *address, unsigned value) {
    return __atomic_fetch_or(address, value, __ATOMIC_RELAXED);
}

#define atomicAdd(address, value) __atomic_fetch_add(address, value, __ATOMIC_RELAXED)

#endif
