// SPDX-License-Identifier: Apache-2.0
//
// Flattens JSON into the paths and values that `SetOption` takes, and sets them.
//
//   {"bindings": [{"target": {"group": 2}}]}   becomes   "bindings.0.target.group" = "2"
//
// It listens to the parser's events and builds no `nlohmann::json`, which reports faults by
// throwing, and whose destructor allocates.
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "src/base/float_literal.h"
#include "src/base/out_of_memory.h"
#include "src/options_file/encoding.h"
#include "src/schema/option_setter.h"
#include "umber/named_options.h"
#include "umber/options_file.h"

namespace umber {
namespace {

// No option that holds others comes near either limit. Each value copies its parent's path, so the
// second keeps time and memory linear.
constexpr size_t kMaxJsonDepth = 16;
constexpr size_t kMaxParentPath = 128;

constexpr std::string_view kAllowedExtensions = "allowed_extensions";

struct Setting {
  std::string path;
  std::string value;
};

class Flattener final : public nlohmann::json::json_sax_t {
 public:
  bool null() override { return Add(""); }
  bool boolean(bool value) override { return Add(value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override { return Add(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override { return Add(std::to_string(value)); }
  bool string(string_t& value) override { return Add(std::move(value)); }
  bool binary(binary_t&) override { return false; }  // JSON text has none.

  // The parser's own text of the number depends on the locale. A version needs the ".0" of "3.0".
  bool number_float(number_float_t value, const string_t&) override {
    return Add(FloatLiteral(value));
  }

  bool start_object(size_t) override { return Open(false); }
  bool start_array(size_t) override { return Open(true); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool key(string_t& name) override {
    // If a key is repeated, the last one holds.
    if (open_.size() == 1) current_ = &(settings[name] = {});
    key_ = std::move(name);
    return true;
  }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& fault) override {
    const std::string_view message = fault.what();
    return Fail(std::string(message.substr(message.find(' ') + 1)));  // After the fault's number.
  }

  std::map<std::string, std::vector<Setting>> settings;  // By the outermost key.
  std::string error;

 private:
  struct Container {
    std::string path;
    bool is_array = false;
    size_t size = 0;
  };

  std::string NextPath() {
    Container& parent = open_.back();
    const size_t index = parent.size++;
    if (open_.size() == 1) return key_;
    return parent.path + '.' + (parent.is_array ? std::to_string(index) : key_);
  }

  bool Add(std::string value) {
    if (open_.empty()) return Fail("expected a JSON object");
    current_->push_back({NextPath(), std::move(value)});
    return true;
  }

  bool Open(bool is_array) {
    if (open_.empty() && is_array) return Fail("expected a JSON object");
    if (open_.size() > kMaxJsonDepth) return Fail("the JSON is nested too deeply");
    std::string path = open_.empty() ? "" : NextPath();
    if (path.size() > kMaxParentPath) return Fail("unknown option '" + path + "'");
    open_.push_back({std::move(path), is_array});
    return true;
  }

  // An empty object or array clears its option, or adds a default element to a list.
  bool Close() {
    if (open_.size() > 1 && open_.back().size == 0) current_->push_back({open_.back().path, ""});
    open_.pop_back();
    return true;
  }

  bool Fail(std::string message) {
    error = std::move(message);
    return false;
  }

  std::vector<Container> open_;
  std::vector<Setting>* current_ = nullptr;
  std::string key_;
};

std::optional<std::string> AllowExtensions(const std::vector<Setting>& names, ExtensionSet& set) {
  set = {};
  for (const Setting& setting : names) {
    for (const std::string& name : SplitList(setting.value)) {
      const std::optional<Extension> extension = FindExtension(name);
      if (!extension) {
        return "unknown extension '" + name + "'; expected a string such as \"f16\"";
      }
      set.Add(*extension);
    }
  }
  return std::nullopt;
}

// Returns what is wrong, if anything is.
std::optional<std::string> Read(std::string_view json, OptionsFile& file) {
  Flattener flattener;
  if (!nlohmann::json::sax_parse(json.data(), json.data() + json.size(), &flattener)) {
    return FindWrongEncoding(json).value_or(flattener.error);
  }
  Options& options = file.options;
  OverrideIndex index;
  for (const auto& [key, settings] : flattener.settings) {
    if (key == kAllowedExtensions) {
      file.has_allowed_extensions = true;
      if (auto error = AllowExtensions(settings, file.parse_options.allowed_extensions))
        return error;
      continue;
    }
    if (key == "dialect") {
      const std::string_view name = settings.size() == 1 ? settings[0].value : std::string_view();
      if (name != "wgpu" && name != "webgpu") return R"('dialect' must be "webgpu" or "wgpu")";
      file.parse_options.dialect = name == "wgpu" ? Dialect::kWgpu : Dialect::kWebGpu;
      continue;
    }
    for (const auto& [path, value] : settings) {
      if (auto error = SetByPath(options, path, value, index)) return error;
    }
  }
  options.glsl_desktop |= options.glsl_version >= 330U;
  file.parse_options.memory_budget = options.memory_budget;

  file.has_target = flattener.settings.contains("target");
  return std::nullopt;
}

}  // namespace

OptionsFile ReadOptionsJson(std::string_view json) {
  const auto read = [&]() -> OptionsFile {
    OptionsFile file = {.ok = true};
    const std::optional<std::string> error = Read(json, file);
    if (error) return {.diagnostics = {{Severity::kError, "invalid-option", *error}}};
    return file;
  };
  return GuardMemory(read, OutOfMemoryResult<OptionsFile>);
}

}  // namespace umber
