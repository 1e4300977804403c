// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/overrides.h"

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

#include "src/ast/names/symbol.h"

namespace umber::transform {
namespace {

using ast::Lane;
using ast::Op;
using ast::TypeKind;

// An override is found by its id, or by the symbol of its name.
uint64_t KeyOfName(ast::Symbol symbol) { return uint64_t{1} << 32 | IndexOf(symbol); }

uint64_t ParseKey(std::string_view text, const ast::SymbolTable& symbols) {
  uint32_t id = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, id);
  return error == std::errc() && stop == end ? id : KeyOfName(symbols.Find(text));
}

// WebGPU's conversion of a pipeline constant, which is WebIDL's.
std::optional<Lane> ConvertConstant(double number, TypeKind type) {
  if (!std::isfinite(number)) return std::nullopt;
  if (type == TypeKind::kBool) return Lane::Bool(number != 0);
  if (type == TypeKind::kF64) return Lane::Float(number);
  if (ast::Shaped(type)->IsInteger()) {
    const double whole = std::trunc(number);
    const ast::IntegerRange range = ConvertibleRange(TypeKind::kF64, type);
    if (whole < range.least || whole > range.greatest) return std::nullopt;
    return whole < 0 ? Lane::Int(static_cast<int64_t>(whole)) : Lane{static_cast<uint64_t>(whole)};
  }
  // Halfway from the largest f32 to the next power of two rounds away.
  if (std::fabs(number) >= 0x1.ffffffp127) return std::nullopt;
  const double single = static_cast<float>(number);
  if (type == TypeKind::kF32) return Lane::Float(single);
  if (std::fabs(single) > ast::kMaxF16) return std::nullopt;
  return Lane::Float(ast::FromF16Bits(ast::ToF16Bits(single)));
}

}  // namespace

Overrides::Overrides(const ast::Module& module, List<OverrideValue> supplied, Arena& arena,
                     Diagnostics& diagnostics)
    : arena_(arena),
      diagnostics_(diagnostics),
      evaluator_(arena, diagnostics),
      states_(arena),
      operands_(arena) {
  if (supplied.empty()) return;
  Map<uint64_t, const ast::ModuleVariable*> by_key(arena);
  for (const ast::ModuleVariable* override : module.overrides) {
    by_key[KeyOfName(override->symbol)] = override;
    by_key[override->override_id] = override;
  }
  for (const OverrideValue& value : supplied) {
    if (const ast::ModuleVariable* const* override =
            by_key.Find(ParseKey(value.key, *module.symbols))) {
      Supply(**override, value.value);
    } else {
      diagnostics.Error(kNowhere, "unknown-override",
                        "a value is given for '{}', but no override has that name or id",
                        std::string_view(value.key));
    }
  }
}

void Overrides::Supply(const ast::ModuleVariable& override, double number) {
  const std::optional<Lane> lane = ConvertConstant(number, override.type->kind);
  if (!lane) {
    diagnostics_.Error(override.span, "override-value",
                       "the value {} given for the override '{}' does not fit in '{}'", number,
                       override.name, override.type);
  }
  const ast::Value* value = lane ? ast::Splat(arena_, override.type, *lane) : nullptr;
  states_[&override] = {value, true};
}

void Overrides::RequireValues(const ast::Reach& reach) {
  for (const auto& [variable, user, use] : reach.variables) {
    if (variable->kind != ast::DeclarationKind::kOverride || variable->initializer != nullptr)
      continue;
    if (std::exchange(states_[variable].settled, true)) continue;
    diagnostics_
        .Error(variable->span, "missing-override",
               "the override '{}' has no default, and no value is given for it", variable->name)
        .Note(use, "the entry point '{}' needs it here", reach.functions[0].function->name);
  }
}

void Overrides::CheckInitializers(const ast::Reach& reach) {
  for (const ast::ReachedVariable& reached : reach.variables) {
    const ast::ModuleVariable& variable = *reached.variable;
    if (variable.initializer == nullptr) continue;
    if (variable.kind == ast::DeclarationKind::kOverride) {
      ValueOf(variable);
    } else {
      Evaluate(variable.initializer);
    }
  }
}

// Overrides may form a chain of any length, so those that one needs are settled from a stack.
const ast::Value* Overrides::ValueOf(const ast::ModuleVariable& override) {
  if (const State state = states_[&override]; state.settled) return state.value;
  struct Pending {
    const ast::ModuleVariable* override;
    size_t next_use;
  };
  Vector<Pending> stack(arena_, 2);
  stack.Push({&override, 0});
  while (!stack.empty()) {
    const ast::ModuleVariable* top = stack.back().override;
    if (const size_t next = stack.back().next_use++; next < top->uses.size()) {
      if (!states_[top->uses[next].variable].settled) stack.Push({top->uses[next].variable, 0});
      continue;
    }
    const ast::Value* value = top->initializer != nullptr ? Evaluate(top->initializer) : nullptr;
    states_[top] = {value, true};
    stack.Pop();
  }
  return Known(&override);
}

const ast::Value* Overrides::Evaluate(const ast::Expression* expression) {
  if (const ast::Value* value = ast::ValueOf(expression)) return value;
  if (const ast::Variable* variable = VariableOf(expression))
    return ValueOf(variable->As<ast::ModuleVariable>());
  if (expression->op != Op::kLogicalAnd && expression->op != Op::kLogicalOr)
    return EvaluateOperation(*expression);

  const ast::Value* left = Evaluate(expression->As<ast::Binary>().left);
  if (left == nullptr || left->lanes[0].AsBool() == (expression->op == Op::kLogicalOr)) return left;
  return Evaluate(expression->As<ast::Binary>().right);
}

const ast::Value* Overrides::EvaluateShared(const ast::Expression* expression) {
  if (const ast::Value* value = ast::ValueOf(expression)) return value;
  if (const State* known = states_.Find(expression)) return known->value;
  const ast::Value* value = Evaluate(expression);
  states_[expression] = {value, true};
  return value;
}

const ast::Value* Overrides::EvaluateOperation(const ast::Expression& expression) {
  const size_t mark = operands_.size();
  bool failed = false;
  ForEachChild(expression, [&](const ast::Expression* operand) {
    const ast::Value* value = Evaluate(operand);
    failed |= value == nullptr;
    operands_.Push(value);
  });
  const constant::Values operands = operands_.Take(mark);
  if (failed) return nullptr;
  switch (expression.op) {
    case Op::kMember:
      return ast::ElementOf(arena_, operands[0], expression.As<ast::Member>().index);
    case Op::kSwizzle: return evaluator_.Swizzle(operands[0], expression.As<ast::Member>().swizzle);
    default: return evaluator_.Apply(expression.op, expression.type, operands, expression.span);
  }
}

}  // namespace umber::transform
