// SPDX-License-Identifier: Apache-2.0
//
// A module of one link: a parsed file, under that link's features.
#ifndef UMBER_SRC_LINK_UNIT_H_
#define UMBER_SRC_LINK_UNIT_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/vector.h"
#include "src/link/features.h"
#include "src/link/syntax/parsed_file.h"

namespace umber::link {

class ItemCopier;
struct Unit;

// A module-scope declaration.
struct Item {
  Unit* unit = nullptr;
  const ast::Declaration* declaration = nullptr;
  const ast::Declaration* twin = nullptr;  // Another of the same name, which is an error.
  ast::Symbol name = ast::Symbol::kNone;   // In the linked module, once it has one.
  bool is_reached = false;
};

struct Unit {
  // What a symbol means at the module's scope.
  struct Binding {
    Item* item = nullptr;
    const Import* import = nullptr;
    const Import* other_import = nullptr;  // Of another path under the same name.
  };

  // `path` is as "app/lights/sun", or "app" for a package's own module.
  Unit(const ParsedFile& file, std::string_view path, uint32_t offset, Features& features,
       Arena& arena);

  // Whether the conditions keep what begins at the start of `span`.
  bool Keeps(Span span) const;
  bool IsOpenBlock(const ast::Statement& statement) const;
  // Where a span of the file is in the linked module.
  Span At(Span span) const { return {span.begin + offset, span.end + offset}; }
  std::string_view package() const { return path.substr(0, path.find('/')); }
  const ast::SymbolTable& symbols() const { return *file.module.symbols; }
  const Binding& BindingOf(std::string_view name) const {
    return scope[IndexOf(symbols().Find(name))];
  }
  Visibility VisibilityOf(const Item& item) const {
    return file.syntax.visibilities[item.declaration->id];
  }

  // Reports what the parser found within `span`, in code that is kept. Returns whether it is sound.
  bool ReportParsed(Span span, Diagnostics& diagnostics) const;
  // Reports a fault that a rule of WESL governs, unless `attributes` or a directive turn it off.
  template <typename... Pieces>
  Report ReportRule(std::string_view rule, ast::Attributes attributes, Severity severity, Span span,
                    const char* code, Diagnostics& diagnostics, std::string_view format,
                    Pieces... pieces) const {
    if (!Filter(rule, attributes, severity)) return Report(nullptr);
    return diagnostics.Add(severity, At(span), code, format, pieces...);
  }

  const ParsedFile& file;
  const std::string_view path;
  const uint32_t offset;
  Vector<Span> left_out;     // Apart, and in order.
  Vector<Item> items;        // Those that are kept, in source order.
  std::span<Binding> scope;  // By symbol. Empty if the file does not parse.
  Vector<const Import*> wildcards;
  Vector<ast::DiagnosticControl> controls;  // The last directive kept for each known rule.

  // Set when one of its items is first reached.
  ItemCopier* copier = nullptr;
  Vector<Unit*> wildcard_units;  // By wildcard. Null for one that has been reported.

 private:
  void ApplyConditions(Features& features, Arena& arena);
  bool Filter(std::string_view rule, ast::Attributes attributes, Severity& severity) const;
};

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_UNIT_H_
