// SPDX-License-Identifier: Apache-2.0
#include "test/gpu/gpu_case.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <utility>

#include "test/harness/oracle.h"

namespace umber::test {
namespace {

template <typename T>
std::vector<double> Unpack(const Bytes& bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  std::copy_n(bytes.data(), values.size() * sizeof(T), reinterpret_cast<uint8_t*>(values.data()));
  return {values.begin(), values.end()};
}

std::vector<double> Channels(Format format, const Bytes& bytes) {
  switch (format) {
    case Format::kRgba8Unorm:
    case Format::kBgra8Unorm: return Unpack<uint8_t>(bytes);
    case Format::kR32Uint:
    case Format::kR64Uint:
    case Format::kRgba32Uint: return Unpack<uint32_t>(bytes);
    case Format::kR32Sint:
    case Format::kRgba32Sint: return Unpack<int32_t>(bytes);
    default: return Unpack<float>(bytes);
  }
}

std::vector<double> Actual(const Expected& expected, const Scene& scene, const Readback& readback) {
  const size_t i = expected.index;
  switch (expected.from) {
    case Expected::From::kColor:
      return Channels(scene.draw.value().colors.at(i), readback.colors.at(i));
    case Expected::From::kDepth: return Unpack<float>(readback.depth);
    case Expected::From::kTexture:
      return Channels(scene.textures.at(i).format, readback.textures.at(i));
    case Expected::From::kFloatBuffer: return Unpack<float>(readback.buffers.at(i));
    case Expected::From::kIntBuffer: return Unpack<int32_t>(readback.buffers.at(i));
  }
  return {};
}

// The cases of one group on one oracle, run in the oracle's batches when first asked for.
class GpuSuite {
 public:
  GpuSuite(std::shared_ptr<Oracle> oracle, const std::vector<GpuCase>& cases)
      : oracle_(std::move(oracle)) {
    Options options;
    oracle_->Configure(options);
    for (const GpuCase& test : cases) {
      if (test.targets.empty() || std::ranges::count(test.targets, options.target) != 0) {
        cases_.push_back(test);
      }
    }
  }

  const std::vector<GpuCase>& cases() const { return cases_; }

  const Readback& Result(size_t index) {
    if (!results_.contains(index)) {
      RunBatch(index, std::min(index + oracle_->batch_size(), cases_.size()));
    }
    return results_.at(index);
  }

 private:
  Verdict Compile(const GpuCase& test, Job& job) const {
    const Program program =
        Program::Parse(test.source, {.allowed_extensions = ExtensionSet::All()});
    if (!program.ok()) {
      return Verdict::Failed(FormatDiagnostics(program.diagnostics(), test.name, test.source));
    }
    std::vector<EntryPoint> entry_points = program.entry_points();
    std::ranges::sort(entry_points, {}, &EntryPoint::stage);
    for (const EntryPoint& entry_point : entry_points) {
      Shader& shader = job.shaders.emplace_back(Shader{test.options});
      shader.options.entry_point = entry_point.name;
      oracle_->Configure(shader.options);
      if (test.needs_emulated_discard &&
          (shader.options.native_discard || shader.options.target == Target::kHlsl)) {
        return Verdict::Skipped("with the device's own discard, a helper may loop for ever");
      }
      shader.output = Generate(program, shader.options);
      if (!shader.output.ok) return JudgeUnsupported(*oracle_, shader.output, test.source);
    }
    return Verdict::Passed();
  }

  void RunBatch(size_t begin, size_t end) {
    std::vector<Job> jobs;
    std::vector<size_t> owners;
    for (size_t i = begin; i < end; ++i) {
      Job job = {.scene = cases_[i].scene};
      results_[i] = {Compile(cases_[i], job)};
      if (!results_[i].verdict.passed()) continue;
      jobs.push_back(std::move(job));
      owners.push_back(i);
    }
    if (jobs.empty()) return;
    const std::vector<Readback> readbacks = oracle_->Run(jobs);
    for (size_t i = 0; i < owners.size(); ++i) results_[owners[i]] = readbacks.at(i);
  }

