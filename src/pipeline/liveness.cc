// SPDX-License-Identifier: Apache-2.0
//
// One walk states the rules, such as "this store is needed if its variable is read". The limits on
// nesting bound its recursion.

#include "src/pipeline/liveness.h"

namespace umber::pipeline {
namespace {

using ast::AddressSpace;
using ast::Expression;
using ast::Op;
using ast::StatementKind;

constexpr Fact kAlways = Implications::kTrue;

// Every target can spell a zero of these types in any expression.
bool HasPlainZero(const ast::Type& type) {
  return type.IsScalar() || type.Is(ast::TypeKind::kVector) || type.Is(ast::TypeKind::kMatrix);
}

bool IsConstantValue(const Expression* expression) {
  const ast::Variable* variable = ast::VariableOf(expression);
  return expression->kind == ast::ExpressionKind::kConstant ||
         (variable != nullptr && variable->kind == ast::DeclarationKind::kConst);
}

}  // namespace

Liveness::Liveness(const transform::Lowered& lowered, Arena& arena)
    : facts_(arena),
      first_variable_(facts_.New(lowered.variable_count)),
      first_function_(facts_.New(kFunctionFacts * lowered.function_count)),
      type_facts_(arena),
      statement_facts_(arena),
      compounds_(arena),
      operands_(arena) {
  const auto add_global = [&](const ast::Variable* variable) {
    if (variable->initializer != nullptr) Read(variable->initializer, IsRead(*variable));
  };
  for (const ast::Variable* constant : lowered.constants) add_global(constant);
  for (const ast::Variable* variable : lowered.variables) add_global(variable);
  facts_.Imply(kAlways, Of(lowered.entry_point(), kCalled));
  for (const ast::Function* function : lowered.functions) {
    function_ = function;
    AddBody(function->body, {Of(*function, kCalled)});
  }
}

void Liveness::Observe(const ast::Variable& variable) {
  facts_.Imply(kAlways, IsRead(variable));
  facts_.Imply(kAlways, IsWholeRead(*variable.type));
}

Fact Liveness::IsMemberRead(const ast::Type& type, size_t index) {
  Fact& fact = type_facts_[&type.AsStruct().members[index]];
  if (fact == kAlways) fact = facts_.New();
  return fact;
}

Fact Liveness::IsWholeRead(const ast::Type& type) {
  if (type.Is(ast::TypeKind::kArray)) return IsWholeRead(*type.element);
  if (!type.Is(ast::TypeKind::kStruct)) return kAlways;
  if (const Fact* known = type_facts_.Find(&type)) return *known;
  const Fact whole = type_facts_[&type] = facts_.New();
  const List<ast::StructMember> members = type.AsStruct().members;
  for (size_t i = 0; i < members.size(); ++i) {
    facts_.Imply(whole, IsMemberRead(type, i));
    facts_.Imply(whole, IsWholeRead(*members[i].type));
  }
  return whole;
}

void Liveness::NeedIf(Fact condition, Fact needed) {
  facts_.Imply(facts_.Both(Of(*function_, kCalled), condition), needed);
}

// A body stays for as long as the statement that it belongs to.
void Liveness::AddBody(const ast::Block* block, const Surroundings& around) {
  if (block == nullptr) return;
  compounds_.Push(block);
  for (const ast::Statement* statement : block->statements) AddStatement(*statement, around);
}

void Liveness::AddStatement(const ast::Statement& statement, const Surroundings& around) {
  // A statement that stands in two places has one fate.
  Fact& known = statement_facts_[&statement];
  if (known == kAlways) known = facts_.New();
  const Fact needed = known;
  facts_.Imply(needed, around.parent);
  // What stays must end in the ways that it did, so it keeps its jumps and its endless loops.
  if (!statement.Has(ast::kNext)) facts_.Imply(around.parent, needed);
  const Surroundings inside = {needed, around.loop, around.loop_or_switch};

  switch (statement.kind) {
    case StatementKind::kBlock: return AddBody(&statement.As<ast::Block>(), inside);
    case StatementKind::kDeclare:
      return AddDeclaration(*statement.As<ast::Declare>().variable, needed);
    case StatementKind::kAssign: {
      const auto& assign = statement.As<ast::Assign>();
      AddWrite(assign.target, kAlways, needed);
      Read(assign.target, needed);
      return Read(assign.value, needed);
    }
    case StatementKind::kEvaluate: return AddEffects(*statement.As<ast::Evaluate>().call, needed);
    case StatementKind::kIf: {
      const auto& branch = statement.As<ast::IfElse>();
      compounds_.Push(&branch);
      Read(branch.condition, needed);
      AddBody(branch.body, inside);
      if (branch.otherwise != nullptr) AddStatement(*branch.otherwise, inside);
      return;
    }
    case StatementKind::kSwitch:
      Read(statement.As<ast::Switch>().selector, needed);
      for (const ast::Clause& clause : statement.As<ast::Switch>().clauses) {
        AddBody(clause.body, {needed, around.loop, needed});
      }
      return;
    case StatementKind::kLoop: return AddLoop(statement.As<ast::Loop>(), needed);
    case StatementKind::kBreak: return facts_.Imply(around.loop_or_switch, needed);
    case StatementKind::kContinue: return facts_.Imply(around.loop, needed);
    case StatementKind::kReturn:
      if (const Expression* const& value = statement.As<ast::Return>().value; value != nullptr) {
        ReadOperand(value, needed, Of(*function_, kResultRead));
      }
      return NeedIf(kAlways, needed);
    default:  // Only `discard` is left.
      facts_.Imply(kAlways, Of(*function_, kHasEffects));
      return NeedIf(kAlways, needed);
  }
}

void Liveness::AddLoop(const ast::Loop& loop, Fact needed) {
  const Surroundings inside = {needed, needed, needed};
  compounds_.Push(&loop);
  if (loop.initializer != nullptr) AddStatement(*loop.initializer, inside);
  for (const Expression* condition : {loop.condition, loop.break_if}) {
    if (condition != nullptr) Read(condition, needed);
  }
  AddBody(loop.body, inside);
  AddBody(loop.continuing, inside);
}

void Liveness::AddDeclaration(const ast::Variable& variable, Fact needed) {
  NeedIf(IsRead(variable), needed);
  const Expression* value = variable.initializer;
  if (value == nullptr) return;
  if (value->Has(ast::kWrites)) {
    AddEffects(*value, needed);
    return Read(value, IsRead(variable));
  }
  // The writer may name such a variable where the tree does not, as with MSL's globals.
  if (variable.kind == ast::DeclarationKind::kVar && value->op == Op::kIntrinsic) {
    NeedIf(kAlways, needed);
  }
  Read(value, needed);
}

// The expression is the whole of a statement, and may write.
void Liveness::AddEffects(const Expression& expression, Fact needed) {
  if (expression.op != Op::kCall) {
    facts_.Imply(kAlways, Of(*function_, kHasEffects));
    NeedIf(kAlways, needed);
    return Read(&expression, needed);
  }
  const auto& call = expression.As<ast::Call>();
  const ast::Function& callee = CalleeOf(call);
  facts_.Imply(Of(callee, kHasEffects), Of(*function_, kHasEffects));
  NeedIf(Of(callee, kHasEffects), needed);
  for (const Expression* argument : call.arguments) {
    if (argument->IsPlace()) AddWrite(argument, Of(callee, kWritesParameters), needed);
  }
  ReadArguments(call, needed);
}

// A write matters if its variable is read, and so is each member on the way to it.
void Liveness::AddWrite(const Expression* place, Fact happens, Fact needed) {
  const ast::Variable& root = transform::RootOf(place);
  Fact matters = facts_.Both(happens, IsRead(root));
  for (const Expression* step = place; step != nullptr; step = transform::ParentOf(step)) {
    if (step->op != Op::kMember) continue;
    const auto& member = step->As<ast::Member>();
    matters = facts_.Both(matters, IsMemberRead(*member.object->type, member.index));
  }
  NeedIf(matters, needed);
  if (root.kind == ast::DeclarationKind::kParameter) {
    facts_.Imply(matters, Of(*function_, kWritesParameters));
  } else if (root.space != AddressSpace::kFunction) {
    facts_.Imply(matters, Of(*function_, kHasEffects));
  }
}

void Liveness::Read(const Expression* expression, Fact needed) {
  if (const ast::Variable* variable = ast::VariableOf(expression)) {
    return facts_.Imply(needed, IsRead(*variable));
  }
  if (expression->op == Op::kMember) {
    const auto& member = expression->As<ast::Member>();
    facts_.Imply(needed, IsMemberRead(*member.object->type, member.index));
  } else if (expression->op == Op::kCall) {
    facts_.Imply(needed, Of(CalleeOf(expression->As<ast::Call>()), kResultRead));
    return ReadArguments(expression->As<ast::Call>(), needed);
  } else if (expression->op == Op::kConstruct && expression->type->Is(ast::TypeKind::kStruct)) {
    const ast::Expressions members = expression->As<ast::Call>().arguments;
    for (size_t i = 0; i < members.size(); ++i) {
      ReadOperand(members[i], needed, IsMemberRead(*expression->type, i));
    }
    return;
  }
  ForEachChild(*expression, [&](const Expression* child) {
    Read(child, needed);
    if (expression->op == Op::kIntrinsic && !IsConstantValue(child)) {
      facts_.Imply(needed, IsWholeRead(*child->type));
    }
  });
}

void Liveness::ReadArguments(const ast::Call& call, Fact needed) {
  const ast::Function& callee = CalleeOf(call);
  facts_.Imply(needed, Of(callee, kCalled));
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Expression* const& argument = call.arguments[i];
    const Fact parameter = IsRead(*callee.parameters[i]);
    if (argument->IsPlace()) {
      // Whoever reads the variable reads what is written through the parameter.
      facts_.Imply(IsRead(transform::RootOf(argument)), parameter);
      Read(argument, needed);
    } else {
      ReadOperand(argument, needed, parameter);
    }
  }
}

void Liveness::ReadOperand(const Expression* const& operand, Fact holder, Fact wanted) {
  if (!HasPlainZero(*operand->type) || IsConstantValue(operand)) return Read(operand, holder);
  operands_.Push({&operand, wanted});
  Read(operand, facts_.Both(holder, wanted));
}

}  // namespace umber::pipeline
