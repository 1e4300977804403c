// SPDX-License-Identifier: Apache-2.0
//
// Modules that say one thing of an id, and use it as another.
#include <gtest/gtest.h>

#include <string>

#include "umber/diagnostic.h"
#include "umber/language.h"
#include "umber/program.h"
#include "umber/spirv_reader.h"
#include "umber/spirv_tools.h"

namespace umber::test {
namespace {

// `a` and `b` share a binding, so the reader works out their offsets from the indices.
constexpr char kDecorations[] = R"(
  OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint GLCompute %main "main"
  OpExecutionMode %main LocalSize 1 1 1
  OpDecorate %words ArrayStride 4 OpDecorate %block Block OpMemberDecorate %block 0 Offset 0
  OpDecorate %a DescriptorSet 0 OpDecorate %a Binding 0
  OpDecorate %b DescriptorSet 0 OpDecorate %b Binding 0
  OpDecorate %image DescriptorSet 0 OpDecorate %image Binding 1
)";

constexpr char kDeclarations[] = R"(
  %void = OpTypeVoid %signature = OpTypeFunction %void
  %uint = OpTypeInt 32 0 %zero = OpConstant %uint 0 %one = OpConstant %uint 1
  %float = OpTypeFloat 32 %half = OpConstant %float 0.5 %undefined = OpUndef %float
  %pair = OpTypeVector %float 2 %matrix = OpTypeMatrix %pair 2
  %words = OpTypeRuntimeArray %uint %block = OpTypeStruct %words
  %to_block = OpTypePointer StorageBuffer %block %to_word = OpTypePointer StorageBuffer %uint
  %a = OpVariable %to_block StorageBuffer %b = OpVariable %to_block StorageBuffer
  %box = OpTypeStruct %uint %to_box = OpTypePointer Function %box
  %to_part = OpTypePointer Function %uint %to_float = OpTypePointer Function %float
  %to_private = OpTypePointer Private %uint %private = OpVariable %to_private Private %one
  %texture = OpTypeImage %float 2D 0 0 0 1 Unknown
  %to_texture = OpTypePointer UniformConstant %texture
  %image = OpVariable %to_texture UniformConstant
  %main = OpFunction %void None %signature %start = OpLabel
  %boxed = OpVariable %to_box Function %real = OpVariable %to_float Function
)";

Program ReadBody(const std::string& body, const std::string& decorations = "") {
  const SpirvAssembly assembled =
      AssembleSpirv(kDecorations + decorations + kDeclarations + body + " OpReturn OpFunctionEnd");
  EXPECT_TRUE(assembled.ok) << FormatDiagnostics(assembled.diagnostics);
  return Program::FromSpirv(assembled.words);
}

void ExpectInvalid(const std::string& body, const std::string& message) {
  const std::string report = FormatDiagnostics(ReadBody(body).diagnostics());
  EXPECT_NE(report.find(message), std::string::npos) << body << "\n" << report;
  EXPECT_NE(report.find("invalid-spirv"), std::string::npos) << body << "\n" << report;
}

constexpr char kUsesIndex[] = R"(
  %from = OpAccessChain %to_word %b %zero %index %word = OpLoad %uint %from
  %to = OpAccessChain %to_word %a %zero %index OpStore %to %word)";

TEST(InvalidSpirv, TheModuleOfTheseTestsIsValid) {
  const Program program = ReadBody(
      std::string("%part = OpAccessChain %to_part %boxed %zero %index = OpLoad %uint %part") +
      kUsesIndex);
  EXPECT_TRUE(program.ok()) << FormatDiagnostics(program.diagnostics());
}

TEST(InvalidSpirv, APhiMustHaveValuesOfItsTypeThatAreDefinedByThen) {
  const auto loop = [](const std::string& phis) {
    return "OpBranch %head %head = OpLabel" + phis + R"(
      OpStore %real %a_float OpLoopMerge %end %next None OpBranch %next
      %next = OpLabel %sum = OpFAdd %float %a_float %other OpBranch %head %end = OpLabel)";
  };
  ExpectInvalid(loop(R"( %other = OpPhi %float %half %start %half %next
                         %a_float = OpPhi %float %one %start %sum %next)"),
                "does not agree with that of an operand (OpPhi");
  ExpectInvalid(loop(R"( %other = OpPhi %float %undefined %start %sum %next
                         %a_float = OpPhi %float %other %start %sum %next)"),
                "ahead of its definition");
  ExpectInvalid(R"(OpSelectionMerge %merge None OpSwitch %one %right 0 %left
                   %left = OpLabel OpBranch %merge %right = OpLabel OpBranch %merge
                   %merge = OpLabel %x = OpPhi %uint %x %left %y %right
                   %y = OpPhi %uint %x %left %y %right OpStore %private %x)",
                "ahead of its definition");
}

