// SPDX-License-Identifier: Apache-2.0
//
// umber-differential: compares the targets with each other, and Umber with Tint. See
// docs/security.md.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <map>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "fuzzers/mutator.h"
#include "test/differential/dawn.h"
#include "test/differential/generator.h"
#include "test/differential/reducer.h"
#include "test/harness/system.h"

namespace umber::test {
namespace {

constexpr std::string_view kDawn = "dawn";

struct Settings {
  uint64_t seed = 0;
  size_t count = 20;
  std::string reference = "spirv";
  std::vector<std::string> targets = {"spirv"};
  std::vector<std::string> paths;
  bool reduce = false;
};

class Score {
 public:
  void Add(const std::string& name, const Verdict& verdict) {
    if (verdict.passed()) ++passed_;
    if (verdict.skipped()) ++skipped_[verdict.reason];
    if (!verdict.failed()) return;
    ++failed_;
    std::printf("FAIL %s: %s\n", name.c_str(), verdict.reason.c_str());
    std::fflush(stdout);
  }

  int Finish() const {
    size_t skipped = 0;
    for (const auto& [reason, count] : skipped_) {
      std::printf("SKIP %zu: %s\n", count, reason.c_str());
      skipped += count;
    }
    std::printf("%zu passed, %zu failed, %zu skipped\n", passed_, failed_, skipped);
    return failed_ == 0 ? 0 : 1;
  }

 private:
  size_t passed_ = 0;
  size_t failed_ = 0;
  std::map<std::string, size_t> skipped_;
};

class Runner {
 public:
  explicit Runner(std::string reference) : reference_(std::move(reference)) {}

  // What the targets must agree with: the reference's results with every guard kept.
  std::vector<Readback> Expected(std::span<const GeneratedProgram> programs) {
    Options options;
    options.disable_range_analysis = true;
    return Run(reference_, programs, options);
  }

