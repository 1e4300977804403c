// SPDX-License-Identifier: Apache-2.0
//
// WGSL through reflection, and the JSON and host code that are written from it.
#include "fuzzers/fuzzer.h"
#include "umber/host.h"
#include "umber/reflection.h"

namespace umber::fuzz {

const bool kReadsWgsl = true;

void Fuzz(std::string_view input) {
  const Program program = Program::Parse(input, ParseOptionsFor(input));
  const Reflection reflection = Reflect(program);
  for (uint32_t i = 0; i < reflection.types.size(); ++i) {
    const TypeInfo& type = reflection.types[i];
    Require(!type.element || *type.element < i, "a type follows its element", type.name);
    for (const TypeInfo::Member& member : type.members) {
      Require(member.type < i, "a type follows its members", type.name);
      Require(member.offset + member.size <= type.size, "a member lies in its struct", type.name);
    }
  }
  for (const EntryPointInfo& entry_point : reflection.entry_points) {
    Require(reflection.functions.at(entry_point.function).name == entry_point.name,
            "an entry point names its function");
  }
  FormatReflectionJson(reflection);
  FormatDescriptorMap(reflection);

  HostOptions options = {.embed_code = input.size() % 2 == 0};
  options.options.memory_budget = kMemoryBudget;
  for (const auto generate : {GenerateIntegrationHeader, GenerateHostClass}) {
    const HostCode code = generate(program, options);
    CheckDiagnostics(code.ok, code.diagnostics, input);
  }
}

}  // namespace umber::fuzz
