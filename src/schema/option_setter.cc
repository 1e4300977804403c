// SPDX-License-Identifier: Apache-2.0
//
// Sets a field of the option table from text.
#include "src/schema/option_setter.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "src/base/out_of_memory.h"
#include "src/schema/device_text.h"
#include "src/schema/enumerator_names.h"
#include "src/schema/option_table.h"
#include "umber/named_options.h"

namespace umber {
namespace {

// What comes before the first `separator`, and what comes after it.
std::pair<std::string_view, std::string_view> SplitOnce(std::string_view text, char separator) {
  const size_t at = std::min(text.find(separator), text.size());
  return {text.substr(0, at), text.substr(std::min(at + 1, text.size()))};
}

template <std::unsigned_integral T>
bool ParseUnsigned(std::string_view text, T& value) {
  const bool hex = text.starts_with("0x");
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + (hex ? 2 : 0), end, value, hex ? 16 : 10);
  return result.ec == std::errc() && result.ptr == end;
}

// Follows a path down to its field. Each Set either succeeds, or sets `error` and changes nothing.
class PathSetter {
 public:
  PathSetter(std::string_view path, std::string_view value, OverrideIndex& index)
      : path_(path), rest_(path), value_(value), index_(index) {}

  template <typename T>
  bool Set(T& field) {
    if constexpr (requires { Parse(value_, field); }) {
      return rest_.empty() ? Parse(value_, field) : Unknown();
    } else {
      if (rest_.empty()) return value_.empty() || Expected("named fields", value_);
      const std::string_view key = TakeStep();
      std::optional<bool> result;
      VisitFields(field, [&](const Field& about, auto& member, auto) {
        if (about.name == key) result = Set(member);
      });
      return result ? *result : Unknown();
    }
  }

  template <typename T>
  bool Set(std::optional<T>& field) {
    if (rest_.empty() && value_.empty()) return Clear(field);
    T value = field.value_or(T{});
    if (!Set(value)) return false;
    field = std::move(value);
    return true;
  }

  template <typename T>
  bool Set(std::vector<T>& list) {
    if (rest_.empty()) return value_.empty() ? Clear(list) : SetWhole(list);
    size_t index = 0;
    if (!ParseUnsigned(TakeStep(), index) || index > list.size()) {
      return Fail("expected an index of at most " + std::to_string(list.size()));
    }
    if (index < list.size()) return Set(list[index]);
    T element = {};
    if (!Set(element)) return false;
    list.push_back(std::move(element));
    return true;
  }

  bool Set(std::vector<OverrideValue>& overrides) {
    double number = 0;
    if (!rest_.empty()) {
      if (!ParseNumber(value_, number)) return false;
      index_.Set(overrides, {std::string(rest_), number});
      return true;
    }
    index_ = {};
    if (value_.empty()) return Clear(overrides);
    std::vector<OverrideValue> result = overrides;
    OverrideIndex result_index;
    for (const std::string& item : SplitList(value_)) {
      const auto [key, text] = SplitOnce(item, '=');
      if (key.empty() || text.empty()) return Expected("NAME=NUMBER", item);
      if (!ParseNumber(text, number)) return false;
      result_index.Set(result, {std::string(key), number});
    }
    overrides = std::move(result);
    return true;
  }

  // As a list of KEY=VALUE, or one key at a time.
  bool Set(Device& device) {
    if (!rest_.empty()) return SetFact(device, rest_, value_);
    device = {};
    if (value_ == "any") return true;
    return std::ranges::all_of(SplitList(value_), [&](const std::string& item) {
      const auto [key, text] = SplitOnce(item, '=');
      return text.empty() ? Expected("any, or KEY=VALUE", item) : SetFact(device, key, text);
    });
  }

  std::string error;

 private:
  bool SetFact(Device& device, std::string_view key, std::string_view text) {
    if (key == "vendor") {
      device.vendor = FindVendor(text);
      return device.vendor || ParseUnsigned(text, device.vendor.emplace()) ||
             Expected("a vendor's number, or one of " + VendorNames(), text);
    }
    if (key == "id") return Parse(text, device.id.emplace());
    if (key == "mesa") return Parse(text, device.mesa.emplace());
    if (key == "driver") return ParseDotted(text, device.driver);
    if (key == "system") return Parse(text, device.system);
    if (key == "system_version") return ParseDotted(text, device.system_version);
    if (key != "bits") {
      return Expected("vendor, id, mesa, driver, system, system_version or bits", key);
    }
    device.bits = text == "32" ? 32 : 64;
    return text == "32" || text == "64" || Expected("32 or 64", text);
  }

  bool ParseDotted(std::string_view text, std::vector<uint32_t>& numbers) {
    numbers.clear();
    for (std::string_view rest = text; !rest.empty(); rest = SplitOnce(rest, '.').second) {
      if (!ParseUnsigned(SplitOnce(rest, '.').first, numbers.emplace_back())) {
        return Expected("a version, as numbers with dots between", text);
      }
    }
    return true;
  }

