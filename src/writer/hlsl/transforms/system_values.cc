// SPDX-License-Identifier: Apache-2.0
//
// The built-in inputs that Direct3D lacks, or defines otherwise.
//
//   position (fragment)      =>   vec4(position.xyz, 1 / position.w)
//   subgroup_invocation_id   =>   WaveGetLaneIndex()
//   subgroup_size            =>   WaveGetLaneCount()
//   subgroup_id              =>   a ticket that each subgroup draws from a workgroup counter
//   num_subgroups            =>   the counter's total
//
// Subgroups are counted, not computed, since nothing says how invocations are dealt out to them.

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::BuiltinValue;
using ast::Expression;
using ast::kU32Type;
using ast::Op;

class SystemValues final : public transform::Transform {
 public:
  explicit SystemValues(transform::Context& shared) : Transform(shared) { Want({Op::kInput}); }

  const Expression* RewriteExpression(const Expression& input) override {
    switch (input.As<ast::Input>().io->builtin) {
      case BuiltinValue::kPosition: return WithInverseW(b.Let("position", b.Keep(input)));
      case BuiltinValue::kSubgroupInvocationId:
        return b.Intrinsic("WaveGetLaneIndex", kU32Type, {});
      case BuiltinValue::kSubgroupSize: return b.Intrinsic("WaveGetLaneCount", kU32Type, {});
      case BuiltinValue::kSubgroupId: CountSubgroups(); return subgroup_id_;
      case BuiltinValue::kNumSubgroups: CountSubgroups(); return subgroup_count_;
      default: return nullptr;
    }
  }

 private:
  const Expression* WithInverseW(const Expression* position) {
    const Expression* w =
        b.Binary(Op::kDivide, {b.Number(ast::kF32Type, 1), b.Swizzle(position, "w")});
    return b.Construct(position->type, {b.Swizzle(position, "xyz"), w});
  }

  // Inputs are read at the top of the entry point, where barriers are allowed.
  void CountSubgroups() {
    if (subgroup_id_ != nullptr) return;
    const Expression* counter = b.Add(b.NewModuleVariable(
        ast::AddressSpace::kWorkgroup, ast::Access::kReadWrite, kU32Type, nullptr, "subgroups"));
    const Expression* index = b.Input(BuiltinValue::kLocalInvocationIndex, kU32Type);
    b.If(b.Binary(Op::kEqual, {index, b.U32(0)}), [&] { b.Store({counter, b.U32(0)}); });
    Barrier();
    const Expression* ticket = b.Var("ticket", kU32Type, b.U32(0));
    b.If(b.Builtin(Op::kSubgroupElect, ast::kBoolType, {}), [&] {
      b.Store({ticket, b.Let("drawn", b.Builtin(Op::kAtomicAdd, kU32Type, {counter, b.U32(1)}))});
    });
    subgroup_id_ = b.Let("subgroup_id", b.Builtin(Op::kSubgroupBroadcastFirst, {b.Load(ticket)}));
    Barrier();
    subgroup_count_ = b.Let("num_subgroups", b.Load(counter));
  }

  void Barrier() { b.Evaluate(b.Builtin(Op::kWorkgroupBarrier, ast::kVoidType, {})); }

  const Expression* subgroup_id_ = nullptr;
  const Expression* subgroup_count_ = nullptr;
};

}  // namespace

void AddSystemValues(transform::Context& context) { context.arena.New<SystemValues>(context); }

}  // namespace umber::writer::hlsl
