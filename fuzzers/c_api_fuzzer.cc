// SPDX-License-Identifier: Apache-2.0
//
// The C API. Each line of the input that reads `//PATH=VALUE` sets an option, and all of it is the
// source. LeakSanitizer checks the release functions.
#include <cstring>
#include <string>

#include "absl/strings/str_split.h"
#include "fuzzers/fuzzer.h"
#include "umber/umber_c.h"
#include "umber/umber_c_reflection.h"

namespace umber::fuzz {
namespace {

UmberOptions* OptionsIn(std::string_view input) {
  UmberOptions* options = umber_options_create();
  for (const absl::string_view line : absl::StrSplit(std::string(input), '\n')) {
    if (line.substr(0, 2) != "//") continue;
    const std::pair<std::string, std::string> setting =
        absl::StrSplit(line.substr(2), absl::MaxSplits('=', 1));
    const uint64_t before = umber_options_hash(options);
    const bool refused =
        umber_options_set(options, setting.first.c_str(), setting.second.c_str()) != nullptr;
    Require(!refused || umber_options_hash(options) == before, "a refused option changes nothing");
  }
  umber_options_set(options, "memory_budget", std::to_string(kMemoryBudget).c_str());
  umber_string_release(umber_options_to_json(options));
  return options;
}

void UseAndRelease(UmberProgram* program, const UmberOptions* options) {
  const UmberOutput* output = umber_generate(program, options);
  const UmberReflection* reflection = umber_reflect(program);
  umber_program_release(program);
  Require(std::strlen(output->text) == output->text_size, "generated text holds no NUL");
  Require(output->ok || output->diagnostics->count != 0, "a failure has a diagnostic");
  for (size_t i = 0; i < output->diagnostics->count; ++i) {
    const UmberDiagnostic& diagnostic = *output->diagnostics->items[i];
    Require(std::strcmp(diagnostic.code, "internal-error") != 0, "no input is an internal error",
            diagnostic.message);
  }
  umber_string_release(
      umber_diagnostics_format(output->diagnostics, "input", UMBER_DIAGNOSTIC_STYLE_PLAIN));
  umber_output_release(output);
  umber_reflection_release(reflection);
}

}  // namespace

const bool kReadsWgsl = false;

void Fuzz(std::string_view input) {
  UmberOptions* options = OptionsIn(input);
  UmberProgram* program = umber_program_parse(input.data(), input.size(), options);
  UseAndRelease(umber_program_rename_all(program), options);
  UseAndRelease(umber_program_single_entry_point(program, "main"), options);
  UseAndRelease(umber_program_substitute_overrides(program, options), options);
  UseAndRelease(umber_program_remap_bindings(program, options), options);
  UseAndRelease(program, options);
  umber_options_release(options);
}

}  // namespace umber::fuzz
