// SPDX-License-Identifier: Apache-2.0
//
// The formatter for C. A build without the part `format` leaves this file out.
#include "umber/format.h"

#include <utility>

#include "src/api/program_data.h"
#include "src/c_api/handles.h"

const UmberOutput* umber_format(const UmberSourceFile* file, uint32_t width, uint32_t indent,
                                bool tabs) {
  umber::Formatted result =
      umber::FormatSource({file->name, {file->text, file->size}}, {width, indent, tabs});
  const umber::Program no_source = umber::ProgramAccess::OutOfMemory();
  return umber::NewCOutput(no_source, {.ok = result.ok,
                                       .diagnostics = std::move(result.diagnostics),
                                       .text = std::move(result.text)});
}
