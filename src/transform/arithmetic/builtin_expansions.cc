// SPDX-License-Identifier: Apache-2.0
//
// Expands the builtins that the table says the target lacks, those that the device gets wrong, and
// the forms of others that no target can be trusted with.
//
//   saturate(x)            =>   clamp(x, 0.0, 1.0)
//   clamp(x, low, high)    =>   min(max(x, low), high)
//   extractBits(e, o, c)   =>   extractBits(e, min(o, 32u), min(c, 32u - min(o, 32u)))

#include <numbers>

#include "src/builtin/builtin.h"
#include "src/transform/order.h"
#include "src/transform/transform.h"

namespace umber::transform {
namespace {

// Whether these floats are constants, with no lane of `low` above that of `high`.
bool AreOrderedBounds(const Expression* low, const Expression* high) {
  const ast::Value* lows = ValueOf(low);
  const ast::Value* highs = ValueOf(high);
  if (lows == nullptr || highs == nullptr) return false;
  for (uint32_t i = 0; i < low->type->lanes(); ++i) {
    if (lows->lanes[i].AsFloat() > highs->lanes[i].AsFloat()) return false;
  }
  return true;
}

class BuiltinExpansions final : public Transform {
 public:
  explicit BuiltinExpansions(Context& shared) : Transform(shared) {
    Want({Op::kAll, Op::kAny, Op::kAbs, Op::kClamp, Op::kDistance, Op::kDot, Op::kLength, Op::kSign,
          Op::kExtractBits, Op::kInsertBits, Op::kDot4U8Packed, Op::kDot4I8Packed,
          // These only if the target lacks them.
          Op::kRemainder, Op::kAcosh, Op::kAsinh, Op::kAtanh, Op::kCountLeadingZeros,
          Op::kCountTrailingZeros, Op::kDegrees, Op::kFirstLeadingBit, Op::kFirstTrailingBit,
          Op::kQuantizeToF16, Op::kRadians, Op::kSaturate, Op::kSmoothstep, Op::kFwidthCoarse,
          Op::kFwidthFine});
    WantAll(kPackOps);
    WantAll(kUnpackOps);
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    if (const auto* binary = expression.If<ast::Binary>()) return FloatRemainder(*binary);
    return Expand(expression.op, expression.type, expression.As<ast::Call>().arguments);
  }

 private:
  bool IsNative(Op op) const {
    return builtin::IsNative(op, context.capabilities.language) && !FailsOnTheDevice(op);
  }

  bool FailsOnTheDevice(Op op) const {
    const bool lacks_2x16 = !context.capabilities.packs_2x16_norm;
    switch (op) {
      case Op::kDot4U8Packed:
      case Op::kDot4I8Packed: return !context.capabilities.packed_dot;
      case Op::kPack4x8snorm:
      case Op::kPack4x8unorm:
      case Op::kUnpack4x8snorm:
      case Op::kUnpack4x8unorm: return context.Needs(Workaround::kExpand4x8Norm);
      case Op::kPack2x16snorm:
      case Op::kPack2x16unorm: return lacks_2x16;
      case Op::kUnpack2x16snorm:
        return lacks_2x16 || context.Needs(Workaround::kExpandUnpack2x16Snorm);
      case Op::kUnpack2x16unorm:
        return lacks_2x16 || context.Needs(Workaround::kExpandUnpack2x16Unorm);
      default: return false;
    }
  }

  // A builtin within an expansion, which this transform would not otherwise see.
  const Expression* Use(Op op, const Type* type, Operands arguments) {
    const Expression* expansion = Expand(op, type, arguments);
    return expansion != nullptr ? expansion : b.Builtin(op, type, arguments);
  }

  const Expression* Add(Pair operands) { return b.Binary(Op::kAdd, operands); }
  const Expression* Subtract(Pair operands) { return b.Binary(Op::kSubtract, operands); }
  const Expression* Multiply(Pair operands) { return b.Binary(Op::kMultiply, operands); }
  const Expression* Clamp(const Expression* value, double low, double high) {
    return b.Builtin(Op::kClamp, {value, b.Number(value->type, low), b.Number(value->type, high)});
  }

