// SPDX-License-Identifier: Apache-2.0
//
// The integration header, for values at the edges of what a caller may give.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "umber/host.h"
#include "umber/program.h"

namespace umber {
namespace {

TEST(IntegrationHeader, AnEmptyOverrideKeyIsRefused) {
  const Program program = Program::Parse("override n = 1; @compute @workgroup_size(n) fn f() {}");
  HostOptions options;
  options.options.overrides = {{"", 2}};
  const HostCode code = GenerateIntegrationHeader(program, options);
  EXPECT_FALSE(code.ok);
  ASSERT_EQ(code.diagnostics.size(), 1U);
  EXPECT_EQ(code.diagnostics[0].code, "unknown-override");
}

// Its digits alone fit no signed type, which C++ compilers warn of or refuse.
TEST(IntegrationHeader, TheGreatestU64IsAnUnsignedLiteral) {
  const Program program = Program::Parse(
      "const most = ~0lu;", {.allowed_extensions = ExtensionSet::All(), .dialect = Dialect::kWgpu});
  EXPECT_THAT(GenerateIntegrationHeader(program, {}).header,
              testing::HasSubstr("std::uint64_t most = 18446744073709551615u;"));
}

}  // namespace
}  // namespace umber
