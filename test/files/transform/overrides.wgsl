//! case by name, by id and by default
@id(7) override gain: f32;
override count = 2u;
override twice = count * 2;
@group(0) @binding(0) var<storage, read_write> out: vec2f;
@compute @workgroup_size(twice) fn main() { out = vec2(gain * 2, f32(twice)); }
//! run lowered --target spirv {"overrides":{"7":1.25,"count":4}}
//! check: out = vec2<f32>(2.5f, 8.0f);
//! check: @workgroup_size(8, 1, 1)
//! run lowered --target spirv {"overrides":{"gain":0.5}}
//! check: out = vec2<f32>(1.0f, 4.0f);
//! check: @workgroup_size(4, 1, 1)

//! case an unknown key
@compute @workgroup_size(1) fn main() {}
//! run spvasm {"overrides":{"gain":1}}
//! error unknown-override nowhere: 'gain'

//! case a value that does not fit, even if it is not used
override count = 1u; //! error override-value: does not fit in 'u32'
@compute @workgroup_size(1) fn main() {}
//! run spvasm {"overrides":{"count":-1}}

//! case a missing value, used through a default
override base: u32; //! error missing-override: 'base' has no default
override size = base + 1; //! note: needs it here
override unused: f32;
@compute @workgroup_size(size) fn main() {}
//! run spvasm

//! case a supplied value keeps the default from being evaluated
override zero = 0;
override ratio = 1 / zero;
@compute @workgroup_size(1) fn main() { let r = ratio; }
//! run spvasm {"overrides":{"ratio":1}}

//! case a short circuit skips its right side
override zero = 0;
@compute @workgroup_size(1) fn main() { let ok = zero != 0 && 1 / zero > 0; }
//! run spvasm

//! case errors in code that never runs, and with a run-time operand
override zero = 0;
@compute @workgroup_size(1) fn main() {
  var x = 1;
  return;
  x /= zero; //! error division-by-zero: zero
}
//! run spvasm

//! case a constant index past an override-sized array
override size = 4;
var<workgroup> list: array<u32, size>;
@compute @workgroup_size(1) fn main() { list[4] = 1; } //! error index-out-of-range: 4
//! run spvasm

//! case sizes must be positive
override size = 0;
var<workgroup> list: array<u32, size>; //! error override-size: greater than 0
@compute @workgroup_size(size) fn main() { _ = &list; } //! error override-size: a workgroup size
//! run spvasm

//! case the subgroup size divides the workgroup's width
enable subgroups, subgroup_size_control;
@compute @workgroup_size(24) @subgroup_size(16) fn main() {} //! error subgroup-size-multiple: 24
//! run spvasm

//! case a workgroup that no device could run
@compute @workgroup_size(65536, 65536) fn main() {} //! error workgroup-size-limit: invocations
//! run spvasm

//! case an unknown entry point
@compute @workgroup_size(1) fn main() {} //! note: 'main' is an entry point
//! run spvasm {"entry_point":"mian"}
//! error unknown-entry-point nowhere: 'mian'

//! case an immediate block that no device could hold
var<immediate> scale: f32;
@fragment fn main() -> @location(0) f32 { return scale; } //! error immediate-size: the limit is
//! run spvasm {"immediate_offset":1000000}

//! case a hidden value on top of the shader's own
var<immediate> scale: f32;
@fragment fn main() -> @location(0) f32 { return scale; }
//! run spvasm {"hidden_values":[{"kind":"depth-range","offset":0}]}
//! error invalid-option nowhere: overlaps

//! case an_initializer_is_evaluated_even_if_unneeded
//! run spirv
override zero = 0;
override ratio = 1 / zero;  //! error division-by-zero: is zero
override off = false;
@compute @workgroup_size(1) fn main() { _ = off && ratio == 1; }

//! case an_override_guards_only_override_expressions
//! run spirv
override zero = 0;
override off = false;
var<private> x: i32;
@compute @workgroup_size(1) fn main() {
  _ = off && 1 / zero == 1;
  _ = off && x / zero == 1;  //! error division-by-zero: is zero
}

//! case offset_of_a_uniform_view
//! run spirv {"allowed_extensions": ["buffer_view"]}
struct S { x: f32 }
override aligned = 16u;
override misaligned = 4u;
@group(0) @binding(0) var<uniform> data: buffer<64>;
@compute @workgroup_size(1) fn main() {
  _ = (*bufferView<S>(&data, aligned)).x;
  _ = (*bufferView<S>(&data, misaligned)).x;  //! error invalid-buffer-view: a multiple of 16
}

//! case an f16 value is rounded, and must fit
enable f16;
override gain: f16;
@fragment fn main() -> @location(0) f32 { return f32(gain); }
//! run lowered --target msl {"overrides":{"gain":2048.5}}
//! check: return 2048.0f;

//! case an f16 value that does not fit
enable f16;
override gain: f16; //! error override-value: does not fit in 'f16'
@compute @workgroup_size(1) fn main() {}
//! run msl {"overrides":{"gain":70000}}

//! case parts of override-expressions, in an initializer
struct Pair { first: u32, second: u32 }
override n = 20u;
var<private> x = Pair(n, n + 1).second * 100 + vec2(n, 7).y;
@compute @workgroup_size(1) fn main() { const_assert true; x++; }
//! run lowered --target spirv
//! check: var<private> x: u32 = 2107u;

//! case a subgroup size that is not a power of two
enable subgroups, subgroup_size_control;
override lanes = 12;
@compute @workgroup_size(24) @subgroup_size(lanes) fn main() {} //! error override-size: power of two
//! run spvasm

//! case sizes that a workgroup variable cannot have
override odd = 6;
override many = 0x40000000;
var<workgroup> bytes: buffer<odd>; //! error override-size: a multiple of 4
var<workgroup> list: array<u32, many>; //! error override-size: 4294967296 bytes
@compute @workgroup_size(1) fn main() { _ = &bytes; _ = &list; }
//! run spvasm

//! case offsets in the immediate block that are not of whole words
@compute @workgroup_size(1) fn main() {}
//! run spvasm {"immediate_offset":2,"hidden_values":[{"kind":"depth-range","offset":9}]}
//! error invalid-option nowhere: the immediate offset 2
//! error invalid-option nowhere: the hidden value's offset 9
