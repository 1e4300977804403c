// SPDX-License-Identifier: Apache-2.0
//
// FXC refuses a store that all invocations make to one place, unless it knows that their values are
// equal. WGSL compiles such a race. So the store goes under a condition that always holds, but that
// FXC takes to vary.
//
//   out[0] = id.x;   =>   everyone = index * index != 2;  ...  if everyone { out[0] = id.x; }
//
// What varies is found by variable, with no regard to order. If that errs, a store gets a condition
// that it did not need, or FXC's refusal stands.

#include <algorithm>
#include <span>
#include <utility>

#include "src/ast/parts.h"
#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::AddressSpace;
using ast::Expression;
using ast::Op;

// FXC takes whatever is read from a writable resource to vary.
bool ReadsWritableResource(const Expression& expression) {
  if (expression.op == Op::kTextureLoad) {
    return ast::CanWrite(expression.As<ast::TextureCall>().operands.texture->type->access);
  }
  if (expression.op != Op::kLoad) return false;
  const ast::Variable& root = transform::RootOf(expression.As<ast::Unary>().operand);
  return root.space == AddressSpace::kStorage && ast::CanWrite(root.access);
}

class RacingStores final : public transform::Transform {
 public:
  using Transform::Transform;

  void Finish() override {
    transform::Lowered& lowered = context.lowered;
    varies_ = context.arena.NewArray<bool>(lowered.variable_count);
    functions_ = context.arena.NewArray<Facts>(lowered.function_count);
    for (const ast::ModuleVariable* variable : lowered.variables) {
      if (variable->space != AddressSpace::kInput) continue;
      varies_[variable->id] = variable->io->builtin != ast::BuiltinValue::kWorkgroupId;
      if (variable->io->builtin == ast::BuiltinValue::kLocalInvocationIndex) index_ = variable;
    }
    // A pass carries a fact one call further down. The limit keeps the time linear.
    constexpr int kMostPasses = 8;
    for (int pass = 0; pass < kMostPasses && std::exchange(changed_, false); ++pass) {
      ForEachCallerFirst([&](const ast::Function& function) { Follow(*function.body, false); });
    }

    functions_[lowered.entry_point().id].all_call_it = true;
    ForEachCallerFirst([&](ast::Function& function) {
      if (functions_[function.id].all_call_it) function.body = Guarded(*function.body);
    });
    if (everyone_ != nullptr) SetEveryone(*lowered.functions.back());
  }

 private:
  struct Facts {
    bool result_varies = false;
    bool all_call_it = false;
  };

  void ForEachCallerFirst(absl::FunctionRef<void(ast::Function&)> visit) {
    for (size_t i = context.lowered.functions.size(); i-- > 0;) {
      current_ = &functions_[context.lowered.functions[i]->id];
      visit(*context.lowered.functions[i]);
    }
  }

  void Mark(bool& fact) { changed_ |= !std::exchange(fact, true); }
  void MarkPlace(const Expression* place) {
    if (transform::IsInvocationSpace(place->space)) Mark(varies_[transform::RootOf(place).id]);
  }

  // For a place in shared memory, whether its address does. It also follows values into calls.
  bool Varies(const Expression* expression) {
    context.steps.Spend(1);
    if (const ast::Variable* variable = ast::VariableOf(expression)) return varies_[variable->id];
    if (expression->op == Op::kCall) return FollowCall(expression->As<ast::Call>());
    if (expression->op == Op::kIntrinsic) {
      const auto& call = expression->As<ast::Call>();
      // An atomic operation leaves its result in its last operand.
      if (ast::CalleeOf(call).name.find("Interlocked") != std::string_view::npos) {
        MarkPlace(call.arguments.back());
      }
    }
    bool varies = ReadsWritableResource(*expression);
    ForEachChild(*expression, [&](const Expression* operand) { varies |= Varies(operand); });
    return varies;
  }

  bool FollowCall(const ast::Call& call) {
    const ast::Function& callee = ast::CalleeOf(call);
    for (size_t i = 0; i < call.arguments.size(); ++i) {
      bool& parameter = varies_[callee.parameters[i]->id];
      if (Varies(call.arguments[i])) Mark(parameter);
      if (parameter) MarkPlace(call.arguments[i]);
    }
    return functions_[callee.id].result_varies;
  }

  // Whether some invocations may skip what a branch or a loop holds. The only jumps that are left
  // are `if c { break; }`, directly in a loop.
  bool Diverges(const ast::Statement& statement) {
    if (const auto* branch = statement.If<ast::IfElse>()) return Varies(branch->condition);
    const auto* loop = statement.If<ast::Loop>();
    if (loop == nullptr) return false;
    return (loop->condition != nullptr && Varies(loop->condition)) ||
           std::ranges::any_of(loop->body->statements, [&](const ast::Statement* inner) {
             return inner->Has(ast::kBreaks) && Diverges(*inner);
           });
  }

