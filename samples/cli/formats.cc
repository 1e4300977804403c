// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/formats.h"

#include <algorithm>
#include <set>
#include <utility>

#include "samples/cli/describe.h"
#include "samples/cli/files.h"
#include "samples/cli/spirv_input.h"
#include "umber/spirv_tools.h"

namespace umber::cli {
namespace {

// Entry points that share functions each compile them anew, so these hold for all of them together.
constexpr size_t kMostOutputBytes = size_t{64} << 20;
constexpr size_t kMostFailures = 4;

void WriteCode(const Program& program, Translation& translation) {
  auto outputs = translation.GenerateEach(program);
  for (auto& [name, output] : outputs) {
    translation.artifacts.push_back({std::move(output.text), std::move(output.spirv),
                                     std::string(outputs.size() > 1 ? name : "")});
  }
}

void WriteAssembly(const Program& program, Translation& translation) {
  WriteCode(program, translation);
  if (translation.failed()) return;
  for (Artifact& artifact : translation.artifacts) {
    SpirvToolsResult assembly = DisassembleSpirv(std::exchange(artifact.words, {}));
    if (!assembly.ok) throw CallError("cannot disassemble: " + assembly.text);
    artifact.text = std::move(assembly.text);
  }
}

void WriteAst(const Program& program, Translation& translation) {
  translation.artifacts.push_back({program.DumpAst()});
}

// Checks pipeline creation too, if the request describes a pipeline.
void WriteNothing(const Program& program, Translation& translation) {
  const Options& options = translation.options;
  const bool pipeline = !options.overrides.empty() || translation.request.validate;
  if (!options.entry_point.empty() || (pipeline && !program.entry_points().empty())) {
    translation.GenerateEach(program);
  }
}

constexpr Format kFormats[] = {
    {"spirv", ".spv ", Target::kSpirv, "", WriteCode, SpirvToSpirv},
    {"spvasm", ".spvasm ", Target::kSpirv, ";", WriteAssembly, SpirvToAssembly},
    {"msl", ".metal .msl ", Target::kMsl, "//", WriteCode},
    {"hlsl", ".hlsl ", Target::kHlsl, "//", WriteCode},
    {"hlsl-fxc", ".hlsl ", Target::kHlslFxc, "//", WriteCode},
    {"glsl", ".glsl .vert .frag .comp ", Target::kGlsl, "//", WriteCode},
    {"wgsl", ".wgsl ", Target::kWgsl, "//", WriteCode},
    {"ast", ".ast ", Target::kSpirv, "", WriteAst},
    {"reflection", ".json ", Target::kSpirv, "", WriteReflection, SpirvToReflection},
    {"descriptor-map", ".csv ", Target::kSpirv, "", WriteDescriptorMap, SpirvToDescriptorMap},
    {"integration-header", ".h .hpp ", Target::kSpirv, "", WriteIntegrationHeader},
    {"host", "", Target::kSpirv, "", WriteHostClass},
    {"none", "", Target::kSpirv, "", WriteNothing, SpirvToNothing},
};

void ValidateOutput(const Output& output, Translation& translation) {
  std::string fault;
  if (translation.options.target == Target::kSpirv) {
    const SpirvToolsResult result = ValidateSpirv(output.spirv);
    if (result.ok) return;
    fault = result.text;
  } else if (translation.options.target == Target::kWgsl) {
    const Program program = Program::Parse(output.text, translation.request.parse_options);
    if (program.ok()) return;
    fault = FormatDiagnostics(program.diagnostics(), "output", output.text);
  } else {
    translation.diagnostics.push_back(
        {Severity::kWarning, "not-validated", "--validate can check only SPIR-V and WGSL"});
    return;
  }
  translation.Fail("invalid-output", "the output did not validate: " + fault);
}

// Entry points that share code share its faults.
void DropRepeats(std::vector<Diagnostic>& diagnostics) {
  std::set<std::pair<uint32_t, std::string>> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return !seen.emplace(diagnostic.range.start.offset, diagnostic.message).second;
  });
}

