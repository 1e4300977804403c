// SPDX-License-Identifier: Apache-2.0
//
// What a `syntax::Tree` holds: a row for each node that the author wrote, in the order of a walk.
//
// The compiler's own tree has no links to parents, and has nodes that nobody wrote. Reading it once
// into rows hides that, makes a handle a row's number, and makes a subtree a run of rows.
#ifndef UMBER_SRC_SYNTAX_INDEX_H_
#define UMBER_SRC_SYNTAX_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "src/ast/module.h"
#include "src/ast/names/enumerants.h"
#include "src/ast/types/type.h"
#include "src/ast/types/value.h"
#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "src/syntax/places.h"
#include "umber/diagnostic.h"
#include "umber/program.h"
#include "umber/syntax.h"

namespace umber::syntax {

inline constexpr uint32_t kNoRow = UINT32_MAX;

struct Row {
  Kind kind = Kind::kNone;
  Role role = Role::kNone;
  ast::AddressSpace space = ast::AddressSpace::kNone;
  ast::Access access = ast::Access::kNone;
  bool is_reference = false;
  bool has_operator = false;
  uint32_t parent = kNoRow;
  uint32_t end = 0;  // One past its last descendant.
  uint32_t declaration = kNoRow;
  Span span = kNowhere;
  Span name_span = kNowhere;
  std::string_view name = {};  // Or its operator.
  const ast::Type* type = nullptr;
  const ast::Value* value = nullptr;
  // The `ast` struct behind it, if any. That of a declaration in a function is its statement.
  const void* source = nullptr;

  template <typename Source>
  const Source& As() const {
    return *static_cast<const Source*>(source);
  }
};

struct Index {
  Index(const Program& viewed, const ast::Module& viewed_module, size_t budget)
      : program(viewed),
        module(viewed_module),
        arena(budget),
        rows(arena),
        declarations(arena),
        positions(arena, module.sources),
        nodes_by_offset(arena) {}

  // Between the public handles and what they stand for.
  static const Index* Of(const Tree& tree) { return tree.index_.get(); }
  static const Index* Of(Node node) { return node.index_; }
  static uint32_t OffsetOf(const Token& token) { return token.begin_; }
  static const Row& RowOf(Node node);  // A blank one for a null node.
  Node NodeOf(uint32_t id) const;
  Nodes NodesIn(uint32_t begin, uint32_t end, bool descends) const;
  Type TypeOf(const ast::Type* type) const;
  Value ValueOf(const ast::Value& value) const;
  Value ValueOf(const ast::Type* type, const void* parts) const;
  Token TokenOf(TokenKind kind, Span span) const;

  const Program program;
  const ast::Module& module;
  Arena arena;
  Vector<Row> rows;
  // The row of each `ast::Declaration` and `ast::MemberDeclaration`.
  Map<const void*, uint32_t> declarations;
  List<Token> tokens;
  PositionTable positions;
  SpanTable nodes_by_offset;
  std::vector<Diagnostic> diagnostics;  // Empty unless the tree could not be made.
};

inline Span SpanOf(Node node) { return Index::RowOf(node).span; }
inline Span NameSpanOf(Node node) { return Index::RowOf(node).name_span; }

// Fills in `rows` and `declarations`.
void ReadRows(Index& index);

}  // namespace umber::syntax

#endif  // UMBER_SRC_SYNTAX_INDEX_H_
