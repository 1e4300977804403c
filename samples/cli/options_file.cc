// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/options_file.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "samples/cli/formats.h"
#include "umber/named_options.h"

namespace umber::cli {
namespace {

// Deeper than any option.
constexpr int kMaxJsonDepth = 16;

ExtensionSet ParseExtensions(std::string_view names) {
  ExtensionSet extensions;
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(','));
    const std::optional<Extension> extension = FindExtension(name);
    if (!extension) throw CallError("unknown extension '" + std::string(name) + "'");
    extensions.Add(*extension);
    names.remove_prefix(std::min(name.size() + 1, names.size()));
  }
  return extensions;
}

// Names the encoding where that is the cause, which the parser does not.
std::string ExplainParseError(std::string_view text, const nlohmann::json::exception& error) {
  if (text.find('\0') != std::string_view::npos) {
    return "the file has NUL bytes, as UTF-16 does; save it as UTF-8";
  }
  try {
    nlohmann::json(text).dump();
  } catch (const nlohmann::json::type_error&) {
    return "the file is not valid UTF-8; if it is Latin-1 or Windows-1252, save it as UTF-8";
  }
  const std::string_view message = error.what();
  return std::string(message.substr(message.find(' ') + 1));  // After the exception's name.
}

void ApplyJsonValue(const nlohmann::json& value, const std::string& path, Request& request) {
  if (path == kAllowedExtensions) {
    std::string names;
    for (const nlohmann::json& name : value) {
      if (!name.is_string()) throw CallError("option '" + path + "': expected a list of strings");
      names += name.get<std::string>() + ',';
    }
    ApplySetting(path, names, request);
  } else if (value.is_string()) {
    ApplySetting(path, value.get<std::string>(), request);
  } else if (value.empty()) {
    ApplySetting(path, "", request);
  } else if (value.is_primitive()) {
    ApplySetting(path, value.dump(), request);
  } else if (path == "overrides" && value.is_object()) {
    // An object's keys differ, so SetOption need not search the list for each.
    for (const auto& item : value.items()) {
      Request one;
      ApplyJsonValue(item.value(), path + '.' + item.key(), one);
      std::ranges::move(one.options.overrides, std::back_inserter(request.options.overrides));
    }
  } else {
    for (const auto& item : value.items()) {
      ApplyJsonValue(item.value(), path + '.' + item.key(), request);
    }
  }
}

}  // namespace

void ApplySetting(std::string_view path, std::string_view value, Request& request) {
  if (path == kAllowedExtensions) {
    request.parse_options.allowed_extensions = ParseExtensions(value);
    return;
  }
  if (const auto error = SetOption(request.options, path, value)) throw CallError(*error);
  if (path == "memory_budget") request.parse_options.memory_budget = request.options.memory_budget;
  if (path == "glsl_version" && value.starts_with('4')) request.options.glsl_desktop = true;
  if (path != "target") return;
  request.code_target = request.options.target;
  if (request.format == nullptr) request.format = FindFormat(value);
}

void ApplyOptionsJson(std::string_view json, std::string_view file, Request& request) {
  try {
    const auto root = nlohmann::json::parse(json, [](int depth, auto, auto&) {
      if (depth > kMaxJsonDepth) throw CallError("the JSON is nested too deeply");
      return true;
    });
    if (!root.is_object()) throw CallError("expected a JSON object");
    for (const auto& item : root.items()) ApplyJsonValue(item.value(), item.key(), request);
  } catch (const nlohmann::json::exception& error) {
    throw CallError(std::string(file) + ": " + ExplainParseError(json, error));
  } catch (const std::exception& error) {
    throw CallError(std::string(file) + ": " + error.what());
  }
}

}  // namespace umber::cli
