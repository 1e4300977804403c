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
  // FXC would keep the guards of both copies.
  capabilities.copies_loops = !fxc;
  capabilities.uniform_layout = transform::UniformLayout::kNone;
  capabilities.byte_addressed_storage = true;
  capabilities.immediates_are_vectors = true;
  // `inout` ends in a store, which FXC cannot make to just any place.
  capabilities.passes_partial_places = !fxc;
  capabilities.signed_overflow_wraps = fxc;
  capabilities.has_bgra_storage = true;
  capabilities.has_num_workgroups = false;
  capabilities.has_f16_io = options.native_f16_io;
  capabilities.has_buffer_arrays = !fxc;
  capabilities.has_unsized_arrays = !fxc;
  if (options.hlsl_shader_model == Version{5, 0}) {
    capabilities.slots = transform::SlotModel::kRegisters;
  }
  return capabilities;
}

template <transform::AddTransform* Add>
void ForFxc(transform::Context& context) {
  if (context.options.target == Target::kHlslFxc) Add(context);
}

template <transform::AddTransform* Add>
void ForDxc(transform::Context& context) {
  if (context.options.target == Target::kHlsl) Add(context);
}

// Each clause takes one of FXC's 64 levels of nesting, which callers and callees share.
void AddShortChains(transform::Context& context) {
  text::AddElseIfChainsWith(context, context.options.target == Target::kHlslFxc ? 12 : 32);
}

constexpr text::ConstantRules kConstants = {.largest_inline = 256, .has_literals = false};

// clang-format off
constexpr auto kOrder = transform::OrderWith({
    // It must see only the author's operations, and its guards come from the usual transforms.
    {"kept-guards", ForFxc<AddKeptGuards>, {.before = {"index-clamps", "integer-guards"}}},
    // It must see the subgroup inputs before they are replaced, and calls before they are expanded.
    {"fxc-refusals", ForFxc<AddFxcRefusals>, {.before = {"system-values", "builtin-expansions"}}},
    // It replaces inputs before they become variables, those that other transforms ask for too.
    {"system-values", AddSystemValues,
     {.after = {"stage-inputs"}, .before = {"interface-variables"}}},
    // It counts a composite as one store, and the fence belongs inside a helper invocation's guard.
    {"store-fences", ForFxc<AddStoreFences>,
     {.after = {"helper-invocations"}, .before = {"uniform-loads", "aggregate-access"}}},
    // It takes the loads of atomics, which the shared transform would make atomic operations.
    {"uniform-atomics", ForFxc<AddUniformAtomics>, {.before = {"uniform-loads"}}},
    // It must see every access to workgroup memory, while atomics are still WGSL's.
    {"workgroup-words", AddWorkgroupWords,
     {.after = {"workgroup-zeroing", "uniform-loads", "uniform-atomics"},
      .before = {"aggregate-access"}}},
    // Expansions make logarithms and conversions. A conversion's clamp must not fold either.
    {"opaque-floats", ForDxc<AddOpaqueFloats>,
     {.after = {"builtin-expansions"}, .before = {"integer-guards"}}},
    // The atomics and size queries must have their final places.
    {"out-parameters", AddOutParameters, {.after = {"word-access", "buffer-sizes"}}},
    // Expansions and guards make the operations that it spells out.
    {"emulated-arithmetic", AddEmulatedArithmetic,
     {.after = {"builtin-expansions", "integer-guards"}}},
    // It must see every texel access, and the arithmetic that expansions make.
    {"native-types", AddNativeTypes, {.after = {"texel-clamps", "builtin-expansions"}}},
    // Word access and wrapping make bitcasts.
    {"wide-bitcasts", text::AddWideBitcasts, {.after = {"word-access", "signed-wrapping"}}},
    // It must see every clamp's limit, and the `trunc` of `%` and of `modf`.
    {"fxc-arithmetic", ForFxc<AddFxcArithmetic>, {.after = {"emulated-arithmetic"}}},
    // The copies back from reference arguments may store to a component.
    {"lane-stores", ForFxc<AddLaneStores>, {.after = {"reference-arguments"}}},
    // The declaration that it makes does not fit in the header of a loop.
    {"unused-results", ForFxc<AddUnusedResults>, {.before = {"continuing-blocks"}}},
    // Loads from buffers, atomics and frexp all construct arrays or structures.
    {"constructors", AddConstructors,
     {.after = {"aggregate-access", "out-parameters", "emulated-arithmetic"}}},
    // The constants that it declares must keep their braces, and not become calls.
    {"named-constants", text::AddNamedConstants<kConstants>, {.after = {"constructors"}}},
    // A loop that has got a bound needs nothing more. It goes by the header of a `for`.
    {"opaque-counts", ForDxc<AddOpaqueCounts>,
     {.after = {"loop-bounds"}, .before = {"continuing-blocks"}}},
    // The next one turns `continue` into `break`, which must not be inside a switch.
    {"switch-continues", text::AddSwitchContinues, {.before = {"continuing-blocks"}}},
    // It needs each loop in its final form.
    {"continuing-blocks", text::AddContinuingBlocks, {.after = {"loop-bounds"}}},
    // The loop that it makes must hold no `continue`, and must keep its `break if`.
    {"switches-as-ifs", ForFxc<AddSwitchesAsIfs>,
     {.after = {"switch-continues", "continuing-blocks"}}},
    // These two measure the code in its final form.
    {"deep-expressions", text::AddDeepExpressions<64>, {.after = {"switches-as-ifs"}}},
    {"else-if-chains", AddShortChains, {.after = {"deep-expressions"}}},
    // It knows no `switch`, and takes out the loops that others make to run once.
    {"structured-jumps", ForFxc<AddStructuredJumps>,
     {.after = {"switches-as-ifs", "continuing-blocks", "else-if-chains"}}},
    // It knows only the jumps that are left.
    {"racing-stores", ForFxc<AddRacingStores>, {.after = {"structured-jumps"}}},
    // The one before it follows conditions as they were written.
    {"opaque-conditions", ForFxc<AddOpaqueConditions>, {.after = {"racing-stores"}}},
    // These two judge the code that FXC will get.
    {"derivative-operands", ForFxc<AddDerivativeOperands>, {.after = {"structured-jumps"}}},
    {"fxc-limits", ForFxc<AddFxcLimits>, {.after = {"racing-stores"}}},
});
// clang-format on

void Write(const Job& job) { Printer(job).Write(); }

}  // namespace
}  // namespace hlsl

constinit const Backend kHlsl = {hlsl::CapabilitiesOf, hlsl::Write, hlsl::kOrder};

}  // namespace umber::writer
