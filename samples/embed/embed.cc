// SPDX-License-Identifier: Apache-2.0
//
// Parses a shader once, lists its resources, and makes SPIR-V for one pipeline.
#include <iostream>

#include "umber/generate.h"
#include "umber/reflection.h"

constexpr char kSource[] = R"(
  override width: u32;
  @group(1) @binding(2) var<storage, read_write> counts: array<u32>;
  @compute @workgroup_size(width)
  fn count(@builtin(global_invocation_id) id: vec3u) { counts[id.x] += 1; }
)";

int main() {
  const umber::Program program = umber::Program::Parse(kSource);
  std::cerr << umber::FormatDiagnostics(program.diagnostics(), "count.wgsl", kSource);
  if (!program.ok()) return 1;

  for (const umber::VariableInfo& variable : umber::Reflect(program).variables) {
    if (variable.binding)
      std::cout << variable.name << " in group " << variable.binding->group << '\n';
  }

  umber::Options options;
  options.entry_point = "count";
  options.overrides = {{"width", 32}};
  options.bindings = {{.source = {1, 2}, .target = {0, 0}}};
  const umber::Output output = umber::Generate(program, options);
  std::cerr << umber::FormatDiagnostics(output.diagnostics, "count.wgsl", kSource);
  if (!output.ok) return 1;

  std::cout << output.spirv.size() << " words of SPIR-V\n";
  return output.workgroup_size[0] == 32 && output.slots.at(0).target.group == 0 ? 0 : 1;
}
