// SPDX-License-Identifier: Apache-2.0
//
// A device as flags and options files spell it: "any", or "vendor=amd,mesa=true,driver=25.1".
#ifndef UMBER_SRC_SCHEMA_DEVICE_TEXT_H_
#define UMBER_SRC_SCHEMA_DEVICE_TEXT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "umber/options.h"

namespace umber {

std::string DeviceToText(const Device& device);

std::optional<uint32_t> FindVendor(std::string_view name);
// With commas between.
std::string VendorNames();

}  // namespace umber

#endif  // UMBER_SRC_SCHEMA_DEVICE_TEXT_H_
