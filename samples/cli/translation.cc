// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/translation.h"

#include <algorithm>
#include <set>
#include <utility>

#include "samples/cli/tables.h"
#include "umber/spirv_tools.h"

namespace umber::cli {
namespace {

// Entry points that share functions each compile them anew, so these hold for all of them together.
constexpr size_t kMostOutputBytes = size_t{64} << 20;
constexpr size_t kMostFailures = 4;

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

Translation Translate(std::span<const Input> inputs, const Request& request) {
  Translation translation = {request, inputs, request.options};
  translation.options.target = request.format->target;
  if (request.options.debug_info && request.options.file_name.empty()) {
    translation.options.file_name = inputs.front().name;
  }
  KindOfInput(inputs.front()).translate(translation);
  if (translation.failed()) translation.artifacts.clear();
  return translation;
}

}  // namespace umber::cli
