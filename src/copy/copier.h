// SPDX-License-Identifier: Apache-2.0
//
// Copies a source tree into a builder, as it was written. A subclass changes it on the way.
#ifndef UMBER_SRC_COPY_COPIER_H_
#define UMBER_SRC_COPY_COPIER_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "src/ast/builder.h"
#include "src/ast/module.h"
#include "src/base/arena.h"
#include "src/base/span.h"
#include "src/base/vector.h"

namespace umber::copy {

// The original may be resolved or merely parsed, but has no syntax errors. It is only read, so any
// number of threads may copy it at once, and the copy shares no memory with it. Several copiers may
// fill one builder, which the caller then finishes and resolves.
//
// The copy binds names afresh, so a new declaration could hide an old one. A local that would hide
// a renamed module-scope declaration is itself renamed. A use that any other local captures is an
// error. The subclass sees to it that a new module-scope name hides no predeclared one.
class Copier {
 public:
  // `offset` is added to every span, for a file that was parsed apart from the others.
  Copier(const ast::Module& from, ast::Builder& to, uint32_t offset = 0);
  Copier(const Copier&) = delete;
  Copier& operator=(const Copier&) = delete;

  // The directives, then each declaration.
  void CopyModule();
  void CopyDirectives();

  // The hooks. An override may call the default any number of times, and make nodes of its own.

  // Adds declarations to the builder.
  virtual void CopyDeclaration(const ast::Declaration& declaration);
  // These push onto `statements_`. The second runs inside the block's scope. Where a `for` header
  // or an `else if` cannot hold what is pushed, the statement around it takes a form that can.
  virtual void CopyStatement(const ast::Statement& statement);
  virtual void CopyContents(const ast::Block& block);
  // `written` has been through `ast::AsWritten`. Types and callees come here too. A callee must
  // stay a name, and the call of a call statement a call.
  virtual const ast::Expression* CopyExpression(const ast::Expression& written);
  // These push onto `attributes_`, `parameters_` and `members_`. The first is given the owner's own
  // field, even if it is empty, so its address tells whose it is.
  virtual void CopyAttributes(const ast::Attributes& attributes);
  virtual void CopyParameters(const ast::Function& function);
  virtual void CopyMembers(const ast::StructDeclaration& structure);
  virtual bool KeepsClause(const ast::Clause& /*clause*/) { return true; }
  // What the copy calls a name that no local binds, in its declaration and in its uses. It is asked
  // once for each symbol, even one that is predeclared or only mentioned in code that is skipped.
  virtual std::string_view ModuleName(ast::Symbol symbol) { return from_.symbols->TextOf(symbol); }
  // The same for a parameter or local. If one is not copied, its uses name whatever now has its
  // spelling.
  virtual std::string_view LocalName(const ast::Variable& local) { return local.name; }

 protected:
  // It is not virtual, because `Arena::Abandon` may skip it: a subclass must have nothing to free.
  ~Copier() = default;

  // These go through the hooks. Null gives null.
  const ast::Expression* Copy(const ast::Expression* expression) {
    return expression != nullptr ? CopyExpression(*ast::AsWritten(expression)) : nullptr;
  }
  ast::Expressions Copy(ast::Expressions expressions);
  ast::Attributes AttributesOf(const ast::Attributes& attributes);
  const ast::Block* Copy(const ast::Block* block);

  // A subclass that binds names itself overrides these two, and copies names in `CopyExpression`.
  virtual ast::Symbol NameOf(const ast::Declaration& declaration);
  virtual void ReserveNewNames(const ast::Function& function);
  ast::Symbol SameSpelling(ast::Symbol symbol);
  // The caller adds it to the builder, or drops it.
  ast::Function* CopyFunction(const ast::Function& function);

  // These push one item of a list. A member may be given a new name.
  void CopyAttribute(const ast::Attribute& attribute);
  void CopyParameter(const ast::Variable& parameter);
  void CopyMember(const ast::MemberDeclaration& member, ast::Symbol name = ast::Symbol::kNone);

  // A declaration of the copy with the name and spans of `original`, and nothing else.
  template <typename Node>
  Node* NewLike(const ast::Declaration& original, ast::DeclarationKind kind) {
    Node* copy = to_.NewDeclaration<Node>(kind, NameOf(original), At(original.span));
    copy->whole = At(original.whole);
    return copy;
  }
  Span At(Span span) const {
    const uint32_t shift = span.begin != kNowhere.begin ? offset_ : 0;
    return {span.begin + shift, span.end + shift};
  }

  const ast::Module& from_;
  ast::Builder& to_;
  Arena& arena_;
  Vector<const ast::Statement*> statements_;
  Vector<ast::Attribute> attributes_;
  Vector<ast::Variable*> parameters_;
  Vector<ast::MemberDeclaration> members_;

 private:
  // What stands in the copy for a symbol of the original, once it is needed.
  struct Symbols {
    ast::Symbol same_spelling;
    ast::Symbol module_name;
  };
  struct Local {
    const ast::Declaration* original;
    const ast::Declaration* copy;
  };

  // Names.
  ast::Symbol ModuleSymbol(ast::Symbol symbol);
  ast::Identifier* CopyName(const ast::Identifier& name);

  // Declarations and expressions.
  ast::DiagnosticControl CopyControl(ast::DiagnosticControl control);
  template <typename Node>
  Node* CopyVariable(const ast::Variable& variable);
  ast::Variable* CopyLocal(const ast::Variable& variable);
  ast::Expression* CopyNode(const ast::Expression& written);

  // Statements.
  const ast::Block* CopyInThisScope(const ast::Block& block);
  const ast::Statement* CopyNode(const ast::Statement& statement);
  const ast::Statement* CopyIf(const ast::IfElse& statement);
  const ast::Statement* CopySwitch(const ast::Switch& statement);
  const ast::Statement* CopyLoop(const ast::Loop& loop);
  const ast::Statement* CopyForOrWhile(const ast::Loop& loop);
  const ast::Block* BodyWithExit(const ast::Expression* condition, const ast::Block* body);

  const uint32_t offset_;
  const std::span<Symbols> symbols_;  // By symbol of the original.
  Vector<Local> locals_;              // By `Declaration::id` in the original.
  // By symbol of the copy: the last function to use it for a declaration that had another name.
  Vector<const ast::Function*> reserved_by_;
  const ast::Function* function_ = nullptr;
  uint32_t fresh_names_ = 0;
};

}  // namespace umber::copy

#endif  // UMBER_SRC_COPY_COPIER_H_
