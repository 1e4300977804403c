// SPDX-License-Identifier: Apache-2.0
//
// Properties of the builtin table and the evaluator. test/files/constant has the single values.

#include "src/constant/evaluator.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <vector>

#include "src/builtin/builtin.h"
#include "src/builtin/overload.h"
#include "src/builtin/signature.h"

namespace umber::constant {
namespace {

using ast::Lane;
using ast::Op;
using ast::Value;

class EvaluatorTest : public testing::Test {
 protected:
  const Value* Make(const ast::Type* type, Lane lane) { return Splat(arena_, type, lane); }
  const Value* U32(uint32_t number) { return Make(ast::kU32Type, Lane::Int(number)); }
  const Value* I32(uint32_t bits) {
    return Make(ast::kI32Type, Lane::Int(static_cast<int32_t>(bits)));
  }
  const Value* Apply(Op op, const ast::Type* result, std::initializer_list<const Value*> operands) {
    return evaluator_.Apply(op, result, operands, {});
  }
  uint32_t Random() { return static_cast<uint32_t>(random_()); }

  // Calls `op` with every list of `count` more types. Returns how many of the lists it takes.
  int EvaluateAll(Op op, std::vector<const ast::Expression*>& arguments, size_t count);

  Arena arena_;
  Diagnostics diagnostics_;
  Evaluator evaluator_{arena_, diagnostics_};
  ast::TypeTable types_{arena_};
  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp)
};

int EvaluatorTest::EvaluateAll(Op op, std::vector<const ast::Expression*>& arguments,
                               size_t count) {
  if (count > 0) {
    int matches = 0;
    constexpr ast::TypeKind kInt = ast::TypeKind::kAbstractInt;
    for (const ast::Type* type :
         {ast::kBoolType, ast::Shaped(kInt), ast::Shaped(kInt, 2), ast::Shaped(kInt, 3),
          ast::Shaped(kInt, 4), ast::Shaped(ast::TypeKind::kAbstractFloat, 3, 3)}) {
      const ast::Expression argument = {.stage = ast::EvaluationStage::kConst, .type = type};
      arguments.push_back(&argument);
      matches += EvaluateAll(op, arguments, count - 1);
      arguments.pop_back();
    }
    return matches;
  }
  builtin::Overload overload;
  const ast::Type* template_argument = op == Op::kBitcast ? ast::kF32Type : nullptr;
  if (!builtin::Matcher(types_, diagnostics_)
           .Function(op, template_argument, arguments, {}, overload)) {
    return 0;
  }
  std::vector<const Value*> operands;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const ast::Type* type = overload.parameters[i];
    EXPECT_TRUE(builtin::Converts(arguments[i]->type, type));
    // In every domain, and ascending for the bounds of clamp.
    const double real = (op == Op::kAcosh ? 1 : 0.25) + static_cast<double>(i);
    operands.push_back(Make(type, type->IsFloat() ? Lane::Float(real) : Lane::Int(1)));
  }
  const Value* value = evaluator_.Apply(op, overload.result, operands, {});
  EXPECT_TRUE(value != nullptr && value->type == overload.result);
  return 1;
}

TEST_F(EvaluatorTest, EveryConstBuiltinGivesItsResultType) {
  for (size_t index = 0; index < ast::kOpCount; ++index) {
    const auto op = static_cast<Op>(index);
    if (!builtin::Has(op, builtin::kConst)) continue;
    SCOPED_TRACE(builtin::NameOf(op));
    std::vector<const ast::Expression*> arguments;
    EXPECT_GT(EvaluateAll(op, arguments, builtin::SignaturesOf(op)[0].count), 0);
  }
}

