// SPDX-License-Identifier: Apache-2.0
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "umber/host.h"
#include "umber/pipeline.h"
#include "umber/reflection.h"
#include "umber/umber_c_parts.h"
#include "umber/umber_c_reflection.h"

namespace umber::c_parts_test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr char kDrawing[] = R"(
override gain: f32;
@group(0) @binding(0) var<uniform> shift: vec4f;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var taps: sampler;
@vertex fn place(@location(0) at: vec4f) -> @builtin(position) vec4f { return at + shift; }
@fragment fn shade() -> @location(0) vec4f { return gain * textureSample(image, taps, vec2f()); }
)";

template <typename T>
std::shared_ptr<T> Own(T* pointer, void (*release)(T*)) {
  return {pointer, release};
}

auto NewOptions() { return Own(umber_options_create(), umber_options_release); }

auto Parse(std::string_view source) {
  return Own(umber_program_parse(source.data(), source.size(), nullptr), umber_program_release);
}

UmberSourceFile File(const char* name, const char* text) { return {name, text, std::strlen(text)}; }

std::string Take(char* string) { return Own(string, umber_string_release).get(); }

std::string Show(const UmberDiagnostics* diagnostics) {
  return Take(umber_diagnostics_format(diagnostics, "a.wgsl", UMBER_DIAGNOSTIC_STYLE_PLAIN));
}

// Each of these releases its argument, and gives its diagnostics and then its text.
std::string Take(const UmberOutput* output) {
  const auto owner = Own(output, umber_output_release);
  return (output->ok ? "" : "failed: ") + Show(output->diagnostics) + output->text;
}

std::string Take(UmberProgram* program) {
  const auto owner = Own(program, umber_program_release);
  if (!umber_program_ok(program)) return Show(umber_program_diagnostics(program));
  size_t size = 0;
  const char* text = umber_program_source(program, &size);
  return {text, size};
}

TEST(CApiParts, WritesJson) {
  const auto program = Parse("@compute @workgroup_size(4, 2) fn main() {}");
  EXPECT_EQ(Take(umber_reflect_json(Parse(kDrawing).get())),
            FormatReflectionJson(Reflect(Program::Parse(kDrawing))));
  const auto output = Own(umber_generate(program.get(), nullptr), umber_output_release);
  const std::string json = Take(umber_output_to_json(output.get()));
  EXPECT_THAT(json, HasSubstr(R"("stage": "compute")"));
  EXPECT_THAT(json, HasSubstr(R"("version": "1.3")"));
  EXPECT_THAT(json, Not(HasSubstr("spirv")));
}

TEST(CApiParts, MirrorsTheNativeExtensions) {
  const auto same = [](int in_c, auto in_cpp) { return in_c == static_cast<int>(in_cpp); };
  static_assert(same(UMBER_SLOT_COLOR_INPUT, SlotKind::kColorInput));
  static_assert(same(UMBER_HIDDEN_DRAW_INDEX, HiddenKind::kDrawIndex));
  static_assert(same(UMBER_TYPE_ACCELERATION_STRUCTURE, TypeInfo::Kind::kAccelerationStructure));
  static_assert(
      same(UMBER_VARIABLE_ACCELERATION_STRUCTURE, VariableInfo::Kind::kAccelerationStructure));
  static_assert(same(UMBER_ACCESS_ATOMIC, VariableInfo::Access::kAtomic));

  const UmberSourceFile file = File("", "var<private> wide: u64;");
  const auto options = NewOptions();
  const auto parse = [&] { return Take(umber_program_parse_files(&file, 1, options.get())); };
  EXPECT_THAT(parse(), HasSubstr("error"));
  const std::string_view json = R"({"dialect": "wgpu"})";
  EXPECT_EQ(umber_options_read_json(options.get(), json.data(), json.size()), nullptr);
  EXPECT_EQ(parse(), file.text);
  umber_options_set_dialect(options.get(), UMBER_DIALECT_WEBGPU);
  EXPECT_THAT(parse(), HasSubstr("error"));
}

