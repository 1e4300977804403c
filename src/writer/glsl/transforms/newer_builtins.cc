// SPDX-License-Identifier: Apache-2.0
//
// Defines the builtins that came after GLSL ES 3.00 and GLSL 3.30, as functions of shifts and
// masks. Before 4.50, desktop GLSL also cannot select between vectors of integers or booleans.
//
//   countOneBits(x)           count_one_bits(x)
//   select(a, b, conditions)  choose(a, b, conditions), unless they are floats, which `mix` takes

#include "src/writer/glsl/language.h"
#include "src/writer/glsl/transforms/transforms.h"

namespace umber::writer::glsl {
namespace {

// Every other run of 1, 2, 4, 8 and 16 bits.
constexpr uint32_t kAlternateRuns[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF, 0x0000FFFF};
constexpr uint32_t kMantissaBits = 23;

class NewerBuiltins final : public Transform {
 public:
  explicit NewerBuiltins(Context& shared) : Transform(shared) {
    Want({Op::kSelect});
    if (Language(shared.options).Has(kBitFunctions)) return;
    Want({Op::kCountOneBits, Op::kReverseBits, Op::kFirstLeadingBit, Op::kFirstTrailingBit,
          Op::kExtractBits, Op::kInsertBits, Op::kFrexp, Op::kLdexp});
  }

  const Expression* RewriteExpression(const Expression& expression) override {
    const auto& call = expression.As<ast::Call>();
    const Type* type = call.type;
    const ast::Expressions arguments = call.arguments;
    if (type->Has(ast::kHasF16)) return nullptr;  // The printer refuses it.
    switch (call.op) {
      case Op::kCountOneBits: return b.Convert(type->scalar, CountOnes(Bits(arguments[0])));
      case Op::kReverseBits: return b.Convert(type->scalar, Reverse(Bits(arguments[0])));
      case Op::kFirstLeadingBit: return Define("first_leading_bit", call, &NewerBuiltins::Leading);
      case Op::kFirstTrailingBit:
        return Define("first_trailing_bit", call, &NewerBuiltins::Trailing);
      case Op::kExtractBits: return Define("extract_bits", call, &NewerBuiltins::Extract);
      case Op::kInsertBits: return Define("insert_bits", call, &NewerBuiltins::Insert);
      case Op::kFrexp: return Define("frexp", call, &NewerBuiltins::Frexp);
      case Op::kLdexp: return Define("ldexp", call, &NewerBuiltins::Ldexp);
      default:
        if (type->IsFloat() || (arguments[2]->type->IsScalar() && !call.Has(ast::kCollective))) {
          return nullptr;
        }
        return Define("choose", call, &NewerBuiltins::Choose);
    }
  }

 private:
  using Body = const Expression* (NewerBuiltins::*)(const Type* result, ast::Expressions in);

  const Expression* Define(std::string_view name, const ast::Call& call, Body body) {
    return b.Call({name, call.type}, call.arguments,
                  [&](ast::Expressions in) { b.Return((this->*body)(call.type, in)); });
  }

  const Expression* Bits(const Expression* value) {
    return b.Bitcast(ast::WithScalar(value->type, TypeKind::kU32), value);
  }
  const Expression* Shift(const Expression* value, Op op, const Expression* count) {
    return b.Binary(op, {value, b.Widen(count, value->type)});
  }

  // Adds neighboring runs of bits in parallel, doubling their length each time.
  const Expression* CountOnes(const Expression* bits) {
    return b.Call({"count_one_bits", bits->type}, {bits}, [&](ast::Expressions in) {
      const Expression* sums = in[0];
      uint32_t run = 1;
      for (const uint32_t mask : kAlternateRuns) {
        const Expression* upper = b.With(b.With(sums, Op::kShiftRight, run), Op::kAnd, mask);
        sums = b.Let("sums", b.Binary(Op::kAdd, {b.With(sums, Op::kAnd, mask), upper}));
        run *= 2;
      }
      b.Return(sums);
    });
  }

  // Swaps neighboring runs of bits, doubling their length each time.
  const Expression* Reverse(const Expression* bits) {
    return b.Call({"reverse_bits", bits->type}, {bits}, [&](ast::Expressions in) {
      const Expression* swapped = in[0];
      uint32_t run = 1;
      for (const uint32_t mask : kAlternateRuns) {
        const Expression* down = b.With(b.With(swapped, Op::kShiftRight, run), Op::kAnd, mask);
        const Expression* up = b.With(b.With(swapped, Op::kAnd, mask), Op::kShiftLeft, run);
        swapped = b.Let("swapped", b.Binary(Op::kOr, {down, up}));
        run *= 2;
      }
      b.Return(swapped);
    });
  }

