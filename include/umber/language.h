// SPDX-License-Identifier: Apache-2.0
//
// The few WGSL concepts that the rest of the API speaks of.
#ifndef UMBER_LANGUAGE_H_
#define UMBER_LANGUAGE_H_

#include <compare>
#include <cstdint>

namespace umber {

enum class Stage : uint8_t { kNone, kVertex, kFragment, kCompute };

// A @group and a @binding; in generated code, a set or space and a binding, register or index.
struct BindingPoint {
  uint32_t group = 0;
  uint32_t binding = 0;

  friend auto operator<=>(const BindingPoint&, const BindingPoint&) = default;
};

// WGSL's enable-extensions and language extensions. New ones are added at the end.
enum class Extension : uint8_t {
  // Turned on by `enable`.
  kF16,
  kClipDistances,
  kDualSourceBlending,
  kSubgroups,
  kPrimitiveIndex,
  kSubgroupSizeControl,
  kAtomicVec2uMinMax,
  // Available without a directive; `requires` documents their use.
  kReadonlyAndReadwriteStorageTextures,
  kPacked4x8IntegerDotProduct,
  kUnrestrictedPointerParameters,
  kPointerCompositeAccess,
  kUniformBufferStandardLayout,
  kSubgroupId,
  kSubgroupUniformity,
  kTextureAndSamplerLet,
  kTextureFormatsTier1,
  kLinearIndexing,
  kImmediateAddressSpace,
  kFragmentDepth,
  kBufferView,
  kSwizzleAssignment,
  // Those of native engines, in docs/extensions.md. Only the first needs no `enable`.
  kSizedBindingArray,
  kWgpuBindingArray,
  kWgpuRayQuery,
  kSubgroupMatrix,
  kChromiumSubgroupMatrix,
  kShaderInt64,
  kShaderF64,
  kTextureAtomic,
  kBarycentricCoord,
  kViewInstancing,
  kDrawIndex,
  kEarlyDepthTest,
  kFramebufferFetch,
};

// Whose WGSL a module is written in.
enum class Dialect : uint8_t {
  kWebGpu,
  // Allows and turns on what naga takes with no directive, and only warns of what it lets pass.
  kWgpu,
};

class ExtensionSet {
 public:
  // What a module may use unless the caller says otherwise. It is fixed: an extension that a later
  // release adds is not in it.
  static constexpr ExtensionSet Default() {
    ExtensionSet set;
    set.bits_ = 2 * Bit(Extension::kSwizzleAssignment) - 1;
    return set;
  }
  // This includes those that later releases add.
  static constexpr ExtensionSet All() {
    ExtensionSet all;
    all.bits_ = ~uint64_t{0};
    return all;
  }

  constexpr bool Has(Extension extension) const { return (bits_ & Bit(extension)) != 0; }
  constexpr ExtensionSet& Add(Extension extension) {
    bits_ |= Bit(extension);
    return *this;
  }
  constexpr ExtensionSet& Remove(Extension extension) {
    bits_ &= ~Bit(extension);
    return *this;
  }

  friend bool operator==(const ExtensionSet&, const ExtensionSet&) = default;

 private:
  static constexpr uint64_t Bit(Extension extension) {
    return uint64_t{1} << static_cast<unsigned>(extension);
  }

  uint64_t bits_ = 0;
};

}  // namespace umber

#endif  // UMBER_LANGUAGE_H_
