// The patterns of common.hip in the other spellings that programs use.
#include "prelude.h"

#define DEVICE __attribute__((device)) static
#define ORDERED_ADD(address, value) \
  __hip_atomic_fetch_add(address, value, __ATOMIC_SEQ_CST, __HIP_MEMORY_SCOPE_AGENT)
#define LANE __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0))
// For workgroups of 16 by 16.
#define LOCAL_Y __builtin_amdgcn_workitem_id_y()
#define TILE_ROW (__builtin_amdgcn_workgroup_id_x() * 16 + LOCAL_Y)

// CUDA's atomicCAS, which returns the old value.
template <class T> DEVICE T exchange_if(T *cell, T expected, T desired) {
  CAS(cell, &expected, desired);
  return expected;
}

// --- One address for the whole wave ---

KERNEL sum_u64(u64 *total, const u32 *in) { ATOMIC(add, total, u64(in[GLOBAL_ID]) << 24); }

KERNEL sum_ordered(u32 *total, const u32 *in) { ORDERED_ADD(total, in[GLOBAL_ID]); }

KERNEL max_f32(float *peak, const float *in) { ATOMIC(max, peak, in[GLOBAL_ID]); }

KERNEL flag_union(u32 *flags, const u32 *in) {
  u32 v = in[GLOBAL_ID];
  if (v % 3 == 0) ATOMIC(or, flags, 1u << (v & 31));
}

KERNEL vote_balance(int *balance, const u32 *in, u32 limit) {
  ATOMIC(add, balance, in[GLOBAL_ID] < limit ? 2 : -1);
}

KERNEL allocate_u64(u64 *top, u64 *start, const u32 *size) {
  start[GLOBAL_ID] = ATOMIC(add, top, u64(size[GLOBAL_ID]));
}

KERNEL queue_lds(u32 *count, u32 *kept, const u32 *in, u32 limit) {
  SHARED u32 length, base;
  if (LOCAL_ID == 0) length = 0;
  BARRIER();
  u32 v = in[GLOBAL_ID], place = 0;
  if (v < limit) place = ORDERED_ADD(&length, 1u);
  BARRIER();
  if (LOCAL_ID == 0) base = ATOMIC(add, count, length);
  BARRIER();
  if (v < limit) kept[base + place] = v;
}

KERNEL dot_lds(float *total, const float *in) {
  SHARED float partial;
  if (!LOCAL_ID) partial = 0;
  BARRIER();
  ATOMIC(add, &partial, in[GLOBAL_ID] * in[GLOBAL_ID]);
  BARRIER();
  if (LOCAL_ID < 1) ATOMIC(add, total, partial);
}

DEVICE __attribute__((noinline)) void add_to(u32 *cell, u32 value) { ATOMIC(add, cell, value); }

KERNEL sum_in_callee(u32 *total, const u32 *in) { add_to(total, in[GLOBAL_ID]); }

// --- Nothing to combine ---

KERNEL first_lane(u32 *total, const u32 *in) {
  u32 v = in[GLOBAL_ID];
  if (LANE == 0) ATOMIC(add, total, v);
}

KERNEL wave_leader(float *total, const float *in) {
  float v = in[GLOBAL_ID];
  if (LOCAL_ID % 64 == 0) ATOMIC(add, total, v);
}

KERNEL own_pair(u64 *slots, const u32 *in) {
  ATOMIC(max, slots + 2 * u64(GLOBAL_ID) + 1, u64(in[GLOBAL_ID]));
}

KERNEL claim(u32 *owners, u32 *won, const u32 *index) {
  won[GLOBAL_ID] = exchange_if(&owners[index[GLOBAL_ID]], 0u, 1u) == 0;
}

// --- Neighbouring atomics and loops ---

KERNEL moments(double *sums, u32 *count, const float *in) {
  double v = in[GLOBAL_ID];
  ATOMIC(add, &sums[0], v);
  ATOMIC(add, &sums[1], v * v);
  ATOMIC(add, count, 1u);
}

KERNEL value_range(u32 *range, const u32 *in) {
  u32 v = in[GLOBAL_ID];
  ATOMIC(min, &range[0], v);
  ATOMIC(max, &range[1], v);
}

KERNEL count_in_loop(u32 *count, const u32 *__restrict__ in, u32 n, u32 threads) {
  for (u32 i = GLOBAL_ID; i < n; i += threads)
    if (in[i] < 400) ATOMIC(add, count, 1u);
}