  std::shared_ptr<Oracle> oracle_;
  std::vector<GpuCase> cases_;
  std::map<size_t, Readback> results_;
};

class GpuTest : public testing::Test {
 public:
  GpuTest(std::shared_ptr<GpuSuite> suite, size_t index)
      : suite_(std::move(suite)), index_(index) {}

  void TestBody() override {
    const GpuCase& test = suite_->cases()[index_];
    const Readback& readback = suite_->Result(index_);
    if (readback.verdict.refused()) {
      // GoogleTest knows only skips. By this property, the closing lines count refusals apart.
      RecordProperty("refused", readback.verdict.reason);
      GTEST_SKIP() << "refused: " << readback.verdict.reason;
    }
    if (readback.verdict.skipped()) GTEST_SKIP() << readback.verdict.reason;
    ASSERT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
    ASSERT_FALSE(test.expected.empty()) << "the scene expects nothing";
    for (const Expected& expected : test.expected) {
      const std::vector<double> actual = Actual(expected, test.scene, readback);
      ASSERT_GE(actual.size(), expected.values.size());
      for (size_t i = 0; i < expected.values.size(); ++i) {
        if (std::isnan(expected.values[i])) continue;
        EXPECT_NEAR(actual[i], expected.values[i], expected.tolerance)
            << "expectation " << &expected - test.expected.data() << ", value " << i << " (vector "
            << i / 4 << ")";
      }
    }
  }

 private:
  std::shared_ptr<GpuSuite> suite_;
  size_t index_;
};

bool RegisterGpuTests() {
  const std::pair<std::string, std::vector<GpuCase>> groups[] = {
      {"Draw", DrawCases()},
      {"Extensions", ExtensionCases()},
      {"Fragment", FragmentCases()},
      {"Memory", MemoryCases()},
      {"Language", LanguageCases()},
      {"Layout", LayoutCases()},
      {"Lowering", LoweringCases()},
      {"Options", OptionCases()},
      {"RayQueries", RayQueryCases()},
      {"Subgroups", SubgroupCases()},
      {"SubgroupMatrices", SubgroupMatrixCases()},
      {"Textures", TextureCases()},
      {"VertexFormats", VertexFormatCases()},
      {"Workarounds", WorkaroundCases()},
      {"Glsl", GlslCases()},
      {"CompilerFault", CompilerFaultCases()},
      {"TransferCurves", TransferCurveCases()}};
  for (const std::string& name : OracleNames()) {
    const std::shared_ptr<Oracle> oracle = MakeOracle(name);
    if (!oracle->runs_scenes()) continue;
    // A test's name cannot hold these: they are the syntax of --gtest_filter.
    std::string prefix = name + "/";
    std::ranges::replace_if(prefix, [](char c) { return c == '-' || c == '.'; }, '_');
    for (const auto& [group, cases] : groups) {
      const auto suite = std::make_shared<GpuSuite>(oracle, cases);
      for (size_t i = 0; i < suite->cases().size(); ++i) {
        testing::RegisterTest((prefix + group).c_str(), suite->cases()[i].name.c_str(), nullptr,
                              nullptr, __FILE__, __LINE__,
                              [suite, i]() -> testing::Test* { return new GpuTest(suite, i); });
      }
    }
  }
  return true;
}

[[maybe_unused]] const bool kRegistered = RegisterGpuTests();

}  // namespace

GpuCase FragmentCase(std::string name, std::string_view fragment, Draw draw,
                     std::vector<double> first_color) {
  return {std::move(name),
          std::string(fragment) + R"(
            @vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
              return vec4(array(vec2f(-1, -1), vec2f(3, -1), vec2f(-1, 3))[i % 3], 0.5, 1);
            })",
          {.draw = std::move(draw)},
          {{.values = std::move(first_color)}}};
}

GpuCase ComputeCase(std::string name, std::string_view compute, std::vector<double> out) {
  return {
      std::move(name),
      std::string(compute) + "\n@group(0) @binding(0) var<storage, read_write> out: array<i32>;",
      {.buffers = {{.data = Bytes(out.size() * sizeof(int32_t))}}},
      {{.from = Expected::From::kIntBuffer, .values = std::move(out)}}};
}

}  // namespace umber::test
