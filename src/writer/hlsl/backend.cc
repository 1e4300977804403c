// SPDX-License-Identifier: Apache-2.0
//
// The HLSL back end: what the language can do, and the transforms and printer that write it.

#include "src/transform/transform.h"
#include "src/writer/hlsl/printer.h"
#include "src/writer/hlsl/transforms/transforms.h"
#include "src/writer/text/transforms/transforms.h"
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

template <transform::AddTransform* Add>
void ForFxc(transform::Context& context) {
  if (context.options.target == Target::kHlslFxc) Add(context);
}

constexpr text::ConstantRules kConstants = {.largest_inline = 256, .has_literals = false};

// clang-format off
constexpr auto kOrder = transform::OrderWith({
    // It must see the subgroup inputs before they are replaced, and calls before they are expanded.
    {"fxc-refusals", ForFxc<AddFxcRefusals>, {.before = {"system-values", "builtin-expansions"}}},
    // It replaces inputs before they become variables, those that other transforms ask for too.
    {"system-values", AddSystemValues,
     {.after = {"stage-inputs"}, .before = {"interface-variables"}}},
    // It counts a composite as one store, and the fence belongs inside a helper invocation's guard.
    {"store-fences", ForFxc<AddStoreFences>,
     {.after = {"helper-invocations"}, .before = {"uniform-loads", "aggregate-access"}}},
    // It must see every clamp.
    {"clamp-limits", ForFxc<AddClampLimits>,
     {.after = {"index-clamps", "texel-clamps", "external-textures", "word-access"}}},
    // The atomics and size queries must have their final places.
    {"out-parameters", AddOutParameters, {.after = {"word-access", "buffer-sizes"}}},
    // Expansions and guards make the operations that it spells out.
    {"emulated-arithmetic", AddEmulatedArithmetic,
     {.after = {"builtin-expansions", "integer-guards"}}},
    // The copies back from reference arguments may store to a component.
    {"lane-stores", ForFxc<AddLaneStores>, {.after = {"reference-arguments"}}},
    // Loads from buffers, atomics and frexp all construct arrays or structures.
    {"constructors", AddConstructors,
     {.after = {"aggregate-access", "out-parameters", "emulated-arithmetic"}}},
    // The constants that it declares must keep their braces, and not become calls.
    {"named-constants", text::AddNamedConstants<kConstants>, {.after = {"constructors"}}},
    // The next one turns `continue` into `break`, which must not be inside a switch.
    {"switch-continues", text::AddSwitchContinues, {.before = {"continuing-blocks"}}},
    // It needs each loop in its final form.
    {"continuing-blocks", text::AddContinuingBlocks, {.after = {"loop-bounds"}}},
    // The loop that it makes must hold no `continue`, and must keep its `break if`.
    {"default-only-switches", ForFxc<AddDefaultOnlySwitches>,
     {.after = {"switch-continues", "continuing-blocks"}}},
});
// clang-format on

void Write(const Job& job) { Printer(job).Write(); }

}  // namespace
}  // namespace hlsl

constinit const Backend kHlsl = {hlsl::CapabilitiesOf, hlsl::Write, hlsl::kOrder};

}  // namespace umber::writer
