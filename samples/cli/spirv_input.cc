// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/spirv_input.h"

#include <optional>
#include <string>
#include <utility>

#include "umber/spirv_module.h"
#include "umber/spirv_tools.h"

namespace umber::cli {
namespace {

bool ReportSpirvError(const std::optional<SpirvError>& error, Translation& translation) {
  if (!error) return false;
  translation.Fail("invalid-spirv",
                   "at word " + std::to_string(error->word_offset) + ": " + error->message);
  return true;
}

std::optional<SpirvModule> LoadSpirv(std::string_view bytes, Translation& translation) {
  SpirvModule module;
  if (ReportSpirvError(module.Decode(std::as_bytes(std::span(bytes))), translation)) return {};
  module.RemapBindings(translation.options.bindings);
  if (translation.request.strip_debug) module.StripDebugInfo();
  if (translation.request.validate) {
    SpirvModule native = module;
    native.byte_swapped = false;
    const SpirvToolsResult result = ValidateSpirv(native.Encode());
    if (!result.ok) {
      translation.Fail("invalid-spirv", "the module did not validate: " + result.text);
      return {};
    }
  }
  return module;
}

void FormatSpirvReflection(std::string_view bytes, Translation& translation,
                           std::string (*format)(const Reflection&)) {
  const std::optional<SpirvModule> module = LoadSpirv(bytes, translation);
  Reflection reflection;
  if (!module || ReportSpirvError(module->Reflect(reflection), translation)) return;
  translation.artifacts.push_back({format(reflection)});
}

}  // namespace

void SpirvToSpirv(std::string_view bytes, Translation& translation) {
  const std::optional<SpirvModule> module = LoadSpirv(bytes, translation);
  if (module) translation.artifacts.push_back({.words = module->Encode()});
}

void SpirvToAssembly(std::string_view bytes, Translation& translation) {
  std::optional<SpirvModule> module = LoadSpirv(bytes, translation);
  if (!module) return;
  module->byte_swapped = false;
  SpirvToolsResult assembly = DisassembleSpirv(module->Encode());
  if (!assembly.ok) {
    return translation.Fail("invalid-spirv", "cannot disassemble: " + assembly.text);
  }
  translation.artifacts.push_back({std::move(assembly.text)});
}

void SpirvToReflection(std::string_view bytes, Translation& translation) {
  FormatSpirvReflection(bytes, translation, [](const Reflection& reflection) {
    return FormatReflectionJson(reflection);
  });
}

void SpirvToDescriptorMap(std::string_view bytes, Translation& translation) {
  FormatSpirvReflection(bytes, translation, FormatDescriptorMap);
}

void SpirvToNothing(std::string_view bytes, Translation& translation) {
  LoadSpirv(bytes, translation);
}

}  // namespace umber::cli