TEST_F(EvaluatorTest, BinaryMatchesAsTheTableDoes) {
  builtin::Matcher matcher(types_, diagnostics_);
  std::vector<ast::Expression> operands;
  for (const ast::Type& type : List<ast::Type>(ast::kPredeclaredTypes, ast::kShapedTypeCount)) {
    if (type.columns > 1 && (!type.IsFloat() || type.rows == 1)) continue;
    if (type.rows == 4 || type.columns == 4) continue;
    operands.push_back({.stage = type.Has(ast::kAbstract) ? ast::EvaluationStage::kConst
                                                          : ast::EvaluationStage::kRuntime,
                        .type = &type});
  }
  for (Op op = Op::kAdd; op <= Op::kGreaterEqual; op = static_cast<Op>(static_cast<int>(op) + 1)) {
    for (const ast::Expression& left : operands) {
      for (const ast::Expression& right : operands) {
        const ast::Expression* pair[] = {&left, &right};
        builtin::Overload fast = {};
        builtin::Overload slow = {};
        ASSERT_EQ(matcher.Binary(op, &left, &right, {}, fast),
                  matcher.Function(op, nullptr, pair, {}, slow));
        ASSERT_EQ(fast.result, slow.result);
        ASSERT_EQ(fast.parameters[0], slow.parameters[0]);
        ASSERT_EQ(fast.parameters[1], slow.parameters[1]);
      }
    }
  }
}

TEST_F(EvaluatorTest, F32ArithmeticIsThatOfFloat) {
  for (int i = 0; i < 5000; ++i) {
    const auto a = std::bit_cast<float>(Random());
    const auto b = std::bit_cast<float>(Random());
    if (!std::isfinite(a) || !std::isfinite(b)) continue;
    const std::pair<Op, float> cases[] = {
        {Op::kAdd, a + b}, {Op::kSubtract, a - b}, {Op::kMultiply, a * b}, {Op::kDivide, a / b}};
    for (const auto& [op, expected] : cases) {
      const Value* value =
          Apply(op, ast::kF32Type,
                {Make(ast::kF32Type, Lane::Float(a)), Make(ast::kF32Type, Lane::Float(b))});
      ASSERT_EQ(value != nullptr, std::isfinite(expected)) << a << builtin::NameOf(op) << b;
      ASSERT_TRUE(value == nullptr || value->lanes[0] == Lane::Float(expected));
    }
  }
}

TEST_F(EvaluatorTest, FloatRemainderIsThatOfFmod) {
  const ast::Type* type = ast::kAbstractFloatType;
  // Shifted bits make short significands and subnormals likely.
  const auto pick = [&] {
    const uint64_t bits = (uint64_t{Random()} << 32) + Random();
    const uint32_t shift = Random() % 64;
    return std::bit_cast<double>(Random() % 2 == 0 ? bits >> shift << shift : bits >> shift / 4);
  };
  for (int i = 0; i < 20000; ++i) {
    const double a = pick();
    const double b = pick();
    if (!std::isfinite(a) || !std::isfinite(b) || b == 0) continue;
    const Value* value =
        Apply(Op::kRemainder, type, {Make(type, Lane::Float(a)), Make(type, Lane::Float(b))});
    ASSERT_EQ(value->lanes[0], Lane::Float(std::fmod(a, b))) << a << " % " << b;
  }
}

TEST(F16, EveryValueRoundTripsAndTiesGoToEven) {
  for (uint16_t bits = 0; bits < 0x7BFF; ++bits) {
    const int exponent = bits >> 10;
    const double value = ast::FromF16Bits(bits);
    ASSERT_EQ(value,
              std::ldexp((bits & 0x3FF) + (exponent != 0 ? 0x400 : 0), std::max(exponent, 1) - 25));
    ASSERT_EQ(ast::ToF16Bits(-value), bits | 0x8000);
    const double tie = (value + ast::FromF16Bits(static_cast<uint16_t>(bits + 1))) / 2;
    ASSERT_EQ(ast::ToF16Bits(std::nextafter(tie, 0)), bits);
    ASSERT_EQ(ast::ToF16Bits(tie), bits + bits % 2);
    ASSERT_EQ(ast::ToF16Bits(std::nextafter(tie, 1e9)), bits + 1);
  }
}

