// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats/joined_reflection.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace umber::cli {
namespace {

// Moves an index, or each of several, past the items of a list.
class Shift {
 public:
  template <typename T>
  explicit Shift(const std::vector<T>& list) : by_(static_cast<uint32_t>(list.size())) {}

  void operator()(uint32_t& index) const { index += by_; }
  void operator()(std::optional<uint32_t>& index) const {
    if (index) *index += by_;
  }
  void operator()(std::vector<uint32_t>& indices) const { std::ranges::for_each(indices, *this); }

 private:
  uint32_t by_;
};

template <typename T>
void MoveAll(std::vector<T>& from, std::vector<T>& to) {
  std::ranges::move(from, std::back_inserter(to));
}

}  // namespace

void JoinReflection(Reflection& first, Reflection second) {
  if (first.entry_points.empty()) {
    first = std::move(second);
    return;
  }
  const Shift type(first.types);
  const Shift variable(first.variables);
  for (TypeInfo& info : second.types) {
    type(info.element);
    for (TypeInfo::Member& member : info.members) type(member.type);
  }
  for (VariableInfo& info : second.variables) type(info.type);
  for (OverrideInfo& info : second.overrides) type(info.type);
  for (ConstantInfo& info : second.constants) type(info.type);
  for (FunctionInfo& info : second.functions) {
    for (FunctionInfo::Parameter& parameter : info.parameters) type(parameter.type);
    type(info.return_type);
    variable(info.direct_variables);
    variable(info.variables);
    Shift{first.entry_points}(info.entry_points);
  }
  for (EntryPointInfo& info : second.entry_points) {
    Shift{first.functions}(info.function);
    Shift{first.overrides}(info.overrides);
    for (InterfaceInfo& input : info.inputs) type(input.type);
    for (InterfaceInfo& output : info.outputs) type(output.type);
    variable(info.variables);
    variable(info.level_count_textures);
    variable(info.sample_count_textures);
    for (EntryPointInfo::TextureUse& use : info.texture_uses) {
      variable(use.texture);
      variable(use.sampler);
    }
  }
  MoveAll(second.types, first.types);
  MoveAll(second.variables, first.variables);
  MoveAll(second.overrides, first.overrides);
  MoveAll(second.constants, first.constants);
  MoveAll(second.functions, first.functions);
  MoveAll(second.entry_points, first.entry_points);
}

}  // namespace umber::cli
