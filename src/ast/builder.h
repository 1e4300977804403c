// SPDX-License-Identifier: Apache-2.0
//
// The one way to make an unresolved source tree, for the parser and for any other reader.
//
// A client makes nodes in source order, parts first, because a name is bound when its node is made.
// For `fn f(a: i32) { let b = a; }`:
//
//   auto* f = builder.NewDeclaration<Function>(DeclarationKind::kFunction, f_symbol, span);
//   auto* a = builder.NewDeclaration<Variable>(DeclarationKind::kParameter, a_symbol, span);
//   a->written_type = builder.NewName(span, builder.Intern("i32"));
//   const size_t scope = builder.OpenFunction(*f, {&a, 1});
//   auto* b = builder.NewDeclaration<Variable>(DeclarationKind::kLet, b_symbol, span);
//   b->initializer = builder.NewName(span, a_symbol);
//   statements.Push(builder.NewDeclare(span, *b));
//   builder.CloseFunction(*f, scope, builder.NewBlock(span, statements.Take(0)));
//   builder.Add(*f);
//   builder.Finish();
//
// Each node is used once, and lists and text must live as long as the arena. Spans may repeat, come
// in any order, or be `kNowhere`. A node that would pass a limit of src/base/limits.h is reported,
// and the enclosing `Arena::Run` is abandoned, so later phases may recurse over any tree.
#ifndef UMBER_SRC_AST_BUILDER_H_
#define UMBER_SRC_AST_BUILDER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <string_view>

#include "src/ast/attribute.h"
#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/module.h"
#include "src/ast/names/symbol.h"
#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/diagnostics.h"
#include "src/base/inlining.h"
#include "src/base/limits.h"
#include "src/base/span.h"
#include "src/base/vector.h"

namespace umber::ast {

class Builder {
 public:
  // `module.allowed` is set. `source_bytes` is a guess at the module's size as text.
  Builder(Module& module, size_t source_bytes, Arena& arena, Diagnostics& diagnostics);

  Module& module() const { return module_; }
  Arena& arena() const { return arena_; }
  Diagnostics& diagnostics() const { return diagnostics_; }

  // Symbols. `text` is a WGSL identifier, and is copied.
  Symbol Intern(std::string_view text);
  // A lexer interns here directly, and calls `AdmitSymbols` before it passes new ones on.
  SymbolTable& symbols() const { return symbols_; }
  void AdmitSymbols() { bindings_.GrowTo(symbols_.size() - 1); }

  // Scopes. A block's statements need one; the module's scope is the resolver's.
  size_t OpenScope() {
    ++scope_;
    return shadowed_.size();
  }
  void CloseScope(size_t scope);
  // For a tree in which conditions decide which of several declarations stays.
  void AllowRedeclarations() { allows_redeclarations_ = true; }
  // The parameter or local that `symbol` names here, or null.
  const Declaration* FindLocal(Symbol symbol) const { return bindings_[IndexOf(symbol)].local; }

  // Expressions. A literal's value is a scalar.
  Expression* NewLiteral(Span span, const Value* value, std::string_view spelling = {}) {
    if (value->type >= kF16Type) [[unlikely]] {
      NoteSuffix(value->type->kind, span);
    }
    auto* node = NewNode<Literal>(Op::kNone, span, 1);
    node->stage = EvaluationStage::kConst;
    node->type = value->type;
    node->value = node->written_value = value;
    node->spelling = spelling;
    return node;
  }
  Identifier* NewName(Span span, Symbol symbol) {
    return Bind(NewNode<Identifier>(Op::kNone, span, 1), symbol);
  }
  Identifier* NewTemplated(Span span, Symbol symbol, Expressions arguments) {
    auto* node = NewExpression<Templated>(Op::kNone, span, HeightOf(arguments, 0));
    node->arguments = arguments;
    return Bind(node, symbol);
  }
  UMBER_INLINE Identifier* NewTemplated(Span span, Symbol symbol, const Expression* argument) {
    struct WithList : Templated {
      const Expression* only;
    };
    auto* node = NewExpression<WithList>(Op::kNone, span, argument->height);
    node->only = argument;
    node->arguments = {&node->only, 1};
    return Bind(node, symbol);
  }
  Expression* NewUnary(Span span, Op op, const Expression* operand) {
    auto* node = NewExpression<Unary>(op, span, operand->height);
    node->operand = operand;
    return node;
  }
  Expression* NewBinary(Span span, Op op, const Expression* left, const Expression* right) {
    auto* node = NewExpression<Binary>(op, span, HeightOf(left, right));
    node->left = left;
    node->right = right;
    return node;
  }
  Expression* NewIndex(Span span, const Expression* object, const Expression* index) {
    auto* node = NewExpression<Index>(Op::kIndex, span, HeightOf(object, index));
    node->object = object;
    node->index = index;
    return node;
  }
  Expression* NewMember(Span span, const Expression* object, Symbol member) {
    auto* node = NewExpression<Member>(Op::kMember, span, object->height);
    node->object = object;
    node->symbol = member;
    return node;
  }
  Expression* NewCall(Span span, const Identifier* callee, Expressions arguments) {
    auto* node = NewExpression<Call>(Op::kCall, span, HeightOf(arguments, callee->height));
    node->callee = callee;
    node->arguments = arguments;
    return node;
  }

