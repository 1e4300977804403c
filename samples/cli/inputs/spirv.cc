// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/inputs/spirv.h"

#include <optional>
#include <string>
#include <utility>

#include "samples/cli/tables.h"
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
  if (!module.RemapBindings(translation.options.bindings)) throw std::bad_alloc();
  if (translation.request.strip_debug && !module.StripDebugInfo()) throw std::bad_alloc();
  if (translation.request.validate) {
    SpirvModule native = module;
    native.byte_swapped = false;
    const SpirvToolsResult result = ValidateSpirv(NotEmpty(native.Encode()));
    if (!result.ok) {
      translation.Fail("invalid-spirv", "the module did not validate: " + result.text);
      return {};
    }
  }
  return module;
}

std::optional<Reflection> ReflectSpirv(std::string_view bytes, Translation& translation) {
  const std::optional<SpirvModule> module = LoadSpirv(bytes, translation);
  Reflection reflection;
  if (!module || ReportSpirvError(module->Reflect(reflection), translation)) return {};
  return reflection;
}

}  // namespace

bool IsSpirv(const SourceFile& input) {
  return input.name.ends_with(".spv") || input.text.starts_with("\x03\x02\x23\x07") ||
         input.text.starts_with("\x07\x23\x02\x03");
}

void TranslateSpirv(Translation& translation) {
  const Format& format = *translation.request.format;
  if (format.from_spirv == nullptr) {
    throw CallError("cannot make " + std::string(format.name) + " from SPIR-V");
  }
  format.from_spirv(translation.inputs.front().text, translation);
}

void AddSpirvFlags(Flags& flags, Request& request) {
  flags.AddSwitch("--strip-debug", request.strip_debug, "Drop the debug data of a SPIR-V input");
}

void SpirvToSpirv(std::string_view bytes, Translation& translation) {
  const std::optional<SpirvModule> module = LoadSpirv(bytes, translation);
  if (module) translation.artifacts.push_back({.words = NotEmpty(module->Encode())});
}

void SpirvToAssembly(std::string_view bytes, Translation& translation) {
  std::optional<SpirvModule> module = LoadSpirv(bytes, translation);
  if (!module) return;
  module->byte_swapped = false;
  SpirvToolsResult assembly = DisassembleSpirv(NotEmpty(module->Encode()));
  if (!assembly.ok) {
    return translation.Fail("invalid-spirv", "cannot disassemble: " + assembly.text);
  }
  translation.artifacts.push_back({std::move(assembly.text)});
}

void SpirvToReflection(std::string_view bytes, Translation& translation) {
  const std::optional<Reflection> reflection = ReflectSpirv(bytes, translation);
  if (reflection) translation.artifacts.push_back({NotEmpty(FormatReflectionJson(*reflection))});
}

void SpirvToDescriptorMap(std::string_view bytes, Translation& translation) {
  const std::optional<Reflection> reflection = ReflectSpirv(bytes, translation);
  if (!reflection) return;
  // The module's bindings are remapped already.
  Output map = GenerateDescriptorMap(*reflection, {});
  if (translation.Keep(map)) translation.artifacts.push_back({std::move(map.text)});
}

void SpirvToNothing(std::string_view bytes, Translation& translation) {
  LoadSpirv(bytes, translation);
}

}  // namespace umber::cli
