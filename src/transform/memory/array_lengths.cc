// SPDX-License-Identifier: Apache-2.0

#include "src/transform/memory/array_lengths.h"

namespace umber::transform {

const Expression* ArrayLengths::Of(const Expression* array) {
  const auto query = [&] { return b_.Builtin(Op::kArrayLength, ast::kU32Type, {array}); };
  if (!hoists_ || !HasFixedLength(array)) return query();
  Known& known = known_[&RootOf(array)];
  if (known.function != function_) {
    known.function = function_;
    queries_.Append(b_.Block([&] { known.length = b_.Let("length", query()); })->statements);
  }
  return known.length;
}

const ast::Block* ArrayLengths::Finish(const ast::Block* body) {
  ++function_;
  if (queries_.empty()) return body;
  return b_.Block([&] {
    b_.Splice(queries_.list());
    b_.Splice(body->statements);
    queries_.Clear();
  });
}

}  // namespace umber::transform
