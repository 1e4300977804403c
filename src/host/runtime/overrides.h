// SPDX-License-Identifier: Apache-2.0
//
// The values of a module's overrides, and the workgroup sizes that follow from them.
#ifndef UMBER_SRC_HOST_RUNTIME_OVERRIDES_H_
#define UMBER_SRC_HOST_RUNTIME_OVERRIDES_H_

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "src/host/runtime/device.h"

namespace umber_runtime {

class OverrideValues {
 public:
  // `given` is by override. One that is absent has the value that the class was generated with.
  explicit OverrideValues(const Module& module, std::vector<std::optional<double>> given = {})
      : module_(&module), values_(std::move(given)) {
    values_.resize(module.overrides.size());
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (!values_[i]) values_[i] = module.overrides[i].value;
    }
    for (const Step& step : module.steps) results_.push_back(Evaluate(step));
  }

  void Check(const Shaders& shaders, Verdict& verdict) const {
    for (const std::uint32_t index : shaders.overrides) {
      const Override& declared = module_->overrides[index];
      if (values_[index] || declared.has_default) continue;
      verdict.Fail(Error::kMissingOverride, "the override '", declared.name, "' has no value");
    }
  }

  bool AreAsGenerated(const Shaders& shaders) const {
    return std::all_of(shaders.overrides.begin(), shaders.overrides.end(),
                       [&](std::uint32_t i) { return values_[i] == module_->overrides[i].value; });
  }

  // What is unknown or invalid is 0.
  Workgroup WorkgroupOf(const Shaders& kernel) const {
    Workgroup workgroup = kernel.workgroup;
    if (AreAsGenerated(kernel)) return workgroup;
    workgroup.bytes = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const std::int64_t size = results_[workgroup.steps[axis]].value_or(0);
      workgroup.size[axis] = static_cast<std::uint32_t>(std::max<std::int64_t>(size, 0));
    }
    return workgroup;
  }

  // Adds what tells this pipeline from one with other values.
  void AddToKey(const Shaders& shaders, std::vector<std::uint64_t>& key) const {
    for (const std::uint32_t index : shaders.overrides) {
      std::uint64_t bits = UINT64_MAX;  // A NaN, which WebGPU takes for no override.
      if (values_[index]) std::memcpy(&bits, &*values_[index], sizeof(bits));
      key.push_back(bits);
    }
  }

  std::vector<WGPUConstantEntry> Entries() const {
    std::vector<WGPUConstantEntry> entries;
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (values_[i]) entries.push_back({nullptr, View(module_->overrides[i].key), *values_[i]});
    }
    return entries;
  }

 private:
  using Result = std::optional<std::int64_t>;

  Result ResultOf(std::int64_t step) const { return results_[static_cast<std::size_t>(step)]; }

  Result Evaluate(const Step& step) const {
    if (step.op == Step::kUnknown) return std::nullopt;
    if (step.op == Step::kConstant) return step.left;
    if (step.op == Step::kOverride) {
      const std::optional<double> value = values_[static_cast<std::size_t>(step.left)];
      return value ? Result(static_cast<std::int64_t>(*value)) : ResultOf(step.right);
    }
    const Result left = ResultOf(step.left);
    const Result right = ResultOf(step.right);
    const Result exact = left && right ? Apply(step.op, *left, *right) : std::nullopt;
    if (!exact) return std::nullopt;
    const auto bits = static_cast<std::uint32_t>(*exact);
    return step.is_signed ? std::int64_t{static_cast<std::int32_t>(bits)} : std::int64_t{bits};
  }

  // Right in the low 32 bits. What WGSL calls an error has no result.
  static Result Apply(Step::Op op, std::int64_t a, std::int64_t b) {
    const auto low = [](std::int64_t value) { return static_cast<std::uint32_t>(value); };
    switch (op) {
      case Step::kAdd: return a + b;
      case Step::kSubtract: return a - b;
      case Step::kMultiply: return low(a) * low(b);
      case Step::kDivide: return b != 0 ? Result(a / b) : std::nullopt;
      case Step::kRemainder: return b != 0 ? Result(a % b) : std::nullopt;
      case Step::kShiftLeft: return b < 32 ? Result(low(a) << b) : std::nullopt;
      case Step::kShiftRight: return b < 32 ? Result(a >> b) : std::nullopt;
      case Step::kAnd: return a & b;
      case Step::kOr: return a | b;
      case Step::kXor: return a ^ b;
      case Step::kMin: return std::min(a, b);
      case Step::kMax: return std::max(a, b);
      default: return std::nullopt;
    }
  }

  const Module* module_;
  std::vector<std::optional<double>> values_;
  std::vector<Result> results_;  // By step.
};

}  // namespace umber_runtime

#endif  // UMBER_SRC_HOST_RUNTIME_OVERRIDES_H_
