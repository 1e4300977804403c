// SPDX-License-Identifier: Apache-2.0
//
// The ids of SPIR-V's specialization constants, which are the same for all entry points.
//
// Ids 0 to 2 are the workgroup size. From 3 come the counts of the workgroup arrays that overrides
// size, in the order of the kernels and then of the declarations, and then the other overrides. An
// override that is by itself such a count, or else such a size, goes by that id.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_SPEC_IDS_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_SPEC_IDS_H_

#include <cstdint>
#include <optional>

#include "src/ast/module.h"
#include "src/base/arena.h"

namespace umber::transform {

// By `Declaration::id`: the id of an override, or of a variable's count. An override whose
// initializer names another has none, since it has no literal to be its default.
List<std::optional<uint32_t>> SpecIdsOf(const ast::Module& module, Arena& arena);

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_SPEC_IDS_H_
