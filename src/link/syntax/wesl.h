// SPDX-License-Identifier: Apache-2.0
//
// What WESL adds to the tree of one file.
//
// The tree itself is an `ast::Module` that holds every branch, and is never resolved. A path in
// code is one `ast::Identifier`, whose symbol is spelled "a::b::c". Since conditions decide which
// locals exist, the tree's bindings of local names are only a guess.
#ifndef UMBER_SRC_LINK_SYNTAX_WESL_H_
#define UMBER_SRC_LINK_SYNTAX_WESL_H_

#include <cstdint>
#include <string_view>

#include "src/ast/attribute.h"
#include "src/ast/names/symbol.h"
#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "umber/language.h"

namespace umber::link {

// One step of a condition, in postfix order.
struct Term {
  enum Kind : uint8_t { kFeature, kTrue, kFalse, kNot, kAnd, kOr } kind;
  ast::Symbol feature = ast::Symbol::kNone;
  Span span = {};
};

// `@if`, `@elif` or `@else`. Whatever begins within `extent` is left out unless it holds.
struct Condition {
  enum Kind : uint8_t { kIf, kElif, kElse } kind;
  List<Term> terms = {};  // Empty for `@else`.
  Span span = {};         // Of the attribute.
  Span extent = {};       // Of the node that it decorates, with all its attributes.
  uint32_t previous = 0;  // For `@elif` and `@else`: the index of the sibling before it.
};

struct Segment {
  std::string_view text;
  Span span;
};

// An import statement is flattened into one of these for each name that it binds.
struct Import {
  List<Segment> path;                     // Of a wildcard, that of its module.
  ast::Symbol name = ast::Symbol::kNone;  // None for a wildcard.
  Span span = {};                         // Of the name, or of the `*`.
  Span statement = {};
  ast::Attributes attributes = {};
  bool is_public = false;
};

enum class Visibility : uint8_t { kPrivate, kPackage, kPublic };

// What one `enable` or `requires` names.
struct ExtensionDirective {
  Span span;
  ExtensionSet extensions;
};

// All lists are in source order.
struct WeslSyntax {
  explicit WeslSyntax(Arena& arena)
      : conditions(arena),
        imports(arena),
        visibilities(arena),
        extensions(arena),
        wildcardable(arena),
        open_blocks(arena) {}

  Vector<Condition> conditions;
  Vector<Import> imports;
  Vector<Visibility> visibilities;  // By `Declaration::id`.
  Vector<ExtensionDirective> extensions;
  Vector<Span> wildcardable;  // Each `@!wildcardable;`.
  // Where each conditional block in a function begins. Such a block is no scope. One at module
  // scope has no node at all: it is the extent of its condition.
  Vector<uint32_t> open_blocks;
};

// A conditional `continuing` or `break if` is a statement of its block, so that there can be
// several to choose from. It is a loop that has those parts alone, and this for its body.
inline constexpr ast::Block kNoLoopBody = {{ast::StatementKind::kBlock}, {}};

inline const ast::Loop* AsLoopTail(const ast::Statement& statement) {
  const auto* loop = statement.If<ast::Loop>();
  return loop != nullptr && loop->body == &kNoLoopBody ? loop : nullptr;
}

// Whether it is a diagnostic rule of WESL, which the linker uses up.
constexpr bool IsWeslRule(std::string_view name) {
  return name == "unsupported_wildcard" || name == "cross_package_wildcard" ||
         name == "wildcard_shadow" || name == "builtin_shadow";
}

inline bool IsWeslControl(const ast::DiagnosticControl* control) {
  return control != nullptr && control->rule_prefix.empty() && IsWeslRule(control->rule_name);
}

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_SYNTAX_WESL_H_