TEST(InvalidSpirv, ARayQueryIsNoOutput) {
  const SpirvAssembly assembled = AssembleSpirv(R"(
    OpCapability Shader OpMemoryModel Logical GLSL450 OpEntryPoint Vertex %main "main" %query
    OpDecorate %query BuiltIn Position
    %void = OpTypeVoid %signature = OpTypeFunction %void %type = OpTypeRayQueryKHR
    %pointer = OpTypePointer Output %type %query = OpVariable %pointer Output
    %main = OpFunction %void None %signature %start = OpLabel
    OpRayQueryTerminateKHR %query OpReturn OpFunctionEnd)");
  ASSERT_TRUE(assembled.ok);
  const Program program =
      Program::FromSpirv(assembled.words, {.parse = {.allowed_extensions = ExtensionSet::All()}});
  EXPECT_NE(FormatDiagnostics(program.diagnostics()).find("Function or Private storage"),
            std::string::npos);
}

TEST(InvalidSpirv, AStatedTypeMustAgreeWithTheOperand) {
  const std::string disagrees = "does not agree with that of an operand ";
  ExpectInvalid(std::string("%index = OpLoad %uint %boxed") + kUsesIndex, disagrees + "(OpLoad");
  ExpectInvalid("%x = OpLoad %uint %image", disagrees + "(OpLoad");
  ExpectInvalid("OpStore %boxed %half", disagrees + "(OpStore");
  ExpectInvalid("OpCopyMemory %boxed %real", disagrees + "(OpCopyMemory");
  ExpectInvalid("%x = OpAccessChain %to_float %boxed %zero", disagrees + "(OpAccessChain");
  ExpectInvalid("%x = OpLoad %box %boxed %y = OpCompositeInsert %box %half %x",
                disagrees + "(OpCompositeInsert");
  ExpectInvalid("%x = OpCopyObject %box %half", disagrees + "(OpCopyObject");
  ExpectInvalid("%x = OpLoad %box %boxed %y = OpCompositeExtract %float %x 0",
                disagrees + "(OpCompositeExtract");
}

TEST(InvalidSpirv, AResultMustBeOfItsInstructionsKind) {
  ExpectInvalid("%x = OpAccessChain %uint %boxed %zero", "must be a pointer");
  ExpectInvalid("%t = OpLoad %texture %image %x = OpImageQueryLevels %matrix %t", "of integers");
  ExpectInvalid("%x = OpVariable %to_private Private", "storage class Function");
}

// The operator gives back its operand, which is no integer.
TEST(InvalidSpirv, AnIndexMayOnlyClaimToBeAnInteger) {
  const Program program = ReadBody(
      std::string("%x = OpLoad %box %boxed %index = OpCompositeInsert %uint %x %x") + kUsesIndex);
  ASSERT_FALSE(program.ok());
  EXPECT_NE(program.diagnostics().front().code, "internal-error");
}

// The variable's initializer would be a local of the function. The assembler takes that OpIMul only
// as a number.
TEST(InvalidSpirv, AFunctionCannotDefineAConstantAgain) {
  ExpectInvalid("OpNop !0x00050084 %uint %one %zero %zero %x = OpLoad %uint %private",
                "already defined");
}

TEST(InvalidSpirv, UnknownDecorationsAndMembersMeanNothing) {
  const Program program = ReadBody("%x = OpLoad %box %boxed OpStore %boxed %x", R"(
    OpMemberName %box 0 "kept" OpMemberName %box 4294967295 "lost" OpName %boxed "boxed"
    OpDecorate %box !0xffffffff !0x7fffffff OpMemberDecorate %box 0 !0xffffffff !0x7fffffff)");
  ASSERT_TRUE(program.ok()) << FormatDiagnostics(program.diagnostics());
  EXPECT_NE(program.source().find("kept: u32"), std::string::npos) << program.source();
}

}  // namespace
}  // namespace umber::test
