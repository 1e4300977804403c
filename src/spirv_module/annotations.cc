// SPDX-License-Identifier: Apache-2.0
#include "src/spirv_module/annotations.h"

namespace umber::spirv_module {

std::optional<uint32_t> Annotation::Get(spv::Decoration decoration) const {
  if (!Has(decoration)) return std::nullopt;
  return values_[decoration];
}

std::optional<BindingPoint> Annotation::binding() const {
  if (!Has(spv::DecorationBinding)) return std::nullopt;
  return BindingPoint{values_[spv::DecorationDescriptorSet], values_[spv::DecorationBinding]};
}

std::string Annotation::name() const {
  if (name_ == nullptr) return {};
  return StringAt(*name_, name_->opcode == spv::OpName ? 1 : 2);
}

void Annotation::Set(uint32_t decoration, uint32_t value) {
  if (decoration >= kDecorations) return;
  present_ |= uint64_t{1} << decoration;
  values_[decoration] = value;
}

Annotations::Annotations(const SpirvModule& module) : entries_(1) {
  for (const Instruction& instruction : module.globals) {
    const auto word = [&](size_t index) { return WordAt(instruction, index); };
    const size_t count = instruction.operands.size();
    switch (instruction.opcode) {
      case spv::OpName: Entry(word(0)).name_ = &instruction; break;
      case spv::OpMemberName: Entry(MemberKey(word(0), word(1))).name_ = &instruction; break;
      case spv::OpDecorate: Entry(word(0)).Set(word(1), word(2)); break;
      case spv::OpMemberDecorate: Entry(MemberKey(word(0), word(1))).Set(word(2), word(3)); break;
      case spv::OpGroupDecorate:
        for (size_t i = 1; i < count; ++i) ApplyGroup(word(0), word(i));
        break;
      case spv::OpGroupMemberDecorate:
        for (size_t i = 1; i < count; i += 2) ApplyGroup(word(0), MemberKey(word(i), word(i + 1)));
        break;
      default: break;
    }
  }
}

uint32_t& Annotations::SlotOf(uint64_t key) {
  if (const std::optional<uint32_t> index = index_.Find(key)) return slots_[*index];
  index_.Add(key, static_cast<uint32_t>(slots_.size()));
  return slots_.emplace_back();
}

Annotation& Annotations::Entry(uint64_t key) {
  uint32_t& slot = SlotOf(key);
  if (slot != 0 && entries_[slot].is_shared_ == 0) return entries_[slot];
  Annotation copy = entries_[slot];
  copy.is_shared_ = 0;
  slot = static_cast<uint32_t>(entries_.size());
  return entries_.emplace_back(copy);
}

// A target that has nothing else shares the group's entry, since a group may have very many.
void Annotations::ApplyGroup(uint32_t group, uint64_t key) {
  const uint32_t shared = slots_[index_.Find(group).value_or(0)];
  if (shared == 0) return;
  if (uint32_t& slot = SlotOf(key); slot == 0 || slot == shared) {
    // The group's own name is not its targets'.
    if (entries_[shared].name_ != nullptr) {
      Entry(group).name_ = nullptr;
      return ApplyGroup(group, key);
    }
    entries_[shared].is_shared_ = 1;
    slot = shared;
    return;
  }
  Annotation& target = Entry(key);
  const Annotation& source = Of(group);
  for (uint32_t decoration = 0; decoration < Annotation::kDecorations; ++decoration) {
    if ((source.present_ >> decoration & 1) != 0)
      target.Set(decoration, source.values_[decoration]);
  }
}

}  // namespace umber::spirv_module
