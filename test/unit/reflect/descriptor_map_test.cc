// SPDX-License-Identifier: Apache-2.0
//
// The descriptor map and the look-ups, on a Reflection built by hand.
#include <string>
#include <utility>

#include "gtest/gtest.h"
#include "umber/reflection.h"

namespace umber {
namespace {

using VariableKind = VariableInfo::Kind;

// One kernel that reaches a variable of each of `kinds`, all with a 32-byte array type.
Reflection KernelUsing(const std::vector<std::pair<std::string, VariableKind>>& kinds) {
  Reflection reflection;
  TypeInfo& type = reflection.types.emplace_back();
  type.size = 32;
  type.stride = 16;
  EntryPointInfo& entry = reflection.entry_points.emplace_back();
  entry.name = "k";
  entry.stage = Stage::kCompute;
  for (const auto& [name, kind] : kinds) {
    const auto index = static_cast<uint32_t>(reflection.variables.size());
    entry.variables.push_back(index);
    VariableInfo& variable = reflection.variables.emplace_back();
    variable.name = name;
    variable.kind = kind;
    variable.min_binding_size = type.size;
    const bool is_resource = kind != VariableKind::kImmediate && kind != VariableKind::kWorkgroup &&
                             kind != VariableKind::kPrivate;
    if (is_resource) variable.binding = BindingPoint{1, index};
  }
  return reflection;
}

TEST(DescriptorMap, FollowsTheOptions) {
  Reflection reflection =
      KernelUsing({{"a", VariableKind::kSampler}, {"b", VariableKind::kSampler}});
  reflection.entry_points.push_back(reflection.entry_points[0]);
  reflection.entry_points[0].name = "other";
  const Options options = {.entry_point = "k",
                           .bindings = {{{1, 0}, {7, 7}}, {{1, 0}, {1, 1}}, {{1, 1}, {2, 3}}}};
  EXPECT_EQ(GenerateDescriptorMap(reflection, options).text,
            "kernel_decl,k\n"
            "kernel,k,arg,a,argOrdinal,0,descriptorSet,1,binding,1,offset,0,argKind,sampler\n"
            "kernel,k,arg,b,argOrdinal,1,descriptorSet,2,binding,3,offset,0,argKind,sampler\n");

  const Output unknown = GenerateDescriptorMap(reflection, {.entry_point = "third"});
  EXPECT_FALSE(unknown.ok);
  EXPECT_EQ(unknown.diagnostics.at(0).code, "unknown-entry-point");
  EXPECT_EQ(GenerateDescriptorMap({.too_large = true}, {}).diagnostics.at(0).code,
            "reflection-limit");
}

TEST(DescriptorMap, HasALineForEachThingThatTheHostSupplies) {
  Reflection reflection = KernelUsing({{"data", VariableKind::kStorageBuffer},
                                       {"own", VariableKind::kPrivate},
                                       {"params", VariableKind::kUniformBuffer},
                                       {"fixed", VariableKind::kWorkgroup},
                                       {"tile", VariableKind::kWorkgroup},
                                       {"in", VariableKind::kDepthTexture},
                                       {"out", VariableKind::kStorageTexture},
                                       {"s", VariableKind::kComparisonSampler},
                                       {"push", VariableKind::kImmediate}});
  reflection.variables[4].count_spec_id = 3;
  reflection.workgroup_size_spec_ids[1] = 9;
  EXPECT_EQ(FormatDescriptorMap(reflection),
            "kernel_decl,k\n"
            "kernel,k,arg,data,argOrdinal,0,descriptorSet,1,binding,0,offset,0,argKind,buffer\n"
            "kernel,k,arg,params,argOrdinal,1,descriptorSet,1,binding,2,offset,0,argKind,pod_ubo,"
            "argSize,32\n"
            "kernel,k,arg,tile,argOrdinal,2,argKind,local,arrayElemSize,16,arrayNumElemSpecId,3\n"
            "kernel,k,arg,in,argOrdinal,3,descriptorSet,1,binding,5,offset,0,argKind,ro_image\n"
            "kernel,k,arg,out,argOrdinal,4,descriptorSet,1,binding,6,offset,0,argKind,wo_image\n"
            "kernel,k,arg,s,argOrdinal,5,descriptorSet,1,binding,7,offset,0,argKind,sampler\n"
            "kernel,k,arg,push,argOrdinal,6,offset,0,argKind,pod_pushconstant,argSize,32\n"
            "spec_constant,workgroup_size_y,spec_id,9\n");
}

TEST(DescriptorMap, LeavesOutOtherStages) {
  Reflection reflection = KernelUsing({{"data", VariableKind::kStorageBuffer}});
  reflection.entry_points[0].stage = Stage::kFragment;
  EXPECT_EQ(FormatDescriptorMap(reflection), "");
}

TEST(DescriptorMap, KeepsANameInItsField) {
  EXPECT_EQ(FormatDescriptorMap(KernelUsing({{"a,b\n\"%", VariableKind::kSampler}})),
            "kernel_decl,k\n"
            "kernel,k,arg,a%2cb%0a%22%25,argOrdinal,0,descriptorSet,1,binding,0,offset,0,"
            "argKind,sampler\n");
}

TEST(ReflectionLookup, FindsByNameStageAndKind) {
  const Reflection reflection =
      KernelUsing({{"a", VariableKind::kSampler}, {"b", VariableKind::kUniformBuffer}});
  const EntryPointInfo& entry = reflection.entry_points[0];
  EXPECT_EQ(reflection.FindEntryPoint("k"), &entry);
  EXPECT_EQ(reflection.FindEntryPoint("k", Stage::kCompute), &entry);
  EXPECT_EQ(reflection.FindEntryPoint("k", Stage::kVertex), nullptr);
  EXPECT_EQ(reflection.FindFunction("absent"), nullptr);
  EXPECT_EQ(reflection.VariablesOfKind(entry.variables, VariableKind::kUniformBuffer),
            std::vector{&reflection.variables[1]});
}

}  // namespace
}  // namespace umber
