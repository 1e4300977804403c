// SPDX-License-Identifier: Apache-2.0

#include "src/transform/order.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string_view>

#include "src/builtin/builtin.h"
#include "src/transform/op_families.h"

namespace umber::transform {
namespace {

TEST(Order, IsUnsoundWhenARowIsOnTheWrongSideOfADependency) {
  const Row first = {"first", nullptr, {.before = {"second"}}};
  const Row second = {"second"};
  const Row third = {"third", nullptr, {.after = {"second"}}};
  const auto is_sound = [](std::initializer_list<Row> rows) { return IsSound(rows); };
  EXPECT_TRUE(is_sound({first, second, third}));
  EXPECT_FALSE(is_sound({second, first, third}));
  EXPECT_FALSE(is_sound({first, third, second}));
  EXPECT_FALSE(is_sound({first})) << "a dependency that does not exist";
  EXPECT_FALSE(is_sound({third})) << "a dependency that does not exist";
  EXPECT_FALSE(is_sound({second, second})) << "a name that is used twice";
}

TEST(Order, PutsEachOwnRowAsLateAsItMayStand) {
  constexpr auto kOrder = OrderWith({
      {"one"},
      {"two", nullptr, {.before = {"word-access", "loop-bounds"}}},
      {"three"},
  });
  const auto position = [&](std::string_view name) {
    return std::ranges::find(kOrder, name, &Step::name) - kOrder.begin();
  };
  EXPECT_EQ(position("one") + 1, position("two"));
  EXPECT_EQ(position("two") + 1, position("loop-bounds"));
  EXPECT_EQ(kOrder.front().name, "binding-arrays");
  EXPECT_EQ(kOrder.back().name, "three");
}

TEST(OpFamilies, AgreeWithTheBuiltinTable) {
  for (size_t index = 0; index < ast::kOpCount; ++index) {
    const auto op = static_cast<ast::Op>(index);
    const std::string_view name = builtin::NameOf(op);
    SCOPED_TRACE(name);
    const bool orders = name == "<" || name == "<=" || name == ">" || name == ">=";
    EXPECT_EQ(kOperators.Has(op), builtin::Has(op, builtin::kOperator));
    EXPECT_EQ(kOrderings.Has(op), orders);
    EXPECT_EQ(kTextureOps.Has(op), builtin::Has(op, builtin::kTexture));
    EXPECT_EQ(kSamplingOps.Has(op), name.starts_with("textureSample"));
    EXPECT_EQ(kAtomicOps.Has(op), builtin::Has(op, builtin::kAtomic));
    EXPECT_EQ(kAtomicWrites.Has(op), kAtomicOps.Has(op) && op != ast::Op::kAtomicLoad);
    EXPECT_EQ(kPackOps.Has(op), name.starts_with("pack"));
    EXPECT_EQ(kUnpackOps.Has(op), name.starts_with("unpack"));
    EXPECT_EQ(kSubgroupOps.Has(op), builtin::Has(op, builtin::kSubgroup));
  }
}

}  // namespace
}  // namespace umber::transform
