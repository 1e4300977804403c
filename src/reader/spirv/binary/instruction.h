// SPDX-License-Identifier: Apache-2.0
//
// A view of one instruction of a module, whose length has been checked.
#ifndef UMBER_SRC_READER_SPIRV_BINARY_INSTRUCTION_H_
#define UMBER_SRC_READER_SPIRV_BINARY_INSTRUCTION_H_

#include <cstdint>
#include <cstring>
#include <string_view>

#include "spirv/unified1/spirv.hpp"

namespace umber::reader::spirv {

// Instructions that are newer than the oldest headers that Umber builds with.
enum NewOpcode : uint32_t {
  kOpTypeTensor = 4163,
  kOpTypeUntypedPointer = 4417,
  kOpUntypedVariable = 4418,
  kOpFma = 4427,
  kOpExtInstWithForwardRefs = 4433,
  kOpTypeCooperativeMatrix = 4456,
  kOpCooperativeMatrixLoad = 4457,
  kOpCooperativeMatrixStore = 4458,
  kOpCooperativeMatrixMulAdd = 4459,
  kOpCooperativeMatrixLength = 4460,
  kOpConstantCompositeReplicate = 4461,
  kOpSpecConstantCompositeReplicate = 4462,
  kOpCompositeConstructReplicate = 4463,
  kOpTypeCooperativeVector = 5288,
};

class Instruction {
 public:
  Instruction() = default;
  explicit Instruction(const uint32_t* words) : words_(words) {}

  explicit operator bool() const { return words_ != nullptr; }
  const uint32_t* words() const { return words_; }
  // A plain number, since a module may hold opcodes that the headers lack.
  uint32_t op() const { return words_[0] & spv::OpCodeMask; }
  uint32_t size() const { return words_[0] >> spv::WordCountShift; }
  Instruction next() const { return Instruction(words_ + size()); }

  // An operand that is missing reads as 0, which is no id.
  uint32_t operator[](uint32_t index) const { return index < size() ? words_[index] : 0; }

  std::string_view StringAt(uint32_t index) const {
    if (index >= size()) return {};
    const std::string_view bytes(reinterpret_cast<const char*>(words_ + index),
                                 size_t{size() - index} * 4);
    return bytes.substr(0, bytes.find('\0'));
  }

 private:
  const uint32_t* words_ = nullptr;
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_BINARY_INSTRUCTION_H_
