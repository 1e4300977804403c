// SPDX-License-Identifier: Apache-2.0
//
// What is asked of a tree costs no more than its size.
#include <cstddef>
#include <string>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "src/ast/types/type_table.h"
#include "umber/generate.h"
#include "umber/program.h"

namespace umber::ast {
namespace {

TEST(TreeCost, AMessageTakesOnlyTheStartOfALongName) {
  Arena arena;
  TypeTable types(arena);
  const std::string name(size_t{1} << 20, 'S');
  StructMember members[1];
  members[0].type = kI32Type;
  const Type* type = types.Array(types.NewStruct(name, members), 2);
  EXPECT_TRUE(FormatString("{}", type) == "array<" + name + ", 2>");
  Vector<char> text(arena);
  Formatter(text, 10).Format("'{}'", type);
  EXPECT_EQ(std::string(text.begin(), text.end()), "'array<SSSS...'");
}

TEST(TreeCost, KernelsShareOneWalkForSpecializationConstants) {
  constexpr int kCount = 1000;
  std::string source = "override size = 1; fn f0() { _ = size; }";
  for (int i = 1; i <= kCount; ++i) {
    absl::StrAppend(&source, "fn f", i, "() { f", i - 1, "(); }");
    absl::StrAppend(&source, "@compute @workgroup_size(size) fn k", i, "() { f", kCount, "(); }");
  }
  Options options;
  options.target = Target::kSpirv;
  options.entry_point = "k1";
  options.spec_constants = true;
  options.memory_budget = size_t{8} << 20;
  EXPECT_TRUE(Generate(Program::Parse(source), options).ok);
}

}  // namespace
}  // namespace umber::ast
