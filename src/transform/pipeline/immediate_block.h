// SPDX-License-Identifier: Apache-2.0
//
// The one block of words that holds the shader's var<immediate> and the hidden values.
#ifndef UMBER_SRC_TRANSFORM_PIPELINE_IMMEDIATE_BLOCK_H_
#define UMBER_SRC_TRANSFORM_PIPELINE_IMMEDIATE_BLOCK_H_

#include <array>
#include <cstdint>

#include "src/ast/declaration.h"
#include "src/ast/expression.h"
#include "src/base/map.h"
#include "umber/options.h"

namespace umber::transform {

struct Context;

class ImmediateBlock {
 public:
  // Reports offsets that are misaligned or lie in the shader's own data.
  explicit ImmediateBlock(Context& context);

  // Whether the caller gave the value an offset.
  bool IsListed(HiddenKind kind, BindingPoint resource = {}) const;

  // One u32 of a hidden value, which is given room if it has none. Reports one that overlaps
  // another that has been read.
  const ast::Expression* Read(HiddenKind kind, BindingPoint resource = {}, uint32_t word = 0);

  // The least and the greatest depth, as f32.
  std::array<const ast::Expression*, 2> ReadDepthRange();

  // Whether any code reads the block, so that `Finish` will declare it.
  bool IsUsed() const { return variable_ != nullptr; }

  // The block as a place, whose length is settled by `Finish`.
  const ast::Expression* Place();

  void Finish();

 private:
  struct Key {
    HiddenKind kind = {};
    BindingPoint resource;

    friend bool operator==(const Key&, const Key&) = default;
    friend uint64_t Hash(const Key& key) {
      return HashCombine(HashCombine(static_cast<uint64_t>(key.kind), key.resource.group),
                         key.resource.binding);
    }
  };

  void CheckListed(const HiddenValue& value) const;
  uint32_t OffsetOf(HiddenKind kind, BindingPoint resource);

  Context& context_;
  ast::ModuleVariable* variable_ = nullptr;
  ast::Identifier* name_ = nullptr;
  uint64_t size_ = 0;
  Map<Key, uint32_t> offsets_;  // Of the values that have been read.
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_PIPELINE_IMMEDIATE_BLOCK_H_
