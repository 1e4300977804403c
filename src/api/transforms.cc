// SPDX-License-Identifier: Apache-2.0
//
// Each transform prints the program with one change, and parses the text.
#include "umber/transforms.h"

#include <utility>

#include "absl/functional/function_ref.h"
#include "src/api/program_data.h"
#include "src/base/out_of_memory.h"
#include "umber/generate.h"

namespace umber {
namespace {

Program ParseLike(const Program& program, std::string_view source) {
  return Program::Parse(source, {.allowed_extensions = ProgramAccess::ModuleOf(program).allowed});
}

Program Reprint(const Program& program, absl::FunctionRef<void(Options&)> ask_for_change) {
  if (!program.ok()) return program;
  const auto reprint = [&] {
    Options options = {.target = Target::kWgsl};
    ask_for_change(options);
    Output output = Generate(program, options);
    if (output.ok) return ParseLike(program, output.text);
    if (output.diagnostics.empty()) return ProgramAccess::OutOfMemory();
    return ProgramAccess::Failed(std::move(output.diagnostics));
  };
  return GuardMemory(reprint, ProgramAccess::OutOfMemory);
}

}  // namespace

Program Clone(const Program& program) {
  return program.ok() ? ParseLike(program, program.source()) : program;
}

Program SingleEntryPoint(const Program& program, std::string_view entry_point) {
  return Reprint(program, [&](Options& options) {
    // To `Generate`, no name would mean the whole module.
    options.entry_point = entry_point.empty() ? " " : entry_point;
  });
}

Program SubstituteOverrides(const Program& program, std::span<const OverrideValue> values) {
  return Reprint(program,
                 [&](Options& options) { options.overrides.assign(values.begin(), values.end()); });
}

Program RemapBindings(const Program& program, std::span<const BindingMapping> bindings) {
  return Reprint(program, [&](Options& options) {
    options.bindings.assign(bindings.begin(), bindings.end());
  });
}

Program RenameAll(const Program& program) {
  return Reprint(program, [&](Options& options) { options.rename_all = true; });
}

}  // namespace umber
