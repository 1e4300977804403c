// SPDX-License-Identifier: Apache-2.0
//
// The builder's statements and declarations.

#include "src/base/inlining.h"
#include "src/transform/builder.h"
#include "src/transform/representation.h"

#include <algorithm>

namespace umber::transform {

using ast::DeclarationKind;
using ast::Statement;
using ast::StatementKind;

Builder::Builder(Lowered& lowered, const Capabilities& capabilities, Chain& chain, StepLimit& steps,
                 Arena& arena)
    : lowered_(lowered),
      capabilities_(capabilities),
      chain_(chain),
      steps_(steps),
      arena_(arena),
      statements_(arena, 64),
      helpers_(arena),
      three_row_matrices_(arena,
                          [](const Type& leaf) { return IsMatrix(leaf) && leaf.rows == 3; }) {}

const Expression* Builder::Let(std::string_view hint, const Expression* value) {
  ast::Variable* variable = NewVariable(DeclarationKind::kLet, value->type, nullptr, hint);
  variable->initializer = value;
  return Declare(variable);
}

const Expression* Builder::Var(std::string_view hint, const Type* type,
                               const Expression* initializer) {
  ast::Variable* variable = NewVariable(DeclarationKind::kVar, type, nullptr, hint);
  variable->initializer = initializer;
  return Declare(variable);
}

UMBER_FLATTEN UMBER_NOINLINE const Expression* Builder::Declare(const ast::Variable* variable) {
  auto* statement = NewStatement<ast::Declare>();
  statement->variable = variable;
  Emit(Op::kDeclare, statement, variable->type->IsAggregate());
  return Name(variable);
}

const Expression* Builder::Redeclare(const ast::Variable& variable, const Expression* initializer) {
  auto* copy = arena_.New<ast::Variable>(variable);
  copy->initializer = initializer;
  return Declare(copy);
}

void Builder::Evaluate(const Expression* expression) {
  if (!expression->Has(ast::kWrites)) return;
  auto* statement = NewStatement<ast::Evaluate>();
  statement->call = expression;
  Emit(Op::kEvaluate, statement);
}

void Builder::If(const Expression* condition, const ast::Block* body, const Statement* otherwise) {
  const uint8_t behaviors =
      body->behaviors | (otherwise != nullptr ? otherwise->behaviors : uint8_t{ast::kNext});
  auto* statement = NewStatement<ast::IfElse>(behaviors);
  statement->condition = condition;
  statement->body = body;
  statement->otherwise = otherwise;
  Emit(Op::kIf, statement);
}

void Builder::Switch(const Expression* selector, List<ast::Clause> clauses) {
  uint8_t behaviors = 0;
  for (const ast::Clause& clause : clauses) behaviors |= clause.body->behaviors;
  if ((behaviors & ast::kBreaks) != 0) behaviors = (behaviors ^ ast::kBreaks) | ast::kNext;
  auto* statement = NewStatement<ast::Switch>(behaviors);
  statement->selector = selector;
  statement->clauses = clauses;
  Emit(Op::kSwitch, statement);
}

void Builder::Breakable(const ast::Block* body) {
  static constexpr const Expression* kDefault[] = {nullptr};
  Switch(U32(0), {arena_.New<ast::Clause>(ast::Clause{kDefault, body}), 1});
}

void Builder::Loop(const ast::Loop& parts) {
  auto* loop = arena_.New<ast::Loop>(parts);
  const bool ends =
      parts.condition != nullptr || parts.break_if != nullptr || parts.body->Has(ast::kBreaks);
  loop->kind = StatementKind::kLoop;
  loop->span = span_;
  loop->behaviors = (parts.body->behaviors & ast::kReturns) | (ends ? ast::kNext : 0);
  Emit(Op::kLoop, loop);
}

void Builder::For(const Expression* first, const Expression* limit, const Expression* step,
                  absl::FunctionRef<void(const Expression*)> body) {
  ast::Loop loop = {};
  loop.form = ast::LoopForm::kFor;
  loop.termination = ast::Termination::kFinite;
  const Expression* counter = Var("i", ast::kU32Type, first);
  if (statements_.back()->kind == StatementKind::kDeclare) loop.initializer = statements_.Pop();
  loop.condition = Binary(Op::kLess, {Load(counter), limit});
  loop.body = Block([&] { body(Load(counter)); });
  loop.continuing = Block([&] { Store({counter, Binary(Op::kAdd, {Load(counter), step})}); });
  Loop(loop);
}

void Builder::Jump(StatementKind kind, Op op, ast::Behavior behavior) {
  Emit(op, arena_.New<Statement>(kind, behavior, span_));
}

void Builder::Return(const Expression* value) {
  auto* statement = NewStatement<ast::Return>(ast::kReturns);
  statement->value = value;
  Emit(Op::kReturn, statement, value != nullptr && value->type->IsAggregate());
}

void Builder::SetOutput(const ast::Io* io, const Expression* value) {
  auto* statement = NewStatement<ast::SetOutput>();
  statement->io = io;
  statement->value = value;
  Emit(Op::kOutput, statement);
}

const ast::Block* Builder::EndBlock(size_t mark) {
  const ast::Statements emitted = statements_.list().subspan(mark);
  auto* block = NewStatement<ast::Block>(ast::kNext, emitted.size_bytes());
  auto* const first = reinterpret_cast<const Statement**>(block + 1);
  const Statement** end = first;
  uint8_t exits = 0;
  uint8_t last = ast::kNext;
  for (const Statement* statement : emitted) {
    *end++ = statement;
    exits |= last = statement->behaviors;
    if ((last & ast::kNext) == 0) break;
  }
  block->behaviors = (exits & ~ast::kNext) | last;
  block->statements = {first, end};
  statements_.Truncate(mark);
  return block;
}

const ast::Block* Builder::Block(Emitter body) {
  const size_t mark = BeginBlock();
  body();
  return EndBlock(mark);
}

void Builder::Identify(ast::Declaration& declaration, const ast::Declaration* source,
                       std::string_view hint) const {
  if (source != nullptr) {
    declaration.name = source->name;
    declaration.symbol = source->symbol;
    declaration.span = source->span;
    declaration.order = source->order;
  } else {
    declaration.name = hint;
    declaration.generated = true;
    declaration.span = span_;
  }
}

ast::Variable* Builder::NewVariable(DeclarationKind kind, const Type* type,
                                    const ast::Declaration* source, std::string_view hint) {
  auto* variable = arena_.New<ast::Variable>();
  Identify(*variable, source, hint);
  variable->kind = kind;
  variable->id = lowered_.variable_count++;
  variable->type = type;
  if (kind == DeclarationKind::kVar) {
    variable->space = AddressSpace::kFunction;
    variable->access = ast::Access::kReadWrite;
  }
  return variable;
}

ast::ModuleVariable* Builder::NewModuleVariable(AddressSpace space, ast::Access access,
                                                const Type* type, const ast::Declaration* source,
                                                std::string_view hint) {
  auto* variable = arena_.New<ast::ModuleVariable>();
  Identify(*variable, source, hint);
  variable->module_scope = true;
  variable->id = lowered_.variable_count++;
  variable->space = space;
  variable->access = access;
  variable->type = type;
  return variable;
}

const Expression* Builder::Add(ast::ModuleVariable* variable) {
  const Expression* name = Name(variable);
  variable->representation = ChooseRepresentation(*variable, capabilities_, three_row_matrices_);
  if (lowered_.source.used.Has(Extension::kSubgroupMatrix) && IsPaddedWorkgroupArray(*variable))
    variable->representation = ast::Representation::kWords;
  lowered_.variables.Push(variable);
  chain_.Offer(*variable);
  return name;
}

const Expression* Builder::Private(std::string_view hint, const Expression* initializer) {
  ast::ModuleVariable* variable = NewModuleVariable(AddressSpace::kPrivate, ast::Access::kReadWrite,
                                                    initializer->type, nullptr, hint);
  variable->initializer = initializer;
  return Add(variable);
}

const Expression* Builder::ModuleConstant(std::string_view hint, const Expression* initializer) {
  ast::ModuleVariable* constant =
      NewModuleVariable(AddressSpace::kNone, ast::Access::kNone, initializer->type, nullptr, hint);
  constant->kind = DeclarationKind::kConst;
  constant->initializer = initializer;
  lowered_.constants.Push(constant);
  return Name(constant);
}

ast::Function* Builder::NewFunction(const Type* result, const ast::Declaration* source,
                                    std::string_view hint) {
  auto* function = arena_.New<ast::Function>();
  Identify(*function, source, hint);
  function->kind = DeclarationKind::kFunction;
  function->module_scope = true;
  function->id = lowered_.function_count++;
  function->return_type = result;
  return function;
}

bool operator==(const Builder::HelperKey& a, const Builder::HelperKey& b) {
  return a.helper.name == b.helper.name && a.helper.result == b.helper.result &&
         a.helper.detail == b.helper.detail &&
         std::equal(a.arguments.begin(), a.arguments.end(), b.arguments.begin(), b.arguments.end(),
                    [](const Expression* x, const Expression* y) {
                      return x->type == y->type && x->space == y->space;
                    });
}

uint64_t Hash(const Builder::HelperKey& key) {
  uint64_t hash = HashCombine(umber::Hash(key.helper.detail), key.helper.result->id);
  for (const Expression* argument : key.arguments) hash = HashCombine(hash, argument->type->id);
  return HashCombine(hash, key.helper.name.size());
}

const Expression* Builder::Call(const Helper& helper, Operands arguments,
                                absl::FunctionRef<void(ast::Expressions)> define) {
  if (const ast::Function* const* known = helpers_.Find({helper, arguments}))
    return Call(*known, arguments);

  ast::Function* function = NewFunction(helper.result, nullptr, helper.name);
  const std::span<const ast::Variable*> parameters =
      arena_.NewArray<const ast::Variable*>(arguments.size());
  const std::span<const Expression*> names = arena_.NewArray<const Expression*>(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i) {
    ast::Variable* parameter = NewVariable(DeclarationKind::kParameter, arguments[i]->type, nullptr,
                                           std::string_view("abcdefgh").substr(i % 8, 1));
    parameter->space = arguments[i]->space;
    if (arguments[i]->IsPlace()) parameter->access = ast::Access::kReadWrite;
    parameters[i] = parameter;
    names[i] = Name(parameter);
  }
  function->parameters = parameters;
  function->summary.effects = helper.effects;

  function->body = Block([&] { define(names); });
  lowered_.functions.Push(function);
  helpers_[{helper, names}] = function;
  return Call(function, arguments);
}

}  // namespace umber::transform
