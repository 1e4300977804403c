// A textured mesh under point lights.
override exposure = 1.0;
@id(7) override use_texture = true;

struct Camera {
  view_projection: mat4x4f,
  eye: vec3f,
}

struct Light {
  position: vec3f,
  radius: f32,
  color: vec3f,
}

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage> lights: array<Light>;
@group(1) @binding(0) var albedo_texture: texture_2d<f32>;
@group(1) @binding(1) var albedo_sampler: sampler;

@vertex
fn place(@location(0) world: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Surface {
  return Surface(camera.view_projection * vec4f(world, 1), world, normal, uv);
}

fn reflected(light: Light, surface: Surface, albedo: vec3f) -> vec3f {
  let to_light = light.position - surface.world;
  let direction = normalize(to_light);
  let normal = normalize(surface.normal);
  let halfway = normalize(direction + normalize(camera.eye - surface.world));
  let diffuse = albedo * saturate(dot(normal, direction));
  let specular = pow(saturate(dot(normal, halfway)), 32);
  let falloff = saturate(1 - length(to_light) / light.radius);
  return light.color * (diffuse + specular) * falloff * falloff;
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
  var albedo = vec4f(1);
  if use_texture {
    albedo = textureSample(albedo_texture, albedo_sampler, surface.uv);
  }
  var total = 0.03 * albedo.rgb;
  for (var i = 0u; i < arrayLength(&lights); i++) {
    total += reflected(lights[i], surface, albedo.rgb);
  }
  return vec4f(1 - exp(-total * exposure), albedo.a);
}
