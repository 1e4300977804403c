// SPDX-License-Identifier: Apache-2.0
//
// Statements that never run, and declarations that nothing names.
//
// A linked program lacks the code that its features leave out, and that code may be the reason for
// what looks dead. So these lints keep quiet where the text could say otherwise.
#include <algorithm>
#include <span>
#include <utility>

#include "src/base/map.h"
#include "src/base/text_key.h"
#include "src/lint/lints.h"
#include "src/reader/text.h"
#include "src/syntax/index.h"

namespace umber::lint {
namespace {

using syntax::Index;
using syntax::Kind;
using syntax::Node;

bool HasConditions(std::string_view text) { return text.find("@if") != std::string_view::npos; }

// Counts the words of a text that has conditions. It reads the text when it is first asked.
class Mentions {
 public:
  Mentions(std::string_view text, Arena& arena) : unread_(text), counts_(arena) {}

  bool MayUse(std::string_view name) {
    std::string_view text = std::exchange(unread_, {});
    if (!HasConditions(text)) text = {};
    const auto in_name = [](char c) { return reader::IsAsciiNameByte(c) || !reader::IsAscii(c); };
    while (!text.empty()) {
      const auto length =
          static_cast<size_t>(std::ranges::find_if_not(text, in_name) - text.begin());
      if (length != 0) ++counts_[{text.substr(0, length)}];
      text.remove_prefix(std::max<size_t>(length, 1));
    }
    const uint32_t* count = counts_.Find({name});
    return count != nullptr && *count > 1;
  }

 private:
  std::string_view unread_;
  Map<TextKey, uint32_t> counts_;
};

bool IsEntryPoint(const syntax::Row& row) {
  return row.kind == Kind::kFunction && row.As<ast::Function>().stage != Stage::kNone;
}

}  // namespace

void FindUnreachableCode(const Linter& linter, const syntax::Index& index) {
  for (const Node function : index.NodeOf(0).children()) {
    if (function.kind() != Kind::kFunction || HasConditions(function.text())) continue;
    for (const Node block : function.descendants()) {
      if (block.kind() != Kind::kCompound) continue;
      const ast::Statement* exit = nullptr;
      for (const Node node : block.children()) {
        // `continue` reaches these two.
        if (!node.is_statement() || node.kind() == Kind::kContinuing ||
            node.kind() == Kind::kBreakIf)
          continue;
        const syntax::Row& row = Index::RowOf(node);
        if (exit != nullptr) {
          linter.Warn(Rule::kUnreachable, row.span, "this code never runs")
              .Note(exit->span, "control does not get past this");
          break;
        }
        if (!row.As<ast::Statement>().Has(ast::kNext)) exit = &row.As<ast::Statement>();
      }
    }
  }
}

void FindUnusedDeclarations(const Linter& linter, const syntax::Index& index) {
  const std::span<bool> is_named = linter.arena.NewArray<bool>(index.rows.size());
  for (const syntax::Row& row : index.rows.list()) {
    if (row.declaration != syntax::kNoRow) is_named[row.declaration] = true;
  }
  const auto is_unused = [&](Node node) {
    return node.is_declaration() && !is_named[node.id()] && !node.name().starts_with('_');
  };
  const auto warn = [&](Node node) {
    const syntax::Row& row = Index::RowOf(node);
    const bool is_binding = row.space == ast::AddressSpace::kUniform ||
                            row.space == ast::AddressSpace::kStorage ||
                            row.space == ast::AddressSpace::kHandle;
    linter.Warn(is_binding ? Rule::kUnusedBinding : Rule::kUnused, row.name_span,
                is_binding ? "'{}' is never used, so an automatic layout leaves its binding out"
                           : "'{}' is never used",
                node.name());
  };

  // A module with no entry point is a library, whose users are elsewhere.
  const bool is_library = linter.module.entry_points.empty();
  Mentions in_root(index.NodeOf(0).text(), linter.arena);
  for (const Node item : index.NodeOf(0).children()) {
    if (!is_library && is_unused(item) && !IsEntryPoint(Index::RowOf(item)) &&
        !in_root.MayUse(item.name())) {
      warn(item);
    }
    if (item.kind() != Kind::kFunction) continue;
    Mentions in_function(item.text(), linter.arena);
    for (const Node local : item.descendants()) {
      if (local.kind() != Kind::kParameter && is_unused(local) &&
          !in_function.MayUse(local.name())) {
        warn(local);
      }
    }
  }
}

}  // namespace umber::lint
