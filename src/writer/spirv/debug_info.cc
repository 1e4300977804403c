// SPDX-License-Identifier: Apache-2.0
//
// What a debugger needs: the files, their text, and the line of each statement.
#include <algorithm>

#include "src/base/utf8.h"
#include "src/writer/spirv/module_writer.h"

namespace umber::writer::spirv {
namespace {

// A path may hold any bytes, and a SPIR-V string only UTF-8 with no NUL.
std::string_view AsSpirvString(std::string_view path, Arena& arena) {
  const std::span<char> copy = arena.Copy(List<char>(path.substr(0, Assembler::kMaxText)));
  for (size_t at = 0; at < copy.size();) {
    const Utf8Character character = DecodeUtf8({&copy[at], copy.size() - at});
    if (!character.valid || character.code_point == 0) copy[at] = '?';
    at += character.size;
  }
  return {copy.data(), copy.size()};
}

// As much of `text` as one instruction holds, in whole characters.
std::string_view TakePiece(std::string_view& text) {
  size_t size = std::min(text.size(), Assembler::kMaxText);
  while (size < text.size() && IsContinuationByte(text[size])) --size;
  const std::string_view piece = text.substr(0, size);
  text.remove_prefix(size);
  return piece;
}

}  // namespace

void ModuleWriter::WriteSources() {
  lines_ = job_.arena.New<LineTable>(job_.arena, lowered_.source.sources, options_.file_name);
  files_ = job_.arena.NewArray<Id>(lines_->file_count());
  for (size_t file = 0; file < files_.size(); ++file) {
    if (file > 0 && lines_->NameOf(file) == lines_->NameOf(file - 1)) {
      files_[file] = files_[file - 1];
      continue;
    }
    files_[file] = out_.NewId();
    out_.debug.EmitText(spv::OpString, {files_[file]},
                        AsSpirvString(lines_->NameOf(file), job_.arena));
    // The text would give back the names that are to be stripped.
    if (!options_.rename_all)
      WriteSourceText(files_[file], lowered_.source.sources.files()[file].text);
  }
}

// Validators and drivers from before 2023 do not know WGSL's number as a source language.
void ModuleWriter::WriteSourceText(Id file, std::string_view text) {
  out_.debug.EmitText(spv::OpSource, {spv::SourceLanguageUnknown, 0, file}, TakePiece(text));
  while (!text.empty()) out_.debug.EmitText(spv::OpSourceContinued, {}, TakePiece(text));
}

void ModuleWriter::Line(Span span) {
  if (span.begin == span.end) return;
  const auto [line, column, file] = lines_->Find(span.begin);
  out_.code.Emit(spv::OpLine, {files_[file], line, column});
}

}  // namespace umber::writer::spirv
