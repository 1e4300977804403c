// SPDX-License-Identifier: Apache-2.0
//
// The order of the transforms. The table below has those that targets share, and each back end
// adds rows of its own with `OrderWith`. What a transform builds is seen only by those after it.
//
// A row states which others it must follow or precede. An order that breaks such a rule, or names a
// row that does not exist, does not compile.
#ifndef UMBER_SRC_TRANSFORM_ORDER_H_
#define UMBER_SRC_TRANSFORM_ORDER_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "src/base/arena.h"
#include "src/transform/chain.h"

namespace umber::transform {

struct Context;

// Adds one transform to the chain, if the options, the target and the shader call for it.
using AddTransform = void(Context& context);

struct Step {
  std::string_view name;  // As `--stop-after` takes it.
  AddTransform* add = nullptr;
};
using Order = List<Step>;

struct Dependencies {
  std::array<std::string_view, 4> after = {};
  std::array<std::string_view, 4> before = {};
};

struct Row {
  std::string_view name;
  AddTransform* add = nullptr;
  Dependencies dependencies = {};
};

AddTransform AddIndexClamps, AddTexelClamps;
AddTransform AddWorkgroupZeroing, AddVertexPulling, AddStageInputs, AddStageOutputs,
    AddInterfaceVariables;
AddTransform AddLoopBounds, AddHelperInvocations;
AddTransform AddExternalTextures, AddSamplingClamps, AddBgraStorage;
AddTransform AddUniformLoads, AddReferenceArguments, AddImmediateIndexing, AddAggregateAccess,
    AddWordAccess, AddBufferSizes;
AddTransform AddBuiltinExpansions, AddIntegerGuards, AddSignedWrapping, AddValueIndexing;

inline constexpr Row kSharedRows[] = {
    {"index-clamps", AddIndexClamps},
    {"texel-clamps", AddTexelClamps},
    {"workgroup-zeroing", AddWorkgroupZeroing},
    {"vertex-pulling", AddVertexPulling},
    {"stage-inputs", AddStageInputs},
    {"stage-outputs", AddStageOutputs},
    {"interface-variables", AddInterfaceVariables},
    {"loop-bounds", AddLoopBounds},
    {"helper-invocations", AddHelperInvocations},
    {"external-textures", AddExternalTextures},
    {"sampling-clamps", AddSamplingClamps},
    {"bgra-storage", AddBgraStorage},
    {"uniform-loads", AddUniformLoads},
    {"reference-arguments", AddReferenceArguments},
    {"immediate-indexing", AddImmediateIndexing},
    {"aggregate-access", AddAggregateAccess},
    {"word-access", AddWordAccess},
    {"buffer-sizes", AddBufferSizes},
    {"builtin-expansions", AddBuiltinExpansions},
    {"integer-guards", AddIntegerGuards},
    {"signed-wrapping", AddSignedWrapping},
    {"value-indexing", AddValueIndexing},
};

// The index of the row called `name`, or the number of rows.
constexpr size_t PositionOf(List<Row> rows, std::string_view name) {
  return static_cast<size_t>(std::ranges::find(rows, name, &Row::name) - rows.begin());
}

// Whether the names differ, and each row is on the right side of all that it depends on.
constexpr bool IsSound(List<Row> rows) {
  for (size_t i = 0; i < rows.size(); ++i) {
    if (PositionOf(rows, rows[i].name) != i) return false;
    for (const std::string_view name : rows[i].dependencies.after) {
      if (!name.empty() && PositionOf(rows, name) >= i) return false;
    }
    const List<Row> later = rows.subspan(i + 1);
    for (const std::string_view name : rows[i].dependencies.before) {
      if (!name.empty() && PositionOf(later, name) == later.size()) return false;
    }
  }
  return true;
}

// It is never defined: a call at compile time is an error that shows this name.
void TheOrderBreaksADependency();

// The shared rows with a back end's `own`. These keep their order, and each goes as late as that
// and its `before` allow.
template <size_t kOwn>
consteval auto OrderWith(const Row (&own)[kOwn]) {
  constexpr size_t kShared = std::size(kSharedRows);
  static_assert(kShared + kOwn <= Chain::kMostTransforms);

  std::array<Row, kShared + kOwn> rows;
  size_t shared = kShared;
  for (size_t left = kOwn; left > 0; --left) {
    size_t limit = shared;
    for (const std::string_view name : own[left - 1].dependencies.before) {
      limit = std::min(limit, PositionOf(kSharedRows, name));
    }
    for (; shared > limit; --shared) rows[shared + left - 1] = kSharedRows[shared - 1];
    rows[shared + left - 1] = own[left - 1];
  }
  std::copy_n(kSharedRows, shared, rows.begin());
  if (!IsSound(rows)) TheOrderBreaksADependency();

  std::array<Step, kShared + kOwn> steps;
  for (size_t i = 0; i < rows.size(); ++i) steps[i] = {rows[i].name, rows[i].add};
  return steps;
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_ORDER_H_
