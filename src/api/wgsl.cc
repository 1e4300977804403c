// SPDX-License-Identifier: Apache-2.0
//
// Turns the options into changes, and prints the module that comes of them.
#include "src/api/wgsl.h"

#include <algorithm>
#include <string_view>

#include "src/ast/names/predeclared.h"
#include "src/reader/text.h"
#include "src/resolver/resolve.h"
#include "src/transform/pipeline/overrides.h"
#include "src/writer/wgsl/printer.h"

namespace umber {
namespace {

void CheckEntryPointName(std::string_view name, Diagnostics& diagnostics) {
  if (!std::ranges::all_of(name, reader::IsAsciiNameByte)) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "an entry point's new name must be an ASCII identifier");
  } else if (reader::IsDigit(name[0]) || name.starts_with("__") ||
             ast::FindPredeclared(name).keyword != ast::Keyword::kNone) {
    diagnostics.Error(kNowhere, "invalid-substitution",
                      "an entry point cannot be named '{}', which is not a WGSL identifier", name);
  }
}

}  // namespace

List<const ast::Value*> ConvertOverrides(const ast::Module& module,
                                         std::span<const OverrideValue> values, Arena& arena,
                                         Diagnostics& diagnostics) {
  if (values.empty()) return {};
  const transform::Overrides overrides(module, values, arena, diagnostics);
  const auto converted = arena.NewArray<const ast::Value*>(module.declarations.size());
  for (const ast::ModuleVariable* variable : module.overrides) {
    converted[variable->id] = overrides.Known(variable);
  }
  return converted;
}

bool ApplyChanges(const ast::Module& module, const copy::Changes& changes, ast::Module& changed,
                  Arena& arena, Diagnostics& diagnostics) {
  if (diagnostics.has_errors()) return false;
  diagnostics.ReportErrorsAs("invalid-substitution",
                             "with the overrides, bindings and names given, ");
  copy::CopyWithChanges(module, changes, changed, arena, diagnostics);
  return true;
}

void PrintWgsl(const ast::Module& module, const ast::Function* entry_point, const Options& options,
               Arena& arena, Diagnostics& diagnostics, Output& output) {
  copy::Changes changes = {
      .entry_point = entry_point,
      .override_values = ConvertOverrides(module, options.overrides, arena, diagnostics),
      .bindings = options.bindings,
      .rename = options.rename_all || options.minify};
  if (entry_point != nullptr) {
    if (!options.entry_point_name.empty() && options.entry_point_name != entry_point->name) {
      changes.entry_point_name = options.entry_point_name;
      CheckEntryPointName(changes.entry_point_name, diagnostics);
    }
    output.entry_point =
        changes.entry_point_name.empty() ? entry_point->name : changes.entry_point_name;
    output.stage = entry_point->stage;
  }

  // Leaving declarations out and giving short names cannot make a module invalid.
  const bool needs_check =
      !options.overrides.empty() || !options.bindings.empty() || !changes.entry_point_name.empty();
  const bool needs_copy = needs_check || changes.rename || entry_point != nullptr;
  ast::Module changed(arena);
  changed.sources = module.sources;
  changed.allowed = module.allowed;
  changed.dialect = module.dialect;
  if (needs_copy && ApplyChanges(module, changes, changed, arena, diagnostics) && needs_check) {
    diagnostics.DropWarnings();  // The program has them already.
    resolver::Resolve(changed, {}, arena, diagnostics);
  }
  if (diagnostics.has_errors()) return;
#ifndef UMBER_NO_WGSL
  using writer::wgsl::Layout;
  output.text = writer::wgsl::Print(needs_copy ? changed : module,
                                    options.minify ? Layout::kCompact : Layout::kReadable, arena);
#else
  diagnostics.Error(kNowhere, "invalid-option", "this build of Umber has no WGSL writer");
#endif
}

}  // namespace umber