TEST_F(EvaluatorTest, InsertBitsUndoesExtractBits) {
  for (uint32_t offset = 0; offset <= 32; ++offset) {
    for (uint32_t count = 0; offset + count <= 32; ++count) {
      for (const Value* word : {U32(Random()), I32(Random())}) {
        const Value* field = Apply(Op::kExtractBits, word->type, {word, U32(offset), U32(count)});
        const Value* other = Apply(Op::kComplement, word->type, {field});
        const Value* spoilt =
            Apply(Op::kInsertBits, word->type, {word, other, U32(offset), U32(count)});
        const Value* back =
            Apply(Op::kInsertBits, word->type, {spoilt, field, U32(offset), U32(count)});
        ASSERT_EQ(std::popcount(static_cast<uint32_t>(spoilt->lanes[0].bits ^ word->lanes[0].bits)),
                  static_cast<int>(count));
        ASSERT_EQ(back->lanes[0].bits, word->lanes[0].bits);
      }
    }
  }
}

TEST_F(EvaluatorTest, EveryFiniteF16SurvivesABitcast) {
  const ast::Type* halves = ast::Shaped(ast::TypeKind::kF16, 2);
  for (uint32_t bits = 0; bits <= 0xFFFF; ++bits) {
    const Value* value = Apply(Op::kBitcast, halves, {U32(bits << 16)});
    ASSERT_EQ(value == nullptr, (bits & 0x7C00) == 0x7C00);
    if (value == nullptr) continue;
    ASSERT_EQ(Apply(Op::kBitcast, ast::kU32Type, {value})->lanes[0].bits, bits << 16);
  }
}

TEST_F(EvaluatorTest, DeterminantOfAProductIsTheProductOfDeterminants) {
  for (uint32_t i = 0; i < 300; ++i) {
    const ast::Type* type = ast::Shaped(ast::TypeKind::kAbstractFloat, 2 + i % 3, 2 + i % 3);
    const auto random_matrix = [&] {
      const ast::NewLanes matrix(arena_, type);
      for (uint32_t j = 0; j < type->lanes(); ++j)
        matrix.lanes[j] = Lane::Float(Random() % 19 - 9.0);
      return matrix.value;
    };
    const auto determinant = [&](const Value* matrix) {
      return Apply(Op::kDeterminant, ast::kAbstractFloatType, {matrix})->lanes[0].AsFloat();
    };
    const Value* a = random_matrix();
    const Value* b = random_matrix();
    ASSERT_EQ(determinant(Apply(Op::kMultiply, type, {a, Apply(Op::kTranspose, type, {b})})),
              determinant(a) * determinant(b));
  }
}

TEST_F(EvaluatorTest, SharedElementsAreConvertedOnce) {
  const Value* value = Make(ast::kAbstractIntType, Lane::Int(1));
  for (int depth = 0; depth < 28; ++depth) {
    value = Apply(Op::kConstruct, types_.Array(value->type, 2), {value, value});
  }
  const ast::Type* concrete = builtin::Concretize(types_, value->type);
  EXPECT_EQ(evaluator_.Materialize(value, concrete, {})->type, concrete);
  EXPECT_LT(arena_.bytes_reserved(), size_t{1} << 20);
}

TEST_F(EvaluatorTest, AnArrayIsConvertedOnceToEachType) {
  const Value* one = Make(ast::kAbstractIntType, Lane::Int(1));
  const Value* pair = Apply(Op::kConstruct, types_.Array(one->type, 2), {one, one});
  const Value* integers = evaluator_.Materialize(pair, types_.Array(ast::kI32Type, 2), {});
  const Value* floats = evaluator_.Materialize(pair, types_.Array(ast::kF32Type, 2), {});
  EXPECT_EQ(floats->elements[1]->lanes[0], Lane::Float(1));
  EXPECT_EQ(evaluator_.Materialize(pair, integers->type, {}), integers);
  EXPECT_EQ(evaluator_.Materialize(pair, floats->type, {}), floats);
}

}  // namespace
}  // namespace umber::constant
