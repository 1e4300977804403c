//! case each line names its own file
//! file count.wgsl
var<private> n: u32;
fn count() { n = 1; }
//! file main.wgsl
@compute @workgroup_size(1) fn main() { count(); }
//! run hlsl {"debug_info":true}
//! check: #line 4 "count.wgsl"
//! check: n_ = 1u;
//! check: #line 6 "main.wgsl"
//! check: count_();
//! run glsl {"debug_info":true}
//! check: #line 4 0
//! check: n_ = 1u;
//! check: #line 6 1
//! check: count_();
