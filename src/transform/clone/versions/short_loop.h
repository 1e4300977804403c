// SPDX-License-Identifier: Apache-2.0
//
// Decides whether a source loop may be cloned twice, and what stays fixed while it runs.
#ifndef UMBER_SRC_TRANSFORM_CLONE_VERSIONS_SHORT_LOOP_H_
#define UMBER_SRC_TRANSFORM_CLONE_VERSIONS_SHORT_LOOP_H_

#include <cstdint>

#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/vector.h"

namespace umber::transform {

class ShortLoop {
 public:
  explicit ShortLoop(Arena& arena) : declared_(arena), assigned_(arena), sure_accesses_(arena) {}

  // Whether the loop, with all that it calls, is small and holds no other loop. So copies at most
  // double the code, even once a driver has inlined it. Nor may the loop have a barrier or another
  // collective operation, since invocations may choose different copies.
  bool Read(const ast::Loop& loop);

  // Whether every iteration makes this access, which no branch or earlier exit guards.
  bool IsSure(const ast::Index& access) const;
  bool Declares(const ast::Variable* variable) const;
  // Whether the expression can be evaluated ahead of the loop, and has that value throughout it.
  // After many questions about one loop, the answer is always no.
  bool IsFixed(const ast::Expression* expression);

 private:
  // How an iteration gets to a node.
  enum class Reach : uint8_t { kSurely, kPerhaps, kThroughCall };

  // These return false if the loop does not qualify.
  bool Read(const ast::Statement* statement, Reach reach);
  bool Read(const ast::Expression* expression, Reach reach);

  uint32_t nodes_ = 0;
  uint32_t questions_ = 0;
  bool has_local_pointer_ = false;
  Vector<const ast::Variable*> declared_;
  Vector<const ast::Variable*> assigned_;
  Vector<const ast::Expression*> sure_accesses_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_CLONE_VERSIONS_SHORT_LOOP_H_
