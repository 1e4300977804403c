// SPDX-License-Identifier: Apache-2.0
//
// The words of a SPIR-V module, gathered section by section.
//
// Operands are passed in braces, which C++ evaluates from left to right. So they may emit
// instructions of their own, and ids come out the same under every compiler.
#ifndef UMBER_SRC_WRITER_SPIRV_ASSEMBLER_H_
#define UMBER_SRC_WRITER_SPIRV_ASSEMBLER_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "spirv/unified1/spirv.hpp"
#include "src/base/arena.h"
#include "src/base/inlining.h"
#include "src/base/vector.h"
#include "umber/options.h"

namespace umber::writer::spirv {

using Word = uint32_t;
using Id = uint32_t;  // 0 for none.

class Section {
 public:
  Section(Arena& arena, size_t capacity) : words_(arena, capacity) {}

  List<Word> words() const { return words_.list(); }
  size_t size() const { return words_.size(); }

  void Emit(spv::Op op) { Start(op, 0); }
  template <size_t kCount>
  void Emit(spv::Op op, const Word (&operands)[kCount]) {
    Word* out = Start(op, kCount);
    for (size_t i = 0; i < kCount; ++i) out[i] = operands[i];
  }
  // Inlined, the copy of `first` is just its stores.
  UMBER_INLINE void Emit(spv::Op op, std::initializer_list<Word> first, List<Word> rest) {
    Word* out = StartLong(op, first.size() + rest.size());
    for (const Word word : first) *out++ = word;
    for (const Word word : rest) *out++ = word;
  }
  void EmitText(spv::Op op, std::initializer_list<Word> first, std::string_view text,
                List<Word> rest = {});

  // Begins an instruction, whose `count` operands the caller must write.
  Word* Start(spv::Op op, size_t count) {
    Word* out = words_.Extend(count + 1);
    *out = static_cast<Word>(count + 1) << spv::WordCountShift | op;
    return out + 1;
  }
  // The same, if the shader decides the count.
  Word* StartLong(spv::Op op, size_t count) {
    if (count >= 0xFFFF) [[unlikely]] {
      Arena::Abandon(Failure::kInternal, "an instruction is longer than SPIR-V allows");
    }
    return Start(op, count);
  }

 private:
  Vector<Word> words_;
};

class Assembler {
 public:
  // The longest string that is written. Validators need take no more.
  static constexpr size_t kMaxText = 65535;

  // `expected_words` is a guess at the size of the code.
  Assembler(Arena& arena, const Options& options, size_t expected_words);

  Id bound() const { return bound_; }
  // The first of `count` new ids.
  Id NewId(uint32_t count = 1) { return std::exchange(bound_, bound_ + count); }

  void Require(spv::Capability capability, std::string_view extension = {});
  void RequireExtension(std::string_view extension);
  Id GlslInstructions();
  // The OpCapability instructions so far, of two words each.
  List<Word> capabilities() const { return capabilities_.words(); }

  // These two do nothing if names are stripped.
  void Name(Id id, std::string_view name);
  void NameMember(Id type, uint32_t index, std::string_view name);

  // An instruction with a result, in the current function. The first operand is its type.
  template <size_t kCount>
  Id Compute(spv::Op op, const Word (&operands)[kCount]) {
    Word* out = code.Start(op, kCount + 1);
    out[0] = operands[0];
    for (size_t i = 1; i < kCount; ++i) out[i + 1] = operands[i];
    return out[1] = NewId();
  }
  Id Compute(spv::Op op, Id type, List<Word> operands) {
    Word* out = code.StartLong(op, operands.size() + 2);
    const Id id = NewId();
    *out++ = type;
    *out++ = id;
    for (const Word word : operands) *out++ = word;
    return id;
  }

  // Ends the function whose start is in `heads` and whose blocks are in `code`.
  void EndFunction();

  void Finish(Version version, std::vector<Word>& out);

  // In the order of the module.
  Section modes;  // The memory model, the entry point and its execution modes.
  Section debug;
  Section annotations;
  Section globals;
  // A function's variables come first in it but are met last, so these two are interleaved.
  Section heads;
  Section code;

 private:
  struct FunctionEnd {
    size_t head;
    size_t code;
  };

  Arena& arena_;
  const Options& options_;
  Section capabilities_;
  Section extensions_;
  Vector<FunctionEnd> function_ends_;
  Id bound_ = 1;
  Id glsl_instructions_ = 0;
};

}  // namespace umber::writer::spirv

#endif  // UMBER_SRC_WRITER_SPIRV_ASSEMBLER_H_
