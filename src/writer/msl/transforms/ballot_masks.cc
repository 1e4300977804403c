// SPDX-License-Identifier: Apache-2.0
//
// Clears the bits of a ballot that belong to no invocation. Metal leaves them undefined.
//
//   subgroupBallot(c)   =>   subgroupBallot(c) & ballot_mask(size)

#include "src/transform/transform.h"
#include "src/transform/workarounds/input_copy.h"
#include "src/writer/msl/transforms/transforms.h"

namespace umber::writer::msl {
namespace {

using ast::Expression;
using ast::Op;

class BallotMasks final : public transform::Transform {
 public:
  explicit BallotMasks(transform::Context& shared) : Transform(shared) {
    Want({Op::kSubgroupBallot});
  }

  const Expression* RewriteExpression(const Expression& ballot) override {
    const Expression* mask =
        b.Call({"ballot_mask", ballot.type}, {size_.Read(b)}, [&](ast::Expressions p) {
          // A SIMD-group has from 4 to 64 threads, and the size is a power of two.
          const Expression* ones = b.U32(UINT32_MAX);
          const Expression* spare =
              b.Binary(Op::kSubtract, {b.U32(32), b.Builtin(Op::kMin, {p[0], b.U32(32)})});
          const Expression* low = b.Binary(Op::kShiftRight, {ones, spare}, transform::kProvenSafe);
          const Expression* high =
              b.Builtin(Op::kSelect, {b.U32(0), ones, b.Binary(Op::kGreater, {p[0], b.U32(32)})});
          b.Return(b.Construct(ballot.type, {low, high, b.U32(0), b.U32(0)}));
        });
    return b.Binary(Op::kAnd, {b.Keep(ballot), mask});
  }

  void Enter() override { size_.FillIfRead(b); }

 private:
  transform::InputCopy size_{ast::BuiltinValue::kSubgroupSize};
};

}  // namespace

void AddBallotMasks(transform::Context& context) {
  if (context.lowered.source.enabled.Has(Extension::kSubgroups)) {
    context.arena.New<BallotMasks>(context);
  }
}

}  // namespace umber::writer::msl
