// SPDX-License-Identifier: Apache-2.0
//
// Operations whose HLSL form names an operand more than once, so that no pattern can spell them.
//
//   modf(x)                     {x - trunc(x), trunc(x)}
//   frexp(x)                    HLSL's, with the sign put back and the exponent made an integer
//   ldexp(x, e)                 HLSL's twice, each with half of e, as 2^e alone may overflow
//   bitcast<u32>(vec2<f16>)     asuint16(v.x) | asuint16(v.y) << 16, and the like
//   subgroupInclusiveAdd(x)     WavePrefixSum(x) + x, and the same for products
//
// Also f16(i) becomes f16(f32(i)): on its way to SPIR-V, DXC would first cut an i32 to 16 bits.

#include "src/transform/transform.h"
#include "src/writer/hlsl/transforms/transforms.h"

namespace umber::writer::hlsl {
namespace {

using ast::Expression;
using ast::Op;
using ast::Type;
using ast::TypeKind;

class EmulatedArithmetic final : public transform::Transform {
 public:
  explicit EmulatedArithmetic(transform::Context& shared) : Transform(shared) {
    Want({Op::kModf, Op::kFrexp, Op::kLdexp, Op::kSubgroupInclusiveAdd, Op::kSubgroupInclusiveMul});
    if (shared.lowered.source.enabled.Has(Extension::kF16)) Want({Op::kBitcast, Op::kConvert});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const Expression* x = expression.As<ast::Call>().arguments[0];
    switch (expression.op) {
      case Op::kModf: return Modf(expression.type, x);
      case Op::kFrexp: return Frexp(expression.type, x);
      case Op::kLdexp: return Ldexp(expression.As<ast::Call>());
      case Op::kBitcast: return Bitcast(expression.type, x);
      case Op::kConvert:
        if (!x->type->IsSigned() || !expression.type->Has(ast::kHasF16)) return nullptr;
        return b.Convert(TypeKind::kF16, b.Convert(TypeKind::kF32, x));
      case Op::kSubgroupInclusiveAdd: return Scan(Op::kSubgroupExclusiveAdd, Op::kAdd, x);
      default: return Scan(Op::kSubgroupExclusiveMul, Op::kMultiply, x);
    }
  }

 private:
  const Expression* Modf(const Type* result, const Expression* x) {
    return b.Call({"modf", result}, {x}, [&](ast::Expressions in) {
      const Expression* whole = b.Let("whole", b.Builtin(Op::kTrunc, in));
      b.Return(b.Construct(result, {b.Binary(Op::kSubtract, {in[0], whole}), whole}));
    });
  }

  const Expression* Frexp(const Type* result, const Expression* x) {
    return b.Call({"frexp", result}, {x}, [&](ast::Expressions in) {
      const Expression* wide = b.Convert(TypeKind::kF32, in[0]);
      const Expression* exponent = b.Var("exponent", wide->type);
      const Expression* fraction =
          b.Let("fraction", b.Intrinsic("abs(frexp($0, $1)) * $T(sign($0))", wide->type,
                                        {wide, exponent}, ast::kWrites));
      b.Return(b.Construct(result, {b.Convert(x->type->scalar, fraction),
                                    b.Convert(TypeKind::kI32, b.Load(exponent))}));
    });
  }

  const Expression* Ldexp(const ast::Call& call) {
    return b.Call({"ldexp", call.type}, call.arguments, [&](ast::Expressions in) {
      const Expression* one = b.Number(ast::WithScalar(in[1]->type, TypeKind::kU32), 1);
      const Expression* half = b.Let("half", b.Binary(Op::kShiftRight, {in[1], one}));
      // Without `precise` or IEEE strictness, both compilers fold the two scalings into one.
      b.Evaluate(b.Intrinsic("precise $T umber_scaled = $0", call.type,
                             {b.Builtin(Op::kLdexp, {in[0], half})}, ast::kWrites));
      b.Return(b.Intrinsic("ldexp(umber_scaled, $T($0))", call.type,
                           {b.Binary(Op::kSubtract, {in[1], half})}));
    });
  }

  const Expression* Bitcast(const Type* to, const Expression* x) {
    const bool from_f16 = x->type->scalar == TypeKind::kF16;
    if (from_f16 == (to->scalar == TypeKind::kF16)) return nullptr;
    if (from_f16) {
      const Type* words = ast::WithScalar(to, TypeKind::kU32);
      const std::string_view pattern = to->IsScalar()
                                           ? "$T(asuint16($0.x)) | ($T(asuint16($0.y)) << 16u)"
                                           : "$T(asuint16($0.xz)) | ($T(asuint16($0.yw)) << 16u)";
      return b.Bitcast(to, b.Call({"join_f16", words}, {x}, [&](ast::Expressions in) {
        b.Return(b.Intrinsic(pattern, words, in));
      }));
    }
    const Expression* words = b.Bitcast(ast::WithScalar(x->type, TypeKind::kU32), x);
    return b.Intrinsic(x->type->IsScalar()
                           ? "asfloat16(uint16_t2((uint2)$0 >> uint2(0u, 16u)))"
                           : "asfloat16(uint16_t4($0.xxyy >> uint4(0u, 16u, 0u, 16u)))",
                       to, {words});
  }

  // Signed integers go as unsigned ones, which wrap.
  const Expression* Scan(Op exclusive, Op combine, const Expression* x) {
    const Type* type = x->type;
    x = b.Once(type->IsSigned() ? b.Bitcast(ast::WithScalar(type, TypeKind::kU32), x) : x);
    return b.Bitcast(type, b.Binary(combine, {b.Builtin(exclusive, {x}), x}));
  }
};

}  // namespace

void AddEmulatedArithmetic(transform::Context& context) {
  context.arena.New<EmulatedArithmetic>(context);
}

}  // namespace umber::writer::hlsl
