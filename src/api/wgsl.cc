// SPDX-License-Identifier: Apache-2.0
//
// Turns the options into changes for the WGSL writer, and checks what comes of them.
#include "src/api/wgsl.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "src/base/out_of_memory.h"
#include "src/reader/text.h"
#include "src/transform/pipeline/overrides.h"
#include "src/writer/wgsl/writer.h"
#include "umber/program.h"

namespace umber {

void PrintWgsl(const ast::Module& module, const ast::Function* entry_point, const Options& options,
               Arena& arena, Diagnostics& diagnostics, Output& output) {
  writer::wgsl::Changes changes;
  changes.bindings = options.bindings;
  changes.rename = options.rename_all || options.minify;
  changes.compact = options.minify;
  if (!options.overrides.empty()) {
    const transform::Overrides overrides(module, options.overrides, arena, diagnostics);
    const std::span<const ast::Value*> values =
        arena.NewArray<const ast::Value*>(module.declarations.size());
    for (const ast::ModuleVariable* variable : module.overrides)
      values[variable->id] = overrides.Known(variable);
    changes.override_values = values;
  }
  if (entry_point != nullptr) {
    const std::string_view name = options.entry_point_name;
    changes.entry_point = entry_point;
    changes.entry_point_name = name.empty() ? entry_point->name : name;
    if (changes.entry_point_name != entry_point->name &&
        !std::ranges::all_of(name, reader::IsAsciiNameByte)) {
      diagnostics.Error(kNowhere, "invalid-option",
                        "an entry point's new name must be an ASCII identifier");
    }
    output.entry_point = changes.entry_point_name;
    output.stage = entry_point->stage;
  }
#ifndef UMBER_NO_WGSL
  if (diagnostics.has_errors()) return;
  output.text = writer::wgsl::Write(module, changes, arena);
#else
  diagnostics.Error(kNowhere, "invalid-option", "this build of Umber has no WGSL writer");
#endif
}

void CheckPrintedWgsl(const ast::Module& module, const Options& options, std::string_view text,
                      Diagnostics& diagnostics) {
  if (options.overrides.empty() && options.bindings.empty() && options.entry_point_name.empty())
    return;
  const Program printed = Program::Parse(text, {module.allowed, options.memory_budget});
  PassOnOutOfMemory(printed.ok(), printed.diagnostics());
  for (const Diagnostic& diagnostic : printed.diagnostics()) {
    if (diagnostic.severity != Severity::kError) continue;
    diagnostics.Error(kNowhere, "invalid-substitution",
                      "with the overrides, bindings and names given, {}",
                      std::string_view(diagnostic.message));
  }
}

}  // namespace umber
