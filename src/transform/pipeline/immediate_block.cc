// SPDX-License-Identifier: Apache-2.0

#include "src/transform/pipeline/immediate_block.h"

#include <algorithm>

#include "src/transform/context.h"
#include "src/transform/slot_kinds.h"

namespace umber::transform {
namespace {

// Far above what any device offers.
constexpr uint64_t kMostImmediateBytes = 1 << 16;

const HiddenValue* FindHidden(List<HiddenValue> values, HiddenKind kind, BindingPoint resource) {
  for (const HiddenValue& value : values) {
    if (value.kind == kind && (!IsPerResource(kind) || value.resource == resource)) return &value;
  }
  return nullptr;
}

}  // namespace

ImmediateBlock::ImmediateBlock(Context& context) : context_(context), offsets_(context.arena) {
  const Options& options = context.options;
  uint64_t user_end = options.immediate_offset;
  for (const ast::ReachedVariable& reached : context.reach.variables) {
    if (reached.variable->space == AddressSpace::kImmediate)
      size_ = user_end += reached.variable->type->size;
  }
  if (options.immediate_offset % 4 != 0) {
    context.diagnostics.Error(kNowhere, "invalid-option",
                              "the immediate offset {} is not a multiple of 4",
                              options.immediate_offset);
  }
  for (const HiddenValue& value : options.hidden_values) {
    const uint64_t end = uint64_t{value.offset} + SizeOf(value.kind);
    if (value.offset % 4 != 0) {
      context.diagnostics.Error(kNowhere, "invalid-option",
                                "the hidden value's offset {} is not a multiple of 4",
                                value.offset);
    } else if (std::max(value.offset, options.immediate_offset) < std::min(end, user_end)) {
      context.diagnostics.Error(
          kNowhere, "invalid-option",
          "the hidden value at offset {} overlaps the shader's immediate data", value.offset);
    }
    size_ = std::max(size_, end);
  }
  size_ = ast::RoundUp(4, size_);
}

bool ImmediateBlock::IsListed(HiddenKind kind, BindingPoint resource) const {
  return FindHidden(context_.options.hidden_values, kind, resource) != nullptr;
}

// Values that no one entry point reads together may share their bytes.
void ImmediateBlock::CheckListed(const HiddenValue& value) const {
  for (const HiddenValue& other : context_.lowered.hidden_values) {
    if (other.offset < uint64_t{value.offset} + SizeOf(value.kind) &&
        value.offset < uint64_t{other.offset} + SizeOf(other.kind)) {
      context_.diagnostics.Error(kNowhere, "invalid-option",
                                 "the hidden values at offsets {} and {} overlap", other.offset,
                                 value.offset);
      break;
    }
  }
  const List<HiddenValue> listed = context_.options.hidden_values;
  const HiddenValue* again = FindHidden(
      listed.subspan(static_cast<size_t>(&value - listed.data()) + 1), value.kind, value.resource);
  if (again != nullptr && again->offset != value.offset) {
    context_.diagnostics.Error(kNowhere, "invalid-option",
                               "one hidden value is put at both offset {} and offset {}",
                               value.offset, again->offset);
  }
}

uint32_t ImmediateBlock::OffsetOf(HiddenKind kind, BindingPoint resource) {
  if (const uint32_t* known = offsets_.Find({kind, resource})) return *known;
  Vector<HiddenValue>& read = context_.lowered.hidden_values;
  if (const HiddenValue* listed = FindHidden(context_.options.hidden_values, kind, resource)) {
    CheckListed(*listed);
    read.Push(*listed);
  } else {
    read.Push({kind, static_cast<uint32_t>(size_), resource});
    size_ += SizeOf(kind);
  }
  return offsets_[{kind, resource}] = read.back().offset;
}

const Expression* ImmediateBlock::Read(HiddenKind kind, BindingPoint resource, uint32_t word) {
  Builder& b = context_.builder;
  word += OffsetOf(kind, resource) / 4;
  if (!context_.capabilities.immediates_are_vectors) return b.Load(b.Part(Place(), word));
  return b.Load(b.Part(b.Part(Place(), word / 4), word % 4));
}

std::array<const Expression*, 2> ImmediateBlock::ReadDepthRange() {
  const auto bound = [&](uint32_t word) {
    return context_.builder.Bitcast(ast::kF32Type, Read(HiddenKind::kDepthRange, {}, word));
  };
  return {bound(0), bound(1)};
}

const Expression* ImmediateBlock::Place() {
  if (variable_ == nullptr) {
    Builder& b = context_.builder;
    const Type* unit =
        ast::Shaped(TypeKind::kU32, context_.capabilities.immediates_are_vectors ? 4 : 1);
    variable_ = b.NewModuleVariable(AddressSpace::kImmediate, ast::Access::kRead,
                                    context_.lowered.types.Array(unit, 1), nullptr, "immediates");
    name_ = context_.arena.New<ast::Identifier>(b.Name(variable_)->As<ast::Identifier>());
  }
  return name_;
}

void ImmediateBlock::Finish() {
  if (variable_ == nullptr) return;
  const Type* unit = variable_->type->element;
  const uint64_t size =
      ast::RoundUp(unit->size, std::max<uint64_t>(size_, context_.options.immediate_size));
  if (size > kMostImmediateBytes) {
    context_.diagnostics.Error(variable_->span, "immediate-size",
                               "the immediate block takes {} bytes, and the limit is {}", size,
                               kMostImmediateBytes);
    return;
  }
  Lowered& lowered = context_.lowered;
  name_->type = variable_->type =
      lowered.types.Array(unit, static_cast<uint32_t>(size / unit->size));
  lowered.immediate_size = static_cast<uint32_t>(size);
  lowered.variables.Push(variable_);
  lowered.resources.Push({.variable = variable_,
                          .kind = SlotKind::kImmediates,
                          .slot = context_.options.immediate_binding});
}

}  // namespace umber::transform
