// SPDX-License-Identifier: Apache-2.0
//
// Calls the public functions of C++, and makes each of their allocations fail in turn.
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "src/base/diagnostics.h"
#include "test/unit/out_of_memory/shaders.h"
#include "test/unit/out_of_memory/shortage.h"
#include "umber/generate.h"
#include "umber/host.h"
#include "umber/msl_module.h"
#include "umber/named_options.h"
#include "umber/options_file.h"
#include "umber/query.h"
#include "umber/reflection.h"
#include "umber/rewrite.h"
#include "umber/spirv_module.h"
#include "umber/transforms.h"

namespace umber::starved {
namespace {

std::string OfText(const std::string& text) { return text.empty() ? kNoMemory : text; }

template <typename T>
std::string OfList(const std::vector<T>& list) {
  return list.empty() ? kNoMemory : std::to_string(list.size());
}

std::string OfWords(const std::vector<uint32_t>& words) {
  std::string text;
  for (const uint32_t word : words) text += std::to_string(word) + ' ';
  return OfText(text);
}

std::string OfResult(bool ok, std::span<const Diagnostic> diagnostics, std::string_view content) {
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!ok && diagnostic.code == "out-of-memory") return kNoMemory;
  }
  if (!ok && diagnostics.empty() && content.empty()) return kNoMemoryToSaySo;
  return (ok ? "ok " : "failed ") +
         FormatDiagnostics(diagnostics, "", "", DiagnosticStyle::kJson).append(content);
}

std::string OfProgram(const Program& program) {
  EXPECT_TRUE(program.ok() || !program.diagnostics().empty());
  return OfResult(program.ok(), program.diagnostics(),
                  std::string(program.source()) + program.DumpAst());
}

std::string OfOutput(const Output& output) {
  std::string content = output.text + output.entry_point;
  if (!output.spirv.empty()) content += OfWords(output.spirv);
  for (const Slot& slot : output.slots) content += slot.name;
  EXPECT_EQ(output.ok, !content.empty());
  return OfResult(output.ok, output.diagnostics, content);
}

std::string OfHostCode(const HostCode& code) {
  return OfResult(code.ok, code.diagnostics, code.header + code.source);
}

std::string OfReflection(const Reflection& reflection) {
  return reflection.too_large && reflection.types.empty() ? kNoMemory
                                                          : FormatReflectionJson(reflection);
}

TEST(OutOfMemory, Programs) {
  Starve("Parse", [] { return Program::Parse(kHungryShader); }, OfProgram);
  for (const std::string_view source : kFaultyShaders) {
    Starve(source.data(), [&] { return Program::Parse(source); }, OfProgram);
  }
  const Program program = Program::Parse(kHungryShader);
  ASSERT_TRUE(program.ok());
  Starve("entry_points", [&] { return program.entry_points(); }, OfList<EntryPoint>);
  Starve("files", [&] { return program.files(); }, OfList<SourceFile>);
  Starve("DumpAst", [&] { return program.DumpAst(); }, OfText);
}

TEST(OutOfMemory, AProgramWithNoMemoryAtAllIsAnOrdinaryFailure) {
  Shortage total = {.lasting = true};
  const Program program = CallDuring(total, [] { return Program::Parse(kHungryShader); });
  EXPECT_EQ(FormatDiagnostics(program.diagnostics(), "f", program.source()),
            "f: error: out of memory [out-of-memory]\n");
  EXPECT_TRUE(program.entry_points().empty());
  EXPECT_TRUE(Reflect(program).types.empty());
  EXPECT_EQ(OfOutput(Generate(program)), kNoMemory);
  EXPECT_EQ(OfProgram(RenameAll(Clone(program))), kNoMemory);
  EXPECT_EQ(OfHostCode(GenerateHostClass(program, {})), kNoMemory);
}

TEST(OutOfMemory, FormatDiagnostics) {
  const Program program = Program::Parse(kFaultyShaders[1]);
  for (const DiagnosticStyle style : {DiagnosticStyle::kColor, DiagnosticStyle::kJson}) {
    Starve(
        "FormatDiagnostics",
        [&] { return FormatDiagnostics(program.diagnostics(), "f", program.source(), style); },
        OfText);
  }
}

TEST(OutOfMemory, Generate) {
  const Program program = Program::Parse(kHungryShader);
  for (const char* target : {"spirv", "msl", "hlsl", "hlsl-fxc", "glsl", "wgsl"}) {
    Options options = {.overrides = {{"width_of_the_workgroup", 8}}};
    ASSERT_EQ(SetOption(options, "target", target), std::nullopt);
    const auto generate = [&] { return Generate(program, options); };
    ASSERT_TRUE(generate().ok) << target;
    Starve(target, generate, OfOutput);
    options.overrides[0].value = -1.23456789e300;
    Starve(target, generate, OfOutput);
    options.entry_point = "none";
    Starve(target, generate, OfOutput);
  }
  const Program faulty = Program::Parse(kFaultyShaders[0]);
  Starve("faulty", [&] { return Generate(faulty); }, OfOutput);
}

