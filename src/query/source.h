// SPDX-License-Identifier: Apache-2.0
//
// One file as it is written: with the code of all features, and with what parses of broken code.
// Nothing here depends on another file, so it lasts until the file itself changes.
#ifndef UMBER_SRC_QUERY_SOURCE_H_
#define UMBER_SRC_QUERY_SOURCE_H_

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "src/link/syntax/parsed_file.h"
#include "src/syntax/index.h"
#include "umber/query.h"

namespace umber::query {

using syntax::Kind;
using syntax::NameSpanOf;
using syntax::Node;
using syntax::Role;
using syntax::SpanOf;

// The end counts, since a cursor may stand there.
inline bool Touches(Span span, uint32_t offset) {
  return span.begin <= offset && offset <= span.end;
}
// The module-scope declaration that holds the node.
Node ItemOf(Node node);

class Source {
 public:
  struct Local {
    Node node;
    Node function;
    Span scope;
    Span condition;  // The innermost conditional code of its function that holds it, or else the
                     // whole file.
  };
  template <typename Value>
  using ByName = std::map<std::string_view, std::vector<Value>>;

  Source(std::string_view path, std::string_view text);

  Node root() const { return root_; }
  std::string_view TextOf(Span span) const { return parsed.module.sources.TextOf(span); }
  Place PlaceOf(Span span) const { return {path, span.begin, span.end}; }

  // How many tokens begin before `offset`. Comments are not tokens.
  size_t TokensBefore(uint32_t offset) const;
  // Empty for an index that is out of range, as one that has gone below 0 is.
  std::string_view TokenText(size_t i) const {
    return i < tokens.size() ? TextOf(tokens[i].span) : "";
  }
  bool IsWord(size_t i) const;
  // Whether it is `;`, `{` or `}`, after which a statement or a declaration may start.
  bool IsBoundary(size_t i) const { return TokenText(i).find_first_of(";{}") == 0; }
  // The first token of the statement or declaration that holds this one.
  size_t StatementStart(size_t i) const;
  bool StartsLine(size_t i) const;
  // The segments of the path whose last token this is.
  std::vector<std::string_view> PathEndingAt(size_t last) const;
  // The innermost `(`, `[` or `{` that is open before this token, or `SIZE_MAX`.
  size_t OpenBracketBefore(size_t i) const;
  bool IsInComment(uint32_t offset) const;

  // The locals that `name` may mean there. `is_certain` is cleared if some features have none.
  std::vector<Node> FindLocals(std::string_view name, uint32_t offset, bool& is_certain) const;

  const std::string path;
  const link::ParsedFile parsed;
  std::vector<ast::SourceToken> tokens;
  ByName<Node> items;
  ByName<Local> locals;

 private:
  void AddLocal(Node node);
  Span ConditionAround(Node local) const;

  syntax::Index index_;
  Node root_;
};

}  // namespace umber::query

#endif  // UMBER_SRC_QUERY_SOURCE_H_
