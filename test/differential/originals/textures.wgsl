// Textures of each kind, in a fragment shader.
@group(0) @binding(0) var plain: texture_2d<f32>;
@group(0) @binding(1) var layers: texture_2d_array<i32>;
@group(0) @binding(2) var cube: texture_cube<f32>;
@group(0) @binding(3) var shadow: texture_depth_2d;
@group(0) @binding(4) var samples: texture_multisampled_2d<f32>;
@group(0) @binding(5) var video: texture_external;
@group(1) @binding(0) var linear: sampler;
@group(1) @binding(1) var compare: sampler_comparison;
@group(1) @binding(2) var canvas: texture_storage_3d<rgba8unorm, write>;

fn blurred(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {
  return textureSampleBias(t, s, uv, 1) + textureSampleGrad(t, s, uv, dpdx(uv), fwidth(uv));
}

@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let at = vec2i(uv * vec2f(textureDimensions(plain, 1)));
  var color = blurred(plain, linear, uv) + textureGather(1, plain, linear, uv, vec2(1, -1));
  color += textureSampleLevel(cube, linear, color.xyz, f32(textureNumLevels(cube)));
  color *= textureSampleCompare(shadow, compare, uv, color.w);
  color += vec4f(textureLoad(layers, at, textureNumLayers(layers), 0));
  color += textureLoad(samples, at, 2) + textureSampleBaseClampToEdge(video, linear, uv);
  textureStore(canvas, at.xyx, color);
  return color;
}
