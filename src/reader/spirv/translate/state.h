// SPDX-License-Identifier: Apache-2.0
//
// What the translator knows of ids, of module-scope variables and of open constructs.
#ifndef UMBER_SRC_READER_SPIRV_TRANSLATE_STATE_H_
#define UMBER_SRC_READER_SPIRV_TRANSLATE_STATE_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "src/ast/attribute.h"
#include "src/base/arena.h"
#include "src/base/vector.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/draft/draft.h"
#include "src/reader/spirv/types/forms.h"
#include "src/reader/spirv/types/types.h"
#include "umber/language.h"

namespace umber::reader::spirv {

// The binding of a storage buffer, which several variables may have.
struct Buffer {
  bool is_raw = false;  // It is an array of words; see raw_buffers.cc.
  bool is_atomic = false;
  const struct Variable* user = nullptr;  // The last one, and the entry point that it was used for.
  const struct Instance* entry_point = nullptr;
  uint32_t typed_in = 0;     // The last pass in which it was not raw.
  uint32_t declared_in = 0;  // The pass that made `global`.
  Global* global = nullptr;
};

// A module-scope OpVariable, or a part of one that has become a variable of its own.
struct Variable {
  Instruction definition;
  std::string_view name;
  uint32_t storage = 0;
  const Type* type = nullptr;
  const Decoration* decorations = nullptr;
  BindingPoint binding = {};
  // The elements of an array of resources, or the members of a block of built-in outputs.
  std::span<Variable*> parts = {};
  Variable* whole = nullptr;
  uint32_t index = 0;  // In `whole`.
  // If set, it is the only part of `whole`, and stands for each element of a binding array.
  std::optional<uint32_t> array_count = {};
  // Whether it is a local of the entry point, which other functions take as a parameter. WGSL's
  // uniformity analysis can follow those, and gives up on private variables.
  bool is_captured = false;

  Buffer* buffer = nullptr;

  // How it is used. A pass over the module only adds to these.
  AccessPath path = {};
  bool is_read = false;
  bool is_written = false;
  bool is_depth = false;
  bool has_atomic_texels = false;
  bool was_taken_for_color = false;

  // These are made again in each pass.
  uint32_t pass = 0;
  uint32_t user = 0;  // Of a ray query: where its function is.
  Form* form = nullptr;
  Global* global = nullptr;
  Global* samplers[2] = {};  // Without and with comparison.
};

// The OpTypeImage of an image or a sampled image.
Instruction ImageTypeOf(const Variable& variable, const Module& module);
inline bool IsStorageImage(Instruction image) {
  return image[7] == 2 && image[3] != spv::DimSubpassData;
}

// A place in a raw buffer. It starts at the byte `offset + unit * Pointer::pending_index`.
struct RawPlace {
  uint32_t offset = 0;
  uint32_t unit = 0;
  uint32_t matrix_stride = 0;
  bool is_row_major = false;
};

// The bits of a scalar or vector, as u32s.
struct Words {
  Node* items[4] = {};
  uint32_t count = 0;
};

// A pointer, image or sampler. No WGSL variable can hold one, so each use spells out the path.
struct Pointer {
  bool IsRaw() const { return form != nullptr && form->kind == Form::kRaw; }

  Variable* variable = nullptr;  // Null for a function's own memory.
  const Type* type = nullptr;
  Node* place = nullptr;  // Null for a handle, and for a variable that has parts.
  Form* form = nullptr;
  // An index that `place` does not hold: the column of a row-major matrix, or the element of an
  // array of handles. As each index in `place`, it is a literal or a local.
  Node* pending_index = nullptr;
  AccessPath* path = nullptr;
  bool is_component = false;
  RawPlace raw = {};
  uint32_t coordinates = 0;  // Their id, if it points to a texel of the image.
};

struct Value {
  uint32_t owner = 0;  // The serial number of its function, or of the pass if it is a constant.
  const Type* type = nullptr;
  Node* node = nullptr;  // Unless it is a constant, a local that keeps the value.
  const Pointer* pointer = nullptr;
  const Pointer* sampler = nullptr;  // Of a sampled image that was made of two.
};

struct Capture {
  Variable* variable;
  Local* local;
};

// A function, for one choice of the memory and handles that its arguments name.
struct Instance {
  explicit Instance(Arena& arena) : function(arena), captures(arena), queries(arena), key(arena) {}

  Function function;
  Vector<Capture> captures;
  Vector<Capture> queries;  // The private ray queries that are locals here.
  Vector<uint64_t> key;
  uint32_t pass = 0;
  uint8_t effects = Node::kReads;
  bool kills = false;
  bool is_open = true;
  Instance* previous = nullptr;  // Of the same function.

  // For an entry point.
  Body prologue;
  Node* outputs = nullptr;  // What each `return` gives. It is filled in at the end.
  bool has_returned = false;
};

// A block that several edges reach, though it is no construct's merge block.
struct Junction {
  uint32_t label;
  uint32_t arrivals;
  Local* is_reached;
};

// A construct that is being translated.
struct Region {
  enum Kind : uint8_t { kFunction, kSelection, kSwitch, kLoop, kContinuing };

  Region(Kind its_kind, Region* its_outer, Arena& arena)
      : kind(its_kind), outer(its_outer), junctions(arena) {}

  Kind kind;
  Region* outer;
  uint32_t merge = 0;
  uint32_t next = 0;  // A loop's continue target, or a continue construct's header.
  bool reaches_merge = false;
  bool reaches_next = false;
  uint32_t breaks = 0;
  uint32_t continues = 0;
  uint32_t falls_to = 0;         // The label that the current case falls through to.
  Local* leaves_loop = nullptr;  // Of a loop that is left from inside a switch, and of that switch.
  Node* break_if = nullptr;      // Of a continue construct.
  bool hides_kill = false;       // It calls a function that may kill, where it cannot return.
  Vector<Junction> junctions;
};

// The decorations of a stage input or output.
struct StageSlot {
  void Apply(const Decoration* decorations);

  std::optional<uint32_t> builtin;
  uint32_t location = 0;
  uint32_t component = 0;
  uint32_t index = 0;
  ast::Interpolation interpolation = ast::Interpolation::kNone;
  ast::Sampling sampling = ast::Sampling::kNone;
  bool is_invariant = false;
  bool is_per_vertex = false;
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_TRANSLATE_STATE_H_
