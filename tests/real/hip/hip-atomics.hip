// Calls HIP's own atomic functions at one address, and at an address for each thread.
#include <hip/hip_runtime.h>

#define KERNELS(function, name, type)                                                              \
  extern "C" __global__ void function##_##name(type *total, const type *values) {                  \
    function(total, values[threadIdx.x]);                                                          \
  }                                                                                                \
  extern "C" __global__ void function##_##name##_scatter(type *bins, type *values, int *keys) {    \
    values[threadIdx.x] = function(&bins[keys[threadIdx.x]], values[threadIdx.x]);                 \
  }

KERNELS(atomicAdd, int, int)
KERNELS(atomicAdd, wide, unsigned long long)
KERNELS(atomicAdd, float, float)
KERNELS(atomicAdd, double, double)
KERNELS(atomicAdd_system, int, int)
KERNELS(atomicSub, int, int)
KERNELS(atomicMin, int, int)
KERNELS(atomicMax, wide, unsigned long long)
KERNELS(atomicMin, float, float)
KERNELS(atomicMax, double, double)
KERNELS(atomicAnd, int, int)
KERNELS(atomicOr, int, int)
KERNELS(atomicXor, int, int)
KERNELS(atomicExch, int, int)
