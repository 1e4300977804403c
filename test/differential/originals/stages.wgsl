// The inputs and outputs of a draw.
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) @interpolate(linear, centroid) shade: vec3f,
  @location(2) @interpolate(flat) id: u32,
}
struct Targets {
  @location(0) color: vec4f,
  @location(1) id: vec2i,
  @builtin(frag_depth) depth: f32,
  @builtin(sample_mask) mask: u32,
}
@group(0) @binding(0) var<uniform> view: mat4x4f;
@group(0) @binding(1) var<storage, read_write> hits: atomic<u32>;

@vertex fn place(@location(0) at: vec3f, @builtin(vertex_index) vertex: u32,
                 @builtin(instance_index) instance: u32) -> Varyings {
  return Varyings(view * vec4(at, 1), at * f32(vertex), instance);
}

@fragment fn paint(in: Varyings, @builtin(front_facing) front: bool,
                   @builtin(sample_index) index: u32) -> Targets {
  if !front { discard; }
  let slope = dpdyFine(in.shade);
  return Targets(vec4(slope, 1), vec2(i32(in.id)), in.position.z, atomicAdd(&hits, index));
}
