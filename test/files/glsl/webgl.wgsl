//! case types that nest too deep are words
struct Cell { weights: array<array<f32, 2>, 2> }
struct Grid { cells: array<array<Cell, 2>, 2> }
struct Scene { on: bool, grid: Grid }
@fragment fn main(@location(0) @interpolate(flat) k: u32) -> @location(0) f32 {
  var scene: Scene;
  scene.grid.cells[1][k & 1].weights[1][0] = 1;
  return scene.grid.cells[0][1].weights[1][1];
}
//! run glsl {"glsl_version":300}
//! check: uint scene_[17] =
//! check: + 11u] = floatBitsToUint(1.0);
//! check: uintBitsToFloat(scene_[8u])
//! run glsl {"glsl_version":330}
//! check: Scene_T scene_ =

//! case four levels stay as they are
struct Cell { weights: array<array<f32, 2>, 2> }
struct Grid { cells: array<array<Cell, 2>, 2> }
var<private> grid: Grid;
@fragment fn main() -> @location(0) f32 { return grid.cells[0][1].weights[1][1]; }
//! run glsl {"glsl_version":300}
//! check: grid_.cells_[0].value[1].weights_[1].value[1]

//! case a block counts as a level
struct A { v: vec4f }
struct B { a: A }
struct C { b: B }
struct D { c: C }
@group(0) @binding(0) var<uniform> one: D;
@group(0) @binding(1) var<uniform> list: array<D, 2>;
@fragment fn main() -> @location(0) vec4f { return one.c.b.a.v + list[1].c.b.a.v; }
//! run glsl {"glsl_version":300}
//! check: C_T c_;
//! check: uvec4 value[2];

//! case a variable of 64 KiB
var<private> fits: array<vec3f, 5000>;
var<private> large: array<vec4f, 4096>; //! error unsupported: WebGL has no variables of 64 KiB or more
@fragment fn main() -> @location(0) f32 { return fits[0].x + large[0].x; }
//! run glsl {"glsl_version":300}

//! case statements that nest too deep
var<private> x: i32;
@fragment fn main() {
  for (var i = 0; i < 2; i++) { if x == 1 {} else if x == 2 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {if x>0 {
  if x>0 { if x>0 { if x>0 { x = (x ^ 1) & (x ^ 2); }}} //! error unsupported: WebGL has no statements that nest this deep
  }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
  }}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}
  }}
}
//! run glsl {"glsl_version":300}
