// SPDX-License-Identifier: Apache-2.0
//
// Asks once for the length of a runtime-sized array, at the start of each of the author's functions
// that needs it. To some targets that is a call, which their compilers leave inside a loop.
//
//   for (; i < arrayLength(&a); i++) {   =>   let length = arrayLength(&a);
//     sum += a[next[i]];                      for (; i < length; i++) {
//   }                                           sum += a[min(next[i], length - 1)];
//                                             }
#ifndef UMBER_SRC_TRANSFORM_MEMORY_ARRAY_LENGTHS_H_
#define UMBER_SRC_TRANSFORM_MEMORY_ARRAY_LENGTHS_H_

#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/base/vector.h"
#include "src/transform/builder.h"

namespace umber::transform {

// Whether it is the runtime-sized array of a buffer that is known without running the code, unlike
// that of a view or of an element of a binding array.
inline bool HasFixedLength(const Expression* array) {
  const Expression* buffer = array->op == Op::kMember ? ParentOf(array) : array;
  return array->type->Has(ast::kRuntimeSized) && VariableOf(buffer) != nullptr;
}

class ArrayLengths {
 public:
  ArrayLengths(Builder& builder, Arena& arena) : b_(builder), known_(arena), queries_(arena) {}

  // Only for the code of the author's function that is being cloned.
  const Expression* Of(const Expression* array);
  // Gives that function's `body` the queries that it needs.
  const ast::Block* Finish(const ast::Block* body);

  // While this is off, each use has a query of its own.
  bool hoists() const { return hoists_; }
  void set_hoists(bool hoists) { hoists_ = hoists; }

 private:
  struct Known {
    const Expression* length = nullptr;
    uint32_t function = 0;
  };

  Builder& b_;
  bool hoists_ = true;
  uint32_t function_ = 1;  // Counts them, so that `known_` need not be cleared.
  Map<const void*, Known> known_;
  Vector<const ast::Statement*> queries_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_MEMORY_ARRAY_LENGTHS_H_
