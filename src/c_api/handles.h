// SPDX-License-Identifier: Apache-2.0
//
// What stands behind the C API's pointers.
#ifndef UMBER_SRC_C_API_HANDLES_H_
#define UMBER_SRC_C_API_HANDLES_H_

#include <span>
#include <string>

#include "src/c_api/mirror.h"
#include "src/schema/option_setter.h"
#include "umber/program.h"
#include "umber/spirv_reader.h"
#include "umber/umber_c.h"

namespace umber {

struct CDiagnostics : UmberDiagnostics {
  Program program;  // Holds the source.
  std::span<const Diagnostic> originals;
  CMirror mirror;
};

UmberProgram* NewCProgram(const Program& program);
// `options` may be null.
ParseOptions ParseOptionsOf(const UmberOptions* options);

}  // namespace umber

struct UmberProgram {
  umber::Program program;
  umber::CDiagnostics diagnostics;
};

struct UmberOptions {
  umber::Options generate;
  umber::ExtensionSet extensions = umber::ParseOptions().allowed_extensions;
  umber::OverrideIndex override_index;
  std::string error;
  bool incomplete = false;  // Memory ran out in a setter that has no way to say so.
  umber::SpirvOptions spirv = {};
};

#endif  // UMBER_SRC_C_API_HANDLES_H_
