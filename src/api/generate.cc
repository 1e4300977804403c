// SPDX-License-Identifier: Apache-2.0

#include "umber/generate.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "src/api/batch.h"
#include "src/api/program_data.h"
#include "src/api/wgsl.h"
#include "src/base/diagnostics.h"
#include "src/base/out_of_memory.h"
#include "src/transform/lower.h"
#include "src/writer/dump/dump.h"
#include "src/writer/writer.h"

namespace umber {
namespace {

constexpr size_t kFirstBlock = 32768;
// A step of work is about the time to fill this many bytes of memory.
constexpr uint64_t kMemoryBytesPerStep = 6;
// Reading a byte of source can take as long as filling this many.
constexpr uint64_t kMemoryBytesPerSourceByte = 4;
constexpr size_t kMostFailures = 4;

// Null for a writer that is built out.
const writer::Backend* BackendOf(Target target) {
  switch (target) {
#ifndef UMBER_NO_SPIRV
    case Target::kSpirv: return &writer::kSpirv;
#endif
#ifndef UMBER_NO_MSL
    case Target::kMsl: return &writer::kMsl;
#endif
#ifndef UMBER_NO_HLSL
    case Target::kHlsl:
    case Target::kHlslFxc: return &writer::kHlsl;
#endif
#ifndef UMBER_NO_GLSL
    case Target::kGlsl: return &writer::kGlsl;
#endif
    default: return nullptr;
  }
}

void DescribeInterface(const transform::Lowered& lowered, Output& output) {
  output.stage = lowered.stage;
  output.workgroup_size = lowered.workgroup_size;
  output.subgroup_size = lowered.subgroup_size;
  output.workgroup_memory_size = lowered.workgroup_memory_size;
  output.immediate_size = lowered.immediate_size;
  output.hidden_values.assign(lowered.hidden_values.begin(), lowered.hidden_values.end());
  output.slots.reserve(lowered.resources.size());
  for (const transform::Resource& resource : lowered.resources) {
    output.slots.push_back(
        {resource.kind, resource.source, resource.sampler, resource.variable->binding, {}});
  }
  for (const ast::Variable* variable : lowered.variables) {
    if (variable->io == nullptr) continue;
    output.uses_invariant |= variable->io->invariant;
    output.uses_vertex_index |= variable->io->builtin == ast::BuiltinValue::kVertexIndex;
    output.uses_instance_index |= variable->io->builtin == ast::BuiltinValue::kInstanceIndex;
  }
}

void CheckStepName(std::string_view name, transform::Order order, Diagnostics& diagnostics) {
  if (std::ranges::count(order, name, &transform::Step::name) != 0) return;
  const auto names = [&](Formatter& out) {
    for (const transform::Step& step : order) out << (&step == &order[0] ? "" : ", ") << step.name;
  };
  diagnostics.Error(kNowhere, "invalid-option", "the target has no transform named '{}'", name)
      .Note(kNowhere, "its transforms are {}", names);
}

// Takes one entry point, or a module as WGSL, from a valid program to its output.
class Compilation {
 public:
  Compilation(const Program& program, const Options& options, WorkBudget work = {})
      : program_(program),
        module_(ProgramAccess::ModuleOf(program)),
        options_(options),
        arena_(options.memory_budget, kFirstBlock) {
    arena_.work() = work;
  }

  // With `dump_after`, it gives the lowered tree in place of code. An empty name means the last.
  Output Run(std::optional<std::string_view> dump_after = std::nullopt) {
    Output output;
    failure_ = arena_.Run([&] {
      if (options_.target == Target::kWgsl && !dump_after) return Print(output);
      LowerAndWrite(dump_after, output);
    });
    diagnostics_.AddFailure(failure_, arena_);
    if (diagnostics_.has_errors()) output = {};
    output.ok = !diagnostics_.has_errors();
    output.diagnostics = diagnostics_.Finish(module_.sources);
    return output;
  }

  bool ran_out() const { return failure_ != Failure::kNone && failure_ != Failure::kReported; }

  // The analyses count their own steps, and most other work shows as memory. What does not is
  // source that gives no code, and passes over all of the module's declarations.
  WorkBudget WorkAfterwards() {
    uint64_t bytes = std::max(arena_.bytes_reserved(), kFirstBlock) - kFirstBlock;
    bytes += module_.declarations.size();
    if (lowered_ != nullptr) {
      for (const ast::Function* copy : lowered_->functions) {
        if (copy->generated) continue;
        const Span body = module_.ordered[copy->order]->As<ast::Function>().body->span;
        bytes += kMemoryBytesPerSourceByte * module_.sources.TextOf(body).size();
      }
    }
    WorkBudget work = arena_.work();
    work.Spend(bytes / kMemoryBytesPerStep);
    return work;
  }

 private:
  const ast::Function* SelectEntryPoint() {
    return ProgramAccess::SelectEntryPoint(program_, options_.entry_point, diagnostics_);
  }

