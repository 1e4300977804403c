// SPDX-License-Identifier: Apache-2.0
//
// Reflection of a SpirvModule: what each function and entry point reaches.
//
// Many functions may each reach many variables, so the result can be quadratic in the module. All
// work that one declaration can cause many times over is charged to a linear budget.
#include <algorithm>
#include <array>
#include <utility>

#include "src/base/out_of_memory.h"
#include "src/base/sort_unique.h"
#include "src/base/work_budget.h"
#include "src/spirv_module/annotations.h"
#include "src/spirv_module/describe.h"
#include "src/spirv_module/id_map.h"
#include "src/spirv_module/instruction.h"
#include "src/spirv_module/operand_reader.h"
#include "src/spirv_module/type_table.h"
#include "umber/spirv_module.h"

namespace umber {
namespace spirv_module {
namespace {

// Each item of work may keep about a word of memory, so it costs several steps.
constexpr uint64_t kStepsPerItem = 8;
// SPIR-V has no size limit, so the work limit grows with the module.
constexpr uint64_t kItemsPerWord = 64;

Stage StageOf(uint32_t execution_model) {
  switch (execution_model) {
    case spv::ExecutionModelVertex: return Stage::kVertex;
    case spv::ExecutionModelFragment: return Stage::kFragment;
    case spv::ExecutionModelGLCompute:
    case spv::ExecutionModelKernel: return Stage::kCompute;
    default: return Stage::kNone;
  }
}

template <typename T>
uint32_t NextIndex(const std::vector<T>& items) {
  return static_cast<uint32_t>(items.size());
}

class Reflector {
 public:
  Reflector(const SpirvModule& module, Reflection& result)
      : module_(module),
        result_(result),
        annotations_(module),
        table_(module, annotations_, result.types),
        describer_(annotations_, table_, result.types) {}

  std::optional<SpirvError> Run() {
    ForEachInstruction(module_, [&](const Instruction& instruction) {
      work_.limit += kStepsPerItem * kItemsPerWord * WordCount(instruction);
    });
    for (const SpirvModule::Function& function : module_.functions) AddFunction(function);
    ForEachGlobal(&Reflector::AddGlobal);
    FindDirectUses();
    for (uint32_t i = 0; i < result_.functions.size() && !error_; ++i) FindIndirectUses(i);
    ForEachGlobal(&Reflector::AddEntryPoint);
    return error_;
  }

 private:
  void ForEachGlobal(void (Reflector::*visit)(const Instruction&)) {
    offset_ = kHeaderWords;
    for (const Instruction& instruction : module_.globals) {
      if (error_) return;
      (this->*visit)(instruction);
      offset_ += WordCount(instruction);
    }
  }

  void Charge(uint64_t items) {
    if (!work_.Spend(kStepsPerItem * items)) Fail("the module is too intricate to reflect");
  }

  void Fail(const char* message) {
    if (!error_) error_ = SpirvError{offset_, message};
  }

  void AddFunction(const SpirvModule::Function& function) {
    function_indices_.Add(function.id, NextIndex(result_.functions));
    FunctionInfo& info = result_.functions.emplace_back();
    info.name = annotations_.Of(function.id).name();
    for (const SpirvModule::Parameter& parameter : function.parameters) {
      info.parameters.push_back(
          {annotations_.Of(parameter.id).name(), table_.IndexOf(parameter.type)});
    }
    if (table_.Definition(function.return_type).opcode != spv::OpTypeVoid) {
      info.return_type = table_.IndexOf(function.return_type);
    }
    callees_.emplace_back();
    last_visit_.push_back(0);
    local_sizes_.push_back({});
  }

