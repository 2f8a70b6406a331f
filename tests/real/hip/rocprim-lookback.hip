// Instantiates rocPRIM's single-pass algorithms, whose workgroups talk through atomics.
#include <hip/hip_runtime.h>
#include <rocprim/rocprim.hpp>

void instantiate(void *scratch, size_t &bytes, unsigned size, int *input, int *output, double *wide,
                 bool *flags, unsigned *count) {
  rocprim::inclusive_scan(scratch, bytes, input, output, size);
  rocprim::exclusive_scan(scratch, bytes, wide, wide, 0.0, size);
  rocprim::select(scratch, bytes, input, flags, output, count, size);
  rocprim::unique(scratch, bytes, input, output, count, size);
}
