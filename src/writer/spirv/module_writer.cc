// SPDX-License-Identifier: Apache-2.0
#include "src/writer/spirv/module_writer.h"

#include <algorithm>

namespace umber::writer::spirv {
namespace {

constexpr uint32_t kMaxIds = 0x3FFFFF;
// Below the limit of 65,535, so that the entry point can list them all after its name.
constexpr uint32_t kMaxModuleVariables = 32767;

// From the size of the source, which may hold far more than this entry point reaches.
size_t ExpectedWords(const transform::Lowered& lowered) {
  return std::min(size_t{lowered.source.sources.next_offset() / 2},
                  size_t{lowered.variable_count} * 64);
}

std::string_view EntryPointName(const Job& job) {
  if (!job.options.entry_point_name.empty()) return job.options.entry_point_name;
  const std::string_view name = job.lowered.source_entry_point->name;
  return job.options.rename_all || name.size() > Assembler::kMaxText ? "main" : name;
}

}  // namespace

ModuleWriter::ModuleWriter(const Job& job)
    : job_(job),
      lowered_(job.lowered),
      options_(job.options),
      version_(Needs(transform::Workaround::kVetoSpirv14) ? Version{1, 3} : options_.spirv_version),
      has_binding_arrays_(lowered_.source.used.Has(Extension::kSizedBindingArray)),
      vulkan_memory_model_(options_.vulkan_memory_model ||
                           (lowered_.stage == Stage::kCompute &&
                            lowered_.source.used.Has(Extension::kSubgroupMatrix))),
      out_(job.arena, options_, ExpectedWords(lowered_)),
      definitions_(job.arena, out_),
      variables_(job.arena.NewArray<VariableSlot>(lowered_.variable_count)),
      functions_(job.arena.NewArray<Id>(lowered_.function_count)),
      stack_(job.arena, 32),
      loaded_(job.arena),
      io_names_(job.arena) {}

void ModuleWriter::Refuse(Span span, std::string_view what, uint32_t limit) {
  job_.diagnostics.Error(span, "unsupported", "in SPIR-V, this needs more than {} {}", limit, what);
  job_.arena.Abandon(Failure::kReported);
}

void ModuleWriter::Write() {
  const Span entry_point = lowered_.source_entry_point->span;
  if (lowered_.variables.size() > kMaxModuleVariables) {
    Refuse(entry_point, "module variables", kMaxModuleVariables);
  }
  if (options_.debug_info) WriteSources();
  if (options_.spec_constants) WriteSpecConstants();
  for (const ast::ModuleVariable* variable : lowered_.variables) WriteVariable(*variable);
  WriteFunctions();
  DecorateCoherent();
  const std::string_view name = EntryPointName(job_);
  WriteEntryPoint(name);
  ListDeviceFeatures();

  if (out_.bound() > kMaxIds) Refuse(entry_point, "ids", kMaxIds);
  Output& output = job_.output;
  out_.Finish(version_, output.spirv);
  output.entry_point = name;
  output.version = version_;
  if (options_.rename_all) return;
  for (size_t i = 0; i < lowered_.resources.size(); ++i) {
    output.slots[i].name = lowered_.resources[i].variable->name;
  }
}

}  // namespace umber::writer::spirv
