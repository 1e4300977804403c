// Dunes. The preview fills in `time`, `resolution` and `mouse`.
struct Frame {
    time: f32,
    resolution: vec2f,
    mouse: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;

override layers = 6;

fn ridge(x: f32) -> f32 {
    let crest = 1 - abs(sin(x * 0.8 + sin(x * 1.3) * 0.3));
    return 0.03 * sin(x * 0.6) + 0.08 * smoothstep(-0.3, 1.2, crest);
}

@fragment
fn main(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let p = pixel.xy / frame.resolution.y;
    let sun = frame.mouse / frame.resolution.y - vec2f(-0.2, 0.2);
    let away = distance(p, sun);

    var color = mix(vec3f(0.8, 0.4, 0.3), vec3f(1, 0.8, 0.5), p.y * 2);
    color += 0.3 * exp(-6 * away) + 1 - smoothstep(0.08, 0.085, away);

    for (var i = 1; i <= layers; i++) {
        let near = f32(i) / f32(layers);
        let x = p.x * (7 - 4 * near) + frame.time * 0.2 + f32(i * i);
        let depth = p.y - 0.5 - 0.45 * near * near + ridge(x);
        let sand = mix(vec3f(1, 0.63, 0.4), vec3f(0.3, 0.12, 0.1), near);
        color = mix(color, sand * (1 - depth), saturate(depth * 300));
    }
    return vec4f(color, 1);
}
