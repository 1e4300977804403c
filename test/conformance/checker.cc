// SPDX-License-Identifier: Apache-2.0
#include "test/conformance/checker.h"

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "test/harness/device_limits.h"
#include "umber/generate.h"

namespace umber::test {
namespace {

using Diagnostics = std::span<const Diagnostic>;

const Diagnostic* First(Diagnostics diagnostics, Severity severity) {
  const auto found = std::ranges::find(diagnostics, severity, &Diagnostic::severity);
  return found == diagnostics.end() ? nullptr : &*found;
}

std::string FirstError(Diagnostics diagnostics) {
  const Diagnostic* error = First(diagnostics, Severity::kError);
  if (error == nullptr) return "no error was given";
  const Position& start = error->range.start;
  return std::to_string(start.line) + ":" + std::to_string(start.column) + ": " + error->message +
         " [" + error->code + "]";
}

// Whether the refusal blames the shader or its overrides, and not the compiler or the machine.
bool IsProperRefusal(Diagnostics diagnostics) {
  return First(diagnostics, Severity::kError) != nullptr &&
         std::ranges::none_of(diagnostics, [](const Diagnostic& diagnostic) {
           return diagnostic.code == "internal-error" || diagnostic.code == "out-of-memory";
         });
}

bool IsRefusalInSource(Diagnostics diagnostics) {
  return IsProperRefusal(diagnostics) && First(diagnostics, Severity::kError)->range.start.line > 0;
}

bool Lists(const Case& test, Target target) {
  if (!test.targets || target == Target::kWgsl) return true;
  std::string_view name = "hlsl";
  if (target == Target::kSpirv) name = "spirv";
  if (target == Target::kMsl) name = "msl";
  if (target == Target::kGlsl) name = "glsl";
  return std::ranges::find(*test.targets, name) != test.targets->end();
}

Verdict CheckModule(const Case& test, const Program& program) {
  const Diagnostics diagnostics = program.diagnostics();
  if (test.valid.value_or(true)) {
    if (!program.ok()) return Verdict::Failed("refused a valid module: " + FirstError(diagnostics));
    if (test.warns && !First(diagnostics, Severity::kWarning)) return Verdict::Failed("no warning");
    return Verdict::Passed();
  }
  if (program.ok()) return Verdict::Failed("accepted an invalid module");
  if (!IsProperRefusal(diagnostics) ||
      (test.error_line != 0 &&
       First(diagnostics, Severity::kError)->range.start.line != test.error_line)) {
    return Verdict::Failed("refused for the wrong reason: " + FirstError(diagnostics));
  }
  return Verdict::Passed();
}

Verdict CheckPipeline(bool valid, const Output& output) {
  if (!output.ok && (valid || !IsProperRefusal(output.diagnostics))) {
    return Verdict::Failed("refused the pipeline: " + FirstError(output.diagnostics));
  }
  if (output.ok && WithinDeviceLimits(output) != valid) {
    return Verdict::Failed(valid ? "a valid pipeline exceeds the device's limits"
                                 : "accepted an invalid pipeline");
  }
  return Verdict::Passed();
}

// Compiles each case as it is added, and leaves the oracle's work to one call at the end.
class Batch {
 public:
  Batch(const CheckSettings& settings, Oracle& oracle) : settings_(settings), oracle_(oracle) {}

  void Add(const RawCase& raw) {
    Entry& entry = entries_.emplace_back();
    try {
      entry.test = ParseCase(raw);
    } catch (const std::exception& error) {
      entry.verdict = Verdict::Failed(std::string("cannot read the case: ") + error.what());
      return;
    }
    Compile(entry);
  }

  std::vector<std::optional<Verdict>> Finish() {
    if (!shaders_.empty()) ValidateShaders();
    if (!jobs_.empty()) RunJobs();
    std::vector<std::optional<Verdict>> verdicts;
    for (Entry& entry : entries_) {
      if (settings_.show_code && entry.verdict && entry.verdict->failed()) {
        entry.verdict->reason += "\n" + entry.test.source + "\n" + entry.generated;
      }
      verdicts.push_back(std::move(entry.verdict));
    }
    return verdicts;
  }

 private:
  struct Entry {
    // A failure outweighs a skip, and a skip a pass.
    void Merge(Verdict next) {
      if (!verdict || verdict->passed() || (verdict->skipped() && next.failed())) {
        verdict = std::move(next);
      }
    }

