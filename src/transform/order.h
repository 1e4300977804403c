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
AddTransform AddBindingArrays, AddRayQueries, AddSubgroupMatrices;
AddTransform AddWorkgroupZeroing, AddVertexPulling, AddStageInputs, AddStageOutputs,
    AddInterfaceVariables;
AddTransform AddDeadBranches, AddLoopBounds, AddHelperInvocations;
AddTransform AddExternalTextures, AddSamplingClamps, AddBgraStorage;
AddTransform AddUniformLoads, AddReferenceArguments, AddImmediateIndexing, AddAggregateAccess,
    AddWordAccess, AddBufferSizes;
AddTransform AddBuiltinExpansions, AddIntegerGuards, AddSignedWrapping, AddValueIndexing;
AddTransform AddWholeVectorLoads, AddCollapseSubgroupMinMax, AddBroadcastF16AsWords,
    AddScalarMinMax;

// Only the back ends that need it list this one.
AddTransform AddZeroingLoops;

inline constexpr Row kSharedRows[] = {
    // It has its own clamps, and every other transform may then repeat a handle.
    {"binding-arrays", AddBindingArrays, {.before = {"index-clamps"}}},
    // A loop that it makes endless must still get its bound.
    {"dead-branches", AddDeadBranches, {.before = {"loop-bounds"}}},
    // Robustness comes early, so that only the author's accesses are clamped.
    {"index-clamps", AddIndexClamps, {.before = {"workgroup-zeroing", "aggregate-access"}}},
    // External textures must still be whole: their expansion has its own clamps.
    {"texel-clamps", AddTexelClamps, {.before = {"external-textures", "sampling-clamps"}}},

    // It compares bits, and makes calls that a target may have to expand.
    {"ray-queries", AddRayQueries, {.before = {"builtin-expansions"}}},

    // It asks for the local invocation index, which is a stage input.
    {"workgroup-zeroing", AddWorkgroupZeroing, {.before = {"interface-variables"}}},
    // The vertex index that it reads must get its offset, and its buffers their lengths.
    {"vertex-pulling", AddVertexPulling, {.before = {"stage-inputs", "buffer-sizes"}}},
    // These two work on inputs and outputs while they are not yet variables.
    {"stage-inputs", AddStageInputs, {.before = {"interface-variables"}}},
    {"stage-outputs", AddStageOutputs, {.before = {"interface-variables"}}},
    // No transform may ask for an input after it. Its conversions from f16 need lowering.
    {"interface-variables", AddInterfaceVariables, {.before = {"builtin-expansions"}}},

    // The loops that later transforms make are finite, and need no bound.
    {"loop-bounds", AddLoopBounds, {.before = {"aggregate-access"}}},
    // It guards a store once, before the store is split into many.
    {"helper-invocations", AddHelperInvocations, {.before = {"aggregate-access", "word-access"}}},

    // It takes the samplings of external textures, and its uniform buffer may need words.
    {"external-textures", AddExternalTextures, {.before = {"sampling-clamps", "word-access"}}},
    // Its calls of `clamp` must be expanded like the author's.
    {"sampling-clamps", AddSamplingClamps, {.before = {"builtin-expansions"}}},
    // It changes a texture's type, so it must see every call on the texture.
    {"bgra-storage", AddBgraStorage, {.after = {"texel-clamps"}}},

    // The load that it makes may be of a composite in a buffer view.
    {"uniform-loads", AddUniformLoads, {.before = {"aggregate-access"}}},
    // Its copies are loads and stores like any others, and need no clamp.
    {"reference-arguments", AddReferenceArguments, {.after = {"index-clamps"}}},
    // It must see the var<immediate> before word access drops it.
    {"immediate-indexing", AddImmediateIndexing, {.before = {"aggregate-access", "word-access"}}},
    // Word access takes only scalars and vectors.
    {"aggregate-access", AddAggregateAccess, {.before = {"word-access"}}},
    // Its clamps ask for the sizes of buffers.
    {"word-access", AddWordAccess, {.before = {"buffer-sizes"}}},
    // It keeps an access within the array that word access has left, and asks for its length.
    {"subgroup-matrices",
     AddSubgroupMatrices,
     {.after = {"word-access"}, .before = {"buffer-sizes"}}},
    // Index clamps ask for lengths too.
    {"buffer-sizes", AddBufferSizes, {.after = {"index-clamps"}}},
    // The words that stand for a uniform buffer are vectors too.
    {"whole-vector-loads", AddWholeVectorLoads, {.after = {"word-access"}}},

    // It looks through the author's `let`s, and at nothing that lowering makes.
    {"collapse-subgroup-min-max", AddCollapseSubgroupMinMax},
    // A target may have to spell out its bitcasts.
    {"broadcast-f16-as-words", AddBroadcastF16AsWords, {.before = {"builtin-expansions"}}},

    // Arithmetic comes late, since all the others make some. Expansions shift and convert.
    {"builtin-expansions", AddBuiltinExpansions, {.before = {"integer-guards", "signed-wrapping"}}},
    // The signed shifts that it has guarded must still wrap.
    {"integer-guards", AddIntegerGuards, {.before = {"signed-wrapping"}}},
    // It hides signed operations in unsigned ones, so every other rule must have seen them.
    {"signed-wrapping", AddSignedWrapping, {.after = {"builtin-expansions"}}},
    // All of the arithmetic above makes calls of `min`, `max` or `clamp`.
    {"scalar-min-max", AddScalarMinMax, {.after = {"integer-guards", "signed-wrapping"}}},
    // Any transform may index a value. What it indexes in the value's place needs no clamp.
    {"value-indexing", AddValueIndexing, {.after = {"index-clamps", "immediate-indexing"}}},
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
