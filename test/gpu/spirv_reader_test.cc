// SPDX-License-Identifier: Apache-2.0
//
// Modules that Umber's writers would never make, run both directly and through the reader.
#include <gtest/gtest.h>

#include <cstring>
#include <numeric>
#include <string>
#include <vector>

#include "test/harness/round_trip/oracle.h"
#include "test/harness/system.h"
#include "test/harness/vulkan/device.h"
#include "test/harness/vulkan/runner.h"
#include "umber/spirv_reader.h"
#include "umber/spirv_tools.h"

namespace umber::test {
namespace {

using ModuleWords = std::vector<uint32_t>;

// Each module has a storage buffer at 0:0, and may have a uniform buffer at 0:1 and push constants.
// Word i of the last two is the float i + 1. Returns the storage buffer, which starts as `data`.
ModuleWords RunModule(const ModuleWords& module, const ModuleWords& data) {
  std::vector<float> counting(128);
  std::iota(counting.begin(), counting.end(), 1.0F);
  const auto bytes = [](const auto& items, size_t size) {
    Bytes result(size);
    std::memcpy(result.data(), items.data(), size);
    return result;
  };
  Job job = {{{}}};
  Output& output = job.shaders[0].output;
  output.spirv = module;
  output.entry_point = "main";
  output.stage = Stage::kCompute;
  output.immediate_size = 64;
  output.slots = {{.kind = SlotKind::kStorageBuffer},
                  {.kind = SlotKind::kUniformBuffer, .source = {0, 1}, .target = {0, 1}}};
  job.scene.buffers = {{{0, 0}, bytes(data, data.size() * 4)}, {{0, 1}, bytes(counting, 512)}};
  job.scene.immediates = bytes(counting, 64);
  const Readback readback = RunOnVulkan(job);
  EXPECT_TRUE(readback.verdict.passed()) << readback.verdict.reason;
  ModuleWords result(readback.buffers.empty() ? 0 : data.size());
  if (!result.empty()) std::memcpy(result.data(), readback.buffers[0].data(), data.size() * 4);
  return result;
}

void ExpectReadAs(ModuleWords module, const ModuleWords& data, const ModuleWords& expected) {
  for (const bool optimized : {false, true}) {
    if (optimized) {
      ASSERT_TRUE(OptimizeSpirv(module).passed());
    }
    const ParseOptions parse = {
        ExtensionSet::Default().Add(Extension::kShaderInt64).Add(Extension::kShaderF64)};
    const Program program = Program::FromSpirv(module, {.parse = parse});
    ASSERT_TRUE(program.ok()) << FormatDiagnostics(program.diagnostics());
    const Output output = Generate(Program::Parse(program.source(), parse));
    ASSERT_TRUE(output.ok) << program.source();
    ASSERT_TRUE(ValidateSpirv(output.spirv).ok);
    EXPECT_EQ(RunModule(output.spirv, data), expected) << program.source();
  }
}

// `d` is the storage buffer, unless the source declares its own. It starts as 0, 1, 2 and so on.
void ExpectSameAsDirect(const std::string& source) {
  const TempDir folder;
  const bool has_buffer = source.find("binding = 0") != std::string::npos;
  WriteFile(folder.File("a.comp"),
            std::string("#version 450\n#extension GL_EXT_scalar_block_layout : enable\n"
                        "#extension GL_EXT_shader_explicit_arithmetic_types : enable\n") +
                (has_buffer ? "" : "layout(binding = 0) buffer D { int d[]; };\n") + source);
  const Exit exit = RunCommand({{"glslangValidator", "-V", "--target-env", "vulkan1.1", "-o",
                                 folder.File("a.spv"), folder.File("a.comp")}});
  ASSERT_TRUE(exit.ok()) << exit.out;
  const std::string bytes = ReadFile(folder.File("a.spv")).value_or("");
  ModuleWords module(bytes.size() / 4);
  std::memcpy(module.data(), bytes.data(), bytes.size());
  ModuleWords data(160);
  std::iota(data.begin(), data.end(), 0);
  const ModuleWords direct = RunModule(module, data);
  EXPECT_NE(direct, data);
  ExpectReadAs(module, data, direct);
}

// In `body`, %a and %b are the first two words, %p0 to %p3 point to the first four, and %0 to %9
// are constants. It starts in the block %entry.
ModuleWords WithBody(const std::string& body) {
  std::string text = R"(OpCapability Shader OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1
    OpDecorate %array ArrayStride 4 OpDecorate %Data Block OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0 OpDecorate %data Binding 0
    %void = OpTypeVoid %signature = OpTypeFunction %void %bool = OpTypeBool %uint = OpTypeInt 32 0
    %float = OpTypeFloat 32 %array = OpTypeRuntimeArray %uint %Data = OpTypeStruct %array
    %to_data = OpTypePointer StorageBuffer %Data %to_uint = OpTypePointer StorageBuffer %uint
    %data = OpVariable %to_data StorageBuffer )";
  for (const char digit : std::string("0123456789"))
    text += std::string("%") + digit + " = OpConstant %uint " + digit + "\n";
  text += "%main = OpFunction %void None %signature %entry = OpLabel\n";
  for (const char digit : std::string("0123"))
    text += std::string("%p") + digit + " = OpAccessChain %to_uint %data %0 %" + digit + "\n";
  const SpirvAssembly assembly = AssembleSpirv(
      text + "%a = OpLoad %uint %p0 %b = OpLoad %uint %p1\n" + body + " OpReturn OpFunctionEnd");
  EXPECT_TRUE(assembly.ok) << FormatDiagnostics(assembly.diagnostics);
  return assembly.words;
}

void ExpectBothGive(const std::string& body, const ModuleWords& data, const ModuleWords& expected) {
  const ModuleWords module = WithBody(body);
  const SpirvToolsResult validity = ValidateSpirv(module);
  ASSERT_TRUE(validity.ok) << validity.text;
  EXPECT_EQ(RunModule(module, data), expected);
  ExpectReadAs(module, data, expected);
}

ModuleWords RunRead(const std::string& body, const ModuleWords& data) {
  return RunModule(Generate(Program::FromSpirv(WithBody(body))).spirv, data);
}

TEST(SpirvByHand, TheOpcodeDecidesSignedness) {
  if (VulkanDevice::Get().is_old_lavapipe()) GTEST_SKIP() << "this lavapipe gets OpSMod wrong";
  const std::string body =
      R"(%m = OpSMod %uint %a %b OpStore %p0 %m  %r = OpSRem %uint %a %b OpStore %p1 %r
    %q = OpSDiv %uint %a %b OpStore %p2 %q  %s = OpShiftRightArithmetic %uint %a %1 OpStore %p3 %s)";
  ExpectBothGive(body, {-7U, 3, 0, 0}, {2, -1U, -2U, -4U});
  ExpectBothGive(body, {2000000001, -1000U, 0, 0}, {-999U, 1, -2000000U, 1000000000});
}

