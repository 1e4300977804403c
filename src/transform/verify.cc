// SPDX-License-Identifier: Apache-2.0

#include "src/transform/verify.h"

#include <span>

#include "src/base/vector.h"
#include "src/transform/traits.h"

namespace umber::transform {
namespace {

using ast::Expression;
using ast::Op;
using ast::StatementKind;
using ast::TypeKind;

class Verifier {
 public:
  Verifier(const Lowered& lowered, const Capabilities& capabilities, Arena& arena)
      : lowered_(lowered),
        capabilities_(capabilities),
        arena_(arena),
        in_scope_(arena.NewArray<bool>(lowered.variable_count)),
        defined_(arena.NewArray<bool>(lowered.function_count)),
        declared_(arena) {}

  void Run() {
    for (const SpecConstant& constant : lowered_.spec_constants) Declare(*constant.variable);
    for (const ast::Variable* constant : lowered_.constants) Declare(*constant);
    for (const ast::Variable* variable : lowered_.variables) Declare(*variable);
    for (const ast::Function* function : lowered_.functions) {
      function_ = function;
      const size_t scope = declared_.size();
      for (const ast::Variable* parameter : function->parameters) Declare(*parameter);
      CheckStatement(*function->body);
      Leave(scope);
      defined_[function->id] = true;
    }
    Require(lowered_.entry_point().return_type == ast::kVoidType, "the entry point has a result");
  }

 private:
  void Require(bool holds, const char* rule) const {
    if (!holds) arena_.InternalError(rule);
  }

  void Declare(const ast::Variable& variable) {
    Require(!in_scope_[variable.id], "a variable is declared twice");
    if (const Expression* initializer = variable.initializer) {
      CheckValue(initializer, variable.kind == ast::DeclarationKind::kLet);
      Require(initializer->type == variable.type, "an initializer has the wrong type");
    }
    in_scope_[variable.id] = true;
    declared_.Push(variable.id);
  }

  void Leave(size_t scope) {
    while (declared_.size() > scope) in_scope_[declared_.Pop()] = false;
  }

  void CheckValue(const Expression* value, bool may_write = false) {
    Require(!value->IsPlace(), "a place is used as a value");
    Require(may_write || !value->Has(ast::kWrites), "an expression writes");
    CheckExpression(*value);
  }

  void CheckCondition(const Expression* condition) {
    if (condition == nullptr) return;
    CheckValue(condition);
    Require(condition->type == ast::kBoolType, "a condition is not a bool");
  }

  // For a place that is loaded or stored.
  void CheckAccess(const Expression& place) const {
    Require(!IsBufferSpace(place.space) || !place.type->IsAggregate() ||
                capabilities_.whole_buffer_values,
            "an array or struct crosses the edge of a buffer whole");
  }

  void CheckCall(const ast::Call& call) {
    const ast::Function& callee = CalleeOf(call);
    Require(defined_[callee.id], "a function is called before it is defined");
    Require(call.arguments.size() == callee.parameters.size(),
            "a call has the wrong number of arguments");
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      const ast::Variable& parameter = *callee.parameters[i];
      Require(
          call.arguments[i]->type == parameter.type && call.arguments[i]->space == parameter.space,
          "an argument has the wrong type");
    }
  }

