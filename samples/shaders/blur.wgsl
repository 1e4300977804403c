// A box blur, whose radius the host chooses. Pixels past the edge repeat it.
struct Shape {
  width: i32,
  height: i32,
  radius: i32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> sharp: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> blurred: array<vec4f>;

@compute @workgroup_size(16, 16)
fn blur(@builtin(global_invocation_id) id: vec3u) {
  let center = vec2i(id.xy);
  let last = vec2(shape.width, shape.height) - 1;
  if any(center > last) {
    return;
  }
  var sum = vec4f();
  for (var y = -shape.radius; y <= shape.radius; y++) {
    for (var x = -shape.radius; x <= shape.radius; x++) {
      let at = clamp(center + vec2(x, y), vec2(0), last);
      sum += sharp[at.y * shape.width + at.x];
    }
  }
  let side = f32(2 * shape.radius + 1);
  blurred[center.y * shape.width + center.x] = sum / (side * side);
}