TEST(SpirvByHand, OperationsOnLiteralsWrapAndFold) {
  const std::string body =
      R"(%n = OpBitwiseAnd %uint %3 %6 %r = OpShiftLeftLogical %uint %a %n OpStore %p0 %r
    %w = OpISub %uint %1 %9 OpStore %p1 %w)";
  ExpectBothGive(body, {5, 0, 0, 0}, {20, -8U, 0, 0});
  EXPECT_EQ(Program::FromSpirv(WithBody(body)).source().find(" & "), std::string::npos);
}

TEST(SpirvByHand, UnorderedComparisonsHoldOfNan) {
  const std::string body = R"(%x = OpBitcast %float %a %y = OpBitcast %float %b
    %c0 = OpFUnordLessThan %bool %x %y %r0 = OpSelect %uint %c0 %1 %0 OpStore %p0 %r0
    %c1 = OpFOrdNotEqual %bool %x %y %r1 = OpSelect %uint %c1 %1 %0 OpStore %p1 %r1
    %c2 = OpFUnordEqual %bool %x %y %r2 = OpSelect %uint %c2 %1 %0 OpStore %p2 %r2
    %c3 = OpIsNan %bool %x %r3 = OpSelect %uint %c3 %1 %0 OpStore %p3 %r3)";
  ExpectBothGive(body, {0x7FC00000, 0x3F800000, 9, 9}, {1, 0, 1, 1});
  ExpectBothGive(body, {0x40000000, 0x3F800000, 9, 9}, {0, 1, 0, 0});
}

