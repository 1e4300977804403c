// f16, in buffers and in arithmetic.
enable f16;
struct Halves { one: f16, three: vec3h, m: mat3x2h }
@group(0) @binding(0) var<uniform> given: Halves;
@group(0) @binding(1) var<storage, read_write> kept: array<Halves, 2>;

@compute @workgroup_size(1) fn main() {
  var halves = given;
  halves.three = sqrt(halves.three) * f16(i32(given.one));
  halves.m[u32(given.one)] = bitcast<vec2h>(bitcast<f32>(given.m * halves.three));
  kept[1] = halves;
}
