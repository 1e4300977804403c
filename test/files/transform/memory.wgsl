//! case a uniform load stands between barriers
var<workgroup> flag: u32;
var<private> seen: u32;
@compute @workgroup_size(2) fn main() { seen = workgroupUniformLoad(&flag); }
//! run lowered --target spirv --stop-after uniform-loads {"disable_workgroup_init":true}
//! check: workgroupBarrier();
//! check: let _value: u32 = flag;
//! check: workgroupBarrier();
//! check: seen = _value;

//! case a part of a variable is passed as a copy, which goes back if it may be written
fn bump(p: ptr<function, u32>) { *p += 1; }
fn read(p: ptr<function, u32>) -> u32 { return *p; }
@compute @workgroup_size(1) fn main() {
  var list: array<u32, 4>;
  bump(&list[1]);
  let seen = read(&list[2]);
}
//! run lowered --target msl --stop-after reference-arguments
//! check: var _copy: u32 = list[1i];
//! check: bump(&_copy);
//! check: list[1i] = _copy;
//! check: var _copy#2: u32 = list[2i];
//! check: read(&_copy#2);
//! check-not: list[2i] =
//! run lowered --target hlsl --stop-after reference-arguments
//! check: bump(&list[1i]);

//! case the immediate block has only constant indices
struct Data { m: mat2x2f, v: vec2f }
var<immediate> data: Data;
var<private> x: f32;
fn part(column: ptr<immediate, vec2f>) -> f32 { return column.y; }
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  x = data.m[i][i] + data.v.yx[i] + part(&data.m[i]) + data.m[1].x;
}
//! run lowered --target msl --stop-after reference-arguments
//! check: return data.m[column].y;
//! run lowered --target msl --stop-after immediate-indexing
//! check: return load(data.m)[column].y;
//! run lowered --target msl --stop-after word-access
//! check: return mat2x2<f32>(bitcast<vec2<f32>>(vec2<u32>(_immediates[0u], _immediates[1u])), bitcast<vec2<f32>>(vec2<u32>(_immediates[2u], _immediates[3u])))[column].y;
//! check-count 11: _immediates[
//! check-count 2: _immediates[0u]
//! check-count 2: _immediates[1u]
//! check-count 3: _immediates[2u]
//! check-count 2: _immediates[3u]
//! check-count 1: _immediates[4u]
//! check-count 1: _immediates[5u]

//! case a composite in a buffer is split, unless the target can copy it whole
struct Pair { a: u32, @align(16) b: vec3f }
struct Data { pair: Pair, list: array<u32, 100> }
@group(0) @binding(0) var<storage, read_write> data: Data;
var<private> list: array<u32, 100>;
@compute @workgroup_size(1) fn main() {
  let pair = data.pair;
  data.list = list;
}
//! run lowered --target spirv --stop-after aggregate-access
//! check: let pair: Pair = Pair(data.pair.a, data.pair.b);
//! check: var _copy: array<u32, 100> = list;
//! check: @finite for (var _i: u32 = 0u; _i < 100u; _i = _i + 1u) {
//! check: data.list[_i] = _copy[_i];
//! run lowered --target msl --stop-after aggregate-access
//! check: let pair: Pair = data.pair;
//! check: data.list = list;

//! case a place becomes a byte offset, or a word of a vector
struct Cell { weight: f32, count: atomic<u32> }
@group(0) @binding(0) var<uniform> turns: array<mat2x2f, 4>;
@group(0) @binding(1) var<storage, read_write> cells: array<Cell, 8>;
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
  cells[i].weight = turns[i][1].x;
  atomicAdd(&cells[i].count, 1);
}
//! run lowered --target hlsl --stop-after word-access
//! check: @byte_addressed var<storage, read_write> cells: array<Cell, 8>;
//! check: var<uniform> turns: array<vec4<u32>, 4>;
//! check: at_offset<f32>(&cells, i * 8u) = bitcast<f32>(turns[i].z);
//! check: atomicAdd(&at_offset<atomic<u32>>(&cells, i * 8u + 4u), 1u);

//! case a view becomes an index, and the size of its buffer a length
@group(0) @binding(0) var<storage> in: buffer;
var<private> x: u32;
@compute @workgroup_size(1) fn main() { x = *bufferView<u32>(&in, x) + bufferLength(&in); }
//! run lowered --target spirv --stop-after aggregate-access
//! check: var<storage, read> in: buffer;
//! check: x = view<u32>(&in, _value, 0u) + buffer_size(&in);
//! run lowered --target spirv --stop-after word-access
//! check: var<storage, read> in: array<u32>;
//! check: x = in[min(_value / 4u, arrayLength(&in) - 1u)] + buffer_size(&in);
//! run lowered --target spirv --stop-after buffer-sizes
//! check: + arrayLength(&in) * 4u;

//! case a length comes from a hidden size where the target has none
struct List { count: vec4u, items: array<vec2u> }
@group(0) @binding(0) var<storage> list: List;
@fragment fn main() -> @location(0) u32 { return arrayLength(&list.items); }
//! run lowered --target msl --stop-after buffer-sizes
//! check: = (_immediates[0u] - 16u) / 8u;
//! run lowered --target spirv --stop-after buffer-sizes
//! check: = arrayLength(&list.items);

