// SPDX-License-Identifier: Apache-2.0
//
// Edits to a SpirvModule: remapping bindings and stripping debug data.
#include <algorithm>
#include <iterator>
#include <string>

#include "src/base/out_of_memory.h"
#include "src/spirv_module/annotations.h"
#include "src/spirv_module/id_map.h"
#include "src/spirv_module/instruction.h"
#include "umber/spirv_module.h"

namespace umber {
namespace spirv_module {
namespace {

// OpExtInstWithForwardRefsKHR, which older headers lack.
constexpr uint16_t kOpExtInstWithForwardRefs = 4433;

bool IsBindingDecoration(const Instruction& instruction) {
  const uint32_t decoration = WordAt(instruction, 1);
  return instruction.opcode == spv::OpDecorate &&
         (decoration == spv::DecorationDescriptorSet || decoration == spv::DecorationBinding);
}

// The set and binding of every resource, each on the resource itself: a decoration group's may be
// shared by resources that now part ways. Empty if none moves.
std::vector<Instruction> RemappedDecorations(const SpirvModule& module,
                                             std::span<const BindingMapping> mappings) {
  IdMap by_source;
  // Of two mappings of one source the later holds, as in `Generate`.
  for (auto i = static_cast<uint32_t>(mappings.size()); i-- > 0;) {
    by_source.Add(IdMap::Key(mappings[i].source.group, mappings[i].source.binding), i);
  }
  const Annotations annotations(module);
  std::vector<Instruction> decorations;
  bool moved = false;
  const auto decorate = [&](uint32_t id) {
    const std::optional<BindingPoint> source = annotations.Of(id).binding();
    if (!source) return;
    const std::optional<uint32_t> index =
        by_source.Find(IdMap::Key(source->group, source->binding));
    const BindingPoint target = index ? mappings[*index].target : *source;
    moved = moved || target != *source;
    decorations.push_back(
        {spv::OpDecorate, 0, 0, {id, spv::DecorationDescriptorSet, target.group}});
    decorations.push_back({spv::OpDecorate, 0, 0, {id, spv::DecorationBinding, target.binding}});
  };
  // Going by the decorations, not the variables, finds those of opcodes that the grammar lacks.
  IdMap seen;
  for (const Instruction& instruction : module.globals) {
    if (instruction.opcode == spv::OpDecorationGroup) seen.Add(instruction.id);
  }
  for (const Instruction& instruction : module.globals) {
    if (instruction.opcode == spv::OpGroupDecorate) {
      for (const uint32_t id : instruction.operands) {
        if (seen.Add(id)) decorate(id);
      }
    } else if (IsBindingDecoration(instruction) && seen.Add(WordAt(instruction, 0))) {
      decorate(WordAt(instruction, 0));
    }
  }
  if (!moved) decorations.clear();
  return decorations;
}

bool IsDebugSet(const std::string& name) {
  return name == "DebugInfo" || name.starts_with("OpenCL.DebugInfo.") ||
         name.starts_with("NonSemantic.Shader.DebugInfo.");
}

bool IsDebug(const Instruction& instruction, const IdMap& debug_sets) {
  switch (instruction.opcode) {
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpName:
    case spv::OpMemberName:
    case spv::OpModuleProcessed:
    case spv::OpLine:
    case spv::OpNoLine: return true;
    case spv::OpExtInstImport: return debug_sets.Has(instruction.id);
    case spv::OpExtInst:
    case kOpExtInstWithForwardRefs:
      // The set is the fourth word, whether or not the grammar told the result from the operands.
      return debug_sets.Has(WordAt(instruction, 3 - FirstOperandWord(instruction)));
    default: return false;
  }
}

void EraseIf(SpirvModule& module, absl::FunctionRef<bool(const Instruction&)> unwanted) {
  std::erase_if(module.globals, unwanted);
  for (SpirvModule::Function& function : module.functions) {
    for (SpirvModule::Parameter& parameter : function.parameters) {
      std::erase_if(parameter.before, unwanted);
    }
    for (SpirvModule::Block& block : function.blocks) {
      std::erase_if(block.before, unwanted);
      std::erase_if(block.instructions, unwanted);
    }
    std::erase_if(function.before_end, unwanted);
    std::erase_if(function.after, unwanted);
  }
}

}  // namespace
}  // namespace spirv_module

bool SpirvModule::RemapBindings(std::span<const BindingMapping> mappings) {
  return GuardMemory([&] {
    std::vector<Instruction> decorations = spirv_module::RemappedDecorations(*this, mappings);
    if (decorations.empty()) return true;
    globals.reserve(globals.size() + decorations.size());  // Nothing fails after this.
    const auto first =
        std::ranges::find_if(globals, spirv_module::IsBindingDecoration) - globals.begin();
    std::erase_if(globals, spirv_module::IsBindingDecoration);
    globals.insert(globals.begin() + first, std::move_iterator(decorations.begin()),
                   std::move_iterator(decorations.end()));
    return true;
  });
}

bool SpirvModule::StripDebugInfo() {
  return GuardMemory([&] {
    spirv_module::IdMap debug_sets;
    for (const Instruction& instruction : globals) {
      if (instruction.opcode == spv::OpExtInstImport &&
          spirv_module::IsDebugSet(spirv_module::StringAt(instruction, 0))) {
        debug_sets.Add(instruction.id);
      }
    }
    spirv_module::EraseIf(
        *this, [&](const Instruction& i) { return spirv_module::IsDebug(i, debug_sets); });

    // A string stays if an extension may use it, as for a printf format.
    spirv_module::IdMap used;
    spirv_module::ForEachInstruction(*this, [&](const Instruction& instruction) {
      if (instruction.opcode != spv::OpExtInst && instruction.opcode < spv::OpTerminateInvocation) {
        return;
      }
      for (const uint32_t word : instruction.operands) used.Add(word);
    });
    spirv_module::EraseIf(*this, [&](const Instruction& instruction) {
      return instruction.opcode == spv::OpString && !used.Has(instruction.id);
    });
    return true;
  });
}

}  // namespace umber
