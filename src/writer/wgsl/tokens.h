// SPDX-License-Identifier: Apache-2.0
//
// WGSL text as it grows: tokens, literals, and the blankspace between them.
#ifndef UMBER_SRC_WRITER_WGSL_TOKENS_H_
#define UMBER_SRC_WRITER_WGSL_TOKENS_H_

#include <cstddef>
#include <string_view>

#include "src/ast/expression.h"
#include "src/base/arena.h"
#include "src/writer/text/buffer.h"
#include "src/writer/wgsl/printer.h"

namespace umber::writer::wgsl {

class TokenWriter {
 protected:
  TokenWriter(Layout layout, Arena& arena)
      : compact_(layout == Layout::kCompact), out_(arena, 2048) {}

  // Keeps the token apart from the one before it, where the two would read as one.
  void Put(std::string_view token);
  void PutThenSpace(std::string_view token) {
    Put(token);
    Space();
  }
  void PutSpaced(std::string_view token) {
    Space();
    PutThenSpace(token);
  }
  // As the author spelled it, or else in the fewest digits that are read back as its value.
  void PutLiteral(const ast::Literal& literal);

  // These two do nothing in the compact layout.
  void Space() {
    if (!compact_) out_ << ' ';
  }
  void NewLine();

  void OpenBrace();
  void CloseBrace();

  bool EndsInWord() const;

  const bool compact_;
  text::Buffer out_;

 private:
  size_t depth_ = 0;
};

}  // namespace umber::writer::wgsl

#endif  // UMBER_SRC_WRITER_WGSL_TOKENS_H_
