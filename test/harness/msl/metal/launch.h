// SPDX-License-Identifier: Apache-2.0
//
// Turns a MetalInvocation into a kernel's arguments. This is the harness's, and no part of Metal.
#ifndef UMBER_TEST_HARNESS_MSL_METAL_LAUNCH_H_
#define UMBER_TEST_HARNESS_MSL_METAL_LAUNCH_H_

#include "invocation.h"
#include "vectors.h"

namespace _launch {

static thread_local const MetalInvocation* current;

// Becomes whatever pointer or reference the kernel takes.
struct Pointer {
  template <class T>
  operator T*() const {
    return static_cast<T*>(memory.data);
  }

  MetalInvocation::Memory memory;
};

struct Reference {
  template <class T>
  operator T&() const {
    if (sizeof(T) > memory.size) __builtin_trap();
    return *static_cast<T*>(memory.data);
  }

  MetalInvocation::Memory memory;
};

inline uint Builtin(uint value) { return value; }
inline uint3 Builtin(const uint (&value)[3]) { return {value[0], value[1], value[2]}; }

}  // namespace _launch

#endif  // UMBER_TEST_HARNESS_MSL_METAL_LAUNCH_H_
