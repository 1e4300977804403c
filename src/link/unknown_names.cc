// SPDX-License-Identifier: Apache-2.0
//
// Explains a name that nothing binds: it is left out by a condition, out of scope, not imported,
// borrowed from another language, or misspelt.
#include <cstdint>
#include <string_view>

#include "src/base/spelling.h"
#include "src/link/linker.h"
#include "src/resolver/names/habits.h"

namespace umber::link {

void Linker::ReportUnknownName(const Unit& user, const ast::Identifier& name,
                               List<const ast::Declaration*> locals) {
  const std::string_view text = user.symbols().TextOf(name.symbol);
  const Span span =
      user.At({name.span.begin, name.span.begin + static_cast<uint32_t>(text.size())});
  const auto error = [&] {
    return diagnostics_.Error(span, "unknown-name", "unknown name '{}'", text);
  };
  constexpr std::string_view kLeftOut = "with these features, a condition leaves this one out";

  Speller speller(text);
  if (const ast::Declaration* local = name.declaration) {
    error().Note(user.At(local->span), kLeftOut);
    return;
  }
  for (const ast::Declaration* local : locals) {
    if (local->name == text) {
      diagnostics_.Error(span, "unknown-name", "'{}' is not in scope here", text)
          .Note(user.At(local->span),
                "its scope runs from after this declaration to the end of its block");
      return;
    }
    speller.Consider(local->name);
  }
  for (const ast::Declaration* declaration : user.file.module.declarations) {
    if (declaration->name == text) return void(error().Note(user.At(declaration->span), kLeftOut));
    if (!declaration->name.empty() && user.Keeps(declaration->span))
      speller.Consider(declaration->name);
  }
  for (const Import& import : user.file.syntax.imports) {
    if (import.name == name.symbol) return void(error().Note(user.At(import.span), kLeftOut));
    if (import.name != ast::Symbol::kNone && user.Keeps(import.span))
      speller.Consider(user.symbols().TextOf(import.name));
  }
  for (const Unit* unit : modules_.units()) {
    const Item* item = unit->file.parses ? unit->BindingOf(text).item : nullptr;
    if (item == nullptr) continue;
    error().Note(unit->At(item->declaration->span),
                 Modules::Exports(*unit, text) ? "another module declares it here; import it"
                                               : "another module declares it here, as private");
    return;
  }
  for (const Unit* unit : user.wildcard_units) {
    for (const Item& item : unit != nullptr ? unit->items.list() : List<Item>()) {
      if (!item.declaration->name.empty() && unit->VisibilityOf(item) != Visibility::kPrivate)
        speller.Consider(item.declaration->name);
    }
  }
  for (const ast::Predeclared& predeclared : ast::AllPredeclared()) {
    if (predeclared.IsStandard()) speller.Consider(predeclared.name);
  }

  resolver::Habit habit = resolver::FindHabit(text, resolver::Wanted::kCallee);
  if (habit.empty()) habit = resolver::FindHabit(text, resolver::Wanted::kValue);
  if (habit.empty()) habit.replacement = speller.best();
  if (!habit.replacement.empty()) {
    diagnostics_
        .Error(span, "unknown-name", "unknown name '{}'; did you mean '{}'?", text,
               habit.replacement)
        .Fix(span, habit.replacement);
  } else if (!habit.advice.empty()) {
    diagnostics_.Error(span, "unknown-name", "unknown name '{}'; {}", text, habit.advice);
  } else {
    error();
  }
}

}  // namespace umber::link
