// SPDX-License-Identifier: Apache-2.0

#include "src/transform/clone/versions/short_loop.h"

#include <algorithm>
#include <type_traits>

#include "src/ast/parts.h"
#include "src/builtin/builtin.h"
#include "src/transform/lowered.h"

namespace umber::transform {
namespace {

constexpr uint32_t kMostLoopNodes = 800;

template <typename T>
bool Holds(const Vector<const T*>& items, const T* item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

}  // namespace

using ast::AddressSpace;
using ast::Expression;
using ast::Op;

bool ShortLoop::Read(const ast::Loop& loop) {
  nodes_ = 0;
  questions_ = 0;
  has_local_pointer_ = false;
  declared_.Clear();
  assigned_.Clear();
  sure_accesses_.Clear();
  return Read(loop.condition, Reach::kPerhaps) && Read(loop.body, Reach::kSurely) &&
         (loop.continuing == nullptr || Read(loop.continuing, Reach::kPerhaps));
}

bool ShortLoop::Read(const ast::Statement* statement, Reach reach) {
  if (statement->kind == ast::StatementKind::kLoop || ++nodes_ > kMostLoopNodes) return false;
  if (reach != Reach::kThroughCall) {
    if (const auto* declare = statement->If<ast::Declare>()) declared_.Push(declare->variable);
    const auto* assign = statement->If<ast::Assign>();
    if (const Expression* place = assign != nullptr ? assign->target : nullptr) {
      while (const Expression* parent = ParentOf(place)) place = parent;
      assigned_.Push(VariableOf(place));
    }
  }

  const Reach unsure = std::max(reach, Reach::kPerhaps);
  bool qualifies = true;
  ForEachPart(*statement, [&]<typename Part>(const Part* part) {
    if constexpr (std::is_base_of_v<ast::Statement, Part>) {
      qualifies = qualifies && Read(part, statement->If<ast::Block>() != nullptr ? reach : unsure);
      if (part->behaviors != ast::kNext) reach = unsure;
    } else {
      qualifies = qualifies && Read(part, reach);
    }
  });
  return qualifies;
}

bool ShortLoop::Read(const Expression* expression, Reach reach) {
  if (expression->Has(ast::kCollective) || ++nodes_ > kMostLoopNodes) return false;
  const ast::Type* type = expression->type;
  has_local_pointer_ |= type->Is(ast::TypeKind::kPointer) && type->space == AddressSpace::kFunction;
  if (expression->op == Op::kIndex && reach == Reach::kSurely) sure_accesses_.Push(expression);

  const bool short_circuits = expression->op == Op::kLogicalAnd || expression->op == Op::kLogicalOr;
  bool qualifies = true;
  ForEachChild(*expression, [&](const Expression* operand) {
    qualifies = qualifies && Read(operand, reach);
    if (short_circuits) reach = std::max(reach, Reach::kPerhaps);
  });
  return qualifies && (expression->op != Op::kCall ||
                       Read(CalleeOf(expression->As<ast::Call>()).body, Reach::kThroughCall));
}

bool ShortLoop::IsSure(const ast::Index& access) const {
  return Holds<Expression>(sure_accesses_, &access);
}

bool ShortLoop::Declares(const ast::Variable* variable) const { return Holds(declared_, variable); }

bool ShortLoop::IsFixed(const Expression* expression) {
  if (++questions_ > 4 * nodes_) return false;
  if (expression->stage != ast::EvaluationStage::kRuntime) return true;
  if (const ast::Variable* variable = VariableOf(expression)) {
    if (variable->module_scope) return true;
    // With a pointer at hand, the loop may change a variable that it does not name.
    return !Declares(variable) &&
           (variable->mutations == 0 || (!has_local_pointer_ && !Holds(assigned_, variable)));
  }
  if (expression->op == Op::kLoad) {
    // A function's variable is judged by its name, below.
    const Expression* place = expression->As<ast::Unary>().operand;
    if (place->space != AddressSpace::kFunction && CanWrite(place->access)) return false;
  } else if (expression->op == Op::kIndirection) {
    if (expression->space == AddressSpace::kFunction) return false;
  } else if (expression->kind == ast::ExpressionKind::kCall) {
    const Op op = expression->op;
    if (op == Op::kCall) return false;
    if (op != Op::kConvert && op != Op::kConstruct && op != Op::kArrayLength &&
        !builtin::Has(op, builtin::kConst)) {
      return false;
    }
  }
  bool is_fixed = true;
  ForEachChild(*expression,
               [&](const Expression* operand) { is_fixed = is_fixed && IsFixed(operand); });
  return is_fixed;
}

}  // namespace umber::transform
