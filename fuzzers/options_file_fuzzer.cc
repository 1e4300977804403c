// SPDX-License-Identifier: Apache-2.0
//
// Any bytes as an options file.
#include <string>

#include "fuzzers/fuzzer.h"
#include "umber/named_options.h"
#include "umber/options_file.h"

namespace umber::fuzz {

const bool kReadsWgsl = false;

void Fuzz(std::string_view input) {
  const OptionsFile file = ReadOptionsJson(input);
  Require(file.ok == file.diagnostics.empty(), "a failure has a diagnostic");
  // The first reading settles what one option implies for another.
  const OptionsFile first = ReadOptionsJson(OptionsToJson(file.options));
  const std::string printed = OptionsToJson(first.options);
  Require(first.ok && OptionsToJson(ReadOptionsJson(printed).options) == printed,
          "printed options read back the same", printed);
}

}  // namespace umber::fuzz
