// SPDX-License-Identifier: Apache-2.0
//
// What a module declares and uses, as plain data: enough to make layouts and check pipelines.
// What depends on a pipeline, such as the final workgroup size and the names and slots in generated
// code, is in Generate's Output.
#ifndef UMBER_REFLECTION_H_
#define UMBER_REFLECTION_H_

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "umber/export.h"
#include "umber/generate.h"
#include "umber/language.h"
#include "umber/program.h"

namespace umber {

// A type with its memory layout. Each appears once, after the types that it is made of.
struct TypeInfo {
  enum class Kind : uint8_t {
    kBool,
    kI32,
    kU32,
    kF32,
    kF16,
    kAbstractInt,
    kAbstractFloat,
    kVector,
    kMatrix,
    kArray,
    kStruct,
    kAtomic,
    kBuffer,
    kPointer,
    kTexture,
    kSampler,
    kOther,  // A SPIR-V type that WGSL lacks.
    kI64,
    kU64,
    kF64,
    kBindingArray,
    kSubgroupMatrix,
    kAccelerationStructure,
  };

  // In a structure with no layout, the last three are 0.
  struct Member {
    std::string name;
    uint32_t type = 0;  // In `Reflection::types`.
    uint64_t offset = 0;
    uint64_t size = 0;       // With @size applied.
    uint32_t alignment = 0;  // With @align applied.
  };

  Kind kind = Kind::kOther;
  std::string name;  // As WGSL spells it, such as "array<vec3<f32>, 4>". For people.
  // In bytes; 0 for a type with no layout. An array whose count is not fixed counts as one element,
  // so that a buffer's size is its minimum binding size.
  uint64_t size = 0;
  uint32_t alignment = 0;

  // In `Reflection::types`: a vector's component, a matrix's column, an array's element, or what an
  // atomic holds or a pointer points to.
  std::optional<uint32_t> element;
  // Of components, columns or elements. 0 where the run time or an override decides.
  uint32_t count = 0;
  uint64_t stride = 0;  // From one of them to the next.
  bool count_is_override = false;
  bool row_major = false;  // Only in SPIR-V modules: `stride` is then from row to row.

  std::vector<Member> members;
};

// A var at module scope.
struct VariableInfo {
  enum class Kind : uint8_t {
    kUniformBuffer,
    kStorageBuffer,
    kSampler,
    kComparisonSampler,
    kSampledTexture,
    kMultisampledTexture,
    kDepthTexture,
    kDepthMultisampledTexture,
    kStorageTexture,
    kExternalTexture,
    kImmediate,
    kWorkgroup,
    kPrivate,
    // These two are only in SPIR-V modules.
    kCombinedTextureSampler,
    kOtherResource,
    kAccelerationStructure,
  };
  enum class Access : uint8_t { kRead, kWrite, kReadWrite, kAtomic };
  enum class Dimension : uint8_t { kNone, k1d, k2d, k2dArray, kCube, kCubeArray, k3d };
  enum class SampleType : uint8_t { kNone, kFloat, kSint, kUint, kDepth };

  std::string name;
  Kind kind = Kind::kPrivate;
  uint32_t type = 0;  // In `Reflection::types`.
  Access access = Access::kRead;

  std::optional<BindingPoint> binding;  // Present for resources.
  uint64_t min_binding_size = 0;        // Of a buffer.

  Dimension dimension = Dimension::kNone;
  SampleType sample_type = SampleType::kNone;
  std::string texel_format;  // Of a storage texture: a GPUTextureFormat, such as "rgba8unorm".

  // Of a workgroup array that an override sizes: the count's id under `Options::spec_constants`.
  std::optional<uint32_t> count_spec_id;
  // Of a resource that the reader of SPIR-V had to add: the binding in that module which it serves.
  std::optional<BindingPoint> split_from;
  // Of a binding array, whose elements the other fields describe. 0 if WGSL gives it no size.
  std::optional<uint32_t> binding_array_size;
};

struct OverrideInfo {
  std::string name;
  uint32_t id = 0;
  uint32_t type = 0;  // In `Reflection::types`.
  bool has_explicit_id = false;
  bool has_default = false;
  std::optional<double> default_value;  // Where the default is a const-expression.
  std::optional<uint32_t> spec_id;      // Under `Options::spec_constants`.
};

// A const at module scope.
struct ConstantInfo {
  static constexpr uint32_t kMaxScalars = 4096;

  std::string name;
  uint32_t type = 0;  // In `Reflection::types`.
  // Its scalars in memory order, as WGSL literals with no suffix, so that 64-bit values stay exact.
  // Empty if there are more than kMaxScalars.
  std::vector<std::string> scalars;
};

// A stage input or output, with structs flattened. It has a location or a color, or is a built-in.
struct InterfaceInfo {
  enum class Interpolation : uint8_t { kNone, kPerspective, kLinear, kFlat };
  enum class Sampling : uint8_t { kNone, kCenter, kCentroid, kSample, kFirst, kEither };

