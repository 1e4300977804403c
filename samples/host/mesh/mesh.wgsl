// SPDX-License-Identifier: Apache-2.0
//
// A textured mesh, under one distant light, seen from along the z axis.

const eye_distance = 5.0;
const focal_length = 2.5;
override ambient = 0.1;

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Scene {
  rotation: mat3x3f,
  to_light: vec3f,
}

struct Surface {
  @builtin(position) position: vec4f,
  @location(0) normal: vec3f,
  @location(1) uv: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var skin: texture_2d<f32>;
@group(1) @binding(1) var skin_sampler: sampler;

@vertex
fn project(vertex: Vertex) -> Surface {
  let at = scene.rotation * vertex.position;
  let distance = eye_distance - at.z;
  // The near plane is at a distance of 1, and there is no far one.
  return Surface(vec4(focal_length * at.xy, distance - 1, distance),
                 scene.rotation * vertex.normal, vertex.uv);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
  let light = mix(max(dot(normalize(surface.normal), scene.to_light), 0), 1, ambient);
  return vec4(light * textureSample(skin, skin_sampler, surface.uv).rgb, 1);
}
