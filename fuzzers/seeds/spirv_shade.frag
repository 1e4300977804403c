// SPDX-License-Identifier: Apache-2.0
#version 460
layout(binding = 0) uniform sampler2D layers[2];
layout(binding = 1) uniform sampler2DArrayShadow shadow;
layout(binding = 2, rgba8) uniform writeonly image2D target;
layout(binding = 3, std140) uniform Light { float weights[3]; mat2 turn; } light;
layout(location = 0) in Varyings { flat int id; mat2 m; vec4 p; } v;
layout(location = 0) out vec4 color;

vec4 shade(sampler2D image, vec2 at) {
  const vec4 texel = textureOffset(image, at, ivec2(1));
  if (texel.a < 0.5 || isnan(texel.r)) discard;
  return texel;
}

void main() {
  const float weights[3] = light.weights;
  int i = 0;
  do color += shade(layers[v.id], light.turn * v.m[i]) * weights[i];
  while (++i < 2 && color.x < 1);
  color.y *= texture(shadow, v.p);
  imageStore(target, textureSize(layers[0], 0), fwidth(color));
  gl_FragDepth = mod(gl_FragCoord.z, 0.5);
}
