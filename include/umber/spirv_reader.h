// SPDX-License-Identifier: Apache-2.0
//
// The choices that `Program::FromSpirv` cannot make from a module alone. See docs/spirv-input.md.
#ifndef UMBER_SPIRV_READER_H_
#define UMBER_SPIRV_READER_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/language.h"
#include "umber/program.h"

namespace umber {

struct SpirvOptions {
  struct ImageFormat {
    std::optional<BindingPoint> binding;  // Without one, it is for every image not named.
    std::string format;                   // As WGSL spells it, such as "rgba8unorm".
  };
  struct SpecConstant {
    uint32_t id = 0;
    double value = 0;
  };

  ParseOptions parse = {};

  // Negates the y of a vertex shader's position: it points down in Vulkan, and up in WebGPU.
  bool flip_y = false;
  // Makes the push constants a uniform buffer, in place of immediate data.
  std::optional<BindingPoint> push_constant_buffer = {};
  // For the storage images that declare no format.
  std::vector<ImageFormat> image_formats = {};
  // These are depth textures even if the module never compares with them.
  std::vector<BindingPoint> depth_textures = {};
  // These become constants with the given values, and not overrides.
  std::vector<SpecConstant> spec_constants = {};

  // A sampler that must be added for binding B is at B plus this, in the same group. A comparison
  // sampler is at B plus twice this.
  uint32_t sampler_binding_offset = 300;
  // Element I of an array of resources at binding B is at B plus I times this.
  uint32_t array_binding_stride = 16;
};

struct SpirvOptionResult {
  bool ok = false;
  std::vector<Diagnostic> diagnostics = {};  // Empty if memory ran out.
};

// Sets an option, or adds to a list: ("flip_y", "true"), ("image_format", "0:2=rgba8unorm").
[[nodiscard]] UMBER_API SpirvOptionResult SetSpirvOption(SpirvOptions& options,
                                                         std::string_view name,
                                                         std::string_view value);

}  // namespace umber

#endif  // UMBER_SPIRV_READER_H_