TEST(OutOfMemory, GenerateAllAndDumpLowered) {
  const Program program = Program::Parse(kHungryShader);
  Starve(
      "GenerateAll", [&] { return GenerateAll(program); },
      [](const Outputs& all) {
        return OfResult(all.ok, all.diagnostics, all.ok ? OfOutput(all.outputs[0]) : "");
      });
  Starve("DumpLowered", [&] { return DumpLowered(program); }, OfOutput);
}

TEST(OutOfMemory, MslModules) {
  const Program program = Program::Parse(kHungryShader);
  ASSERT_TRUE(GenerateMslModule(program).ok);
  Starve(
      "GenerateMslModule", [&] { return GenerateMslModule(program); },
      [](const MslModule& module) { return OfResult(module.ok, module.diagnostics, module.text); });
}

TEST(OutOfMemory, SpirvInput) {
  std::vector<uint32_t> words = Generate(Program::Parse(kHungryShader)).spirv;
  ASSERT_TRUE(Program::FromSpirv(words).ok());
  Starve("FromSpirv", [&] { return Program::FromSpirv(words); }, OfProgram);
  words.resize(words.size() / 2);
  Starve("cut short", [&] { return Program::FromSpirv(words); }, OfProgram);
}

TEST(OutOfMemory, Queries) {
  constexpr std::string_view kPath = "a_folder_of_shaders/hungry.wgsl";
  const auto at = static_cast<uint32_t>(kHungryShader.rfind("look_at_the_world"));
  const auto starve = [&](const char* name, auto ask) {
    const auto in_new_session = [&] {
      query::Session session({});
      return session.SetText(kPath, kHungryShader) ? ask(session) : decltype(ask(session))();
    };
    ASSERT_FALSE(in_new_session().items.empty()) << name;
    Starve(name, in_new_session, [](const auto& answer) {
      const std::string count = answer.items.empty() ? "" : std::to_string(answer.items.size());
      return !answer.ok && answer.diagnostics.empty()
                 ? kNoMemory
                 : OfResult(answer.ok, answer.diagnostics, count);
    });
  };
  starve("Hover", [&](query::Session& session) { return session.Hover(kPath, at); });
  starve("Complete", [&](query::Session& session) { return session.Complete(kPath, at); });
  starve("References", [&](query::Session& session) { return session.References(kPath, at); });
  starve("Rename", [&](query::Session& session) { return session.Rename(kPath, at, "peer"); });
  starve("Outline", [&](query::Session& session) { return session.Outline(kPath); });
}

TEST(OutOfMemory, Transforms) {
  const Program program = Program::Parse(kHungryShader);
  const OverrideValue values[] = {{"width_of_the_workgroup", 8}};
  const BindingMapping bindings[] = {{{0, 1}, {1, 1}}};
  const BindingMapping clashing[] = {{{0, 1}, {0, 2}}};
  Starve("Clone", [&] { return Clone(program); }, OfProgram);
  Starve(
      "SingleEntryPoint", [&] { return SingleEntryPoint(program, "move_all_the_particles"); },
      OfProgram);
  Starve("SubstituteOverrides", [&] { return SubstituteOverrides(program, values); }, OfProgram);
  Starve("RemapBindings", [&] { return RemapBindings(program, bindings); }, OfProgram);
  Starve("clashing", [&] { return RemapBindings(program, clashing); }, OfProgram);
  Starve("RenameAll", [&] { return RenameAll(program); }, OfProgram);
}

TEST(OutOfMemory, Rewrites) {
  const Program program = Program::Parse(kHungryShader);
  const auto rewrite = [&] {
    const syntax::Tree tree(program);
    Rewrite edits(tree);
    edits.Append(tree.root(), "const a_constant_with_a_long_name = 1;");
    edits.FreeName("limits_of_the_world");
    return edits.Apply();
  };
  Starve("Rewrite", rewrite, OfProgram);
}

TEST(OutOfMemory, Options) {
  const Options start = {.overrides = {{"an_override_with_a_long_name", 1}}};
  Starve("ListOptions", ListOptions, OfList<OptionInfo>);
  const char* const json =
      R"({"overrides": {"an_override_with_a_long_name": 1, "b": 2.5}, "allowed_extensions": ["f16"]})";
  Starve(
      "ReadOptionsJson", [&] { return ReadOptionsJson(json); },
      [](const OptionsFile& file) {
        return OfResult(file.ok, file.diagnostics, file.ok ? OptionsToJson(file.options) : "");
      });
  Starve("OptionsToJson", [&] { return OptionsToJson(start); }, OfText);
  Starve(
      "HashOptions", [&] { return HashOptions(start); },
      [](uint64_t hash) { return hash == 0 ? kNoMemory : std::to_string(hash); });

  const std::pair<const char*, const char*> settings[] = {
      {"entry_point", "move_all_the_particles"},
      {"overrides", "width_of_the_workgroup=1,b=2"},
      {"overrides.width_of_the_workgroup", "1"},
      {"bgra_locations", "1,2,3"},
      {"vertex_buffers.0.attributes.0.format", "a format with a long name"},
      {"target", "fortran"},
  };
  for (const auto& setting : settings) {
    Options options = start;
    const auto summarize = [&](const std::optional<std::string>& error) {
      Options changed = start;
      std::swap(changed, options);
      const std::string json = OptionsToJson(changed);
      return error == "out of memory" && json == OptionsToJson(start) ? kNoMemory
                                                                      : error.value_or("") + json;
    };
    Starve(
        setting.first, [&] { return SetOption(options, setting.first, setting.second); },
        summarize);
  }
}

