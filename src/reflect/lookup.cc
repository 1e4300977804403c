// SPDX-License-Identifier: Apache-2.0
//
// Searches in a Reflection.
#include "umber/reflection.h"

#include "src/base/out_of_memory.h"

namespace umber {

const FunctionInfo* Reflection::FindFunction(std::string_view name) const {
  for (const FunctionInfo& function : functions) {
    if (function.name == name) return &function;
  }
  return nullptr;
}

const EntryPointInfo* Reflection::FindEntryPoint(std::string_view name,
                                                 std::optional<Stage> stage) const {
  for (const EntryPointInfo& entry : entry_points) {
    if (entry.name == name && (!stage || entry.stage == *stage)) return &entry;
  }
  return nullptr;
}

std::vector<const VariableInfo*> Reflection::VariablesOfKind(const std::vector<uint32_t>& used,
                                                             VariableInfo::Kind kind) const {
  return GuardMemory([&] {
    std::vector<const VariableInfo*> found;
    for (const uint32_t index : used) {
      if (variables[index].kind == kind) found.push_back(&variables[index]);
    }
    return found;
  });
}

}  // namespace umber