  // Statements. statement.h says which parts may be null.
  Statement* NewDeclare(Span span, Variable& variable) {
    DeclareLocal(variable);
    return arena_.New<Declare>(Header(StatementKind::kDeclare, span), &variable);
  }
  Statement* NewAssign(Span span, const Expression* target, Op op, const Expression* value) {
    return arena_.New<Assign>(Header(StatementKind::kAssign, span), target, value, op);
  }
  Statement* NewEvaluate(Span span, const Call& call) {
    return arena_.New<Evaluate>(Header(StatementKind::kEvaluate, span), &call);
  }
  Statement* NewReturn(Span span, const Expression* value) {
    return arena_.New<Return>(Header(StatementKind::kReturn, span), value);
  }
  Statement* NewConstAssert(Span span, const Expression* condition) {
    return arena_.New<ConstAssert>(Header(StatementKind::kConstAssert, span), condition);
  }
  // `break`, `continue` or `discard`.
  Statement* NewJump(Span span, StatementKind kind) {
    return arena_.New<Statement>(Header(kind, span));
  }
  Block* NewBlock(Span span, Statements statements, Attributes attributes = {});
  IfElse* NewIf(Span span, const Expression* condition, const Block* body,
                const Statement* otherwise, Attributes attributes = {});
  Switch* NewSwitch(Span span, const Expression* selector, List<Clause> clauses,
                    Attributes attributes = {}, Attributes body_attributes = {});
  // A scope encloses the header of a `for`, and that of a `loop`'s body its `continuing` too.
  Loop* NewLoop(Span span, LoopForm form, const Statement* initializer, const Expression* condition,
                const Block* body, const Block* continuing, const Expression* break_if,
                Attributes attributes = {});

  // Declarations. `Node` is the struct for `kind`, and the client sets its written fields.
  template <typename Node>
  Node* NewDeclaration(DeclarationKind kind, Symbol symbol, Span span) {
    Node* node = new (arena_.Uninitialized<Node>(1)) Node;
    node->kind = kind;
    node->symbol = symbol;
    node->name = symbols_.TextOf(symbol);
    node->span = node->whole = span;
    return node;
  }
  // Opens the scope that the parameters share with the body. The list is copied.
  size_t OpenFunction(Function& function, List<Variable*> parameters);
  void CloseFunction(Function& function, size_t scope, const Block* body);
  // Puts at module scope the declaration whose nodes were made since the last `Add` or `Drop`.
  void Add(Declaration& declaration);
  void Drop();

  // Directives. An extension goes to `enabled` or `required`, as its kind demands.
  void AddExtension(Span span, Extension extension);
  void AddControl(const DiagnosticControl& control) { controls_.Push(control); }

  // Completes the module, which is then ready for the resolver.
  void Finish();

  // For a reader that must refuse deep input on its way down, before it has any node to make.
  void CheckNesting(Span span, Nesting nesting) const {
    if (nesting.braces > limits::kBraceNesting) {
      PassLimit(span, "brace-nesting", "nested braces", limits::kBraceNesting);
    }
    if (nesting.depth > limits::kStatementDepth) {
      PassLimit(span, "statement-depth", "nested braces and 'else if' clauses",
                limits::kStatementDepth);
    }
  }
  [[noreturn, gnu::cold]] void PassLimit(Span span, const char* code, const char* what,
                                         uint32_t limit) const;

