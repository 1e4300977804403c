// SPDX-License-Identifier: Apache-2.0

#include "src/schema/device_text.h"

#include <algorithm>
#include <vector>

#include "src/schema/enumerator_names.h"
#include "src/transform/workarounds/device.h"

namespace umber {
namespace {

using transform::Vendor;

struct NamedVendor {
  std::string_view name;
  Vendor vendor;
};

constexpr NamedVendor kNamedVendors[] = {
    {"amd", Vendor::kAmd},
    {"apple", Vendor::kApple},
    {"arm", Vendor::kArm},
    {"imagination", Vendor::kImagination},
    {"intel", Vendor::kIntel},
    {"nvidia", Vendor::kNvidia},
    {"qualcomm", Vendor::kQualcomm},
    {"samsung", Vendor::kSamsung},
    {"swiftshader", Vendor::kSwiftShader},
};

std::string VendorText(uint32_t id) {
  const auto* named = std::ranges::find(kNamedVendors, Vendor{id}, &NamedVendor::vendor);
  return named != std::end(kNamedVendors) ? std::string(named->name) : std::to_string(id);
}

std::string DottedText(const std::vector<uint32_t>& numbers) {
  std::string text;
  for (const uint32_t number : numbers) {
    text.append(text.empty() ? "" : ".").append(std::to_string(number));
  }
  return text;
}

}  // namespace

std::string DeviceToText(const Device& device) {
  std::string text;
  const auto add = [&](std::string_view key, std::string_view value) {
    text.append(text.empty() ? "" : ",").append(key).append("=").append(value);
  };
  if (device.vendor) add("vendor", VendorText(*device.vendor));
  if (device.id) add("id", std::to_string(*device.id));
  if (device.mesa) add("mesa", *device.mesa ? "true" : "false");
  if (!device.driver.empty()) add("driver", DottedText(device.driver));
  constexpr const auto& kSystems = kEnumeratorNames<Device::System>;
  if (const auto system = static_cast<size_t>(device.system); system != 0) {
    add("system", system < kSystems.size() ? kSystems[system] : "other");
  }
  if (!device.system_version.empty()) add("system_version", DottedText(device.system_version));
  if (device.bits) add("bits", std::to_string(*device.bits));
  return text.empty() ? "any" : text;
}

std::optional<uint32_t> FindVendor(std::string_view name) {
  const auto* named = std::ranges::find(kNamedVendors, name, &NamedVendor::name);
  if (named == std::end(kNamedVendors)) return std::nullopt;
  return static_cast<uint32_t>(named->vendor);
}

std::string VendorNames() {
  std::string names;
  for (const NamedVendor& named : kNamedVendors) {
    names.append(names.empty() ? "" : ", ").append(named.name);
  }
  return names;
}

}  // namespace umber