// These take as long as a compile can, and what one entry point meets the next is likely to.
bool IsCostlyFailure(const Diagnostic& diagnostic) {
  return diagnostic.code == "memory-budget" || diagnostic.code == "out-of-memory" ||
         diagnostic.code == "output-size";
}

bool IsSpirv(std::string_view input, std::string_view name) {
  return name.ends_with(".spv") || input.starts_with("\x03\x02\x23\x07") ||
         input.starts_with("\x07\x23\x02\x03");
}

}  // namespace

bool Translation::failed() const {
  return std::any_of(diagnostics.begin(), diagnostics.end(), [](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::kError;
  });
}

void Translation::Fail(std::string code, std::string message) {
  diagnostics.push_back({Severity::kError, std::move(code), std::move(message)});
}

std::vector<std::pair<std::string_view, Output>> Translation::GenerateEach(const Program& program) {
  std::vector<EntryPoint> entry_points;
  // The wgsl format alone takes the module whole.
  if (options.entry_point.empty() && request.format->target != Target::kWgsl) {
    entry_points = program.entry_points();
  }
  // This also leaves it to the library to say that a module has no entry point.
  if (entry_points.empty()) entry_points.push_back({request.options.entry_point});

  std::vector<std::pair<std::string_view, Output>> outputs;
  outputs.reserve(entry_points.size());
  size_t output_bytes = 0;
  size_t failures = 0;
  for (const EntryPoint& entry_point : entry_points) {
    if (failures >= kMostFailures) {
      diagnostics.push_back(
          {Severity::kInfo, "diagnostic-limit",
           "the entry points from '" + std::string(entry_point.name) + "' on were not tried"});
      break;
    }
    options.entry_point = entry_point.name;
    Output output = Generate(program, options);
    if (!output.ok) {
      failures += std::ranges::any_of(output.diagnostics, IsCostlyFailure) ? kMostFailures : 1;
    }
    for (Diagnostic& diagnostic : output.diagnostics) diagnostics.push_back(std::move(diagnostic));
    if (!output.ok) continue;
    output_bytes += output.text.size() + sizeof(uint32_t) * output.spirv.size();
    if (entry_points.size() > 1 && output_bytes > kMostOutputBytes) {
      Fail("output-size", "the code of all the entry points passes the output size limit of " +
                              std::to_string(kMostOutputBytes >> 20) + " MiB; give --entry-point");
      break;
    }
    if (request.validate) ValidateOutput(output, *this);
    outputs.emplace_back(entry_point.name, std::move(output));
  }
  options.entry_point = request.options.entry_point;
  if (entry_points.size() > 1) DropRepeats(diagnostics);
  return outputs;
}

const Format* FindFormat(std::string_view name) {
  for (const Format& format : kFormats) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

const Format* FormatOfFile(std::string_view path) {
  const std::string extension = std::string(SplitPath(path).extension) + ' ';
  for (const Format& format : kFormats) {
    if (extension.size() > 1 && format.extensions.find(extension) != std::string_view::npos) {
      return &format;
    }
  }
  return nullptr;
}

std::string FormatNames() {
  std::string names;
  for (const Format& format : kFormats) names.append(names.empty() ? "" : ", ").append(format.name);
  return names;
}

Translation Translate(std::string_view input, std::string_view name, const Request& request) {
  const Format& format = *request.format;
  Translation translation = {request, request.options, name};
  translation.options.target = format.target;
  if (request.options.debug_info && request.options.file_name.empty()) {
    translation.options.file_name = name;
  }

  if (IsSpirv(input, name)) {
    if (format.from_spirv == nullptr) {
      throw CallError("cannot make " + std::string(format.name) + " from SPIR-V");
    }
    format.from_spirv(input, translation);
  } else {
    const Program program = Program::Parse(input, request.parse_options);
    translation.diagnostics.assign(program.diagnostics().begin(), program.diagnostics().end());
    if (program.ok()) format.from_wgsl(program, translation);
  }
  if (translation.failed()) translation.artifacts.clear();
  return translation;
}

}  // namespace umber::cli
