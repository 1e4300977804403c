// SPDX-License-Identifier: Apache-2.0
//
// Metal's scalars and vectors. Clang's own vector types will not do: they compare to masks of -1,
// where Metal gives vectors of bool.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_VECTORS_H_
#define UMBER_TEST_HARNESS_MSL_METAL_VECTORS_H_

using half = _Float16;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using size_t = unsigned long;
using int8_t = signed char;
using uint8_t = uchar;
using int16_t = short;
using uint16_t = ushort;
using int32_t = int;
using uint32_t = uint;

constexpr half operator""h(long double value) { return static_cast<half>(value); }

namespace metal {

template <class T, int N>
struct vec;
template <class T, int N>
struct packed_vec;

namespace _detail {

template <bool kCondition>
struct enable;
template <>
struct enable<true> {
  using type = int;
};
template <bool kCondition>
using require = typename enable<kCondition>::type;

// How many components a type gives to a constructor; hopelessly many if it can give none.
template <class T>
constexpr int width = __is_arithmetic(T) ? 1 : 100;
template <class T, int N>
constexpr int width<vec<T, N>> = N;
template <class T, int N>
constexpr int width<packed_vec<T, N>> = N;

// A vector that is one of several arguments of a constructor is not converted.
template <class T, class Part>
constexpr bool is_part = __is_arithmetic(Part);
template <class T, int N>
constexpr bool is_part<T, vec<T, N>> = true;
template <class T, int N>
constexpr bool is_part<T, packed_vec<T, N>> = true;

template <class T>
constexpr bool is_integer = __is_integral(T) && !__is_same(T, bool);

inline size_t checked(size_t index, size_t count) {
  if (index >= count) __builtin_trap();
  return index;
}

enum { _x, _y, _z, _w };

}  // namespace _detail

// Swizzles are properties, so that, as in Metal, no reference can bind to one.
#define _SWIZZLE(name, Type, ...)                                   \
  Type _get_##name() const { return Type(_gather<__VA_ARGS__>()); } \
  void _put_##name(Type value) { _scatter<__VA_ARGS__>(value); }    \
  __declspec(property(get = _get_##name, put = _put_##name)) Type name;
#define _SWIZZLE4(a, b, c, d) \
  _SWIZZLE(a##b##c##d, _vec4, _detail::_##a, _detail::_##b, _detail::_##c, _detail::_##d)
#define _SWIZZLE3(a, b, c)                                              \
  _SWIZZLE(a##b##c, _vec3, _detail::_##a, _detail::_##b, _detail::_##c) \
  _SWIZZLE4(a, b, c, x) _SWIZZLE4(a, b, c, y) _SWIZZLE4(a, b, c, z) _SWIZZLE4(a, b, c, w)
#define _SWIZZLE2(a, b)                               \
  _SWIZZLE(a##b, _vec2, _detail::_##a, _detail::_##b) \
  _SWIZZLE3(a, b, x) _SWIZZLE3(a, b, y) _SWIZZLE3(a, b, z) _SWIZZLE3(a, b, w)
#define _COMPONENT(a)                                 \
  T _get_##a() const {                                \
    static_assert(_detail::_##a < N, "no component"); \
    return _v[_detail::_##a];                         \
  }                                                   \
  void _put_##a(T value) {                            \
    static_assert(_detail::_##a < N, "no component"); \
    _v[_detail::_##a] = value;                        \
  }                                                   \
  __declspec(property(get = _get_##a, put = _put_##a)) T a;
#define _SWIZZLE1(a) _COMPONENT(a) _SWIZZLE2(a, x) _SWIZZLE2(a, y) _SWIZZLE2(a, z) _SWIZZLE2(a, w)

#define _BINARY(op, condition)                                \
  friend vec operator op(vec a, vec b) {                      \
    static_assert(condition, "invalid operands");             \
    for (int i = 0; i < N; ++i) a._v[i] = a._v[i] op b._v[i]; \
    return a;                                                 \
  }                                                           \
  vec& operator op##=(vec b) { return *this = *this op b; }
#define _COMPARISON(op)                                            \
  friend vec<bool, N> operator op(vec a, vec b) {                  \
    vec<bool, N> result;                                           \
    for (int i = 0; i < N; ++i) result._v[i] = a._v[i] op b._v[i]; \
    return result;                                                 \
  }
#define _UNARY(op, condition)                            \
  vec operator op() const {                              \
    static_assert(condition, "invalid operand");         \
    vec result;                                          \
    for (int i = 0; i < N; ++i) result._v[i] = op _v[i]; \
    return result;                                       \
  }
#define _SHIFT(op)                                                       \
  template <class U>                                                     \
  friend vec operator op(vec a, vec<U, N> b) {                           \
    static_assert(_detail::is_integer<T>, "invalid operands");           \
    for (int i = 0; i < N; ++i) a._v[i] = a._v[i] op b._v[i];            \
    return a;                                                            \
  }                                                                      \
  friend vec operator op(vec a, uint b) { return a op vec<uint, N>(b); } \
  template <class U>                                                     \
  vec& operator op##=(U b) {                                             \
    return *this = *this op b;                                           \
  }

// Assigning a vector of three writes four components, as Metal may.
template <class T, int N>
struct alignas(sizeof(T) * (N == 3 ? 4 : N)) vec {
  using _vec2 = vec<T, 2>;
  using _vec3 = vec<T, 3>;
  using _vec4 = vec<T, 4>;

  vec() = default;
  vec(T value) {
    for (int i = 0; i < N; ++i) _v[i] = value;
  }
  vec(const packed_vec<T, N>& packed) { _append(0, packed); }
  template <class U>
  explicit vec(vec<U, N> other) {
    _append(0, other);
  }
  template <class A, class B, class... Rest,
            _detail::require<((_detail::width<A> + _detail::width<B>)+... + _detail::width<Rest>) ==
                             N> = 0>
  vec(A a, B b, Rest... rest) {
    static_assert(
        ((_detail::is_part<T, A> && _detail::is_part<T, B>) && ... && _detail::is_part<T, Rest>),
        "a vector of another component type");
    int count = _append(_append(0, a), b);
    ((count = _append(count, rest)), ...);
  }

  T& operator[](size_t i) { return _v[_detail::checked(i, N)]; }
  T operator[](size_t i) const { return _v[_detail::checked(i, N)]; }

  _SWIZZLE1(x)
  _SWIZZLE1(y)
  _SWIZZLE1(z)
  _SWIZZLE1(w)

  _BINARY(+, !__is_same(T, bool))
  _BINARY(-, !__is_same(T, bool))
  _BINARY(*, !__is_same(T, bool))
  _BINARY(/, !__is_same(T, bool))
  _BINARY(%, _detail::is_integer<T>)
  _BINARY(&, __is_integral(T))
  _BINARY(|, __is_integral(T))
  _BINARY(^, __is_integral(T))
  _SHIFT(<<)
  _SHIFT(>>)
  _COMPARISON(==)
  _COMPARISON(!=)
  _COMPARISON(<)
  _COMPARISON(<=)
  _COMPARISON(>)
  _COMPARISON(>=)
  _COMPARISON(&&)
  _COMPARISON(||)
  _UNARY(-, !__is_same(T, bool))
  _UNARY(~, _detail::is_integer<T>)
  _UNARY(!, __is_same(T, bool))

  template <class U>
  int _append(int at, const U& part) {
    if constexpr (__is_arithmetic(U)) {
      _v[at] = static_cast<T>(part);
    } else {
      for (int i = 0; i < _detail::width<U>; ++i) _v[at + i] = static_cast<T>(part._v[i]);
    }
    return at + _detail::width<U>;
  }
  template <int... kIndex>
  vec<T, sizeof...(kIndex)> _gather() const {
    static_assert(((kIndex < N) && ...), "no such component");
    return {_v[kIndex]...};
  }
  template <int... kIndex>
  void _scatter(vec<T, sizeof...(kIndex)> value) {
    static_assert(((kIndex < N) && ...), "no such component");
    static_assert(((1 << kIndex) + ...) == ((1 << kIndex) | ...), "a component written twice");
    int i = 0;
    ((_v[kIndex] = value._v[i++]), ...);
  }

  T _v[N == 3 ? 4 : N];
};

// Stricter than Metal's, which also has arithmetic and longer swizzles.
template <class T, int N>
struct packed_vec {
  packed_vec() = default;
  packed_vec(vec<T, N> value) {
    for (int i = 0; i < N; ++i) _v[i] = value._v[i];
  }

  T& operator[](size_t i) { return _v[_detail::checked(i, N)]; }
  T operator[](size_t i) const { return _v[_detail::checked(i, N)]; }

  _COMPONENT(x)
  _COMPONENT(y)
  _COMPONENT(z)
  _COMPONENT(w)

  T _v[N];
};

}  // namespace metal

template <class To, class From, metal::_detail::require<sizeof(To) == sizeof(From)> = 0>
To as_type(From value) {
  static_assert(metal::_detail::width<To> <= 4 && metal::_detail::width<From> <= 4,
                "as_type takes scalars and vectors");
  return __builtin_bit_cast(To, value);
}

#define _VECTORS(T)              \
  using T##2 = metal::vec<T, 2>; \
  using T##3 = metal::vec<T, 3>; \
  using T##4 = metal::vec<T, 4>;
#define _PACKED_VECTORS(T)                       \
  _VECTORS(T)                                    \
  using packed_##T##2 = metal::packed_vec<T, 2>; \
  using packed_##T##3 = metal::packed_vec<T, 3>; \
  using packed_##T##4 = metal::packed_vec<T, 4>;

_VECTORS(bool)
_PACKED_VECTORS(char)
_PACKED_VECTORS(uchar)
_PACKED_VECTORS(short)
_PACKED_VECTORS(ushort)
_PACKED_VECTORS(int)
_PACKED_VECTORS(uint)
_PACKED_VECTORS(long)
_PACKED_VECTORS(ulong)
_PACKED_VECTORS(half)
_PACKED_VECTORS(float)

#endif  // UMBER_TEST_HARNESS_MSL_METAL_VECTORS_H_
