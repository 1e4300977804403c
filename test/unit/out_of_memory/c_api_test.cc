// SPDX-License-Identifier: Apache-2.0
//
// Calls the functions of the C API, and makes each of their allocations fail in turn.
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "test/unit/out_of_memory/shaders.h"
#include "test/unit/out_of_memory/shortage.h"
#include "umber/umber_c_parts.h"
#include "umber/umber_c_reflection.h"

namespace umber::starved {
namespace {

// Each of these releases what it is given.
std::string OfCString(char* string) {
  const std::string summary = string == nullptr ? kNoMemory : string;
  umber_string_release(string);
  return summary;
}

std::string OfCResult(bool ok, const UmberDiagnostics* diagnostics, std::string_view content) {
  const std::string text =
      OfCString(umber_diagnostics_format(diagnostics, "f", UMBER_DIAGNOSTIC_STYLE_PLAIN));
  for (size_t i = 0; i < diagnostics->count; ++i) {
    if (!ok && diagnostics->items[i]->code == std::string_view("out-of-memory")) return kNoMemory;
  }
  return (ok ? "ok " : "failed ") + text + std::string(content);
}

std::string OfCProgram(UmberProgram* program) {
  size_t size = 0;
  const char* source = umber_program_source(program, &size);
  const std::string summary =
      OfCResult(umber_program_ok(program), umber_program_diagnostics(program), {source, size});
  umber_program_release(program);
  return summary;
}

std::string OfCOutput(const UmberOutput* output) {
  const std::string summary = OfCResult(output->ok, output->diagnostics, output->text);
  umber_output_release(output);
  return summary;
}

std::string OfCReflection(const UmberReflection* reflection) {
  const bool found = umber_reflection_find_function(reflection, "look_at_the_world") != nullptr &&
                     umber_reflection_find_entry_point(reflection, "move_all_the_particles",
                                                       UMBER_STAGE_NONE) != nullptr;
  const std::string summary = reflection->too_large && !found
                                  ? kNoMemory
                                  : std::to_string(found ? reflection->type_count : 0);
  umber_reflection_release(reflection);
  return summary;
}

TEST(OutOfMemory, CApi) {
  // Each call starts from new options, so that a setting that was lost would show in its result.
  const auto with_options = [](auto use, auto fallback) {
    return [=] {
      UmberOptions* options = umber_options_create();
      const bool ready =
          options != nullptr && umber_options_set(options, "target", "msl") == nullptr;
      if (ready) {
        umber_options_set_override(options, "width_of_the_workgroup", 8);
        umber_options_map_binding(options, {0, 1}, {0, 7});
      }
      const auto result = ready ? use(options) : fallback;
      umber_options_release(options);
      return result;
    };
  };
  const auto or_null = [](auto summarize) {
    return [=](auto* result) { return result == nullptr ? kNoMemory : summarize(result); };
  };
  Starve("to_json", with_options(umber_options_to_json, nullptr), OfCString);
  Starve("hash", with_options(umber_options_hash, 0U),
         [](uint64_t hash) { return hash == 0 ? kNoMemory : std::to_string(hash); });

  const auto parse = [](std::string_view source) {
    return umber_program_parse(source.data(), source.size(), nullptr);
  };
  Starve("parse", [&] { return parse(kHungryShader); }, OfCProgram);
  Starve("parse faulty", [&] { return parse(kFaultyShaders[1]); }, OfCProgram);

  UmberProgram* program = parse(kHungryShader);
  Starve("clone", [&] { return umber_program_clone(program); }, OfCProgram);
  Starve("rename_all", [&] { return umber_program_rename_all(program); }, OfCProgram);
  Starve(
      "single_entry_point",
      [&] { return umber_program_single_entry_point(program, "move_all_the_particles"); },
      OfCProgram);
  for (const auto transform : {umber_program_substitute_overrides, umber_program_remap_bindings}) {
    Starve(
        "transform",
        with_options([&](UmberOptions* options) { return transform(program, options); }, nullptr),
        or_null(OfCProgram));
  }
  Starve("generate", [&] { return umber_generate(program, nullptr); }, OfCOutput);
  Starve("generate with options",
         with_options([&](UmberOptions* options) { return umber_generate(program, options); },
                      nullptr),
         or_null(OfCOutput));
  Starve("reflect", [&] { return umber_reflect(program); }, OfCReflection);
  umber_program_release(program);

  UmberProgram* faulty = parse(kFaultyShaders[1]);
  const UmberDiagnostics* diagnostics = umber_program_diagnostics(faulty);
  Starve(
      "format",
      [&] { return umber_diagnostics_format(diagnostics, "f", UMBER_DIAGNOSTIC_STYLE_PLAIN); },
      OfCString);
  umber_program_release(faulty);
}

TEST(OutOfMemory, CApiOfTheParts) {
  const UmberSourceFile file = {"app/hungry.wesl", kHungryShader.data(), kHungryShader.size()};
  UmberProgram* program = umber_program_parse_files(&file, 1, nullptr);
  const UmberPipelineStage stage = {program};
  const auto link = [&] {
    UmberProject* project = umber_project_create(&file, 1, nullptr);
    UmberProgram* linked = umber_project_link(project, file.name, nullptr);
    umber_project_release(project);
    return linked;
  };
  const auto of_pipeline = [](const UmberPipeline* pipeline) {
    const std::string summary = OfCResult(pipeline->ok, pipeline->diagnostics, pipeline->layout);
    umber_pipeline_release(pipeline);
    return summary;
  };
  // Reflection has one way to say that it is too large and that memory ran out.
  const auto or_too_large = [](auto summarize) {
    return [=](auto* result) {
      const std::string summary = summarize(result);
      return summary.find("[reflection-limit]") != std::string::npos ||
                     summary.find("too_large") != std::string::npos
                 ? kNoMemory
                 : summary;
    };
  };
  Starve("link", link, OfCProgram);
  Starve(
      "pipeline", [&] { return umber_generate_pipeline(&stage, 1, nullptr); },
      or_too_large(of_pipeline));
  Starve(
      "layout", [&] { return umber_generate_layout(&stage, 1, nullptr); }, or_too_large(OfCOutput));
  Starve("format", [&] { return umber_format(&file, 80, 2, false); }, OfCOutput);
  Starve("lint", [&] { return umber_lint(program, "all"); }, OfCOutput);
  Starve("reflect_json", [&] { return umber_reflect_json(program); }, or_too_large(OfCString));
  umber_program_release(program);
}

}  // namespace
}  // namespace umber::starved