  // Inverts a negative number, copies the highest one into all lower bits, and counts them.
  const Expression* Leading(const Type* result, ast::Expressions in) {
    const Expression* bits = in[0];
    if (result->IsSigned()) {
      bits =
          b.Let("bits", Bits(b.Binary(Op::kXor, {bits, Shift(bits, Op::kShiftRight, b.U32(31))})));
    }
    for (uint32_t run = 1; run < 32; run *= 2) {
      bits = b.Let("bits", b.Binary(Op::kOr, {bits, b.With(bits, Op::kShiftRight, run)}));
    }
    return b.Convert(result->scalar, b.With(CountOnes(bits), Op::kSubtract, 1));
  }

  // `x & ~(x - 1)` keeps only the lowest one, which is then also the leading one.
  const Expression* Trailing(const Type* result, ast::Expressions in) {
    const Expression* bits = b.Once(Bits(in[0]));
    const Expression* lowest =
        b.Let("lowest",
              b.Binary(Op::kAnd, {bits, b.Unary(Op::kComplement, b.With(bits, Op::kSubtract, 1))}));
    return b.Convert(result->scalar, Leading(bits->type, {&lowest, 1}));
  }

  // `value`, unless the field is empty: `value` would then come from a shift by 32.
  const Expression* IfAnyBits(const Expression* count, const Expression* value,
                              const Expression* otherwise) {
    return b.Builtin(Op::kSelect, {otherwise, value, b.With(count, Op::kNotEqual, 0)});
  }

  const Expression* Extract(const Type* result, ast::Expressions in) {
    const Expression* unused = b.Let("unused", b.Binary(Op::kSubtract, {b.U32(32), in[2]}));
    const Expression* raised =
        Shift(in[0], Op::kShiftLeft, b.Binary(Op::kSubtract, {unused, in[1]}));
    return IfAnyBits(in[2], Shift(raised, Op::kShiftRight, unused), b.Zero(result));
  }

  const Expression* Insert(const Type* result, ast::Expressions in) {
    const Expression* ones =
        Shift(b.U32(UINT32_MAX), Op::kShiftRight, b.Binary(Op::kSubtract, {b.U32(32), in[3]}));
    const Expression* mask =
        b.Widen(b.Convert(result->scalar, Shift(ones, Op::kShiftLeft, in[2])), result);
    const Expression* changes = b.Binary(Op::kXor, {in[0], Shift(in[1], Op::kShiftLeft, in[2])});
    return IfAnyBits(in[3], b.Binary(Op::kXor, {in[0], b.Binary(Op::kAnd, {changes, mask})}),
                     in[0]);
  }

  // Subnormal numbers count as zero.
  const Expression* Frexp(const Type* result, ast::Expressions in) {
    constexpr uint32_t kExponentField = 0xFFU << kMantissaBits;
    constexpr uint32_t kHalfExponent = 126;
    const Expression* bits = b.Let("bits", Bits(in[0]));
    const Expression* biased = b.Let(
        "biased", b.With(b.With(bits, Op::kAnd, kExponentField), Op::kShiftRight, kMantissaBits));
    const Expression* normal =
        b.Let("normal", b.With(b.Builtin(Op::kMin, {biased, b.Number(bits->type, 1)}),
                               Op::kMultiply, kHalfExponent));
    const Expression* fraction = b.Binary(Op::kOr, {b.With(bits, Op::kAnd, ~kExponentField),
                                                    b.With(normal, Op::kShiftLeft, kMantissaBits)});
    return b.Construct(result,
                       {b.Bitcast(in[0]->type, fraction),
                        b.Convert(TypeKind::kI32, b.Binary(Op::kSubtract, {biased, normal}))});
  }

  // In two steps, as the power of two may be out of range when the product is not.
  const Expression* Ldexp(const Type* result, ast::Expressions in) {
    const Type* type = in[1]->type;
    const Expression* exponent = b.Let(
        "exponent", b.Builtin(Op::kClamp, {in[1], b.Number(type, -252), b.Number(type, 254)}));
    const Expression* half = b.Let("half", Shift(exponent, Op::kShiftRight, b.U32(1)));
    const auto scale = [&](const Expression* value, const Expression* by) {
      const Expression* power =
          Shift(b.With(by, Op::kAdd, 127), Op::kShiftLeft, b.U32(kMantissaBits));
      return b.Binary(Op::kMultiply, {value, b.Bitcast(result, power)});
    };
    return scale(scale(in[0], half), b.Binary(Op::kSubtract, {exponent, half}));
  }

  const Expression* Choose(const Type* result, ast::Expressions in) {
    const Expression* parts[4];
    for (uint32_t i = 0; i < result->rows; ++i) {
      parts[i] = b.Builtin(Op::kSelect, {b.Part(in[0], i), b.Part(in[1], i), b.Part(in[2], i)});
    }
    return b.Construct(result, ast::Expressions(parts, result->rows));
  }
};

}  // namespace

void AddNewerBuiltins(Context& context) {
  if (!Language(context.options).Has(kIntegerMix)) context.arena.New<NewerBuiltins>(context);
}

}  // namespace umber::writer::glsl
