// SPDX-License-Identifier: Apache-2.0

#include "src/link/item_copier.h"

#include <algorithm>
#include <utility>

namespace umber::link {

using ast::Symbol;

ItemCopier::ItemCopier(Unit& unit, Linker& linker, ast::Builder& to)
    : Copier(unit.file.module, to, unit.offset),
      unit_(unit),
      linker_(linker),
      meanings_(arena_.NewArray<Meaning>(unit.symbols().size())),
      locals_(arena_) {}

// In `let sun = 1; lights::sun()`, the local would hide the item. That shows only once the function
// is copied, and is rare, so it is then copied again with new names for such locals.
void ItemCopier::CopyItem(const Item& item) {
  item_ = &item;
  locals_.Clear();
  if (item.declaration->kind != ast::DeclarationKind::kFunction)
    return CopyDeclaration(*item.declaration);
  const auto& function = item.declaration->As<ast::Function>();
  ast::Function* copy = CopyFunction(function);
  if (std::exchange(is_captured_, false)) {
    to_.Drop();
    for (const ast::Declaration* local : locals_)
      meanings_[IndexOf(local->symbol)].local_in = nullptr;
    const bool was_muted = to_.diagnostics().Mute(true);
    copy = CopyFunction(function);
    to_.diagnostics().Mute(was_muted);
  }
  to_.Add(*copy);
}

Symbol ItemCopier::NameOf(const ast::Declaration& declaration) {
  if (declaration.module_scope) return item_->name;
  locals_.Push(&declaration);
  Meaning& meaning = meanings_[IndexOf(declaration.symbol)];
  if (std::exchange(meaning.local_in, item_) != item_) {
    meaning.local = meaning.renamed_in == item_
                        ? linker_.names().MakeUp(declaration.name, unit_, declaration.name)
                        : SameSpelling(declaration.symbol);
  }
  return meaning.local;
}

Symbol ItemCopier::SymbolOf(const ast::Identifier& name) {
  Meaning& meaning = meanings_[IndexOf(name.symbol)];
  if (meaning.local_in == item_ && to_.FindLocal(meaning.local) != nullptr) return meaning.local;
  if (meaning.free == Symbol::kNone) meaning.free = linker_.Resolve(unit_, name, locals_.list());
  if (const ast::Declaration* local = to_.FindLocal(meaning.free)) [[unlikely]] {
    meanings_[IndexOf(unit_.symbols().Find(local->name))].renamed_in = item_;
    is_captured_ = true;
  }
  return meaning.free;
}

const ast::Expression* ItemCopier::CopyExpression(const ast::Expression& written) {
  ast::Expression* copy = nullptr;
  if (const auto* name = written.If<ast::Identifier>()) {
    copy = to_.NewName(At(name->span), SymbolOf(*name));
  } else if (const auto* literal = written.If<ast::Constant>()) {
    // The linked program keeps the file, so it can share the value and the spelling.
    copy = to_.NewLiteral(At(literal->span), literal->value, literal->As<ast::Literal>().spelling);
  } else if (const auto* templated = written.If<ast::Templated>()) {
    const Symbol symbol = SymbolOf(*templated);
    copy = to_.NewTemplated(At(templated->span), symbol, Copy(templated->arguments));
  } else {
    return Copier::CopyExpression(written);
  }
  copy->parenthesized = written.parenthesized;
  return copy;
}

void ItemCopier::CopyStatement(const ast::Statement& statement) {
  if (!unit_.Keeps(statement.span)) return;
  if (unit_.IsOpenBlock(statement)) return CopyContents(statement.As<ast::Block>());
  if (tail_ != nullptr && *tail_ != nullptr) ReportMisplaced(*std::exchange(*tail_, nullptr));
  if (const ast::Loop* tail = AsLoopTail(statement)) {
    if (tail_ == nullptr) return ReportMisplaced(*tail);
    *tail_ = tail;
    return;
  }
  const ast::Loop** const outer = std::exchange(tail_, nullptr);
  const auto* loop = statement.If<ast::Loop>();
  if (loop != nullptr && loop->form == ast::LoopForm::kLoop) {
    statements_.Push(CopyPlainLoop(*loop));
  } else {
    Copier::CopyStatement(statement);
  }
  tail_ = outer;
}

void ItemCopier::ReportMisplaced(const ast::Loop& tail) {
  to_.diagnostics().Error(
      At(tail.span), "misplaced-statement",
      tail.continuing != nullptr
          ? "'continuing' can only be the last statement of a 'loop'"
          : "'break if' can only be the last statement of a 'continuing' block");
  linker_.SetUnfit();
}

// Copies in the caller's scope, and sets `tail` to the conditional one that ends the block, if any.
const ast::Block* ItemCopier::CopyUpToTail(const ast::Block& block, const ast::Loop*& tail) {
  const ast::Attributes attributes = AttributesOf(block.attributes);
  const size_t mark = statements_.size();
  tail_ = &tail;
  CopyContents(block);
  tail_ = nullptr;
  return to_.NewBlock(At(block.span), statements_.Take(mark), attributes);
}

const ast::Statement* ItemCopier::CopyPlainLoop(const ast::Loop& loop) {
  const ast::Attributes attributes = AttributesOf(loop.attributes);
  const size_t body_scope = to_.OpenScope();
  const ast::Loop* tail = nullptr;
  const ast::Block* body = CopyUpToTail(*loop.body, tail);
  if (tail != nullptr && (tail->continuing == nullptr || loop.continuing != nullptr)) {
    ReportMisplaced(*std::exchange(tail, nullptr));
  }
  const ast::Loop& owner = tail != nullptr ? *tail : loop;

  const size_t continuing_scope = to_.OpenScope();
  const ast::Loop* exit = nullptr;
  const ast::Block* continuing =
      owner.continuing != nullptr ? CopyUpToTail(*owner.continuing, exit) : nullptr;
  if (exit != nullptr && (exit->continuing != nullptr || owner.break_if != nullptr)) {
    ReportMisplaced(*std::exchange(exit, nullptr));
  }
  const ast::Expression* break_if = Copy(exit != nullptr ? exit->break_if : owner.break_if);
  to_.CloseScope(continuing_scope);
  to_.CloseScope(body_scope);
  return to_.NewLoop(At(loop.span), loop.form, nullptr, nullptr, body, continuing, break_if,
                     attributes);
}

void ItemCopier::CopyAttributes(const ast::Attributes& attributes) {
  const ast::Declaration& declaration = *item_->declaration;
  const bool is_own = &attributes == &declaration.attributes;
  const bool hides_id = is_own && unit_.VisibilityOf(*item_) == Visibility::kPrivate;
  for (const ast::Attribute& attribute : attributes) {
    if (!IsWeslControl(attribute.control) &&
        !(hides_id && attribute.kind == ast::AttributeKind::kId)) {
      CopyAttribute(attribute);
    }
  }
  if (!is_own || declaration.kind != ast::DeclarationKind::kFunction || linker_.IsRoot(unit_))
    return;
  // The `diagnostic` directives of another module hold for its own functions alone.
  for (const ast::DiagnosticControl& control : unit_.controls) {
    const auto has_rule = [&](const ast::Attribute& attribute) {
      return attribute.control != nullptr && attribute.control->rule == control.rule;
    };
    if (control.rule == ast::TriggeringRule::kUnknown || std::ranges::any_of(attributes, has_rule))
      continue;
    CopyAttribute(
        {.kind = ast::AttributeKind::kDiagnostic, .span = control.span, .control = &control});
  }
}

void ItemCopier::CopyParameters(const ast::Function& function) {
  for (const ast::Variable* parameter : function.parameters) {
    if (unit_.Keeps(parameter->span)) CopyParameter(*parameter);
  }
}

void ItemCopier::CopyMembers(const ast::StructDeclaration& structure) {
  for (const ast::MemberDeclaration& member : structure.members) {
    if (unit_.Keeps(member.span)) CopyMember(member);
  }
  if (!members_.empty()) return;
  to_.diagnostics().Error(At(structure.span), "invalid-condition",
                          "with these features '{}' has no members, and a structure needs one",
                          structure.name);
  linker_.SetUnfit();
}

}  // namespace umber::link