    Case test;
    std::optional<Verdict> verdict;
    std::string generated;
  };

  void Compile(Entry& entry) {
    const Case& test = entry.test;
    const bool validating = settings_.mode == Mode::kValidate;
    if (!validating && test.valid == false && test.error_line == 0) return;

    const Program program = Program::Parse(test.source);
    entry.Merge(CheckModule(test, program));
    if (!program.ok() || entry.verdict->failed()) return;

    if (validating) {
      if (settings_.pipelines && test.pipeline_valid) {
        const Shader shader = Generate(entry, program, test.entry_point);
        entry.Merge(CheckPipeline(*test.pipeline_valid, shader.output));
      }
    } else if (!test.entry_point.empty()) {
      Submit(entry, Generate(entry, program, test.entry_point));
    } else if (test.valid && program.entry_points().empty()) {
      entry.verdict.reset();
    } else {
      for (const EntryPoint& entry_point : program.entry_points()) {
        Submit(entry, Generate(entry, program, entry_point.name));
      }
    }
  }

  Shader Generate(Entry& entry, const Program& program, std::string_view entry_point) const {
    Shader shader = {settings_.options};
    shader.options.entry_point = entry_point;
    shader.options.overrides = entry.test.overrides;
    shader.options.glsl_desktop |= entry.test.glsl_desktop;
    oracle_.Configure(shader.options);
    shader.output = umber::Generate(program, shader.options);
    if (settings_.show_code) entry.generated += shader.output.text;
    return shader;
  }

  void Submit(Entry& entry, Shader shader) {
    if (!shader.output.ok) {
      entry.Merge(JudgeRefusal(entry.test, shader));
    } else if (settings_.mode == Mode::kExecute && entry.test.dispatch) {
      jobs_.push_back({{std::move(shader)}, *entry.test.dispatch});
      job_owners_.push_back(entries_.size() - 1);
    } else {
      shaders_.push_back(std::move(shader));
      shader_owners_.push_back(entries_.size() - 1);
    }
  }

  Verdict JudgeRefusal(const Case& test, const Shader& shader) const {
    const Diagnostics diagnostics = shader.output.diagnostics;
    if (!Lists(test, shader.options.target) && IsRefusalInSource(diagnostics)) {
      return Verdict::Passed();
    }
    if (auto limit = oracle_.Limit(shader)) return Verdict::Skipped(*std::move(limit));
    // A case about the module's verdict does not promise that a pipeline can be made of it.
    const bool may_refuse = test.valid && test.pipeline_valid != true;
    if (may_refuse && IsProperRefusal(diagnostics)) return Verdict::Passed();
    return Verdict::Failed("refused " + shader.options.entry_point + ": " +
                           FirstError(diagnostics));
  }

  void ValidateShaders() {
    const std::vector<Verdict> verdicts = oracle_.Validate(shaders_);
    for (size_t i = 0; i < shaders_.size(); ++i) entries_[shader_owners_[i]].Merge(verdicts.at(i));
  }

  void RunJobs() {
    const std::vector<Readback> readbacks = oracle_.Run(jobs_);
    for (size_t i = 0; i < jobs_.size(); ++i) {
      Entry& entry = entries_[job_owners_[i]];
      const Readback& readback = readbacks.at(i);
      entry.Merge(readback.verdict);
      if (!readback.verdict.passed()) continue;
      const Scene& scene = jobs_[i].scene;
      for (const Expectation& expectation : entry.test.expectations) {
        const Buffer* buffer = scene.FindBuffer(expectation.point);
        entry.Merge(buffer ? CheckExpectation(expectation,
                                              readback.buffers.at(buffer - scene.buffers.data()))
                           : Verdict::Failed("the case checks a buffer that it lacks"));
      }
    }
  }

  const CheckSettings& settings_;
  Oracle& oracle_;
  std::vector<Entry> entries_;
  std::vector<Shader> shaders_;
  std::vector<size_t> shader_owners_;  // Indices into `entries_`.
  std::vector<Job> jobs_;
  std::vector<size_t> job_owners_;
};

}  // namespace

std::vector<std::optional<Verdict>> CheckCases(std::span<const RawCase> cases,
                                               const CheckSettings& settings, Oracle& oracle) {
  Batch batch(settings, oracle);
  for (const RawCase& raw : cases) batch.Add(raw);
  return batch.Finish();
}

}  // namespace umber::test
