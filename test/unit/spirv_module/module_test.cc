// SPDX-License-Identifier: Apache-2.0
//
// SpirvModule, on what SPIRV-Tools' assembler and glslang write, and on damaged copies of that.
#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>
#include <random>
#include <spirv-tools/libspirv.hpp>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "test/harness/system.h"
#include "test/unit/spirv_module/modules.h"
#include "umber/spirv_module.h"

namespace umber::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Words = std::vector<uint32_t>;

constexpr spv_target_env kSpirvEnvironment = SPV_ENV_UNIVERSAL_1_3;
constexpr char kPreamble[] = "OpCapability Shader OpMemoryModel Logical GLSL450 ";  // To word 10.

Words Assemble(const std::string& text) {
  Words words;
  EXPECT_TRUE(spvtools::SpirvTools(kSpirvEnvironment).Assemble(text, &words)) << text;
  return words;
}

// Also checks that it is valid.
std::string Disassemble(const Words& words) {
  spvtools::SpirvTools tools(kSpirvEnvironment);
  tools.SetMessageConsumer([](auto, auto, auto, const char* message) { ADD_FAILURE() << message; });
  EXPECT_TRUE(tools.Validate(words));
  std::string text;
  EXPECT_TRUE(tools.Disassemble(words, &text));
  return text;
}

Words CompileGlsl(const char* source, const char* stage, const char* debug_flag = "-g") {
  const TempDir folder;
  const Exit exit =
      RunCommand({.arguments = {"glslangValidator", "--target-env", "vulkan1.1", debug_flag,
                                "--stdin", "-S", stage, "-o", folder.File("out.spv")},
                  .input = source});
  EXPECT_TRUE(exit.ok()) << exit.out << exit.err;
  const std::string bytes = ReadFile(folder.File("out.spv")).value_or("    ");
  Words words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), words.size() * 4);
  return words;
}

const std::vector<Words>& SampleModules() {
  static const std::vector<Words> modules = {
      Assemble(kKernelsModule),           Assemble(kOpenClModule),
      CompileGlsl(kFragmentGlsl, "frag"), CompileGlsl(kVertexGlsl, "vert"),
      CompileGlsl(kComputeGlsl, "comp"),  CompileGlsl(kVertexGlsl, "vert", "-gVS")};
  return modules;
}

std::optional<SpirvError> DecodeInto(SpirvModule& module, const Words& words) {
  return module.Decode(std::as_bytes(std::span(words)));
}

SpirvModule Decoded(const Words& words) {
  SpirvModule module;
  if (const auto error = DecodeInto(module, words)) {
    ADD_FAILURE() << "word " << error->word_offset << ": " << error->message;
  }
  return module;
}

Reflection Reflected(const SpirvModule& module) {
  Reflection reflection;
  if (const auto error = module.Reflect(reflection)) ADD_FAILURE() << error->message;
  return reflection;
}

template <typename T>
T Named(const std::vector<T>& items, const std::string& name) {
  const auto found = std::ranges::find(items, name, &T::name);
  EXPECT_TRUE(found != items.end()) << name;
  return found != items.end() ? *found : T{};
}

TEST(SpirvModule, ComesBackByteForByteInEitherOrder) {
  for (Words words : SampleModules()) {
    const SpirvModule module = Decoded(words);
    EXPECT_EQ(module.Encode(), words);
    EXPECT_THAT(module.MissingCapabilities(), IsEmpty());
    for (uint32_t& word : words) std::ranges::reverse(std::as_writable_bytes(std::span(&word, 1)));
    const SpirvModule swapped = Decoded(words);
    EXPECT_EQ(swapped.bound, module.bound);
    EXPECT_EQ(swapped.Encode(), words);
  }
}

TEST(SpirvModule, ModelsFunctionsAndModes) {
  const SpirvModule module = Decoded(Assemble(kKernelsModule));
  ASSERT_EQ(module.functions.size(), 3);
  EXPECT_EQ(module.functions[0].control, spv::FunctionControlDontInlineMask);
  EXPECT_EQ(module.functions[0].parameters.size(), 1);
  const SpirvModule::Function& first = module.functions[1];
  ASSERT_EQ(first.blocks.size(), 3);
  EXPECT_EQ(first.blocks[0].instructions.back().opcode, spv::OpSwitch);
  const auto modes = module.ExecutionModes(first.id);
  ASSERT_EQ(modes.size(), 1);
  EXPECT_EQ(modes[0].mode, spv::ExecutionModeLocalSize);
  EXPECT_THAT(modes[0].operands, ElementsAre(8, 4, 1));
}

