// SPDX-License-Identifier: Apache-2.0
//
// What the printer keeps of the source for someone who reads the code: the names of what has become
// a word at an offset, and hexadecimal.
//
//   asfloat(camera_[4u].xyz /* eye */)      immediates_1[0u] /* size of data */      0xFF00u

#include <algorithm>
#include <optional>

#include "src/transform/slot_kinds.h"
#include "src/writer/text/printer.h"

namespace umber::writer::text {
namespace {

using ast::Expression;

std::string_view DescriptionOf(HiddenKind kind) {
  switch (kind) {
    case HiddenKind::kFirstVertex: return "first vertex";
    case HiddenKind::kFirstInstance: return "first instance";
    case HiddenKind::kBufferSize: return "size of ";
    case HiddenKind::kBufferOffset: return "offset of ";
    case HiddenKind::kTextureLevels: return "levels of ";
    case HiddenKind::kTextureSamples: return "samples of ";
    default: return {};
  }
}

// The byte at which a place in an array of words lies, if every run-time index is taken as 0. It is
// absent if the lane too is picked at run time.
std::optional<uint64_t> ConstantOffsetOf(const Expression* place, uint32_t lane) {
  if (place->op == ast::Op::kSwizzle) {
    lane = place->As<ast::Member>().swizzle[0];
    place = place->As<ast::Member>().object;
  }
  const auto* element = place->If<ast::Index>();
  if (element == nullptr || ast::VariableOf(element->object) == nullptr) return std::nullopt;
  const Expression* index = element->index;
  if (const ast::Variable* named = ast::VariableOf(index);
      named != nullptr && named->generated && named->initializer != nullptr) {
    index = named->initializer;
  }
  if (index->op == ast::Op::kAdd) index = index->As<ast::Binary>().right;
  const ast::Value* known = ast::ValueOf(index);
  return lane * uint64_t{4} + (known != nullptr ? known->lanes[0].bits * element->type->size : 0);
}

// The innermost member that holds the byte at `offset`, or null.
const ast::StructMember* MemberAt(const ast::Type* type, uint64_t offset) {
  const ast::StructMember* member = nullptr;
  while (type->IsAggregate()) {
    if (type->Is(ast::TypeKind::kArray)) {
      offset %= type->stride();
      type = type->element;
    } else {
      member = &std::ranges::upper_bound(type->AsStruct().members, offset, {},
                                         &ast::StructMember::offset)[-1];
      offset -= member->offset;
      type = member->type;
    }
  }
  return member;
}

}  // namespace

void Printer::AnnotateLoad(const Expression& place, uint32_t lane) {
  const ast::Variable& root = transform::RootOf(&place);
  if (job_.options.rename_all || !root.module_scope) return;
  const auto& variable = root.As<ast::ModuleVariable>();
  const bool is_uniform = place.space == ast::AddressSpace::kUniform;
  if (is_uniform && (variable.representation != ast::Representation::kWords || !variable.source)) {
    return;
  }
  const std::optional<uint64_t> offset = ConstantOffsetOf(&place, lane);
  if (!offset) return;
  if (!is_uniform) return AnnotateHiddenValue(*offset);

  const ast::StructMember* member = MemberAt(variable.source->type, *offset);
  // A matrix is named once, at its first column.
  if (member == nullptr || (member == last_annotated_ && member->type->columns > 1 &&
                            *offset == last_annotated_offset_ + member->type->stride())) {
    last_annotated_offset_ = *offset;
    return;
  }
  last_annotated_ = member;
  last_annotated_offset_ = *offset;
  if (IsPlainName(member->name)) out_ << " /* " << member->name << " */";
}

void Printer::AnnotateHiddenValue(uint64_t offset) {
  if (hidden_names_.size() == 0) NameHiddenValues();
  if (const std::string_view* name = hidden_names_.Find(offset)) out_ << " /* " << *name << " */";
}

void Printer::NameHiddenValues() {
  hidden_names_[~uint64_t{0}] = "";  // No offset has this. It tells that the table is made.
  Map<uint64_t, std::string_view> resources(job_.arena);
  for (const transform::Resource& resource : lowered_.resources) {
    const ast::ModuleVariable* source = resource.variable->source;
    if (source != nullptr && IsPlainName(source->name)) {
      resources[BindingKey(source->binding)] = source->name;
    }
  }
  for (const HiddenValue& value : lowered_.hidden_values) {
    const std::string_view description = DescriptionOf(value.kind);
    if (description.empty()) continue;
    if (!transform::IsPerResource(value.kind)) {
      hidden_names_[value.offset] = description;
    } else if (const std::string_view* name = resources.Find(BindingKey(value.resource))) {
      hidden_names_[value.offset] = job_.arena.Concatenate({description, *name});
    }
  }
}

bool Printer::PrintAsHexadecimal(const ast::Constant& constant) {
  const Expression* written = ast::AsWritten(&constant);
  if (const ast::Variable* named = ast::VariableOf(written); named && named->initializer) {
    written = ast::AsWritten(named->initializer);
  }
  // Only a node of the source has a height.
  if (written->kind != ast::ExpressionKind::kConstant || written->height == 0) return false;
  std::string_view spelling = written->As<ast::Literal>().spelling;
  if (spelling.size() < 3 || (spelling[1] | 0x20) != 'x') return false;
  if (spelling.back() == 'u' || spelling.back() == 'i') spelling.remove_suffix(1);
  constexpr size_t kLongest = 10;
  if (spelling.size() > kLongest) return false;
  out_ << spelling << (constant.type == ast::kU32Type ? "u" : "");
  return true;
}

}  // namespace umber::writer::text