TEST(OutOfMemory, Reflection) {
  const Program program = Program::Parse(kHungryShader);
  Starve("Reflect", [&] { return Reflect(program); }, OfReflection);
  const Reflection reflection = Reflect(program);
  const Output outputs[] = {Generate(program)};
  Starve("FormatReflectionJson", [&] { return FormatReflectionJson(reflection, outputs); }, OfText);
  Starve("GenerateDescriptorMap", [&] { return GenerateDescriptorMap(reflection, {}); }, OfOutput);
  Starve("FormatDescriptorMap", [&] { return FormatDescriptorMap(reflection); }, OfText);
  const std::vector<uint32_t>& used = reflection.entry_points[0].variables;
  Starve(
      "VariablesOfKind",
      [&] { return reflection.VariablesOfKind(used, VariableInfo::Kind::kSampler); },
      OfList<const VariableInfo*>);
}

TEST(OutOfMemory, HostCode) {
  const Program program = Program::Parse(kHungryShader);
  const HostOptions options = {.copy = true};
  ASSERT_TRUE(GenerateHostClass(program, options).ok);
  Starve(
      "GenerateIntegrationHeader", [&] { return GenerateIntegrationHeader(program, options); },
      OfHostCode);
  const HostOptions as_wgsl = {.options = {.target = Target::kWgsl}, .embed_code = true};
  Starve("embedding WGSL", [&] { return GenerateIntegrationHeader(program, as_wgsl); }, OfHostCode);
  Starve("GenerateHostClass", [&] { return GenerateHostClass(program, options); }, OfHostCode);
}

TEST(OutOfMemory, SpirvModules) {
  const std::vector<uint32_t> words = Generate(Program::Parse(kHungryShader)).spirv;
  const std::span<const std::byte> binary = std::as_bytes(std::span(words));
  SpirvModule original;
  ASSERT_EQ(original.Decode(binary), std::nullopt);
  const auto of_error = [](const std::optional<SpirvError>& error) -> std::string {
    if (!error) return "no error";
    return error->message == "out of memory" ? kNoMemory : error->message;
  };

  Starve("Encode", [&] { return original.Encode(); }, OfWords);
  Starve("Check", [&] { return original.Check(); }, of_error);
  Starve("RequiredCapabilities", [&] { return original.RequiredCapabilities(); }, OfWords);
  const uint32_t entry = original.functions.back().id;
  Starve(
      "ExecutionModes", [&] { return original.ExecutionModes(entry); },
      OfList<SpirvModule::ExecutionMode>);
  SpirvModule lacking = original;
  lacking.globals.erase(lacking.globals.begin());
  Starve("MissingCapabilities", [&] { return lacking.MissingCapabilities(); }, OfWords);

  Reflection reflection;
  Starve(
      "Reflect", [&] { return original.Reflect(reflection); },
      [&](const auto& error) {
        const Reflection result = std::exchange(reflection, {});
        return error && result.types.empty() ? of_error(error) : OfReflection(result);
      });

  SpirvModule module;
  Starve(
      "Decode", [&] { return module.Decode(binary); },
      [&](const auto& error) {
        const SpirvModule result = std::exchange(module, {});
        return error && result.globals.empty() ? of_error(error) : OfWords(result.Encode());
      });

  module = original;
  const BindingMapping bindings[] = {{{0, 1}, {1, 1}}};
  Starve(
      "RemapBindings", [&] { return module.RemapBindings(bindings); },
      [&](bool done) {
        const std::vector<uint32_t> result = std::exchange(module, SpirvModule(original)).Encode();
        return !done && result == words ? kNoMemory : OfWords(result);
      });
  Starve(
      "StripDebugInfo", [&] { return module.StripDebugInfo(); },
      [&](bool done) {
        const SpirvModule result = std::exchange(module, SpirvModule(original));
        return !done && !result.Check() ? kNoMemory : OfWords(result.Encode());
      });
}

TEST(InternalErrors, AMisuseOfTheStandardLibraryIsADiagnostic) {
  Arena arena;
  const auto misuse = [](Diagnostics&) { std::string().erase(1); };
  EXPECT_EQ(
      FormatDiagnostics(Collect(arena, SourceMap(arena), misuse), "f", ""),
      "f: error: internal compiler error: a misuse of the standard library [internal-error]\n");
}

}  // namespace
}  // namespace umber::starved
