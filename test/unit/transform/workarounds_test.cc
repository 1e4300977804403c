// SPDX-License-Identifier: Apache-2.0
//
// How a device chooses workarounds, and that the manual lists what the table has.

#include <gtest/gtest.h>

#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "src/base/diagnostics.h"
#include "src/transform/workarounds/set.h"
#include "test/support/paths.h"
#include "umber/generate.h"
#include "umber/named_options.h"
#include "umber/options_file.h"

namespace umber::transform {
namespace {

using namespace workaround_columns;  // NOLINT(google-build-using-namespace)

struct DocumentedWorkaround {
  Workaround workaround;
  std::string name;
  uint32_t targets;
  Default by_default;
  std::string devices;
  std::string reason;
  Evidence evidence;
};

std::vector<DocumentedWorkaround> WorkaroundTable() {
  return {
#define WORKAROUND(Enumerator, name, targets, by_default, rule, ...) \
  {Workaround::k##Enumerator, name, targets, by_default, __VA_ARGS__},
#include "src/transform/workarounds/table.def"
  };
}

bool Chooses(const Options& options, Workaround workaround) {
  Diagnostics diagnostics;
  return WorkaroundSet::Choose(options, diagnostics).Has(workaround);
}

std::string RowOfManual(const DocumentedWorkaround& row) {
  std::string targets;
  for (const auto& [bit, name] : {std::pair{kSpirv, "SPIR-V"},
                                  {kMsl, "MSL"},
                                  {kDxc, "DXC"},
                                  {kFxc, "FXC"},
                                  {kGlsl, "GLSL"}}) {
    if ((row.targets & bit) != 0) targets.append(targets.empty() ? "" : ", ").append(name);
  }
  return "| `" + row.name + (row.by_default == kOn ? "` (default) | " : "` | ") + targets + " | " +
         row.devices + " | " + row.reason + (row.evidence == kSeen ? " (**seen**) |\n" : " |\n");
}

TEST(Workarounds, TheManualHasTheTable) {
  std::string table = "| --- | --- | --- | --- |\n";
  for (const DocumentedWorkaround& row : WorkaroundTable()) table += RowOfManual(row);
  std::ifstream file(test::ProjectPath("docs/workarounds.md"));
  const std::string manual(std::istreambuf_iterator<char>(file), {});
  EXPECT_NE(manual.find(table + "\n"), std::string::npos) << "it should hold:\n" << table;
}

TEST(Workarounds, EachIsSetByItsNameAndOnlyForItsTargets) {
  for (const DocumentedWorkaround& row : WorkaroundTable()) {
    SCOPED_TRACE(row.name);
    for (const Target target :
         {Target::kSpirv, Target::kMsl, Target::kHlsl, Target::kHlslFxc, Target::kGlsl}) {
      const bool applies = (row.targets & TargetBit(target)) != 0;
      const auto with = [&](std::vector<std::string> names) {
        return Chooses({.target = target, .workarounds = std::move(names)}, row.workaround);
      };
      EXPECT_EQ(with({}), applies && row.by_default == kOn);
      EXPECT_EQ(with({"none", row.name}), applies);
      EXPECT_EQ(with({"all"}), applies);
      EXPECT_FALSE(with({"all", "no_" + row.name}));
      // To say that the device is unknown must never be less safe than to say nothing.
      EXPECT_GE(Chooses({.target = target, .device = Device{}}, row.workaround), with({}));
    }
  }
}

TEST(Workarounds, WhatIsUnsaidIsTakenAtItsWorst) {
  using enum Workaround;
  const struct {
    Target target;
    const char* device;
    Workaround workaround;
    bool chosen;
  } cases[] = {
      {Target::kSpirv, "any", kFloatSignByBits, true},
      {Target::kSpirv, "vendor=amd,driver=25", kFloatSignByBits, true},
      {Target::kSpirv, "vendor=0x1002,driver=25.2.99", kFloatSignByBits, true},
      {Target::kSpirv, "vendor=amd,driver=25.3", kFloatSignByBits, false},
      {Target::kSpirv, "vendor=amd,driver=26", kFloatSignByBits, false},
      {Target::kSpirv, "vendor=amd,mesa=false", kFloatSignByBits, false},
      {Target::kSpirv, "vendor=amd,system=windows", kFloatSignByBits, false},
      {Target::kSpirv, "vendor=amd,system=linux", kCollapseSubgroupMinMax, false},
      {Target::kSpirv, "vendor=0x4D4F4351", kScalarMinMax, true},
      {Target::kSpirv, "vendor=qualcomm,mesa=true", kScalarMinMax, false},
      {Target::kSpirv, "vendor=0x1234", kWholeVectorLoads, false},
      {Target::kSpirv, "system=linux", kMatricesByPointer, false},
      {Target::kMsl, "any", kScalarMinMax, false},
      {Target::kMsl, "vendor=apple,system_version=26.6", kOpaqueDividend, true},
      {Target::kMsl, "vendor=apple,system_version=27", kOpaqueDividend, false},
      {Target::kMsl, "vendor=apple,system=ios", kOpaqueDividend, false},
      {Target::kHlsl, "vendor=intel,id=0x8A52", kVetoShaderModel66, true},
      {Target::kHlsl, "vendor=intel,id=0x9A49,driver=31.0.101.5761", kVetoShaderModel66, true},
      {Target::kHlsl, "vendor=intel,id=0x9A49,driver=101.5762", kVetoShaderModel66, false},
      {Target::kHlsl, "vendor=intel,id=0x9A49,driver=200", kVetoShaderModel66, true},
      {Target::kHlsl, "vendor=intel,id=0x3E92,driver=100.8935", kVetoShaderModel66, false},
      {Target::kHlsl, "vendor=intel,id=0x3E92,driver=100.9000", kVetoShaderModel66, true},
      {Target::kHlsl, "vendor=intel,id=0x7D55", kVetoShaderModel66, false},
      {Target::kHlsl, "vendor=intel,id=0x7D55", kWorkgroupWords, true},
      {Target::kHlsl, "vendor=intel,id=0x1616", kWorkgroupWords, false},
      {Target::kHlsl, "vendor=intel,id=0xEE00", kWorkgroupWords, true},
      {Target::kHlslFxc, "vendor=intel,id=0x0412", kUnoptimizedFxc, true},
  };
  for (const auto& [target, device, workaround, chosen] : cases) {
    Options options = {.target = target};
    ASSERT_EQ(SetOption(options, "device", device), std::nullopt) << device;
    EXPECT_EQ(Chooses(options, workaround), chosen) << device;
  }
}

TEST(Workarounds, ADeviceSurvivesAnOptionsFile) {
  for (const std::string device :
       {"any", "vendor=4660",
        "vendor=arm,id=7,mesa=false,driver=1.2.3,system=android,system_version=14,bits=32"}) {
    Options options = {.workarounds = {"none", "single_return"}};
    ASSERT_EQ(SetOption(options, "device", device), std::nullopt);
    const std::string json = OptionsToJson(options);
    EXPECT_NE(json.find('"' + device + '"'), std::string::npos) << json;
    EXPECT_EQ(OptionsToJson(ReadOptionsJson(json).options), json);
  }
  const OptionsFile by_keys =
      ReadOptionsJson(R"({"device": {"vendor": "amd", "driver": "25.10"}})");
  ASSERT_TRUE(by_keys.options.device);
  EXPECT_EQ(by_keys.options.device->vendor, 0x1002U);
  EXPECT_EQ(by_keys.options.device->driver, (std::vector<uint32_t>{25, 10}));
}

TEST(Workarounds, AWrongDeviceIsNamedAndChangesNothing) {
  for (const auto& [device, message] : {std::pair{"amd", "KEY=VALUE"},
                                        {"vendor=acme", "one of amd, apple"},
                                        {"vendor=amd,colour=red", "found 'colour'"},
                                        {"driver=1..2", "a version"},
                                        {"system=beos", "windows"},
                                        {"bits=16", "32 or 64"}}) {
    Options options;
    EXPECT_NE(SetOption(options, "device", device).value_or("").find(message), std::string::npos)
        << device;
    EXPECT_FALSE(options.device);
  }
}

TEST(Workarounds, MetalGetsItsFlagsAndItsZero) {
  const Program program =
      Program::Parse("var<private> x: u32; @compute @workgroup_size(1) fn main() { x /= 3; }");
  const Output output =
      Generate(program, {.target = Target::kMsl, .msl_version = {3, 1}, .device = Device{}});
  EXPECT_EQ(output.compiler_flags, std::vector<std::string>{"-fno-fast-math"});
  ASSERT_EQ(output.hidden_values.size(), 1U);
  EXPECT_EQ(output.hidden_values[0].kind, HiddenKind::kZero);
}

}  // namespace
}  // namespace umber::transform
