// Pulls in the parts of ROCm's device libraries that use atomics.
#include <hip/hip_runtime.h>

extern "C" __device__ unsigned long long __ockl_dm_alloc(unsigned long long size);
extern "C" __device__ void __ockl_dm_dealloc(unsigned long long address);

__global__ void allocate(unsigned long long *blocks, const unsigned *sizes) {
  __ockl_dm_dealloc(blocks[threadIdx.x]);
  blocks[threadIdx.x] = __ockl_dm_alloc(sizes[threadIdx.x]);
}

__global__ void print(const int *values) { printf("%d\n", values[threadIdx.x]); }

__global__ void synchronize_grid(int *values) {
  values[threadIdx.x] = 0;
  __ockl_grid_sync();
}