  void AddGlobal(const Instruction& instruction) {
    switch (instruction.opcode) {
      case spv::OpExecutionMode:
      case spv::OpExecutionModeId: return AddExecutionMode(instruction);
      case spv::OpVariable: return AddVariable(instruction);
      case spv::OpConstantComposite:
      case spv::OpSpecConstantComposite:
        if (annotations_.Of(instruction.id).Get(spv::DecorationBuiltIn) ==
            uint32_t{spv::BuiltInWorkgroupSize}) {
          builtin_size_ = FixedSize(instruction, 0);
        }
        return;
      case spv::OpSpecConstant:
      case spv::OpSpecConstantTrue:
      case spv::OpSpecConstantFalse:
        if (std::optional<OverrideInfo> info = describer_.Override(instruction)) {
          result_.overrides.push_back(std::move(*info));
        }
        return;
      default: return;
    }
  }

  void AddVariable(const Instruction& variable) {
    std::optional<VariableInfo> info = describer_.Variable(variable);
    if (!info) return;
    const Instruction& block = table_.Innermost(WordAt(table_.Definition(variable.type), 1));
    Charge(info->name.size() + block.operands.size());
    variable_indices_.Add(variable.id, NextIndex(result_.variables));
    result_.variables.push_back(std::move(*info));
  }

  void AddExecutionMode(const Instruction& instruction) {
    const std::optional<uint32_t> function = function_indices_.Find(WordAt(instruction, 0));
    if (!function) return;
    const uint32_t mode = WordAt(instruction, 1);
    if (mode == spv::ExecutionModeLocalSizeId) local_sizes_[*function] = FixedSize(instruction, 2);
    if (mode == spv::ExecutionModeLocalSize) {
      local_sizes_[*function] = {WordAt(instruction, 2), WordAt(instruction, 3),
                                 WordAt(instruction, 4)};
    }
  }

  // Also notes the specialization constants that set the other axes.
  std::array<uint32_t, 3> FixedSize(const Instruction& instruction, size_t first) {
    std::array<uint32_t, 3> size = {};
    for (size_t i = 0; i < 3; ++i) {
      const uint32_t id = WordAt(instruction, first + i);
      size[i] = table_.FixedValue(id);
      if (const auto spec_id = annotations_.Of(id).Get(spv::DecorationSpecId)) {
        result_.workgroup_size_spec_ids[i] = spec_id;
      }
    }
    return size;
  }

  void FindDirectUses() {
    OperandReader reader;
    std::optional<uint32_t> current;
    ForEachInstruction(module_, [&](const Instruction& instruction) {
      reader.Read(instruction);
      if (instruction.opcode == spv::OpFunction) current = function_indices_.Find(instruction.id);
      if (instruction.opcode == spv::OpFunctionEnd) current.reset();
      if (!current) return;
      const auto use = [&](uint32_t id) {
        if (const std::optional<uint32_t> variable = variable_indices_.Find(id)) {
          result_.functions[*current].direct_variables.push_back(*variable);
        } else if (const std::optional<uint32_t> callee = function_indices_.Find(id)) {
          callees_[*current].push_back(*callee);
        }
      };
      for (const size_t index : reader.ids()) use(instruction.operands[index]);
      // Any word of an unknown instruction may be an id, and a spare binding beats a missing one.
      if (reader.rules().empty()) std::ranges::for_each(instruction.operands, use);
    });
    for (FunctionInfo& function : result_.functions) SortUnique(function.direct_variables);
    for (std::vector<uint32_t>& callees : callees_) SortUnique(callees);
  }

  // The function and all that it calls. Hostile calls may form cycles.
  std::vector<uint32_t> Reached(uint32_t root) {
    last_visit_[root] = ++visit_;
    std::vector<uint32_t> reached = {root};
    for (size_t i = 0; i < reached.size(); ++i) {
      const std::vector<uint32_t>& callees = callees_[reached[i]];
      Charge(1 + callees.size());
      for (const uint32_t callee : callees) {
        if (std::exchange(last_visit_[callee], visit_) != visit_) reached.push_back(callee);
      }
    }
    return reached;
  }

  void FindIndirectUses(uint32_t function) {
    std::vector<uint32_t>& variables = result_.functions[function].variables;
    for (const uint32_t reached : Reached(function)) {
      const std::vector<uint32_t>& direct = result_.functions[reached].direct_variables;
      variables.insert(variables.end(), direct.begin(), direct.end());
    }
    Charge(variables.size());
    SortUnique(variables);
  }

