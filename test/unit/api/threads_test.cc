// SPDX-License-Identifier: Apache-2.0
//
// Eight threads share one Program. CI also runs this under ThreadSanitizer.
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <thread>

#include "test/support/paths.h"
#include "umber/generate.h"
#include "umber/reflection.h"

namespace umber {
namespace {

// All that can be made from a program, as one string.
std::string GenerateEverything(const Program& program) {
  std::string all = program.DumpAst() + std::to_string(Reflect(program).types.size());
  for (const Target target : {Target::kSpirv, Target::kMsl, Target::kHlsl, Target::kHlslFxc,
                              Target::kGlsl, Target::kWgsl}) {
    for (const EntryPoint& entry_point : program.entry_points()) {
      const Output output = Generate(program, {target, std::string(entry_point.name)});
      EXPECT_TRUE(output.ok) << FormatDiagnostics(output.diagnostics, "", program.source());
      all += output.text;
      for (const uint32_t word : output.spirv) all += std::to_string(word) + ' ';
    }
  }
  return all;
}

TEST(Threads, EightShareOneProgram) {
  for (const char* name : {"samples/shaders/lighting.wgsl", "samples/shaders/matmul.wgsl"}) {
    std::ifstream file(test::ProjectPath(name));
    const std::string source(std::istreambuf_iterator<char>(file), {});
    // From a program of its own, so that the threads are the first to use theirs.
    const std::string expected = GenerateEverything(Program::Parse(source));
    const Program program = Program::Parse(source);
    ASSERT_FALSE(program.entry_points().empty());

    std::vector<std::thread> threads(8);
    for (std::thread& thread : threads) {
      thread = std::thread([program, &expected] {
        for (int i = 0; i < 3; ++i) EXPECT_EQ(GenerateEverything(program), expected);
      });
    }
    for (std::thread& thread : threads) thread.join();
  }
}

}  // namespace
}  // namespace umber
