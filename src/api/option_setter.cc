// SPDX-License-Identifier: Apache-2.0
//
// Sets a field of the option table from text.
#include <algorithm>
#include <charconv>
#include <limits>
#include <utility>

#include "absl/strings/numbers.h"
#include "src/api/option_table.h"
#include "src/api/override_index.h"
#include "src/base/out_of_memory.h"
#include "umber/named_options.h"

namespace umber {
namespace {

// Removes and returns what comes before the first `separator`, and drops that too.
std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

template <std::unsigned_integral T>
bool ParseUnsigned(std::string_view text, T& value) {
  const bool hex = text.starts_with("0x");
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data() + (hex ? 2 : 0), end, value, hex ? 16 : 10);
  return result.ec == std::errc() && result.ptr == end;
}

// Follows a path down to its field. Each Set either succeeds, or sets `error` and changes nothing.
class OptionSetter {
 public:
  OptionSetter(std::string_view path, std::string_view value)
      : path_(path), rest_(path), value_(value) {}

  template <typename T>
  bool Set(T& field) {
    if constexpr (requires { Parse(value_, field); }) {
      return rest_.empty() ? Parse(value_, field) : Unknown();
    } else {
      if (rest_.empty()) return value_.empty() || Expected("named fields", value_);
      const std::string_view key = TakeUntil(rest_, '.');
      std::optional<bool> result;
      VisitFields(field, [&](std::string_view name, auto& member, const char* = nullptr) {
        if (name == key) result = Set(member);
      });
      return result ? *result : Unknown();
    }
  }

  template <typename T>
  bool Set(std::optional<T>& field) {
    if (rest_.empty() && value_.empty()) return Clear(field);
    T value = field.value_or(T{});
    if (!Set(value)) return false;
    field = value;
    return true;
  }

  template <typename T>
  bool Set(std::vector<T>& list) {
    if (rest_.empty()) return value_.empty() ? Clear(list) : SetWhole(list);
    size_t index = 0;
    if (!ParseUnsigned(TakeUntil(rest_, '.'), index) || index > list.size()) {
      return Fail("expected an index of at most " + std::to_string(list.size()));
    }
    if (index < list.size()) return Set(list[index]);
    T element = {};
    if (!Set(element)) return false;
    list.push_back(std::move(element));
    return true;
  }

  bool Set(std::vector<OverrideValue>& overrides) {
    if (!rest_.empty()) return SetOverride(overrides, rest_, value_);
    if (value_.empty()) return Clear(overrides);
    std::vector<OverrideValue> result = overrides;
    OverrideIndex index;
    for (std::string_view items = value_; !items.empty();) {
      const std::string_view item = TakeUntil(items, ',');
      std::string_view number = item;
      const std::string_view key = TakeUntil(number, '=');
      if (key.empty() || number.empty()) return Expected("NAME=NUMBER", item);
      double value = 0;
      if (!ParseNumber(number, value)) return false;
      index.Set(result, {std::string(key), value});
    }
    overrides = std::move(result);
    return true;
  }

  std::string error;

 private:
  template <typename T>
  static bool Clear(T& field) {
    field = T{};
    return true;
  }

  template <typename T>
  bool SetWhole(std::vector<T>&) {
    return Expected("a list", value_);
  }

  bool SetWhole(std::vector<uint32_t>& list) {
    std::vector<uint32_t> result;
    for (std::string_view items = value_; !items.empty();) {
      if (!Parse(TakeUntil(items, ','), result.emplace_back())) return false;
    }
    list = std::move(result);
    return true;
  }

  bool SetOverride(std::vector<OverrideValue>& overrides, std::string_view key,
                   std::string_view text) {
    double value = 0;
    if (!ParseNumber(text, value)) return false;
    const auto old = std::find_if(overrides.begin(), overrides.end(),
                                  [&](const OverrideValue& other) { return other.key == key; });
    (old == overrides.end() ? overrides.emplace_back() : *old) = {std::string(key), value};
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
    static constexpr auto kNames = EnumeratorNames(T{});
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
};

std::optional<std::string> SetByPath(Options& options, std::string_view path,
                                     std::string_view value) {
  if (path == "glsl_version" && value.starts_with('3') && value.ends_with("es")) {
    value.remove_suffix(2);
  }
  if (path.empty()) return "an option needs a name";
  OptionSetter setter(path, value);
  if (setter.Set(options)) return std::nullopt;
  return std::move(setter.error);
}

}  // namespace

std::optional<std::string> SetOption(Options& options, std::string_view path,
                                     std::string_view value) {
  return GuardMemory([&] { return SetByPath(options, path, value); }, [] { return kOutOfMemory; });
}

}  // namespace umber
