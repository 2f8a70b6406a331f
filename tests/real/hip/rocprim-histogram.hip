// Instantiates rocPRIM's histograms, which count in LDS or in global memory by the number of bins.
#include <hip/hip_runtime.h>
#include <rocprim/device/device_histogram.hpp>

void instantiate(void *scratch, size_t &bytes, unsigned size, unsigned char *pixels, float *samples,
                 float *edges, unsigned *bins, unsigned long long *wide_bins, unsigned levels) {
  rocprim::histogram_even(scratch, bytes, pixels, size, bins, levels, 0, 256);
  rocprim::histogram_even(scratch, bytes, samples, size, wide_bins, levels, 0.0f, 1.0f);
  rocprim::histogram_range(scratch, bytes, samples, size, bins, levels, edges);

  unsigned *channel_bins[3] = {bins, bins + levels, bins + 2 * levels};
  unsigned channel_levels[3] = {levels, levels, levels};
  int lowest[3] = {0, 0, 0}, highest[3] = {256, 256, 256};
  rocprim::multi_histogram_even<4, 3>(scratch, bytes, pixels, size, channel_bins, channel_levels,
                                      lowest, highest);
}