  void AddEntryPoint(const Instruction& instruction) {
    if (instruction.opcode != spv::OpEntryPoint) return;
    const std::optional<uint32_t> function = function_indices_.Find(WordAt(instruction, 1));
    if (!function) return Fail("the entry point is not a function");

    EntryPointInfo entry;
    entry.name = StringAt(instruction, 2);
    entry.stage = result_.functions[*function].stage = StageOf(WordAt(instruction, 0));
    entry.function = *function;
    if (result_.functions[*function].name.empty()) result_.functions[*function].name = entry.name;
    entry.variables = result_.functions[*function].variables;
    // The descriptor map repeats both names for each use.
    for (const uint32_t index : entry.variables) {
      Charge(1 + (entry.name.size() + result_.variables[index].name.size()) / 4);
    }
    if (entry.stage == Stage::kCompute) {
      entry.workgroup_size = builtin_size_.value_or(local_sizes_[*function]);
    }
    AddMemorySizes(entry);
    for (size_t i = 3 + entry.name.size() / 4; i < instruction.operands.size() && !error_; ++i) {
      AddInterface(table_.Definition(instruction.operands[i]), entry);
    }
    for (const uint32_t reached : Reached(*function)) {
      result_.functions[reached].entry_points.push_back(NextIndex(result_.entry_points));
    }
    result_.entry_points.push_back(std::move(entry));
  }

  void AddMemorySizes(EntryPointInfo& entry) const {
    uint64_t workgroup_bytes = 0;
    bool is_fixed = true;
    for (const uint32_t index : entry.variables) {
      const VariableInfo& variable = result_.variables[index];
      const TypeInfo& type = result_.types[variable.type];
      const uint64_t size = std::min<uint64_t>(type.size, UINT32_MAX);
      if (variable.kind == VariableInfo::Kind::kImmediate) {
        entry.immediate_size = static_cast<uint32_t>(size);
      } else if (variable.kind == VariableInfo::Kind::kWorkgroup) {
        // As WebGPU counts it.
        workgroup_bytes += (size + 15) / 16 * 16;
        is_fixed = is_fixed && !type.count_is_override;
      }
    }
    if (is_fixed) entry.workgroup_memory_size = workgroup_bytes;
  }

  void AddInterface(const Instruction& variable, EntryPointInfo& entry) {
    const uint32_t storage_class = WordAt(variable, 0);
    const bool is_input = storage_class == spv::StorageClassInput;
    if (variable.opcode != spv::OpVariable) return;
    if (!is_input && storage_class != spv::StorageClassOutput) return;
    const bool between_stages = entry.stage != (is_input ? Stage::kVertex : Stage::kFragment);
    Charge(1);
    for (InterfaceInfo& value : describer_.Interface(variable, between_stages)) {
      Charge((sizeof(value) + value.name.size()) / 4);
      (is_input ? entry.inputs : entry.outputs).push_back(std::move(value));
    }
  }

  const SpirvModule& module_;
  Reflection& result_;
  Annotations annotations_;
  TypeTable table_;
  Describer describer_;

  IdMap variable_indices_;
  IdMap function_indices_;
  // By function.
  std::vector<std::vector<uint32_t>> callees_;
  std::vector<std::array<uint32_t, 3>> local_sizes_;
  std::vector<size_t> last_visit_;
  size_t visit_ = 0;
  // The WorkgroupSize built-in overrides every LocalSize.
  std::optional<std::array<uint32_t, 3>> builtin_size_;

  size_t offset_ = 0;
  WorkBudget work_;
  std::optional<SpirvError> error_;
};

}  // namespace
}  // namespace spirv_module

std::optional<SpirvError> SpirvModule::Reflect(Reflection& reflection) const {
  reflection = {};
  std::optional<SpirvError> error =
      GuardMemory([&] { return spirv_module::Reflector(*this, reflection).Run(); },
                  [] { return SpirvError{0, kOutOfMemory}; });
  if (error) reflection = {};
  return error;
}

}  // namespace umber
