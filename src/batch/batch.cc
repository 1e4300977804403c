// SPDX-License-Identifier: Apache-2.0

#include "src/batch/batch.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "src/api/compilation.h"

namespace umber {
namespace {

// A step of work is about the time to fill this many bytes of memory.
constexpr uint64_t kMemoryBytesPerStep = 6;
// Reading a byte of source can take as long as filling this many.
constexpr uint64_t kMemoryBytesPerSourceByte = 4;

// The work that fills no memory: source that gives no code, and passes over all declarations.
uint64_t StepsToRead(const Compilation& compilation) {
  const ast::Module& module = ProgramAccess::ModuleOf(compilation.program);
  uint64_t bytes = module.declarations.size();
  if (compilation.lowered != nullptr) {
    for (const ast::Function* copy : compilation.lowered->functions) {
      if (copy->generated) continue;
      const Span body = module.ordered[copy->order]->As<ast::Function>().body->span;
      bytes += kMemoryBytesPerSourceByte * module.sources.TextOf(body).size();
    }
  }
  return bytes / kMemoryBytesPerStep;
}

}  // namespace

SharedWork::SharedWork(size_t memory_budget, WorkBudget spent) : work_(spent) {
  work_.limit = std::max<uint64_t>(work_.limit, memory_budget / kMemoryBytesPerStep);
}

Diagnostic SharedWork::Refusal() const {
  return {Severity::kError, "analysis-limit",
          FormatString("all the entry points together pass the work limit of {} steps; choose one, "
                       "or raise the memory budget",
                       work_.limit)};
}

// The analyses count their own steps, and most other work shows as memory.
void SharedWork::TakeBack(Arena& arena) {
  constexpr size_t kSpare = Compilation::kFirstBlock;
  const uint64_t bytes = std::max(arena.bytes_reserved(), kSpare) - kSpare;
  work_ = arena.work();
  work_.Spend(bytes / kMemoryBytesPerStep);
}

Outputs GenerateEach(const Program& program, const Options& options, OtherWriter other) {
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
    const Output& output = all.outputs[i] = batch.Generate(name, other);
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
    : program_(program), options_(options), work_(options.memory_budget, work) {}

Output Batch::Generate(std::string_view entry_point, OtherWriter other) {
  const auto give_up = [&](Diagnostic reason) {
    exhausted_ = true;
    return Output{.diagnostics = {std::move(reason)}};
  };
  if (!work_.ok()) return give_up(work_.Refusal());
  options_.entry_point = entry_point;
  Compilation compilation(program_, options_);
  compilation.write = other.write;
  compilation.stop_after = other.stop_after;
  work_.Lend(compilation.arena);
  Output output = compilation.Run();
  work_.TakeBack(compilation.arena);
  work_.Spend(StepsToRead(compilation));
  exhausted_ = compilation.failure != Failure::kNone && compilation.failure != Failure::kReported;
  output_bytes_ += output.text.size() + sizeof(uint32_t) * output.spirv.size();
  if (output_bytes_ > limits::kOutputBytes) {
    return give_up({Severity::kError, "output-size",
                    FormatString("the code of all the entry points passes the output size limit of "
                                 "{} MiB; choose one",
                                 limits::kOutputBytes >> 20)});
  }
  return output;
}

Outputs GenerateAll(const Program& program, const Options& options) {
  return FromValidProgram<Outputs>(program, [&] { return GenerateEach(program, options); });
}

}  // namespace umber
