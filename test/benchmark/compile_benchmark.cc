// SPDX-License-Identifier: Apache-2.0
//
// Times whole compiles, from source to the output of every entry point.
//
// Usage: umber-benchmark [--benchmark_...] [FILE or FOLDER]...
// By default it takes the shaders of samples/shaders and, if present, ../shared/corpus/benchmark.
#include <benchmark/benchmark.h>

#include <filesystem>
#include <set>

#include "test/harness/system.h"
#include "test/support/paths.h"
#include "umber/generate.h"

namespace umber::test {
namespace {

constexpr std::pair<const char*, std::optional<Target>> kOutputs[] = {
    {"check", std::nullopt}, {"spirv", Target::kSpirv}, {"msl", Target::kMsl},
    {"hlsl", Target::kHlsl}, {"glsl", Target::kGlsl},
};

bool Compile(const std::string& source, std::optional<Target> target) {
  const Program program = Program::Parse(source);
  if (!program.ok() || !target) return program.ok();
  Options options = {.target = *target};
  for (const EntryPoint& entry_point : program.entry_points()) {
    options.entry_point = entry_point.name;
    if (!Generate(program, options).ok) return false;
  }
  return true;
}

void TimeCompile(benchmark::State& state, const std::string& path, std::optional<Target> target) {
  const std::optional<std::string> source = ReadFile(path);
  if (!source || !Compile(*source, target)) return state.SkipWithError("it does not compile");
  for (auto _ : state) benchmark::DoNotOptimize(Compile(*source, target));
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(source->size()));
}

std::set<std::filesystem::path> FindShaders(const std::vector<std::string>& roots) {
  std::set<std::filesystem::path> shaders;
  for (const std::string& root : roots) {
    if (root.ends_with(".wgsl")) shaders.insert(root);
    if (!std::filesystem::is_directory(root)) continue;
    for (const auto& entry : std::filesystem::directory_iterator(root)) {
      if (entry.path().extension() == ".wgsl") shaders.insert(entry.path());
    }
  }
  return shaders;
}

}  // namespace
}  // namespace umber::test

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  std::vector<std::string> roots(argv + 1, argv + argc);
  if (roots.empty()) {
    roots = {umber::test::ProjectPath("samples/shaders"),
             umber::test::SharedPath("corpus/benchmark")};
  }
  for (const std::filesystem::path& shader : umber::test::FindShaders(roots)) {
    for (const auto& [output, target] : umber::test::kOutputs) {
      const std::string name = shader.stem().string() + '/' + output;
      benchmark::RegisterBenchmark(name.c_str(), umber::test::TimeCompile, shader.string(), target)
          ->Unit(benchmark::kMicrosecond);
    }
  }
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}
