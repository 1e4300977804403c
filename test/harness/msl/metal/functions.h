// SPDX-License-Identifier: Apache-2.0
//
// Metal's common, integer, relational, math, geometric and packing functions. They are plain
// overloads, as Apple's are, so that arguments of mixed types are ambiguous here too.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_FUNCTIONS_H_
#define UMBER_TEST_HARNESS_MSL_METAL_FUNCTIONS_H_

#include "vectors.h"

// Each _LIFT defines a function for a scalar type, from its value, and for vectors of that type.
#define _EACH_WIDTH(macro, ...) macro(2, __VA_ARGS__) macro(3, __VA_ARGS__) macro(4, __VA_ARGS__)
#define _EACH_FLOAT(macro, ...) macro(float, ##__VA_ARGS__) macro(half, ##__VA_ARGS__)
#define _EACH_INTEGER(macro, ...) macro(int, ##__VA_ARGS__) macro(uint, ##__VA_ARGS__)
#define _EACH_NUMBER(...) _EACH_FLOAT(__VA_ARGS__) _EACH_INTEGER(__VA_ARGS__)
#define _COMPONENTS(N, T, value)                    \
  T##N result;                                      \
  for (int i = 0; i < N; ++i) result._v[i] = value; \
  return result;

#define _VECTOR1(N, T, name) \
  inline T##N name(T##N x) { _COMPONENTS(N, T, name(x._v[i])) }
#define _VECTOR2(N, T, name, Y) \
  inline T##N name(T##N x, Y##N y) { _COMPONENTS(N, T, name(x._v[i], y._v[i])) }
#define _VECTOR3(N, T, name, Z) \
  inline T##N name(T##N x, T##N y, Z##N z) { _COMPONENTS(N, T, name(x._v[i], y._v[i], z._v[i])) }
#define _LIFT1(T, name, value)            \
  inline T name(T x) { return T(value); } \
  _EACH_WIDTH(_VECTOR1, T, name)
#define _LIFT2(T, name, value)                 \
  inline T name(T x, T y) { return T(value); } \
  _EACH_WIDTH(_VECTOR2, T, name, T)
#define _LIFT3(T, name, value)                      \
  inline T name(T x, T y, T z) { return T(value); } \
  _EACH_WIDTH(_VECTOR3, T, name, T)
#define _C_LIBRARY(name) _EACH_FLOAT(_LIFT1, name, __builtin_##name##f(x))

