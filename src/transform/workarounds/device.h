// SPDX-License-Identifier: Apache-2.0
//
// What the table of workarounds asks about a device. Each answer is "it may be so": what the caller
// has left unsaid gives true. So a rule joins answers with && and ||, and never negates one.
#ifndef UMBER_SRC_TRANSFORM_WORKAROUNDS_DEVICE_H_
#define UMBER_SRC_TRANSFORM_WORKAROUNDS_DEVICE_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "umber/options.h"

namespace umber::transform {

enum class Vendor : uint32_t {
  kAmd = 0x1002,
  kApple = 0x106B,
  kArm = 0x13B5,
  kImagination = 0x1010,
  kIntel = 0x8086,
  kNvidia = 0x10DE,
  kQualcomm = 0x5143,
  kQualcommOnDirect3d = 0x4D4F4351,
  kSamsung = 0x144D,
  kSwiftShader = 0x1AE0,
};

enum class IntelGeneration : uint8_t { kGen7, kGen8, kGen9, kGen11, kGen12, kXe, kUnknown };

class DeviceFacts {
 public:
  using Numbers = std::initializer_list<uint32_t>;

  explicit DeviceFacts(const Device& device) : device_(device) {}

  bool By(Vendor vendor) const {
    const auto own = static_cast<Vendor>(device_.vendor.value_or(static_cast<uint32_t>(vendor)));
    return vendor == (own == Vendor::kQualcommOnDirect3d ? Vendor::kQualcomm : own);
  }
  bool OwnDriver(Vendor vendor) const { return By(vendor) && device_.mesa != true; }
  bool Mesa(Vendor vendor) const {
    return By(vendor) && device_.mesa != false && device_.system != Device::System::kWindows;
  }
  bool On(Device::System system) const {
    return device_.system == system || device_.system == Device::System::kUnknown;
  }
  bool Has32Bits() const { return device_.bits != 64U; }

  bool DriverBelow(Numbers limit) const { return Below(device_.driver, limit); }
  bool SystemBelow(Numbers limit) const { return Below(device_.system_version, limit); }
  bool AppleFamilyFrom(uint32_t first) const {
    return By(Vendor::kApple) && device_.id.value_or(first) >= first;
  }

  // An id that is newer than this list may be of any generation.
  bool Intel(IntelGeneration first, IntelGeneration last) const {
    const IntelGeneration own = Generation();
    return By(Vendor::kIntel) &&
           (own == IntelGeneration::kUnknown || (own >= first && own <= last));
  }
  // Only the last two numbers tell Intel's drivers for Windows apart: 31.0.101.2121 is 101.2121.
  bool IntelBuildBelow(Numbers limit) const { return Below(IntelBuild(), limit); }
  bool IntelBuildFrom(Numbers first) const {
    return IntelBuild().empty() || !Below(IntelBuild(), first);
  }

 private:
  // A number that is missing may be 0.
  static bool Below(std::span<const uint32_t> version, Numbers limit) {
    const auto differ = std::ranges::mismatch(version, limit);
    if (differ.in2 == limit.end()) return false;
    if (differ.in1 != version.end()) return *differ.in1 < *differ.in2;
    return std::any_of(differ.in2, limit.end(), [](uint32_t number) { return number != 0; });
  }

  std::span<const uint32_t> IntelBuild() const {
    const std::span<const uint32_t> version = device_.driver;
    return version.size() == 2 || version.size() == 4 ? version.last(2) : version.last(0);
  }

  IntelGeneration Generation() const {
    // clang-format off
    switch (device_.id.value_or(0) >> 8) {
      case 0x01: case 0x04: case 0x0A: case 0x0C: case 0x0D: case 0x0F:
        return IntelGeneration::kGen7;
      case 0x16: case 0x22:
        return IntelGeneration::kGen8;
      case 0x19: case 0x31: case 0x3E: case 0x59: case 0x5A: case 0x87: case 0x9B:
        return IntelGeneration::kGen9;
      case 0x45: case 0x4E: case 0x8A: case 0x98:
        return IntelGeneration::kGen11;
      case 0x46: case 0x49: case 0x4C: case 0x4F: case 0x56: case 0x9A: case 0xA7:
        return IntelGeneration::kGen12;
      case 0x64: case 0x7D: case 0xB0: case 0xB6: case 0xE2:
        return IntelGeneration::kXe;
      default:
        return IntelGeneration::kUnknown;
    }
    // clang-format on
  }

  const Device& device_;
};

}  // namespace umber::transform

#endif  // UMBER_SRC_TRANSFORM_WORKAROUNDS_DEVICE_H_
