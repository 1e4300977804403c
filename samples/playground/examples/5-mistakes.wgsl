// Mistakes to fix. Each has a Fix button in the list below.
@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    let glow = 0.6;
    let rings = 5;
    let away = lenght(uv - 0.5);
    let turns = 6.28f * rings;
    glow += 0.4 * sin(away * turns);
    return vec4f(vec3f(0.9, 0.5, 0.2) * glow, 1);
}
