// SPDX-License-Identifier: Apache-2.0
//
// Which locals a loop may change. The uniformity graph needs that before it enters the loop.
#ifndef UMBER_SRC_RESOLVER_UNIFORMITY_LOOPS_H_
#define UMBER_SRC_RESOLVER_UNIFORMITY_LOOPS_H_

#include <cstddef>
#include <cstdint>

#include "src/ast/statement.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "src/resolver/uniformity/graph.h"

namespace umber::resolver::uniformity {

// One scan of an outermost loop also serves the loops inside it.
class LoopWrites {
 public:
  // The scan looks ahead of the walk, so it sets the `local` of the views that a loop declares.
  LoopWrites(Vector<View>& views, Arena& arena) : views_(views), locals_(arena), loops_(arena) {}

  // Expressions are scanned only if some call of the function may write through a pointer.
  void BeginFunction(bool calls_take_pointers) { calls_take_pointers_ = calls_take_pointers; }

  // A local for each write, the loop's own among them. Loops are asked for in the order in which
  // they begin, and the list lasts until the next call.
  List<uint32_t> Of(const ast::Loop& loop);

 private:
  // A loop's part of `locals_`.
  struct ScannedLoop {
    const ast::Loop* loop;
    size_t begin;
    size_t end;
  };

  void ScanLoop(const ast::Loop& loop);
  void Scan(const ast::Statement* statement);
  void Scan(const ast::Expression* expression);
  void AddWrite(const ast::Expression* view);
  uint32_t LocalOf(const ast::Expression* view) const;

  Vector<View>& views_;
  Vector<uint32_t> locals_;
  Vector<ScannedLoop> loops_;
  size_t next_loop_ = 0;
  bool calls_take_pointers_ = false;
};

}  // namespace umber::resolver::uniformity

#endif  // UMBER_SRC_RESOLVER_UNIFORMITY_LOOPS_H_
