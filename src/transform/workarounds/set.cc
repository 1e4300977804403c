// SPDX-License-Identifier: Apache-2.0

#include "src/transform/workarounds/set.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "src/base/diagnostics.h"
#include "src/transform/workarounds/device.h"

namespace umber::transform {
namespace {

namespace columns = workaround_columns;

struct WorkaroundRow {
  std::string_view name;
  uint32_t targets;
  bool by_default;
};

constexpr auto kWorkaroundRows = [] {
  using namespace workaround_columns;  // NOLINT(google-build-using-namespace)
  return std::to_array<WorkaroundRow>({
#define WORKAROUND(Enumerator, name, targets, by_default, ...) {name, targets, by_default},
#include "src/transform/workarounds/table.def"
  });
}();
static_assert(kWorkaroundRows.size() <= 64);

struct TargetWorkarounds {
  uint64_t all = 0;
  uint64_t by_default = 0;
};

constexpr auto kWorkaroundsByTarget = [] {
  std::array<TargetWorkarounds, static_cast<size_t>(Target::kWgsl) + 1> sets = {};
  for (size_t target = 0; target < sets.size(); ++target) {
    for (size_t i = 0; i < kWorkaroundRows.size(); ++i) {
      if ((kWorkaroundRows[i].targets & columns::TargetBit(Target(target))) == 0) continue;
      sets[target].all |= uint64_t{1} << i;
      if (kWorkaroundRows[i].by_default) sets[target].by_default |= uint64_t{1} << i;
    }
  }
  return sets;
}();

[[gnu::cold]] uint64_t WorkaroundsOfDevice(const DeviceFacts& d, Target target) {
  using enum Vendor;
  using enum IntelGeneration;
  constexpr auto kWindows = Device::System::kWindows;
  constexpr auto kAndroid = Device::System::kAndroid;
  constexpr auto kMacos = Device::System::kMacos;
  uint64_t bits = 0;
#define WORKAROUND(Enumerator, name, targets, by_default, rule, ...) \
  bits |= (rule) ? WorkaroundSet::Bit(Workaround::k##Enumerator) : 0;
#include "src/transform/workarounds/table.def"
  return bits;
}

// A name of another target is accepted, so that one list can serve them all.
[[gnu::cold]] uint64_t ApplyWorkaroundName(uint64_t bits, std::string_view name, uint64_t of_target,
                                           Diagnostics& diagnostics) {
  if (name == "all") return of_target;
  if (name == "none") return 0;
  const bool off = name.starts_with("no_");
  const auto row =
      std::ranges::find(kWorkaroundRows, name.substr(off ? 3 : 0), &WorkaroundRow::name);
  if (row != kWorkaroundRows.end()) {
    const uint64_t bit = uint64_t{1} << (row - kWorkaroundRows.begin());
    return off ? bits & ~bit : bits | bit;
  }
  const auto names = [&](Formatter& out) {
    std::string_view separator;
    for (size_t i = 0; i < kWorkaroundRows.size(); ++i) {
      if ((of_target >> i & 1) == 0) continue;
      out << separator << kWorkaroundRows[i].name;
      separator = ", ";
    }
  };
  diagnostics.Error(kNowhere, "invalid-option", "there is no workaround named '{}'", name)
      .Note(kNowhere, "those of the target are {}", names);
  return bits;
}

}  // namespace

WorkaroundSet WorkaroundSet::Choose(const Options& options, Diagnostics& diagnostics) {
  const TargetWorkarounds& of_target = kWorkaroundsByTarget[static_cast<size_t>(options.target)];
  uint64_t bits = options.device ? WorkaroundsOfDevice(DeviceFacts(*options.device), options.target)
                                 : of_target.by_default;
  for (const std::string_view name : options.workarounds) {
    bits = ApplyWorkaroundName(bits, name, of_target.all, diagnostics);
    if (diagnostics.has_errors()) break;
  }
  return WorkaroundSet(bits & of_target.all);
}

}  // namespace umber::transform
