// SPDX-License-Identifier: Apache-2.0
//
// Loops that get a counter, and workgroups that are too large. Both are read off the lowered form,
// so that they agree with the generated code.
#include <algorithm>
#include <array>

#include "src/api/compilation.h"
#include "src/lint/lints.h"
#include "src/transform/lowered.h"

namespace umber::lint {
namespace {

// WebGPU's default limits.
constexpr std::array<uint32_t, 3> kMostSize = {256, 256, 64};
constexpr uint64_t kMostInvocations = 256;
constexpr uint64_t kMostWorkgroupBytes = 16384;

// Each is lowered on its own, so this keeps the time linear in the size of the module.
constexpr size_t kMostEntryPoints = 64;

void FindCountedLoops(const ast::Statement* statement, std::vector<Span>& spans) {
  if (statement == nullptr) return;
  if (const auto* block = statement->If<ast::Block>()) {
    for (const ast::Statement* each : block->statements) FindCountedLoops(each, spans);
  } else if (const auto* branch = statement->If<ast::IfElse>()) {
    FindCountedLoops(branch->body, spans);
    FindCountedLoops(branch->otherwise, spans);
  } else if (const auto* choice = statement->If<ast::Switch>()) {
    for (const ast::Clause& clause : choice->clauses) FindCountedLoops(clause.body, spans);
  } else if (const auto* loop = statement->If<ast::Loop>()) {
    const bool ends = loop->termination == ast::Termination::kFinite ||
                      (loop->termination == ast::Termination::kFiniteUnlessLimitIsLast &&
                       loop->condition != nullptr);
    if (!ends) spans.push_back(loop->span);
    FindCountedLoops(loop->body, spans);
    FindCountedLoops(loop->continuing, spans);
  }
}

}  // namespace

LoweredFacts LowerEntryPoints(const Program& program) {
  const ast::Module& module = ProgramAccess::ModuleOf(program);
  Options options;
  options.disable_loop_bounds = true;  // So the loops stay as the analysis found them.
  for (const ast::ModuleVariable* variable : module.overrides) {
    if (variable->initializer != nullptr) continue;
    // The least that a size can be.
    options.overrides.push_back({variable->has_explicit_id ? std::to_string(variable->override_id)
                                                           : std::string(variable->name),
                                 1});
  }

  LoweredFacts facts;
  for (const ast::Function* function :
       module.entry_points.first(std::min(module.entry_points.size(), kMostEntryPoints))) {
    options.entry_point = function->name;
    Compilation compilation(program, options);
    compilation.write = [](const writer::Job&) {};
    if (!compilation.Run().ok) continue;  // It is for `Generate` to say why.
    const transform::Lowered& lowered = *compilation.lowered;
    for (const ast::Function* each : lowered.functions.list())
      FindCountedLoops(each->body, facts.counted_loops);
    const auto [x, y, z] = lowered.workgroup_size;
    facts.workgroups.push_back({function, {x, y, z}, lowered.workgroup_memory_size});
  }
  std::ranges::sort(facts.counted_loops, {}, &Span::begin);
  const auto repeats = std::ranges::unique(facts.counted_loops, {}, &Span::begin);
  facts.counted_loops.erase(repeats.begin(), repeats.end());
  return facts;
}

void ReportLoweredFacts(const Linter& linter, const LoweredFacts& facts) {
  for (const Span span : facts.counted_loops) {
    linter
        .Warn(Rule::kLoop, span, "this loop is not known to end, so it gets a counter at run time")
        .Note(kNowhere, "a loop needs none if it steps an integer by one towards a limit");
  }
  for (const auto& [function, size, bytes] : facts.workgroups) {
    const auto check = [&, name = function->name, span = function->span](
                           uint64_t value, uint64_t limit, const char* what,
                           const char* limit_name) {
      if (value <= limit) return true;
      linter.Warn(Rule::kWorkgroup, span, "'{}' has {} {}, but WebGPU's default for {} is {}", name,
                  value, what, limit_name, limit);
      return false;
    };
    if (check(size[0], kMostSize[0], "invocations along x", "maxComputeWorkgroupSizeX") &&
        check(size[1], kMostSize[1], "invocations along y", "maxComputeWorkgroupSizeY") &&
        check(size[2], kMostSize[2], "invocations along z", "maxComputeWorkgroupSizeZ")) {
      check(uint64_t{size[0]} * size[1] * size[2], kMostInvocations, "invocations",
            "maxComputeInvocationsPerWorkgroup");
    }
    check(bytes, kMostWorkgroupBytes, "bytes of workgroup memory",
          "maxComputeWorkgroupStorageSize");
  }
}

}  // namespace umber::lint
