// SPDX-License-Identifier: Apache-2.0
//
// The workarounds of table.def that one compile needs.
#ifndef UMBER_SRC_TRANSFORM_WORKAROUNDS_SET_H_
#define UMBER_SRC_TRANSFORM_WORKAROUNDS_SET_H_

#include <cstdint>

#include "umber/options.h"

namespace umber {

class Diagnostics;

namespace transform {

enum class Workaround : uint8_t {
#define WORKAROUND(Enumerator, ...) k##Enumerator,
#include "src/transform/workarounds/table.def"
};

// The values of the table's columns.
namespace workaround_columns {

constexpr uint32_t TargetBit(Target target) { return 1U << static_cast<uint32_t>(target); }

inline constexpr uint32_t kSpirv = TargetBit(Target::kSpirv);
inline constexpr uint32_t kMsl = TargetBit(Target::kMsl);
inline constexpr uint32_t kDxc = TargetBit(Target::kHlsl);
inline constexpr uint32_t kFxc = TargetBit(Target::kHlslFxc);
inline constexpr uint32_t kGlsl = TargetBit(Target::kGlsl);

enum Default : bool { kOff, kOn };
enum Evidence : bool { kReported, kSeen };

}  // namespace workaround_columns

class WorkaroundSet {
 public:
  // Those of the target that the device, or else the default, and then the names choose. It reports
  // a name that the table lacks.
  static WorkaroundSet Choose(const Options& options, Diagnostics& diagnostics);

  constexpr WorkaroundSet() = default;

  template <typename... Workarounds>
  constexpr bool Has(Workarounds... any) const {
    return (bits_ & (Bit(any) | ...)) != 0;
  }

  static constexpr uint64_t Bit(Workaround workaround) {
    return uint64_t{1} << static_cast<uint32_t>(workaround);
  }

 private:
  constexpr explicit WorkaroundSet(uint64_t bits) : bits_(bits) {}

  uint64_t bits_ = 0;
};

}  // namespace transform
}  // namespace umber

#endif  // UMBER_SRC_TRANSFORM_WORKAROUNDS_SET_H_
