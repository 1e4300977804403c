// SPDX-License-Identifier: Apache-2.0
//
// Finds the WGSL type that holds a SPIR-V type, as a value or in memory whose layout is given.
// Where WGSL's own layout differs, the form is another type, and loads and stores convert:
//
//   float[4], stride 16          array<Padded, 4>, with struct Padded { @size(16) value: f32 }
//   mat2, stride 16              the same, of two columns
//   row-major mat2x4             mat4x2f
//   vec3 at offset 4             array<f32, 3>
//   float[2] in push constants   struct { e0: f32, e1: f32 }
//   uint, used atomically        atomic<u32>
#ifndef UMBER_SRC_READER_SPIRV_TYPES_FORMS_H_
#define UMBER_SRC_READER_SPIRV_TYPES_FORMS_H_

#include <cstdint>
#include <span>

#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/reader/spirv/binary/module.h"
#include "src/reader/spirv/draft/draft.h"
#include "src/reader/spirv/types/types.h"

namespace umber::reader::spirv {

// A tree of the paths by which one variable is accessed. All elements of an array share a path.
struct AccessPath {
  AccessPath* parent = nullptr;
  std::span<AccessPath*> parts = {};
  bool is_atomic = false;  // It, or a path that goes on from it.
};

struct Layout {
  bool is_explicit = false;
  bool forbids_arrays = false;
  bool is_tight = false;  // The last element of an array may not be padded.
  bool is_row_major = false;
  uint32_t most_align = 16;
  uint32_t matrix_stride = 0;
};

class Forms {
 public:
  Forms(Module& module, Types& types, Arena& arena)
      : module_(module), types_(types), arena_(arena), padded_(arena) {}

  Form* OfValue(const Type* type) {
    return type->value_form != nullptr ? type->value_form : NewOfValue(type);
  }
  Form* OfValue(const ast::Type* shape) { return OfValue(types_.Numeric(shape)); }
  // `path` may be null.
  Form* OfVariable(const Type* type, Layout layout, const AccessPath* path);

 private:
  Form* NewOfValue(const Type* type);
  // These return null if WGSL cannot have the layout.
  Form* Stored(const Type* type, Layout layout, const AccessPath* path);
  Form* Fitted(const Type* type, Layout layout, const AccessPath* path, uint64_t room);
  Form* Sequence(const Type* type, uint32_t stride, Layout layout, const AccessPath* path);
  Form* Flattened(const Type* type, Form* element, uint32_t stride);
  Form* StoredStruct(const Type* type, Layout layout);
  Form* NewStruct(const Type* type, Layout layout, const AccessPath* path);
  Form* Padded(Form* element, uint32_t stride);
  Form* NewForm(Form::Kind kind, const Type* type, Form* element);

  Module& module_;
  Types& types_;
  Arena& arena_;
  Map<const void*, Form*> padded_;  // The last one made of each element.
};

}  // namespace umber::reader::spirv

#endif  // UMBER_SRC_READER_SPIRV_TYPES_FORMS_H_
