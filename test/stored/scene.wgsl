enable dual_source_blending;

const weights = array(0.25, 0.5);
@id(3) override size = 8u;
override gain: f32;

struct Step { count: u32, to: vec2u }
struct Blend { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }

var<immediate> step: Step;
@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(1) @binding(0) var image: texture_storage_2d<r32uint, write>;
@group(1) @binding(1) var<storage> data: array<u32>;
var<workgroup> tile: array<u32, size>;

fn sample(uv: vec2f) -> vec4f { return gain * textureSampleLevel(picture, linear, uv, 0); }

@fragment fn shade(@location(0) uv: vec2f) -> Blend { return Blend(sample(uv), vec4f()); }

@compute @workgroup_size(size) fn fill(@builtin(num_workgroups) count: vec3u) {
  textureStore(image, step.to, vec4(tile[0] + data[count.x]) + vec4u(sample(vec2f())));
}