  // Null to leave the call as it is.
  const Expression* Expand(Op op, const Type* type, ast::Expressions arguments) {
    const Expression* first = arguments[0];
    switch (op) {
      case Op::kAll:
      case Op::kAny: return first->type->IsScalar() ? first : nullptr;
      case Op::kAbs: return type->IsUnsigned() ? first : nullptr;
      case Op::kClamp:
        // A target's own is undefined when the bounds are the wrong way round.
        if (type->IsFloat() && AreOrderedBounds(arguments[1], arguments[2])) return nullptr;
        return b.Builtin(Op::kMin, {b.Builtin(Op::kMax, {first, arguments[1]}), arguments[2]});
      case Op::kLength: return first->type->IsScalar() ? b.Builtin(Op::kAbs, {first}) : nullptr;
      case Op::kDistance:
        return first->type->IsScalar() ? b.Builtin(Op::kAbs, {Subtract({first, arguments[1]})})
                                       : nullptr;
      case Op::kSign: return type->IsInteger() ? Clamp(first, -1, 1) : nullptr;
      case Op::kDot:
        return type->IsInteger() || type->Has(ast::kHas64Bits)
                   ? Fold(Op::kAdd, Multiply({first, arguments[1]}))
                   : nullptr;
      case Op::kExtractBits:
      case Op::kInsertBits: return BitRange(op, arguments);
      default: break;
    }
    // No expansion makes half floats: each target has these two in some form.
    if (IsNative(op) || op == Op::kPack2x16float || op == Op::kUnpack2x16float) return nullptr;
    if (kPackOps.Has(op)) return Pack(op, first);
    if (kUnpackOps.Has(op)) return Unpack(op, type, first);
    return type->IsInteger() ? ExpandInteger(op, type, arguments)
                             : ExpandFloat(op, type, arguments);
  }

  const Expression* Fold(Op op, const Expression* vector) {
    vector = b.Once(vector);
    const Expression* result = b.Part(vector, 0);
    for (uint32_t i = 1; i < vector->type->rows; ++i)
      result = b.Binary(op, {result, b.Part(vector, i)});
    return result;
  }

  const Expression* FloatRemainder(const ast::Binary& remainder) {
    const Type* type = remainder.type;
    if (!type->IsFloat() || IsNative(Op::kRemainder)) return nullptr;
    return b.Call(
        {"float_remainder", type}, {remainder.left, remainder.right}, [&](ast::Expressions p) {
          b.Return(Subtract(
              {p[0],
               Multiply({p[1], b.Builtin(Op::kTrunc, {b.Binary(Op::kDivide, {p[0], p[1]})})})}));
        });
  }

  const Expression* ExpandFloat(Op op, const Type* type, ast::Expressions arguments) {
    const Expression* x = arguments[0];
    switch (op) {
      case Op::kSaturate: return Clamp(x, 0, 1);
      case Op::kDegrees: return b.With(x, Op::kMultiply, 180 / std::numbers::pi);
      case Op::kRadians: return b.With(x, Op::kMultiply, std::numbers::pi / 180);
      case Op::kAcosh:
      case Op::kAsinh:
        x = b.Once(x);
        return b.Builtin(
            Op::kLog,
            {Add({x, b.Builtin(Op::kSqrt,
                               {b.With(Multiply({x, x}),
                                       op == Op::kAcosh ? Op::kSubtract : Op::kAdd, 1)})})});
      case Op::kAtanh:
        x = b.Once(x);
        return b.With(
            b.Builtin(Op::kLog, {b.Binary(Op::kDivide, {b.With(x, Op::kAdd, 1),
                                                        Subtract({b.Number(type, 1), x})})}),
            Op::kMultiply, 0.5);
      case Op::kSmoothstep:
        return b.Call({"smoothstep", type}, arguments, [&](ast::Expressions p) {
          const Expression* t = b.Let(
              "t", Use(Op::kSaturate, type,
                       {b.Binary(Op::kDivide, {Subtract({p[2], p[0]}), Subtract({p[1], p[0]})})}));
          b.Return(Multiply(
              {Multiply({t, t}), Subtract({b.Number(type, 3), b.With(t, Op::kMultiply, 2)})}));
        });
      case Op::kFwidthCoarse:
      case Op::kFwidthFine: {
        const bool fine = op == Op::kFwidthFine;
        x = b.Once(x);
        return Add({b.Builtin(Op::kAbs, {b.Builtin(fine ? Op::kDpdxFine : Op::kDpdxCoarse, {x})}),
                    b.Builtin(Op::kAbs, {b.Builtin(fine ? Op::kDpdyFine : Op::kDpdyCoarse, {x})})});
      }
      case Op::kQuantizeToF16: return QuantizeToF16(b.Once(x));
      default: return nullptr;
    }
  }

