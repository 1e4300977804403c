// SPDX-License-Identifier: Apache-2.0

#include "src/link/unit.h"

#include <algorithm>

namespace umber::link {
namespace {

// `stack` is scratch space. Nothing is cut short, so that every feature counts as tested.
bool Evaluate(List<Term> terms, const ast::SymbolTable& symbols, Features& features,
              Vector<bool>& stack) {
  for (const Term& term : terms) {
    if (term.kind == Term::kNot) {
      stack.back() = !stack.back();
    } else if (term.kind == Term::kAnd || term.kind == Term::kOr) {
      const bool right = stack.Pop();
      stack.back() = term.kind == Term::kAnd ? stack.back() && right : stack.back() || right;
    } else {
      stack.Push(term.kind == Term::kFeature ? features.Test(symbols.TextOf(term.feature))
                                             : term.kind == Term::kTrue);
    }
  }
  return terms.empty() || stack.Pop();
}

}  // namespace

Unit::Unit(const ParsedFile& file, std::string_view path, uint32_t offset, Features& features,
           Arena& arena)
    : file(file),
      path(path),
      offset(offset),
      left_out(arena),
      items(arena, file.module.declarations.size()),
      wildcards(arena),
      controls(arena),
      wildcard_units(arena) {
  if (!file.parses) return;
  ApplyConditions(features, arena);
  for (const ast::DiagnosticControl& control : file.module.diagnostic_controls) {
    const bool is_known = control.rule != ast::TriggeringRule::kUnknown || IsWeslControl(&control);
    if (!is_known || !Keeps(control.span)) continue;
    auto* same = std::ranges::find(controls, control.rule_name, &ast::DiagnosticControl::rule_name);
    *(same != controls.end() ? same : controls.Extend(1)) = control;
  }
  scope = arena.NewArray<Binding>(symbols().size());
  for (const ast::Declaration* declaration : file.module.declarations) {
    if (!Keeps(declaration->span)) continue;
    items.Push({this, declaration});
    if (declaration->symbol == ast::Symbol::kNone) continue;
    Item*& first = scope[IndexOf(declaration->symbol)].item;
    if (first == nullptr) {
      first = &items.back();
    } else if (first->twin == nullptr) {
      first->twin = declaration;
    }
  }
  for (const Import& import : file.syntax.imports) {
    if (!Keeps(import.span)) continue;
    if (import.name == ast::Symbol::kNone) {
      wildcards.Push(&import);
      continue;
    }
    Binding& binding = scope[IndexOf(import.name)];
    if (binding.import != nullptr && !std::ranges::equal(binding.import->path, import.path, {},
                                                         &Segment::text, &Segment::text)) {
      binding.other_import = &import;
    } else if (binding.import == nullptr || import.is_public) {
      binding.import = &import;
    }
  }
}

void Unit::ApplyConditions(Features& features, Arena& arena) {
  const List<Condition> conditions = file.syntax.conditions.list();
  // By condition: whether it, or one before it in its chain, holds.
  const std::span<bool> settled = arena.NewArray<bool>(conditions.size());
  Vector<bool> stack(arena);
  for (size_t i = 0; i < conditions.size(); ++i) {
    const Condition& condition = conditions[i];
    const bool was_settled = condition.kind != Condition::kIf && settled[condition.previous];
    const bool holds = Evaluate(condition.terms, symbols(), features, stack);
    settled[i] = was_settled || holds;
    const bool is_within = !left_out.empty() && condition.extent.begin < left_out.back().end;
    if ((was_settled || !holds) && !is_within) left_out.Push(condition.extent);
  }
}

bool Unit::Keeps(Span span) const {
  const Span* after = std::ranges::upper_bound(left_out, span.begin, {}, &Span::end);
  return after == left_out.end() || span.begin < after->begin;
}

bool Unit::IsOpenBlock(const ast::Statement& statement) const {
  return statement.kind == ast::StatementKind::kBlock &&
         std::ranges::binary_search(file.syntax.open_blocks, statement.span.begin);
}

bool Unit::ReportParsed(Span span, Diagnostics& diagnostics) const {
  const auto place = [this](const Range& range) {
    return range.start.line != 0 ? At({range.start.offset, range.end.offset}) : At({});
  };
  bool is_sound = true;
  for (const Diagnostic& diagnostic : file.diagnostics) {
    const uint32_t begin = diagnostic.range.start.offset;
    if (begin < span.begin || begin >= span.end || !Keeps({begin, begin})) continue;
    is_sound &= diagnostic.severity != Severity::kError;
    Report report =
        diagnostics.Add(diagnostic.severity, place(diagnostic.range), diagnostic.code.c_str(), "{}",
                        std::string_view(diagnostic.message));
    for (const Note& note : diagnostic.notes)
      report.Note(place(note.range), "{}", std::string_view(note.message));
    if (diagnostic.fix) report.Fix(place(diagnostic.fix->range), diagnostic.fix->replacement);
  }
  return is_sound;
}

// Changes `severity` as the filters for `rule` say. Returns false if they turn it off.
bool Unit::Filter(std::string_view rule, ast::Attributes attributes, Severity& severity) const {
  const ast::DiagnosticControl* chosen = nullptr;
  const auto consider = [&](const ast::DiagnosticControl* control) {
    if (IsWeslControl(control) && control->rule_name == rule) chosen = control;
  };
  for (const ast::DiagnosticControl& control : controls.list()) consider(&control);
  for (const ast::Attribute& attribute : attributes) consider(attribute.control);
  if (chosen == nullptr) return true;
  severity = chosen->severity == ast::SeverityControl::kError     ? Severity::kError
             : chosen->severity == ast::SeverityControl::kWarning ? Severity::kWarning
                                                                  : Severity::kInfo;
  return chosen->severity != ast::SeverityControl::kOff;
}

}  // namespace umber::link
