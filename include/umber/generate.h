// SPDX-License-Identifier: Apache-2.0
//
// Code for one entry point and one pipeline: WebGPU's create*Pipeline.
#ifndef UMBER_GENERATE_H_
#define UMBER_GENERATE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "umber/diagnostic.h"
#include "umber/export.h"
#include "umber/language.h"
#include "umber/options.h"
#include "umber/program.h"

namespace umber {

enum class SlotKind : uint8_t {
  kUniformBuffer,
  kStorageBuffer,
  kReadOnlyStorageBuffer,
  kTexture,  // In GLSL, combined with `Slot::sampler`.
  kStorageTexture,
  kReadOnlyStorageTexture,
  kSampler,
  kExternalPlane0,
  kExternalPlane1,
  kExternalParameters,
  kImmediates,
  kVertexBuffer,
  kArgumentBuffer,
  kAccelerationStructure,
  kColorInput,  // In SPIR-V, the input attachment of the @color that is `Slot::source.binding`.
};

// Something that the host must bind to run the generated code.
struct Slot {
  SlotKind kind = SlotKind::kUniformBuffer;
  BindingPoint source;                  // In WGSL.
  std::optional<BindingPoint> sampler;  // In WGSL; GLSL only.
  BindingPoint target;                  // In the generated code.
  std::string name;                     // In the generated code.
};

struct Output {
  // If false, the rest is empty but for `diagnostics`. That holds at least one error, unless there
  // was no memory even for an `out-of-memory` diagnostic.
  bool ok = false;
  std::vector<Diagnostic> diagnostics;

  std::vector<uint32_t> spirv;  // For SPIR-V.
  std::string text;             // For the other targets.

  std::string entry_point;  // Its name in the generated code.
  Stage stage = Stage::kNone;
  Version version;  // Of the target language, or the shader model, that the code needs.

  // With overrides substituted.
  std::array<uint32_t, 3> workgroup_size = {};
  uint32_t subgroup_size = 0;  // 0 without @subgroup_size.
  uint64_t workgroup_memory_size = 0;

  std::vector<Slot> slots;
  std::vector<HiddenValue> hidden_values;  // Those that the code reads.
  uint32_t immediate_size = 0;             // 0 if the code has no immediate block.

  bool uses_invariant = false;
  bool uses_vertex_index = false;
  bool uses_instance_index = false;

  // The arguments that DXC, FXC or Metal's compiler must get, as its command line spells them.
  std::vector<std::string> compiler_flags;

  // The optional features that the device must have, as the target's API names them. Sorted.
  std::vector<std::string> device_features;
};

// The same program and options give the same bytes on every run.
UMBER_API Output Generate(const Program& program, const Options& options = {});

struct Outputs {
  bool ok = false;
  std::vector<Diagnostic> diagnostics;  // Of all the entry points, each only once.
  // One for each of `Program::entry_points`, in order. One that was not tried is empty.
  std::vector<Output> outputs;
};

// `Generate` for each entry point, or only for the one that `options` names. It gives up after a
// few have failed. The limits on work and output hold for all of them together.
UMBER_API Outputs GenerateAll(const Program& program, const Options& options = {});

// Gives as `text` the tree that the target's writer would get, in a form like WGSL. With
// `stop_after`, no transform after the one of that name runs. For people: the form of the text and
// the names of the transforms may change.
UMBER_API Output DumpLowered(const Program& program, const Options& options = {},
                             std::string_view stop_after = {});
// The same for each entry point, as `GenerateAll` does it.
UMBER_API Outputs DumpAllLowered(const Program& program, const Options& options = {},
                                 std::string_view stop_after = {});

}  // namespace umber

#endif  // UMBER_GENERATE_H_
