// SPDX-License-Identifier: Apache-2.0
//
// Each transform copies the program's tree with one change, and resolves the copy.
#include "umber/transforms.h"

#include <optional>

#include "absl/functional/function_ref.h"
#include "src/api/program_data.h"
#include "src/api/wgsl.h"
#include "src/copy/changes.h"

namespace umber {
namespace {

using copy::Changes;

// `choose` may report errors.
Program Transform(const Program& program, absl::FunctionRef<Changes(Arena&, Diagnostics&)> choose,
                  Derivation derivation = Derivation::kChanged) {
  const auto fill = [&](ast::Module& changed, Arena& arena, Diagnostics& diagnostics) {
    const bool is_made = ApplyChanges(ProgramAccess::ModuleOf(program), choose(arena, diagnostics),
                                      changed, arena, diagnostics);
    return is_made ? std::optional(ast::Omissions()) : std::nullopt;
  };
  return ProgramAccess::Derive(program, fill, derivation);
}

}  // namespace

Program Clone(const Program& program) {
  return Transform(program, [](Arena&, Diagnostics&) { return Changes(); }, Derivation::kClone);
}

Program SingleEntryPoint(const Program& program, std::string_view entry_point) {
  return Transform(program, [&](Arena&, Diagnostics& diagnostics) {
    // `Generate` takes no name to mean the only entry point, but here it is a mistake.
    if (entry_point.empty()) {
      diagnostics.Error(kNowhere, "unknown-entry-point", "the entry point's name is empty");
      return Changes();
    }
    return Changes{.entry_point =
                       ProgramAccess::SelectEntryPoint(program, entry_point, diagnostics)};
  });
}

Program SubstituteOverrides(const Program& program, std::span<const OverrideValue> values) {
  return Transform(program, [&](Arena& arena, Diagnostics& diagnostics) {
    const ast::Module& module = ProgramAccess::ModuleOf(program);
    return Changes{.override_values = ConvertOverrides(module, values, arena, diagnostics)};
  });
}

Program RemapBindings(const Program& program, std::span<const BindingMapping> bindings) {
  return Transform(program, [&](Arena&, Diagnostics&) { return Changes{.bindings = bindings}; });
}

Program RenameAll(const Program& program) {
  return Transform(program, [](Arena&, Diagnostics&) { return Changes{.rename = true}; });
}

}  // namespace umber
