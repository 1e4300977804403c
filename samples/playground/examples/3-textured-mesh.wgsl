// Mesh. The preview draws the fragment stage alone, and a
// checkerboard stands in for each texture.
struct Model {
    transform: mat4x4f,
    normal_transform: mat3x3f,
    fog: f32,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) normal: vec3f,
}

@group(0) @binding(0) var<uniform> model: Model;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

@vertex
fn place(
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
) -> Varyings {
    return Varyings(model.transform * vec4f(position, 1), uv, model.normal_transform * normal);
}

@fragment
fn paint(in: Varyings) -> @location(0) vec4f {
    let light = 0.3 + 0.7 * saturate(dot(normalize(in.normal), vec3f(0.8, 0.6, 0)));
    let color = textureSample(albedo, bilinear, in.uv).rgb * light;
    return vec4f(mix(color, vec3f(0.7), model.fog), 1);
}