  std::string name;   // Of the parameter or member; empty for a bare result.
  uint32_t type = 0;  // In `Reflection::types`.
  TypeInfo::Kind scalar = TypeInfo::Kind::kOther;
  uint32_t components = 1;  // For clip_distances, its length.

  std::optional<uint32_t> location;
  std::optional<uint32_t> blend_src;
  // With defaults applied. kNone unless the value has a location and passes between stages.
  Interpolation interpolation = Interpolation::kNone;
  Sampling sampling = Sampling::kNone;

  std::string builtin;  // As WGSL spells it, such as "frag_depth".
  bool invariant = false;
  std::optional<uint32_t> color;  // Of an input that is fetched from the framebuffer.
};

struct FunctionInfo {
  struct Parameter {
    std::string name;
    uint32_t type = 0;  // In `Reflection::types`.
  };

  std::string name;
  Stage stage = Stage::kNone;
  std::vector<Parameter> parameters;
  std::optional<uint32_t> return_type;  // In `Reflection::types`.

  // Both in `Reflection::variables`, ascending.
  std::vector<uint32_t> direct_variables;  // Those that its body names.
  std::vector<uint32_t> variables;         // Those, and those of all that it calls.

  // Those that are or reach this function: in `Reflection::entry_points`, ascending.
  std::vector<uint32_t> entry_points;
};

struct EntryPointInfo {
  // Both in `Reflection::variables`.
  struct TextureUse {
    uint32_t texture = 0;
    std::optional<uint32_t> sampler;  // Absent for a use with no sampler.

    friend auto operator<=>(const TextureUse&, const TextureUse&) = default;
  };

  std::string name;
  Stage stage = Stage::kNone;  // kNone for a SPIR-V stage that WGSL lacks.
  uint32_t function = 0;       // In `Reflection::functions`.

  // 0 in a dimension that depends on overrides, and outside compute shaders.
  std::array<uint32_t, 3> workgroup_size = {};
  std::optional<uint32_t> subgroup_size;          // 0 if it depends on overrides.
  std::optional<uint64_t> workgroup_memory_size;  // Absent if it depends on overrides.

  std::vector<InterfaceInfo> inputs;
  std::vector<InterfaceInfo> outputs;

  // What it statically uses, ascending.
  std::vector<uint32_t> variables;       // In `Reflection::variables`.
  std::vector<uint32_t> overrides;       // In `Reflection::overrides`.
  std::vector<TextureUse> texture_uses;  // Through parameters too; no storage textures.
  // In `Reflection::variables`: those whose count of levels, or of samples, the code may read. A
  // shader asks for it, or it bounds a level or a sample index that is not the constant 0.
  std::vector<uint32_t> level_count_textures;
  std::vector<uint32_t> sample_count_textures;

  uint32_t immediate_size = 0;
  std::vector<bool> immediate_slots;  // For each four bytes of it, whether they may be read.

  // What WebGPU's compatibility mode refuses.
  bool loads_depth_texture = false;
  bool samples_depth_without_comparison = false;
  bool uses_fine_derivatives = false;
};

// Owns its data, and so may outlive the program. Declarations are in source order.
struct UMBER_API Reflection {
  std::vector<TypeInfo> types;
  std::vector<VariableInfo> variables;
  std::vector<OverrideInfo> overrides;
  std::vector<ConstantInfo> constants;
  std::vector<FunctionInfo> functions;
  std::vector<EntryPointInfo> entry_points;
  // The lists are empty because they would pass the limit in docs/reflection.md, or memory ran out.
  bool too_large = false;
  // For the descriptor map: the specialization constants that set a workgroup size, by axis.
  std::array<std::optional<uint32_t>, 3> workgroup_size_spec_ids = {};

  // These return null if there is none. With no stage, an entry point of any stage matches.
  const FunctionInfo* FindFunction(std::string_view name) const;
  const EntryPointInfo* FindEntryPoint(std::string_view name,
                                       std::optional<Stage> stage = std::nullopt) const;

  // Those of `used`, a list such as `FunctionInfo::variables`, that are of one kind. Empty if
  // memory runs out.
  std::vector<const VariableInfo*> VariablesOfKind(const std::vector<uint32_t>& used,
                                                   VariableInfo::Kind kind) const;
};

// Empty unless the program is `ok`.
UMBER_API Reflection Reflect(const Program& program);

// In the form of docs/reflection.schema.json. If `generated[i]` is `ok`, the names and slots in it
// are written with entry point i. Empty if memory runs out.
UMBER_API std::string FormatReflectionJson(const Reflection& reflection,
                                           std::span<const Output> generated = {});

// The resources of each compute entry point, in the CSV form of clspv: see docs/descriptor-map.md.
// Empty if memory runs out.
UMBER_API std::string FormatDescriptorMap(const Reflection& reflection);

// The descriptor map, in `Output::text`, of the SPIR-V that `options` give. It reads their
// `entry_point`, which may be empty for all, and their `bindings`.
UMBER_API Output GenerateDescriptorMap(const Reflection& reflection, const Options& options);

}  // namespace umber

#endif  // UMBER_REFLECTION_H_
