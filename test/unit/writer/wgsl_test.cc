// SPDX-License-Identifier: Apache-2.0
//
// Trees that no text gave are printed so that the parser finds them again.
#include <gtest/gtest.h>

#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "src/ast/builder.h"
#include "test/unit/copy/trees.h"

namespace umber::writer::wgsl {
namespace {

using ast::Lane;
using ast::Op;
using test::Tree;

void AddConstant(ast::Builder& builder, const ast::Expression* initializer) {
  const std::string name = "c" + std::to_string(builder.symbols().size());
  auto* constant = builder.NewDeclaration<ast::ModuleVariable>(ast::DeclarationKind::kConst,
                                                               builder.Intern(name), kNowhere);
  constant->initializer = initializer;
  builder.Add(*constant);
}

const ast::Expression* InitializerOf(const Tree& tree, size_t index) {
  return tree.module.declarations[index]->As<ast::Variable>().initializer;
}

std::string PrintLiterals(const ast::Type* type, const std::vector<Lane>& lanes) {
  Tree tree;
  tree.Build([&](ast::Builder& builder) {
    builder.AddExtension(kNowhere, Extension::kF16);
    for (const Lane lane : lanes) {
      AddConstant(builder, builder.NewLiteral(kNowhere, ast::Splat(tree.arena, type, lane)));
    }
  });
  return tree.Print();
}

std::string Spell(const ast::Type* type, Lane lane) {
  const std::string text = PrintLiterals(type, {lane});
  const size_t start = text.find('=') + 1;
  return text.substr(start, text.size() - start - 1);
}

void ExpectReadBack(const ast::Type* type, const std::vector<Lane>& lanes) {
  Tree tree(PrintLiterals(type, lanes));
  ASSERT_TRUE(tree.Resolve().empty());
  for (size_t i = 0; i < lanes.size(); ++i) {
    const ast::Value& value = *ValueOf(InitializerOf(tree, i));
    ASSERT_EQ(value.type, type) << Spell(type, lanes[i]);
    ASSERT_EQ(value.lanes[0], lanes[i]) << Spell(type, lanes[i]);
  }
}

TEST(WgslLiteral, IsShort) {
  EXPECT_EQ(Spell(ast::kF32Type, Lane::Float(0.1F)), "0.1f");
  EXPECT_EQ(Spell(ast::kF32Type, Lane::Float(100000)), "100000.0f");
  EXPECT_EQ(Spell(ast::kF16Type, Lane::Float(ast::FromF16Bits(ast::ToF16Bits(0.1)))), "0.1h");
  EXPECT_EQ(Spell(ast::kAbstractFloatType, Lane::Float(-1e30)), "-1e+30");
  EXPECT_EQ(Spell(ast::kBoolType, Lane::Bool(true)), "true");
}

TEST(WgslLiteral, ReadsBackExactly) {
  ExpectReadBack(ast::kI32Type, {Lane::Int(INT32_MIN), Lane::Int(-1), Lane::Int(INT32_MAX)});
  ExpectReadBack(ast::kU32Type, {Lane::Int(0), Lane::Int(UINT32_MAX)});
  ExpectReadBack(ast::kAbstractIntType,
                 {Lane::Int(INT64_MIN), Lane::Int(INT32_MIN), Lane::Int(INT64_MAX)});

  std::vector<Lane> halves = {Lane::Float(-0.0), Lane::Float(ast::kMaxF16)};
  std::vector<Lane> singles = {Lane::Float(-0.0), Lane::Float(FLT_MAX), Lane::Float(FLT_TRUE_MIN),
                               Lane::Float(0x1.5c87fap-84), Lane::Float(0x1p32)};
  std::vector<Lane> doubles = {Lane::Float(DBL_MAX), Lane::Float(DBL_TRUE_MIN),
                               Lane::Float(0x1p70)};
  const auto add = [](std::vector<Lane>& lanes, double number) {
    if (std::isfinite(number)) lanes.push_back(Lane::Float(number));
  };
  std::mt19937_64 random(1);
  for (int i = 0; i < 4000; ++i) {
    add(halves, ast::FromF16Bits(static_cast<uint16_t>(random() % 0x7c00)));
    add(singles, std::bit_cast<float>(static_cast<uint32_t>(random())));
    add(doubles, std::bit_cast<double>(random()));
  }
  ExpectReadBack(ast::kF16Type, halves);
  ExpectReadBack(ast::kF32Type, singles);
  ExpectReadBack(ast::kAbstractFloatType, doubles);
}

// Any expression that the builder can make, whether or not it has a type.
const ast::Expression* RandomExpression(ast::Builder& builder, std::mt19937& random, int depth) {
  constexpr Op kUnary[] = {Op::kNegate, Op::kNot, Op::kComplement, Op::kAddressOf,
                           Op::kIndirection};
  constexpr Op kBinary[] = {Op::kAdd,        Op::kSubtract,  Op::kMultiply,     Op::kDivide,
                            Op::kRemainder,  Op::kAnd,       Op::kOr,           Op::kXor,
                            Op::kLogicalAnd, Op::kLogicalOr, Op::kShiftLeft,    Op::kShiftRight,
                            Op::kLess,       Op::kLess,      Op::kLessEqual,    Op::kEqual,
                            Op::kNotEqual,   Op::kGreater,   Op::kGreaterEqual, Op::kGreater};
  const auto part = [&] { return RandomExpression(builder, random, depth - 1); };
  const auto parts = [&] {
    const auto list = builder.arena().NewArray<const ast::Expression*>(1 + random() % 3);
    for (const ast::Expression*& item : list) item = part();
    return list;
  };
  const ast::Symbol a = builder.Intern("a");
  switch (random() % (depth == 0 ? 3 : 16)) {
    case 0: return builder.NewLiteral({}, ast::Splat(builder.arena(), ast::kAbstractIntType, {1}));
    case 1:
    case 2: return builder.NewName({}, a);
    case 3: return builder.NewUnary({}, kUnary[random() % std::size(kUnary)], part());
    case 4: return builder.NewIndex({}, part(), part());
    case 5: return builder.NewMember({}, part(), a);
    case 6: return builder.NewCall({}, builder.NewName({}, a), parts());
    case 7: return builder.NewCall({}, builder.NewTemplated({}, a, parts()), parts());
    case 8: return builder.NewTemplated({}, a, parts());
    default: return builder.NewBinary({}, kBinary[random() % std::size(kBinary)], part(), part());
  }
}

std::string ShapeOf(const ast::Expression* expression) {
  std::string shape = {'(', static_cast<char>(expression->kind), static_cast<char>(expression->op)};
  const auto add = [&](const ast::Expression* part) { shape += ShapeOf(part); };
  if (const auto* call = expression->If<ast::Call>()) add(call->callee);
  if (const auto* templated = expression->If<ast::Templated>()) {
    for (const ast::Expression* argument : templated->arguments) add(argument);
  }
  ForEachChild(*expression, add);
  return shape + ')';
}

TEST(WgslExpression, IsParsedAsTheSameTree) {
  std::mt19937 random(1);
  for (int i = 0; i < 3000; ++i) {
    Tree built;
    built.Build(
        [&](ast::Builder& to) { AddConstant(to, RandomExpression(to, random, 2 + i % 3)); });
    const std::string text = built.Print(i % 2 == 0 ? Layout::kCompact : Layout::kReadable);
    const Tree parsed(text);
    ASSERT_FALSE(parsed.diagnostics.has_errors());
    ASSERT_EQ(ShapeOf(InitializerOf(parsed, 0)), ShapeOf(InitializerOf(built, 0))) << text;
  }
}

TEST(WgslExpression, HasNoNeedlessParenthesesWhenCompact) {
  Tree tree("const c = f((a * b) + (-(c)), (a < b) && (c > d), (a < b), (c < d), (e > f));");
  EXPECT_EQ(tree.Print(), "const c=f(a*b+-c,a<b&&c>d,a<b,c<d,(e>f));");
}

}  // namespace
}  // namespace umber::writer::wgsl
