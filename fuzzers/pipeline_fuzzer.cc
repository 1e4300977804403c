// SPDX-License-Identifier: Apache-2.0
//
// WGSL through every writer. If the first line is a comment, it is the seed of the options.
#include <algorithm>
#include <string>

#include "fuzzers/fuzzer.h"
#include "fuzzers/random.h"
#include "src/api/program_data.h"
#include "umber/generate.h"
#include "umber/named_options.h"
#include "umber/spirv_module.h"
#include "umber/spirv_tools.h"

namespace umber::fuzz {
namespace {

constexpr size_t kMostEntryPoints = 3;

BindingPoint AnyBinding(Random& random) {
  return {random.Pick({0U, 0U, 1U}), random.Pick({0U, 1U, 2U, 3U, 30U, UINT32_MAX})};
}

uint32_t AnyOffset(Random& random) { return random.Pick({0U, 2U, 4U, 16U, 60U, UINT32_MAX - 3}); }

void AddStructuredOption(Options& options, Random& random) {
  const BindingPoint source = AnyBinding(random);
  switch (random.Below(12)) {
    case 0: return options.bindings.push_back({source, AnyBinding(random)});
    case 1:
      return options.external_textures.push_back(
          {source, AnyBinding(random), AnyBinding(random), AnyBinding(random)});
    case 2:
      return options.hidden_values.push_back(
          {static_cast<HiddenKind>(random.Below(9)), AnyOffset(random), source});
    case 3:
      return options.vertex_buffers.push_back(
          {source.binding,
           AnyOffset(random),
           random.OneIn(2),
           {{random.Below(3), AnyOffset(random),
             random.Pick({"float32x3", "uint8x2", "snorm16x4", "sint32", "unorm10-10-10-2"})}}});
    case 4: return options.bgra_locations.push_back(source.binding);
    case 5: return options.dropped_vertex_outputs.push_back(source.binding);
    case 6: return options.robust_bindings.push_back(source);
    case 7: return options.argument_buffers.push_back({source.group, source.binding});
    case 8: options.sample_mask = random.Word(); return;
    case 9: options.pixel_center_location = source.binding; return;
    case 10: options.immediate_offset = AnyOffset(random); return;
    default: options.entry_point_name = random.Pick({"main", "float", "a b", "_", "é"}); return;
  }
}

Options DrawOptions(std::string_view input, const ast::Module& module) {
  Options options;
  options.memory_budget = kMemoryBudget;
  uint64_t seed = 0;
  if (input.starts_with("//")) {
    for (const char byte : input.substr(0, input.find('\n'))) seed = seed * 131 + byte;
  }
  Random random(seed);
  for (const ast::ModuleVariable* override : module.overrides) {
    if (override->initializer != nullptr && (seed == 0 || !random.OneIn(3))) continue;
    options.overrides.push_back(
        {std::string(override->name),
         seed == 0 ? 1 : random.Pick({0.0, 1.0, 2.0, 33.0, -1.0, 0x1p31 - 1, 1e30})});
  }
  if (seed == 0) return options;

  for (const OptionInfo& info : ListOptions()) {
    if (info.kind != OptionInfo::Kind::kSwitch || !random.OneIn(5)) continue;
    Require(!SetOption(options, info.name, "true"), "a switch can be turned on", info.name);
  }
  // Older than this extension, some builds of SPIRV-Tools refuse it.
  options.maximal_reconvergence = false;
  if (random.OneIn(3)) options.spirv_version = {1, 4};
  if (random.OneIn(4)) options.msl_version = {2, 3};
  if (random.OneIn(4)) options.glsl_version = options.glsl_desktop ? 460 : 300;
  while (random.OneIn(2)) AddStructuredOption(options, random);
  return options;
}

void CheckSpirv(const Output& output) {
  SpirvModule module;
  const std::optional<SpirvError> error = module.Decode(std::as_bytes(std::span(output.spirv)));
  Require(!error, "generated SPIR-V decodes", error ? error->message : "");
  // Debian's validator is too old for these.
  if (std::ranges::count(output.device_features, "cooperativeMatrix") != 0) return;
  const SpirvToolsResult result = ValidateSpirv(output.spirv);
  Require(result.ok, "generated SPIR-V is valid", result.text);
}

// The printer is deterministic, so the same text again means the same program.
void CheckWgsl(const Program& program, const Options& drawn) {
  Options options;
  options.target = Target::kWgsl;
  options.minify = drawn.minify;
  const Output output = Generate(program, options);
  CheckDiagnostics(output.ok, output.diagnostics, program.source());
  if (!output.ok) return;
  const Program printed =
      Program::Parse(output.text, {.allowed_extensions = ExtensionSet::All(),
                                   .dialect = ProgramAccess::ModuleOf(program).dialect});
  Require(printed.ok(), "printed WGSL is valid",
          FormatDiagnostics(printed.diagnostics(), "printed", output.text));
  Require(Generate(printed, options).text == output.text, "printed WGSL prints the same again",
          output.text);
}

}  // namespace

const bool kReadsWgsl = true;

void Fuzz(std::string_view input) {
  const Program program = Program::Parse(input, ParseOptionsFor(input));
  CheckDiagnostics(program.ok(), program.diagnostics(), input);
  if (!program.ok()) return;
  Options options = DrawOptions(input, ProgramAccess::ModuleOf(program));
  CheckWgsl(program, options);

  std::vector<EntryPoint> entry_points = program.entry_points();
  entry_points.resize(std::min(entry_points.size(), kMostEntryPoints));
  for (const EntryPoint& entry_point : entry_points) {
    options.entry_point = entry_point.name;
    for (const Target target : {Target::kSpirv, Target::kMsl, Target::kHlsl, Target::kHlslFxc,
                                Target::kGlsl, Target::kWgsl}) {
      options.target = target;
      const Output output = Generate(program, options);
      CheckDiagnostics(output.ok, output.diagnostics, input);
      if (output.ok && target == Target::kSpirv) CheckSpirv(output);
    }
  }
}

}  // namespace umber::fuzz
