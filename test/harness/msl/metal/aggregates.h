// SPDX-License-Identifier: Apache-2.0
//
// Metal's arrays and matrices. An index that is out of range stops the program.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_AGGREGATES_H_
#define UMBER_TEST_HARNESS_MSL_METAL_AGGREGATES_H_

#include "vectors.h"

namespace metal {

template <class T, size_t N>
struct array {
  static_assert(N > 0, "an empty array");

  T& operator[](size_t i) { return _elements[_detail::checked(i, N)]; }
  const T& operator[](size_t i) const { return _elements[_detail::checked(i, N)]; }

  T _elements[N];
};

// As in Metal, there is no unary minus, and no comparison.
template <class T, int C, int R>
struct matrix {
  using _column = vec<T, R>;

  matrix() = default;
  explicit matrix(T diagonal) {
    for (int c = 0; c < C; ++c) {
      for (int r = 0; r < R; ++r) _columns[c]._v[r] = c == r ? diagonal : T(0);
    }
  }
  template <class... Columns, _detail::require<sizeof...(Columns) == C> = 0>
  matrix(Columns... columns) : _columns{columns...} {
    static_assert(((_detail::width<Columns> == R) && ...), "not a column");
  }
  template <class... Scalars, _detail::require<sizeof...(Scalars) == C * R> = 0>
  matrix(Scalars... scalars) {
    const T values[] = {T(scalars)...};
    for (int i = 0; i < C * R; ++i) _columns[i / R]._v[i % R] = values[i];
  }
  template <class U>
  explicit matrix(const matrix<U, C, R>& other) {
    for (int c = 0; c < C; ++c) _columns[c] = _column(other._columns[c]);
  }

  _column& operator[](size_t c) { return _columns[_detail::checked(c, C)]; }
  const _column& operator[](size_t c) const { return _columns[_detail::checked(c, C)]; }

  friend matrix operator+(matrix a, const matrix& b) {
    for (int c = 0; c < C; ++c) a[c] += b[c];
    return a;
  }
  friend matrix operator-(matrix a, const matrix& b) {
    for (int c = 0; c < C; ++c) a[c] -= b[c];
    return a;
  }
  friend matrix operator*(matrix m, T scale) {
    for (int c = 0; c < C; ++c) m[c] *= scale;
    return m;
  }
  friend matrix operator*(T scale, const matrix& m) { return m * scale; }
  matrix& operator+=(const matrix& other) { return *this = *this + other; }
  matrix& operator-=(const matrix& other) { return *this = *this - other; }
  matrix& operator*=(T scale) { return *this = *this * scale; }

  _column _columns[C];
};

template <class T, int C, int R>
matrix<T, R, C> transpose(const matrix<T, C, R>& m) {
  matrix<T, R, C> result;
  for (int i = 0; i < C * R; ++i) result[i % R][i / R] = m[i / R][i % R];
  return result;
}

template <class T, int C, int R>
vec<T, R> operator*(const matrix<T, C, R>& m, vec<T, C> v) {
  vec<T, R> sum = m[0] * v[0];
  for (int c = 1; c < C; ++c) sum += m[c] * v[c];
  return sum;
}

template <class T, int C, int R>
vec<T, C> operator*(vec<T, R> v, const matrix<T, C, R>& m) {
  return transpose(m) * v;
}

template <class T, int C, int R, int K>
matrix<T, C, R> operator*(const matrix<T, K, R>& a, const matrix<T, C, K>& b) {
  matrix<T, C, R> result;
  for (int c = 0; c < C; ++c) result[c] = a * b[c];
  return result;
}

template <class T, int N>
vec<T, N>& operator*=(vec<T, N>& v, const matrix<T, N, N>& m) {
  return v = v * m;
}

template <class T, int N>
T determinant(const matrix<T, N, N>& m) {
  if constexpr (N == 2) {
    return m[0][0] * m[1][1] - m[1][0] * m[0][1];
  } else {
    T sum = 0;
    for (int left_out = 0; left_out < N; ++left_out) {
      matrix<T, N - 1, N - 1> minor;
      for (int c = 0; c < N - 1; ++c) {
        for (int r = 0; r < N - 1; ++r) minor[c][r] = m[c + (c >= left_out)][r + 1];
      }
      sum += T(left_out % 2 ? -1 : 1) * m[left_out][0] * determinant(minor);
    }
    return sum;
  }
}

#define _MATRICES(T, C)             \
  using T##C##x2 = matrix<T, C, 2>; \
  using T##C##x3 = matrix<T, C, 3>; \
  using T##C##x4 = matrix<T, C, 4>;

_MATRICES(half, 2)
_MATRICES(half, 3)
_MATRICES(half, 4)
_MATRICES(float, 2)
_MATRICES(float, 3)
_MATRICES(float, 4)

}  // namespace metal

#endif  // UMBER_TEST_HARNESS_MSL_METAL_AGGREGATES_H_