TEST(SpirvModule, FindsMissingCapabilities) {
  SpirvModule module = Decoded(Assemble(kKernelsModule));
  EXPECT_THAT(module.RequiredCapabilities(),
              ElementsAre(spv::CapabilityShader, spv::CapabilityInt64));
  module.globals[0].operands = {spv::CapabilityGeometry};  // It implies Shader.
  module.globals.erase(module.globals.begin() + 1);
  EXPECT_THAT(module.MissingCapabilities(), ElementsAre(spv::CapabilityInt64));
}

TEST(SpirvModule, NarrowScalarsNeedArithmeticOrStorage) {
  const std::string types = "%1 = OpTypeFloat 16  %2 = OpTypeInt 16 0  %3 = OpTypeInt 8 1";
  EXPECT_THAT(Decoded(Assemble(kPreamble + types)).MissingCapabilities(),
              ElementsAre(spv::CapabilityFloat16, spv::CapabilityInt16, spv::CapabilityInt8));
  const std::string storage = "OpCapability StorageBuffer16BitAccess ";
  EXPECT_THAT(Decoded(Assemble(storage + kPreamble + types)).MissingCapabilities(),
              ElementsAre(spv::CapabilityInt8));
}

TEST(SpirvModule, AppliesGroupsToMembers) {
  const SpirvModule module = Decoded(Assemble(absl::StrCat(kPreamble, R"(
      OpDecorate %read NonWritable  %read = OpDecorationGroup
      OpGroupMemberDecorate %read %All 0 %All 1 %Some 0
      %u32 = OpTypeInt 32 0  %All = OpTypeStruct %u32 %u32  %Some = OpTypeStruct %u32 %u32
      %1 = OpTypePointer StorageBuffer %All  %all = OpVariable %1 StorageBuffer
      %2 = OpTypePointer StorageBuffer %Some  %some = OpVariable %2 StorageBuffer)")));
  Reflection reflection;
  ASSERT_FALSE(module.Reflect(reflection));
  ASSERT_EQ(reflection.variables.size(), 2U);
  EXPECT_EQ(reflection.variables[0].access, VariableInfo::Access::kRead);
  EXPECT_EQ(reflection.variables[1].access, VariableInfo::Access::kReadWrite);
}

TEST(SpirvModule, KeepsWhatIsNewerThanItsGrammar) {
  // An unknown decoration with operands, an unknown type, and an unknown terminator.
  Words words = Assemble(absl::StrCat(kPreamble, R"(
      OpDecorate %1 !60000 !7 !8  %2 = OpTypeVoid
      %1 = OpTypeSampler  %3 = OpTypeFunction %2 %1
      %4 = OpFunction %2 None %3  %5 = OpFunctionParameter %1  %6 = OpLabel OpReturn OpFunctionEnd)"));
  std::ranges::replace(words, 2U << 16 | spv::OpTypeSampler, 2U << 16 | 60001);
  std::ranges::replace(words, 1U << 16 | spv::OpReturn, 1U << 16 | 60002);
  EXPECT_EQ(Decoded(words).Encode(), words);
}

TEST(SpirvModule, SaysWhereAModuleIsMalformed) {
  // `function` ends at word 20. "!N" is a raw word.
  const std::string function = "%1 = OpTypeVoid %2 = OpTypeFunction %1 %3 = OpFunction %1 None %2 ";
  const struct {
    std::string text;
    size_t offset;
    const char* message;
  } cases[] = {
      {"!0", 10, "word count of 0"},
      {"!0x00090013 !1", 10, "past the end"},
      {"!0x00010013", 11, "too few operands"},
      {"!0x00020013 !0", 11, "is 0 or not below"},
      {"!0x00020013 !99", 11, "is 0 or not below"},
      {"%1 = OpTypeVoid !0x00020014 !1", 13, "defines id 1 again"},
      {"!0x00030013 %1 !5", 12, "too many operands"},
      {"!0x00020004 !0x41414141", 11, "no terminator"},
      {"!0x00030047 %1 !33", 13, "too few operands"},
      {"%1 = OpTypeInt 64 0 !0x0004002b %1 %2 !5", 17, "narrower than its type"},
      {"%1 = OpTypeInt 32 0 !0x00050034 %1 %2 !52 !52", 17, "nests"},
      {"%1 = OpTypeRuntimeArray %2", 12, "id 2 is never defined"},
      {"OpCapability Int64", 10, "earlier section"},
      {"OpMemoryModel Logical GLSL450", 10, "second OpMemoryModel"},
      {"%1 = OpLabel", 10, "outside a function"},
      {function, 20, "ends inside a function"},
      {function + "OpReturn", 20, "outside a block"},
      {function + "%4 = OpFunction %1 None %2", 20, "inside another"},
      {function + "%4 = OpLabel OpFunctionEnd", 22, "no terminator"},
      {function + "%4 = OpLabel %5 = OpFunctionParameter %1", 22, "after the first block"},
      {function + "OpFunctionEnd %4 = OpTypeBool", 21, "outside a function"},
  };
  for (const auto& [text, offset, message] : cases) {
    // With the model spelt raw, the assembler takes what follows for more of the same instruction.
    const Words words = Assemble("OpCapability Shader !0x0003000e !0 !1 " + text);
    SpirvModule module;
    const SpirvError error = DecodeInto(module, words).value_or(SpirvError{});
    EXPECT_THAT(error.message, HasSubstr(message)) << text;
    EXPECT_EQ(error.word_offset, offset) << text;
    EXPECT_THAT(module.globals, IsEmpty());
  }
}

TEST(SpirvModule, RefusesABadHeader) {
  const auto message = [](const Words& words) {
    SpirvModule module;
    return DecodeInto(module, words).value_or(SpirvError{}).message;
  };
  EXPECT_THAT(message({}), HasSubstr("inside its header"));
  EXPECT_THAT(message({1, 2, 3, 4, 5}), HasSubstr("magic number"));
  EXPECT_THAT(message({spv::MagicNumber, 0x20000, 0, 1, 0}), HasSubstr("not SPIR-V 1.x"));
  EXPECT_THAT(message({spv::MagicNumber, 0x10000, 0, ~0U, 0}), HasSubstr("no OpMemoryModel"));
}

TEST(SpirvModule, CheckFindsAFaultyEdit) {
  SpirvModule module = Decoded(Assemble(kKernelsModule));
  EXPECT_FALSE(module.Check());
  module.globals[0].operands.resize(0x10001);
  EXPECT_EQ(module.Check().value_or(SpirvError{}).word_offset, 5);
}

TEST(SpirvModule, RefusesEveryTruncation) {
  const Words words = Assemble(kKernelsModule);
  const auto bytes = std::as_bytes(std::span(words));
  const size_t last_note = 6 * 4;  // The module is whole without it.
  for (size_t size = 0; size < bytes.size(); ++size) {
    const std::optional<SpirvError> error = SpirvModule().Decode(bytes.first(size));
    // Before the entry points, a prefix with a memory model is a module too.
    if (error) {
      EXPECT_LE(error->word_offset, size / 4);
    } else if (size != bytes.size() - last_note) {
      EXPECT_THAT(Decoded(Words(words.begin(), words.begin() + size / 4)).globals.back().opcode,
                  spv::OpMemoryModel);
    }
  }
}

TEST(SpirvModule, RefusesOrKeepsEveryMutation) {
  std::mt19937 random(20261225);
  int kept = 0;
  int refused = 0;
  for (int round = 0; round < 1200; ++round) {
    Words words = SampleModules()[round % SampleModules().size()];
    for (uint32_t edits = 1 + random() % 2; edits > 0; --edits) {
      uint32_t& word = words[random() % words.size()];
      const uint32_t choices[] = {word ^ 1U << random() % 32, words[random() % words.size()],
                                  static_cast<uint32_t>(random() % 64), ~0U};
      word = choices[random() % 4];
    }
    SpirvModule module;
    if (const std::optional<SpirvError> error = DecodeInto(module, words)) {
      ASSERT_LE(error->word_offset, words.size()) << round;
      ++refused;
      continue;
    }
    ++kept;
    ASSERT_EQ(module.Encode(), words) << round;
    Reflection reflection;
    if (!module.Reflect(reflection) && kept % 8 == 0) {
      ASSERT_TRUE(nlohmann::json::accept(FormatReflectionJson(reflection))) << round;
    }
    module.RequiredCapabilities();
    module.RemapBindings(std::vector<BindingMapping>{{{0, 0}, {3, 3}}, {{2, 0}, {3, 3}}});
    ASSERT_FALSE(module.Check()) << round;
    module.StripDebugInfo();
    ASSERT_LE(module.Encode().size(), words.size()) << round;
  }
  EXPECT_GT(kept, 100);
  EXPECT_GT(refused, 100);
}

TEST(SpirvModule, ReflectsKernels) {
  const Reflection reflection = Reflected(Decoded(Assemble(kKernelsModule)));
  EXPECT_EQ(
      FormatDescriptorMap(reflection),
      "kernel_decl,first\n"
      "kernel,first,arg,input,argOrdinal,0,descriptorSet,2,binding,0,offset,0,argKind,buffer\n"
      "kernel,first,arg,output,argOrdinal,1,descriptorSet,2,binding,1,offset,0,argKind,buffer\n"
      "kernel_decl,second\n"
      "kernel,second,arg,input,argOrdinal,0,descriptorSet,2,binding,0,offset,0,argKind,buffer\n"
      "kernel,second,arg,tile,argOrdinal,1,argKind,local,arrayElemSize,4,"
      "arrayNumElemSpecId,3\n");
  EXPECT_THAT(Named(reflection.entry_points, "first").workgroup_size, ElementsAre(8, 4, 1));
  EXPECT_FALSE(Named(reflection.entry_points, "second").workgroup_memory_size);
  EXPECT_THAT(Named(reflection.functions, "first").direct_variables, ElementsAre(1));
  EXPECT_THAT(Named(reflection.functions, "helper").entry_points, ElementsAre(0, 1));
  EXPECT_EQ(Named(reflection.variables, "input").access, VariableInfo::Access::kRead);
  EXPECT_EQ(Named(reflection.variables, "output").min_binding_size, 20);
  EXPECT_EQ(Named(reflection.overrides, "count").default_value, 7);

  const Reflection glsl = Reflected(Decoded(CompileGlsl(kComputeGlsl, "comp")));
  EXPECT_THAT(Named(glsl.entry_points, "main").workgroup_size, ElementsAre(0, 2, 1));
  EXPECT_EQ(Named(glsl.entry_points, "main").workgroup_memory_size, 80);
  EXPECT_EQ(Named(glsl.variables, "Root").min_binding_size, 16);
}

TEST(SpirvModule, ReflectsResourcesAndLayouts) {
  using Info = VariableInfo;
  const Reflection reflection = Reflected(Decoded(CompileGlsl(kFragmentGlsl, "frag")));
  const auto variable = [&](const char* name) { return Named(reflection.variables, name); };
  EXPECT_EQ(variable("Scene").kind, Info::Kind::kUniformBuffer);
  EXPECT_EQ(variable("Scene").min_binding_size, 112);
  EXPECT_EQ(variable("table").kind, Info::Kind::kStorageBuffer);
  EXPECT_EQ(variable("table").access, Info::Access::kRead);
  EXPECT_EQ(variable("layers").dimension, Info::Dimension::k2dArray);
  EXPECT_EQ(variable("smooth_sampler").kind, Info::Kind::kSampler);
  EXPECT_EQ(variable("volume").binding, (BindingPoint{1, 2}));
  EXPECT_EQ(variable("volume").texel_format, "rg16uint");
  EXPECT_EQ(variable("volume").access, Info::Access::kWrite);
  EXPECT_EQ(variable("shadow").kind, Info::Kind::kCombinedTextureSampler);
  EXPECT_EQ(variable("shadow").sample_type, Info::SampleType::kDepth);
  EXPECT_EQ(variable("unused").kind, Info::Kind::kMultisampledTexture);
  EXPECT_EQ(variable("unused").sample_type, Info::SampleType::kSint);
  EXPECT_EQ(Named(reflection.overrides, "kScale").default_value, 1.5);

  const TypeInfo scene = Named(reflection.types, "Scene");
  const TypeInfo& turns = reflection.types[Named(scene.members, "turns").type];
  EXPECT_EQ(turns.name, "array<mat2x2<f32>, 2>");
  EXPECT_EQ(turns.stride, 32);
  EXPECT_EQ(reflection.types[turns.element.value_or(0)].stride, 16);
  EXPECT_EQ(Named(scene.members, "wide").offset, 80);
  EXPECT_TRUE(reflection.types[Named(scene.members, "wide").type].row_major);

  const EntryPointInfo entry = Named(reflection.entry_points, "main");
  EXPECT_EQ(entry.stage, Stage::kFragment);
  EXPECT_EQ(entry.variables.size(), reflection.variables.size() - 1);
  EXPECT_EQ(entry.immediate_size, 12);
  EXPECT_EQ(Named(entry.inputs, "uv").components, 3);
  EXPECT_EQ(Named(entry.inputs, "uv").interpolation, InterfaceInfo::Interpolation::kLinear);
  EXPECT_EQ(Named(entry.inputs, "uv").sampling, InterfaceInfo::Sampling::kCentroid);
  EXPECT_EQ(Named(entry.inputs, "index").location, 3);
  EXPECT_EQ(Named(entry.inputs, "index").scalar, TypeInfo::Kind::kI32);
  EXPECT_EQ(Named(entry.inputs, "gl_FragCoord").builtin, "position");
  EXPECT_EQ(Named(entry.outputs, "color").blend_src, 1);
}

TEST(SpirvModule, ReflectsAsJson) {
  const auto json =
      nlohmann::json::parse(FormatReflectionJson(Reflected(Decoded(Assemble(kKernelsModule)))));
  EXPECT_EQ(json["version"], 1);
  EXPECT_EQ(json["entry_points"][0]["stage"], "compute");
  EXPECT_EQ(json["entry_points"][0]["workgroup_size"].dump(), "[8,4,1]");
  const auto& output = json["variables"][1];
  EXPECT_EQ(output["kind"], "storage-buffer");
  EXPECT_EQ(output["access"], "read_write");
  EXPECT_EQ(output["group"], 2);
  EXPECT_EQ(output["binding"], 1);
  EXPECT_FALSE(output.contains("dimension"));
  EXPECT_EQ(json["types"][output["type"].get<size_t>()]["members"][0]["offset"], 16);
}

TEST(SpirvModule, RefusesToReflectAQuadraticInterface) {
  std::string text =
      "OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint Vertex %f \"f\"";
  for (int i = 0; i < 1000; ++i) text += " %v";
  text += " %void = OpTypeVoid %u = OpTypeInt 32 0 %S = OpTypeStruct";
  for (int i = 0; i < 1000; ++i) text += " %u";
  text += R"( %p = OpTypePointer Input %S %v = OpVariable %p Input %t = OpTypeFunction %void
      %f = OpFunction %void None %t %l = OpLabel OpReturn OpFunctionEnd)";
  Reflection reflection;
  const SpirvError error = Decoded(Assemble(text)).Reflect(reflection).value_or(SpirvError{});
  EXPECT_THAT(error.message, HasSubstr("too intricate"));
  EXPECT_EQ(error.word_offset, 10);
}

TEST(SpirvModule, RemapsBindingsAllAtOnce) {
  const Words words = Assemble(kKernelsModule);
  SpirvModule module = Decoded(words);
  module.RemapBindings(std::vector<BindingMapping>{{{9, 9}, {0, 0}}});
  EXPECT_EQ(module.Encode(), words);

  module.RemapBindings(std::vector<BindingMapping>{{{2, 0}, {2, 1}}, {{2, 1}, {5, 0}}});
  const std::string text = Disassemble(module.Encode());
  for (const char* line : {"%input DescriptorSet 2", "%input Binding 1", "%output DescriptorSet 5",
                           "%output Binding 0", "%input NonWritable"}) {
    EXPECT_THAT(text, HasSubstr(line));
  }
  EXPECT_EQ(Named(Reflected(module).variables, "output").binding, (BindingPoint{5, 0}));
}

TEST(SpirvModule, StripsDebugInfoAndStaysValid) {
  for (const Words& words : {SampleModules()[0], SampleModules()[2], SampleModules()[5]}) {
    SpirvModule module = Decoded(words);
    module.StripDebugInfo();
    EXPECT_FALSE(module.Check());
    const std::string text = Disassemble(module.Encode());
    for (const char* debug : {"Name ", "OpLine", "OpNoLine", "OpSource", "DebugInfo", "secret"}) {
      EXPECT_THAT(text, Not(HasSubstr(debug)));
    }
    const bool prints = words == SampleModules()[0];
    EXPECT_EQ(text.find("OpString") != std::string::npos, prints);
  }
}

}  // namespace
}  // namespace umber::test
