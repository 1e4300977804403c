// SPDX-License-Identifier: Apache-2.0
#include "test/differential/mutants.h"

#include <algorithm>
#include <cstdio>
#include <functional>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "fuzzers/mutator.h"
#include "nlohmann/json.hpp"
#include "src/api/program_data.h"
#include "src/ast/parts.h"
#include "test/differential/originals.h"
#include "test/harness/device_limits.h"
#include "test/harness/tally.h"
#include "test/harness/wgsl/peers.h"
#include "umber/program.h"
#include "umber/reflection.h"

namespace umber::test {
namespace {

constexpr size_t kMutantBatch = 2000;

// Validators also hold a shader to a device's limits, which are the host's to check.
bool FitsDevice(const Program& program, const EntryPointInfo& entry) {
  constexpr uint32_t kLocations = 8;
  const auto fits = [](const InterfaceInfo& io) { return io.location.value_or(0) < kLocations; };
  const Output output = Generate(program, {.entry_point = entry.name});
  if (!output.ok) return output.diagnostics.front().code == "internal-error";
  return WithinDeviceLimits(output) && std::ranges::all_of(entry.inputs, fits) &&
         std::ranges::all_of(entry.outputs, fits);
}

// WGSL promises only this many bytes of private variables, and of a function's. A target may have
// to spell out each element of more, and its compiler may then take minutes.
constexpr uint64_t kMostVariableBytes = 8192;

bool HasHugeValue(const ast::Expression* expression) {
  const bool is_own = !expression->IsPlace() || expression->space == ast::AddressSpace::kPrivate;
  bool huge = is_own && expression->type != nullptr && expression->type->size > kMostVariableBytes;
  ForEachChild(*expression, [&](const ast::Expression* operand) { huge |= HasHugeValue(operand); });
  return huge;
}

bool HasHugeValue(const ast::Statement* statement) {
  const auto* declare = statement->If<ast::Declare>();
  bool huge = declare != nullptr && declare->variable->type->size > kMostVariableBytes;
  ForEachPart(*statement, [&](const auto* part) { huge |= HasHugeValue(part); });
  return huge;
}

bool HasHugeValue(const Program& program) {
  return std::ranges::any_of(ProgramAccess::ModuleOf(program).declarations,
                             [](const ast::Declaration* declaration) {
                               return declaration->kind == ast::DeclarationKind::kFunction &&
                                      HasHugeValue(declaration->As<ast::Function>().body);
                             });
}

bool CanBeCompiled(const std::string& source) {
  const Program program = Program::Parse(source);
  if (!program.ok() || HasHugeValue(program)) return false;
  const std::vector<EntryPointInfo> entries = Reflect(program).entry_points;
  return !entries.empty() && std::ranges::all_of(entries, [&](const EntryPointInfo& entry) {
    return FitsDevice(program, entry);
  });
}

// Validators are slow, so each mutant gathers many changes.
std::string ValidMutant(const std::vector<std::string>& originals, fuzz::Random& random) {
  constexpr int kAttempts = 24;
  constexpr size_t kMostBytes = 16384;
  std::string mutant = random.Pick(originals);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    std::string changed =
        random.OneIn(6) ? fuzz::Graft(mutant, random.Pick(originals), Dialect::kWebGpu, random)
                        : fuzz::Mutate(mutant, Dialect::kWebGpu, random);
    if (changed.size() <= kMostBytes && CanBeCompiled(changed)) mutant = std::move(changed);
  }
  return mutant;
}

// A departure of docs/language.md that mutants often meet: Tint refuses the module, and Umber
// the pipeline.
bool BothRefuseHugeWorkgroup(const Program& program, const Verdict& tint) {
  return absl::StrContains(tint.reason, "total workgroup grid size") &&
         std::ranges::any_of(program.entry_points(), [&](const EntryPoint& entry) {
           const Output output = Generate(program, {.entry_point = std::string(entry.name)});
           return !output.ok && output.diagnostics.front().code == "workgroup-size-limit";
         });
}

Verdict CompareVerdict(const std::string& source, const Verdict& tint) {
  if (tint.skipped()) return tint;
  const Program program = Program::Parse(source);
  if (program.ok() == tint.passed()) return Verdict::Passed();
  if (program.ok() && BothRefuseHugeWorkgroup(program, tint)) {
    return Verdict::Skipped(
        "Tint refuses a huge workgroup with the module, Umber with the pipeline");
  }
  const std::string refusal =
      program.ok()
          ? tint.reason
          : "Umber refuses it: " + FormatDiagnostics(program.diagnostics(), "mutant", source);
  return Verdict::Failed(absl::StrCat("only ", refusal, "\n", source));
}

}  // namespace

int CompareVerdicts(uint64_t seed, size_t count, const std::vector<std::string>& paths) {
  const std::vector<std::string> originals = ReadOriginals(paths);
  fuzz::Random random(seed);
  Tally tally;
  std::ptrdiff_t valid = 0;
  for (size_t done = 0; done < count; done += kMutantBatch) {
    std::vector<std::string> mutants(std::min(kMutantBatch, count - done));
    for (std::string& mutant : mutants) mutant = AnyMutant(originals, Dialect::kWebGpu, random);
    const std::vector<Verdict> tint = ValidateWithTint(mutants);
    valid += std::ranges::count_if(tint, &Verdict::passed);
    for (size_t i = 0; i < mutants.size(); ++i) {
      tally.Add(absl::StrCat("mutant ", done + i), CompareVerdict(mutants[i], tint.at(i)));
    }
  }
  std::printf("Tint accepts %td of the mutants\n", valid);
  return tally.Finish();
}

int PrintValidMutants(uint64_t seed, size_t count, const std::vector<std::string>& paths) {
  std::vector<std::string> originals = ReadOriginals(paths);
  std::erase_if(originals, std::not_fn(CanBeCompiled));
  if (originals.empty()) throw std::runtime_error("no shader is valid and has an entry point");
  for (uint64_t own = seed; own < seed + count; ++own) {
    fuzz::Random random(own);
    // Each is known to give SPIR-V, so another target may only find it `unsupported`.
    const nlohmann::json test = {{"id", absl::StrCat("mutant-", own)},
                                 {"source", ValidMutant(originals, random)},
                                 {"targets", nlohmann::json::array({"spirv"})}};
    std::puts(test.dump().c_str());
  }
  return 0;
}

}  // namespace umber::test