KERNEL ragged_max(u32 *__restrict__ peak, const u32 *__restrict__ in,
                  const u32 *__restrict__ length) {
  for (u32 i = 0, n = length[GLOBAL_ID]; i < n; ++i) ATOMIC(max, peak, in[8 * GLOBAL_ID + i]);
}

// --- An address that follows from the thread's id ---

KERNEL tile_rows(u32 *rows, const u32 *in) {
  ATOMIC(add, &rows[TILE_ROW], in[16 * TILE_ROW + LOCAL_ID]);
}

KERNEL channel_sums(float *channels, const float *in) {
  ATOMIC(add, &channels[GLOBAL_ID % 4], in[GLOBAL_ID]);
}

KERNEL column_sums(u32 *columns, const u32 *in, u32 width) {
  ATOMIC(add, &columns[GLOBAL_ID % width], in[GLOBAL_ID]);
}

KERNEL segment_min(u32 *least, const u32 *in, u32 length) {
  ATOMIC(min, &least[GLOBAL_ID / length], in[GLOBAL_ID]);
}

// --- An address that follows from data ---

KERNEL partition(u32 *low, u32 *high, u32 *position, const u32 *in, u32 pivot) {
  position[GLOBAL_ID] = ATOMIC(add, in[GLOBAL_ID] < pivot ? low : high, 1u);
}

KERNEL centroids(float *sums, u32 *members, const u32 *cluster, const float *in) {
  u32 k = cluster[GLOBAL_ID];
  float v = in[GLOBAL_ID];
  ATOMIC(add, &sums[2 * k], v);
  ATOMIC(add, &sums[2 * k + 1], 8 - v);
  ATOMIC(add, &members[k], 1u);
}

KERNEL label_counts(u32 *counts, const u32 *label) { ATOMIC(add, &counts[label[GLOBAL_ID]], 1u); }

KERNEL scatter_f64(double *out, const u32 *index, const float *in) {
  ATOMIC(add, out + index[GLOBAL_ID], double(in[GLOBAL_ID]));
}

KERNEL edge_offsets(u32 *degree, u32 *offset, const u32 *node, const u32 *size) {
  offset[GLOBAL_ID] = ATOMIC(add, &degree[node[GLOBAL_ID]], size[GLOBAL_ID]);
}

KERNEL byte_histogram(u32 *out, const u32 *in) {
  SHARED u32 bins[GROUP_SIZE];
  bins[LOCAL_ID] = 0;
  BARRIER();
  u32 word = in[GLOBAL_ID];
  for (int shift = 0; shift < 32; shift += 8) ATOMIC(add, &bins[word >> shift & 255], 1u);
  BARRIER();
  if (u32 count = bins[LOCAL_ID]) ATOMIC(add, &out[LOCAL_ID], count);
}

// --- Compare-and-swap loops ---

KERNEL cas_sum_f64(double *total, const float *in) {
  u64 *cell = (u64 *)total, old = *cell, assumed;
  double v = in[GLOBAL_ID];
  do {
    assumed = old;
    old = exchange_if(cell, assumed, __builtin_bit_cast(u64, v + __builtin_bit_cast(double, assumed)));
  } while (assumed != old);
}

KERNEL cas_max_f32(float *out, const u32 *index, const float *in) {
  int *cell = (int *)&out[index[GLOBAL_ID]], old = *cell, assumed;
  float v = in[GLOBAL_ID];
  do {
    assumed = old;
    float greater = __builtin_fmaxf(v, __builtin_bit_cast(float, assumed));
    old = exchange_if(cell, assumed, __builtin_bit_cast(int, greater));
  } while (assumed != old);
}

KERNEL cas_min_early_exit(u32 *least, const u32 *in) {
  u32 v = in[GLOBAL_ID], seen = *least;
  while (v < seen && !CAS(least, &seen, v)) {}
}

// OpenCL 1.2's usual form reads the cell afresh on each trip, through a volatile pointer.
KERNEL cas_reloading(float *out, const u32 *index, const float *in) {
  volatile float *cell = &out[index[GLOBAL_ID]];
  float v = in[GLOBAL_ID];
  union { u32 bits; float value; } before, after;
  do {
    before.value = *cell;
    after.value = before.value + v;
  } while (exchange_if((u32 *)cell, before.bits, after.bits) != before.bits);
}
