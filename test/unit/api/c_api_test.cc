// SPDX-License-Identifier: Apache-2.0
#include <gtest/gtest.h>

#include <string>
#include <utility>

#include "umber/generate.h"
#include "umber/named_options.h"
#include "umber/umber_c_reflection.h"

namespace umber {
namespace {

constexpr std::string_view kCApiShader = R"(
  struct Pair { a: u32, b: vec3f }
  const limits = vec2(3, 4);
  @id(5) override width = 2u;
  @group(1) @binding(2) var<storage, read_write> pair: Pair;
  fn bump(by: u32) { pair.a += by; }
  @compute @workgroup_size(width, 3) fn main(@builtin(local_invocation_index) i: u32) { bump(i); }
)";

UmberProgram* ParseInC(std::string_view source, const UmberOptions* options = nullptr) {
  return umber_program_parse(source.data(), source.size(), options);
}

TEST(CApi, GeneratesWhatTheCppApiDoes) {
  UmberOptions* options = umber_options_create();
  const uint64_t default_hash = umber_options_hash(options);
  EXPECT_STREQ(umber_options_set(options, "nonsense", "1"), "unknown option 'nonsense'");
  EXPECT_EQ(umber_options_set(options, "spirv_version", "1.4"), nullptr);
  umber_options_set_override(options, "5", 1);
  umber_options_set_override(options, "5", 8);
  umber_options_map_binding(options, {1, 2}, {0, 6});
  EXPECT_NE(umber_options_hash(options), default_hash);
  char* json = umber_options_to_json(options);
  EXPECT_NE(std::string_view(json).find(R"("5": 8)"), std::string_view::npos);
  umber_string_release(json);

  UmberProgram* program = ParseInC(kCApiShader);
  const UmberOutput* output = umber_generate(program, options);
  umber_program_release(program);
  umber_options_release(options);

  ASSERT_TRUE(output->ok);
  const Output expected =
      Generate(Program::Parse(kCApiShader),
               {.overrides = {{"5", 8}}, .bindings = {{{1, 2}, {0, 6}}}, .spirv_version = {1, 4}});
  EXPECT_EQ(std::vector(output->spirv, output->spirv + output->spirv_word_count), expected.spirv);
  EXPECT_EQ(output->stage, UMBER_STAGE_COMPUTE);
  EXPECT_EQ(output->workgroup_size[0], 8U);
  ASSERT_EQ(output->slot_count, 1U);
  EXPECT_EQ(output->slots[0]->kind, UMBER_SLOT_STORAGE_BUFFER);
  EXPECT_EQ(output->slots[0]->target.binding, 6U);
  umber_output_release(output);
}

TEST(CApi, ReportsDiagnostics) {
  UmberProgram* program = ParseInC("/*😀*/ const a = normalise(vec2f(1));");
  EXPECT_FALSE(umber_program_ok(program));
  const UmberDiagnostics* diagnostics = umber_program_diagnostics(program);
  ASSERT_EQ(diagnostics->count, 1U);
  const UmberDiagnostic& error = *diagnostics->items[0];
  EXPECT_EQ(error.severity, UMBER_SEVERITY_ERROR);
  EXPECT_EQ(error.start.column, 17U);
  EXPECT_EQ(error.start.utf16_offset, 17U);
  ASSERT_NE(error.fix, nullptr);
  EXPECT_STREQ(error.fix->text, "normalize");
  char* text = umber_diagnostics_format(diagnostics, "a.wgsl", UMBER_DIAGNOSTIC_STYLE_PLAIN);
  EXPECT_TRUE(std::string_view(text).starts_with("a.wgsl:1:17: error: ")) << text;
  umber_string_release(text);

  const UmberOutput* output = umber_generate(program, nullptr);
  EXPECT_FALSE(output->ok);
  EXPECT_GT(output->diagnostics->count, 0U);
  umber_output_release(output);
  umber_program_release(program);
}

TEST(CApi, MirrorsNotes) {
  UmberProgram* program = ParseInC("const a = 1;\nconst a = 2;");
  const UmberDiagnostic& error = *umber_program_diagnostics(program)->items[0];
  EXPECT_EQ(error.start.line, 2U);
  ASSERT_EQ(error.note_count, 1U);
  EXPECT_EQ(error.notes[0]->start.line, 1U);
  EXPECT_EQ(error.notes[0]->end.column, 8U);
  umber_program_release(program);
}

TEST(CApi, NamesTheFileOfEachDiagnostic) {
  const UmberSourceFile files[] = {{"a.wgsl", "const a = 1; and no more", 12},
                                   {"b.wgsl", "const a = 2;", 12}};
  UmberProgram* program = umber_program_parse_files(files, 2, nullptr);
  const UmberDiagnostics* diagnostics = umber_program_diagnostics(program);
  ASSERT_EQ(diagnostics->count, 1U);
  EXPECT_STREQ(diagnostics->items[0]->file, "b.wgsl");
  EXPECT_STREQ(diagnostics->items[0]->notes[0]->file, "a.wgsl");
  char* text = umber_diagnostics_format(diagnostics, "", UMBER_DIAGNOSTIC_STYLE_PLAIN);
  EXPECT_TRUE(std::string_view(text).starts_with("b.wgsl:1:7: error: ")) << text;
  umber_string_release(text);
  umber_program_release(program);
}

TEST(CApi, MirrorsHiddenValuesTextureUsesAndImmediates) {
  UmberProgram* program = ParseInC(R"(
    struct Step { size: u32, to: vec2u }
    var<immediate> step: Step;
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var linear: sampler;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) count: vec3u) {
      _ = textureSampleLevel(image, linear, vec2f(count.xy + step.to), 0);
    }
  )");
  UmberOptions* options = umber_options_create();
  EXPECT_EQ(umber_options_set(options, "target", "hlsl"), nullptr);
  const UmberOutput* output = umber_generate(program, options);
  ASSERT_EQ(output->hidden_value_count, 1U);
  EXPECT_EQ(output->hidden_values[0]->kind, UMBER_HIDDEN_NUM_WORKGROUPS);
  EXPECT_EQ(output->hidden_values[0]->offset, 16U);

  const UmberReflection* reflection = umber_reflect(program);
  const UmberEntryPoint& entry = *reflection->entry_points[0];
  ASSERT_EQ(entry.texture_use_count, 1U);
  EXPECT_STREQ(reflection->variables[entry.texture_uses[0]->texture]->name, "image");
  EXPECT_STREQ(reflection->variables[*entry.texture_uses[0]->sampler]->name, "linear");
  const UmberIndices slots = entry.immediate_slots;
  EXPECT_EQ(std::vector(slots.items, slots.items + slots.count), (std::vector<uint32_t>{0, 2, 3}));

  umber_reflection_release(reflection);
  umber_output_release(output);
  umber_options_release(options);
  umber_program_release(program);
}

