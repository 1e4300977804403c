// SPDX-License-Identifier: Apache-2.0
//
// Single SPIR-V declarations in the terms of WGSL.
#ifndef UMBER_SRC_SPIRV_MODULE_DESCRIBE_H_
#define UMBER_SRC_SPIRV_MODULE_DESCRIBE_H_

#include <optional>
#include <vector>

#include "src/spirv_module/annotations.h"
#include "src/spirv_module/instruction.h"
#include "src/spirv_module/type_table.h"
#include "umber/reflection.h"

namespace umber::spirv_module {

class Describer {
 public:
  Describer(const Annotations& annotations, TypeTable& table, const std::vector<TypeInfo>& types)
      : annotations_(annotations), table_(table), types_(types) {}

  // Absent for a stage input or output.
  std::optional<VariableInfo> Variable(const Instruction& variable);

  // Absent unless it is a specialization constant with an id.
  std::optional<OverrideInfo> Override(const Instruction& constant);

  // The variable, or the members of its block. Interpolation applies `between_stages`.
  std::vector<InterfaceInfo> Interface(const Instruction& variable, bool between_stages);

 private:
  uint32_t StoreType(const Instruction& variable) const;
  void DescribeBuffer(const Instruction& variable, VariableInfo& info) const;
  void DescribeHandle(const Instruction& handle, VariableInfo& info) const;
  InterfaceInfo InterfaceValue(const Annotation& own, const Annotation& block, uint32_t type,
                               bool between_stages) const;
  uint32_t LocationCount(uint32_t type) const;

  const Annotations& annotations_;
  TypeTable& table_;
  const std::vector<TypeInfo>& types_;
};

}  // namespace umber::spirv_module

#endif  // UMBER_SRC_SPIRV_MODULE_DESCRIBE_H_
