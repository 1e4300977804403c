// Ray marching. Move the pointer over the preview to move the light.
@group(0) @binding(0) var<uniform> time: f32;
@group(0) @binding(1) var<uniform> resolution: vec2f;
@group(0) @binding(2) var<uniform> mouse: vec2f;

override steps = 48;

fn blend(a: f32, b: f32) -> f32 {
    let h = max(0.5 - abs(a - b), 0);
    return min(a, b) - h * h / 2;
}

// The distance from a point to the nearest surface.
fn scene(p: vec3f) -> f32 {
    let ring = length(vec2f(length(p.xz) - 0.9, p.y)) - 0.2;
    let ball = length(p - vec3f(0, 0.3 + 0.6 * sin(time), 0)) - 0.5;
    return min(blend(ring, ball), p.y + 0.9);
}

fn normal_at(p: vec3f) -> vec3f {
    let e = vec2f(0.001, 0);
    return normalize(vec3f(scene(p + e.xyy), scene(p + e.yxy), scene(p + e.yyx)) - scene(p));
}

// The preview gives each input the place on the screen, from 0 to 1.
@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let screen = (uv - 0.5) * resolution / resolution.y;
    let ray = normalize(vec3f(screen.x, -screen.y - 0.4, -1));
    var p = vec3f(0, 1.3, 3);
    for (var i = 0; i < steps; i++) {
        p += ray * min(scene(p), 2);
    }

    let light = normalize(vec3f(mouse.x / resolution.x * 4 - 2.6, 1, 0.5));
    let normal = normal_at(p);
    let open = saturate(scene(p + normal * 0.5) * 2);
    let shine = pow(saturate(dot(reflect(ray, normal), light)), 32);
    let paint = select(vec3f(0.8, 0.25, 0.08), vec3f(0.8, 0.7, 0.55), p.y < -0.88);
    let lit = paint * (0.15 + saturate(dot(normal, light))) * (0.3 + 0.7 * open) + shine * 0.5;
    return vec4f(sqrt(mix(vec3f(0.9, 0.8, 0.65), lit, exp(-0.02 * dot(p, p)))), 1);
}
