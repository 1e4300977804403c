// SPDX-License-Identifier: Apache-2.0
//
// What the host must bind and supply to run the code in an integration header.
#ifndef UMBER_SRC_HOST_RUNTIME_SLOTS_H_
#define UMBER_SRC_HOST_RUNTIME_SLOTS_H_

#include <cstdint>

#ifndef UMBER_HOST_SLOT_TYPES
#define UMBER_HOST_SLOT_TYPES
namespace umber_host {

// Their enumerators are those of Umber's own enums of these names.
enum class SlotKind : int;
enum class HiddenKind : int;

struct BindingPoint {
  std::uint32_t group;
  std::uint32_t binding;
};

struct Slot {
  SlotKind kind;
  BindingPoint source;  // In WGSL.
  BindingPoint target;  // In the code.
  const char* name;     // In the code.
  bool has_sampler;     // In GLSL, a texture is combined with a sampler.
  BindingPoint sampler;
};

// A value that the host puts in the immediate block.
struct HiddenValue {
  HiddenKind kind;
  std::uint32_t offset;
  BindingPoint resource;  // In WGSL, for the kinds that speak of one.
};

}  // namespace umber_host
#endif  // UMBER_HOST_SLOT_TYPES

#endif  // UMBER_SRC_HOST_RUNTIME_SLOTS_H_
