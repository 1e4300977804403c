// SPDX-License-Identifier: Apache-2.0
//
// The linker: makes one module of a root's declarations and of all that they reach.
//
//   // main.wesl                         // lights.wesl
//   import package::lights::sun;         fn sun() -> f32 { return scale(); }
//   fn scale() -> f32 { return sun(); }  @if(HDR) fn scale() -> f32 { return 9; }
//                                        @else fn scale() -> f32 { return 1; }
// becomes
//
//   fn scale() -> f32 { return sun(); }
//   fn sun() -> f32 { return lights_scale(); }
//   fn lights_scale() -> f32 { return 1; }
//
// It works through a queue of items. Copying one looks up the names in the code that the conditions
// keep, and so adds to the queue. The parsed files are only read.
#ifndef UMBER_SRC_LINK_LINKER_H_
#define UMBER_SRC_LINK_LINKER_H_

#include <memory>
#include <optional>
#include <string_view>

#include "src/ast/builder.h"
#include "src/link/modules.h"
#include "src/link/names.h"
#include "src/link/unit.h"

namespace umber::link {

class Linker {
 public:
  Linker(ast::Builder& builder, FileCache& cache, std::span<const Feature> features, FileList& used,
         NameRecord& record);

  // Fills the builder, as a `ProgramAccess::Fill` does. `constants` may be null. If this adds to
  // `NameRecord::yielding`, the link must be made again.
  std::optional<ast::Omissions> Link(std::string_view root,
                                     const std::shared_ptr<const ParsedFile>& constants);

  // For the copiers: the linked module's symbol for a name of `user` that no local binds. `locals`
  // are those of its function so far.
  ast::Symbol Resolve(Unit& user, const ast::Identifier& name,
                      List<const ast::Declaration*> locals);
  Names& names() { return names_; }
  bool IsRoot(const Unit& unit) const { return &unit == root_; }
  // Says that the tree lacks something that the resolver counts on.
  void SetUnfit() { is_fit_ = false; }

 private:
  // linker.cc
  void NameRootItems();
  void ExposeReexports();
  void Reach(Item& item, std::string_view wanted);
  void Enter(Unit& unit);
  void CopyDirectives(const Unit& unit);
  void KeepPredeclared(const Unit& user, const ast::Identifier& name, ast::Symbol symbol);

  // unknown_names.cc
  void ReportUnknownName(const Unit& user, const ast::Identifier& name,
                         List<const ast::Declaration*> locals);

  // rules.cc
  void OpenWildcards(Unit& unit);
  void CheckShadowing(const Unit& unit);
  void CheckItem(const Item& item);
  void CheckAlias(const Item& item);

  ast::Builder& builder_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  NameRecord& record_;
  Features features_;
  Modules modules_;
  Names names_;
  Unit* root_ = nullptr;
  Vector<Item*> queue_;
  ast::Symbol unknown_ = ast::Symbol::kNone;  // Stands for each name that has been reported.
  bool is_fit_ = true;
};

// Whether it has one of these attributes.
bool HasAttribute(const ast::Declaration& declaration,
                  std::initializer_list<ast::AttributeKind> kinds);
bool IsEntryPoint(const ast::Declaration& declaration);

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_LINKER_H_
