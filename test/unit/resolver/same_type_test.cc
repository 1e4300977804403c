// SPDX-License-Identifier: Apache-2.0
//
// The fast path for calls whose arguments have one type must agree with general overload matching.
#include "src/builtin/same_type.h"

#include <cstddef>
#include <iterator>

#include "gtest/gtest.h"
#include "src/builtin/builtin.h"
#include "src/builtin/overload.h"

namespace umber::builtin {
namespace {

TEST(SameType, AgreesWithTheMatcherOnEveryRowAndType) {
  Arena arena;
  Diagnostics diagnostics;
  ast::TypeTable types(arena);
  Matcher matcher(types, diagnostics);
  int answered = 0;
  for (size_t index = ast::kFirstBuiltinOp; index < ast::kOpCount; ++index) {
    const auto op = static_cast<ast::Op>(index);
    for (const ast::Type& type : ast::kPredeclaredTypes) {
      const ast::Expression argument = {.kind = ast::ExpressionKind::kIdentifier, .type = &type};
      const ast::Expression* arguments[] = {&argument, &argument, &argument, &argument};
      for (size_t count = 1; count <= std::size(arguments); ++count) {
        const ast::Type* result = SameTypeResult(op, &type, count);
        if (result == nullptr) continue;
        ++answered;
        Overload overload;
        ASSERT_TRUE(matcher.Function(op, nullptr, {arguments, count}, kNowhere, overload))
            << NameOf(op);
        ASSERT_EQ(overload.result, result) << NameOf(op);
        for (size_t i = 0; i < count; ++i) ASSERT_EQ(overload.parameters[i], &type) << NameOf(op);
      }
    }
  }
  EXPECT_GT(answered, 900);
}

}  // namespace
}  // namespace umber::builtin
