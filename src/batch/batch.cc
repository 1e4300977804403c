// SPDX-License-Identifier: Apache-2.0

#include "src/batch/batch.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "src/api/compilation.h"

namespace umber {
namespace {

// A step of work is about the time to fill this many bytes of memory.
constexpr uint64_t kMemoryBytesPerStep = 6;
// Reading a byte of source can take as long as filling this many.
constexpr uint64_t kMemoryBytesPerSourceByte = 4;
constexpr size_t kMostFailures = 4;

// The analyses count their own steps, and most other work shows as memory. What does not is source
// that gives no code, and passes over all of the module's declarations.
WorkBudget WorkAfter(Compilation& compilation) {
  const ast::Module& module = ProgramAccess::ModuleOf(compilation.program);
  constexpr size_t kSpare = Compilation::kFirstBlock;
  uint64_t bytes = std::max(compilation.arena.bytes_reserved(), kSpare) - kSpare;
  bytes += module.declarations.size();
  if (compilation.lowered != nullptr) {
    for (const ast::Function* copy : compilation.lowered->functions) {
      if (copy->generated) continue;
      const Span body = module.ordered[copy->order]->As<ast::Function>().body->span;
      bytes += kMemoryBytesPerSourceByte * module.sources.TextOf(body).size();
    }
  }
  WorkBudget work = compilation.arena.work();
  work.Spend(bytes / kMemoryBytesPerStep);
  return work;
}

}  // namespace

Outputs GenerateEach(const Program& program, const Options& options, OtherWriter write) {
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
    const Output& output = all.outputs[i] = batch.Generate(name, write);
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

Batch::Batch(const Program& program, const Options& options, WorkBudget work)
    : program_(program), options_(options), work_(work) {
  work_.limit = std::max<uint64_t>(work_.limit, options.memory_budget / kMemoryBytesPerStep);
}

Output Batch::Generate(std::string_view entry_point, OtherWriter write) {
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
  Compilation compilation(program_, options_);
  compilation.write = write;
  compilation.arena.work() = work_;
  Output output = compilation.Run();
  work_ = WorkAfter(compilation);
  exhausted_ = compilation.failure != Failure::kNone && compilation.failure != Failure::kReported;
  output_bytes_ += output.text.size() + sizeof(uint32_t) * output.spirv.size();
  if (output_bytes_ > limits::kOutputBytes) {
    return give_up("output-size",
                   "the code of all the entry points passes the output size limit of {} MiB; "
                   "choose one",
                   limits::kOutputBytes >> 20);
  }
  return output;
}

Outputs GenerateAll(const Program& program, const Options& options) {
  return FromValidProgram<Outputs>(program, [&] { return GenerateEach(program, options); });
}

}  // namespace umber
