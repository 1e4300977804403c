// SPDX-License-Identifier: Apache-2.0
//
// Options from JSON for C. A build without the part `options_file` leaves this file out.
#include "umber/options_file.h"

#include <utility>

#include "src/c_api/handles.h"
#include "umber/layout.h"

const char* umber_options_read_json(UmberOptions* options, const char* json, size_t size) {
  return umber::RunSetter(*options, [&] {
    umber::OptionsFile file = umber::ReadOptionsJson({json, size});
    if (file.ok) {
      *options = {.generate = std::move(file.options),
                  .extensions = file.parse_options.allowed_extensions,
                  .dialect = file.parse_options.dialect,
                  .parts = std::move(options->parts)};
    }
    return umber::ErrorOf(file.ok, file.diagnostics);
  });
}

const char* umber_options_read_layout_json(UmberOptions* options, const char* json, size_t size) {
  return umber::RunSetter(*options, [&] {
    umber::LayoutOutput file = umber::ReadLayoutJson({json, size});
    if (file.ok) options->parts.layout.layout = std::move(file.layout);
    return umber::ErrorOf(file.ok, file.diagnostics);
  });
}

const char* umber_options_read_limits_json(UmberOptions* options, const char* json, size_t size) {
  return umber::RunSetter(*options, [&] {
    umber::LimitsFile file = umber::ReadLimitsJson({json, size});
    if (file.ok) options->parts.layout.limits = std::move(file.limits);
    return umber::ErrorOf(file.ok, file.diagnostics);
  });
}