  std::string_view TakeStep() {
    const auto [step, rest] = SplitOnce(rest_, '.');
    rest_ = rest;
    return step;
  }

  template <typename T>
  static bool Clear(T& field) {
    field = T{};
    return true;
  }

  template <typename T>
  bool SetWhole(std::vector<T>&) {
    return Expected("a list", value_);
  }

  bool SetWhole(std::vector<std::string>& list) {
    list = SplitList(value_);
    return true;
  }

  bool SetWhole(std::vector<uint32_t>& list) {
    std::vector<uint32_t> result;
    for (const std::string& item : SplitList(value_)) {
      if (!Parse(item, result.emplace_back())) return false;
    }
    list = std::move(result);
    return true;
  }

  bool ParseNumber(std::string_view text, double& value) {
    value = text == "true" ? 1 : 0;
    return text == "true" || text == "false" ||
           absl::SimpleAtod({text.data(), text.size()}, &value) || Expected("a number", text);
  }

  bool Parse(std::string_view text, std::string& field) {
    field = text;
    return true;
  }

  bool Parse(std::string_view text, bool& field) {
    if (text != "true" && text != "false") return Expected("true or false", text);
    field = text == "true";
    return true;
  }

  template <std::unsigned_integral T>
  bool Parse(std::string_view text, T& field) {
    T value = 0;
    if (!ParseUnsigned(text, value)) {
      return Expected("an integer from 0 to " + std::to_string(std::numeric_limits<T>::max()),
                      text);
    }
    field = value;
    return true;
  }

  template <typename T>
    requires std::is_enum_v<T>
  bool Parse(std::string_view text, T& field) {
    constexpr const auto& kNames = kEnumeratorNames<T>;
    std::string choices;
    for (size_t i = 0; i < kNames.size(); ++i) {
      if (kNames[i] == text) {
        field = static_cast<T>(i);
        return true;
      }
      choices.append(i == 0 ? "one of " : ", ").append(kNames[i]);
    }
    return Expected(choices, text);
  }

  // "6.2", or "6_2" as DXC spells it, or "62" as Tint does.
  bool Parse(std::string_view text, Version& field) {
    Version version;
    const bool shaped =
        text.size() == 2 || (text.size() == 3 && (text[1] == '.' || text[1] == '_'));
    if (!shaped || !ParseUnsigned(text.substr(0, 1), version.major) ||
        !ParseUnsigned(text.substr(text.size() - 1), version.minor)) {
      return Expected("a version, as MAJOR.MINOR", text);
    }
    field = version;
    return true;
  }

  bool Unknown() {
    error.append("unknown option '").append(path_).append("'");
    return false;
  }

  bool Expected(std::string_view what, std::string_view text) {
    return Fail(std::string("expected ").append(what).append(", found '").append(text) + "'");
  }

  bool Fail(std::string_view reason) {
    error.append("option '").append(path_).append("': ").append(reason);
    return false;
  }

  std::string_view path_;
  std::string_view rest_;
  std::string_view value_;
  OverrideIndex& index_;
};

}  // namespace

std::vector<std::string> SplitList(std::string_view text) {
  std::vector<std::string> items = absl::StrSplit(absl::string_view(text.data(), text.size()), ',');
  if (!items.empty() && items.back().empty()) items.pop_back();
  return items;
}

void OverrideIndex::Set(std::vector<OverrideValue>& list, const OverrideValue& value) {
  auto old = list.end();
  if (!std::exchange(used_, true)) {
    // For a single value, a search costs less than an index.
    old = std::ranges::find(list, value.key, &OverrideValue::key);
  } else {
    for (; indexed_ < list.size(); ++indexed_) places_[list[indexed_].key] = indexed_;
    if (const auto place = places_.find(value.key); place != places_.end()) {
      old = list.begin() + static_cast<ptrdiff_t>(place->second);
    }
  }
  if (old == list.end()) return list.push_back(value);
  old->value = value.value;
}

std::optional<std::string> SetByPath(Options& options, std::string_view path,
                                     std::string_view value, OverrideIndex& index) {
  if (path == "glsl_version" && value.starts_with('3') && value.ends_with("es")) {
    value.remove_suffix(2);
  }
  if (path.empty()) return "an option needs a name";
  PathSetter setter(path, value, index);
  if (setter.Set(options)) return std::nullopt;
  return std::move(setter.error);
}

std::optional<std::string> SetOption(Options& options, std::string_view path,
                                     std::string_view value) {
  OverrideIndex index;
  return GuardMemory([&] { return SetByPath(options, path, value, index); },
                     [] { return kOutOfMemory; });
}

}  // namespace umber
