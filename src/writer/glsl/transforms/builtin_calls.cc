// SPDX-License-Identifier: Apache-2.0
//
// The operators and builtins that take GLSL more than one call, or a temporary.
//
//   a & b, of booleans                    a && b, or bvec2(uvec2(a) & uvec2(b))
//   asin(x)                               atan(x, sqrt((1 - x) * (1 + x)))
//   atomicCompareExchangeWeak(p, c, v)    let old = atomicCompSwap(p, c, v); Result(old, old == c)
//   storageBarrier();                     memoryBarrierBuffer(); barrier();
//   bitcast<vec2f>(halves)                uintBitsToFloat(uvec2(packFloat2x16(halves.xy), ...))
//
// A few of GLSL ES's functions return low precision, which would spread to the arithmetic around
// them. Their results pass through a variable, which is highp.

#include "src/writer/glsl/transforms/transforms.h"
#include "src/writer/text/transforms/split_call.h"

namespace umber::writer::glsl {
namespace {

class BuiltinCalls final : public Transform {
 public:
  explicit BuiltinCalls(Context& shared) : Transform(shared) {
    Want({Op::kAsin, Op::kAcos, Op::kAnd, Op::kOr, Op::kBitcast, Op::kFrexp, Op::kModf,
          Op::kCountOneBits, Op::kFirstLeadingBit, Op::kFirstTrailingBit, Op::kUnpack2x16float,
          Op::kAtomicCompareExchangeWeak, Op::kStorageBarrier, Op::kTextureBarrier,
          Op::kWorkgroupBarrier});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (const auto* binary = expression.If<ast::Binary>()) {
      return binary->type->IsBool() ? Logical(*binary) : nullptr;
    }
    const auto& call = expression.As<ast::Call>();
    switch (call.op) {
      case Op::kAsin:
      case Op::kAcos: return Arc(call);
      case Op::kBitcast: return HalfBitcast(call.type, call.arguments[0]);
      case Op::kFrexp:
      case Op::kModf: return text::SplitCall(b, call);
      case Op::kCountOneBits: return BitQuery("bitCount", call);
      case Op::kFirstLeadingBit: return BitQuery("findMSB", call);
      case Op::kFirstTrailingBit: return BitQuery("findLSB", call);
      case Op::kUnpack2x16float: return b.Let("unpacked", &call);
      case Op::kAtomicCompareExchangeWeak: return CompareExchange(call);
      case Op::kStorageBarrier: return Barrier("memoryBarrierBuffer", call);
      case Op::kTextureBarrier: return Barrier("memoryBarrierImage", call);
      default: return Barrier("memoryBarrierShared", call);
    }
  }

 private:
  // All invocations must take part in a collective operation, so `&&` must not skip one.
  const Expression* Logical(const ast::Binary& binary) {
    if (binary.type->IsScalar() && !binary.right->Has(ast::kCollective)) {
      return b.Binary(binary.op == Op::kAnd ? Op::kLogicalAnd : Op::kLogicalOr,
                      {binary.left, binary.right});
    }
    return b.Convert(TypeKind::kBool,
                     b.Binary(binary.op, {b.Convert(TypeKind::kU32, binary.left),
                                          b.Convert(TypeKind::kU32, binary.right)}));
  }

  // GLSL promises no accuracy for these two, and Mesa's falls short of WGSL's.
  const Expression* Arc(const ast::Call& call) {
    const bool sine = call.op == Op::kAsin;
    return b.Call({sine ? "asin" : "acos", call.type}, call.arguments, [&](ast::Expressions in) {
      const Expression* one = b.Number(call.type, 1);
      const Expression* other =
          b.Builtin(Op::kSqrt, {b.Binary(Op::kMultiply, {b.Binary(Op::kSubtract, {one, in[0]}),
                                                         b.Binary(Op::kAdd, {one, in[0]})})});
      b.Return(b.Builtin(Op::kAtan2, {sine ? in[0] : other, sine ? other : in[0]}));
    });
  }

  const Expression* HalfBitcast(const Type* type, const Expression* value) {
    const auto pack = [&](const Expression* halves) {
      return b.Intrinsic("packFloat2x16", ast::kU32Type, {halves});
    };
    const auto unpack = [&](const Expression* word) {
      return b.Intrinsic("unpackFloat2x16", ast::Shaped(TypeKind::kF16, 2), {word});
    };
    const Type* words = ast::Shaped(TypeKind::kU32, type->size == 4 ? 1 : 2);
    if (value->type->Has(ast::kHasF16)) {
      if (words->IsScalar()) return b.Bitcast(type, pack(value));
      value = b.Once(value);
      return b.Bitcast(
          type, b.Construct(words, {pack(b.Swizzle(value, "xy")), pack(b.Swizzle(value, "zw"))}));
    }
    if (!type->Has(ast::kHasF16)) return nullptr;
    value = b.Bitcast(words, value);
    if (words->IsScalar()) return unpack(value);
    value = b.Once(value);
    return b.Construct(type, {unpack(b.Part(value, 0)), unpack(b.Part(value, 1))});
  }

  const Expression* BitQuery(std::string_view function, const ast::Call& call) {
    const Type* type = ast::WithScalar(call.type, TypeKind::kI32);
    return b.Convert(call.type->scalar, b.Let("bits", b.Intrinsic(function, type, call.arguments)));
  }

  const Expression* CompareExchange(const ast::Call& call) {
    const Expression* expected = b.Once(call.arguments[1]);
    const Expression* old =
        b.Let("old", b.Intrinsic("atomicCompSwap", expected->type,
                                 {call.arguments[0], expected, call.arguments[2]}, call.effects));
    return b.Construct(call.type, {old, b.Binary(Op::kEqual, {old, expected})});
  }

  const Expression* Barrier(std::string_view fence, const ast::Call& call) {
    if (call.op != Op::kWorkgroupBarrier) context.lowered.needs_coherent_storage = true;
    b.Evaluate(b.Intrinsic(fence, call.type, {}, call.effects));
    return b.Intrinsic("barrier", call.type, {}, call.effects);
  }
};

}  // namespace

void AddBuiltinCalls(Context& context) { context.arena.New<BuiltinCalls>(context); }

}  // namespace umber::writer::glsl