TEST(SpirvByHand, PhisSwapAndOutliveTheirLoop) {
  const std::string body = R"(OpBranch %head
    %head = OpLabel %x = OpPhi %uint %a %entry %y %tail %y = OpPhi %uint %b %entry %x %tail
    %i = OpPhi %uint %0 %entry %j %tail %sum = OpIAdd %uint %x %i OpLoopMerge %end %tail None OpBranch %tail
    %tail = OpLabel %j = OpIAdd %uint %i %1 %more = OpULessThan %bool %j %4 OpBranchConditional %more %head %end
    %end = OpLabel OpStore %p0 %x OpStore %p1 %y OpStore %p2 %i OpStore %p3 %sum)";
  ExpectBothGive(body, {10, 20, 0, 0}, {20, 10, 3, 23});
}

TEST(SpirvByHand, ASwitchLeavesItsLoop) {
  const std::string body = R"(OpBranch %head
    %head = OpLabel %i = OpPhi %uint %a %entry %j %tail OpLoopMerge %end %tail None OpBranch %choose
    %choose = OpLabel OpSelectionMerge %after None OpSwitch %i %after 5 %leave 3 %skip
    %leave = OpLabel OpBranch %end  %skip = OpLabel OpBranch %tail
    %after = OpLabel %old = OpLoad %uint %p2 %new = OpIAdd %uint %old %i OpStore %p2 %new OpBranch %tail
    %tail = OpLabel %j = OpIAdd %uint %i %1 OpBranch %head  %end = OpLabel OpStore %p3 %i)";
  ExpectBothGive(body, {1, 0, 0, 0}, {1, 0, 7, 5});
}

TEST(SpirvByHand, ArmsMeetBeforeTheirMergeBlock) {
  const std::string body = R"(%c = OpULessThan %bool %a %5 %e = OpULessThan %bool %b %5
    OpSelectionMerge %end None OpBranchConditional %c %left %right
    %left = OpLabel OpBranchConditional %e %end %both  %right = OpLabel OpBranch %both
    %both = OpLabel %v = OpPhi %uint %1 %left %2 %right OpStore %p2 %v OpBranch %end
    %end = OpLabel %w = OpPhi %uint %8 %left %9 %both OpStore %p3 %w)";
  // The validator takes this, but lavapipe and spirv-opt both get it wrong.
  EXPECT_EQ(RunRead(body, {0, 0, 0, 0}), (ModuleWords{0, 0, 0, 8}));
  EXPECT_EQ(RunRead(body, {0, 7, 0, 0}), (ModuleWords{0, 7, 1, 9}));
  EXPECT_EQ(RunRead(body, {7, 0, 0, 0}), (ModuleWords{7, 0, 2, 9}));
}

TEST(SpirvByHand, AnAtomicComparesByItsOpcode) {
  ExpectBothGive("%old = OpAtomicSMin %uint %p2 %1 %0 %a OpStore %p3 %old", {-4U, 0, 3, 0},
                 {-4U, 0, -4U, 3});
}

TEST(SpirvByHand, ASwitchAroundAFunctionIsItsEarlyReturns) {
  const std::string body = R"(OpSelectionMerge %end None OpSwitch %0 %all
    %all = OpLabel %c = OpULessThan %bool %a %b OpSelectionMerge %rest None OpBranchConditional %c %end %rest
    %rest = OpLabel OpStore %p2 %7 OpBranch %end  %end = OpLabel)";
  ExpectBothGive(body, {0, 1, 0, 0}, {0, 1, 0, 0});
  ExpectBothGive(body, {1, 0, 0, 0}, {1, 0, 7, 0});
  EXPECT_EQ(Program::FromSpirv(WithBody(body)).source().find("switch"), std::string::npos);
}

