// SPDX-License-Identifier: Apache-2.0
//
// The evaluators that the builtin table names. Its column holds one of:
//
//   REAL(expression)   the exact result for each float `x`
//   BITS(expression)   the result for the 32 bits `e` of each integer
//   COMPARE(operator)
//   LANES(Function)    from a lane of each operand; a scalar operand goes with every lane
//   Function           from the whole operands
//   RUNTIME            none: the function is not @const

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <type_traits>

#include "src/base/inlining.h"
#include "src/constant/evaluation.h"

namespace umber::constant {
namespace {

using Function = const Value* (*)(Evaluation&);

constexpr Lane kOne = Lane::Float(1);
constexpr Lane kTwo = Lane::Float(2);

// The value of `type` whose lane i is `lane(i)`.
template <typename Make>
const Value* Build(Evaluation& e, const ast::Type* type, Make lane) {
  const ast::NewLanes result(e.arena, type);
  for (uint32_t i = 0; i < type->lanes(); ++i) result.lanes[i] = lane(i);
  return result.value;
}

const Value* Scalar(Evaluation& e, Lane lane) { return Splat(e.arena, e.result, lane); }

const Value* MapLanes(Evaluation& e, Lane (*function)(Evaluation&, const Lane*)) {
  return Build(e, e.result, [&](uint32_t i) {
    Lane lanes[4];
    Lane* next = lanes;
    for (const Value* operand : e.operands)
      *next++ = operand->lanes[operand->type->IsScalar() ? 0 : i];
    return function(e, lanes);
  });
}

template <auto kFunction>
const Value* Lanewise(Evaluation& evaluation) {
  return MapLanes(evaluation, [](Evaluation& e, const Lane* x) {
    using F = decltype(kFunction);
    if constexpr (std::is_invocable_v<F, Evaluation&, Lane>) {
      return kFunction(e, x[0]);
    } else if constexpr (std::is_invocable_v<F, Evaluation&, Lane, Lane>) {
      return kFunction(e, x[0], x[1]);
    } else if constexpr (std::is_invocable_v<F, Evaluation&, Lane, Lane, Lane>) {
      return kFunction(e, x[0], x[1], x[2]);
    } else {
      return kFunction(e, x[0], x[1], x[2], x[3]);
    }
  });
}

UMBER_NOINLINE const Value* MapReals(Evaluation& e, double (*function)(double)) {
  return Build(e, e.result,
               [&](uint32_t i) { return e.Round(function(e.operands[0]->lanes[i].AsFloat())); });
}

UMBER_NOINLINE const Value* MapBits(Evaluation& e, uint32_t (*function)(uint32_t)) {
  return Build(e, e.result, [&](uint32_t i) {
    return e.Wrap(function(static_cast<uint32_t>(e.operands[0]->lanes[i].bits)));
  });
}

// Logic and bits.

Lane Not(Evaluation& /*e*/, Lane a) { return Lane::Bool(!a.AsBool()); }
Lane Complement(Evaluation& e, Lane a) { return e.Wrap(~a.bits); }
Lane And(Evaluation& /*e*/, Lane a, Lane b) { return {a.bits & b.bits}; }
Lane Or(Evaluation& /*e*/, Lane a, Lane b) { return {a.bits | b.bits}; }
Lane Xor(Evaluation& /*e*/, Lane a, Lane b) { return {a.bits ^ b.bits}; }
Lane Select(Evaluation& /*e*/, Lane f, Lane t, Lane cond) { return cond.AsBool() ? t : f; }

const Value* All(Evaluation& e) {
  return Scalar(e, Lane::Bool(IsSplat(*e.operands[0]) && e.operands[0]->lanes[0].AsBool()));
}
const Value* Any(Evaluation& e) { return Scalar(e, Lane::Bool(!IsZero(*e.operands[0]))); }

uint32_t ReverseBits(uint32_t bits) {
  uint32_t reversed = 0;
  for (int i = 0; i < 32; ++i) reversed = reversed << 1 | (bits >> i & 1);
  return reversed;
}

Lane FirstLeadingBit(Evaluation& e, Lane a) {
  return e.Wrap(static_cast<uint64_t>(std::bit_width(a.AsInt() < 0 ? ~a.bits : a.bits)) - 1);
}

// Bits [offset, offset + count), of at most 32.
int64_t BitField(uint64_t bits, uint64_t offset, uint64_t count, bool is_signed) {
  if (count == 0) return 0;
  const uint64_t at_top = bits >> offset << (64 - count);
  return is_signed ? static_cast<int64_t>(at_top) >> (64 - count)
                   : static_cast<int64_t>(at_top >> (64 - count));
}

Lane ExtractBits(Evaluation& e, Lane a, Lane offset, Lane count) {
  return Lane::Int(BitField(a.bits, offset.bits, count.bits, e.type->IsSigned()));
}

Lane InsertBits(Evaluation& e, Lane a, Lane inserted, Lane offset, Lane count) {
  const uint64_t mask = ((uint64_t{1} << count.bits) - 1) << offset.bits;
  return e.Wrap((a.bits & ~mask) | (inserted.bits << offset.bits & mask));
}

uint64_t BitsOf(TypeKind scalar, Lane lane) {
  if (scalar == TypeKind::kF16) return ast::ToF16Bits(lane.AsFloat());
  if (scalar == TypeKind::kF32) return std::bit_cast<uint32_t>(static_cast<float>(lane.AsFloat()));
  return lane.bits;
}

Lane FromBits(Evaluation& e, TypeKind scalar, uint64_t bits) {
  switch (scalar) {
    case TypeKind::kF16: return e.Round(ast::FromF16Bits(static_cast<uint16_t>(bits)), scalar);
    case TypeKind::kF32: return e.Round(std::bit_cast<float>(static_cast<uint32_t>(bits)), scalar);
    case TypeKind::kF64: return e.Round(std::bit_cast<double>(bits), scalar);
    default: return Evaluation::Wrap(bits, scalar);
  }
}

const Value* Bitcast(Evaluation& e) {
  if (e.type == e.result) return e.operands[0];
  uint16_t halves[16] = {};
  uint16_t* next = halves;
  for (const Lane lane : List<Lane>(e.operands[0]->lanes, e.type->lanes())) {
    const uint64_t bits = BitsOf(e.type->scalar, lane);
    for (uint64_t byte = 0; byte < ScalarOf(e.type)->size; byte += 2)
      *next++ = static_cast<uint16_t>(bits >> 8 * byte);
  }
  next = halves;
  return Build(e, e.result, [&](size_t /*i*/) {
    uint64_t bits = 0;
    for (uint64_t byte = 0; byte < ScalarOf(e.result)->size; byte += 2)
      bits |= uint64_t{*next++} << 8 * byte;
    return FromBits(e, e.result->scalar, bits);
  });
}

// Numeric functions of single lanes.

Lane Abs(Evaluation& e, Lane a) {
  return a.AsInt() < 0 && !e.type->IsUnsigned() ? Negate(e, a) : a;  // Tests the sign bit.
}
Lane Max(Evaluation& e, Lane a, Lane b) { return e.Less(a, b) ? b : a; }
Lane Min(Evaluation& e, Lane a, Lane b) { return e.Less(b, a) ? b : a; }
Lane Clamp(Evaluation& e, Lane a, Lane low, Lane high) { return Min(e, Max(e, a, low), high); }
Lane Step(Evaluation& e, Lane edge, Lane x) { return e.Less(x, edge) ? Lane() : kOne; }
Lane Atan2(Evaluation& e, Lane y, Lane x) { return e.Round(std::atan2(y.AsFloat(), x.AsFloat())); }
Lane Fma(Evaluation& e, Lane a, Lane b, Lane c) { return Add(e, Multiply(e, a, b), c); }

Lane Sign(Evaluation& e, Lane a) {
  const int sign = e.Less(a, {}) ? -1 : e.Less({}, a) ? 1 : 0;
  return e.type->IsFloat() ? Lane::Float(sign) : Lane::Int(sign);
}

Lane Ldexp(Evaluation& e, Lane a, Lane exponent) {
  constexpr int64_t kAlwaysUnderflows = -4096;
  return e.Round(
      std::ldexp(a.AsFloat(), static_cast<int>(std::max(exponent.AsInt(), kAlwaysUnderflows))));
}

Lane Mix(Evaluation& e, Lane a, Lane b, Lane t) {
  return Add(e, Multiply(e, a, Subtract(e, kOne, t)), Multiply(e, b, t));
}

// Its domain is that of exp2(y * log2(x)).
Lane Pow(Evaluation& e, Lane base, Lane exponent) {
  const double x = base.AsFloat();
  const double y = exponent.AsFloat();
  return e.Round(x < 0 || (x == 0 && y == 0) ? std::nan("") : std::pow(x, y));
}

Lane QuantizeToF16(Evaluation& e, Lane a) { return e.Convert(a, TypeKind::kF32, TypeKind::kF16); }

Lane Smoothstep(Evaluation& e, Lane edge0, Lane edge1, Lane x) {
  const Lane t = Clamp(e, Divide(e, Subtract(e, x, edge0), Subtract(e, edge1, edge0)), {}, kOne);
  return Multiply(e, Multiply(e, t, t), Subtract(e, Lane::Float(3), Multiply(e, kTwo, t)));
}

// Splits each lane into the two members of the result.
template <typename Split>
const Value* SplitLanes(Evaluation& e, Split split) {
  const List<ast::StructMember> members = e.result->AsStruct().members;
  const ast::NewLanes first(e.arena, members[0].type);
  const ast::NewLanes second(e.arena, members[1].type);
  for (uint32_t i = 0; i < e.type->lanes(); ++i) {
    first.lanes[i] = Lane::Float(split(e.operands[0]->lanes[i].AsFloat(), second.lanes[i]));
  }
  const Value* parts[] = {first.value, second.value};
  return e.arena.New<Value>(e.result, nullptr, e.arena.Copy(Values(parts)).data());
}

const Value* Frexp(Evaluation& e) {
  return SplitLanes(e, [](double x, Lane& exp) {
    int exponent = 0;
    const double fraction = std::frexp(x, &exponent);
    exp = Lane::Int(exponent);
    return fraction;
  });
}

const Value* Modf(Evaluation& e) {
  return SplitLanes(e, [](double x, Lane& whole) {
    whole = Lane::Float(std::trunc(x));
    return x - std::trunc(x);
  });
}

// Vectors and matrices.

// The sum of a[i * stride] * b[i].
Lane SumOfProducts(Evaluation& e, const Lane* a, const Lane* b, size_t count, size_t stride = 1) {
  Lane sum = Multiply(e, a[0], b[0]);
  for (size_t i = 1; i < count; ++i) sum = Add(e, sum, Multiply(e, a[i * stride], b[i]));
  return sum;
}

Lane DotOf(Evaluation& e, size_t first, size_t second) {
  return SumOfProducts(e, e.operands[first]->lanes, e.operands[second]->lanes, e.type->rows);
}

Lane LengthOf(Evaluation& e, const Lane* lanes) {
  if (e.type->IsScalar()) return Abs(e, lanes[0]);
  return e.Round(std::sqrt(SumOfProducts(e, lanes, lanes, e.type->rows).AsFloat()));
}

const Value* Product(Evaluation& e) {
  const Value* left = e.operands[0];
  const Value* right = e.operands[1];
  if (left->type->IsScalar() || right->type->IsScalar() ||
      (left->type->columns == 1 && right->type->columns == 1)) {
    return Lanewise<Multiply>(e);
  }
  // A vector on the left is a matrix of one row.
  const size_t rows = left->type->columns == 1 ? 1 : left->type->rows;
  const size_t inner = right->type->rows;
  return Build(e, e.result, [&](size_t i) {
    return SumOfProducts(e, left->lanes + i % rows, right->lanes + i / rows * inner, inner, rows);
  });
}

const Value* Dot(Evaluation& e) { return Scalar(e, DotOf(e, 0, 1)); }
const Value* Length(Evaluation& e) { return Scalar(e, LengthOf(e, e.operands[0]->lanes)); }

const Value* Distance(Evaluation& e) {
  const Value* difference = Build(e, e.type, [&](uint32_t i) {
    return Subtract(e, e.operands[0]->lanes[i], e.operands[1]->lanes[i]);
  });
  return Scalar(e, LengthOf(e, difference->lanes));
}

const Value* Normalize(Evaluation& e) {
  const Lane* lanes = e.operands[0]->lanes;
  const Lane length = LengthOf(e, lanes);
  return Build(e, e.result, [&](uint32_t i) { return Divide(e, lanes[i], length); });
}

const Value* Cross(Evaluation& e) {
  const Lane* a = e.operands[0]->lanes;
  const Lane* b = e.operands[1]->lanes;
  return Build(e, e.result, [&](uint32_t i) {
    const uint32_t j = (i + 1) % 3;
    const uint32_t k = (i + 2) % 3;
    return Subtract(e, Multiply(e, a[j], b[k]), Multiply(e, a[k], b[j]));
  });
}

const Value* FaceForward(Evaluation& e) {
  if (DotOf(e, 1, 2).AsFloat() < 0) return e.operands[0];
  return Lanewise<Negate>(e);
}

const Value* Reflect(Evaluation& e) {
  const Lane scale = Multiply(e, kTwo, DotOf(e, 1, 0));
  return Build(e, e.result, [&](uint32_t i) {
    return Subtract(e, e.operands[0]->lanes[i], Multiply(e, scale, e.operands[1]->lanes[i]));
  });
}

const Value* Refract(Evaluation& e) {
  const Lane ratio = e.operands[2]->lanes[0];
  const Lane cosine = DotOf(e, 1, 0);
  const Lane sine_squared = Subtract(e, kOne, Multiply(e, cosine, cosine));
  const Lane k = Subtract(e, kOne, Multiply(e, Multiply(e, ratio, ratio), sine_squared));
  if (k.AsFloat() < 0) return ZeroValue(e.arena, e.result);
  const Lane scale = Fma(e, ratio, cosine, e.Round(std::sqrt(k.AsFloat())));
  return Build(e, e.result, [&](uint32_t i) {
    return Subtract(e, Multiply(e, ratio, e.operands[0]->lanes[i]),
                    Multiply(e, scale, e.operands[1]->lanes[i]));
  });
}

// The determinant of the columns from `column` on, and the rows whose bits are set.
Lane Minor(Evaluation& e, const Lane* column, uint32_t rows) {
  if (std::has_single_bit(rows)) return column[std::countr_zero(rows)];
  Lane sum;
  bool negative = false;
  for (uint32_t row = 0; row < e.type->rows; ++row) {
    if ((rows >> row & 1) == 0) continue;
    const Lane term = Multiply(e, column[row], Minor(e, column + e.type->rows, rows ^ 1U << row));
    sum = negative ? Subtract(e, sum, term) : Add(e, sum, term);
    negative = !negative;
  }
  return sum;
}

const Value* Determinant(Evaluation& e) {
  return Scalar(e, Minor(e, e.operands[0]->lanes, (1U << e.type->rows) - 1));
}

const Value* Transpose(Evaluation& e) {
  return Build(e, e.result, [&](uint32_t i) {
    return e.operands[0]->lanes[i % e.result->rows * e.type->rows + i / e.result->rows];
  });
}

// Packing. The components share 32 bits equally, the first lowest.

// `encode` is given a component and the greatest unsigned value of a field.
template <typename Encode>
const Value* Pack(Evaluation& e, Encode encode) {
  const uint32_t width = 32U / e.type->rows;
  const int64_t mask = (int64_t{1} << width) - 1;
  int64_t packed = 0;
  for (uint32_t i = 0; i < e.type->rows; ++i) {
    packed |= (static_cast<int64_t>(encode(e.operands[0]->lanes[i], mask)) & mask) << (i * width);
  }
  return Scalar(e, Lane::Int(packed));
}

template <typename Decode>
const Value* Unpack(Evaluation& e, bool is_signed, Decode decode) {
  const uint64_t width = 32U / e.result->rows;
  return Build(e, e.result, [&](uint32_t i) {
    return decode(BitField(e.operands[0]->lanes[0].bits, i * width, width, is_signed),
                  (int64_t{1} << width) - 1);
  });
}

const Value* PackSnorm(Evaluation& e) {
  return Pack(e, [](Lane lane, int64_t most) {
    return std::floor(0.5 + static_cast<double>(most >> 1) * std::clamp(lane.AsFloat(), -1.0, 1.0));
  });
}

const Value* PackUnorm(Evaluation& e) {
  return Pack(e, [](Lane lane, int64_t most) {
    return std::floor(0.5 + static_cast<double>(most) * std::clamp(lane.AsFloat(), 0.0, 1.0));
  });
}

const Value* PackBytes(Evaluation& e) {
  return Pack(e, [](Lane lane, int64_t /*most*/) { return lane.AsInt(); });
}

const Value* PackBytesClamped(Evaluation& e) {
  const int64_t least = e.type->IsSigned() ? -128 : 0;
  return Pack(
      e, [&](Lane lane, int64_t most) { return std::clamp(lane.AsInt(), least, least + most); });
}

const Value* PackHalves(Evaluation& e) {
  return Pack(e, [&](Lane lane, int64_t /*most*/) {
    return ast::ToF16Bits(QuantizeToF16(e, lane).AsFloat());
  });
}

const Value* UnpackSnorm(Evaluation& e) {
  return Unpack(e, true, [&](int64_t field, int64_t most) {
    const double ratio = static_cast<double>(field) / static_cast<double>(most >> 1);
    return e.Round(std::max(ratio, -1.0), TypeKind::kF32);
  });
}

const Value* UnpackUnorm(Evaluation& e) {
  return Unpack(e, false, [&](int64_t field, int64_t most) {
    return e.Round(static_cast<double>(field) / static_cast<double>(most), TypeKind::kF32);
  });
}

const Value* UnpackBytes(Evaluation& e) {
  return Unpack(e, e.result->IsSigned(),
                [](int64_t field, int64_t /*most*/) { return Lane::Int(field); });
}

const Value* UnpackHalves(Evaluation& e) {
  return Unpack(e, false, [&](int64_t field, int64_t /*most*/) {
    return e.Round(ast::FromF16Bits(static_cast<uint16_t>(field)), TypeKind::kF16);
  });
}

const Value* DotPacked(Evaluation& e) {
  int64_t sum = 0;
  for (uint32_t offset = 0; offset < 32; offset += 8) {
    sum += BitField(e.operands[0]->lanes[0].bits, offset, 8, e.result->IsSigned()) *
           BitField(e.operands[1]->lanes[0].bits, offset, 8, e.result->IsSigned());
  }
  return Scalar(e, Lane::Int(sum));
}

double RoundToEven(double x) { return std::copysign(x - std::remainder(x, 1.0), x); }

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RUNTIME nullptr
#define LANES(function) Lanewise<function>
#define REAL(exact) [](Evaluation& e) { return MapReals(e, [](double x) { return exact; }); }
#define BITS(result)                                                                      \
  [](Evaluation& evaluation) {                                                            \
    return MapBits(evaluation, [](uint32_t e) { return static_cast<uint32_t>(result); }); \
  }
#define COMPARE(relation)                                                          \
  [](Evaluation& evaluation) {                                                     \
    return MapLanes(evaluation, [](Evaluation& e, const Lane* x) {                 \
      if (e.type->IsUnsigned()) return Lane::Bool(x[0].bits relation x[1].bits);   \
      return Lane::Bool(e.type->IsFloat() ? x[0].AsFloat() relation x[1].AsFloat() \
                                          : x[0].AsInt() relation x[1].AsInt());   \
    });                                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)

constexpr Function kFunctions[] = {
#define BUILTIN(Name, name, flags, extension, signatures, evaluator, ...) evaluator,
#include "src/ast/builtins.def"
};

#undef RUNTIME
#undef LANES
#undef REAL
#undef BITS
#undef COMPARE

}  // namespace

const Value* EvaluateBuiltin(Evaluation& e) {
  const size_t row = static_cast<size_t>(e.op) - ast::kFirstBuiltinOp;
  if (row >= std::size(kFunctions) || kFunctions[row] == nullptr) {
    e.arena.InternalError("an operation has no evaluator");
  }
  return kFunctions[row](e);
}

}  // namespace umber::constant
