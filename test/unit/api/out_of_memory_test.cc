// SPDX-License-Identifier: Apache-2.0
//
// Calls public functions, and makes each of their allocations fail in turn. This replaces
// `operator new` for the whole test program, but it refuses nothing outside a `Shortage`.
#include <gtest/gtest.h>

#include <cstdlib>
#include <memory>
#include <new>
#include <string>
#include <utility>

#include "src/base/diagnostics.h"
#include "umber/generate.h"
#include "umber/host.h"
#include "umber/named_options.h"
#include "umber/options_file.h"
#include "umber/reflection.h"
#include "umber/rewrite.h"
#include "umber/spirv_module.h"
#include "umber/transforms.h"
#include "umber/umber_c_parts.h"
#include "umber/umber_c_reflection.h"

namespace umber {
namespace {

// Refuses one allocation of this thread or, if it is `lasting`, all from that one on.
struct Shortage {
  size_t first_refused = 0;
  bool lasting = false;
  size_t requests = 0;

  bool Refuses() {
    const size_t index = requests++;
    return index == first_refused || (lasting && index > first_refused);
  }
};

thread_local Shortage* current_shortage = nullptr;
thread_local ptrdiff_t live_blocks = 0;

void* TakeBlock(size_t size) {
  if (current_shortage != nullptr && current_shortage->Refuses()) return nullptr;
  void* block = std::malloc(size == 0 ? 1 : size);
  if (block != nullptr) ++live_blocks;
  return block;
}

void* TakeBlockOrThrow(size_t size) {
  if (void* block = TakeBlock(size)) return block;
  throw std::bad_alloc();
}

[[gnu::noinline]] void FreeBlock(void* block) {
  if (block != nullptr) --live_blocks;
  std::free(block);
}

}  // namespace
}  // namespace umber

void* operator new(size_t size) { return umber::TakeBlockOrThrow(size); }
void* operator new[](size_t size) { return umber::TakeBlockOrThrow(size); }
void* operator new(size_t size, const std::nothrow_t&) noexcept { return umber::TakeBlock(size); }
void* operator new[](size_t size, const std::nothrow_t&) noexcept { return umber::TakeBlock(size); }
void operator delete(void* block) noexcept { umber::FreeBlock(block); }
void operator delete[](void* block) noexcept { umber::FreeBlock(block); }
void operator delete(void* block, size_t) noexcept { umber::FreeBlock(block); }
void operator delete[](void* block, size_t) noexcept { umber::FreeBlock(block); }

namespace umber {
namespace {

// A summary of a result is its whole content or, for the documented kind of failure, one of these.
const char* const kNoMemory = "no memory";
const char* const kNoMemoryToSaySo = "no memory, and no diagnostic";

template <typename Call>
auto CallDuring(Shortage& shortage, Call call) {
  current_shortage = &shortage;
  const auto end = [](Shortage*) { current_shortage = nullptr; };
  const std::unique_ptr<Shortage, decltype(end)> scope(&shortage, end);
  return call();
}

// Whichever allocations fail, `call` must give its usual result or own up, and leak nothing.
// `summarize` takes the result, and has all the memory that it wants.
template <typename Call, typename Summarize>
void Starve(const char* name, Call call, Summarize summarize) {
  SCOPED_TRACE(name);
  Shortage none = {.first_refused = SIZE_MAX};
  const std::string usual = summarize(CallDuring(none, call));
  ASSERT_FALSE(usual.starts_with(kNoMemory));
  ASSERT_GT(none.requests, 0U);

  for (const bool lasting : {false, true}) {
    for (size_t index = 0; index < none.requests; ++index) {
      Shortage shortage = {index, lasting};
      const ptrdiff_t blocks_before = live_blocks;
      {
        const std::string summary = summarize(CallDuring(shortage, call));
        ASSERT_TRUE(summary == kNoMemory || (lasting && summary == kNoMemoryToSaySo) ||
                    summary == usual)
            << "allocation " << index << (lasting ? " and on" : "") << " gave:\n"
            << summary;
      }
      ASSERT_EQ(live_blocks, blocks_before) << "allocation " << index << (lasting ? " and on" : "");
    }
  }
}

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

// The names are too long for a std::string to hold in place.
constexpr std::string_view kHungryShader = R"(
  struct ParticleOfTheSwarm { position_in_the_world: vec3f, age: u32 }
  const limits_of_the_world = vec2(3, 4);
  override width_of_the_workgroup = 2u;
  @group(0) @binding(0) var<storage, read_write> particles_of_the_swarm: array<ParticleOfTheSwarm>;
  @group(0) @binding(1) var texture_of_the_world: texture_2d<f32>;
  @group(0) @binding(2) var sampler_of_the_world: sampler;
  fn look_at_the_world(t: texture_2d<f32>) -> vec4f {
    return textureSampleLevel(t, sampler_of_the_world, vec2f(), 0);
  }
  @compute @workgroup_size(width_of_the_workgroup)
  fn move_all_the_particles(@builtin(local_invocation_index) index_in_the_workgroup: u32) {
    particles_of_the_swarm[index_in_the_workgroup].position_in_the_world =
        look_at_the_world(texture_of_the_world).xyz;
  }
)";

// Between them they build messages in the reader, the resolver, the builtins and the evaluator.
constexpr std::string_view kFaultyShaders[] = {
    "float4 colour_of_the_particle; fn f(@builtin(positoin) p: vec4f) { let a = (float)p; $ }",
    "const a = normalise(1); const b = clamp(vec2f(), 1u, true); const c = array<vec3f, 2>(1u);",
    "const a = vec2(-1.23456789e300) * 1.23456789e300; const b = vec3f(1u, mat2x2f());",
    "@group(0) @binding(0) var<storage, read_write> flag_of_the_group: u32;"
    "@compute @workgroup_size(1) fn f() { if flag_of_the_group > 0 { workgroupBarrier(); } }",
};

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
}  // namespace umber
