// Ordinary integer and float code. Each case maps three 64-bit inputs a, b and c to one result.
// `AS(T)` declares x, y and z as the inputs' low bits, read as a T.

#define INTEGER(T, U)                                                                              \
  CASE(T##_add, AS(T) return U(U(x) + U(y)) ^ U(U(z) - U(x));)                                     \
  CASE(T##_mad, AS(T) return U(u64(x) * u64(y) + u64(z));)                                         \
  CASE(T##_div, AS(T) return y == 0 || y == T(-1) ? 0 : U(x / y) + 3 * u64(U(x % y));)             \
  CASE(T##_div_constant, AS(T) return U(x / 7) + u64(U(y % 10)) + U(z / 16);)                      \
  CASE(T##_shift, AS(T) int n = z & (8 * sizeof x - 1); return U(x >> n) ^ U(u64(y) << n);)        \
  CASE(T##_logic, AS(T) return U((x & ~y) | (~(y ^ z) & z)) + u64(U(~(x | z)) ^ U(x | ~y));)       \
  CASE(T##_order, AS(T) return (x < y) + 2 * (y >= z) + 4 * (x == z) + 8 * (x > 100) +             \
                               16 * (y != T(-3000));)                                              \
  CASE(T##_extremes, AS(T) return U(MIN(MIN(x, y), z)) + 3 * u64(U(MAX(MIN(x, z), y)));)           \
  CASE(T##_median, AS(T) return U(MAX(MIN(x, y), MIN(MAX(x, y), z))) + U(MIN(MAX(x, T(3)), T(99)));) \
  CASE(T##_distance, AS(T) return U(U(MAX(x, y)) - U(MIN(x, y)) + U(z));)                          \
  CASE(T##_overflow, AS(T) T r; return __builtin_add_overflow(x, y, &r) +                          \
                                       2 * __builtin_sub_overflow(x, z, &r) +                      \
                                       4 * __builtin_mul_overflow(y, z, &r);)                      \
  CASE(T##_to_float, AS(T) return bits(float(x)) + bits(double(y));)                               \
  CASE(T##_shared, AS(T) return U(through_shared(x, y, z));)                                       \
  CASE(T##_private, AS(T) T t[40]; for (int i = 0; i < 40; ++i) t[i] = U(x) + U(i) * u64(y);       \
       t[U(z) % 40] = y; return U(t[U(y) % 40]) + u64(U(t[U(x) % 8]));)

INTEGER(u8, u8)
INTEGER(i8, u8)
INTEGER(u16, u16)
INTEGER(i16, u16)
INTEGER(u32, u32)
INTEGER(i32, u32)
INTEGER(u64, u64)
INTEGER(i64, u64)

#define REAL(T, F)                                                                                 \
  CASE(T##_sum, AS(T) return bits(T(T(x + y) - z));)                                               \
  CASE(T##_product, AS(T) return bits(T(T(-x * F(fabs)(y)) * T(2.5)));)                            \
  CASE(T##_fused, AS(T) return bits(F(fma)(x, y, -z)) + bits(F(fma)(x, T(3.25), y)) +              \
                               bits(F(fma)(z, y, T(10)));)                                         \
  CASE(T##_root, AS(T) return bits(F(sqrt)(x));)                                                   \
  CASE(T##_round, AS(T) return bits(F(floor)(x)) + 3 * bits(F(ceil)(y)) + 5 * bits(F(trunc)(z)) +  \
                               7 * bits(F(rint)(x)) + bits(F(round)(y));)                          \
  CASE(T##_extremes, AS(T) return bits(T(F(fmin)(F(fmax)(x, y), z) + T(0))) +                      \
                                  bits(T(F(fmin)(F(fmax)(x, T(0)), T(1)) + T(0)));)                \
  CASE(T##_order, AS(T) return (x < y) + 2 * !(y >= z) + 4 * (x == z) + 8 * (x != y) +             \
                               16 * __builtin_isunordered(y, z) + 32 * (x > T(0.5));)              \
  CASE(T##_class, AS(T) return __builtin_isnan(x) + 2 * !!__builtin_isinf(y) +                     \
                               4 * __builtin_isnormal(z) + 8 * __builtin_isfinite(y);)             \
  CASE(T##_sign, AS(T) return bits(F(copysign)(x, y)) + bits(T(c & 1 ? -x : F(fabs)(z)));)         \
  CASE(T##_to_integer, AS(T) if (!(F(fabs)(x) < T(30000))) return 1;                               \
       return u32(i32(x)) + u64(i64(x)) + u32(F(fabs)(x)) + u16(i16(x)) + u64(F(fabs)(x));)        \
  CASE(T##_convert, AS(T) return bits(f32(x)) + bits(f64(y)) + bits(f16(f32(z)));)

#define HALF(name) half_##name
#define SINGLE(name) __builtin_##name##f
#define DOUBLE(name) __builtin_##name
REAL(f16, HALF)
REAL(f32, SINGLE)
REAL(f64, DOUBLE)

CASE(f32_quotient, AS(f32) return bits(x / y) + bits(1 / z);)
CASE(f64_quotient, AS(f64) return bits(x / y);)
CASE(f16_quotient, AS(f16) return bits(f16(x / y));)
CASE(f32_scale, AS(f32) int e; f32 m = __builtin_frexpf(x, &e);
     return bits(__builtin_ldexpf(y, i8(c))) + (__builtin_isfinite(x) ? bits(m) + e : 0);)
CASE(f64_scale, AS(f64) int e; f64 m = __builtin_frexp(x, &e);
     return bits(__builtin_ldexp(y, i16(c) / 16)) + (__builtin_isfinite(x) ? bits(m) + e : 0);)
CASE(transcendental, f32 x = (a & 63) / 16.f + 0.3f;
     f32 sum = __builtin_exp2f(x) + __builtin_log2f(x) + __builtin_expf(-x) + __builtin_logf(x) +
               __builtin_sinf(x) + __builtin_cosf(x);
     return u32(sum * 50);)
CASE(mixed_precision, AS(f16) return bits(__builtin_fmaf(x, y, f32(i16(c)))) +
                                     bits(__builtin_fmaf(as<f16>(a >> 16), 2, -f32(z)));)
CASE(bytes_to_float, return bits(f32(u8(a)) + f32(u8(a >> 8)) * f32(u8(b >> 16)) - f32(u32(c) >> 24));)

CASE(wide_product, AS(u32) return u64(x) * y + c;)
CASE(wide_signed_product, AS(i32) return u64(i64(x) * y) + c;)
CASE(high_product, return u64((unsigned __int128)a * b >> 64) + u64(__int128(i64(a)) * i64(c) >> 64);)
CASE(product_24, AS(u32) return (x & 0xffffff) * (y & 0xffffff) + z + u64(x >> 8) * (z >> 8);)
CASE(signed_product_24, AS(i32) return u32((x >> 20) * (y >> 16)) + u64(i64(x >> 8) * (z >> 8));)
CASE(count_32, AS(u32) return __builtin_popcount(x) + (y ? __builtin_clz(y) : 32) * 64 +
                              (z ? __builtin_ctz(z) : 32) * 4096 + (__builtin_clrsb(x) << 20);)
CASE(count_64, return __builtin_popcountll(a) + (b ? __builtin_clzll(b) : 64) * 128 +
                      __builtin_ffsll(c) * 16384 + (__builtin_popcountll(~c) << 24);)
CASE(reverse, return __builtin_bitreverse64(a) + __builtin_bitreverse32(b) + __builtin_bswap32(c) +
                     __builtin_bswap64(b) + __builtin_bswap16(a);)
CASE(rotate, return __builtin_rotateleft32(a, b) + __builtin_rotateright64(b, c) +
                    __builtin_rotateright16(c, a);)
CASE(fields, AS(u32) return (x >> 5 & 0x7ff) + u32(i32(y << 7) >> 19) + (a >> 29 & 0x1ff) +
                            (z >> (x & 31) & ((1u << (y & 31)) - 1)) + u64(i64(b << 40) >> 40);)
CASE(masks, AS(u32) return (((1u << (x & 15)) - 1) << (y & 15)) + (z | 1u << (x & 31)) +
                           (y & ~(1u << (z & 31))) + (x >> (z & 31) & 1 ? 77 : 5);)
CASE(shift_and_add, AS(u32) return (x << 2) + y + u64((y + z) << 5) + ((z << 9) | x) +
                                   ((x ^ y) + z) + (a << 3) + (x ^ y ^ z);)
CASE(shuffle_bytes, AS(u32) return (x & 0xff) << 24 | (y >> 8 & 0xff00) | x >> 24 | (y & 0xff) << 16;)
CASE(join_halves, AS(u32) return (x << 16 | y >> 16) + 3 * u64((y & 0xffff0000) | (z & 0xffff));)
CASE(absolute, AS(i32) return u32(__builtin_elementwise_abs(x | 1)) +
                              u64(__builtin_elementwise_abs(i64(b | 1)));)
CASE(saturate, return __builtin_elementwise_add_sat(u32(a), u32(b)) +
                      u64(u32(__builtin_elementwise_sub_sat(i32(b), i32(c)))) +
                      __builtin_elementwise_sub_sat(a, c);)
CASE(dot_bytes, u32 sum = c; UNROLL for (int i = 0; i < 32; i += 8) sum += u8(a >> i) * u8(b >> i);
     return sum;)
CASE(dot_signed_bytes, u32 sum = c;
     UNROLL for (int i = 0; i < 32; i += 8) sum += i8(u32(a) >> i) * i8(u32(b) >> i); return sum;)

CASE(packed_unsigned, AS(u16x4) return as<u64>((x * y + z) ^ (x >> (y & 15)) ^ (z << 3) ^ (y - x.yxwz));)
CASE(packed_signed, AS(i16x4) return as<u64>(__builtin_elementwise_max(x, y >> 2) ^
                                             __builtin_elementwise_min(z, i16x4(-1)) ^
                                             __builtin_elementwise_add_sat(x, z));)
CASE(packed_bytes, AS(u8x8) return as<u64>((x + y) * z ^ __builtin_elementwise_min(x, y.s76543210));)
CASE(packed_halves, AS(f16x4) f16x4 p = x * y.yxwz; f16x4 r = p - z; r += f16(1);
     return bits(r.x) | bits(r.y) << 16 | bits(r.z) << 32 | bits(r.w) << 48;)
CASE(packed_floats, AS(f32x2) f32x2 r = (x * y.yx - z) * 2.f + x.xx; return bits(r.x) | bits(r.y) << 32;)
CASE(narrow_pair, AS(f32x2) f16x2 r = __builtin_convertvector(x, f16x2);
     return bits(r.x) | bits(r.y) << 16;)
CASE(brain, AS(f32) return brain_bits(x) + 3 * brain_bits(y * z);)

CASE(indexed_vector, u32x16 v; UNROLL for (int i = 0; i < 16; ++i) v[i] = a * (i + 1) >> i;
     v[b & 15] = c; return v[c & 15] + v[3];)
CASE(table, return PRIMES[a % 8] + WORD[b % 6] + bits(WEIGHTS[c % 3]);)
CASE(choice, switch (a % 7) {
  case 0: return b + c;
  case 1: return b * 3;
  case 4: return c >> 9;
  case 5: return u32(b) / (u32(c) | 1);
  default: return 12345678912345;
})
CASE(loops, u64 sum = 0; for (u32 i = 0; i < (a & 15); ++i) {
  if ((b >> i & 7) == 0) continue;
  for (u32 j = i; j < (c & 15); j += 2) sum = sum * 31 ^ j;
  if (sum % 11 == 3) break;
} return sum;)
CASE(calls, u64 cell = b; add_to(&cell, a); return cell + triangle(c & 7) + (a & 1 ? twice : triangle)(b & 3);)
CASE(memory, u8 bytes[24]; u64 words[] = {a, b, c}; __builtin_memcpy(bytes, words, 24);
     __builtin_memset(bytes + a % 8, 7, b % 8); u32 r; __builtin_memcpy(&r, bytes + c % 20, 4); return r;)
