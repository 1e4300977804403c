// SPDX-License-Identifier: Apache-2.0
//
// A WGSL module: made by the reader, annotated by the resolver, then frozen.
#ifndef UMBER_SRC_AST_MODULE_H_
#define UMBER_SRC_AST_MODULE_H_

#include <string_view>

#include "src/ast/attribute.h"
#include "src/ast/declaration.h"
#include "src/ast/type_table.h"
#include "src/base/arena.h"
#include "src/base/source_map.h"
#include "umber/language.h"

namespace umber::ast {

class SymbolTable;

struct Module {
  explicit Module(Arena& arena) : sources(arena), types(arena) {}

  SourceMap sources;
  std::string_view source;
  const SymbolTable* symbols = nullptr;
  TypeTable types;

  ExtensionSet allowed;   // By the caller.
  ExtensionSet enabled;   // By `enable`, and what that implies.
  ExtensionSet required;  // By `requires`.
  List<DiagnosticControl> diagnostic_controls;

  List<const Declaration*> declarations;  // In source order.
  // By `Declaration::id`: the first mention of each name that it does not bind itself.
  List<List<const Identifier*>> free_names;

  // Resolved.
  List<const Declaration*> ordered;    // By `Declaration::order`.
  List<const Function*> entry_points;  // In source order, as are the overrides.
  List<const ModuleVariable*> overrides;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_MODULE_H_
