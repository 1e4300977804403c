// SPDX-License-Identifier: Apache-2.0
//
// Statements, and behavior analysis. A misplaced jump or an endless loop counts as returning, so
// that it does not also cause a missing return.

#include <algorithm>
#include <utility>

#include "src/builtin/builtin.h"
#include "src/resolver/resolver.h"

namespace umber::resolver {
namespace {

using ast::kBreaks;
using ast::kContinues;
using ast::kNext;
using ast::kReturns;
using ast::StatementKind;

// The behaviors of one statement after another.
uint8_t InSequence(uint8_t first, uint8_t second) {
  return (first & kNext) != 0 ? static_cast<uint8_t>((first & ~kNext) | second) : first;
}

// The behaviors of a loop or switch, from those inside it that lead out.
uint8_t AbsorbBreaks(int inside) {
  return static_cast<uint8_t>((inside & kBreaks) != 0 ? (inside & ~kBreaks) | kNext : inside);
}

}  // namespace

uint8_t Resolver::ResolveStatement(const ast::Statement& statement) {
  ast::Statement& node = Mutable(statement);
  uint8_t behaviors = kNext;
  switch (node.kind) {
    case StatementKind::kDeclare: ResolveLocal(Mutable(*node.As<ast::Declare>().variable)); break;
    case StatementKind::kAssign: ResolveAssignment(static_cast<ast::Assign&>(node)); break;
    case StatementKind::kEvaluate: ResolveCallStatement(static_cast<ast::Evaluate&>(node)); break;
    case StatementKind::kConstAssert:
      ResolveAssertion(static_cast<ast::ConstAssert&>(node).condition);
      break;
    case StatementKind::kDiscard:
      function_->summary.discards = true;
      outer_effects_ |= ast::kWrites;
      shaders_.AddOperation(ast::Op::kDiscard, node.span);
      break;
    case StatementKind::kBlock: behaviors = ResolveBlock(node.As<ast::Block>()); break;
    case StatementKind::kIf: behaviors = ResolveIf(static_cast<ast::IfElse&>(node)); break;
    case StatementKind::kSwitch: behaviors = ResolveSwitch(static_cast<ast::Switch&>(node)); break;
    case StatementKind::kLoop: behaviors = ResolveLoop(static_cast<ast::Loop&>(node)); break;
    case StatementKind::kBreak: behaviors = ResolveBreak(node); break;
    case StatementKind::kContinue: behaviors = ResolveContinue(node); break;
    case StatementKind::kReturn: behaviors = ResolveReturn(static_cast<ast::Return&>(node)); break;
    case StatementKind::kOutput: break;
  }
  return node.behaviors = behaviors;
}

// The code after it is checked as if it had been left out.
void Resolver::ResolveBrokenStatement(const ast::Statement& statement) {
  InSilence([&] { ResolveStatement(statement); });
  if (const auto* declare = statement.If<ast::Declare>()) {
    Mutable(*declare->variable).type = ast::kErrorType;
  }
}

uint8_t Resolver::ResolveBlock(const ast::Block& block) {
  const size_t outer_locals = locals_.size();
  const uint8_t behaviors = ResolveStatements(block);
  locals_.Truncate(outer_locals);
  return behaviors;
}

// Leaves the block's declarations in scope.
uint8_t Resolver::ResolveStatements(const ast::Block& block) {
  CheckStatementAttributes(block.attributes);
  uint8_t behaviors = kNext;
  for (const ast::Statement* statement : block.statements) {
    // Declarations and assignments are most statements, and change no behaviors.
    if (statement->broken) {
      ResolveBrokenStatement(*statement);
    } else if (const auto* declare = statement->If<ast::Declare>()) {
      ResolveLocal(Mutable(*declare->variable));
    } else if (const auto* assign = statement->If<ast::Assign>()) {
      ResolveAssignment(Mutable(*assign));
    } else {
      behaviors = InSequence(behaviors, ResolveStatement(*statement));
    }
  }
  return Mutable(block).behaviors = behaviors;
}

void Resolver::ResolveCondition(const Expression*& condition) {
  condition = Coerce(ResolveValue(condition), ast::kBoolType, {"a condition"});
}

uint8_t Resolver::ResolveIf(ast::IfElse& statement) {
  CheckStatementAttributes(statement.attributes);
  ResolveCondition(statement.condition);
  const uint8_t taken = ResolveBlock(*statement.body);
  return taken |
         (statement.otherwise != nullptr ? ResolveStatement(*statement.otherwise) : uint8_t{kNext});
}

uint8_t Resolver::ResolveSwitch(ast::Switch& statement) {
  CheckStatementAttributes(statement.attributes);
  CheckStatementAttributes(statement.body_attributes);
  ResolveSelectors(statement);
  Enclosing self = {enclosing_, false};
  enclosing_ = &self;
  uint8_t behaviors = statement.clauses.empty() ? kNext : 0;
  for (const ast::Clause& clause : statement.clauses) behaviors |= ResolveBlock(*clause.body);
  enclosing_ = self.outer;
  return AbsorbBreaks(behaviors);
}

void Resolver::ResolveSelectors(ast::Switch& statement) {
  statement.selector = ResolveValue(statement.selector);
  const Type* type =
      CommonIntegerType(ast::kAbstractIntType, statement.selector, {"the selector of a 'switch'"});
  const Role role = {"a case value"};
  for (const ast::Clause& clause : statement.clauses) {
    for (const Expression*& value : MutableItems(clause.selectors)) {
      if (value == nullptr) continue;
      value = RequireStage(ResolveValue(value), ast::EvaluationStage::kConst, role);
      type = CommonIntegerType(type, value, role);
    }
  }
  type = builtin::Concretize(module_.types, type);
  statement.selector = Coerce(statement.selector, type, role);
  CheckCaseValues(statement, type);
}

void Resolver::CheckCaseValues(const ast::Switch& statement, const Type* type) {
  const uint32_t scope = NewScope();
  const ast::Clause* default_clause = nullptr;
  for (const ast::Clause& clause : statement.clauses) {
    for (const Expression*& value : MutableItems(clause.selectors)) {
      if (value == nullptr) {
        if (default_clause != nullptr) {
          diagnostics_.Error(clause.span, "duplicate-case", "this 'switch' already has a 'default'")
              .Note(default_clause->span, "the other is here");
        }
        default_clause = &clause;
        continue;
      }
      value = Coerce(value, type, {"a case value"});
      if (IsError(value)) continue;
      const int64_t number = ValueOf(value)->lanes[0].AsInt();
      if (const auto earlier = EarlierClaim({scope, static_cast<uint32_t>(number)}, value->span)) {
        diagnostics_
            .Error(value->span, "duplicate-case", "this 'switch' already has a case for {}", number)
            .Note(*earlier, "the other is here");
      }
    }
  }
  if (default_clause == nullptr) {
    Report report = diagnostics_.Error(statement.span, "missing-default",
                                       "a 'switch' needs a 'default' clause, even an empty one");
    const uint32_t brace = statement.body_span.end - 1;
    if (TextOf(statement.body_span).ends_with('}')) report.Fix({brace, brace}, "default {} ");
  }
}

uint8_t Resolver::ResolveLoop(ast::Loop& loop) {
  CheckStatementAttributes(loop.attributes);
  const size_t outer_locals = locals_.size();
  if (loop.initializer != nullptr) ResolveStatement(*loop.initializer);
  if (loop.condition != nullptr) ResolveCondition(loop.condition);

  Enclosing self = {enclosing_, true};
  enclosing_ = &self;
  const bool is_bare = loop.form == ast::LoopForm::kLoop;
  uint8_t inside = is_bare ? ResolveStatements(*loop.body) : ResolveBlock(*loop.body);
  if (loop.condition != nullptr) inside |= kBreaks;
  if (loop.continuing != nullptr) {
    const uint8_t continuing = ResolveContinuing(loop);
    if (inside != kReturns) inside |= continuing;
  }
  enclosing_ = self.outer;
  locals_.Truncate(outer_locals);

  const uint8_t behaviors = AbsorbBreaks(inside & ~(kNext | kContinues));
  if (behaviors != 0) return behaviors;
  if (omits_statements_) return kReturns;
  diagnostics_.Error(loop.span, "endless-loop",
                     "this loop never ends: no 'break' or 'return' in it can be reached");
  return kReturns;
}

uint8_t Resolver::ResolveContinuing(ast::Loop& loop) {
  enclosing_->in_continuing = true;
  enclosing_->bypassed_end = next_local_;
  const bool was_in_continuing = std::exchange(in_continuing_, true);
  const size_t outer_bypassing = bypassing_.size();
  if (loop.form == ast::LoopForm::kLoop && enclosing_->first_continue) bypassing_.Push(enclosing_);
  uint8_t behaviors = ResolveStatements(*loop.continuing);
  if (loop.break_if != nullptr) {
    ResolveCondition(loop.break_if);
    behaviors = InSequence(behaviors, kBreaks | kNext);
  }
  bypassing_.Truncate(outer_bypassing);
  in_continuing_ = was_in_continuing;
  return behaviors;
}

// A continuing block may not use a declaration that a `continue` jumps over.
void Resolver::CheckNotBypassed(const ast::Identifier& name) {
  const ast::Declaration& declaration = *name.declaration;
  if (declaration.module_scope) return;
  const uint32_t id = declaration.id;
  // Each of these loops lies in the continuing block of the one before.
  Enclosing* const* next =
      std::partition_point(bypassing_.begin(), bypassing_.end(),
                           [id](const Enclosing* loop) { return loop->bypassed_end <= id; });
  if (next == bypassing_.end()) return;
  Enclosing* loop = *next;
  if (!loop->first_continue || id < loop->bypassed_begin) return;
  diagnostics_
      .Error(*loop->first_continue, "bypassed-declaration",
             "this 'continue' skips the declaration of '{}', which 'continuing' uses",
             declaration.name)
      .Note(declaration.span, "'{}' is declared here", declaration.name)
      .Note(name.span, "'{}' is used here", declaration.name);
  loop->first_continue.reset();
}

uint8_t Resolver::ResolveBreak(const ast::Statement& statement) {
  if (enclosing_ != nullptr && !enclosing_->in_continuing) return kBreaks;
  diagnostics_.Error(statement.span, "misplaced-jump",
                     enclosing_ == nullptr
                         ? "'break' must be inside a loop or a 'switch'"
                         : "'break' cannot leave a 'continuing' block; end it with 'break if'");
  return kReturns;
}

uint8_t Resolver::ResolveContinue(const ast::Statement& statement) {
  Enclosing* loop = enclosing_;
  while (loop != nullptr && !loop->is_loop) loop = loop->outer;
  if (loop != nullptr && !loop->in_continuing) {
    if (!loop->first_continue) {
      loop->first_continue = statement.span;
      loop->bypassed_begin = next_local_;
    }
    return kContinues;
  }
  diagnostics_.Error(statement.span, "misplaced-jump",
                     loop == nullptr ? "'continue' must be inside a loop"
                                     : "'continue' cannot restart a 'continuing' block");
  return kReturns;
}

uint8_t Resolver::ResolveReturn(ast::Return& statement) {
  if (in_continuing_) {
    diagnostics_.Error(statement.span, "misplaced-jump",
                       "'return' cannot leave a 'continuing' block");
  }
  const Type* type = function_->return_type;
  if (statement.value == nullptr) {
    if (type != ast::kVoidType && !IsError(type)) {
      diagnostics_.Error(statement.span, "missing-return", "'{}' must return a value of type '{}'",
                         function_->name, type);
    }
    return kReturns;
  }
  const Expression* value = ResolveValue(statement.value);
  if (type != ast::kVoidType) {
    value = Coerce(value, type, {"the result of '{}'", function_->name});
  } else if (!IsError(value)) {
    const Type* concrete = conversions_.Concretize(value->type);
    const uint32_t body = function_->body->span.begin;
    Report report =
        diagnostics_
            .Error(value->span, "type-mismatch",
                   "'{}' has no return type, so it cannot return a value", function_->name)
            .Note(function_->span, "to return this, add '-> {}' after the parameters", concrete);
    if (function_->body->attributes.empty() && concrete->Has(ast::kConstructible))
      report.Fix({body, body}, "-> {} ", concrete);
  }
  statement.value = value;
  return kReturns;
}

void Resolver::ResolveCallStatement(ast::Evaluate& statement) {
  auto& call = Mutable(statement.call->As<ast::Call>());
  statement.call = ResolveCall(call);
  if (IsError(statement.call)) return;
  const bool must_use = call.op == ast::Op::kCall ? CalleeOf(call).must_use
                                                  : call.callee->type != nullptr ||
                                                        builtin::Has(call.op, builtin::kMustUse);
  if (!must_use) return;
  diagnostics_
      .Error(call.span, "unused-result", "the result of '{}' must be used; '_ = ' discards it",
             symbols_.TextOf(call.callee->symbol))
      .Fix({call.span.begin, call.span.begin}, "_ = ");
}

}  // namespace umber::resolver