  void LowerAndWrite(std::optional<std::string_view> dump_after, Output& output) {
    const writer::Backend* backend = BackendOf(options_.target);
    if (backend == nullptr) {
      diagnostics_.Error(kNowhere, "invalid-option",
                         options_.target == Target::kWgsl
                             ? "WGSL output is not lowered; choose another target"
                             : "this build of Umber has no writer for the target");
      return;
    }
    const transform::Capabilities capabilities = backend->capabilities(options_, diagnostics_);
    const ast::Function* entry_point = SelectEntryPoint();
    const std::string_view stop_after = dump_after.value_or(std::string_view());
    if (!stop_after.empty()) CheckStepName(stop_after, backend->order, diagnostics_);
    if (diagnostics_.has_errors()) return;

    lowered_ = transform::Lower(module_, *entry_point, options_, capabilities, backend->order,
                                arena_, diagnostics_, stop_after);
    if (lowered_ == nullptr) return;
    DescribeInterface(*lowered_, output);
    const auto write = dump_after ? writer::DumpLowered : backend->write;
    write({*lowered_, options_, arena_, diagnostics_, output});
  }

  void Print(Output& output) {
    const bool whole_module = options_.entry_point.empty() && options_.entry_point_name.empty();
    PrintWgsl(module_, whole_module ? nullptr : SelectEntryPoint(), options_, arena_, diagnostics_,
              output);
  }

  const Program& program_;
  const ast::Module& module_;
  const Options& options_;
  Arena arena_;
  Diagnostics diagnostics_;
  Failure failure_ = Failure::kNone;
  const transform::Lowered* lowered_ = nullptr;
};

Outputs GenerateEach(const Program& program, const Options& options) {
  const List<const ast::Function*> entry_points = ProgramAccess::ModuleOf(program).entry_points;
  const std::string_view chosen = options.entry_point;
  Outputs all = {.ok = true, .outputs = std::vector<Output>(entry_points.size())};
  if (chosen.empty() ? entry_points.empty() : !ProgramAccess::FindEntryPoint(program, chosen)) {
    Arena arena;
    all.ok = false;
    all.diagnostics = Collect(arena, ProgramAccess::ModuleOf(program).sources, [&](auto& errors) {
      ProgramAccess::SelectEntryPoint(program, chosen, errors);
    });
    return all;
  }

  Batch batch(program, options);
  size_t failures = 0;
  // Entry points that share code share its faults.
  std::set<std::tuple<std::string, uint32_t, std::string>> seen;
  for (size_t i = 0; i < entry_points.size(); ++i) {
    const std::string_view name = entry_points[i]->name;
    if (!chosen.empty() && name != chosen) continue;
    if (failures == kMostFailures || batch.exhausted()) {
      all.diagnostics.push_back(
          {Severity::kInfo, "diagnostic-limit",
           FormatString("the entry points from '{}' on were not tried", name)});
      break;
    }
    const Output& output = all.outputs[i] = batch.Generate(name);
    if (!output.ok) ++failures;
    for (const Diagnostic& diagnostic : output.diagnostics) {
      if (seen.emplace(diagnostic.file, diagnostic.range.start.offset, diagnostic.message).second) {
        all.diagnostics.push_back(diagnostic);
      }
    }
  }
  all.ok = failures == 0;
  return all;
}

// Calls `work` if the program is valid, and otherwise gives its diagnostics.
template <typename Result, typename Work>
Result FromValidProgram(const Program& program, Work work) {
  const auto checked = [&]() -> Result {
    if (program.ok()) return work();
    return {.diagnostics = {program.diagnostics().begin(), program.diagnostics().end()}};
  };
  return GuardMemory(checked, OutOfMemoryResult<Result>);
}

}  // namespace

Batch::Batch(const Program& program, const Options& options, WorkBudget work)
    : program_(program), options_(options), work_(work) {
  work_.limit = std::max<uint64_t>(work_.limit, options.memory_budget / kMemoryBytesPerStep);
}

Output Batch::Generate(std::string_view entry_point) {
  const auto give_up = [&](const char* code, const char* message, uint64_t limit) {
    exhausted_ = true;
    return Output{.diagnostics = {{Severity::kError, code, FormatString(message, limit)}}};
  };
  // An entry point is begun only while some work is left, so the last one may pass the limit.
  if (!work_.ok()) {
    return give_up("analysis-limit",
                   "compiling all the entry points passes the work limit of {} steps; choose one, "
                   "or raise the memory budget",
                   work_.limit);
  }
  options_.entry_point = entry_point;
  Compilation compilation(program_, options_, work_);
  Output output = compilation.Run();
  work_ = compilation.WorkAfterwards();
  exhausted_ = compilation.ran_out();
  output_bytes_ += output.text.size() + sizeof(uint32_t) * output.spirv.size();
  if (output_bytes_ > limits::kOutputBytes) {
    return give_up("output-size",
                   "the code of all the entry points passes the output size limit of {} MiB; "
                   "choose one",
                   limits::kOutputBytes >> 20);
  }
  return output;
}

Output Generate(const Program& program, const Options& options) {
  return FromValidProgram<Output>(program, [&] { return Compilation(program, options).Run(); });
}

Outputs GenerateAll(const Program& program, const Options& options) {
  return FromValidProgram<Outputs>(program, [&] { return GenerateEach(program, options); });
}

Output DumpLowered(const Program& program, const Options& options, std::string_view stop_after) {
  return FromValidProgram<Output>(program,
                                  [&] { return Compilation(program, options).Run(stop_after); });
}

}  // namespace umber
