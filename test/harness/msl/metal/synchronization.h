// SPDX-License-Identifier: Apache-2.0
//
// Metal's atomics and barriers, and its SIMD-group functions, which are declared but never run.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_SYNCHRONIZATION_H_
#define UMBER_TEST_HARNESS_MSL_METAL_SYNCHRONIZATION_H_

#include "functions.h"
#include "launch.h"

namespace metal {

template <class T>
struct atomic {
  atomic() = default;
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;

  T _value;
};
using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;
using atomic_ulong = atomic<ulong>;

enum memory_order { memory_order_relaxed };

#define _ATOMIC_UPDATE(T, name, builtin)                                             \
  inline T atomic_##name##_explicit(volatile atomic<T>* object, T x, memory_order) { \
    return builtin(&object->_value, x, __ATOMIC_RELAXED);                            \
  }
#define _ATOMICS(T)                                                                               \
  inline T atomic_load_explicit(const volatile atomic<T>* object, memory_order) {                 \
    return __atomic_load_n(&object->_value, __ATOMIC_RELAXED);                                    \
  }                                                                                               \
  inline void atomic_store_explicit(volatile atomic<T>* object, T x, memory_order) {              \
    __atomic_store_n(&object->_value, x, __ATOMIC_RELAXED);                                       \
  }                                                                                               \
  inline bool atomic_compare_exchange_weak_explicit(volatile atomic<T>* object, T* expected, T x, \
                                                    memory_order, memory_order) {                 \
    return __atomic_compare_exchange_n(&object->_value, expected, x, false, __ATOMIC_RELAXED,     \
                                       __ATOMIC_RELAXED);                                         \
  }                                                                                               \
  _ATOMIC_UPDATE(T, exchange, __atomic_exchange_n)                                                \
  _ATOMIC_UPDATE(T, fetch_add, __atomic_fetch_add)                                                \
  _ATOMIC_UPDATE(T, fetch_sub, __atomic_fetch_sub)                                                \
  _ATOMIC_UPDATE(T, fetch_and, __atomic_fetch_and)                                                \
  _ATOMIC_UPDATE(T, fetch_or, __atomic_fetch_or)                                                  \
  _ATOMIC_UPDATE(T, fetch_xor, __atomic_fetch_xor)                                                \
  _ATOMIC_UPDATE(T, fetch_max, __atomic_fetch_max)                                                \
  _ATOMIC_UPDATE(T, fetch_min, __atomic_fetch_min)
_EACH_INTEGER(_ATOMICS)

// These two are all that Metal can do with 64 bits.
inline void atomic_max_explicit(volatile atomic_ulong* object, ulong x, memory_order) {
  __atomic_fetch_max(&object->_value, x, __ATOMIC_RELAXED);
}
inline void atomic_min_explicit(volatile atomic_ulong* object, ulong x, memory_order) {
  __atomic_fetch_min(&object->_value, x, __ATOMIC_RELAXED);
}

enum class mem_flags { mem_none = 0, mem_device = 1, mem_threadgroup = 2, mem_texture = 4 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }

inline void threadgroup_barrier(mem_flags) { _launch::current->wait(_launch::current->barrier); }

class simd_vote {
 public:
  using vote_t = ulong;
  explicit operator vote_t() const;
};

simd_vote simd_ballot(bool);
bool simd_all(bool);
bool simd_any(bool);
bool simd_is_first();

// Metal deduces the type of the value, so an argument is never converted.
#define _SIMD(name, condition, ...)                     \
  template <class T, _detail::require<(condition)> = 0> \
  T name(T, ##__VA_ARGS__);

namespace _detail {

template <class T>
constexpr bool is_integer<vec<T, 2>> = is_integer<T>;
template <class T>
constexpr bool is_integer<vec<T, 3>> = is_integer<T>;
template <class T>
constexpr bool is_integer<vec<T, 4>> = is_integer<T>;

template <class T>
constexpr bool is_number = __is_arithmetic(T) && !__is_same(T, bool);
template <class T, int N>
constexpr bool is_number<vec<T, N>> = is_number<T>;

}  // namespace _detail

_SIMD(simd_and, _detail::is_integer<T>)
_SIMD(simd_or, _detail::is_integer<T>)
_SIMD(simd_xor, _detail::is_integer<T>)
_SIMD(simd_broadcast_first, _detail::is_number<T>)
_SIMD(simd_max, _detail::is_number<T>)
_SIMD(simd_min, _detail::is_number<T>)
_SIMD(simd_sum, _detail::is_number<T>)
_SIMD(simd_product, _detail::is_number<T>)
_SIMD(simd_prefix_exclusive_sum, _detail::is_number<T>)
_SIMD(simd_prefix_inclusive_sum, _detail::is_number<T>)
_SIMD(simd_prefix_exclusive_product, _detail::is_number<T>)
_SIMD(simd_prefix_inclusive_product, _detail::is_number<T>)
_SIMD(simd_broadcast, _detail::is_number<T>, ushort)
_SIMD(simd_shuffle, _detail::is_number<T>, ushort)
_SIMD(simd_shuffle_down, _detail::is_number<T>, ushort)
_SIMD(simd_shuffle_up, _detail::is_number<T>, ushort)
_SIMD(simd_shuffle_xor, _detail::is_number<T>, ushort)
_SIMD(quad_broadcast, _detail::is_number<T>, ushort)
_SIMD(quad_shuffle_xor, _detail::is_number<T>, ushort)

}  // namespace metal

#endif  // UMBER_TEST_HARNESS_MSL_METAL_SYNCHRONIZATION_H_
