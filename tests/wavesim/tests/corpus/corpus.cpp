// Built as HIP, this is two kernels for each case: one with a set of inputs in each lane, and one
// that walks through them on the scalar unit. Built for the host, it prints the inputs and then
// each case's results, as a name and numbers on a line.

#ifdef __HIP__
#define DEVICE __attribute__((device))
#else
#define DEVICE
#endif
#define INLINE DEVICE static inline __attribute__((always_inline))
#define CALLED DEVICE static __attribute__((noinline))
#define UNROLL _Pragma("unroll")
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define AS(T) [[maybe_unused]] T x = as<T>(a), y = as<T>(b), z = as<T>(c);
#define VECTOR(T, N) typedef T T##x##N __attribute__((ext_vector_type(N)))

using u8 = unsigned char;
using i8 = signed char;
using u16 = unsigned short;
using i16 = short;
using u32 = unsigned;
using i32 = int;
using u64 = unsigned long long;
using i64 = long long;
using f16 = _Float16;
using f32 = float;
using f64 = double;
VECTOR(u8, 8);
VECTOR(u16, 4);
VECTOR(i16, 4);
VECTOR(u32, 16);
VECTOR(f16, 2);
VECTOR(f16, 4);
VECTOR(f32, 2);

constexpr u32 THREADS = 128;
DEVICE const u32 PRIMES[] = {2, 3, 5, 7, 11, 13, 17, 19};
DEVICE const char WORD[] = "a;\"\n\1z";
DEVICE const f64 WEIGHTS[] = {0.25, -3.5, 1e100};

template <class T> INLINE T as(u64 raw) {
  T value;
  __builtin_memcpy(&value, &raw, sizeof value);
  return value;
}

template <class T, class V> INLINE T as(V vector) { return __builtin_bit_cast(T, vector); }

// Hosts and GPUs make different NaNs.
template <class T> INLINE u64 bits(T value) {
  u64 raw = 0;
  __builtin_memcpy(&raw, &value, sizeof value);
  return value != value ? 1 : raw;
}

INLINE u64 brain_bits(f32 value) {
  if (value != value) return 1;
#if defined(__HIP__) && __clang_major__ >= 19
  return __builtin_bit_cast(u16, __bf16(value));
#else
  return (bits(value) + 0x7fff + (bits(value) >> 16 & 1)) >> 16;
#endif
}

template <class T> INLINE T through_shared(T x, T y, T z) {
#ifdef __HIP__
  __attribute__((shared)) T cells[4 * THREADS];
  T *own = cells + 4 * __builtin_amdgcn_workitem_id_x();
#else
  T own[4];
#endif
  own[0] = x, own[1] = y, own[3] = z, own[2] = 5;
  own[x & 3] = y;
  return own[0] ^ own[3] ^ own[z & 3] / 2;
}

#define HALF_FUNCTION(name)                                                                        \
  template <class... T> INLINE f16 half_##name(T... x) { return ON_HALVES(name, x); }
#ifdef __HIP__
#define ON_HALVES(name, x) __builtin_##name##f16(x...)
#else
#define ON_HALVES(name, x) __builtin_##name(f64(x)...)
#endif
HALF_FUNCTION(fabs) HALF_FUNCTION(fma) HALF_FUNCTION(sqrt) HALF_FUNCTION(floor)
HALF_FUNCTION(ceil) HALF_FUNCTION(trunc) HALF_FUNCTION(rint) HALF_FUNCTION(round)
HALF_FUNCTION(fmin) HALF_FUNCTION(fmax) HALF_FUNCTION(copysign)

CALLED void add_to(u64 *cell, u64 value) { *cell += value; }
CALLED u64 twice(u64 n) { return 2 * n; }
CALLED u64 triangle(u64 n) { return n == 0 ? 0 : n ^ 3 * triangle(n - 1); }

#define CASE(name, ...)                                                                            \
  INLINE u64 case_##name(u64 a, u64 b, u64 c) { __VA_ARGS__ }
#include "cases.h"
#undef CASE

#ifdef __HIP__

#define KERNEL(name)                                                                               \
  extern "C" __attribute__((global)) void name(u64 *__restrict__ out, const u64 *__restrict__ in)
#define APPLY(name, i) out[i] = case_##name(in[3 * i], in[3 * i + 1], in[3 * i + 2])
#define CASE(name, ...)                                                                            \
  KERNEL(vector_##name) { APPLY(name, __builtin_amdgcn_workitem_id_x()); }                         \
  KERNEL(scalar_##name) { APPLY(name, __builtin_amdgcn_workgroup_id_x()); }
#include "cases.h"

#else

extern "C" int printf(const char *, ...);

static u64 random_bits() {
  static u64 state = 88172645463325252;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

// Edge values of every type, floats of ordinary size, and noise without signalling NaNs.
static u64 input() {
  const u64 edges[] = {0,          1,          ~0ull,      0x80,        0x7fff,        0x8000,
                       0x7c00,     0x7fffffff, 0x80000000, 0x7f800000,  0xffffffff,    1ull << 63,
                       ~0ull >> 1, 0xff800000, 0x3f800000, 0x3ffull << 52, 0x7ffull << 52};
  u64 noise = random_bits();
  f64 modest = i16(noise >> 20) / 64.0;
  switch (random_bits() % 8) {
  case 0:
  case 1: return edges[noise % (sizeof edges / sizeof *edges)];
  case 2: return bits(modest);
  case 3: return bits(f32(modest)) | bits(f32(i8(noise))) << 32;
  case 4: return noise % 300;
  default: return noise | 0x0208020002400200;
  }
}

int main() {
  u64 in[3 * THREADS];
  printf("inputs");
  for (u64 &value : in) printf(" %llu", value = input());
#define CASE(name, ...)                                                                            \
  printf("\n" #name);                                                                              \
  for (u64 *i = in; i < in + 3 * THREADS; i += 3) printf(" %llu", case_##name(i[0], i[1], i[2]));
#include "cases.h"
}

#endif