  void Follow(const Expression& expression, bool /*divergent*/) { Varies(&expression); }
  void Follow(const ast::Statement& statement, bool divergent) {
    if (const auto* declare = statement.If<ast::Declare>()) {
      const Expression* value = declare->variable->initializer;
      if (value != nullptr && Varies(value)) Mark(varies_[declare->variable->id]);
    } else if (const auto* store = statement.If<ast::Assign>()) {
      const bool place_varies = Varies(store->target);
      if (Varies(store->value) || place_varies || divergent) MarkPlace(store->target);
    } else if (const auto* exit = statement.If<ast::Return>()) {
      if (exit->value != nullptr && Varies(exit->value)) Mark(current_->result_varies);
    } else {
      divergent |= Diverges(statement);
      ForEachPart(statement, [&](const auto* part) { Follow(*part, divergent); });
    }
  }

  bool Races(const ast::Statement& statement) {
    if (const auto* store = statement.If<ast::Assign>()) {
      return !transform::IsInvocationSpace(store->target->space) && !Varies(store->target) &&
             Varies(store->value);
    }
    const auto* evaluate = statement.If<ast::Evaluate>();
    if (evaluate == nullptr || evaluate->call->op != Op::kTextureStore) return false;
    const ast::TextureOperands& texel = evaluate->call->As<ast::TextureCall>().operands;
    return !Varies(texel.coordinates) && Varies(texel.value) &&
           (texel.array_index == nullptr || !Varies(texel.array_index));
  }

  // A call that stores is never an operand.
  void NoteCall(const ast::Statement& /*statement*/) {}
  void NoteCall(const Expression& expression) {
    if (expression.op != Op::kCall) return;
    functions_[ast::CalleeOf(expression.As<ast::Call>()).id].all_call_it = true;
  }

  // All invocations reach `block` together.
  const ast::Block* Guarded(const ast::Block& block) {
    return b.Block([&] {
      for (const ast::Statement* statement : block.statements) EmitGuarded(*statement);
    });
  }

  void EmitGuarded(const ast::Statement& statement) {
    b.set_span(statement.span);
    if (Diverges(statement)) {
      b.Splice(&statement);
    } else if (Races(statement)) {
      if (everyone_ == nullptr) everyone_ = b.Private("everyone", b.Bool(true));
      b.If(b.Load(everyone_), [&] { b.Splice(&statement); });
    } else if (const auto* block = statement.If<ast::Block>()) {
      b.Splice(Guarded(*block));
    } else if (const auto* branch = statement.If<ast::IfElse>()) {
      auto* copy = context.arena.New<ast::IfElse>(*branch);
      copy->body = Guarded(*branch->body);
      if (branch->otherwise != nullptr) {
        copy->otherwise = b.Block([&] { EmitGuarded(*branch->otherwise); })->statements[0];
      }
      b.Splice(copy);
    } else if (const auto* loop = statement.If<ast::Loop>()) {
      auto* copy = context.arena.New<ast::Loop>(*loop);
      copy->body = Guarded(*loop->body);
      b.Splice(copy);
    } else {
      ForEachPart(statement, [&](const auto* part) { NoteCall(*part); });
      b.Splice(&statement);
    }
  }

  void SetEveryone(ast::Function& entry_point) {
    b.set_span(entry_point.body->span);
    if (index_ == nullptr) {
      ast::ModuleVariable* input = b.NewModuleVariable(AddressSpace::kInput, ast::Access::kRead,
                                                       ast::kU32Type, nullptr, "index");
      input->io = context.arena.New<ast::Io>(
          ast::Io{.builtin = ast::BuiltinValue::kLocalInvocationIndex, .span = b.span()});
      b.Add(input);
      index_ = input;
    }
    entry_point.body = b.Block([&] {
      const Expression* index = b.Load(b.Name(index_));
      const Expression* square = b.Binary(Op::kMultiply, {index, index});
      b.Store({everyone_, b.Binary(Op::kNotEqual, {square, b.U32(2)})});
      b.Splice(entry_point.body->statements);
    });
  }

  std::span<bool> varies_;      // By variable.
  std::span<Facts> functions_;  // By function.
  Facts* current_ = nullptr;
  bool changed_ = true;
  const ast::Variable* index_ = nullptr;  // The local invocation index.
  const Expression* everyone_ = nullptr;
};

}  // namespace

void AddRacingStores(transform::Context& context) {
  const auto [x, y, z] = context.lowered.workgroup_size;
  if (context.lowered.stage == Stage::kCompute && x * y * z > 1) {
    context.arena.New<RacingStores>(context);
  }
}

}  // namespace umber::writer::hlsl
