//! case an external texture has no place in webgpu.h
//! run host
//! error host-parameter nowhere: cannot pass 't' to 'k'
@group(0) @binding(0) var t: texture_external;
@compute @workgroup_size(1) fn k() { _ = t; }

//! case immediate data cannot become uniform data
//! run host
//! error host-parameter nowhere: immediate data
const uniform = 1;
var<immediate> i: u32;
@compute @workgroup_size(1) fn k() { _ = i; }

//! case a header describes immediate data, and leaves an unsettled size 0
//! run integration-header
//! check: {"i", umber_host::ParameterKind::kImmediate
//! check: kWorkgroupSize = {0, 2, 1};
override n: u32;
var<immediate> i: u32;
@compute @workgroup_size(n, 2) fn k() { _ = i; }

//! case only host-shareable structs are written
//! run integration-header
//! check: struct Shared {
//! check-not: Flags
struct Flags { on: bool }
struct Outer { flags: array<Flags, 2> }
struct Shared { count: atomic<u32> }
const parts = frexp(1.5f);
