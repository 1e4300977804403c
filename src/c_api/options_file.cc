// SPDX-License-Identifier: Apache-2.0
//
// Options from JSON for C. A build without the part `options_file` leaves this file out.
#include "umber/options_file.h"

#include <utility>

#include "src/base/out_of_memory.h"
#include "src/c_api/handles.h"

const char* umber_options_read_json(UmberOptions* options, const char* json, size_t size) {
  umber::OptionsFile file = umber::ReadOptionsJson({json, size});
  if (file.ok) {
    *options = {.generate = std::move(file.options),
                .extensions = file.parse_options.allowed_extensions,
                .spirv = std::move(options->spirv)};
    return nullptr;
  }
  if (file.diagnostics.empty()) return umber::kOutOfMemory;
  options->error = std::move(file.diagnostics.front().message);
  return options->error.c_str();
}
