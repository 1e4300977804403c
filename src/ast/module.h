// SPDX-License-Identifier: Apache-2.0
//
// A WGSL module: made through `Builder`, annotated by the resolver, then frozen.
#ifndef UMBER_SRC_AST_MODULE_H_
#define UMBER_SRC_AST_MODULE_H_

#include <cstdint>

#include "src/ast/attribute.h"
#include "src/ast/declaration.h"
#include "src/ast/names/symbol.h"
#include "src/ast/types/type_table.h"
#include "src/base/arena.h"
#include "src/base/source_map.h"
#include "src/base/span.h"
#include "src/base/vector.h"
#include "umber/language.h"

namespace umber::ast {

enum class SourceTokenKind : uint8_t {
  kIdentifier,
  kKeyword,  // Reserved words and `_` too.
  kLiteral,
  kPunctuation,
  kTemplateBracket,
  kComment,
  kInvalid,  // Text that the lexer has reported.
};

struct SourceToken {
  SourceTokenKind kind;
  Span span;
};

enum class DirectiveKind : uint8_t { kEnable, kRequires, kDiagnostic };

struct Directive {
  DirectiveKind kind;
  Span span;  // From its keyword to its `;`.
};

// What syntax errors kept out of a tree, so that the resolver can check the rest without noise.
struct Omissions {
  bool has_statements = false;  // Any of which may have been a `return` or a `break`.
  List<Symbol> names = {};      // Those that the omitted text may have declared.
  // Anything may be missing or out of place, so no further error would be trustworthy.
  bool are_unknown = false;
};

struct Module {
  explicit Module(Arena& arena) : sources(arena), types(arena), tokens(arena), directives(arena) {}

  SourceMap sources;
  const SymbolTable* symbols = nullptr;
  TypeTable types;

  // These are only in a module that was read from text, in its order.
  Vector<SourceToken> tokens;  // On request. They cover all but blankspace.
  Vector<Directive> directives;

  ExtensionSet allowed;   // By the caller.
  ExtensionSet enabled;   // By `enable`, and what that implies.
  ExtensionSet required;  // By `requires`.
  ExtensionSet used;      // Resolved: those whose features it uses, under their standard names.
  Dialect dialect = Dialect::kWebGpu;
  List<DiagnosticControl> diagnostic_controls;

  List<const Declaration*> declarations;  // In source order.
  uint32_t tallest_expression = 0;        // No `Expression::height` in it is greater.
  // By `Declaration::id`: the first mention of each name that it does not bind itself.
  List<List<const Identifier*>> free_names;

  // Resolved.
  List<const Declaration*> ordered;    // By `Declaration::order`; broken ones come last.
  List<const Function*> entry_points;  // In source order, as are the overrides.
  List<const ModuleVariable*> overrides;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_MODULE_H_