TEST(CApiParts, LinksFiles) {
  const UmberSourceFile files[] = {
      File("app/main.wesl", "const a = package::b::value + constants::MORE;"),
      File("app/b.wesl", "@if(BIG) const value = 100; @else const value = 1;")};
  const auto project = Own(umber_project_create(files, 2, nullptr), umber_project_release);
  const auto options = NewOptions();
  EXPECT_EQ(umber_options_set_feature(options.get(), "BIG", true), nullptr);
  EXPECT_EQ(umber_options_set_constant(options.get(), "MORE", "77"), nullptr);
  // A file of options leaves those of the parts alone.
  EXPECT_EQ(umber_options_read_json(options.get(), "{}", 2), nullptr);
  const std::string linked =
      Take(umber_project_link(project.get(), "app/main.wesl", options.get()));
  EXPECT_THAT(linked, HasSubstr("= 100;"));
  EXPECT_THAT(linked, HasSubstr("= 77;"));
  EXPECT_THAT(Take(umber_project_link(project.get(), "app/main.wesl", nullptr)),
              HasSubstr("app/main.wesl:1:"));
  EXPECT_THAT(Take(umber_project_link(nullptr, "a.wesl", nullptr)), HasSubstr("out-of-memory"));
}

TEST(CApiParts, LinksThroughAReader) {
  const auto read = [](void* context, const char* path, UmberSourceFile* file) {
    static_cast<std::vector<std::string>*>(context)->emplace_back(path);
    if (path == std::string_view("app/a.wesl")) *file = File(nullptr, "const a = package::b::b;");
    if (path == std::string_view("app/b.wesl")) *file = File("/src/b.wesl", "const b: u32 = 0.5;");
    return file->text != nullptr;
  };
  std::vector<std::string> asked;
  const auto project =
      Own(umber_project_create_with_reader(read, &asked, nullptr), umber_project_release);
  EXPECT_THAT(Take(umber_project_link(project.get(), "app/a.wesl", nullptr)),
              HasSubstr("/src/b.wesl:1:16: error"));
  EXPECT_THAT(asked, ::testing::IsSupersetOf({"app/a.wesl", "app/b.wesl"}));
}

TEST(CApiParts, GeneratesThePipelineThatTheCppApiDoes) {
  const auto program = Parse(kDrawing);
  const auto options = NewOptions();
  const auto overrides = NewOptions();
  umber_options_set(options.get(), "target", "msl");
  umber_options_set_override(overrides.get(), "gain", 3);
  const UmberPipelineStage stages[] = {{program.get(), "place"},
                                       {program.get(), nullptr, overrides.get()}};
  const auto pipeline =
      Own(umber_generate_pipeline(stages, 2, options.get()), umber_pipeline_release);

  const Program original = Program::Parse(kDrawing);
  const PipelineStage same[] = {{original, "place"}, {original, "shade", {{"gain", 3}}}};
  const PipelineOutput expected = GeneratePipeline(same, {.target = Target::kMsl});
  ASSERT_TRUE(pipeline->ok) << Show(pipeline->diagnostics);
  ASSERT_EQ(pipeline->stage_count, 2U);
  EXPECT_EQ(pipeline->stages[0]->text, expected.stages[0].text);
  EXPECT_EQ(pipeline->stages[1]->text, expected.stages[1].text);
  EXPECT_EQ(pipeline->layout, FormatLayoutJson(expected.layout));
  EXPECT_EQ(Take(umber_generate_layout(stages, 2, nullptr)), pipeline->layout);

  const UmberPipelineStage lacking[] = {{program.get(), "place"}, {program.get(), "shade"}};
  for (const size_t count : {0, 2}) {
    const auto failed =
        Own(umber_generate_pipeline(lacking, count, nullptr), umber_pipeline_release);
    EXPECT_FALSE(failed->ok);
    EXPECT_EQ(failed->stage_count, 0U);
    EXPECT_THAT(Show(failed->diagnostics), HasSubstr(count == 0 ? "error" : "override gain: f32;"));
  }
}