// The device need not have these, so they run only through the reader.
TEST(SpirvByHand, DotProductsSaturate) {
  const std::string body = R"(%c = OpLoad %uint %p2 %d = OpLoad %uint %p3
    %r0 = OpSDotAccSat %uint %a %b %c PackedVectorFormat4x8Bit OpStore %p0 %r0
    %r1 = OpUDotAccSat %uint %a %b %d PackedVectorFormat4x8Bit OpStore %p1 %r1
    %r2 = OpSUDotAccSat %uint %a %b %c PackedVectorFormat4x8Bit OpStore %p2 %r2
    %r3 = OpSUDot %uint %a %b PackedVectorFormat4x8Bit OpStore %p3 %r3)";
  EXPECT_EQ(RunRead(body, {0xFF, 0xFE, 10, 1}), (ModuleWords{12, 64771, -244U, -254U}));
  EXPECT_EQ(RunRead(body, {0xFF, 0xFE, INT32_MAX, -9U}),
            (ModuleWords{INT32_MAX, -1U, INT32_MAX - 254, -254U}));
  EXPECT_EQ(RunRead(body, {0xFF, 0xFE, 0x80000001, 0}),
            (ModuleWords{0x80000003, 64770, 0x80000000, -254U}));
}

TEST(SpirvFromGlsl, CasesFallThrough) {
  ExpectSameAsDirect(R"(void main() {
    for (int i = 0; i < 9; ++i) {
      int x = 0;
      switch (d[i]) {
        case 1: x += 1; case 2: case 7: x += 10; if (d[i + 1] == 8) break;
        default: x += 100; case 4: x += 1000; break;
        case 5: if (d[0] == 0) continue; case 6: x = -1;
      }
      d[20 + i] = x;
    }
    int n = 0;
    do { if (++n == 2) continue; d[40 + n] = n; } while (n < 4 && (d[n] > 0 || d[9] == 1));
  })");
}

TEST(SpirvFromGlsl, UniformLayoutsAreKeptToTheByte) {
  ExpectSameAsDirect(R"(struct Inner { float f; mat2 m; };
    layout(binding = 1, std140) uniform U { layout(offset = 16) float a[10]; layout(row_major) mat2x3 r;
      layout(row_major) mat4 q; mat3x2 c; Inner inner[2]; } u;
    layout(push_constant) uniform P { layout(offset = 4) float s; float list[3]; layout(row_major) mat2 m; } p;
    void main() {
      int i = d[1];
      float a[10] = u.a; mat2x3 r = u.r; Inner inner = u.inner[i];
      d[10] = int(a[i + 7] + u.a[i]); d[11] = int(dot(u.r[i], vec3(1, 100, 10000))); d[12] = int(u.r[i][d[2]]);
      d[13] = int((r * vec2(1, 100)).y); d[14] = int((vec4(1, 2, 3, 4) * u.q).z); d[15] = int((u.q * u.q)[1][2]);
      d[16] = int(u.c[d[2]].y); d[17] = int(inner.m[1].x + inner.f);
      d[18] = int(p.s + 10 * p.list[i] + 100 * p.list[2] + 1000 * p.m[0].y);
    })");
}

TEST(SpirvFromGlsl, StorageLayoutsAreKeptToTheByte) {
  ExpectSameAsDirect(R"(struct Item { vec3 v; };
    layout(binding = 0, scalar, row_major) buffer B { int zero; int one; float f; vec3 odd; Item items[10];
      Item item; float after; mat3x2 m; mat2 pair[2]; uvec2 counts; vec3 rest[]; } b;
    void main() {
      b.odd = vec3(1, 2, 3); b.odd[b.one] = 9; b.item = Item(b.odd.zyx); b.after = b.rest.length();
      Item items[10]; for (int i = 0; i < 10; ++i) items[i] = Item(vec3(i, -i, 7)); b.items = items;
      b.m = mat3x2(1, 2, 3, 4, 5, 6); b.m[b.one] = vec2(7, 8); b.pair[b.one][0][1] = b.m[2].x;
      atomicAdd(b.counts.y, 5u); b.counts = b.counts.yx; b.rest[2] = b.items[3].v;
    })");
}

