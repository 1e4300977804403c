//! case a version that there is not
@compute @workgroup_size(1) fn main() {}
//! run msl {"msl_version": "2.2"}
//! error invalid-option nowhere: the MSL version is 2.3, 2.4, 3.0, 3.1 or 3.2, not 2.2

//! case 64-bit atomics
enable atomic_vec2u_min_max;
@group(0) @binding(0) var<storage, read_write> a: atomic<vec2u>;
@compute @workgroup_size(1) fn main() {
  atomicStoreMax(&a, vec2(1, 2)); //! error unsupported: 'atomicStoreMax' needs MSL 2.4
}
//! run msl {"msl_version": "2.3"}

//! case a location beyond Metal's
@fragment fn main() -> @location(8) f32 { return 1; } //! error unsupported: only 8 color attachments
//! run msl

//! case an index beyond Metal's
@group(0) @binding(0) var<uniform> u: f32; //! error unsupported: only 31 buffer indices
@fragment fn main() -> @location(0) f32 { return u; }
//! run msl {"bindings": [{"source": {"group": 0, "binding": 0}, "target": {"group": 0, "binding": 31}}]}

//! case an index that is taken
@group(0) @binding(0) var<uniform> u: f32;
@group(1) @binding(0) var<uniform> v: f32;
@fragment fn main() -> @location(0) f32 { return u + v; }
//! run msl {"argument_buffers": [{"group": 1, "index": 3}], "bindings": [{"source": {"group": 0, "binding": 0}, "target": {"group": 0, "binding": 3}}]}
//! error invalid-option nowhere: two resources are put at buffer index 3

//! case two argument buffers at one index
@compute @workgroup_size(1) fn main() {}
//! run msl {"argument_buffers": [{"group": 0, "index": 3}, {"group": 1, "index": 3}]}
//! error invalid-option nowhere: the argument buffer of group 1 needs an index of its own
