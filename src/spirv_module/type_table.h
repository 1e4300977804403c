// SPDX-License-Identifier: Apache-2.0
//
// A module's types and constants, in the terms of reflection.
#ifndef UMBER_SRC_SPIRV_MODULE_TYPE_TABLE_H_
#define UMBER_SRC_SPIRV_MODULE_TYPE_TABLE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "src/spirv_module/annotations.h"
#include "src/spirv_module/id_map.h"
#include "src/spirv_module/instruction.h"
#include "umber/reflection.h"

namespace umber::spirv_module {

class TypeTable {
 public:
  TypeTable(const SpirvModule& module, const Annotations& annotations,
            std::vector<TypeInfo>& types);

  // The global that defines `id`, or else an OpNop.
  const Instruction& Definition(uint32_t id) const;

  // In `types`. An id that is no type, or is not yet declared, gives a TypeInfo::Kind::kOther.
  uint32_t IndexOf(uint32_t id);

  // The type under any arrays.
  const Instruction& Innermost(uint32_t id) const;

  // 0 unless `id` is a constant that cannot be specialized.
  uint32_t FixedValue(uint32_t id) const;

 private:
  void Add(const Instruction& instruction);
  uint32_t Intern(TypeInfo type);
  TypeInfo Vector(const Instruction& instruction);
  TypeInfo Matrix(const Instruction& instruction);
  TypeInfo Array(const Instruction& instruction);
  TypeInfo Struct(const Instruction& instruction);
  uint32_t WithMatrixLayout(uint32_t type, const Annotation& member);

  const SpirvModule& module_;
  const Annotations& annotations_;
  std::vector<TypeInfo>& types_;
  const Instruction nop_;
  IdMap definitions_;  // In the module's globals.
  IdMap indices_;
  IdMap innermost_;
  IdMap by_hash_;
};

}  // namespace umber::spirv_module

#endif  // UMBER_SRC_SPIRV_MODULE_TYPE_TABLE_H_