TEST(CApi, GivesTheVersion) { EXPECT_EQ(umber_version(), LibraryVersion()); }

TEST(CApi, LimitsExtensions) {
  UmberOptions* options = umber_options_create();
  const auto takes_f16 = [&] {
    UmberProgram* program = ParseInC("enable f16;", options);
    const bool ok = umber_program_ok(program);
    umber_program_release(program);
    return ok;
  };
  EXPECT_TRUE(takes_f16());
  EXPECT_TRUE(umber_options_allow_extension(options, nullptr, false));
  EXPECT_FALSE(takes_f16());
  EXPECT_TRUE(umber_options_allow_extension(options, "f16", true));
  EXPECT_TRUE(takes_f16());
  EXPECT_FALSE(umber_options_allow_extension(options, "f17", true));
  umber_options_release(options);
}

TEST(CApi, Transforms) {
  UmberOptions* options = umber_options_create();
  umber_options_set_override(options, "5", 8);
  umber_options_map_binding(options, {1, 2}, {0, 6});
  UmberProgram* program = ParseInC(kCApiShader);
  // Moves on to `next`, and says whether its source holds `text`.
  const auto holds = [&](UmberProgram* next, std::string_view text) {
    umber_program_release(std::exchange(program, next));
    EXPECT_TRUE(umber_program_ok(program));
    size_t size = 0;
    const char* source = umber_program_source(program, &size);
    return std::string_view(source, size).find(text) != std::string_view::npos;
  };
  EXPECT_TRUE(holds(umber_program_clone(program), "limits"));
  EXPECT_FALSE(holds(umber_program_single_entry_point(program, "main"), "limits"));
  EXPECT_FALSE(holds(umber_program_substitute_overrides(program, options), "override"));
  EXPECT_TRUE(holds(umber_program_remap_bindings(program, options), "@binding(6)"));
  EXPECT_FALSE(holds(umber_program_rename_all(program), "bump"));
  umber_program_release(program);
  umber_options_release(options);
}

