// SPDX-License-Identifier: Apache-2.0
//
// What a node does. Transforms subscribe to these, and writers spell them.
#ifndef UMBER_SRC_AST_OP_H_
#define UMBER_SRC_AST_OP_H_

#include <cstddef>
#include <cstdint>

namespace umber::ast {

enum class Op : uint8_t {
  kNone,

  // Expressions.
  kLoad,
  kAddressOf,
  kIndirection,
  kIndex,
  kMember,
  kSwizzle,
  kCall,       // Of a user function.
  kConstruct,  // From components, columns, elements or members; or a vector from one scalar.
  kConvert,    // To a type of the same shape. Before lowering, it may be the identity.

  // Statements.
  kDeclare,
  kStore,
  kEvaluate,
  kIf,
  kSwitch,
  kLoop,
  kBreak,
  kContinue,
  kReturn,
  kDiscard,

  // Made only by lowering; see src/transform/lowered.h.
  kModuleVariable,
  kAggregateUse,  // No node has it. It stands for those that use an array or struct: see chain.h.
  kInput,
  kOutput,
  kView,
  kAtOffset,
  kBufferSize,
  kLastIndex,
  kIntrinsic,
  kRayField,

// Operators and builtin functions.
#define BUILTIN(Name, ...) k##Name,
#include "src/ast/builtins.def"

  kCount,
};

// The index of the first row of the builtin table.
inline constexpr size_t kFirstBuiltinOp = static_cast<size_t>(Op::kNegate);
inline constexpr size_t kOpCount = static_cast<size_t>(Op::kCount);

}  // namespace umber::ast

#endif  // UMBER_SRC_AST_OP_H_