namespace metal {

_C_LIBRARY(acos)
_C_LIBRARY(acosh)
_C_LIBRARY(asin)
_C_LIBRARY(asinh)
_C_LIBRARY(atan)
_C_LIBRARY(atanh)
_C_LIBRARY(ceil)
_C_LIBRARY(cos)
_C_LIBRARY(cosh)
_C_LIBRARY(exp)
_C_LIBRARY(exp2)
_C_LIBRARY(fabs)
_C_LIBRARY(floor)
_C_LIBRARY(log)
_C_LIBRARY(log2)
_C_LIBRARY(rint)
_C_LIBRARY(round)
_C_LIBRARY(sin)
_C_LIBRARY(sinh)
_C_LIBRARY(sqrt)
_C_LIBRARY(tan)
_C_LIBRARY(tanh)
_C_LIBRARY(trunc)
_EACH_FLOAT(_LIFT1, abs, fabs(x))
_EACH_FLOAT(_LIFT1, rsqrt, 1 / __builtin_sqrt(x))
_EACH_FLOAT(_LIFT1, sign, (x > 0) - (x < 0))
_EACH_FLOAT(_LIFT1, fract, x - floor(x))
_EACH_FLOAT(_LIFT2, atan2, __builtin_atan2f(x, y))
_EACH_FLOAT(_LIFT2, fmod, __builtin_fmodf(x, y))
_EACH_FLOAT(_LIFT2, pow, __builtin_powf(x, y))
_EACH_FLOAT(_LIFT2, powr, x < 0 ? __builtin_nanf("") : __builtin_powf(x, y))
_EACH_FLOAT(_LIFT2, max, __builtin_fmaxf(x, y))
_EACH_FLOAT(_LIFT2, min, __builtin_fminf(x, y))
_EACH_FLOAT(_LIFT2, step, !(y < x))
_EACH_FLOAT(_LIFT3, fma, __builtin_fma(x, y, z))
_EACH_FLOAT(_LIFT3, mix, x + (y - x) * z)
_EACH_FLOAT(_LIFT3, clamp, min(max(x, y), z))
_EACH_FLOAT(_LIFT1, saturate, __builtin_fminf(__builtin_fmaxf(x, 0), 1))

namespace _detail {

template <class T>
T hermite(T t) {
  return t * t * (T(3) - T(2) * t);
}

// Where Metal leaves the result undefined, a WGSL compiler must not go.
inline uint defined(bool condition, uint result) {
  if (!condition) __builtin_trap();
  return result;
}

inline uint bit_field(uint offset, uint bits) {
  return defined(ulong(offset) + bits <= 32, uint(((1ul << bits % 64) - 1) << offset % 64));
}

}  // namespace _detail

_EACH_FLOAT(_LIFT3, smoothstep, _detail::hermite(saturate((z - x) / (y - x))))

_LIFT1(int, abs, x < 0 ? 0u - x : x)
_LIFT1(uint, abs, x)
_EACH_INTEGER(_LIFT1, clz, x ? __builtin_clz(x) : 32)
_EACH_INTEGER(_LIFT1, ctz, x ? __builtin_ctz(x) : 32)
_EACH_INTEGER(_LIFT1, popcount, __builtin_popcount(x))
_EACH_INTEGER(_LIFT1, reverse_bits, __builtin_bitreverse32(x))
_EACH_INTEGER(_LIFT2, max, x < y ? y : x)
_EACH_INTEGER(_LIFT2, min, y < x ? y : x)
_EACH_INTEGER(_LIFT3, clamp, _detail::defined(y <= z, min(max(x, y), z)))

#define _EACH_LONG(macro, ...) macro(long, ##__VA_ARGS__) macro(ulong, ##__VA_ARGS__)
_LIFT1(long, abs, x < 0 ? 0ul - x : x)
_LIFT1(ulong, abs, x)
_EACH_LONG(_LIFT2, max, x < y ? y : x)
_EACH_LONG(_LIFT2, min, y < x ? y : x)
_EACH_LONG(_LIFT3, clamp, (_detail::defined(y <= z, 0), min(max(x, y), z)))

#define _VECTOR_BITS(N, T)                                          \
  inline T##N extract_bits(T##N x, uint offset, uint bits) {        \
    _COMPONENTS(N, T, extract_bits(x._v[i], offset, bits))          \
  }                                                                 \
  inline T##N insert_bits(T##N x, T##N y, uint offset, uint bits) { \
    _COMPONENTS(N, T, insert_bits(x._v[i], y._v[i], offset, bits))  \
  }
#define _BITS(T)                                               \
  inline T extract_bits(T x, uint offset, uint bits) {         \
    if (_detail::bit_field(offset, bits) == 0) return 0;       \
    return T(uint(x) << (32 - offset - bits)) >> (32 - bits);  \
  }                                                            \
  inline T insert_bits(T x, T y, uint offset, uint bits) {     \
    const uint field = _detail::bit_field(offset, bits);       \
    return T((x & ~field) | (uint(y) << offset % 32 & field)); \
  }                                                            \
  _EACH_WIDTH(_VECTOR_BITS, T)
_EACH_INTEGER(_BITS)

#define _SELECT(T)                                        \
  inline T select(T x, T y, bool z) { return z ? y : x; } \
  _EACH_WIDTH(_VECTOR3, T, select, bool)
_EACH_NUMBER(_SELECT)
_EACH_LONG(_SELECT)
_SELECT(bool)

