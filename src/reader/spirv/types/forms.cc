// SPDX-License-Identifier: Apache-2.0

#include "src/reader/spirv/types/forms.h"

#include <algorithm>
#include <bit>
#include <numeric>

namespace umber::reader::spirv {
namespace {

constexpr uint32_t kMostFlattenedElements = 1024;

// The greatest alignment that `layout` allows of something at this offset or with this stride.
uint32_t AlignmentAt(uint32_t offset, Layout layout) {
  return uint32_t{1} << std::countr_zero(offset | layout.most_align);
}

const AccessPath* AtomicPart(const AccessPath* path, uint32_t index) {
  const AccessPath* part =
      path != nullptr && index < path->parts.size() ? path->parts[index] : nullptr;
  return part != nullptr && part->is_atomic ? part : nullptr;
}

std::string_view SpellingOf(const ast::Type* shape, Arena& arena) {
  const ast::ScalarInfo& scalar = InfoOf(shape->scalar);
  if (shape->IsScalar()) return scalar.name;
  const bool has_alias = !shape->IsBool() && scalar.bytes != 8;
  const std::string_view suffix =
      has_alias ? scalar.suffix : arena.Concatenate({"<", scalar.name, ">"});
  const std::string_view rows(&"01234"[shape->rows], 1);
  if (shape->columns == 1) return arena.Concatenate({"vec", rows, suffix});
  return arena.Concatenate({"mat", {&"01234"[shape->columns], 1}, "x", rows, suffix});
}

}  // namespace

Form* Forms::NewForm(Form::Kind kind, const Type* type, Form* element) {
  Form* form = arena_.New<Form>(kind);
  form->type = type;
  form->element = element;
  if (element != nullptr) {
    form->align = element->align;
    form->size = element->size;
    form->has_array = element->has_array;
  }
  return form;
}

Form* Forms::NewOfValue(const Type* type) {
  if (!type->lack.empty()) module_.Refuse(type->lack);
  Form* form = nullptr;
  if (type->narrow_bits != 0) {
    form = OfValue(type->shape);
  } else if (type->kind == Type::kNumeric) {
    form = NewForm(Form::kNumeric, type, nullptr);
    form->shape = type->shape;
    form->align = type->shape->align;
    form->size = type->shape->size;
    form->name = SpellingOf(type->shape, arena_);
  } else if (type->kind == Type::kArray) {
    Form* element = OfValue(type->element);
    form = NewForm(Form::kArray, type, element);
    form->count = type->count;
    form->count_override = type->count_override;
    form->size = ast::RoundUp(element->align, element->size) * std::max(type->count, 1U);
    form->has_array = true;
  } else if (type->kind == Type::kStruct) {
    // One struct serves for values and for buffers if it can.
    if (type->has_offsets) form = StoredStruct(type, {.is_explicit = true});
    if (form == nullptr || !form->is_like_value) form = NewStruct(type, {}, nullptr);
  } else if (type->kind == Type::kRayQuery) {
    form = NewForm(Form::kOpaque, type, nullptr);
    form->name = "ray_query";
  } else if (type->kind == Type::kSubgroupMatrix) {
    Form* component = OfValue(type->element);
    if (type->element->narrow_bits != 0) {
      component = NewForm(Form::kOpaque, type->element, nullptr);
      component->name = type->element->shape->IsSigned() ? "i8" : "u8";
    }
    form = NewForm(Form::kSubgroupMatrix, type, component);
    form->name = ast::kSubgroupMatrixNames[type->matrix.use];
    form->count = type->matrix.columns;
    form->rows = type->matrix.rows;
  } else if (type->kind == Type::kVoid) {
    module_.Invalid("a value has the type void");
  } else {
    module_.Refuse(type->IsHandle() ? "images or samplers as data" : "variable pointers");
  }
  return type->value_form = form;
}

Form* Forms::OfVariable(const Type* type, Layout layout, const AccessPath* path) {
  Form* form = Stored(type, layout, path != nullptr && path->is_atomic ? path : nullptr);
  if (form == nullptr)
    module_.Refuse(type->lack.empty() ? "the layout of this buffer" : type->lack);
  return form;
}

// `path` is null unless it is atomic.
Form* Forms::Stored(const Type* type, Layout layout, const AccessPath* path) {
  if (!layout.is_explicit && path == nullptr) return OfValue(type);
  module_.Spend(8);
  if (type->kind == Type::kStruct) {
    return path != nullptr ? NewStruct(type, layout, path) : StoredStruct(type, layout);
  }
  if (type->kind == Type::kArray) return Sequence(type, type->array_stride, layout, path);
  if (type->kind != Type::kNumeric) return type->lack.empty() ? OfValue(type) : nullptr;

  if (type->narrow_bits != 0) return nullptr;
  const ast::Type* shape = type->shape;
  if (shape->IsScalar()) {
    if (shape->align > layout.most_align) return nullptr;
    return path != nullptr ? NewForm(Form::kAtomic, type, OfValue(type)) : OfValue(type);
  }
  if (type->IsVector()) {
    const bool is_plain = shape->align <= layout.most_align && path == nullptr;
    return is_plain ? OfValue(type) : Sequence(type, 0, layout, path);
  }
  if (!layout.is_row_major) return Sequence(type, layout.matrix_stride, layout, path);
  layout.is_row_major = false;
  Form* rows =
      Stored(types_.Numeric(Shaped(shape->scalar, shape->columns, shape->rows)), layout, path);
  return rows != nullptr ? NewForm(Form::kTransposed, type, rows) : nullptr;
}

// WGSL rounds sizes up to alignments, so a looser alignment may be what makes a thing fit.
Form* Forms::Fitted(const Type* type, Layout layout, const AccessPath* path, uint64_t room) {
  for (;;) {
    Form* form = Stored(type, layout, path);
    if (form == nullptr || form->size <= room) return form;
    if (layout.most_align > 4) {
      layout.most_align = 4;
    } else if (std::exchange(layout.is_tight, true)) {
      return nullptr;
    }
  }
}

// An array's elements, a matrix's columns or a vector's components. A stride of 0 is WGSL's own.
Form* Forms::Sequence(const Type* type, uint32_t stride, Layout layout, const AccessPath* path) {
  if (!layout.is_explicit) stride = 0;
  Layout inner = layout;
  inner.most_align = AlignmentAt(stride, layout);
  Form* element =
      Fitted(type->element, inner, AtomicPart(path, 0), stride != 0 ? stride : UINT64_MAX);
  if (element == nullptr) return nullptr;
  const uint64_t natural = ast::RoundUp(element->align, element->size);
  const bool is_padded = stride != 0 && stride != natural;
  const bool is_plain =
      !is_padded && !type->IsVector() && type->lack.empty() && element == OfValue(type->element);
  const bool must_flatten =
      layout.is_tight ? is_padded || layout.forbids_arrays : layout.forbids_arrays;
  if (is_plain && (type->kind == Type::kNumeric || !must_flatten)) return OfValue(type);
  if (must_flatten) return Flattened(type, element, is_padded ? stride : 0);

  Form* form = NewForm(Form::kArray, type, is_padded ? Padded(element, stride) : element);
  form->count = type->count;
  form->count_override = type->count_override;
  form->size = (is_padded ? stride : natural) * std::max(type->count, 1U);
  form->has_array = true;
  return form;
}

Form* Forms::Padded(Form* element, uint32_t stride) {
  Form*& form = padded_[element];
  if (form != nullptr && form->size == stride) return form;
  form = NewForm(Form::kPadded, element->type, element);
  form->size = stride;
  form->fields = {arena_.New<Field>("value", element, stride), 1};
  form->name = arena_.Concatenate({"Padded_", element->name.empty() ? "element" : element->name});
  return form;
}

Form* Forms::Flattened(const Type* type, Form* element, uint32_t stride) {
  if (type->count == 0 || type->count > kMostFlattenedElements) return nullptr;
  module_.Spend(type->count);
  Form* form = NewForm(Form::kStruct, type, nullptr);
  form->name = "Elements";
  form->align = element->align;
  form->has_array = element->has_array;
  form->fields = arena_.NewArray<Field>(type->count);
  form->field_of_part = arena_.NewArray<Field*>(type->count);
  for (uint32_t i = 0; i < type->count; ++i) {
    form->fields[i] = {Format(arena_, "e{}", i), element, i + 1 < type->count ? stride : 0};
    form->field_of_part[i] = &form->fields[i];
  }
  const uint64_t step = stride != 0 ? stride : ast::RoundUp(element->align, element->size);
  form->size = ast::RoundUp(form->align, step * (type->count - 1) + element->size);
  return form;
}

// A struct has a form for each set of demands that its usual form does not meet.
Form* Forms::StoredStruct(const Type* type, Layout layout) {
  const uint32_t align = std::max(layout.most_align, 2U);
  const size_t index = static_cast<size_t>(4 - std::countr_zero(align)) * 4 +
                       (layout.forbids_arrays ? 2 : 0) + (layout.is_tight ? 1 : 0);
  Form*& form = type->laid_out[index];
  if (form != nullptr) return form;
  if (index != 0 && !layout.is_tight) {
    Form* usual = StoredStruct(type, {.is_explicit = true});
    if (usual == nullptr) return nullptr;
    if (usual->align <= align && !(layout.forbids_arrays && usual->has_array)) return form = usual;
  }
  return form = NewStruct(type, layout, nullptr);
}

Form* Forms::NewStruct(const Type* type, Layout layout, const AccessPath* path) {
  Form* form = NewForm(Form::kStruct, type, nullptr);
  form->name = type->name.empty() ? "S" : type->name;
  form->align = 2;
  form->is_like_value = type->lack.empty();
  form->field_of_part = arena_.NewArray<Field*>(type->count);
  const std::span<Field> fields = arena_.NewArray<Field>(type->count + 1);
  const std::span<uint32_t> order = arena_.NewArray<uint32_t>(type->count);
  std::iota(order.begin(), order.end(), 0);
  const bool is_explicit = layout.is_explicit && type->has_offsets;
  const auto place = [&](uint32_t index) { return std::pair(type->members[index].offset, index); };
  if (is_explicit && !std::ranges::is_sorted(order, {}, place)) {
    std::ranges::sort(order, {}, place);
    form->is_like_value = false;
  }

  size_t count = 0;
  uint64_t start = 0;  // Of the last field.
  uint64_t end = 0;
  for (uint32_t i = 0; i < type->count; ++i) {
    const StructMember& member = type->members[order[i]];
    const Layout inner = {layout.is_explicit,
                          layout.forbids_arrays,
                          layout.is_tight,
                          member.is_row_major,
                          AlignmentAt(is_explicit ? member.offset : 0, layout),
                          member.matrix_stride};
    const bool has_next = is_explicit && i + 1 < type->count;
    const uint64_t room =
        has_next ? type->members[order[i + 1]].offset - member.offset : UINT64_MAX;
    Form* part = Fitted(member.type, inner, AtomicPart(path, order[i]), room);
    // A member that WGSL cannot hold is left as a gap, and only a use of it is refused.
    if (part == nullptr) {
      form->is_like_value = false;
      continue;
    }
    const uint64_t offset = is_explicit ? member.offset : ast::RoundUp(part->align, end);
    if (offset != ast::RoundUp(part->align, end)) {
      if (count == 0) {
        Form* word = OfValue(offset % 4 == 0 ? ast::kU32Type : ast::kF16Type);
        fields[count++] = {"padding", word};
        form->align = word->align;
        form->is_like_value = false;
      }
      fields[count - 1].size = static_cast<uint32_t>(offset - start);
    }
    fields[count] = {member.name.empty() ? Format(arena_, "m{}", order[i]) : member.name, part};
    form->field_of_part[order[i]] = &fields[count++];
    form->align = std::max(form->align, part->align);
    form->has_array |= part->has_array;
    form->is_like_value = form->is_like_value && part == OfValue(member.type);
    start = offset;
    end = offset + part->size;
  }
  if (count == 0) {
    fields[count++] = {"unused", OfValue(ast::kU32Type)};
    form->align = 4;
    end = 4;
  }
  form->fields = fields.first(count);
  form->size = ast::RoundUp(form->align, end);
  return form;
}

}  // namespace umber::reader::spirv
