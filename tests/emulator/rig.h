// A fresh machine, a stream and some device words, for the tests of the emulator itself.
#ifndef ANAX_EMULATOR_RIG_H
#define ANAX_EMULATOR_RIG_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <cuda_device.h>
#include <emulator.h>
#include <string.h>

#define ALL_LANES 0xFFFFFFFFU
#define POISON_WORD (EMULATOR_POISON * 0x01010101U)
#define assert_succeeds(call) assert_int_equal(call, cudaSuccess)
#define assert_fault_mentions(text) assert_non_null(strstr(emulator_last_fault(), text))

enum {
    RIG_WORDS = 2048,
    RIG_BYTES = RIG_WORDS * sizeof(unsigned)
};

typedef void TestKernel(Launch launch);

typedef struct {
    cudaStream_t stream;
    void *words;
    Launch launch;
    size_t shared_bytes;
    unsigned host[RIG_WORDS];
} Rig;

static inline unsigned *words_of(Launch launch) {
    return (unsigned *)launch.progress;
}

static inline const void *handle_of(TestKernel *kernel) {
    const void *handle = NULL;
    memcpy(&handle, &kernel, sizeof handle);
    return handle;
}

// On the current device, with the words zeroed.
static inline cudaError_t rig_open(Rig *rig) {
    *rig = (Rig){0};
    cudaError_t error = cudaStreamCreateWithFlags(&rig->stream, cudaStreamNonBlocking);
    error = error ? error : cudaMalloc(&rig->words, RIG_BYTES);
    rig->launch.progress = rig->words;
    return error ? error : cudaMemsetAsync(rig->words, 0, RIG_BYTES, rig->stream);
}

static inline void rig_start(Rig *rig, uint64_t seed) {
    emulator_reset();
    emulator_set_seed(seed);
    assert_succeeds(rig_open(rig));
}

static inline cudaError_t rig_launch_shape(Rig *rig, TestKernel *kernel, dim3 grid, dim3 block) {
    void *arguments[] = {&rig->launch};
    return cudaLaunchKernel(handle_of(kernel), grid, block, arguments, rig->shared_bytes,
                            rig->stream);
}

static inline cudaError_t rig_launch(Rig *rig, TestKernel *kernel, unsigned blocks,
                                     unsigned warps) {
    return rig_launch_shape(rig, kernel, (dim3){blocks, 1, 1}, (dim3){WARP_LANES, warps, 1});
}

static inline cudaError_t rig_download(Rig *rig) {
    cudaError_t error =
        cudaMemcpyAsync(rig->host, rig->words, RIG_BYTES, cudaMemcpyDeviceToHost, rig->stream);
    return error ? error : cudaStreamSynchronize(rig->stream);
}

static inline void rig_run(Rig *rig, TestKernel *kernel, unsigned blocks, unsigned warps) {
    assert_succeeds(rig_launch(rig, kernel, blocks, warps));
    assert_succeeds(rig_download(rig));
}

#endif
