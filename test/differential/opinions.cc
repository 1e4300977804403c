// SPDX-License-Identifier: Apache-2.0
//
// Umber and the peer judge the same text. Its `enable`s are first respelled for the peer.
#include "test/differential/opinions.h"

#include <algorithm>
#include <cstdio>
#include <regex>
#include <set>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "test/differential/known_differences.h"
#include "test/differential/originals.h"
#include "test/harness/tally.h"
#include "test/harness/wgsl/peers.h"
#include "umber/program.h"

namespace umber::test {
namespace {

struct Peer {
  Dialect dialect;
  const char* preamble;
  const char* unknown_extensions;  // A regular expression for the names that it has no `enable` of.
  std::vector<Verdict> (*validate)(const std::vector<std::string>&);
  std::span<const KnownDifference> known_differences;
};

Peer PeerNamed(const std::string& name) {
  if (name == "tint") {
    return {Dialect::kWebGpu, "",
            R"(wgpu_\w+|shader_\w+|texture_atomic|view_instancing|draw_index|early_depth_test)",
            ValidateWithTint, DifferencesFromTint()};
  }
  // Umber's dialect implies what this preamble enables, as older releases of naga did.
  return {Dialect::kWgpu,
          "enable wgpu_binding_array, wgpu_ray_query, draw_index, primitive_index;\n",
          R"(chromium_\w+|shader_\w+|texture_atomic|view_instancing|early_depth_test|subgroups)",
          ValidateWithNaga, DifferencesFromNaga()};
}

std::string Respelled(const std::string& source, const Peer& peer) {
  const std::regex unknown(peer.unknown_extensions);
  std::string text = peer.preamble;
  for (const absl::string_view line : absl::StrSplit(source, '\n')) {
    if (!absl::StartsWith(line, "enable ")) {
      absl::StrAppend(&text, line, "\n");
      continue;
    }
    const absl::string_view list = line.substr(0, line.find(';')).substr(sizeof("enable"));
    for (const absl::string_view word :
         absl::StrSplit(list, absl::ByAnyChar(", "), absl::SkipEmpty())) {
      const std::string name(word == "subgroup_matrix" ? "chromium_experimental_subgroup_matrix"
                                                       : word);
      if (!std::regex_match(name, unknown)) absl::StrAppend(&text, "enable ", name, ";\n");
    }
  }
  return text;
}

Program ParseAs(const Peer& peer, const std::string& source) {
  return Program::Parse(source,
                        {.allowed_extensions = ExtensionSet::All(), .dialect = peer.dialect});
}

// A file test has many errors, and a verdict tells only of the first. So this adds the shader with
// none of the lines that Umber blames, and with each of them alone.
void AddEachErrorAlone(const std::string& source, const Peer& peer,
                       std::set<std::string>& shaders) {
  shaders.insert(source);
  const Program program = ParseAs(peer, source);
  std::set<uint32_t> blamed;
  for (const Diagnostic& diagnostic : program.diagnostics()) {
    if (diagnostic.severity == Severity::kError) blamed.insert(diagnostic.range.start.line);
  }
  const auto keeping = [&](uint32_t kept) {
    std::vector<absl::string_view> lines = absl::StrSplit(source, '\n');
    for (const uint32_t line : blamed) {
      if (line != kept && line != 0) lines.at(line - 1) = "";
    }
    return absl::StrJoin(lines, "\n");
  };
  if (blamed.empty() || !ParseAs(peer, keeping(0)).ok()) return;
  shaders.insert(keeping(0));
  for (const uint32_t line : blamed) shaders.insert(keeping(line));
}

Verdict CompareOpinion(const std::string& source, const Peer& peer, const Verdict& theirs) {
  if (theirs.skipped()) return theirs;
  const Program program = ParseAs(peer, source);
  if (program.ok() == theirs.passed()) return Verdict::Passed();
  std::string refusal = theirs.reason;
  if (!program.ok()) {
    const Diagnostic& error =
        *std::ranges::find(program.diagnostics(), Severity::kError, &Diagnostic::severity);
    refusal =
        absl::StrCat("Umber refuses it at line ", error.range.start.line, ": ", error.message);
  }
  for (const KnownDifference& known : peer.known_differences) {
    if (std::regex_search(refusal, std::regex(known.refusal)))
      return Verdict::Skipped(known.reason);
  }
  return Verdict::Failed(absl::StrCat("only ", refusal, "\n", source));
}

}  // namespace

int CompareOpinions(const std::string& name, uint64_t seed, size_t count,
                    const std::vector<std::string>& paths) {
  const Peer peer = PeerNamed(name);
  std::set<std::string> written;
  for (const std::string& original : ReadOriginals(paths)) {
    AddEachErrorAlone(Respelled(original, peer), peer, written);
  }

  Tally tally;
  // Returns those that both accept.
  const auto compare = [&](const std::vector<std::string>& shaders, const char* kind) {
    const std::vector<Verdict> theirs = peer.validate(shaders);
    std::vector<std::string> valid;
    for (size_t i = 0; i < shaders.size(); ++i) {
      const Verdict verdict = CompareOpinion(shaders[i], peer, theirs.at(i));
      tally.Add(absl::StrCat(kind, " ", i), verdict);
      if (verdict.passed() && theirs[i].passed()) valid.push_back(shaders[i]);
    }
    std::printf("Both accept %zu of %zu %ss\n", valid.size(), shaders.size(), kind);
    return valid;
  };
  const std::vector<std::string> originals = compare({written.begin(), written.end()}, "original");
  if (originals.empty()) return tally.Finish();

  fuzz::Random random(seed);
  std::vector<std::string> mutants(count);
  for (std::string& mutant : mutants) mutant = AnyMutant(originals, peer.dialect, random);
  compare(mutants, "mutant");
  return tally.Finish();
}

}  // namespace umber::test
