// SPDX-License-Identifier: Apache-2.0
//
// What HLSL asks of the transform chain.

#include "src/transform/transform.h"
#include "src/writer/hlsl/printer.h"
#include "src/writer/hlsl/transforms/transforms.h"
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

template <void (*Add)(transform::Context&)>
void ForFxc(transform::Context& context) {
  if (context.options.target == Target::kHlslFxc) Add(context);
}

constexpr auto kOrder = transform::OrderWith({
    // It mends the clamps, and should see little else.
    {"clamp-limits",
     ForFxc<AddClampLimits>,
     {.after = {"index-clamps", "texel-clamps"}, .before = {"workgroup-zeroing"}}},
    // An error must name what the author wrote, not what it is expanded to.
    {"fxc-refusals", ForFxc<AddFxcRefusals>, {.before = {"interface-variables"}}},
    // It replaces inputs before they become variables.
    {"system-values",
     AddSystemValues,
     {.after = {"stage-inputs"}, .before = {"interface-variables"}}},
    // It needs composites to be stored whole.
    {"store-fences", ForFxc<AddStoreFences>, {.before = {"uniform-loads", "aggregate-access"}}},
    // The atomics and size queries must have their final places.
    {"out-parameters", AddOutParameters, {.after = {"word-access", "buffer-sizes"}}},
    // Expansions and guards make the operations that it spells out.
    {"emulated-arithmetic",
     AddEmulatedArithmetic,
     {.after = {"builtin-expansions", "integer-guards"}}},
    // Any transform may store to a component.
    {"lane-stores", ForFxc<AddLaneStores>, {.after = {"value-indexing"}}},
});

void Write(const Job& job) { HlslPrinter(job).Write(); }

}  // namespace
}  // namespace hlsl

constinit const Backend kHlsl = {hlsl::CapabilitiesOf, hlsl::Write, hlsl::kOrder};

}  // namespace umber::writer
