//! case the slots of an immediate matrix skip the padding of its columns
//! run reflection
//! check: "immediate_size": 32
//! check: true
//! check: true
//! check: true
//! check: false
//! check: true
//! check: true
//! check: true
//! check: false
//! check: ]
//! check-count 6: true
var<immediate> m: mat2x3f;
@fragment fn f() { _ = m; }

//! case immediate data with more slots than can be listed
//! run reflection
//! error reflection-limit nowhere: size limit
struct Huge { @size(100000000) a: u32 }
var<immediate> huge: Huge;
@fragment fn f() { _ = huge.a; }

//! case a required subgroup size
//! run reflection
//! check: "subgroup_size": 16
enable subgroups, subgroup_size_control;
@compute @workgroup_size(32) @subgroup_size(16) fn k() {}
