// SPDX-License-Identifier: Apache-2.0
//
// Reports code that is past the limits of shader model 5. FXC inlines every call, so the levels of
// nesting and the registers of a callee add to those of its caller, once for each call.
//
//   if a { ... 64 more levels ... { out[0] = 1; } }   =>   error: FXC nests no more than 64 ...
//   var list: array<u32, 5000>;  list[i] = 1;         =>   error: FXC has 4096 registers ...
//
// It counts only what FXC cannot optimize away, so that it does not refuse what FXC would take.

#include <algorithm>
#include <span>

#include "src/ast/parts.h"
#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;

constexpr uint32_t kNestingLevels = 64;
constexpr uint64_t kTemporaryRegisters = 4096;

class FxcLimits final : public transform::Transform {
 public:
  explicit FxcLimits(transform::Context& shared) : Transform(shared), indexed_(shared.arena) {
    Want({ast::Op::kIndex});
  }

  // An array that is indexed at run time needs all of its registers at once.
  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& access = expression.As<ast::Index>();
    const ast::Type& array = *access.object->type;
    if (!array.Is(ast::TypeKind::kArray) || ast::ValueOf(access.index) != nullptr ||
        !transform::IsInvocationSpace(access.space)) {
      return nullptr;
    }
    const ast::Variable& variable = transform::RootOf(&access);
    if (variable.kind == ast::DeclarationKind::kParameter) return nullptr;
    uint64_t& registers = indexed_[variable.id];
    registers = std::max(registers, RegistersOf(array));
    return nullptr;
  }

  void Finish() override {
    needs_ = context.arena.NewArray<Needs>(context.lowered.function_count);
    for (const ast::Function* function : context.lowered.functions) {
      Measure(*function->body, 0, needs_[function->id]);
    }
    Needs& all = needs_[context.lowered.entry_point().id];
    for (const ast::Variable* variable : context.lowered.variables) AddRegisters(*variable, all);

    if (all.levels > kNestingLevels + 1) {
      context.diagnostics.Error(all.deepest, "unsupported",
                                "FXC nests no more than {} branches and loops, with those of the "
                                "callers; this needs DXC",
                                kNestingLevels);
    }
    if (all.registers >= kTemporaryRegisters) {
      context.diagnostics.Error(all.largest->span, "unsupported",
                                "FXC has {} registers for all the arrays that are indexed at run "
                                "time, and each element takes one or more; this needs DXC",
                                kTemporaryRegisters);
    }
  }

 private:
  // Of a function and its callees.
  struct Needs {
    // One more than the nesting of the deepest statement that needs a real branch; 0 for none.
    uint32_t levels = 0;
    Span deepest = {};
    uint64_t registers = 0;  // It saturates.
    const ast::Variable* largest = nullptr;
  };

  // A register holds one scalar, vector or column.
  uint64_t RegistersOf(const ast::Type& type) {
    context.steps.Spend(1);
    if (type.HasLanes()) return type.columns;
    if (type.Is(ast::TypeKind::kArray)) return type.count * RegistersOf(*type.element);
    // The writer refuses the other types, such as a subgroup matrix.
    if (!type.Is(ast::TypeKind::kStruct)) return 1;
    uint64_t sum = 0;
    for (const ast::StructMember& member : type.AsStruct().members) {
      if (sum < kTemporaryRegisters) sum += RegistersOf(*member.type);
    }
    return sum;
  }

  void AddRegisters(uint64_t registers, const ast::Variable* largest, Needs& needs) const {
    if (registers == 0) return;
    needs.registers = std::min(needs.registers + registers, kTemporaryRegisters);
    if (needs.largest == nullptr ||
        *indexed_.Find(largest->id) > *indexed_.Find(needs.largest->id)) {
      needs.largest = largest;
    }
  }
  void AddRegisters(const ast::Variable& variable, Needs& needs) const {
    if (const uint64_t* registers = indexed_.Find(variable.id)) {
      AddRegisters(*registers, &variable, needs);
    }
  }

  static void AddLevels(uint32_t levels, Span span, Needs& needs) {
    if (levels <= needs.levels) return;
    needs.levels = levels;
    needs.deepest = span;
  }

  void Measure(const ast::Statement& statement, uint32_t depth, Needs& needs) {
    if (const auto* branch = statement.If<ast::IfElse>()) {
      if (const ast::Value* known = ast::ValueOf(branch->condition)) {
        const ast::Statement* taken = known->lanes[0].AsBool() ? branch->body : branch->otherwise;
        if (taken != nullptr) Measure(*taken, depth, needs);
        return;
      }
      ++depth;
    } else if (statement.kind == ast::StatementKind::kLoop) {
      AddLevels(++depth + 1, statement.span, needs);
    } else if (const auto* declare = statement.If<ast::Declare>()) {
      AddRegisters(*declare->variable, needs);
    } else if (const auto* store = statement.If<ast::Assign>()) {
      const bool is_shared = store->target->space == ast::AddressSpace::kStorage ||
                             store->target->space == ast::AddressSpace::kWorkgroup;
      if (is_shared) AddLevels(depth + 1, statement.span, needs);
    }
    ForEachPart(statement, [&](const auto* part) { Measure(*part, depth, needs); });
  }

  void Measure(const Expression& expression, uint32_t depth, Needs& needs) {
    if (expression.op == ast::Op::kCall) {
      const Needs& callee = needs_[ast::CalleeOf(expression.As<ast::Call>()).id];
      if (callee.levels != 0) AddLevels(depth + callee.levels, callee.deepest, needs);
      AddRegisters(callee.registers, callee.largest, needs);
    } else if (expression.Has(ast::kWrites)) {
      AddLevels(depth + 1, expression.span, needs);
    }
    // Calls that write are not operands, so only registers can be found further down.
    if (indexed_.size() == 0) return;
    ForEachChild(expression, [&](const Expression* operand) { Measure(*operand, depth, needs); });
  }

  Map<uint64_t, uint64_t> indexed_;  // By variable: the registers of its largest such array.
  std::span<Needs> needs_;           // By function.
};

}  // namespace

void AddFxcLimits(transform::Context& context) { context.arena.New<FxcLimits>(context); }

}  // namespace umber::writer::hlsl
