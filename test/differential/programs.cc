// SPDX-License-Identifier: Apache-2.0
#include "test/differential/programs.h"

#include <zlib.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <map>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "test/differential/control_flow.h"
#include "test/differential/dawn.h"
#include "test/differential/generator.h"
#include "test/differential/workgroup_memory.h"
#include "test/harness/hlsl/oracle.h"
#include "test/harness/reducer.h"
#include "test/harness/tally.h"

namespace umber::test {
namespace {

constexpr size_t kProgramBatch = 50;

struct FxcVariant {
  const char* name;
  Version shader_model;
  const char* optimization;
};

constexpr FxcVariant kFxcVariants[] = {{"hlsl-fxc-Od", {5, 1}, "-Od"},
                                       {"hlsl-fxc-O3", {5, 1}, "-O3"},
                                       {"hlsl-fxc-5.0-Od", {5, 0}, "-Od"},
                                       {"hlsl-fxc-5.0-O3", {5, 0}, "-O3"}};

std::unique_ptr<Oracle> MakeTarget(const std::string& name) {
  for (const FxcVariant& variant : kFxcVariants) {
    if (name == variant.name) return MakeFxcOracleWith(variant.shader_model, variant.optimization);
  }
  return MakeOracle(name);
}

class Runner {
 public:
  Runner(std::string reference, Options options)
      : reference_(std::move(reference)), options_(std::move(options)) {}

  // What the targets must agree with: the reference's results with every guard kept.
  std::vector<Readback> Expected(std::span<const GeneratedProgram> programs) {
    Options options;
    options.disable_range_analysis = true;
    return RunWith(options, reference_, programs);
  }

  std::vector<Readback> Run(const std::string& target, std::span<const GeneratedProgram> programs) {
    return RunWith(options_, target, programs);
  }

 private:
  std::vector<Readback> RunWith(Options options, const std::string& target,
                                std::span<const GeneratedProgram> programs) {
    if (target == kDawn) return RunOnDawn(programs);
    std::unique_ptr<Oracle>& oracle = oracles_[target];
    if (oracle == nullptr) oracle = MakeTarget(target);
    oracle->Configure(options);
    options.entry_point = "main";
    const bool has_f16 = options.target != Target::kHlslFxc && options.target != Target::kGlsl;

    std::vector<Readback> readbacks(programs.size());
    std::vector<Job> jobs;
    for (size_t i = 0; i < programs.size(); ++i) {
      const std::string source = has_f16 ? programs[i].source : WithoutF16(programs[i].source);
      options.overrides = programs[i].overrides;
      const Shader shader = {options, Generate(ParseGenerated(source), options)};
      if (shader.output.ok) {
        jobs.push_back({{shader}, programs[i].scene});
      } else {
        readbacks[i].verdict = JudgeUnsupported(*oracle, shader.output, source);
      }
    }
    if (jobs.empty()) return readbacks;
    const std::vector<Readback> results = oracle->Run(jobs);
    auto next = results.begin();
    for (Readback& readback : readbacks) {
      if (readback.verdict.passed()) readback = *next++;
    }
    return readbacks;
  }

