// SPDX-License-Identifier: Apache-2.0
//
// Makes random structs, fills them from C++ through the integration header, and reads each scalar
// back in a shader.
#include <gtest/gtest.h>

#include <cstring>
#include <random>
#include <string>
#include <vector>

#include "test/harness/system.h"
#include "test/harness/vulkan/runner.h"
#include "umber/host.h"

namespace umber::test {
namespace {

struct RandomType {
  std::string wgsl;
  std::vector<std::string> paths;  // To each scalar. WGSL and C++ spell them alike.
};

class StructMaker {
 public:
  explicit StructMaker(uint32_t seed) : random_(seed) {}

  RandomType Struct(int depth, bool has_tail) {
    RandomType type;
    std::string members;
    for (uint32_t i = 0, count = 1 + Below(5); i < count; ++i) {
      const bool is_tail = has_tail && i + 1 == count;
      const RandomType member = is_tail ? Array(Any(depth - 1), 0) : Any(depth - 1);
      const std::string name = "m" + std::to_string(i);
      if (Below(5) == 0) members += "@align(64) ";
      if (!is_tail && member.paths.size() == 1 && member.wgsl.size() == 3 && Below(3) == 0) {
        members += "@size(" + std::to_string(4 + Below(30)) + ") ";
      }
      members += name + ": " + member.wgsl + ", ";
      for (const std::string& path : member.paths) type.paths.push_back("." + name + path);
    }
    type.wgsl = "S" + std::to_string(count_++);
    declarations_ += "struct " + type.wgsl + " { " + members + "}\n";
    return type;
  }

  const std::string& declarations() const { return declarations_; }

 private:
  uint32_t Below(uint32_t limit) { return static_cast<uint32_t>(random_() % limit); }

  static RandomType Repeat(std::string wgsl, const RandomType& element, uint32_t count) {
    RandomType type = {std::move(wgsl)};
    for (uint32_t i = 0; i < count; ++i) {
      for (const std::string& path : element.paths) {
        type.paths.push_back("[" + std::to_string(i) + "]" + path);
      }
    }
    return type;
  }

  // A count of 0 is for a run-time array, whose first element is filled.
  static RandomType Array(const RandomType& element, uint32_t count) {
    if (count == 0) return Repeat("array<" + element.wgsl + ">", element, 1);
    return Repeat("array<" + element.wgsl + ", " + std::to_string(count) + ">", element, count);
  }

  RandomType Any(int depth) {
    constexpr const char* kScalars[] = {"f32", "f16", "i32", "u32"};
    const uint32_t kind = Below(depth > 0 ? 6 : 4);
    if (kind == 5) return Struct(depth, false);
    if (kind == 4) {
      const RandomType element = Any(depth - 1);
      return Array(element, 1 + Below(3));
    }
    const RandomType scalar = {kScalars[Below(kind == 3 ? 2 : 4)], {""}};
    if (kind < 2) return scalar;
    const uint32_t rows = 2 + Below(3);
    const std::string tail = std::to_string(rows) + "<" + scalar.wgsl + ">";
    const RandomType vector = Repeat("vec" + tail, scalar, rows);
    if (kind == 2) return vector;
    const uint32_t columns = 2 + Below(3);
    return Repeat("mat" + std::to_string(columns) + "x" + tail, vector, columns);
  }

  std::mt19937 random_;
  std::string declarations_;
  int count_ = 0;
};

TEST(IntegrationHeaderTest, ShadersReadWhatCppWrote) {
  constexpr uint32_t kSeeds = 24;
  const TempDir folder;
  std::string includes = "#include <cstdio>\n";
  std::string fills;
  std::vector<Program> programs;
  std::vector<size_t> counts;
  for (uint32_t seed = 0; seed < kSeeds; ++seed) {
    StructMaker maker(seed);
    const RandomType type = maker.Struct(3, seed % 2 == 0);
    const std::string name = "seed" + std::to_string(seed);
    std::string source = "enable f16;\n" + maker.declarations() +
                         "@group(0) @binding(0) var<storage> s: " + type.wgsl +
                         ";\n@group(0) @binding(1) var<storage, read_write> out: array<u32>;\n"
                         "@compute @workgroup_size(1) fn main() {\n";
    fills += "{ " + name + "_wgsl::" + type.wgsl + " s;\n";
    ASSERT_LT(type.paths.size(), 2048U) << "f16 cannot count so far";
    for (size_t i = 0; i < type.paths.size(); ++i) {
      source += "out[" + std::to_string(i) + "] = u32(s" + type.paths[i] + ");\n";
      fills += "s" + type.paths[i] + " = " + std::to_string(i + 1) + ";\n";
    }
    fills +=
        "FILE* f = fopen(\"" + name + "\", \"wb\"); fwrite(&s, sizeof s, 1, f); fclose(f); }\n";
    programs.push_back(Program::Parse(source + "}"));
    counts.push_back(type.paths.size());
    const HostCode code = GenerateIntegrationHeader(programs.back(), {.name = name});
    ASSERT_TRUE(code.ok) << FormatDiagnostics(code.diagnostics, name, source);
    WriteFile(folder.File(name + ".h"), code.header);
    includes += "#include \"" + name + ".h\"\n";
  }
  WriteFile(folder.File("fill.cc"), includes + "int main() {\n" + fills + "}\n");
  const Exit built = RunCommand(
      {.arguments = {"c++", "-std=c++17", "-Wall", "-Wextra", "-Werror", "fill.cc", "-o", "fill"},
       .directory = folder.path()});
  ASSERT_TRUE(built.ok()) << built.err;
  ASSERT_TRUE(RunCommand({.arguments = {folder.File("fill")}, .directory = folder.path()}).ok());

  for (uint32_t seed = 0; seed < kSeeds; ++seed) {
    const std::string filled = ReadFile(folder.File("seed" + std::to_string(seed))).value();
    Job job = {{{{}, Generate(programs[seed])}}};
    job.scene.buffers = {{{0, 0}, Bytes(filled.begin(), filled.end())},
                         {{0, 1}, Bytes(4 * counts[seed])}};
    job.scene.buffers[0].data.resize((filled.size() + 3) / 4 * 4);
    const Readback readback = RunOnVulkan(job);
    ASSERT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
    std::vector<uint32_t> values(counts[seed]);
    std::memcpy(values.data(), readback.buffers[1].data(), 4 * values.size());
    for (size_t i = 0; i < values.size(); ++i) {
      ASSERT_EQ(values[i], i + 1) << programs[seed].source();
    }
  }
}

}  // namespace
}  // namespace umber::test
