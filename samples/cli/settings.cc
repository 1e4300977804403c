// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/settings.h"

#include <algorithm>
#include <new>
#include <utility>

#include "samples/cli/tables.h"
#include "umber/named_options.h"
#include "umber/options_file.h"

namespace umber::cli {
namespace {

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

void ChooseTarget(Request& request) {
  request.code_target = request.options.target;
  if (request.format == nullptr) request.format = &FormatOfTarget(request.options.target);
}

}  // namespace

void ApplySetting(std::string_view path, std::string_view value, Request& request) {
  if (path == kAllowedExtensions) {
    request.parse_options.allowed_extensions = ParseExtensions(value);
    return;
  }
  if (path == kDialect) {
    if (value != "wgpu" && value != "webgpu") throw CallError("the dialect is 'webgpu' or 'wgpu'");
    request.parse_options.dialect = value == "wgpu" ? Dialect::kWgpu : Dialect::kWebGpu;
    return;
  }
  if (const auto error = SetOption(request.options, path, value)) throw CallError(*error);
  if (path == "memory_budget") request.parse_options.memory_budget = request.options.memory_budget;
  if (path == "glsl_version" && (value.starts_with('4') || value == "330")) {
    request.options.glsl_desktop = true;
  }
  if (path == "target") ChooseTarget(request);
}

void ApplyOptionsJson(std::string_view json, std::string_view file, Request& request) {
  OptionsFile read = ReadOptionsJson(json);
  if (!read.ok && read.diagnostics.empty()) throw std::bad_alloc();
  if (!read.ok) throw CallError(std::string(file) + ": " + read.diagnostics.front().message);
  request.options = std::move(read.options);
  request.parse_options = read.parse_options;
  if (!read.has_allowed_extensions) request.parse_options.allowed_extensions = ExtensionSet::All();
  if (read.has_target) ChooseTarget(request);
}

}  // namespace umber::cli
