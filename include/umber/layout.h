// SPDX-License-Identifier: Apache-2.0
//
// WebGPU's pipeline layouts: made for shaders, or checked against them and a device's limits.
// This is in the part `pipeline`, but for the two readers of JSON, which are in `options_file`.
#ifndef UMBER_LAYOUT_H_
#define UMBER_LAYOUT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/options.h"
#include "umber/program.h"
#include "umber/reflection.h"

namespace umber {

// A GPUProgrammableStage.
struct PipelineStage {
  Program program;
  std::string entry_point = {};  // May be empty if the program has just one that fits.
  std::vector<OverrideValue> overrides = {};
};

// A GPUBindGroupLayoutEntry.
struct BindingLayout {
  enum class Kind : uint8_t {
    kUniformBuffer,
    kStorageBuffer,
    kReadOnlyStorageBuffer,
    kFilteringSampler,
    kNonFilteringSampler,
    kComparisonSampler,
    kTexture,
    kStorageTexture,
    kExternalTexture,
    kAccelerationStructure,
  };
  enum class SampleType : uint8_t { kFloat, kUnfilterableFloat, kDepth, kSint, kUint };

  // The bits of `visibility`, as in GPUShaderStage.
  static constexpr uint32_t kVertex = 1;
  static constexpr uint32_t kFragment = 2;
  static constexpr uint32_t kCompute = 4;

  uint32_t binding = 0;
  uint32_t visibility = 0;
  Kind kind = Kind::kUniformBuffer;

  // Of a buffer.
  bool has_dynamic_offset = false;
  uint64_t min_binding_size = 0;

  // Of a texture.
  SampleType sample_type = SampleType::kFloat;
  bool multisampled = false;
  // Of a texture or a storage texture.
  VariableInfo::Dimension view_dimension = VariableInfo::Dimension::k2d;
  // Of a storage texture.
  VariableInfo::Access access = VariableInfo::Access::kWrite;
  std::string format = {};  // A GPUTextureFormat.

  // Of a binding array. 0 where the shader gives no size, and the host must choose one.
  std::optional<uint32_t> binding_array_size = {};

  friend bool operator==(const BindingLayout&, const BindingLayout&) = default;
};

struct BindGroupLayout {
  std::vector<BindingLayout> entries;  // In a layout that Umber made, by ascending binding.
};

struct Limit {
  std::string name;  // As in GPUSupportedLimits, such as "maxBindGroups".
  uint64_t value = 0;
};

struct PipelineLayout {
  std::vector<BindGroupLayout> bind_group_layouts;  // By @group. One that is unused is empty.
  uint32_t immediate_size = 0;
  // By default, one buffer with the attributes packed in order of location.
  std::vector<VertexBuffer> vertex_buffers;
  // If false, the layout says nothing of them, and a pipeline that is given it gets the default.
  bool has_vertex_buffers = true;

  // What to ask of the adapter. A layout that is given to be checked need not have these.
  std::vector<std::string> required_features;  // GPUFeatureNames, sorted.
  std::vector<Limit> required_limits;          // Those that must be above their defaults.
};

struct DeviceLimits {
  // WebGPU's compatibility mode, which has lower defaults and more rules.
  bool compatibility = false;
  std::vector<Limit> limits = {};  // One that is not listed has its default.
};

struct LayoutOptions {
  // What WGSL cannot say. A sampler that is used with one of these textures is non-filtering.
  std::vector<BindingPoint> unfilterable_textures = {};
  std::vector<BindingPoint> dynamic_buffers = {};

  // If set, the shaders are checked against it, and it takes the place of the default layout.
  std::optional<PipelineLayout> layout = {};
  // If set, what passes these limits is an error.
  std::optional<DeviceLimits> limits = {};
};

struct LayoutOutput {
  bool ok = false;
  std::vector<Diagnostic> diagnostics;
  PipelineLayout layout;  // Empty unless `ok`.
};

// The layout of one entry point of any stage, or of a vertex and a fragment stage, in that order.
// It makes the checks of umber/pipeline.h, but generates no code. An override needs a value only if
// `options.limits` is set; without one, the limits that it decides are left out. Each of
// `overrides` goes to the stages that declare it and give it no value of their own.
UMBER_API LayoutOutput GenerateLayout(std::span<const PipelineStage> stages,
                                      const LayoutOptions& options = {},
                                      std::span<const OverrideValue> overrides = {});

// One layout that serves every entry point of the module. It has vertex buffers only if no two
// vertex stages read one location as different types. An override applies wherever it is used.
UMBER_API LayoutOutput GenerateModuleLayout(const Program& program,
                                            const LayoutOptions& options = {},
                                            std::span<const OverrideValue> overrides = {});

// The checks of `GenerateLayout` for each entry point alone, until one fails. It gives no layout.
// Here and in `GenerateModuleLayout`, the limit on work holds for all the entry points together.
UMBER_API LayoutOutput CheckEachLayout(const Program& program, const LayoutOptions& options,
                                       std::span<const OverrideValue> overrides = {});

// In the spelling of WebGPU's JavaScript API: see docs/layouts.md. Empty if memory runs out.
UMBER_API std::string FormatLayoutJson(const PipelineLayout& layout);

// Reads what `FormatLayoutJson` writes. A member that is left out has WebGPU's default.
UMBER_API LayoutOutput ReadLayoutJson(std::string_view json);

struct LimitsFile {
  bool ok = false;
  std::vector<Diagnostic> diagnostics;
  DeviceLimits limits;
};

// Reads a GPUSupportedLimits, which may also have "featureLevel": "compatibility".
UMBER_API LimitsFile ReadLimitsJson(std::string_view json);

}  // namespace umber

#endif  // UMBER_LAYOUT_H_
