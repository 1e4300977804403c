// SPDX-License-Identifier: Apache-2.0
//
// SPIR-V modules through the reader. What it accepts must print as valid WGSL, and compile. It has
// a mutator of its own, and so its own entry points.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

#include "fuzzers/spirv_mutator.h"
#include "umber/generate.h"
#include "umber/spirv_reader.h"

namespace umber::fuzz {
namespace {

std::vector<uint32_t> WordsOfInput(const uint8_t* data, size_t size) {
  std::vector<uint32_t> words(size / sizeof(uint32_t));
  if (!words.empty()) std::memcpy(words.data(), data, words.size() * sizeof(uint32_t));
  return words;
}

void Promise(bool holds, const char* promise, std::span<const Diagnostic> diagnostics) {
  if (holds) return;
  std::fprintf(stderr, "BROKEN: %s\n%s\n", promise, FormatDiagnostics(diagnostics).c_str());
  std::abort();
}

void CheckResult(bool ok, std::span<const Diagnostic> all) {
  Promise(std::ranges::count(all, "internal-error", &Diagnostic::code) == 0,
          "no input is an internal error", all);
  Promise(ok == (std::ranges::count(all, Severity::kError, &Diagnostic::severity) == 0),
          "just the failures have an error", all);
  FormatDiagnostics(all, DiagnosticStyle::kJson);
}

void ReadModule(std::span<const uint32_t> words) {
  SpirvOptions options = {.parse = {.memory_budget = size_t{32} << 20}};
  // The generator's word, which the reader ignores, picks the options.
  if (words.size() > 2 && (words[2] & 1) != 0) {
    options.flip_y = true;
    options.push_constant_buffer = {7, 7};
    options.image_formats = {{{}, "rgba8unorm"}};
    options.depth_textures = {{0, 1}};
    options.spec_constants = {{0, 3}};
  }
  if (words.size() > 2 && (words[2] & 2) != 0)
    options.parse.allowed_extensions = ExtensionSet::All();
  const Program program = Program::FromSpirv(words, options);
  CheckResult(program.ok(), program.diagnostics());
  if (!program.ok()) return;
  const Program parsed =
      Program::Parse(program.source(), {.allowed_extensions = options.parse.allowed_extensions});
  Promise(parsed.ok(), "the WGSL is valid", parsed.diagnostics());
  const Outputs outputs = GenerateAll(program, {.target = Target::kSpirv});
  CheckResult(outputs.ok, outputs.diagnostics);
}

}  // namespace
}  // namespace umber::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  umber::fuzz::ReadModule(umber::fuzz::WordsOfInput(data, size));
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  umber::fuzz::Random random(seed);
  std::vector<uint32_t> words = umber::fuzz::WordsOfInput(data, size);
  if (random.OneIn(8) || !umber::fuzz::MutateSpirv(words, random) || words.size() * 4 > max_size) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  std::memcpy(data, words.data(), words.size() * 4);
  return words.size() * 4;
}
// NOLINTEND(readability-identifier-naming)
