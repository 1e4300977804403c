// SPDX-License-Identifier: Apache-2.0
#include "test/differential/verdicts.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "fuzzers/mutator.h"
#include "test/differential/score.h"
#include "test/harness/system.h"
#include "test/harness/tint.h"
#include "umber/program.h"

namespace umber::test {
namespace {

constexpr size_t kMutantBatch = 2000;

std::vector<std::string> ReadOriginals(const std::vector<std::string>& paths) {
  std::set<std::string> originals;
  for (const std::string& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      originals.insert(ReadFile(path).value());
      continue;
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      if (entry.is_regular_file()) originals.insert(ReadFile(entry.path()).value());
    }
  }
  return {originals.begin(), originals.end()};
}

std::string AnyMutant(const std::vector<std::string>& originals, fuzz::Random& random) {
  const std::string original = random.Pick(originals);
  std::string mutant = original;
  if (random.OneIn(8)) mutant = fuzz::Graft(mutant, random.Pick(originals), random);
  // Few attempts, since some shaders have nothing to change.
  for (int attempt = 0; attempt < 8 && (mutant == original || random.OneIn(3)); ++attempt) {
    mutant = fuzz::Mutate(mutant, random);
  }
  return mutant;
}

Verdict CompareVerdict(const std::string& source, const Verdict& tint) {
  if (tint.skipped()) return tint;
  const Program program = Program::Parse(source);
  if (program.ok() == tint.passed()) return Verdict::Passed();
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
  Score score;
  std::ptrdiff_t valid = 0;
  for (size_t done = 0; done < count; done += kMutantBatch) {
    std::vector<std::string> mutants(std::min(kMutantBatch, count - done));
    for (std::string& mutant : mutants) mutant = AnyMutant(originals, random);
    const std::vector<Verdict> tint = ValidateWithTint(mutants);
    valid += std::ranges::count_if(tint, &Verdict::passed);
    for (size_t i = 0; i < mutants.size(); ++i) {
      score.Add(absl::StrCat("mutant ", done + i), CompareVerdict(mutants[i], tint.at(i)));
    }
  }
  std::printf("Tint accepts %td of the mutants\n", valid);
  return score.Finish();
}

}  // namespace umber::test
