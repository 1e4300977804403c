// SPDX-License-Identifier: Apache-2.0

#include "umber/lint.h"

#include <algorithm>
#include <optional>

#include "src/api/compilation.h"
#include "src/lint/lints.h"

namespace umber {
namespace {

Lints RunLints(const Program& program, std::span<const std::string> names) {
  using enum lint::Rule;
  Arena arena(ProgramAccess::OptionsOf(program).memory_budget);
  Diagnostics diagnostics;
  lint::Linter linter = {ProgramAccess::ModuleOf(program), {}, arena, diagnostics};
  for (const std::string& name : names) {
    const auto* found = std::ranges::find(lint::kRuleNames, name);
    if (name == "all") {
      linter.rules.set();
    } else if (found != std::end(lint::kRuleNames)) {
      linter.rules.set(static_cast<size_t>(found - lint::kRuleNames));
    } else {
      return {false, {{Severity::kError, "invalid-option", "there is no lint '" + name + "'"}}};
    }
  }

  // The rows are enough. A whole `syntax::Tree` would take longer than all the lints.
  std::optional<syntax::Index> index;
  if (linter.Wants(kUnreachable) || linter.Wants(kUnused) || linter.Wants(kUnusedBinding)) {
    index.emplace(program, linter.module, ProgramAccess::OptionsOf(program).memory_budget);
    diagnostics.AddFailure(index->arena.Run([&] { syntax::ReadRows(*index); }), index->arena);
    if (diagnostics.has_errors()) return {false, diagnostics.Finish(linter.module.sources)};
  }
  lint::LoweredFacts facts;
  if (linter.Wants(kLoop) || linter.Wants(kWorkgroup)) facts = lint::LowerEntryPoints(program);

  const Failure failure = arena.Run([&] {
    if (index) lint::FindUnreachableCode(linter, *index);
    if (index) lint::FindUnusedDeclarations(linter, *index);
    if (linter.Wants(kPadding)) lint::FindPadding(linter);
    lint::ReportLoweredFacts(linter, facts);
  });
  diagnostics.AddFailure(failure, arena);
  return {!diagnostics.has_errors(), diagnostics.Finish(linter.module.sources)};
}

}  // namespace

std::span<const std::string_view> LintNames() { return lint::kRuleNames; }

Lints Lint(const Program& program, std::span<const std::string> names) {
  return FromValidProgram<Lints>(program, [&] { return RunLints(program, names); });
}

}  // namespace umber