inline bool all(bool x) { return x; }
inline bool any(bool x) { return x; }
#define _REDUCTIONS(N, T)                          \
  inline bool any(T##N x) {                        \
    bool result = false;                           \
    for (int i = 0; i < N; ++i) result |= x._v[i]; \
    return result;                                 \
  }                                                \
  inline bool all(T##N x) { return !any(!x); }
_EACH_WIDTH(_REDUCTIONS, bool)

#define _VECTOR_PARTS(N, T)                                                           \
  inline T##N frexp(T##N x, int##N& y) { _COMPONENTS(N, T, frexp(x._v[i], y._v[i])) } \
  inline T##N modf(T##N x, T##N& y) { _COMPONENTS(N, T, modf(x._v[i], y._v[i])) }
#define _PARTS(T)                                                    \
  inline T frexp(T x, int& y) { return T(__builtin_frexpf(x, &y)); } \
  inline T ldexp(T x, int y) { return T(__builtin_ldexpf(x, y)); }   \
  inline T modf(T x, T& y) { return x - (y = trunc(x)); }            \
  _EACH_WIDTH(_VECTOR2, T, ldexp, int)                               \
  _EACH_WIDTH(_VECTOR_PARTS, T)
_EACH_FLOAT(_PARTS)

// Metal has none of these for scalars or integers.
#define _VECTOR_GEOMETRY(N, T)                                                           \
  inline T dot(T##N x, T##N y) {                                                         \
    T sum = x._v[0] * y._v[0];                                                           \
    for (int i = 1; i < N; ++i) sum += x._v[i] * y._v[i];                                \
    return sum;                                                                          \
  }                                                                                      \
  inline T length(T##N x) { return sqrt(dot(x, x)); }                                    \
  inline T distance(T##N x, T##N y) { return length(x - y); }                            \
  inline T##N normalize(T##N x) { return x / length(x); }                                \
  inline T##N faceforward(T##N n, T##N i, T##N ref) { return dot(ref, i) < 0 ? n : -n; } \
  inline T##N reflect(T##N i, T##N n) { return i - T(2) * dot(n, i) * n; }               \
  inline T##N refract(T##N i, T##N n, T eta) {                                           \
    const T k = T(1) - eta * eta * (T(1) - dot(n, i) * dot(n, i));                       \
    return k < 0 ? T##N(0) : eta * i - (eta * dot(n, i) + sqrt(k)) * n;                  \
  }
#define _GEOMETRY(T)               \
  _EACH_WIDTH(_VECTOR_GEOMETRY, T) \
  inline T##3 cross(T##3 x, T##3 y) { return x.yzx * y.zxy - x.zxy * y.yzx; }
_EACH_FLOAT(_GEOMETRY)

#define _NORMALIZED(format, N, Integer, low, scale)                      \
  inline uint pack_float_to_##format(float##N x) {                       \
    return as_type<uint>(Integer##N(rint(clamp(x, low, 1.0f) * scale))); \
  }                                                                      \
  inline float##N unpack_##format##_to_float(uint x) {                   \
    return max(float##N(as_type<Integer##N>(x)) / scale, low);           \
  }
_NORMALIZED(snorm4x8, 4, char, -1.0f, 127.0f)
_NORMALIZED(unorm4x8, 4, uchar, 0.0f, 255.0f)
_NORMALIZED(snorm2x16, 2, short, -1.0f, 32767.0f)
_NORMALIZED(unorm2x16, 2, ushort, 0.0f, 65535.0f)

// What only a fragment shader can call is declared, and never run.
#define _DERIVATIVES(T) \
  T dfdx(T);            \
  T dfdy(T);            \
  T fwidth(T);
#define _EACH_SHAPE(T, macro) macro(T) macro(T##2) macro(T##3) macro(T##4)
_EACH_FLOAT(_EACH_SHAPE, _DERIVATIVES)
void discard_fragment();
bool simd_is_helper_thread();

}  // namespace metal

#endif  // UMBER_TEST_HARNESS_MSL_METAL_FUNCTIONS_H_
