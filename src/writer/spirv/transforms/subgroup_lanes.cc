// SPDX-License-Identifier: Apache-2.0
//
// Keeps a read from outside the subgroup harmless. In WGSL it gives some value; in SPIR-V it gives
// poison, which lets a driver drop the bounds checks that the value goes through.
//
//   subgroupShuffle(x, id)       =>   subgroupShuffle(x, min(u32(id), size - 1))
//   subgroupShuffleUp(x, step)   =>   select(0, subgroupShuffleUp(x, step), step <= own_id)

#include "src/transform/transform.h"
#include "src/transform/workarounds/input_copy.h"
#include "src/writer/spirv/transforms/transforms.h"

namespace umber::writer::spirv {
namespace {

using ast::Expression;
using ast::Op;
using ast::TypeKind;

class SubgroupLanes final : public transform::Transform {
 public:
  explicit SubgroupLanes(transform::Context& shared) : Transform(shared) {
    Want({Op::kSubgroupShuffle, Op::kSubgroupShuffleUp, Op::kSubgroupShuffleDown,
          Op::kSubgroupShuffleXor, Op::kSubgroupBroadcast});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    const Expression* operand = b.Convert(TypeKind::kU32, call.arguments[1]);
    if (call.op == Op::kSubgroupShuffle) {
      const Expression* last = b.LastIndex(size_.Read(b));
      return b.Rebuild(call, {call.arguments[0], b.Builtin(Op::kMin, {operand, last})});
    }
    operand = b.Once(operand);
    return b.Builtin(Op::kSelect, {b.Zero(call.type), b.Rebuild(call, {call.arguments[0], operand}),
                                   StaysInside(call.op, operand)});
  }

  void Enter() override {
    size_.FillIfRead(b);
    own_id_.FillIfRead(b);
  }

 private:
  // None of these can overflow. For `subgroupShuffleXor`, the size is a power of two, so a mask
  // that is less than the size cannot take an id past it.
  const Expression* StaysInside(Op op, const Expression* operand) {
    if (op == Op::kSubgroupShuffleUp) return b.Binary(Op::kLessEqual, {operand, own_id_.Read(b)});
    const Expression* limit = size_.Read(b);
    if (op == Op::kSubgroupShuffleDown) limit = b.Binary(Op::kSubtract, {limit, own_id_.Read(b)});
    return b.Binary(Op::kLess, {operand, limit});
  }

  transform::InputCopy size_{ast::BuiltinValue::kSubgroupSize};
  transform::InputCopy own_id_{ast::BuiltinValue::kSubgroupInvocationId};
};

}  // namespace

void AddSubgroupLanes(transform::Context& context) {
  if (context.lowered.source.enabled.Has(Extension::kSubgroups)) {
    context.arena.New<SubgroupLanes>(context);
  }
}

}  // namespace umber::writer::spirv