TEST(CApi, Reflects) {
  UmberProgram* program = ParseInC(kCApiShader);
  const UmberReflection* reflection = umber_reflect(program);
  umber_program_release(program);

  EXPECT_EQ(umber_reflection_find_entry_point(reflection, "main", UMBER_STAGE_VERTEX), nullptr);
  const UmberEntryPoint* entry =
      umber_reflection_find_entry_point(reflection, "main", UMBER_STAGE_NONE);
  ASSERT_NE(entry, nullptr);
  EXPECT_EQ(entry->workgroup_size[1], 3U);
  ASSERT_EQ(entry->input_count, 1U);
  EXPECT_STREQ(entry->inputs[0]->builtin, "local_invocation_index");
  EXPECT_EQ(entry->inputs[0]->location, nullptr);

  ASSERT_EQ(entry->variables.count, 1U);
  const UmberVariable& pair = *reflection->variables[entry->variables.items[0]];
  EXPECT_EQ(pair.kind, UMBER_VARIABLE_STORAGE_BUFFER);
  EXPECT_EQ(pair.access, UMBER_ACCESS_READ_WRITE);
  EXPECT_EQ(pair.binding->binding, 2U);
  EXPECT_EQ(reflection->types[pair.type]->members[1]->offset, 16U);

  EXPECT_EQ(reflection->overrides[0]->id, 5U);
  EXPECT_EQ(*reflection->overrides[0]->default_value, 2);
  EXPECT_STREQ(reflection->constants[0]->scalars[1], "4");
  const UmberFunction* bump = umber_reflection_find_function(reflection, "bump");
  ASSERT_NE(bump, nullptr);
  EXPECT_STREQ(bump->parameters[0]->name, "by");
  EXPECT_EQ(bump->entry_points.count, 1U);
  umber_reflection_release(reflection);
}

TEST(CApi, KeepsOneValueForEachOfManyOverrides) {
  UmberOptions* options = umber_options_create();
  umber_options_set_override(options, "cleared", 1);
  umber_options_set_override(options, "o1", 1);
  EXPECT_EQ(umber_options_set(options, "overrides", ""), nullptr);
  EXPECT_EQ(umber_options_set(options, "overrides", "o0=7,o1=7"), nullptr);
  Options expected;
  for (int i = 0; i < 65536; ++i) {
    const std::string key = "o" + std::to_string(i);
    umber_options_set_override(options, key.c_str(), 1);
    ASSERT_EQ(umber_options_set(options, ("overrides." + key).c_str(), "2"), nullptr);
    expected.overrides.push_back({key, 2});
  }
  EXPECT_NE(umber_options_set(options, "overrides.o0", "loud"), nullptr);
  EXPECT_EQ(umber_options_hash(options), HashOptions(expected));
  umber_options_release(options);
}

}  // namespace
}  // namespace umber
