// SPDX-License-Identifier: Apache-2.0
//
// A shader, a scene, and the values that the WGSL specification says they must give. Every case
// becomes one test for each oracle that runs scenes, named ORACLE/GROUP.CASE.
#ifndef UMBER_TEST_GPU_GPU_CASE_H_
#define UMBER_TEST_GPU_GPU_CASE_H_

#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "test/harness/scene.h"

namespace umber::test {

// Accepts any value.
inline constexpr double kAny = NAN;

// The first values of something that is read back. An image gives its channels as stored, so
// those of an 8-bit format run to 255.
struct Expected {
  enum class From : uint8_t { kColor, kDepth, kTexture, kFloatBuffer, kIntBuffer };

  From from = From::kColor;
  size_t index = 0;  // In the scene's list.
  std::vector<double> values;
  double tolerance = 1.0 / 128;
};

struct GpuCase {
  std::string name;
  std::string source;  // A compute entry point, or a vertex and a fragment one.
  Scene scene;
  std::vector<Expected> expected;
  Options options;              // For every stage.
  std::vector<Target> targets;  // Those that have the options in use; empty for all.
  // Where the device itself demotes to a helper, the shader never ends.
  bool needs_emulated_discard = false;
};

// All but WGSL, whose output leaves the pipeline's options to whoever compiles it next.
inline std::vector<Target> NativeTargets() {
  return {Target::kSpirv, Target::kMsl, Target::kHlsl, Target::kHlslFxc, Target::kGlsl};
}

// Draws a triangle that covers the whole target, front-facing, at depth 0.5, with `fragment`.
GpuCase FragmentCase(std::string name, std::string_view fragment, Draw draw,
                     std::vector<double> first_color);

// Dispatches `compute`, which writes to `out`, an array<i32> at group 0, binding 0.
GpuCase ComputeCase(std::string name, std::string_view compute, std::vector<double> out);

inline GpuCase OnlyFor(std::vector<Target> targets, GpuCase test) {
  test.targets = std::move(targets);
  return test;
}

template <typename T>
Bytes Pack(const std::vector<T>& values) {
  Bytes bytes(values.size() * sizeof(T));
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

std::vector<GpuCase> CompilerFaultCases();
std::vector<GpuCase> DrawCases();
std::vector<GpuCase> ExtensionCases();
std::vector<GpuCase> FragmentCases();
std::vector<GpuCase> MemoryCases();
std::vector<GpuCase> LanguageCases();
std::vector<GpuCase> LayoutCases();
std::vector<GpuCase> LoweringCases();
std::vector<GpuCase> OptionCases();
std::vector<GpuCase> RayQueryCases();
std::vector<GpuCase> SubgroupCases();
std::vector<GpuCase> SubgroupMatrixCases();
std::vector<GpuCase> TextureCases();
std::vector<GpuCase> VertexFormatCases();
std::vector<GpuCase> WorkaroundCases();
std::vector<GpuCase> GlslCases();
std::vector<GpuCase> TransferCurveCases();

}  // namespace umber::test

#endif  // UMBER_TEST_GPU_GPU_CASE_H_
