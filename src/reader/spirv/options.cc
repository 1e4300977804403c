// SPDX-License-Identifier: Apache-2.0
//
// The reader's options by name, for the command line and for C.
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/numbers.h"
#include "src/base/formatter.h"
#include "src/base/out_of_memory.h"
#include "umber/spirv_reader.h"

namespace umber {
namespace {

absl::string_view ForAbseil(std::string_view text) { return {text.data(), text.size()}; }

// The parts before and after `separator`. The second is empty if there is none.
std::pair<std::string_view, std::string_view> SplitAt(std::string_view text, char separator) {
  const size_t at = text.find(separator);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

bool ParseCount(std::string_view text, uint32_t& number) {
  uint32_t parsed = 0;
  if (!absl::SimpleAtoi(ForAbseil(text), &parsed)) return false;
  number = parsed;
  return true;
}

bool ParsePoint(std::string_view text, BindingPoint& point) {
  const auto [group, binding] = SplitAt(text, ':');
  return ParseCount(group, point.group) && ParseCount(binding, point.binding);
}

// Returns what was expected, or null if the option is set.
const char* TryToSet(SpirvOptions& options, std::string_view name, std::string_view value) {
  const auto [key, rest] = SplitAt(value, '=');
  BindingPoint point;
  if (name == "flip_y") {
    if (value != "true" && value != "false") return "true or false";
    options.flip_y = value == "true";
  } else if (name == "push_constant_buffer") {
    if (!ParsePoint(value, point)) return "GROUP:BINDING";
    options.push_constant_buffer = point;
  } else if (name == "image_format") {
    if (!rest.empty() && !ParsePoint(key, point)) return "FORMAT or GROUP:BINDING=FORMAT";
    options.image_formats.push_back({rest.empty() ? std::nullopt : std::optional(point),
                                     std::string(rest.empty() ? value : rest)});
  } else if (name == "depth_texture") {
    if (!ParsePoint(value, point)) return "GROUP:BINDING";
    options.depth_textures.push_back(point);
  } else if (name == "spec_constant") {
    SpirvOptions::SpecConstant constant;
    if (!ParseCount(key, constant.id) || !absl::SimpleAtod(ForAbseil(rest), &constant.value)) {
      return "ID=NUMBER";
    }
    options.spec_constants.push_back(constant);
  } else if (name == "sampler_binding_offset") {
    if (!ParseCount(value, options.sampler_binding_offset)) return "a whole number";
  } else if (name == "array_binding_stride") {
    if (!ParseCount(value, options.array_binding_stride)) return "a whole number";
  } else {
    return "";
  }
  return nullptr;
}

}  // namespace

SpirvOptionResult SetSpirvOption(SpirvOptions& options, std::string_view name,
                                 std::string_view value) {
  return GuardMemory([&]() -> SpirvOptionResult {
    const char* expected = TryToSet(options, name, value);
    if (expected == nullptr) return {true};
    std::string message =
        *expected != '\0'
            ? FormatString("'{}' takes {}, not '{}'", name, expected, value)
            : FormatString(
                  "the SPIR-V reader has no option '{}'; it has flip_y, push_constant_buffer, "
                  "image_format, depth_texture, spec_constant, sampler_binding_offset and "
                  "array_binding_stride",
                  name);
    return {false, {{Severity::kError, "invalid-option", std::move(message)}}};
  });
}

}  // namespace umber
