// SPDX-License-Identifier: Apache-2.0
#include "src/writer/spirv/assembler.h"

#include <algorithm>
#include <bit>

#include "src/base/inlining.h"
#include "src/base/limits.h"

namespace umber::writer::spirv {
namespace {

// The id that Khronos's registry keeps for tools that have none of their own.
constexpr Word kGenerator = 0;

}  // namespace

void Section::EmitText(spv::Op op, std::initializer_list<Word> first, std::string_view text,
                       List<Word> rest) {
  const size_t text_words = text.size() / sizeof(Word) + 1;
  Word* out = StartLong(op, first.size() + text_words + rest.size());
  for (const Word word : first) *out++ = word;
  if constexpr (std::endian::native == std::endian::little) {
    out[text_words - 1] = 0;
    std::copy(text.begin(), text.end(), reinterpret_cast<char*>(out));
  } else {
    std::fill_n(out, text_words, 0);
    for (size_t i = 0; i < text.size(); ++i) {
      out[i / 4] |= Word{static_cast<uint8_t>(text[i])} << (i % 4 * 8);
    }
  }
  std::ranges::copy(rest, out + text_words);
}

Assembler::Assembler(Arena& arena, const Options& options, size_t expected_words)
    : modes(arena, 48),
      debug(arena, 64 + expected_words / 4),
      annotations(arena, 128 + expected_words / 16),
      globals(arena, 256 + expected_words / 4),
      heads(arena, 64 + expected_words / 16),
      code(arena, 256 + expected_words),
      arena_(arena),
      options_(options),
      capabilities_(arena, 16),
      extensions_(arena, 16),
      function_ends_(arena) {
  Require(spv::CapabilityShader);
}

void Assembler::Require(spv::Capability capability, std::string_view extension) {
  const List<Word> declared = capabilities_.words();
  for (size_t i = 1; i < declared.size(); i += 2) {
    if (declared[i] == capability) return;
  }
  capabilities_.Emit(spv::OpCapability, {capability});
  if (!extension.empty()) RequireExtension(extension);
}

void Assembler::RequireExtension(std::string_view extension) {
  extensions_.EmitText(spv::OpExtension, {}, extension);
}

Id Assembler::GlslInstructions() {
  if (glsl_instructions_ == 0) glsl_instructions_ = NewId();
  return glsl_instructions_;
}

UMBER_FLATTEN UMBER_NOINLINE void Assembler::Name(Id id, std::string_view name) {
  if (options_.rename_all || name.empty() || name.size() > kMaxText) return;
  debug.EmitText(spv::OpName, {id}, name);
}

UMBER_FLATTEN UMBER_NOINLINE void Assembler::NameMember(Id type, uint32_t index,
                                                        std::string_view name) {
  if (options_.rename_all || name.empty() || name.size() > kMaxText) return;
  debug.EmitText(spv::OpMemberName, {type, index}, name);
}

void Assembler::EndFunction() {
  code.Emit(spv::OpFunctionEnd);
  function_ends_.Push({heads.size(), code.size()});
}

void Assembler::Finish(Version version, std::vector<Word>& out) {
  if (glsl_instructions_ != 0) {
    extensions_.EmitText(spv::OpExtInstImport, {glsl_instructions_}, "GLSL.std.450");
  }
  const Word header[] = {spv::MagicNumber, version.major << 16 | version.minor << 8, kGenerator,
                         bound_, 0};
  const List<Word> preamble[] = {header,         capabilities_.words(), extensions_.words(),
                                 modes.words(),  debug.words(),         annotations.words(),
                                 globals.words()};
  size_t size = heads.size() + code.size();
  for (const List<Word> part : preamble) size += part.size();
  if (size * sizeof(Word) > limits::kOutputBytes) {
    arena_.Abandon(Failure::kOutputSize);
  }

  out.reserve(size);
  const auto append = [&out](List<Word> part) { out.insert(out.end(), part.begin(), part.end()); };
  for (const List<Word> part : preamble) append(part);
  FunctionEnd start = {0, 0};
  for (const FunctionEnd end : function_ends_) {
    append(heads.words().subspan(start.head, end.head - start.head));
    append(code.words().subspan(start.code, end.code - start.code));
    start = end;
  }
}

}  // namespace umber::writer::spirv
