// SPDX-License-Identifier: Apache-2.0
#include "test/differential/originals.h"

#include <filesystem>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "fuzzers/mutator.h"
#include "nlohmann/json.hpp"
#include "test/harness/system.h"

namespace umber::test {

std::vector<std::string> ReadOriginals(const std::vector<std::string>& paths) {
  std::set<std::string> originals;
  const auto read = [&](const std::string& path) {
    const std::string text = ReadMaybeGzipped(path);
    if (path.ends_with(".jsonl") || path.ends_with(".jsonl.gz")) {
      for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipWhitespace())) {
        originals.insert(nlohmann::json::parse(line).at("source").get<std::string>());
      }
      return;
    }
    for (const absl::string_view part : absl::StrSplit(text, "\n//! case")) {
      originals.insert(absl::StrCat(part.data() == text.data() ? "" : "//", part));
    }
  };
  for (const std::string& path : paths) {
    if (!std::filesystem::is_directory(path)) {
      read(path);
      continue;
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
      if (entry.is_regular_file()) read(entry.path());
    }
  }
  return {originals.begin(), originals.end()};
}

std::string AnyMutant(const std::vector<std::string>& originals, Dialect dialect,
                      fuzz::Random& random) {
  const std::string original = random.Pick(originals);
  std::string mutant = original;
  if (random.OneIn(8)) mutant = fuzz::Graft(mutant, random.Pick(originals), dialect, random);
  // Few attempts, since some shaders have nothing to change.
  for (int attempt = 0; attempt < 8 && (mutant == original || random.OneIn(3)); ++attempt) {
    mutant = fuzz::Mutate(mutant, dialect, random);
  }
  return mutant;
}

}  // namespace umber::test
