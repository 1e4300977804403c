// SPDX-License-Identifier: Apache-2.0

#include "umber/msl_module.h"

#include <algorithm>
#include <utility>

#include "src/api/compilation.h"
#include "src/batch/batch.h"

namespace umber {
namespace {

MslModule RefuseMslModule(const char* reason) {
  return {.diagnostics = {{Severity::kError, "invalid-option", reason}}};
}

#ifdef UMBER_NO_MSL
MslModule JoinEntryPoints(const Program&, const Options&) {
  return RefuseMslModule("this build of Umber has no writer for the target");
}
#else
MslModule JoinEntryPoints(const Program& program, Options options) {
  if (!options.entry_point_name.empty() && options.entry_point.empty() &&
      ProgramAccess::ModuleOf(program).entry_points.size() > 1) {
    return RefuseMslModule(
        "the entry points of one file cannot all have the name 'entry_point_name'");
  }
  options.target = Target::kMsl;
  Outputs parts = GenerateEach(program, options, {writer::WriteMslModulePart});
  MslModule module = {.ok = parts.ok, .diagnostics = std::move(parts.diagnostics)};
  if (!module.ok) return module;

  for (const Output& part : parts.outputs) {
    module.version = std::max(module.version, part.version);
    for (const std::string& flag : part.compiler_flags) {
      if (std::ranges::count(module.compiler_flags, flag) == 0)
        module.compiler_flags.push_back(flag);
    }
  }
  writer::WriteMslFileHead(options, module.compiler_flags,
                           [&](std::string_view text) { module.text += text; });
  std::string_view separator;
  for (Output& part : parts.outputs) {
    if (part.ok)
      module.text.append(std::exchange(separator, "\n")).append(std::exchange(part.text, {}));
  }
  module.outputs = std::move(parts.outputs);
  return module;
}
#endif

}  // namespace

MslModule GenerateMslModule(const Program& program, const Options& options) {
  return FromValidProgram<MslModule>(program, [&] { return JoinEntryPoints(program, options); });
}

}  // namespace umber