TEST(SpirvFromGlsl, PointersAndOrderOfEvaluation) {
  ExpectSameAsDirect(R"(int g = 3; struct S { int a[12]; ivec2 v; };
    int bump() { return g *= 2; }
    void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
    int sum(S s, int n) { int r = 0; for (int i = 0; ; ++i) { if (i == n) return r; r += s.a[i]; } }
    void main() {
      d[10] = g + bump() * g; d[11] = bump() - bump(); d[g & 7] = bump();
      S s; for (int i = 0; i < 12; ++i) s.a[i] = d[i]; s.v = ivec2(d[5], d[6]);
      swap(s.v.x, s.a[d[2]]); d[12] = sum(s, d[4]); d[13] = s.v[d[1] - 1];
      if (d[1] == 0 && bump() > 0 || bump() < 0) d[14] = 0; d[15] = g;
      int i = d[3]; d[16] = i++ + i; S t = d[1] > 0 ? s : S(s.a, ivec2(0)); d[17] = t.v.y;
      for (int n = 0; n < 3; ++n) { d[20 + n] = n > 1 ? s.v.x : g; s.v.x += n == 0 ? g : t.v.y; bump(); }
    })");
}

TEST(SpirvFromGlsl, FunctionsThatWgslLacks) {
  ExpectSameAsDirect(R"(void main() {
    float one = d[1], two = d[2]; uint big = ~uint(d[5]), high, low, carry; int signed_high, signed_low, e;
    umulExtended(big, big, high, low); d[10] = int(high); d[11] = int(low);
    imulExtended(-d[7], int(big / 3u), signed_high, signed_low); d[12] = signed_high; d[13] = signed_low;
    d[14] = int(uaddCarry(big, 9u, carry) + 100u * carry); d[15] = int(usubBorrow(1u, big, carry) + 100u * carry);
    d[16] = int(round(100 * inverse(mat2(one, 2, 3, 4))[1][0]));
    d[17] = int(round(100 * inverse(mat3(two, 0, 1, 1, 3, 2, 1, 1, 2))[2][1]));
    mat4 m = inverse(mat4(two, 0, 1, 5, 1, 3, 2, 0, 1, 1, 2, 7, 4, 1, 0, 1));
    for (int i = 0; i < 16; ++i) d[60 + i] = int(round(1000 * m[i / 4][i % 4]));
    d[18] = int(mod(-7 * one, 3.0)); d[19] = int(isinf(one / d[0])) + int(isinf(one * (1.0 / 0.0)));
    float whole; d[20] = int(4 * modf(2.75 * one, whole) + 10 * whole); d[21] = int(4 * frexp(6 * one, e)) + 10 * e;
    d[22] = int(normalize(-two) + 10 * reflect(two, one) + 100 * faceforward(one, two, one) + refract(-one, one, one));
    d[23] = int(outerProduct(vec2(one, two), vec3(3, 4, 5))[2][1]); d[24] = int(ldexp(one, d[3]));
    d[25] = bitfieldInsert(d[9], d[3], 4, 3) + bitfieldExtract(-d[9], 2, d[4]) + int(bitfieldExtract(big, 1, 3));
    d[26] = findMSB(-d[9]) + findMSB(big) + findLSB(d[8]) + bitCount(big) + bitfieldReverse(d[6]);
    d[27] = clamp(-d[9], -3, 3) + int(clamp(big, 1u, 7u) + min(big, 2u) + max(big, 1u)) + sign(-d[2]) + abs(-d[4]);
    d[28] = int(packUnorm4x8(unpackUnorm4x8(big)) ^ packSnorm4x8(unpackSnorm4x8(d[9])) ^ packHalf2x16(unpackHalf2x16(0x3C004000u + d[0])));
    d[29] = int(packUnorm2x16(unpackUnorm2x16(big)) ^ packSnorm2x16(unpackSnorm2x16(d[9])));
    d[30] = int(8 * smoothstep(0, two, one)) + min(d[1], -2) + max(d[1], -2) + int(any(lessThan(vec2(one), vec2(0, 2))));
  })");
}

