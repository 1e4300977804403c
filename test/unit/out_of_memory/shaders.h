// SPDX-License-Identifier: Apache-2.0
//
// Shaders whose way through the library takes memory in many places.
#ifndef UMBER_TEST_UNIT_OUT_OF_MEMORY_SHADERS_H_
#define UMBER_TEST_UNIT_OUT_OF_MEMORY_SHADERS_H_

#include <string_view>

namespace umber::starved {

// The names are too long for a std::string to hold in place.
inline constexpr std::string_view kHungryShader = R"(
  struct ParticleOfTheSwarm { position_in_the_world: vec3f, age: u32 }
  const limits_of_the_world = vec2(3, 4);
  override width_of_the_workgroup = 2u;
  @group(0) @binding(0) var<storage, read_write> particles_of_the_swarm: array<ParticleOfTheSwarm>;
  @group(0) @binding(1) var texture_of_the_world: texture_2d<f32>;
  @group(0) @binding(2) var sampler_of_the_world: sampler;
  fn look_at_the_world(t: texture_2d<f32>) -> vec4f {
    return textureSampleLevel(t, sampler_of_the_world, vec2f(), 0);
  }
  @compute @workgroup_size(width_of_the_workgroup)
  fn move_all_the_particles(@builtin(local_invocation_index) index_in_the_workgroup: u32) {
    particles_of_the_swarm[index_in_the_workgroup].position_in_the_world =
        look_at_the_world(texture_of_the_world).xyz;
  }
)";

// Between them they build messages in the reader, the resolver, the builtins and the evaluator.
inline constexpr std::string_view kFaultyShaders[] = {
    "float4 colour_of_the_particle; fn f(@builtin(positoin) p: vec4f) { let a = (float)p; $ }",
    "const a = normalise(1); const b = clamp(vec2f(), 1u, true); const c = array<vec3f, 2>(1u);",
    "const a = vec2(-1.23456789e300) * 1.23456789e300; const b = vec3f(1u, mat2x2f());",
    "@group(0) @binding(0) var<storage, read_write> flag_of_the_group: u32;"
    "@compute @workgroup_size(1) fn f() { if flag_of_the_group > 0 { workgroupBarrier(); } }",
};

}  // namespace umber::starved

#endif  // UMBER_TEST_UNIT_OUT_OF_MEMORY_SHADERS_H_
