// SPDX-License-Identifier: Apache-2.0
#include "samples/cli/inputs/spirv.h"

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "samples/cli/tables.h"
#include "umber/spirv_module.h"
#include "umber/spirv_reader.h"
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

bool IsAssembly(const SourceFile& input) { return input.name.ends_with(".spvasm"); }

void ReadAndTranslate(std::string_view bytes, Translation& translation) {
  const Request& request = translation.request;
  if (bytes.size() % sizeof(uint32_t) != 0) {
    return translation.Fail("invalid-spirv", "the module's size is not a whole number of words");
  }
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  bytes.copy(reinterpret_cast<char*>(words.data()), bytes.size());
  SpirvOptions options = request.spirv_options;
  options.parse = request.parse_options;
  // A directive in WGSL is its author's consent to an extension. A capability is not.
  if (options.parse.allowed_extensions == ExtensionSet::All())
    options.parse.allowed_extensions = ExtensionSet::Default();
  for (const std::string_view setting : request.spirv_settings) {
    const size_t equals = setting.find('=');
    const SpirvOptionResult result =
        SetSpirvOption(options, setting.substr(0, equals),
                       equals == std::string_view::npos ? "true" : setting.substr(equals + 1));
    if (!result.ok)
      throw CallError("--spirv-option: " + NotEmpty(result.diagnostics).front().message);
  }
  const Program program = Program::FromSpirv(words, options);
  translation.diagnostics.assign(program.diagnostics().begin(), program.diagnostics().end());
  if (program.ok()) request.format->from_program(program, translation);
}

}  // namespace

bool IsSpirv(const SourceFile& input) {
  return input.name.ends_with(".spv") || IsAssembly(input) ||
         input.text.starts_with("\x03\x02\x23\x07") || input.text.starts_with("\x07\x23\x02\x03");
}

void TranslateSpirv(Translation& translation) {
  const Format& format = *translation.request.format;
  const SourceFile& input = translation.inputs.front();
  std::string_view bytes = input.text;
  SpirvAssembly assembly;
  if (IsAssembly(input)) {
    assembly = AssembleSpirv(input.text);
    if (!translation.Keep(assembly)) return;
    bytes = {reinterpret_cast<const char*>(assembly.words.data()),
             assembly.words.size() * sizeof(uint32_t)};
  }
  const bool stays_spirv = format.from_spirv != nullptr && !translation.request.translate;
  (stays_spirv ? format.from_spirv : ReadAndTranslate)(bytes, translation);
}

void AddSpirvFlags(Flags& flags, Request& request) {
  flags.AddSwitch("--strip-debug", request.strip_debug, "Drop the debug data of a SPIR-V input");
  flags.AddSwitch("--translate", request.translate,
                  "Translate a SPIR-V input even for SPIR-V and reflection");
  flags.AddList("--spirv-option", "NAME=VALUE", request.spirv_settings,
                "An option of that translation, such as flip_y=true");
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
