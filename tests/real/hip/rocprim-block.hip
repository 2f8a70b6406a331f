// Instantiates rocPRIM's histogram within one workgroup.
#include <hip/hip_runtime.h>
#include <rocprim/block/block_histogram.hpp>

template <unsigned Bins> __global__ void histogram(const unsigned char *input, unsigned *output) {
  using Histogram = rocprim::block_histogram<unsigned char, 256, 4, Bins>;
  __shared__ unsigned bins[Bins];
  unsigned char items[4];
  for (unsigned i = 0; i < 4; i++)
    items[i] = input[(blockIdx.x * 256 + threadIdx.x) * 4 + i] % Bins;
  Histogram().histogram(items, bins);
  __syncthreads();
  if (threadIdx.x < Bins)
    output[blockIdx.x * Bins + threadIdx.x] = bins[threadIdx.x];
}

template __global__ void histogram<8>(const unsigned char *, unsigned *);
template __global__ void histogram<256>(const unsigned char *, unsigned *);
