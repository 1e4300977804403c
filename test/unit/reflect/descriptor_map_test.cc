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
    if (kind < VariableKind::kImmediate) variable.binding = BindingPoint{1, index};
  }
  return reflection;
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
  EXPECT_EQ(
      FormatDescriptorMap(reflection),
      "kernel,k,arg,data,argOrdinal,0,descriptorSet,1,binding,0,offset,0,argKind,buffer\n"
      "kernel,k,arg,params,argOrdinal,1,descriptorSet,1,binding,2,offset,0,argKind,pod,argSize,32\n"
      "kernel,k,arg,tile,argOrdinal,2,argKind,local,arrayElemSize,16,arrayNumElemSpecId,3\n"
      "kernel,k,arg,in,argOrdinal,3,descriptorSet,1,binding,5,offset,0,argKind,ro_image\n"
      "kernel,k,arg,out,argOrdinal,4,descriptorSet,1,binding,6,offset,0,argKind,wo_image\n"
      "kernel,k,arg,s,argOrdinal,5,descriptorSet,1,binding,7,offset,0,argKind,sampler\n"
      "kernel,k,arg,push,argOrdinal,6,offset,0,argKind,pod_pushconstant,argSize,32\n");
}

TEST(DescriptorMap, LeavesOutOtherStages) {
  Reflection reflection = KernelUsing({{"data", VariableKind::kStorageBuffer}});
  reflection.entry_points[0].stage = Stage::kFragment;
  EXPECT_EQ(FormatDescriptorMap(reflection), "");
}

TEST(DescriptorMap, KeepsANameInItsField) {
  EXPECT_EQ(FormatDescriptorMap(KernelUsing({{"a,b\n\"%", VariableKind::kSampler}})),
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
