// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/tables.h"

#include <algorithm>

#include "samples/cli/files.h"
#include "samples/cli/formats/code.h"
#include "samples/cli/formats/describe.h"
#include "samples/cli/formats/host.h"
#include "samples/cli/formats/lowered.h"
#include "samples/cli/formats/msl_module.h"
#include "samples/cli/formats/pipeline.h"
#include "samples/cli/inputs/spirv.h"
#include "samples/cli/inputs/wgsl.h"
#include "samples/cli/lints.h"
#include "samples/cli/project/project_flags.h"

namespace umber::cli {
namespace {

// The first kind that claims an input reads it.
constexpr InputKind kInputKinds[] = {
    {IsSpirv, TranslateSpirv},
    {IsAnything, TranslateWgsl},
};

// An extension or a target chooses the first format that has it.
constexpr Format kFormats[] = {
    {"spirv", {".spv"}, Target::kSpirv, "", WriteCode, SpirvToSpirv},
    {"spvasm", {".spvasm"}, Target::kSpirv, ";", WriteAssembly, SpirvToAssembly},
    {"msl", {".metal", ".msl"}, Target::kMsl, "//", WriteCode},
    {"msl-module", {".metal"}, Target::kMsl, "//", WriteMslModule},
    {"hlsl", {".hlsl"}, Target::kHlsl, "//", WriteCode},
    {"hlsl-fxc", {".hlsl"}, Target::kHlslFxc, "//", WriteCode},
    {"glsl", {".glsl", ".vert", ".frag", ".comp"}, Target::kGlsl, "//", WriteCode},
    {"wgsl", {".wgsl"}, Target::kWgsl, "//", WriteModule},
    {"ast", {".ast"}, Target::kSpirv, "", WriteAst},
    {"lowered", {".lowered"}, Target::kSpirv, "//", WriteLowered},
    {"reflection", {".json"}, Target::kSpirv, "", WriteReflection, SpirvToReflection},
    {"layout", {".json"}, Target::kSpirv, "", WriteLayout},
    {"descriptor-map", {".csv"}, Target::kSpirv, "", WriteDescriptorMap, SpirvToDescriptorMap},
    {"integration-header", {".h", ".hpp"}, Target::kSpirv, "", WriteIntegrationHeader},
    {"host", {}, Target::kSpirv, "", WriteHostClass},
    {"none", {}, Target::kSpirv, "", WriteNothing, SpirvToNothing},
};

constexpr FlagGroup kFlagGroups[] = {
    {"Projects", AddProjectFlags, FinishProjectFlags},
    {"Pipelines and layouts", AddPipelineFlags, ReadPipelineFlags},
    {"SPIR-V input", AddSpirvFlags},
    {"Host code", AddHostFlags},
    {"Lowered tree", AddLoweredFlags, CheckLoweredFlags},
    {"Lints and fixes", AddLintFlags, FinishLintFlags},
};

}  // namespace

const InputKind& KindOfInput(const SourceFile& input) {
  return *std::ranges::find_if(kInputKinds,
                               [&](const InputKind& kind) { return kind.claims(input); });
}

const Format* FindFormat(std::string_view name) {
  for (const Format& format : kFormats) {
    if (format.name == name) return &format;
  }
  return nullptr;
}

const Format* FormatOfFile(std::string_view path) {
  const std::string_view extension = SplitPath(path).extension;
  for (const Format& format : kFormats) {
    if (!extension.empty() && std::ranges::count(format.extensions, extension) != 0) {
      return &format;
    }
  }
  return nullptr;
}

const Format& FormatOfTarget(Target target) {
  return *std::ranges::find(kFormats, target, &Format::target);
}

std::string FormatNames() {
  std::string names;
  for (const Format& format : kFormats) names.append(names.empty() ? "" : ", ").append(format.name);
  return names;
}

std::span<const FlagGroup> FlagGroups() { return kFlagGroups; }

}  // namespace umber::cli