TEST(SpirvFromGlsl, NarrowIntegersWrap) {
  ExpectSameAsDirect(R"(shared int8_t cache[2];
    int16_t twice(int16_t x) { return x + x; }
    void main() {
      uint8_t a = uint8_t(d[100] * 2); int8_t b = int8_t(a); uint16_t c = uint16_t(d[150] * 999); int16_t e = int16_t(-d[77] * 400);
      d[0] = a + a; d[1] = b * b - b; d[2] = b / int8_t(d[3]); d[3] = (a >> 2) + (b >> 2) * 1000; d[4] = c << 9;
      d[5] = twice(e); d[6] = int(uint16_t(b)) + int(uint(b) >> 8); d[7] = int(~a) + int(-b) * 1000; d[8] = int(int16_t(c) < e) + int(float(b) * float(c));
      d[9] = min(e, int16_t(c)) + abs(b); cache[1] = b; d[10] = cache[1]; d[11] = int(int8_t(float(-d[11])));
      u8vec4 v = unpack8(uint(d[99]) * 0x1234567u); i16vec2 w = unpack16(-d[98] * 0x7654321);
      d[12] = int(pack32(v.wzyx + v)); d[13] = pack32(w.yx * w); d[14] = pack16(i8vec2(v.zy)); d[15] = unpack8(e).y;
      d[16] = float16BitsToUint16(float16_t(-d[16])); d[17] = int(uint16BitsToFloat16(uint16_t(0x4500 + d[20] - 20)));
      d[18] = pack32(float16BitsToInt16(f16vec3(d[18], -2, 5)).zy); d[19] = pack32(i8vec4(v) >> 1);
      switch (int(b)) { case -56: d[20] = 1; }
    })");
}

TEST(SpirvFromGlsl, NarrowAndAliasedBuffersAreWords) {
  ExpectSameAsDirect(R"(layout(local_size_x = 4) in;
    struct Block { float16_t d; int8_t q[11]; uint8_t e; u16vec2 pair; };
    layout(binding = 0, scalar) buffer A { int head[3]; Block blocks[]; };
    layout(binding = 0, row_major) buffer B { layout(offset = 320) ivec4 quads[4]; mat2x3 m[4]; f16vec4 h[4]; i8vec4 bytes[4]; int count; };
    void main() {
      uint i = gl_LocalInvocationIndex;
      Block own = blocks[i]; own.d = float16_t(i) - 1.5hf; own.q[i] = int8_t(-i); blocks[i + 4] = own;
      blocks[9].q[i] = int8_t(own.q[4] - own.q[2] - 100);
      quads[i] = ivec4(blocks.length(), blocks[i + 4].d * 2.0hf, blocks[i + 4].q[i], blocks[i].pair.y + blocks[i].pair.x) + quads[i].wzyx;
      m[i] = mat2x3(1, 2, 3, 4, 5, i); m[i][i & 1].y = m[i][1].z; h[i] = f16vec4(m[i][0], 7); h[i].y += h[i].w;
      bytes[i] = -bytes[i].yxzw; atomicMin(count, -int(i));
    })");
  ExpectSameAsDirect(
      R"(layout(binding = 0) buffer A { int d[]; }; layout(binding = 0) buffer B { uvec4 v[]; };
    void main() { d[20] = d[1]; v[d[2]] = v[5].yxwz; d[21] = d[9] + v.length(); })");
}

TEST(SpirvFromGlsl, WideNumbers) {
  ExpectSameAsDirect(R"(#extension GL_EXT_shader_atomic_int64 : enable
    layout(binding = 0) buffer D { int d[32]; int64_t l[16]; uint64_t u; double f[7]; dvec3 v; dmat2 m; };
    void main() {
      int64_t a = -int64_t(d[7]) << (33 + d[0]); uint64_t b = uint64_t(a); double x = d[3];
      l[0] = a / d[3]; l[1] = int64_t(b / 3ul); l[2] = a >> d[9]; l[3] = int64_t(b >> 40); l[4] = -a * 0x100000001l;
      l[5] = min(a, 5l) + int64_t(min(b, 5ul)) + abs(a); l[6] = int(a < 0l) + 2 * int(b < 9ul); l[7] = uint(-d[1]);
      l[8] = pack64(ivec2(d[1], -d[2])); d[0] = unpack32(a).y; d[1] = int(a >> 30); d[2] = unpack16(b).z;
      l[9] = int64_t(x * 1e12lf); l[10] = clamp(a, -9l, 9l) + -a % 11l; atomicAdd(u, b); atomicMax(l[11], a);
      f[0] = double(a) / 4; f[1] = sqrt(x * x) + float(x); f[2] = packDouble2x32(unpackDouble2x32(x).xy); f[3] = double(b);
      v = dvec3(x, 1, 2).zxy * 0.5lf; m = dmat2(x, 1, 2, 3); f[4] = (m * v.xy).y;
    })");
}

