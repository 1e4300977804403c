// SPDX-License-Identifier: Apache-2.0
//
// Declarations as an editor lists them, and the code that is switched off.
#include <algorithm>

#include "src/base/out_of_memory.h"
#include "src/link/unit.h"
#include "src/query/queries.h"

namespace umber::query {
namespace {

SymbolKind KindOfDeclaration(Node node) {
  switch (node.kind()) {
    case Kind::kFunction: return SymbolKind::kFunction;
    case Kind::kStruct: return SymbolKind::kStruct;
    case Kind::kAlias: return SymbolKind::kType;
    case Kind::kMember: return SymbolKind::kMember;
    case Kind::kParameter: return SymbolKind::kParameter;
    case Kind::kVar: return SymbolKind::kVariable;
    case Kind::kLet: return SymbolKind::kValue;
    case Kind::kConst:
    case Kind::kOverride: return SymbolKind::kConstant;
    default: return SymbolKind::kModule;
  }
}

// A declaration on one line, up to its body or its initializer.
std::string HeadOf(const Source& source, Node node) {
  Span span = SpanOf(node);
  if (node.kind() == Kind::kModule) return {};
  std::string head;
  for (size_t i = source.TokensBefore(span.begin); i < source.TokensBefore(span.end); ++i) {
    const std::string_view text = source.TokenText(i);
    if (text == "{" || text == ";" || (text == "=" && node.kind() != Kind::kAlias)) break;
    if (text == "," && source.TokenText(i + 1) == ")") continue;
    const bool has_gap =
        !head.empty() && source.tokens[i - 1].span.end != source.tokens[i].span.begin;
    if (has_gap && head.back() != '(' && text != ")") head += ' ';
    head += text;
  }
  return head;
}

}  // namespace

Symbol SymbolOf(const Target& target) {
  const auto& [source, node] = target;
  const Span name = node.is_declaration() ? NameSpanOf(node) : Span{0, 0};
  return {std::string(node.name()), KindOfDeclaration(node),       HeadOf(*source, node),
          source->PlaceOf(name),    source->PlaceOf(SpanOf(node)), true};
}

std::optional<SymbolKind> KindOf(const ast::Predeclared& predeclared) {
  switch (predeclared.denotes) {
    case ast::Denotes::kNothing: return std::nullopt;
    case ast::Denotes::kBuiltinFunction: return SymbolKind::kFunction;
    case ast::Denotes::kConstant: return SymbolKind::kConstant;
    case ast::Denotes::kMajorness:
    case ast::Denotes::kAddressSpace:
    case ast::Denotes::kAccess:
    case ast::Denotes::kTexelFormat: return SymbolKind::kEnumerant;
    default: return SymbolKind::kType;
  }
}

std::vector<Symbol> FindNames(Question& question) {
  std::vector<Symbol> names;
  for (const Occurrence& occurrence : question.binder.OccurrencesIn(question.source)) {
    const std::string_view text = question.source.TextOf(occurrence.span);
    if (text.empty()) continue;
    const bool is_predeclared = occurrence.targets.empty() && !occurrence.is_member;
    const std::optional<SymbolKind> kind =
        is_predeclared         ? KindOf(ast::FindPredeclared(text))
        : occurrence.is_member ? SymbolKind::kMember
                               : KindOfDeclaration(occurrence.targets.begin()->node);
    if (!kind) continue;
    names.push_back({.name = std::string(text),
                     .kind = *kind,
                     .place = question.source.PlaceOf(occurrence.span),
                     .is_declaration = occurrence.is_declaration,
                     .is_predeclared = is_predeclared});
  }
  return names;
}

void AddOutline(const Source& source, std::vector<Symbol>& outline) {
  for (const Node node : source.root().descendants()) {
    if (node.is_declaration() && !node.name().empty() &&
        (node.kind() == Kind::kMember || ItemOf(node) == node)) {
      outline.push_back(SymbolOf({&source, node}));
    }
  }
}

std::vector<Place> FindInactiveCode(const Source& source, const Settings& settings) {
  Arena arena;
  List<Span> left_out;
  const Failure failure = arena.Run([&] {
    link::Features features(settings.link.features, arena);
    left_out = link::Unit(source.parsed, source.path, 0, features, arena).left_out.list();
  });
  std::vector<Place> places;
  PassOnShortage(failure == Failure::kOutOfMemory);
  if (failure != Failure::kNone) return places;
  for (const Span span : left_out) places.push_back(source.PlaceOf(span));
  return places;
}

std::vector<Target> PreferActive(const Targets& targets, const Settings& settings) {
  std::vector<Target> active;
  for (const Target& target : targets) {
    const uint32_t offset = NameSpanOf(target.node).begin;
    const auto holds_it = [&](const Place& place) {
      return place.begin <= offset && offset < place.end;
    };
    if (std::ranges::none_of(FindInactiveCode(*target.source, settings), holds_it))
      active.push_back(target);
  }
  if (active.empty()) active.assign(targets.begin(), targets.end());
  return active;
}

}  // namespace umber::query
