// SPDX-License-Identifier: Apache-2.0
#include "src/writer/spirv/module_writer.h"

#include <algorithm>

namespace umber::writer {
namespace spirv {
namespace {

constexpr uint32_t kMaxIds = 0x3FFFFF;
// Below the limit of 65,535, so that the entry point can list them all after its name.
constexpr uint32_t kMaxModuleVariables = 32767;

// From the size of the source, which may hold far more than this entry point reaches.
size_t ExpectedWords(const transform::Lowered& lowered) {
  return std::min(size_t{lowered.source.sources.next_offset() / 2},
                  size_t{lowered.variable_count} * 64);
}

// What a SPIR-V string can hold.
bool IsWritable(std::string_view name) {
  return name.size() <= Assembler::kMaxText && name.find('\0') == std::string_view::npos;
}

std::string_view EntryPointName(const Job& job) {
  if (!job.options.entry_point_name.empty()) return job.options.entry_point_name;
  const std::string_view name = job.lowered.source_entry_point->name;
  return job.options.rename_all || !IsWritable(name) ? "main" : name;
}

transform::Capabilities SpirvCapabilities(const Options& options, Diagnostics& diagnostics) {
  const Version version = options.spirv_version;
  if (version != Version{1, 3} && version != Version{1, 4}) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "the SPIR-V version must be 1.3 or 1.4, not {}.{}", version.major,
                      version.minor);
  }
  if (!IsWritable(options.entry_point_name) || !IsWritable(options.file_name)) {
    diagnostics.Error(kNowhere, "invalid-option",
                      "in SPIR-V, a name must have no NUL and at most {} bytes",
                      Assembler::kMaxText);
  }
  transform::Capabilities capabilities;
  capabilities.language = builtin::Language::kSpirv;
  capabilities.discard_demotes = options.native_discard;
  capabilities.indexes_values = false;
  capabilities.passes_partial_places = false;
  capabilities.zeroes_workgroup_memory = options.native_workgroup_init;
  capabilities.packed_dot = options.native_packed_dot;
  capabilities.spec_constants = options.spec_constants;
  capabilities.has_f16_io = options.native_f16_io;
  return capabilities;
}

constexpr auto kOrder = transform::OrderWith({
    // Its loops are finite and its places are whole, so it needs only arithmetic to follow.
    {"zeroing-loops",
     transform::AddZeroingLoops,
     {.after = {"loop-bounds"}, .before = {"builtin-expansions"}}},
});

}  // namespace

ModuleWriter::ModuleWriter(const Job& job)
    : job_(job),
      lowered_(job.lowered),
      options_(job.options),
      out_(job.arena, options_, ExpectedWords(lowered_)),
      definitions_(job.arena, out_),
      variables_(job.arena.NewArray<VariableSlot>(lowered_.variable_count)),
      functions_(job.arena.NewArray<Id>(lowered_.function_count)),
      stack_(job.arena, 32) {}

void ModuleWriter::Refuse(Span span, std::string_view what, uint32_t limit) {
  job_.diagnostics.Error(span, "unsupported", "in SPIR-V, this needs more than {} {}", limit, what);
  job_.arena.Abandon(Failure::kReported);
}

void ModuleWriter::Write() {
  const Span entry_point = lowered_.source_entry_point->span;
  if (lowered_.variables.size() > kMaxModuleVariables) {
    Refuse(entry_point, "module variables", kMaxModuleVariables);
  }
  if (options_.debug_info) StartLines();
  if (options_.spec_constants) WriteSpecConstants();
  for (const ast::ModuleVariable* variable : lowered_.variables) WriteVariable(*variable);
  for (const ast::Function* function : lowered_.functions) WriteFunction(*function);
  DecorateCoherent();
  const std::string_view name = EntryPointName(job_);
  WriteEntryPoint(name);

  if (out_.bound() > kMaxIds) Refuse(entry_point, "ids", kMaxIds);
  Output& output = job_.output;
  out_.Finish(output.spirv);
  output.entry_point = name;
  output.version = options_.spirv_version;
  if (options_.rename_all) return;
  for (size_t i = 0; i < lowered_.resources.size(); ++i) {
    output.slots[i].name = lowered_.resources[i].variable->name;
  }
}

}  // namespace spirv

constexpr Backend kSpirv = {spirv::SpirvCapabilities,
                            [](const Job& job) { spirv::ModuleWriter(job).Write(); },
                            spirv::kOrder};

}  // namespace umber::writer
