// SPDX-License-Identifier: Apache-2.0
//
// What Metal can do, the options that only it has, and the order of its transforms.

#include <algorithm>

#include "src/writer/msl/printer.h"
#include "src/writer/msl/transforms/transforms.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer {
namespace msl {
namespace {

constexpr Version kMslVersions[] = {{2, 3}, {2, 4}, {3, 0}, {3, 1}, {3, 2}};

void CheckMslOptions(const Options& options, Diagnostics& diagnostics) {
  if (std::ranges::count(kMslVersions, options.msl_version) == 0) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "the MSL version is 2.3, 2.4, 3.0, 3.1 or 3.2, not {}.{}",
                      options.msl_version.major, options.msl_version.minor);
  }
  uint32_t taken = 0;  // A bit for each buffer index.
  for (const ArgumentBuffer& buffer : options.argument_buffers) {
    if (buffer.index >= kBufferIndices || (taken >> buffer.index & 1) != 0) {
      diagnostics.Error(kNowhere, "invalid-option",
                        "the argument buffer of group {} needs an index of its own below {}",
                        buffer.group, kBufferIndices);
      return;
    }
    taken |= 1U << buffer.index;
  }
}

transform::Capabilities MetalCapabilities(const Options& options, Diagnostics& diagnostics) {
  CheckMslOptions(options, diagnostics);
  transform::Capabilities metal;
  metal.language = builtin::Language::kMsl;
  metal.discard_demotes = options.native_discard;
  metal.uniform_layout = transform::UniformLayout::kAny;
  metal.whole_buffer_values = true;
  metal.offsets_buffers = true;
  metal.knows_buffer_sizes = false;
  metal.passes_partial_places = false;  // A float3& cannot refer to a packed_float3.
  metal.has_bgra_storage = true;
  metal.signed_overflow_wraps = false;
  metal.slots = transform::SlotModel::kFlat;
  metal.has_color_inputs = true;
  return metal;
}

// clang-format off
constexpr auto kOrder = transform::OrderWith({
    // It asks for a stage input.
    {"ballot-masks", AddBallotMasks, {.before = {"interface-variables"}}},
    // It splits the store to an output, which must be a variable by then.
    {"clip-distances", AddClipDistances, {.after = {"interface-variables"}}},
    // It must see every load and store of workgroup memory, and atomics before they are spelled.
    {"workgroup-bool-as-u32", AddWorkgroupBoolAsU32,
     {.after = {"uniform-loads", "word-access"}, .before = {"metal-builtins"}}},
    // The copies back from reference arguments may store to a component.
    {"bool-component-by-select", AddBoolComponentBySelect, {.after = {"reference-arguments"}}},
    // These three must see the operations that expansions and guards make.
    {"clamp-by-min-max", AddClampByMinMax,
     {.after = {"integer-guards"}, .before = {"scalar-min-max"}}},
    {"tanh-in-f32", AddTanhInF32, {.after = {"builtin-expansions"}}},
    {"opaque-dividend", AddOpaqueDividend, {.after = {"integer-guards"}}},
    // It takes texture calls once they are guarded, and those that other transforms make.
    {"metal-builtins", AddMetalBuiltins,
     {.after = {"texel-clamps", "helper-invocations", "external-textures", "sampling-clamps"}}},
    // It takes the accesses that have their guards.
    {"simdgroup-matrices", AddSimdgroupMatrices, {.after = {"subgroup-matrices"}}},
    // A table that is indexed would be built anew at each use. Any transform may make a constant.
    {"named-constants", text::AddNamedConstants<text::ConstantRules{.largest_inline = 256}>,
     {.after = {"builtin-expansions"}, .before = {"globals"}}},
    // Several drivers get `continue` in a `switch` wrong. The exits of loops are all there by now.
    {"switch-continues", text::AddSwitchContinues,
     {.after = {"loop-bounds", "helper-invocations"}}},
    // It needs each `switch` in its final form.
    {"switch-returns", AddSwitchReturns, {.after = {"switch-continues"}}},
    // It expects no `continue` in a `switch`.
    {"continuing-blocks", text::AddContinuingBlocks, {.after = {"switch-continues"}}},
    // The planes and parameters of an external texture go with its group.
    {"argument-buffers", AddArgumentBuffers, {.after = {"external-textures"}}},
    // It needs the final type of each buffer, and leaves an initializer that only `globals` takes.
    {"dynamic-offsets", AddDynamicOffsets, {.after = {"word-access"}, .before = {"globals"}}},
    // Metal's compiler takes brackets 256 deep. These two must see all that the others have made.
    {"deep-expressions", text::AddDeepExpressions<64>, {.after = {"continuing-blocks"}}},
    {"else-if-chains", AddShortChains, {.after = {"deep-expressions"}}},
    // It counts the braces of the final statements.
    {"brace-limit", AddBraceLimit, {.after = {"else-if-chains"}}},
    // It must be last: any other transform may add a module variable, or a use of one, or a call.
    {"globals", AddGlobals},
});
// clang-format on
static_assert(kOrder.back().name == "globals");

// By default Metal's compiler assumes that no value is a NaN or infinite, which would let it drop
// the guards of conversions. The relaxed mode keeps those, and allows all else that WGSL does.
void DescribeCompile(const Job& job) {
  Output& output = job.output;
  output.version = kMslVersions[0];  // The printer raises it if the shader needs more.
  output.compiler_flags.emplace_back(
      job.options.msl_version >= kMathModeVersion ? "-fmetal-math-mode=relaxed" : "-fno-fast-math");
  if (output.uses_invariant) output.compiler_flags.emplace_back("-fpreserve-invariance");
}

void WriteMsl(const Job& job) {
  DescribeCompile(job);
  Printer(job).WriteFile();
}

}  // namespace
}  // namespace msl

const Backend kMsl = {msl::MetalCapabilities, msl::WriteMsl, msl::kOrder};

void WriteMslFileHead(const Options& options, const std::vector<std::string>& compiler_flags,
                      absl::FunctionRef<void(std::string_view)> append) {
  append("// Compile with");
  for (const std::string_view flag : compiler_flags) {
    append(" ");
    append(flag);
  }
  // The test lets older compilers take the code, which needs no newer version for anything else.
  if (options.msl_version >= msl::kMathModeVersion) {
    append("\n#if __METAL_VERSION__ >= 320\n#pragma METAL fp math_mode(relaxed)\n#endif");
  }
  append("\n#include <metal_stdlib>\nusing namespace metal;\n\n");
}

void WriteMslModulePart(const Job& job) {
  msl::DescribeCompile(job);
  msl::Printer(job).WritePart();
}

}  // namespace umber::writer