  std::string reference_;
  Options options_;
  std::map<std::string, std::unique_ptr<Oracle>> oracles_;
};

Verdict Compare(const Scene& scene, const Readback& expected, const Readback& actual) {
  if (!expected.verdict.passed()) return expected.verdict;
  if (!actual.verdict.passed()) return actual.verdict;
  for (size_t i = 0; i < scene.buffers.size(); ++i) {
    const Buffer& buffer = scene.buffers[i];
    for (size_t at = 0; at < buffer.data.size(); ++at) {
      const bool is_guard = at < buffer.offset || at >= buffer.offset + buffer.BoundSize();
      if (actual.buffers.at(i).at(at) == (is_guard ? buffer.data : expected.buffers.at(i)).at(at)) {
        continue;
      }
      return Verdict::Failed(absl::StrCat(
          is_guard ? "a guard is overwritten" : "the results differ", " in buffer ", i, " at byte ",
          static_cast<int64_t>(at) - buffer.offset, ", which is ", actual.buffers[i][at]));
    }
  }
  for (size_t i = 0; i < scene.textures.size(); ++i) {
    // A texture that is only read need not come back, but one that has changed must.
    const Bytes& initial = scene.textures[i].data;
    const auto contents = [&](const Readback& readback) -> const Bytes& {
      return readback.textures.at(i).empty() ? initial : readback.textures[i];
    };
    if (contents(expected) != contents(actual)) {
      return Verdict::Failed(absl::StrCat("the results differ in texture ", i));
    }
  }
  // The first word counts the checks that failed.
  const auto failures = std::span(actual.buffers[0]).subspan(scene.buffers[0].offset, 4);
  return std::ranges::all_of(failures, [](auto byte) { return byte == 0; })
             ? Verdict::Passed()
             : Verdict::Failed("the program's own check fails");
}

// FXC's code for its error, or else the first two words, tell one kind of failure from another.
std::string KindOf(const Verdict& verdict) {
  constexpr std::string_view kFxcError = "error X";
  if (const size_t at = verdict.reason.find(kFxcError); at != std::string::npos) {
    return verdict.reason.substr(at, kFxcError.size() + 4);
  }
  if (absl::StrContains(verdict.reason, "internal error")) return "internal error";
  return verdict.reason.substr(0, verdict.reason.find(' ', verdict.reason.find(' ') + 1));
}

std::string ReduceProgram(const GeneratedProgram& program, const std::string& target,
                          const Verdict& failure, Runner& runner) {
  return Reduce(program.source, [&](const std::string& source) {
    // Dawn is given all four buffers, so each must stay in use.
    if (target == kDawn && !absl::StrContains(source, kUsesAllBuffers)) return false;
    if (!Generate(ParseGenerated(source)).ok) return false;
    const GeneratedProgram smaller[] = {{source, program.scene, program.overrides}};
    const Verdict verdict =
        Compare(program.scene, runner.Expected(smaller)[0], runner.Run(target, smaller)[0]);
    return verdict.failed() && KindOf(verdict) == KindOf(failure);
  });
}

// The batch of programs that follows the first `done`.
std::vector<GeneratedProgram> NextBatch(const Seeds& seeds, size_t done) {
  std::vector<GeneratedProgram> programs;
  for (size_t i = done; i < std::min(done + kProgramBatch, seeds.count); ++i) {
    programs.push_back(ProgramOf(seeds, i));
  }
  return programs;
}

}  // namespace

std::vector<std::string> TargetNames() {
  std::vector<std::string> names = OracleNames();
  names.emplace_back(kDawn);
  for (const FxcVariant& variant : kFxcVariants) names.emplace_back(variant.name);
  return names;
}

GeneratedProgram ProgramOf(const Seeds& seeds, size_t index) {
  GeneratedProgram program = seeds.control_flow
                                 ? GenerateControlFlow(seeds.first + index)
                                 : GenerateProgram(seeds.first + index, seeds.native);
  if (seeds.workgroup_memory) program = GenerateWorkgroupMemory(seeds.first + index);
  if (!seeds.source.empty()) program.source = seeds.source;
  return program;
}

int ComparePrograms(const Seeds& seeds, const Options& options, const std::string& reference,
                    const std::vector<std::string>& targets, bool reduce) {
  Runner runner(reference, options);
  Tally tally;
  for (size_t done = 0; done < seeds.count; done += kProgramBatch) {
    const std::vector<GeneratedProgram> programs = NextBatch(seeds, done);
    const std::vector<Readback> expected = runner.Expected(programs);
    for (const std::string& target : targets) {
      const std::vector<Readback> actual = runner.Run(target, programs);
      for (size_t i = 0; i < programs.size(); ++i) {
        const Verdict verdict = Compare(programs[i].scene, expected[i], actual[i]);
        tally.Add(absl::StrCat(target, ", seed ", seeds.first + done + i), verdict);
        if (verdict.failed() && reduce) {
          std::puts(ReduceProgram(programs[i], target, verdict, runner).c_str());
        }
      }
    }
  }
  return tally.Finish();
}

int PrintChecksums(const Seeds& seeds, const Options& options, const std::string& target) {
  Runner runner(target, options);
  Tally tally;
  for (size_t done = 0; done < seeds.count; done += kProgramBatch) {
    const std::vector<GeneratedProgram> programs = NextBatch(seeds, done);
    const std::vector<Readback> actual = runner.Run(target, programs);
    for (size_t i = 0; i < programs.size(); ++i) {
      const uint64_t seed = seeds.first + done + i;
      // Against itself, a result can still have an overwritten guard or a differing constant.
      const Verdict verdict = Compare(programs[i].scene, actual[i], actual[i]);
      tally.Add(absl::StrCat(target, ", seed ", seed), verdict);
      if (!verdict.passed()) continue;
      uLong checksum = 0;
      for (const Bytes& bytes : actual[i].buffers)
        checksum = crc32_z(checksum, bytes.data(), bytes.size());
      std::printf("seed %" PRIu64 ": %08lx\n", seed, checksum);
    }
    std::fflush(stdout);
  }
  return tally.Finish();
}

}  // namespace umber::test
