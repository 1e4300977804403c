@vertex
fn place(@location(0) corner: vec2f) -> @builtin(position) vec4f {
  return vec4f(corner, 0, 1);
}

@fragment
fn shade() -> @location(0) vec4f {
  return vec4f(0.39, 0.32, 0.28, 1);
}
