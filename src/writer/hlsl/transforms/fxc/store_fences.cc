// SPDX-License-Identifier: Apache-2.0
//
// FXC merges two stores to neighboring words of a buffer, whatever lies between them: a load then
// reads a stale value, or a third store is undone. It does so at constant offsets and at one
// run-time base alike. No store moves past a barrier, even one in a branch that is never taken, so
// that goes before each store which may follow another store and a further access.
//
//   s.a = 1;          s.a = 1;
//   let x = s.a;      let x = s.a;
//                     umber_fence();
//   s.b = 2;          s.b = 2;
//
// For shader model 5.0, FXC also moves a load past a later store that overlaps it in part, and
// loses stores. There, any earlier access calls for a fence.
//
// A fence does not clear the history, since FXC may fold away the branch that holds it.
//
// The history is gathered as nodes are offered, which within one function is in the order in which
// they run (see transform.h). Nothing is known of the order across functions, so a buffer that any
// function but the entry point can reach is at risk throughout.

#include <string_view>
#include <utility>

#include "src/transform/traits.h"
#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/fxc/never.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::AddressSpace;
using ast::Expression;
using ast::Op;
using ast::TypeKind;

// The builder cannot make this function, which rests on an attribute. Without `branch`, for shader
// model 5.0, FXC would run the barrier always, and lift it out of a `switch` along with the stores
// beside it.
constexpr std::string_view kFenceDefinition =
    "// Keeps FXC from reordering buffer accesses. The barrier never runs.\n"
    "void umber_fence() { [branch] if (umber_never) { DeviceMemoryBarrier(); } }";

class StoreFences final : public transform::Transform {
 public:
  explicit StoreFences(transform::Context& shared)
      : Transform(shared),
        histories_(shared.arena),
        model_5_0_(shared.options.hlsl_shader_model == Version{5, 0}) {
    Want({Op::kLoad, Op::kStore});
    for (const ast::ReachedFunction& callee : shared.reach.functions.subspan(1)) {
      for (const ast::Use& use : callee.function->summary.uses) {
        if (use.variable->space == AddressSpace::kStorage) histories_[use.variable] = kAtRisk;
      }
      for (const ast::Variable* parameter : callee.function->parameters) {
        const ast::Type& type = *parameter->type;
        passes_buffers_ |= type.Is(TypeKind::kPointer) && type.space == AddressSpace::kStorage &&
                           ast::CanWrite(type.access);
      }
    }
  }

  const Expression* RewriteExpression(const Expression& load) override {
    History* history = HistoryOf(load.As<ast::Unary>().operand);
    if (history != nullptr && (model_5_0_ || *history == kStoredOnce)) *history = kAtRisk;
    return nullptr;
  }

  bool RewriteStatement(const ast::Statement& statement) override {
    const auto& store = statement.As<ast::Assign>();
    History* history = HistoryOf(store.target);
    if (history == nullptr) return false;
    const History before = *history;
    *history = before == kNotStored && !model_5_0_ ? kStoredOnce : kAtRisk;
    // A composite becomes several stores, of which the first can be the further access.
    const bool composite = !transform::IsScalarOrVector(*store.target->type);
    const bool at_risk = before == kAtRisk || (before == kStoredOnce && composite);
    if (!at_risk && !passes_buffers_) return false;
    const Expression* value = b.Once(store.value);  // Its loads belong before the fence.
    if (!std::exchange(has_fence_, true)) {
      DefineNever(context);
      context.lowered.preambles.Push(kFenceDefinition);
    }
    b.Evaluate(b.Intrinsic("umber_fence", ast::kVoidType, {}, ast::kWrites));
    b.Store({store.target, value});
    return true;
  }

 private:
  // What may have been done to a buffer so far.
  enum History : uint8_t { kNotStored, kStoredOnce, kAtRisk };

  History* HistoryOf(const Expression* place) {
    if (place->space != AddressSpace::kStorage) return nullptr;
    return &histories_[transform::RootOf(place).As<ast::ModuleVariable>().source];
  }

  Map<const void*, History> histories_;  // By the source's variable.
  bool passes_buffers_ = false;          // Then any of them may be a callee's.
  bool has_fence_ = false;
  bool model_5_0_;
};

}  // namespace

void AddStoreFences(transform::Context& context) { context.arena.New<StoreFences>(context); }

}  // namespace umber::writer::hlsl
