// SPDX-License-Identifier: Apache-2.0
//
// What Metal can do, and the options that only it has.

#include "src/writer/msl/printer.h"
#include "src/writer/msl/transforms/transforms.h"
#include "src/writer/text/transforms/transforms.h"

namespace umber::writer {
namespace msl {
namespace {

constexpr Version kMslVersions[] = {{2, 3}, {2, 4}, {3, 0}, {3, 1}, {3, 2}};

void CheckMslOptions(const Options& options, Diagnostics& diagnostics) {
  bool known = false;
  for (const Version version : kMslVersions) known |= version == options.msl_version;
  if (!known) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "the MSL version is 2.3, 2.4, 3.0, 3.1 or 3.2, not {}.{}",
                      options.msl_version.major, options.msl_version.minor);
  }
  uint32_t indices = 0;
  for (const ArgumentBuffer& buffer : options.argument_buffers) {
    if (buffer.index >= kBufferIndices || (indices >> buffer.index & 1) != 0) {
      diagnostics.Error(kNowhere, "invalid-option",
                        "the argument buffer of group {} needs an index of its own below {}",
                        buffer.group, kBufferIndices);
      return;
    }
    indices |= 1U << buffer.index;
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
  metal.passes_partial_places = false;  // No reference to a float3 binds to a packed member.
  metal.has_bgra_storage = true;
  metal.signed_overflow_wraps = false;
  metal.slots = transform::SlotModel::kFlat;
  return metal;
}

constexpr auto kOrder = transform::OrderWith({
    // It needs the final set of buffers, and the sizes that they ask for.
    {"metal-bindings",
     AddMetalBindings,
     {.after = {"buffer-sizes"}, .before = {"builtin-expansions"}}},
    // The arithmetic that it makes needs its guards.
    {"metal-builtins", AddMetalBuiltins, {.before = {"builtin-expansions"}}},
    // Several drivers get `continue` in a `switch` wrong.
    {"switch-continues", text::AddSwitchContinues},
    // It expects no `continue` in a `switch`.
    {"continuing-blocks", text::AddContinuingBlocks, {.after = {"switch-continues"}}},
});

void WriteMsl(const Job& job) {
  job.output.version = kMslVersions[0];
  Printer(job).Write();
}

}  // namespace
}  // namespace msl

const Backend kMsl = {msl::MetalCapabilities, msl::WriteMsl, msl::kOrder};

}  // namespace umber::writer
