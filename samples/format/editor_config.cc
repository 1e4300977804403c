// SPDX-License-Identifier: Apache-2.0
#include "samples/format/editor_config.h"

#include <editorconfig/editorconfig.h>

#include <charconv>
#include <cstdint>
#include <memory>
#include <new>
#include <string>
#include <string_view>

#include "samples/cli/request.h"

namespace umber::cli {

FormatStyle StyleOf(const std::filesystem::path& file, FormatStyle style) {
  const std::unique_ptr<void, int (*)(editorconfig_handle)> handle(editorconfig_handle_init(),
                                                                   editorconfig_handle_destroy);
  if (handle == nullptr) throw std::bad_alloc();
  const std::string path = std::filesystem::absolute(file).lexically_normal().generic_string();
  const int error = editorconfig_parse(path.c_str(), handle.get());
  if (error > 0) {
    throw CallError("cannot parse line " + std::to_string(error) + " of '" +
                    editorconfig_handle_get_err_file(handle.get()) + "'");
  }
  if (error < 0) throw CallError(editorconfig_get_error_msg(error));

  for (int i = 0; i < editorconfig_handle_get_name_value_count(handle.get()); ++i) {
    const char* name_text = nullptr;
    const char* value_text = nullptr;
    editorconfig_handle_get_name_value(handle.get(), i, &name_text, &value_text);
    const std::string_view name = name_text;
    const std::string_view value = value_text;
    // A value that is no number, such as `unset`, changes nothing.
    const auto read = [&](uint32_t& number) {
      std::from_chars(value.data(), value.data() + value.size(), number);
    };
    if (name == "indent_style" && value != "unset") style.tabs = value == "tab";
    if (name == "indent_size") read(style.indent);
    if (name == "max_line_length") read(style.width);
    if (name == "max_line_length" && value == "off") style.width = UINT32_MAX;
  }
  return style;
}

}  // namespace umber::cli