 private:
  [[gnu::cold]] void NoteSuffix(TypeKind scalar, Span span);
  // What a symbol means here.
  struct Binding {
    const Declaration* local = nullptr;
    uint32_t scope = 0;    // The depth at which `local` is declared.
    uint32_t free_in = 0;  // `declaration_count_` when it was last found free.
  };
  struct Shadowed {
    Symbol symbol;
    uint32_t scope;
    const Declaration* local;
  };

  // The caller sets the rest. Filling a node in place is quicker than copying a header into it.
  template <typename Node>
  UMBER_INLINE Node* NewNode(Op op, Span span, uint32_t height) {
    Node* node = new (arena_.Uninitialized<Node>(1)) Node;
    node->kind = Node::kKind;
    node->op = op;
    node->height = height & Expression::kMostHeight;
    node->span = span;
    return node;
  }
  // One that has parts, the tallest of which has `part_height`.
  template <typename Node>
  UMBER_INLINE Node* NewExpression(Op op, Span span, uint32_t part_height) {
    if (part_height >= tallest_) [[unlikely]] {
      if (part_height >= limits::kExpressionHeight) {
        PassLimit(span, "expression-height", "levels in one expression; split it with 'let'",
                  limits::kExpressionHeight);
      }
      tallest_ = part_height + 1;
    }
    return NewNode<Node>(op, span, part_height + 1);
  }
  static uint32_t HeightOf(const Expression* one, const Expression* other) {
    return std::max(uint32_t{one->height}, uint32_t{other->height});
  }
  uint32_t HeightOf(Expressions arguments, uint32_t least) const {
    if (arguments.size() > limits::kConstructorArguments) [[unlikely]] {
      PassLimit(arguments[limits::kConstructorArguments]->span, "argument-limit", "arguments",
                limits::kConstructorArguments);
    }
    for (const Expression* each : arguments) least = std::max(least, uint32_t{each->height});
    return least;
  }
  static Statement Header(StatementKind kind, Span span) { return {.kind = kind, .span = span}; }
  Statement Header(StatementKind kind, Span span, Nesting nesting) const;

  Identifier* Bind(Identifier* name, Symbol symbol) {
    Binding& binding = bindings_[IndexOf(symbol)];
    name->symbol = symbol;
    name->declaration = binding.local;
    if (binding.local == nullptr && binding.free_in != declaration_count_) {
      binding.free_in = declaration_count_;
      free_names_.Push(name);
    }
    return name;
  }
  void DeclareLocal(Variable& variable) {
    variable.id = local_count_++;
    variable.type = kErrorType;  // It stays so if a syntax error keeps it from the resolver.
    if (variable.symbol == Symbol::kNone) return;
    Binding& binding = bindings_[IndexOf(variable.symbol)];
    if (binding.local != nullptr && binding.scope == scope_) [[unlikely]] {
      ReportRedeclaration(variable, *binding.local);
    }
    shadowed_.Push({variable.symbol, binding.scope, binding.local});
    binding.local = &variable;
    binding.scope = scope_;
  }
  [[gnu::cold]] void ReportRedeclaration(const Variable& variable, const Declaration& first);

  Module& module_;
  Arena& arena_;
  Diagnostics& diagnostics_;
  SymbolTable& symbols_;
  uint32_t scope_ = 0;
  uint32_t local_count_ = 0;
  uint32_t tallest_ = 1;            // The greatest height of an expression so far.
  uint32_t declaration_count_ = 1;  // With those dropped, and the one being made.
  bool allows_redeclarations_ = false;
  // The first literal of each scalar, from f16 on, that needs an extension.
  std::optional<Span> first_suffixed_[4];
  Vector<Binding> bindings_;  // By symbol.
  Vector<Shadowed> shadowed_;
  Vector<const Identifier*> free_names_;
  Vector<const Declaration*> declarations_;
  Vector<List<const Identifier*>> free_names_by_id_;
  Vector<DiagnosticControl> controls_;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_BUILDER_H_
