// SPDX-License-Identifier: Apache-2.0
//
// What one run of the command is asked to do.
#ifndef SAMPLES_CLI_REQUEST_H_
#define SAMPLES_CLI_REQUEST_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "samples/cli/files.h"
#include "samples/cli/pipeline_request.h"
#include "umber/options.h"
#include "umber/program.h"
#include "umber/spirv_reader.h"

namespace umber::cli {

struct Format;
class Workspace;

// In order of gravity: a run with many inputs exits with the gravest.
enum class ExitCode : uint8_t { kOk, kWrongShader, kWrongCall };

// A wrong flag, or a file that cannot be read or written.
struct CallError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class ColorMode : uint8_t { kAuto, kOn, kOff };

// The flags for projects, as they were typed.
struct ProjectRequest {
  bool wesl = false;
  bool line_markers = false;
  std::vector<std::string> features;   // NAME, NAME=true or NAME=false. The last of a name wins.
  std::vector<std::string> packages;   // NAME=DIR
  std::vector<std::string> constants;  // NAME=VALUE
  std::string depfile;
  std::string variants;
  // The files on disk that all inputs share. Null if no input needs any.
  std::shared_ptr<Workspace> workspace;
};

struct Request {
  std::vector<std::string> inputs;  // "-" is standard input.
  std::string output = "-";
  std::string output_dir;
  std::optional<FileIdentity> options_file;
  std::string options_path;
  unsigned jobs = 0;  // 0 for one on each core.

  const Format* format = nullptr;
  // On the command line, an `enable` directive is enough.
  ParseOptions parse_options = {.allowed_extensions = ExtensionSet::All()};
  ProjectRequest project;
  Options options;
  // Whose names reflection lists, or whose code an integration header holds.
  std::optional<Target> code_target;
  std::vector<std::string> services;  // Of a host class.
  std::string shared_structs;         // The name of a set of structs for host code.
  std::string stop_after;             // The last transform of a lowered tree.
  PipelineRequest pipeline;
  bool validate = false;
  bool strip_debug = false;
  std::vector<std::string> spirv_settings;  // NAME=VALUE, applied over `spirv_options`.
  SpirvOptions spirv_options;               // `parse_options` replaces its `parse`.
  bool translate = false;  // Whether a SPIR-V input goes through the reader for every format.

  std::vector<std::string> lints;  // Their names, or "all".
  bool warnings_are_errors = false;
  bool fix = false;
  bool json_diagnostics = false;
  ColorMode color = ColorMode::kAuto;
};

}  // namespace umber::cli

#endif  // SAMPLES_CLI_REQUEST_H_
