// SPDX-License-Identifier: Apache-2.0
//
// The GLSL back end: what the language can do, and the transforms and printer that write it.

#include <algorithm>

#include "src/writer/glsl/printer.h"
#include "src/writer/glsl/transforms/transforms.h"
#include "src/writer/text/transforms/transforms.h"
#include "src/writer/writer.h"

namespace umber::writer {
namespace glsl {
namespace {

void CheckOptions(const Options& options, Diagnostics& diagnostics) {
  const Language language(options);
  constexpr uint32_t kVersions[] = {300, 310, 320, 330, 400, 410, 420, 430, 440, 450, 460};
  if (std::ranges::find(kVersions, language.number) == std::end(kVersions) ||
      (options.glsl_desktop && language.IsEs())) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "the GLSL version must be 300, 310 or 320 for ES, or 330 or 400 to 460 for "
                      "desktop");
  }
  for (const CombinedSampler& combined : options.combined_samplers) {
    if (!combined.name.empty() && !text::IsPlainName(combined.name)) {
      diagnostics.Error(kNowhere, "invalid-option",
                        "the name of the combined sampler at unit {} is not a GLSL identifier",
                        combined.unit);
    }
  }
}

transform::Capabilities CapabilitiesOf(const Options& options, Diagnostics& diagnostics) {
  CheckOptions(options, diagnostics);
  transform::Capabilities capabilities;
  capabilities.language = builtin::Language::kGlsl;
  capabilities.immediates_are_vectors = true;
  capabilities.slots = transform::SlotModel::kLinked;
  // NVIDIA can lose what a function writes to a part, and a part of a flat type is no place. An
  // `inout` argument is copied anyway.
  capabilities.passes_partial_places = false;
  capabilities.packs_2x16_norm = Language(options).Has(kPackingFunctions);
  capabilities.has_f16_io = false;
  capabilities.gl_clip_space = true;
  return capabilities;
}

constexpr text::ConstantRules kConstants = {.largest_inline = 64, .has_zero = false};

// clang-format off
constexpr auto kOrder = transform::OrderWith({
    // It needs the position as GL has it, and inputs and outputs that are not yet variables.
    {"linear-interpolation", AddLinearInterpolation,
     {.after = {"stage-inputs", "stage-outputs"}, .before = {"interface-variables"}}},
    // The clamps of texel accesses ask for counts too, and it must know the author's texture.
    {"texture-counts", AddTextureCounts,
     {.after = {"texel-clamps"}, .before = {"combined-samplers"}}},
    // It must see every call on a sampled texture, and the planes of external ones.
    {"combined-samplers", AddCombinedSamplers,
     {.after = {"external-textures", "sampling-clamps"}, .before = {"texture-calls"}}},
    // No transform may make a texture call after it, and its conversions need their guards.
    {"texture-calls", AddTextureCalls,
     {.after = {"bgra-storage"}, .before = {"builtin-expansions", "integer-guards"}}},
    // Word access must see the representation that it chooses.
    {"flat-uniforms", AddFlatUniforms, {.before = {"aggregate-access", "word-access"}}},
    // Word access and wrapping make bitcasts.
    {"wide-bitcasts", text::AddWideBitcasts, {.after = {"word-access", "signed-wrapping"}}},
    // The expansion of `quantizeToF16` packs.
    {"half-packing", AddHalfPacking, {.after = {"builtin-expansions"}}},
    // An older version lacks the `ldexp` that it calls.
    {"top-exponents", AddTopExponents, {.before = {"newer-builtins", "glsl-builtins"}}},
    // Expansions and guards use the builtins that it defines.
    {"newer-builtins", AddNewerBuiltins, {.after = {"builtin-expansions", "integer-guards"}}},
    // It would spell as GLSL's own the builtins that an older version lacks.
    {"glsl-builtins", AddBuiltinCalls, {.after = {"half-packing", "newer-builtins"}}},
    // It must see the loads and stores of matrices that argument copies and split composites make.
    {"matrix-access", AddMatrixAccess, {.after = {"reference-arguments", "aggregate-access"}}},
    // It clears a variable where it lies, which is cheaper than a copy from a function.
    {"zeroing-loops", transform::AddZeroingLoops, {.before = {"named-constants"}}},
    // Any transform may use a constant, as workgroup zeroing does.
    {"named-constants", text::AddNamedConstants<kConstants>, {.after = {"workgroup-zeroing"}}},
    // No transform may take a part of a flat type after it.
    {"flat-types", AddFlatTypes, {.after = {"reference-arguments", "named-constants"}}},
    // It takes the loops that have kept their conditions.
    {"receding-counters", AddRecedingCounters,
     {.after = {"loop-bounds"}, .before = {"continuing-blocks"}}},
    // The next one turns `continue` into `break`, which must not be inside a switch.
    {"switch-continues", text::AddSwitchContinues, {.before = {"continuing-blocks"}}},
    // It needs each loop in its final form.
    {"continuing-blocks", text::AddContinuingBlocks, {.after = {"loop-bounds"}}},
    // Any transform may deepen an expression. WebGL counts the statements around it as well.
    {"deep-expressions", text::AddDeepExpressions<64>, {.after = {"continuing-blocks"}}},
    // It needs the conditions in their final form.
    {"else-if-chains", text::AddElseIfChains<32>, {.after = {"deep-expressions"}}},
});
// clang-format on

void Write(const Job& job) { Printer(job).PrintShader(); }

}  // namespace
}  // namespace glsl

constinit const Backend kGlsl = {glsl::CapabilitiesOf, glsl::Write, glsl::kOrder};

}  // namespace umber::writer