TEST(SpirvFromGlsl, BarriersAndAtomics) {
  ExpectSameAsDirect(R"(layout(local_size_x_id = 3, local_size_x = 8) in;
    layout(constant_id = 0) const int kCount = 8; layout(constant_id = 1) const int kShift = 1;
    shared int tile[(kCount << kShift) / 2 % 9]; shared uint rounds; shared ivec2 limits; shared int flag;
    uint group = gl_WorkGroupID.x;
    void step(uint i) { if (group == 0) { memoryBarrierShared(); barrier(); } tile[i] += 1; barrier(); }
    void main() {
      uint i = gl_LocalInvocationIndex;
      tile[i] = d[i]; if (i == 0) { rounds = 2; limits = ivec2(0, 1); flag = 0; } barrier();
      for (uint r = 0; r < rounds; ++r) step(i);
      if (limits.y == 1) barrier();
      if (atomicOr(flag, 0) == 0) barrier();
      barrier(); atomicAdd(d[20], tile[7 - i]); atomicMax(d[21], int(i) * 9); atomicOr(d[22], 256 << i);
      atomicXor(d[23], 64); atomicAnd(d[24], 12); atomicMin(d[25], int(i)); atomicExchange(d[26], 1);
      if (atomicCompSwap(flag, 0, 1) == 0) atomicAdd(d[27], 100);
    })");
}

TEST(SpirvFromGlsl, Subgroups) {
  if (VulkanDevice::Get().is_old_lavapipe()) GTEST_SKIP() << "this lavapipe ignores clusters";
  ExpectSameAsDirect(R"(#extension GL_KHR_shader_subgroup_arithmetic : enable
    #extension GL_KHR_shader_subgroup_ballot : enable
    #extension GL_KHR_shader_subgroup_vote : enable
    #extension GL_KHR_shader_subgroup_shuffle : enable
    #extension GL_KHR_shader_subgroup_shuffle_relative : enable
    #extension GL_KHR_shader_subgroup_quad : enable
    #extension GL_KHR_shader_subgroup_clustered : enable
    layout(local_size_x = 4) in;
    void main() {
      uint i = gl_SubgroupInvocationID, at = 16 + 16 * i; int x = d[i + 1]; uvec4 odd = subgroupBallot((x & 1) != 0);
      d[at] = subgroupAdd(x) + 100 * subgroupExclusiveAdd(x) + 1000 * subgroupInclusiveMul(x);
      d[at + 1] = subgroupMin(-x) + int(subgroupMax(uint(x)) * 10 + subgroupMax(float(x)) * 100) + subgroupXor(x);
      d[at + 2] = int(subgroupBallotBitCount(odd) + 10 * subgroupBallotInclusiveBitCount(odd) + 100 * subgroupBallotExclusiveBitCount(odd));
      d[at + 3] = int(subgroupInverseBallot(odd)) + 2 * int(subgroupBallotBitExtract(odd, 2)) + 4 * int(subgroupElect());
      d[at + 10] = int(subgroupBallotFindLSB(odd << 1) + 10 * subgroupBallotFindMSB(odd));
      d[at + 11] = subgroupClusteredAdd(x, 2) + 100 * subgroupClusteredMin(-x, 4) + int(subgroupClusteredOr(x > 3, 2));
      d[at + 4] = int(subgroupAll(x > 1)) + 2 * int(subgroupAny(x > 1)) + 4 * int(subgroupAllEqual(x)) + 8 * int(subgroupOr(x > 3));
      d[at + 5] = subgroupBroadcast(x, 2) + 10 * subgroupBroadcastFirst(x) + 100 * subgroupShuffle(x, 3 - i) + 1000 * subgroupShuffleXor(x, 1);
      d[at + 6] = subgroupQuadBroadcast(x, 1) + 10 * subgroupQuadSwapVertical(x);
      int up = subgroupShuffleUp(x, 1), down = subgroupShuffleDown(x, 1); d[at + 7] = i == 0 ? down : up;
    })");
}

}  // namespace
}  // namespace umber::test
