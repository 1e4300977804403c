// SPDX-License-Identifier: Apache-2.0
//
// Statements, with `else if`, `for`, `while` and compound assignment where they fit.
#include <algorithm>

#include "src/builtin/builtin.h"
#include "src/reader/spirv/draft/emitter.h"

namespace umber::reader::spirv {
namespace {

const Compound& AsCompound(const Step& step) { return static_cast<const Compound&>(step); }

const Compound* ContinuingOf(const Compound& loop) {
  const Step* last = loop.body.last;
  return last != nullptr && last->kind == Step::kContinuing ? &AsCompound(*last) : nullptr;
}

// The `if` that does nothing but leave the loop at its start, or null.
const Step* ExitTestOf(const Compound& loop) {
  const Step* first = loop.body.first;
  if (first == nullptr || first->kind != Step::kIf) return nullptr;
  const Compound& test = AsCompound(*first);
  const bool breaks = !test.body.empty() && test.body.first->kind == Step::kBreak;
  return breaks && test.otherwise.empty() ? first : nullptr;
}

// The one assignment that can be the update of a `for`, or null.
const Step* UpdateOf(const Compound& loop) {
  const Compound* continuing = ContinuingOf(loop);
  if (continuing == nullptr || loop.continuing_uses_body) return nullptr;
  const Step* only = continuing->body.first;
  const bool is_one = only != nullptr && only->link == nullptr && only->kind == Step::kAssign;
  return is_one && only->defined() == nullptr ? only : nullptr;
}

// Whether `step` declares the counter of the loop that follows it, and nothing later needs that.
bool StartsCounter(const Step& step) {
  const Local* local = step.defined();
  if (local == nullptr || local->is_hoisted || step.link == nullptr) return false;
  if (step.link->kind != Step::kLoop) return false;
  const Compound& loop = AsCompound(*step.link);
  const Step* update = UpdateOf(loop);
  return update != nullptr && update->target == step.target && local->last_mention > loop.end_time;
}

bool HasCompoundForm(Op op) { return (op >= Op::kAdd && op <= Op::kShiftRight); }

}  // namespace

const ast::Block* Emitter::EmitBlock(const Step* first) {
  const size_t scope = builder_.OpenScope();
  const size_t mark = statements_.size();
  EmitSteps(first);
  builder_.CloseScope(scope);
  return TakeBlock(mark);
}

const ast::Block* Emitter::TakeBlock(size_t mark) {
  const ast::Statements statements = tree_arena_.Copy(statements_.list().subspan(mark));
  statements_.Truncate(mark);
  return builder_.NewBlock(span_, statements);
}

// It stops before what only a loop can hold.
void Emitter::EmitSteps(const Step* first) {
  for (const Step* step = first; step != nullptr; step = step->link) {
    if (step->kind == Step::kContinuing || step->kind == Step::kBreakIf) return;
    if (StartsCounter(*step)) {
      statements_.Push(EmitLoop(AsCompound(*step->link), step));
      step = step->link;
    } else {
      statements_.Push(EmitStep(*step));
    }
  }
}

const ast::Statement* Emitter::EmitStep(const Step& step) {
  span_ = SpanAt(step.word);
  switch (step.kind) {
    case Step::kAssign: return EmitAssignment(step);
    case Step::kDeclare: return EmitDeclaration(*step.target->local, nullptr);
    case Step::kEvaluate: {
      const ast::Expression* value = Expression(*step.value);
      const Node& node = *step.value;
      const bool stands_alone =
          node.kind == Node::kCall || node.op == Op::kSubgroupMatrixStore ||
          (node.kind == Node::kBuiltin && !builtin::Has(node.op, builtin::kMustUse));
      return stands_alone ? builder_.NewEvaluate(span_, value->As<ast::Call>())
                          : builder_.NewAssign(span_, nullptr, Op::kStore, value);
    }
    case Step::kIf: return EmitIf(AsCompound(step));
    case Step::kSwitch: return EmitSwitch(AsCompound(step));
    case Step::kLoop: return EmitLoop(AsCompound(step), nullptr);
    case Step::kBreak: return builder_.NewJump(span_, ast::StatementKind::kBreak);
    case Step::kContinue: return builder_.NewJump(span_, ast::StatementKind::kContinue);
    case Step::kDiscard: return builder_.NewJump(span_, ast::StatementKind::kDiscard);
    default:
      return builder_.NewReturn(span_, step.value != nullptr ? Operand(*step.value) : nullptr);
  }
}

const ast::Statement* Emitter::EmitDeclaration(Local& local, const Node* value) {
  const bool is_let = value != nullptr && !local.IsMutable();
  local.symbol = names_.Local(local.name);
  auto* variable = builder_.NewDeclaration<ast::Variable>(
      is_let ? ast::DeclarationKind::kLet : ast::DeclarationKind::kVar, local.symbol, span_);
  if (value != nullptr) {
    variable->initializer = Operand(*value);
  } else {
    variable->written_type = TypeName(*local.form);
  }
  return builder_.NewDeclare(span_, *variable);
}

const ast::Statement* Emitter::EmitAssignment(const Step& step) {
  if (Local* local = step.defined(); local != nullptr && !local->is_hoisted) {
    return EmitDeclaration(*local, step.value);
  }
  const ast::Expression* target = Expression(*step.target);
  const Node& value = Resolve(*step.value);
  if (value.kind != Node::kBinary || !HasCompoundForm(value.op) ||
      &Resolve(*value.operand()) != step.target) {
    return builder_.NewAssign(span_, target, Op::kStore, Operand(*step.value));
  }
  const Node& right = Resolve(*value.operand(1));
  const bool is_step = (value.op == Op::kAdd || value.op == Op::kSubtract) &&
                       right.kind == Node::kLiteral && right.literal->type->IsInteger() &&
                       right.literal->lanes[0].bits == 1;
  return builder_.NewAssign(span_, target, value.op,
                            is_step ? nullptr : Operand(*value.operand(1)));
}

const ast::Statement* Emitter::EmitIf(const Compound& step) {
  const Span span = span_ = SpanAt(step.word);
  if (step.body.empty() && !step.otherwise.empty()) {
    const ast::Expression* condition = Negation(*step.value);
    return builder_.NewIf(span, condition, EmitBlock(step.otherwise.first), nullptr);
  }
  const ast::Expression* condition = Expression(*step.value);
  const ast::Block* body = EmitBlock(step.body.first);
  const ast::Statement* otherwise = nullptr;
  if (const Step* first = step.otherwise.first) {
    const bool is_else_if = first->kind == Step::kIf && first->link == nullptr;
    otherwise = is_else_if ? EmitIf(AsCompound(*first)) : EmitBlock(first);
  }
  return builder_.NewIf(span, condition, body, otherwise);
}

const ast::Statement* Emitter::EmitSwitch(const Compound& step) {
  const Span span = span_;
  const ast::Expression* selector = Expression(*step.value);
  const std::span<ast::Clause> clauses = tree_arena_.NewArray<ast::Clause>(step.cases.size());
  for (size_t i = 0; i < clauses.size(); ++i) {
    const Case& each = *step.cases[i];
    const auto selectors = tree_arena_.NewArray<const ast::Expression*>(each.selectors.size());
    span_ = span;
    std::ranges::transform(each.selectors, selectors.begin(), [&](const Node* node) {
      return node != nullptr ? Operand(*node) : nullptr;
    });
    clauses[i] = {selectors, EmitBlock(each.body.first), span};
  }
  return builder_.NewSwitch(span, selector, clauses);
}

const ast::Statement* Emitter::EmitLoop(const Compound& loop, const Step* initializer) {
  const Span span = SpanAt(loop.word);
  const Compound* continuing = ContinuingOf(loop);
  if (continuing != nullptr && continuing->body.empty()) continuing = nullptr;
  const Step* break_if = continuing != nullptr ? continuing->body.last : nullptr;
  if (break_if != nullptr && break_if->kind != Step::kBreakIf) break_if = nullptr;
  const Step* test = ExitTestOf(loop);
  const Step* update = test != nullptr || initializer != nullptr ? UpdateOf(loop) : nullptr;
  // With no `continue`, the steps of `continuing` can simply end the body.
  const bool needs_block =
      continuing != nullptr && update == nullptr && (loop.has_continue || break_if != nullptr);
  if (needs_block) test = nullptr;

  const size_t header_scope = builder_.OpenScope();
  const ast::Statement* first = initializer != nullptr ? EmitStep(*initializer) : nullptr;
  if (test != nullptr) span_ = SpanAt(test->word);
  const ast::Expression* condition = test != nullptr ? Negation(*test->value) : nullptr;
  const size_t mark = statements_.size();
  const ast::Block* next = nullptr;
  if (update != nullptr) {
    statements_.Push(EmitStep(*update));
    next = TakeBlock(mark);
  }

  const size_t body_scope = builder_.OpenScope();
  EmitSteps(test != nullptr ? test->link : loop.body.first);
  if (continuing != nullptr && update == nullptr && !needs_block) EmitSteps(continuing->body.first);
  const ast::Block* body = TakeBlock(mark);
  const ast::Expression* exit = nullptr;
  if (needs_block) {
    const size_t scope = builder_.OpenScope();
    EmitSteps(continuing->body.first);
    if (break_if != nullptr) exit = Expression(*break_if->value);
    builder_.CloseScope(scope);
    next = TakeBlock(mark);
  }
  builder_.CloseScope(body_scope);
  builder_.CloseScope(header_scope);
  const ast::LoopForm form = update != nullptr ? ast::LoopForm::kFor
                             : test != nullptr ? ast::LoopForm::kWhile
                                               : ast::LoopForm::kLoop;
  return builder_.NewLoop(span, form, first, condition, body, next, exit);
}

}  // namespace umber::reader::spirv
