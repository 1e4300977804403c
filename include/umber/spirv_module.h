// SPDX-License-Identifier: Apache-2.0
//
// A precompiled SPIR-V module in memory, to inspect and edit. Opcodes, capabilities and the like
// are the numbers of the SPIR-V specification.
//
// If memory runs out, a function returns the error "out of memory", an empty list, or false.
#ifndef UMBER_SPIRV_MODULE_H_
#define UMBER_SPIRV_MODULE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "umber/export.h"
#include "umber/options.h"
#include "umber/reflection.h"

namespace umber {

struct SpirvError {
  size_t word_offset = 0;  // From the start of the binary.
  std::string message;
};

struct UMBER_API SpirvModule {
  // One that is newer than the grammar that Umber was built with has all its words in `operands`.
  struct Instruction {
    uint16_t opcode = 0;
    uint32_t type = 0;  // 0 if it has no result type.
    uint32_t id = 0;    // 0 if it has no result.
    std::vector<uint32_t> operands;
  };

  // Each `before` holds the line information or non-semantic instructions that precede its owner.
  struct Parameter {
    std::vector<Instruction> before;
    uint32_t type = 0;
    uint32_t id = 0;
  };

  struct Block {
    std::vector<Instruction> before;
    uint32_t id = 0;
    std::vector<Instruction> instructions;  // The last is the terminator.
  };

  struct Function {
    uint32_t return_type = 0;
    uint32_t id = 0;
    uint32_t control = 0;  // A mask of Function Control bits.
    uint32_t type = 0;
    std::vector<Parameter> parameters;
    std::vector<Block> blocks;  // Empty if the function is imported.
    std::vector<Instruction> before_end;
    std::vector<Instruction> after;  // Up to the next function.
  };

  struct ExecutionMode {
    uint32_t mode = 0;
    std::vector<uint32_t> operands;
  };

  bool byte_swapped = false;  // Whether the binary's byte order is not this machine's.
  uint32_t version = 0x00010000;
  uint32_t generator = 0;
  uint32_t bound = 1;  // Above every id.
  uint32_t schema = 0;
  std::vector<Instruction> globals;  // All that precedes the first function.
  std::vector<Function> functions;

  // Replaces this module with `binary`, which may be hostile and of either byte order; an error
  // leaves it empty. Checks operands against the grammar, the order of sections, the shape of
  // functions and blocks, and that each id is defined once. It is no validator: types, dominance
  // and the rules of Vulkan go unchecked.
  [[nodiscard]] std::optional<SpirvError> Decode(std::span<const std::byte> binary);

  // An unedited module comes back byte for byte. After editing the fields, call Check first.
  std::vector<uint32_t> Encode() const;

  // What Decode would say of Encode's result.
  [[nodiscard]] std::optional<SpirvError> Check() const;

  std::vector<ExecutionMode> ExecutionModes(uint32_t function_id) const;

  // The capabilities that its instructions, enumerants and scalar types call for, ascending. Where
  // one of several will do, a declared one is chosen.
  std::vector<uint32_t> RequiredCapabilities() const;
  // Those of them that it declares neither outright nor by implication.
  std::vector<uint32_t> MissingCapabilities() const;

  // Fills in what docs/spirv-modules.md lists. Fails if the result would be out of all proportion
  // to the module.
  [[nodiscard]] std::optional<SpirvError> Reflect(Reflection& reflection) const;

  // Moves all resources at once, so two may trade places. A group is a descriptor set.
  // If it fails, the module is as it was.
  bool RemapBindings(std::span<const BindingMapping> mappings);

  // Drops names, source text, lines and the debug information instruction sets. If it fails, some
  // may be left.
  bool StripDebugInfo();
};

}  // namespace umber

#endif  // UMBER_SPIRV_MODULE_H_
