// SPDX-License-Identifier: Apache-2.0

#include "src/host/size_steps.h"

#include "src/api/program_data.h"

namespace umber::host {
namespace {

bool IsIntegerScalar(const ast::Type* type) {
  return type == ast::kI32Type || type == ast::kU32Type;
}

// Null for an operation that the runtime lacks.
const char* StepOf(ast::Op op) {
  switch (op) {
    case ast::Op::kAdd: return "kAdd";
    case ast::Op::kSubtract: return "kSubtract";
    case ast::Op::kMultiply: return "kMultiply";
    case ast::Op::kDivide: return "kDivide";
    case ast::Op::kRemainder: return "kRemainder";
    case ast::Op::kShiftLeft: return "kShiftLeft";
    case ast::Op::kShiftRight: return "kShiftRight";
    case ast::Op::kAnd: return "kAnd";
    case ast::Op::kOr: return "kOr";
    case ast::Op::kXor: return "kXor";
    case ast::Op::kMin: return "kMin";
    case ast::Op::kMax: return "kMax";
    default: return nullptr;
  }
}

}  // namespace

SizeSteps::SizeSteps(const HostModule& module)
    : module_(module), source_(ProgramAccess::ModuleOf(module.program)) {}

std::array<uint32_t, 3> SizeSteps::Add(const EntryPointInfo& kernel) {
  std::array<uint32_t, 3> last = {};
  if (kernel.overrides.empty()) return last;
  if (steps_.empty()) AddStep("kUnknown", 0, 0, false);
  const size_t index = module_.IndexOf(kernel);
  for (size_t axis = 0; axis < last.size(); ++axis) {
    if (kernel.workgroup_size[axis] != 0) {
      last[axis] = AddStep("kConstant", kernel.workgroup_size[axis], 0, false);
      continue;
    }
    if (of_overrides_.empty()) AddOverrides();
    last[axis] = Add(*source_.entry_points[index]->workgroup_size[axis]);
  }
  return last;
}

uint32_t SizeSteps::AddStep(const char* op, int64_t left, int64_t right, bool is_signed) {
  steps_.push_back(
      FormatString("{Step::{}, {}, {}, {}}", op, left, right, is_signed ? "true" : "false"));
  return static_cast<uint32_t>(steps_.size() - 1);
}

// Each comes after those that it uses, so no recursion follows a chain of them.
void SizeSteps::AddOverrides() {
  of_overrides_.resize(source_.declarations.size(), kUnknown);
  std::vector<uint32_t> positions(source_.declarations.size());
  for (uint32_t i = 0; i < source_.overrides.size(); ++i) positions[source_.overrides[i]->id] = i;
  for (const ast::Declaration* declaration : source_.ordered) {
    if (declaration->kind != ast::DeclarationKind::kOverride) continue;
    const auto& variable = declaration->As<ast::Variable>();
    if (!IsIntegerScalar(variable.type)) continue;
    const uint32_t initial =
        variable.initializer != nullptr ? Add(*variable.initializer) : kUnknown;
    of_overrides_[variable.id] = AddStep("kOverride", positions[variable.id], initial, false);
  }
}

// The limit on an expression's depth bounds the recursion.
uint32_t SizeSteps::Add(const ast::Expression& expression) {
  if (!IsIntegerScalar(expression.type)) return kUnknown;
  const bool is_signed = expression.type == ast::kI32Type;
  const auto combine = [&](const char* op, uint32_t left, uint32_t right) {
    const bool known = op != nullptr && left != kUnknown && right != kUnknown;
    return known ? AddStep(op, left, right, is_signed) : kUnknown;
  };
  if (const ast::Value* value = ast::ValueOf(&expression)) {
    return AddStep("kConstant", value->lanes[0].AsInt(), 0, false);
  }
  if (const ast::Variable* variable = ast::VariableOf(&expression)) {
    return of_overrides_[variable->id];
  }
  if (const auto* binary = expression.If<ast::Binary>()) {
    const uint32_t left = Add(*binary->left);
    return combine(StepOf(binary->op), left, Add(*binary->right));
  }
  const auto* call = expression.If<ast::Call>();
  if (call == nullptr || call->arguments.empty()) return kUnknown;
  const uint32_t first = Add(*call->arguments[0]);
  // Between integers, a conversion keeps the bits.
  if (call->op == ast::Op::kConvert) return combine("kOr", first, first);
  if (call->arguments.size() < 2) return kUnknown;
  const uint32_t second = Add(*call->arguments[1]);
  if (call->op != ast::Op::kClamp) return combine(StepOf(call->op), first, second);
  const uint32_t raised = combine("kMax", first, second);
  return combine("kMin", raised, Add(*call->arguments[2]));
}

}  // namespace umber::host
