// SPDX-License-Identifier: Apache-2.0

#include "src/resolver/names/names.h"

#include <algorithm>

#include "src/ast/names/symbol.h"
#include "src/ast/parts.h"
#include "src/base/spelling.h"
#include "src/resolver/names/habits.h"

namespace umber::resolver {
namespace {

using ast::DeclarationKind;
using ast::Denotes;

// The context that a name best fits.
Wanted FitOf(DeclarationKind kind) {
  if (kind == DeclarationKind::kFunction) return Wanted::kCallee;
  return kind <= DeclarationKind::kParameter ? Wanted::kValue : Wanted::kType;
}

Wanted FitOf(Denotes denotes) {
  switch (denotes) {
    case Denotes::kAddressSpace: return Wanted::kAddressSpace;
    case Denotes::kAccess: return Wanted::kAccess;
    case Denotes::kTexelFormat: return Wanted::kTexelFormat;
    case Denotes::kBuiltinFunction: return Wanted::kCallee;
    case Denotes::kConstant: return Wanted::kValue;
    default: return Wanted::kType;
  }
}

bool Fits(Wanted fit, Wanted wanted) {
  return fit == wanted || (fit == Wanted::kType && wanted == Wanted::kCallee);
}

std::string_view DescribeDenoted(Denotes denotes) {
  if (denotes == Denotes::kMatrixComponent) return "the component of a subgroup matrix";
  if (denotes == Denotes::kMajorness) return "the layout of a subgroup matrix";
  return denotes == Denotes::kBuiltinFunction ? "a builtin function"
                                              : DescribeWanted(FitOf(denotes));
}

std::string_view NearestName(std::string_view typed, Wanted wanted,
                             List<const ast::Variable*> locals, const ast::Module& module) {
  Speller speller(typed);
  if (wanted == Wanted::kValue) {
    for (size_t i = locals.size(); i-- > 0;) speller.Consider(locals[i]->name);
    speller.Consider("true");
    speller.Consider("false");
  }
  for (const ast::Declaration* declaration : module.declarations) {
    if (!declaration->name.empty() && Fits(FitOf(declaration->kind), wanted)) {
      speller.Consider(declaration->name);
    }
  }
  for (const ast::Predeclared& predeclared : ast::AllPredeclared()) {
    const bool is_offered = predeclared.IsStandard() ||
                            (predeclared.extension && module.used.Has(*predeclared.extension));
    if (is_offered && Fits(FitOf(predeclared.denotes), wanted)) {
      speller.Consider(predeclared.name);
    }
  }
  return speller.best();
}

// The first declaration of `symbol` in a part of a function, or null.
const ast::Variable* FindLocal(const ast::Expression*, ast::Symbol) { return nullptr; }
const ast::Variable* FindLocal(const ast::Statement* statement, ast::Symbol symbol) {
  const auto* declare = statement->If<ast::Declare>();
  if (declare != nullptr && declare->variable->symbol == symbol) return declare->variable;
  const ast::Variable* found = nullptr;
  ast::ForEachPart(*statement, [&](const auto* part) {
    if (found == nullptr) found = FindLocal(part, symbol);
  });
  return found;
}

// A guess reads the whole module, so in a huge one only the first few errors get one.
bool MayGuess(const ast::Module& module, const Diagnostics& diagnostics) {
  constexpr uint64_t kMostBytesRead = uint64_t{32} << 20;
  // A tree that was built may have no text.
  const size_t bytes = std::max<size_t>(
      module.sources.next_offset() - module.sources.files().size(), module.declarations.size());
  return !diagnostics.full() && uint64_t{diagnostics.error_count()} * bytes <= kMostBytesRead;
}

}  // namespace

std::string_view DescribeWanted(Wanted wanted) {
  constexpr std::string_view kDescriptions[] = {
      "a value", "a type", "a function", "an address space", "an access mode", "a texel format"};
  return ast::NameOf(kDescriptions, wanted);
}

std::string_view DescribeKind(DeclarationKind kind) {
  constexpr std::string_view kDescriptions[] = {"a 'var'",       "a 'let'",      "a 'const'",
                                                "an 'override'", "a parameter",  "a function",
                                                "a structure",   "a type alias", "an assertion"};
  return ast::NameOf(kDescriptions, kind);
}

void ReportUnknownName(const ast::Identifier& name, Wanted wanted, const ast::Function* function,
                       List<const ast::Variable*> locals, const ast::Module& module,
                       Diagnostics& diagnostics) {
  constexpr std::string_view kNouns[] = {"name",          "type",        "function",
                                         "address space", "access mode", "texel format"};
  const std::string_view noun = ast::NameOf(kNouns, wanted);
  const std::string_view text = module.symbols->TextOf(name.symbol);
  // Without its template list.
  const Span span = Head(name.span, text.size());
  const bool guesses = MayGuess(module, diagnostics);
  const bool searches = guesses && wanted == Wanted::kValue && function != nullptr;
  if (const ast::Variable* local = searches ? FindLocal(function->body, name.symbol) : nullptr) {
    diagnostics.Error(span, "unknown-name", "'{}' is not in scope here", text)
        .Note(local->span, "its scope runs from after this declaration to the end of its block");
    return;
  }

  Habit habit;
  if (guesses) {
    habit = FindHabit(text, wanted);
    if (habit.empty()) habit.replacement = NearestName(text, wanted, locals, module);
  }

  if (!habit.replacement.empty()) {
    diagnostics
        .Error(span, "unknown-name", "unknown {} '{}'; did you mean '{}'?", noun, text,
               habit.replacement)
        .Fix(span, habit.replacement);
  } else if (!habit.advice.empty()) {
    diagnostics.Error(span, "unknown-name", "unknown {} '{}'; {}", noun, text, habit.advice);
  } else {
    diagnostics.Error(span, "unknown-name", "unknown {} '{}'", noun, text);
  }
}

void ReportWrongKind(const ast::Identifier& name, Wanted wanted, const ast::Module& module,
                     Diagnostics& diagnostics) {
  const std::string_view text = module.symbols->TextOf(name.symbol);
  const Denotes denotes = module.symbols->PredeclaredOf(name.symbol).denotes;
  const ast::Declaration* declared = name.declaration;
  Report report = diagnostics.Error(
      name.span, "wrong-kind-of-name", "'{}' is {}, not {}", text,
      declared != nullptr ? DescribeKind(declared->kind) : DescribeDenoted(denotes),
      DescribeWanted(wanted));
  if (declared != nullptr && denotes != Denotes::kNothing) {
    report.Note(declared->span, "this declaration hides the predeclared '{}', which is {}", text,
                DescribeDenoted(denotes));
  } else if (declared != nullptr) {
    report.Note(declared->span, "'{}' is declared here", text);
  }
  const Wanted fit = declared != nullptr ? FitOf(declared->kind) : FitOf(denotes);
  if (wanted == Wanted::kValue && Fits(fit, Wanted::kCallee)) {
    report.Note(name.span, "to {}, write '{}(...)'",
                fit == Wanted::kType ? "make a value of it" : "call it", text);
  }
}

}  // namespace umber::resolver