//! case a view is clamped to the last word of a uniform buffer, not to its last vector
@group(0) @binding(0) var<uniform> in: buffer<36>;
var<private> x: u32;
@compute @workgroup_size(1) fn main() { x = *bufferView<u32>(&in, x); }
//! run lowered --target msl --stop-after word-access
//! check: x = in[min(_value / 4u, 8u)];
//! run lowered --target glsl --stop-after word-access
//! check: let _value#3: u32 = min(_value#2, 8u);
//! check: x = in[min(_value#3 / 4u, 2u)][_value#3 % 4u];

//! case the last vector of a uniform buffer that ends inside it is not loaded whole
@group(0) @binding(0) var<uniform> affine: mat3x2f;
var<private> x: vec2f;
@compute @workgroup_size(1) fn second() { x = affine[1]; }
@compute @workgroup_size(1) fn last() { x = affine[2]; }
@group(0) @binding(1) var<uniform> list: array<vec2f, 3>;
struct Tail { rows: array<mat2x2f, 2>, more: f32 }
@group(0) @binding(2) var<uniform> tail: Tail;
@compute @workgroup_size(1) fn any() { x = list[u32(x.x)] + tail.rows[u32(x.y)][1]; }
//! run lowered --target spirv --stop-after word-access {"entry_point":"second"}
//! check: x = bitcast<vec2<f32>>(load(affine[0u]).zw);
//! run lowered --target spirv --stop-after word-access {"entry_point":"last"}
//! check: x = bitcast<vec2<f32>>(vec2<u32>(affine[1u].x, affine[1u].y));
//! run lowered --target spirv --stop-after word-access {"entry_point":"any"}
//! check: vec2<u32>(list[_value#2 / 4u][_value#2 % 4u], list[(_value#2 + 1u) / 4u][(_value#2 + 1u) % 4u])
//! check: vec2<u32>(tail[_value#3].z, tail[_value#3].w)
//! check-not: load(
//! run spvasm {"entry_point":"any"}
//! check-not: OpLoad %v4uint

//! case where any layout will do, a uniform buffer is declared no larger than it is
enable f16;
@group(0) @binding(0) var<uniform> words: buffer<24>;
@group(0) @binding(1) var<uniform> halves: buffer<6>;
var<private> x: f32;
@compute @workgroup_size(1) fn main() {
  x = *bufferView<f32>(&words, 20) + f32(*bufferView<f16>(&halves, 4));
}
//! run lowered --target msl --stop-after word-access
//! check: var<uniform> words: array<u32, 6>;
//! check: var<uniform> halves: array<f16, 3>;
//! check: x = bitcast<f32>(words[5u]) + f32(halves[2u]);

//! case the length of a buffer is rounded down when it is an offset
var<workgroup> small: buffer<20>;
var<workgroup> large: buffer<64>;
@compute @workgroup_size(1) fn main() { *bufferView<vec4u>(&large, bufferLength(&small)) = vec4(9); }
//! run lowered --target msl --stop-after word-access {"disable_workgroup_init":true}
//! check: let _length: u32 = 20u;
//! check: = _length & 4294967280u;
//! check-count 4: = 9u;

//! case a value is put in a variable to be indexed, where the target needs that
const TABLE = array(1, 2, 3);
@fragment fn main(@location(0) @interpolate(flat) i: u32, @location(1) x: vec2f) {
  let m = mat2x2f(x, x);
  let column = m[i & 1];
  let entry = TABLE[i % 3];
}
//! run lowered --target spirv --stop-after value-indexing
//! check: var<private> _table: array<i32, 3> = array<i32, 3>(1i, 2i, 3i);
//! check: var _copy: mat2x2<f32> = m;
//! check: = _copy[i & 1u];
//! check: = _table[i % 3u];
//! run lowered --target msl --stop-after value-indexing
//! check: = m[i & 1u];

//! case a value is copied once, where it is declared, however often it is indexed
struct S { list: array<u32, 4>, rows: array<array<u32, 4>, 2> }
var<private> source: S;
var<private> sum: u32;
fn add(s: S) {
  for (var i = 0u; i < 4; i++) { sum += s.list[i] + s.list[3 - i] + s.rows[0][i] + s.rows[1][i]; }
}
@compute @workgroup_size(1) fn main() {
  for (let first = source.list; first[sum & 3] > 0;) { add(source); }
}
//! run lowered --target spirv --stop-after value-indexing
//! check: = s.list;
//! check: for (var i
//! check-count 1: = s.list;
//! check-count 1: = s.rows[0i];
//! check-count 1: = s.rows[1i];
//! check: let first
//! check: var _copy: array<u32, 4> = first;
//! check: _copy[sum & 3u] > 0u
//! run spvasm

//! case an array is passed as a reference to a copy that the callee cannot change
var<private> list: array<u32, 4>;
fn pick(from_list: array<u32, 4>, i: u32) -> u32 { list[0] = 1; return from_list[i]; }
fn twice(both: array<u32, 4>, i: u32) -> u32 { return pick(both, pick(both, i)); }
@compute @workgroup_size(1) fn main() { list[1] = twice(list, 0); }
//! run lowered --target spirv --stop-after value-indexing
//! check: fn pick(_copy: ref<function, array<u32, 4>>, i: u32)
//! check: return _copy[min(i, 3u)];
//! check: pick(&_copy, i);
//! check: var _copy: array<u32, 4> = list;
//! check: twice(&_copy, 0u);
//! check-count 1: var _copy
//! run spvasm
