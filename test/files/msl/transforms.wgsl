//! case the globals start as what was bound, moved on by its dynamic offset
@group(1) @binding(2) var<storage, read_write> total: u32;
@group(1) @binding(3) var<storage> list: array<u32>;
var<private> step = 1u;
fn add() { total += step + list[0]; }
@compute @workgroup_size(1) fn main() { add(); }
//! run lowered --target msl --stop-after argument-buffers {"argument_buffers":[{"group":1,"index":0}],"hidden_values":[{"kind":"buffer-offset","offset":4,"resource":{"group":1,"binding":2}},{"kind":"buffer-offset","offset":0,"resource":{"group":1,"binding":3}}]}
//! check: @argument_buffer(0) @slot(1, 2) var<storage, read_write> total: u32;
//! run lowered --target msl --stop-after dynamic-offsets {"argument_buffers":[{"group":1,"index":0}],"hidden_values":[{"kind":"buffer-offset","offset":4,"resource":{"group":1,"binding":2}},{"kind":"buffer-offset","offset":0,"resource":{"group":1,"binding":3}}]}
//! check: total: u32 = at_offset<u32>(&total, _immediates[1u]);
//! run lowered --target msl --stop-after globals {"argument_buffers":[{"group":1,"index":0}],"hidden_values":[{"kind":"buffer-offset","offset":4,"resource":{"group":1,"binding":2}},{"kind":"buffer-offset","offset":0,"resource":{"group":1,"binding":3}}]}
//! check: var<private> step: u32;
//! check: fn add(_g: ref<function, _Globals>) {
//! check: add(&_g);
//! check: ("gather", &at_offset<u32>(&total, _immediates[1u]), 1u, &at_offset<array<u32>>(&list, _immediates[0u]), &_immediates);
//! run msl {"argument_buffers":[{"group":1,"index":0}],"hidden_values":[{"kind":"buffer-offset","offset":4,"resource":{"group":1,"binding":2}},{"kind":"buffer-offset","offset":0,"resource":{"group":1,"binding":3}}]}
//! check: *reinterpret_cast<device uint*>(reinterpret_cast<device char*>(&*group1.total_)
//! check: + immediates_1[1u] /* offset of total */),
//! check: reinterpret_cast<const device uint*>(reinterpret_cast<const device char*>(group1.list_)
//! check: + immediates_1[0u] /* offset of list */),
//! check: immediates_1};

//! case a use of a global counts wherever it stands
var<private> n: u32;
const table = array(1, 2, 3);
fn in_condition(x: u32) { if x == 0 {} else if n == 0 {} }
fn in_else(x: u32) { if x == 0 {} else { n = 1; } }
fn in_selector() { switch n { default {} } }
fn in_clause(x: u32) { switch x { case 0 {} default { n = 1; } } }
fn in_initializer() { for (var i = n; i < 4; i++) {} }
fn in_limit() { for (var i = 0u; i < n; i++) {} }
fn in_update() { for (var i = 0u; i < 4; n++) {} }
fn in_value() { var x = 0u; x = n; }
fn in_result() -> u32 { return n; }
fn in_callee() { in_else(0); }
fn in_nothing(x: u32) -> i32 { loop { if x == 0 { break; } } return table[x]; }
@compute @workgroup_size(1) fn main() {
  in_condition(0); in_selector(); in_clause(0); in_initializer(); in_limit(); in_update();
  in_value(); in_callee();
  n = in_result() + u32(in_nothing(n));
}
//! run lowered --target msl
//! check: fn in_nothing(x: u32)
//! check-count 11: (_g: ref<function, _Globals>

//! case a global that lowering made is passed like any other
fn leave() { discard; }
@fragment fn main() { leave(); }
//! run lowered --target msl
//! check: var<private> _discarded: bool;
//! check: fn leave(_g: ref<function, _Globals>) {
//! check: ("gather", false);
//! run lowered --target msl {"native_discard":true}
//! check-not: _Globals

//! case clip distances are set one by one
enable clip_distances;
struct Out { @builtin(position) position: vec4f, @builtin(clip_distances) clip: array<f32, 2> }
@vertex fn main() -> Out { return Out(); }
//! run lowered --target msl --stop-after clip-distances
//! check: let _value: array<f32, 2> = _result.clip;
//! check: _clip_distances[0u] = _value[0u];
//! check: _clip_distances[1u] = _value[1u];
