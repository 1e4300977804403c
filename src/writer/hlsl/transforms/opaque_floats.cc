// SPDX-License-Identifier: Apache-2.0
//
// Keeps DXC from knowing the value of an operand. What is a run-time value in WGSL can fold to
// infinity or NaN once calls are inlined. DXC then refuses a logarithm, an arc sine or cosine, or a
// derivative of it, and converts it to an integer that is `undef`.
//
//   log2(x)   u32(x)   =>   log2(opaque(x))   u32(opaque(x))
//
// `opaque` sets no bits in its argument. DXC does not fold `f32tof16`, and so cannot tell.

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;

// Whether no folding can make it infinity or NaN. It looks only at the last step.
bool IsPlainlyFinite(const Expression& value) {
  if (value.op == Op::kConvert) {
    return !value.As<ast::Call>().arguments[0]->type->IsFloat() && !value.type->Has(ast::kHasF16);
  }
  return value.kind == ast::ExpressionKind::kConstant;
}

class OpaqueFloats final : public transform::Transform {
 public:
  explicit OpaqueFloats(transform::Context& shared) : Transform(shared) {
    Want({Op::kConvert, Op::kLog, Op::kLog2, Op::kPow, Op::kAsin, Op::kAcos, Op::kDpdx,
          Op::kDpdxCoarse, Op::kDpdxFine, Op::kDpdy, Op::kDpdyCoarse, Op::kDpdyFine, Op::kFwidth,
          Op::kFwidthCoarse, Op::kFwidthFine});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const ast::Expressions arguments = expression.As<ast::Call>().arguments;
    if (expression.op == Op::kConvert && !expression.type->IsInteger()) return nullptr;
    if (arguments[0]->type->Has(ast::kHas64Bits)) return nullptr;
    if (!arguments[0]->type->IsFloat() || IsPlainlyFinite(*arguments[0])) return nullptr;
    const Expression* operand = Opaque(arguments[0]);
    return arguments.size() == 1 ? b.Rebuild(expression, {operand})
                                 : b.Rebuild(expression, {operand, arguments[1]});
  }

 private:
  const Expression* Opaque(const Expression* value) {
    const ast::Type* type = value->type;
    return b.Call({"opaque", type}, {value}, [&](ast::Expressions in) {
      b.Return(b.Intrinsic(type->Has(ast::kHasF16)
                               ? "asfloat16(asuint16($0) | uint16_t(f32tof16(0.0f)))"
                               : "asfloat(asuint($0) | f32tof16(0.0f))",
                           type, in));
    });
  }
};

}  // namespace

void AddOpaqueFloats(transform::Context& context) { context.arena.New<OpaqueFloats>(context); }

}  // namespace umber::writer::hlsl
