// SPDX-License-Identifier: Apache-2.0
//
// Clones statements. What a condition needs to emit goes ahead of it, inside the right scope.
//
//   while a[f()] < 3 { x += 1; }   =>   loop {
//                                         let value = f();
//                                         if !(a[value] < 3) { break; }
//                                         x = x + 1;
//                                       }

#include <utility>

#include "src/transform/clone/cloner.h"
#include "src/transform/op_families.h"

namespace umber::transform {
namespace {

// NVIDIA's driver unrolls such a loop whole if its body looks cheap enough, which can double the
// time to compile it and add half to the time to run it. A query of a length keeps it from that.
bool IsLongAndCounted(const ast::Loop& loop) {
  if (loop.condition == nullptr || !kOrderings.Has(loop.condition->op)) return false;
  const ast::Value* limit = ValueOf(loop.condition->As<ast::Binary>().right);
  return limit != nullptr && limit->type->IsInteger() && limit->lanes[0].AsInt() > 64;
}

}  // namespace

using ast::StatementKind;

const ast::Block* Cloner::CloneBlock(const ast::Block& block) {
  const size_t mark = b_.BeginBlock();
  CloneStatements(block);
  b_.set_span(block.span);
  return b_.EndBlock(mark);
}

void Cloner::CloneStatements(const ast::Block& block) {
  const size_t assumptions = ranges_.Mark();
  auto next = block.statements.begin();
  while (next != block.statements.end()) {
    const ast::Statement& statement = **next++;
    CloneStatement(statement);
    if (!statement.Has(ast::kNext)) break;
  }
  // Code that is never run may still hold a pipeline-creation error.
  if (has_overrides_ && next != block.statements.end()) {
    b_.Block([&] {
      while (next != block.statements.end()) CloneStatement(**next++);
    });
  }
  ranges_.Forget(assumptions);
}

void Cloner::CloneStatement(const ast::Statement& statement) {
  b_.set_span(statement.span);
  switch (statement.kind) {
    case StatementKind::kBlock: return b_.Splice(CloneBlock(statement.As<ast::Block>()));
    case StatementKind::kDeclare: return CloneDeclaration(*statement.As<ast::Declare>().variable);
    case StatementKind::kAssign: return CloneAssignment(statement.As<ast::Assign>());
    case StatementKind::kEvaluate:
      return b_.Evaluate(CloneRoot(statement.As<ast::Evaluate>().call));
    case StatementKind::kIf: return CloneIf(statement.As<ast::IfElse>());
    case StatementKind::kSwitch: return CloneSwitch(statement.As<ast::Switch>());
    case StatementKind::kLoop: return CloneLoop(statement.As<ast::Loop>());
    case StatementKind::kBreak: return b_.Break();
    case StatementKind::kContinue: return b_.Continue();
    case StatementKind::kDiscard: return b_.Discard();
    case StatementKind::kReturn: {
      const Expression* value = statement.As<ast::Return>().value;
      if (value != nullptr) value = Clone(value);
      b_.set_span(statement.span);
      return b_.Return(value);
    }
    case StatementKind::kConstAssert:
    case StatementKind::kOutput: return;
  }
}

void Cloner::CloneDeclaration(const ast::Variable& source) {
  if (source.kind == ast::DeclarationKind::kConst) return;
  if (source.type->Is(TypeKind::kPointer) || source.type->IsHandle()) {
    locals_[source.id] = b_.Once(Clone(source.initializer));
    return;
  }
  const Expression* initializer = nullptr;
  if (source.kind == ast::DeclarationKind::kLet) {
    initializer = CloneRoot(source.initializer);
  } else {
    initializer = source.initializer != nullptr ? Clone(source.initializer) : b_.Zero(source.type);
  }
  ranges_.Declare(source);
  b_.set_span(source.span);
  ast::Variable* variable = b_.NewVariable(source.kind, source.type, &source);
  variable->initializer = initializer;
  locals_[source.id] = b_.Declare(variable);
}

void Cloner::CloneAssignment(const ast::Assign& assign) {
  if (assign.target == nullptr) {
    // A constant may be abstract here.
    if (ValueOf(assign.value) == nullptr) b_.Evaluate(CloneRoot(assign.value));
    return;
  }

  const Expression* place = Clone(assign.target);
  if (assign.op == Op::kStore) {
    place = Sequence(place, assign.value);
    const Expression* value = Clone(assign.value);
    b_.set_span(assign.span);
    return b_.Store({place, value});
  }

  place = b_.Once(place);
  const Expression* old = b_.Load(place);
  const Expression* source = assign.value != nullptr ? assign.value : b_.Number(place->type, 1);
  old = Sequence(old, source);
  const Expression* operand = Clone(source);
  if (has_overrides_)
    CheckOverrideOperands(assign.op, place->type, {assign.target, source}, {old, operand},
                          assign.span);
  const bool safe = WantsProof(assign.op, place->type) &&
                    RangeAnalysis::IsSafe(assign.op, place->type, ranges_.OfContents(assign.target),
                                          ranges_.Of(source));
  b_.set_span(assign.span);
  b_.Store({place, b_.Binary(assign.op, {old, operand}, safe)});
}

void Cloner::CloneIf(const ast::IfElse& statement) {
  const Expression* condition = Clone(statement.condition);
  const size_t assumptions = ranges_.Mark();
  ranges_.Assume(statement.condition, true);
  const ast::Block* body = CloneBlock(*statement.body);
  ranges_.Forget(assumptions);

  const ast::Statement* otherwise = statement.otherwise;
  if (otherwise != nullptr) {
    ranges_.Assume(statement.condition, false);
    if (const auto* next = otherwise->If<ast::IfElse>()) {
      const size_t mark = b_.BeginBlock();
      CloneIf(*next);
      const ast::Block* block = b_.EndBlock(mark);
      const bool plain =
          block->statements.size() == 1 && block->statements[0]->kind == StatementKind::kIf;
      otherwise = plain ? block->statements[0] : block;
    } else {
      otherwise = CloneBlock(otherwise->As<ast::Block>());
    }
    ranges_.Forget(assumptions);
  }

  // What follows is reached through one side alone if the other leaves.
  if (!statement.body->Has(ast::kNext)) {
    ranges_.Assume(statement.condition, false);
  } else if (statement.otherwise != nullptr && !statement.otherwise->Has(ast::kNext)) {
    ranges_.Assume(statement.condition, true);
  }
  b_.set_span(statement.span);
  b_.If(condition, body, otherwise);
}

void Cloner::CloneSwitch(const ast::Switch& statement) {
  const Expression* selector = Clone(statement.selector);
  const std::span<ast::Clause> clauses = context_.arena.Copy(statement.clauses);
  for (ast::Clause& clause : clauses) clause.body = CloneBlock(*clause.body);
  b_.set_span(statement.span);
  b_.Switch(selector, clauses);
}

void Cloner::CloneLoop(const ast::Loop& loop) {
  ast::Loop parts = {};
  parts.form = loop.form;
  if (loop.initializer != nullptr) {
    const ast::Statements start = b_.Block([&] { CloneStatement(*loop.initializer); })->statements;
    const bool declares = !start.empty() && start.back()->kind == StatementKind::kDeclare;
    if (declares) parts.initializer = start.back();
    b_.Splice(start.first(start.size() - (declares ? 1 : 0)));
  }
  CloneLoopBody(loop, parts);
  b_.set_span(loop.span);
  // A second copy would repeat each error.
  if (parts.termination == ast::Termination::kUnknown && !context_.diagnostics.has_errors() &&
      loop_test_.Begin(loop)) {
    AddUnguardedCopy(loop, parts);
  } else {
    b_.Loop(parts);
  }
  // A loop that only `return` leaves may now have a bound, and a driver may skip to its end. What
  // follows must stay out of reach: its guards were dropped on that ground.
  if (!loop.Has(ast::kNext))
    b_.Return(return_type_ != ast::kVoidType ? b_.Zero(return_type_) : nullptr);
}

// Emits both copies of a loop, and the test that chooses between them.
void Cloner::AddUnguardedCopy(const ast::Loop& loop, ast::Loop& guarded) {
  if (guarded.initializer != nullptr) b_.Splice(std::exchange(guarded.initializer, nullptr));
  ast::Loop unguarded = {};
  unguarded.form = loop.form;
  CloneLoopBody(loop, unguarded);
  unguarded.termination = ast::Termination::kFinite;
  const Expression* test = loop_test_.Emit([&](const Expression* fixed) { return Clone(fixed); });
  b_.set_span(loop.span);
  const ast::Block* fast = b_.Block([&] { b_.Loop(unguarded); });
  b_.If(test, fast, b_.Block([&] { b_.Loop(guarded); }));
}

void Cloner::CloneLoopBody(const ast::Loop& loop, ast::Loop& parts) {
  const size_t body_mark = b_.BeginBlock();
  if (loop.condition != nullptr) {
    parts.condition = Clone(loop.condition);
    if (b_.BeginBlock() != body_mark) {
      b_.If(b_.Unary(Op::kNot, std::exchange(parts.condition, nullptr)), [&] { b_.Break(); });
    }
  }
  const size_t assumptions = ranges_.Mark();
  ranges_.EnterLoop(loop, parts);
  const bool hoisted = context_.lengths.hoists();
  if (hoisted && context_.capabilities.unrolls_cheap_loops)
    context_.lengths.set_hoists(!IsLongAndCounted(loop));
  CloneStatements(*loop.body);
  context_.lengths.set_hoists(hoisted);
  parts.body = b_.EndBlock(body_mark);

  // An unreachable `continuing` may name declarations that were dropped with the code before it.
  constexpr uint8_t kRepeats = ast::kNext | ast::kContinues;
  const bool repeats =
      (loop.body->behaviors & kRepeats) != 0 && (parts.body->behaviors & kRepeats) != 0;
  const size_t continuing_mark = b_.BeginBlock();
  if (loop.continuing != nullptr && (repeats || has_overrides_)) CloneStatements(*loop.continuing);
  ranges_.Forget(assumptions);
  if (loop.break_if != nullptr && (repeats || has_overrides_))
    parts.break_if = Clone(loop.break_if);
  if (b_.BeginBlock() != continuing_mark) parts.continuing = b_.EndBlock(continuing_mark);
  if (!repeats) {
    parts.continuing = nullptr;
    parts.break_if = nullptr;
  }
}

}  // namespace umber::transform
