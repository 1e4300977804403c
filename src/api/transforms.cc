// SPDX-License-Identifier: Apache-2.0
//
// Each transform prints the program with one change, and parses the text.
#include "umber/transforms.h"

#include <utility>

#include "src/api/program_data.h"
#include "umber/generate.h"

namespace umber {
namespace {

Program ParseLike(const Program& program, std::string_view source) {
  return Program::Parse(source, {.allowed_extensions = ProgramAccess::ModuleOf(program).allowed});
}

Program Reprint(const Program& program, Options& options) {
  if (!program.ok()) return program;
  options.target = Target::kWgsl;
  Output output = Generate(program, options);
  return output.ok ? ParseLike(program, output.text)
                   : ProgramAccess::Failed(std::move(output.diagnostics));
}

}  // namespace

Program Clone(const Program& program) {
  return program.ok() ? ParseLike(program, program.source()) : program;
}

Program SingleEntryPoint(const Program& program, std::string_view entry_point) {
  Options options;
  // To `Generate`, no name would mean the whole module.
  options.entry_point = entry_point.empty() ? " " : entry_point;
  return Reprint(program, options);
}

Program SubstituteOverrides(const Program& program, std::span<const OverrideValue> values) {
  Options options;
  options.overrides.assign(values.begin(), values.end());
  return Reprint(program, options);
}

Program RemapBindings(const Program& program, std::span<const BindingMapping> bindings) {
  Options options;
  options.bindings.assign(bindings.begin(), bindings.end());
  return Reprint(program, options);
}

Program RenameAll(const Program& program) {
  Options options;
  options.rename_all = true;
  return Reprint(program, options);
}

}  // namespace umber
