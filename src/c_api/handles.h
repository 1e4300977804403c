// SPDX-License-Identifier: Apache-2.0
//
// What stands behind the C API's pointers.
#ifndef UMBER_SRC_C_API_HANDLES_H_
#define UMBER_SRC_C_API_HANDLES_H_

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "src/c_api/mirror.h"
#include "src/schema/option_setter.h"
#include "umber/generate.h"
#include "umber/host.h"
#include "umber/layout.h"
#include "umber/program.h"
#include "umber/project.h"
#include "umber/spirv_reader.h"
#include "umber/umber_c_parts.h"

namespace umber {

struct CDiagnostics : UmberDiagnostics {
  Program program;  // Holds the source.
  std::span<const Diagnostic> originals;
  CMirror mirror;
};

// It points into itself, so it stays where it is made.
struct COutput : UmberOutput {
  COutput(const Program& program, Output output);
  COutput(const COutput&) = delete;

  Output original;
  CDiagnostics own_diagnostics;
  CMirror mirror;
};

// The options of the parts, which a file of options has no say in.
struct PartOptions {
  SpirvOptions spirv = {};
  LinkOptions link = {};
  LayoutOptions layout = {};
  HostOptions host = {};  // But for what `layout` and the options of code generation hold.
};

UmberProgram* NewCProgram(const Program& program);
// Both fall back on `NoMemoryOutput`. `program` has the source that the diagnostics quote.
const UmberOutput* NewCOutput(const Program& program, Output output);
const UmberOutput* NewCOutput(const Program& program, const UmberOptions* options,
                              absl::FunctionRef<Output(const UmberOptions&)> work);
// All callers share it, and releasing it does nothing.
const UmberOutput* NoMemoryOutput();

// Null if memory runs out.
char* NewCString(const std::string& text);
std::vector<SourceFile> SourceFilesOf(const UmberSourceFile* files, size_t count);

// Runs a setter, which returns why it failed or else nothing, and gives its verdict as C takes it.
const char* RunSetter(UmberOptions& options, absl::FunctionRef<std::string()> set);
// That verdict, for a result with diagnostics.
std::string ErrorOf(bool ok, std::span<const Diagnostic> diagnostics);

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
  umber::Dialect dialect = umber::Dialect::kWebGpu;
  umber::OverrideIndex override_index;
  std::string error;
  bool incomplete = false;  // Memory ran out in a setter that has no way to say so.
  umber::PartOptions parts = {};
};

#endif  // UMBER_SRC_C_API_HANDLES_H_
