// SPDX-License-Identifier: Apache-2.0

#include "src/writer/hlsl/compiler_flags.h"

#include <string>
#include <vector>

namespace umber::writer::hlsl {

void SetCompilerFlags(const Job& job, bool uses_f16) {
  using enum transform::Workaround;
  const transform::WorkaroundSet needs = job.lowered.workarounds;
  std::vector<std::string>& flags = job.output.compiler_flags;
  constexpr size_t kMostFlags = 6;
  flags.reserve(kMostFlags);
  const auto add = [&](std::string_view flag) { flags.emplace_back(flag); };

  if (needs.Has(kIeeeStrictness)) add("-Gis");
  if (job.options.target == Target::kHlslFxc) {
    // Higher levels take longer, and drivers optimize the bytecode anyway.
    return add(needs.Has(kUnoptimizedFxc) ? "-Od" : "-O0");
  }
  if (uses_f16) add("-enable-16bit-types");
  if (needs.Has(kSkipLoopExitPass)) {
    add("-opt-disable");
    add("structurize-loop-exits-for-unroll");
  }
  if (needs.Has(kSkipGvnPass) && job.output.version < Version{6, 6}) {
    add("-opt-disable");
    add("gvn");
  }
}

}  // namespace umber::writer::hlsl