TEST(CApiParts, MakesAndChecksLayouts) {
  const auto program = Parse(kDrawing);
  auto options = NewOptions();
  const auto layout = [&] {
    return Take(umber_generate_module_layout(program.get(), options.get()));
  };
  EXPECT_EQ(umber_options_add_unfilterable_texture(options.get(), {0, 1}), nullptr);
  EXPECT_EQ(umber_options_add_dynamic_buffer(options.get(), {0, 0}), nullptr);
  EXPECT_THAT(layout(), HasSubstr("unfilterable-float"));
  EXPECT_THAT(layout(), HasSubstr(R"("hasDynamicOffset": true)"));

  const auto read = [&](auto reader, std::string_view json) {
    options = NewOptions();
    umber_options_set_override(options.get(), "gain", 1);
    return reader(options.get(), json.data(), json.size());
  };
  EXPECT_EQ(read(umber_options_read_layout_json, R"({"bindGroupLayouts": []})"), nullptr);
  EXPECT_THAT(layout(), HasSubstr("failed: "));
  EXPECT_EQ(read(umber_options_read_limits_json, R"({"maxSamplersPerShaderStage": 0})"), nullptr);
  EXPECT_THAT(layout(), HasSubstr("[pipeline-limit]"));
  EXPECT_THAT(read(umber_options_read_layout_json, "[]"), HasSubstr("must be an object"));
  EXPECT_THAT(read(umber_options_read_limits_json, "[]"), HasSubstr("must be an object"));
}

TEST(CApiParts, GeneratesTheHostCodeThatTheCppApiDoes) {
  const auto program = Parse(kDrawing);
  const auto options = NewOptions();
  const auto set = [&](const char* name, const char* value) {
    return umber_options_set_host(options.get(), name, value);
  };
  umber_options_set_override(options.get(), "gain", 2);
  EXPECT_EQ(set("name", "paint"), nullptr);
  EXPECT_EQ(set("shared_structs", "common"), nullptr);
  EXPECT_EQ(set("scan", "true"), nullptr);
  EXPECT_EQ(set("render_pipeline", "place,shade"), nullptr);
  EXPECT_STREQ(set("sort", "yes"), "'sort' must be true or false");
  EXPECT_STREQ(set("render_pipeline", "a,b,c"), "expected VERTEX or VERTEX,FRAGMENT");
  EXPECT_STREQ(set("colour", "red"), "unknown option 'colour'");

  const HostOptions same = {.name = "paint",
                            .options = {.overrides = {{"gain", 2}}},
                            .scan = true,
                            .shared_structs = "common",
                            .render_pipelines = {{"place", "shade"}}};
  const Program original = Program::Parse(kDrawing);
  const auto generate = [&](UmberHostFile file) {
    return Take(umber_generate_host(program.get(), file, options.get()));
  };
  const HostCode expected = GenerateHostClass(original, same);
  EXPECT_EQ(generate(UMBER_HOST_CLASS_HEADER), expected.header);
  EXPECT_EQ(generate(UMBER_HOST_CLASS_SOURCE), expected.source);
  EXPECT_EQ(generate(UMBER_HOST_INTEGRATION_HEADER),
            GenerateIntegrationHeader(original, same).header);
}

TEST(CApiParts, Formats) {
  const UmberSourceFile file = File("f.wgsl", "fn f(){\nlet a=1;}");
  EXPECT_EQ(Take(umber_format(&file, 100, 2, false)), "fn f() {\n  let a = 1;\n}\n");
  EXPECT_THAT(Take(umber_format(&file, 0, 2, false)), HasSubstr("[invalid-option]"));
  const UmberSourceFile broken = File("f.wgsl", "fn f( {");
  EXPECT_THAT(Take(umber_format(&broken, 100, 4, true)), HasSubstr("\nfn f( {\n"));
}

TEST(CApiParts, Lints) {
  const auto program = Parse("@compute @workgroup_size(64) fn f() { let idle = 1; }");
  EXPECT_THAT(Take(umber_lint(program.get(), "all")), HasSubstr("a.wgsl:1:43: warning"));
  EXPECT_EQ(Take(umber_lint(program.get(), "")), "");
  EXPECT_THAT(Take(umber_lint(program.get(), "all,tidy")), HasSubstr("there is no lint 'tidy'"));
}

TEST(CApiParts, DescribesWhatIsHovered) {
  const UmberSourceFile files[] = {File("app/a.wesl", "import package::b::half; const a = half;"),
                                   File("app/b.wesl", "const half = 0.5f;")};
  const auto hover = Own(umber_hover(files, 2, 36), umber_hover_release);
  ASSERT_NE(hover, nullptr);
  EXPECT_EQ(hover->begin, 35U);
  EXPECT_EQ(hover->end, 39U);
  EXPECT_THAT(hover->code, HasSubstr("const half"));
  EXPECT_EQ(umber_hover(files, 2, 1000), nullptr);
  EXPECT_EQ(umber_hover(files, 0, 0), nullptr);
}

}  // namespace
}  // namespace umber::c_parts_test