  const Expression* QuantizeToF16(const Expression* x) {
    const Type* pair = ast::Shaped(TypeKind::kF32, 2);
    const Expression* lanes[4] = {};
    for (uint32_t i = 0; i < x->type->rows; ++i) {
      const Expression* packed =
          b.Builtin(Op::kPack2x16float, ast::kU32Type, {b.Widen(b.Part(x, i), pair)});
      lanes[i] = b.Part(b.Builtin(Op::kUnpack2x16float, pair, {packed}), 0);
    }
    return b.Construct(x->type, ast::Expressions(lanes, x->type->rows));
  }

  // Every target can either count zeros or find bits.
  const Expression* ExpandInteger(Op op, const Type* type, ast::Expressions arguments) {
    const Expression* x = arguments[0];
    const Type* bits = ast::WithScalar(type, TypeKind::kU32);
    switch (op) {
      case Op::kCountLeadingZeros:
        return b.Bitcast(type, Subtract({b.Number(bits, 31),
                                         b.Builtin(Op::kFirstLeadingBit, {b.Bitcast(bits, x)})}));
      case Op::kCountTrailingZeros:
        return b.Bitcast(
            type, b.Builtin(Op::kMin, {b.Builtin(Op::kFirstTrailingBit, {b.Bitcast(bits, x)}),
                                       b.Number(bits, 32)}));
      case Op::kFirstLeadingBit:
        if (type->IsSigned()) {
          x = b.Once(x);
          x = b.Binary(Op::kXor, {x, b.With(x, Op::kShiftRight, 31)});
        }
        return b.Bitcast(type, Subtract({b.Number(bits, 31),
                                         b.Builtin(Op::kCountLeadingZeros, {b.Bitcast(bits, x)})}));
      case Op::kFirstTrailingBit:
        x = b.Once(x);
        return b.Builtin(Op::kSelect,
                         {b.Builtin(Op::kCountTrailingZeros, {x}),
                          b.Bitcast(type, b.Number(bits, UINT32_MAX)), b.With(x, Op::kEqual, 0)});
      case Op::kDot4U8Packed:
      case Op::kDot4I8Packed: {
        const Type* bytes = ast::Shaped(type->scalar, 4);
        const Op unpack = type->IsSigned() ? Op::kUnpack4xI8 : Op::kUnpack4xU8;
        return Fold(Op::kAdd,
                    Multiply({Use(unpack, bytes, {x}), Use(unpack, bytes, {arguments[1]})}));
      }
      default: return nullptr;
    }
  }

