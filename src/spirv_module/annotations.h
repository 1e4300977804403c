// SPDX-License-Identifier: Apache-2.0
//
// The names and decorations of a module's ids and struct members, with groups applied.
#ifndef UMBER_SRC_SPIRV_MODULE_ANNOTATIONS_H_
#define UMBER_SRC_SPIRV_MODULE_ANNOTATIONS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "src/spirv_module/id_map.h"
#include "src/spirv_module/instruction.h"

namespace umber::spirv_module {

// Of one id or member. Holds only the decorations numbered up to Offset.
class Annotation {
 public:
  bool Has(spv::Decoration decoration) const { return (present_ >> decoration & 1) != 0; }
  // The decoration's first operand.
  std::optional<uint32_t> Get(spv::Decoration decoration) const;
  // A missing DescriptorSet is 0, as in OpenGL.
  std::optional<BindingPoint> binding() const;
  // Empty if it has none.
  std::string name() const;

 private:
  friend class Annotations;
  static constexpr uint32_t kDecorations = spv::DecorationOffset + 1;

  void Set(uint32_t decoration, uint32_t value);

  const Instruction* name_ = nullptr;
  uint64_t present_ : kDecorations = 0;
  uint64_t is_shared_ : 1 = 0;  // With the targets of a group, so it is copied before a change.
  std::array<uint32_t, kDecorations> values_ = {};
};

// Names point into the module.
class Annotations {
 public:
  explicit Annotations(const SpirvModule& module);

  const Annotation& Of(uint32_t id) const { return Find(id); }
  const Annotation& OfMember(uint32_t id, uint32_t member) const {
    return Find(MemberKey(id, member));
  }

 private:
  static uint64_t MemberKey(uint32_t id, uint32_t member) { return IdMap::Key(id, member); }

  const Annotation& Find(uint64_t key) const {
    return entries_[slots_[index_.Find(key).value_or(0)]];
  }
  uint32_t& SlotOf(uint64_t key);
  Annotation& Entry(uint64_t key);
  void ApplyGroup(uint32_t group, uint64_t key);

  // A key leads to a slot, and a slot to an entry, which the targets of a group may share.
  IdMap index_;
  std::vector<uint32_t> slots_ = {0};
  std::vector<Annotation> entries_;  // The first stays empty.
};

}  // namespace umber::spirv_module

#endif  // UMBER_SRC_SPIRV_MODULE_ANNOTATIONS_H_