  std::vector<Readback> Run(const std::string& target, std::span<const GeneratedProgram> programs,
                            Options options = {}) {
    if (target == kDawn) return RunOnDawn(programs);
    std::unique_ptr<Oracle>& oracle = oracles_[target];
    if (oracle == nullptr) oracle = MakeOracle(target);
    oracle->Configure(options);
    options.entry_point = "main";

    std::vector<Readback> readbacks(programs.size());
    std::vector<Job> jobs;
    for (size_t i = 0; i < programs.size(); ++i) {
      const Shader shader = {options, Generate(Program::Parse(programs[i].source), options)};
      if (shader.output.ok) {
        jobs.push_back({{shader}, programs[i].scene});
      } else if (const std::optional<std::string> limit = oracle->Limit(shader)) {
        readbacks[i].verdict = Verdict::Skipped(*limit);
      } else {
        readbacks[i].verdict = Verdict::Failed(
            FormatDiagnostics(shader.output.diagnostics, "generated", programs[i].source));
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

 private:
  std::string reference_;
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
      return Verdict::Failed(
          absl::StrCat(is_guard ? "a guard is overwritten" : "the results differ", " in buffer ", i,
                       " at byte ", static_cast<int64_t>(at) - buffer.offset));
    }
  }
  return actual.buffers[0][scene.buffers[0].offset] == 0
             ? Verdict::Passed()
             : Verdict::Failed("a constant differs from its value at run time");
}

std::string ReduceProgram(const GeneratedProgram& program, const std::string& target,
                          Runner& runner) {
  return Reduce(program.source, [&](const std::string& source) {
    const GeneratedProgram smaller[] = {{source, program.scene}};
    // Dawn is given all four buffers, so each must stay in use.
    if (!absl::StrContains(source, "_ = &constants") || !absl::StrContains(source, "= owned[1]") ||
        !absl::StrContains(source, "\nrun();") || !absl::StrContains(source, "io.hash =")) {
      return false;
    }
    const Output output = Generate(Program::Parse(source));
    return output.ok &&
           Compare(program.scene, runner.Expected(smaller)[0], runner.Run(target, smaller)[0])
               .failed();
  });
}

int ComparePrograms(const Settings& settings) {
  constexpr size_t kBatch = 25;
  Runner runner(settings.reference);
  Score score;
  for (size_t first = 0; first < settings.count; first += kBatch) {
    std::vector<GeneratedProgram> programs;
    for (size_t i = first; i < std::min(first + kBatch, settings.count); ++i) {
      programs.push_back(GenerateProgram(settings.seed + i));
    }
    const std::vector<Readback> expected = runner.Expected(programs);
    for (const std::string& target : settings.targets) {
      const std::vector<Readback> actual = runner.Run(target, programs);
      for (size_t i = 0; i < programs.size(); ++i) {
        const Verdict verdict = Compare(programs[i].scene, expected[i], actual[i]);
        score.Add(absl::StrCat(target, ", seed ", settings.seed + first + i), verdict);
        if (verdict.failed() && settings.reduce) {
          std::puts(ReduceProgram(programs[i], target, runner).c_str());
        }
      }
    }
  }
  return score.Finish();
}

Verdict CompareVerdict(const std::string& source, const std::string& tint_error) {
  if (absl::StrContains(tint_error, "not allowed in the current environment")) {
    return Verdict::Skipped("Dawn's null device lacks an extension that the shader uses");
  }
  const Program program = Program::Parse(source);
  if (program.ok() == tint_error.empty()) return Verdict::Passed();
  return Verdict::Failed(absl::StrCat(
      program.ok()
          ? "only Tint refuses it: " + tint_error
          : "only Umber refuses it: " + FormatDiagnostics(program.diagnostics(), "mutant", source),
      "\n", source));
}

int CompareVerdicts(const Settings& settings) {
  constexpr size_t kBatch = 5000;
  std::vector<std::string> originals;
  for (const std::string& path : settings.paths) originals.push_back(ReadFile(path).value());
  fuzz::Random random(settings.seed);
  Score score;
  for (size_t first = 0; first < settings.count; first += kBatch) {
    std::vector<std::string> mutants(std::min(kBatch, settings.count - first));
    for (std::string& mutant : mutants) {
      mutant = random.Pick(originals);
      do {
        mutant = fuzz::Mutate(mutant, random);
      } while (random.OneIn(3));
    }
    const std::vector<std::string> errors = TintErrors(mutants);
    for (size_t i = 0; i < mutants.size(); ++i) {
      score.Add(absl::StrCat("mutant ", first + i), CompareVerdict(mutants[i], errors.at(i)));
    }
  }
  return score.Finish();
}

int Main(int argc, char** argv) {
  Settings settings;
  std::vector<std::string> targets = OracleNames();
  targets.emplace_back(kDawn);

  CLI::App app("Tests Umber on generated and mutated shaders.", "umber-differential");
  app.require_subcommand(1)->fallthrough();
  app.add_option("--seed", settings.seed, "The first seed");
  app.add_option("--count", settings.count, "How many shaders")->capture_default_str();
  CLI::App* run = app.add_subcommand("run", "Run generated programs, and compare their results");
  run->add_option("targets", settings.targets, "What to run them on")
      ->check(CLI::IsMember(targets));
  run->add_option("--reference", settings.reference, "What they must agree with")
      ->capture_default_str()
      ->check(CLI::IsMember(targets));
  run->add_flag("--reduce", settings.reduce, "Shrink and print each program that fails");
  CLI::App* verdicts = app.add_subcommand("verdicts", "Ask Umber and Tint about mutated shaders");
  verdicts->add_option("files", settings.paths, "WGSL to mutate")
      ->required()
      ->check(CLI::ExistingFile);
  app.add_subcommand("print", "Print the program of --seed");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (run->parsed()) return ComparePrograms(settings);
  if (verdicts->parsed()) return CompareVerdicts(settings);
  std::fputs(GenerateProgram(settings.seed).source.c_str(), stdout);
  return 0;
}

}  // namespace
}  // namespace umber::test

int main(int argc, char** argv) {
  try {
    return umber::test::Main(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "umber-differential: %s\n", error.what());
    return 2;
  }
}
