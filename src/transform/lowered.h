// SPDX-License-Identifier: Apache-2.0
//
// The lowered form: one entry point, as every writer receives it. It is made of the nodes of
// src/ast, with all types set, under these rules.
//
// Values
// - No abstract types, overrides, aliases or pointer values are left. A `Constant` may be of any
//   constructible type. Nodes may be shared; a writer treats the graph as a tree.
// - The author's `const`s are gone. A text target has others, in `Lowered::constants`: each is a
//   `Constant`, or is constructed from those and earlier `const`s. Its name is a value.
// - Expressions never write. A call with `kWrites` is the whole of an `Evaluate`, or the whole
//   initializer of a `let`. So operands may be evaluated in any order, except that the right of
//   `&&` and `||` short-circuits. `let`s are never inlined.
// - Operators and builtins keep WGSL's operand shapes (vector + scalar, matrix + matrix, a scalar
//   condition in `select`). `kConstruct` has at least one argument; a matrix is made from columns
//   or from scalars. `kConvert` changes the scalar, even of a matrix. `kBitcast` changes the type.
// - Guards are in place: divisors, shift counts, float to integer ranges and bit ranges need no
//   care, and signed `%` has no negative operand. A builtin that the table says the target lacks
//   has been expanded.
//
// Places
// - A place is an `Identifier` of a `var` (or of a parameter with a `space`), then `Index`, member
//   and one-component swizzle steps. `Op::kLoad` reads it, an `Assign` with `Op::kStore` writes it.
//   Indices are i32 or u32, and in range.
// - Where WGSL passes a pointer, the argument is the place itself. Only function and private places
//   reach user functions; callees are specialized on all others.
// - No array or struct is loaded from or stored to a uniform or storage place as a whole, nor is a
//   matrix with padding stored, unless `Capabilities::whole_buffer_values` allows it. So a writer
//   may give those places laid-out types of its own, and convert only scalars and vectors.
// - `Op::kAtOffset(variable, bytes)` is a scalar, vector or atomic place in a variable that is
//   represented as `kBytes`, and `Op::kBufferSize(variable)` is its size. Only HLSL asks for these.
// - MSL's last transform gathers the module variables in one object, and there `kAtOffset` may be a
//   whole buffer: see src/writer/msl/transforms/globals.cc.
// - A handle is an `Identifier` of a module variable, or an `Index` of one that is a binding array:
//   a value, with no load. An index into any binding array is a constant or a name. Where a rule
//   above speaks of a buffer's variable, such an element may stand for it.
//   Texture builtins are `TextureCall`s, whose `component` and `offset` are constants.
//
// Extensions
// - A subgroup matrix is loaded or stored by a call that `builtin::MatrixAccess` reads, in bounds.
// - `Op::kRayField(query, is committed, RayField)` reads a part of an intersection. Its kind is as
//   SPIR-V and HLSL number it. Each operation on a ray query is made only when it is defined.
//
// Statements
// - Nothing follows a statement without `kNext` in its block. The end of a function that returns a
//   value, or of a loop that never breaks, may be unreachable: see `behaviors`.
// - A `var` with no initializer needs none. Names may repeat; `Variable::id` is unique.
// - A `Loop`'s `initializer` is null or a `Declare`; `form` is what the author wrote.
// - A `discard` is what the target has: see `Capabilities::discard_demotes`.
//
// The interface
// - Inputs and outputs are module variables in `kInput` and `kOutput`, with an `io`, of scalar or
//   vector type (clip_distances is an array; sample_mask is a u32). Only the entry point names
//   them. It has no parameters, no result and no `return`.
// - A private variable starts as a `Constant` or a `const`, or needs no initializer.
// - There is at most one `kImmediate` variable, an array of u32 or vec4<u32>, indexed by constants.
// - `Op::kIntrinsic` calls what only one target has. Its callee's `name` is the spelling.
#ifndef UMBER_SRC_TRANSFORM_LOWERED_H_
#define UMBER_SRC_TRANSFORM_LOWERED_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "src/ast/declaration.h"
#include "src/ast/module.h"
#include "src/ast/types/type_table.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "src/transform/workarounds/set.h"
#include "umber/generate.h"
#include "umber/language.h"
#include "umber/options.h"

namespace umber::transform {

// Something that the host binds. In the end `variable->binding` is its slot.
struct Resource {
  ast::ModuleVariable* variable;
  SlotKind kind;
  BindingPoint source = {};
  std::optional<BindingPoint> sampler = std::nullopt;
  std::optional<BindingPoint> slot = std::nullopt;  // Where the caller wants it.
  const ArgumentBuffer* holder = nullptr;           // If set, the slot is an id within it.
  bool compares = false;                            // Its `sampler` is a comparison sampler.
};

// Its initializer is a constant if it has an id, and else one operation on constants and on earlier
// specialization constants. An array's `override_count` may name one.
struct SpecConstant {
  const ast::Variable* variable;
  std::optional<uint32_t> id;
};

struct Lowered {
  Lowered(const ast::Module& module, Arena& arena)
      : source(module),
        types(arena, &module.types),
        spec_constants(arena),
        constants(arena),
        variables(arena),
        preambles(arena),
        functions(arena),
        resources(arena),
        hidden_values(arena) {}

  const ast::Module& source;
  const ast::Function* source_entry_point = nullptr;
  Stage stage = Stage::kNone;
  WorkaroundSet workarounds;
  std::array<uint32_t, 3> workgroup_size = {};
  // The u32 specialization constant, if any, for which `workgroup_size` has only the default.
  std::array<const ast::Expression*, 3> specialized_size = {};
  uint32_t subgroup_size = 0;
  uint64_t workgroup_memory_size = 0;

  ast::TypeTable types;
  Vector<SpecConstant> spec_constants;  // Only under `Capabilities::spec_constants`.
  Vector<const ast::Variable*> constants;
  Vector<ast::ModuleVariable*> variables;
  Vector<std::string_view> preambles;  // Text in the target's language that defines an intrinsic.
  Vector<ast::Function*> functions;    // Callees first. The last is the entry point.
  uint32_t variable_count = 0;         // Bounds on the ids.
  uint32_t function_count = 0;

  Vector<Resource> resources;
  Vector<HiddenValue> hidden_values;
  uint32_t immediate_size = 0;
  // A barrier orders storage accesses, in a target where the variables must then say so.
  bool needs_coherent_storage = false;

  const ast::Function& entry_point() const { return *functions.back(); }
};

// What one step of a place applies to, or null at its root.
inline const ast::Expression* ParentOf(const ast::Expression* place) {
  switch (place->kind) {
    case ast::ExpressionKind::kIndex: return place->As<ast::Index>().object;
    case ast::ExpressionKind::kMember: return place->As<ast::Member>().object;
    case ast::ExpressionKind::kCall: return place->As<ast::Call>().arguments[0];
    default: return nullptr;
  }
}

// Whether it is one resource of a binding array.
inline bool IsBindingElement(const ast::Expression* expression) {
  return expression->op == ast::Op::kIndex &&
         expression->As<ast::Index>().object->type->Is(ast::TypeKind::kBindingArray);
}

// How many slots the resource takes. An array with no size counts as one.
inline uint32_t SlotCountOf(const ast::Variable& resource) {
  return resource.type->Is(ast::TypeKind::kBindingArray) ? std::max(resource.type->count, 1U) : 1;
}

// The variable that a place is part of, or that a handle names.
inline const ast::Variable& RootOf(const ast::Expression* place) {
  while (const ast::Expression* parent = ParentOf(place)) place = parent;
  return *ast::VariableOf(place);
}

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_LOWERED_H_