  void CheckExpression(const Expression& expression) {
    const ast::Type& type = *expression.type;
    Require(!type.Has(ast::kAbstract) && !type.Is(TypeKind::kPointer) && !type.Is(TypeKind::kError),
            "a type cannot be written");
    Require(expression.kind != ast::ExpressionKind::kInput && expression.op != Op::kView,
            "an input or view is left");
    ForEachChild(expression, [&](const Expression* operand) {
      Require(!operand->Has(ast::kWrites), "an operand writes");
      CheckExpression(*operand);
    });

    if (const ast::Variable* variable = VariableOf(&expression)) {
      Require(in_scope_[variable->id], "a variable is used out of its scope");
      Require(variable->type == &type, "a name and its variable differ in type");
      Require(variable->io == nullptr || function_ == &lowered_.entry_point(),
              "an input or output is named outside the entry point");
    } else if (const auto* unary = expression.If<ast::Unary>()) {
      Require(
          unary->operand->type == &type && unary->operand->IsPlace() == (unary->op == Op::kLoad),
          "a load or unary operand is wrong");
      if (unary->op == Op::kLoad) CheckAccess(*unary->operand);
    } else if (const auto* binary = expression.If<ast::Binary>()) {
      const bool shifts = binary->op == Op::kShiftLeft || binary->op == Op::kShiftRight;
      Require(!binary->left->IsPlace() && !binary->right->IsPlace(), "an operand is a place");
      Require(binary->right->type->scalar == (shifts ? TypeKind::kU32 : binary->left->type->scalar),
              "operands differ in type");
    } else if (const auto* index = expression.If<ast::Index>()) {
      Require(index->object->type->element == &type && index->index->type->IsInteger() &&
                  !index->index->IsPlace(),
              "an index is wrong");
    } else if (expression.op == Op::kSwizzle) {
      Require(!expression.IsPlace() || type.IsScalar(), "a place has several components");
    } else if (expression.op == Op::kCall) {
      CheckCall(expression.As<ast::Call>());
    }
  }

  void CheckStatements(const ast::Block& block) {
    for (size_t i = 0; i < block.statements.size(); ++i) {
      CheckStatement(*block.statements[i]);
      Require(block.statements[i]->Has(ast::kNext) || i + 1 == block.statements.size(),
              "a statement is unreachable");
    }
  }

  void CheckLoop(const ast::Loop& loop) {
    const size_t scope = declared_.size();
    if (loop.initializer != nullptr) CheckStatement(*loop.initializer);
    CheckCondition(loop.condition);
    CheckStatements(*loop.body);
    if (loop.continuing != nullptr) CheckStatements(*loop.continuing);
    CheckCondition(loop.break_if);
    Leave(scope);
  }

  void CheckStatement(const ast::Statement& statement) {
    switch (statement.kind) {
      case StatementKind::kBlock: {
        const size_t scope = declared_.size();
        CheckStatements(statement.As<ast::Block>());
        return Leave(scope);
      }
      case StatementKind::kDeclare: return Declare(*statement.As<ast::Declare>().variable);
      case StatementKind::kAssign: {
        const auto& assign = statement.As<ast::Assign>();
        Require(assign.op == Op::kStore && CanWrite(assign.target->access) &&
                    assign.target->type == assign.value->type,
                "a store is wrong");
        CheckExpression(*assign.target);
        CheckAccess(*assign.target);
        return CheckValue(assign.value);
      }
      case StatementKind::kEvaluate: return CheckValue(statement.As<ast::Evaluate>().call, true);
      case StatementKind::kIf: {
        const auto& branch = statement.As<ast::IfElse>();
        CheckCondition(branch.condition);
        CheckStatement(*branch.body);
        if (branch.otherwise != nullptr) CheckStatement(*branch.otherwise);
        return;
      }
      case StatementKind::kSwitch:
        CheckValue(statement.As<ast::Switch>().selector);
        for (const ast::Clause& clause : statement.As<ast::Switch>().clauses)
          CheckStatement(*clause.body);
        return;
      case StatementKind::kLoop: return CheckLoop(statement.As<ast::Loop>());
      case StatementKind::kReturn: {
        const Expression* value = statement.As<ast::Return>().value;
        if (value != nullptr) CheckValue(value);
        return Require((value != nullptr ? value->type : ast::kVoidType) == function_->return_type,
                       "a return has the wrong type");
      }
      case StatementKind::kBreak:
      case StatementKind::kContinue:
      case StatementKind::kDiscard: return;
      case StatementKind::kConstAssert:
      case StatementKind::kOutput: return Require(false, "an assertion or output is left");
    }
  }

  const Lowered& lowered_;
  const Capabilities& capabilities_;
  Arena& arena_;
  std::span<bool> in_scope_;
  std::span<bool> defined_;
  Vector<uint32_t> declared_;
  const ast::Function* function_ = nullptr;
};

}  // namespace

void Verify(const Lowered& lowered, const Capabilities& capabilities, Arena& arena) {
  Verifier(lowered, capabilities, arena).Run();
}

}  // namespace umber::transform
