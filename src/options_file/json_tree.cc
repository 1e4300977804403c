// SPDX-License-Identifier: Apache-2.0

#include "src/options_file/json_tree.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "src/options_file/encoding.h"

namespace umber {
namespace {

// It bounds the recursion over a tree.
constexpr size_t kMostTreeDepth = 16;

class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  using Kind = JsonValue::Kind;

  explicit TreeBuilder(std::string& error) : error_(error) {}

  bool null() override { return Add({}); }
  bool boolean(bool value) override { return Add({Kind::kBoolean, value ? 1U : 0U}); }
  bool number_integer(number_integer_t) override { return Add({Kind::kOtherNumber}); }
  bool number_unsigned(number_unsigned_t value) override {
    return Add({Kind::kWholeNumber, value});
  }
  bool number_float(number_float_t value, const string_t&) override {
    if (value < 0 || value >= 0x1p64 || value != std::floor(value))
      return Add({Kind::kOtherNumber});
    return Add({Kind::kWholeNumber, static_cast<uint64_t>(value)});
  }
  bool string(string_t& value) override { return Add({Kind::kString, 0, std::move(value)}); }
  bool binary(binary_t&) override { return false; }  // JSON text has none.

  bool start_object(size_t) override { return Open(Kind::kObject); }
  bool start_array(size_t) override { return Open(Kind::kArray); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }
  bool key(string_t& name) override {
    key_ = std::move(name);
    return true;
  }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& fault) override {
    const std::string_view message = fault.what();
    error_ = message.substr(message.find(' ') + 1);  // After the fault's number.
    return false;
  }

  JsonValue TakeRoot() { return std::move(top_.children.front()); }

 private:
  bool Add(JsonValue value) {
    value.key = std::exchange(key_, {});
    open_.back()->children.push_back(std::move(value));
    return true;
  }

  bool Open(Kind kind) {
    if (open_.size() > kMostTreeDepth) {
      error_ = "the JSON is nested too deeply";
      return false;
    }
    Add({kind});
    open_.push_back(&open_.back()->children.back());
    return true;
  }

  bool Close() {
    open_.pop_back();
    return true;
  }

  std::string& error_;
  JsonValue top_;  // Its one child is the root.
  std::vector<JsonValue*> open_ = {&top_};
  std::string key_;
};

}  // namespace

const JsonValue& JsonValue::operator[](std::string_view name) const {
  static const JsonValue kMissing;
  const JsonValue* found = &kMissing;
  for (const JsonValue& member : children) {
    if (member.key == name) found = &member;
  }
  return *found;
}

std::string JsonValue::PathTo(const JsonValue& target) const {
  for (size_t i = 0; i < children.size(); ++i) {
    const JsonValue& child = children[i];
    const std::string rest = child.PathTo(target);
    if (&child != &target && rest.empty()) continue;
    std::string path = kind == Kind::kArray ? '[' + std::to_string(i) + ']' : child.key;
    if (!rest.empty() && child.kind == Kind::kObject) path += '.';
    return path + rest;
  }
  return {};
}

JsonValue ReadJsonTree(std::string_view json, std::string& error) {
  TreeBuilder builder(error);
  if (std::optional<std::string> wrong = FindWrongEncoding(json)) {
    error = std::move(*wrong);
  } else if (nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &builder)) {
    return builder.TakeRoot();
  }
  return {};
}

}  // namespace umber
