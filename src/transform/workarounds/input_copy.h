// SPDX-License-Identifier: Apache-2.0
//
// A private copy of a built-in input, since only the entry point may read the input itself.
#ifndef UMBER_SRC_TRANSFORM_WORKAROUNDS_INPUT_COPY_H_
#define UMBER_SRC_TRANSFORM_WORKAROUNDS_INPUT_COPY_H_

#include "src/transform/builder.h"

namespace umber::transform {

// For an input of type u32. Its transform must stand before `interface-variables`.
class InputCopy {
 public:
  explicit InputCopy(ast::BuiltinValue builtin) : builtin_(builtin) {}

  const Expression* Read(Builder& b) {
    if (copy_ == nullptr) copy_ = b.Private(NameOf(ast::kBuiltinValueNames, builtin_), b.U32(0));
    return b.Load(copy_);
  }

  // Call it from `Transform::Enter`.
  void FillIfRead(Builder& b) const {
    if (copy_ != nullptr) b.Store({copy_, b.Input(builtin_, ast::kU32Type)});
  }

 private:
  ast::BuiltinValue builtin_;
  const Expression* copy_ = nullptr;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_WORKAROUNDS_INPUT_COPY_H_
