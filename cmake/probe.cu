// Compiles only with a toolkit and a host compiler that can build Anax.
#if __CUDACC_VER_MAJOR__ < 12
#error "Anax needs CUDA 12 or later"
#endif

#include <curand_kernel.h>
#include <nvtx3/nvToolsExt.h>

__global__ void probe() {
}
