// The ways in which programs write such a loop, after clang has optimised them.
// REQUIRES: clang
// RUN: %hip --offload-arch=gfx942 -O2 -S -emit-llvm %s -o - | %opt -passes=atomopt -S \
// RUN:   | FileCheck %s --implicit-check-not=cmpxchg

#define KERNEL extern "C" __attribute__((global)) void
#define ID __builtin_amdgcn_workitem_id_x()
#define AGENT __HIP_MEMORY_SCOPE_AGENT
#define RELAXED __ATOMIC_RELAXED
#define CAS(kind, ...) __hip_atomic_compare_exchange_##kind(__VA_ARGS__, RELAXED, RELAXED, AGENT)
#define AS __builtin_bit_cast

template <class T> __attribute__((device)) static T swap_if(T *cell, T expected, T desired) {
  CAS(strong, cell, &expected, desired);
  return expected;
}

// CHECK-LABEL: @do_while(
// CHECK:       atomicrmw fadd {{.*}}, double
KERNEL do_while(long *cell, const double *in) {
  double v = in[ID];
  long found = *cell, assumed;
  do {
    assumed = found;
    found = swap_if(cell, assumed, AS(long, AS(double, assumed) + v));
  } while (found != assumed);
}

// CHECK-LABEL: @while_not_weak(
// CHECK:       atomicrmw fadd {{.*}}, float
KERNEL while_not_weak(float *cell, const float *in) {
  float v = in[ID], seen = __hip_atomic_load(cell, RELAXED, AGENT);
  while (!CAS(weak, cell, &seen, seen + v)) {
  }
}

// CHECK-LABEL: @conditional_maximum(
// CHECK:       atomicrmw max
KERNEL conditional_maximum(int *cell, const int *in) {
  int v = in[ID], seen = *cell;
  while (!CAS(strong, cell, &seen, v > seen ? v : seen)) {
  }
}

// CHECK-LABEL: @early_exit(
// CHECK:       atomicrmw umin
KERNEL early_exit(unsigned *cell, const unsigned *in) {
  unsigned v = in[ID], seen = *cell;
  while (v < seen && !CAS(strong, cell, &seen, v)) {
  }
}

// CHECK-LABEL: @with_break(
// CHECK:       atomicrmw max
KERNEL with_break(int *cell, const int *in) {
  int v = in[ID], seen = *cell;
  while (seen < v) {
    int found = swap_if(cell, seen, v);
    if (found == seen)
      break;
    seen = found;
  }
}

// CHECK-LABEL: @reloading(
// CHECK:       atomicrmw fadd
KERNEL reloading(volatile int *cell, const float *in) {
  float v = in[ID];
  int seen;
  do
    seen = *cell;
  while (swap_if((int *)cell, seen, AS(int, AS(float, seen) + v)) != seen);
}

// CHECK-LABEL: @reading_by_adding_zero(
// CHECK:       atomicrmw fadd
KERNEL reading_by_adding_zero(int *cell, const float *in) {
  float v = in[ID];
  int seen;
  do
    seen = __hip_atomic_fetch_add(cell, 0, RELAXED, AGENT);
  while (swap_if(cell, seen, AS(int, AS(float, seen) + v)) != seen);
}
