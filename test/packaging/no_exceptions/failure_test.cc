// SPDX-License-Identifier: Apache-2.0
//
// Without exceptions, a compile is given up by a jump. Each way of giving up must end in a result.

#include <gtest/gtest.h>

#include <cstddef>
#include <new>
#include <span>
#include <string_view>

#include "umber/generate.h"
#include "umber/program.h"
#include "umber/reflection.h"

namespace {

// How many more blocks the arenas may have. They alone use the form of `new` that gives null.
size_t blocks_left = SIZE_MAX;

}  // namespace

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return blocks_left == 0 ? nullptr : (--blocks_left, operator new(size));
}

namespace umber {
namespace {

constexpr std::string_view kSource = R"(
  override gain = 2.0;
  @group(0) @binding(0) var<storage, read_write> data: array<f32>;
  @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
    for (var i = id.x; data[i] > 0; i++) { data[i] *= gain; }
  })";
constexpr Target kTargets[] = {Target::kSpirv, Target::kMsl, Target::kHlsl, Target::kGlsl,
                               Target::kWgsl};

std::string_view LastCode(std::span<const Diagnostic> diagnostics) {
  return diagnostics.empty() ? std::string_view() : diagnostics.back().code;
}

// Calls `succeeds` with ever more blocks until it returns true, and gives the number of failures.
template <typename Attempt>
size_t CountFailures(Attempt succeeds) {
  size_t failures = 0;
  for (; failures < 1000; ++failures) {
    blocks_left = failures;
    if (succeeds()) break;
  }
  blocks_left = SIZE_MAX;
  EXPECT_LT(failures, 1000U);
  return failures;
}

TEST(NoExceptions, ASpentBudgetIsADiagnostic) {
  EXPECT_EQ(LastCode(Program::Parse(kSource, {.memory_budget = 500}).diagnostics()),
            "memory-budget");
  const Program program = Program::Parse(kSource);
  for (const Target target : kTargets) {
    EXPECT_TRUE(Generate(program, {.target = target}).ok);
    EXPECT_EQ(LastCode(Generate(program, {.target = target, .memory_budget = 100}).diagnostics),
              "memory-budget");
  }
}

TEST(NoExceptions, ParseReportsALackOfMemory) {
  EXPECT_GT(CountFailures([] {
              const Program program = Program::Parse(kSource);
              EXPECT_EQ(LastCode(program.diagnostics()), program.ok() ? "" : "out-of-memory");
              return program.ok();
            }),
            0U);
}

TEST(NoExceptions, GenerateReportsALackOfMemory) {
  const Program program = Program::Parse(kSource);
  for (const Target target : kTargets) {
    EXPECT_GT(CountFailures([&] {
                const Output output = Generate(program, {.target = target});
                EXPECT_EQ(LastCode(output.diagnostics), output.ok ? "" : "out-of-memory");
                return output.ok;
              }),
              0U);
  }
}

TEST(NoExceptions, ReflectReportsALackOfMemory) {
  const Program program = Program::Parse(kSource);
  EXPECT_GT(CountFailures([&] { return !Reflect(program).too_large; }), 0U);
}

}  // namespace
}  // namespace umber