  const Expression* BitRange(Op op, ast::Expressions arguments) {
    const size_t values = arguments.size() - 2;
    const ast::Value* known_offset = ValueOf(arguments[values]);
    const ast::Value* known_count = ValueOf(arguments[values + 1]);
    if (IsNative(op) && known_offset != nullptr && known_count != nullptr &&
        known_offset->lanes[0].bits + known_count->lanes[0].bits <= 32) {
      return nullptr;
    }
    const Type* type = arguments[0]->type;
    return b.Call(
        {op == Op::kExtractBits ? "extract_bits" : "insert_bits", type}, arguments,
        [&](ast::Expressions p) {
          const Expression* offset = b.Let("offset", b.Builtin(Op::kMin, {p[values], b.U32(32)}));
          const Expression* count =
              b.Let("count", b.Builtin(Op::kMin, {p[values + 1], Subtract({b.U32(32), offset})}));
          if (IsNative(op)) {
            return b.Return(values == 1 ? b.Builtin(op, {p[0], offset, count})
                                        : b.Builtin(op, {p[0], p[1], offset, count}));
          }
          // With some bits to move, no shift is by 32.
          b.If(b.With(count, Op::kEqual, 0), [&] { b.Return(values == 1 ? b.Zero(type) : p[0]); });
          const Expression* rest = b.Let("rest", Subtract({b.U32(32), count}));
          const auto shift = [&](Op direction, Pair operands) {
            return b.Binary(direction,
                            {operands.first, b.Widen(operands.second, operands.first->type)},
                            kProvenSafe);
          };
          if (values == 1)
            return b.Return(shift(Op::kShiftRight,
                                  {shift(Op::kShiftLeft, {p[0], Subtract({rest, offset})}), rest}));
          const Expression* ones =
              shift(Op::kShiftLeft, {shift(Op::kShiftRight, {b.U32(UINT32_MAX), rest}), offset});
          const Expression* mask = b.Let("mask", b.Widen(b.Convert(type->scalar, ones), type));
          b.Return(
              b.Binary(Op::kOr, {b.Binary(Op::kAnd, {shift(Op::kShiftLeft, {p[1], offset}), mask}),
                                 b.Binary(Op::kAnd, {p[0], b.Unary(Op::kComplement, mask)})}));
        });
  }

  // (0, 8, 16, 24) for four fields of a word, (0, 16) for two; or from the other end.
  const Expression* FieldShifts(uint32_t fields, bool reversed) {
    const ast::NewLanes shifts(context.arena, ast::Shaped(TypeKind::kU32, fields));
    for (uint32_t i = 0; i < fields; ++i)
      shifts.lanes[i] = ast::Lane::Int((reversed ? fields - 1 - i : i) * 32 / fields);
    return b.Constant(shifts.value);
  }

  static bool IsSnorm(Op op) {
    return op == Op::kPack4x8snorm || op == Op::kPack2x16snorm || op == Op::kUnpack4x8snorm ||
           op == Op::kUnpack2x16snorm;
  }
  static double LargestField(uint32_t fields, bool is_signed) {
    return (1U << (32 / fields - (is_signed ? 1 : 0))) - 1;
  }

  const Expression* Pack(Op op, const Expression* vector) {
    const uint32_t fields = vector->type->rows;
    if (vector->type->IsFloat()) {
      const Expression* scaled = b.With(Clamp(vector, IsSnorm(op) ? -1 : 0, 1), Op::kMultiply,
                                        LargestField(fields, IsSnorm(op)));
      vector = b.Convert(TypeKind::kI32, b.Builtin(Op::kFloor, {b.With(scaled, Op::kAdd, 0.5)}));
    } else if (op == Op::kPack4xI8Clamp || op == Op::kPack4xU8Clamp) {
      vector = vector->type->IsSigned() ? Clamp(vector, -128, 127) : Clamp(vector, 0, 255);
    }
    const Expression* masked =
        b.With(b.Convert(TypeKind::kU32, vector), Op::kAnd, LargestField(fields, false));
    return Fold(Op::kOr, b.Binary(Op::kShiftLeft, {masked, FieldShifts(fields, false)}));
  }

  const Expression* Unpack(Op op, const Type* type, const Expression* word) {
    const uint32_t fields = type->rows;
    const bool is_signed = type->IsSigned() || IsSnorm(op);
    const Expression* raised =
        b.Binary(Op::kShiftLeft, {b.Widen(word, type), FieldShifts(fields, true)});
    const uint32_t drop = 32 - 32 / fields;
    const Expression* values =
        b.With(is_signed ? b.Convert(TypeKind::kI32, raised) : raised, Op::kShiftRight, drop);
    if (type->IsInteger()) return values;
    const Expression* scaled =
        b.With(b.Convert(TypeKind::kF32, values), Op::kDivide, LargestField(fields, is_signed));
    return is_signed ? b.Builtin(Op::kMax, {scaled, b.Number(type, -1)}) : scaled;
  }
};

}  // namespace

void AddBuiltinExpansions(Context& context) { context.arena.New<BuiltinExpansions>(context); }

}  // namespace umber::transform
