// SPDX-License-Identifier: Apache-2.0
//
// Finds which textures, samplers and buffers reach builtin calls, through lets and parameters.
#ifndef UMBER_SRC_REFLECT_BUILTIN_USES_H_
#define UMBER_SRC_REFLECT_BUILTIN_USES_H_

#include <compare>
#include <cstdint>
#include <vector>

#include "src/ast/module.h"
#include "src/reflect/budget.h"

namespace umber::reflect {

// A handle is the `Declaration::id` of a module variable, or one of these.
inline constexpr uint32_t kNoHandle = UINT32_MAX;
inline constexpr uint32_t kFirstParameter = uint32_t{1} << 31;

struct HandleUse {
  ast::Op op = ast::Op::kNone;
  uint32_t resource = kNoHandle;  // A texture, or the buffer of a view.
  uint32_t sampler = kNoHandle;
  uint64_t view_end = 0;  // Of a view: the bytes that its buffer must have.
  bool reads_level_count = false;
  bool reads_sample_count = false;

  friend auto operator<=>(const HandleUse&, const HandleUse&) = default;
};

struct BuiltinUses {
  // Of module variables alone: in its body, or in a callee that got them from it.
  std::vector<HandleUse> closed;
  // Those that involve a parameter, and so are its callers' to settle.
  std::vector<HandleUse> open;
  bool fine_derivatives = false;  // In its body.
};

// By the `Declaration::id` of each function.
std::vector<BuiltinUses> FindBuiltinUses(const ast::Module& module, Budget& budget);

}  // namespace umber::reflect

#endif  // UMBER_SRC_REFLECT_BUILTIN_USES_H_
