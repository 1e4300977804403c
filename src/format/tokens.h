// SPDX-License-Identifier: Apache-2.0
//
// The tokens of a file that parses, with what the formatter must know of each.
#ifndef UMBER_SRC_FORMAT_TOKENS_H_
#define UMBER_SRC_FORMAT_TOKENS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "src/ast/module.h"

namespace umber::format {

// A token or a comment, with the blank space before it.
struct Word {
  std::string_view text;
  uint32_t line_breaks = 0;
  uint32_t spaces = 0;  // After the last line break.
};

enum class Class : uint8_t {
  kName,
  kLiteral,
  kKeyword,  // One that starts a declaration or a statement.
  kPrefix,   // A unary operator.
  kPostfix,
  kBinary,
  kAssign,
  kOpen,  // Any bracket, those of template lists too.
  kClose,
  kOther,
};

struct Token : Word {
  bool Is(std::string_view other) const { return text == other; }

  Class kind = Class::kOther;
  bool starts_line = false;     // A line break stands between it and the token before.
  bool ends_attribute = false;  // So what follows starts anew, and is no binary operator.
  uint8_t precedence = 0;       // Of a binary operator. The greatest binds most tightly.
  uint32_t partner = 0;         // Of a bracket.
  uint32_t comments_end = 0;    // How many comments come before it.
};

// Trailing commas are left out, since the layout decides on them. The last token is empty, and
// stands for the end of the file.
struct Tokens {
  explicit Tokens(const ast::Module& module);

  std::vector<Token> tokens;
  std::vector<Word> comments;
};

// The comments that turn the formatter off and on.
enum class Switch : uint8_t { kNone, kOff, kOn };
Switch SwitchOf(std::string_view comment);

}  // namespace umber::format

#endif  // UMBER_SRC_FORMAT_TOKENS_H_
