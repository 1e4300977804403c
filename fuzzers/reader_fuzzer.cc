// SPDX-License-Identifier: Apache-2.0
//
// Any bytes as WGSL, through the lexer, the parser and the resolver.
#include "fuzzers/fuzzer.h"
#include "umber/program.h"

namespace umber::fuzz {

// Bytes that are changed blindly are what tests a reader.
const bool kReadsWgsl = false;

void Fuzz(std::string_view input) {
  const Program program = Program::Parse(input, ParseOptionsFor(input));
  CheckDiagnostics(program.ok(), program.diagnostics(), input);
  program.DumpAst();

  // Running out of memory may happen at any allocation.
  ParseOptions options = ParseOptionsFor(input);
  options.memory_budget = input.size() * 13;
  const Program starved = Program::Parse(input, options);
  CheckDiagnostics(starved.ok(), starved.diagnostics(), input);
  Require(program.ok() || !starved.ok(), "less memory makes nothing valid");
}

}  // namespace umber::fuzz
