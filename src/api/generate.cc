// SPDX-License-Identifier: Apache-2.0

#include "umber/generate.h"

#include <algorithm>
#include <utility>

#include "src/api/program_data.h"
#include "src/api/wgsl.h"
#include "src/base/diagnostics.h"
#include "src/base/out_of_memory.h"
#include "src/host/compiler.h"
#include "src/transform/lower.h"
#include "src/writer/writer.h"

namespace umber {
namespace {

constexpr size_t kFirstBlock = 32768;
// Reading a byte of source can take as long as filling this many of memory.
constexpr uint64_t kWorkPerSourceByte = 4;

// Null for a writer that is built out.
const writer::Backend* BackendOf(Target target) {
  switch (target) {
#ifndef UMBER_NO_SPIRV
    case Target::kSpirv: return &writer::kSpirv;
#endif
#ifndef UMBER_NO_MSL
    case Target::kMsl: return &writer::kMsl;
#endif
#ifndef UMBER_NO_HLSL
    case Target::kHlsl:
    case Target::kHlslFxc: return &writer::kHlsl;
#endif
#ifndef UMBER_NO_GLSL
    case Target::kGlsl: return &writer::kGlsl;
#endif
    default: return nullptr;
  }
}

const ast::Function* SelectEntryPoint(const Program& program, std::string_view name,
                                      Diagnostics& diagnostics) {
  const List<const ast::Function*> all = ProgramAccess::ModuleOf(program).entry_points;
  if (name.empty() && all.size() == 1) return all[0];
  if (const ast::Function* found = ProgramAccess::FindEntryPoint(program, name)) return found;

  const char* message = "the module has no entry point named '{}'";
  if (name.empty()) {
    message = all.empty() ? "the module has no entry point"
                          : "the module has several entry points, and none is chosen";
  }
  Report report = diagnostics.Error(kNowhere, "unknown-entry-point", message, name);
  for (const ast::Function* function : all) {
    report.Note(function->span, "'{}' is an entry point", function->name);
  }
  return nullptr;
}

void DescribeInterface(const transform::Lowered& lowered, Output& output) {
  output.stage = lowered.stage;
  output.workgroup_size = lowered.workgroup_size;
  output.subgroup_size = lowered.subgroup_size;
  output.workgroup_memory_size = lowered.workgroup_memory_size;
  output.immediate_size = lowered.immediate_size;
  output.hidden_values.assign(lowered.hidden_values.begin(), lowered.hidden_values.end());
  output.slots.reserve(lowered.resources.size());
  for (const transform::Resource& resource : lowered.resources) {
    output.slots.push_back(
        {resource.kind, resource.source, resource.sampler, resource.variable->binding, {}});
  }
  for (const ast::Variable* variable : lowered.variables) {
    if (variable->io == nullptr) continue;
    output.uses_invariant |= variable->io->invariant;
    output.uses_vertex_index |= variable->io->builtin == ast::BuiltinValue::kVertexIndex;
    output.uses_instance_index |= variable->io->builtin == ast::BuiltinValue::kInstanceIndex;
  }
}

// Returns the lowered program, or null after an error.
const transform::Lowered* LowerAndWrite(const Program& program, const Options& options,
                                        Arena& arena, Diagnostics& diagnostics, Output& output) {
  const writer::Backend* backend = BackendOf(options.target);
  if (backend == nullptr) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "this build of Umber has no writer for the target");
    return nullptr;
  }
  const transform::Capabilities capabilities = backend->capabilities(options, diagnostics);
  const ast::Function* entry_point = SelectEntryPoint(program, options.entry_point, diagnostics);
  if (diagnostics.has_errors()) return nullptr;

  const transform::Lowered* lowered =
      transform::Lower(ProgramAccess::ModuleOf(program), *entry_point, options, capabilities,
                       backend->order, arena, diagnostics);
  if (lowered == nullptr) return nullptr;
  DescribeInterface(*lowered, output);
  backend->write({*lowered, options, arena, diagnostics, output});
  return lowered;
}

void Print(const Program& program, const Options& options, Arena& arena, Diagnostics& diagnostics,
           Output& output) {
  const bool whole_module = options.entry_point.empty() && options.entry_point_name.empty();
  const ast::Function* entry_point =
      whole_module ? nullptr : SelectEntryPoint(program, options.entry_point, diagnostics);
  PrintWgsl(ProgramAccess::ModuleOf(program), entry_point, options, arena, diagnostics, output);
}

// Most work shows as memory. What does not is source that gives no code, and passes over all of the
// module's declarations. `lowered` is null for WGSL.
uint64_t WorkOf(const ast::Module& module, const transform::Lowered* lowered, const Arena& arena) {
  // Room that is mostly left untouched: the WGSL writer makes it for the whole source.
  const size_t spare = kFirstBlock + (lowered == nullptr ? module.source.size() : 0);
  uint64_t work = std::max(arena.bytes_reserved(), spare) - spare + module.declarations.size();
  if (lowered == nullptr) return work;
  for (const ast::Function* copy : lowered->functions) {
    if (copy->generated) continue;
    const Span body = module.ordered[copy->order]->As<ast::Function>().body->span;
    work += kWorkPerSourceByte * (body.end - body.begin);
  }
  return work;
}

Output Compile(const Program& program, const Options& options, uint64_t* work = nullptr) {
  Output output;
  if (!program.ok()) {
    output.diagnostics.assign(program.diagnostics().begin(), program.diagnostics().end());
    return output;
  }
  Arena arena(options.memory_budget, kFirstBlock);
  Diagnostics diagnostics;
  const bool is_wgsl = options.target == Target::kWgsl;
  const transform::Lowered* lowered = nullptr;
  const Failure failure = arena.Run([&] {
    if (is_wgsl) return Print(program, options, arena, diagnostics, output);
    lowered = LowerAndWrite(program, options, arena, diagnostics, output);
  });
  diagnostics.AddFailure(failure, arena);
  if (is_wgsl && !diagnostics.has_errors()) {
    CheckPrintedWgsl(ProgramAccess::ModuleOf(program), options, output.text, diagnostics);
  }

  if (diagnostics.has_errors()) output = {};
  output.ok = !diagnostics.has_errors();
  if (output.ok && work != nullptr)
    *work += WorkOf(ProgramAccess::ModuleOf(program), lowered, arena);
  output.diagnostics = diagnostics.Finish(program.source());
  return output;
}

}  // namespace

const ast::Module& host::ModuleOf(const Program& program) {
  return ProgramAccess::ModuleOf(program);
}

Output host::GenerateAndCount(const Program& program, const Options& options, uint64_t& work) {
  return Compile(program, options, &work);
}

Output Generate(const Program& program, const Options& options) {
  return GuardMemory([&] { return Compile(program, options); }, OutOfMemoryResult<Output>);
}

}  // namespace umber
