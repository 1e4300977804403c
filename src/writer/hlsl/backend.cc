// SPDX-License-Identifier: Apache-2.0
//
// What HLSL asks of the transform chain.

#include "src/transform/transform.h"
#include "src/writer/hlsl/hlsl_printer.h"
#include "src/writer/hlsl/transforms.h"
#include "src/writer/writer.h"

namespace umber::writer {
namespace hlsl {
namespace {

void CheckShaderModel(Version model, bool fxc, Diagnostics& diagnostics) {
  if (fxc ? model.major == 5 && model.minor <= 1 : model.major == 6 && model.minor <= 6) return;
  diagnostics.Error(kNowhere, "invalid-option", "the shader model must be {}, not {}.{}",
                    fxc ? "5.0 or 5.1 for FXC" : "from 6.0 to 6.6 for DXC", model.major,
                    model.minor);
}

transform::Capabilities CapabilitiesOf(const Options& options, Diagnostics& diagnostics) {
  const bool fxc = options.target == Target::kHlslFxc;
  if (options.hlsl_shader_model) CheckShaderModel(*options.hlsl_shader_model, fxc, diagnostics);

  transform::Capabilities capabilities;
  capabilities.language = builtin::Language::kHlsl;
  capabilities.discard_demotes = !fxc;
  capabilities.uniform_layout = transform::UniformLayout::kNone;
  capabilities.byte_addressed_storage = true;
  capabilities.immediates_are_vectors = true;
  // `inout` ends in a store, which FXC cannot make to just any place.
  capabilities.passes_partial_places = !fxc;
  capabilities.signed_overflow_wraps = fxc;
  capabilities.has_bgra_storage = true;
  capabilities.has_num_workgroups = false;
  capabilities.has_f16_io = options.native_f16_io;
  if (options.hlsl_shader_model == Version{5, 0}) {
    capabilities.slots = transform::SlotModel::kRegisters;
  }
  return capabilities;
}

void AddTransforms(transform::Context& context, transform::Phase phase) {
  const bool fxc = context.options.target == Target::kHlslFxc;
  switch (phase) {
    case transform::Phase::kRobustness:
      if (fxc) AddClampLimits(context);
      break;
    case transform::Phase::kEntryPoint:
      if (fxc) AddFxcRefusals(context);
      AddSystemValues(context);
      break;
    case transform::Phase::kTextures:
      if (fxc) AddStoreFences(context);  // While composites are still stored whole.
      break;
    case transform::Phase::kArithmetic:
      AddOutParameters(context);
      AddEmulatedArithmetic(context);
      if (fxc) AddLaneStores(context);
      break;
    default: break;
  }
}

void Write(const Job& job) { HlslPrinter(job).Write(); }

}  // namespace
}  // namespace hlsl

constinit const Backend kHlsl = {hlsl::CapabilitiesOf, hlsl::Write, hlsl::AddTransforms};

}  // namespace umber::writer
