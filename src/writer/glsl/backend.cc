// SPDX-License-Identifier: Apache-2.0
//
// The GLSL back end: what the language can do, and the transforms and printer that write it.

#include <algorithm>

#include "src/writer/glsl/printer.h"
#include "src/writer/glsl/transforms/transforms.h"
#include "src/writer/writer.h"

namespace umber::writer {
namespace glsl {
namespace {

void CheckOptions(const Options& options, Diagnostics& diagnostics) {
  const Language language(options);
  constexpr uint32_t kVersions[] = {300, 310, 320, 450, 460};
  if (std::ranges::find(kVersions, language.number) == std::end(kVersions) ||
      (options.glsl_desktop && language.IsEs())) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "the GLSL version must be 300, 310 or 320 for ES, or 450 or 460 for desktop");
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
  // NVIDIA's compiler miscounts `for (uint i = 3u; i < 4u; i = i - 1u)`.
  capabilities.counters_may_wrap = false;
  capabilities.immediates_are_vectors = true;
  capabilities.slots = transform::SlotModel::kLinked;
  capabilities.has_f16_io = false;
  capabilities.gl_clip_space = true;
  return capabilities;
}

constexpr auto kOrder = transform::OrderWith({
    // The clamps of texel accesses ask for counts too.
    {"texture-counts",
     AddTextureCounts,
     {.after = {"texel-clamps"}, .before = {"combined-samplers"}}},
    // It needs the planes of external textures.
    {"combined-samplers",
     AddCombinedSamplers,
     {.after = {"external-textures"}, .before = {"texture-calls"}}},
    // No texture builtin is left after it, and its arithmetic needs lowering.
    {"texture-calls", AddTextureCalls, {.after = {"bgra-storage"}, .before = {"uniform-loads"}}},
    // Expansions use the builtins that it defines.
    {"webgl-builtins", AddWebGlBuiltins, {.after = {"builtin-expansions"}}},
    // It takes the builtins that are left.
    {"glsl-builtins", AddBuiltinCalls, {.after = {"webgl-builtins"}}},
});

void Write(const Job& job) { Printer(job).PrintShader(); }

}  // namespace
}  // namespace glsl

const Backend kGlsl = {glsl::CapabilitiesOf, glsl::Write, glsl::kOrder};

}  // namespace umber::writer
