// SPDX-License-Identifier: Apache-2.0
//
// Copies the items of one module into the linked one. It leaves out what the conditions do, opens
// conditional blocks, and binds every name afresh.
#ifndef UMBER_SRC_LINK_ITEM_COPIER_H_
#define UMBER_SRC_LINK_ITEM_COPIER_H_

#include <span>

#include "src/copy/copier.h"
#include "src/link/linker.h"
#include "src/link/unit.h"

namespace umber::link {

class ItemCopier final : public copy::Copier {
 public:
  ItemCopier(Unit& unit, Linker& linker, ast::Builder& to);

  void CopyItem(const Item& item);

 private:
  // What stands in the linked module for a symbol of the file.
  struct Meaning {
    ast::Symbol free;        // Where no local binds it, once that is known.
    ast::Symbol local;       // For the locals of `local_in`.
    const Item* local_in;    // The last function to have a local of this name.
    const Item* renamed_in;  // The last one in which that local must have another name.
  };

  ast::Symbol NameOf(const ast::Declaration& declaration) override;
  void ReserveNewNames(const ast::Function& /*function*/) override {}
  const ast::Expression* CopyExpression(const ast::Expression& written) override;
  void CopyStatement(const ast::Statement& statement) override;
  void CopyAttributes(const ast::Attributes& attributes) override;
  void CopyParameters(const ast::Function& function) override;
  void CopyMembers(const ast::StructDeclaration& structure) override;
  bool KeepsClause(const ast::Clause& clause) override { return unit_.Keeps(clause.span); }

  ast::Symbol SymbolOf(const ast::Identifier& name);
  const ast::Statement* CopyPlainLoop(const ast::Loop& loop);
  const ast::Block* CopyUpToTail(const ast::Block& block, const ast::Loop*& tail);
  void ReportMisplaced(const ast::Loop& tail);

  Unit& unit_;
  Linker& linker_;
  const std::span<Meaning> meanings_;  // By symbol.
  const Item* item_ = nullptr;
  Vector<const ast::Declaration*> locals_;  // Of the function, so far.
  bool is_captured_ = false;                // A local hides an item that its function uses.
  // Where to put the conditional `continuing` or `break if` that ends the current block. Null if
  // none may end it.
  const ast::Loop** tail_ = nullptr;
};

}  // namespace umber::link

#endif  // UMBER_SRC_LINK_ITEM_COPIER_H_
