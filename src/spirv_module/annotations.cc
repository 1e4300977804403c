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

Annotation& Annotations::Entry(uint64_t key) {
  const std::optional<uint32_t> index = index_.Find(key);
  if (index) return entries_[*index];
  index_.Add(key, static_cast<uint32_t>(entries_.size()));
  return entries_.emplace_back();
}

void Annotations::ApplyGroup(uint32_t group, uint64_t key) {
  Annotation& target = Entry(key);
  const Annotation& source = Of(group);
  for (uint32_t decoration = 0; decoration < Annotation::kDecorations; ++decoration) {
    if ((source.present_ >> decoration & 1) != 0)
      target.Set(decoration, source.values_[decoration]);
  }
}

}  // namespace umber::spirv_module
