// SPDX-License-Identifier: Apache-2.0
//
// The tables that describe a module to the runtime, and the arguments of a call.
#ifndef UMBER_SRC_HOST_RUNTIME_TABLES_H_
#define UMBER_SRC_HOST_RUNTIME_TABLES_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "src/host/runtime/interface.h"

namespace umber_runtime {

using umber_host::Buffer;
using umber_host::Error;
using umber_host::Threads;

// A view of a constant array.
template <typename T>
class List {
 public:
  constexpr List() = default;
  template <std::size_t kSize>
  constexpr List(const T (&items)[kSize]) : items_(items), size_(kSize) {}

  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  std::size_t size() const { return size_; }
  const T& operator[](std::size_t index) const { return items_[index]; }

 private:
  const T* items_ = nullptr;
  std::size_t size_ = 0;
};

struct Binding {
  // Uniform and immediate data is passed by value, and goes in the runtime's own buffer.
  bool IsData() const { return layout.buffer.hasDynamicOffset; }
  bool IsWritten() const { return layout.buffer.type == WGPUBufferBindingType_Storage; }
  bool IsReadOnlyStorage() const {
    return layout.buffer.type == WGPUBufferBindingType_ReadOnlyStorage;
  }
  bool IsCallersBuffer() const { return !IsData() && (IsWritten() || IsReadOnlyStorage()); }

  const char* name;
  std::size_t argument;
  std::uint32_t group;
  WGPUBindGroupLayoutEntry layout;
};

template <typename Layout>
constexpr Binding Bind(const char* name, std::size_t argument, std::uint32_t group,
                       std::uint32_t binding, WGPUShaderStage visibility,
                       Layout WGPUBindGroupLayoutEntry::* field, Layout layout) {
  WGPUBindGroupLayoutEntry entry = {};
  entry.binding = binding;
  entry.visibility = visibility;
  entry.*field = layout;
  return {name, argument, group, entry};
}

// Two arguments that are used together.
struct Sampling {
  std::size_t texture;
  std::size_t sampler;
};

struct Override {
  const char* name;
  const char* key;  // What WebGPU knows it by.
  bool has_default;
  std::optional<double> value;  // The one that the class was generated with.
};

// One operation of the integer expressions that give workgroup sizes.
struct Step {
  enum Op {
    kUnknown,
    kConstant,
    kOverride,
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kRemainder,
    kShiftLeft,
    kShiftRight,
    kAnd,
    kOr,
    kXor,
    kMin,
    kMax,
  };

  Op op;
  // Two earlier steps. A constant has its value on the left. An override has its index there, and
  // its default on the right.
  std::int64_t left;
  std::int64_t right;
  bool is_signed;
};

struct Module {
  const char* name;
  List<const char*> source;  // In pieces, since compilers limit the length of a literal.
  List<Override> overrides;
  List<Step> steps;
};

struct Workgroup {
  std::uint32_t size[3];   // With the overrides that the class was generated with; 0 if unknown.
  std::uint64_t bytes;     // Likewise.
  std::uint32_t steps[3];  // Those that give the size with any overrides.
};

// The shaders of a compute or render pipeline.
struct Shaders {
  const Module* module;
  const char* entry_point;
  const char* fragment;    // May be null.
  List<Binding> bindings;  // By group, then by binding.
  List<Sampling> samplings;
  List<std::uint32_t> overrides;  // Those of the module that it uses.
  Workgroup workgroup;
  std::uint64_t vertex_stride;
  List<umber_host::VertexAttribute> attributes;
};

struct Argument {
  Argument(Buffer value) : range(value) {}
  Argument(WGPUTextureView value) : view(value) {}
  Argument(umber_host::SampledTexture value) : view(value.view), format(value.format) {}
  Argument(WGPUSampler value) : sampler(value) {}
  Argument(const void* value) : data(value) {}

  Buffer range;
  WGPUTextureView view = nullptr;
  WGPUTextureFormat format = WGPUTextureFormat_Undefined;
  WGPUSampler sampler = nullptr;
  const void* data = nullptr;
};

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_TABLES_H_
