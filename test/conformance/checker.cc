// SPDX-License-Identifier: Apache-2.0
#include "test/conformance/checker.h"

#include <algorithm>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "test/harness/device_limits.h"
#include "test/harness/refusals.h"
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

// Whether the errors blame the module, and not the compiler or the machine.
bool BlamesModule(Diagnostics diagnostics) {
  return First(diagnostics, Severity::kError) != nullptr &&
         std::ranges::none_of(diagnostics, [](const Diagnostic& diagnostic) {
           return diagnostic.code == "internal-error" || diagnostic.code == "out-of-memory" ||
                  diagnostic.code == "memory-budget";
         });
}

bool Lists(const std::vector<std::string>& targets, Target target) {
  if (target == Target::kWgsl) return true;
  std::string_view name = "hlsl";
  if (target == Target::kSpirv) name = "spirv";
  if (target == Target::kMsl) name = "msl";
  if (target == Target::kGlsl) name = "glsl";
  return std::ranges::find(targets, name) != targets.end();
}

bool MayBeUnsupported(const Case& test, Target target, Oracle::Coverage coverage) {
  if (coverage == Oracle::Coverage::kOldDialect) return true;
  return test.targets ? !Lists(*test.targets, target) : coverage == Oracle::Coverage::kMost;
}

Verdict CheckModule(const Case& test, const Program& program) {
  const Diagnostics diagnostics = program.diagnostics();
  if (test.valid.value_or(true)) {
    if (!program.ok()) return Verdict::Failed("refused a valid module: " + FirstError(diagnostics));
    if (test.warns && !First(diagnostics, Severity::kWarning)) return Verdict::Failed("no warning");
    return Verdict::Passed();
  }
  if (program.ok()) return Verdict::Failed("accepted an invalid module");
  if (!BlamesModule(diagnostics) ||
      (test.error_line != 0 &&
       First(diagnostics, Severity::kError)->range.start.line != test.error_line)) {
    return Verdict::Failed("refused for the wrong reason: " + FirstError(diagnostics));
  }
  return Verdict::Passed();
}

Verdict CheckPipeline(bool valid, const Output& output) {
  if (!output.ok && (valid || !PipelineCreationError(output))) {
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
    // A failure outweighs a skip, a skip a refusal, and a refusal a pass.
    void Merge(Verdict next) {
      if (!verdict || next.kind > verdict->kind) verdict = std::move(next);
    }

    Case test;
    std::optional<Verdict> verdict;
    std::string generated;
  };

  void Compile(Entry& entry) {
    const Case& test = entry.test;
    const bool validating = settings_.mode == Mode::kValidate;
    if (settings_.mode == Mode::kExecute && !test.dispatch && !test.expects_verdict_only) {
      return entry.Merge(Verdict::Failed("the case has no dispatch to run"));
    }
    if (!validating && test.valid == false && !test.expects_verdict_only) return;

    // The verdicts of the validation corpus are those of a browser.
    const Program program = Program::Parse(
        test.source,
        {.allowed_extensions = validating ? ExtensionSet::Default() : ExtensionSet::All()});
    entry.Merge(CheckModule(test, program));
    if (!program.ok() || entry.verdict->failed()) return;

    if (validating) {
      if (settings_.pipelines && test.pipeline_valid) {
        const Shader shader = Generate(entry, program, test.entry_point);
        entry.Merge(CheckPipeline(*test.pipeline_valid, shader.output));
      }
    } else if (!test.entry_point.empty()) {
      Submit(entry, Generate(entry, program, test.entry_point));
    } else if (program.entry_points().empty()) {
      entry.Merge(Verdict::Skipped("the module has no entry point"));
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
    const Output& output = shader.output;
    const std::optional<std::string> feature = UnsupportedFeature(output);
    if (feature && MayBeUnsupported(test, shader.options.target, oracle_.coverage())) {
      return Verdict::Refused(*feature);
    }
    // A case about the module's verdict does not promise that a pipeline can be made of it.
    const bool may_lack_pipeline = test.valid && test.pipeline_valid != true;
    const std::optional<std::string> code = PipelineCreationError(output);
    if (code && may_lack_pipeline) return Verdict::Refused("no pipeline can be made: " + *code);
    return Verdict::Failed("refused " + shader.options.entry_point + ": " +
                           FirstError(output.diagnostics));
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
