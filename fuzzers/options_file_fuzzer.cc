// SPDX-License-Identifier: Apache-2.0
//
// Any bytes as the command line's options file.
#include <string>

#include "fuzzers/fuzzer.h"
#include "samples/cli/options_file.h"
#include "umber/named_options.h"

namespace umber::fuzz {

const bool kReadsWgsl = false;

void Fuzz(std::string_view input) {
  cli::Request request;
  try {
    cli::ApplyOptionsJson(input, "input", request);
  } catch (const cli::CallError&) {
    return;
  }
  // The first reading settles what one option implies for another.
  cli::Request first;
  cli::ApplyOptionsJson(OptionsToJson(request.options), "printed", first);
  const std::string printed = OptionsToJson(first.options);
  cli::Request second;
  cli::ApplyOptionsJson(printed, "printed", second);
  Require(OptionsToJson(second.options) == printed, "printed options read back the same", printed);
}

}  // namespace umber::fuzz
