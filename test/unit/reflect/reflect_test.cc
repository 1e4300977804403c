// SPDX-License-Identifier: Apache-2.0
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "umber/reflection.h"

namespace umber {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

Reflection ReflectSource(std::string_view source) {
  const Program program = Program::Parse(source);
  EXPECT_TRUE(program.ok()) << FormatDiagnostics(program.diagnostics(), "test", source);
  return Reflect(program);
}

TEST(ReflectTest, LayoutsAndImmediates) {
  const Reflection r = ReflectSource(R"(
    struct S { a: f32, @size(20) b: vec3f, @align(64) m: mat2x3f, tail: array<vec3u> }
    struct I { a: u32, b: vec3f }
    @group(1) @binding(2) var<storage> s: S;
    var<immediate> i: I;
    var<workgroup> w: array<u32, 5>;
    @compute @workgroup_size(2, 3) fn main() { w[0] = u32(s.a) + i.a; })");
  ASSERT_EQ(r.variables.size(), 3U);
  const TypeInfo& s = r.types[r.variables[0].type];
  EXPECT_THAT(s.members, ElementsAre(FieldsAre("a", testing::_, 0, 4, 4),
                                     FieldsAre("b", testing::_, 16, 20, 16),
                                     FieldsAre("m", testing::_, 64, 32, 64),
                                     FieldsAre("tail", testing::_, 96, 16, 16)));
  EXPECT_EQ(r.types[s.members[2].type].stride, 16U);
  EXPECT_EQ(r.types[s.members[3].type].count, 0U);
  EXPECT_EQ(r.variables[0].min_binding_size, 128U);
  EXPECT_EQ(r.variables[0].binding, (BindingPoint{1, 2}));
  const EntryPointInfo& main = r.entry_points[0];
  EXPECT_THAT(main.workgroup_size, ElementsAre(2, 3, 1));
  EXPECT_EQ(main.workgroup_memory_size, 32U);
  EXPECT_EQ(main.immediate_size, 32U);
  EXPECT_THAT(main.immediate_slots, ElementsAre(1, 0, 0, 0, 1, 1, 1, 0));
}

TEST(ReflectTest, TheMembersOfAnAbstractStructureHaveNoLayout) {
  const Reflection r = ReflectSource("const parts = modf(vec3(1.5));");
  ASSERT_EQ(r.constants.size(), 1U);
  const TypeInfo& parts = r.types[r.constants[0].type];
  EXPECT_EQ(parts.size, 0U);
  EXPECT_THAT(parts.members, ElementsAre(FieldsAre("fract", testing::_, 0, 0, 0),
                                         FieldsAre("whole", testing::_, 0, 0, 0)));
}

TEST(ReflectTest, FunctionsAndOverrides) {
  const Reflection r = ReflectSource(R"(
    @id(0) override a = 2.5;
    override b = u32(a);
    override unused: bool;
    var<private> x = b;
    var<private> y: u32;
    fn outer(p: ptr<function, i32>) -> u32 { return inner() + y; }
    fn inner() -> u32 { return x; }
    @fragment fn f() { _ = inner(); }
    @compute @workgroup_size(b) fn c() { var v = 0; _ = outer(&v); })");
  ASSERT_EQ(r.functions.size(), 4U);
  const FunctionInfo& outer = *r.FindFunction("outer");
  EXPECT_THAT(outer.direct_variables, ElementsAre(1));
  EXPECT_THAT(outer.variables, ElementsAre(0, 1));
  EXPECT_THAT(outer.entry_points, ElementsAre(1));
  EXPECT_EQ(r.types[outer.parameters[0].type].kind, TypeInfo::Kind::kPointer);
  EXPECT_THAT(r.FindFunction("inner")->entry_points, ElementsAre(0, 1));
  EXPECT_EQ(r.FindEntryPoint("f", Stage::kCompute), nullptr);
  EXPECT_THAT(r.FindEntryPoint("f")->overrides, ElementsAre(0, 1));
  EXPECT_THAT(r.FindEntryPoint("c")->workgroup_size, ElementsAre(0, 1, 1));
  EXPECT_EQ(r.overrides[0].default_value, 2.5);
  EXPECT_TRUE(r.overrides[1].has_default && !r.overrides[1].default_value);
  EXPECT_EQ(r.overrides[1].id, 1U);
}

TEST(ReflectTest, TexturesAreFollowedThroughParametersAndLets) {
  const Reflection r = ReflectSource(R"(
    @group(0) @binding(0) var a: texture_2d<f32>;
    @group(0) @binding(1) var b: texture_2d<f32>;
    @group(0) @binding(2) var s: sampler;
    @group(0) @binding(3) var t: sampler;
    @group(0) @binding(4) var depth: texture_depth_2d;
    fn leaf(q: sampler, p: texture_2d<f32>) { let l = p; _ = textureSample(l, q, vec2f()); }
    fn middle(p: texture_2d<f32>) { leaf(s, p); for (; textureNumLevels(p) > 1;) {} }
    @fragment fn one() { leaf(t, b); middle(a); }
    @fragment fn two() {
      _ = dpdxFine(textureLoad(depth, vec2(0), 0) + textureSample(depth, s, vec2f()));
    })");
  ASSERT_EQ(r.entry_points.size(), 2U);
  const EntryPointInfo& one = r.entry_points[0];
  const EntryPointInfo& two = r.entry_points[1];
  EXPECT_THAT(one.texture_uses,
              ElementsAre(FieldsAre(0, std::nullopt), FieldsAre(0, 2U), FieldsAre(1, 3U)));
  EXPECT_THAT(one.level_count_textures, ElementsAre(0));
  EXPECT_FALSE(one.loads_depth_texture || one.samples_depth_without_comparison ||
               one.uses_fine_derivatives);
  EXPECT_TRUE(two.loads_depth_texture && two.samples_depth_without_comparison &&
              two.uses_fine_derivatives);
}

TEST(ReflectTest, InterfaceAndConstants) {
  const Reflection r = ReflectSource(R"(
    const big = 9007199254740993;
    const pair = array(vec2f(0.1, 2), vec2f());
    const many = array<array<u32, 100>, 100>();
    struct Out { @builtin(position) @invariant p: vec4f, @location(1) @interpolate(flat) i: vec2i }
    @vertex fn v(@location(0) a: f32) -> Out { return Out(); })");
  ASSERT_EQ(r.constants.size(), 3U);
  EXPECT_THAT(r.constants[0].scalars, ElementsAre("9007199254740993"));
  EXPECT_THAT(r.constants[1].scalars, ElementsAre("0.1", "2.0", "0.0", "0.0"));
  EXPECT_THAT(r.constants[2].scalars, IsEmpty());
  const EntryPointInfo& v = r.entry_points[0];
  EXPECT_EQ(v.inputs[0].interpolation, InterfaceInfo::Interpolation::kNone);
  EXPECT_TRUE(v.outputs[0].builtin == "position" && v.outputs[0].invariant);
  EXPECT_EQ(v.outputs[1].name, "i");
  EXPECT_EQ(v.outputs[1].scalar, TypeInfo::Kind::kI32);
  EXPECT_EQ(v.outputs[1].components, 2U);
  EXPECT_EQ(v.outputs[1].sampling, InterfaceInfo::Sampling::kFirst);
}

}  // namespace
}  // namespace umber
