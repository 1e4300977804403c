// SPDX-License-Identifier: Apache-2.0
//
// Statements, as parsed, as resolved and as lowered.
#ifndef UMBER_SRC_AST_STATEMENT_H_
#define UMBER_SRC_AST_STATEMENT_H_

#include <cstdint>

#include "src/ast/attribute.h"
#include "src/ast/expression.h"
#include "src/ast/op.h"
#include "src/base/arena.h"
#include "src/base/span.h"

namespace umber::ast {

struct Variable;

enum class StatementKind : uint8_t {
  kBlock,
  kDeclare,
  kAssign,
  kEvaluate,
  kIf,
  kSwitch,
  kLoop,
  kBreak,
  kContinue,
  kReturn,
  kDiscard,
  kConstAssert,  // Not in the lowered form.
  kOutput,       // Only inside the transform chain.
};

// The spec's behaviors: the ways in which a statement can end.
enum Behavior : uint8_t {
  kNext = 1 << 0,
  kReturns = 1 << 1,
  kBreaks = 1 << 2,
  kContinues = 1 << 3
};

// How far statements nest, by the two measures that have limits.
struct Nesting {
  uint32_t braces = 0;
  uint32_t depth = 0;  // Braces and `else if` clauses.
};

// `break`, `continue` and `discard` have no more than this.
struct Statement {
  StatementKind kind;
  uint8_t behaviors = kNext;  // Resolved; the builder derives them for the lowered form.
  Span span = {};             // Of an `if`, a `switch` or a loop, that of its keyword.
  bool broken = false;        // It has a syntax error, and any of its parts may be missing.
  // As built: the `Nesting` of what it holds.
  uint8_t braces = 0;
  uint16_t depth = 0;

  bool Has(Behavior behavior) const { return (behaviors & behavior) != 0; }

  template <typename T>
  const T& As() const {
    return static_cast<const T&>(*this);
  }
  template <typename T>
  const T* If() const {
    return kind == T::kKind ? &As<T>() : nullptr;
  }
};

using Statements = List<const Statement*>;

struct Block : Statement {
  static constexpr StatementKind kKind = StatementKind::kBlock;
  Statements statements;
  Attributes attributes = {};
};

// var, let or const.
struct Declare : Statement {
  static constexpr StatementKind kKind = StatementKind::kDeclare;
  const Variable* variable;
};

// target = value, _ = value, target op= value, target++ or target--.
struct Assign : Statement {
  static constexpr StatementKind kKind = StatementKind::kAssign;
  const Expression* target;  // Null for `_`.
  const Expression* value;   // Null for `++` and `--`, whose `op` is kAdd or kSubtract.
  Op op = Op::kStore;        // Or the operator of a compound assignment.
};

// A call whose result, if any, is not used.
struct Evaluate : Statement {
  static constexpr StatementKind kKind = StatementKind::kEvaluate;
  const Expression* call;  // A `Constant` if the resolver folded it.
};

struct IfElse : Statement {
  static constexpr StatementKind kKind = StatementKind::kIf;
  const Expression* condition;
  const Block* body;
  const Statement* otherwise;  // Null, a `Block`, or an `IfElse` for `else if`.
  Attributes attributes = {};
};

struct Clause {
  Expressions selectors;  // Null stands for `default`. Resolved: constants of the selector's type.
  const Block* body;
  Span span = {};
};

struct Switch : Statement {
  static constexpr StatementKind kKind = StatementKind::kSwitch;
  const Expression* selector;
  List<Clause> clauses;
  Attributes attributes = {};
  Attributes body_attributes = {};
  Span body_span = {};
};

enum class LoopForm : uint8_t { kLoop, kFor, kWhile };

// What is proven of a loop's end.
enum class Termination : uint8_t {
  kUnknown,
  kFinite,
  // Its only exit compares `i` with a fixed limit, and `i` moves towards it by `Loop::step`, a
  // power of two. So it is endless just if the test still holds for the last `i` before it wraps.
  kFiniteUnlessLimitIsLast,
};

// All three loops. Any part but `body` may be null.
//
//   initializer; loop { if !condition { break; } body; continuing { ...; break if break_if; } }
struct Loop : Statement {
  static constexpr StatementKind kKind = StatementKind::kLoop;
  LoopForm form = LoopForm::kLoop;
  Termination termination = Termination::kUnknown;  // Lowered.
  const Statement* initializer = nullptr;
  const Expression* condition = nullptr;
  const Block* body = nullptr;
  // The update of a `for` is its one statement. In a `loop`, it sees the declarations of `body`,
  // and lies within reach of the attributes of `body`.
  const Block* continuing = nullptr;
  const Expression* break_if = nullptr;
  Attributes attributes = {};
  uint32_t step = 0;  // Lowered, for `kFiniteUnlessLimitIsLast`.
};

struct Return : Statement {
  static constexpr StatementKind kKind = StatementKind::kReturn;
  const Expression* value;  // May be null.
};

struct ConstAssert : Statement {
  static constexpr StatementKind kKind = StatementKind::kConstAssert;
  const Expression* condition;
};

// Sets a stage output.
struct SetOutput : Statement {
  static constexpr StatementKind kKind = StatementKind::kOutput;
  const Io* io;
  const Expression* value;
};

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_STATEMENT_H_
