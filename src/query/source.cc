// SPDX-License-Identifier: Apache-2.0

#include "src/query/source.h"

#include <algorithm>
#include <ranges>

#include "src/api/program_data.h"
#include "src/base/diagnostics.h"
#include "src/base/out_of_memory.h"

namespace umber::query {

Node ItemOf(Node node) {
  Node item;
  for (; node; node = node.parent()) {
    if (node.is_declaration()) item = node;
  }
  return item;
}

Source::Source(std::string_view own_path, std::string_view text)
    : path(own_path),
      parsed({own_path, text},
             {.parse = {.allowed_extensions = ExtensionSet::All(), .keep_syntax = true}}),
      // The index needs no program to keep alive, since the module is this object's own.
      index_(ProgramAccess::OutOfMemory(), parsed.module, kDefaultMemoryBudget) {
  for (const ast::SourceToken& token : parsed.module.tokens.list()) {
    if (token.kind != ast::SourceTokenKind::kComment) tokens.push_back(token);
  }
  const Failure failure = index_.arena.Run([&] { syntax::ReadRows(index_); });
  PassOnShortage(failure == Failure::kOutOfMemory || RanOutOfMemory(parsed.diagnostics));
  if (failure != Failure::kNone) return;
  root_ = index_.NodeOf(0);
  for (const Node node : root_.descendants()) {
    if (!node.is_declaration() || node.name().empty() || node.kind() == Kind::kMember) continue;
    if (ItemOf(node) == node) {
      items[node.name()].push_back(node);
    } else {
      AddLocal(node);
    }
  }
}

void Source::AddLocal(Node node) {
  // A conditional block is no scope, and the body of a function shares that of its parameters.
  const auto is_scope = [&](Node each) {
    if (each.kind() != Kind::kCompound)
      return each.kind() == Kind::kFor || each.kind() == Kind::kFunction;
    return each.parent().kind() != Kind::kFunction &&
           !std::ranges::binary_search(parsed.syntax.open_blocks.list(), SpanOf(each).begin);
  };
  Node owner = node.parent();
  while (owner && !is_scope(owner)) owner = owner.parent();
  Span scope = {SpanOf(node).end + 1, SpanOf(owner).end};
  if (const Node body = owner.child(Role::kBody); body && node.kind() == Kind::kParameter) {
    scope.begin = SpanOf(body).begin;
  }
  // A scope that is not closed yet takes in the blank space after it.
  if (const size_t next = TokensBefore(scope.end); TokenText(next - 1) != "}") {
    scope.end = next < tokens.size() ? tokens[next].span.begin : UINT32_MAX;
  } else {
    --scope.end;
  }
  locals[node.name()].push_back({node, ItemOf(node), scope, ConditionAround(node)});
}

Span Source::ConditionAround(Node local) const {
  const uint32_t offset = SpanOf(local).begin;
  const uint32_t function = std::min(offset, SpanOf(ItemOf(local)).begin);
  const List<link::Condition> all = parsed.syntax.conditions.list();
  const auto begin = [](const link::Condition& each) { return each.extent.begin; };
  const List<link::Condition> candidates(std::ranges::lower_bound(all, function, {}, begin),
                                         std::ranges::upper_bound(all, offset, {}, begin));
  for (const link::Condition& condition : std::views::reverse(candidates)) {
    if (condition.extent.begin <= offset && offset < condition.extent.end) return condition.extent;
  }
  return {0, UINT32_MAX};
}

std::vector<Node> Source::FindLocals(std::string_view name, uint32_t offset,
                                     bool& is_certain) const {
  std::vector<Node> found;
  is_certain = false;
  const auto named = locals.find(name);
  if (named == locals.end()) return found;
  const auto end = std::ranges::upper_bound(
      named->second, offset, {}, [](const Local& each) { return SpanOf(each.node).begin; });
  for (auto at = end; at != named->second.begin() && at[-1].function == end[-1].function; --at) {
    const Local& local = at[-1];
    if (!Touches(local.scope, offset)) continue;
    found.push_back(local.node);
    is_certain = Touches(local.condition, offset);
    if (is_certain) break;
  }
  return found;
}

size_t Source::TokensBefore(uint32_t offset) const {
  const auto is_before = [&](const ast::SourceToken& token) { return token.span.begin < offset; };
  return static_cast<size_t>(std::ranges::partition_point(tokens, is_before) - tokens.begin());
}

bool Source::IsWord(size_t i) const {
  return i < tokens.size() && (tokens[i].kind == ast::SourceTokenKind::kIdentifier ||
                               tokens[i].kind == ast::SourceTokenKind::kKeyword);
}

size_t Source::StatementStart(size_t i) const {
  while (i != 0 && !IsBoundary(i - 1)) --i;
  return i;
}

bool Source::StartsLine(size_t i) const {
  return i == 0 || TextOf({tokens[i - 1].span.end, tokens[i].span.begin}).find_first_of("\r\n") !=
                       std::string_view::npos;
}

std::vector<std::string_view> Source::PathEndingAt(size_t last) const {
  std::vector<std::string_view> segments;
  for (size_t i = last; IsWord(i); i -= 2) {
    segments.push_back(TokenText(i));
    if (TokenText(i - 1) != "::") break;
  }
  std::ranges::reverse(segments);
  return segments;
}

size_t Source::OpenBracketBefore(size_t i) const {
  for (size_t depth = 0; i-- > 0;) {
    const std::string_view text = TokenText(i);
    if (text == ")" || text == "]" || text == "}") ++depth;
    if ((text == "(" || text == "[" || text == "{") && depth-- == 0) return i;
  }
  return SIZE_MAX;
}

bool Source::IsInComment(uint32_t offset) const {
  return std::ranges::any_of(parsed.module.tokens.list(), [&](const ast::SourceToken& token) {
    return token.kind == ast::SourceTokenKind::kComment && token.span.begin < offset &&
           (offset < token.span.end || (offset == token.span.end && TextOf(token.span)[1] == '/'));
  });
}

}  // namespace umber::query
