// One pass over an array: the sum and the peak of its samples, and a list of those above a
// threshold. It is written as if atomics were free, and needs no ROCm headers.

#define RELAXED __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT

struct Statistics {
  unsigned sum, peak, outliers, groups;
};

extern "C" __attribute__((global)) void statistics(const unsigned *samples, unsigned count,
                                                   unsigned threshold, Statistics *result,
                                                   unsigned *outliers) {
  const unsigned thread = __builtin_amdgcn_workitem_id_x();
  const unsigned index = __builtin_amdgcn_workgroup_id_x() * 256 + thread;
  if (index >= count)
    return;

  const unsigned sample = samples[index];
  __hip_atomic_fetch_add(&result->sum, sample, RELAXED);
  __hip_atomic_fetch_max(&result->peak, sample, RELAXED);
  if (sample > threshold)
    outliers[__hip_atomic_fetch_add(&result->outliers, 1, RELAXED)] = index;
  if (thread == 0)
    __hip_atomic_fetch_add(&result->groups, 1, RELAXED);
}
