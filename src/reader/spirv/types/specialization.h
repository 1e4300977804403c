// SPDX-License-Identifier: Apache-2.0
//
// Specialization constants whose values must be known now: those that the caller gives, and those
// that size an array, which WGSL allows only of a workgroup variable.
#ifndef UMBER_SRC_READER_SPIRV_TYPES_SPECIALIZATION_H_
#define UMBER_SRC_READER_SPIRV_TYPES_SPECIALIZATION_H_

#include <cstdint>
#include <optional>

#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/reader/spirv/binary/module.h"
#include "umber/spirv_reader.h"

namespace umber::reader::spirv {

class Specialization {
 public:
  Specialization(Module& module, const SpirvOptions& options, Arena& arena);

  // The value of an integer or boolean constant. It freezes the constants that this depends on.
  uint32_t Evaluate(uint32_t id) { return ComponentOf(id, {.freezes = true}); }
  // Its value if the host sets no override. This freezes nothing.
  uint32_t DefaultOf(uint32_t id) { return ComponentOf(id, {}); }
  // The bits of a scalar specialization constant or operation, if it is frozen or given.
  std::optional<uint64_t> FrozenValue(uint32_t id);
  // How many have been frozen so far.
  uint32_t frozen_count() const { return frozen_count_; }

 private:
  struct Query {
    Query At(uint32_t other) const { return {freezes, other, depth}; }
    uint64_t KeyOf(uint32_t id) const {
      return uint64_t{index} << 32 | id << 1 | (freezes ? 1 : 0);
    }

    bool freezes = false;
    uint32_t index = 0;  // Of a part of a composite. A scalar ignores it.
    uint32_t depth = 0;
  };

  uint32_t ComponentOf(uint32_t id, Query query);
  uint32_t Operate(Instruction operation, Query query);
  uint32_t Freeze(Instruction constant);
  uint64_t BitsOf(double value, uint32_t type);

  Module& module_;
  Arena& arena_;
  Map<uint64_t, uint32_t> results_;  // Of operations, by `Query::KeyOf`.
  Map<uint64_t, double> given_;      // By SpecId, as is the next.
  Map<uint64_t, uint32_t> frozen_;
  uint32_t frozen_count_ = 0;
};

// Nothing unless `op` has two operands, which are 32-bit integers or booleans. What SPIR-V leaves
// undefined gives 0.
std::optional<int64_t> FoldIntegers(uint32_t op, uint32_t a, uint32_t b);

// The bits that a scalar constant, or a specialization constant by default, has.
inline uint64_t DefaultBits(Instruction constant) {
  const uint32_t op = constant.op();
  return op == spv::OpConstantTrue || op == spv::OpSpecConstantTrue
             ? 1
             : uint64_t{constant[4]} << 32 | constant[3];
}

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_TYPES_SPECIALIZATION_H_
