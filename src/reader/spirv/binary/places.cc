// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/binary/places.h"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "src/base/formatter.h"
#include "src/reader/spirv/binary/instruction.h"
#include "src/reader/spirv/binary/module.h"

namespace umber::reader::spirv {
namespace {

// Instructions of NonSemantic.Shader.DebugInfo, in each of its versions.
constexpr uint32_t kDebugSource = 35;
constexpr uint32_t kDebugLine = 103;
constexpr uint32_t kDebugNoLine = 104;

std::string NameOfOpcode(uint32_t opcode) {
  switch (opcode) {
#define OP(Name) \
  case spv::Op##Name: return "Op" #Name;
#include "src/reader/spirv/binary/opcodes.def"
    default: return FormatString("opcode {}", opcode);
  }
}

// A diagnostic or a note.
struct Remark {
  uint32_t word;
  std::string* message;
  Range* range;
  std::string* file;
};

// Follows the debug instructions of a module, which need not be valid.
class LineTracker {
 public:
  void Visit(Instruction in) {
    switch (in.op()) {
      case spv::OpString: strings_[in[1]] = in.StringAt(2); break;
      case spv::OpConstant: constants_[in[2]] = in[3]; break;
      case spv::OpExtInstImport:
        if (in.StringAt(2).starts_with("NonSemantic.Shader.DebugInfo.")) debug_set_ = in[1];
        break;
      case spv::OpLine: Set(in[1], in[2], in[3]); break;
      case spv::OpNoLine:
      case spv::OpFunctionEnd: line_ = 0; break;
      case spv::OpExtInst:
        if (in[3] != debug_set_) break;
        if (in[4] == kDebugSource) strings_[in[2]] = strings_[in[5]];
        if (in[4] == kDebugLine) Set(in[5], constants_[in[6]], constants_[in[8]]);
        if (in[4] == kDebugNoLine) line_ = 0;
        break;
      default: break;
    }
  }

  void Place(const Remark& remark) const {
    if (line_ == 0) return;
    const uint32_t column = std::max(column_, 1U);
    remark.range->start =
        remark.range->end = {.line = line_, .column = column, .utf16_column = column};
    // The name may hold any bytes, and will be shown on a terminal or put in JSON.
    *remark.file = file_.substr(0, 1024);
    std::ranges::replace_if(*remark.file, [](char c) { return c < ' ' || c > '~'; }, '?');
  }

 private:
  void Set(uint32_t file, uint32_t line, uint32_t column) {
    file_ = strings_[file];
    line_ = line;
    column_ = column;
  }

  std::map<uint32_t, std::string_view> strings_;
  std::map<uint32_t, uint32_t> constants_;
  uint32_t debug_set_ = 0;
  std::string_view file_;
  uint32_t line_ = 0;
  uint32_t column_ = 0;
};

}  // namespace

void NamePlaces(std::span<Diagnostic> diagnostics, List<uint32_t> words) {
  std::vector<Remark> remarks;
  const auto add = [&](auto& item) {
    const uint32_t word = item.range.start.offset / 4;
    if (word >= kHeaderWords && word < words.size())
      remarks.push_back({word, &item.message, &item.range, &item.file});
    item.range = {};
    item.excerpt = nullptr;
  };
  for (Diagnostic& diagnostic : diagnostics) {
    add(diagnostic);
    for (Note& note : diagnostic.notes) add(note);
    diagnostic.fix.reset();
  }
  std::ranges::sort(remarks, {}, &Remark::word);

  LineTracker lines;
  size_t at = kHeaderWords;
  for (const Remark& remark : remarks) {
    // The instructions before a remark's own are known to be whole.
    for (; at < remark.word; at += Instruction(&words[at]).size())
      lines.Visit(Instruction(&words[at]));
    *remark.message += FormatString(
        " ({} at word {})", NameOfOpcode(Instruction(&words[remark.word]).op()), remark.word);
    lines.Place(remark);
  }
}

}  // namespace umber::reader::spirv
