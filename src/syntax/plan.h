// SPDX-License-Identifier: Apache-2.0
//
// The edits of a `Rewrite`, checked and filed under the nodes at which a copy will meet them.
#ifndef UMBER_SRC_SYNTAX_PLAN_H_
#define UMBER_SRC_SYNTAX_PLAN_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "src/ast/builder.h"
#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "src/syntax/index.h"
#include "umber/syntax.h"

namespace umber::syntax {

enum class Action : uint8_t {
  kReplace,
  kRemove,
  kInsertBefore,
  kInsertAfter,
  kPrepend,
  kAppend,
  kAddAttributes,
};

// As the caller gave it.
struct Edit {
  Action action;
  Node target;
  std::string code;
  std::vector<Node> nodes;
};

// What the code of an edit is parsed as.
enum class Sort : uint8_t {
  kNone,
  kExpression,
  kStatements,
  kDeclarations,
  kParameters,
  kMembers,
  kAttributes,
};

// An edit that fits its target.
struct Step {
  const Edit* edit;
  Sort sort;
  SourceMap::File file = {};  // Of its code. A removal has none.
  Step* next = nullptr;       // In its site, in the order of the calls.
  bool names_target = false;  // Its code has `$0`.
  bool done = false;
  bool in_progress = false;

  Span span() const { return {file.begin, file.end()}; }
};

// The steps that add to one place.
struct Steps {
  Step* first = nullptr;
  Step* last = nullptr;
};

// The steps at one node, or at one list of attributes.
struct Site {
  Steps before;
  Step* replacement = nullptr;  // Or the removal.
  Steps after;
  Steps at_start;
  Steps at_end;
};

class Plan {
 public:
  // Adds the code of each edit to the builder's files, and reports those that cannot be made.
  Plan(const Index& index, List<Edit> edits, ast::Builder& builder);

  // `source` is a `Row::source`, or an `ast::Attributes`. Most sites are empty.
  const Site& SiteOf(const void* source) const;
  // The step whose code holds `span`, or null if that is in the old program.
  const Step* StepAt(Span span) const;

  // After the copy, reports the steps that it never came to.
  void ReportUndone() const;

 private:
  void Add(const Edit& edit, size_t number);
  void File(Step& step);

  const Index& index_;
  ast::Builder& builder_;
  Map<const void*, Site*> sites_;
  Vector<Step*> steps_with_code_;  // In the order of their files.
};

// Whether `inner` is `outer`, or lies within it.
inline bool Holds(Node outer, Node inner) {
  return inner.id() >= outer.id() && inner.id() < Index::RowOf(outer).end;
}

// Whether it is a block that is part of another construct's syntax, and so cannot go away.
inline bool IsBody(Node node) {
  return node.kind() == Kind::kCompound && node.role() != Role::kStatement;
}

// Whether it is a statement that means the same wherever it stands. Those that belong to a `loop`
// do not: `continuing`, `break if`, and a body that ends with one.
bool IsMovableStatement(Node node);

}  // namespace umber::syntax

#endif  // UMBER_SRC_SYNTAX_PLAN_H_
