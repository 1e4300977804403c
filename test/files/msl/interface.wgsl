//! case vertex
enable clip_distances;
struct Out {
  @builtin(position) @invariant position: vec4f,
  @builtin(clip_distances) clip: array<f32, 2>,
  @location(3) uv: vec2f,
}
@vertex fn vs(@location(1) p: vec4f, @builtin(instance_index) i: u32) -> Out {
  return Out(p, array(p.x, f32(i)), p.xy);
}
//! run msl {"emit_point_size": true}
//! check: [[attribute(1)]]
//! check: [[position, invariant]]
//! check: [[clip_distance]] [2]
//! check: [[user(locn3)]]
//! check: [[point_size]]
//! check: vertex umber_Outputs vs(
//! check: [[instance_id]]

//! case fragment
enable dual_source_blending;
struct Out {
  @location(0) @blend_src(0) a: vec4f,
  @location(0) @blend_src(1) b: vec4f,
  @builtin(frag_depth) depth: f32,
}
@fragment fn fs(@location(0) a: vec4f, @location(1) @interpolate(linear, centroid) b: vec4f,
                @location(2) @interpolate(perspective, sample) c: f32,
                @location(3) @interpolate(flat) d: u32) -> Out {
  if d == 0 { discard; }
  return Out(a, b, c);
}
//! run msl {"sample_mask": 5, "native_discard": true}
//! check: discard_fragment();
//! check: [[user(locn0)]]
//! check: [[user(locn1), centroid_no_perspective]]
//! check: [[user(locn2), sample_perspective]]
//! check: [[user(locn3), flat]]
//! check: [[color(0), index(0)]]
//! check: [[color(0), index(1)]]
//! check: [[depth(any)]]
//! check: [[sample_mask]]

//! case an argument buffer numbers its members as WGSL does, and keeps its index to itself
@group(1) @binding(7) var t: texture_2d<f32>;
@group(1) @binding(2) var<uniform> u: vec2f;
@group(1) @binding(3) var s: sampler;
@group(0) @binding(5) var<uniform> loose: f32;
@fragment fn fs() -> @location(0) vec4f { return textureSample(t, s, u) * loose; }
//! run msl {"argument_buffers": [{"group": 1, "index": 0}]}
//! check: constant float2* u_ [[id(2)]];
//! check: sampler s_ [[id(3)]];
//! check: texture2d<float> t_ [[id(7)]];
//! check: constant float& loose_ [[buffer(1)]]
//! check: constant umber_Group1& group1 [[buffer(0)]]
